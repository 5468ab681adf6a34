"""Every write to a problem set."""

from collections.abc import Iterable, Sequence
from typing import Any
from uuid import uuid5

from django.db import transaction

from axiom.accounts.models import Member
from axiom.courses.access import students_of
from knowledge.bank.models import Exercise
from tutoring.assignments import sittings
from tutoring.chat.models import Conversation, ProblemSet, Progress, SetProblem
from tutoring.chat.services import asking as tutoring
from tutoring.guards.care import Concern
from tutoring.practice.entries import fits_a_box
from tutoring.practice.models import Slot

MAX_PROBLEMS = 100


class SetIsFull(Exception):
    pass


@transaction.atomic
def save_set(problem_set: ProblemSet, entries: Sequence[Exercise] | None = None) -> None:
    """Create or change a set. If `entries` is given, they replace its problems."""
    problem_set.save()
    if entries is not None:
        _replace_problems(problem_set, entries)
    _give_slots(problem_set)
    sittings.follow_dates(problem_set)


def delete_set(problem_set: ProblemSet) -> None:
    problem_set.delete()


@transaction.atomic
def add_problems(problem_set: ProblemSet, entries: Iterable[Exercise]) -> None:
    _append(problem_set, entries)
    _give_slots(problem_set)


def _append(problem_set: ProblemSet, entries: Iterable[Exercise]) -> None:
    SetProblem.objects.bulk_create(
        (SetProblem(problem_set=problem_set, exercise=entry) for entry in entries),
        ignore_conflicts=True,
    )
    if problem_set.problems.count() > MAX_PROBLEMS:
        raise SetIsFull(f"A set can have {MAX_PROBLEMS} problems. Start another.")


def _give_slots(problem_set: ProblemSet) -> None:
    """Put entries in the answer box, where working can be required and numbers varied.

    A test's all go there, as the chat marks at once. Otherwise what students have begun in the
    chat stays there, or the set would lose their work.
    """
    problems = problem_set.problems.filter(slot=None, exercise__solution__isnull=False)
    if problem_set.entries_in_chat and not problem_set.is_test:
        if not (problem_set.needs_working or problem_set.varies_entries):
            return
        begun = Progress.objects.filter(member__in=students_of(problem_set.course))
        problems = problems.exclude(exercise__in=begun.values("exercise"))
    for problem in problems.select_related("exercise__solution"):
        if problem_set.is_test or fits_a_box(problem.exercise):
            Slot.objects.get_or_create(problem_set=problem_set, problem=problem)


def remove_problem(problem: SetProblem) -> None:
    problem.delete()


def _replace_problems(problem_set: ProblemSet, entries: Sequence[Exercise]) -> None:
    """Make these its problems, in this order. Those that are in order already keep their rows."""
    problems = SetProblem.objects.filter(problem_set=problem_set)
    problems.exclude(exercise__in=entries).delete()
    # A slot holds students' answers, so it must outlive its row.
    slots = dict(problems.exclude(slot=None).values_list("exercise", "slot"))
    Slot.objects.filter(pk__in=slots.values()).update(problem=None)
    for problem, entry in zip(problems, entries, strict=False):
        if problem.exercise_id != entry.pk:
            problems.filter(pk__gte=problem.pk).delete()
            break
    _append(problem_set, entries)
    for problem in problems.filter(exercise__in=slots):
        Slot.objects.filter(pk=slots[problem.exercise_id]).update(problem=problem)


def follow_entry(old: Exercise, new: Exercise, **kwargs: Any) -> None:
    """Point sets at the new entry when a teacher rewrites one as another problem."""
    old.set_problems.filter(problem_set__problems__exercise=new).delete()
    Slot.objects.filter(problem__exercise=old).update(samples=None)
    old.set_problems.update(exercise=new)


@transaction.atomic
def start(problem: SetProblem, member: Member) -> Conversation:
    """The student's conversation about this problem, which is the same one each time."""
    problem_set = problem.problem_set
    conversation, _ = Conversation.objects.get_or_create(
        pk=uuid5(problem_set.pk, f"{problem.pk} {member.pk}"),
        defaults={"course": problem_set.course, "member": member, "problem_set": problem_set},
    )
    # These are the teacher's words, which need no screening.
    text = f"New problem: {problem.exercise.text_for(member)}"
    tutoring.ask(conversation, text, conversation.pk, concern=Concern.NONE)
    return conversation
