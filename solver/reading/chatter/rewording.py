"""Says a task as the readers expect it: spelt right, in digits, and before its maths."""

import re
from collections.abc import Iterator
from fractions import Fraction

from solver.english.numbers import find_numbers
from solver.reading.chatter.outline import outline_of
from solver.reading.chatter.spelling import meant
from solver.reading.source import Source

_WORD = re.compile(r"(?<![\\\w])[A-Za-z]+\b")
_PLAINER = [
    (re.compile(pattern, re.IGNORECASE), plainer)
    for pattern, plainer in [
        (r"\bwhat (?:would|will|does|do) ([^,.?]+?) (?:be|equal|make|come to)\b", r"what is \1"),
        (r"\bwhat (?!is |are )([^,?]+?) (?:is|are|equals)(?=[.,?]|$)", r"what is \1"),
        (r"(?<=[0-9]) (?:lots|groups) of (?=[0-9])", " × "),
        (r"\bwh?a?t r\b", "what are"),
        (r" & |(?<=[0-9]) (?:n|nd) (?=[0-9])", " and "),
        (r" ?= what\b", ""),
        (r"\b((?:for|find) [a-z]) (?=[0-9])", r"\1, "),
        (r"\b(?:normal|regular|plain) number\b", "ordinary number"),
    ]
]
_TASK_LAST = re.compile(r"(?:whats? (?:is )?)?(?P<maths>#+)[ .,:;?]+(?P<task>[a-z][a-z ]*)[.?!]*")
_POINTS_BACK = re.compile(
    r" (?:of |for )?(?:this|these|that|those|it|them)(?: numbers| ones?)?\b(?! [a-z]\b)"
    r"| is(?: what)?$",
    re.I,
)
# Before the maths, one of these would act on its first number alone.
_PREFIX = re.compile(r"\b(?:negative|minus|root|half|twice|double)\b", re.IGNORECASE)


def rewordings(source: Source) -> Iterator[Source]:
    plain = source.sub(_WORD, lambda word: _respelt(word[0]))
    for number in reversed(list(find_numbers(plain.text))):
        is_a_factor = _is_multiplied(plain.text[number.end :])
        if not (is_a_factor or re.search(r"[0-9] $", plain.text[: number.start])):
            plain = plain.replace(
                number.start, number.end, _in_digits(number.value, number.denominator)
            )
    for pattern, plainer in _PLAINER:
        plain = plain.sub(pattern, plainer)
    if plain.text != source.text:
        yield plain
    yield from _turned_round(plain)


def _is_multiplied(rest: str) -> bool:
    """Whether the number before it is a factor, as in "two x", "three 5s" and "two zeros"."""
    if re.match(r" (?:[a-z]|[0-9]+s)\b", rest):
        return True
    plural = re.match(r" ([a-z]+)s\b", rest)
    return bool(plural and any(find_numbers(f"{plural[1]} {plural[1].removesuffix('e')}")))


def _respelt(word: str) -> str:
    return word if meant(word) == word.lower() else meant(word)


def _in_digits(value: Fraction, denominator: int) -> str:
    if denominator > 1:
        return f"({value})" if value > 1 else str(value)
    return str(value if value.denominator == 1 else float(value))


def _turned_round(source: Source) -> Iterator[Source]:
    """ "4, 8, 1, mean of these" is "mean of 4, 8, 1"."""
    if not (found := _TASK_LAST.fullmatch(outline_of(source.text))):
        return
    task, maths = (source.part(*found.span(name)) for name in ("task", "maths"))
    pointer = _POINTS_BACK.search(task.text)
    start, end = pointer.span() if pointer else (len(task.text),) * 2
    if _PREFIX.search(task.text):
        return
    if pointer and end < len(task.text) and " " not in task.text[:start]:  # "cancel it down"
        at = found.start("task")
        yield from _turned_round(source.replace(at + start, at + end))
    for link in (" of ", " "):
        before = task.part(0, start).replace(start, start, link)
        after = task.part(end, len(task.text))
        yield Source(
            before.text + maths.text + after.text, before.origins + maths.origins + after.origins
        )
