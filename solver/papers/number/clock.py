"""Times of day, the time between two of them, and a span of time in one unit."""

import math
import re
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from fractions import Fraction
from pathlib import Path

from solver.answer import FinalAnswer
from solver.formulaic.accounting import settle
from solver.formulaic.reading import Found, declined
from solver.formulaic.tokens import Token
from solver.maths import numeric
from solver.maths.terms import rational
from solver.notation import tree
from solver.notation.printer import latex
from solver.notation.tree import Node
from solver.papers.number.comparing import Calculate
from solver.papers.sheet import SECONDS, Sheet
from solver.papers.staged import Page, Staged
from solver.topics.expressions.problems import FindCommon, Form
from solver.topics.problem import Problem
from solver.topics.school.functions.proportion import clock_time

_WORDS = Path(__file__).with_name("clock.toml")
_NAMES = {"w": "weeks", "d": "days", "h": "hours", "m": "minutes", "s": "seconds"}
_SPELT = {"w": "weeks", "d": "days", "h": "hours hrs", "m": "minutes mins", "s": "seconds secs"}
_SUBJECT = re.compile(r"(?:^|[.,] |and )([A-Z][a-z]+) (?:leaves|left|arrive|start|finish|set)")
_DAY = 24 * 60
_MIDNIGHT = datetime(2000, 1, 1, tzinfo=UTC)
Span = tuple[tuple[Fraction, str], ...]


def _said(span: Span) -> str:
    return " ".join(
        f"${latex(rational(size, decimal=True))}$ {_NAMES[unit]}" for size, unit in span
    )


def _delta(span: Span) -> timedelta:
    return sum((timedelta(**{_NAMES[unit]: float(size)}) for size, unit in span), timedelta())


def _in_unit(page: Page, span: Span, unit: str) -> Node:
    def term(size: Fraction, own: str) -> Node:
        number, ratio = rational(size, decimal=True), Fraction(SECONDS[own], SECONDS[unit])
        if ratio < 1:
            return tree.Quotient(number, rational(1 / ratio))
        return tree.Product((number, rational(ratio))) if ratio > 1 else number

    line = tree.add(*(term(*period) for period in span))
    if any(own != unit for _, own in span):
        hint = "How many of the smaller unit make the larger?"
        page.write("convert", hint, f"Write it all in {_NAMES[unit]}.", line)
    return rational(page.number(line), decimal=True)


@dataclass(frozen=True)
class Duration(Staged):
    """A span, or the time from one time of day to another, in minutes after midnight."""

    unit: str
    span: Span = ()
    times: tuple[int, int] | None = None
    concept = "time"

    def statement(self) -> str:
        between = " to ".join(clock_time(time).plain for time in self.times or ())
        wanted = f"the time from {between}" if between else _said(self.span)
        return f"Find {wanted} in {_NAMES[self.unit]}."

    def work(self, page: Page) -> Node:
        span = self.span
        if self.times:
            hours, minutes = divmod((self.times[1] - self.times[0]) % _DAY, 60)
            span = tuple((Fraction(n), unit) for n, unit in ((hours, "h"), (minutes, "m")) if n)
            stops = (self.times[0], self.times[0] + 60 * hours, self.times[1])
            line = r" \to ".join(dict.fromkeys(clock_time(stop).latex for stop in stops))
            page.write(
                "count_on",
                "How many whole hours can you count on?",
                f"Count on {_said(span)}.",
                line,
            )
        return _in_unit(page, span, self.unit)

    def written(self, answer: Node) -> FinalAnswer:
        name = _NAMES[self.unit]
        return (
            super().written(answer).but(latex=rf"{latex(answer)}\ \text{{{name}}}", unit=name[:-1])
        )

    def confirms(self, answer: Node) -> bool:
        found = _delta(((numeric.exact(answer, {}), self.unit),))
        if not self.times:
            return abs(found - _delta(self.span)) < timedelta(milliseconds=1)
        start, end = (_MIDNIGHT + timedelta(minutes=time) for time in self.times)
        return (start + found).time() == end.time()


@dataclass(frozen=True)
class TimeOfDay(Staged):
    time: int
    span: Span
    earlier: bool
    concept = "time"

    def statement(self) -> str:
        way = "before" if self.earlier else "after"
        return f"Find the time {_said(self.span)} {way} {clock_time(self.time).plain}."

    def work(self, page: Page) -> Node:
        length = sum(size * SECONDS[unit] for size, unit in self.span) / Fraction(60)
        if length % 1 or length >= _DAY:
            raise declined()
        time, way = self.time, "back" if self.earlier else "on"
        for size, unit in zip(divmod(int(length), 60), "hm", strict=True):
            before, time = time, time + size * SECONDS[unit] // 60 * (-1 if self.earlier else 1)
            if size:
                line = rf"{clock_time(before).latex} \to {clock_time(time).latex}"
                page.write(
                    "count_on",
                    "How far do you count next?",
                    f"Count {way} {_said(((Fraction(size), unit),))}.",
                    line,
                )
        return tree.Phrase(clock_time(time).plain)

    def confirms(self, answer: Node) -> bool:
        start = _MIDNIGHT + timedelta(days=1, minutes=self.time)
        return answer == tree.Phrase(
            f"{start + _delta(self.span) * (-1 if self.earlier else 1):%H:%M}"
        )


@dataclass(frozen=True)
class Together(Staged):
    """How long until things that repeat next happen at once or, from a `start`, at what time."""

    periods: tuple[int, ...]
    unit: str
    start: int | None = None
    concept = "factors and multiples"

    def statement(self) -> str:
        periods = f"{' and '.join(map(str, self.periods))} {_NAMES[self.unit]}"
        after = "" if self.start is None else f" after {clock_time(self.start).plain}"
        return f"Find when things that happen every {periods} next do so together{after}."

    def _time(self, wait: int) -> TimeOfDay | None:
        span = ((Fraction(wait), self.unit),)
        return None if self.start is None else TimeOfDay(self.start, span, earlier=False)

    def work(self, page: Page) -> Node:
        wait = page.simplify(page.do(FindCommon(tuple(map(tree.integer, self.periods)), True)))
        time = self._time(tree.as_integer(wait) or 0)
        return time.work(page) if time else wait

    def confirms(self, answer: Node) -> bool:
        time = self._time(wait := math.lcm(*self.periods))
        return time.confirms(answer) if time else answer == tree.integer(wait)


def unit_named(said: Found) -> list[str]:
    return [unit for unit, words in _SPELT.items() if said.says(words)]


def minutes_of(token: Token) -> int:
    text = token.text.lower()
    hour, minute = [*map(int, re.findall("[0-9]+", text)), 0, 0][:2]
    if re.search("noon|mid", text):
        return 0 if "night" in text else 12 * 60
    if hour > (12 if "m" in text else 23):
        raise declined()
    return (hour % 12 + 12 * ("p" in text) if "m" in text else hour) * 60 + minute


def _span(token: Token) -> Span:
    if any(item.value is None for item in token.items):
        raise declined()
    return tuple((Fraction(item.value), item.unit) for item in token.items)


def read(question: str) -> Problem:
    sheet = Sheet(question, _WORDS)
    found = [said for said in sheet.facts() if said.name != "thing"]
    things = {t.stem for t in sheet.tokens if t.stem in ("train", "bus", "coach", "plane", "ferry")}
    phrases = {said.name: said for said in found}
    if len(phrases) < len(found) or len(things) > 1:
        raise declined()
    if len(set(_SUBJECT.findall(question)) - {"It", "He", "She"}) > 1:
        raise declined("Those times are of different people.")
    problem = _problem(sheet, phrases)
    times = problem.times if isinstance(problem, Duration) else None
    if times and times[1] < times[0] and "same day" in question:
        raise declined("It can't end before it starts on the same day.")
    return replace(problem, guesses=(*problem.guesses, *settle(sheet)))


def _problem(sheet: Sheet, phrases: dict[str, Found]) -> Problem:
    times = {name: minutes_of(said["time"]) for name, said in phrases.items() if "time" in said}
    spans = [_span(said["span"]) for said in phrases.values() if "span" in said]
    spans += map(_span, sheet.rest("span"))
    units = unit_named(phrases["unit"]) if "unit" in phrases else []
    match sorted(phrases), spans, units:
        case ["fraction"], [], _:
            return _as_fraction(*(_span(phrases["fraction"][slot]) for slot in ("part", "whole")))
        case ["unit"], [span], [unit]:
            return Duration(unit, span)
        case ["after" | "before" as way], [span], _:
            return TimeOfDay(times[way], span, way == "before")
        case ["lasts", "start", "when_end"], [span], _:
            return TimeOfDay(times["start"], span, earlier=False)
        case ["end", "lasts", "when_start"], [span], _:
            return TimeOfDay(times["end"], span, earlier=True)
        case ["end", "how_long", "start"] | ["end", "how_long", "start", "unit"], [], [] | [_]:
            return Duration(units[0] if units else "m", times=_in_one_day(phrases, times))
        case ["end", "start", "unit"], [], [unit]:
            return Duration(unit, times=_in_one_day(phrases, times))
    raise declined()


def _as_fraction(part: Span, whole: Span) -> Problem:
    unit = min((own for _, own in part + whole), key=SECONDS.__getitem__)
    top, bottom = (
        rational(sum(size * SECONDS[own] for size, own in span) / Fraction(SECONDS[unit]))
        for span in (part, whole)
    )
    words = f"Write {_said(part)} as a fraction of {_said(whole)}."
    method = f"Write both in {_NAMES[unit]}, and put the part over the whole."
    return Calculate(words, method, tree.Quotient(top, bottom), Form.FRACTION)


def _in_one_day(phrases: dict[str, Found], times: dict[str, int]) -> tuple[int, int]:
    """From 11:30 to 1:15 may be on either clock, and "the next day" may be over 24 hours on."""
    start, end = times["start"], times["end"]
    says_which = [bool(re.search("[a-z]", phrases[name]["time"].text)) for name in times]
    is_sure = all(says_which) or (not any(says_which) and (start < end or start >= 13 * 60))
    if start == end or not is_sure or (phrases["end"].says("next") and start < end):
        raise declined()
    return start, end
