"""Cuts a page into overlapping passages that begin and end with a sentence."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator

SIZE = 800
OVERLAP = 150

_BETWEEN_SENTENCES = re.compile(r"(?<=[.?!])(?<!^[0-9]\.)\s+|\n\n+", re.MULTILINE)


def chunks(page: str) -> Iterator[tuple[int, str]]:
    """Each passage with its position, so that `page[position:]` starts with it."""
    breaks = [*(gap.end() for gap in _BETWEEN_SENTENCES.finditer(page)), len(page)]
    start = end = 0
    while end < len(page):
        fitting = bisect_right(breaks, start + SIZE)
        if fitting and breaks[fitting - 1] > end:
            end = breaks[fitting - 1]
        elif start < end:  # the next sentence does not fit after the overlap
            start = end
            continue
        else:
            end = _end_of_last_word(page, start)
        if text := page[start:end].rstrip():
            yield start, text
        start = min(breaks[bisect_left(breaks, max(end - OVERLAP, start + 1))], end)


def _end_of_last_word(page: str, start: int) -> int:
    limit = start + SIZE
    return max(page.rfind(space, start + SIZE // 2, limit) for space in " \n") + 1 or limit
