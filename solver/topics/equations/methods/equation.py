"""Reduces an equation in stages until it is solved, and then tests what it found."""

from contextlib import suppress
from dataclasses import replace

from solver.errors import Unsolved
from solver.maths.numeric import real_value
from solver.maths.working import Working
from solver.notation import tree
from solver.notation.printer import inline
from solver.notation.tree import Node
from solver.topics.equations import expansion
from solver.topics.equations.expansion import gap, kernels
from solver.topics.equations.methods import polynomial, reductions
from solver.topics.equations.methods.linear import solve_each, tidy
from solver.topics.equations.methods.substitution import find_substitution
from solver.topics.equations.problems import Method, NumberSet, SolveEquation, listed
from solver.topics.equations.relations import (
    Needs,
    angles_in,
    cases_of,
    has,
    is_polynomial,
    is_rational,
    relations_in,
    restrictions,
    restrictions_on,
)
from solver.topics.equations.rules import (
    balancing,
    candidates,
    factors,
    fractions,
    logarithms,
    quadratics,
    radicals,
)
from solver.topics.equations.values import in_order, sign
from solver.topics.expressions.rulebook import Rulebook
from solver.topics.expressions.rules.numbers import recurring_to_fraction

_MOST_STAGES = 12
_MOST_NESTED_CASES = 6
_LONE_STEPS = {
    Method.CLEARING_DECIMALS: balancing.clear_decimals,
    Method.CLEARING_FRACTIONS: balancing.clear_fractions,
    Method.CROSS_MULTIPLYING: balancing.cross_multiply,
}
# The rules that show that a method was used.
_SIGNATURES = {
    Method.FACTORING: ("zero_product",),
    Method.SQUARE_ROOTS: ("square_root_both_sides", "root_both_sides"),
    Method.COMPLETING_THE_SQUARE: ("write_as_square",),
    Method.FORMULA: ("quadratic_formula", "general_formula"),
    Method.SUBSTITUTION: ("substitute_letter",),
    Method.CLEARING_DECIMALS: ("clear_decimals",),
    Method.CLEARING_FRACTIONS: ("clear_fractions", "clear_denominators"),
    Method.CROSS_MULTIPLYING: ("cross_multiply",),
    Method.RATIONAL_ROOTS: ("divide_out_root",),
    Method.LIKE_BASES: ("equate_exponents",),
    Method.LOGARITHMS: ("take_logarithms",),
}


class WholeRange(Unsolved):
    def __init__(self) -> None:
        super().__init__("I can't solve this one: a whole range of numbers may fit it.")


def solve_equation(problem: SolveEquation) -> Working:
    working = Working(problem.equation)
    if problem.given:
        working.apply(candidates.substitute_values, problem.given, problem.with_values())
        problem = replace(problem, equation=problem.with_values(), given=())
    equation, unknown = problem.equation, problem.unknown
    if any(needs is Needs.NOT_ZERO and sign(part) == 0 for part, needs in restrictions(equation)):
        raise expansion.divides_by_zero()
    is_formula = tree.symbols(equation) != {unknown}
    if not is_rational(equation, unknown) or is_formula or problem.within:
        if problem.numbers is NumberSet.COMPLEX:
            raise Unsolved("I can solve this kind of equation only over the real numbers.")
        problem = replace(problem, numbers=NumberSet.REAL)
    if is_formula:
        working.concepts.append("rearranging formulas")
    elif not is_polynomial(equation, unknown) and is_rational(equation, unknown):
        working.concepts.append("rational equations")
        _note_excluded_values(working, problem)
    elif angles_in(equation, unknown):
        working.concepts.append("trigonometric equations")
    Rulebook({tree.Recurring: [recurring_to_fraction]}).work(working)
    if problem.method in _LONE_STEPS:
        working.apply(_LONE_STEPS[problem.method])
    if not logarithms.logarithms(equation, unknown):
        working.apply(logarithms.evaluate_logarithms)
    _solve(working, problem)
    if working.line == tree.ALL_NUMBERS:
        _exclude_zeros_of_divisors(working, problem)
    elif not is_formula and not is_polynomial(equation, unknown):
        working.apply(candidates.check_candidates, equation, unknown)
    if problem.within:
        working.apply(candidates.keep_within, problem.within)
    working.apply(candidates.one_denominator)
    if problem.rounding:
        working.apply(candidates.round_solutions, problem.rounding, bool(problem.degrees))
    if problem.method:
        _own_up(working, problem.method)
    return working


def _solve(working: Working, problem: SolveEquation, depth: int = 0) -> None:
    for _ in range(_MOST_STAGES if depth < _MOST_NESTED_CASES else 0):
        if isinstance(working.line, tree.Phrase) or _is_solved(working.line, problem.unknown):
            return
        if len(cases_of(working.line)) > 1:
            _solve_cases(working, problem, depth)
            return
        if _reduce(working, problem, depth):
            return
    raise reductions.beyond()


def _is_solved(line: Node, unknown: Node) -> bool:
    """Whether it gives the unknown. A plain number may still have arithmetic to do."""
    if not isinstance(line, tree.Relation) or line.left != unknown or has(line.right, unknown):
        return False
    return bool(tree.symbols(line.right)) or len(cases_of(line)) > 1


def _reduce(working: Working, problem: SolveEquation, depth: int) -> bool:
    """Write one stage, and say whether it was the last."""
    unknown, line = problem.unknown, working.line
    if reductions.compare_powers(working, problem):
        return False
    if working.apply(fractions.clear_denominators, unknown):
        return False
    terms = gap(line)
    parts = kernels(terms, unknown)
    is_plain = parts in ([], [unknown])
    if is_plain and polynomial.finish_linear_or_quadratic(working, problem):
        return True
    left, right = line.children()
    if right == tree.ZERO and len(factors.factors_with(left, unknown)) > 1:
        working.apply(factors.zero_product, unknown)
        return False
    if is_plain:
        if max(term.degree(unknown) for term in terms) > 2:
            working.concepts.append("polynomial equations")
        if problem.method is Method.RATIONAL_ROOTS and polynomial.try_roots(working, unknown):
            return False
        if polynomial.undo_lone_power(working, problem):
            return False
        if _has_no_constant(line, unknown) and polynomial.factor(working, unknown):
            return False
        if _substitute(working, problem, depth) or polynomial.factor(working, unknown):
            return False
        polynomial.use_general_formula(working, problem)
        return True
    if reductions.combine_logarithms(working, unknown):
        return False
    if len(parts) == 1:
        if (powers := {expansion.degree(term, parts[0]) for term in terms} - {0}) == {1}:
            return reductions.undo(working, problem, parts[0])
        if working.apply(radicals.undo_powers_of_roots, unknown):
            return False
        if len(powers) == 1 and polynomial.undo_power_of(working, parts[0], powers.pop()):
            return False
        if _has_no_constant(line, unknown) and polynomial.factor(working, unknown):
            return False
    if not (
        reductions.separate_powers(working, unknown)
        or _substitute(working, problem, depth)
        or reductions.free_a_part(working, problem)
        or polynomial.factor(working, unknown)
        or reductions.use_identity(working, problem)
    ):
        raise reductions.beyond()
    return False


def _has_no_constant(line: Node, unknown: Node) -> bool:
    return all(kernels([term], unknown) for term in gap(line))


def _substitute(working: Working, problem: SolveEquation, depth: int) -> bool:
    if not (found := find_substitution(working.line, problem.unknown)):
        return False
    tidy(working)
    working.apply(factors.substitute_letter, found.letter, found.part, found.terms)
    inner = replace(problem, unknown=found.letter, numbers=NumberSet.REAL, within=None)
    _solve(working, inner, depth + 1)
    if not isinstance(working.line, tree.Phrase):
        working.apply(factors.substitute_back, found.letter, found.part)
    return True


def _solve_cases(working: Working, problem: SolveEquation, depth: int) -> None:
    unknown = problem.unknown
    if len(tree.options_of(working.line)) == 1:
        working.apply(quadratics.split_signs)
    waiting = cases_of(working.line)
    if all(_is_linear(case, unknown) for case in waiting):
        solve_each(working, unknown)
        return
    found: list[Node] = []
    while waiting:
        case = Working(equation := waiting.pop(0))
        _solve(case, problem, depth + 1)
        if case.line == tree.ALL_NUMBERS:
            raise WholeRange
        working.guesses += [guess for guess in case.guesses if guess not in working.guesses]
        working.concepts += case.concepts
        text = f"Solve {inline(equation)}."
        if isinstance(case.line, tree.Phrase):
            text = f"{inline(equation)} has {case.line.words}."
        else:
            found = list(dict.fromkeys([*found, *tree.options_of(case.line)]))
        if problem.within and not waiting:
            found.sort(key=lambda root: real_value(root.children()[1]) or 0)
        line = tree.any_of(*found, *waiting) if found or waiting else case.line
        if case.steps:
            working.summarise("solve_case", text, "Take one case at a time.", line, [case])
        working.line = line


def _is_linear(line: Node, unknown: Node) -> bool:
    if not is_polynomial(line, unknown) or fractions.clear_denominators.rewrite(line, unknown):
        return False
    return max((term.degree(unknown) for term in gap(line)), default=0) == 1


def _note_excluded_values(working: Working, problem: SolveEquation) -> None:
    with suppress(polynomial.NoExactRoots):
        if zeros := _zeros_of_divisors(problem):
            facts = [tree.Relation(problem.unknown, zero, "≠") for zero in zeros]
            working.remark(f"No denominator can be zero, so {listed(facts)}.")


def _exclude_zeros_of_divisors(working: Working, problem: SolveEquation) -> None:
    """An identity holds wherever it has a meaning."""
    limits = restrictions_on(problem.equation, problem.unknown)
    lossy = any(
        isinstance(part, tree.Absolute | tree.Root) and has(part, problem.unknown)
        for part in tree.walk(problem.equation)
    )
    if lossy or problem.within or (limits and not is_rational(problem.equation, problem.unknown)):
        raise WholeRange
    if zeros := _zeros_of_divisors(problem):
        working.apply(candidates.exclude_values, problem.unknown, zeros)


def _zeros_of_divisors(problem: SolveEquation) -> list[Node]:
    zeros: list[Node] = []
    for part, _ in restrictions_on(problem.equation, problem.unknown):
        divisor = SolveEquation(
            tree.Relation(part, tree.ZERO), problem.unknown, numbers=NumberSet.REAL
        )
        line = solve_equation(divisor).line
        zeros += [link.right for case in cases_of(line) for link in relations_in(case)]
    return in_order(zeros)


def _own_up(working: Working, method: Method) -> None:
    """Say so if the method that was asked for was not used."""
    steps = [part for step in working.steps for part in (step, *step.substeps)]
    if working.steps and not any(
        step.rule in _SIGNATURES.get(method, ()) or "instead" in step.text for step in steps
    ):
        first = working.steps[0]
        text = f"I solved this another way, not {method}. {first.text}"
        working.steps[0] = first.model_copy(update={"text": text})
