"""The grammar of an event, such as "a red king", "at least two heads" or "a total of 7".

An event is read from `plain_words`, with all that says nothing already left out.
"""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import permutations

from sympy import isprime

from solver.english.stems import stem
from solver.formulaic.reading import declined
from solver.formulaic.strands.chance.comparisons import Interval, interval


@dataclass(frozen=True)
class Item:
    """One kind of thing that can come up, and how many of it there are."""

    label: str
    names: frozenset[str] = frozenset()
    value: int | None = None
    count: int = 1


Property = Callable[[Item], bool]
Event = Callable[[Sequence[Item]], bool]

_OF_A_NUMBER: dict[str, Callable[[int], bool]] = {
    "even": lambda n: n % 2 == 0,
    "odd": lambda n: n % 2 == 1,
    "prime": isprime,
    "composite": lambda n: n > 1 and not isprime(n),
    "square": lambda n: n >= 0 and math.isqrt(n) ** 2 == n,
    "cube": lambda n: round(math.cbrt(n)) ** 3 == n,
}
_WITH_A_NUMBER: dict[str, Callable[[int, int], bool]] = {
    "multiple": lambda n, of: n % of == 0,
    "divisible": lambda n, by: n % by == 0,
    "factor": lambda n, of: n != 0 and of % n == 0,
    "digit": lambda n, digits: len(str(n)) == digits,
}
_SCORES: dict[str, Callable[[list[int]], int]] = {
    "sum": sum, "total": sum, "add": sum, "added": sum, "product": math.prod,
    "multiplied": math.prod, "difference": lambda values: max(values) - min(values),
}  # fmt: skip
_ALIKE = ("same", "match", "matching", "doublet", "double", "doubles", "pair")
_PLACES = ("first", "second", "third")
WORDS = {
    *_OF_A_NUMBER, *_WITH_A_NUMBER, *_SCORES, *_ALIKE, *_PLACES, "different", "each", "both", "all",
    "neither", "nor", "none", "no", "not", "or", "and", "but", "then", "given",
}  # fmt: skip
SCORES = " ".join(_SCORES)
_LEFT_UNSAID = re.compile(
    r"\b((?:multiple|factor) of|divisible by) ((?:both |either )?[0-9]+(?: ,)? "
    r"(?:or|nor|and|and not|but not)) (?:of |by )?(?=[0-9]+(?!\S))"
)
_OF_ANOTHER_NUMBER = re.compile(
    r"\b(?:(?:has|have|having|with) (?:a |the )?(?:factor|multiple)|its (?:square|cube)"
    r"|(?:square|cube) of)"
)


def in_full(words: list[str]) -> list[str]:
    """With what is left unsaid in "a multiple of 3, 5 or 7" put back, while "of" is still there."""
    text = " ".join(words)
    if _OF_ANOTHER_NUMBER.search(text):
        raise declined("I can't tell which number that is said of.")
    text = re.sub(r"(?<=[0-9]) ,(?=(?: [0-9]+ ,)* [0-9]+(?: ,)? or [0-9])", " or", text)
    while (longer := _LEFT_UNSAID.sub(r"\1 \2 \1 ", text)) != text:
        text = longer
    return text.split()


def _parted(words: list[str], *marks: str) -> list[list[str]]:
    parts: list[list[str]] = [[]]
    for word in words:
        if word in marks:
            parts.append([])
        else:
            parts[-1].append(word)
    return [part for part in parts if part]


def _value(item: Item) -> int:
    if item.value is None:
        raise declined("Not every outcome is a number.")
    return item.value


class Grammar:
    def __init__(self, names: frozenset[str], draws: int, kinds: int) -> None:
        self.names, self.draws, self.kinds = names, draws, kinds

    def event(self, words: list[str]) -> Event:
        if not words:
            raise declined()
        if self.draws == 1:
            fits = self.property(words)
            return lambda items: fits(items[0])
        if words[0] == "not":
            if {"and", "then"} & set(words) and words[1] != "both":
                raise declined("I can read that event in two ways.")
            opposite = self.event(words[1:])
            return lambda items: not opposite(items)
        if words[0] in _SCORES:
            score, fits = _SCORES[words[0]], self.property(words[1:])
            return lambda items: fits(Item("", value=score([*map(_value, items)])))
        options = _parted(words, "or")
        if options[1:] and all(map(self._is_whole_event, options)):
            events = [*map(self.event, options)]
            return lambda items: any(event(items) for event in events)
        return self._alike(words) or self._in_order(words) or self._counted(words)

    def _is_whole_event(self, words: list[str]) -> bool:
        return words[0] in ("both", "all", *_ALIKE) or bool(interval(words[0]) and words[1:])

    def _alike(self, words: list[str]) -> Event | None:
        said = [word for word in words if word not in ("both", "all", str(self.draws))]
        if len(said) == 1 and said[0] in _ALIKE:
            if self.draws > 2 and said[0] != "same" and "all" not in words:
                raise declined("I can't tell how many of them must be alike.")
            return lambda items: len(set(items)) == 1
        is_one_of_each = said in (["1", "each"], ["1≤_≤1", "each"])
        if is_one_of_each and self.kinds != self.draws:
            raise declined("There are not as many picks as kinds.")
        if is_one_of_each or said == ["different"]:
            return lambda items: len(set(items)) == len(items)
        if said == ["not", "same"] and self.draws == 2:
            return lambda items: len(set(items)) == 2
        return None

    def _in_order(self, words: list[str]) -> Event | None:
        if not {"then", *_PLACES} & set(words):
            return None
        tests = {}
        for at, part in enumerate(_parted(words, "and", "then", "but")):
            places = [_PLACES.index(word) for word in part if word in _PLACES]
            if len(places) != 1 and (places or "then" not in words):
                raise declined()
            tests[places[0] if places else at] = self.property(
                [w for w in part if w not in _PLACES]
            )
        if max(tests) >= self.draws or ("then" in words and len(tests) != self.draws):
            raise declined()
        return lambda items: all(fits(items[at]) for at, fits in tests.items())

    def _counted(self, words: list[str]) -> Event:
        parts = _parted(words, "and")
        if len(parts) == self.draws and all(
            len(part) == 1 or not interval(part[0]) for part in parts
        ):
            tests = [
                self.property([w for w in part if w != "1" or len(part) == 1]) for part in parts
            ]
            return lambda items: any(
                all(fits(item) for fits, item in zip(tests, order, strict=True))
                for order in permutations(items)
            )
        counts = [*map(self._count, parts)]
        return lambda items: all(sum(map(fits, items)) in times for times, fits in counts)

    def _count(self, words: list[str]) -> tuple[Interval, Property]:
        """How many of the draws must have a property."""
        every = Interval(self.draws, self.draws)
        named = {"both": every, "all": every} | dict.fromkeys(
            ("no", "none", "neither"), Interval(0, 0)
        )
        if len(words) > 2 and words[0] in ("both", "all") and words[1] == str(self.draws):
            words = [words[0], *words[2:]]
        if words[-1] in ("both", "all", "each"):
            words = ["all", *words[:-1]]
        if words[:2] == ["all", "not"]:
            raise declined("I can read that event in two ways.")
        times = named.get(words[0]) or interval(words[0])
        if not times or not words[1:] or (times.low or 0) > self.draws:
            raise declined("I can't tell how many of them must fit.")
        return times, self.property(words[1:])

    def property(self, words: list[str]) -> Property:
        if not words:
            raise declined()
        if words[0] == "neither":
            either = self.property(["or" if word == "nor" else word for word in words[1:]])
            return lambda item: not either(item)
        for marks, join in ((("or",), any), (("and", "but"), all)):
            parts = _parted(words, *marks)
            if parts[1:]:
                return self._joined(parts, join)
        if words[0] == "not":
            opposite = self.property(words[1:])
            return lambda item: not opposite(item)
        first, rest = self._atom(words)
        if rest and rest[0].isdigit() and words[-len(rest) - 1].isdigit():
            raise declined("I can't tell how those numbers are joined.")
        others = self.property(rest) if rest else None
        return lambda item: first(item) and (not others or others(item))

    def _joined(self, parts: list[list[str]], join: Callable[[list[bool]], bool]) -> Property:
        # "Not red or blue" and "a red king or queen" can each be read in two ways.
        is_bare = not parts[1][1:] or parts[1][0] in _WITH_A_NUMBER
        if join is any and self._atom(parts[0][parts[0][0] == "not" :])[1] and is_bare:
            raise declined("I can read that event in two ways.")
        if join is any and any({"and", "but"} & set(part) for part in parts):
            raise declined("I can read that event in two ways.")
        if parts[0][0] == "not" and parts[1][0] != "not":
            raise declined("I can read that event in two ways.")
        tests = [*map(self.property, parts)]
        return lambda item: join([fits(item) for fits in tests])

    def _atom(self, words: list[str]) -> tuple[Property, list[str]]:
        word, *rest = words
        if stem(word) in self.names:
            return lambda item: stem(word) in item.names, rest
        if word.isdigit() and rest[:1] == ["digit"]:
            word, rest = "digit", [word, *rest[1:]]
        if word in _WITH_A_NUMBER and rest and rest[0].isdigit():
            test, number = _WITH_A_NUMBER[word], int(rest[0])
            return lambda item: item.value is not None and test(item.value, number), rest[1:]
        if within := interval(word):
            return lambda item: item.value is not None and item.value in within, rest
        if fits := _OF_A_NUMBER.get(word):
            return lambda item: item.value is not None and fits(item.value), rest
        raise declined(f"I don't know which outcomes are “{word}”.")
