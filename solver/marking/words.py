"""Marks a short answer in words, such as "tesla", against a key that is in words too."""

import math
import re

from solver.answer import Answer
from solver.marking.marks import MarkedAttempt
from solver.marking.prose import MAX_WORDS, is_prose
from solver.stories.chemistry.species.formulas import parse_formula
from solver.stories.chemistry.species.names import name_at
from solver.stories.science.unit_grammar import read_unit
from solver.stories.science.units import Unit

_ONLY_WORDS = re.compile(r"[^\W\d_][^0-9=<>^*+\\]*")
_AROUND = re.compile(
    r"^(?:(?:i think|maybe|is it|it is|it'?s|they are|the answer is|called|in|the|an?),? )+"
    r"|(?:,? (?:i think|maybe)|[\s.?!])+$",
    re.IGNORECASE,
)
_WITH_ANOTHER_NAME = re.compile(r"(.+?) ?\((.+)\)")  # tesla (T)
_FEEDBACK = {
    True: "That is right.",
    False: "That is not right yet.",
    None: "That is not the answer that I have, though it may be another way to put it.",
}
_UNMARKABLE = "I can't mark an explanation. Compare it with the solution, or ask your teacher."


def mark_words(question: str, solution: Answer, given: str, usual: MarkedAttempt) -> MarkedAttempt:
    """Improve on the `usual` mark, which is made for maths, where both answers are in words."""
    assert solution.answer
    said, key = _bare(given), solution.answer.text or ""
    if not key and "unit" in question.lower():  # T, which was read as a letter
        key = solution.answer.latex
    if not (key and _ONLY_WORDS.fullmatch(said)):
        return usual
    if usual.final and usual.result != "unsure":
        return usual.but(lines=(said.lower(),))
    if is_prose(solution):
        return MarkedAttempt(result="unsure", feedback=_UNMARKABLE, lines=(said.lower(),))
    if not _ONLY_WORDS.fullmatch(key) or len(said.split()) > MAX_WORDS:
        return usual
    keys = [name for each in (key, *solution.accepted) for name in _names(each)]
    each_name = [_fits(name, keys) for name in _names(said)]
    fits = each_name[0] if len(set(each_name)) == 1 else None
    return MarkedAttempt(
        result="unsure" if fits is None else "correct" if fits else "incorrect",
        feedback=_FEEDBACK[fits],
        lines=(said.lower(),),
        final=fits is not None,
    )


def _bare(text: str) -> str:
    return _AROUND.sub("", " ".join(text.replace("’", "'").split()))


def _names(text: str) -> list[str]:
    both = _WITH_ANOTHER_NAME.fullmatch(_bare(text))
    # The (II) of iron(II) is no name for it.
    return list(both.groups()) if both and not re.fullmatch("I+V?|VI+", both[2]) else [_bare(text)]


def _fits(said: str, keys: list[str]) -> bool | None:
    found = {_same(said, key) for key in keys}
    return True if True in found else False if False in found else None


def _same(said: str, key: str) -> bool | None:
    """Another word may be a synonym, so it is wrong only among units or among substances."""
    if said == key or (len(key) > 2 and _singular(said) == _singular(key)):
        return True
    if (mine := _unit(said)) and (theirs := _unit(key)):
        if mine.dimension == theirs.dimension and math.isclose(mine.factor, theirs.factor):
            return str(mine) == str(theirs) or None  # A joule is not quite a newton metre.
        return None if said.lower() == str(theirs).lower() else False
    substance, wanted = _atoms(said), _atoms(key)
    if substance and wanted:
        # Ice is not steam, but Na is sodium.
        return None if substance == wanted and not parse_formula(said) else substance == wanted
    return None


def _singular(text: str) -> list[str]:
    return [word.removesuffix("s") for word in re.split("[ -]", text.lower().replace("'", ""))]


def _unit(text: str) -> Unit | None:
    found = read_unit(text)
    return found[0] if found and found[1] == len(text) else None


def _atoms(text: str) -> dict[str, int] | None:
    named = name_at(text, 0)
    formula = named.formula if named and named.end == len(text) else parse_formula(text)
    if not formula:
        return None
    # Oxygen is O as well as O2.
    return dict(formula.atoms) if len(formula.atoms) > 1 else dict.fromkeys(formula.atoms, 1)
