"""These commands need no database, so none is allowed here."""

import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command


def run(*arguments):
    call_command(*arguments, stdout=(output := StringIO()))
    return [json.loads(line) for line in output.getvalue().splitlines()]


def test_skills_are_listed():
    (listed,) = run("skills", "--json")
    (skill,) = (each for each in listed if each["id"] == "share_in_a_ratio")
    assert set(skill) == {"id", "name", "strand", "levels", "needs", "curricula"}
    assert (skill["strand"], skill["levels"]) == ("ratio_and_proportion", [1, 2, 3])


def test_practice_writes_different_questions_at_each_level_in_turn():
    lines = run("practice", "share_in_a_ratio", "--count", "20", "--jsonl")
    assert [line["level"] for line in lines[:4]] == [1, 2, 3, 1]
    assert len({line["question"] for line in lines}) == len({line["id"] for line in lines}) == 20
    assert " ".join(lines[0]) == "id skill level question expected steps figure slips"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["share_in_ratio"], "Did you mean share_in_a_ratio"), (["--count", "0"], "from 1 to")],
)
def test_practice_names_what_is_wrong(arguments, cause):
    with pytest.raises(CommandError, match=cause):
        run("practice", *arguments)
