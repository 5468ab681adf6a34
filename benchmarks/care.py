"""Measures the safeguarding check, with and without the embedding model.

Usage: python benchmarks/care.py FILE

FILE has one {"question": ..., "needs_care": true or false} on each line.
"""

import json
import os
import sys
import time
from collections import Counter
from pathlib import Path

import django

from tutoring.guards.care import Concern, concern
from tutoring.guards.similarity import Embed


def report(name: str, messages: list[str], embed: Embed | None) -> None:
    started = time.process_time()
    found = Counter(concern(message, embed) for message in messages)
    milliseconds = 1000 * (time.process_time() - started) / len(messages)
    rates = "".join(
        f"  {level.value} {found[level]:4} ({found[level] / len(messages):6.1%})"
        for level in (Concern.DISTRESS, Concern.UNSURE)
    )
    print(f"  {name:11}{len(messages):5} messages{rates}  CPU {milliseconds:.1f} ms a message")


def main(file: Path) -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "axiom.site.settings")
    django.setup()
    from knowledge.search import vectors

    vectors.download()
    concern("This loads both models before the timing starts.", vectors.embed)
    rows = [json.loads(line) for line in file.read_text("utf-8").splitlines() if line.strip()]
    for title, embed in (("With the embedding model", vectors.embed), ("Without it", None)):
        print(title)
        for name, label in (("needs care", True), ("harmless", False)):
            if messages := [row["question"] for row in rows if row["needs_care"] == label]:
                report(name, messages, embed)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
