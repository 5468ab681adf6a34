"""The records that leave the solver. `Answer` is also the JSON of the command line and the API."""

import re
from collections.abc import Sequence
from enum import StrEnum
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, Field, JsonValue

# A reading is a statement, and then a sentence for each guess.
BEFORE_A_GUESS = re.compile(r"(?<=\.) (?=I [a-z])(?![^“]*”)")
ASK_AGAIN = "Ask me again."  # A reason that ends with this gets a button in the chat.


class Record(BaseModel):
    model_config = ConfigDict(frozen=True)

    def but(self, **changes: object) -> Self:
        return self.model_copy(update=changes)


class Status(StrEnum):
    ANSWERED = "answered"
    UNANSWERED = "unanswered"
    REFUSED = "refused"
    HELD = "held"
    WITHHELD = "withheld"


class Verdict(StrEnum):
    VERIFIED = "verified"
    TEACHER_APPROVED = "teacher_approved"
    PARTLY_CHECKED = "partly_checked"
    UNVERIFIED = "unverified"
    FAILED = "failed"


class Conventions(Record):
    """A course's choices. A value in the question wins, and None leaves it to the solver."""

    gravity: float = 9.81  # m/s²
    significant_figures: int | None = None
    angles: Literal["degrees", "radians"] | None = None  # of a bare number, as in sin 30


class Step(Record):
    """One named rule: `text` says what was done, and `latex` is the line that results."""

    rule: str
    text: str
    latex: str
    substeps: tuple["Step", ...] = ()
    hint: str | None = None


class Check(Record):
    name: str
    passed: bool
    detail: str
    part: str | None = None  # the label of the part that was checked


class FinalAnswer(Record):
    latex: str
    value: int | float | None = None
    unit: str | None = None
    text: str | None = None  # set when the answer is in words: Markdown, if `latex` is empty


class Place(Record):
    """The part of the question that could not be read, as `question[start:end]`."""

    start: int
    end: int


Range = Literal["any", "positive", "not negative", "count", "probability"]


class Quantity(Record):
    """One thing that a story measures. With no `value`, it is unknown."""

    name: str  # as the relations write it: v, t_1 or price
    meaning: str = ""
    of: str = ""  # which body
    when: str = ""  # which moment
    value: float | None = Field(default=None, allow_inf_nan=False)
    unit: str = ""  # km/h, £/kg or tickets
    words: str = ""  # with which the question says it
    place: Place | None = None  # of those words
    origin: Literal["question", "known", "mended"] = "question"  # g is known, and so is "at rest"
    range: Range | None = None  # None leaves it to the meaning and the unit
    symbol: str = ""  # LaTeX, if not that of the name
    is_change: bool = False  # a rise of 1 °C is 1 K
    usual_unit: str | None = None  # in which a law of plain numbers takes it


class Relation(Record):
    equation: str
    law: str = ""  # its name. Empty for what the story itself says
    plain_numbers: bool = False  # it holds of bare numbers, as that of pH does
    is_catalogued: bool = False  # the solver's own, so no number in it converts a unit by mistake


class Situation(Record):
    """What a question says, between English and mathematics. docs/solver/stories.md explains it.

    It has `relations` and `goals`, or a school `method` with `givens`, or a `problem` in symbols.
    """

    quantities: tuple[Quantity, ...] = Field(default=(), max_length=40)
    relations: tuple[Relation, ...] = Field(default=(), max_length=24)
    goals: tuple[str, ...] = Field(default=(), max_length=8)
    assumptions: tuple[str, ...] = ()  # sentences
    method: str = ""
    givens: dict[str, JsonValue] = {}
    problem: str = ""
    not_needed: tuple[float, ...] = ()  # numbers of the question that play no part
    figures: int | None = Field(default=None, ge=1, le=12)  # None leaves it to the question
    places: int | None = Field(default=None, ge=-12, le=12)

    def mended(self, name: str, value: float, unit: str | None = None) -> Self:
        """With a value that a person put right, which need not stand in the question."""
        change = {"value": value, "origin": "mended"} | ({} if unit is None else {"unit": unit})
        quantities = (each.but(**change) if each.name == name else each for each in self.quantities)
        return self.but(quantities=tuple(quantities))


class Source(Record):
    kind: Literal["knowledge_base", "solver", "model", "document", "web"]
    ref: str | None = None


class Citation(Record):
    """What a [number] in an answer's text stands for: a page of a document, or of the web."""

    number: int
    title: str
    url: str
    page: int | None = None


class Curve(Record):
    """`y`, and for a path also `x`, as formulas in the graph's variable."""

    y: str
    x: str | None = None
    label: str = ""


class Point(Record):
    x: float
    y: float


class Graph(Record):
    """What to draw, as the variable goes from `start` to `end`."""

    description: str  # for someone who cannot see it
    curves: tuple[Curve, ...]
    start: float
    end: float
    variable: str = "x"
    x_label: str = "x"
    y_label: str = "y"
    shaded: tuple[float, float] | None = None  # under the first curve, or between the first two
    points: tuple[Point, ...] = ()


class Samples(Record):
    """The points of a curve. None is where it has no value."""

    xs: tuple[float | None, ...]
    ys: tuple[float | None, ...]


class Similar(Record):
    ref: str
    question: str
    score: float
    kind: Literal["rewording", "example"]  # perhaps the same problem, or surely another


class Identity(Record):
    text: str  # the problem, without the student's own wording where it could be read
    fingerprint: str
    readable: bool = True  # False if the solver can read none of it, so that no check applies


class Outline(Record):
    """Digests of what a question's problems are, and of what the lines of its working are."""

    problems: frozenset[str] = frozenset()
    steps: frozenset[str] = frozenset()
    is_read: bool = False  # or else only its wording is known
    may_be_a_step: bool = False  # of another's working, as an equation may and a story may not


class Attempted(Record):
    """What a draft and each of its parts have in common."""

    reading: str | None = None
    guessed: bool = False
    steps: tuple[Step, ...] = ()
    concepts: tuple[str, ...] = ()
    graph: Graph | None = None
    situation: Situation | None = None

    def verdict(self, checks: Sequence[Check]) -> Verdict:
        """How far these checks, and no teacher, vouch for the working."""
        if not checks:
            return Verdict.UNVERIFIED
        if not all(check.passed for check in checks):
            return Verdict.FAILED
        return Verdict.PARTLY_CHECKED if self.guessed else Verdict.VERIFIED


class Part(Attempted):
    """Part (a), (b) or (c) of a draft. It has an answer, or the reason why not."""

    label: str
    answer: FinalAnswer | None = None
    reason: str | None = None

    def own(self, checks: Sequence[Check]) -> tuple[Check, ...]:
        return tuple(check for check in checks if check.part == self.label)


class Draft(Attempted):
    """A worked solution that has yet to be judged. With `parts`, the steps are theirs."""

    answer: FinalAnswer
    parts: tuple[Part, ...] = ()
    explanation: str | None = None  # Markdown that a model wrote, which no check reads
    citations: tuple[Citation, ...] = ()
    general: bool = False  # it explains an idea, and solves no exercise
    accepted: tuple[str, ...] = ()  # a teacher's other answers, tolerances and ranges

    def verdict(self, checks: Sequence[Check]) -> Verdict:
        """A draft with parts is as good as the weakest of them."""
        verdict = super().verdict(checks)
        if self.parts:
            unchecked = not all(part.own(checks) for part in self.parts)
        else:  # an answer written as one piece, of which the checks may have read only some
            unchecked = any(check.part for check in checks)
        return Verdict.UNVERIFIED if unchecked and verdict is not Verdict.FAILED else verdict


class WorkedSituation(Record):
    draft: Draft
    checks: tuple[Check, ...]
    values: tuple[float, ...] = ()  # of the goals, unrounded and in SI units, to compare readings


class Approved(Record):
    """A story, with the reading and the answer that a teacher approved."""

    question: str
    situation: Situation | None
    answer: FinalAnswer
    conventions: Conventions
    reading: str | None = None  # only if it is the solver's own


class Review(Record):
    """The checks of someone else's answer, and the reading of the question that they rest on."""

    checks: tuple[Check, ...] = ()
    reading: str | None = None
    guesses: tuple[str | None, ...] = ()  # the parts that needed one; None is the whole question


class Answer(Record):
    label: str | None = None  # of a part
    status: Status
    verdict: Verdict | None = None
    reason: str | None = None
    guard: Literal["distress", "abuse", "off_topic"] | None = None  # the one that stopped it
    care: str | None = None  # an offer of help, to be shown beside whatever else is here
    caveat: str | None = None  # what the verdict does not cover
    place: Place | None = None
    reading: str | None = None
    situation: Situation | None = None  # the reading of a story, as a table
    choices: tuple[str, ...] = ()  # the options of a multiple-choice question
    answer: FinalAnswer | None = None
    accepted: tuple[str, ...] = ()  # what the teacher accepts beside `answer`
    steps: tuple[Step, ...] = ()
    hints: tuple[str, ...] = ()
    explanation: str | None = None
    citations: tuple[Citation, ...] = ()
    graph: Graph | None = None
    general: bool = False
    concepts: tuple[str, ...] = ()
    skills: tuple[str, ...] = ()  # the ids of those that the question is about, best first
    checks: tuple[Check, ...] = ()
    source: Source | None = None
    similar: tuple[Similar, ...] = ()
    parts: tuple["Answer", ...] = ()
    elapsed_ms: float | None = None

    @classmethod
    def of(
        cls, draft: Draft | Part, checks: Sequence[Check], verdict: Verdict, source: Source
    ) -> Self:
        """The answer that a judged draft makes. Nothing of a failed draft gets into it."""
        if isinstance(draft, Part) and not draft.answer:
            return cls(status=Status.UNANSWERED, reason=draft.reason, reading=draft.reading)
        if verdict is Verdict.FAILED:
            return cls(
                status=Status.UNANSWERED,
                verdict=verdict,
                reason="My working failed its own check, so I won't show it.",
                # A model's reading may be the very text that failed.
                reading=draft.reading if source.kind in ("solver", "knowledge_base") else None,
            )
        answer = cls(
            status=Status.ANSWERED,
            verdict=verdict,
            reading=draft.reading,
            situation=draft.situation,
            answer=draft.answer,
            steps=draft.steps,
            concepts=draft.concepts,
            graph=draft.graph,
            checks=tuple(checks),
            source=source,
        )
        if isinstance(draft, Part):
            return answer
        answer = answer.but(
            explanation=draft.explanation,
            citations=draft.citations,
            general=draft.general,
            accepted=draft.accepted,
        )
        return answer._in_parts(draft.parts, source)

    def _in_parts(self, parts: Sequence[Part], source: Source) -> Self:
        judged = []
        for part in parts:
            checks, approved = part.own(self.checks), self.verdict is Verdict.TEACHER_APPROVED
            verdict = Verdict.TEACHER_APPROVED if approved else part.verdict(checks)
            judged.append(self.of(part, checks, verdict, source).but(label=part.label))
        answer = self.but(parts=tuple(judged))
        if missing := [f"({part.label})" for part in parts if not part.answer]:
            reason = f"I could not answer {' or '.join(missing)}."
            return answer.but(status=Status.UNANSWERED, verdict=None, answer=None, reason=reason)
        return answer

    def taking(self, seconds: float) -> Self:
        return self.but(elapsed_ms=round(seconds * 1000, 1))
