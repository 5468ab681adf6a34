"""Gets solutions, and teachers' decisions on them, to the students who asked.

Callers hold the exercise's lock.
"""

from datetime import datetime
from typing import Any

from django.db.models import QuerySet

from axiom.accounts import plain_sql
from axiom.courses.models import Course, ReviewPolicy
from knowledge.bank import services as bank
from knowledge.bank.models import Exercise, Solution
from knowledge.bank.readings import wordings
from knowledge.documents.models import Document
from solver.answer import Answer, Status, Verdict
from tutoring.chat.models import Delivery, Miss, Question
from tutoring.chat.services import coaching, events
from tutoring.chat.signals import answer_failed, answer_given, answer_held, attempts_outdated

_TAKEN_BACK = Answer(status=Status.UNANSWERED, reason="Your teacher is looking at this one again.")


def settle_without_solution(question: Question, why: Answer) -> None:
    """End a question with the reason that it has no solution. The caller records the event."""
    question.miss = Miss(answer=why).model_dump(mode="json")
    question.state = Question.State.SETTLED
    question.save()


def deliver_or_hold(
    question: Question, exercise: Exercise, review_policy: str, answer: Answer | None = None
) -> None:
    """Give the exercise's solution, or hold it if the course's review policy says so.

    A caller that already has that solution as an `answer` passes it, which saves a query.
    """
    assert exercise.solution
    answer = answer or exercise.solution.as_answer()
    question.exercise = exercise
    if answer.verdict is Verdict.FAILED:
        question.referral = Question.Referral.WAITING
        deliver(question, exercise)
        answer_failed.send(Question, question=question, exercise=exercise)
    elif _must_hold(exercise.solution, review_policy):
        question.state = Question.State.HELD
        question.save()
        answer_held.send(Question, question=question, exercise=exercise)
    else:
        deliver(question, exercise)
        answer_given.send(Question, question=question, exercise=exercise, answer=answer)


def _must_hold(solution: Solution | None, review_policy: str) -> bool:
    if review_policy == ReviewPolicy.AFTERWARDS or (solution and solution.approved):
        return False
    verified = solution and solution.as_answer().verdict is Verdict.VERIFIED
    return review_policy == ReviewPolicy.HOLD_ALL or not verified


def release_no_longer_held(course: Course, **kwargs: Any) -> None:
    """Release the answers that a looser review policy no longer holds. Their cards stay open.

    This receives `settings_changed`, and locks the exercises itself.
    """
    waiting = Question.objects.filter(state=Question.State.HELD).values("exercise")
    for exercise in course.exercises.filter(pk__in=waiting).select_for_update().order_by("pk"):
        if not _must_hold(exercise.solution, course.review_policy):
            release_held(exercise)


def deliver(question: Question, exercise: Exercise) -> None:
    """Give the question the exercise's current solution, unless it has that one already."""
    # A pending question has no delivery, and no attempt that was marked against one.
    is_pending = question.state == Question.State.PENDING
    latest = None if is_pending else question.delivery
    if exercise.solution and not (latest and latest.solution_id == exercise.solution_id):
        plain_sql.insert(Delivery(question=question, solution=exercise.solution))
        if not is_pending:
            outdate_attempts(question)
        if not (is_pending or question.is_problem):  # It was only words until the teacher answered.
            question.is_problem = True
            coaching.put_in_hand(question)
    question.state = Question.State.SETTLED
    question.save()


def outdate_attempts(question: Question) -> None:
    """Have the attempts at a question marked against its latest solution, after the commit."""
    if question.attempts.update(is_stale=True):
        attempts_outdated.send(Question, question=question)


def refer(question: Question, exercise: Exercise) -> None:
    """Note that the student is waiting to hear from the teacher."""
    question.exercise, question.referral = exercise, Question.Referral.WAITING
    question.save(update_fields=["exercise", "referral"])
    events.record(question, [events.REPLY])


def end_referral(question: Question, reply: str = "") -> None:
    """The student is no longer waiting. A `reply` from the teacher is for them alone."""
    question.referral = ""
    question.teacher_reply = "\n\n".join(filter(None, [question.teacher_reply, reply]))
    question.unread |= bool(reply)
    question.save(update_fields=["referral", "teacher_reply", "unread"])
    events.record(question, [events.REPLY])


def pass_on_decision(exercise: Exercise, approved: bool, note: str, **kwargs: Any) -> None:
    """Update everyone who asked. This receives `answer_decided`, with the exercise locked.

    Those whose answer is held hear from the review graph instead.
    """
    exercise.questions.update(teacher_note=note)
    for question in _questions(exercise, Question.State.SETTLED):
        waiting = question.referral == Question.Referral.WAITING
        had_answer = question.delivery is not None
        declined = waiting and not approved
        corrected = question.delivery and question.delivery.solution_id != exercise.solution_id
        question.unread |= bool(waiting or corrected or note or (had_answer and not approved))
        question.referral = Question.Referral.DECLINED if declined else ""
        if had_answer and not approved:
            outdate_attempts(question)
        if approved or had_answer:
            deliver(question, exercise)
        else:
            question.save()
        events.record(question, [events.REPLY])
    _pass_on_to_taught(exercise)


def _pass_on_to_taught(exercise: Exercise) -> None:
    """The answers that rest on an exercise's approval come and go with it."""
    if resting := wordings.resting_on(exercise):
        asked = Question.objects.filter(deliveries__solution__in=resting)
        for question in asked.distinct().order_by("conversation_id"):
            Question.objects.filter(pk=question.pk).update(unread=True)
            outdate_attempts(question)
            events.record(question, [events.REPLY])


def pass_on_key(exercise: Exercise, **kwargs: Any) -> None:
    """Mark all work again by the whole key. This receives `key_completed`."""
    for question in _questions(exercise, Question.State.SETTLED):
        if question.delivery:
            deliver(question, exercise)
            events.record(question, [events.REPLY])


def take_back(exercise: Exercise, since: datetime) -> list[Question]:
    """Undo what a decision made at `since` passed on. Returns those whose answer it changes."""
    given = Delivery.objects.filter(question__exercise=exercise, created_at__gte=since)
    changed = set(given.exclude(solution=exercise.solution_id).values_list("question", flat=True))
    given.delete()
    exercise.questions.update(teacher_note="")
    questions = list(_questions(exercise, Question.State.SETTLED))
    for question in questions:
        question.unread |= question.pk in changed
        outdate_attempts(question)
        if question.delivery:
            question.save()
        elif exercise.solution:
            deliver_or_hold(question, exercise, exercise.course.review_policy)
        else:
            settle_without_solution(question, _TAKEN_BACK)
        events.record(question, [events.REPLY])
    _pass_on_to_taught(exercise)
    return [each for each in questions if each.pk in changed and each.state != Question.State.HELD]


def withdraw_answers_using(document: Document, **kwargs: Any) -> None:
    """Withdraw the answers that drew on a hidden document, unless a teacher approved them.

    This receives `document_hidden`, and locks each exercise itself.
    """
    for solution in Solution.objects.filter(reliances__document=document).order_by("exercise"):
        exercise = bank.lock(solution.exercise)
        if solution.approved is None:
            bank.withdraw(solution)
            for question in _questions(exercise, Question.State.SETTLED):
                events.record(question, [events.REPLY])


def release_held(exercise: Exercise) -> None:
    """Deliver the exercise's solution to everyone for whom it was held."""
    for question in _questions(exercise, Question.State.HELD):
        question.unread = True
        deliver(question, exercise)
        events.end_wait(question)


def reject_held(exercise: Exercise) -> None:
    """Tell everyone for whom it was held that the teacher did not approve it."""
    why = Answer(status=Status.UNANSWERED, reason="Your teacher did not approve my answer to this.")
    for question in _questions(exercise, Question.State.HELD):
        question.unread = True
        settle_without_solution(question, why)
        events.end_wait(question)


def _questions(exercise: Exercise, state: Question.State) -> QuerySet[Question]:
    # In one order for everyone, so that two decisions cannot deadlock on conversations.
    questions = exercise.questions.filter(state=state).order_by("conversation_id")
    return questions.prefetch_related("deliveries")
