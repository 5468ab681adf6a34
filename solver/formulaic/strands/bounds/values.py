"""Gives each value of a bounds question the accuracy that the question states for it."""

from dataclasses import dataclass
from fractions import Fraction

from solver.english.stems import stem
from solver.formulaic import units
from solver.formulaic.reading import Found, Reading, declined
from solver.formulaic.tokens import Token
from solver.topics.school.numbers import Number, exact, exponent, written

_NAMED = {
    stem(word): (Fraction(size), unit)
    for words, size, unit in (
        ("ten", 10, ""), ("hundred", 100, ""), ("thousand", 1000, ""), ("million", 10**6, ""),
        ("tenth", "0.1", ""), ("hundredth", "0.01", ""), ("thousandth", "0.001", ""),
        ("unit year", 1, ""), ("second", 1, "s"), ("pound", 1, "£"), ("dollar", 1, "$"),
        ("penny", "0.01", "£"), ("cent", "0.01", "$"),
    )
    for word in words.split()
}  # fmt: skip


@dataclass
class Value:
    """`step` is what it is rounded to the nearest of: 0 if it is exact, None until it is known."""

    size: Number
    unit: str
    at: int
    name: str = ""
    step: Number | None = None
    is_truncated: bool = False

    def __str__(self) -> str:
        amount = f"{f'${self.name}$ = ' if self.name else ''}{written(self.size).plain} {self.unit}"
        how = "truncated to a multiple of" if self.is_truncated else "to the nearest"
        step = f"{written(self.step or 0).plain} {self.unit}".strip()
        return f"{amount.strip()} {f'{how} {step}' if self.step else 'exactly'}"

    def into(self, unit: str) -> "Value":
        if (scale := units.factor(self.unit, unit)) is None or self.step is None:
            raise declined()
        return Value(exact(self.size * scale), unit, self.at, self.name, exact(self.step * scale))


def values_in(reading: Reading, facts: list[Found], goal: Found) -> tuple[list[Value], list[Found]]:
    """With the accuracies that are left over, which are for the answer."""
    values: list[Value] = []
    early: Found | None = None  # an accuracy that comes before its values
    spare = []
    for fact in facts:
        if fact.name in ("value", "exact", "count"):
            name = fact["name"].text if "name" in fact else ""
            for token in fact["values"].items if "values" in fact else [fact["value"]]:
                if token.kind != "number":
                    raise declined()
                step = None if fact.name == "value" and not _counts(reading, fact) else 0
                values.append(Value(token.value, token.unit, fact.first, name, step))
        elif fact.name == "accuracy":
            waiting = [value for value in values if value.step is None]
            if len({units.measures(v.unit) for v in waiting}) > 1 and not fact.says(
                "each both all"
            ):
                raise declined()
            is_said_of_it = not values[1:] and fact.says("is was been")
            if waiting and waiting[0].at < goal.first < fact.first and not is_said_of_it:
                raise declined()  # it may be how to round the answer
            for value in waiting:
                _round(value, fact)
            if not waiting and values and fact.first > goal.first:
                spare.append(fact)
            elif not waiting and (early or values):
                raise declined()
            elif not waiting:
                early = fact
    waiting = [value for value in values if value.step is None]
    if values[2:] and (values[0].size, values[0].step) == (len(values) - 1, 0):
        del values[0]  # "two planks measure"
    if bool(waiting) != bool(early) or not values:
        raise declined()
    if early:
        for value in waiting:
            _round(value, early)
    return values, spare


def _counts(reading: Reading, fact: Found) -> bool:
    """The 6 of "the total mass of 6 bags", in a question whose other values have units."""
    following = reading.tokens[
        fact.last + 1 : fact.last + 2 + ("value" in fact and fact["value"].text.isalpha())
    ]
    is_whole = "value" in fact and isinstance(fact["value"].value, int) and not fact["value"].unit
    has_units = any(token.unit for token in reading.tokens if token.kind == "number")
    return (
        is_whole and has_units and any(t.kind == "word" and t.text.endswith("s") for t in following)
    )


def _round(value: Value, accuracy: Found) -> None:
    value.step, value.is_truncated = exact(_step(accuracy, value)), accuracy.says("truncated")
    if value.step <= 0 or value.size % value.step or (value.is_truncated and value.size < 0):
        raise declined("That value is not rounded in the way that the question says.")


def _step(accuracy: Found, value: Value) -> Number:
    if "places" in accuracy:
        return Fraction(10) ** -_count(accuracy["places"])
    if "figures" in accuracy:
        if abs(value.size) == Fraction(10) ** exponent(value.size):
            raise declined()  # just below a power of ten, the figures are worth a tenth as much
        return Fraction(10) ** (exponent(value.size) + 1 - _count(accuracy["figures"]))
    near = accuracy.slots.get("nearest") or accuracy.slots.get("named")
    if not near:
        return 1
    if near.kind in ("number", "unit", "letter"):
        size, unit = near.value or 1, near.text if near.kind == "letter" else near.unit
    elif near.stem in _NAMED:
        size, unit = _NAMED[near.stem]
    else:
        raise declined()
    if "of" in accuracy:
        unit = accuracy["of"].unit or _NAMED.get(accuracy["of"].stem, (0, "?"))[1]
    unit = "°C" if (unit, value.unit) == ("°", "°C") else unit
    if (unit, value.unit) == ("p", "£"):
        return Fraction(size, 100)
    if not (scale := units.factor(unit or value.unit, value.unit)):
        raise declined()
    return size * scale


def _count(digits: Token) -> int:
    if not isinstance(digits.value, int) or not 0 <= digits.value < 10:
        raise declined()
    return digits.value
