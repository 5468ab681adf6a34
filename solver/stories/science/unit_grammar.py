"""Reads a unit as students write it: m/s2, ms^-1, N m, J/kg K, miles per hour, sq ft.

Pint's own parser takes Nm for a yarn count and J/kg K for J·K/kg, so no text ever reaches it.
Here everything after a slash or "per" is in the denominator.
"""

import re
import tomllib
from dataclasses import replace
from functools import cache
from pathlib import Path

from solver.stories.science.units import NO_UNIT, Part, Unit

_TABLE = tomllib.loads(Path(__file__).with_name("units.toml").read_text("utf-8"))
_PRODUCTS = {tuple(pair.split()) for pair in _TABLE["products"]}
_MOST_PARTS = 8

_LETTERS = r"[A-Za-zμΩÅ]+"
_NAMES = [re.compile(rf"{_LETTERS}(?:[ -]{_LETTERS}){{{more}}}") for more in (2, 1, 0)]
_SYMBOL = re.compile(rf"°[CFcf](?![A-Za-z])|°|%|{_LETTERS}")
_POWER_BEFORE = re.compile(r"(?P<two>square|sq\.?) |(?P<three>cubic|cu\.?) ", re.IGNORECASE)
_POWER_AFTER = re.compile(
    r" ?(?:\^|\*\*) ?\(?(?P<raised>-?[1-9])(?![0-9]|\.[0-9])(?:(?<=\(.)\)|(?<=\(..)\))?"
    r"|(?P<bare>-[1-4]|[2-4])(?![0-9]|\.[0-9])"
    r"| (?P<two>squared)| (?P<three>cubed)"
)
_DIVIDE = re.compile(r" ?/ ?(?P<bracket>\()?| per ")
_TIMES = re.compile(r" ?[·*] ?")
_BESIDE = re.compile(r"[ .-]?")
_NAMES_A_VALUE = re.compile(r"_| ?=(?! ?\?| *$)|'[a-z]")
_AFTER_INCHES = re.compile(r"$|[^ ]| (?:long|wide|tall|high|thick|deep|by|to|and|in|into|x|×)\b")


def _spellings() -> tuple[dict[str, Part], dict[str, Part]]:
    symbols: dict[str, Part] = {}
    names: dict[str, Part] = {}
    for name, entry in _TABLE["units"].items():
        for short in ["", *entry.get("prefixes", "").split()]:
            prefix = _TABLE["prefixes"].get(short, "")
            part = Part(short.replace("u", "μ") + entry["symbols"][0], name, prefix)
            symbols |= {short + symbol: part for symbol in entry["symbols"]}
            for word in entry.get("names", ()):
                names |= {prefix + word: part, prefix + word + "s": part}
            if name == "ohm" and short == "k":
                names |= dict.fromkeys(["kohm", "kohms", "k ohm", "k ohms", "kilohm"], part)
    return symbols | {typed: symbols[meant] for typed, meant in _TABLE["spellings"].items()}, names


_BY_SYMBOL, _BY_NAME = _spellings()
_OPENS_A_NAME = {re.split("[ -]", name)[0] for name in _BY_NAME}


@cache
def unit(text: str) -> Unit:
    """The unit that the whole of `text` is, for tables and tests. Raises ValueError."""
    if not text:
        return NO_UNIT
    found = read_unit(text.removeprefix("1"))
    if found is None or found[1] != len(text.removeprefix("1")):
        raise ValueError(f"“{text}” is not a unit that I know")
    return found[0]


def read_unit(text: str, position: int = 0) -> tuple[Unit, int] | None:
    """The longest unit that starts at `position` of plain text, and where it ends."""
    parts: list[Part] = []
    if first := _factor(text, position):
        parts, position = first
    sign, bracketed = 1, False
    while len(parts) < _MOST_PARTS:
        if (link := _DIVIDE.match(text, position)) and (more := _factor(text, link.end())):
            sign, bracketed = -1, bracketed or bool(link["bracket"])
        elif not parts or not (more := _next_factor(text, position, parts[-1])):
            break
        parts += [replace(part, power=sign * part.power) for part in more[0]]
        position = more[1]
    if bracketed and text.startswith(")", position):
        position += 1
    return (Unit(_merged(parts)), position) if parts else None


def _next_factor(text: str, position: int, last: Part) -> tuple[list[Part], int] | None:
    if link := _TIMES.match(text, position):
        return _factor(text, link.end())
    link = _BESIDE.match(text, position)
    more = _factor(text, link.end() if link else position)
    return more if more and _multiplies(last, more[0][0]) else None


def _multiplies(left: Part, right: Part) -> bool:
    return right.power < 0 or (left.name, right.name) in _PRODUCTS


def _factor(text: str, position: int) -> tuple[list[Part], int] | None:
    """One unit with its power, or two that are run together, as in kWh and ms^-1."""
    power = 1
    if before := _POWER_BEFORE.match(text, position):
        power, position = (2 if before["two"] else 3), before.end()
    word = _word(text, position)
    if word is None:
        return None
    end = position + len(word)
    if word not in "°%" and (after := _POWER_AFTER.match(text, end)):
        power = int(after["raised"] or after["bare"] or (2 if after["two"] else 3))
        end = after.end()
    if _NAMES_A_VALUE.match(text, end) and text[position - 1 : position] == " " and len(word) == 1:
        return None
    if word == "in" and not _AFTER_INCHES.match(text, end):
        return None
    if word.lower() in _TABLE["shorthands"]:
        return (list(unit(_TABLE["shorthands"][word.lower()]).parts), end) if power == 1 else None
    whole = _BY_SYMBOL.get(word) or _BY_NAME.get(word.lower())
    if whole and not (word == "ms" and power < 0):
        return [replace(whole, power=power)], end
    word = _TABLE["spellings"].get(word, word)
    for cut in range(len(word) - 1, 0, -1):
        left, right = _BY_SYMBOL.get(word[:cut]), _BY_SYMBOL.get(word[cut:])
        if left and right and _multiplies(left, right := replace(right, power=power)):
            return [left, right], end
    return None


def _word(text: str, position: int) -> str | None:
    if not (symbol := _SYMBOL.match(text, position)):
        return None
    for pattern in _NAMES if symbol[0].lower() in _OPENS_A_NAME else ():
        if (name := pattern.match(text, position)) and name[0].lower() in _BY_NAME:
            return name[0]
    return symbol[0]


def _merged(parts: list[Part]) -> tuple[Part, ...]:
    """m/s/s is m/s², but g/g stays as it was written."""
    merged: list[Part] = []
    for part in parts:
        if merged and merged[-1].symbol == part.symbol and merged[-1].power * part.power > 0:
            part = replace(part, power=merged.pop().power + part.power)
        merged.append(part)
    return tuple(merged)
