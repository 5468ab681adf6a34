"""Draws a question's figure as SVG. docs/solver/figures.md lists the kinds and their fields.

To add a kind, write a `Figure` whose `paint` draws on the `Canvas` and says what it drew, and name
it in `KINDS`. The canvas places the labels and sizes the picture.
"""

from collections.abc import Mapping

from solver.skills.figures.angles import Angles, Bearings, Parallel
from solver.skills.figures.arithmetic import BarModel, NumberLine
from solver.skills.figures.axes import Axes
from solver.skills.figures.canvas import Canvas
from solver.skills.figures.charts import (
    BarChart,
    BoxPlot,
    CumulativeFrequency,
    Histogram,
    PieChart,
    Scatter,
    Table,
)
from solver.skills.figures.circles import Circle, CircleTheorem
from solver.skills.figures.circuits import Circuit
from solver.skills.figures.figure import Figure
from solver.skills.figures.mechanics import Beam, Forces, Wave
from solver.skills.figures.polygons import Polygon, Similar, Triangle
from solver.skills.figures.probability import Tree, Venn
from solver.skills.figures.solids import Solid

KINDS: dict[str, type[Figure]] = {
    "number_line": NumberLine,
    "bar_model": BarModel,
    "triangle": Triangle,
    "polygon": Polygon,
    "similar": Similar,
    "circle": Circle,
    "solid": Solid,
    "angles": Angles,
    "parallel": Parallel,
    "bearings": Bearings,
    "circle_theorem": CircleTheorem,
    "axes": Axes,
    "tree": Tree,
    "venn": Venn,
    "bar_chart": BarChart,
    "histogram": Histogram,
    "pie_chart": PieChart,
    "box_plot": BoxPlot,
    "scatter": Scatter,
    "cumulative_frequency": CumulativeFrequency,
    "table": Table,
    "forces": Forces,
    "beam": Beam,
    "wave": Wave,
    "circuit": Circuit,
}


def draw(spec: Mapping[str, object]) -> str:
    """One self-contained SVG. Raises ValueError if the spec describes no figure."""
    fields = dict(spec)
    kind = str(fields.pop("kind", ""))
    if kind not in KINDS:
        raise ValueError(f"A figure's kind is one of {', '.join(KINDS)}, not {kind!r}.")
    figure, canvas = KINDS[kind].model_validate(fields), Canvas()
    figure.paint(canvas)
    return canvas.svg(figure.description, "," if figure.decimal_mark == "comma" else ".")
