"""Turns a phrase of a lexicon into a pattern over tokens.

    sum of first <count> terms     words match in any tense or number, with fillers between them
    <at:ordinal>  <v:point|maths>  a slot, with the kinds of token that fill it (else a number)
    nth|general  (a b|c)  [maybe]  alternatives, and what may be left out
    ...                            a few words that the phrase passes over, and does not account for
    ^  $                           the start and the end of a clause

Tokens are written out as one line, each as a mark, its kind and its stem, for `re` to search.
"""

import re
from functools import cache

from solver.english.stems import stem

FREE, FILLER, TAKEN = "+", "-", "!"

_PARTS = re.compile(r"<\w+(?::[\w|]+)?>|\.\.\.|\\.|[()\[\]|]|[^\s()\[\]|]+(?:\|[^\s()\[\]|<]+)*")
_FILLERS = r"(?:-\S+ )*?"
_SIGNS = {
    "(": "(?:", ")": ")", "[": "(?:", "]": ")?", "|": "|",
    "$": rf"(?={_FILLERS}(?:$|.sign~[.,] |.word~and |!))",
    "^": r"(?:^|(?<=sign~[.,] ))",
}  # fmt: skip


@cache
def pattern(phrase: str) -> re.Pattern[str]:
    """A slot is the group `name__N`, and a gap is the group `__N`."""
    pieces = []
    for at, part in enumerate(_PARTS.findall(phrase)):
        if part in _SIGNS:
            pieces.append(_SIGNS[part])
        elif part == "...":
            pieces.append(rf"(?P<__{at}>(?:[-+](?:word|name|letter)~\S* |-\S+ ){{0,10}}?)")
        elif slot := re.fullmatch(r"<(\w+):?(.*)>", part):
            kinds = slot[2] or "number"
            pieces.append(rf"{_FILLERS}(?P<{slot[1]}__{at}>[-+](?:{kinds})~\S* )")
        else:
            words = [part[1]] if part[0] == "\\" else part.split("|")
            stems = "|".join(re.escape(stem(word)) for word in words)
            pieces.append(rf"{_FILLERS}[-+]\w+~(?:{stems}) ")
    return re.compile(rf"(?<!\S)(?:{''.join(pieces)})")


def words_of(phrase: str) -> set[str]:
    return {stem(word) for word in re.findall(r"[a-z]{2,}", re.sub(r"<[\w:|]+>", "", phrase))}
