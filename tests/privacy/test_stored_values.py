"""SQLite and PostgreSQL give back the same values."""

import pytest
from django.conf import settings

from solver import client
from solver.answer import Conventions, Situation
from tutoring.chat.models import Question, Trace

FLOATS = [2.00570857619e24, -1e16, 1.7976931348623157e308, 5e-324, 1.5e-7, 0.1, 100.0]
OTHERS = [10**30, 0, True, None, "2e+24", 'a \\" 3e+30 \\', "\\u0000", "𝑥 ✓", {"1e+20": [1e20]}]


def stored(north, body):
    question = north.student.ask("2x = 4")
    with north.scope():
        Trace.objects.filter(question=question).update(body=body)
        return Trace.objects.get(question=question).body


def test_json_keeps_each_value_and_its_type(north):
    assert repr(stored(north, [*FLOATS, *OTHERS])) == repr([*FLOATS, *OTHERS])


def test_a_large_answer_stays_a_float(north):
    question = north.student.ask("How many molecules are in 60 g of water?")
    assert isinstance(north.student.reply(question).answer.value, float)


@pytest.mark.parametrize("character", ["\0", "\ud83d"])
def test_a_character_that_postgresql_refuses_does_not_lose_the_row(north, character):
    kept = character if settings.EMBEDDED else "\ufffd"
    assert stored(north, {"note": f"a{character}b"}) == {"note": f"a{kept}b"}
    with north.scope():
        assert Question.objects.count() == 1


def test_a_reading_does_not_depend_on_the_order_of_its_keys():
    """PostgreSQL sorts them."""
    givens = {"total": 60, "parts": [2, 3], "asked": [1], "unit": ""}
    question = "Share 60 in the ratio 2 : 3. What is the second share?"
    first, second = (
        client.work_situation(
            question, Situation(method="share_in_ratio", givens=each), Conventions()
        )
        for each in (givens, dict(reversed(givens.items())))
    )
    assert first == second
