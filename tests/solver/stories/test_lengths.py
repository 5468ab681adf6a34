"""A method of geometry answers in the unit of the question that it is used on."""

import pytest

from solver.errors import Unsolved
from solver.stories.systems.lengths import unit_of_answer
from solver.topics.school import method
from solver.topics.school.problems import SchoolProblem


@pytest.mark.parametrize(
    ("name", "question", "used", "unit"),
    [
        ("hypotenuse_by_pythagoras", "It is 1.5 m out, 3.6 m up and 40 cm wide.", [1.5, 3.6], "m"),
        ("hypotenuse_by_pythagoras", "The sides are 6 and 8.", [6, 8], ""),
        ("area_of_a_sector", "The radius is 9 mm and the angle is 40°.", [9, 40], "mm^2"),
        ("rectangle_side_from_area", "It covers 24 cm² and is 4 cm wide.", [24, 4], "cm"),
        ("distance_from_speed", "It goes at 4 m/s for 5 s.", [4, 5], None),
    ],
)
def test_the_unit_is_that_of_the_lengths_used(name, question, used, unit):
    assert unit_of_answer(method.methods()[name], question, used) == unit


def test_lengths_in_two_units_are_refused():
    with pytest.raises(Unsolved, match="different units"):
        unit_of_answer(method.methods()["area_of_a_triangle"], "It is 2 m by 80 cm.", [2, 80])


def test_the_working_ends_in_that_unit():
    problem = SchoolProblem("hypotenuse_by_pythagoras", {"a": 6, "b": 8})
    solution = method.solve(problem, in_unit="km")
    assert "km" in solution.answer.latex
    assert "km" in solution.steps[-1].latex


def test_a_title_keeps_the_capitals_of_names():
    assert method.title_of("hypotenuse_by_pythagoras") == "Hypotenuse by Pythagoras"
    assert method.title_of("ph_after_dilution") == "pH after dilution"


def test_a_length_in_two_units_has_the_unit_that_it_was_changed_to():
    triangle, question = method.methods()["area_of_a_triangle"], "It is 2 m 50 cm by 80 cm."
    assert unit_of_answer(triangle, question, [250, 80]) == "cm^2"
    with pytest.raises(Unsolved, match="different units"):
        unit_of_answer(triangle, question, [2.5, 80])
