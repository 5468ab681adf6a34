"""A message with its maths blanked out, so that patterns can speak of its English alone.

The outline is as long as the message. It is in small letters, with # for maths, @ for a letter that
stands alone, and ~ for what is known to be talk.
"""

import re

from solver.reading.chatter.spelling import WORDS, meant
from solver.reading.pieces import split

_IDIOMS = re.compile(rf"(?<!\w)(?:{'|'.join(WORDS['idioms'])})(?!\w)", re.IGNORECASE)
_TASK_STEMS = tuple(WORDS["task_stems"].split())
_NOT_TASKS = frozenset(WORDS["not_tasks"].split())
_LETTER_A = re.compile(r"\ba(?= (?:and|or|is) )")
# A list is one stretch of maths, and so is "x = 2 or x = 3".
_JOINED = re.compile(r"(?<=#)(?:[,;:]? *| (?:and|or) )(?=#)")


def outline_of(text: str) -> str:
    idioms = [found.span() for found in _IDIOMS.finditer(text)]
    for start, end in idioms:
        text = overwritten(text, start, end, ";")
    pieces = [piece for piece in split(text) if piece.kind in ("maths", "latex")]
    letters = "".join(piece.text for piece in pieces if len(piece.text) > 1)
    outline = "".join(each.lower()[0] for each in text)
    for piece in pieces:
        if not re.fullmatch(r"[A-Za-z]?[!' ]*|r u", piece.text):
            outline = overwritten(outline, piece.start, piece.end, "#")
        elif piece.text.isalpha() and (piece.text in letters or piece.text not in "iIuUrRqQn"):
            outline = overwritten(outline, piece.start, piece.end, "@")
    outline = _LETTER_A.sub("@", outline)
    for start, end in idioms:
        outline = overwritten(outline, start, end, "~")
    return _JOINED.sub(lambda joint: "#" * len(joint[0]), outline)


def maths_in(text: str, outline: str) -> str:
    return " ".join(text[slice(*found.span())] for found in re.finditer("#+", outline))


def overwritten(text: str, start: int, end: int, mark: str) -> str:
    return text[:start] + mark * (end - start) + text[end:]


def names_a_task(word: str) -> bool:
    return word not in _NOT_TASKS and (
        word.startswith(_TASK_STEMS) or meant(word).startswith(_TASK_STEMS)
    )
