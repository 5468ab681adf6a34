import re
from pathlib import Path

import pytest

from solver import Verdict, engine, situations
from solver.errors import Unsolved
from solver.stories.plain.topic import PLAIN
from solver.topics.problem import Context

LINES = Path(__file__).with_name("plain.txt").read_text("utf-8").splitlines()[1:]
CASES = [line.split(" => ") for line in LINES]


def values(latex):
    return [float(number) for number in re.findall(r"= [^-0-9]*(-?[0-9.]+)", latex)]


@pytest.mark.parametrize(("question", "outcome"), [case for case in CASES if case[1] != "none"])
def test_a_story_gets_its_values_and_verdict(question, outcome):
    draft = engine.draft(question)
    expected = [float(each) for each in outcome.removeprefix("guessed ").split()]
    assert values(draft.answer.latex) == pytest.approx(expected, rel=0.003)
    verdict = Verdict.PARTLY_CHECKED if outcome.startswith("guessed") else Verdict.VERIFIED
    assert draft.verdict(engine.check(question, draft.answer.latex)) is verdict

    wrong = re.sub(
        r"= [^0-9]*([0-9.]+)", lambda found: f"= {float(found[1]) * 1.1:.4f}", draft.answer.latex
    )
    assert draft.verdict(engine.check(question, wrong)) is Verdict.FAILED

    again = situations.work(question, draft.situation).draft
    assert values(again.answer.latex) == pytest.approx(expected, rel=0.003)


@pytest.mark.parametrize("question", [question for question, outcome in CASES if outcome == "none"])
def test_a_story_that_is_not_wholly_understood_is_declined(question):
    with pytest.raises(Unsolved):
        PLAIN.read(question, Context())


def test_each_quantity_belongs_to_a_body_and_a_moment():
    read = engine.draft(
        "A van drives 30 km in 1 hour and then 50 km in 3 hours. Find its average speed."
    )
    given = [(q.words, q.of, q.when) for q in read.situation.quantities if q.value]
    assert ("50 km", "the van", "in stage 2") in given
