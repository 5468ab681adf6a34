"""Compares two expressions with letters in them, for negative values of the letters too."""

from collections.abc import Iterator
from itertools import islice, product

from solver.audit.symbolic import has_calculus
from solver.marking.answers.asked import Asked
from solver.marking.sameness import difference, identical, points, value_of
from solver.marking.verdicts import RIGHT, UNSURE, Outcome, wrong
from solver.maths import numeric
from solver.maths.numeric import NoValue, Value
from solver.notation import tree
from solver.notation.tree import Node, Symbol

Point = dict[Symbol, float]

_CONSTANTS = {Symbol(name) for name in ("C", "c", "K", "k", "A", "C_1", "c_1")}
_MOST_SIGNS = 8
_MOST_TURNS = 6
_ROUNDED_COEFFICIENTS = 0.005


def compare_formulas(mine: Node, key: Node, asked: Asked) -> Outcome:
    """In an integral a loose c or k of the key is arbitrary, as a C always is."""
    constant = _constant_of(key)
    if constant and (asked.is_integral or constant.name == "C") and len(tree.symbols(key)) > 1:
        return _antiderivatives(mine, key, constant)
    outcome = _everywhere(mine, key, asked)
    pairs = ((new, b) for a, b in ((mine, key), (key, mine)) for new in _rereadings(a, b))
    if outcome.right is False and any(_everywhere(*pair, asked).right for pair in pairs):
        return UNSURE
    if outcome.right is False and constant and len(tree.symbols(key)) == 2:
        # With no question, x² + c may be an integral or just a sum.
        return UNSURE if _antiderivatives(mine, key, constant).right else outcome
    return outcome


def _rereadings(mine: Node, key: Node) -> Iterator[Node]:
    """What may have been meant: x for X, ln for log, and another name for an arbitrary number."""
    extra, missing = tree.symbols(mine) - tree.symbols(key), tree.symbols(key) - tree.symbols(mine)
    if len(extra) == len(missing) == 1:
        old, new = extra.pop(), missing.pop()
        is_arbitrary = {old, new} <= _CONSTANTS or (
            {old.name, new.name} <= set("nkm") and tree.PI in tree.walk(key)
        )
        if is_arbitrary or old.name.lower() == new.name.lower():
            yield tree.substitute(mine, old, new)
    natural = tree.transform(
        mine,
        lambda n: tree.Function("ln", n.argument) if isinstance(n, tree.Log) and not n.base else n,
    )
    if natural != mine:
        yield natural


def _antiderivatives(mine: Node, key: Node, constant: Symbol) -> Outcome:
    """They may differ by a constant, which may stand anywhere, as in ln|kx|."""
    key = tree.substitute(key, constant, tree.ZERO)
    own = tree.symbols(mine) - tree.symbols(key)
    if len(own) > 1 or not own <= _CONSTANTS:
        return UNSURE if _everywhere(mine, key, Asked()).right is None else wrong()
    shifts = []
    for value in (tree.ONE, tree.TWO):
        one = tree.substitute(mine, next(iter(own), constant), value)
        gap = difference(one, key)
        gaps = [found for at in points(gap) if (found := value_of(gap, at)) is not None]
        if not gaps:
            return UNSURE
        if any(abs(each - gaps[0]) > 1e-9 for each in gaps):
            return wrong()
        shifts.append(gaps[0])
    if abs(shifts[0] - shifts[1]) < 1e-9:
        return wrong("constant")
    has_less = any(
        _value(key, at) is not None and _value(one, at) is None for at in _samples(one, key)
    )
    return UNSURE if has_less else RIGHT  # ln x is only half of ln|x|


def _everywhere(mine: Node, key: Node, asked: Asked) -> Outcome:
    if has_calculus(mine) or has_calculus(key):
        return wrong() if identical(mine, key) is False else UNSURE
    rows = [
        (at, _value(mine, at), _value(key, at)) for at in _samples(mine, key) if asked.allows(at)
    ]
    shared = [(at, a, b) for at, a, b in rows if a is not None and b is not None]
    if not shared:
        has_name = any(
            isinstance(part, tree.Call | tree.Summation | tree.Relation | tree.Set)
            for node in (mine, key)
            for part in tree.walk(node)
        )
        return UNSURE if has_name or all(b is None for _, _, b in rows) else wrong()
    apart = [(at, a, b) for at, a, b in shared if not numeric.close(a, b)]
    has_modulus = any(isinstance(p, tree.Absolute) for n in (mine, key) for p in tree.walk(n))
    if not apart:
        if all((a is None) == (b is None) for _, a, b in rows):
            return RIGHT
        if asked.rewrites_logarithms and not has_modulus:
            return RIGHT
        # A question may imply a domain that we cannot read, and a formula's letters are positive.
        is_plain = not asked.question and len(tree.symbols(key)) == 1
        return wrong("domain") if is_plain or asked.is_for_all_reals else UNSURE
    if all(min(at.values(), default=0) < 0 for at, _, _ in apart):
        # The letters of a formula in science are positive.
        return wrong("modulus") if has_modulus or len(tree.symbols(key)) == 1 else UNSURE
    if any(isinstance(p, tree.Number) and p.places > 1 for n in (mine, key) for p in tree.walk(n)):
        gap = max(abs(a - b) / (abs(b) or 1) for _, a, b in apart)
        if gap < _ROUNDED_COEFFICIENTS:
            return UNSURE
    return wrong("sign" if all(numeric.close(a, -b) for _, a, b in shared) else None)


def _value(node: Node, point: Point) -> Value | None:
    try:
        return numeric.evaluate(node, point, imaginary=tree.IMAGINARY in tree.walk(node))
    except NoValue:
        return None


def _samples(*nodes: Node) -> Iterator[Point]:
    parts = [part for node in nodes for part in tree.walk(node)]
    positive = list(points(*nodes))
    letters = list(positive[0])
    if any(map(_needs_whole_numbers, parts)):
        yield from (
            {x: n + 3.0 - place % 3 for place, x in enumerate(letters)} for n in range(2, 9)
        )
        return
    # |x + 1000| turns far from the usual samples.
    turns = {
        float(number.value)
        for part in parts
        if isinstance(part, tree.Absolute | tree.Root | tree.Log)
        or (isinstance(part, tree.Function) and part.name.startswith(("ln", "arc")))
        for number in tree.walk(part)
        if isinstance(number, tree.Number) and 5 < number.value < 10**9
    }
    far = [
        {x: turn * scale + place for place, x in enumerate(letters)}
        for turn in sorted(turns)[-_MOST_TURNS:]
        for scale in (1.013, 2.9)
    ]
    all_signs = [*islice(product((1, -1), repeat=len(letters)), _MOST_SIGNS - 1)]
    for signs in dict.fromkeys([*all_signs, (-1,) * len(letters)]):
        for point in (*positive, *far):
            yield {x: sign * point[x] for x, sign in zip(letters, signs, strict=True)}


def _needs_whole_numbers(node: Node) -> bool:
    if isinstance(node, tree.Power):
        return bool(tree.symbols(node.exponent)) and (numeric.real_value(node.base) or 0) < 0
    return isinstance(node, tree.Factorial | tree.Choose) and bool(tree.symbols(node))


def _constant_of(node: Node) -> Symbol | None:
    """The C of an antiderivative."""
    loose = [t for t in tree.terms_of(node) if isinstance(t, Symbol) and t in _CONSTANTS]
    return loose[0] if loose and list(tree.walk(node)).count(loose[0]) == 1 else None
