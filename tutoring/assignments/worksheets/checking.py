"""Answers a worksheet's question, or checks the answer that it came with."""

import json
import math
from dataclasses import dataclass, replace

from axiom.courses.models import Course
from knowledge.bank import access, answer_keys, writing
from knowledge.bank.models import Body, Exercise
from solver import client as solver
from solver.answer import Identity, Verdict
from solver.errors import NoAnswer
from solver.marking import choices
from solver.verbatim.wording import digest
from tutoring.assignments.access import settable
from tutoring.assignments.worksheets.records import Finding, Worked

MAX_SOLVED_IN_A_REQUEST = 30


@dataclass(frozen=True)
class Checked:
    identity: Identity
    finding: Finding
    answer: str = ""
    remark: str = ""
    body: Body | None = None  # what the bank would hold
    entry: Exercise | None = None  # what it holds already, if that can be set as it is

    @property
    def needs_confirming(self) -> bool:
        return self.finding in (Finding.GUESSED, Finding.DISPUTED)

    def doubted(self) -> "Checked":
        """For an answer that was worked out for another wording of the question."""
        if self.finding is not Finding.UNCHECKED:
            return self
        remark = "This was Axiom's answer before the question was changed."
        return replace(self, finding=Finding.DISPUTED, remark=remark)


class TooManyToSolve(Exception):
    """The checker has used up its allowance."""


@dataclass
class Checker:
    """Solves nothing twice, so that setting a sheet costs only what the teacher has changed."""

    course: Course
    worked: dict[str, Worked]
    allowance: float = math.inf  # how many more it may solve
    refused: int = 0

    def check(self, question: str, answer: str) -> Checked:
        """Raises `NoAnswer` if the question is one that the bank cannot hold."""
        course = self.course
        basis = [solver.version(), course.conventions.model_dump_json(), question, answer]
        if (key := digest(json.dumps(basis))) not in self.worked:
            if self.allowance <= 0:
                self.refused += 1
                raise TooManyToSolve
            self.allowance -= 1
            identity = solver.identify_as_typed(question)
            found = _judged(course, identity, answer) if answer else _solved(course, identity)
            self.worked[key] = found
        return _beside_the_bank(course, Checked(**dict(self.worked[key])), answer)


def _beside_the_bank(course: Course, checked: Checked, answer: str) -> Checked:
    identity = checked.identity
    entry = access.bank_entry(course, identity.fingerprint)
    if not (entry and entry.solution):
        return checked
    held = entry.solution.answer_line
    if settable(course).contains(entry):
        both_right = checked.finding is Finding.AGREED and entry.solution.checks_passed
        if both_right or answer in ("", held) or _line(checked.body) == held:
            return Checked(identity, Finding.IN_BANK, answer or held, entry=entry)
        remark = f"Your bank has this problem with the answer {held}, which this would replace."
    else:
        remark = f"Your bank has this problem, but its answer {held} is withdrawn or fails a check."
    finding = Finding.DISPUTED if checked.body else Finding.UNSOLVED
    return Checked(identity, finding, checked.answer, remark, checked.body)


def _line(body: Body | None) -> str:
    return writing.answer_line(body.draft.answer) if body else ""


def _key(course: Course, question: str, answer: str) -> Body:
    key = writing.read_key(question, [], answer, [], [], None)
    return answer_keys.judge(question, key, course.conventions)


def _chosen(course: Course, identity: Identity, options: tuple[str, ...]) -> Worked:
    """A choice is solved if the solver proves just one of its options."""
    bodies = (_key(course, identity.text, option) for option in options)
    right = [body for body in bodies if body.draft.verdict(body.checks) is Verdict.VERIFIED]
    if len(right) != 1:
        return Worked(identity=identity, finding=Finding.UNSOLVED)
    return Worked(identity=identity, finding=Finding.SOLVED, answer=_line(right[0]), body=right[0])


def _solved(course: Course, identity: Identity) -> Worked:
    if options := choices.split(identity.text)[1]:
        return _chosen(course, identity, options)
    try:
        body = answer_keys.solve(identity.text, course.conventions)
    except NoAnswer:
        return Worked(identity=identity, finding=Finding.UNSOLVED)
    verdict = body.draft.verdict(body.checks)
    if verdict is Verdict.VERIFIED:
        return Worked(identity=identity, finding=Finding.SOLVED, answer=_line(body), body=body)
    if verdict is Verdict.FAILED or body.draft.parts:
        return Worked(identity=identity, finding=Finding.UNSOLVED)
    remark = f"It read the question as: {body.draft.reading}" if body.draft.reading else ""
    return Worked(
        identity=identity, finding=Finding.GUESSED, answer=_line(body), remark=remark, body=body
    )


def _judged(course: Course, identity: Identity, answer: str) -> Worked:
    own = _solved(course, identity)
    if own.finding is Finding.SOLVED and own.answer == answer:
        return own
    body = _key(course, identity.text, answer)
    verdict = body.draft.verdict(body.checks)
    if verdict is Verdict.VERIFIED:
        return Worked(identity=identity, finding=Finding.AGREED, answer=answer, body=body)
    if own.finding is Finding.SOLVED:
        return Worked(
            identity=identity,
            finding=Finding.DISPUTED,
            answer=answer,
            remark=f"Axiom gets {own.answer}.",
            body=body,
        )
    if failed := [each.detail for each in body.checks if not each.passed]:
        remark = f"It fails Axiom's check: {'; '.join(failed)}."
        return Worked(
            identity=identity, finding=Finding.DISPUTED, answer=answer, remark=remark, body=body
        )
    return Worked(identity=identity, finding=Finding.UNCHECKED, answer=answer, body=body)
