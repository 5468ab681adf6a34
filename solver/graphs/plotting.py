"""Plots a function as at school: from a table of values."""

from dataclasses import dataclass
from itertools import pairwise

from solver.answer import Curve, FinalAnswer, Graph, Point, Step
from solver.errors import Unsolved
from solver.maths import numeric
from solver.notation import tree
from solver.notation.printer import inline, latex
from solver.notation.tree import Node, Relation, Symbol
from solver.topics.problem import Problem
from solver.topics.topic import Worked

_ROWS = 5
_WIDTHS = (4, 10, 40, 200)  # half of each window that is tried, until one shows the curve's turns
_LOOKS = 40
PLACES = 3


@dataclass(frozen=True)
class Plot(Problem):
    functions: tuple[Node, ...]
    variable: Symbol
    span: tuple[Node, Node] | None = None

    def statement(self) -> str:
        curves = " and ".join(inline(Relation(Symbol("y"), each)) for each in self.functions)
        span = self.span and f" from {inline(self.span[0])} to {inline(self.span[1])}"
        return f"Plot {curves}{span or ''}."

    def height(self, function: Node, place: float) -> float | None:
        return numeric.real_value(function, {self.variable: place})

    def window(self) -> tuple[float, float]:
        if self.span:
            start, end = map(numeric.real_value, self.span)
            if start is None or end is None or start >= end:
                raise Unsolved("The graph must end after it starts.", understood=0.9)
            return start, end
        if any(
            isinstance(p, tree.Function) and p.name != "ln"
            for f in self.functions
            for p in tree.walk(f)
        ):
            return -8, 8
        width = max(min(_WIDTHS, key=lambda w: -self._features(f, w)) for f in self.functions)
        return -width, width

    def _features(self, function: Node, width: int) -> int:
        """How often the curve crosses the axis or turns within this distance of the origin."""
        places = (width * (2 * index / _LOOKS - 1) + 0.013 for index in range(_LOOKS + 1))
        heights = [h for place in places if (h := self.height(function, place)) is not None]
        rises = [after - before for before, after in pairwise(heights)]
        changes = (a * b < 0 for each in (heights, rises) for a, b in pairwise(each))
        return sum(changes) + bool(heights)

    def table(self, function: Node) -> list[Point]:
        start, end = self.window()
        places = (round(start + (end - start) * row / (_ROWS - 1), PLACES) for row in range(_ROWS))
        heights = ((place, self.height(function, place)) for place in places)
        return [
            Point(x=x, y=round(y, PLACES) + 0.0)
            for x, y in heights
            if y is not None and abs(y) < 1e9
        ]


def work(problem: Plot) -> Worked:
    tables = [problem.table(function) for function in problem.functions]
    if not all(tables):
        raise Unsolved("I found no point of that curve. Say where to plot it, as in “from 0 to 5”.")
    x = inline(problem.variable)
    steps = [
        Step(
            rule="make_table",
            text=f"Work out {inline(function)} for some values of {x}, to {PLACES} decimal places.",
            latex=_as_table(latex(problem.variable), table),
            hint=f"Choose a few values of {x}, and work out the height of the curve at each.",
        )
        for function, table in zip(problem.functions, tables, strict=True)
    ]
    points = r",\ ".join(f"({_number(p.x)}, {_number(p.y)})" for table in tables for p in table)
    text = "Plot the points, and draw the curve through them."
    steps.append(
        Step(rule="plot_points", text=text, latex=points, hint="Put each row on the axes.")
    )
    return Worked(FinalAnswer(latex=points), tuple(steps), ("graphs",))


def plotted(problem: Plot) -> Graph:
    start, end = problem.window()
    tables = [problem.table(function) for function in problem.functions]
    through = ["; ".join(f"({_number(p.x)}, {_number(p.y)})" for p in table) for table in tables]
    return Graph(
        description=" ".join(f"A curve through {each}." for each in through),
        curves=tuple(
            Curve(y=latex(function), label=f"curve {number}")
            for number, function in enumerate(problem.functions, 1)
        ),
        start=start,
        end=end,
        variable=latex(problem.variable),
        x_label=problem.variable.name,
        points=() if tables[1:] else tuple(tables[0]),
    )


def _as_table(name: str, points: list[Point]) -> str:
    xs, ys = (" & ".join(_number(getattr(point, axis)) for point in points) for axis in "xy")
    return (
        rf"\begin{{array}}{{c|{'c' * len(points)}}} {name} & {xs} \\ \hline y & {ys} \end{{array}}"
    )


def _number(value: float) -> str:
    return f"{value:.{PLACES}f}".rstrip("0").rstrip(".")
