"""A reading as a table beside its question, and the form in which its values are mended."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django import forms

from knowledge.bank.templatetags.maths import MATHS
from solver.answer import Quantity, Situation

_LARGEST = 1e40
_NOT_A_NUMBER = "Type each value as a number, such as 2.5."


@dataclass(frozen=True)
class Row:
    quantity: Quantity

    @property
    def label(self) -> str:
        each = self.quantity
        named = " of ".join(filter(None, [each.meaning or each.name.replace("_", " "), each.of]))
        return ", ".join(filter(None, [named[0].upper() + named[1:], each.when]))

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
    question: str
    situation: Situation

    @classmethod
    def of(cls, question: str, situation: Situation | None) -> "Table | None":
        table = cls(question, situation) if situation else None
        return table if table and table.givens else None

    @property
    def givens(self) -> list[Row]:
        """Those of the question come first, in its order."""
        valued = (each for each in self.situation.quantities if each.value is not None)
        return [*map(Row, sorted(valued, key=lambda q: (not q.place, q.place and q.place.start)))]

    @property
    def goals(self) -> list[Row]:
        wanted = (each for each in self.situation.quantities if each.name in self.situation.goals)
        return [Row(each) for each in wanted if each.value is None]

    @property
    def can_mend(self) -> bool:
        return bool(self.situation.goals)

    @property
    def pieces(self) -> list[tuple[str, bool]]:
        """The question in order, with whether each piece gave a value."""
        pieces, at = [], 0
        for start, end in sorted(self._spans()):
            if start >= at:
                pieces += [(self.question[at:start], False), (self.question[start:end], True)]
                at = end
        return [*pieces, (self.question[at:], False)]

    def _spans(self) -> Iterator[tuple[int, int]]:
        """The place is in the first asker's typing, and typeset maths cannot be cut in two."""
        typeset = [each.span() for each in MATHS.finditer(self.question)]
        for each in self.situation.quantities:
            if not (each.place and each.words):
                continue
            start = each.place.start
            if not self.question.startswith(each.words, start):
                if self.question.count(each.words) != 1:
                    continue
                start = self.question.find(each.words)
            end = start + len(each.words)
            edges = [at for a, b in typeset if a < end and start < b for at in (a, b)]
            yield min([start, *edges]), max([end, *edges])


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
