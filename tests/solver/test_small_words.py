"""Model-written questions in which a small word, a sign or a label changes what is meant."""

import pytest

from solver import engine
from solver.answer import Verdict
from solver.errors import Unsolved

DECLINED = """
m = 4 kg, v > 2 m/s, find the momentum
m = 4 kg, v = √4 m/s, find the momentum
m = 4 kg, v = 2 m/s, find -p
m = 4 kg, v = 2 m/s, find KE/m
3 kg of water is heated by under 20°C. c = 4200 J/kg K, how much energy
4 pens cost from $8. How much do 6 pens cost?
What is the unit of concentration if 2 mol of NaCl is in 4 L?
Find the sign of the hypotenuse if the legs are 6 cm and 8 cm
Find the logarithm of the area of a circle of radius 3 cm
$500 at 4% compound interest for 2 years. What is the interest on the interest?
30% increased by 60
by how much is 60 increased by 30%
by 15 °C in K
A lunch came to $46 with the 15% tip. How much is the total?
A van can go 90 km/h. It goes for 3 hours. How far does it go?
A van has to go 90 km. It goes for 3 hours. What is its speed?
A van travels 90 km to town. It takes 3 hours to reach the coast. What is its speed?
I got 12 out of 16. What percent do I need?
fox 60m hare 12s speed?
tom 60m 12s speed of sam
me and 3 mates split 48 quid how much each
Jo and Al share $50 in the ratio 1:4. How much does Jo get from Al?
Jo and Al share $50 in the ratio 1:4, and Jo gave hers to Al. How much does Al have?
The ratio of green to all is 1:4. There are 20 in total. How many green?
A stone is dropped to a height of 8 m. How long does it take?
A 30 N force moves a crate 4 m. Find the work done by the crate
3 ohm and 6 ohm in parallel with 12 V. Find the current in the resistor
4Na + O2 -> 2Na2O. How many moles of Na make 3 mol of oxide?
N2 + 3H2 -> 2NH3. How many moles of N2 are made from 6 mol of H2?
mass of CO2 in 16 g of O2
percent of H atoms in CH4
6 L of gas at 1 atm is compressed to 3 L isothermally. Find the increase in final pressure.
N2 + 3H2 -> 2NH3. What mass of N2 do you get from 6 mol of H2?
N2 + 3H2 -> 2NH3. 4 mol of NH3 makes how many moles of N2?
A hat is on sale at 30% of $50. What is the sale price?
I need $50 for a hat that is 30% off. What is the sale price?
A stone falls for 3 s. How far is it from the ground?
A 900 kg van at 10 m/s stops in 5 s. Find the engine force
A 900 kg van has a driving force of 1800 N. Find the resultant force
distance from the midpoint of (1,1) and (7,9)
integrate y = 3x with respect to y
add the numbers 1 to 20
sum of 1 to 20
integrate x to 3 from 1
area between y = x^3 and the y-axis from 0 to 8
area under y = x^2 from y = 0 to y = 9
"""


def judged(question):
    draft = engine.draft(question)
    return draft.answer, draft.verdict(engine.check(question, draft.answer.latex))


@pytest.mark.parametrize("question", DECLINED.strip().splitlines())
def test_it_is_declined(question):
    with pytest.raises(Unsolved):
        engine.draft(question)


@pytest.mark.parametrize(
    ("question", "value"),
    [
        ("12 as a percentage of 48", 25),
        ("moles of H atoms in 0.5 mol CH4", 2),
        ("A 40 g sample has a half-life of 3 days. How long for 30 g to decay?", 6),
        ("A van has to go 90 km. It goes at 30 km/h. How long will it take?", 3),
    ],
)
def test_its_look_alike_is_verified(question, value):
    answer, verdict = judged(question)
    assert (answer.value, verdict) == (pytest.approx(value), Verdict.VERIFIED)


@pytest.mark.parametrize(
    ("question", "latex"),
    [
        ("the value of the y-intercept of y = 4x - 8", "y = -8"),
        ("x-intercept value of y = 4x - 8", "x = 2"),
        ("x-intercept of y = 4x - 8", "(2, 0)"),
    ],
)
def test_an_intercept_is_a_value_or_a_point_as_asked(question, latex):
    answer, verdict = judged(question)
    assert (answer.latex, verdict) == (latex, Verdict.VERIFIED)


@pytest.mark.parametrize(
    ("question", "value"),
    [
        ("Split $80 between Al and Bo so that Al gets $20 more than Bo. What does Bo get?", 30),
        ("4 mates split 48 quid how much each", 12),
        ("The ratio of teachers to pupils is 1:9. There are 5 teachers. How many in total?", 50),
    ],
)
def test_a_doubtful_reading_is_a_guess(question, value):
    answer, verdict = judged(question)
    assert (answer.value, verdict) == (pytest.approx(value), Verdict.PARTLY_CHECKED)
