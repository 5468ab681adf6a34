"""Reads numbers that are spelt out: "eight", "two hundred and five", "three quarters"."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

_SMALL = [
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
]  # fmt: skip
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
_ORDINALS = [
    "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth",
]  # fmt: skip

CARDINALS = {word: value for value, word in enumerate(_SMALL)} | {
    word: 10 * tens for tens, word in enumerate(_TENS, start=2)
}
SCALES = {"billion": 10**9, "million": 10**6, "thousand": 1000, "hundred": 100}  # largest first
ORDINALS = {word: place for place, word in enumerate(_ORDINALS, start=1)}
DENOMINATORS = {"half": 2, "halves": 2, "quarter": 4, "quarters": 4} | {
    word + plural: size for word, size in ORDINALS.items() if size > 2 for plural in ("", "s")
}

_ARTICLES = ("a", "an")
_KNOWN = {*CARDINALS, *SCALES, *DENOMINATORS, *_ARTICLES, "and", "point"}
_WORD = re.compile(r"(?<!\w)[^\W\d_]+(?!\w)")
_GAP = re.compile(r"-| +")
_MOST_WORDS = 16


@dataclass(frozen=True)
class SpeltNumber:
    """A number that is spelt out at `text[start:end]`."""

    value: Fraction
    start: int
    end: int
    denominator: int = 1  # as it was said, so "two quarters" has 4 and "two point five" has 1


def read_number(text: str, start: int = 0, *, fractions: bool = True) -> SpeltNumber | None:
    """The longest run of words from `start` that is one number.

    A scale needs a count in words before it, since the "million" of "2.5 million" is no number.
    """
    found = list(_number_words(text, start))
    words = [word[0].lower() for word in found]
    for count in range(len(words), 0, -1):
        said = words[:count]
        denominator = DENOMINATORS.get(said[-1], 1)
        value = _fraction(said) if fractions and denominator > 1 else _decimal(said)
        if value is not None and not _takes_a_count(said, words[count:]):
            return SpeltNumber(value, start, found[count - 1].end(), denominator)
    return None


def find_numbers(text: str, *, fractions: bool = True) -> Iterator[SpeltNumber]:
    """Each number in turn. They never overlap, so "twenty-four" has no four."""
    end = 0
    for word in _WORD.finditer(text):
        if word.start() < end or word[0].lower() not in _KNOWN:
            continue
        if number := read_number(text, word.start(), fractions=fractions):
            end = number.end
            yield number


def as_digits(text: str) -> str:
    """The text with whole numbers and decimals in digits: "two thirds" becomes "2 thirds"."""
    pieces, end = [], 0
    for number in find_numbers(text, fractions=False):
        value = number.value
        pieces += [text[end : number.start], str(value if value.denominator == 1 else float(value))]
        end = number.end
    return "".join([*pieces, text[end:]])


def _number_words(text: str, position: int) -> Iterator[re.Match[str]]:
    for _ in range(_MOST_WORDS):
        word = _WORD.match(text, position)
        if not word or word[0].lower() not in _KNOWN:
            return
        yield word
        if not (gap := _GAP.match(text, word.end())):
            return
        position = gap.end()


def _takes_a_count(said: Sequence[str], after: Sequence[str]) -> bool:
    """In "one hundred and two hundred", the two belongs to the scale that follows it."""
    return bool(after) and after[0] in SCALES and said[-1] in CARDINALS


def _decimal(words: Sequence[str]) -> Fraction | None:
    if "point" in words and words[-1] in SCALES:
        count = _decimal(words[:-1])
        return count * SCALES[words[-1]] if count else None
    point = words.index("point") if "point" in words else len(words)
    whole, digits = _whole(words[:point]), [CARDINALS.get(word, 10) for word in words[point + 1 :]]
    if whole is None or words[-1] == "point" or any(digit > 9 for digit in digits):
        return None
    return Fraction(f"{whole}.{''.join(map(str, digits))}")


def _fraction(words: Sequence[str]) -> Fraction | None:
    if list(words) == ["half"]:
        return Fraction(1, 2)
    if len(words) > 3 and words[-3] == "and":
        whole, part = _whole(words[:-3]), _fraction(words[-2:])
        return whole + part if whole and part else None
    count = _count(words[:-1])
    is_singular = not words[-1].endswith("s")
    if not count or (is_singular and count >= 20):  # "twenty-third" is a place in an order
        return None
    return Fraction(count, DENOMINATORS[words[-1]])


def _count(words: Sequence[str]) -> int | None:
    return 1 if len(words) == 1 and words[0] in _ARTICLES else _whole(words)


def _whole(words: Sequence[str]) -> int | None:
    for name, size in SCALES.items():
        if name in words:
            at = words.index(name)
            count, after = _count(words[:at]), words[at + 1 :]
            rest = _whole(after[after[0] == "and" :]) if after else 0
            return count * size + rest if count and rest is not None and rest < size else None
    match [CARDINALS.get(word) for word in words]:
        case [number]:
            return number
        case [int(tens), int(units)] if tens >= 20 and 0 < units < 10:
            return tens + units
    return None
