import pytest

from solver import Verdict
from solver.answer import Quantity, Relation, Situation
from solver.errors import Unsolved
from solver.situations import work


def translated(equation, unit, **givens):
    """A situation for finding x, in `unit`."""
    quantities = tuple(
        Quantity(name=name, meaning="amount", value=value, unit=its_unit)
        for name, (value, its_unit) in (givens | {"x": (None, unit)}).items()
    )
    return Situation(quantities=quantities, relations=(Relation(equation=equation),), goals=("x",))


def answer(situation):
    question = ", ".join(f"{q.value:g} {q.unit}" for q in situation.quantities if q.value)
    worked = work(question, situation)
    assert worked.draft.verdict(worked.checks) is Verdict.PARTLY_CHECKED
    return worked.draft.answer.latex


SAMPLE = {"n": (0.07, "mol"), "M": (106, "g/mol"), "m": (10, "g")}
LOAN = {"P": (800, "$"), "r": (5, "%")}


@pytest.mark.parametrize(
    ("form", "latex"),
    [
        (translated("x = p / n * k", "", p=(6, ""), n=(3, ""), k=(5, "")), "10"),
        (translated("x = 1/2 * m * v^2", "J", m=(2, "kg"), v=(3, "m/s")), r"9\ \text{J}"),
        (translated("x = 100 * n * M / m", "%", **SAMPLE), r"74.2\%"),
        (translated("x = n * M / m * 100", "%", **SAMPLE), r"74.2\%"),
        (translated("x = n * M / m", "%", **SAMPLE), r"74.2\%"),
        (translated("x = P * r / 100", "$", **LOAN), "40.00"),
        (translated("x = P * r", "$", **LOAN), "40.00"),
        (translated("x = P * (100 - r) / 100", "$", **LOAN), "760.00"),
        (translated("x = P * (1 + 0.01 * r)^2", "$", **LOAN), "882.00"),
        (translated("x = r * t", "$", r=(60, "$/h"), t=(30, "min")), "30.00"),
        (translated("x = r * m", "£", r=(4, "GBP per kg"), m=(250, "g")), "1.00"),
        (translated("x = r * t", "pages", r=(3, "pages/min"), t=(2, "h")), "360"),
        (translated("x = r * t", "pages", r=(617, "pages/h"), t=(2, "h")), "1234"),
        (translated("x = c / n", "$", c=(325, "dollars"), n=(8, "people")), r"\$40.63"),
        (translated("x = c / r", "min", c=(30, "$"), r=(60, "$/h")), r"30\ \text{min}"),
    ],
)
def test_a_right_translation_gives_the_right_answer(form, latex):
    assert answer(form) == f"x = {latex}"


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        (translated("x = r * t / 60", "$", r=(9, "$/h"), t=(30, "min")), "leave out 60"),
        (translated("x = v * 3.6", "km/h", v=(9, "m/s")), "leave out 3.6"),
        (translated("x = T + 273", "K", T=(9, "°C")), "leave out 273"),
        (translated("x = 100 * r", "$", r=(15, "%")), "no 100"),
        (translated("x = a + b", "$", a=(3, "$"), b=(50, "cents")), "two units of money"),
        (translated("x = a * b", "$", a=(3, "$/egg"), b=(2, "dozen")), "dozen"),
        (translated("x = a * b", "L", a=(6, "L/100 km"), b=(50, "km")), "100 km"),
    ],
)
def test_units_that_might_be_converted_twice_or_never_are_sent_back(form, cause):
    with pytest.raises(Unsolved, match=cause):
        answer(form)
