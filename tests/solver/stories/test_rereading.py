"""An approved answer with no situation to work again teaches by being read again."""

import pytest

from solver import Verdict, engine, retelling, situations
from solver.answer import Approved, Conventions
from solver.errors import NoAnswer
from solver.story_numbers import numbers_of
from solver.topics.problem import Context

COAT = "A coat costs £{} in a sale after {}% off. What was the price before the sale? (3 marks)"
STICKERS = (
    "{0} has {2} times as many stickers as {1}. Together they have {3} stickers. "
    "How many stickers does {0} have?"
)
PENCIL = (
    "The length of a pencil is {} cm, correct to {} decimal place. "
    "Write down the lower and upper bounds."
)
TERMS = "Here are the first terms of a sequence: {}, {}, {}. Write down the next term."
SINE = "No calculator is allowed for this one, so work out the value of sin {}"
ELLA = STICKERS.format("Ella", "Ben", 3, 48)


def approved(question):
    draft = engine.draft(question)
    assert draft.guessed
    return Approved(
        question=question,
        situation=draft.situation,
        answer=draft.answer,
        reading=draft.reading,
        conventions=Conventions(),
    )


@pytest.mark.parametrize(
    ("first", "second", "answer"),
    [
        (COAT.format(68, 15), COAT.format(91, 30), "130"),
        (COAT.format(68, 15), COAT.format("47.60", 20).replace("3 marks", "2 marks"), "59.50"),
        (ELLA, STICKERS.format("Omar", "Lily", 4, 60), "48"),
        (PENCIL.format(14.6, 1), PENCIL.format(12.3, 1), "12.25"),
    ],
)
def test_another_telling_that_is_read_alike_is_verified(first, second, answer):
    worked = retelling.retold(second, approved(first), Context())
    assert worked.draft.verdict(worked.checks) is Verdict.VERIFIED
    assert answer in worked.draft.answer.latex


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (COAT.format(68, 15), COAT.format(680, 150)),
        (COAT.format(68, 15), COAT.format(68, 0)),
        (COAT.format(68, 15), COAT.format(14, 30)),
        (COAT.format(68, 15), COAT.format(91, 30).replace("before", "after")),
        (COAT.format(20, 20), COAT.format(30, 30)),
        (ELLA, STICKERS.format("Ella", "Ben", 3, 50)),
        (ELLA, STICKERS.format("Ella", "Ben", 1.5, 50)),
        (PENCIL.format(14.6, 1), PENCIL.format(14.63, 2)),
        (PENCIL.format(14.6, 1), PENCIL.format(14.63, 1)),
        (TERMS.format(3, 6, 12), TERMS.format(2, 4, 8)),
        (SINE.format(30), SINE.format(60)),
    ],
)
def test_what_is_in_doubt_is_not_taught(first, second):
    taught = approved(first)
    with pytest.raises(NoAnswer):
        retelling.retold(second, taught, Context())


@pytest.mark.parametrize("reading", [None, "An amount goes up 15%."])
def test_only_the_reading_that_the_solver_still_makes_is_taught(reading):
    with pytest.raises(NoAnswer):
        retelling.retold(
            COAT.format(91, 30), approved(COAT.format(68, 15)).but(reading=reading), Context()
        )


@pytest.mark.parametrize("question", [COAT.format(68, 15), ELLA, PENCIL.format(14.6, 1)])
def test_a_variation_is_taught_too(question):
    text = retelling.variation(approved(question), 1, Context())
    assert retelling.retold(text, approved(question), Context()).draft.answer != (
        approved(question).answer
    )


def test_thousands_and_a_minus_sign_belong_to_their_number():
    numbers = numbers_of("2. A town of 25 000 people had -4 degrees on 1,200 days. [3 marks]")
    assert [each.value for each in numbers.quantities] == [25000, -4, 1200]


def test_a_number_is_known_by_its_words_and_can_be_mended_twice():
    question = COAT.format(68, 15)
    price, cut = numbers_of(question).quantities
    assert (price.meaning, cut.meaning) == ("“coat costs £… in a”", "“sale after …% off”")
    draft = situations.work_mended(question, numbers_of(question), {cut.name: 20}, Context()).draft
    assert (draft.answer.value, draft.guessed) == (85, True)
    draft = situations.work_mended(question, draft.situation, {price.name: 100}, Context()).draft
    assert draft.answer.value == 125
