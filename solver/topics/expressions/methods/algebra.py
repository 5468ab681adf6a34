"""Simplifies, expands and condenses, reaching for the rulebooks as a teacher would."""

import math
from collections.abc import Callable

from solver.maths.terms import as_rational, as_terms
from solver.maths.working import Working
from solver.notation import tree
from solver.notation.tree import Node
from solver.topics.expressions.methods import books
from solver.topics.expressions.polynomials import held
from solver.topics.expressions.rulebook import Rulebook
from solver.topics.expressions.rules import brackets, identities, logarithms, radicals, series


def _denominators(node: Node) -> list[Node]:
    """Not those inside an exponent, a root or a function."""
    return [part.denominator for part in tree.walk(held(node)) if isinstance(part, tree.Quotient)]


def _has_sum(node: Node) -> bool:
    return any(isinstance(part, tree.Sum) for part in tree.walk(node))


def _is_about_fractions(node: Node) -> bool:
    """(x + 1)/2 - x/3 is, but (x/2 + 1)² and ½x + ¼y are polynomials."""
    below = _denominators(node)
    if not below or not _has_sum(held(node)) or tree.IMAGINARY in tree.walk(node):
        return False
    terms = (tree.negate(t) if isinstance(t, tree.Negative) else t for t in tree.terms_of(node))
    if any(isinstance(term, tree.Quotient) and tree.has_letters(term) for term in terms):
        return True
    lettered = [bottom for bottom in below if as_rational(bottom) is None]
    return bool(lettered) and (any(map(_has_sum, lettered)) or isinstance(node, tree.Product))


def _needs_rationalising(node: Node) -> bool:
    bottoms = (part.denominator for part in tree.walk(node) if isinstance(part, tree.Quotient))
    return any(isinstance(part, tree.Root) for bottom in bottoms for part in tree.walk(bottom))


def _mixes_roots(node: Node) -> bool:
    """Whether one term has roots of different indices, or roots and fractional exponents."""
    if isinstance(node, tree.Sum):
        return False
    roots = [p for p in tree.walk(node) if isinstance(p, tree.Root) and tree.has_letters(p)]
    exponents_in = (p.exponent for p in tree.walk(node) if isinstance(p, tree.Power))
    nested = any(isinstance(p, tree.Root) for root in roots for p in tree.walk(root.radicand))
    fractional = any((as_rational(exponent) or 0) % 1 for exponent in exponents_in)
    return bool(roots) and (nested or fractional or len({root.index for root in roots}) > 1)


def simplify(working: Working, positive: frozenset[Node] = frozenset()) -> None:
    if len(_angles(working.line)) > 1:
        (books.PYTHAGORAS | books.FORMULAS).work(working)
    _simplify_algebra(working, positive)
    if len(angles := _angles(working.line)) > 1 or any(map(_is_worth_rewriting, angles)):
        _try(working, lambda page: _use_identities(page, positive))
    if sum(map(bool, map(logarithms.as_log, tree.walk(working.line)))) > 1:
        _try(working, lambda page: condense(page, positive))


def _simplify_algebra(
    working: Working, positive: frozenset[Node], also: Rulebook | None = None
) -> None:
    if not tree.has_letters(working.line) or tree.IMAGINARY in tree.walk(working.line):
        _simplify_number(
            working,
            books.for_polynomials(positive) | also if also else books.for_polynomials(positive),
        )
        return
    from_triangle = any(map(_is_worth_rewriting, _angles(working.line)))
    if _mixes_roots(working.line) and tree.symbols(working.line) <= positive:
        books.ROOTS_AS_POWERS.work(working)
    books.LAWS.work(working)
    working.apply(series.shorten_factorials)
    both = [books.for_polynomials(positive), books.for_fractions(positive)]
    if from_triangle:
        both = [book.without(radicals.rationalise_denominator) for book in both]
    polynomials, fractions = (book | also if also else book for book in both)
    if not _is_about_fractions(working.line) or _needs_rationalising(working.line):
        polynomials.work(working)
        if not _has_unfinished_fraction(working.line):
            return
    fractions.work(working)
    if not _denominators(working.line):
        polynomials.work(working)


def _simplify_number(working: Working, book: Rulebook) -> None:
    """A complex number ends as a + bi, and a real one as one fraction, such as (1 + √5)/2."""
    book.work(working)
    working.apply(brackets.reduce_each_term)
    line = working.line
    is_complex = tree.IMAGINARY in tree.walk(line)
    if is_complex or not _is_in_one_piece(line):
        (book | books.TERM_BY_TERM).work(working)
        working.apply(brackets.real_part_first if is_complex else brackets.over_one_denominator)


def _is_in_one_piece(node: Node) -> bool:
    match node:
        case tree.Quotient(tree.Sum(parts), tree.Number(below), inline=False):
            sizes = [below, *(term.coefficient for term in as_terms(parts) or [])]
            return below > 1 and all(n % 1 == 0 for n in sizes) and math.gcd(*map(int, sizes)) == 1
    return False


def _has_unfinished_fraction(node: Node) -> bool:
    """Whether a fraction has a sum in it, or a lone one has a letter below its line."""
    fractions = [part for part in tree.walk(held(node)) if isinstance(part, tree.Quotient)]
    lettered = any(as_rational(fraction.denominator) is None for fraction in fractions)
    return any(map(_has_sum, fractions)) or (lettered and not isinstance(node, tree.Sum))


def _angles(node: Node) -> list[Node]:
    """The argument of each trigonometric function, twice over where that is squared."""
    parts = (p.base if isinstance(p, tree.Power) else p for p in tree.walk(node))
    return [
        part.argument
        for part in parts
        if isinstance(part, tree.Function) and part.name in tree.TRIGONOMETRIC
    ]


def _is_worth_rewriting(angle: Node) -> bool:
    inverse = any(isinstance(part, tree.Function) for part in tree.walk(angle))
    return inverse or isinstance(angle, tree.Sum)


def _use_identities(working: Working, positive: frozenset[Node]) -> None:
    (books.SINES_AND_COSINES | books.ANGLE_SUMS).work(working)
    angles = set(_angles(working.line))
    if len(angles) > 1 or any(map(_is_worth_rewriting, angles)):
        books.DOUBLE_ANGLES.work(working)
    _simplify_algebra(working, positive, books.PYTHAGORAS)
    working.apply(identities.recognise_formula)
    working.apply(identities.name_the_ratio)


def size(node: Node) -> int:
    """Roughly, the work of writing it down. Functions count for more than arithmetic does."""
    return sum(8 if isinstance(p, tree.Function | tree.Log) else 1 for p in tree.walk(node))


def _try(working: Working, method: Callable[[Working], None]) -> None:
    """Keep a line of attack only if it ends in something shorter."""
    page = Working(working.line)
    method(page)
    if size(page.line) < size(working.line):
        working.extend(page)


def expand(working: Working, positive: frozenset[Node] = frozenset()) -> None:
    if any(map(logarithms.as_log, tree.walk(working.line))):
        (books.LOGARITHMS_APART | Rulebook({}, books.VALUES.before)).work(working)
        (books.for_polynomials(positive) | books.LOGARITHMS_APART | books.TERM_BY_TERM).work(
            working
        )
        return
    if _angles(working.line):
        (books.ANGLE_SUMS | books.DOUBLE_ANGLES).work(working)
    (books.for_polynomials(positive) | books.TERM_BY_TERM).work(working)


def condense(working: Working, positive: frozenset[Node]) -> None:
    signs = Rulebook({tree.Negative: [brackets.distribute_minus]})
    (books.LOGARITHMS_TOGETHER | signs).work(working)
    working.apply(logarithms.minus_to_reciprocal)
    if not (parts := logarithms.as_log(working.line)):
        return
    inside = Working(parts[1])
    books.for_fractions(positive).without(
        radicals.rationalise_denominator, radicals.root_of_a_quotient
    ).work(inside)
    if inside.steps and (size(inside.line) <= size(parts[1]) or not tree.has_letters(inside.line)):
        line = working.line.with_children([inside.line, *working.line.children()[1:]])
        hint = "Can what is inside the logarithm be simplified?"
        working.summarise("simplify_argument", "Simplify inside the logarithm.", hint, line, [])
    working.apply(logarithms.evaluate_logarithm)
