"""A reading as a table beside its question, and the form in which its values are mended."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from django import forms
from django.contrib.humanize.templatetags.humanize import ordinal

from knowledge.bank.templatetags.maths import MATHS
from solver.answer import BEFORE_A_GUESS, Answer, Draft, Part, Quantity, Situation
from solver.reading.wrapping import wrapping_in
from solver.story_numbers import is_numbers, numbers_of

_LARGEST = 1e40
_NOT_A_NUMBER = "Type each value as a number, such as 2.5."
_QUOTED = re.compile("“([^”]+)”")
_RATIO = re.compile(r"(?<![0-9.])[0-9]+(?:\.[0-9]+)?(?: ?: ?[0-9]+(?:\.[0-9]+)?)+")


@dataclass(frozen=True)
class Row:
    quantity: Quantity
    part: str = ""
    position: int = 0  # among rows that would have the same label

    @property
    def label(self) -> str:
        each = self.quantity
        named = " of ".join(filter(None, [each.meaning or each.name.replace("_", " "), each.of]))
        label = ", ".join(filter(None, [named[0].upper() + named[1:], each.when]))
        return f"{label} ({ordinal(self.position)})" if self.position else label

    @property
    def value(self) -> str:
        return f"{self.quantity.value:.12g}"

    @property
    def unit(self) -> str:
        unit = self.quantity.unit
        return "days" if unit == "d" else unit.replace("^2", "²").replace("^3", "³")

    @property
    def field(self) -> str:
        return f"value_{self.quantity.name}"


@dataclass(frozen=True)
class Table:
    """Any reading has one. Only a story's has rows, and those of its parts stand together."""

    question: str
    worked: Answer | Draft
    is_solvers: bool = False  # The solver read it, so it can read it again with other numbers.

    @cached_property
    def _parts(self) -> dict[str, Answer | Draft | Part]:
        parts = {f"({each.label})": each for each in self.worked.parts if each.reading}
        return {**parts} or {"": self.worked}

    @property
    def statements(self) -> list[str]:
        """The problem as it was read, without the guesses."""
        read = ((label, each.reading) for label, each in self._parts.items() if each.reading)
        return [f"{label} {BEFORE_A_GUESS.split(text)[0]}".strip() for label, text in read]

    @property
    def guesses(self) -> list[str]:
        split = (BEFORE_A_GUESS.split(each.reading or "") for each in self._parts.values())
        return [*dict.fromkeys(guess for each in split for guess in each[1:])]

    @cached_property
    def mendable(self) -> Situation | None:
        """The reading's own quantities or, where it names none, the question's numbers."""
        own = self.worked.situation
        if own and (is_numbers(own) or (own.goals and self._named)):
            return own
        if self._named or self.worked.parts or (own and not own.quantities):
            return None
        return numbers_of(self.question) if self.is_solvers else None

    @cached_property
    def givens(self) -> list[Row]:
        rows = self._named or [*map(Row, self.mendable.quantities if self.mendable else ())]
        labels = [row.label for row in rows]
        return [
            replace(row, position=labels[:at].count(row.label) + 1)
            if labels.count(row.label) > 1
            else row
            for at, row in enumerate(rows)
        ]

    @property
    def changed(self) -> list[Row]:
        """Those whose value is someone's own, and not the question's."""
        return [row for row in self.givens if row.quantity.origin == "mended"]

    @property
    def _is_bare(self) -> bool:
        return bool(self.mendable and is_numbers(self.mendable))

    @cached_property
    def _named(self) -> list[Row]:
        """Those of the question come first, in its order."""
        valued = {
            (each.meaning or each.name, each.of, each.when, each.value): each
            for part in self._parts.values()
            for each in (part.situation.quantities if part.situation else ())
            if each.value is not None
        }.values()
        return [*map(Row, sorted(valued, key=lambda q: (not q.place, q.place and q.place.start)))]

    @property
    def ratios(self) -> list[re.Match[str]]:
        """A reader writes their numbers into its equations, so no quantity holds them."""
        if self._is_bare:
            return []
        read = {each.replace(" ", "") for each in _RATIO.findall(" ".join(self.statements))}
        return [each for each in _RATIO.finditer(self.question) if each[0].replace(" ", "") in read]

    @property
    def goals(self) -> list[Row]:
        return [
            Row(each, label)
            for label, part in self._parts.items()
            if part.situation
            for each in part.situation.quantities
            if each.name in part.situation.goals and each.value is None
        ]

    @property
    def can_mend(self) -> bool:
        return self.mendable is not None

    @property
    def says_it_all(self) -> bool:
        """Whether the rows hold what is asked and every number, so the statement can be folded."""
        if self._is_bare:
            return False
        told = [range(start, end) for start, end, kind in self._spans() if kind == "value"]
        told += wrapping_in(self.question)
        digits = (each.start() for each in re.finditer("[0-9]", self.question))
        has_each_number = all(any(at in span for span in told) for at in digits)
        is_each_in_rows = all(each.situation for each in self._parts.values())
        return bool(self.givens and self.goals and is_each_in_rows and has_each_number)

    @property
    def pieces(self) -> list[tuple[str, str]]:
        """The question in order. A piece is a "value", a "guess" that was made, or neither."""
        typeset = [each.span() for each in MATHS.finditer(self.question)]
        pieces, at = [], 0
        for start, end, kind in sorted(self._spans()):
            # Typeset maths cannot be cut in two.
            edges = [edge for a, b in typeset if a < end and start < b for edge in (a, b)]
            first, last = min([start, *edges]), max([end, *edges])
            if first >= at and (kind == "value" or not edges):
                pieces += [(self.question[at:first], ""), (self.question[first:last], kind)]
                at = last
        return [*pieces, (self.question[at:], "")]

    @property
    def has_highlights(self) -> bool:
        return len(self.pieces) > 1

    def _spans(self) -> Iterator[tuple[int, int, str]]:
        for each in (row.quantity for row in self.givens):
            if not (each.place and each.words):
                continue
            start = each.place.start  # in the first asker's typing
            if not self.question.startswith(each.words, start):
                if self.question.count(each.words) != 1:
                    continue
                start = self.question.find(each.words)
            yield start, start + len(each.words), "value"
        for ratio in self.ratios if self.givens else ():
            yield *ratio.span(), "value"
        for words in _QUOTED.findall(" ".join(self.guesses)):
            for found in re.finditer(rf"(?<!\w){re.escape(words)}(?!\w)", self.question, re.I):
                yield *found.span(), "guess"


class MendForm(forms.Form):
    """It takes numbers and no words, so there is nothing in it to screen."""

    def __init__(self, *args: Any, table: Table, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._rows = table.givens
        messages = dict.fromkeys(["invalid", "required", "min_value", "max_value"], _NOT_A_NUMBER)
        for row in self._rows:
            self.fields[row.field] = forms.FloatField(
                min_value=-_LARGEST, max_value=_LARGEST, error_messages=messages
            )

    def clean(self) -> dict[str, Any]:
        if not (self.errors or self.changes):
            raise forms.ValidationError("Change a value first.")
        return self.cleaned_data

    @property
    def changes(self) -> dict[str, float]:
        typed = ((row, self.cleaned_data[row.field]) for row in self._rows)
        return {row.quantity.name: value for row, value in typed if value != float(row.value)}
