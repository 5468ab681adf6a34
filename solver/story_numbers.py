"""A story's numbers, known only by the words around them, for a reading that names no quantity."""

import re
from decimal import Decimal

from solver.answer import Place, Quantity, Situation
from solver.reading.wrapping import wrapping_in
from solver.verbatim.telling import NUMBER

_SPACED = r"[1-9][0-9]{0,2}(?: [0-9]{3})+(?![0-9]|\.[0-9])"  # 25 000
_SIGNED = re.compile(rf"(?<![\w.])(?:(?<![^\s(])[-−–])?(?:{_SPACED}|{NUMBER.pattern})")
_SYMBOLS = re.compile(r"[=^\\<>≤≥]")
_BREAK = re.compile(r"[.?!,;]\s|[.?!]$|[()\n]")
_FEWEST_WORDS, _MOST_NUMBERS, _WORDS_AROUND = 8, 8, 2
_NAME = "typed_number_"
_PLAIN = str.maketrans("−–", "--", ", ")


def numbers_of(question: str) -> Situation | None:
    """None for what is more symbols or data than story."""
    wrapping = wrapping_in(question)
    found = [n for n in _SIGNED.finditer(question) if not any(n.start() in w for w in wrapping)]
    is_story = len(re.findall("[A-Za-z]+", question)) >= _FEWEST_WORDS
    if not (is_story and 0 < len(found) <= _MOST_NUMBERS) or _SYMBOLS.search(question):
        return None
    if any(len(each[0]) > _MOST_NUMBERS * 2 for each in found):  # A float would lose its digits.
        return None
    return Situation(quantities=tuple(_quantity(at, each) for at, each in enumerate(found, 1)))


def is_numbers(situation: Situation) -> bool:
    """Whether `numbers_of` made it."""
    names = [each.name for each in situation.quantities]
    return bool(names) and not situation.goals and all(each.startswith(_NAME) for each in names)


def with_mended(question: str, numbers: Situation) -> str:
    """The question as it would be typed with the mended values."""
    typed = numbers_of(question) or Situation()
    mended = {each.name: each.value for each in numbers.quantities if each.origin == "mended"}
    for each in reversed(typed.quantities):
        if each.place and each.name in mended:
            digits = f"{Decimal(f'{mended[each.name]:.12g}'):f}"
            question = question[: each.place.start] + digits + question[each.place.end :]
    return question


def _quantity(position: int, number: re.Match[str]) -> Quantity:
    before = _BREAK.split(number.string[: number.start()])[-1]
    after = _BREAK.split(number.string[number.end() :])[0]
    lead = "".join(re.findall(r"\S+\s*", before)[-_WORDS_AROUND - (before[-1:] != " ") :])
    tail = "".join(re.findall(r"\s*\S+", after)[: _WORDS_AROUND + (after[:1] != " ")])
    return Quantity(
        name=f"{_NAME}{position}",
        meaning=f"“{lead}…{tail}”",
        value=float(number[0].translate(_PLAIN)),
        words=number[0],
        place=Place(start=number.start(), end=number.end()),
    )
