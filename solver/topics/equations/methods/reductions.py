"""Takes an equation with roots, exponents, logarithms or angles one stage nearer to a polynomial.

Each function says whether it wrote anything. None loses a solution, but some gain false ones.
"""

from solver.errors import Unsolved
from solver.maths.working import Working
from solver.notation import tree
from solver.notation.tree import Node
from solver.topics.equations import expansion
from solver.topics.equations.expansion import gap, kernels
from solver.topics.equations.methods.linear import isolate, tidy
from solver.topics.equations.problems import Method, SolveEquation
from solver.topics.equations.relations import has
from solver.topics.equations.rules import (
    angles,
    balancing,
    exponentials,
    identities,
    logarithms,
    radicals,
)


def compare_powers(working: Working, problem: SolveEquation) -> bool:
    """Both sides are products of powers, as in 4ˣ = 8 or 2ˣ = 3 · 5ˣ."""
    unknown = problem.unknown
    if working.apply(exponentials.always_positive, unknown):
        return True
    found = [exponentials.as_powers(side, unknown) for side in working.line.children()]
    if None in found or not has(working.line, unknown):
        return False
    sides = [side or [] for side in found]
    moving = [side for side in sides if any(has(exponent, unknown) for _, exponent in side)]
    if len(moving) == 1 and not all(has(exponent, unknown) for _, exponent in moving[0]):
        parts = kernels(gap(working.line), unknown)
        if len(parts) == 1 and exponentials.is_exponential(parts[0], unknown):
            return False  # divide by the number in front first
    by_logarithms = problem.method is Method.LOGARITHMS
    if not by_logarithms and not any(tree.symbols(base) for side in sides for base, _ in side):
        working.apply(exponentials.write_with_one_base, sides)
    if not working.apply(exponentials.equate_exponents):
        working.apply(exponentials.take_logarithms, sides)
    working.concepts.insert(0, "exponential equations")
    return True


def combine_logarithms(working: Working, unknown: Node) -> bool:
    if working.apply(logarithms.equate_arguments):
        return True
    if not logarithms.is_sum_of_logarithms(working.line, unknown):
        return working.apply(logarithms.change_base, unknown) or working.apply(
            logarithms.bring_exponent_out, unknown
        )
    base = logarithms.logarithms(working.line, unknown)[0][1]
    tidy(working)
    working.apply(logarithms.gather_logarithms, base)
    working.apply(logarithms.power_law, base)
    working.apply(logarithms.combine_logarithms, base)
    return working.apply(logarithms.equate_arguments) or working.apply(logarithms.exponential_form)


def undo(working: Working, problem: SolveEquation, part: Node) -> bool:
    """Isolate a part and undo it. Says whether that finished the equation."""
    if _squares_more_neatly_undivided(working, problem, part):
        isolate(working, part, divide=False)
        working.apply(radicals.raise_both_sides, problem.unknown)
        return False
    isolate(working, part)
    match part:
        case tree.Function(name) if name in tree.TRIGONOMETRIC:
            _find_angles(working, problem)
            return True
        case tree.Function("arcsin" | "arccos" | "arctan"):
            working.apply(angles.undo_inverse_function)
        case tree.Log() | tree.Function("ln"):
            working.apply(logarithms.exponential_form)
        case tree.Absolute():
            if not working.apply(radicals.never_negative):
                working.apply(radicals.split_absolute_value)
        case _ if radicals.as_radical(part):
            if working.apply(radicals.never_negative):
                return True
            is_alone = not has(working.line.children()[1], problem.unknown)
            if not (is_alone and working.apply(radicals.reciprocal_power)):
                working.apply(radicals.raise_both_sides, problem.unknown)
        case _ if not compare_powers(working, problem):
            raise beyond()
    return False


def _squares_more_neatly_undivided(working: Working, problem: SolveEquation, part: Node) -> bool:
    """2√x = x + 1, where dividing by 2 would only bring in fractions."""
    terms = gap(working.line)
    multiple = expansion.coefficient(terms, part)
    if not isinstance(part, tree.Root) or kernels(terms, problem.unknown) == [part]:
        return False
    if len(multiple) != 1 or multiple[0].factors or abs(multiple[0].coefficient) <= 1:
        return False
    return any(term.coefficient % multiple[0].coefficient for term in terms)


def separate_powers(working: Working, unknown: Node) -> bool:
    """2ˣ - 3ˣ⁻¹ = 0: put one power on each side."""
    terms = gap(working.line)
    if len(terms) != 2 or not all(
        exponentials.is_exponential(p, unknown) for p in kernels(terms, unknown)
    ):
        return False
    return working.apply(balancing.one_term_each_side)


def free_a_part(working: Working, problem: SolveEquation) -> bool:
    """Remove one root or absolute value of several, or one with the unknown outside it too."""
    unknown, terms = problem.unknown, gap(working.line)
    parts = [part for part in kernels(terms, unknown) if part != unknown]
    if not all(radicals.as_radical(part) or isinstance(part, tree.Absolute) for part in parts):
        return False
    if working.apply(radicals.undo_powers_of_roots, unknown):
        return True
    free = [
        part
        for part in parts
        if max(expansion.degree(term, part) for term in terms) == 1
        and not has(expansion.written(expansion.coefficient(terms, part)), unknown)
    ]
    if any(isinstance(part, tree.Absolute) for part in parts) and not (
        free and isinstance(free[0], tree.Absolute)
    ):
        return working.apply(radicals.both_signs_of_absolute_value, unknown)
    left, right = map(expansion.expand, working.line.children())
    on_each_side = [
        len(side) == 1 and kernels(side, unknown) not in ([], [unknown]) for side in (left, right)
    ]
    if not isinstance(parts[0], tree.Absolute) and (
        all(on_each_side) or (any(on_each_side) and not free)
    ):
        return working.apply(radicals.raise_both_sides, unknown)
    if not free:
        return working.apply(balancing.gather_terms_with, parts[0])
    undo(working, problem, free[0])
    return True


def use_identity(working: Working, problem: SolveEquation) -> bool:
    unknown = problem.unknown
    if len(identities.functions(working.line, unknown)) != len(kernels(gap(working.line), unknown)):
        return False
    rules = (
        identities.negative_angle,
        identities.collapse_compound_angle,
        identities.sum_to_product,
        identities.expand_angle,
        identities.divide_by_cosine,
        identities.pythagorean_identity,
        identities.product_to_double_angle,
        identities.write_with_sine_and_cosine,
    )
    return any(working.apply(rule, unknown) for rule in rules) or working.apply(
        identities.single_wave, unknown, bool(problem.degrees)
    )


def beyond() -> Unsolved:
    return Unsolved("I can read this equation, but I know no way to solve it exactly.")


def _find_angles(working: Working, problem: SolveEquation) -> None:
    if working.apply(angles.out_of_range):
        return
    working.apply(angles.take_reciprocals)
    function, value = working.line.children()
    assert isinstance(function, tree.Function)
    found = angles.angles_with(function.name, value, bool(problem.degrees))
    if problem.within:
        working.apply(angles.angles_in_interval, problem.unknown, found, problem.within)
    else:
        working.apply(angles.general_angles, problem.unknown, found)
    working.apply(angles.solve_for_angle, problem.unknown)
