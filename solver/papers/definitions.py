"""Rewrites a paper's ways of naming functions, curves and terms as they are plainly typed."""

import re
import tomllib
from functools import lru_cache
from pathlib import Path

from solver.errors import Mismatch
from solver.notation.parser import plain_characters

_REWRITES = [
    (re.compile(pattern, re.IGNORECASE), plainer)
    for pattern, plainer in tomllib.loads(
        Path(__file__).with_name("definitions.toml").read_text("utf-8")
    )["rewrites"]
]
_LOWERED = str.maketrans("₀₁₂₃₄₅₆₇₈₉ₙ₊₋", "0123456789n+-")
_DEFINED = re.compile(r"(?<![A-Za-z])([A-Za-z])\([a-z]\) ?=")
_INVERSE = r"(?:⁻¹|\^-1|\^\(-1\)|\^\{-1\})?"
_COUNTS = ("three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNTED = re.compile(
    rf"here (?:is a list of|are) ({'|'.join(_COUNTS)}) (?:numbers|fractions|decimals)[.:]"
    r"(.*?)(?:(?<![\\a-z])(?!and\b|sqrt)[a-z]{3}|\(a\)|$)",
    re.IGNORECASE | re.DOTALL,
)


@lru_cache(maxsize=8)
def plainly_defined(question: str) -> str:
    text = re.sub("[₀-₉ₙ₊₋]*ₙ[₀-₉₊₋]*", lambda low: f"_{{{low[0].translate(_LOWERED)}}}", question)
    text = plain_characters(text)
    _require_as_many_as_said(text)
    for pattern, plainer in _REWRITES:
        text = pattern.sub(plainer, text)
    return _with_composites_nested(text)


def _require_as_many_as_said(text: str) -> None:
    """Commas or spaces may part the numbers, though "1,200" and "1 1/2" are each one."""
    if found := _COUNTED.match(text):
        counts = (
            sum(bool(re.search("[0-9π]", item)) for item in re.split(gap, found[2]))
            for gap in (r"[,;]\s|\band\b|\n|\s\s", r"[,;]|\band\b", r"\s")
        )
        if _COUNTS.index(found[1].lower()) + 3 not in counts:
            raise Mismatch(f"The question speaks of {found[1]} numbers, and lists another count.")


def function_names(text: str) -> str:
    return "".join(sorted(set(_DEFINED.findall(text))))


def _with_composites_nested(text: str) -> str:
    """fg(2), and (fog)(2), is f(g(2))."""
    if not (names := function_names(text)):
        return text
    name = f"[{names}]{_INVERSE}"
    text = re.sub(rf"\(({name}) ?[o∘] ?({name})\)|\b({name}) ?[o∘] ?({name})", r"\1\2\3\4", text)
    while found := re.search(rf"(?<![A-Za-z\\])({name})(?:{name})+\(", text):
        depth, end = 1, found.end()
        while depth and end < len(text):
            depth, end = depth + (text[end] == "(") - (text[end] == ")"), end + 1
        text = f"{text[: found.end(1)]}({text[found.end(1) : end]}){text[end:]}"
    return text
