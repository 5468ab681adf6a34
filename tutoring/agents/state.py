"""The records that the graph's nodes pass to each other, and the context that they are given."""

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, Protocol
from uuid import UUID

from axiom.llm.providers import ModelRequest, Reply
from solver import client
from solver.answer import (
    Answer,
    Check,
    Citation,
    Conventions,
    Draft,
    Graph,
    Identity,
    Record,
    Source,
)
from solver.skills.catalogue import Skill, skills
from tutoring.agents.tracing import Tracer
from tutoring.guards.care import Concern
from tutoring.guards.scope import Finding

Update = dict[str, Any]
Origin = Literal["solver", "model", "document", "web"]


@dataclass(frozen=True)
class Passage:
    """Text from a document or the web."""

    text: str
    citation: Citation
    personal: bool = False  # from the student's own upload
    document: UUID | None = None
    edition: str = ""  # changes when the document is replaced, hidden or shown again


@dataclass(frozen=True)
class Background:
    """What the specialists are told besides the question. The first two are the student's own."""

    conversation: tuple[dict[str, str], ...] = ()
    earlier_problems: tuple[str, ...] = ()
    bank_examples: tuple[dict[str, str], ...] = ()
    passages: tuple[Passage, ...] = ()
    may_search_web: bool = False

    @property
    def is_personal(self) -> bool:
        uploads = any(passage.personal for passage in self.passages)
        return bool(self.conversation or self.earlier_problems or uploads)

    def identity_for(self, identity: Identity, basis: str) -> Identity:
        """An answer that drew on what is the student's own has an exercise to itself."""
        return identity.but(fingerprint=basis) if self.is_personal else identity


class Outcome(Record):
    """What came of a question, ready to be stored or given again."""

    draft: Draft
    checks: tuple[Check, ...]
    origin: Origin = "solver"
    taught_by: UUID | None = None  # the approved solution whose reading it follows

    def as_answer(self) -> Answer:
        verdict = self.draft.verdict(self.checks)
        return Answer.of(self.draft, self.checks, verdict, Source(kind=self.origin))


@dataclass(frozen=True)
class Subtask:
    """What the coordinator asks of one specialist in one hop."""

    specialist: str
    question: str
    background: Background
    hop: int
    result: str | None = None  # another specialist's, where this one had to wait for it
    previous: str | None = None  # what it wrote last time, and the `faults` found in that
    faults: tuple[str, ...] = ()


@dataclass(frozen=True)
class Work:
    """What a specialist hands in: a calculation, an explanation, a graph, or why it has none."""

    specialist: str = ""
    hop: int = 0
    draft: Draft | None = None
    checks: tuple[Check, ...] = ()  # that the solver made while it worked
    by_solver: bool = False  # the steps are the solver's, on a translation
    read_twice: bool = False  # a second reading came to the same answer
    explanation: str | None = None
    passages: tuple[Passage, ...] = ()  # that the explanation cites
    graph: Graph | None = None
    written: str | None = None  # the model's reply as it came
    failure: str | None = None  # written for the student
    declined: bool = False


@dataclass(frozen=True)
class Ruling:
    """The critic's verdict on one piece of work."""

    work: Work
    outcome: Literal["PASS", "REVISE", "FAIL"]
    checks: tuple[Check, ...] = ()


@dataclass
class Run:
    """One question on its way through the graph. Nodes return the fields that they change."""

    question: str
    identity: Identity | None = None
    draft: Draft | None = None  # the solver's, for the critic
    solver_failure: Answer | None = None  # why the solver has no draft
    unfinished: Outcome | None = None  # the solver's, if it failed a check or missed a part
    background: Background = Background()
    hops: int = 0
    subtasks: tuple[Subtask, ...] = ()  # of this hop
    waiting: tuple[str, ...] = ()  # specialists that need another's result first
    work: Annotated[list[Work], operator.add] = field(default_factory=list)
    rulings: Annotated[list[Ruling], operator.add] = field(default_factory=list)
    outcome: Outcome | None = None
    answer: Answer | None = None  # the bank's, the coach's or a guard's, or why there is none
    is_own_reading: bool = False  # the student said what the question means

    @property
    def result(self) -> Answer:
        result = self.outcome.as_answer() if self.outcome else self.answer or self.solver_failure
        assert result
        return result

    @property
    def latest(self) -> dict[str, Ruling]:
        """The critic's last word on each specialist."""
        return {ruling.work.specialist: ruling for ruling in self.rulings}


class ModelGateway(Protocol):
    """The way to the language models and the web for one question. The chat implements it."""

    max_hops: int
    agent_seconds: float

    def gather_background(self, question: str) -> Background:
        """Find what the specialists are told. The coordinator calls this before the first hop."""

    def earlier_outcome(self, identity: Identity, background: Background) -> Outcome | None:
        """Return what the specialists made of the same question, with the same background."""

    def ask(self, request: ModelRequest) -> Reply:
        """Ask a model, within the school's limits. Raises `NoReply`."""

    def show_draft(self, text: str) -> None:
        """Show the text so far, if the student may see it before it is finished."""

    def search_web(self, query: str) -> list[Passage]:
        """Return the pages that were found. Raises `NoReply`."""


@dataclass(frozen=True)
class AgentContext:
    """What the graph may use. The defaults are no bank, no model, and nothing stored."""

    conventions: Conventions = Conventions()
    concern: Concern = Concern.NONE  # what the distress check made of the message
    follow_up: Callable[[str, "AgentContext"], str | Answer] = lambda message, context: message
    judge_scope: Callable[[str], Finding] = lambda message: Finding.UNCLEAR
    recognise: Callable[[str], Sequence[str]] = lambda question: ()  # ids of skills, best first
    look_up_in_bank: Callable[[str, Identity], Answer | None] | None = None
    look_up_wording: Callable[[str], Outcome | None] = lambda question: None
    gateway: ModelGateway | None = None
    uses_solver: bool = True  # False to try a model on what the solver could have read
    cached: Callable[[str, Callable[[], Any]], Any] = lambda key, find: find()
    tracer: Tracer = field(default_factory=Tracer)
    report: Callable[[Literal["agent_start", "agent_done"], str], None] = lambda kind, agent: None

    def skills_of(self, question: str) -> list[Skill]:
        return [skills()[name] for name in self.recognise(question)]

    def draft(self, question: str) -> Draft:
        """Return the solver's working, which is cached for the coach and the graph to share.

        Raises `NoAnswer`.
        """
        key = f"draft:{self.conventions}:{question}"
        found: Draft = self.cached(key, lambda: client.draft(question, self.conventions))
        return found
