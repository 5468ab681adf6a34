"""The answers of a quiz question, whichever format they came in."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from typing import Self

from knowledge.bank.importing.items import InvalidItem
from solver.marking.choices import LETTERS

SEVERAL_CHOICES = "It asks for several choices, not a single one."
_NO_ANSWER = "None of its answers earns full marks."
_MAX_EXPONENT = 99


@dataclass(frozen=True)
class Number:
    """A numerical answer as it is shown, and with its tolerance as `Draft.accepted` holds it."""

    shown: str
    accepted: str

    @classmethod
    def within(cls, value: str, tolerance: str = "") -> Self:
        shown = value.strip().replace(",", ".")
        decimal(shown)
        margin = abs(decimal(tolerance.strip() or "0"))
        return cls(shown, f"{shown} ± {plain(margin)}" if margin else shown)

    @classmethod
    def between(cls, low: Decimal, high: Decimal, value: Decimal | None = None) -> Self:
        if value is not None and value - low == high - value:
            return cls.within(plain(value), plain(high - value))
        if low == high:
            return cls.within(plain(low))
        first, last = map(plain, sorted([low, high]))
        shown = f"between {first} and {last}" if value is None else plain(value)
        return cls(shown, f"{first} to {last}")


@dataclass(frozen=True)
class Key:
    answer: str
    accepted: tuple[str, ...] = ()
    options: tuple[str, ...] = ()
    joined: str = ""  # every answer in one line, which is how the first release stored them
    is_true_or_false: bool = False

    @classmethod
    def of_numbers(cls, numbers: Sequence[Number], unit: str = "", needs_unit: bool = True) -> Self:
        if not numbers:
            raise InvalidItem(_NO_ANSWER)
        answer = f"{numbers[0].shown} {unit}".strip()
        units = [unit] if needs_unit else [unit, ""]
        lines = dict.fromkeys(f"{n.accepted} {each}".strip() for each in units for n in numbers)
        joined = " or ".join(dict.fromkeys(number.shown for number in numbers))
        accepted = tuple(line for line in lines if line != answer)
        return cls(answer, accepted, joined=f"{joined} {unit}".strip())

    @classmethod
    def of_words(cls, answers: Sequence[str]) -> Self:
        if not (lines := list(dict.fromkeys(filter(None, map(_on_one_line, answers))))):
            raise InvalidItem(_NO_ANSWER)
        return cls(lines[0], tuple(lines[1:]))

    @classmethod
    def of_choices(cls, options: Sequence[str], right: Sequence[str]) -> Self:
        lines = tuple(filter(None, map(_on_one_line, options)))  # Forms export their blank rows.
        if not 2 <= len(lines) <= len(LETTERS):
            raise InvalidItem(f"A choice needs from 2 to {len(LETTERS)} options, not {len(lines)}.")
        key = cls.of_words(right)
        return cls(key.answer, key.accepted, lines, " or ".join(right))

    @classmethod
    def of_truth(cls, is_true: bool) -> Self:
        return cls(str(is_true), is_true_or_false=True)


def decimal(text: str) -> Decimal:
    """No quiz format groups thousands, so a comma is a decimal point."""
    try:
        number = Decimal(text.strip().replace(",", "."))
    except InvalidOperation:
        number = Decimal("NaN")
    if not number.is_finite() or abs(number.adjusted()) > _MAX_EXPONENT:
        raise InvalidItem(f"“{text.strip()[:40]}” should be a number.")
    return number


def plain(number: Decimal) -> str:
    """Programs write 42 as 42.0, which would claim a precision that the teacher did not."""
    return f"{number.normalize():f}"


def _on_one_line(text: str) -> str:
    return " ".join(text.split())
