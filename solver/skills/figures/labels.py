"""Finds each label a place that is clear of every line and of the other labels."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, count, pairwise, product
from unicodedata import combining

from solver.skills.figures.geometry import Box, Segment, cross, polar

FONT = 15
SMALL = 13
CELL = 40
# Upper bounds on Arial's widths, as a share of the font size. Any other character counts as 0.78.
WIDTHS = {
    **dict.fromkeys("0123456789abcdeghknopqsuvxyz£$€?", 0.56),
    **dict.fromkeys(" .,:;'!/()fijlrtI²³", 0.34),
    **dict.fromkeys("°-", 0.4),
    **dict.fromkeys("−+=×", 0.6),
    **dict.fromkeys("mMW%½¼¾⅓⅔—→", 1.0),
}


def measure(text: str, font: float = FONT) -> complex:
    """The width and height of a label, with a little room around it."""
    lines = text.split("\n")
    width = max(sum(WIDTHS.get(c, 0.78) for c in line if not combining(c)) for line in lines)
    return complex(width * font + 4, len(lines) * (font + 2))


def touching(anchor: complex, direction: complex, size: complex, gap: float) -> complex:
    """The centre of a label that stands `gap` beyond the anchor."""
    reach = (abs(direction.real) * size.real + abs(direction.imag) * size.imag) / 2
    return anchor + direction * (gap + reach)


def around(anchor: complex, direction: complex, size: complex) -> Iterator[complex]:
    """Ever more distant places, the wanted direction first."""
    for gap, turn in product((4, 8), (0, 25, -25, 50, -50)):
        yield touching(anchor, direction * polar(turn), size, gap)
    for gap in count(5, 8):
        for turn in (0, 45, -45, 90, -90, 135, -135, 180):
            yield touching(anchor, direction * polar(turn), size, gap)


def cells(box: Box) -> Iterator[tuple[int, int]]:
    columns = range(math.floor(box.left / CELL), math.floor(box.right / CELL) + 1)
    return product(columns, range(math.floor(box.bottom / CELL), math.floor(box.top / CELL) + 1))


class Space:
    """What has been drawn so far. Lines are filed by square, so that a search looks at few."""

    def __init__(self) -> None:
        self.lines: defaultdict[tuple[int, int], list[Segment]] = defaultdict(list)
        self.boxes: list[Box] = []

    def add(self, points: Iterable[complex]) -> None:
        for segment in pairwise(points):
            for cell in cells(Box.around(segment)):
                self.lines[cell].append(segment)

    def is_free(self, box: Box) -> bool:
        near = chain.from_iterable(self.lines.get(cell, ()) for cell in cells(box))
        return not any(map(box.overlaps, self.boxes)) and not any(box.clip(*s) for s in near)

    def is_in_sight(self, a: complex, b: complex) -> bool:
        """Whether no line runs between two points."""
        near = chain.from_iterable(self.lines.get(cell, ()) for cell in cells(Box.around((a, b))))
        return not any(
            cross(b - a, c - a) * cross(b - a, d - a) < 0
            and cross(d - c, a - c) * cross(d - c, b - c) < 0
            for c, d in near
        )

    def take(self, size: complex, places: Iterable[complex]) -> complex | None:
        for place in places:
            if self.is_free(box := Box.at(place, size)):
                self.boxes.append(box)
                return place
        return None
