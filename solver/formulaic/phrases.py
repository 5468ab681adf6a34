"""Turns a phrase of a lexicon into a pattern over tokens.

    sum of first <count> terms     words match in any tense or number, with fillers between them
    <at:ordinal>  <v:point|maths>  a slot, with the kinds of token that fill it (else a number)
    <thing:noun>                   a slot for any word that is not a filler, which the strand reads
    <thing:any>                    the same, but unread: only a proper name there is accounted for
    nth|general  (a b|c)  [maybe]  alternatives, and what may be left out
    ...                            a few words that the phrase passes over, and does not account for
    #a  \\(                        the letter a, not the article; a bracket or a bar as it stands
    ^  $                           the start and the end of a clause

Tokens are written out as one line, each as a mark, its kind and its stem, for `re` to search.
"""

import re
from functools import cache, lru_cache

from solver.english.stems import stem

FREE, FILLER, TAKEN = "+", "-", "!"

_PARTS = re.compile(r"<\w+(?::[\w|]+)?>|\.\.\.|\\.|[()\[\]|]|[^\s()\[\]|]+")
_FILLERS = r"(?:-\S+ )*?"
_SIGNS = {
    "(": "(?:", ")": ")", "[": "(?:", "]": ")?", "|": "|",
    "$": rf"(?={_FILLERS}(?:$|.sign~[.,] |.word~and |!))",
    "^": r"(?:^|(?<=sign~[.,] ))",
}  # fmt: skip


def search(phrase: str, line: str) -> re.Match[str] | None:
    """Most phrases lack a word of theirs in the line, which is far quicker to see than to match."""
    if any(map(_stems_in(line).isdisjoint, _needs(phrase))):
        return None
    return pattern(phrase).search(line)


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
            kinds = re.sub("noun|any", r"(?<=\\+)word", slot[2] or "number")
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


@lru_cache(maxsize=8)
def _stems_in(line: str) -> frozenset[str]:
    return frozenset(token.partition("~")[2] for token in line.split(" "))


@cache
def _needs(phrase: str) -> list[frozenset[str]]:
    """Sets of stems. Whatever the phrase matches has a stem from each."""
    groups: list[list[list[frozenset[str]]]] = [[[]]]  # each open bracket's alternatives
    for part in _PARTS.findall(_bracketed(phrase)):
        if part in ("(", "["):
            groups.append([[]])
        elif part == "|":
            groups[-1].append([])
        elif part in (")", "]"):
            inner = _of_any(groups.pop())
            groups[-1][-1] += inner if part == ")" else []
        elif part not in ("^", "$", "...") and not re.fullmatch("<.+>", part):
            groups[-1][-1].append(frozenset({stem(part.lstrip("#\\"))}))
    return _of_any(groups[0])


def _of_any(alternatives: list[list[frozenset[str]]]) -> list[frozenset[str]]:
    if len(alternatives) == 1:
        return alternatives[0]
    if not all(alternatives):
        return []
    return [frozenset().union(*(min(needs, key=len) for needs in alternatives))]


def _bracketed(phrase: str) -> str:
    """Outside any bracket, a bar parts only the two words beside it."""
    depth, parts = 0, []
    for part in phrase.split():
        bare = re.sub(r"\\.|<[^<>]+>", "", part)
        is_a_choice = not depth and "|" in bare and not re.search(r"[()\[\]]", bare)
        parts.append(f"({part})" if is_a_choice else part)
        depth += sum(map(bare.count, "([")) - sum(map(bare.count, ")]"))
    return " ".join(parts)
