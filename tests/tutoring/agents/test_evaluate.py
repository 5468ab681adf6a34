import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tests.tutoring.agents.replies import STORY, translation


def test_accuracy_is_reported_by_verdict_with_guards_and_tokens(script, tmp_path):
    script["form"] = translation()
    rows = [("2x = 8", "4"), ("3x = 9", "4"), (STORY, "25.2 km/h"), ("Who sang that ballad?", "Me")]
    file = tmp_path / "questions.json"
    file.write_text(json.dumps([{"question": question, "answer": key} for question, key in rows]))
    call_command("evaluate", file, stdout=(printed := StringIO()), stderr=StringIO())
    report = json.loads(printed.getvalue())
    assert report["verdicts"] == {
        "verified": {"right": 1, "wrong": 1},
        "partly_checked": {"right": 1},
        "refused": {"no answer": 1},
    }
    assert (report["guards"], report["tokens"]) == ({"scope": 1}, 42 * len(script.heard))


def test_with_no_file_a_model_that_answers_nothing_is_called_unfit(script, tmp_path):
    script.update(form="Find: none", working="Answer: none")
    results = tmp_path / "results.jsonl"
    call_command("evaluate", results=results, stdout=(printed := StringIO()), stderr=StringIO())
    assert "This model is not fit to use: it got under 40%" in printed.getvalue()
    lines = [json.loads(line) for line in results.read_text().splitlines()]
    assert {(line["outcome"], line["tokens"]) for line in lines} == {("no answer", 84)}


def test_with_no_file_and_no_model_it_says_what_to_do():
    with pytest.raises(CommandError, match="AXIOM_MODELS"):
        call_command("evaluate")
