"""What follows when a question that a student has been given is typed into the chat.

It has had help, as if it had been asked about. Homework brings its set's policy, and a test's
question is not answered at all.
"""

from typing import Any

from django.db.models import Q

from axiom.accounts.prepared import Arg, Rows
from solver.answer import FinalAnswer
from tutoring.chat.answering.set_work import Asked, Restriction
from tutoring.practice import embargo
from tutoring.practice.models import Task
from tutoring.practice.planning import Kind

_SITTING = "You are in a test, so I can't help with problems. Hand it in, and then ask me again."
_SEALED = "That is a question from your test. I can help with it once the test has closed."
_UNSOLVED = Rows(
    Task.objects.filter(
        Q(outcome="") | Q(round__kind=Kind.HOMEWORK) & ~Q(outcome__in=Task.RIGHT),
        round__member=Arg("member"),
    ),
    related=["round", "round__problem_set"],
)


def restrict(member_id: int, asked: Asked, **kwargs: Any) -> Restriction | None:
    """This receives `problem_asked`, before the student can see any of the reply."""
    unsolved = _UNSOLVED(member=member_id)
    retyped = []
    for task in unsolved:
        if task.is_test and task.round.is_being_sat:
            return Restriction(refusal=_SITTING)
        problem_set = task.round.problem_set
        is_guarded = problem_set and problem_set.is_running
        if (is_guarded or not task.outcome) and _is_given_away(task, asked):
            retyped.append(task)
    if any(task.is_test for task in retyped):
        return Restriction(refusal=_SEALED)
    if retyped:
        Task.objects.filter(pk__in=[task.pk for task in retyped], outcome="").update(had_help=True)
    sets = (task.round.problem_set for task in retyped if task.round.kind == Kind.HOMEWORK)
    return next((Restriction(problem_set=each) for each in sets), None)


def restrict_help(member_id: int, **kwargs: Any) -> Restriction | None:
    """This receives `help_asked`."""
    return Restriction(refusal=_SITTING) if embargo.test_being_sat(member_id) else None


def _is_given_away(task: Task, asked: Asked) -> bool:
    question = task.question
    key, working = FinalAnswer(latex=question.answer), tuple(s.latex for s in question.steps)
    return any(
        asked.gives_away(text, key, working)
        for text in filter(None, [question.question, question.in_symbols])
    )
