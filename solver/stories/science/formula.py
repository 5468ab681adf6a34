"""The equation of a law: how it is read, evaluated, rearranged and printed.

`solver.notation` reads it. Here it is narrowed to the operations that can be undone one at a time.
"""

import math
import operator
import re
import statistics
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, partial, reduce

from solver.errors import NoAnswer
from solver.notation import printer, tree
from solver.notation.formulas import parse_formula
from solver.stories.science.measures import number_latex
from solver.stories.science.units import Dimension, combine

_LARGEST_FACTORIAL = 170  # that a float holds
_LARGEST_CHOICE = 1000


def _whole(value: float, most: float = 1e15) -> int:
    if not (0 <= value <= most and math.isclose(value, round(value), abs_tol=1e-9)):
        raise ValueError(f"{value:g} must be a whole number, from 0 to {most:g}")
    return round(value)


# These cannot be undone, so what is inside one must be found first.
ONE_WAY: dict[str, Callable[..., float]] = {
    "comb": lambda n, r: math.comb(_whole(n, _LARGEST_CHOICE), _whole(r)),
    "factorial": lambda n: math.factorial(_whole(n, _LARGEST_FACTORIAL)),
    "gcd": lambda *values: math.gcd(*map(_whole, values)),
    "lcm": lambda *values: math.lcm(*map(_whole, values)),
    "floor": lambda value: math.floor(round(value, 9)),
    "ceil": lambda value: math.ceil(round(value, 9)),
    "min": lambda *values: min(values),
    "max": lambda *values: max(values),
    "median": lambda *values: statistics.median(values),
    "normal_cdf": statistics.NormalDist().cdf,
    "inverse_normal": statistics.NormalDist().inv_cdf,
}
_ARGUMENTS = {"comb": 2} | dict.fromkeys(
    ("factorial", "floor", "ceil", "normal_cdf", "inverse_normal"), 1
)
_OPERATIONS: dict[str, Callable[..., float]] = ONE_WAY | {
    "add": operator.add, "sub": operator.sub, "mul": operator.mul, "div": operator.truediv,
    "neg": operator.neg, "pow": math.pow, "abs": abs, "sqrt": math.sqrt, "cbrt": math.cbrt,
    "exp": math.exp, "ln": math.log, "log10": math.log10, "sin": math.sin, "cos": math.cos,
    "tan": math.tan, "asin": math.asin, "acos": math.acos, "atan": math.atan,
    "degrees": math.radians, "in_degrees": math.degrees,
}  # fmt: skip
_OPERATION_OF: dict[type[tree.Node], str] = {
    tree.Negative: "neg", tree.Quotient: "div", tree.Power: "pow", tree.Absolute: "abs",
}  # fmt: skip
_INVERSES = {"neg": "neg", "exp": "ln", "ln": "exp", "sin": "asin", "cos": "acos", "tan": "atan"}
_INVERSES |= {"asin": "sin", "acos": "cos", "atan": "tan"}
_INVERSES |= {"degrees": "in_degrees", "in_degrees": "degrees"}
_SIGNS = {"add": (" + ", 1), "sub": (" - ", 1), "neg": ("-", 1), "mul": (" * ", 2)}
_SIGNS |= {"div": (" / ", 2), "pow": ("^", 3)}
_ROOTS = {"sqrt": 2.0, "cbrt": 3.0}
_FUNCTION_LATEX = {"log10": r"\log_{10}", "ln": r"\ln"}
_FUNCTION_LATEX |= {name: "\\" + name for name in ("sin", "cos", "tan")}
_FUNCTION_LATEX |= {"a" + name: rf"\{name}^{{-1}}" for name in ("sin", "cos", "tan")}
_UNBRACKETED = tuple(_FUNCTION_LATEX)
_FUNCTION_LATEX |= {name: rf"\operatorname{{{name}}}" for name in ONE_WAY}
_FUNCTION_LATEX |= {"normal_cdf": r"\Phi", "inverse_normal": r"\Phi^{-1}"}
_GREEK = re.compile(
    r"(?:alpha|beta|gamma|[dD]elta|epsilon|eta|theta|kappa|lambda|mu|nu|pi|rho|sigma|tau|[pP]hi"
    r"|omega)$"
)
_CANCELLED = 1e-13  # a difference this small beside its terms is a float's rounding of zero


@dataclass(frozen=True)
class Operation:
    name: str
    operands: tuple["Formula", ...]


Formula = Operation | str | float


@dataclass(frozen=True)
class Equation:
    left: Formula
    right: Formula

    @property
    def sides(self) -> tuple[Formula, Formula]:
        return self.left, self.right

    def names(self) -> list[str]:
        """Each name, as often as it occurs."""
        return [*_names(self.left), *_names(self.right)]

    def numbers(self) -> set[float]:
        leaves = (
            *self.sides,
            *(part for each in operations(*self.sides) for part in each.operands),
        )
        return {leaf for leaf in leaves if isinstance(leaf, float)}

    def with_pi(self, pi: float | None) -> "Equation":
        return Equation(*(substituted(side, {"pi": pi or "pi"}) for side in self.sides))

    def latex(self, shown: Mapping[str, str]) -> str:
        return f"{_alone(self.left, shown)} = {_alone(self.right, shown)}"


@cache
def parse_equation(text: str) -> Equation:
    """Raises ValueError."""
    try:
        match parse_formula(text):
            case tree.Relation(left, right, "="):
                return Equation(_built(left), _built(right))
        cause = "it needs one equals sign"
    except (NoAnswer, ValueError, OverflowError) as error:
        cause = str(error).rstrip(".")
    raise ValueError(f"I can't read the equation “{text}”: {cause}")


def _built(node: tree.Node) -> Formula:
    match node:
        case tree.Number(value):
            return float(value)
        case tree.Symbol(name) | tree.Constant("pi" as name):
            return name
        case tree.Sum((first, *terms)):
            return reduce(_with_term, terms, _built(first))
        case tree.Product(factors):
            return reduce(partial(_apply, "mul"), map(_built, factors))
        case tree.Power(tree.E, exponent):
            return _apply("exp", _built(exponent))
        case tree.Root(radicand, 2 | 3 as index):
            return _apply("sqrt" if index == 2 else "cbrt", _built(radicand))
        case tree.Log(argument, tree.Number(base)) if base == 10:
            return _apply("log10", _built(argument))
        case tree.Call("mean", arguments):
            total = reduce(partial(_apply, "add"), map(_built, arguments))
            return _apply("div", total, float(len(arguments)))
        case tree.Call(name, arguments) if name in ONE_WAY:
            if len(arguments) != _ARGUMENTS.get(name, len(arguments) or 1):
                raise ValueError(f"{name} has the wrong number of values")
            return _apply(name, *map(_built, arguments))
        case tree.Log():
            raise ValueError("write ln or log10 for a logarithm")
        case tree.Function(name, argument) if name.replace("arc", "a") in _OPERATIONS:
            return _apply(name.replace("arc", "a"), _built(argument))
    if type(node) not in _OPERATION_OF:
        raise ValueError(f"${printer.latex(node)}$ has no place in a formula")
    return _apply(_OPERATION_OF[type(node)], *map(_built, node.children()))


def _with_term(total: Formula, term: tree.Node) -> Formula:
    if isinstance(term, tree.Negative):
        return _apply("sub", total, _built(term.operand))
    return _apply("add", total, _built(term))


def _apply(name: str, *operands: Formula) -> Operation:
    return Operation(name, operands)


def _names(formula: Formula) -> Iterator[str]:
    if isinstance(formula, Operation):
        for operand in formula.operands:
            yield from _names(operand)
    elif isinstance(formula, str) and formula != "pi":
        yield formula


def operations(*formulas: Formula) -> Iterator[Operation]:
    for formula in formulas:
        if isinstance(formula, Operation):
            yield formula
            yield from operations(*formula.operands)


def substituted(formula: Formula, leaves: Mapping[Formula, Formula]) -> Formula:
    if isinstance(formula, Operation):
        return Operation(
            formula.name, tuple(substituted(part, leaves) for part in formula.operands)
        )
    return leaves.get(formula, formula)


def evaluate(formula: Formula, values: Mapping[str, float]) -> float:
    """Raises ValueError or ArithmeticError where there is no real value."""
    if isinstance(formula, str):
        return math.pi if formula == "pi" else values[formula]
    if not isinstance(formula, Operation):
        return formula
    operands = [evaluate(operand, values) for operand in formula.operands]
    result = _OPERATIONS[formula.name](*operands)
    if formula.name in ("add", "sub", "sin", "cos") and abs(result) < _CANCELLED * abs(operands[0]):
        return 0.0
    return result


def imbalance(equation: Equation, values: Mapping[str, float]) -> float:
    """Zero when the equation holds. Cross-multiplied, so that no root hides beside a pole."""
    (a, b), (c, d) = _as_fraction(equation.left), _as_fraction(equation.right)
    return evaluate(a, values) * evaluate(d, values) - evaluate(c, values) * evaluate(b, values)


def dimension_of(formula: Formula, dimensions: Mapping[str, Dimension]) -> Dimension:
    """Raises ValueError where unlike things are added, or a function is given a unit."""
    if not isinstance(formula, Operation):
        return dimensions.get(formula, ()) if isinstance(formula, str) else ()
    first, *rest = (dimension_of(operand, dimensions) for operand in formula.operands)
    match formula.name:
        case "add" | "sub" if first != rest[0]:
            raise ValueError("it adds or subtracts quantities whose units do not match")
        case "add" | "sub" | "neg" | "abs":
            return first
        case "mul" | "div":
            return combine((first, 1), (rest[0], 1 if formula.name == "mul" else -1))
        case "sqrt" | "cbrt":
            return combine((first, 1 / _ROOTS[formula.name]))
        case "pow" if not any(_names(formula.operands[1])):
            return combine((first, evaluate(formula.operands[1], {})))
    if first or any(rest):
        raise ValueError(f"“{formula.name}” is applied to a quantity that has a unit")
    return ()


def isolate(equation: Equation, name: str) -> Formula | None:
    """What `name` equals, by undoing each operation in turn. Roots are the positive ones.

    None unless the name occurs exactly once, and outside any `abs`.
    """
    if equation.names().count(name) != 1:
        return None
    side, other = equation.left, equation.right
    if name not in _names(side):
        side, other = other, side
    while isinstance(side, Operation):
        if side.name == "abs" or side.name in ONE_WAY:
            return None
        side, other = _undo(side, other, name in _names(side.operands[0]))
    return other


def _undo(side: Operation, other: Formula, in_first: bool) -> tuple[Formula, Formula]:
    first, last = side.operands[0], side.operands[-1]
    inner, rest = (first, last) if in_first else (last, first)
    match side.name, in_first:
        case "add", _:
            return inner, _apply("sub", other, rest)
        case "sub", True:
            return inner, _apply("add", other, rest)
        case "sub", False:
            return inner, _apply("sub", rest, other)
        case "mul", _:
            return inner, _over(other, rest)
        case "div", True:
            return inner, _times(other, rest)
        case "div", False:
            return inner, _over(rest, other)
        case "pow", True:
            root = next((root for root, index in _ROOTS.items() if index == rest), None)
            return inner, _apply(root, other) if root else _apply("pow", other, _over(1.0, rest))
        case "pow", False if rest == 10:
            return inner, _apply("log10", other)
        case "pow", False:
            return inner, _over(_apply("ln", other), _apply("ln", rest))
        case "sqrt" | "cbrt", _:
            return inner, _apply("pow", other, _ROOTS[side.name])
        case "log10", _:
            return inner, _apply("pow", 10.0, other)
    return inner, _apply(_INVERSES[side.name], other)


def _as_fraction(formula: Formula) -> tuple[Formula, Formula]:
    if isinstance(formula, Operation) and formula.name == "div":
        return formula.operands[0], formula.operands[1]
    return formula, 1.0


def _product(left: Formula, right: Formula) -> Formula:
    if left == 1 or right == 1:
        return right if left == 1 else left
    return _apply("mul", right, left) if isinstance(right, float) else _apply("mul", left, right)


def _times(left: Formula, right: Formula) -> Formula:
    (a, b), (c, d) = _as_fraction(left), _as_fraction(right)
    top, bottom = _product(a, c), _product(b, d)
    return top if bottom == 1 else _apply("div", top, bottom)


def _over(top: Formula, bottom: Formula) -> Formula:
    return _times(top, _apply("div", *reversed(_as_fraction(bottom))))


def as_text(formula: Formula, names: Mapping[str, str], within: int = 0) -> str:
    """As `parse_equation` reads it. `within` is how tightly the operation around it binds."""
    if isinstance(formula, str):
        return names.get(formula, formula)
    if not isinstance(formula, Operation):
        return f"{formula:.15g}"
    if formula.name not in _SIGNS:
        return f"{formula.name}({', '.join(as_text(each, names) for each in formula.operands)})"
    sign, binds = _SIGNS[formula.name]
    first, last = formula.operands[0], formula.operands[-1]
    left = "" if formula.name == "neg" else as_text(first, names, binds + (sign == "^"))
    text = left + sign + as_text(last, names, binds + 1)
    return f"({text})" if binds < within else text


def symbol_latex(name: str) -> str:
    """`E_k`, `theta_1` and `Delta_T` as they are printed."""
    if name.startswith("Delta_"):
        return r"\Delta " + symbol_latex(name.removeprefix("Delta_"))
    letter, _, subscript = name.partition("_")
    if len(letter) > 2 and len(subscript) > 2 and not _GREEK.match(letter):
        return rf"\text{{{name.replace('_', ' ')}}}"
    if _GREEK.match(letter):
        letter = "\\" + letter
    elif len(letter) > 1:
        letter = rf"\text{{{letter}}}"
    return letter + (f"_{{{symbol_latex(subscript)}}}" if subscript else "")


def latex(formula: Formula, shown: Mapping[str, str]) -> str:
    """`shown` has the LaTeX that stands for each name: a symbol, or a value in brackets."""
    if not isinstance(formula, Operation):
        return shown.get(formula, r"\pi") if isinstance(formula, str) else number_latex(formula)

    def tight(operand: Formula, loose: tuple[str, ...] = ("add", "sub", "neg")) -> str:
        text = latex(operand, shown)
        needs_brackets = isinstance(operand, Operation) and operand.name in loose
        return rf"\left({text}\right)" if needs_brackets else text

    first, last = formula.operands[0], formula.operands[-1]
    match formula.name:
        case "add" | "sub":
            right = _alone(last, shown)
            right = tight(last) if isinstance(last, Operation) or right[0] == "-" else right
            return f"{_alone(first, shown)} {'+' if formula.name == 'add' else '-'} {right}"
        case "neg":
            return "-" + tight(first)
        case "mul":
            left, right = tight(first, ("add", "sub", *_UNBRACKETED)), tight(last)
            return left + (r" \times " if _would_run_together(left, right) else " ") + right
        case "div":
            return rf"\frac{{{_alone(first, shown)}}}{{{_alone(last, shown)}}}"
        case "pow":
            return f"{{{tight(first, tuple(_OPERATIONS))}}}^{{{latex(last, shown)}}}"
        case "sqrt" | "cbrt":
            return rf"\sqrt{'[3]' * (formula.name == 'cbrt')}{{{latex(first, shown)}}}"
        case "abs":
            return rf"\left|{latex(first, shown)}\right|"
        case "comb":
            return rf"\binom{{{_alone(first, shown)}}}{{{_alone(last, shown)}}}"
        case "factorial":
            return f"{tight(first, tuple(_OPERATIONS))}!"
        case name if name in ONE_WAY:
            values = ", ".join(_alone(each, shown) for each in formula.operands)
            return rf"{_FUNCTION_LATEX[name]}\left({values}\right)"
        case "degrees":
            return rf"{tight(first, tuple(_OPERATIONS))}^{{\circ}}"
        case "in_degrees":
            return latex(first, shown)
        case "exp":
            return f"e^{{{latex(first, shown)}}}"
    return f"{_FUNCTION_LATEX[formula.name]} {tight(first, tuple(_OPERATIONS))}"


def _would_run_together(left: str, right: str) -> bool:
    """As two numbers would, or names that are words."""
    has_words = right.lstrip("{").startswith(r"\text") and not left[-1].isdigit()
    return has_words or right.lstrip("{")[0].isdigit()


def _alone(formula: Formula, shown: Mapping[str, str]) -> str:
    """A value that is a whole side, term, numerator or denominator needs no brackets."""
    text = latex(formula, shown)
    is_bracketed = isinstance(formula, str) and text.startswith(r"\left(")
    return text.removeprefix(r"\left(").removesuffix(r"\right)") if is_bracketed else text
