"""Solves a linear equation: tidy each side, gather the unknown, and undo what was done to it."""

from fractions import Fraction

from solver.errors import Unsolved
from solver.maths.terms import Term, as_terms, rational
from solver.maths.working import Working
from solver.notation import tree
from solver.notation.printer import inline
from solver.notation.tree import Node
from solver.topics.equations import expansion
from solver.topics.equations.expansion import hold, release
from solver.topics.equations.relations import is_inequality
from solver.topics.equations.rules import balancing
from solver.topics.equations.values import sign
from solver.topics.expressions.methods.simplify import apply_and_tidy, changes


def tidy(working: Working) -> None:
    """Tidy each side, with parts such as √x and ln 2 taken as letters."""
    working.line = hold(working.line)
    _tidy_sides(working)
    working.line = release(working.line)


def isolate(working: Working, part: Node, *, divide: bool = True) -> None:
    """Get a letter, or a part such as √x, alone on the left of a line that is linear in it."""
    held = part if isinstance(part, tree.Symbol) else tree.Held(part)
    line = working.line
    if isinstance(part, tree.Power) and (tree.as_integer(part.exponent) or 0) > 0:
        line = tree.substitute(line, part, held)
    working.line = hold(line)
    _tidy_sides(working)
    if (coefficient := _gather(working, held)) and divide:
        _divide(working, held, coefficient)
    working.line = release(working.line)


def _tidy_sides(working: Working) -> None:
    """Clear fractions, expand and collect, until each side is a sum of unlike terms."""
    _clear_fractions(working)
    expanding = list(changes(working.line, collect=False))
    if any(change.rule.concept == "expanding brackets" for change in expanding):
        working.fold("expand_brackets", "Expand the brackets.", expanding)
    else:
        working.fold("simplify_terms", "Simplify each term.", expanding)
    _clear_fractions(working)
    working.fold("collect_like_terms", "Collect like terms on each side.", changes(working.line))


def sides(line: Node) -> tuple[list[Term], list[Term]]:
    """The terms on the left and on the right of a tidy equation."""
    if line == tree.UNDEFINED:
        raise expansion.divides_by_zero()
    left, right = map(expansion.expand, line.children())
    return left, right


def remove_term(working: Working, term: Term) -> None:
    if term.coefficient > 0:
        apply_and_tidy(working, balancing.subtract_both_sides, term.node())
    else:
        apply_and_tidy(working, balancing.add_both_sides, (-term).node())


def remove_coefficient(working: Working, coefficient: Term) -> None:
    number = coefficient.coefficient
    if not coefficient.factors and (number == -1 or (number % 1 and not coefficient.decimal)):
        apply_and_tidy(working, balancing.multiply_both_sides, rational(1 / number))
    elif coefficient != Term(Fraction(1)):
        apply_and_tidy(working, balancing.divide_both_sides, coefficient.node())


def _gather(working: Working, unknown: Node) -> list[Term]:
    """Leave only the unknown's terms on the left of a tidy line, and return its coefficient."""
    if _is_simpler_swapped(working.line, unknown):
        working.apply(balancing.swap_sides)
    for term in sides(working.line)[1]:
        if term.degree(unknown):
            remove_term(working, term)
    left, _ = sides(working.line)
    if not (coefficient := expansion.coefficient(left, unknown)):
        if tree.symbols(expansion.written(expansion.gap(working.line))):
            raise Unsolved(f"I can't solve this for {inline(unknown)}, because it cancels out.")
        working.apply(balancing.compare_sides, unknown)
        return []
    for term in left:
        if not term.degree(unknown):
            remove_term(working, term)
    return coefficient


def _divide(working: Working, unknown: Node, coefficient: list[Term]) -> None:
    if len(coefficient) > 1:
        working.apply(balancing.factor_out_unknown, unknown, coefficient)
    divisor = expansion.written(coefficient)
    if is_inequality(working.line) and sign(divisor) is None:
        raise Unsolved(f"I can't divide by {inline(divisor)} without knowing its sign.")
    right = sides(working.line)[1]
    bases = [base for term in coefficient + right for base, _ in term.factors]
    is_arithmetic = all(isinstance(base, tree.Root) or base == tree.IMAGINARY for base in bases)
    if len(coefficient) == 1 and (
        is_arithmetic
        or (coefficient[0].coefficient.numerator in (1, -1) and not coefficient[0].factors)
    ):
        remove_coefficient(working, coefficient[0])
        return
    working.apply(balancing.divide_by_coefficient, unknown, coefficient)
    if is_arithmetic:
        working.fold("simplify_root", "Simplify.", changes(working.line))


def _is_simpler_swapped(line: Node, unknown: Node) -> bool:
    left, right = (any(term.degree(unknown) for term in side) for side in sides(line))
    return right and not left


def solve_each(working: Working, unknown: Node) -> None:
    """Finish a line such as `x - 2 = 0 or 2x + 1 = 0`."""
    cases = [Working(option) for option in tree.options_of(working.line)]
    for case in cases:
        isolate(case, unknown)
    if any(case.steps for case in cases):
        line = tree.any_of(*dict.fromkeys(case.line for case in cases))
        text = f"Solve {'each equation ' if len(cases) > 1 else ''}for {inline(unknown)}."
        working.summarise("solve_each", text, "What is left is linear.", line, cases)


def _clear_fractions(working: Working) -> None:
    """Worth a step only when an unknown is in a fraction, and 2x/3 = 4 is quicker without."""
    terms = [term for side in working.line.children() for term in tree.terms_of(side)]
    numbers = [balancing.split_coefficient(term)[0] for term in terms if tree.symbols(term)]
    one_step = len(terms) == 2 and len(numbers) == 1 and as_terms(tuple(terms))
    if not one_step and any(n.coefficient % 1 and not n.decimal for n in numbers):
        working.apply(balancing.clear_fractions)
