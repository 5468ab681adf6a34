"""Checks the features of a curve against those that sampling finds. It solves no equation."""

import math
import re
from itertools import pairwise

import sympy

from solver.answer import Check
from solver.notation import tree
from solver.notation.parser import parse
from solver.topics.calculus import sampling, scanning
from solver.topics.calculus.checks.claims import matches, report
from solver.topics.calculus.formulas import Bars, formula, letter, written
from solver.topics.calculus.problems import (
    BENDING,
    GLOBAL_FEATURES,
    INTERVAL_SIGNS,
    Feature,
    FindFeature,
)

_LABEL = re.compile(r"\\text\{ *(?:local |absolute )?(max|min)(?:imum)?(?: at)? *\}")
_SEPARATOR = re.compile(r",\\;|\\cup")
_METHOD = "A scan along the curve"
_Item = tuple[str, list[float]]  # "max", "min" or "", and the coordinates


class _Scan:
    def __init__(self, problem: FindFeature) -> None:
        x, span = problem.variable, problem.span
        order = 2 if problem.feature in BENDING else 1
        value = sympy.diff(formula(problem.function).replace(Bars, sympy.Abs), letter(x), order)
        rate = written(value.replace(sympy.sign, lambda u: u / Bars(u)))
        self.f, self.rate = sampling.curve(problem.function, x), sampling.curve(rate, x)
        low, high = (
            map(sampling.number, (span.lower, span.upper)) if span else (-math.inf, math.inf)
        )
        spots = [near for near, _ in scanning.trouble_spots(problem.function, x, low, high)]
        self.holes = [
            near for near in spots if self.f(round(near, 9)) is None or abs(self.f(near) or 0) > 1e9
        ]
        self.flat = scanning.zeros(self.rate, low, high)
        zeros = [z for z in self.flat if all(abs(z - spot) > 1e-4 for spot in spots)]
        inner = [at for at in scanning.distinct(spots + zeros) if low + 1e-6 < at < high - 1e-6]
        self.ends = [low, *inner, high]
        self.signs = [self._sign(scanning.between(*pair)) for pair in pairwise(self.ends)]

    def _sign(self, position: float) -> int:
        rate = self.rate(position)
        return 0 if self.f(position) is None or not rate else int(math.copysign(1, rate))

    def height(self, position: float) -> float | None:
        if position in self.holes or math.isinf(position):
            return None
        return next(
            (y for at in (position, round(position, 9)) if (y := self.f(at)) is not None), None
        )

    def points(self) -> list[tuple[float, float, int, int]]:
        sides = zip(self.ends[1:-1], pairwise(self.signs), strict=True)
        return [
            (at, y, a, b) for at, (a, b) in sides if a and b and (y := self.height(at)) is not None
        ]

    def extreme(self, sign: int) -> float | None:
        """The best value, unless a sample anywhere beats it."""
        best = max((sign * y for y in map(self.height, self.ends) if y is not None), default=None)
        beside = [end + step for end in self.ends for step in (-1e-7, 1e-7)]
        places = [*scanning.grid(self.ends[0], self.ends[-1]), *beside]
        samples = (self.f(at) for at in places if self.ends[0] <= at <= self.ends[-1])
        if best is None or any(y is not None and sign * y > best + 1e-9 for y in samples):
            return None
        return sign * best


def check_feature(problem: FindFeature, answer: str) -> list[Check]:
    scan, feature = _Scan(problem), problem.feature
    if feature in (Feature.MAXIMUM, Feature.MINIMUM):
        best = scan.extreme(1 if feature is Feature.MAXIMUM else -1)
        return report("scan", matches(problem, answer, lambda at: best, (), 1e-9), _METHOD)
    expected, claimed = _expected(scan, feature), _items(answer)
    if expected is None or claimed is None:
        return []
    if feature not in (Feature.LOCAL_EXTREMA, Feature.EXTREMES) and not _LABEL.search(answer):
        expected = [("", numbers) for _, numbers in expected]
    if problem.positions:
        expected = [(label, numbers[:1]) for label, numbers in expected]
    if expected and claimed and len(expected[0][1]) != len(claimed[0][1]):
        return []  # positions for points, or points for positions
    passed = len(expected) == len(claimed) and all(map(_same, sorted(expected), sorted(claimed)))
    return report("scan", passed, _METHOD)


def _same(first: _Item, second: _Item) -> bool:
    pairs = zip(first[1], second[1], strict=False)
    close = all(math.isclose(a, b, rel_tol=1e-7, abs_tol=1e-5) for a, b in pairs)
    return close and first[0] == second[0] and len(first[1]) == len(second[1])


def _expected(scan: _Scan, feature: Feature) -> list[_Item] | None:
    points = scan.points()
    if feature in GLOBAL_FEATURES:
        low, high = scan.extreme(-1), scan.extreme(1)
        return None if low is None or high is None else [("min", [low]), ("max", [high])]
    if wanted := INTERVAL_SIGNS.get(feature):
        through = {at for at, _, before, after in points if before == after}
        kept = [
            pair
            for pair, sign in zip(pairwise(scan.ends), scan.signs, strict=True)
            if sign == wanted
        ]
        starts, ends = ([pair[i] for pair in kept if pair[i] not in through] for i in (0, 1))
        return [("", list(pair)) for pair in zip(starts, ends, strict=True)]
    match feature:
        case Feature.CRITICAL:
            return [("", [at]) for at, *_ in points]
        case Feature.STATIONARY:
            return [
                ("", [at, y]) for at, y, *_ in points if any(abs(at - z) < 1e-4 for z in scan.flat)
            ]
        case Feature.INFLECTION:
            return [("", [at, y]) for at, y, before, after in points if before != after]
    turns = [("max" if a > 0 else "min", [at, y]) for at, y, a, b in points if a != b]
    unwanted = {Feature.LOCAL_MAXIMA: "min", Feature.LOCAL_MINIMA: "max"}.get(feature)
    return [turn for turn in turns if turn[0] != unwanted]


def _items(answer: str) -> list[_Item] | None:
    if answer.strip().lower() in (r"\text{none}", "none"):
        return []
    items = []
    for text in _SEPARATOR.split(answer):
        label = _LABEL.search(text)
        node = parse(_LABEL.sub("", text)).node
        several = isinstance(node, tree.Listing | tree.AnyOf | tree.AllOf | tree.Set | tree.Union)
        for item in node.children() if several else [node]:
            match item:
                case tree.Tuple() | tree.Interval():
                    parts = item.children()
                case tree.Relation(tree.Symbol(), value, "=") | value:
                    parts = [value]
            if any(map(tree.symbols, parts)):
                return None
            items.append((label[1] if label else "", [sampling.number(part) for part in parts]))
    return items
