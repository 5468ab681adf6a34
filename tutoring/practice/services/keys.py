"""Marks answers in the box again when a teacher changes their entry's key."""

from uuid import UUID

from django.db import transaction

from tutoring.practice import entries, working
from tutoring.practice.models import Attempt, Body, Task
from tutoring.practice.services import outcomes, rounds

_CHANGED = "Your teacher has changed the answer."


def follow_entry(entry_id: UUID) -> None:
    tasks = Task.objects.filter(slot__problem__exercise=entry_id)
    for task in tasks.select_related("round__problem_set", "slot__problem__exercise__solution"):
        follow(task)


def follow(task: Task) -> None:
    """Bring a question up to date with its entry. An entry has no skill, so mastery is untouched.

    A mark that the teacher gave stands, and so does one whose answer is no longer kept.
    """
    while (body := _latest_body(task)) and body != task.content:
        if _mark_again(task, body):
            return
        task.refresh_from_db()
        task.question = task.content.question


def _latest_body(task: Task) -> Body | None:
    if (origin := task.content.origin) in ("skill", "varied"):
        return None
    if not ((slot := task.slot) and slot.problem) or slot.problem.is_withdrawn:
        return None
    entry, member_id = slot.problem.exercise, task.round.member_id
    if origin in ("taught", "untaught"):
        body = entries.as_taught_now(task.content, entry, task.round.course)
    else:
        earlier = slot.tasks.filter(round__member=member_id, created_at__lt=task.created_at)
        body = entries.as_written(entry, member_id + earlier.count())
    return body if body.question.question == task.text else None


def _mark_again(task: Task, body: Body) -> bool:
    """False if the student answered while this was marking, which it does with no lock."""
    tries, old = list(task.attempts.exclude(given="")), task.content
    is_new_key = (body.question.expected, body.accepted) != (old.question.expected, old.accepted)
    is_ours = not any(each.is_overruled for each in tries)
    again = tries if is_new_key and is_ours else []
    marks = [outcomes.mark_by(body, each.given, each.working) for each in again]
    with transaction.atomic():
        rounds.lock(task.round.member_id)
        task.refresh_from_db(fields=["body", "outcome", "finished_at", "had_help", "wrong_tries"])
        if task.content != old or task.attempts.exclude(given="").count() != len(tries):
            return False
        task.body, task.question = body.model_dump(mode="json"), body.question
        task.key = body.question.expected
        was_copied = task.outcome == Task.Outcome.SHOWN and any(map(_is_right, tries))
        has_changed = False
        for attempt, mark in zip(again, marks, strict=True):
            if mark.result != attempt.result:
                has_changed = True
                attempt.result, attempt.feedback = mark.result, f"{_CHANGED} {mark.feedback}"
                attempt.mistake, attempt.line_marks = mark.mistake or "", list(mark.lines)
                attempt.save()
        if has_changed:
            _settle(task, tries, earning=tries[:-1] if was_copied else tries)
            outcomes.tell_of(task)
        task.save(update_fields=["body", "key", "outcome", "finished_at", "wrong_tries"])
    return True


def _settle(task: Task, tries: list[Attempt], earning: list[Attempt]) -> None:
    """Give the outcome that these tries would have had, with the new key from the start."""
    right = next(filter(_is_right, earning), None)
    before = tries[: tries.index(right)] if right else tries
    wrong = {(a.given, a.working) for a in before if a.result == Attempt.Result.INCORRECT}
    if task.is_test:
        if right and not working.is_missing(task, right.given, right.working):
            task.outcome = Task.Outcome.ALONE
        else:
            task.outcome = Task.Outcome.WRONG if wrong else Task.Outcome.UNSURE
        return
    task.wrong_tries = len(wrong)
    if right:
        first_time = Task.Outcome.HELPED if task.had_help else Task.Outcome.ALONE
        task.outcome = Task.Outcome.RETRIED if wrong else first_time
        task.finished_at = right.created_at
        if right != tries[-1]:  # Pages show the latest answer beside the outcome.
            task.attempts.create(
                given=right.given,
                working=right.working,
                result=right.result,
                feedback=f"{_CHANGED} This earlier answer of yours is right.",
                line_marks=right.line_marks,
            )
    elif task.content.origin == "untaught":
        task.outcome, task.finished_at = Task.Outcome.UNSURE, tries[-1].created_at
    elif task.is_right or task.is_unmarked:
        task.outcome, task.finished_at = "", None


def _is_right(attempt: Attempt) -> bool:
    return attempt.result == Attempt.Result.CORRECT
