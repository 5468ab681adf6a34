"""With no situation to work again, the solver reads each telling and must read them alike."""

import math
import re

from solver import engine
from solver.answer import (
    BEFORE_A_GUESS,
    Approved,
    Draft,
    WorkedSituation,
)
from solver.reading.wrapping import wrapping_in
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
from solver.story_numbers import numbers_of
from solver.topics.problem import Context
from solver.verbatim.telling import NUMBER

# Guesses that may be right of some numbers and wrong of others.
_RESTS_ON_NUMBERS = re.compile(
    r"sequence|\bterms?\b|degrees|radians|\broots?\b|acute|solutions|positive|\bround|you meant"
)
_COUNTS = re.compile("how many|number of", re.IGNORECASE)
_CURRENCIES = ("£", "$", "€")


class TaughtWording:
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
            if any(among(form, read) for form in _forms(value_of(number)))
            if value_of(number) and not among(value_of(number), guessed)
        }
        if not self.free:
            raise NotTaught

    def work(self, question: str, context: Context) -> WorkedSituation:
        require_same_story(question, self.question)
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
            (figures(each.answer), [step.rule for step in each.steps])
            for each in (worked.draft, alike.draft)
        )
        if ours != theirs:
            raise NotTaught
        return vouched_for(worked)

    def _may_become(self, at: int, new: re.Match[str]) -> bool:
        old = self.numbers[at]
        if old[0] == new[0] or any(old.start() in span for span in self.wrapping):
            return True
        if at not in self.free or not value_of(new):
            return False
        if self.question.startswith("%", old.end()):
            return sign(value_of(old) - 100) == sign(value_of(new) - 100)
        is_amount = self.free[at].unit or self.question[: old.start()].endswith(_CURRENCIES)
        return bool(is_amount) or value_of(new).is_integer() or not value_of(old).is_integer()

    def _is_read_alike(self, draft: Draft, numbers: list[re.Match[str]]) -> bool:
        """The same words and steps, with each new number just where the old one stood."""
        old = self.worked.draft
        if _outline(draft) != _outline(old):
            return False
        moves = [
            pair
            for at in self.free
            for pair in zip(
                _forms(value_of(self.numbers[at])), _forms(value_of(numbers[at])), strict=True
            )
        ]
        return all(
            all(math.isclose(now, each) for each in expected or [was])
            for was, now in zip(_values(old.reading), _values(draft.reading), strict=True)
            for expected in [[to for start, to in moves if math.isclose(start, was)]]
        )

    def _is_same_kind(self, draft: Draft) -> bool:
        old, new = self.worked.draft.answer, draft.answer
        if [*map(sign, figures(old))] != [*map(sign, figures(new))]:
            return False
        is_amount = r"\text" in old.latex and not _COUNTS.search(self.question)
        return is_amount or is_whole(new) or not is_whole(old)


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
    return [*map(value_of, NUMBER.finditer(text or ""))]
