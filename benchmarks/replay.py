"""Records the prompts that Axiom sends for some questions, and plays written replies back to it.

    python -m benchmarks.replay record FOLDER [arguments of axiom evaluate]
    python -m benchmarks.replay play FOLDER [arguments of axiom evaluate]

`record` writes NAME.prompts.jsonl for each of the readings form, working and rethink. They hold no
answers. The first line of each has the messages that open every prompt, and each other line a
question's `key` and its own `messages`. `play` reads each NAME.replies.jsonl that is there, whose
lines have a `key` and a `reply`. A key follows from the question alone, so that a change to a
prompt loses no reply.
"""

import hashlib
import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

from tests.model_server import ModelServer, Says
from tutoring.agents.prompting import examples, prompt

# With a reply that gives no answer, and leads on to the next reading.
READINGS = {"form": "Find: none", "working": "I am not sure.", "rethink": "Answer: none"}

Request = dict[str, Any]


def key_of(request: Request) -> tuple[str | None, str]:
    """Which reading it asks for, if either, and of which question."""
    first, *_, last = (message["content"] for message in request["messages"])
    reading = next((name for name in READINGS if prompt(name) == first), None)
    question = json.loads(last).get("question", "")
    return reading, hashlib.sha256(question.encode()).hexdigest()[:12]


class Player:
    """A request that has no reply is refused, so its question goes without that reading."""

    def __init__(self, folder: Path) -> None:
        self.replies = {
            (name, line["key"]): line["reply"]
            for name in READINGS
            for path in folder.glob(f"{name}.replies.jsonl")
            for text in path.read_text("utf-8").split("\n")
            if text.strip() and (line := json.loads(text))
        }

    def __call__(self, request: Request) -> Says:
        reply = self.replies.get(key_of(request))
        return Says(reply) if reply else Says(status=400)


def decline(request: Request) -> Says:
    reading, _ = key_of(request)
    return Says(READINGS[reading]) if reading else Says(status=400)


def save_prompts(requests: list[Request], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name in READINGS:
        asked = {key_of(each)[1]: each["messages"] for each in requests if key_of(each)[0] == name}
        fixed = 1 + 2 * len(examples(name))
        lines = [{"messages": messages[:fixed]} for messages in [*asked.values()][:1]]
        lines += [{"key": key, "messages": messages[fixed:]} for key, messages in asked.items()]
        text = "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in lines)
        (folder / f"{name}.prompts.jsonl").write_text(text, "utf-8")


def main(action: str = "", folder: str = "", *arguments: str) -> None:
    if action not in ("record", "play") or not folder:
        sys.exit(__doc__)
    server = ModelServer()
    server.respond = decline if action == "record" else Player(Path(folder))
    settings = {
        "AXIOM_MODELS": "openai:replay",
        "OPENAI_API_KEY": "none",
        "OPENAI_BASE_URL": f"http://127.0.0.1:{server.server_port}/v1",
    }
    subprocess.run(["axiom", "evaluate", *arguments], env=os.environ | settings, check=True)
    if action == "record":
        save_prompts(server.requests, Path(folder))


if __name__ == "__main__":
    main(*sys.argv[1:])
