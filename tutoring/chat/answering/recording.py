"""Collects a run's events and its outcome, and passes them to the services that store them."""

import time
from threading import Lock

from axiom.courses.models import ReviewPolicy
from axiom.lib.connections import brief_connection
from knowledge.search.skills import recognise
from solver.answer import Answer, Status, Verdict
from tutoring.agents.state import Run
from tutoring.agents.tracing import Tracer
from tutoring.chat.answering.course_context import CourseContext
from tutoring.chat.answering.follow_ups import FollowUp
from tutoring.chat.answering.gateway import CourseGateway
from tutoring.chat.answering.set_work import (
    Asked,
    Restriction,
    given_away_by,
    restriction_on,
    restriction_on_help,
    without_test_questions,
)
from tutoring.chat.models import Event, Offer, Question
from tutoring.chat.services import answers, events
from tutoring.coach.decisions import Move, Reply

# A solver answer takes milliseconds, and its events are far cheaper stored together. With a shorter
# wait, a busy server would store and render them in pieces, and so make itself busier.
_BATCH_SECONDS = 0.5
_NEVER_HELP = (Move.TEACHER, Move.SOCIAL, Move.CARE)


class Recorder:
    """`runs.answer_question` makes one for each run of a stored question."""

    def __init__(
        self, question: Question, course_context: CourseContext, gateway: CourseGateway
    ) -> None:
        self._question, self._course_context, self._gateway = question, course_context, gateway
        self.follow_up, self.tracer = FollowUp(question), Tracer()
        self._unsaved: list[events.NewEvent] = []
        self._saved_at = time.monotonic()
        self._lock = Lock()  # Specialists report from threads of their own.

    def report(self, kind: str, agent: str) -> None:
        """Note that an agent has started or finished. The graph calls this around each node."""
        with self._lock:
            self._unsaved.append((Event.Kind(kind), agent))
            is_slow = self._question.needs_model or self._gateway.basis
            if is_slow or time.monotonic() - self._saved_at > _BATCH_SECONDS:
                with brief_connection():
                    events.record(self._question, self._unsaved)
                self._unsaved, self._saved_at = [], time.monotonic()

    def publish(self, run: Run) -> None:
        """Store a finished run. The bank is searched first, so that no lock waits for it."""
        answer = run.result
        restriction = self._restriction(run.question, answer)
        self._question.gives_away = restriction.problem_set
        # What has no answer gives nothing away, and can still be sent to the teacher.
        if restriction.refusal and answer.status is not Status.UNANSWERED:
            self._refuse(run.question, restriction.refusal)
            return
        decision = self.follow_up.decision
        is_coached = decision and isinstance(decision.move, Reply)
        finished = answers.FinishedRun(
            run=run,
            decision=decision,
            marked=self.follow_up.mark_its_working(answer),
            entry=self._course_context.entry,
            basis=self._gateway.basis,
            offers=self._offers(run.question, answer),
            skills=() if is_coached else recognise(run.question, answer),
            spans=self.tracer.spans,
            unsaved_events=self._unsaved,
        )
        answers.save(self._question, finished)

    def _restriction(self, text: str, answer: Answer) -> Restriction:
        decision, member_id = self.follow_up.decision, self._question.conversation.member_id
        # The coach answers a side sum itself, and that too may be an open practice question.
        if not (_is_problem(answer) or (decision and decision.move.move is Move.SIDE)):
            move = decision and decision.move
            is_help = isinstance(move, Reply) and move.move not in _NEVER_HELP
            return restriction_on_help(member_id) if is_help else Restriction()
        return restriction_on(Asked(text, answer), member_id)

    def _refuse(self, text: str, reason: str) -> None:
        refused = answers.FinishedRun(
            run=Run(text, answer=Answer(status=Status.REFUSED, reason=reason)),
            decision=None,
            marked=None,
            entry=None,
            basis="",
            offers=(),
            skills=(),
            spans=self.tracer.spans,
            unsaved_events=self._unsaved,
        )
        answers.save(self._question, refused)

    def _offers(self, text: str, answer: Answer) -> list[Offer]:
        offers = []
        if self._needs_search(text, answer) and (
            close := self._course_context.close_to(text, answer)
        ):
            offers = without_test_questions([Offer.of(self._question, each) for each in close])
        asked, member_id = Asked(text, answer), self._question.conversation.member_id
        if _is_problem(answer):
            offers += [
                Offer(question=self._question, entry=e, score=0, reworded=False, given_away=True)
                for e in given_away_by(asked, member_id, self._course_context.entry)
            ]
        # As offers of the same problem, they bring the policy of any set that they are in.
        for entry in self._course_context.entries_among(text, answer):
            offers = [offer for offer in offers if offer.entry != entry]
            offers.append(Offer(question=self._question, entry=entry, score=1, reworded=True))
        return offers

    def _needs_search(self, text: str, answer: Answer) -> bool:
        """The search costs more than solving, and the portal shows no offer beside a green tick."""
        conversation = self._question.conversation
        is_held = conversation.course.review_policy == ReviewPolicy.HOLD_ALL
        return is_held or not (self._question.in_portal and answer.verdict is Verdict.VERIFIED)


def _is_problem(answer: Answer) -> bool:
    return answer.status not in (Status.REFUSED, Status.WITHHELD)
