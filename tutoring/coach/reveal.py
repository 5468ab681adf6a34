"""The one place that decides what a student may see of a solution: page, replay, coach and API."""

from dataclasses import dataclass, field
from functools import cached_property

from axiom.courses.models import HelpPolicy
from solver.answer import Answer, Quantity, Situation, Status, Verdict
from solver.marking.prose import is_prose
from tutoring.coach.inputs import PartProgress
from tutoring.coach.secrecy import Secret

REAL_ATTEMPTS = 2  # distinct lines of the student's own, after which a guided solution opens

_REASONS = {
    HelpPolicy.FULL: "This one is for you to try.",
    HelpPolicy.GUIDED: "Your teacher allows one hint or step at a time.",
    HelpPolicy.HINTS: "Your teacher allows hints, and never the last step.",
}


@dataclass(frozen=True)
class Lesson:
    """A solution, one student's progress with each of its parts, and the policy that holds."""

    question: str
    solution: Answer
    policy: str
    practice: bool = False  # it is for the student to try, so it starts closed under any policy
    progress: dict[str, PartProgress] = field(default_factory=dict)
    is_set: bool = False  # it is, or would give away, a problem of a set that is running
    is_explanation: bool = False  # of an idea, so there is nothing to work out
    is_proof: bool = False

    @property
    def parts(self) -> list[Answer]:
        """The parts that have an answer. A solution without parts counts as one part."""
        return [part for part in self.solution.parts or [self.solution] if part.answer]

    def progress_with(self, part: Answer) -> PartProgress:
        return self.progress.setdefault(part.label or "", PartProgress())

    def is_open(self, part: Answer) -> bool:
        if self.is_explanation and not self.is_set:
            return True
        if self.policy == HelpPolicy.FULL and not self.practice:
            return True
        return self.policy != HelpPolicy.HINTS and self.progress_with(part).opened

    def may_open(self, part: Answer) -> bool:
        if self.policy != HelpPolicy.GUIDED:
            return self.policy == HelpPolicy.FULL
        progress = self.progress_with(part)
        is_at_last_step = progress.rung >= self.steps_allowed(part)
        return progress.tries >= REAL_ATTEMPTS or (is_at_last_step and not self.can_mark(part))

    def can_mark(self, part: Answer) -> bool:
        """No line counts as a try at a proof or at prose, so those must open without any."""
        return not (self.is_proof or self.is_explanation or is_prose(part))

    def steps_allowed(self, part: Answer) -> int:
        """The steps before the last, and before any that tells an answer which is still closed."""
        safe = (secret.safe_steps(part.steps) for secret in self._secrets(part))
        return min([max(len(part.steps) - 1, 0), *safe])

    def tells(self, text: str, part: Answer, *, prose: bool = False) -> bool:
        """Say whether the text gives away an answer that is still closed, up to this part."""
        return any(secret.is_in([text], prose=prose) for secret in self._secrets(part))

    def nudge(self, part: Answer) -> str | None:
        """Return the hint for the student's next step, unless it gives the answer away."""
        rung = min(self.progress_with(part).rung, self.steps_allowed(part))
        hint = part.steps[rung].hint if part.steps else None
        return hint if hint and not self.tells(hint, part) else None

    def _secrets(self, part: Answer) -> list[Secret]:
        """A part may quote an earlier one's result, which is no secret to whoever has found it."""
        secrets = []
        for other, secret in zip(self.parts, self._all_secrets, strict=True):
            if not self.is_open(other) and (other is part or not self.progress_with(other).solved):
                secrets.append(secret)
            if other is part:
                break
        return secrets

    @cached_property
    def _all_secrets(self) -> list[Secret]:
        return [Secret.of(part, self.question) for part in self.parts]


def reveal(lesson: Lesson) -> Answer:
    """Return as much of the solution as the student may see now."""
    solution = lesson.solution
    if all(map(lesson.is_open, lesson.parts)):
        return solution
    if not solution.parts:
        return _closed(solution, lesson)
    parts = tuple(_part(part, lesson) for part in solution.parts)
    return Answer(
        status=Status.WITHHELD,
        verdict=solution.verdict,
        reason=_REASONS[HelpPolicy(lesson.policy)],
        caveat=solution.caveat,
        hints=next((part.hints for part in parts if part.hints), ()),
        concepts=solution.concepts,
        checks=tuple(check for part in parts for check in part.checks),
        source=solution.source,
        parts=parts,
    )


def _part(part: Answer, lesson: Lesson) -> Answer:
    if not part.answer:  # what was understood of it may quote an earlier result
        return Answer(label=part.label, status=part.status, reason="I could not answer this part.")
    texts = [part.reading or "", part.answer.latex, *(check.detail for check in part.checks)]
    texts += [text for step in part.steps for text in (step.text, step.latex)]
    if lesson.is_open(part) and not any(lesson.tells(text, part) for text in texts):
        return part
    return _closed(part, lesson)


def _closed(part: Answer, lesson: Lesson) -> Answer:
    progress = lesson.progress_with(part)
    nudge = None if progress.solved else lesson.nudge(part)
    quotes_earlier = part.label and part.reading and lesson.tells(part.reading, part)
    # Built afresh, so that a field added to Answer stays hidden until it is listed here.
    return Answer(
        label=part.label,
        status=Status.WITHHELD,
        verdict=part.verdict,
        reason=_REASONS[HelpPolicy(lesson.policy)],
        caveat=part.caveat,
        reading=None if quotes_earlier else part.reading,
        situation=None if quotes_earlier else _givens(part, lesson),
        choices=part.choices,
        steps=part.steps[: min(progress.rung, lesson.steps_allowed(part))],
        hints=(nudge,) if nudge else (),
        concepts=tuple(concept for concept in part.concepts if not lesson.tells(concept, part)),
        source=part.source,
    )


def _givens(part: Answer, lesson: Lesson) -> Situation | None:
    """Of a reading that is to be confirmed: no equation, and no value that tells the answer."""
    if not (part.situation and part.verdict is Verdict.PARTLY_CHECKED):
        return None

    def may_show(each: Quantity) -> bool:
        is_given = each.value is None or (each.place and each.origin == "question")
        value = "" if is_given else f"{each.value:.12g}"
        texts = (value, each.meaning, each.of, each.when)
        return not any(lesson.tells(text, part) for text in texts if text)

    quantities = tuple(filter(may_show, part.situation.quantities))
    return Situation(quantities=quantities, goals=part.situation.goals)
