import pytest

from solver.engine import read
from solver.errors import NoAnswer
from solver.identity import identify

LINEAR = "Solve $2x + 3 = 7$ for $x$."


@pytest.mark.parametrize(
    ("question", "statement"),
    [
        ("2x+3=7", LINEAR),
        ("Solve for x: 2x + 3 = 7.", LINEAR),
        ("hi, can u help me with 2x + 3 = 7 pls", LINEAR),
        ("what is x if 2x+3=7?", LINEAR),
        ("2x+3=7, x = ?", LINEAR),
        ("4. 2x+3=7", LINEAR),
        (r"Find \(x\): $$2x+3=7$$", LINEAR),
        ("solve 2a + 3 = 7 for a", "Solve $2a + 3 = 7$ for $a$."),
        ("u(u-1)=0", "Solve $u(u - 1) = 0$ for $u$."),
        ("What's 2 + 3?", "Work out $2 + 3$."),
        ("2x+3=7 what does x equal im so confused", "Solve $2x + 3 = 7$ for $x$."),
        ("the equation is 2x+3=7", "Solve $2x + 3 = 7$ for $x$."),
        ("what is 2x+1 when x is 3", "Work out $2x + 1$ when $x = 3$."),
        ("plug x=3 into 2x+1", "Work out $2x + 1$ when $x = 3$."),
        ("2 + 3 =", "Work out $2 + 3$."),
        ("what is 2/3 of 27", r"Work out $\frac{2}{3} \cdot 27$."),
        ("factorise x^2=x", "Solve $x^{2} = x$ for $x$ by factoring."),
        ("real roots of x^2=-1", "Solve $x^{2} = -1$ for $x$ over the real numbers."),
    ],
)
def test_reads_the_problem_inside_the_chatter(question, statement):
    assert read(question).statement() == statement
    assert read(statement).statement() == statement


@pytest.mark.parametrize(
    ("question", "blamed"),
    [
        ("x^2 - 5x + 6 = 0: find the sum", "sum"),
        ("Find the squares of the roots of x^2 - 5x + 6 = 0", "squares"),
        ("Find the prime solution of x^2 = 9", "prime"),
        ("How many terms does x^2 = 9 have?", "How"),
        ("is 2x + 3 = 7 a linear equation", "is"),
        ("do not solve 2x = 4", "do not solve"),
        ("what is the square root of 16 + 9", "the square root"),
        ("5 + 3 in base 2", "base"),
        ("solve for the variable 2 + 2", "variable"),
    ],
)
def test_a_word_or_number_that_is_not_accounted_for_stops_the_answer(question, blamed):
    with pytest.raises(NoAnswer) as raised:
        read(question)
    place = raised.value.answer.place
    assert question[place.start : place.end] == blamed


@pytest.mark.parametrize(
    "question",
    [
        "",
        "hello",
        "solve 2x = 4 for y",
        "f(2) = 6",
        "3.14159... + 1",
    ],
)
def test_what_is_outside_the_solver_is_not_read_as_something_else(question):
    with pytest.raises(NoAnswer):
        read(question)


@pytest.mark.parametrize("question", ["solve - x + 3 = 7", "solve 2x = 4!"])
def test_punctuation_that_could_be_maths_is_a_guess(question):
    assert read(question).guesses


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("3(x - 2) = 2x + 5", "Please solve $3(x−2)=2x+5$ for x"),
        ("Why is the sky blue?", "why is  the sky blue"),
        ("Is 5kg more than 4 kg?", "is 5 kg more than 4kg"),
    ],
)
def test_one_problem_has_one_fingerprint(first, second):
    assert identify(first).fingerprint == identify(second).fingerprint


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("2x+3=7", "2x-3=7"),
        ("x^2=x by factoring", "x^2=x by completing the square"),
        ("1/2x = 4", r"\frac{1}{2}x = 4"),
        ("Name Co", "Name CO"),
        ("Convert 5 mW", "Convert 5 MW"),
        ("Integrate x²", "Integrate x2"),
        ("Round 3 1/2", "Round 31/2"),
        ("Explain 5!", "Explain 5"),
    ],
)
def test_different_problems_have_different_fingerprints(first, second):
    assert identify(first).fingerprint != identify(second).fingerprint


@pytest.mark.parametrize(
    "question",
    [
        "What is the weight of a 35 kg dog?",
        "A 4 kg bag is lifted 3 m. How much gravitational potential energy does it gain?",
        "A stone is dropped from a height of 45 m. How long does it take to reach the ground?",
    ],
)
def test_leaving_g_to_the_course_is_another_problem_than_stating_the_usual_value(question):
    stated = f"{question} Take g = 9.81 m/s²."
    assert read(question).guesses == read(stated).guesses == ()
    assert identify(question).fingerprint != identify(stated).fingerprint
