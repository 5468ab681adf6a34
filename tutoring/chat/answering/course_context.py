"""Gives the graph a course's bank, conventions and cache."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.core.cache import caches

from axiom.courses.models import Course
from knowledge.bank import conventions
from knowledge.bank.finding import matching
from knowledge.bank.finding.close_match import CloseMatch
from knowledge.bank.models import Exercise
from knowledge.bank.readings import wordings
from solver import client as solver
from solver.answer import Answer, Identity, Status
from solver.reading import parts
from tutoring.agents.state import AgentContext, Outcome
from tutoring.guards import checks

_CACHE_SECONDS = 3600


@dataclass
class CourseContext:
    """`runs` makes one for each question, as it remembers which bank entry answered."""

    course: Course
    entry: Exercise | None = None  # the bank entry that answered

    def agent_context(self) -> AgentContext:
        return AgentContext(
            conventions=self.course.conventions,
            judge_scope=checks.judge,
            look_up_in_bank=self.look_up_in_bank,
            look_up_wording=self._look_up_wording,
            cached=self._cached,
        )

    def close_to(self, text: str, answer: Answer) -> list[CloseMatch]:
        """Search the bank for entries like the question, unless it or a guard has answered."""
        if self.entry or answer.status in (Status.REFUSED, Status.WITHHELD):
            return []
        return matching.close_to(self.course, text)

    def entries_among(self, text: str, answer: Answer) -> list[Exercise]:
        """Find the entries that are parts of a question, as in a pasted worksheet."""
        questions = [asked.question for asked in parts.split(text)] if answer.parts else []
        found = (matching.same_problem(self.course, q, solver.identify(q)) for q in questions)
        return [entry for entry in found if entry]

    def look_up_in_bank(self, question: str, identity: Identity) -> Answer | None:
        if entry := matching.same_problem(self.course, question, identity):
            entry = conventions.recheck(entry)
            if entry.course_id == self.course.pk or conventions.suits(entry, self.course):
                self.entry = entry
        solution = self.entry.solution if self.entry else None
        return solution.posed(question)[1] if solution else None

    def _look_up_wording(self, question: str) -> Outcome | None:
        if not (body := wordings.answer(question, self.course)):
            return None
        return Outcome(draft=body.draft, checks=body.checks, taught_by=body.taught_by)

    def _cached(self, key: str, find: Callable[[], Any]) -> Any:
        """Only what follows from its key alone is cached, so nothing has to be invalidated."""
        digest = hashlib.sha256(ascii(key).encode()).hexdigest()
        full_key = f"graph:{self.course.school_id}:{solver.version()}:{digest}"
        cache = caches["texts"]
        # Not `get_or_set`, which goes to Redis a third time.
        if (found := cache.get(full_key)) is None:
            cache.set(full_key, found := find(), _CACHE_SECONDS)
        return found
