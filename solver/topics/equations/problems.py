from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from solver.maths.rounding import Rounding
from solver.notation import tree
from solver.notation.printer import inline
from solver.notation.tree import Interval, Node, Relation, Symbol
from solver.topics.problem import Problem

# What a quadratic has, by how many real solutions that is.
NATURES = tuple(
    map(tree.Phrase, ("no real solution", "one repeated real solution", "two real solutions"))
)
YES, NO = tree.Phrase("yes"), tree.Phrase("no")


class Method(StrEnum):
    """A method that a question can ask for, in the words of the reading."""

    FACTORING = "by factoring"
    SQUARE_ROOTS = "by taking square roots"
    COMPLETING_THE_SQUARE = "by completing the square"
    FORMULA = "using the quadratic formula"
    SUBSTITUTION = "by substitution"
    ELIMINATION = "by elimination"
    GAUSSIAN = "by Gaussian elimination"
    CRAMER = "using Cramer's rule"
    MATRICES = "using matrices"
    GRAPHING = "by graphing"
    CLEARING_DECIMALS = "by clearing the decimals"
    CLEARING_FRACTIONS = "by clearing the fractions"
    CROSS_MULTIPLYING = "by cross-multiplying"
    RATIONAL_ROOTS = "using the rational root theorem"
    LIKE_BASES = "using like bases"
    LOGARITHMS = "using logarithms"


class NumberSet(StrEnum):
    REAL = "over the real numbers"
    COMPLEX = "over the complex numbers"


def _sentence(*parts: object) -> str:
    return " ".join(str(part) for part in parts if part) + "."


@dataclass(frozen=True)
class SolveEquation(Problem):
    """Any other letter in the equation is a constant, so this also rearranges a formula."""

    equation: Relation
    unknown: Symbol
    method: Method | None = None
    numbers: NumberSet | None = None
    within: Interval | None = None
    degrees: bool | None = None  # None unless the unknown is an angle
    rounding: Rounding | None = None
    given: tuple[Relation, ...] = ()  # values of the other letters
    classify: bool = False  # as conditional, an identity or a contradiction

    @property
    def quadratic_method(self) -> Method | None:
        """The method, if it is one that finishes a quadratic."""
        finishing = (
            Method.FACTORING,
            Method.SQUARE_ROOTS,
            Method.COMPLETING_THE_SQUARE,
            Method.FORMULA,
        )
        return self.method if self.method in finishing else None

    def with_values(self) -> Relation:
        left, right = self.equation.left, self.equation.right
        for fact in self.given:
            left, right = (tree.substitute(side, fact.left, fact.right) for side in (left, right))
        return Relation(left, right)

    def statement(self) -> str:
        return _sentence(
            f"Solve {inline(self.equation)} for {inline(self.unknown)}",
            self.given and f"when {listed(self.given)}",
            self.within and f"in {inline(self.within)}",
            self.degrees is not None and ("in degrees" if self.degrees else "in radians"),
            self.numbers,
            self.method,
            self.rounding,
            self.classify and "and classify it",
        )


@dataclass(frozen=True)
class SolveInequality(Problem):
    inequality: Node  # one, a chain, or several joined by "and" or "or"
    unknown: Symbol
    as_intervals: bool = False
    method: Method | None = None
    number_line: bool = False

    def statement(self) -> str:
        return _sentence(
            f"Solve {inline(self.inequality)} for {inline(self.unknown)}",
            self.method,
            self.number_line and "on a number line",
            self.as_intervals and "in interval notation",
        )


@dataclass(frozen=True)
class SolveSystem(Problem):
    equations: tuple[Relation, ...]
    unknowns: tuple[Symbol, ...]
    method: Method | None = None
    rounding: Rounding | None = None

    def statement(self) -> str:
        equations, unknowns = map(listed, (self.equations, self.unknowns))
        return _sentence(f"Solve {equations} together for {unknowns}", self.method, self.rounding)


class OfRoots(StrEnum):
    SUM = "the sum of the solutions"
    PRODUCT = "the product of the solutions"
    LARGEST = "the largest solution"
    SMALLEST = "the smallest solution"


@dataclass(frozen=True)
class UseSolutions(Problem):
    """Something that follows from the real solutions: "if 3x - 5 = 16, what is 2x + 1?" """

    equations: tuple[Relation, ...]
    unknowns: tuple[Symbol, ...]
    wanted: Node | OfRoots
    within: Interval | None = None

    def statement(self) -> str:
        wanted = self.wanted if isinstance(self.wanted, OfRoots) else inline(self.wanted)
        return _sentence(
            f"Find {wanted}, given that {listed(self.equations)}",
            self.within and f"with {inline(self.unknowns[0])} in {inline(self.within)}",
        )


@dataclass(frozen=True)
class Discriminant(Problem):
    """The discriminant of a quadratic or, with `nature`, what it says about the solutions."""

    equation: Relation
    unknown: Symbol
    nature: bool = False

    def statement(self) -> str:
        if self.nature:
            return f"Find the number and kind of the solutions of {inline(self.equation)}."
        return f"Find the discriminant of {inline(self.equation)}."


@dataclass(frozen=True)
class TrySolution(Problem):
    """Whether given values fit an equation, an inequality or a system."""

    claim: Node
    values: tuple[Relation, ...]

    def statement(self) -> str:
        return f"Determine whether {listed(self.values)} is a solution of {inline(self.claim)}."


def listed(nodes: Sequence[Node], joint: str = "and") -> str:
    *first, last = map(inline, nodes)
    return f"{', '.join(first)} {joint} {last}" if first else last
