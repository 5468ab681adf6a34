"""Turns a graph's formulas into points. They are read by our own grammar, whoever wrote them."""

from solver.answer import Graph, Samples
from solver.errors import Unsolved
from solver.maths import numeric
from solver.notation import tree
from solver.notation.parser import parse

POINTS = 241
_LARGEST = 1e100


def sample(graph: Graph) -> list[Samples]:
    if not -_LARGEST < graph.start < graph.end < _LARGEST:
        raise Unsolved("The graph must end after it starts.")
    step = (graph.end - graph.start) / (POINTS - 1)
    places = [graph.start + index * step for index in range(POINTS)]
    return [
        Samples(
            xs=_values(curve.x, graph.variable, places) if curve.x else tuple(places),
            ys=_values(curve.y, graph.variable, places),
        )
        for curve in graph.curves
    ]


def _values(formula: str, variable: str, places: list[float]) -> tuple[float | None, ...]:
    letter, node = parse(variable).node, parse(formula).node
    if not isinstance(letter, tree.Symbol) or tree.symbols(node) - {letter}:
        raise Unsolved(f"“{formula}” must have no letter but the graph's variable.")
    values = (numeric.real_value(node, {letter: place}) for place in places)
    drawable = tuple(v if v is not None and abs(v) < _LARGEST else None for v in values)
    if all(value is None for value in drawable):
        raise Unsolved(f"“{formula}” has no value anywhere on the graph.")
    return drawable
