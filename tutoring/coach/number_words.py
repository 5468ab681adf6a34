"""Finds numbers that are spelt out: “eight”, “two hundred and five”, “three quarters”."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from importlib.resources import files
from itertools import groupby

_VOCABULARY = tomllib.loads(
    (files("solver") / "stories/everyday/vocabulary.toml").read_text("utf-8")
)
_WHOLE: dict[str, int] = _VOCABULARY["numbers"]
_FRACTIONS: dict[str, int] = _VOCABULARY["fractions"]
_WORDS = {*_WHOLE, *_FRACTIONS, "a", "an", "and", "point"}
_LONGEST = 12  # words


def numbers_in(text: str) -> set[float]:
    """Each time the longest run of words that is one number, so “twenty-four” has no four."""
    words = re.findall(r"\w+|[^\w\s-]", text.lower())
    runs = (list(run) for fits, run in groupby(words, _WORDS.__contains__) if fits)
    return {number for run in runs for number in _numbers(run)}


def _numbers(words: list[str]) -> Iterator[float]:
    start = 0
    while start < len(words):
        for end in range(min(len(words), start + _LONGEST), start, -1):
            if (number := _number(words[start:end])) is not None:
                yield number
                break
        start = end


def _number(words: Sequence[str]) -> float | None:
    if "point" in words:
        at = words.index("point")
        whole, digits = _whole(words[:at]), [_WHOLE.get(word, 10) for word in words[at + 1 :]]
        if whole is None or not digits or max(digits) > 9:
            return None
        return float(f"{whole}.{''.join(map(str, digits))}")
    if words[-1] not in _FRACTIONS:
        return _whole(words)
    if words == ["half"]:
        return 0.5
    if len(words) > 3 and words[-3] == "and":
        whole, rest = _whole(words[:-3]), _number(words[-2:])
        return whole + rest if whole and rest else None
    top = _count(words[:-1])
    return top / _FRACTIONS[words[-1]] if top else None


def _count(words: Sequence[str]) -> int | None:
    return 1 if words in (["a"], ["an"]) else _whole(words)


def _whole(words: Sequence[str]) -> int | None:
    for name in ("million", "thousand", "hundred"):
        if name in words:
            at, size = words.index(name), _WHOLE[name]
            count, after = _count(words[:at] or ["a"]), words[at + 1 :]
            rest = _whole(after[after[0] == "and" :]) if after else 0
            return count * size + rest if count and rest is not None and rest < size else None
    match [_WHOLE.get(word) for word in words]:
        case [number]:
            return number
        case [int(tens), int(units)] if tens >= 20 and 0 < units < 10:
            return tens + units
    return None
