from dataclasses import dataclass
from enum import StrEnum

from solver.notation import tree
from solver.notation.printer import inline
from solver.notation.tree import Node, Relation, Symbol
from solver.topics.equations.problems import listed
from solver.topics.problem import Problem

X, Y = Symbol("x"), Symbol("y")
PARALLEL, PERPENDICULAR, NEITHER, SAME_LINE, EVEN, ODD, NONE = map(
    tree.Phrase, ("parallel", "perpendicular", "neither", "the same line", "even", "odd", "none")
)


class Task(StrEnum):
    """What a question can ask for, in the words of the reading."""

    SLOPE = "slope"
    DISTANCE = "distance"
    MIDPOINT = "midpoint"
    X_INTERCEPT = "x-intercepts"
    Y_INTERCEPT = "y-intercepts"
    CENTRE = "centre"
    RADIUS = "radius"
    DOMAIN = "domain"
    RANGE = "range"
    INVERSE = "inverse"
    VERTEX = "vertex"
    AXIS = "axis of symmetry"
    MAXIMUM = "maximum value"
    MINIMUM = "minimum value"
    EXTREME = "maximum or minimum value"
    VERTEX_FORM = "vertex form"
    PARITY = "symmetry (even, odd or neither)"
    VERTICAL_ASYMPTOTE = "vertical asymptotes"
    HORIZONTAL_ASYMPTOTE = "horizontal asymptote"


class LineForm(StrEnum):
    SLOPE_INTERCEPT = "in slope–intercept form"
    POINT_SLOPE = "in point–slope form"
    STANDARD = "in the form $Ax + By = C$"
    GENERAL = "in the form $ax + by + c = 0$"


@dataclass(frozen=True)
class Point:
    x: Node
    y: Node

    @property
    def node(self) -> Node:
        return tree.Tuple((self.x, self.y))


@dataclass(frozen=True)
class Definition:
    """f(x) = …, or y = … when the name is y."""

    name: str
    letter: Symbol
    formula: Node
    within: tree.Interval | None = None

    @property
    def left(self) -> Node:
        return Y if self.name == "y" else tree.Call(self.name, (self.letter,))

    def at(self, argument: Node) -> Node:
        return tree.substitute(self.formula, self.letter, argument)

    def __str__(self) -> str:
        within = f" on {inline(self.within)}" if self.within else ""
        return inline(Relation(self.left, self.formula)) + within


@dataclass(frozen=True)
class Neighbour:
    """A line that the one in question is parallel or perpendicular to."""

    line: Relation
    perpendicular: bool

    def __str__(self) -> str:
        return f"{'perpendicular' if self.perpendicular else 'parallel'} to {inline(self.line)}"


@dataclass(frozen=True)
class TwoPoints(Problem):
    task: Task
    first: Point
    second: Point
    places: int | None = None  # to which a distance is rounded

    def statement(self) -> str:
        link = {Task.SLOPE: "of the line through", Task.DISTANCE: "between"}.get(self.task, "of")
        rounding = "" if self.places is None else f", rounded to {self.places} d.p"
        return (
            f"Find the {self.task} {link} {listed([self.first.node, self.second.node])}{rounding}."
        )


@dataclass(frozen=True)
class NeighbourSlope(Problem):
    neighbour: Neighbour

    def statement(self) -> str:
        return f"Find the slope of a line {self.neighbour}."


@dataclass(frozen=True)
class FindLine(Problem):
    """Through two points, or through one with a `slope` or a `neighbour`.

    A `bisector` is perpendicular to the segment between its two points, and cuts it in half.
    """

    points: tuple[Point, ...]
    slope: Node | None = None
    neighbour: Neighbour | None = None
    bisector: bool = False
    form: LineForm | None = None

    def statement(self) -> str:
        parts = [
            "Find the equation of the",
            "perpendicular bisector of" if self.bisector else "line through",
            listed([point.node for point in self.points]),
            self.slope and f"with slope {inline(self.slope)}",
            self.neighbour,
            self.form,
        ]
        return " ".join(str(part) for part in parts if part) + "."


@dataclass(frozen=True)
class RewriteLine(Problem):
    equation: Relation
    form: LineForm

    def statement(self) -> str:
        return f"Write {inline(self.equation)} {self.form}."


@dataclass(frozen=True)
class CompareLines(Problem):
    first: Relation
    second: Relation

    def statement(self) -> str:
        return f"Are {listed([self.first, self.second])} parallel, perpendicular or neither?"


@dataclass(frozen=True)
class FindCircle(Problem):
    """With a `radius`, or `through` a point."""

    centre: Point
    radius: Node | None = None
    through: Point | None = None

    def statement(self) -> str:
        size = f"through {inline(self.through.node)}" if self.through else ""
        size = f"and radius {inline(self.radius)}" if self.radius else size
        return f"Find the equation of the circle with centre {inline(self.centre.node)} {size}."


@dataclass(frozen=True)
class OfGraph(Problem):
    """A feature of the graph of an equation in x and y."""

    task: Task
    equation: Relation
    as_values: bool = False  # an intercept as y = 3, and not as (0, 3)

    def statement(self) -> str:
        values = "values of the " * self.as_values
        return f"Find the {values}{self.task} of {inline(self.equation)}."


@dataclass(frozen=True)
class OfFunction(Problem):
    task: Task
    function: Definition

    def statement(self) -> str:
        return f"Find the {self.task} of {self.function}."


@dataclass(frozen=True)
class OfPairs(Problem):
    task: Task
    pairs: tuple[Point, ...]

    def statement(self) -> str:
        pairs = tree.Set(tuple(pair.node for pair in self.pairs))
        return f"Find the {self.task} of the relation {inline(pairs)}."


@dataclass(frozen=True)
class Evaluate(Problem):
    target: Node
    functions: tuple[Definition, ...]

    def statement(self) -> str:
        return f"Find {inline(self.target)}, where {' and '.join(map(str, self.functions))}."


@dataclass(frozen=True)
class Several(Problem):
    """Things asked for in one breath, such as the domain and the range. Each has a label."""

    parts: tuple[tuple[str, Problem], ...]

    def statement(self) -> str:
        return " ".join(problem.statement() for _, problem in self.parts)
