"""A pasted question is worked by the method that its skill teaches."""

import pytest

from solver import engine
from solver.stories.everyday.methods.school import handovers
from solver.topics.school.method import methods, steps_reaching
from solver.topics.school.problems import SchoolProblem

PLAIN = {r"\text": "", "{": "", "}": "", r"\times": "×", r"\div": "÷", r"\approx": "≈"}
PLAIN |= {r"\left": "", r"\right": "", r"^\circ": "°", r"\ldots": "…", "\\": ""}


def working(question):
    lines = [step.latex for step in engine.draft(question).steps]
    for latex, plain in PLAIN.items():
        lines = [line.replace(latex, plain) for line in lines]
    return lines


@pytest.mark.parametrize(
    ("question", "lines"),
    [
        ("Share £120 in the ratio 3:5.", ["3 + 5 = 8", "£120 ÷ 8 = £15", "£45 and £75"]),
        (
            "Five pencils cost £1.20. How much do 8 pencils cost?",
            ["£1.20 ÷ 5 = £0.24", "8 × £0.24 = £1.92"],
        ),
        (
            "2 kg of flour cost $3. How much do 500 g of flour cost?",
            ["500 g = 0.5 kg", "$3 ÷ 2 = $1.50", "0.5 × $1.50 = $0.75"],
        ),
        (
            "6 workers take 10 days to build a wall. How long would 7 workers take?",
            ["6 × 10 = 60 days", "60 ÷ 7 ≈ 8.57 days"],
        ),
        (
            "p varies directly as q. When q = 4, p = 12. Find p when q = 7.",
            ["p = kq", "12 = k × 4 , so  k = 3", "p = 3 × 7 = 21"],
        ),
        ("Find 30% of £240.", ["£240 ÷ 10 = £24", "3 × £24 = £72"]),
        (
            "After a 20% discount a jacket costs £48. What was the original price?",
            ["100% - 20% = 80% = 0.8", "£48 ÷ 0.8 = £60"],
        ),
        (
            "A right triangle has legs 4 cm and 6 cm. Find the hypotenuse.",
            ["c^2 = 4^2 + 6^2 = 52", "c = sqrt52 = 7.2111… ≈ 7.21 cm"],
        ),
        (
            "347 × 26",
            [
                "26 = 20 + 6",
                "347 × 6 = 1800 + 240 + 42 = 2082",
                "347 × 20 = 694 × 10 = 6940",
                "2082 + 6940 = 9022",
            ],
        ),
        ("864 ÷ 24", ["86 = 3 × 24 + 14", "144 = 6 × 24 , so  864 ÷ 24 = 36"]),
        ("7 × 8", ["56"]),
        (
            "Find the area of a rectangle with length 8 cm and width 5 cm.",
            ["A = l w", "A = 8 × 5", "A = 40 cm^2"],
        ),
    ],
)
def test_the_working_is_the_schools(question, lines):
    assert working(question) == lines


def test_a_rise_through_zero_is_on_a_number_line_in_the_step_that_is_kept_back():
    (line,) = working("The temperature is −6 °C. It rises by 11 °C. What is the new temperature?")
    assert line.startswith("-6 xrightarrow+6 0 xrightarrow+5 5")


def test_units_that_agree_are_not_converted():
    heat = working(
        "How much energy is needed to heat 2 kg of water from 20 °C to 50 °C? "
        "The specific heat capacity of water is 4200 J/kg°C."
    )
    assert "(2 kg) (4200 J/(kg cdot °C)) (30°C)" in heat[-2]
    assert heat[-1] == "q = 252000 J"
    density = working("A block has a mass of 240 g and a volume of 30 cm³. Find its density.")
    assert density[1:] == ["rho = frac240 g30 cm^3", "rho = 8 g/cm^3"]


def test_units_that_a_law_needs_are_converted():
    gas = "A gas occupies 2 L at 27 °C. What is its volume at 127 °C at constant pressure?"
    assert working(gas)[0] == "T_1 = 27°C = 300.15 K"
    ohm = "A current of 2 mA flows through a 3 kΩ resistor. Find the voltage."
    assert working(ohm)[0] == "I = 2 mA = 0.002 A"


def test_a_method_that_reaches_another_value_gives_no_steps():
    problem = SchoolProblem("long_multiplication", {"a": 347, "b": 26})
    assert steps_reaching(problem, [9022])
    assert not steps_reaching(problem, [9023])


def test_each_handover_gives_its_method_what_it_needs():
    for handover in (each for rows in handovers().values() for each in rows):
        assert {*methods()[handover.method].givens, "unit"} == {*handover.givens, "unit"}
