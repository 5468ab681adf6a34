"""Splits a question into values, substances, equations and the phrases of the vocabulary."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from solver.stories.chemistry.species.formulas import ELEMENTS, Formula
from solver.stories.chemistry.species.names import Found, formula_at, name_at
from solver.stories.chemistry.species.reactions import Reaction, reaction_at
from solver.stories.science.measures import Measure
from solver.stories.science.prose import read_measure
from solver.stories.science.unit_grammar import read_unit
from solver.stories.science.units import Unit

_VOCABULARY = tomllib.loads((Path(__file__).parents[1] / "vocabulary.toml").read_text("utf-8"))
_SYMBOLS: dict[str, list[str]] = _VOCABULARY.pop("symbols")
_WORD = re.compile(r"(?:[^\W\d_][\w°]*(?:'[a-z]*|(?<=\bt1)/2|(?<=\b[wm])/[wm])?|\S)[ -]?")
_LONGEST_PHRASE = 6
_KINDS = {"owners": "owner", "marks": "mark", "cues": "cue", "names": "name"}
_PUNCTUATION = dict.fromkeys(".?!", "stop") | dict.fromkeys(",;()[]\"'“”", "comma")
_SYMBOL = re.compile(r"(?P<letters>MM|[A-Za-zρλθ])(?P<state>[12if0])? ?(?==|is )")
_STATE_SYMBOL = re.compile(r"(?P<letters>[VTCMvtcmPp])(?P<state>[12])(?![\w(])")
_ASKED_SYMBOL = re.compile(
    r"(?P<letters>[A-Za-z])(?P<state>)(?= ?(?:[?.,:]|$)| (?:if|when|given|for|at|in|from)\b)"
)
_STATES = {"1": "before", "i": "before", "0": "before", "2": "after", "f": "after"}
_MASS_NUMBER = re.compile(r"-\d{1,3}(?![\d.]\d|\d)")
_CLOSING_BRACKET = re.compile(r" ?\](?:(0|i)\b|eq\b)?(?![\w(^])")
_HYPHEN = re.compile(r"(?<=[a-z]{3})-(?=[a-z]{3})|(?<=[a-z?] )-(?= [a-z]{3})")
_RATE_FACTOR = re.compile(r" ?\[([^\[\] ]+)\](?:\^?([1-3]))?")
_RATE_LAW = re.compile(rf"[Rr](?:ate)? ?= ?k((?:{_RATE_FACTOR.pattern}){{1,3}})")
_SUPERSCRIPT = re.compile(r"\^\d{1,3} ?(?=[A-Z])")


@dataclass(frozen=True)
class Token:
    """`kind` is a list of the vocabulary, or value, unit, substance, reaction or unknown."""

    kind: str
    text: str
    meanings: tuple[str, ...] = ()
    measure: Measure | None = None
    unit: Unit | None = None
    formula: Formula | None = None
    reaction: Reaction | None = None
    by_name: bool = False
    orders: tuple[tuple[Formula, int], ...] = ()  # of a rate law

    @property
    def is_molar(self) -> bool:
        return self.measure is not None and str(self.measure.unit) in ("M", "mol/L")

    def means(self, *meanings: str) -> bool:
        return any(meaning in self.meanings for meaning in meanings)


def _phrases() -> dict[tuple[str, ...], Token]:
    phrases: dict[tuple[str, ...], Token] = {}
    for heading, entry in _VOCABULARY.items():
        kind = _KINDS.get(heading, heading)
        for meaning, listed in entry.items() if isinstance(entry, dict) else [(kind, entry)]:
            for phrase in listed:
                words = tuple(phrase.split())
                earlier = phrases.get(words)
                before = earlier.meanings if earlier and earlier.kind == kind else ()
                phrases[words] = Token(kind, phrase, (*before, meaning))
    return phrases


PHRASES = _phrases()


def tokenise(text: str) -> list[Token]:
    tokens: list[Token] = []
    place = 0
    has_arrow = re.search(r"[→⇌]|\+.*(?:=|yields|gives|makes|produces| to )|=.*\+", text)
    while place < len(text):
        if text[place].isspace() or _HYPHEN.match(text, place):
            place += 1
        elif has_arrow and (equation := reaction_at(text, place)):
            tokens.append(Token("reaction", text[place : equation[1]], reaction=equation[0]))
            place = equation[1]
        else:
            found, place = next(_readings(text, place, tokens[-1] if tokens else None))
            tokens += found
    return tokens


def _readings(text: str, place: int, last: Token | None) -> Iterator[tuple[list[Token], int]]:
    """The ways to read what starts here, the most likely first."""
    if (law := _RATE_LAW.match(text, place)) and (orders := _orders(law[1])):
        yield [Token("cue", law[0], ("rate_law",), orders=orders)], law.end()
    inner = _species_at(text, place + 1) if text[place] == "[" else None
    if inner and (close := _CLOSING_BRACKET.match(text, inner.end)):
        marks = [Token("mark", "", ("before",))] * bool(close[1])
        substance = Token("substance", text[place + 1 : inner.end], formula=inner.formula)
        yield [*marks, substance, Token("name", "", ("concentration",))], close.end()
    after_element = last and last.formula and last.formula.element and text[place - 1] != " "
    if mass_number := (_MASS_NUMBER if after_element else _SUPERSCRIPT).match(text, place):
        yield [Token("cue", mass_number[0], ("nuclide",))], mass_number.end()
    phrase = _phrase_at(text, place)
    if not (phrase and text[place].isdigit()) and (value := _value_at(text, place)):
        yield [Token("value", text[place : value[1]], measure=value[0])], value[1]
    expects_substance = last is not None and (last.kind in ("value", "unit") or last.text == "of")
    symbol = _SYMBOL.match(text, place) or _STATE_SYMBOL.match(text, place)
    if last and (last.text in ("find", "calculate", "determine", "solve for", "whats", "what's")):
        symbol = symbol or _ASKED_SYMBOL.match(text, place)
    if symbol and symbol["letters"] in _SYMBOLS and not _is_substance(text, symbol, last):
        marks = [Token("mark", "", (_STATES[symbol["state"]],))] if symbol["state"] else []
        meanings = _SYMBOLS.get(symbol[0].strip()) or _SYMBOLS[symbol["letters"]]
        yield [*marks, Token("name", symbol[0], tuple(meanings))], symbol.end()
    options = [phrase, _unit_at(text, place, last), _substance_at(text, place, expects_substance)]
    written = options[2][0].text if options[2] else ""
    numbered = written[:1].isupper() and (
        written[-1].isdigit() or bool(_MASS_NUMBER.match(text, place + len(written)))
    )
    if (expects_substance and written != written.lower()) or written == "NO" or numbered:
        options.reverse()
    if readable := [option for option in options if option]:
        token, end = max(readable, key=lambda option: option[1])
        yield [token], end
    word = _WORD.match(text, place)
    written = (word[0].rstrip(" -") if word else "") or text[place]
    yield [Token(_PUNCTUATION.get(written, "unknown"), written)], place + len(written)


def _species_at(text: str, place: int) -> Found | None:
    """What stands in square brackets: a formula, or a letter for any substance."""
    if text[place : place + 2] in ("A]", "D]", "X]"):
        return Found(Formula(text[place]), place + 1)
    return formula_at(text, place, any_case=True)


def _orders(factors: str) -> tuple[tuple[Formula, int], ...]:
    orders = []
    for factor in _RATE_FACTOR.finditer(factors):
        found = _species_at(f"{factor[1]}]", 0)
        if found is None or found.end != len(factor[1]):
            return ()
        orders.append((found.formula, int(factor[2] or 1)))
    return tuple(orders)


def _is_substance(text: str, symbol: re.Match[str], last: Token | None) -> bool:
    """In "the mass of C is 6 g", C is carbon."""
    written = symbol[0].strip()
    if written in ("N2", "I2"):
        return True
    if written not in ELEMENTS or last is None:
        return False
    starts_a_given = re.match(r"= ?-?[\d.]", text[symbol.end() :])
    return last.text == "of" or (last.kind == "value" and not starts_a_given)


def _phrase_at(text: str, place: int) -> tuple[Token, int] | None:
    words: list[str] = []
    best = None
    while len(words) < _LONGEST_PHRASE and (word := _WORD.match(text, place)):
        written = word[0].rstrip(" -") or word[0][0]
        words.append(written.lower())
        if token := PHRASES.get(tuple(words)):
            best = token, place + len(written)
        place = word.end()
    return best


def _value_at(text: str, place: int) -> tuple[Measure, int] | None:
    """A unit gives up its last letters where they begin a formula, as in 2 mol K2O."""
    found = read_measure(text, place)
    if found and (gap := text.rfind(" ", place, found[1])) > 0:
        formula = formula_at(text, gap + 1)
        lone = formula and formula.formula.text in ("K", "C") and "/" not in text[place:gap]
        has_unit = text[gap - 1].isalpha() and not text[:gap].endswith(("deg", "degrees", "degree"))
        end = formula.end if formula and text[gap + 1].isupper() else 0
        if end >= found[1] and (end - gap > 2 or (lone and has_unit)):
            return read_measure(text[:gap], place)
    return found


def _unit_at(text: str, place: int, last: Token | None) -> tuple[Token, int] | None:
    if text.startswith(("/", "per "), place) or not (found := read_unit(text, place)):
        return None
    written = text[place : found[1]]
    announced = last is not None and last.text in ("in", "to", "into", "(", "how many")
    if written in ("in", "A", "second") or (len(written) < 3 and not announced):
        return None
    return Token("unit", written, unit=found[0]), found[1]


def _substance_at(text: str, place: int, expected: bool) -> tuple[Token, int] | None:
    if named := name_at(text, place):
        return Token(
            "substance", text[place : named.end], formula=named.formula, by_name=True
        ), named.end
    found = formula_at(text, place)
    if not found or (text[place] == "(" and _is_aside(text[place : found.end])):
        return None
    token = Token("substance", text[place : found.end], formula=found.formula)
    if token.text.islower() and token.text.isalpha() and len(token.text) < 3 and not expected:
        return None
    return replace(token, meanings=(found.state,)), found.end


def _is_aside(written: str) -> bool:
    """Whether the brackets only set a formula apart, as in "glucose (C6H12O6)"."""
    depth = 0
    for position, character in enumerate(written):
        depth += {"(": 1, ")": -1}.get(character, 0)
        if depth == 0:
            return position == len(written) - 1
    return False
