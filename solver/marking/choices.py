"""Multiple-choice questions, whose text ends with a line for each option: "A) 36", "B) 42"."""

import re
import string
from collections.abc import Sequence

LETTERS = string.ascii_uppercase
TRUE_OR_FALSE = "True or false: "
_OPTION = re.compile(r"\(?([A-Z])[.)] +(\S.*)")
_BY_LETTER = re.compile(
    r"(?:(?:the )?(?:answer|option|choice)(?: is)?:? )?\(?([a-z])(?:[.)] ?(.*))?", re.IGNORECASE
)


def written(stem: str, options: Sequence[str]) -> str:
    lines = (f"{letter}) {option}" for letter, option in zip(LETTERS, options, strict=False))
    return "\n".join([stem, *lines])


def split(question: str) -> tuple[str, tuple[str, ...]]:
    """The question without its options, and those options, of which there may be none."""
    lines = question.strip().splitlines()
    options: list[re.Match[str]] = []
    while len(lines) > 1 and (option := _OPTION.fullmatch(lines[-1].strip())):
        options.insert(0, option)
        lines.pop()
        if option[1] == "A":
            break
    if len(options) > 1 and LETTERS.startswith("".join(option[1] for option in options)):
        return "\n".join(lines).strip(), tuple(option[2] for option in options)
    return question, ("True", "False") if question.startswith(TRUE_OR_FALSE) else ()


def picked(reply: str, options: Sequence[str]) -> str | None:
    """The option that a reply names. Its text counts before its letter, as C may be carbon."""
    reply = reply.strip()
    for plain in (_bare, lambda text: _bare(text).lower()):
        same = {option for option in options if plain(option) == plain(reply)}
        # Only in words is a capital sure to mean nothing: Co is not CO.
        if len(same) == 1 and (plain is _bare or re.fullmatch("[A-Za-z ]{4,}", reply)):
            return same.pop()
    named = _BY_LETTER.fullmatch(reply)
    if not named or (index := LETTERS.find(named[1].upper())) not in range(len(options)):
        return None
    if any(_bare(each).lower() == reply.lower() for each in options if each != options[index]):
        return None  # It is one option's letter, and another's text.
    return options[index] if _bare(named[2] or "") in ("", _bare(options[index])) else None


def is_ambiguous(reply: str, options: Sequence[str]) -> bool:
    """Say whether it is one option's letter and another's text, as A is in "A) V, B) A"."""
    letter = reply.strip().upper()
    if letter not in list(LETTERS[: len(options)]):
        return False
    texts = [_bare(option).upper() for option in options]
    return letter in texts and texts[LETTERS.index(letter)] != letter


def _bare(text: str) -> str:
    return " ".join(re.sub(r"\$|\\[()]", "", text).split()).removesuffix(".")
