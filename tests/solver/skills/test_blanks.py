from fractions import Fraction

import pytest

from solver.skills.blanks import forms_for
from solver.stories.systems.amounts import amounts_in
from solver.topics.problem import Context


def offered(question, skill, method, given):
    form = next(each for each in forms_for(question, skill, Context()) if each.method == method)
    blank = next(each for each in form.blanks if each.name == given)
    return {option.label: Fraction(option.value) for option in blank.options}


def test_a_percentage_is_offered_as_an_increase_and_as_a_decrease():
    question = "Ivy pays £48 once the stall has knocked 20% off. What was it before?"
    assert offered(question, "reverse_percentages", "reverse_percentage", "changes") == {
        "20% increase": 20,
        "20% decrease": -20,
    }


@pytest.mark.parametrize(
    ("time", "minutes"),
    [
        ("1 hour 15 minutes", 75),
        ("1h 30min", 90),
        ("2 hours", 120),
        ("2 1/2 hours", 150),
        ("1¼ hours", 75),
        ("one and a half hours", 90),
        ("1 h 2 min 30 s", 62.5),
    ],
)
def test_a_time_is_offered_whole_and_in_the_unit_that_the_method_wants(time, minutes):
    question = f"A ferry sails 60 km in {time}. How fast is it?"
    assert offered(question, "speed_distance_time", "speed_in_km_per_hour", "mins") == {
        f"{time} = {minutes} min": minutes
    }


@pytest.mark.parametrize(
    ("words", "values"),
    [
        ("5 feet 6 inches", ["11/2"]),
        ("2 kg 300 g", ["23/10"]),
        ("3 pounds 20 pence", ["16/5"]),
        ("65p or £2", ["65", "13/20", "2"]),
        ("5 m and 30 cm", ["5", "53/10", "30"]),
        ("30 cm 5 m", ["30", "5"]),
        ("3 km 20 minutes", ["3", "20"]),
    ],
)
def test_the_parts_of_one_measure_are_joined_and_no_others(words, values):
    assert [str(each.value) for each in amounts_in(f"It is {words}.")] == values
