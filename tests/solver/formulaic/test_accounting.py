"""What earns a tick, and what does not. The questions are model-written."""

import pytest

from solver import engine
from solver.answer import Verdict
from solver.errors import NoAnswer
from solver.formulaic.accounting import settle
from solver.formulaic.passage import Passage
from solver.formulaic.reading import Lexicon


def set_aside(question, **words):
    passage = Passage(question, Lexicon(phrases={"size": ["radius <r>", "area"]}, **words))
    passage.facts()
    return "".join(settle(passage))


def test_scenery_earns_no_tick():
    assert set_aside("Radius 3, roughened. Find the area.", scenery="roughened") == (
        "I set aside “roughened”."
    )


def test_a_word_inside_a_phrase_earns_no_tick():
    assert "“squashed”" in set_aside("Radius squashed 3. Find the area.", fillers="squashed")


def test_a_deleted_word_earns_no_tick():
    assert "“inner”" in set_aside(
        "The inner radius is 3. Find the area.", respellings=[("inner", "")]
    )


def test_a_frame_reads_a_word_only_where_it_stands():
    frames = ["<r> long"]
    assert not set_aside("The radius is 3 long. Find the area.", frames=frames)
    assert "“long”" in set_aside("The long radius is 3. Find the area.", frames=frames)


@pytest.mark.parametrize(
    ("question", "aside"),
    [
        ("A pond has radius 3. Find the area of the pond.", ""),
        ("A pond has radius 3. Find its area.", ""),
        ("A pond has radius 3. Find the area of a pond.", "pond"),
        ("A frozen pond has radius 3. Find the area of the pond.", "frozen"),
        ("A pond has a lid with radius 3. Find the area of the pond.", "lid"),
    ],
)
def test_the_one_thing_may_have_any_name(question, aside):
    said = set_aside(question, is_of_anything=True)
    assert f"“{aside}”" in said if aside else not said


def verdict(question):
    try:
        draft = engine.draft(question)
    except NoAnswer:
        return None
    return draft.verdict(engine.check(question, draft.answer.latex))


def lines(text):
    return [" ".join(question.split()) for question in text.strip().split("\n\n")]


TICKED = lines("""
A convergent geometric series has first term 12 and common ratio 1/3. Find its sum to infinity.

Find the number of terms in the finite AP 7, 13, 19, ..., 205.

Triangle ABC is isosceles. Angle A = 50° and angle B = 65°. Find angle C.

The curve y = f(x) has a minimum point at (2, 3). Find the minimum point of y = f(x) + 4.

Cards numbered 1 to 30 are put in a bag. One card is drawn at random.
Find the probability that the number on the card is prime.

The quadratic equation x² + kx + 9 = 0 has equal roots. Find the possible values of k.

Using x_{n+1} = 2 + 5/x_n with x_0 = 3, find x_1, x_2 and x_3.
""")

NOT_TICKED = lines("""
The values are 2, 4, 4, 7. Find the modal gap.

A train leaves today at 09:15 and arrives tomorrow at 11:40. How long does the journey take?

x² + kx + 9 = 0 has equal roots, where k is as small as possible. Find k.

Find the area of the quadrilateral with vertices (0, 0), (4, 0) and (0, 3).

An increasing arithmetic sequence has first term 20 and common difference -3. Find the 5th term.

A dice is rolled. Find the probability of an even number when it is greater than 3.

The probability that Ann beats Bob is 0.3. Find the probability that Bob does not beat Ann.

Out of 250 pupils, 15 walk to school. What percentage of the pupils walk from school?

A bag has 3 red counters and 5 blue marbles. A marble is taken. Find the probability that it is red.

A sphere of radius 6 cm is melted into a cylinder of radius 4 cm. Find the height of the sphere.

The point A(3, 4) is reflected in the x-axis. Find the coordinates of A.

A bag contains 3 red balls. A bag contains 5 blue balls. Find the probability that a ball is red.

3, 7, 11 are terms of an arithmetic sequence. Find the common difference.

In triangle ABC, AB = 3 cm, BC = 4 cm and angle ABC = 90°. Find the area of the circle.

A film starts at 19:15 and ends at 21:00. How long is the lesson?

Two complementary angles are equal. One is 30°. Find the other angle.

ABC is an isosceles triangle. Angle ABC = 50° and angle BAC = 60°. Find angle ACB.

ABCD is a trapezium. Angle A = 70°, angle B = 80° and angle C = 60°. Find angle D.

In triangle ABC, angle A = 50° and angle B = 60°. Angle C is obtuse. Find angle C.
""")

IMPOSSIBLE = lines("""
A convergent geometric series begins 2, 6, 18. Find the 5th term.

Find the sum to infinity of the finite geometric series 8 + 4 + 2 + ...

An arithmetic sequence is 3, 5, 7, ..., 11. Find the sum of the first 10 terms.

A geometric sequence of positive terms has first term -3 and common ratio 2. Find the 4th term.

A quadratic sequence has nth term 3n + 1. Find the 5th term.

A sequence has nth term 3n + 1 for n > 4. Find the first term.

The point (2, 3) lies on y = f(x). Find the turning point of y = f(x) + 2.

A population of 8000 increases by 5%. What is the new price?

The quadratic equation x^3 + kx - 10 = 0 has a root 2. Find k.

ABCD is a rhombus with A(0, 0), B(4, 0) and C(5, 2). Find the coordinates of D.

P(A) = 0.3 and P(B) = 0.6. A and B are independent and mutually exclusive. Find P(A or B).

The lower quartile is 20, the upper quartile is 30 and the median is 50.
Find the interquartile range.
""")


@pytest.mark.parametrize("question", TICKED)
def test_a_plain_wording_is_ticked(question):
    assert verdict(question) == Verdict.VERIFIED


@pytest.mark.parametrize("question", NOT_TICKED)
def test_a_twist_is_not_ticked(question):
    assert verdict(question) != Verdict.VERIFIED


@pytest.mark.parametrize("question", IMPOSSIBLE)
def test_premises_that_disagree_are_declined(question):
    assert verdict(question) is None
