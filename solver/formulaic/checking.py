"""Checks anyone's answer to a formulaic problem.

Each stage's result is put through its method's own check, which takes another route. The answer
is then read, and compared with the result that passed.
"""

import math
import re
from typing import Any

from solver.answer import Check
from solver.formulaic import units
from solver.formulaic.problems import Formulaic, Result
from solver.formulaic.tokens import tidied
from solver.formulaic.working import ending_of, is_number, rounded
from solver.maths import numeric
from solver.maths.rounding import Rounding
from solver.notation import tree
from solver.notation.parser import parse
from solver.notation.tree import Node
from solver.topics.school import method
from solver.topics.school.numbers import Number, round_to

_COARSEST = 0.005  # what rounding to three figures can do
_UNIT_AT_THE_END = re.compile(rf"(?<![A-Za-z\\]) ?({units.UNIT})$")
_ONLY_WORDS = re.compile("[A-Za-z ]{2,}")


def check(problem: Formulaic, answer: str) -> list[Check]:
    text = _typed(answer)
    claims = re.split(r", ?\\quad|[,;]| and ", text) if problem.results[1:] else [text]
    if len(claims) != len(problem.results):
        return []
    named = {claim.partition("=")[0].strip(): claim for claim in claims}
    checks = []
    for result, claim in zip(problem.results, claims, strict=True):
        values = [method.solve(stage).value for stage in result.stages]
        if not all(map(method.check, result.stages, values)):
            return []
        found = _check(result, values[-1], named.get(result.label, claim).strip(), problem.rounding)
        if found is None:
            return []
        checks.append(found)
    return checks


def _typed(answer: str) -> str:
    answer = answer.replace(r"\\", ",")
    answer = re.sub(r"\\?[$£€₹]|\\,", "", answer).replace(r"\%", "%").replace("\\ ", " ")
    answer = re.sub(r"\^\{([23])\}", r"^\1", tidied(answer)).strip(" .")
    return re.sub(r"^[A-Z]{1,2}'? ?=? ?(?=\(.*,)|^[A-Z]{2} ?= ?", "", answer)  # a point's name


def _check(result: Result, value: Any, claim: str, rounding: Rounding | None) -> Check | None:
    ours = method.solve(result.stages[-1], ending_of(result, value, rounding)).answer
    name = "recalculation"
    if is_number(value):
        size = _size(claim, result.unit)
        passed = size and _is_near(*size, value, rounding, claim.endswith(_typed(ours.latex)))
        if size and rounding and passed is False and _is_near(*size, value, None, False):
            name = "rounding"
    elif _ONLY_WORDS.fullmatch(ours.plain):
        said = claim.lower()
        passed = said == ours.plain.lower() or (False if said in ("yes", "no") else None)
    else:
        nodes = parse(claim).node, parse(_typed(ours.latex)).node
        passed = nodes[0] == nodes[1] or _same(*nodes)
        if passed and result.is_form_asked and _arrangement(nodes[0]) != _arrangement(nodes[1]):
            name, passed = "form", False
    if passed is None:
        return None
    detail = f"Worked out and then tested another way, the answer is ${ours.latex}$"
    return Check(name=name, passed=bool(passed), detail=detail)


def _arrangement(equation: Node) -> tuple[bool, ...]:
    """Tells y = mx + c from ax + by + c = 0 and ax + by = c, in which all are whole numbers."""
    left, right = equation.children() if isinstance(equation, tree.Relation) else (equation,) * 2
    if left == tree.Symbol("y"):
        return (any(isinstance(part, tree.Sum) for part in tree.walk(right) if part != right),)
    has_fractions = any(isinstance(part, tree.Quotient) for part in tree.walk(equation))
    return right == tree.ZERO, tree.has_letters(right), has_fractions


def _size(claim: str, unit: str) -> tuple[float, int | None] | None:
    """The number that is claimed, with its decimal places if it is a decimal."""
    claim = re.split(r"=|≈|\\approx", claim)[-1].strip()
    scale = 1.0
    if unit and claim.endswith(unit):
        claim = claim.removesuffix(unit).strip()
    elif found := _UNIT_AT_THE_END.search(claim):
        claim = claim[: found.start()]
        if not unit and found[1] == "%":
            scale = 0.01
        elif units.typed(found[1]) != unit:
            return None
    node = parse(claim).node
    is_worked_out = not any(isinstance(part, tree.Power) for part in tree.walk(node)) and (
        re.search("sqrt|√|pi|π", claim) or not re.search(r"[0-9)] ?(?:[-+*×÷(]|\\times)", claim)
    )
    if not is_worked_out or (value := numeric.real_value(node)) is None:
        return None
    decimal = re.fullmatch(r"-?[0-9 ,]*\.?([0-9]*)", claim)
    return value * scale, len(decimal[1]) + 2 * (scale < 1) if decimal else None


def _is_near(
    size: float, places: int | None, value: Number, rounding: Rounding | None, is_ours: bool
) -> bool | None:
    """None for a value that is rightly rounded, but further than anyone asked."""
    if rounding:
        return math.isclose(size, rounded(value, rounding), rel_tol=1e-12)
    if math.isclose(size, value, rel_tol=1e-11, abs_tol=1e-13):
        return True
    if places is None or not math.isclose(size, round_to(value, places), rel_tol=1e-12):
        return False
    is_endless = value * 10**4 % 1 != 0
    return is_ours or (is_endless and math.isclose(size, value, rel_tol=_COARSEST)) or None


def _same(claim: Node, ours: Node) -> bool | None:
    match claim, ours:
        case tree.Relation(a, b, "="), tree.Relation(c, d, "="):
            return _in_proportion(tree.add(a, tree.negate(b)), tree.add(c, tree.negate(d)))
        case tree.Relation(tree.Symbol(), side, "="), _:
            return _same(side, ours)
        case tree.Listing(items), tree.AnyOf(options) if len(items) == len(options):
            return _same(tree.AnyOf(items), tree.AnyOf(tuple(o.children()[1] for o in options)))
        case tree.Chain(), tree.Chain() if len(claim.parts) == len(ours.parts):
            ends = _all_same(claim.parts[::2], ours.parts[::2])
            return ends and claim.signs == ours.signs if "<" in claim.signs + ours.signs else None
        case (tree.Tuple() | tree.Listing(), tree.Tuple() | tree.Listing()):
            return _all_same(claim.items, ours.items)
        case tree.Ratio(), tree.Ratio():
            return _all_same(claim.parts, ours.parts) or None
        case tree.AnyOf(), tree.AnyOf():
            orders = (claim.options, claim.options[::-1])
            return any(_all_same(order, ours.options) for order in orders) or None
    whole = (tree.Relation, tree.Chain, tree.Tuple, tree.Listing, tree.Ratio, tree.AnyOf)
    if isinstance(claim, whole) or isinstance(ours, whole):
        return None
    claim, ours = (tree.substitute(n, tree.IMAGINARY, tree.Symbol("i")) for n in (claim, ours))
    if tree.symbols(claim) - tree.symbols(ours):
        return None
    if isinstance(claim, tree.Number | tree.Negative) and not tree.symbols(ours):
        size, value = numeric.real_value(claim), numeric.real_value(ours)
        if size and value and size != value and math.isclose(size, value, rel_tol=_COARSEST):
            return None if value * 10**4 % 1 else False
    return numeric.equivalent(ours, claim, positive=True)


def _all_same(claims: tuple[Node, ...], ours: tuple[Node, ...]) -> bool | None:
    if len(claims) != len(ours):
        return None
    found = [*map(_same, claims, ours)]
    return False if False in found else all(found) or None


def _in_proportion(first: Node, second: Node) -> bool | None:
    """Whether two equations, each with all on one side, are multiples of each other."""
    letters = sorted(tree.symbols(first) | tree.symbols(second), key=lambda letter: letter.name)
    ratios = []
    for trial in range(1, 7):
        values = {
            one: math.sqrt(trial + 0.3) ** (at + 1) + at / trial for at, one in enumerate(letters)
        }
        top, bottom = numeric.real_value(first, values), numeric.real_value(second, values)
        if not top or not bottom:
            return None
        ratios.append(top / bottom)
    if all(math.isclose(ratio, ratios[0], rel_tol=1e-9) for ratio in ratios):
        return True
    return None if all(math.isclose(r, ratios[0], rel_tol=0.02) for r in ratios) else False
