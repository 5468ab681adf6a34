"""Turns a page's positioned characters into lines of text that keep their maths.

Plain extraction makes 23 of 2³, and two lines of a fraction. Here they are 2^3 and 1/2.
"""

import unicodedata
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from knowledge.documents.reading.marks import BLANK

LARGE_ROOTS = ("p", "q", "r", "s")
_SMALLER = 0.9  # the size of a script, at most, as a share of its line's
_LONGEST_BAR = 250  # points; a longer line belongs to a table
_RINGS = ("◦", "∘", "○", "°", "º", "˚", "o")  # raised, each is a sign of degrees
_PRIMES = ("′", "′′", "″")
# Each accent that is drawn by itself, and the character that joins it to a letter.
_ACCENTS = dict(
    zip(
        "`´ˆ˜¯˘˙¨˚˝ˇ¸˛",
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)


@dataclass(frozen=True, slots=True)
class Glyph:
    """In points, with `baseline` measured upwards."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    spaced: bool = False  # a space comes before it
    hangs: bool = False  # nearly all of it is below its baseline


@dataclass(frozen=True, slots=True)
class Bar:
    left: float
    right: float
    height: float


def page_text(glyphs: list[Glyph], bars: list[Bar]) -> str:
    """`glyphs` come in the order in which they were drawn, which is the order of reading.

    A wide gap in a line becomes a tab.
    """
    glyphs = _with_accents(glyphs)
    for bar in sorted(bars, key=lambda bar: bar.right - bar.left):
        if bar.right - bar.left < _LONGEST_BAR:
            glyphs = _with_bar(glyphs, bar)
    return _text(glyphs)


def with_blanks(glyphs: list[Glyph], bars: list[Bar]) -> list[Glyph]:
    """Write out each ruled blank that stands between two words, as in 3 + ___ = 7."""
    written = glyphs[:1]
    for before, after in pairwise(glyphs):
        if after.left - before.right > before.size and any(
            before.right - 1 < bar.left < bar.right < after.left + 1
            and abs(bar.height - before.baseline) < before.size / 3
            for bar in bars
        ):
            blank = replace(before, text=BLANK, left=before.right, right=after.left, spaced=True)
            written.append(blank)
        written.append(after)
    return written


def _with_accents(glyphs: list[Glyph]) -> list[Glyph]:
    """Join each accent to the letter of its line that it is drawn over or under."""
    joined = dict(enumerate(glyphs))
    for index, accent in enumerate(glyphs):
        if accent.text not in _ACCENTS:
            continue
        for place in sorted(range(index - 3, index + 4), key=lambda place: abs(place - index)):
            if (letter := joined.get(place)) and _carries(letter, accent):
                text = letter.text.replace("ı", "i") + _ACCENTS[accent.text]
                spaced = accent.spaced if place == index + 1 else letter.spaced
                joined[place] = replace(
                    letter, text=unicodedata.normalize("NFC", text), spaced=spaced
                )
                del joined[index]
                break
    return list(joined.values())


def _carries(letter: Glyph, accent: Glyph) -> bool:
    return (
        letter.text.isalpha()
        and letter.text not in _ACCENTS
        and letter.left < (accent.left + accent.right) / 2 < letter.right
        and abs(letter.baseline - accent.baseline) < letter.size / 2
    )


def _with_bar(glyphs: list[Glyph], bar: Bar) -> list[Glyph]:
    """Make one glyph of the fraction or the root that this bar belongs to, if there is one."""
    near = [
        index
        for index, glyph in enumerate(glyphs)
        if bar.left - 1 <= glyph.left < bar.right
        and abs(glyph.baseline - bar.height) < 2 * glyph.size
    ]
    for _, run in groupby(enumerate(near), key=lambda pair: pair[1] - pair[0]):
        indexes = [index for _, index in run]
        start, end = indexes[0], indexes[-1] + 1
        inside = glyphs[start:end]
        # Such a bar is as wide as what it spans. An underline or a table's rule is not.
        left, right = min(g.left for g in inside), max(g.right for g in inside)
        if left > bar.left + 2 or abs(right - bar.right) > 3:
            continue
        before = glyphs[max(start - 2, 0) : start]
        if joined := _fraction(before, inside, bar) or _root(before, inside, bar):
            return [*glyphs[: start - len(before)], *joined, *glyphs[end:]]
    return glyphs


def _fraction(before: list[Glyph], inside: list[Glyph], bar: Bar) -> list[Glyph]:
    top = [glyph for glyph in inside if glyph.baseline > bar.height]
    bottom = inside[len(top) :]
    if not (top and bottom and top == inside[: len(top)]):
        return []
    if len(top) > 2 and all(glyph.baseline - bar.height < 0.18 * glyph.size for glyph in top):
        return []  # underlined
    size = max(glyph.size for glyph in inside)
    # In a line of text a fraction is set small, with its bar a quarter of the way up.
    if before and abs(bar.height - before[-1].baseline - before[-1].size / 4) < 1:
        size = before[-1].size
    text = f"{grouped(_text(top))}/{grouped(_text(bottom))}"
    return [*before, Glyph(text, bar.left, bar.right, bar.height - size / 4, size, spaced=True)]


def _root(before: list[Glyph], inside: list[Glyph], bar: Bar) -> list[Glyph]:
    """A root's sign ends where its bar begins. A small index may stand over the sign."""
    signs = [g for g in before if abs(g.right - bar.left) < 1 and _is_root_sign(g)]
    if not signs or any(glyph.baseline > bar.height for glyph in inside):
        return []
    sign = signs[-1]
    index = [g for g in before if g.text.isalnum() and g.size < inside[0].size]
    index = [g for g in index if g.baseline > inside[0].baseline and sign.left <= g.left < bar.left]
    radicand = grouped(_text(inside))
    text = f"{radicand}^(1/{index[0].text})" if index else f"√{radicand}"
    root = replace(inside[0], text=text, left=sign.left, right=bar.right, spaced=sign.spaced)
    return [*(g for g in before if g is not sign and g not in index), root]


def _is_root_sign(glyph: Glyph) -> bool:
    """TeX's large signs come out as letters. They hang from the bar, as no real letter does."""
    return glyph.text == "√" or (glyph.text in LARGE_ROOTS and glyph.hangs)


def _text(glyphs: list[Glyph]) -> str:
    pieces: list[str] = []
    index, base = 0, None
    while index < len(glyphs):
        glyph = glyphs[index]
        if base and (sign := _script(glyph, base, glyphs[index - 1])):
            end = index + 1
            while end < len(glyphs) and (
                _script(glyphs[end], base, glyphs[end - 1]) == sign
                or _script(glyphs[end], glyph, glyphs[end - 1])  # a script of the script
            ):
                end += 1
            pieces.append(_written(sign, _text(glyphs[index:end]), base))
            index = end
            continue
        if base:
            pieces.append(_gap(base, glyphs[index - 1], glyph))
        pieces.append(glyph.text)
        index, base = index + 1, glyph
    return "".join(pieces)


def _written(sign: str, script: str, base: Glyph) -> str:
    if sign == "^" and script in _RINGS and not (script == "o" and base.text.isalpha()):
        return "°"
    return script if script in _PRIMES else sign + grouped(script)


def _script(glyph: Glyph, base: Glyph, previous: Glyph) -> str:
    """The sign of a glyph that is raised or lowered beside `base`, if it is."""
    beside = base.left < glyph.left < previous.right + base.size / 2
    if not beside or glyph.size > _SMALLER * base.size:
        return ""
    rise = (glyph.baseline - base.baseline) / base.size
    return "^" if 0.2 < rise < 0.9 else "_" if -0.5 < rise < -0.08 else ""


def _gap(base: Glyph, previous: Glyph, glyph: Glyph) -> str:
    size = max(base.size, glyph.size)
    drop = (base.baseline - glyph.baseline) / size
    if abs(drop) > 1.1 or (abs(drop) > 0.5 and glyph.left < base.left):
        return "\n\n" if drop > 1.8 else "\n"
    if glyph.spaced and glyph.left - previous.right > 1.5 * size:
        return "\t"
    # Without a space, 2^3 and a following 4 would read as 2^34.
    after_maths = (previous is not base and previous.text not in _RINGS) or len(base.text) > 1
    return " " if glyph.spaced or (after_maths and glyph.text[0].isalnum()) else ""


def grouped(text: str) -> str:
    return text if text.isdigit() or len(text) == 1 else f"({text})"
