"""Checks a limit by going very close to it, with hundreds of digits."""

from fractions import Fraction
from itertools import islice

from solver.answer import Check
from solver.notation import tree
from solver.topics.calculus import sampling
from solver.topics.calculus.checks.claims import (
    claims,
    denies_a_value,
    fixed,
    matches,
    points,
    report,
)
from solver.topics.calculus.problems import FindJointLimit, FindLimit
from solver.topics.calculus.sampling import Curve, Point, Value, mp

_DIGITS = 500
_CLOSENESS = (15, 30, 60)  # in decimal places
_NEIGHBOURS = (11, 18, 29, 32, 47)  # in tenths: odd and even, and out of step with any wave
_Found = tuple[Value, Value]  # the limit and its error. nan stands for none


def check_limit(problem: FindLimit, answer: str) -> list[Check]:
    outcomes = set()
    for point in islice(points(problem.constants, problem.constants), 4):
        with mp.workdps(_DIGITS):
            found = _measure(problem, point)
            outcomes.add(found and _matches(problem, answer, found, point))
    passed = False if False in outcomes else None if None in outcomes else True
    return report("approach", passed, "Evaluating ever closer to the target")


def _matches(problem: FindLimit, answer: str, found: _Found, point: Point) -> bool | None:
    value, error = found
    if denies_a_value(answer):
        return None if mp.isinf(value) else bool(mp.isnan(value))  # books differ on ∞
    for claim in claims(problem, answer):
        if not tree.symbols(claim.node) <= problem.constants:
            return False
        claimed = sampling.number(claim.node, point, precise=True)
        if not (claimed == value or abs(claimed - value) <= error + claim.slack):
            return False
    return True


def _measure(problem: FindLimit, point: Point) -> _Found | None:
    limit = problem.limit
    f = sampling.curve(limit.operand, limit.variable, point, precise=True)
    target = sampling.number(limit.target, point, precise=True)
    sides = {"": (-1, 1), "-": (-1,), "+": (1,)}[limit.side] if mp.isfinite(target) else (1,)
    tables = [_table(f, target, side) for side in sides]
    found = [_trend(table) for table in tables if any(table)]
    if not found or found[0] is None or found[-1] is None:
        return None
    (first, error), (last, other_error) = found[0], found[-1]
    same = first == last or abs(first - last) <= error + other_error
    return (first, error + other_error) if same else (mp.nan, 0)


def _table(f: Curve, target: Value, side: int) -> list[list[Value]]:
    """Values at a few neighbouring points, for each closeness."""
    rows = []
    for places in _CLOSENESS:
        sizes = [n * mp.mpf(10) ** (places - 1) + n for n in _NEIGHBOURS]
        near = [target + side / s if mp.isfinite(target) else s * mp.sign(target) for s in sizes]
        rows.append([value for value in map(f, near) if value is not None])
    return rows


def _trend(rows: list[list[Value]]) -> _Found | None:
    if any(len(row) < len(_NEIGHBOURS) for row in rows):
        return None
    far, middle, near = (row[0] for row in rows)
    before, after = abs(middle - far), abs(near - middle)
    spreads = [max(row) - min(row) for row in rows]
    if after + spreads[2] <= 1e-6 and after <= 0.1 * before + 1e-100:
        return near, 2 * after + spreads[2] + mp.mpf(10) ** -80
    for sign in (1, -1):
        ordered = [sorted(sign * value for value in row) for row in rows]
        if ordered[0][-1] < ordered[1][0] and ordered[1][-1] < ordered[2][0]:
            return (sign * mp.inf, 0) if after > 0.95 * before else _creeping(far, middle, near)
    return (mp.nan, 0) if spreads[2] > 0.1 * spreads[0] > 1e-4 else None


def _creeping(far: Value, middle: Value, near: Value) -> _Found | None:
    """1/ln x only halves each time. Where the values shrink so steadily, the limit is 0."""
    steady = far and middle and abs(near / middle - middle / far) < 0.02 and 0 < near / middle < 0.8
    if steady:
        return mp.zero, 0
    # A ratio of logarithms is (an + b)/(n + c) in the closeness n, and three values give a.
    limit = (3 * far * near - middle * (far + 2 * near)) / (2 * far - 3 * middle + near)
    simple = Fraction(float(limit)).limit_denominator(100)
    return (limit, 1e-10) if abs(limit - float(simple)) < 1e-11 else None


def check_joint_limit(problem: FindJointLimit, answer: str) -> list[Check]:
    """Along straight paths, and along parabolas and cubics."""
    values = []
    with mp.workdps(200):
        f, target = sampling.function(problem.function, precise=True), fixed(problem.at)
        for index, way in enumerate(islice(points([name for name, _ in problem.at]), 24)):
            steps = (mp.mpf(10) ** (-12 * (1 + (index // 4 + i) % 3)) for i in range(len(way)))
            near = {n: target[n] + way[n] * step for n, step in zip(way, steps, strict=True)}
            values += [value for value in [f(near)] if value is not None]
    if len(values) < 4 or max(values) - min(values) > 1e-8 * (1 + abs(values[0])):
        return []
    passed = not denies_a_value(answer) and matches(problem, answer, lambda at: values[0], (), 1e-6)
    return report("approach", passed, "Approaching the point along many paths")
