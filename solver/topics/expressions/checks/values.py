"""Checks an answer's value against the question's, with none of the rules that found it."""

import random
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction

import sympy

from solver.answer import Check
from solver.maths import cas, numeric
from solver.maths.numeric import NoValue
from solver.maths.rounding import Rounding
from solver.notation import tree
from solver.notation.printer import latex
from solver.notation.tree import Node
from solver.topics.expressions.problems import Express, Form

_EXACT_POINTS = 3


def check_value(problem: Express, answer: Node) -> list[Check]:
    question, rounding = problem.with_values, problem.rounding
    match answer:
        case tree.Relation(exact, near, "≈") if not rounding:
            passed = _same(question, exact) and _is_near(question, near)
            checks = [_comparison("recalculation", passed, question, answer)]
        case tree.Relation(_, near, "≈") | near if rounding:
            passed = is_rounded(question, near, rounding, _unit(problem.form))
            checks = [_comparison("rounding", passed, question, near, r"\approx")]
        case _ if problem.form in (Form.QUOTIENT, Form.REMAINDER):
            checks = [_division(question, answer, problem.form)]
        case _ if problem.form is Form.DIVISORS:
            return [_divisors(question, answer)]
        case _ if not tree.has_letters(question) and not tree.has_letters(answer):
            checks = [_comparison("recalculation", _same(question, answer), question, answer)]
        case _:
            if (agree := _agree(problem, answer)) is None:
                return []
            checks = [_comparison("sampling", agree, question, answer)]
    return [] if not checks[0].passed and _is_calculator_answer(question, answer) else checks


def _is_calculator_answer(question: Node, answer: Node) -> bool:
    """0.643 for sin 40° is not wrong, though nothing says that it is as precise as is wanted."""
    has_function = any(isinstance(part, tree.Function | tree.Log) for part in tree.walk(question))
    places = max(
        (part.places for part in tree.walk(answer) if isinstance(part, tree.Number)), default=0
    )
    return (
        has_function
        and places > 1
        and not tree.has_letters(question)
        and _is_near(question, answer)
    )


def _comparison(name: str, passed: bool, question: Node, answer: Node, sign: str = "=") -> Check:
    sign = sign if passed else r"\ne"
    return Check(name=name, passed=passed, detail=f"${latex(question)} {sign} {latex(answer)}$")


def _number(node: Node) -> sympy.Expr | None:
    try:
        return cas.to_sympy(node).doit(deep=False) if _is_series(node) else cas.to_sympy(node)
    except NoValue:
        return None


def _is_series(node: Node) -> bool:
    return isinstance(node, tree.Summation)


def _same(question: Node, answer: Node) -> bool:
    """For two numbers."""
    try:
        return numeric.exact(question, {}) == numeric.exact(answer, {})
    except NoValue:
        expected, given = _number(question), _number(answer)
    if expected is None or given is None:
        return expected is None and answer == tree.UNDEFINED
    return bool(expected.is_finite is not False and cas.equal(expected, given))


def _agree(problem: Express, answer: Node) -> bool | None:
    """Whether the two are equal wherever the question has a value. None if it has none."""
    question = problem.with_values
    if answer == tree.UNDEFINED:
        return _number(question) is None
    kinds = {type(part) for side in (question, answer) for part in tree.walk(side)}
    if tree.Absolute not in kinds:
        points = list(_exact_points(question, answer, whole=tree.Factorial in kinds))
        with suppress(NoValue):
            return all(numeric.exact(question, at) == numeric.exact(answer, at) for at in points)

    def with_signs(side: Node) -> Node:
        return tree.transform(side, lambda n: tree.Absolute(n) if n in problem.positive else n)

    sides = [with_signs(question), with_signs(answer)]
    if problem.form is Form.EXPANDED and _has_logarithm(question):
        sides.reverse()  # ln(ab) = ln a + ln b is meant where each of those exists
    return numeric.equivalent(*sides)


def _exact_points(
    question: Node, answer: Node, whole: bool
) -> Iterator[dict[tree.Symbol, Fraction]]:
    """Fractions of polynomials that differ almost never agree at a point picked from so many."""
    letters = sorted(tree.symbols(question) | tree.symbols(answer), key=latex)
    chance = random.Random(latex(answer))
    for _ in range(_EXACT_POINTS):
        yield {
            letter: Fraction(chance.randrange(20, 400))
            if whole
            else Fraction(chance.getrandbits(40) + 1, 1_000_003)
            for letter in letters
        }


def _has_logarithm(node: Node) -> bool:
    return any(
        isinstance(part, tree.Log) or (isinstance(part, tree.Function) and part.name == "ln")
        for part in tree.walk(node)
    )


def _unit(form: Form) -> sympy.Expr:
    """What the digits of the answer count."""
    units = {Form.DEGREES: sympy.pi / 180, Form.PERCENT: sympy.Rational(1, 100)}
    return units.get(form, sympy.S.One)


def is_rounded(
    question: Node, answer: Node, rounding: Rounding, unit: sympy.Expr = sympy.S.One
) -> bool:
    expected, given = _number(question), _number(answer)
    if expected is None or given is None:
        return expected is None and answer == tree.UNDEFINED
    value, given = expected / unit, given / unit
    size = abs(value) if value.is_Rational else abs(value.evalf(60, chop=1e-200))
    if not given.is_Rational or not value.evalf(15, chop=True).is_real:
        return False
    places = rounding.digits
    if rounding.significant and size:
        places -= 1 + int(sympy.floor(sympy.log(size.evalf(60), 10).evalf(50) + 1e-45))
    step = sympy.Integer(10) ** -places
    nearest = sympy.floor(size / step + sympy.S.Half) * step
    return bool(
        given == (-nearest if value.evalf(15, chop=False).as_real_imag()[0] < 0 else nearest)
    )


def _is_near(question: Node, near: Node) -> bool:
    """Right to as many places as it shows."""
    size = near.operand if isinstance(near, tree.Negative) else near
    degrees = isinstance(size, tree.Degrees)
    digits = size.children()[0] if degrees else size
    if not isinstance(digits, tree.Number):
        return False
    unit = _unit(Form.DEGREES if degrees else Form.DECIMAL)
    zeros = len(str(digits.value)) - len(str(digits.value).rstrip("0"))
    options = [digits.places] if digits.places else range(0, -zeros - 1, -1)
    return any(is_rounded(question, near, Rounding(places), unit) for places in options)


def _division(question: Node, answer: Node, part: Form) -> Check:
    top, bottom = map(cas.to_sympy, question.children())
    given = _number(answer)
    expected = (sympy.quo if part is Form.QUOTIENT else sympy.rem)(top, bottom)
    passed = given is not None and sympy.expand(expected - given) == 0
    detail = f"The {part.name.lower()} of ${latex(question)}$"
    return Check(name="division", passed=passed, detail=detail)


def _divisors(question: Node, answer: Node) -> Check:
    """As many different divisors as the number has."""
    number = _number(question)
    given = [tree.as_integer(item) or 0 for item in _items(answer)]
    passed = (
        number is not None
        and len(set(given)) == len(given) == sympy.divisor_count(number)
        and all(each > 0 and number % each == 0 for each in given)
    )
    return Check(name="division", passed=passed, detail=f"Every factor of ${latex(question)}$")


def _items(answer: Node) -> list[Node]:
    return answer.children() if isinstance(answer, tree.Set) else list(tree.options_of(answer))
