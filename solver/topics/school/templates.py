"""Fills each <<formula>> in a piece of text with its value."""

import re

from solver.topics.school.formulas import Scope
from solver.topics.school.numbers import Written, in_thousands, written

_SLOT = re.compile(r"<<(?!<)(.+?)>>", re.DOTALL)
_MATHS = re.compile(r"(\$[^$]+\$)")
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def maths(template: str, scope: Scope) -> Written:
    """A template that is all maths, such as a line of working."""
    pieces = _SLOT.split(template)
    parts = [written(scope.evaluate(piece) if at % 2 else piece) for at, piece in enumerate(pieces)]
    return Written("".join(part.plain for part in parts), "".join(part.latex for part in parts))


def prose(template: str, scope: Scope) -> str:
    """Sentences, with LaTeX between dollar signs."""
    return "".join(
        maths(piece, scope).latex if at % 2 else typographic(maths(piece, scope).plain)
        for at, piece in enumerate(_MATHS.split(template))
    )


def typographic(text: str) -> str:
    """As it is printed, not typed: −3 and cm². A formula may have given maths, which stays."""
    pieces = _MATHS.split(text)
    for at in range(0, len(pieces), 2):
        piece = re.sub(r"\^(-?[0-9]+)", lambda found: found[1].translate(_RAISED), pieces[at])
        piece = re.sub(r"(?<![\w°])-(?=[0-9£])|(?<= )-(?= )", "−", piece)
        pieces[at] = in_thousands(piece, "\u202f")
    return "".join(pieces)
