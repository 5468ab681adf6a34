"""Finds the set work that the answer to a question would give away, in any course."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet
from django.utils import timezone

from axiom.accounts.prepared import Arg, Values
from knowledge.bank.finding.similarity import QuestionFeatures, Similarity
from knowledge.bank.models import Exercise, Solution
from solver import client as solver
from solver.answer import Answer, Draft, FinalAnswer, Outline, Step
from solver.errors import NoAnswer
from solver.marking import choices
from tutoring.chat.models import Offer, ProblemSet, Question, SetProblem
from tutoring.chat.signals import help_asked, problem_asked

_SHARED_WORDS = 0.5  # of a problem that is told again with the same numbers
_SET_FOR = Values(
    Exercise.objects.filter(
        pk__in=SetProblem.objects.filter(
            Q(problem_set__solutions_open_on=None)
            | Q(problem_set__solutions_open_on__gt=Arg("today")),
            problem_set__course__enrolments__member=Arg("member"),
        ).values("exercise")
    ),
    "id",
    "text",
    "solution",
)


@dataclass(frozen=True)
class Restriction:
    """What a receiver of `problem_asked` may return."""

    problem_set: ProblemSet | None = None  # whose policy holds for the answer
    refusal: str = ""  # to say in place of any answer


@dataclass(frozen=True)
class Asked:
    """A problem that a student has asked, with the answer that they stand to get."""

    text: str
    answer: Answer

    def may_give_away(self, problem: str, key: FinalAnswer) -> bool:
        """A test that needs no solver, and rules out nearly every problem."""
        return _numbers(problem) <= _numbers(self.text) or self._has_figures_of(key)

    def gives_away(self, problem: str, key: FinalAnswer, working: tuple[str, ...]) -> bool:
        """Whether it is that problem in any form, is a line of its working, or leads through it."""
        if not self.may_give_away(problem, key):
            return False
        if self._is_mended_into(problem, key):
            return True
        theirs = _outline(problem, working)
        ours = self._outline_with_steps if theirs.may_be_a_step else self._outline
        if ours.problems & (theirs.problems | theirs.steps) or ours.steps & theirs.problems:
            return True
        if (ours.is_read and theirs.is_read) or _numbers(problem) != _numbers(self.text):
            return False
        # The solver cannot say what one of them is, so their words and answers have to.
        likeness = Similarity(QuestionFeatures(self.text), QuestionFeatures(problem), None)
        if not _numbers(problem):
            return not likeness.difference
        return likeness.shared_words >= _SHARED_WORDS or self._has_figures_of(key)

    def _is_mended_into(self, problem: str, key: FinalAnswer) -> bool:
        """A student can give another story the problem's values, in the table of its reading."""
        quantities = self.answer.situation.quantities if self.answer.situation else ()
        mended = {each.value for each in quantities if each.origin == "mended"}
        return bool(mended & _numbers(problem)) and self._has_figures_of(key)

    def _has_figures_of(self, key: FinalAnswer) -> bool:
        finals = (each.answer for each in (self.answer, *self.answer.parts) if each.answer)
        return any(_figures(key) & _figures(each) for each in finals)

    @cached_property
    def _outline(self) -> Outline:
        with suppress(NoAnswer):
            return solver.outline(self.text, ())
        return Outline()

    @cached_property
    def _outline_with_steps(self) -> Outline:
        """Reading each line again takes as long as solving did."""
        with suppress(NoAnswer):
            return solver.outline(self.text, lines_of(self.answer))
        return Outline()


def restriction_on(asked: Asked, member_id: int) -> Restriction:
    replies: Any = problem_asked.send(Question, member_id=member_id, asked=asked)
    return next((reply for _, reply in replies if reply), Restriction())


def restriction_on_help(member_id: int) -> Restriction:
    replies: Any = help_asked.send(Question, member_id=member_id)
    return next((reply for _, reply in replies if reply), Restriction())


def given_away_by(asked: Asked, member_id: int, served: Exercise | None) -> list[Exercise]:
    """`served` is the entry that answered, whose own sets need no finding."""
    theirs = _SET_FOR(member=member_id, today=timezone.localdate())
    likely = [
        pk
        for pk, text, solution in theirs
        if solution and not (served and served.pk == pk) and _is_likely(text, solution, asked)
    ]
    if not likely:
        return []
    entries = Exercise.objects.filter(pk__in=likely).select_related("solution")
    return [
        entry
        for entry in entries.prefetch_related("solution__endorsements")
        if _is_given_away(entry, asked, member_id)
    ]


def without_test_questions(offers: list[Offer]) -> list[Offer]:
    """An offer shows its entry's words. A rewording is kept, unshown, for its set's policy."""
    in_tests = _in_running_sets().filter(
        problem_set__kind=ProblemSet.Kind.TEST, exercise__in=[offer.entry_id for offer in offers]
    )
    secret = set(in_tests.values_list("exercise", flat=True))
    for offer in offers:
        offer.given_away = offer.entry_id in secret
    return [offer for offer in offers if offer.reworded or not offer.given_away]


def _in_running_sets() -> QuerySet[SetProblem]:
    opens_later = Q(problem_set__solutions_open_on__gt=timezone.localdate())
    return SetProblem.objects.filter(
        Q(problem_set__solutions_open_on=None) | opens_later
    ).order_by()


def lines_of(solution: Answer | Draft) -> tuple[str, ...]:
    def within(steps: tuple[Step, ...]) -> Iterator[str]:
        for step in steps:
            yield from (*within(step.substeps), step.latex)

    steps = [solution.steps, *(part.steps for part in solution.parts)]
    return tuple(line for each in steps for line in within(each) if line)


def _is_likely(text: str, solution_id: UUID, asked: Asked) -> bool:
    """Rules out nearly every entry with no query. One with several sets of numbers needs a look."""
    if not (known := _as_written(text, solution_id)):
        return True
    wordings, key, working = known
    return any(asked.gives_away(each, key, working) for each in wordings)


@lru_cache(maxsize=5_000)
def _as_written(
    text: str, solution_id: UUID
) -> tuple[set[str], FinalAnswer, tuple[str, ...]] | None:
    """An entry with and without its options, its key and its working. A solution never changes."""
    solution = Solution.objects.filter(pk=solution_id).first()
    if not solution or solution.content.numbers:
        return None
    draft = solution.content.draft
    return {text, choices.split(text)[0]}, draft.answer, lines_of(draft)


def _is_given_away(entry: Exercise, asked: Asked, member_id: int) -> bool:
    assert entry.solution
    entry.solution.exercise = entry  # saves a query
    problem, solution = entry.solution.posed(entry.text, member_id, is_set=True)
    key = solution.answer or entry.solution.content.draft.answer
    return asked.gives_away(problem, key, lines_of(solution))


@lru_cache(maxsize=5_000)
def _known_outline(problem: str, working: tuple[str, ...]) -> Outline:
    """A teacher's key may have no steps, so the solver's are added."""
    with suppress(NoAnswer):
        working += lines_of(solver.draft(problem))
    return solver.outline(problem, working)


def _outline(problem: str, working: tuple[str, ...]) -> Outline:
    with suppress(NoAnswer):  # which is not remembered, as the solver may only have been busy
        return _known_outline(problem, working)
    return Outline()


@lru_cache(maxsize=20_000)
def _numbers(text: str) -> set[float]:
    return QuestionFeatures(text).numbers


def _figures(answer: FinalAnswer) -> set[str]:
    """The first two figures of each number, which outlast rounding and a change of prefix."""
    numbers = {answer.value} if answer.value is not None else set()
    numbers |= _numbers(answer.text or answer.latex)
    return {f"{abs(number):.1e}"[:3] for number in numbers} or {"1.0", "0.0"}
