"""A term of homework and practice, written in bulk.

The questions, their keys and their slips are Axiom's own, and mastery follows the real rules. What
each student answers is drawn by chance, and students share a small pool of questions: both keep
the demo quick to start.
"""

import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime, timedelta
from functools import cache
from itertools import count
from typing import Any

from django.db.models import F, OuterRef, Subquery
from django.utils import timezone

from axiom.accounts.models import Member
from axiom.courses.models import Course
from solver import client as solver
from solver.skills import catalogue
from solver.skills.records import PracticeQuestion
from tutoring.assignments.setting import set_work
from tutoring.chat.models import ProblemSet
from tutoring.practice import curriculum, planning, tracing
from tutoring.practice.models import Attempt, Body, Mastery, Round, Slot, Task
from tutoring.practice.planning import Kind
from tutoring.practice.tracing import Evidence

_POOL = 2  # questions at each level of a skill
_LONGEST_PRACTICE = 7  # questions
_BORROWER = 11  # the seat of a student who, when stuck, tries a neighbour's answer
_MINUTES = 3  # for each question


@dataclass(frozen=True)
class Unit:
    """One week's homework, or its test."""

    weeks_ago: int  # at 0, it is due in three days
    skills: Sequence[str]
    questions: int = 6
    is_test: bool = False


@cache
def _drawn(skill: str, level: int, number: int) -> tuple[PracticeQuestion, dict[str, Any]]:
    question = solver.practice_question(skill, level, f"example {number}")
    return question, Body(question=question).model_dump(mode="json")


@dataclass
class Term:
    course: Course
    students: Sequence[Member]  # from the strongest
    fresh: Sequence[Member] = ()  # those of them who have not begun this week's homework
    _rounds: list[Round] = field(default_factory=list)
    _tasks: list[Task] = field(default_factory=list)
    _attempts: list[Attempt] = field(default_factory=list)
    _masteries: dict[Member, dict[str, Mastery]] = field(default_factory=lambda: defaultdict(dict))

    def __post_init__(self) -> None:
        self._dice, self._now = random.Random(self.course.slug), timezone.now()
        self._seats = {student: seat for seat, student in enumerate(self.students)}

    def play(self, units: Sequence[Unit]) -> list[ProblemSet]:
        sets = []
        for unit in units:
            sets.append(problem_set := self._set(unit))
            slots = list(problem_set.slots.all())
            for student, seat in self._seats.items():
                if unit.weeks_ago or not (student in self.fresh or self._dice.random() < 0.25):
                    self._week(student, seat / len(self.students), problem_set, slots)
        self._save()
        return sets

    def _set(self, unit: Unit) -> ProblemSet:
        due = timezone.localtime() + timedelta(days=3 - 7 * unit.weeks_ago)
        due = due.replace(hour=16, minute=0, second=0, microsecond=0)
        title = (
            "Half-term test" if unit.is_test else curriculum.name_of(unit.skills[0], self.course)
        )
        problem_set = ProblemSet(course=self.course, title=title, due_at=due)
        problem_set.solutions_open_on = due.date() + timedelta(days=1)
        if unit.is_test:
            problem_set.kind, problem_set.minutes = ProblemSet.Kind.TEST, 40
        set_work(problem_set, unit.skills, unit.questions)
        problem_set.created_at = due - timedelta(days=7)
        problem_set.save(update_fields=["created_at"])
        return problem_set

    def _week(self, student: Member, rank: float, work: ProblemSet, slots: list[Slot]) -> None:
        """The set work, and then the practice and reviews that a keen student adds."""
        dice, skill = self._dice, slots[0].skill
        days = dice.randrange(3) + dice.uniform(0.02, 0.17)  # after school
        is_late = not work.is_test and dice.random() < rank / 5
        at = work.created_at + timedelta(days=7 + days if is_late else days)
        if at > self._now:
            return
        weeks_ago = (self._now - at).days / 7
        ability = 0.97 - 0.45 * rank - 0.015 * weeks_ago  # the class improves
        round_ = self._round(student, Kind.TEST if work.is_test else Kind.HOMEWORK, [], at)
        round_.problem_set = work
        if work.is_test:
            round_.ends_at, round_.marked_at = at + timedelta(minutes=40), work.due_at
        # Each class finds its newest skill hard.
        is_new = weeks_ago < 0.7
        is_part_done = bool(work.due_at and work.due_at > self._now) and dice.random() < 0.3
        for number, slot in enumerate(slots[: 3 if is_part_done else None], 1):
            chance = ability * (0.6 if is_new and slot.skill == skill else 1)
            self._answer(round_, number, slot.skill, slot.level, chance).slot = slot
        if not (work.is_test or is_new) and dice.random() < 1 - 0.6 * rank:
            self._practise(student, skill, at + timedelta(hours=23), ability + 0.12)
            self._review(student, at + timedelta(hours=24), ability + 0.2)

    def _practise(self, student: Member, skill: str, at: datetime, chance: float) -> None:
        round_ = self._round(student, Kind.SKILL, [skill], at)
        mastery, levels = self._masteries[student][skill], catalogue.skills()[skill].levels
        for number in count(1):
            self._answer(round_, number, skill, tracing.level_for(mastery.grasp, levels), chance)
            if mastery.mastered_at or number == _LONGEST_PRACTICE:
                return

    def _review(self, student: Member, at: datetime, chance: float) -> None:
        due = [name for name, each in self._masteries[student].items() if each.grasp.is_due(at)]
        if due := due[: planning.REVIEW_LENGTH]:
            round_ = self._round(student, Kind.REVIEW, due, at)
            for number, skill in enumerate(due, 1):
                self._answer(round_, number, skill, catalogue.skills()[skill].levels[-1], chance)

    def _round(self, student: Member, kind: Kind, skills: list[str], at: datetime) -> Round:
        """Its `finished_at` moves on with each answer."""
        self._rounds.append(
            Round(member=student, course=self.course, kind=kind, skills=skills, finished_at=at)
        )
        return self._rounds[-1]

    def _answer(self, round_: Round, number: int, skill: str, level: int, chance: float) -> Task:
        dice, is_test = self._dice, round_.kind == Kind.TEST
        pick = self._seats[round_.member] + number
        question, body = _drawn(skill, level, pick % _POOL)
        assert round_.finished_at
        at = round_.finished_at = round_.finished_at + timedelta(minutes=_MINUTES)
        task = Task(round=round_, number=number, skill=skill, level=level, finished_at=at)
        task.text, task.key, task.body = question.question, question.expected, body
        self._tasks.append(task)
        mastery = self._masteries[round_.member].setdefault(
            skill, Mastery(member=round_.member, skill=skill)
        )
        if dice.random() < chance:
            task.outcome, evidence, mastery.misconception = Task.Outcome.ALONE, Evidence.ALONE, ""
        elif not is_test and (dice.random() < 0.25 or not question.slips):
            task.outcome, evidence = Task.Outcome.HELPED, Evidence.HELPED
            task.hints, task.had_help = 1, True
        else:
            gave_up = Task.Outcome.WRONG if is_test else Task.Outcome.SKIPPED
            tries_again = not is_test and dice.random() < chance
            task.outcome, evidence = (
                Task.Outcome.RETRIED if tries_again else gave_up,
                Evidence.MISSED,
            )
            if self._seats[round_.member] == _BORROWER and round_.problem_set:
                neighbours, _ = _drawn(skill, level, (pick + 1) % _POOL)
                if neighbours.expected != question.expected:
                    self._attempt(task, neighbours.expected, Attempt.Result.INCORRECT)
            for slip in question.slips[:1]:
                self._attempt(task, slip.given, Attempt.Result.INCORRECT, slip.mistake)
                task.wrong_tries, mastery.misconception = 1, slip.mistake
        if task.outcome not in (Task.Outcome.WRONG, Task.Outcome.SKIPPED):
            right = self._attempt(task, question.expected, Attempt.Result.CORRECT)
            lines = [f"${step.latex}$" for step in question.steps if step.latex]
            right.working, right.line_marks = "\n".join(lines), ["correct"] * len(lines)
        before = mastery.grasp
        levels = catalogue.skills()[skill].levels
        after = tracing.after(before, evidence, level, levels, at.astimezone(UTC))
        for name, value in (asdict(after) | {"practised_at": at}).items():
            setattr(mastery, name, value)
        task.earned_mastery = bool(after.mastered_at and not before.mastered_at)
        task.left_mastered = bool(after.mastered_at) and evidence is Evidence.ALONE
        return task

    def _attempt(self, task: Task, given: str, result: str, mistake: str = "") -> Attempt:
        attempt = Attempt(task=task, given=given, result=result, feedback=mistake, mistake=mistake)
        self._attempts.append(attempt)
        return attempt

    def _save(self) -> None:
        Round.objects.bulk_create(self._rounds)
        Task.objects.bulk_create(self._tasks, batch_size=500)
        Attempt.objects.bulk_create(self._attempts, batch_size=500)
        masteries = (each for own in self._masteries.values() for each in own.values())
        Mastery.objects.bulk_create(masteries)
        rounds = Round.objects.filter(course=self.course, created_at__gte=self._now)
        tasks = Task.objects.filter(round__in=rounds)
        ended = Subquery(Task.objects.filter(pk=OuterRef("task")).values("finished_at"))
        Attempt.objects.filter(task__in=tasks).update(created_at=ended)
        tasks.update(created_at=F("finished_at"))
        rounds.update(created_at=F("finished_at"))
