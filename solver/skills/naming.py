"""Takes off the name that a student puts before an answer, where it names what was asked for."""

import re

from solver.skills.records import PracticeQuestion

_NAMED = re.compile(r"(P ?\([^()]*\)|[^=]+?) ?(?:=| is ) ?([^=]+)")
_FIRST_MATHS_ASKED = re.compile(r"\b(?:find|work out|write)\b[^$.]*\$([^$]+)\$", re.IGNORECASE)
_TYPESETTING = re.compile(r"\\(?:mathbf|overrightarrow)|[{} ]")
_SIGNS = {r"\le": "<=", r"\ge": ">=", "≤": "<=", "≥": ">=", "−": "-"}
_TIMES = re.compile(r"(?<=[0-9]) times$")


def without_name(question: PracticeQuestion, given: str) -> str:
    if "how many times" in question.question.lower():
        given = _TIMES.sub("", given)
    if question.in_symbols or "=" in question.expected or not (found := _NAMED.fullmatch(given)):
        return given
    name, text = found[1], question.question
    return found[2] if _is_in_symbols(name, text) or _is_in_words(name, text) else given


def _is_in_symbols(name: str, question: str) -> bool:
    """Exactly as it is asked for, since BA is not AB, and P(X < 1) is not P(X ≤ 1)."""
    asked = [_flat(maths) for maths in _FIRST_MATHS_ASKED.findall(question)]
    if re.search(r"the (?:magnitude|length) of", question):
        asked += [f"|{maths.partition('=')[0]}|" for maths in asked]
    if re.fullmatch(r"P ?\(X.*\)", name) and "X" not in question:
        return "probability" in question
    return _flat(name) in asked


def _is_in_words(name: str, question: str) -> bool:
    """The words after "the", or their initials: "the mode", "sd" and "f.d."."""
    words = name.lower().removeprefix("the ")
    if re.fullmatch(r"(?:[a-z]\.?){2}", words):
        first, second = tuple(words.replace(".", ""))
        phrase = rf"(?:\w+ )?{first}\w{{4,}} {second}\w{{4,}}"
    elif re.fullmatch("[a-z ]{4,}", words):
        phrase = words
    else:
        return False
    return bool(re.search(rf"\b(?:find|work out|what is) the {phrase}\b", question, re.IGNORECASE))


def _flat(maths: str) -> str:
    for sign, typed in _SIGNS.items():
        maths = maths.replace(sign, typed)
    return _TYPESETTING.sub("", maths)
