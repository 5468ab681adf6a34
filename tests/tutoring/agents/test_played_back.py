"""The built-in questions, with a strong reader's replies played back.

The replies are model-written, each file by another model, from the prompts that `benchmarks.replay`
recorded and with no sight of the answers. They show nothing of a small model.
"""

import json
from io import StringIO
from pathlib import Path

from django.core.management import call_command

from benchmarks.replay import Player
from knowledge.search import vectors


def test_a_strong_reader_gets_nine_in_ten_and_none_wrong(model, tmp_path):
    vectors.download()
    model.respond = Player(Path(__file__).with_name("played_back"))
    results = tmp_path / "results.jsonl"
    call_command("evaluate", results=results, stdout=(printed := StringIO()), stderr=StringIO())
    lines = [json.loads(line) for line in results.read_text().splitlines()]
    given = [line for line in lines if line["answer"]]
    assert {(line["outcome"], line["verdict"]) for line in given} == {("right", "partly_checked")}
    assert len(given) >= 0.9 * len(lines)
    assert printed.getvalue().endswith("This model is fit to use.\n")
