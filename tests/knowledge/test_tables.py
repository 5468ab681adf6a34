import pytest

from knowledge.bank.readings.tables import Table
from solver import engine
from solver.story_numbers import numbers_of
from solver.topics.problem import Context


def test_rows_that_would_share_a_label_are_numbered():
    question = (
        "Ann can paint a shed in 4 hours, and Bo in 12 hours. How long do they take together?"
    )
    table = Table(question, engine.draft(question, Context()))
    rows = [(row.label, row.value) for row in table.givens]
    assert rows == [("Time alone (1st)", "4"), ("Time alone (2nd)", "12")]


@pytest.mark.parametrize("minus", "-−–")
def test_a_negative_number_keeps_its_sign(minus):
    question = f"The scores in one round of golf were 2, {minus}3, 1 and 8. Find the range."
    assert [each.value for each in numbers_of(question).quantities] == [2, -3, 1, 8]
