"""Ways to write a value. Each gives both what a student would type and what is typeset."""

import re
from fractions import Fraction
from typing import Any

from solver.topics.school.functions.arithmetic import round_sf
from solver.topics.school.numbers import Number, Written, exponent, fixed, joined, written

__all__ = [
    "bracketed", "column", "counted", "dp", "frac", "in_words", "joined", "listed", "mixed",
    "money", "over", "sf", "signed", "standard", "terms", "with_unit",
]  # fmt: skip


def dp(value: Number, places: int) -> Written:
    return fixed(value, places)


def sf(value: Number, figures: int) -> Written:
    rounded = round_sf(value, figures)
    return fixed(rounded, figures - 1 - exponent(rounded))


def standard(value: Number, figures: int | None = None) -> Written:
    """In standard form, and rounded if `figures` is given."""
    power = exponent(value := round_sf(value, figures) if figures else value)
    front = value / Fraction(10) ** power
    digits = (sf(front, figures) if figures else written(front)).plain
    return Written(f"{digits} × 10^{power}", rf"{digits} \times 10^{{{power}}}")


def over(top: Any, bottom: Any) -> Written:
    """A fraction as it stands, not cancelled."""
    first, second = written(top), written(bottom)
    return Written(f"{first.plain}/{second.plain}", rf"\frac{{{first.latex}}}{{{second.latex}}}")


def frac(value: Number) -> Written:
    """In its lowest terms, or a whole number."""
    if value < 0:
        return joined(["-", frac(-value)], "")
    return over(value.numerator, value.denominator) if value % 1 else written(int(value))


def mixed(value: Number) -> Written:
    whole, rest = divmod(abs(Fraction(value)), 1)
    if not (whole and rest):
        return frac(value)
    return joined([-whole if value < 0 else whole, frac(rest)], " ", "{}")


def money(value: Number) -> Written:
    """In pounds, with pence only if there are any. An American course sees dollars."""
    amount = fixed(abs(Fraction(value)), 2 if value % 1 else 0)
    sign = "-" * (value < 0)
    return Written(f"{sign}£{amount.plain}", rf"{sign}\text{{£}}{amount.latex}")


def with_unit(value: Any, unit: str) -> Written:
    """The unit is as a student would type it: "cm^2", "m/s", "°C", "%" or none."""
    shown = written(value)
    if unit in ("", "°", "%"):
        return Written(shown.plain + unit, shown.latex + {"°": r"^\circ", "%": r"\%"}.get(unit, ""))
    latex = re.sub(r"(?<!\^)[^\W0-9][^^]*|[°/][^^]*", lambda words: rf"\text{{{words[0]}}}", unit)
    latex = re.sub(r"\^(-?[0-9]+)", r"^{\1}", latex)
    return Written(f"{shown.plain} {unit}", rf"{shown.latex}\ {latex}")


def bracketed(value: Any) -> Written:
    """In brackets if it is negative, as it must be after a sign or under a power."""
    shown = written(value)
    return joined(["(", shown, ")"], "") if shown.plain.startswith("-") else shown


def signed(value: Any) -> Written:
    """As it is added on: "+ 3" or "- 3"."""
    shown = written(value)
    if shown.plain.startswith("-"):
        return Written(f"- {shown.plain[1:]}", f"- {shown.latex[1:]}")
    return joined(["+", shown], " ")


def terms(*pairs: Any) -> Written:
    """Coefficients and what they multiply, in turn: terms(1, "x^2", 0, "x", -3, "") is x^2 - 3."""
    pieces: list[Written] = []
    for coefficient, letters in zip(pairs[::2], pairs[1::2], strict=True):
        if shown := written(coefficient) if coefficient != 0 else None:
            if shown.plain in ("1", "-1") and letters:
                shown = written(shown.plain[:-1])
            if "/" in shown.plain and letters:  # typed, 1/2x could be 1/(2x)
                shown = Written(re.sub("[^-].*", r"(\g<0>)", shown.plain), shown.latex)
            term = joined([shown, letters], "")
            if term.plain.removesuffix(written(letters).plain) != "0":
                pieces.append(signed(term) if pieces else term)
    return joined(pieces or [0], " ")


def column(*components: Any) -> Written:
    """A column vector, which is typed like a point."""
    rows = joined(list(components), ", ", r" \\ ")
    return Written(f"({rows.plain})", rf"\begin{{pmatrix}} {rows.latex} \end{{pmatrix}}")


def listed(items: list[Any]) -> Written:
    """As in a sentence: 2, 3 and 5."""
    if len(items) < 2:
        return written(items)
    return joined([items[:-1], items[-1]], " and ", r"\text{ and }")


def counted(count: Number, one: str, several: str = "") -> Written:
    """1 pencil, or 2 pencils."""
    return with_unit(count, one if count == 1 else several or f"{one}s")


def in_words(answer: str) -> Written:
    return Written(answer, rf"\text{{{answer}}}")
