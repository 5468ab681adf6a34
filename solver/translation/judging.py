"""Refuses a reading that two calls of one model may well share, but that cannot be what is meant.

It leaves out a number, passes over a word that changes the method, or has an impossible result.
"""

import math
import re
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import combinations

from solver.answer import Place, Situation, WorkedSituation
from solver.errors import Unsolved
from solver.stories.science.measures import Rounding, rounded
from solver.stories.science.prose import plain
from solver.stories.science.units import NO_UNIT
from solver.stories.systems.stated import Stated, stated_in
from solver.translation.bounds import is_moved_wrongly
from solver.translation.demands import demands, goal_of
from solver.translation.form import names_in

_NUMBER = re.compile(r"(?<![A-Za-z_0-9.])[0-9]*\.?[0-9]+(?:e[-+]?[0-9]+)?")
_STANDARD_FORM = re.compile(r"([0-9]*\.?[0-9]+) ?[*×] ?10\^[({]?([-+]?[0-9]{1,2})\b")
_CONSTANTS = (0, 1, 2, 3, 4, 100, 3.14, 3.142)
# Small counts, halves of a rounding, coins, angles, cards and dice, time, and constants of science
_COMMON = {
    *range(14), *(10**power for power in range(-9, 10)), 0.5, 0.05, 0.005, 20, 25, 50, 500,
    90, 180, 270, 360, 540, 720, 26, 36, 52, 24, 60, 365, 3600, 3.6,
    3.14, 3.142, 3.1416, 3.14159, 9.8, 9.81, 273, 273.15, 22.4, 8.31, 8.314, 6.02e23, 6.022e23, 3e8,
}  # fmt: skip
_MOST_COMBINED = 12
_COUNTLESS = 10_000  # so many are given to a few figures
_SHARED = re.compile(
    r"\b(?:share|divide|split)[sd]? [£$€]?([0-9]+(?:\.[0-9]+)?) (?:\w+ ){0,6}ratio"
)
_ESTIMATES = re.compile(r"\b(?:estimat|approximat|rough)", re.IGNORECASE)
_ROUGHLY = (Rounding(1), Rounding(2), Rounding(places=0))
_ASKS_FOR_THE_START = re.compile(r"(?:original|normal|usual)\b|.*\bbefore the\b")


def judge(question: str, worked: WorkedSituation) -> None:
    """Raises `Unsolved`, in words that tell the model what to mend."""
    assert worked.draft.situation
    lines = _lines_used(worked.draft.situation)
    numbers = _numbers(lines)
    faults = [
        *_left_out(question, numbers),
        *_steps_missed(question, lines, numbers),
        *_impossible(question, worked),
    ]
    if faults:
        raise Unsolved(" ".join(faults))


def places_used(question: str, situation: Situation) -> list[Place]:
    """Of the question's numbers that lead to the answer, as they stand or a step on."""
    return _places_used(question, _numbers(_lines_used(situation)))


def has_a_source(number: float, question: str) -> bool:
    """Whether it is common knowledge, or one of the question's numbers or a step on from them."""
    stated = stated_in(question)
    return (
        number in _COMMON
        or number in _numbers(plain(question))
        or any(_stands_for(number, each, question) for each in stated)
        or any(number == 2 * each.value for each in stated)
        or any(_combined(stated, [number]))
    )


def _numbers(lines: str) -> list[float]:
    whole = ["e".join(each) for each in _STANDARD_FORM.findall(lines)]
    return [float(each) for each in (*_NUMBER.findall(lines), *whole)]


def _places_used(question: str, numbers: Collection[float]) -> list[Place]:
    stated = stated_in(question)
    # The 4 of "the 4th bounce" is used by multiplying four times.
    repeats = {count for count in Counter(numbers).values() if count > 2}
    used = [
        each
        for each in stated
        if each.value in repeats or any(_stands_for(n, each, question) for n in numbers)
    ]
    return [each.place for each in (*used, *_combined(stated, numbers))]


def _lines_used(situation: Situation) -> str:
    """Without a line whose result nothing takes up, as of a small cone that is never taken off."""
    given = {each.name: each.value for each in situation.quantities if each.value is not None}
    lines = [each.equation for each in situation.relations]
    while True:
        uses = Counter(name for line in lines for name in set(names_in(line)))
        idle = {name for name, count in uses.items() if count == 1} - {*given, *situation.goals}
        if not idle:
            break
        lines = [line for line in lines if idle.isdisjoint(names_in(line))]
    values = [f"{abs(value):.12g}" for name, value in given.items() if name in uses]
    return "; ".join([situation.problem, *lines, *values])


def _left_out(question: str, numbers: Collection[float]) -> Iterator[str]:
    if re.search(demands().picks, question.lower()):
        return
    spare = [range(*one.span()) for each in demands().spare for one in re.finditer(each, question)]
    spare += [range(each.start, each.end) for each in _places_used(question, numbers)]
    left = [
        question[each.place.start : each.place.end]
        for each in stated_in(question)
        if each.is_figure and abs(each.value) not in (0, 1) and not _may_cancel(each, question)
        if not any(each.place.start in span for span in spare)
    ]
    if left:
        listed = " or ".join(dict.fromkeys(left))
        yield f"The answer does not use {listed}, which the question gives."


def _combined(stated: Collection[Stated], numbers: Collection[float]) -> Iterator[Stated]:
    """Those that the model put together in its head, as the 8 of 3/8 holds 3 red and 5 blue."""
    figures = [each for each in stated if each.is_figure][:_MOST_COMBINED]
    own = {*Counter(numbers) - Counter(abs(each.value) for each in figures)} - {0, 1, 2, 100}
    for group in (*combinations(figures, 2), *combinations(figures, 3), figures):
        values = [each.value for each in group]
        gap = abs(values[0] - values[1]) if len(values) == 2 else 0
        if own & {round(each, 9) for each in (sum(values), math.prod(values), gap)}:
            yield from group


def _stands_for(number: float, stated: Stated, question: str) -> bool:
    """A model takes small steps in its head: it converts, halves, or takes from a whole."""
    value = abs(stated.value)
    forms = [value, value - 1]
    if stated.unit or re.match(
        r"[0-9.]+ ?(?:p|c|million|per ?cent)", question[stated.place.start :]
    ):
        forms += [value * 10**power for power in (-9, -6, -4, -3, -2, -1, 1, 2, 3, 4, 6)]
        forms += [value * 60, value / 60, value * 3600, value / 3.6, value / 12, value / 2]
        forms += [value + 273, value + 273.15, 100 - value, 100 + value]
        forms += [1 + value / 100, 1 - value / 100]
    if question[: stated.place.start].endswith(("£", "$", "€")):
        forms.append(value * 100)
    if value < 1:
        forms.append(1 - value)
    if value >= 1e4 or 0 < value < 1e-2:  # in standard form, its two numbers stand apart
        forms.append(value / 10 ** math.floor(math.log10(value)))
    if _ESTIMATES.search(question):
        forms += [rounded(value, NO_UNIT, each).value for each in _ROUGHLY]
    is_a_bound = re.search("bound|possible|interval", question) and (
        math.isclose(number, value, rel_tol=0.1) or number == value / 2
    )
    return bool(is_a_bound) or any(math.isclose(number, each, rel_tol=1e-3) for each in forms)


def _may_cancel(stated: Stated, question: str) -> bool:
    """A body's mass makes no difference to how it falls, swings or slides."""
    is_a_mass = stated.unit.dimension == (("[mass]", 1),)
    is_motion = re.match(
        "speed|velocity|fast|accel|decel|.*height|high|far|period", goal_of(question)
    )
    return bool(is_a_mass and is_motion and not re.search(r"[0-9] ?k?[NJW]\b|collid", question))


def _steps_missed(question: str, lines: str, numbers: Collection[float]) -> Iterator[str]:
    stated = [abs(each.value) for each in stated_in(question)]
    known = [*_CONSTANTS, *(n * 10**power for n in stated for power in range(-3, 4))]
    has_its_own = any(not any(math.isclose(n, each) for each in known) for n in numbers)
    if numbers and max(numbers) - 1 in numbers:
        lines += "; one_fewer"
    for demand in demands().steps:
        is_met = re.search(demand.needs, lines) or (has_its_own and not demand.strict)
        if not is_met and demand.holds_for(question):
            yield demand.say
    if is_moved_wrongly(question, lines, numbers):
        yield "A bound is half of the rounding unit away from the value."


def _impossible(question: str, worked: WorkedSituation) -> Iterator[str]:
    answer = worked.draft.answer
    if (value := answer.value) is None:
        return
    is_percentage = "%" in answer.latex or re.search("as a percent", question)
    for demand in demands().results:
        most = 100 if is_percentage and demand.most == 1 else demand.most
        is_whole = math.isclose(value, round(value), abs_tol=1e-9) or value > _COUNTLESS
        fits = demand.least <= value <= most and (is_whole or not demand.whole)
        if not fits and demand.holds_for(question):
            yield demand.say
    goal, shared = goal_of(question), _SHARED.search(question.lower())
    is_a_share = re.search(r"\b(?:shares?|gets?|receives?|parts?)\b", goal) and not answer.unit
    if shared and is_a_share and value > float(shared[1]) and not re.search("pence|cent", goal):
        yield "A share cannot be more than the whole."
    if _ASKS_FOR_THE_START.match(goal) and _is_changed_once_more(question, value):
        yield "The percentage is of the original amount, so divide by the multiplier."


def _is_changed_once_more(question: str, value: float) -> bool:
    """As when 15% is added to a sale price, to find the price before a 15% cut."""
    figures = [each for each in stated_in(question) if each.is_figure]
    rates = [each.value / 100 for each in figures if str(each.unit) == "%"]
    amounts = [each.value for each in figures if str(each.unit) != "%"]
    if len(rates) != 1 or len(amounts) != 1:
        return False
    return any(
        math.isclose(value, amounts[0] * (1 + way * rates[0]), abs_tol=0.005) for way in (1, -1)
    )
