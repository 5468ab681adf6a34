"""Sequences, bounds, vectors, coordinates and transformations, as papers and students word them."""

import pytest

from solver import engine
from solver.answer import Answer, Status, Verdict
from solver.errors import NoAnswer
from solver.formulaic.topic import read_surely
from solver.marking.attempts import mark_attempt
from solver.topics.problem import Context


def table(text):
    """A question on one line, or several, and then its answer after an arrow."""
    rows = (row.rpartition("=>") for row in text.strip().split("\n\n"))
    return [(" ".join(question.split()), answer.strip()) for question, _, answer in rows]


def worked(question):
    problem = read_surely(question, Context())
    draft = engine.draft_problem(problem)
    return draft, draft.verdict(engine.check_problem(problem, draft.answer.latex))


SURE = table(r"""
The first terms of a quadratic sequence are 4, 13, 28, 49. Find its nth term. => 3n^2 + 1

Find the 20th term of the arithmetic sequence with first term 5 and common difference 3. => 62

The 4th term of an arithmetic sequence is 17 and the 9th is 42. Find the 30th term. => 147

The 2nd term of an AP is 7, and the sum of its first 5 terms is 55.
Find the first term and the common difference. => a = 3,\quad d = 4

Find the first term of the arithmetic sequence 2, 11, 20 which is greater than 100. => 101

Which term of the AP 30, 26, 22, ... is its first negative term? => 9

Is 200 a term of the sequence with nth term 6n + 1? => \text{No}

A GP has 3rd term 18 and 6th term −486. Find the sum of the first 5 terms. => 122

Find the sum to infinity of the geometric series 10 + 4 + 1.6 + ... => \frac{50}{3}

A GP has first term 5 and second term 10. Find S₆, the sum of the first 6 terms. => 315

Start at 9 and add 5 each time. What is the 6th term? => 34

u₁ = 2 and uₙ₊₁ = uₙ² + 1. Work out u₄. => 677

The term-to-term rule is "double and subtract 3". The third term is 19. Find the first term. => 7

Evaluate Σ(5r − 1) from r = 3 to 12. => 365

How many three-digit numbers are divisible by 11? => 81

2k, k + 5 and 3k − 2 are consecutive terms of an arithmetic sequence. Find k. => 4

t = 6.3 correct to 1 d.p. Write down the error interval for t. => 6.25 \le t < 6.35

n is truncated to 1 decimal place. The result is 2.8. Find its error interval. => 2.8 \le n < 2.9

Find the lower bound of 3.2 kg, to the nearest 100 g. => 3.15\ \text{kg}

y = a/(b − c), where a = 9.1, b = 7.4 and c = 2.2, all to 1 decimal place.
Find the upper bound of y, to 3 significant figures. => 1.79

A rectangle is 6 m by 250 cm, both to the nearest 10 cm.
Find the lower bound of its area. => 14.5775\ \text{m}^{2}

A population is 7300 to the nearest 100. What is the greatest possible population? => 7349

s = (2, −6) and t = (−1, 4). Work out 3s − 2t as a column vector. => (8, -26)

Find the angle between the vectors (1, 0, 1) and (1, 1, 0). => 60^\circ

The vectors (3, m) and (8, −6) are perpendicular. Find m. => 4

Find the angle that the vector (4, 4) makes with the positive x-axis. => 45^\circ

OABC is a parallelogram. OA = 2p and OC = 3q. X lies on AB such that AX : XB = 1 : 2.
Find CX in terms of p and q. => 2p - 2q

N(1, 4) is the midpoint of ST, and S is (−3, 9). Find the coordinates of T. => (5, -1)

Find the point which divides the line segment joining (0, 5) and (10, −10)
in the ratio 2 : 3. => (4, -1)

The line L has equation 2x + y = 9. Find the equation of the line through (4, 3) that is
perpendicular to L, in the form ax + by + c = 0. => x - 2y + 2 = 0

(1, 1), (3, k) and (7, 13) are collinear. Find k. => 5

P(0, 1) and Q(6, 9) are the ends of a diameter of a circle.
Find the equation of the circle. => (x - 3)^2 + (y - 5)^2 = 25

(5, 2) is rotated 90° clockwise about (1, 1), then reflected in the line y = x.
Find its image. => (-3, 2)

(7, 1) is the result of translating P by (3, −2). Find P. => (4, 3)

The point (4, 1) lies on y = f(x). Find its image on y = 3f(x − 2) + 1. => (6, 4)
""")

GUESSED = table(r"""
Find the next two terms of 3, 6, 11, 18, 27. => 38,\ 51

A hall has 12 chairs in the first row. Each row has 4 more chairs than the row before.
How many chairs are in the 9th row? => 44

A shelf is 82 cm long, to the nearest cm. Find the upper bound of its length. => 82.5\ \text{cm}
""")

DECLINED = [
    "The 2nd term of a geometric sequence is 5 and the 4th term is 45. Find the common ratio.",
    "The 4th term of a sequence is 17 and the 9th term is 42. Find the 30th term.",
    "An AP starts 2, 5, 8 and its 10th term is 30. Find the 20th term.",
    "Find the sum to infinity of the geometric series 1 + 3 + 9 + ...",
    "Find the product of the first 5 terms of the AP 1, 4, 7.",
    "Jo saves £4 in the first week. Each week she saves £1 more than the week before. "
    "How much does her brother save in the 6th week?",
    "The upper bound of w is 4.5 when it is rounded to 1 decimal place. Find w.",
    "Find the upper bound of 3.27, to 1 decimal place.",
    "A circle's radius is 9 cm to the nearest cm. Find the upper bound of its diameter.",
    "The mass of 5 pears is 800 g to the nearest 10 g. Find the upper bound of the total mass.",
    "x = 100 to 1 significant figure. Find the lower bound of x.",
    "x = 0 to the nearest whole number. Find the lower bound of x².",
    "a = (6, 8) and b = (1, 1). Find |a| − |b|.",
    "OA = a and OB = b. X is a point on AB. Find OX in terms of a and b.",
    "Find the y-coordinate of the midpoint of (2, 2) and (4, 10).",
    "Find the equation of the tangent to the circle x² + y² = 13 at the point (1, 2).",
    "Rotate (1, 4) 90° about the origin.",
    "The point (2, 7) is translated by (1, 3) twice. Find its image.",
    "The graph y = x² is the image of a graph after a translation by (2, 0). Find its equation.",
]


@pytest.mark.parametrize(("question", "answer"), SURE)
def test_a_question_with_every_word_read_is_verified(question, answer):
    draft, verdict = worked(question)
    assert (draft.answer.latex, verdict) == (answer, Verdict.VERIFIED)
    assert all(step.hint for step in draft.steps)


@pytest.mark.parametrize(("question", "answer"), GUESSED)
def test_scenery_or_an_unnamed_pattern_makes_it_amber(question, answer):
    draft, verdict = worked(question)
    assert (draft.answer.latex, verdict) == (answer, Verdict.PARTLY_CHECKED)
    assert "I set aside" in draft.reading or "I took" in draft.reading


@pytest.mark.parametrize("question", DECLINED)
def test_a_near_miss_is_declined(question):
    with pytest.raises(NoAnswer):
        read_surely(question, Context())


INTERVAL = "t = 6.3 correct to 1 d.p. Write down the error interval for t."
AREA = "A square has sides of 9 cm, to the nearest cm. Find the lower bound of its area."
VECTOR = "OA = a and OB = b. M is the midpoint of AB. Find OM in terms of a and b."


@pytest.mark.parametrize(
    ("question", "given", "result"),
    [
        (INTERVAL, "6.25 <= t < 6.35", "correct"),
        (INTERVAL, "6.25 <= t <= 6.35", "incorrect"),
        (AREA, "72.25", "correct"),
        (AREA, "72", "unsure"),
        (AREA, "90.25", "incorrect"),
        (VECTOR, "(a + b)/2", "correct"),
        (VECTOR, "(b - a)/2", "incorrect"),
    ],
)
def test_a_students_answer_is_marked(question, given, result):
    draft, verdict = worked(question)
    solution = Answer(status=Status.ANSWERED, answer=draft.answer, verdict=verdict)
    assert mark_attempt(question, solution, given, {}).result == result


def test_an_iteration_shows_its_values_as_decimals():
    draft, _ = worked("Use xₙ₊₁ = √(3 + xₙ) with x₀ = 2 to find x₂, correct to 2 decimal places.")
    assert "3 + 2.236068" in draft.steps[-1].latex
