"""A single sum that school sets out by a written method, such as long multiplication."""

from fractions import Fraction

from solver.answer import FinalAnswer, Step
from solver.notation import tree
from solver.topics.expressions.problems import Express, Form
from solver.topics.school.method import last_two_as_one, steps_reaching
from solver.topics.school.numbers import exact
from solver.topics.school.problems import SchoolProblem

_TIMES_TABLES = 12
_LARGEST = 10**6  # beyond this, school reaches for a calculator


def written_steps(problem: Express, answer: FinalAnswer) -> tuple[Step, ...]:
    """None, unless the problem is such a sum and the method reaches this answer."""
    if problem.form is not Form.SIMPLEST or problem.rounding or answer.value is None:
        return ()
    match problem.expression:
        case tree.Product((tree.Number(a), tree.Number(b))) if _are_whole(a, b):
            return _product(int(max(a, b)), int(min(a, b)), answer.value)
        case tree.Quotient(tree.Number(a), tree.Number(b), True) if _are_whole(a, b):
            return _quotient(int(a), int(b), answer, answer.value)
        case tree.Product((tree.Percent(tree.Number(percent)), tree.Number(total))) if percent:
            givens = {"percent": exact(percent), "total": exact(total), "unit": ""}
            return steps_reaching(SchoolProblem("percentage_of_amount", givens), [answer.value])
    return ()


def _are_whole(*numbers: Fraction) -> bool:
    return all(number.denominator == 1 and 1 < number < _LARGEST for number in numbers)


def _is_round(number: int) -> bool:
    """Such as 7 or 300, which cannot be split by place value."""
    return len(str(number).rstrip("0")) == 1


def _product(a: int, b: int, value: float) -> tuple[Step, ...]:
    if a <= _TIMES_TABLES or _is_round(a) or (b > 9 and _is_round(b)):
        return ()
    return steps_reaching(SchoolProblem("long_multiplication", {"a": a, "b": b}), [value])


def _quotient(total: int, divisor: int, answer: FinalAnswer, value: float) -> tuple[Step, ...]:
    whole, rest = divmod(total, divisor)
    is_in_the_tables = not rest and max(whole, divisor) <= _TIMES_TABLES
    if whole < 10 or is_in_the_tables or str(divisor).rstrip("0") == "1":
        return ()
    givens = {"total": total, "divisor": divisor, "want": "left" if rest else "exact"}
    steps = steps_reaching(SchoolProblem("written_division", givens), [rest or value])
    if not (steps and rest):
        return steps and last_two_as_one(steps)
    last = steps[-1].but(
        text="Write the remainder over the divisor.",
        latex=rf"{whole} + \frac{{{rest}}}{{{divisor}}} = {answer.latex}",
        hint="What fraction of the divisor is left over?",
    )
    return (*steps[:-1], last)
