"""Turns a phrase of a lexicon into a pattern over tokens.

    sum of first <count> terms     words match in any tense or number, with fillers between them
    <at:ordinal>  <v:point|maths>  a slot, with the kinds of token that fill it (else a number)
    <thing:noun>                   a slot for any word that is not a filler
    nth|general  (a b|c)  [maybe]  alternatives, and what may be left out
    ...                            a few words that the phrase passes over, and does not account for
    #a  \\(                        the letter a, not the article; a bracket or a bar as it stands
    ^  $                           the start and the end of a clause

Tokens are written out as one line, each as a mark, its kind and its stem, for `re` to search.
"""

import re
from functools import cache

from solver.english.stems import stem

FREE, FILLER, TAKEN = "+", "-", "!"

_PARTS = re.compile(r"<\w+(?::[\w|]+)?>|\.\.\.|\\.|[()\[\]|]|[^\s()\[\]|]+")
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
    for at, part in enumerate(_PARTS.findall(_bracketed(phrase))):
        if part in _SIGNS:
            pieces.append(_SIGNS[part])
        elif part == "...":
            pieces.append(rf"(?P<__{at}>(?:[-+](?:word|name|letter)~\S* |-\S+ ){{0,10}}?)")
        elif slot := re.fullmatch(r"<(\w+):?(.*)>", part):
            kinds = (slot[2] or "number").replace("noun", r"(?<=\+)word")
            pieces.append(rf"{_FILLERS}(?P<{slot[1]}__{at}>[-+](?:{kinds})~\S* )")
        else:
            kind = "letter" if part[0] == "#" else r"\w+"
            word = re.escape(stem(part.lstrip("#\\")))
            pieces.append(rf"{_FILLERS}[-+]{kind}~{word} ")
    return re.compile(rf"(?<!\S)(?:{''.join(pieces)})")


@cache
def words_of(phrase: str) -> frozenset[str]:
    """The stems of the words that it spells out."""
    return frozenset(stem(part.lstrip("#\\")) for part in _PARTS.findall(phrase))


def _bracketed(phrase: str) -> str:
    """Outside any bracket, a bar parts only the two words beside it."""
    depth, parts = 0, []
    for part in phrase.split():
        bare = re.sub(r"\\.|<[^<>]+>", "", part)
        is_a_choice = not depth and "|" in bare and not re.search(r"[()\[\]]", bare)
        parts.append(f"({part})" if is_a_choice else part)
        depth += sum(map(bare.count, "([")) - sum(map(bare.count, ")]"))
    return " ".join(parts)
