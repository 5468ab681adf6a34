"""Finds the vocabulary's phrases among tokens.

In a phrase, `a|b` is either word, `#` is the amount that the phrase is about, `@` is any other
amount, `%` is a percentage, `?` is the end of a clause, and `*` is a few words that do not matter.
Small words such as "the" and "of" may stand between any two parts.
"""

from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from solver.stories.everyday.tokens import Token
from solver.stories.everyday.words import stem, stems

FILLERS = stems("fillers")
_LONGEST_GAP = 8
_AMOUNTS = {"#", "@", "%"}
_WILD = _AMOUNTS | {"*", "?"}
_Part = frozenset[str]


@dataclass(frozen=True)
class Match:
    places: tuple[int, ...] = ()  # of the tokens that the phrase names
    subject: int | None = None  # the place of its `#`
    strength: int = 0  # more for each word that it names, and less for each that it skips

    @property
    def words(self) -> set[int]:
        return {place for place in self.places if place != self.subject}


def find(
    phrases: Iterable[str],
    tokens: Sequence[Token],
    weighty: Container[str] = (),
    present: frozenset[str] = frozenset(),
) -> list[Match]:
    """Every match of each phrase. A `*` does not pass over the `weighty` stems.

    Whoever searches the same tokens often keeps what is `present_in` them.
    """
    found: list[Match] = []
    present, listed = present or present_in(tokens), tuple(phrases)
    by_word = _by_word(listed)
    if by_word.keys().isdisjoint(present):
        return found
    for index in sorted({index for word in by_word.keys() & present for index in by_word[word]}):
        parts = _parts(listed[index])
        if not any(map(present.isdisjoint, parts)):
            first = parts["*" in parts[0]]
            for start, token in enumerate(tokens):
                if _fits(first, token):
                    found += _extend(Match(), parts, tokens, start, weighty)
    return found


def present_in(tokens: Sequence[Token]) -> frozenset[str]:
    return frozenset(token.stem for token in tokens) | _WILD


def places(matches: Iterable[Match]) -> set[int]:
    return {place for match in matches for place in match.places}


@cache
def _parts(phrase: str) -> tuple[_Part, ...]:
    return tuple(frozenset(map(stem, part.split("|"))) for part in phrase.split())


@lru_cache(maxsize=4096)
def _by_word(phrases: tuple[str, ...]) -> dict[str, list[int]]:
    """The phrases that each word may lead to, so that the many others are not looked at."""
    found: dict[str, list[int]] = {}
    for index, parts in enumerate(map(_parts, phrases)):
        for word in next(filter(_WILD.isdisjoint, parts), _WILD):
            found.setdefault(word, []).append(index)
    return found


def _extend(
    match: Match, parts: Sequence[_Part], tokens: Sequence[Token], at: int, weighty: Container[str]
) -> Iterator[Match]:
    if not parts:
        yield match
        return
    loose = "*" in parts[0]
    part, *rest = parts[loose:]
    strength = match.strength
    for place in range(at, at + _LONGEST_GAP + 1):
        token = tokens[place] if place < len(tokens) else Token("", ".")
        if _fits(part, token):
            here = Match(
                (*match.places, place) if "?" not in part else match.places,
                place if "#" in part else match.subject,
                strength + 2 * ("#" not in part and token.stem not in FILLERS),
            )
            yield from _extend(here, rest, tokens, place + 1, weighty)
        if not match.places or token.stem == "." or token.amount:
            return
        in_a_list = token.stem in (",", "and") and part & _AMOUNTS and tokens[at - 1].amount
        if token.stem not in FILLERS and not in_a_list:
            if not loose or token.stem in weighty:
                return
            strength -= 1


def _fits(part: _Part, token: Token) -> bool:
    if token.stem in part or ("?" in part and token.stem in (".", ",")):
        return True
    if token.amount is None:
        return False
    return "#" in part or "@" in part or ("%" in part and token.amount.kind == "percent")
