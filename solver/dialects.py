"""Puts text into a course's own words and notation. Only what is shown changes, not its meaning."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any, ClassVar, Literal

from solver.answer import Answer, Draft, Part, Record, Step

_DECIMAL_POINT = re.compile(r"(?<=[0-9])\.(?=[0-9]|\\dot|\\overline)")
_LIST_COMMA = re.compile(r"(?<=[0-9]),(?=(?:\\[ ;]| )?[-−£]?[0-9])")
_MATHS = re.compile(r"((?<!\\)\$(?:\\.|[^$\\])+\$)")
_QUOTED = re.compile(r"(“[^“”]*”)")
# Between vectors a dot and a cross are different products, and a hydrate's dot is no product.
_VECTORS_OR_FORMULAS = re.compile(r"\\(?:math(?:bf|rm)|vec|hat|langle|ce)(?![a-z])|pmatrix")
_NUMBER = r"[0-9]|(?:\\left)?\(-?[0-9][^,()]*[()]|\\frac|\\sqrt|\\pi|\\text\{(?:£|€|\\\$)\}|\\\$"
_DOT_BEFORE_NUMBER = re.compile(rf"\\cdot(?= ?\{{?(?:-?{_NUMBER}))")
_CROSS_BEFORE_NUMBER = re.compile(rf"\\times(?= ?(?!10\^)\{{?(?:-?{_NUMBER}))")  # not 3 × 10⁸
_BY_OTHERS = ("teacher", "model")  # the rules of steps that Axiom did not write


class Dialect(Record):
    words: Literal["british", "american"] = "british"
    decimal_mark: Literal["point", "comma"] = "point"
    tables: ClassVar[tuple[str, ...]] = ("anywhere", "in_skills")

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
        """What stands in quotation marks is someone's own words."""
        return "".join(
            piece if at % 2 else self._with_decimal_mark(self.reworded(piece), ",")
            for at, piece in enumerate(_QUOTED.split(text))
        )

    def in_latex(self, latex: str) -> str:
        if not _VECTORS_OR_FORMULAS.search(latex):
            latex = self._with_times_sign(latex)
        return self._with_decimal_mark(self.reworded(latex), "{,}")

    def in_step(self, step: Step) -> Step:
        if step.rule in _BY_OTHERS:
            return step
        return step.but(
            text=self.in_prose(step.text),
            latex=self.in_latex(step.latex),
            hint=step.hint and self.in_prose(step.hint),
            substeps=tuple(map(self.in_step, step.substeps)),
        )

    def reworded(self, text: str) -> str:
        pattern, words = _words(self.words, self.tables)

        def replaced(found: re.Match[str]) -> str:
            word = words.get(found[0])
            return word or (other := words[_uncapitalised(found[0])])[0].upper() + other[1:]

        return pattern.sub(replaced, text)

    def _with_times_sign(self, latex: str) -> str:
        if self.words == "british":
            return _DOT_BEFORE_NUMBER.sub(r"\\times", latex)
        return _CROSS_BEFORE_NUMBER.sub(r"\\cdot", latex)

    def _with_decimal_mark(self, text: str, comma: str) -> str:
        if self.decimal_mark == "point" or not _DECIMAL_POINT.search(text):
            return text
        return _DECIMAL_POINT.sub(comma, _LIST_COMMA.sub(";", text))


class WorkingDialect(Dialect):
    """For the working of someone else's question, whose own nouns and units must stay."""

    tables: ClassVar[tuple[str, ...]] = ("anywhere",)

    def in_working(self, working: Answer | Draft | Part) -> Answer | Draft | Part:
        changes: dict[str, Any] = {"steps": tuple(map(self.in_step, working.steps))}
        if not isinstance(working, Part):
            changes["parts"] = tuple(map(self.in_working, working.parts))
        if working.reading and all(step.rule != "model" for step in working.steps):
            changes["reading"] = self.in_prose(working.reading)
            answer = working.answer
            if answer and not answer.text and all(s.rule != "teacher" for s in working.steps):
                changes["answer"] = answer.but(latex=self.in_latex(answer.latex))
        return working.but(**changes)


@cache
def _words(dialect: str, tables: tuple[str, ...]) -> tuple[re.Pattern[str], dict[str, str]]:
    data = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))[dialect]
    words = {word: other for table in tables for word, other in data.get(table, {}).items()}
    spellings = {each for word in words for each in (word, word[0].upper() + word[1:])}
    longest_first = map(re.escape, sorted(spellings, key=len, reverse=True))
    return re.compile(rf"(?<![A-Za-z\\])(?:{'|'.join(longest_first)})(?![A-Za-z])"), words


def _uncapitalised(word: str) -> str:
    return word[0].lower() + word[1:]
