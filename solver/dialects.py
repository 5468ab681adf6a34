"""Puts text into a course's own words and notation. Only what is shown changes, not its meaning."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Literal

from solver.answer import Record, Step

_DECIMAL_POINT = re.compile(r"(?<=[0-9])\.(?=[0-9]|\\dot|\\overline)")
_LIST_COMMA = re.compile(r"(?<=[0-9]),(?=(?:\\[ ;]| )?[-−£]?[0-9])")
_MATHS = re.compile(r"((?<!\\)\$(?:\\.|[^$\\])+\$)")
# Between vectors, a dot and a cross are different products, and standard form keeps its cross.
_DOT_BEFORE_NUMBER = re.compile(r"\\cdot(?= ?(?:\(?-?[0-9]+(?![0-9]*,)|\\frac|\\sqrt))")
_CROSS_BEFORE_NUMBER = re.compile(r"\\times(?= ?(?!10\^)(?:\(?-?[0-9]+(?![0-9]*,)|\\frac|\\sqrt))")


class Dialect(Record):
    words: Literal["british", "american"] = "british"
    decimal_mark: Literal["point", "comma"] = "point"

    @property
    def currency(self) -> str:
        return "£" if self.words == "british" else "$"

    def priced(self, text: str) -> str:
        """For prose or LaTeX that Axiom wrote itself. Anyone else's question keeps its money."""
        return text.replace("£", self.currency.replace("$", r"\$"))

    def in_prose(self, text: str) -> str:
        """Sentences, with LaTeX between dollar signs."""
        return "".join(
            f"${self.in_latex(piece[1:-1])}$" if at % 2 else self.in_plain_text(piece)
            for at, piece in enumerate(_MATHS.split(text))
        )

    def in_plain_text(self, text: str) -> str:
        return self._with_decimal_mark(self.reworded(text), ",")

    def in_latex(self, latex: str) -> str:
        if self.words == "british":
            latex = _DOT_BEFORE_NUMBER.sub(r"\\times", latex)
        else:
            latex = _CROSS_BEFORE_NUMBER.sub(r"\\cdot", latex)
        return self._with_decimal_mark(self.reworded(latex), "{,}")

    def in_step(self, step: Step) -> Step:
        return step.but(
            text=self.in_prose(step.text),
            latex=self.in_latex(step.latex),
            hint=step.hint and self.in_prose(step.hint),
            substeps=tuple(map(self.in_step, step.substeps)),
        )

    def reworded(self, text: str) -> str:
        pattern, words = _words(self.words)

        def replaced(found: re.Match[str]) -> str:
            word = words.get(found[0])
            return word or (other := words[_uncapitalised(found[0])])[0].upper() + other[1:]

        return pattern.sub(replaced, text)

    def _with_decimal_mark(self, text: str, comma: str) -> str:
        if self.decimal_mark == "point" or not _DECIMAL_POINT.search(text):
            return text
        return _DECIMAL_POINT.sub(comma, _LIST_COMMA.sub(";", text))


@cache
def _words(dialect: str) -> tuple[re.Pattern[str], dict[str, str]]:
    words = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))[dialect]
    spellings = {each for word in words for each in (word, word[0].upper() + word[1:])}
    longest_first = map(re.escape, sorted(spellings, key=len, reverse=True))
    return re.compile(rf"(?<![A-Za-z\\])(?:{'|'.join(longest_first)})(?![A-Za-z])"), words


def _uncapitalised(word: str) -> str:
    return word[0].lower() + word[1:]
