"""Mathematics as it is written.

SymPy simplifies on construction, so it cannot hold `2 + 3` or `6/8`. This tree can: it is what
is read, rewritten and shown.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from operator import is_

from solver.notation.node import Leaf
from solver.notation.node import Node as Node


@dataclass(frozen=True, slots=True)
class Number(Leaf):
    """A whole number or a decimal with `places` digits after the point. Never negative."""

    value: Fraction
    places: int = field(default=0, compare=False)


@dataclass(frozen=True, slots=True)
class Mixed(Node):
    whole: int
    numerator: int
    denominator: int


@dataclass(frozen=True, slots=True)
class Recurring(Node):
    """A decimal that never ends: 0.1666… is ("0.1", "6")."""

    start: str
    repeat: str


@dataclass(frozen=True, slots=True)
class Symbol(Leaf):
    """Named as in "x", "theta" or "a_10"."""

    name: str


@dataclass(frozen=True, slots=True)
class Constant(Leaf):
    name: str


@dataclass(frozen=True, slots=True)
class Negative(Node):
    operand: Node

    def children(self) -> list[Node]:
        return [self.operand]


@dataclass(frozen=True, slots=True)
class PlusMinus(Node):
    operand: Node


@dataclass(frozen=True, slots=True)
class Sum(Node):
    """`a - b` is the sum of `a` and `Negative(b)`."""

    terms: tuple[Node, ...]

    def children(self) -> list[Node]:
        return [*self.terms]


@dataclass(frozen=True, slots=True)
class Product(Node):
    factors: tuple[Node, ...]

    def children(self) -> list[Node]:
        return [*self.factors]


@dataclass(frozen=True, slots=True)
class Quotient(Node):
    """A stacked fraction or, when `inline`, a division written with ÷."""

    numerator: Node
    denominator: Node
    inline: bool = False

    def children(self) -> list[Node]:
        return [self.numerator, self.denominator]


@dataclass(frozen=True, slots=True)
class Power(Node):
    base: Node
    exponent: Node

    def children(self) -> list[Node]:
        return [self.base, self.exponent]


@dataclass(frozen=True, slots=True)
class Root(Node):
    radicand: Node
    index: int = 2


@dataclass(frozen=True, slots=True)
class Absolute(Node):
    operand: Node


@dataclass(frozen=True, slots=True)
class Factorial(Node):
    operand: Node


@dataclass(frozen=True, slots=True)
class Percent(Node):
    operand: Node


@dataclass(frozen=True, slots=True)
class Degrees(Node):
    operand: Node


@dataclass(frozen=True, slots=True)
class Choose(Node):
    total: Node
    chosen: Node


@dataclass(frozen=True, slots=True)
class Function(Node):
    """ "ln", or one of `TRIGONOMETRIC` or `HYPERBOLIC`, with "arc" before it for its inverse."""

    name: str
    argument: Node


@dataclass(frozen=True, slots=True)
class Log(Node):
    """With no base, it is the logarithm to base 10."""

    argument: Node
    base: Node | None = None


@dataclass(frozen=True, slots=True)
class Call(Node):
    """A function that the question names: f(x), f'(2), f⁻¹(x) or, with no arguments, y''."""

    name: str
    arguments: tuple[Node, ...]
    primes: int = 0
    inverse: bool = False


@dataclass(frozen=True, slots=True)
class Combination(Node):
    """(f + g)(x). The operator is one of + - · / ∘, and the outer function comes first."""

    first: str
    operator: str
    second: str
    argument: Node | None = None


@dataclass(frozen=True, slots=True)
class Derivative(Node):
    """dy/dx is the derivative of the symbol y. Mixed partial derivatives nest."""

    operand: Node
    variable: Symbol
    order: int = 1
    partial: bool = False


@dataclass(frozen=True, slots=True)
class Integral(Node):
    integrand: Node
    variable: Symbol
    lower: Node | None = None
    upper: Node | None = None


@dataclass(frozen=True, slots=True)
class Evaluated(Node):
    """[F(x)] between two bounds."""

    operand: Node
    lower: Node
    upper: Node


@dataclass(frozen=True, slots=True)
class Limit(Node):
    operand: Node
    variable: Symbol
    target: Node
    side: str = ""  # "+" from above, "-" from below


@dataclass(frozen=True, slots=True)
class Summation(Node):
    term: Node
    index: Symbol
    lower: Node
    upper: Node


@dataclass(frozen=True, slots=True)
class Brackets(Node):
    """Brackets that the structure does not need, as in `2(3)`. Rules never meet one."""

    inner: Node


@dataclass(frozen=True, slots=True)
class Held(Leaf):
    """A part that rules treat as one letter and do not look inside, such as (x + 1)²."""

    inner: Node


@dataclass(frozen=True, slots=True)
class Opaque(Held):
    """Held for the length of one rule, so that 2 sin x + 3 sin x can be treated as 2u + 3u."""


@dataclass(frozen=True, slots=True)
class Relation(Node):
    left: Node
    right: Node
    sign: str = "="


@dataclass(frozen=True, slots=True)
class AnyOf(Node):
    options: tuple[Node, ...]


@dataclass(frozen=True, slots=True)
class AllOf(Node):
    """A system, or conditions joined by "and"."""

    parts: tuple[Node, ...]


@dataclass(frozen=True, slots=True)
class Chain(Node):
    """1 < x ≤ 5, with one sign between each two parts."""

    parts: tuple[Node, ...]
    signs: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Listing(Node):
    """Items with commas between them and no brackets around them."""

    items: tuple[Node, ...]


@dataclass(frozen=True, slots=True)
class Tuple(Node):
    """A point. (1, 2) is read as one even where it means an interval: see `as_interval`."""

    items: tuple[Node, ...]


@dataclass(frozen=True, slots=True)
class Set(Node):
    items: tuple[Node, ...]


@dataclass(frozen=True, slots=True)
class Interval(Node):
    lower: Node
    upper: Node
    lower_closed: bool = False
    upper_closed: bool = False


@dataclass(frozen=True, slots=True)
class Union(Node):
    parts: tuple[Node, ...]


@dataclass(frozen=True, slots=True)
class Ratio(Node):
    parts: tuple[Node, ...]


@dataclass(frozen=True, slots=True)
class Phrase(Node):
    """A result that is said in words."""

    words: str


PI, E, IMAGINARY = Constant("pi"), Constant("e"), Constant("i")
INFINITY, DOTS = Constant("infty"), Constant("ldots")
ZERO, ONE, TWO = (Number(Fraction(n)) for n in range(3))
NO_SOLUTION = Phrase("no solution")
NO_REAL_SOLUTION = Phrase("no real solution")
ALL_NUMBERS = Phrase("all real numbers")
UNDEFINED = Phrase("undefined")
TRIGONOMETRIC = ("sin", "cos", "tan", "sec", "csc", "cot")
HYPERBOLIC = tuple(f"{name}h" for name in TRIGONOMETRIC)


def walk(node: Node) -> Iterator[Node]:
    pending = [node]
    while pending:
        yield (current := pending.pop())
        if children := current.children():
            pending += children[::-1]


def transform(node: Node, change: Callable[[Node], Node]) -> Node:
    """Apply `change` to every node, from the leaves up."""
    if children := node.children():
        changed = [transform(child, change) for child in children]
        if not all(map(is_, changed, children)):
            node = node.with_children(changed)
    return change(node)


def substitute(node: Node, old: Node, new: Node) -> Node:
    return transform(node, lambda part: new if part == old else part)


def symbols(node: Node) -> set[Symbol]:
    return {part for part in walk(node) if isinstance(part, Symbol)}


def has_letters(node: Node) -> bool:
    """The index of a sum does not count."""
    if isinstance(node, Summation):
        return bool(symbols(node) - {node.index})
    return isinstance(node, Symbol) or any(map(has_letters, node.children()))


def terms_of(node: Node) -> tuple[Node, ...]:
    return node.terms if isinstance(node, Sum) else (node,)


def factors_of(node: Node) -> tuple[Node, ...]:
    return node.factors if isinstance(node, Product) else (node,)


def options_of(node: Node) -> tuple[Node, ...]:
    return tuple(node.children()) if isinstance(node, AnyOf | Listing) else (node,)


def as_interval(node: Node) -> Interval | None:
    match node:
        case Tuple((lower, upper)):
            return Interval(lower, upper)
    return node if isinstance(node, Interval) else None


def add(*terms: Node) -> Node:
    return Sum(terms) if len(terms) > 1 else terms[0] if terms else ZERO


def multiply(*factors: Node) -> Node:
    return Product(factors) if len(factors) > 1 else factors[0] if factors else ONE


def any_of(*options: Node) -> Node:
    return AnyOf(options) if len(options) > 1 else options[0]


def listed(*items: Node) -> Node:
    return Listing(items) if len(items) > 1 else items[0]


def negate(node: Node) -> Node:
    return node.operand if isinstance(node, Negative) else Negative(node)


def integer(value: int) -> Node:
    number = Number(Fraction(abs(value)))
    return Negative(number) if value < 0 else number


def as_integer(node: Node) -> int | None:
    """The value of a whole number written as one, with or without a minus sign."""
    sign, size = (-1, node.operand) if isinstance(node, Negative) else (1, node)
    if isinstance(size, Number) and size.value.denominator == 1:
        return sign * size.value.numerator
    return None


def each_sign(node: Node) -> list[Node]:
    """The node with minus and then plus for its ±, or just the node when it has none."""
    minus = transform(node, lambda n: Negative(n.operand) if isinstance(n, PlusMinus) else n)
    plus = transform(node, lambda n: n.operand if isinstance(n, PlusMinus) else n)
    return [node] if minus == plus else [minus, plus]
