"""Opens cards for students, and closes them for teachers."""

import random
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from axiom.accounts.models import Member
from feedback import access, live, queue, tasks, upkeep
from feedback.models import Card, Concern, Digest, Photo, Rating
from knowledge.bank import services as bank
from knowledge.bank.models import Body, Endorsement, Exercise, Solution
from solver import client as solver
from solver.answer import Answer, Identity, Verdict
from tutoring.assignments.tasks import follow_key_on_commit
from tutoring.chat.models import Delivery, Question
from tutoring.chat.progress.turns import turn
from tutoring.chat.services import deliveries, events

MAX_PHOTOS_A_DAY = 20
CHANGED = "The answer changed while you were looking. This is the new one."


class StaleCard(Exception):
    """The teacher decided on something that has changed since they saw it."""


class PhotoRefused(Exception):
    """The message is for the student."""


def send_to_teacher(question: Question, comment: str, photo: bytes | None = None) -> None:
    """A photo may also follow a question that was sent before. Raises `PhotoRefused`."""
    # Outside the transaction, as it waits for the solver.
    identity = solver.identify(question.problem)
    with transaction.atomic():
        if question.exercise:
            exercise = bank.lock(question.exercise)
        else:
            exercise = bank.lock_exercise(question.conversation.course, identity)
        question.refresh_from_db()
        if photo:
            _require_room_for_photo(question)
        elif not turn(question).can_send:
            return
        seen = question.delivery and question.delivery.solution
        latest = exercise.solution
        if latest and latest.approved and latest != seen and not photo:
            question.exercise = exercise
            deliveries.deliver(question, exercise)
            events.record(question, [events.REPLY])
        else:
            exercise = _in_own_course(question, exercise)
            card = _raise_concern(question, exercise, Concern.Reason.SENT, comment)
            if photo:
                sent = card.concerns.filter(question=question, reason=Concern.Reason.SENT)
                Photo.objects.get_or_create(concern=sent.get(comment=comment), content=photo)
            deliveries.refer(question, exercise)


def _require_room_for_photo(question: Question) -> None:
    if not (question.referral or turn(question).can_send):
        raise PhotoRefused("That message can't be sent to your teacher. Ask the problem first.")
    since = timezone.now() - timedelta(days=1)
    recent = access.photos_by(question.conversation.member).filter(created_at__gte=since)
    if recent.count() >= MAX_PHOTOS_A_DAY:
        raise PhotoRefused(f"You have sent {MAX_PHOTOS_A_DAY} photos in a day, which is the limit.")


def remove_photo(photo: Photo) -> None:
    photo.delete()


@transaction.atomic
def rate(delivery: Delivery, opinion: str, comment: str) -> None:
    """A dispute goes to the teacher, and so does any comment, or nobody would read it."""
    exercise = bank.lock(delivery.solution.exercise)
    Rating.objects.update_or_create(
        delivery=delivery, defaults={"opinion": opinion, "comment": comment}
    )
    if comment or opinion == Rating.Opinion.WRONG:
        exercise = _in_own_course(delivery.question, exercise)
    if opinion == Rating.Opinion.WRONG:
        _raise_concern(delivery.question, exercise, Concern.Reason.DISPUTED, comment)
        deliveries.refer(delivery.question, exercise)
        return
    _withdraw_dispute(delivery.question)
    if comment:
        _raise_concern(delivery.question, exercise, Concern.Reason.COMMENTED, comment)
    events.record(delivery.question, [events.REPLY])


def _in_own_course(question: Question, exercise: Exercise) -> Exercise:
    """The exercise in the student's own course, so that the card goes to their own teacher.

    An entry that another course shared is copied into it.
    """
    course, shared = question.conversation.course, exercise.solution
    if exercise.course_id == course.pk or not shared:
        return exercise
    own = bank.lock_exercise(course, Identity(text=exercise.text, fingerprint=exercise.fingerprint))
    if not own.in_bank:
        bank.publish(own, shared.content, Solution.Origin(shared.source), shared.author)
    return own


def _withdraw_dispute(question: Question) -> None:
    concerns = question.concerns.filter(card__decision="")
    if concerns.filter(reason=Concern.Reason.DISPUTED).delete()[0]:
        if not concerns.filter(reason=Concern.Reason.SENT).exists():
            deliveries.end_referral(question)
        cards = Card.objects.filter(exercise=question.exercise, decision="")
        for card in cards:
            live.announce(card)
        cards.filter(concerns=None).delete()


def approve_all(chosen: Iterable[tuple[Card, UUID]], by: Member) -> list[Card]:
    """Approve cards in bulk, and return those that were approved.

    A card is skipped if it has changed since the teacher saw it, or needs a closer look.
    """
    approved = []
    for card, seen in chosen:
        with suppress(StaleCard):
            if queue.suits_bulk(card):
                approve(card, seen, by)
                approved.append(card)
    return approved


def approve(card: Card, seen: UUID | None, by: Member) -> None:
    with _deciding(card, seen) as exercise:
        if not exercise.solution:
            raise StaleCard("There is no answer to approve. Write one instead.")
        bank.approve(exercise, by)


def correct(card: Card, seen: UUID | None, body: Body, by: Member) -> None:
    """Replace the answer, or write the one that is missing."""
    with _deciding(card, seen) as exercise:
        bank.correct(exercise, body, by)


def reject(card: Card, seen: UUID | None, note: str, by: Member) -> None:
    with _deciding(card, seen) as exercise:
        bank.reject(exercise, by, note)


def close(card: Card, seen: UUID | None, reply: str, by: Member, shown_at: datetime) -> None:
    """Reply to the students on the card alone, and leave the answer and the bank as they are."""
    with _deciding(card, seen):
        if card.holding:
            raise StaleCard("This answer is held: approve, correct or reject it.")
        named = card.concerns.filter(reason__in=Concern.PERSONAL).values("question")
        if named.filter(created_at__gt=shown_at).exists():
            raise StaleCard("Another student has written on this card, and would get your reply.")
        _record_decision(card, Card.Decision.CLOSED, by)
        for question in Question.objects.filter(pk__in=named).order_by("conversation_id"):
            deliveries.end_referral(question, reply)


def close_alike(card: Card, ticked: list[UUID], reply: str, by: Member, shown_at: datetime) -> int:
    """Give a card's reply to those with its wording, and say how many were still fit for it."""
    closed = 0
    for other in queue.to_reply_with(card, by).filter(pk__in=ticked):
        with suppress(StaleCard):
            close(other, None, reply, by, shown_at)
            closed += 1
    return closed


@contextmanager
def _deciding(card: Card, seen: UUID | None) -> Iterator[Exercise]:
    """Lock the exercise for a decision, and note on the card what `undo` would restore.

    `seen` is the solution that was on the teacher's screen. Raises `StaleCard` if that has changed,
    or if someone has already decided.
    """
    with transaction.atomic():
        exercise = bank.lock(card.exercise)
        card.refresh_from_db()
        if card.decision == Card.Decision.LAPSED:
            raise StaleCard("This card has lapsed. You can still add its answer to the bank.")
        if card.decision:
            raise StaleCard(f"{card.decided_by or 'A teacher'} has already decided on this one.")
        if exercise.solution_id != seen:
            raise StaleCard(CHANGED)
        card.set_solution(exercise.solution)
        card.was_approved = exercise.solution.approved if exercise.solution else None
        card.was_in_bank, card.decided_at = exercise.in_bank, timezone.now()
        card.earlier_note, card.undone_note = _note_on(exercise), ""
        card.save()
        yield exercise
    card.refresh_from_db()


def _note_on(exercise: Exercise) -> str:
    notes = exercise.questions.exclude(teacher_note="").values_list("teacher_note", flat=True)
    return notes.first() or ""


@transaction.atomic
def undo(card: Card, by: Member, shown_at: datetime) -> None:
    """Reopen a card, and put the answer back as it was. A private reply stays sent."""
    exercise = bank.lock(card.exercise)
    card.refresh_from_db()
    since, decision = card.decided_at, card.decision
    if not (since and queue.may_undo(card, by)):
        raise StaleCard("That can no longer be undone. Edit the answer in the bank instead.")
    if since > shown_at or _has_changed_since(card, exercise, since):
        raise StaleCard("Someone has changed or questioned that answer since, so it stays.")
    in_bank = card.was_in_bank or exercise.set_problems.exists()
    card.decision, card.decided_by, card.decided_at = "", None, None
    card.overturned, card.was_in_bank = False, None
    card.undone_note = _note_on(exercise) if decision == Card.Decision.REJECTED else ""
    card.save()
    live.announce(card)
    if decision != Card.Decision.CLOSED:
        bank.undo_decision(exercise, card.solution, card.was_approved, in_bank, by)
        follow_key_on_commit(exercise)
        for question in deliveries.take_back(exercise, since):
            _raise_concern(question, exercise, Concern.Reason.REOPENED)
        exercise.questions.update(teacher_note=card.earlier_note)
    waiting = card.concerns.filter(reason__in=Concern.WAITING).exclude(reason=Concern.Reason.HELD)
    for question in Question.objects.filter(pk__in=waiting.values("question")):
        deliveries.refer(question, exercise)
    upkeep.note_releases(Card.objects.filter(pk=card.pk))


def _has_changed_since(card: Card, exercise: Exercise, since: datetime) -> bool:
    """Whether anything but the card's own decision has happened to the exercise."""
    corrected = card.decision == Card.Decision.CORRECTED
    endorsed = card.decision != Card.Decision.CLOSED and (corrected or card.solution is not None)
    words = Endorsement.objects.filter(solution__exercise=exercise, created_at__gte=since)
    return (
        exercise.retired
        or exercise.cards.filter(created_at__gte=since).exists()
        or exercise.solutions.filter(created_at__gte=since).count() > corrected
        or words.count() > endorsed
    )


def set_digest(teacher: Member, wanted: bool) -> None:
    if wanted:
        Digest.objects.get_or_create(member=teacher)
    else:
        Digest.objects.filter(member=teacher).delete()


def on_answer_given(question: Question, exercise: Exercise, answer: Answer, **kwargs: Any) -> None:
    solution = exercise.solution
    if not (solution and (reason := _reason_for_review(solution, answer))):
        return
    reviewed = exercise.cards.filter(solution=solution).exclude(
        decision__in=["", Card.Decision.LAPSED]
    )
    is_students = not question.conversation.member.is_staff
    if is_students and not (reviewed.exists() or access.draws_on_private_upload(solution)):
        _raise_concern(question, exercise, reason)


def _reason_for_review(solution: Solution, answer: Answer) -> Concern.Reason | None:
    verdicts = {each.verdict for each in (answer, *answer.parts)}
    if Verdict.UNVERIFIED in verdicts:
        return Concern.Reason.UNCHECKED
    if Verdict.PARTLY_CHECKED in verdicts:
        return Concern.Reason.GUESSED
    # An exercise's id is random, so each is drawn once, however often it is asked.
    is_drawn = random.Random(solution.exercise_id.int).random() < settings.AUDIT_SHARE
    return Concern.Reason.AUDIT if is_drawn and answer.verdict is Verdict.VERIFIED else None


def on_answer_held(question: Question, exercise: Exercise, **kwargs: Any) -> None:
    card = _raise_concern(question, exercise, Concern.Reason.HELD)
    if not card.holding:
        card.holding = True
        card.save(update_fields=["holding"])
        _advance_on_commit(card)


def on_answer_failed(question: Question, exercise: Exercise, **kwargs: Any) -> None:
    _raise_concern(question, exercise, Concern.Reason.FAILED)


def on_answer_decided(exercise: Exercise, teacher: Member, approved: bool, **kwargs: Any) -> None:
    """A decision closes the card whether it was made in the queue or in admin."""
    for card in exercise.cards.filter(decision=""):
        before, after = card.solution, exercise.solution
        if not approved:
            decision, card.overturned = Card.Decision.REJECTED, True
        elif before == after:
            decision = Card.Decision.APPROVED
        else:
            decision = Card.Decision.CORRECTED
            card.overturned = not (before and after and _answer_the_same(before, after))
        _record_decision(card, decision, teacher)
        if card.holding:
            _advance_on_commit(card)


def _answer_the_same(before: Solution, after: Solution) -> bool:
    """Part by part, and by value: 0.5 retyped as 1/2 is the same answer."""
    ones, others = _final_answers(before), _final_answers(after)
    return len(ones) == len(others) and all(
        one.replace(" ", "") == other.replace(" ", "")
        or solver.mark(one, other).result == solver.mark(other, one).result == "correct"
        for one, other in zip(ones, others, strict=True)
    )


def _final_answers(solution: Solution) -> list[str]:
    draft = solution.content.draft
    answers = [part.answer for part in draft.parts] or [draft.answer]
    return [each.text or each.latex for each in answers if each]


def _record_decision(card: Card, decision: Card.Decision, teacher: Member) -> None:
    card.decision, card.decided_by = decision, teacher
    card.decided_at = card.decided_at or timezone.now()
    card.save()
    live.announce(card)


def _raise_concern(
    question: Question, exercise: Exercise, reason: Concern.Reason, comment: str = ""
) -> Card:
    """Add a concern to the exercise's open card, opening one if needed. Lock the exercise first."""
    wording = {"wording": queue.wording_of(exercise.text)}
    card, _ = Card.objects.get_or_create(exercise=exercise, decision="", defaults=wording)
    if card.solution_id != exercise.solution_id:
        card.set_solution(exercise.solution)
        card.save(update_fields=["solution", "verdict"])
    Concern.objects.get_or_create(card=card, question=question, reason=reason, comment=comment)
    card.exercise = exercise  # saves a query
    live.announce(card)
    return card


def _advance_on_commit(card: Card) -> None:
    transaction.on_commit(
        lambda: tasks.advance_review.delay(card.school_id, str(card.pk)), robust=True
    )
