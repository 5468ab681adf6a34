"""Answers a worksheet's question, or checks the answer that it came with."""

from dataclasses import dataclass, replace

from axiom.courses.models import Course
from knowledge.bank import access, answer_keys, writing
from knowledge.bank.models import Body, Exercise
from solver import client as solver
from solver.answer import Identity, Verdict
from solver.errors import NoAnswer
from solver.marking import choices
from tutoring.assignments.access import settable
from tutoring.assignments.worksheets.records import Finding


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


def check(course: Course, question: str, answer: str) -> Checked:
    """Raises `NoAnswer` if the question is one that the bank cannot hold."""
    identity = solver.identify(question).but(text=question)
    checked = _judged(course, identity, answer) if answer else _solved(course, identity)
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


def _chosen(course: Course, identity: Identity, options: tuple[str, ...]) -> Checked:
    """A choice is solved if the solver proves just one of its options."""
    bodies = (_key(course, identity.text, option) for option in options)
    right = [body for body in bodies if body.draft.verdict(body.checks) is Verdict.VERIFIED]
    if len(right) != 1:
        return Checked(identity, Finding.UNSOLVED)
    return Checked(identity, Finding.SOLVED, _line(right[0]), body=right[0])


def _solved(course: Course, identity: Identity) -> Checked:
    if options := choices.split(identity.text)[1]:
        return _chosen(course, identity, options)
    try:
        body = answer_keys.solve(identity.text, course.conventions)
    except NoAnswer:
        return Checked(identity, Finding.UNSOLVED)
    verdict = body.draft.verdict(body.checks)
    if verdict is Verdict.VERIFIED:
        return Checked(identity, Finding.SOLVED, _line(body), body=body)
    if verdict is Verdict.FAILED or body.draft.parts:
        return Checked(identity, Finding.UNSOLVED)
    remark = f"It read the question as: {body.draft.reading}" if body.draft.reading else ""
    return Checked(identity, Finding.GUESSED, _line(body), remark, body)


def _judged(course: Course, identity: Identity, answer: str) -> Checked:
    own = _solved(course, identity)
    if own.finding is Finding.SOLVED and own.answer == answer:
        return own
    body = _key(course, identity.text, answer)
    verdict = body.draft.verdict(body.checks)
    if verdict is Verdict.VERIFIED:
        return Checked(identity, Finding.AGREED, answer, body=body)
    if own.finding is Finding.SOLVED:
        return Checked(identity, Finding.DISPUTED, answer, f"Axiom gets {own.answer}.", body)
    if failed := [each.detail for each in body.checks if not each.passed]:
        remark = f"It fails Axiom's check: {'; '.join(failed)}."
        return Checked(identity, Finding.DISPUTED, answer, remark, body)
    return Checked(identity, Finding.UNCHECKED, answer, body=body)
