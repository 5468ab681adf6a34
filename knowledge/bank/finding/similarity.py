"""How alike two different questions are, and whether one may be the other in new words."""

import re
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property

from knowledge.search.full_text import telling_words
from solver.english.numbers import find_numbers
from solver.english.stems import stem
from solver.verbatim.notation import is_number, is_word
from solver.verbatim.wording import Wording

# These stand for a figure that another wording of the question may have in digits.
_MULTIPLES = {
    "twice": 2, "double": 2, "doubled": 2, "doubles": 2, "halves": 2, "thrice": 3, "triple": 3,
    "tripled": 3, "triples": 3, "thirds": 3, "quadruple": 4, "quarter": 4, "quarters": 4,
    "fourths": 4, "fifths": 5, "dozen": 12, "dozens": 12,
}  # fmt: skip
_OPERATORS = set("+-*×÷^√=<>≤≥")
_FLOOR, _REWORDING_FLOOR = 0.45, 0.6
_FLOOR_BY_WORDS, _FLOOR_BY_MEANING = 0.3, 0.65
# A question that is nearly word for word another, and yet is not the same, has been changed.
_COPIED = 0.88


@dataclass(frozen=True)
class QuestionFeatures:
    """The words, numbers and operators of a question, by which it is compared with another."""

    text: str

    @cached_property
    def tokens(self) -> list[str]:
        return [token.lower() for token in Wording.of(self.text).tokens]

    @cached_property
    def stems(self) -> set[str]:
        words = telling_words(" ".join(self.tokens))
        return {stem(word) for word in words if not is_number(word)}

    @cached_property
    def numbers(self) -> set[float]:
        """All but 1, which comes and goes with the wording: one half, a half, 1/2."""
        found = {float(token) for token in self.tokens if re.fullmatch(r"[0-9.]*[0-9]", token)}
        found |= {_MULTIPLES[token] for token in self.tokens if token in _MULTIPLES}
        for spelt in find_numbers(" ".join(self.tokens).replace(" - ", "-")):
            found |= {float(spelt.value * spelt.denominator), spelt.denominator}
        return {number for number in found if number and number != 1}

    @cached_property
    def operators(self) -> list[str]:
        """Not the hyphens of prose."""
        sides = zip(["", *self.tokens], self.tokens, [*self.tokens[1:], ""], strict=False)
        return sorted(
            token
            for before, token, after in sides
            if token in _OPERATORS and not (token == "-" and is_word(after) and before.isalnum())
        )


@dataclass(frozen=True)
class Similarity:
    asked: QuestionFeatures
    entry: QuestionFeatures
    cosine: float | None

    @cached_property
    def shared_words(self) -> float:
        return _overlap(self.asked.stems, self.entry.stems)

    @cached_property
    def score(self) -> float:
        """From 0 to 1. Meaning weighs most, and words and numbers separate near copies."""
        numbers = self.shared_words
        if self.asked.numbers or self.entry.numbers:
            numbers = _overlap(self.asked.numbers, self.entry.numbers)
        if self.cosine is None:
            return 0.7 * self.shared_words + 0.3 * numbers
        return 0.6 * self.cosine + 0.2 * self.shared_words + 0.2 * numbers

    @property
    def is_close(self) -> bool:
        if self.cosine is None:
            return self.score >= _FLOOR_BY_WORDS and self.shared_words > 0
        return self.score >= _FLOOR or self.cosine >= _FLOOR_BY_MEANING

    @cached_property
    def difference(self) -> str | None:
        """Why this is another problem. None if it may be the same one in other words."""
        ours, theirs = self.asked, self.entry
        if ours.numbers != theirs.numbers:
            return "The numbers differ."
        if ours.operators and theirs.operators and ours.operators != theirs.operators:
            return "The signs differ."
        if self.score < _REWORDING_FLOOR - 0.1 * (self.cosine is None):
            return "The wording is too far apart."
        edits = SequenceMatcher(None, theirs.tokens, ours.tokens)
        if edits.quick_ratio() >= _COPIED and edits.ratio() >= _COPIED:
            for kind, start, end, new_start, new_end in edits.get_opcodes():
                old, new = theirs.tokens[start:end], ours.tokens[new_start:new_end]
                if kind == "replace" and not _is_respelt(" ".join(old), " ".join(new)):
                    return f"It has “{' '.join(old)}” in place of “{' '.join(new)}”."
        return None


def _overlap(ours: set[str] | set[float], theirs: set[str] | set[float]) -> float:
    return 2 * len(ours & theirs) / (len(ours) + len(theirs) or 1)


def _is_respelt(old: str, new: str) -> bool:
    """Whether `new` is a typo of `old`, or a number in words.

    The first two letters must match, because opposites such as increase and decrease differ there.
    """
    if is_number(old) or is_number(new):
        return is_number(old) != is_number(new)
    return old[:2] == new[:2] and SequenceMatcher(None, old, new).ratio() >= 0.7
