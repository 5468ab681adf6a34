"""Works the approved situation again, with the new telling's values and names."""

import math
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import permutations

from solver import engine, situations
from solver.answer import (
    Approved,
    FinalAnswer,
    Quantity,
    Situation,
    WorkedSituation,
)
from solver.errors import NoAnswer
from solver.retelling.likeness import (
    NotTaught,
    among,
    figures,
    is_whole,
    require_same_story,
    sign,
    value_of,
    vouched_for,
)
from solver.stories.systems.stated import stated_in
from solver.stories.systems.units import written_unit
from solver.topics.problem import Context
from solver.verbatim.telling import NUMBER, Telling

_BARE_NUMBER = re.compile(r"(?<![\w.^])(?<!\^ )(?<!\*\*)(?<!\*\* )[0-9]+(?:\.[0-9]+)?")
_USUAL_CONSTANTS = (0.5, 2, 3, 4, 7, 12, 24, 60, 90, 180, 360, 1000, 3600)
_ALWAYS_CONSTANT = (0, 1, 100)


class TaughtSituation:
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
        if figures(self.worked.draft.answer) != figures(approved.answer) or self._is_ambiguous():
            raise NotTaught
        self.own = _own_answer(approved.question, context)

    def work(self, question: str, context: Context) -> WorkedSituation:
        require_same_story(question, self.approved.question)
        telling = Telling.of(question)
        numbers = list(NUMBER.finditer(question))
        for at, (old, new) in enumerate(zip(self.numbers, numbers, strict=True)):
            if old[0] != new[0] and not (at in self.gaps.values() and value_of(new)):
                raise NotTaught
        quantities = (self._moved(q, numbers, context) for q in self.situation.quantities)
        situation = self.situation.but(quantities=(*quantities,), assumptions=self._kept())
        names = dict(zip(self.telling.names, telling.names, strict=True))
        worked = _checked(question, _renamed(situation, names), context)
        if not self._is_same_kind(worked) or self._is_disputed(question, worked, context):
            raise NotTaught
        return vouched_for(worked)

    def _gaps(self) -> Iterator[tuple[str, int]]:
        situation = self.situation
        related = set(re.findall(r"\w+", " ".join(each.equation for each in situation.relations)))
        for each in situation.quantities:
            if each.value and each.place and each.origin == "question" and each.name in related:
                span = range(each.place.start, each.place.end)
                at = next((i for i, n in enumerate(self.numbers) if n.start() in span), None)
                if at is not None and among(abs(each.value), [value_of(self.numbers[at])]):
                    yield each.name, at

    def _is_ambiguous(self) -> bool:
        """Two equal values may have been swapped, and a constant may have come from a value."""
        situation = self.situation
        free = [value_of(self.numbers[at]) for at in self.gaps.values()]
        starts = {self.numbers[at].start() for at in self.gaps.values()}
        fixed = [
            abs(each.value)
            for each in stated_in(self.approved.question)
            if starts.isdisjoint(range(each.place.start, each.place.end))
        ]
        if not free or len(set(free)) < len(free) or any(among(each, fixed) for each in free):
            return True
        written = " ".join(r.equation for r in situation.relations if not r.is_catalogued)
        bare = [float(each) for each in _BARE_NUMBER.findall(written)]
        if not all(among(n, [*fixed, *_USUAL_CONSTANTS, *_ALWAYS_CONSTANT]) for n in bare):
            return True
        known = [abs(q.value) for q in situation.quantities if q.value and q.name not in self.gaps]
        derived = [n for a in free for n in (a, a + 1, a - 1, a / 100, 1 + a / 100, 1 - a / 100)]
        derived += [n for a, b in permutations(free, 2) for n in (a + b, a - b, a * b, a / b)]
        # A number that the story states, such as the 2 of "twice", need not have been derived.
        unstated = (n for n in (*bare, *known) if not among(n, [*fixed, *_ALWAYS_CONSTANT]))
        return any(among(n, [*derived, sum(free)]) for n in unstated)

    def _moved(self, each: Quantity, numbers: list[re.Match[str]], context: Context) -> Quantity:
        value = each.value
        if value and each.name in self.gaps:
            value = math.copysign(value_of(numbers[self.gaps[each.name]]), value)
            if not each.unit and float(each.value or 0).is_integer() and not value.is_integer():
                raise NotTaught
        elif not each.place and value == self.approved.conventions.gravity:
            value = context.conventions.gravity
        return each.but(value=value, place=None, words="")

    def _kept(self) -> tuple[str, ...]:
        """An assumption that quotes a number would quote the old one."""
        free = [value_of(self.numbers[at]) for at in self.gaps.values()]
        return tuple(
            each
            for each in self.situation.assumptions
            if not any(value_of(number) in free for number in NUMBER.finditer(each))
        )

    def _is_same_kind(self, worked: WorkedSituation) -> bool:
        """With 3 buses approved, 3.25 is no answer: the story would have it rounded."""
        old, new, situation = self.worked.values, worked.values, self.situation
        if [*map(sign, old)] != [*map(sign, new)]:
            return False
        units = [written_unit(q.unit) for q in situation.quantities if q.name in situation.goals]
        is_amount = units and all(each.measured or each.has_cents for each in units)
        if is_amount and "how many" not in self.approved.question.lower():
            return True
        return is_whole(worked.draft.answer) or not is_whole(self.worked.draft.answer)

    def _is_disputed(self, question: str, worked: WorkedSituation, context: Context) -> bool:
        """Where the solver reads the story itself, it knows when a law stops holding."""
        if not self.own:
            return False
        own = _own_answer(question, context)
        agreed = figures(self.own) == figures(self.approved.answer)
        return not own or (agreed and figures(own) != figures(worked.draft.answer))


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
