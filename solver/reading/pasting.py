"""Refuses what copying from a worksheet leaves behind, where it would pass for other maths.

Each pattern is valid maths too, so the parser accepts it in a student's working.
"""

import re

from solver.answer import Place
from solver.errors import Unsolved
from solver.notation.parser import plain_characters

_LABEL = "is a label or part of the maths. Leave it out, or join it to the rest with a sign"
_POWER = "has lost a power. Write a power with ^, and a product with *"
_WANTED = "is part of the equation or the letter to find. Put a comma before it, or close the gap"
_TIMES = "is a letter or a times sign. Write times as *"
_DOUBTS = [
    (re.compile(pattern, re.IGNORECASE), doubt)
    for pattern, doubt in [
        # The marks, or an equation's number, in "x + y = 5 (2)". Not the 2 of "1 + sin (2)".
        (
            r"[-+=^][^,;\n]{0,80}?(?:[0-9²³]|\b[a-ei-z]|(?<=[0-9])[a-ei-z]) +"
            r"(?P<at>[(\[](?:[0-9]{1,2}|i)[)\]])(?= *(?:$|[,;.\n]|and ))",
            _LABEL,
        ),
        # "question 3 - 5 + 2", but not "this question 3 - 5 + 2".
        (
            r"(?<!this )(?<!the )(?<!my )\b(?:question|exercise|problem) (?P<at>[0-9]{1,2}) +"
            r"(?:[-(0-9]|[a-z]\b)",
            _LABEL,
        ),
        # The last x of "x + 3 = 18 x?", or of "2x = 18 x", whose other x has no gap.
        (r"[=<>≤≥][^=<>≤≥,;\n]{0,80}?[0-9)] +(?P<at>[a-z]) *\?\s*$", _WANTED),
        (r"[0-9]([a-z])\b[^=,;\n]{0,80}=[^=,;\n]{0,80}?[0-9)] +(?P<at>\1)\s*$", _WANTED),
        (r"(?P<at>\((?=[^()]*[a-z])[^()]*\)[2-5])(?![0-9a-z(]|\.[0-9])", _POWER),  # (x + 3)2
        (r"(?P<at>(?:sin|cos|tan)(?:-1(?![0-9.])|[23](?= +[a-zθ]\b|\()))", _POWER),  # sin-1, sin2 x
        (r"[x×*] (?P<at>10-[0-9]+)", _POWER),  # 3.2 × 10-4
        (r"[x×*] ?(?P<at>10[1-9])\b.*(?:ordinary number|standard|scientific)", _POWER),
        (r"(?<![a-z])[a-wyz](?:\^[0-9]|[²³])? (?P<at>x) [0-9]*[a-dg-wyz](?![a-z])", _TIMES),
    ]
]
_LATEX = re.compile(r"\$[^$]+\$")


def refuse_pasting_slips(question: str) -> None:
    text = _LATEX.sub(lambda maths: ";" * len(maths[0]), plain_characters(question))
    for pattern, doubt in _DOUBTS:
        if found := pattern.search(text):
            raise Unsolved(
                f"I can't tell whether “{found['at']}” {doubt}.",
                Place(start=found.start("at"), end=found.end("at")),
                understood=0.95,
            )
