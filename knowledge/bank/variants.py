"""A question with different numbers for each student.

Its texts have gaps: {a} for a value, and {=2 * {a}} for a result. It comes with sets of values,
and each set makes one variant. Nothing is stored for a student: `number_for` derives theirs.
"""

import ast
import math
import re
from collections.abc import Callable, Mapping, Sequence
from decimal import ROUND_HALF_UP, Decimal
from uuid import UUID

from simpleeval import DEFAULT_OPERATORS, InvalidExpression, simple_eval

MAX_VARIANTS = 200
Values = Mapping[str, str]

_NAME = r"[^\W\d][\w.-]*"
_GAP = re.compile(rf"\{{({_NAME})\}}")
RESULT = re.compile(r"\{=((?:[^{}]|\{[^{}]*\})++)\}")
_VALUE = re.compile(rf"\s*({_NAME})\s*=\s*(-?[0-9]*\.?[0-9]+(?:[eE][-+]?[0-9]{{1,2}})?)\s*")


class BadTemplate(Exception):
    """The message says what a teacher has to mend."""


def number_for(member_id: int, seed: UUID, count: int) -> int:
    """Which of `count` variants is a student's. Students who joined together get different ones."""
    return (member_id + seed.int) % count


def fill(text: str, values: Values) -> str:
    worked = RESULT.sub(lambda result: _calculate(result[1], values), text)
    return _GAP.sub(lambda gap: values.get(gap[1], gap[0]), worked)


def read_values(lines: Sequence[str]) -> tuple[dict[str, str], ...]:
    """Each line is one set, as in "a = 2, b = 3.5"."""
    if len(lines) > MAX_VARIANTS:
        raise BadTemplate(f"A question can have at most {MAX_VARIANTS} sets of numbers.")
    sets = []
    for line in lines:
        found = [_VALUE.fullmatch(pair) for pair in re.split("[,;]", line)]
        sets.append({each[1]: each[2] for each in found if each})
        if len(sets[-1]) != len(found):
            raise BadTemplate(f"“{line}” is not a set of numbers such as a = 2, b = 3.5.")
        if sets[-1].keys() != sets[0].keys():
            raise BadTemplate(f"“{line}” does not have the same letters as the first set.")
    return tuple(sets)


def value_lines(sets: Sequence[Values]) -> list[str]:
    return [", ".join(f"{name} = {value}" for name, value in sorted(s.items())) for s in sets]


def check(question: str, texts: Sequence[str], sets: Sequence[Values]) -> None:
    """Refuse unless every set can fill every text, and a student can see which set is theirs."""
    keys: dict[str, list[str]] = {}
    for values in sets:
        filled = [fill(text, values) for text in texts]
        if keys.setdefault(asked := fill(question, values), filled) != filled:
            raise BadTemplate("Its answer depends on a number that the question does not show.")
        if asked == question:
            raise BadTemplate("It has sets of numbers, but no gap such as {a} in the question.")


def _round(value: float, places: float = 0) -> float:
    """Half goes away from zero, as it does at school."""
    step = Decimal(1).scaleb(-int(places))
    return float(Decimal(f"{value:.14g}").quantize(step, ROUND_HALF_UP))


def _figures(value: float, count: float) -> float:
    return _round(value, count - 1 - math.floor(math.log10(abs(value)))) if value else 0


_FROM_MATH = """acos acosh asin asinh atan atan2 atanh ceil cos cosh exp expm1 floor fmod log log10
log1p pow sin sinh sqrt tan tanh"""
# The functions of Moodle's formulas, and sigfig.
_FUNCTIONS: dict[str, Callable[..., float]] = {
    **{name: getattr(math, name) for name in _FROM_MATH.split()},
    "abs": abs,
    "min": min,
    "max": max,
    "round": _round,
    "sigfig": _figures,
    "pi": lambda: math.pi,
    "deg2rad": math.radians,
    "rad2deg": math.degrees,
}
# A power of floats overflows at once, where one of integers could take minutes.
_OPERATORS = DEFAULT_OPERATORS | {ast.Pow: math.pow}


def _calculate(formula: str, values: Values) -> str:
    def value_of(gap: re.Match[str]) -> str:
        if gap[1] not in values:
            raise BadTemplate(f"The formula {formula} uses {gap[0]}, which has no value.")
        return f"({float(values[gap[1]])})"

    expression = " ".join(_GAP.sub(value_of, formula).lower().split())
    try:
        if not re.fullmatch(r"[-+*/%(),.\w ]+", expression):
            raise SyntaxError
        result = float(simple_eval(expression, _OPERATORS, _FUNCTIONS, names={}))
        if not math.isfinite(result):
            raise OverflowError
    except (ArithmeticError, ValueError):
        given = "".join(value_lines([values]))
        raise BadTemplate(f"The formula {formula} has no value for {given}.") from None
    except (InvalidExpression, SyntaxError, TypeError, RecursionError, MemoryError):
        raise BadTemplate(f"The formula {formula} cannot be read.") from None
    return f"{Decimal(f'{result + 0:.12g}'):f}"
