"""Checks an equation's solutions: each one fits, and none is missing."""

import math
from dataclasses import replace

import sympy

from solver.answer import Check
from solver.maths import cas, numeric
from solver.maths.numeric import NoValue, Value, real_value
from solver.maths.rounding import Rounding
from solver.notation import tree
from solver.notation.printer import latex
from solver.notation.tree import Node
from solver.topics.equations.checks import claims
from solver.topics.equations.checks.claims import NOTHING, counted, substitution
from solver.topics.equations.checks.inequality import compare_sets
from solver.topics.equations.checks.roots import Continuum, Point, Window, find_roots, period
from solver.topics.equations.checks.scan import Undecided
from solver.topics.equations.problems import NumberSet, SolveEquation
from solver.topics.equations.relations import (
    angles_in,
    has,
    is_rational,
    relations_in,
    restrictions_on,
    whole_number_letter,
)
from solver.topics.equations.values import bounds, contains, holds

_FORMULA_TRIALS, _FORMULA_TRIALS_NEEDED, _MOST_FORMULA_TRIALS = 6, 3, 40


def check_equation(problem: SolveEquation, answer: Node) -> list[Check]:
    problem = replace(problem, equation=problem.with_values(), given=())
    try:
        if answer == tree.ALL_NUMBERS or any(r.sign not in "=≈" for r in relations_in(answer)):
            return _check_identity(problem, answer)
        if (roots := claimed_roots(answer, problem.unknown)) is None:
            return []
        if tree.symbols(problem.equation) != {problem.unknown}:
            return _check_formula(problem, roots)
        if not problem.rounding and any(link.sign == "≈" for link in relations_in(answer)):
            return []
        return _check_numbers(
            problem, [_as_angle(root) if problem.degrees else root for root in roots]
        )
    except Continuum:
        return [Check(name="root_count", passed=False, detail="A whole range of numbers fits")]
    except (Undecided, NoValue):
        return []


def claimed_roots(answer: Node, unknown: Node) -> list[Node] | None:
    """The values in `x = 2 or x = 1 ± √3`. None if the answer is not solved for the unknown."""
    if answer in NOTHING:
        return []
    roots = []
    for option in answer.items if isinstance(answer, tree.Set) else tree.options_of(answer):
        # Where e is the unknown, an answer's e is still read as the constant.
        named = isinstance(option, tree.Relation) and latex(option.left) == latex(unknown)
        value = option.children()[1] if named else option
        if has(value, unknown) or isinstance(value, tree.Phrase) or relations_in(value):
            return None
        roots += tree.each_sign(value)
    return roots


def _as_angle(root: Node) -> Node:
    """In a question in degrees, a bare 30 is 30°."""
    marked = any(
        isinstance(p, tree.Degrees | tree.Function) or p == tree.PI for p in tree.walk(root)
    )
    return root if marked else tree.Degrees(root)


def _check_identity(problem: SolveEquation, answer: Node) -> list[Check]:
    equation, unknown = problem.equation, problem.unknown
    if problem.within:
        return []
    if not is_rational(equation, unknown) and answer == tree.ALL_NUMBERS:
        same = numeric.equivalent(equation.left, equation.right)
        if same is None or restrictions_on(equation, unknown):
            return []
        smooth = not any(isinstance(part, tree.Absolute) for part in tree.walk(equation))
        if smooth or not same:
            detail = f"The two sides {'agree' if same else 'differ'} at sample points"
            return [Check(name="identity", passed=same, detail=detail)]
    return compare_sets(equation, unknown, answer)


def _check_numbers(problem: SolveEquation, roots: list[Node]) -> list[Check]:
    equation, unknown = problem.equation, problem.unknown
    window = None
    if angles_in(equation, unknown):
        if problem.within:
            window = bounds(problem.within)
        else:
            roots, length = _one_period(problem, roots)
            window = (0, length)
            problem = replace(problem, within=tree.Interval(tree.ZERO, _number(length), True))
    if any(map(tree.symbols, roots)):
        return []
    if problem.rounding:
        return _check_rounded(problem, problem.rounding, roots, window)
    checks = [substitution(equation, {unknown: root}) for root in roots]
    if failed := [check for check in checks if not check.passed]:
        return failed
    values = [numeric.evaluate(root) for root in roots]
    if (
        problem.numbers is NumberSet.COMPLEX
        or has(equation, tree.IMAGINARY)
        or any(v.imag for v in values)
    ):
        return [*checks, _count_complex_roots(problem, values)]
    values = [value.real for value in values]
    if problem.within and not all(contains(problem.within, float(value)) for value in values):
        return [Check(name="interval", passed=False, detail="A value is outside the interval")]
    found = _roots_within(problem, window, values)
    complete = all(any(root.is_at(value) for value in values) for root in found)
    if complete and not all(any(root.is_at(value) for root in found) for value in values):
        return []  # a search that missed a known root says nothing about others
    return [*checks, _count(problem, found, complete)]


def _roots_within(problem: SolveEquation, window: Window | None, hints: list[Value]) -> list[Point]:
    found = find_roots(problem.equation, problem.unknown, window, [float(hint) for hint in hints])
    within = problem.within
    return [r for r in found if not within or contains(within, float(r.value), 2 * r.error)]


def _count(problem: SolveEquation, found: list[Point], passed: bool) -> Check:
    detail = f"The equation has {'exactly ' * bool(found)}{counted(len(found), 'real solution')}"
    if any(root.error for root in found) or not (
        found or is_rational(problem.equation, problem.unknown)
    ):
        detail = f"A numerical search finds {counted(len(found), 'real solution')}"
    if problem.within:
        detail += (
            f" from ${bounds(problem.within)[0]:.4g}$ to ${bounds(problem.within)[1]:.4g}$".replace(
                "inf", r"\infty"
            )
        )
    return Check(name="root_count", passed=passed, detail=detail)


def _number(value: float) -> Node:
    top, bottom = value.as_integer_ratio()
    return tree.Quotient(tree.integer(top), tree.integer(bottom))


def _one_period(problem: SolveEquation, families: list[Node]) -> tuple[list[Node], float]:
    """What a general solution gives from zero up to where it and the equation both repeat."""
    counters = {letter for family in families for letter in tree.symbols(family)}
    counter = counters.pop() if len(counters) == 1 else whole_number_letter(problem.unknown)
    lines = []
    for family in families:
        start, second, later = (real_value(family, {counter: turn}) for turn in (0, 1, -7))
        if start is None or second is None or later is None:
            raise Undecided
        if not math.isclose(start - later, 7 * (second - start)) or start == second:
            raise Undecided
        lines.append((family, start, second - start))
    length = period(problem.equation, problem.unknown, [abs(step) for _, _, step in lines])
    turn = tree.Interval(tree.ZERO, _number(length), True)
    roots = []
    for family, start, step in lines:
        low, high = sorted((-start / step, (length - start) / step))
        turns = (
            n
            for n in range(math.floor(low), math.ceil(high) + 1)
            if contains(turn, start + n * step)
        )
        roots += [tree.substitute(family, counter, tree.Brackets(tree.integer(n))) for n in turns]
    return roots, length


def _check_rounded(
    problem: SolveEquation, rounding: Rounding, roots: list[Node], window: Window | None
) -> list[Check]:
    scale = 180 / numeric.mp.pi if problem.degrees else 1
    values = [numeric.evaluate(root) for root in roots]
    if problem.numbers is NumberSet.COMPLEX or any(value.imag for value in values):
        return []
    found = _roots_within(problem, window, values)
    hits = [[claims.rounds_to(r.value * scale, v * scale, rounding) for v in values] for r in found]
    passed = all(map(any, hits)) and all(any(row[i] for row in hits) for i in range(len(values)))
    if passed and not all(claims.is_rounded(value * scale, rounding) for value in values):
        return []
    listing = ", ".join(f"${float(root.value * scale):.10g}$" for root in found) or "none"
    detail = f"Found by another route, the real solutions are {listing}"
    return [Check(name="rounding", passed=passed, detail=detail)]


def _count_complex_roots(problem: SolveEquation, values: list[Value]) -> Check:
    equation, unknown = problem.equation, problem.unknown
    if problem.numbers is NumberSet.REAL or problem.within:
        return Check(name="root_count", passed=False, detail="Only real solutions were asked for")
    if not is_rational(equation, unknown):
        raise Undecided

    def top(node: Node) -> sympy.Poly:
        return sympy.Poly(
            cas.to_sympy(node).as_numer_denom()[0], cas.to_sympy(unknown), extension=True
        )

    if (polynomial := top(tree.add(equation.left, tree.Negative(equation.right)))).is_zero:
        raise Continuum
    polynomial = polynomial.sqf_part()
    for divisor, _ in restrictions_on(equation, unknown):
        polynomial = polynomial.quo(polynomial.gcd(top(divisor)))
    distinct = [v for i, v in enumerate(values) if not any(numeric.close(v, w) for w in values[:i])]
    detail = f"The equation has exactly {counted(polynomial.degree(), 'solution')}"
    return Check(name="root_count", passed=len(distinct) == polynomial.degree(), detail=detail)


def _check_formula(problem: SolveEquation, roots: list[Node]) -> list[Check]:
    """Put numbers for the other letters, and solve what is left by another route."""
    unknown = problem.unknown
    letters = tree.symbols(problem.equation) - {unknown}
    if problem.rounding or not all(tree.symbols(root) <= letters for root in roots):
        return []
    trials, fitted = 0, set()
    for fill in claims.samples(list(letters), _MOST_FORMULA_TRIALS):
        equation = tree.Relation(fill(problem.equation.left), fill(problem.equation.right))
        values = {}
        for root in roots:
            if real_value(fill(root)) is not None:
                values[root] = numeric.evaluate(fill(root)).real
        try:
            found = _roots_within(replace(problem, equation=equation), None, list(values.values()))
        except Undecided:
            continue
        if not all(any(root.is_at(value) for value in values.values()) for root in found):
            detail = (
                "With numbers for the other letters, the equation has a solution that this misses"
            )
            return [Check(name="sampling", passed=False, detail=detail)]
        fitted |= {root for root, value in values.items() if holds(equation, {unknown: value})}
        trials += bool(found)
        if trials >= _FORMULA_TRIALS and len(fitted) == len(set(roots)):
            break
    if trials < _FORMULA_TRIALS_NEEDED:
        return []
    passed = len(fitted) == len(set(roots))
    detail = f"With {trials} sets of numbers for the other letters, it gives every solution"
    return [
        Check(name="sampling", passed=passed, detail=detail if passed else "A value never fits")
    ]
