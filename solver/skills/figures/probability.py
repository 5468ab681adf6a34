"""Probability trees and Venn diagrams."""

import math
import textwrap

from pydantic import Field

from solver.skills.figures.canvas import COLOURS, Canvas
from solver.skills.figures.figure import Figure, padded
from solver.skills.figures.geometry import UP, Box, arc, polar
from solver.skills.figures.labels import SMALL, measure


class Tree(Figure):
    """`labels` has a list for each stage, with its branches from top to bottom."""

    outcomes: tuple[tuple[str, ...], ...] = Field(min_length=1, max_length=3)
    labels: tuple[tuple[str, ...], ...] = ()
    headings: tuple[str, ...] = ()

    def paint(self, canvas: Canvas) -> None:
        stages = len(self.outcomes)
        height = 52 * math.prod(map(len, self.outcomes))
        widths = [measure("\n".join(names), SMALL).real + 6 for names in self.outcomes]
        reach = min(110, max(65, (340 - sum(widths)) / stages))
        headings, x = padded(self.headings, stages, ""), 0.0
        nodes = [(complex(0, -height / 2), "")]
        canvas.say("A tree diagram")
        for stage, texts in enumerate(padded(self.labels, stages, ())):
            names = self.outcomes[stage]
            count = len(nodes) * len(names)
            labels, parents, nodes = padded(texts, count, ""), nodes, []
            canvas.text(headings[stage], x + reach * 0.8 + 14j, SMALL)
            canvas.say(f"Stage {stage + 1}{headings[stage] and ', '}{headings[stage]}")
            for i, text in enumerate(labels):
                (start, route), name = parents[i // len(names)], names[i % len(names)]
                end = complex(x + reach, -height * (i + 0.5) / count)
                canvas.line(start, end, width=1.3)
                canvas.text(name, end + widths[stage] / 2, SMALL)
                canvas.side(
                    *((end, start) if end.imag >= start.imag else (start, end)), text, SMALL
                )
                canvas.say(f"{route}{name}: {text or 'blank'}")
                nodes.append((end + widths[stage], f"{route}{name} then "))
            x += reach + widths[stage]


# The middle of each region, and the sets that it is in, in the order of `regions`.
TWO = ((-72 + 0j, "0"), (0j, "01"), (72 + 0j, "1"))
THREE = (
    (polar(150, 78), "0"),
    (polar(30, 78), "1"),
    (polar(270, 78), "2"),
    (polar(90, 52), "01"),
    (polar(210, 52), "02"),
    (polar(330, 52), "12"),
    (0j, "012"),
)


class Venn(Figure):
    names: tuple[str, ...] = Field(min_length=2, max_length=3)
    regions: tuple[str, ...] = ()
    outside: str = ""
    universe: str = ""

    def paint(self, canvas: Canvas) -> None:
        if len(self.names) == 2:
            centres, regions, frame = [-42 + 0j, 42 + 0j], list(TWO), Box(-150, -100, 150, 105)
        else:
            centres = [polar(angle, 44) for angle in (150, 30, 270)]
            regions, frame = list(THREE), Box(-150, -130, 150, 128)
        canvas.shape(frame.corners, opacity=0)
        canvas.say(f"A Venn diagram of {', '.join(self.names[:-1])} and {self.names[-1]}")
        canvas.label(self.universe, complex(frame.left + 10, frame.top), UP)
        canvas.say(f"The whole is labelled {self.universe}", self.universe)
        for centre, name, colour in zip(centres, self.names, COLOURS, strict=False):
            canvas.shape(arc(centre, 75), colour, 0.15)
            if centre.imag < 0:
                canvas.label(name, centre + polar(205, 75), polar(205), SMALL)
            else:
                canvas.text(name, complex(centre.real * 1.7, centre.imag + 88))
        texts = padded(self.regions, len(regions), "")
        for (middle, sets), text in zip(regions, texts, strict=True):
            canvas.text(textwrap.fill(text, 8, break_long_words=False), middle, 14)
            inside = " and ".join(self.names[int(i)] for i in sets)
            canvas.say(f"In {inside}{' only' * (len(sets) < len(centres))}: {text or 'blank'}")
        corner = complex(frame.right - 6, frame.bottom + 6)
        canvas.text(self.outside, corner + complex(-measure(self.outside).real / 2, 9), 14)
        canvas.say(f"Outside the circles: {self.outside or 'blank'}")
