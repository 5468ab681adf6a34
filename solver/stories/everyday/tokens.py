"""Turns the shared prose tokens into those of a story: money, fractions, numbers in words."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from solver.english.numbers import CARDINALS, read_number
from solver.errors import Unsolved
from solver.stories.everyday.amounts import PERCENT, Amount
from solver.stories.everyday.words import VOCABULARY, stem
from solver.stories.science import prose
from solver.stories.science.measures import Measure
from solver.stories.science.unit_grammar import read_unit
from solver.stories.science.units import NO_UNIT, Unit

_CURRENCIES: dict[str, str] = VOCABULARY["currencies"]
_MARKS = {"?": ".", "!": ".", ";": ",", "=": "is", "%": "percent", "&": "and", "@": "at"}
_RESPELLINGS = [(re.compile(old, re.IGNORECASE), new) for old, new in VOCABULARY["respellings"]]
_DOLLARS_ARE_MATHS = re.compile(r"\\|\$[^\s$]+\$(?![0-9])")
_COMPOUND_UNITS = {tuple(pair.split()) for pair in VOCABULARY["compound_units"]}
_LISTED = ("length", "angle", "mass")
_BEFORE_A_UNIT = {"in", "into", "to", "many", "per", "nearest"}


@dataclass(frozen=True)
class Token:
    """A number in words has both a stem and an amount. `unit` is set on a unit with no number."""

    text: str
    stem: str = ""
    amount: Amount | None = None
    unit: Unit | None = None


def word(text: str) -> Token:
    return Token(text, stem(text))


def tokenise(question: str) -> list[Token]:
    if not _DOLLARS_ARE_MATHS.search(question):
        question = question.replace("$", r"\$")
    text = prose.plain(re.sub(r"(?=\\[dt]?frac)", " ", question.replace("\n", " , ")))
    for pattern, replacement in _RESPELLINGS:
        text = pattern.sub(replacement, text)
    tokens: list[Token] = []
    for token in _scan(text):
        tokens.append(token)
        while merged := _merged(tokens[-3:]):
            tokens[-merged[0] :] = [merged[1]]
    return _with_shared_units(tokens)


def _scan(text: str) -> Iterator[Token]:
    position, previous = 0, ""
    for token in prose.tokenise(text):
        if token.start < position:
            continue
        position = token.end
        if token.measure:
            yield from _number(token.text, token.measure)
        elif token.text.lower().split("-")[0] in CARDINALS and (
            spelt := read_number(text, token.start)
        ):
            value, position = float(spelt.value), spelt.end
            gap = text.startswith((" ", "-"), position)
            measured_in, position = read_unit(text, position + gap) or (NO_UNIT, position)
            said = text[token.start : position]
            if measured_in:
                yield from _number(said, Measure(value, measured_in))
            else:
                yield Token(said, stem(said), None if said.lower() == "one" else Amount(value))
        elif token.text in _MARKS or token.kind == "mark":
            yield Token(token.text, stem(_MARKS.get(token.text, token.text)))
        else:
            found = read_unit(text, token.start)
            short = token.text in ("in", "per") or len(token.text) == 1
            if found and found[1] >= token.end and (previous in _BEFORE_A_UNIT or not short):
                position, said = found[1], text[token.start : found[1]]
                yield Token(said, stem(said), unit=found[0])
            else:
                yield word(token.text)
        previous = token.text.lower()


def _number(text: str, measure: Measure) -> Iterator[Token]:
    """The "per year" of a percentage stays in words, as it also does when it comes later."""
    first, *rest = measure.unit.parts or [None]
    if first in PERCENT.parts and rest:
        yield Token(text, amount=Amount(measure.value, PERCENT))
        for part in filter(None, rest):
            yield from (word("per"), Token(part.name, stem(part.name), unit=Unit((part,))))
    else:
        yield Token(text, amount=Amount(measure.value, measure.unit))


def _merged(last: list[Token]) -> tuple[int, Token] | None:
    """How many of the last tokens make one amount, and that amount."""
    first, middle, end = [Token("")] * (3 - len(last)) + last
    for count, amount in ((2, _pair(middle, end)), (3, _triple(first, middle.stem, end))):
        if amount:
            text = " ".join(token.text for token in last[-count:]).replace(" / ", "/")
            return count, Token(text.replace("$ ", "$"), amount=amount)
    return None


def _pair(left: Token, right: Token) -> Amount | None:
    before, after = left.amount, right.amount
    if after and left.text in _CURRENCIES and len(left.text) == 1 and not after.currency:
        return replace(after, currency=left.text)
    if right.text in ("π", "pi") and before and not before.unit:
        return replace(before, value=before.value * math.pi)
    if before and not before.unit and "π" in left.text.replace("pi", "π") and right.unit:
        return replace(before, unit=right.unit)
    if before and before.kind == "plain" and right.text.lower() in _CURRENCIES:
        return replace(before, currency=_CURRENCIES[right.text.lower()])
    if before and before.kind == "plain" and right.text.lower() in ("cent", "cents", "¢"):
        return replace(before, value=before.value / 100, currency="$")
    if before and before.kind == "plain" and right.stem == "dozen":
        return replace(before, value=before.value * 12)
    if before and after and left.text.lstrip("$").isdigit() and re.match(r"\d+/\d", right.text):
        return replace(after, value=before.value + after.value, currency=before.currency)
    return _compound(before, after)


def _triple(left: Token, between: str, right: Token) -> Amount | None:
    before, after = left.amount, right.amount
    if between == "/" and after and not after.currency:
        if not after.value:
            raise Unsolved("I can't solve this one: it divides by zero.", understood=0.3)
        if left.text in ("π", "pi"):
            return replace(after, value=math.pi / after.value)
        if before and before.kind == "plain":
            return replace(after, value=before.value / after.value)
    return _compound(before, after) if between == "and" else None


def _compound(large: Amount | None, small: Amount | None) -> Amount | None:
    """2 hours and 15 minutes."""
    if not large or not small or large.pieces:
        return None
    parts = large.unit.parts + small.unit.parts
    if tuple(p.prefix + p.name for p in parts if p.power == 1) not in _COMPOUND_UNITS:
        return None
    if len(parts) != 2 or small.to(large.unit) >= 1:
        return None
    pieces = (Measure(large.value, large.unit), Measure(small.value, small.unit))
    return Amount(large.value + small.to(large.unit), large.unit, pieces=pieces)


def _with_shared_units(tokens: list[Token]) -> list[Token]:
    """In "3 by 4 m" and "40 and 65 degrees", the unit is that of both numbers."""
    for index in reversed(range(len(tokens) - 2)):
        token, link, later = tokens[index : index + 3]
        if link.text == "," and later.stem == "and" and index + 3 < len(tokens):
            later = tokens[index + 3]
        if not token.amount or not later.amount:
            continue
        if link.text in ("x", "X", "×", "*"):
            tokens[index + 1] = link = Token(link.text, "by")
        listed = link.stem in ("by", "and", ",") and later.amount.kind in _LISTED
        if listed and token.amount.kind == "plain":
            tokens[index] = replace(token, amount=replace(token.amount, unit=later.amount.unit))
    return tokens
