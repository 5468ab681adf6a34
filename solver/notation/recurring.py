"""Recurring decimals, written with a bar, dots, brackets, an ellipsis or a word."""

import re

from solver.notation import tree

_FIRST_MARKED = re.compile(r"\\(?:overline|bar|dot(?!s))|\([0-9]|[0-9][\u0304\u0305\u0307]")


def read_recurring(typed: str) -> tuple[tree.Recurring, bool] | None:
    """The decimal, and whether that is its only meaning. None if nothing repeats: 3.14159…"""
    whole, _, rest = typed.partition(".")
    whole, digits = whole or "0", _digits(rest)
    if marked := _FIRST_MARKED.search(rest):
        start = _digits(rest[: marked.start()])
        return tree.Recurring(f"{whole}.{start}", digits[len(start) :]), True
    if shown := _repeating_end(digits):
        start, repeat, times = shown
        # The 33 of 0.1233… may be chance.
        is_sure = times > 2 or len(start) <= 1
        return tree.Recurring(f"{whole}.{start}", repeat), is_sure
    if rest.endswith((".", "…", "dots")):
        return None
    # "0.16 recurring" is said of both 0.1616… and 0.1666…
    return tree.Recurring(f"{whole}.", digits), len(digits) == 1


def _digits(text: str) -> str:
    return "".join(filter(str.isdigit, text))


def _repeating_end(digits: str) -> tuple[str, str, int] | None:
    """The longest ending that repeats a block: what is before it, the block, and how often."""
    for at in range(len(digits) - 1):
        end = digits[at:]
        for size in range(1, len(end) // 2 + 1):
            if end[size:] == end[:-size] and end.strip("0"):
                return digits[:at], end[:size], len(end) // size
    return None
