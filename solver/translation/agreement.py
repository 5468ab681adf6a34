"""Whether a model's own working comes to an answer that the solver found from another reading."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace

from solver.marking.answers.comparing import compare
from solver.stories.science.measures import Rounding, rounded
from solver.stories.science.units import NO_UNIT
from solver.stories.systems.stated import asking_part, rounding_of_answer
from solver.translation.numbers import (
    EQUALS,
    Number,
    number,
    numbers_in,
    value_of,
    without_markup,
    without_words,
)

_CONSTANTS_DIFFER = 0.005  # one reading takes g as 9.8 or π as 3.14, and the other does not
_LONGEST_LINE = 300
_ANSWER = re.compile(r"answer\W{0,3}(?::|is\b)[\s*]*(.+)", re.IGNORECASE)
_UNIT_IN_A_SUM = re.compile(
    r"(?<=[0-9]) (?!pi\b|x\b)[A-Za-z]+(?:/[A-Za-z]+)?[²³]?(?![(\w])|°|(?<=[0-9]),(?=[0-9]{3})"
)
_COLUMN = re.compile(r"\\begin\{[pb]matrix\}(.*?)\\end\{[pb]matrix\}")
# The unit after a point or an expression, as in "(5, 5) N" or "3n pence", but not "squared".
_BEFORE_A_LABEL = re.compile(r"(\(.+,.+\)) [A-Za-z/²]+|(.*[0-9a-z)]) (?!\w+ed$)[a-z]{4,}")
_NAME_OF_A_POINT = re.compile(r"^[A-Z]'? ?(?:= ?)?(?=\([^()]*,)")
_ONLY_FORM = ("form", "unfinished")


def comes_to(question: str, answer: str, working: str) -> bool | None:
    """`answer` is LaTeX. None if the working has no answer that can be compared with it."""
    answer, claim = _COLUMN.sub(_as_point, answer), claim_in(working)
    if not numbers_in(claim) and (labelled := _BEFORE_A_LABEL.fullmatch(claim)):
        claim = labelled[1] or labelled[2]
    mine, theirs = numbers_in(answer, is_latex=True), numbers_in(claim)
    if not (mine and theirs):
        outcome = compare(without_markup(claim), answer)
        return True if outcome.mistake in _ONLY_FORM else outcome.right
    if len(mine) != len(theirs):
        return False
    if ":" in answer and theirs[0][0].value and (scale := mine[0][0].value / theirs[0][0].value):
        theirs = [[Number(forms[0].value * scale)] for forms in theirs]
    mended = _followed_through(_lines(working))
    theirs = [[n for each in forms for n in _as_meant(each, mended, question)] for forms in theirs]
    fits = [[any(_same(a, b) for a in one for b in other) for other in theirs] for one in mine]
    if re.search(r":|^(?:\\left)?\(", answer):  # a ratio or a point has an order
        return all(row[at] for at, row in enumerate(fits))
    return all(map(any, fits)) and all(map(any, zip(*fits, strict=True)))


def claim_in(working: str) -> str:
    """What it gives as its answer."""
    lines = _lines(working)
    said = [found[1] for line in lines if (found := _ANSWER.search(line))]
    claim = _NAME_OF_A_POINT.sub("", (said or lines)[-1].strip().removesuffix("."))
    return _COLUMN.sub(_as_point, claim)


def _lines(working: str) -> list[str]:
    return [line[:_LONGEST_LINE] for line in working.strip().splitlines() or [""]]


def _as_point(column: re.Match[str]) -> str:
    return "(" + ", ".join(each.strip() for each in column[1].split(r"\\")) + ")"


def _as_meant(said: Number, mended: dict[float, float], question: str) -> Iterator[Number]:
    """As it is written, with its arithmetic put right, and with that rounded as was asked."""
    yield said
    if said.value in mended:
        yield (said := replace(said, value=mended[said.value], slack=0))
    rounding = rounding_of_answer(question)
    if rounding == Rounding() and "nearest" in asking_part(question):
        rounding = Rounding(places=2 if re.search("nearest (?:penny|cent)", question) else 0)
    yield replace(said, value=rounded(said.value, NO_UNIT, rounding).value, slack=0)


def _same(mine: Number, theirs: Number) -> bool:
    are_whole = float(mine.value).is_integer() and float(theirs.value).is_integer()
    slack = max(0 if are_whole else max(mine.slack, theirs.slack), 1e-9)
    if mine.unit.dimension and theirs.unit.dimension:
        # In its own unit where they share one, as a share of a temperature in kelvins is too wide.
        sizes = [
            each.value if mine.unit == theirs.unit else each.unit.to_si(each.value)
            for each in (mine, theirs)
        ]
        is_alike = mine.unit.dimension == theirs.unit.dimension
        return is_alike and math.isclose(*sizes, rel_tol=max(slack, _CONSTANTS_DIFFER))
    is_percentage = {str(mine.unit), str(theirs.unit)} == {"%", str(NO_UNIT)}
    shares = [each.value * each.unit.factor for each in (mine, theirs)]
    is_same_share = is_percentage and math.isclose(*shares, rel_tol=slack)
    return is_same_share or math.isclose(mine.value, theirs.value, rel_tol=slack)


def _followed_through(lines: list[str]) -> dict[float, float]:
    """What each result in the working would be, had the model's arithmetic been right.

    A small model chooses its sums far better than it does them, and rounds on the way.
    """
    mended: dict[float, float] = {}

    def put_right(found: re.Match[str]) -> str:
        return f"({mended[float(found[0])]:.14f})" if float(found[0]) in mended else found[0]

    for line in lines:
        *sums, result = EQUALS.split(without_markup(line).rpartition(":")[2].rstrip(". "))
        if not (sums and (claimed := number(result))):
            continue
        plain_sums = (_UNIT_IN_A_SUM.sub("", without_words(each)) for each in sums)
        values = (value_of(re.sub(r"[0-9]+(?:\.[0-9]+)?", put_right, s)) for s in plain_sums)
        value = next((each for each in values if each is not None), claimed.value)
        if not math.isclose(value, claimed.value, rel_tol=1e-12):
            mended[claimed.value] = value
    return mended
