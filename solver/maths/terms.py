"""Exact arithmetic on single terms, such as 3/4, 0.5x² and 2√3. Rules calculate with these."""

import math
from dataclasses import dataclass, field
from fractions import Fraction

from sympy import factorint, integer_nthroot

from solver.limits import limit_degree, limit_power
from solver.notation import tree
from solver.notation.tree import Node

Factors = tuple[tuple[Node, int], ...]
_ONE = Fraction(1)  # of a bare letter. Fractions are slow, so products leave it out


@dataclass(frozen=True, slots=True)
class Term:
    coefficient: Fraction
    factors: Factors = ()  # (base, power), in the order in which they are written
    decimal: bool = field(default=False, compare=False)  # answer a decimal with a decimal

    def __neg__(self) -> "Term":
        return Term(-self.coefficient, self.factors, self.decimal)

    def __add__(self, like: "Term") -> "Term":
        total = self.coefficient + like.coefficient
        # A term that has come to zero has no factors left.
        return _term(total, self.factors or like.factors, self.decimal or like.decimal)

    def __mul__(self, other: "Term") -> "Term":
        ours, theirs = self.coefficient, other.coefficient
        product = ours if theirs is _ONE else theirs if ours is _ONE else ours * theirs
        return _term(product, self.factors + other.factors, self.decimal or other.decimal)

    def __pow__(self, power: int) -> "Term":
        factors = tuple([(base, own * power) for base, own in self.factors])
        if self.coefficient is _ONE:
            return _term(_ONE, factors, self.decimal)
        limit_power(self.coefficient, power)
        return _term(self.coefficient**power, factors, self.decimal)

    @property
    def has_radical(self) -> bool:
        return any(_is_radical(base) for base, _ in self.factors)

    def degree(self, unknown: Node) -> int:
        return dict(self.factors).get(unknown, 0)

    def node(self, *, stacked: bool = True) -> Node:
        """Written as 2x/3 when `stacked`, and otherwise as (2/3)x."""
        is_negative = self.coefficient.numerator < 0
        size = -self.coefficient if is_negative else self.coefficient
        above = [_raised(base, power) for base, power in self.factors if power > 0]
        below = [_raised(base, -power) for base, power in self.factors if power < 0]
        places = decimal_places(size) if self.decimal else None
        top = tree.Number(size, places) if places else tree.integer(size.numerator)
        if size.denominator > 1 and not places:
            below.insert(0, tree.integer(size.denominator))
        stacked = stacked and not (len(self.factors) == len(above) == 1 and _is_logarithm(above[0]))
        beside = [] if stacked or not below else above
        if below and tree.IMAGINARY in above:
            beside = beside or [tree.IMAGINARY]
        above = [factor for factor in above if factor not in beside]
        written = tree.multiply(*above) if top == tree.ONE else tree.multiply(top, *above)
        if below:
            written = tree.multiply(tree.Quotient(written, tree.multiply(*below)), *beside)
        return tree.Negative(written) if is_negative else written


def as_term(node: Node) -> Term | None:
    """The one term that `node` multiplies out to, unless it has a sum or needs more thought."""
    match node:
        case tree.Number():
            return Term(node.value, (), node.places > 0)
        case tree.Symbol() | tree.Constant() | tree.Held():
            return Term(_ONE, ((node, 1),))
        case tree.Root(tree.Number(value)) if value.denominator == 1 and value > 0:
            return Term(_ONE, ((node, 1),))
        case tree.Negative(operand) if term := as_term(operand):
            return -term
        case tree.Product(factors) if terms := as_terms(factors):
            return math.prod(terms[1:], start=terms[0])
        case tree.Quotient(top, bottom) if terms := as_terms((top, bottom)):
            if terms[1].coefficient and not terms[1].has_radical:
                return terms[0] * terms[1] ** -1
        case tree.Power(base, exponent) if term := as_term(base):
            if (power := tree.as_integer(exponent) or 0) > 0:
                return term**power
    return None


def as_terms(nodes: tuple[Node, ...]) -> list[Term] | None:
    terms = []
    for node in nodes:
        if (term := as_term(node)) is None:
            return None
        terms.append(term)
    return terms


def as_rational(node: Node) -> Fraction | None:
    term = as_term(node)
    return term.coefficient if term and not term.factors else None


def rational(value: Fraction | int, *, decimal: bool = False) -> Node:
    return Term(Fraction(value), decimal=decimal).node()


def is_tidy(node: Node, term: Term) -> bool:
    return node == term.node() or node == term.node(stacked=False)


def total(terms: list[Term]) -> Node:
    return tree.add(*(term.node() for term in terms if term.coefficient))


def split_root(radicand: int, index: int) -> tuple[int, int]:
    """The largest whole number that comes out of a root, and what stays in: √72 is (6, 2)."""
    root, exact = integer_nthroot(radicand, index)
    if exact:
        return int(root), 1
    # The limit keeps a huge radicand from taking minutes to factor.
    primes = factorint(radicand, limit=100_000)
    outside = math.prod(int(prime) ** (int(power) // index) for prime, power in primes.items())
    return outside, radicand // outside**index


def square_root(value: Fraction) -> Term:
    """In simplest form, with i for a negative value."""
    outside, inside = split_root(abs(value.numerator) * value.denominator, 2)
    factors = ((tree.Root(tree.integer(inside)), 1), (tree.IMAGINARY, int(value < 0)))
    return _term(Fraction(outside, value.denominator), factors, decimal=False)


def _term(coefficient: Fraction, factors: Factors, decimal: bool) -> Term:
    """Merge equal bases and roots of one index, and reduce powers of i."""
    limit_power(coefficient)
    if not factors:
        return Term(coefficient, (), decimal)
    if len(factors) == 1 and isinstance(factors[0][0], tree.Symbol):  # as most terms are
        limit_degree(power := factors[0][1])
        return Term(coefficient, factors if power and coefficient else (), decimal)
    powers: dict[Node, int] = {}
    for base, power in factors:
        powers[base] = powers.get(base, 0) + power
    radicands: dict[int, Fraction] = {}
    merged: list[tuple[Node, int]] = []
    for base, power in powers.items():
        match base:
            case tree.Root(tree.Number(value), index):
                limit_power(value, power)
                coefficient *= value ** (power // index)
                radicands[index] = radicands.get(index, 1) * value ** (power % index)
            case tree.IMAGINARY:
                coefficient *= -1 if power % 4 > 1 else 1
                merged.append((base, power % 2))
            case _:
                limit_degree(power)
                merged.append((base, power))
    merged += [(tree.Root(tree.Number(n), index), 1) for index, n in radicands.items() if n != 1]
    kept = [factor for factor in merged if factor[1] and coefficient]
    return Term(coefficient, tuple(sorted(kept, key=lambda f: written_order(f[0]))), decimal)


def written_order(base: Node) -> tuple[int, str]:
    match base:
        case tree.Root(_, index):
            return 0, str(index)
        case tree.IMAGINARY:
            return 4, ""
        case tree.Constant(name):
            return 1, name
        case tree.Symbol(name):
            return 2, name
        case tree.Opaque(tree.Power(tree.Symbol(name))):
            return 2, f"{name} {base}"
        case tree.Opaque(inner):
            rank = (tree.Absolute, tree.Sum, tree.Power, tree.Root, tree.Node)
            place = next(place for place, kind in enumerate(rank) if isinstance(inner, kind))
            return 3, f"{place} {inner}".replace("'sin'", "''")  # sin x cos x
        case tree.Held():
            return 2, ""
    raise TypeError(f"{type(base).__name__} is not the base of a term")


def _is_logarithm(base: Node) -> bool:
    match base:
        case tree.Opaque(tree.Log() | tree.Function("ln")):
            return True
    return False


def _is_radical(base: Node) -> bool:
    return isinstance(base, tree.Root) or base == tree.IMAGINARY


def _raised(base: Node, power: int) -> Node:
    return base if power == 1 else tree.Power(base, tree.integer(power))


def decimal_places(value: Fraction) -> int | None:
    """None for a decimal that never ends."""
    most = value.denominator.bit_length()
    if 10**most % value.denominator:
        return None
    return next(places for places in range(most + 1) if 10**places % value.denominator == 0)
