"""Finds where a PDF has pictures, so that a question is not set without its figure."""

from collections.abc import Iterator
from ctypes import c_float
from dataclasses import replace
from itertools import islice

import pypdfium2
from pypdfium2 import raw

from knowledge.documents.reading import marks
from knowledge.documents.reading.layout import Glyph

Box = tuple[float, float, float, float]  # left, bottom, right, top

_SMALLEST = 18  # points each way; less is a symbol or a tick box
_MOST_LABELS = 60  # characters; a shape around more is a frame
_MOST_PICTURES = 200


def is_scan(page: pypdfium2.PdfPage) -> bool:
    """Whether an image covers the page, so that its text may have come from text recognition."""
    width, height = page.get_size()
    images = page.get_objects([raw.FPDF_PAGEOBJ_IMAGE], max_depth=1)
    return any(
        (right - left) * (top - bottom) > 0.8 * width * height
        for left, bottom, right, top in (image.get_bounds() for image in images)
    )


def with_pictures(glyphs: list[Glyph], page: pypdfium2.PdfPage) -> list[Glyph]:
    """Put a mark at the end of the line above each picture."""
    ends = set()
    for box in islice(_pictures(page), _MOST_PICTURES):
        left, bottom, right, top = box
        if sum(left < g.left < right and bottom < g.baseline < top for g in glyphs) < _MOST_LABELS:
            ends.add(_end_of_line_above(glyphs, box))
    marked = list(glyphs)
    for end in sorted(ends, reverse=True):
        last = glyphs[max(end - 1, 0)]
        marked.insert(end, replace(last, text=marks.PICTURE, left=last.right, spaced=True))
    return marked


def _end_of_line_above(glyphs: list[Glyph], box: Box) -> int:
    left, _, right, top = box
    distances = [
        (abs(glyph.baseline - top) + max(left - glyph.right, glyph.left - right, 0) / 10, index)
        for index, glyph in enumerate(glyphs)
        if glyph.baseline > top - glyph.size
    ]
    if not distances:
        return 0
    _, end = min(distances)
    line = glyphs[end]
    while end < len(glyphs) and abs(glyphs[end].baseline - line.baseline) < line.size:
        end += 1
    return end


def _pictures(page: pypdfium2.PdfPage) -> Iterator[Box]:
    kinds = [raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_FORM, raw.FPDF_PAGEOBJ_PATH]
    for shape in page.get_objects(kinds, max_depth=1):
        left, bottom, right, top = shape.get_bounds()
        if min(right - left, top - bottom) > _SMALLEST and not _is_ruled(shape):
            yield left, bottom, right, top


def _is_ruled(shape: pypdfium2.PdfObject) -> bool:
    """Whether it only goes across and down, as a table or an answer box does."""
    if shape.type != raw.FPDF_PAGEOBJ_PATH:
        return False
    x, y, before = c_float(), c_float(), (0.0, 0.0)
    for index in range(raw.FPDFPath_CountSegments(shape)):
        segment = raw.FPDFPath_GetPathSegment(shape, index)
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        drawn = raw.FPDFPathSegment_GetType(segment) != raw.FPDF_SEGMENT_MOVETO
        if drawn and min(abs(x.value - before[0]), abs(y.value - before[1])) > 0.1:
            return False
        before = x.value, y.value
    return True
