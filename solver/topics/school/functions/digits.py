"""Place value, and the written methods that work a digit at a time. A place is a power of ten."""

from fractions import Fraction

from solver.topics.school.numbers import Number, Written, exponent, fixed, written

__all__ = [
    "columns_added", "columns_subtracted", "digit_at", "division_stages", "in_columns",
    "number_line_hops", "place_name", "place_parts", "places_in", "with_recurring_dots",
]  # fmt: skip

_MOST_PLACES = 12
_PLACE_NAMES = (
    "ten-thousandths", "thousandths", "hundredths", "tenths", "ones", "tens", "hundreds",
    "thousands", "ten thousands", "hundred thousands", "millions",
)  # fmt: skip


def place_name(place: int) -> str:
    return dict(enumerate(_PLACE_NAMES, start=-4))[place]


def digit_at(value: Number, place: int) -> int:
    return value // Fraction(10) ** place % 10


def places_in(*values: Number) -> int:
    """The decimal places needed to write them all."""
    for places in range(_MOST_PLACES):
        if all(value * 10**places % 1 == 0 for value in values):
            return places
    raise ValueError("The decimal does not end.")


def place_parts(value: Number) -> list[Number]:
    """307 is 300 and 7."""
    parts = (digit_at(value, place) * Fraction(10) ** place for place in _places(value)[::-1])
    return [part for part in parts if part]


def columns_added(first: Number, second: Number) -> list[tuple[int, list[int]]]:
    """From the right, each place with the digits to add there, a carried 1 included."""
    columns, carry = [], 0
    for place in _places(first, second):
        digits = [digit_at(first, place), digit_at(second, place)] + [1] * carry
        columns.append((place, digits))
        carry = sum(digits) // 10
    return columns


def columns_subtracted(first: Number, second: Number) -> list[tuple[int, int, int, bool]]:
    """From the right: the place, its top after exchanges, its bottom, and whether it took ten."""
    columns, is_short = [], False
    for place in _places(first, second):
        top, bottom = digit_at(first, place) - is_short, digit_at(second, place)
        is_short = top < bottom
        columns.append((place, top + 10 * is_short, bottom, is_short))
    return columns


def in_columns(first: Number, sign: str, second: Number) -> Written:
    top, bottom = (fixed(value, places_in(first, second)) for value in (first, second))
    return Written(
        f"{top.plain} {sign} {bottom.plain}",
        rf"\begin{{array}}{{rr}} & {top.latex} \\ {sign} & {bottom.latex} \\ \hline \end{{array}}",
    )


def division_stages(total: Number, divisor: int, places: int) -> list[tuple[int, int, int, int]]:
    """For each digit of the quotient: its place, what is divided, the digit and the remainder."""
    stages: list[tuple[int, int, int, int]] = []
    left = 0
    for place in range(exponent(total), -places - 1, -1):
        held = 10 * left + digit_at(total, place)
        digit, left = divmod(held, divisor)
        if digit or stages:
            stages.append((place, held, digit, left))
    return stages


def number_line_hops(start: Number, end: Number) -> Written:
    """A move along the number line, with a stop at zero if it passes it."""
    plain, latex, at = written(start).plain, written(start).latex, start
    for stop in [0, end] if start * end < 0 else [end]:
        hop = "+" * (stop > at) + written(stop - at).latex
        plain += f" → {written(stop).plain}"
        latex += rf" \xrightarrow{{{hop}}} {written(stop).latex}"
        at = stop
    return Written(plain, latex)


def with_recurring_dots(lead: str, block: str) -> Written:
    """The decimal below 1 whose digits are `lead`, and then `block` for ever."""
    ends = (0, len(block) - 1)
    dotted = (rf"\dot{{{digit}}}" if at in ends else digit for at, digit in enumerate(block))
    return Written(f"0.{lead}{block * 3}…", f"0.{lead}{''.join(dotted)}")


def _places(*values: Number) -> range:
    return range(-places_in(*values), exponent(max(values)) + 1)
