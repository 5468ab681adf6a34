import pytest

from solver.marking.answers.comparing import compare

BOUNDS = r"17.15\ \text{cm},\quad 17.25\ \text{cm}"


@pytest.mark.parametrize(
    ("given", "key", "is_right", "lacks_unit"),
    [
        ("17.15 and 17.25 cm", BOUNDS, True, False),
        ("17.15, 17.25", BOUNDS, False, True),
        ("17.15 and 17.25 m", BOUNDS, False, False),
        ("17.05 and 17.25 cm", BOUNDS, False, False),
        ("2, 5x", "2x, 5x", False, False),
        (r"2, 5\pi", r"2\pi, 5\pi", False, False),
    ],
)
def test_one_unit_may_follow_a_list_of_values(given, key, is_right, lacks_unit):
    outcome = compare(given, key)
    assert (bool(outcome.right), outcome.mistake == "no_unit") == (is_right, lacks_unit)
