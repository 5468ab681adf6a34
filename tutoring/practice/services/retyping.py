"""A practice question that is typed into the chat has had help, as if it had been asked about."""

from typing import Any

from solver.answer import FinalAnswer
from tutoring.chat.answering.set_work import Asked
from tutoring.practice.models import Task


def count_as_help(member_id: int, asked: Asked, **kwargs: Any) -> None:
    """This receives `problem_asked`, before the student can see any of the reply."""
    unaided = Task.objects.filter(round__member=member_id, outcome="", had_help=False)
    if retyped := [task.pk for task in unaided if _is_given_away(task, asked)]:
        unaided.filter(pk__in=retyped).update(had_help=True)


def _is_given_away(task: Task, asked: Asked) -> bool:
    question = task.question
    key, working = FinalAnswer(latex=question.answer), tuple(s.latex for s in question.steps)
    return any(
        asked.gives_away(text, key, working)
        for text in filter(None, [question.question, question.in_symbols])
    )
