"""Every usual way to type a right answer finishes a problem, and a changed answer never does."""

import random
from dataclasses import dataclass
from fractions import Fraction

import pytest

from solver import Status

DICE = "Two fair dice are rolled. Find the probability that the total is 7"


@dataclass
class Problem:
    question: str
    working: str
    answers: list[str]


def decimal(value):
    return f"{float(value):g}"


def linear(draw, change):
    b, x = draw.randint(1, 9), Fraction(draw.randrange(3, 19, 2), 2)
    question, working, x = f"Solve 4x + {b} = {4 * x + b}", f"4x = {4 * x}", x + change
    comma, mixed = decimal(x).replace(".", ","), f"{int(x)} 1/2"
    ways = [f"x = {x}", f"x={decimal(x)}", f"x={comma}", f"{x}", f"x = {mixed}", f"{x} = x"]
    ways += [f"x = {x} i think", f"maybe x = {decimal(x)}", f"x = {x} right?", f"{x} lol"]
    return Problem(question, working, [*ways, f"X = {x}", f"the answer is {decimal(x)}"])


def quadratic(draw, change):
    a, q = draw.choice([2, 4, 5]), draw.randint(2, 9)
    p = draw.choice([1, 3, 7])
    question = f"solve {a}x^2+{a * q + p}x+{p * q}=0"
    r, s = Fraction(-p, a), -q - change
    ways = [f"x = {r} or x = {s}", f"x={s}, x={r}", f"{r}, {s}", f"x = {decimal(r)} or {s}"]
    ways += [f"x = {r} and x = {s}", f"x = {r}\nx = {s}", f"x1 = {r}, x2 = {s}", f"{{{r}, {s}}}"]
    ways += [f"x = {decimal(r).replace('.', ',')} or x = {s}", f"x = {r} or x = {s} i guess"]
    return Problem(question, f"({a}x+{p})(x+{q})=0", ways)


def system(draw, change):
    x, y = draw.randint(5, 12), draw.randint(1, 4)
    question, working = f"Solve x + y = {x + y} and x - y = {x - y}", f"2x = {2 * x}"
    y += change
    ways = [f"x = {x}, y = {y}", f"y={y} and x={x}", f"({x}, {y})", f"x = {x}\ny = {y}"]
    return Problem(question, working, [*ways, f"x={x} y={y}", f"(x, y) = ({x}, {y})"])


def inequality(draw, change):
    a, b, x = draw.randint(2, 6), draw.randint(1, 9), draw.randint(2, 9)
    question, working = f"Solve {b} - {a}x >= {b - a * x}", f"-{a}x >= {-a * x}"
    x += change
    ways = [f"x <= {x}", f"x≤{x}", f"{x} >= x", f"(-inf, {x}]", f"x is at most {x}"]
    return Problem(question, working, ways)


def expanding(draw, change):
    a, b = draw.sample(range(2, 9), 2)
    m, c = a + b, a * b + change
    ways = [f"x^2 + {m}x + {c}", f"x²+{m}x+{c}", f"= {c} + {m}x + x^2", f"x**2 + {m}*x + {c}"]
    return Problem(f"Expand (x + {a})(x + {b})", f"x^2 + {a}x + {b}x + {a * b}", ways)


def factorising(draw, change):
    a, b = draw.sample(range(2, 9), 2)
    question, working = f"Factorise x^2 + {a + b}x + {a * b}", f"x(x + {a}) + {b}(x + {a})"
    b += change
    ways = [f"(x + {a})(x + {b})", f"(x+{b})(x+{a})", f"= (x+{a})*(x+{b})", f"({a}+x)({b}+x)"]
    return Problem(question, working, ways)


def fractions(draw, change):
    a, b = draw.choice([(2, 3), (3, 4), (4, 5), (2, 7)])
    total = Fraction(a + b + change, a * b)
    top, bottom = total.as_integer_ratio()
    ways = [f"{total}", f"= {top} / {bottom}", rf"\frac{{{top}}}{{{bottom}}}", f"is it {total}?"]
    return Problem(f"Work out 1/{a} + 1/{b}", f"{b}/{a * b} + {a}/{a * b}", ways)


def quantity(draw, change):
    mass, rate = draw.randrange(300, 900, 200), draw.choice([3, 5, 7])
    question = f"Find the net force on a mass of {mass} kg with an acceleration of {rate} m/s^2."
    force = (mass + 100 * change) * rate
    kilo = decimal(force / 1000)
    ways = [f"{force} N", f"F = {force}N", f"{kilo} kN", f"{force:,} newtons", f"{kilo}*kN"]
    ways += [f"{kilo} x 10^3 N", f"{kilo.replace('.', ',')} kN"]
    return Problem(question, "F = m x a", ways)


KINDS = [linear, quadratic, system, inequality, expanding, factorising, fractions, quantity]


@pytest.fixture
def student(north):
    north.set_course(help_policy="guided")
    return north.student


def problems(kind, change):
    """A new problem for each way of typing, since a solved one stays solved."""
    seen, seed = set(), 0
    for way in range(len(kind(random.Random(0), 0).answers)):
        while (problem := kind(random.Random(seed := seed + 1), change)).question in seen:
            pass
        seen.add(problem.question)
        yield problem, problem.answers[way]


@pytest.mark.parametrize("with_working", [False, True])
@pytest.mark.parametrize("kind", KINDS)
def test_every_usual_way_to_type_the_answer_finishes_the_problem(student, kind, with_working):
    missed = []
    for problem, answer in problems(kind, change=0):
        question = student.ask(problem.question)
        if with_working:
            assert student.say(problem.working).result == "correct"
        student.ask(answer)
        if not student.turn(question).is_solved:
            missed.append((problem.question, answer))
    assert not missed


@pytest.mark.parametrize("kind", KINDS)
def test_a_changed_answer_is_never_accepted(student, kind):
    for problem, answer in problems(kind, change=1):
        question = student.ask(problem.question)
        reply = student.say(f"{problem.working}\n{answer}")
        assert getattr(reply, "result", None) != "correct", answer
        assert not student.turn(question).is_solved


def test_a_tick_never_covers_a_line_that_was_not_checked(student):
    student.ask("Find the stationary points of y = x^2 - 8x + 7")
    assert student.say("2x - 8 = 0\nx = -4\ny = 55").result != "correct"
    student.ask("Differentiate x^3 + 5x")
    remark = student.say("dy/dx = d/dx(x^3) + 5\nq = 7z")
    assert remark.result == "unsure"
    assert "I checked line 1, but could not check line 2" in remark.text


def test_a_wrong_formula_with_x_for_times_is_the_line_to_blame(student):
    student.ask("Find the acceleration of a mass of 5 kg with a net force of 20 N.")
    assert student.say("a = F x m\na = 20 x 5\na = 100 m/s^2").wrong_line == "a = F x m"


def test_a_teachers_key_judges_where_the_solver_reads_otherwise(north, student):
    north.teacher.add_entry(DICE, "1/6")
    question = student.ask(DICE)
    assert student.say("2/7").result == "incorrect"
    assert student.say("1/6").result == "correct"
    assert student.turn(question).is_solved


def test_a_guess_neither_blames_nor_solves(student):
    question = student.ask("Solve 1/2x = 4")
    assert student.reply(question).verdict == "partly_checked"
    for answer in ("x = 8", "x = 1/8"):
        remark = student.say(answer)
        assert (remark.result, remark.offers_teacher) == ("unsure", True)
        assert "I had to guess" in remark.text
    assert not student.turn(question).is_solved


@pytest.mark.parametrize("second", ["x^2+3x+2", "2x", "(x+1)", "y = 2x + z"])
def test_a_declined_expression_is_not_glued_to_the_next(north, second):
    assert north.student.say("x^2+5x+6").status is Status.UNANSWERED
    assert "5x" not in north.student.ask(second).problem


@pytest.mark.parametrize(
    ("declined", "detail", "answer"),
    [
        ("x^2+6x+9", "= 0", "x = -3"),
        ("Find the weight of a box on Earth where g = 10 m/s^2", "its mass is 2 kg", "20"),
    ],
)
def test_what_was_missing_is_joined_to_the_declined_question(north, declined, detail, answer):
    assert north.student.say(declined).status is Status.UNANSWERED
    assert answer in north.student.say(detail).answer.latex
