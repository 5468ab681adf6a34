"""Every write to a problem set."""

from collections.abc import Iterable, Sequence
from typing import Any
from uuid import uuid5

from django.db import transaction

from axiom.accounts.models import Member
from knowledge.bank.models import Exercise
from tutoring.chat.models import Conversation, ProblemSet, SetProblem
from tutoring.chat.services import asking as tutoring
from tutoring.guards.care import Concern

MAX_PROBLEMS = 100


class SetIsFull(Exception):
    pass


@transaction.atomic
def save_set(problem_set: ProblemSet, entries: Sequence[Exercise] | None = None) -> None:
    """Create or change a set. If `entries` is given, they replace its problems."""
    problem_set.save()
    if entries is not None:
        _replace_problems(problem_set, entries)


def delete_set(problem_set: ProblemSet) -> None:
    problem_set.delete()


@transaction.atomic
def add_problems(problem_set: ProblemSet, entries: Iterable[Exercise]) -> None:
    SetProblem.objects.bulk_create(
        (SetProblem(problem_set=problem_set, exercise=entry) for entry in entries),
        ignore_conflicts=True,
    )
    if problem_set.problems.count() > MAX_PROBLEMS:
        raise SetIsFull(f"A set can have {MAX_PROBLEMS} problems. Start another.")


def remove_problem(problem: SetProblem) -> None:
    problem.delete()


def _replace_problems(problem_set: ProblemSet, entries: Sequence[Exercise]) -> None:
    """Make these its problems, in this order. Those that are in order already keep their rows."""
    problems = SetProblem.objects.filter(problem_set=problem_set)
    problems.exclude(exercise__in=entries).delete()
    for problem, entry in zip(problems, entries, strict=False):
        if problem.exercise_id != entry.pk:
            problems.filter(pk__gte=problem.pk).delete()
            break
    add_problems(problem_set, entries)


def follow_entry(old: Exercise, new: Exercise, **kwargs: Any) -> None:
    """Point sets at the new entry when a teacher rewrites one as another problem."""
    old.set_problems.filter(problem_set__problems__exercise=new).delete()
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
