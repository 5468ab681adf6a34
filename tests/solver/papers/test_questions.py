"""Model-written questions on number and algebra, as exam papers word them."""

import pytest

from solver import engine
from solver.answer import Verdict
from solver.errors import Unsolved
from tests.solver.page import verdict, working

VERIFIED = r"""
The curve y = x^4 + ax has a turning point at x = 0. Find a. => a = 0
Here are four numbers: 3, 9, 2, 8. Which of these numbers is a square number? => 9
Write down the value of the 6 in 36 025. => 6000
Put in descending order: 0.3, 1/3, 31% => \frac{1}{3}, 31\%, 0.3
Which is smaller, 4/9 or 3/7? => \frac{3}{7}
Which of these is closest to 1: 0.9, 8/7, 1.05? => 1.05
Find the number halfway between -3 and 10. => \frac{7}{2}
Work out an estimate for (58.7 × 2.1)/0.39 => 300
estimate 512 x 29 by rounding to 1sf => 15000
Write 2.3 million in figures. => 2300000
What is the remainder when 250 is divided by 9? => 7
P = 2² × 5 and Q = 2 × 5³. Find the LCM of P and Q. => 500
The HCF of two numbers is 4 and their LCM is 120. One of them is 24. Find the other number. => 20
List the prime numbers between 50 and 62. => 53, 59, 61
List the prime factors of 60. => 2, 3, 5
What is 0.1 less than 7.04? => 6.94
How many factors does 20 have? => 6
Find the smallest three-digit multiple of 23. => 115
List the odd numbers between -4 and 2. => -3, -1, 1
From the numbers 6, 10, 27, 36, write down the square number. => 36
Find the least whole number k such that 24k is a cube number. => 9
Find the largest number that divides 62 and 91 leaving remainders 2 and 1 respectively. => 30
Is 87 a prime number? => \text{no}
n is an integer and -1 < 2n + 3 ≤ 7. Write down all the possible values of n. => -1, 0, 1, 2
Find the greatest integer x for which 4x - 3 < 17. => 4
A bus leaves at 07:52 and arrives at 10:05. How long does it take? => 133\ \text{minutes}
A match starts at 2:50 pm and lasts 1 hour 45 minutes. At what time does it end? => \text{16:35}
How many seconds are there in 1 hour 5 minutes? => 3900\ \text{seconds}
Write √108 in the form k√3, where k is an integer. => 6\sqrt{3}
Write 3 + √8 in the form a + √b. Find b. => b = 8
Write 27 × 81 as a power of 3. => 3^{7}
x² - 4x + 9 can be written in the form (x - a)² + b. Find the values of a and b. => a = 2, b = 5
3(x + p) + qx ≡ 7x - 6. Find p and q. => p = -2, q = 4
f(x) = x + 4 and g(x) = 2x². Find gf(1). => g(f(1)) = 50
f(x) = 3x + k, g(x) = 2x and fg(x) = 6x + 5. Find k. => k = 5
Make t the subject of s = 4t² + 1, where t > 0. => t = \sqrt{\frac{s - 1}{4}}
The equation x² + px + 25 = 0 has equal roots. Find the values of p. => p = -10 \text{ or } p = 10
Find the set of values of c for which x² - 2x + c = 0 has two distinct real roots. => c < 1
The line y = 6x + k is a tangent to the curve y = x². Find k. => k = -9
For what value of k do 3x + ky = 1 and 6x + 4y = 5 have no solution? => k = 2
(x - 3) is a factor of x³ + kx - 6. Find k. => k = -7
When x³ + ax + 1 is divided by (x - 2) the remainder is 15. Find a. => a = 3
Show that (x + 1) is a factor of x³ + 3x + 4. => 0
One root of x² + kx + 12 = 0 is 3. Find the other root. => x = 4
α and β are the roots of x² - 3x + 1 = 0. Find α² + β². => 7
Find the coefficient of x³ in the expansion of (1 - 2x)⁵. => -80
Find the constant term in the expansion of (x + 3/x)⁴. => 54
Find the first 3 terms in the expansion of (1 + x)⁹. => 1 + 9x + 36x^{2}
The coefficient of x in the expansion of (2 + kx)³ is 60. Find k. => k = 5
Use xₙ₊₁ = √(3 + xₙ) with x₀ = 1 to find x₂, correct to 2 decimal places. => 2.24
Show that (x + 3)² - 9 = x² + 6x => x^{2} + 6x
The curve C has equation y = x³ + x. Find the gradient of C at the point where x = 1. => 4
The curve y = x² + px + q has a turning point at (1, 2). Find p and q. => p = -2, q = 3
"""

AMBER = r"""
How many prime numbers are there between 11 and 19? => 2
Two bells ring every 9 and 12 minutes. After how long do they next ring together? => 36
x² + 2x + 5 = (x + p)² + q. Find q. => q = 4
The area of a square is A = s². Express s in terms of A. => s = \sqrt{A}
(1 + √2)² = a + b√2. Find a and b. => a = 3, b = 2
"""

DECLINED = """
The curve y = x^3 + ax has a turning point at x = 0. Find a.
Here are five numbers: 3, 9, 2, 8. Which of these numbers is a square number?
Write down a prime number between 10 and 30.
Find the largest odd number.
Find the squares of the factors of 10
Find the second largest factor of 30
List the multiples of 4 between -9 and 9
Write down the value of the 5 in 5.25
Which is larger by 3, 6 or 8
Estimate 312 × 48 by rounding to 2 sf
A bus leaves at 11:30 and arrives at 1:15. How long is the journey, in minutes?
A film starts at 19:10 and ends at 21:00. It stops for 10 minutes. How long is the film?
f(x) = x + 4. Find fg(1).
f(x) = 2x + 1, x > 0. Find ff(-3).
Write √20 in the form k√3.
The equation x² + px + 25 = 0 does not have equal roots. Find p.
Find the values of k for which kx² + 4x + 1 = 0 has two distinct real roots.
Show that (x - 1) is a factor of x³ + 3x + 4.
Show that 1/2 + 1/3 = 2/5
α and β are the roots of x² - 3x + 1 = 0. Find α - 2β.
Find the coefficient of y in the expansion of (1 + x)⁴.
"""


def pairs(table):
    return [line.split(" => ") for line in table.strip().splitlines()]


@pytest.mark.parametrize(
    ("question", "answer", "expected"),
    [(*pair, Verdict.VERIFIED) for pair in pairs(VERIFIED)]
    + [(*pair, Verdict.PARTLY_CHECKED) for pair in pairs(AMBER)],
)
def test_it_is_answered_in_steps(question, answer, expected):
    draft = engine.draft(question)
    assert draft.answer.latex == answer
    assert draft.verdict(engine.check(question, answer)) is expected
    assert draft.steps


@pytest.mark.parametrize("question", DECLINED.strip().splitlines())
def test_a_near_miss_is_declined(question):
    with pytest.raises(Unsolved):
        engine.draft(question)


@pytest.mark.parametrize(
    ("question", "answer", "expected"),
    [
        ("(x - 3) is a factor of x³ + kx - 6. Find k.", "-7", Verdict.VERIFIED),
        ("(x - 3) is a factor of x³ + kx - 6. Find k.", "k = -11", Verdict.FAILED),
        ("How many factors does 20 have?", "4", Verdict.FAILED),
        ("Write √108 in the form k√3.", "√108", Verdict.UNVERIFIED),
    ],
)
def test_another_answer_is_judged(question, answer, expected):
    assert verdict(question, answer) is expected


def test_a_condition_becomes_an_equation_before_it_is_solved():
    lines = working("(x - 2) is a factor of x² + kx + 6. Find k.")
    assert (lines[0], lines[-1]) == (r"2^{2} + k \cdot 2 + 6 = 0", "k = -5")
