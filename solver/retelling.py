"""Works a story by a teacher's approved reading of another telling of it.

Only a number that is plainly one quantity's value may change. Whatever is in doubt is refused, and
the question is then left to the other readers. docs/solver/stories.md has the rules.
"""

import math
import random
import re
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import combinations, permutations

from solver import engine, restating, situations
from solver.answer import (
    BEFORE_A_GUESS,
    Approved,
    Check,
    Draft,
    FinalAnswer,
    Quantity,
    Situation,
    WorkedSituation,
)
from solver.errors import NoAnswer, Unsolved
from solver.reading.wrapping import wrapping_in
from solver.stories.systems.stated import stated_in
from solver.stories.systems.units import written_unit
from solver.story_numbers import numbers_of
from solver.topics.problem import Context
from solver.verbatim.telling import NUMBER, Telling

_TRIES, _SECONDS = 200, 2.0
_BARE_NUMBER = re.compile(r"(?<![\w.^])(?<!\^ )(?<!\*\*)(?<!\*\* )[0-9]+(?:\.[0-9]+)?")
_USUAL_CONSTANTS = (0.5, 2, 3, 4, 7, 12, 24, 60, 90, 180, 360, 1000, 3600)
_ALWAYS_CONSTANT = (0, 1, 100)
# Guesses that may be right of some numbers and wrong of others.
_RESTS_ON_NUMBERS = re.compile(
    r"sequence|\bterms?\b|degrees|radians|\broots?\b|acute|solutions|positive|\bround|you meant"
)
_COUNTS = re.compile("how many|number of", re.IGNORECASE)
_CURRENCIES = ("£", "$", "€")
_APPROVED = Check(
    name="approved_wording",
    passed=True,
    detail="A teacher at your school approved this reading of the same story.",
)


class NotTaught(Unsolved):
    def __init__(self) -> None:
        super().__init__("The approved reading does not settle this question.")


def retold(question: str, approved: Approved, context: Context) -> WorkedSituation:
    """The draft is no guess. Raises `NoAnswer`."""
    return _taught(approved).work(question, context)


def variation(approved: Approved, seed: int, context: Context) -> str:
    """The story with other numbers, for which `retold` has an answer as tidy as can be found."""
    story, chance = _taught(approved), random.Random(seed)
    deadline, found = time.monotonic() + _SECONDS, {}
    starts = {story.numbers[at].start() for at in story.free}
    for _ in range(_TRIES):
        text = NUMBER.sub(
            lambda each: restating.varied(each, chance) if each.start() in starts else each[0],
            approved.question,
        )
        with suppress(NoAnswer):
            draft = story.work(text, context).draft
            if draft.answer != story.worked.draft.answer:
                found[text] = restating.unlikeness(draft, story.worked.draft)
        if found.get(text) == 0 or time.monotonic() > deadline + (0 if found else _SECONDS):
            break
    if not found:
        raise Unsolved("I can't make a problem like this one that I could verify.")
    return min(found, key=found.__getitem__)


def _taught(approved: Approved) -> "_Story | _Wording":
    situation = approved.situation or Situation()
    is_mended = any(each.origin == "mended" for each in situation.quantities)
    if is_mended or situation.problem or situation.method:
        raise NotTaught
    if situation.goals and any(each.value for each in situation.quantities):
        return _Story(approved, situation)
    return _Wording(approved)


class _Wording:
    """With no situation to work again, the solver reads each telling and must read them alike."""

    def __init__(self, approved: Approved) -> None:
        self.question, typed = approved.question, numbers_of(approved.question)
        if not (approved.reading and typed):
            raise NotTaught
        self.worked = _solved(self.question, Context(conventions=approved.conventions))
        draft = self.worked.draft
        if (draft.reading, draft.answer) != (approved.reading, approved.answer):
            raise NotTaught
        statement, *guesses = BEFORE_A_GUESS.split(approved.reading)
        values = [abs(each.value or 0) for each in typed.quantities]
        if len(set(values)) < len(values) or _RESTS_ON_NUMBERS.search(" ".join(guesses)):
            raise NotTaught
        self.numbers = list(NUMBER.finditer(self.question))
        self.wrapping = wrapping_in(self.question)
        stated = {each.place.start: each for each in stated_in(self.question) if each.is_figure}
        read, guessed = _values(statement), _values(" ".join(guesses))
        self.free = {  # for each number that may change, what the question states there
            at: each
            for at, number in enumerate(self.numbers)
            for each in stated.values()
            if each.place.start <= number.start() < each.place.end
            if any(_among(form, read) for form in _forms(_value(number)))
            if _value(number) and not _among(_value(number), guessed)
        }
        if not self.free:
            raise NotTaught

    def work(self, question: str, context: Context) -> WorkedSituation:
        _require_same_story(question, self.question)
        numbers = list(NUMBER.finditer(question))
        if not all(self._may_become(at, new) for at, new in enumerate(numbers)):
            raise NotTaught
        # A reading takes its letters from the names, so the approved ones are kept to compare it.
        digits = (each[0] for each in numbers)
        renumbered = NUMBER.sub(lambda _: next(digits), self.question)
        alike = _solved(renumbered, context)
        if not (self._is_read_alike(alike.draft, numbers) and self._is_same_kind(alike.draft)):
            raise NotTaught
        worked = alike if question == renumbered else _solved(question, context)
        ours, theirs = (
            (_figures(each.answer), [step.rule for step in each.steps])
            for each in (worked.draft, alike.draft)
        )
        if ours != theirs:
            raise NotTaught
        return _vouched_for(worked)

    def _may_become(self, at: int, new: re.Match[str]) -> bool:
        old = self.numbers[at]
        if old[0] == new[0] or any(old.start() in span for span in self.wrapping):
            return True
        if at not in self.free or not _value(new):
            return False
        if self.question.startswith("%", old.end()):
            return _sign(_value(old) - 100) == _sign(_value(new) - 100)
        is_amount = self.free[at].unit or self.question[: old.start()].endswith(_CURRENCIES)
        return bool(is_amount) or _value(new).is_integer() or not _value(old).is_integer()

    def _is_read_alike(self, draft: Draft, numbers: list[re.Match[str]]) -> bool:
        """The same words and steps, with each new number just where the old one stood."""
        old = self.worked.draft
        if _outline(draft) != _outline(old):
            return False
        moves = [
            pair
            for at in self.free
            for pair in zip(
                _forms(_value(self.numbers[at])), _forms(_value(numbers[at])), strict=True
            )
        ]
        return all(
            all(math.isclose(now, each) for each in expected or [was])
            for was, now in zip(_values(old.reading), _values(draft.reading), strict=True)
            for expected in [[to for start, to in moves if math.isclose(start, was)]]
        )

    def _is_same_kind(self, draft: Draft) -> bool:
        old, new = self.worked.draft.answer, draft.answer
        if [*map(_sign, _figures(old))] != [*map(_sign, _figures(new))]:
            return False
        is_amount = r"\text" in old.latex and not _COUNTS.search(self.question)
        return is_amount or _is_whole(new) or not _is_whole(old)


class _Story:
    def __init__(self, approved: Approved, situation: Situation) -> None:
        self.numbers = list(NUMBER.finditer(approved.question))
        self.telling = Telling.of(approved.question)
        context = Context(conventions=approved.conventions)
        # Their places may be in another student's typing of it.
        unplaced = (each.but(place=None, words="") for each in situation.quantities)
        self.worked = _checked(approved.question, situation.but(quantities=(*unplaced,)), context)
        self.approved, self.situation = approved, self.worked.draft.situation or situation
        self.gaps = dict(self._gaps())  # for each quantity, which of `numbers` is its value
        self.free = set(self.gaps.values())
        if _figures(self.worked.draft.answer) != _figures(approved.answer) or self._is_ambiguous():
            raise NotTaught
        self.own = _own_answer(approved.question, context)

    def work(self, question: str, context: Context) -> WorkedSituation:
        _require_same_story(question, self.approved.question)
        telling = Telling.of(question)
        numbers = list(NUMBER.finditer(question))
        for at, (old, new) in enumerate(zip(self.numbers, numbers, strict=True)):
            if old[0] != new[0] and not (at in self.gaps.values() and _value(new)):
                raise NotTaught
        quantities = (self._moved(q, numbers, context) for q in self.situation.quantities)
        situation = self.situation.but(quantities=(*quantities,), assumptions=self._kept())
        names = dict(zip(self.telling.names, telling.names, strict=True))
        worked = _checked(question, _renamed(situation, names), context)
        if not self._is_same_kind(worked) or self._is_disputed(question, worked, context):
            raise NotTaught
        return _vouched_for(worked)

    def _gaps(self) -> Iterator[tuple[str, int]]:
        situation = self.situation
        related = set(re.findall(r"\w+", " ".join(each.equation for each in situation.relations)))
        for each in situation.quantities:
            if each.value and each.place and each.origin == "question" and each.name in related:
                span = range(each.place.start, each.place.end)
                at = next((i for i, n in enumerate(self.numbers) if n.start() in span), None)
                if at is not None and _among(abs(each.value), [_value(self.numbers[at])]):
                    yield each.name, at

    def _is_ambiguous(self) -> bool:
        """Two equal values may have been swapped, and a constant may have come from a value."""
        situation = self.situation
        free = [_value(self.numbers[at]) for at in self.gaps.values()]
        starts = {self.numbers[at].start() for at in self.gaps.values()}
        fixed = [
            abs(each.value)
            for each in stated_in(self.approved.question)
            if starts.isdisjoint(range(each.place.start, each.place.end))
        ]
        if not free or len(set(free)) < len(free) or any(_among(each, fixed) for each in free):
            return True
        written = " ".join(r.equation for r in situation.relations if not r.is_catalogued)
        bare = [float(each) for each in _BARE_NUMBER.findall(written)]
        if not all(_among(n, [*fixed, *_USUAL_CONSTANTS, *_ALWAYS_CONSTANT]) for n in bare):
            return True
        known = [abs(q.value) for q in situation.quantities if q.value and q.name not in self.gaps]
        derived = [n for a in free for n in (a, a + 1, a - 1, a / 100, 1 + a / 100, 1 - a / 100)]
        derived += [n for a, b in permutations(free, 2) for n in (a + b, a - b, a * b, a / b)]
        # A number that the story states, such as the 2 of "twice", need not have been derived.
        unstated = (n for n in (*bare, *known) if not _among(n, [*fixed, *_ALWAYS_CONSTANT]))
        return any(_among(n, [*derived, sum(free)]) for n in unstated)

    def _moved(self, each: Quantity, numbers: list[re.Match[str]], context: Context) -> Quantity:
        value = each.value
        if value and each.name in self.gaps:
            value = math.copysign(_value(numbers[self.gaps[each.name]]), value)
            if not each.unit and float(each.value or 0).is_integer() and not value.is_integer():
                raise NotTaught
        elif not each.place and value == self.approved.conventions.gravity:
            value = context.conventions.gravity
        return each.but(value=value, place=None, words="")

    def _kept(self) -> tuple[str, ...]:
        """An assumption that quotes a number would quote the old one."""
        free = [_value(self.numbers[at]) for at in self.gaps.values()]
        return tuple(
            each
            for each in self.situation.assumptions
            if not any(_value(number) in free for number in NUMBER.finditer(each))
        )

    def _is_same_kind(self, worked: WorkedSituation) -> bool:
        """With 3 buses approved, 3.25 is no answer: the story would have it rounded."""
        old, new, situation = self.worked.values, worked.values, self.situation
        if [*map(_sign, old)] != [*map(_sign, new)]:
            return False
        units = [written_unit(q.unit) for q in situation.quantities if q.name in situation.goals]
        is_amount = units and all(each.measured or each.has_cents for each in units)
        if is_amount and "how many" not in self.approved.question.lower():
            return True
        return _is_whole(worked.draft.answer) or not _is_whole(self.worked.draft.answer)

    def _is_disputed(self, question: str, worked: WorkedSituation, context: Context) -> bool:
        """Where the solver reads the story itself, it knows when a law stops holding."""
        if not self.own:
            return False
        own = _own_answer(question, context)
        agreed = _figures(self.own) == _figures(self.approved.answer)
        return not own or (agreed and _figures(own) != _figures(worked.draft.answer))


def _require_same_story(question: str, approved: str) -> None:
    if Telling.of(question).key != Telling.of(approved).key or _order(question) != _order(approved):
        raise NotTaught


def _vouched_for(worked: WorkedSituation) -> WorkedSituation:
    return worked.but(draft=worked.draft.but(guessed=False), checks=(*worked.checks, _APPROVED))


def _solved(question: str, context: Context) -> WorkedSituation:
    draft = engine.draft(question, context)
    checks = engine.check(question, draft.answer.latex, context)
    if draft.parts or not (checks and all(check.passed for check in checks)):
        raise NotTaught
    return WorkedSituation(draft=draft, checks=tuple(checks))


def _outline(draft: Draft) -> list[str]:
    """All that it says, but for the numbers."""
    said = [draft.reading or "", draft.answer.latex, *(step.rule for step in draft.steps)]
    said += [step.text.partition(":")[0] for step in draft.steps]
    return [NUMBER.sub("#", each) for each in said]


def _forms(number: float) -> tuple[float, float]:
    """15% may be read as 0.15, and 65p as £0.65."""
    return number, number / 100


def _values(text: str | None) -> list[float]:
    return [*map(_value, NUMBER.finditer(text or ""))]


def _checked(question: str, situation: Situation, context: Context) -> WorkedSituation:
    spare = tuple(each.value for each in stated_in(question))
    worked = situations.work(question, situation.but(not_needed=spare), context)
    if not (worked.checks and all(check.passed for check in worked.checks)):
        raise NotTaught
    return worked


def _own_answer(question: str, context: Context) -> FinalAnswer | None:
    with suppress(NoAnswer):
        return engine.draft(question, context).answer
    return None


def _renamed(situation: Situation, names: Mapping[str, str]) -> Situation:
    """A reader may also have named a quantity after someone, as in tom_age."""
    names = {**names, **{old.lower(): new.lower() for old, new in names.items() if len(old) > 2}}
    if not names:
        return situation
    pattern = re.compile(rf"(?<![A-Za-z])(?:{'|'.join(names)})(?![A-Za-z(])")
    renamed = pattern.sub(lambda found: names[found[0]], situation.model_dump_json())
    return Situation.model_validate_json(renamed)


def _order(question: str) -> list[int]:
    """How each two numbers compare, as they are written and as amounts."""
    order = []
    for a, b in combinations((each for each in stated_in(question) if each.is_figure), 2):
        order.append(_sign(a.value - b.value))
        if a.unit.dimension == b.unit.dimension:
            order.append(_sign(a.value * a.unit.factor - b.value * b.unit.factor))
    return order


def _is_whole(answer: FinalAnswer) -> bool:
    if answer.value is not None:
        return math.isclose(answer.value, round(answer.value))
    return r"\frac" not in answer.latex and all(map(float.is_integer, _figures(answer)))


def _figures(answer: FinalAnswer) -> list[float]:
    latex = re.sub(r"_\{[^{}]*\}|_[0-9]|\\,", "", answer.latex)
    return [
        -_value(each) if latex[: each.start()].endswith("-") else _value(each)
        for each in NUMBER.finditer(latex)
    ]


def _value(number: re.Match[str]) -> float:
    return float(number[0].replace(",", ""))


def _sign(number: float) -> int:
    return (number > 0) - (number < 0)


def _among(number: float, others: list[float]) -> bool:
    return any(math.isclose(number, each) for each in others)
