"""The marks that figures are made of, and the SVG that they become."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice

import drawsvg

from solver.skills.figures.geometry import UP, Box, Segment, arc, heading, polar, unit
from solver.skills.figures.labels import FONT, SMALL, Space, around, measure, touching

# Translucent, so that each reads on white and on black.
BLUE, ORANGE, GREEN = "#3b82f6", "#f59e0b", "#10b981"
COLOURS = (BLUE, ORANGE, GREEN, "#ec4899", "#8b5cf6", "#94a3b8")
INK = "currentColor"
MARGIN = 5


@dataclass(frozen=True)
class Label:
    text: str
    font: float
    anchor: complex
    direction: complex
    places: Sequence[complex]  # tried first, in order
    # Where each place must be seen from, with no line between. Failing that, the label goes
    # elsewhere, and a thin line leads from it to its anchor.
    views: Sequence[complex] = ()
    led: bool = False  # always has that line
    optional: bool = False  # is left out if none of them is free


def path(points: Iterable[complex]) -> str:
    return "M" + " ".join(f"{round(p.real, 1) + 0:g},{0 - round(p.imag, 1):g}" for p in points)


class Canvas:
    """Lines are drawn at once. Labels wait for `svg`, when all that they must avoid is known."""

    def __init__(self) -> None:
        self.elements: list[object] = []
        self.extent: list[complex] = []
        self.grid: list[Segment] = []
        self.labels: list[Label] = []
        self.sentences: list[str] = []
        self.space = Space()

    def say(self, sentence: str, given: object = True) -> None:
        """Adds to the text alternative, unless `given` is empty."""
        if given:
            self.sentences.append(sentence + ".")

    def line(self, *points: complex, dashed: bool = False, width: float | None = None) -> None:
        dashes = "5 4" if dashed else None
        self.elements.append(
            drawsvg.Path(path(points), stroke_dasharray=dashes, stroke_width=width)
        )
        self.extent += points
        self.space.add(points)

    def fill(self, points: Sequence[complex], colour: str = BLUE, opacity: float = 0.18) -> None:
        self.elements.append(
            drawsvg.Path(path(points) + "Z", fill=colour, fill_opacity=opacity, stroke="none")
        )

    def shape(self, points: Sequence[complex], colour: str = BLUE, opacity: float = 0.18) -> None:
        self.fill(points, colour, opacity)
        self.line(*points, points[0])

    def dot(self, at: complex, radius: float = 2.2, hollow: bool = False) -> None:
        self.elements.append(
            drawsvg.Circle(
                round(at.real, 1), round(-at.imag, 1), radius, fill=None if hollow else INK
            )
        )
        corners = Box.at(at, complex(2 * radius, 2 * radius)).corners
        self.extent += corners
        self.space.add([*corners, corners[0]])

    def head(self, tip: complex, direction: complex, size: float = 9) -> None:
        back = unit(direction) * size
        self.shape([tip, tip - back * polar(20), tip - back * polar(-20)], INK, 1)

    def arrow(self, tail: complex, tip: complex, width: float | None = None) -> None:
        self.line(tail, tip, width=width)
        self.head(tip, tip - tail)

    def dimension(self, a: complex, b: complex, text: str) -> None:
        """A double arrow, labelled on its right as seen from `a`."""
        if text:
            self.line(a, b, width=1)
            self.head(a, a - b, 6)
            self.head(b, b - a, 6)
            self.side(a, b, text)

    def brace(self, a: complex, b: complex, text: str) -> None:
        """A bracket that points to its right as seen from `a`."""
        if text:
            along, middle = unit(b - a) * 5, (a + b) / 2
            out = along * -1j
            point = (middle - along + out, middle + 2 * out, middle + along + out)
            self.line(a, a + along + out, *point, b - along + out, b, width=1.2)
            self.label(text, middle + 2 * out, out)

    def text(self, text: str, centre: complex, font: float = FONT) -> None:
        """A label that belongs at one spot, and so is placed before the others."""
        if text:
            self.labels.insert(0, Label(text, font, centre, UP, [centre]))

    def label(self, text: str, anchor: complex, direction: complex, font: float = FONT) -> None:
        if text:
            self.labels.append(Label(text, font, anchor, unit(direction), []))

    def numeral(self, text: str, tick: complex, direction: complex) -> None:
        """A number on an axis. It may cross the axis, but is left out sooner than moved along."""
        self.line(tick, tick + direction * 3, width=1)
        places = [touching(tick, way * direction, measure(text, SMALL), 4) for way in (1, -1)]
        self.labels.append(Label(text, SMALL, tick, direction, places, optional=True))

    def side(self, a: complex, b: complex, text: str, font: float = FONT) -> None:
        """Labels a segment, on its right as seen from `a` if there is room."""
        if text:
            out, size = unit(b - a) * -1j, measure(text, font)
            spots = [
                (a + (b - a) * share, way, gap)
                for way in (out, -out)
                for share in (0.5, 0.4, 0.6, 0.3, 0.7)
                for gap in (3, 8)
            ]
            places = [touching(spot, way, size, gap) for spot, way, gap in spots]
            views = [spot + way * 6 for spot, way, _ in spots]
            self.labels.append(Label(text, font, (a + b) / 2, out, places, views))

    def callout(self, text: str, spot: complex, direction: complex) -> None:
        """Labels a region that is too small to write in, with a line that leads to it."""
        if text:
            self.labels.append(Label(text, SMALL, spot, direction, [], led=True))

    def square(self, vertex: complex, start: float) -> None:
        a, b = polar(start, 9), polar(start + 90, 9)
        self.line(vertex + a, vertex + a + b, vertex + b, width=1.1)

    def angle(
        self, vertex: complex, start: float, sweep: float, text: str, radius: float = 20
    ) -> None:
        """Marks the angle that opens anticlockwise from `start`."""
        if not text:
            return
        if text == "90°" and abs(sweep - 90) < 0.01:
            self.square(vertex, start)
            return
        radius += max(0, 50 - sweep) / 3
        curve = arc(vertex, radius, start, sweep)
        self.fill([vertex, *curve], ORANGE, 0.3)
        self.line(*curve, width=1.1)
        turns = (0, sweep / 5, -sweep / 5, sweep / 3, -sweep / 3)
        middle = start + sweep / 2
        spots = [
            (polar(middle + turn), radius + distance)
            for reach in (range(10, 38, 4), range(38, 74, 4))
            for turn in turns
            for distance in reach
        ]
        places = [vertex + way * distance for way, distance in spots]
        views = [vertex + way * (radius + 1) for way, _ in spots]
        anchor = vertex + polar(middle, radius * 0.8)
        self.labels.insert(0, Label(text, FONT, anchor, polar(middle + 90), places, views))

    def corner(
        self, a: complex, vertex: complex, b: complex, text: str, reflex: bool = False
    ) -> None:
        """Marks the angle between two arms."""
        sweep = heading((b - vertex) / (a - vertex)) % 360
        if (sweep > 180) != reflex:
            a, sweep = b, 360 - sweep
        self.angle(vertex, heading(a - vertex), sweep, text)

    def ticks(self, a: complex, b: complex, count: int) -> None:
        """The dashes that mark sides as equal."""
        along = unit(b - a)
        for i in range(count):
            at = (a + b) / 2 + along * 4 * (i - (count - 1) / 2)
            self.line(at + along * 5j, at - along * 5j, width=1.2)

    def chevrons(self, a: complex, b: complex, count: int = 1, share: float = 0.5) -> None:
        """The arrowheads that mark lines as parallel."""
        along = unit(b - a)
        for i in range(count):
            tip = a + (b - a) * share + along * 6 * i
            self.line(tip - along * polar(35, 8), tip, tip - along * polar(-35, 8), width=1.2)

    def svg(self, description: str, decimal_mark: str) -> str:
        words = drawsvg.Group(fill=INK, text_anchor="middle", font_family="Arial, sans-serif")
        for given in self.labels:
            text = re.sub(r"(?<=\d)\.(?=\d)", decimal_mark, given.text)
            label = replace(given, text=re.sub(r"^-(?=\d)", "−", text))
            if (centre := self._place(label)) is None:
                continue
            lines = label.text.split("\n")
            for i, line in enumerate(lines):
                y = (i - (len(lines) - 1) / 2) * (label.font + 2) + 0.35 * label.font - centre.imag
                words.append(drawsvg.Text(line, label.font, round(centre.real, 1), round(y, 1)))
        box = Box.around([*self.extent, *chain.from_iterable(b.corners for b in self.space.boxes)])
        drawing = drawsvg.Drawing(
            round(box.right - box.left) + 2 * MARGIN,
            round(box.top - box.bottom) + 2 * MARGIN,
            origin=(round(box.left) - MARGIN, round(-box.top) - MARGIN),
            role="img",
        )
        # A title, and no aria-label, as drawsvg escapes text but not attributes.
        drawing.append_title(description or " ".join(self.sentences))
        if self.grid:
            rules = "".join(path(part) for line in self.grid for part in self._around_labels(*line))
            drawing.append(drawsvg.Path(rules, stroke=INK, stroke_opacity=0.25, stroke_width=0.8))
        pen = {"stroke": INK, "stroke_width": 1.6, "stroke_linejoin": "round", "fill": "none"}
        drawing.extend([drawsvg.Group(self.elements, **pen), words])
        return str(drawing.as_svg(header=""))

    def _place(self, label: Label) -> complex | None:
        size = measure(label.text, label.font)
        places: Iterable[complex] = label.places
        if label.views:
            seen = zip(label.views, places, strict=True)
            places = (place for view, place in seen if self.space.is_in_sight(view, place))
        centre = self.space.take(size, places)
        if centre is not None or label.optional:
            return centre
        start = label.anchor + label.direction * 12 * label.led
        places = around(start, label.direction, size)
        if label.views or label.led:
            # Prefer a place whose line crosses no other label.
            nearest = islice(around(start, label.direction, size), 90)
            boxes = self.space.boxes
            clear = (p for p in nearest if not any(b.clip(label.anchor, p) for b in boxes))
            places = chain(clear, places)
        centre = self.space.take(size, places)
        if centre is not None and (label.views or label.led):
            edge = Box.at(centre, size).clip(label.anchor, centre)
            self.line(label.anchor, edge[0] if edge else centre, width=0.7)
        return centre

    def _around_labels(self, a: complex, b: complex) -> list[Segment]:
        """A grid line, with a gap at each label."""
        gaps = [gap for box in self.space.boxes if (gap := box.clip(a, b))]
        ends = [a, *chain.from_iterable(sorted(gaps, key=lambda gap: abs(gap[0] - a))), b]
        return list(zip(ends[::2], ends[1::2], strict=True))
