"""Translates a sentence about numbers into symbols, by the patterns of puzzles.toml."""

import tomllib
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache
from pathlib import Path

from solver.notation import tree
from solver.notation.parser import parse
from solver.notation.tree import Node
from solver.stories.everyday.amounts import Amount, short_latex
from solver.stories.everyday.tokens import Token
from solver.stories.everyday.words import stem

PUZZLES = tomllib.loads((Path(__file__).parents[1] / "puzzles.toml").read_text("utf-8"))
NUMBER_WORDS = "number|integer|angle"
_LEVELS = {"$": "complete", "#": "product", "@": "anything"}
_MOST_READINGS = 6
_Pattern = tuple[str | frozenset[str], ...]


@cache
def pattern(text: str) -> _Pattern:
    """A slot, such as @A, stays a string. Each word becomes the stems that it may be."""
    return tuple(
        part if part[0] in _LEVELS else frozenset(map(stem, part.split("|")))
        for part in text.replace("N", NUMBER_WORDS).split()
    )


@cache
def meaning(text: str) -> Node:
    return parse(text).node


def says(text: str, tokens: Sequence[Token]) -> bool:
    parts = pattern(text)
    return len(parts) == len(tokens) and all(
        token.stem in part for token, part in zip(tokens, parts, strict=True)
    )


class Translator:
    """Finds every reading of some tokens, so that a sentence with two can be refused."""

    def __init__(self, tokens: Sequence[Token], nouns: Mapping[str, Node]) -> None:
        self._tokens, self._nouns = tokens, nouns
        self._found: dict[tuple[str, int, int], list[Node]] = {}
        self._present = {token.stem for token in tokens}

    def equations(self) -> list[tree.Relation]:
        end = len(self._tokens)
        found = [
            tree.Relation(left, right)
            for equals in PUZZLES["equals"]
            for at in range(1, end - len(pattern(equals)))
            if says(equals, self._tokens[at : (after := at + len(pattern(equals)))])
            for left in self._chained(at)
            for right in self._read("@", after, end)
        ]
        return list(dict.fromkeys(found))

    def _chained(self, end: int) -> list[Node]:
        """A phrase, and then what is done to it in turn, each after a comma or "and"."""
        if ("next", 0, end) not in self._found:
            found = list(self._read("@", 0, end))
            for cut in range(1, end):
                if self._tokens[cut].stem in (",", "and"):
                    found += self._chained(cut) if cut == end - 1 else self._next(cut, end)
            self._found["next", 0, end] = list(dict.fromkeys(found))[:_MOST_READINGS]
        return self._found["next", 0, end]

    def _next(self, cut: int, end: int) -> Iterator[Node]:
        for text, formula in PUZZLES["next"].items():
            for slots in self._match(pattern(text)[1:], cut + 1, end):
                for so_far in self._chained(cut):
                    yield _filled(formula, slots | {"A": so_far})

    def _read(self, level: str, start: int, end: int) -> list[Node]:
        if (level, start, end) not in self._found:
            tighter = {"@": "#", "#": "$"}.get(level)
            found = list(self._read(tighter, start, end) if tighter else self._atoms(start, end))
            if level == "#":
                found += self._fractions_of(start, end)
            for text, formula in PUZZLES[_LEVELS[level]].items():
                parts = pattern(text)
                if all(isinstance(part, str) or part & self._present for part in parts):
                    found += [_filled(formula, slots) for slots in self._match(parts, start, end)]
            self._found[level, start, end] = list(dict.fromkeys(found))[:_MOST_READINGS]
        return self._found[level, start, end]

    def _atoms(self, start: int, end: int) -> list[Node]:
        tokens = self._tokens[start:end]
        named = [node for text, node in self._nouns.items() if says(text, tokens)]
        if len(tokens) == 1 and tokens[0].amount and tokens[0].amount.kind != "percent":
            return [number(tokens[0].amount)]
        return [*named, tree.ONE] if [token.stem for token in tokens] == ["one"] else named

    def _fractions_of(self, start: int, end: int) -> list[Node]:
        """ "Two thirds of a number" and "20% of it", whose "of" has been left out."""
        amount = self._tokens[start].amount
        if not amount or end - start < 2 or self._tokens[start + 1].amount:
            return []
        if amount.kind == "percent":
            amount = Amount(amount.value / 100)
        elif amount.value.is_integer():
            return []
        return [_product(number(amount), part) for part in self._read("#", start + 1, end)]

    def _match(self, parts: _Pattern, start: int, end: int) -> Iterator[dict[str, Node]]:
        if not parts or end - start < len(parts):
            yield from [{}] * (not parts and start == end)
        elif not isinstance(parts[0], str):
            if self._tokens[start].stem in parts[0]:
                yield from self._match(parts[1:], start + 1, end)
        else:
            level, name = parts[0][0], parts[0][1]
            for cut in range(start + 1, end - len(parts) + 2) if parts[1:] else [end]:
                for rest in self._match(parts[1:], cut, end):
                    yield from ({name: node} | rest for node in self._read(level, start, cut))


def number(amount: Amount) -> Node:
    return meaning(short_latex(amount.value).removesuffix(r"\ldots"))


def _product(*factors: Node) -> Node:
    return tree.multiply(*(part for factor in factors for part in tree.factors_of(factor)))


def _filled(formula: str, slots: Mapping[str, Node]) -> Node:
    def fill(node: Node) -> Node:
        match node:
            case tree.Symbol(name):
                return slots[name]
            case tree.Product((first, tree.Number(Fraction()) as number)) if tree.symbols(first):
                return _product(number, first)
            case tree.Product(factors):
                return _product(*factors)
            case tree.Sum((first, *rest)):
                return tree.add(*tree.terms_of(first), *rest)
        return node

    return tree.transform(meaning(formula), fill)
