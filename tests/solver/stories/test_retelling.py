import pytest

from solver import retelling, situations
from solver.answer import Approved, Conventions, Quantity, Relation, Situation
from solver.errors import NoAnswer
from solver.topics.problem import Context

CRATES = "Tom picks {} plums, bins {} bruised ones and boxes the rest in {}s. How many boxes?"
RIBBON = "Ann snips twice from a {} cm ribbon, losing {} cm at each snip. What length is left?"


def approved(question, equation, unit="", **values):
    givens = (Quantity(name=name, value=value, unit=unit) for name, value in values.items())
    situation = Situation(
        quantities=(*givens, Quantity(name="x", meaning="what Tom or Ann has", unit=unit)),
        relations=(Relation(equation=equation),),
        goals=("x",),
    )
    draft = situations.work(question, situation).draft
    return Approved(
        question=question, situation=draft.situation, answer=draft.answer, conventions=Conventions()
    )


def crates():
    return approved(CRATES.format(50, 8, 6), "x = (p - b) / n", p=50, b=8, n=6)


def test_other_numbers_and_names_are_worked_by_the_same_reading():
    question = CRATES.format(70, 10, 5).replace("Tom", "Aisha")
    draft = retelling.retold(question, crates(), Context()).draft
    assert (draft.answer.value, draft.guessed) == (12, False)
    assert "Aisha" in draft.reading


@pytest.mark.parametrize(
    "question",
    [
        CRATES.format(70, 10, 7),  # not a whole number of boxes
        CRATES.format(70, 4, 6),  # another order
        CRATES.format(70, 10, 10),
        CRATES.format(70, -10, 5),
        CRATES.format(70, 10, 0),
        CRATES.format(70.5, 10.5, 5),
        CRATES.format(70, 10, 5).replace("bins", "adds"),
        CRATES.format(70, 10, 5).replace("Tom", "Nobody"),
    ],
)
def test_anything_else_is_another_story(question):
    with pytest.raises(NoAnswer):
        retelling.retold(question, crates(), Context())


def test_a_constant_stays_and_a_unit_or_a_sign_may_not_change():
    ribbon = approved(RIBBON.format(40, 7), "x = r - 2 * s", "cm", r=40, s=7)
    assert retelling.retold(RIBBON.format(50, 4.5), ribbon, Context()).draft.answer.value == 41
    for question in (RIBBON.format(50, 30), RIBBON.format(50, 4).replace("50 cm", "50 m")):
        with pytest.raises(NoAnswer):
            retelling.retold(question, ribbon, Context())


@pytest.mark.parametrize(
    ("first", "equation", "values"),
    [
        ((54, 6, 6), "x = (p - b) / n", {"p": 54, "b": 6, "n": 6}),
        ((50, 8, 6), "x = (42 + 0 * p * b) / n", {"p": 50, "b": 8, "n": 6}),
        ((50, 10, 4), "x = (p - b) / 4 + 0 * n", {"p": 50, "b": 10, "n": 4}),
    ],
)
def test_an_ambiguous_reading_teaches_nothing(first, equation, values):
    story = approved(CRATES.format(*first), equation, **values)
    with pytest.raises(NoAnswer):
        retelling.retold(story.question, story, Context())


def test_a_variation_has_a_whole_answer_that_its_own_numbers_give():
    for seed in range(3):
        text = retelling.variation(crates(), seed, Context())
        picked, binned, size = map(int, retelling.NUMBER.findall(text))
        answer = retelling.retold(text, crates(), Context()).draft.answer
        assert answer.value * size == picked - binned
        assert answer.value == int(answer.value) != 7
