"""Draws a graph as SVG."""

from io import StringIO
from threading import Lock
from typing import Any

import numpy as np
from numpy.typing import NDArray

from solver import client as solver
from solver.answer import Graph

_COLOURS = ("#3347b0", "#b0451c", "#16705a", "#7a3aa0")
_DASHES = ("-", "--", "-.", ":")  # so that colour is not the only difference
_STEEP = 4  # times the height of most of a curve: beyond it, it is nearing an asymptote
_drawing = Lock()  # Matplotlib is not thread-safe

Line = tuple[NDArray[np.float64], NDArray[np.float64]]


def svg(graph: Graph) -> str:
    """Raises `NoAnswer`."""
    lines = [(np.array(s.xs, float), np.array(s.ys, float)) for s in solver.sample(graph)]
    with _drawing:
        from matplotlib.figure import Figure  # most processes never draw

        figure = Figure(figsize=(4.5, 3), layout="constrained")
        _draw(figure.add_subplot(), graph, lines)
        figure.savefig(text := StringIO(), format="svg", metadata={"Date": None, "Creator": None})
    return text.getvalue()


def _draw(axes: Any, graph: Graph, lines: list[Line]) -> None:
    view = _y_limits(np.concatenate([ys for _, ys in lines]))
    for curve, (xs, ys), colour, dashes in zip(
        graph.curves, lines, _COLOURS, _DASHES, strict=False
    ):
        if view:  # a line would join the two branches across the asymptote
            ys[1:][np.abs(np.diff(ys)) > view[1] - view[0]] = np.nan
        axes.plot(xs, ys, dashes, color=colour, label=_as_text(curve.label))
    if graph.shaded:
        xs, ys = lines[0]
        within = (xs >= graph.shaded[0]) & (xs <= graph.shaded[1])
        below = lines[1][1] if lines[1:] else 0
        axes.fill_between(xs, ys, below, where=within, color=_COLOURS[0], alpha=0.2)
    for point in graph.points:
        axes.plot(point.x, point.y, "o", color="black", markersize=4)
        place = f"({point.x:.4g}, {point.y:.4g})".replace("-", "−")
        axes.annotate(place, (point.x, point.y), (5, 5), textcoords="offset points", fontsize=9)
    axes.set(xlabel=_as_text(graph.x_label), ylabel=_as_text(graph.y_label))
    axes.set(xlim=axes.get_xlim(), ylim=view or axes.get_ylim())
    axes.axhline(0, color="black", linewidth=0.6)
    axes.axvline(0, color="black", linewidth=0.6)
    axes.grid(alpha=0.3)
    if len(lines) > 1 and any(curve.label for curve in graph.curves):
        axes.legend()


def _y_limits(ys: NDArray[np.float64]) -> tuple[float, float] | None:
    low, high = np.nanpercentile(ys, [8, 92])
    height = high - low
    if not height or np.nanmax(ys) - np.nanmin(ys) < _STEEP * height:
        return None
    return max(low - height, np.nanmin(ys) - height / 10), min(
        high + height, np.nanmax(ys) + height / 10
    )


def _as_text(label: str) -> str:
    """Matplotlib would typeset what is between dollar signs."""
    return label.replace("$", r"\$")
