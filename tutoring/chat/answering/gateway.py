"""Lets the graph ask the language models, within the school's limits, and nothing twice."""

import hashlib
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from threading import Event, Lock

from django.conf import settings
from django.core.cache import cache, caches

from axiom.courses.models import Course, HelpPolicy, ReviewPolicy
from axiom.lib import heartbeats, shares
from axiom.lib.connections import brief_connection
from axiom.llm import services as llm
from axiom.llm import web
from axiom.llm.errors import NoReply
from axiom.llm.providers import ModelRequest, Reply
from knowledge.bank.models import Exercise
from solver import client as solver
from solver.answer import Citation, Identity
from tutoring.agents.state import Background, Outcome, Passage, Run
from tutoring.chat.answering.background import gather
from tutoring.chat.models import Question
from tutoring.chat.progress.lessons import has_a_test, running_sets
from tutoring.chat.services import events

_CALLS_PER_SPECIALIST = 3
_CACHE_SECONDS = 7 * 24 * 3600
_SHOW_SECONDS = 0.05
_POLL_SECONDS = 0.25


class NeedsModelQueue(Exception):
    """The question needs a model, and this thread is kept for those that take milliseconds."""


@dataclass
class CourseGateway:
    """The `ModelGateway` for one run. Specialists call it from their own threads.

    With no course, as on the command line, there is no background and nothing is cached.
    """

    course: Course | None = None
    question: Question | None = None
    may_wait: bool = True
    stopped: Event = field(default_factory=Event)
    on_draft: Callable[[str], None] | None = None  # for a caller who is not a student
    basis: str = ""  # a digest of the question and its background, once they are known
    _admitted: bool = False
    _has_claim: bool = False
    _finished: Event = field(default_factory=Event)
    _streams: bool = False
    _shown_at: float = 0
    _lock: Lock = field(default_factory=Lock)

    def __post_init__(self) -> None:
        self.max_hops = settings.MAX_AGENT_HOPS
        self.agent_seconds = _CALLS_PER_SPECIALIST * settings.MODEL_SECONDS

    @brief_connection()
    def gather_background(self, question: str) -> Background:
        self._require_active()
        shares.release_slot()  # it may wait for a classmate's run, and never call a model itself
        if not self.course:
            return Background()
        policies = (self.course.help_policy, self.course.review_policy)
        is_open = policies == (HelpPolicy.FULL, ReviewPolicy.AFTERWARDS)
        self._streams = is_open and not running_sets(self.course)
        if self._streams and self.question:  # A test's refusal comes only once the run has ended.
            self._streams = not has_a_test(self.question.conversation.member_id)
        return gather(self.course, question, self.question)

    def earlier_outcome(self, identity: Identity, background: Background) -> Outcome | None:
        """Return a cached or stored outcome, or else claim the question for this run.

        When a class asks at once, one run gets the claim, and the others wait here for it.
        """
        if not self.course:
            return None
        member = (
            self.question.conversation.member_id
            if self.question and background.is_personal
            else None
        )
        inputs = (self.course.pk, member, identity.fingerprint, self.course.conventions, background)
        self.basis = hashlib.sha256(repr((*inputs, solver.version())).encode()).hexdigest()
        texts = caches["texts"]
        while not (found := texts.get(self._outcome_key) or self._stored(identity, background)):
            self._has_claim = cache.add(f"answering:{self.basis}", True, settings.LEASE_SECONDS)
            if self._has_claim:
                heartbeats.start(self._renew_claim, settings.LEASE_SECONDS / 3, self._finished)
            if self._has_claim or self.stopped.wait(_POLL_SECONDS):
                return None
        return Outcome.model_validate(found)

    @property
    def _outcome_key(self) -> str:
        """It names the school, so that an erasure there can find it."""
        return f"outcome:{self.course and self.course.school_id}:{self.basis}"

    def _renew_claim(self) -> None:
        """The claim lapses like a lease, so nobody waits long for a run whose process has died."""
        cache.touch(f"answering:{self.basis}", settings.LEASE_SECONDS)

    def finish(self, run: Run | None) -> None:
        """Cache the outcome, and release the claim. `runs` calls this however the run ended."""
        self._finished.set()
        if self._has_claim:
            if run and run.outcome and not self.stopped.is_set():
                caches["texts"].set(self._outcome_key, run.outcome.model_dump(), _CACHE_SECONDS)
            cache.delete(f"answering:{self.basis}")

    def ask(self, request: ModelRequest) -> Reply:
        self._require_active()
        self._admit()

        def on_text(text: str) -> None:
            self._require_active()
            request.on_text(text)

        return llm.ask(replace(request, on_text=on_text))

    def show_draft(self, text: str) -> None:
        if time.monotonic() - self._shown_at <= _SHOW_SECONDS:
            return
        self._shown_at = time.monotonic()
        if self.on_draft:
            self.on_draft(text)
        elif self.question and self._streams:
            events.show_draft(self.question, text)

    def search_web(self, query: str) -> list[Passage]:
        self._admit()
        pages = web.search(settings.WEB_SEARCHES, query, settings.MODEL_SECONDS / 3)
        return [
            Passage(page.content, Citation(number=number, title=page.title, url=page.url))
            for number, page in enumerate(pages, 1)
        ]

    def _require_active(self) -> None:
        if not self.may_wait:
            raise NeedsModelQueue
        if self.stopped.is_set():
            raise NoReply("This one was stopped.")

    @brief_connection()
    def _admit(self) -> None:
        """Count the question against its student's allowance, once however many calls it takes."""
        with self._lock:
            if self.question and not self._admitted:
                llm.count_question(self.question.conversation.member)
                self._admitted = True

    @brief_connection()
    def _stored(self, identity: Identity, background: Background) -> dict[str, object] | None:
        fingerprint = background.identity_for(identity, self.basis).fingerprint
        exercise = Exercise.objects.filter(course=self.course, fingerprint=fingerprint).first()
        solution = exercise.solution if exercise else None
        if not solution or solution.content.basis != self.basis:
            return None
        return {**dict(solution.content), "origin": solution.source}
