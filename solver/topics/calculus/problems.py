from dataclasses import dataclass
from enum import StrEnum

from solver.maths.rounding import Rounding
from solver.notation import tree
from solver.notation.printer import latex
from solver.notation.tree import Node, Relation, Symbol
from solver.topics.calculus.options import Method
from solver.topics.problem import Problem

X, Y, R, THETA = map(Symbol, ("x", "y", "r", "theta"))
Values = tuple[tuple[Symbol, Node], ...]


@dataclass(frozen=True, kw_only=True)
class CalculusProblem(Problem):
    method: Method | None = None
    rounding: Rounding | None = None
    constants: frozenset[Symbol] = frozenset()  # letters that are taken to be positive numbers

    def task(self) -> str:
        raise NotImplementedError

    def statement(self) -> str:
        task = self.task()
        sentence = ", ".join(str(part) for part in (task, self.method, self.rounding) if part)
        if self.constants:
            names = ", ".join(sorted(_maths(constant) for constant in self.constants))
            sentence += f". I take {names} to be constant and positive"
        return sentence + "."


def _maths(*nodes: Node) -> str:
    return " and ".join(f"${latex(node)}$" for node in nodes)


def _where(word: str, values: Values) -> str:
    return f" {word} {_maths(*(Relation(*pair) for pair in values))}" if values else ""


def derivative_of(node: Node, variables: tuple[Symbol, ...], partial: bool = False) -> Node:
    if len(set(variables)) == 1:
        return tree.Derivative(node, variables[0], len(variables), partial)
    for variable in variables:
        node = tree.Derivative(node, variable, 1, partial)
    return node


@dataclass(frozen=True)
class FindLimit(CalculusProblem):
    limit: tree.Limit
    whole_numbers: bool = False  # the limit of a sequence

    def task(self) -> str:
        return f"Find {_maths(self.limit)}" + " through whole numbers" * self.whole_numbers


@dataclass(frozen=True)
class FindJointLimit(CalculusProblem):
    function: Node
    at: Values

    def limit_of(self, node: Node) -> str:
        letters, point = (latex(tree.Tuple(items)) for items in zip(*self.at, strict=True))
        operand = tree.Brackets(node) if isinstance(node, tree.Sum) else node
        return rf"\lim_{{{letters} \to {point}}} {latex(operand)}"

    def task(self) -> str:
        return f"Find ${self.limit_of(self.function)}$"


@dataclass(frozen=True)
class Differentiate(CalculusProblem):
    function: Node
    variables: tuple[Symbol, ...]  # in the order in which they are used
    at: Values = ()
    inner: Values = ()  # letters that are themselves functions of the variable

    def composed(self) -> Node:
        meanings: dict[Node, Node] = dict(self.inner)
        return tree.transform(self.function, lambda node: meanings.get(node, node))

    def task(self) -> str:
        partial = len(free_letters(self.composed()) | set(self.variables)) > 1
        asked = _maths(derivative_of(self.function, self.variables, partial))
        return f"Find {asked}{_where('with', self.inner)}{_where('at', self.at)}"


@dataclass(frozen=True)
class DifferentiateImplicitly(CalculusProblem):
    equation: Relation
    dependent: Symbol
    variable: Symbol
    order: int = 1
    at: Values = ()

    def asked(self) -> Node:
        partial = len(tree.symbols(self.equation)) > 2
        return tree.Derivative(self.dependent, self.variable, self.order, partial)

    def task(self) -> str:
        return f"Find {_maths(self.asked())} where {_maths(self.equation)}{_where('at', self.at)}"


@dataclass(frozen=True)
class DifferentiateParametric(CalculusProblem):
    x: Node
    y: Node
    parameter: Symbol
    order: int = 1
    at: Values = ()

    def task(self) -> str:
        curve = _where("where", ((X, self.x), (Y, self.y)))
        return f"Find {_maths(tree.Derivative(Y, X, self.order))}{curve}{_where('at', self.at)}"


Slope = Differentiate | DifferentiateImplicitly | DifferentiateParametric


class Line(StrEnum):
    TANGENT = "tangent line"
    NORMAL = "normal line"
    LINEARISATION = "linear approximation"


@dataclass(frozen=True)
class FindLine(CalculusProblem):
    line: Line
    slope: Slope

    def axes(self) -> tuple[Symbol, Symbol]:
        return (self.slope.variables[0] if isinstance(self.slope, Differentiate) else X), Y

    def coordinates(self) -> tuple[Node, Node]:
        """Of a point on the curve, in the letters that `slope.at` gives values to."""
        match self.slope:
            case Differentiate(variables=variables):
                return variables[0], self.slope.composed()
            case DifferentiateParametric(x, y):
                return x, y
        return X, Y

    def task(self) -> str:
        match self.slope:
            case Differentiate(function):
                curve = _maths(Relation(Y, function))
            case DifferentiateImplicitly(equation):
                curve = _maths(equation)
            case DifferentiateParametric(x, y):
                curve = _maths(Relation(X, x), Relation(Y, y))
        return f"Find the {self.line} to {curve}{_where('at', self.slope.at)}"


@dataclass(frozen=True)
class FindTangentPlane(CalculusProblem):
    surface: Relation
    at: Values  # x, y and z

    def task(self) -> str:
        return f"Find the tangent plane to {_maths(self.surface)}{_where('at', self.at)}"


class Feature(StrEnum):
    CRITICAL = "critical numbers"
    STATIONARY = "stationary points"
    LOCAL_MAXIMA = "local maxima"
    LOCAL_MINIMA = "local minima"
    LOCAL_EXTREMA = "local maxima and minima"
    INFLECTION = "points of inflection"
    MAXIMUM = "greatest value"
    MINIMUM = "least value"
    EXTREMES = "least and greatest values"
    INCREASING = "intervals of increase"
    DECREASING = "intervals of decrease"
    CONCAVE_UP = "intervals of upward concavity"
    CONCAVE_DOWN = "intervals of downward concavity"


GLOBAL_FEATURES = (Feature.MAXIMUM, Feature.MINIMUM, Feature.EXTREMES)
BENDING = (Feature.INFLECTION, Feature.CONCAVE_UP, Feature.CONCAVE_DOWN)
INTERVAL_SIGNS = {
    Feature.INCREASING: 1,
    Feature.DECREASING: -1,
    Feature.CONCAVE_UP: 1,
    Feature.CONCAVE_DOWN: -1,
}


@dataclass(frozen=True)
class Span:
    variable: Symbol
    lower: Node
    upper: Node

    def __str__(self) -> str:
        return f"from {_maths(Relation(self.variable, self.lower))} to {_maths(self.upper)}"


@dataclass(frozen=True)
class FindFeature(CalculusProblem):
    feature: Feature
    function: Node
    variable: Symbol
    span: Span | None = None
    positions: bool = False  # only where the points are, and not their heights

    def task(self) -> str:
        only = f"{_maths(self.variable)}-coordinates of the " * self.positions
        return (
            f"Find the {only}{self.feature} of {_maths(self.function)} {self.span or ''}".rstrip()
        )


@dataclass(frozen=True)
class Integrate(CalculusProblem):
    integral: tree.Integral
    substitution: Relation | None = None

    def task(self) -> str:
        given = f" with {_maths(self.substitution)}" if self.substitution else ""
        return f"Find {_maths(self.integral)}{given}"


@dataclass(frozen=True)
class UseFacts(CalculusProblem):
    """The functions have no formulas: only some limits, integrals or values are known."""

    asked: tree.Limit | tree.Integral | tree.Derivative
    facts: tuple[Relation, ...]
    at: Values = ()

    def task(self) -> str:
        return f"Find {_maths(self.asked)}{_where('at', self.at)}, given that {_maths(*self.facts)}"


@dataclass(frozen=True)
class FindAverage(CalculusProblem):
    function: Node
    span: Span

    def task(self) -> str:
        return f"Find the average value of {_maths(self.function)} {self.span}"


@dataclass(frozen=True)
class MeasureRegion(CalculusProblem):
    """The area of a region or, with an axis, the volume that it sweeps out."""

    boundaries: tuple[Relation, ...]
    axis: Relation | None = None
    first_quadrant: bool = False
    span: Span | None = None
    sides: tuple[tuple[str, Relation], ...] = ()  # "above", "below", "left" or "right" of a curve

    def task(self) -> str:
        region = f"the region bounded by {_maths(*self.boundaries)}"
        region += f" {self.span}" if self.span else ""
        for word, curve in self.sides:
            region += f", {word}{' of' * (word in ('left', 'right'))} {_maths(curve)}"
        region += " in the first quadrant" * self.first_quadrant
        if self.axis:
            return f"Find the volume made by revolving {region} about {_maths(self.axis)}"
        return f"Find the area of {region}"


@dataclass(frozen=True)
class MeasureCurve(CalculusProblem):
    """The length of a curve or, with an axis, the area of the surface that it sweeps out."""

    coordinates: Values  # those that are functions of the span's variable; r for a polar curve
    span: Span | None  # None for once round a polar curve
    axis: Relation | None = None

    def coordinate(self, name: Node) -> Node:
        given: dict[Node, Node] = dict(self.coordinates)
        if R in given:
            return tree.multiply(given[R], tree.Function("cos" if name == X else "sin", THETA))
        return given.get(name, name)

    def task(self) -> str:
        curve = (
            f"{_maths(*(Relation(*pair) for pair in self.coordinates))} {self.span or 'once round'}"
        )
        if self.axis:
            return (
                f"Find the area of the surface made by revolving {curve} about {_maths(self.axis)}"
            )
        return f"Find the length of the curve {curve}"


class Loop(StrEnum):
    PETAL = "one petal of"
    INNER = "the inner loop of"


@dataclass(frozen=True)
class FindPolarArea(CalculusProblem):
    inside: tuple[Node, ...]  # each curve is its radius, as a function of θ
    span: Span | None = None
    outside: Node | None = None
    loop: Loop | None = None

    def task(self) -> str:
        curves = _maths(*(Relation(Symbol("r"), radius) for radius in self.inside))
        outside = self.outside and f"and outside {_maths(Relation(Symbol('r'), self.outside))}"
        parts = ("Find the area inside", self.loop, curves, outside, self.span)
        return " ".join(str(part) for part in parts if part)


@dataclass(frozen=True)
class Condition:
    order: int
    position: Node
    value: Node


@dataclass(frozen=True)
class SolveDifferentialEquation(CalculusProblem):
    """In `equation`, each derivative is a `Derivative` of the symbol `unknown`."""

    equation: Relation
    unknown: Symbol
    variable: Symbol
    conditions: tuple[Condition, ...] = ()

    def order(self) -> int:
        return max(n.order for n in tree.walk(self.equation) if isinstance(n, tree.Derivative))

    def rates(self) -> list[Symbol]:
        """Letters that stand for the first derivative, the second and so on."""
        return [Symbol(f"rate_{order + 1}") for order in range(self.order())]

    def with_rates(self, node: Node) -> Node:
        rates = self.rates()
        return tree.transform(
            node, lambda n: rates[n.order - 1] if isinstance(n, tree.Derivative) else n
        )

    def residual(self) -> Node:
        return self.with_rates(tree.add(self.equation.left, tree.Negative(self.equation.right)))

    def task(self) -> str:
        name = self.unknown.name
        given = [
            Relation(tree.Call(name, (c.position,), c.order), c.value) for c in self.conditions
        ]
        return f"Solve {_maths(self.equation)}" + f" with {_maths(*given)}" * bool(given)


@dataclass(frozen=True)
class SumSeries(CalculusProblem):
    series: tree.Summation

    def task(self) -> str:
        return f"Find {_maths(self.series)}"


@dataclass(frozen=True)
class FindTaylorPolynomial(CalculusProblem):
    function: Node
    variable: Symbol
    centre: Node
    degree: int

    def task(self) -> str:
        about = _maths(Relation(self.variable, self.centre))
        return (
            f"Find the Taylor polynomial of degree {self.degree} "
            f"for {_maths(self.function)} about {about}"
        )


def free_letters(node: Node) -> set[Symbol]:
    """The letters that the value depends on."""
    match node:
        case Symbol():
            return {node}
        case tree.Integral(body, bound, Node() as a, Node() as b) | tree.Summation(
            body, bound, a, b
        ):
            return free_letters(body) - {bound} | free_letters(a) | free_letters(b)
        case tree.Limit(body, bound, target):
            return free_letters(body) - {bound} | free_letters(target)
    return {letter for child in node.children() for letter in free_letters(child)}
