"""Tells an answer that is too long to mark. The server imports this, so it loads no solver."""

import re

from solver.answer import Answer

MAX_WORDS = 4  # A longer answer can be put in too many ways.

_WORD = re.compile(r"[^\W\d_]{2,}(?:[-'’][^\W\d_]+)*")


def is_prose(solution: Answer) -> bool:
    final = solution.answer
    if not (final and final.text) or solution.choices:
        return False
    return not final.latex or len(_WORD.findall(final.text)) > MAX_WORDS
