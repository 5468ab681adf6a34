"""Deletes questions, and the shared exercises and cards that nobody else needs."""

from collections.abc import Collection, Iterator
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from axiom.accounts.models import Member
from feedback import checkpoints
from feedback.models import Card, Concern
from knowledge.bank.models import Exercise
from knowledge.documents.models import Document
from tutoring.chat.models import Attempt, Conversation, Delivery, Progress, Question, SetProblem
from tutoring.chat.services import titles

BATCH = 50  # rows in one transaction, which on SQLite blocks every other write


def batches(rows: QuerySet[Any], size: int = BATCH) -> Iterator[list[Any]]:
    """Yield primary keys until no rows match. The caller must delete each batch."""
    while keys := list(rows.order_by().values_list("pk", flat=True)[:size]):
        yield keys


@transaction.atomic
def delete_questions(ids: Collection[UUID]) -> None:
    """Delete questions and their follow-ups. A job still answering one then stores nothing."""
    questions = Question.objects.filter(Q(pk__in=ids) | Q(about__in=ids))
    # Exercise, question, conversation: every writer locks in that order.
    lock(Exercise.objects.filter(pk__in=_exercises_of(questions)))
    lock(questions)
    conversations = lock(Conversation.objects.filter(pk__in=questions.values("conversation")))
    exercises = Exercise.objects.filter(pk__in=_exercises_of(questions))  # a run may have ended
    cards = list(Concern.objects.filter(question__in=questions).values_list("card", flat=True))
    words = {question.problem.strip() for question in questions.only("text", "restated")}
    members = list(questions.values_list("conversation__member", flat=True))
    questions.delete()
    _delete_progress(Progress.objects.filter(member__in=members, exercise__in=exercises))
    _delete_cards(Card.objects.filter(pk__in=cards, decision="", concerns=None))
    delete_exercises(unused(exercises.filter(in_bank=False)))
    _reword([each for each in exercises.filter(in_bank=False) if each.text in words])
    for conversation in Conversation.objects.filter(pk__in=conversations):
        titles.reset(conversation)


def unused(exercises: QuerySet[Exercise], but_by: Member | None = None) -> QuerySet[Exercise]:
    """The exercises that are in no problem set, and that no question depends on.

    Questions asked by `but_by` are not counted.
    """
    uses: list[tuple[QuerySet[Any], str]] = [
        (Question.objects.filter(exercise=OuterRef("pk")), ""),
        (Delivery.objects.filter(solution__exercise=OuterRef("pk")), "question__"),
        (Concern.objects.filter(card__exercise=OuterRef("pk")), "question__"),
        (Attempt.objects.filter(solution__exercise=OuterRef("pk")), "problem__"),
    ]
    for rows, to_question in uses:
        theirs = Q((f"{to_question}conversation__member", but_by)) if but_by else Q()
        exercises = exercises.exclude(Exists(rows.exclude(theirs)))
    return exercises.exclude(Exists(SetProblem.objects.filter(exercise=OuterRef("pk"))))


@transaction.atomic
def delete_exercises(exercises: QuerySet[Exercise]) -> None:
    lock(exercises)
    # The query runs again, because someone may have used one while this waited for the lock.
    if not (ids := list(exercises.values_list("pk", flat=True))):
        return
    _delete_cards(Card.objects.filter(exercise__in=ids))
    Exercise.objects.filter(pk__in=ids).delete()


def delete_documents(documents: QuerySet[Document]) -> None:
    """One at a time, as one may have thousands of passages."""
    for batch in batches(documents, 1):
        documents.filter(pk__in=batch).delete()


def lock(rows: QuerySet[Any]) -> list[Any]:
    return list(rows.select_for_update().order_by("pk").values_list("pk", flat=True))


def _exercises_of(questions: QuerySet[Question]) -> set[UUID]:
    paths = ("exercise", "deliveries__solution__exercise", "concerns__card__exercise")
    return {pk for path in paths for (pk,) in questions.order_by().values_list(path) if pk}


def _delete_progress(progress: QuerySet[Progress]) -> None:
    """Delete progress whose questions have gone.

    For a problem in a set only the working is deleted, or the LMS would be sent a lower score.
    """
    still_asked = Delivery.objects.filter(
        question__conversation__member=OuterRef("member"), solution__exercise=OuterRef("exercise")
    )
    left = progress.exclude(Exists(still_asked))
    left.filter(exercise__set_problems=None).delete()
    left.update(lines="")


def _delete_cards(cards: QuerySet[Card]) -> None:
    """Their paused reviews go first. If this is cut short, a review starts again from its card."""
    if paused := list(cards.filter(holding=True).values_list("pk", flat=True)):
        with checkpoints.saver() as saver:
            for pk in paused:
                saver.delete_thread(str(pk))
    cards.delete()


def _reword(exercises: list[Exercise]) -> None:
    """Replace a deleted question's wording with that of the next student who asked it."""
    for exercise in exercises:
        if first := exercise.questions.first():
            Exercise.objects.filter(pk=exercise.pk).update(text=first.problem.strip())
