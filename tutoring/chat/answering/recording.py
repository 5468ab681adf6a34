"""Stores a run's events and its outcome."""

import time
from threading import Lock

from django.db import transaction

from axiom.courses.models import ReviewPolicy
from axiom.lib.connections import brief_connection
from knowledge.bank import services
from knowledge.bank.models import Body, Exercise, Solution
from knowledge.documents.models import Document
from solver.answer import Answer, Status, Verdict
from tutoring.agents.state import Run
from tutoring.agents.tracing import Tracer
from tutoring.chat.answering.course_context import CourseContext
from tutoring.chat.answering.follow_ups import FollowUp
from tutoring.chat.answering.gateway import CourseGateway
from tutoring.chat.models import Event, Offer, Question, Reliance
from tutoring.chat.progress.lessons import may_reword_set_work
from tutoring.chat.services import deliveries, events, leases, traces

# A solver answer takes milliseconds, and its events are far cheaper stored together.
_BATCH_SECONDS = 0.1
_OVERTAKEN = Answer(
    status=Status.UNANSWERED, reason="A document changed while I was reading it. Ask me again."
)


class Recorder:
    def __init__(self, question: Question, bank: CourseContext, aids: CourseGateway) -> None:
        self._question, self._bank, self._aids = question, bank, aids
        self.follow_up, self.tracer = FollowUp(question), Tracer()
        self._unsaved: list[events.Happening] = []
        self._saved_at = time.monotonic()
        self._lock = Lock()  # specialists report from threads of their own

    def report(self, kind: str, agent: str) -> None:
        with self._lock:
            self._unsaved.append((Event.Kind(kind), agent))
            is_slow = self._question.needs_model or self._aids.basis
            if is_slow or time.monotonic() - self._saved_at > _BATCH_SECONDS:
                with brief_connection():
                    events.record(self._question, self._unsaved)
                self._unsaved, self._saved_at = [], time.monotonic()

    def publish(self, run: Run) -> None:
        close = self._bank.close_to(run.question, run.result) if self._needs_offers(run) else []
        offers = [Offer.of(self._question, each) for each in close]
        # As offers of the same problem, they bring the policy of any set that they are in.
        for entry in self._bank.entries_among(run.question, run.result):
            offers = [offer for offer in offers if offer.entry != entry]
            offers.append(Offer(question=self._question, entry=entry, score=1, reworded=True))
        self._store(run, offers)

    def _needs_offers(self, run: Run) -> bool:
        """The search costs more than solving, and the portal shows none beside a green tick."""
        question, is_held = self._question, self._bank.course.review_policy == ReviewPolicy.HOLD_ALL
        if is_held or not (question.in_portal and run.result.verdict is Verdict.VERIFIED):
            return True
        return not self._bank.entry and may_reword_set_work(run.question, question.conversation)

    @transaction.atomic
    def _store(self, run: Run, offers: list[Offer]) -> None:
        question = self._question
        # Documents, exercise, question, conversation: every writer locks in that order.
        shown = {passage.document for passage in run.background.passages}
        locked = Document.objects.select_for_update(no_key=True)
        documents = list(locked.filter(pk__in=shown)) if shown else []
        if any(document.hidden for document in documents):
            run = Run(run.question, answer=_OVERTAKEN)
        exercise = self._lock_exercise(run)
        if not leases.lock_if_pending(question):
            transaction.set_rollback(True)
            return  # it was stopped, or another run came first
        traces.keep(question, self.tracer.spans)
        if self.follow_up.store(run.result):
            events.end_wait(question)
            return
        if exercise and (outcome := run.outcome):
            body = Body(draft=outcome.draft, checks=outcome.checks, basis=self._aids.basis)
            before = exercise.solution
            solution = services.publish(exercise, body, Solution.Origin(outcome.origin))
            if solution != before:
                Reliance.objects.bulk_create(
                    Reliance(solution=solution, document=d) for d in documents
                )
        if exercise:
            deliveries.deliver_or_hold(question, exercise, self._bank.course.review_policy)
        else:
            deliveries.settle_without_solution(question, run.result)
        if self._bank.entry:
            services.count_serving(self._bank.entry)
        Offer.objects.bulk_create(offers)
        events.end_wait(question, self._unsaved)

    def _lock_exercise(self, run: Run) -> Exercise | None:
        if self._bank.entry:
            return services.lock(self._bank.entry)
        if not (run.identity and run.outcome):
            return None
        identity = self._aids.identity_of(run.identity, run.background)
        owner = self._question.conversation.member if run.background.is_personal else None
        return services.lock_exercise(self._bank.course, identity, owner)
