"""Stores what a run of the graph came to, in one transaction."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db import transaction

from knowledge.bank import services as bank
from knowledge.bank.models import Body, Exercise, Solution
from knowledge.documents.models import Document
from solver.answer import ASK_AGAIN, Answer, Status
from solver.marking.marks import MarkedAttempt
from tutoring.agents.state import Run
from tutoring.agents.tracing import Span
from tutoring.chat.models import Offer, Question, Reliance
from tutoring.chat.services import coaching, deliveries, events, leases, traces
from tutoring.coach.decisions import Reply, Solve

_DOCUMENT_CHANGED = Answer(
    status=Status.UNANSWERED, reason=f"A document changed while I was reading it. {ASK_AGAIN}"
)


@dataclass(frozen=True)
class FinishedRun:
    """A run, with all that was gathered beside it."""

    run: Run
    decision: coaching.Decision | None  # None if the run ended before the coach was asked
    marked: MarkedAttempt | None  # the working that came with the problem
    entry: Exercise | None  # the bank entry that answered
    basis: str  # the digest of what the models were told, if any was needed
    offers: Sequence[Offer]
    skills: Sequence[str]
    spans: Sequence[Span]
    unsaved_events: Sequence[events.NewEvent]


@transaction.atomic
def save(question: Question, finished: FinishedRun) -> None:
    """Settle or hold a pending question. The run's `Recorder` calls this, holding no lock.

    It locks the documents, the exercise, the question and the conversation, in that order, as
    every writer must. If the question was stopped, or another run came first, nothing is stored.
    """
    run, decision = finished.run, finished.decision
    documents = _lock_documents(run)
    if any(document.hidden for document in documents):
        run = Run(run.question, answer=_DOCUMENT_CHANGED)
    exercise = _lock_exercise(question, run, finished)
    if not leases.lock_if_pending(question):
        transaction.set_rollback(True)
        return
    traces.save(question, finished.spans)
    if decision and isinstance(decision.move, Reply):
        changed = coaching.save_reply(question, decision.move, decision.problem, decision.lesson)
        events.end_wait(question, changed=changed)
        return
    move = decision.move if decision and isinstance(decision.move, Solve) else None
    question.recognised = " ".join(finished.skills)
    coaching.start_problem(question, move, run.result)
    if exercise:
        is_new = _publish(exercise, run, finished.basis, documents)
        # No teacher can have decided on a new solution, so their decisions need not be fetched.
        answer = run.result if is_new else None
        review_policy = question.conversation.course.review_policy
        deliveries.deliver_or_hold(question, exercise, review_policy, answer)
        is_marked = finished.marked and coaching.save_first_mark(
            question, finished.marked, run.result
        )
        if move and move.working and not is_marked:
            deliveries.outdate_attempts(question)
    else:
        why = coaching.without_complaint(question, run.result)
        deliveries.settle_without_solution(question, why)
    if finished.entry:
        bank.count_serving(finished.entry)
    Offer.objects.bulk_create(finished.offers)
    events.end_wait(question, finished.unsaved_events)


def _lock_documents(run: Run) -> list[Document]:
    if not (shown := {passage.document for passage in run.background.passages}):
        return []
    return list(Document.objects.select_for_update(no_key=True).filter(pk__in=shown))


def _lock_exercise(question: Question, run: Run, finished: FinishedRun) -> Exercise | None:
    if finished.entry:
        return bank.lock(finished.entry)
    if not (run.identity and run.outcome):
        return None
    conversation = question.conversation
    identity = run.background.identity_for(run.identity, finished.basis)
    owner = conversation.member if run.background.is_personal or run.is_own_reading else None
    return bank.lock_exercise(conversation.course, identity, owner)


def _publish(exercise: Exercise, run: Run, basis: str, documents: list[Document]) -> bool:
    """Offer the run's outcome as the exercise's solution, and say whether that added a version."""
    if not (outcome := run.outcome):
        return False
    before = exercise.solution
    body = Body(
        draft=outcome.draft, checks=outcome.checks, basis=basis, taught_by=outcome.taught_by
    )
    solution = bank.publish(exercise, body, Solution.Origin(outcome.origin))
    if solution == before:
        return False
    Reliance.objects.bulk_create(Reliance(solution=solution, document=each) for each in documents)
    return True
