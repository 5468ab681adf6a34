"""What a question leaves unsaid: its letters' signs, its angles' unit, how a series goes on."""

from fractions import Fraction
from itertools import pairwise

from solver.maths import numeric
from solver.maths.terms import Term, as_rational, as_term, rational
from solver.notation import tree
from solver.notation.printer import latex
from solver.notation.tree import Node
from solver.topics.expressions.rules.exponents import scaled
from solver.topics.expressions.rules.logarithms import as_log

_LARGEST_LIKELY_RADIANS = 7
_INDEX = tree.Symbol("k")


def _even_radicands(node: Node) -> list[Node]:
    """What is under each even root, however that is written."""
    return [
        part.children()[0]
        for part in tree.walk(node)
        if (isinstance(part, tree.Root) and part.index % 2 == 0)
        or (
            isinstance(part, tree.Power)
            and (as_rational(part.exponent) or Fraction(1)).denominator % 2 == 0
        )
    ]


def never_negative(node: Node) -> set[Node]:
    """Letters for which the expression has no value when they are negative, as in √(2x³)."""
    found: set[Node] = set()
    for radicand in _even_radicands(node):
        if (term := as_term(radicand)) and term.coefficient > 0:
            odd = [base for base, power in term.factors if power % 2]
            found.update(odd if len(odd) == 1 and isinstance(odd[0], tree.Symbol) else [])
    return found


def taken_as_positive(node: Node) -> set[Node]:
    """The letters that the laws of logarithms and of fractional exponents need to be positive."""
    inside = [side for part in tree.walk(node) for side in as_log(part) or ()]
    inside += [
        part.base
        for part in tree.walk(node)
        if isinstance(part, tree.Power) and tree.as_integer(part.exponent) is None
    ]
    return {letter for part in inside for letter in _outside_sums(part)}


def _outside_sums(node: Node) -> set[Node]:
    if isinstance(node, tree.Sum | tree.Function | tree.Absolute):
        return set()
    own = {node} if isinstance(node, tree.Symbol) else set()
    return own.union(*map(_outside_sums, node.children()))


def hides_a_sign(node: Node) -> bool:
    """Whether it is (x²)^(1/2), which is x only if x is not negative."""
    match node:
        case tree.Power(base, outer) if (n := as_rational(outer)) and (term := as_term(base)):
            return any(m % 2 == 0 and (m * n).numerator % 2 for _, m in term.factors)
    return False


def signs_get_in_the_way(node: Node) -> set[Node]:
    """Letters of unknown sign under several roots, which textbooks take to be positive."""
    roots = [part for part in tree.walk(node) if isinstance(part, tree.Root)]
    if len(set(filter(tree.has_letters, roots))) < 2:
        return set()
    under = {letter for radicand in _even_radicands(node) for letter in _outside_sums(radicand)}
    return under - never_negative(node)


def with_angle_unit(node: Node, unit: str | None) -> tuple[Node, list[str]]:
    """Marks bare angles, as in sin 30, as degrees where they are. Also returns any guess."""
    bare = [part.children()[0] for part in tree.walk(node) if _has_bare_angle(part)]
    guesses = []
    if bare and not unit:
        largest = max(abs(numeric.real_value(angle) or 0) for angle in bare)
        unit = "degrees" if largest > _LARGEST_LIKELY_RADIANS else "radians"
        guesses.append(f"I took the angle ${latex(bare[0])}$ to be in {unit}.")
    if unit != "degrees":
        return node, guesses

    def marked(part: Node) -> Node:
        if not isinstance(part, tree.Function) or not _has_bare_angle(part):
            return part
        size = part.argument
        negative = isinstance(size, tree.Negative)
        angle = tree.Negative(tree.Degrees(tree.negate(size))) if negative else tree.Degrees(size)
        return tree.Function(part.name, angle)

    return tree.transform(node, marked), guesses


def _has_bare_angle(node: Node) -> bool:
    if not isinstance(node, tree.Function) or node.name not in tree.TRIGONOMETRIC:
        return False
    marks = (tree.Degrees, tree.Constant, tree.Symbol, tree.Function)
    has_mark = any(isinstance(part, marks) for part in tree.walk(node.argument))
    return not has_mark and node.argument != tree.ZERO


def as_series(node: Node) -> Node | None:
    """2 + 5 + 8 + … + 50 in sigma notation, if it is arithmetic or geometric."""
    terms = [
        tree.DOTS if term == tree.Negative(tree.DOTS) else term for term in tree.terms_of(node)
    ]
    if tree.DOTS not in terms[3:] or len(after := terms[terms.index(tree.DOTS) + 1 :]) > 1:
        return None
    try:
        shown = [numeric.exact(term, {}) for term in terms[: terms.index(tree.DOTS)]]
        last = numeric.exact(after[0], {}) if after else None
    except numeric.NoValue:
        return None
    first, steps = shown[0], {b - a for a, b in pairwise(shown)}
    if len(steps) == 1 and last is not None and (step := steps.pop()):
        count = (last - first) / step
        term: Node = tree.Sum((rational(first), scaled(Term(step), [_INDEX])))
        fits = count.denominator == 1 and count >= len(shown)
        return tree.Summation(term, _INDEX, tree.ZERO, rational(count)) if fits else None
    if not all(shown) or len(ratios := {b / a for a, b in pairwise(shown)}) != 1:
        return None
    ratio = ratios.pop()
    term = scaled(Term(first), [tree.Power(rational(ratio), _INDEX)])
    if last is None:
        return tree.Summation(term, _INDEX, tree.ZERO, tree.INFINITY)
    places = (k for k in range(len(shown), 100) if abs(ratio) != 1 and first * ratio**k == last)
    end = next(places, None)
    return None if end is None else tree.Summation(term, _INDEX, tree.ZERO, tree.integer(end))
