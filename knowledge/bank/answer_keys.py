"""Checks a teacher's answer key with the solver."""

import re

from knowledge.bank.models import Body
from knowledge.bank.writing import is_handwritten
from solver import client as solver
from solver.answer import Check, Conventions, Draft, FinalAnswer, Step, Verdict
from solver.errors import NoAnswer

_DECIMAL = re.compile(r"[0-9]*\.?[0-9]+")


def judge(question: str, key: Draft, conventions: Conventions) -> Body:
    """Check the final answer. A proved key that came with no working is given the solver's."""
    own_steps = key.steps if is_handwritten(key) else ()
    key = Draft(answer=key.answer, steps=own_steps, concepts=key.concepts)
    if not (checks := check(question, key, conventions)):
        return Body(draft=key)
    try:
        solved = solver.draft(question, conventions)
    except NoAnswer as error:
        # Only a draft says whether the reading needed a guess.
        return Body(draft=key.but(reading=error.answer.reading, guessed=True), checks=checks)
    key = key.but(reading=solved.reading, guessed=solved.guessed)
    if not own_steps and key.verdict(checks) is Verdict.VERIFIED:
        if solved.answer.latex == key.answer.latex:
            key = key.but(steps=solved.steps, answer=solved.answer)
        elif solved.verdict(_checks(question, solved, conventions)) is Verdict.VERIFIED:
            key = key.but(steps=_ending_on(key.answer, solved))
    return Body(draft=key, checks=checks)


def _ending_on(answer: FinalAnswer, solved: Draft) -> tuple[Step, ...]:
    """The solver's steps. Where it rounds to other figures than the key, they end on the key."""
    ours, theirs = _DECIMAL.findall(solved.answer.latex), _DECIMAL.findall(answer.latex)
    if not solved.steps or solved.answer.value is None or set(theirs) <= set(ours):
        return solved.steps
    *working, last = solved.steps
    return (*working, last.but(text="This gives the answer.", latex=answer.latex, substeps=()))


def solve(question: str, conventions: Conventions) -> Body:
    """The solver's own answer. Raises `NoAnswer`."""
    solved = solver.draft(question, conventions)
    return Body(draft=solved, checks=_checks(question, solved, conventions))


def confident_draft(question: str, conventions: Conventions) -> Draft | None:
    """The solver's own working, unless it had to guess what the question means."""
    try:
        solved = solver.draft(question, conventions)
    except NoAnswer:
        return None
    return None if solved.guessed else solved


def check(question: str, key: Draft, conventions: Conventions) -> tuple[Check, ...]:
    """The solver's checks of a key, without the failures that rest on a guess.

    If the solver had to guess what the question means, its disagreement is no evidence against the
    key.
    """
    checks = _checks(question, key, conventions)
    if not (failed := {each.part for each in checks if not each.passed}):
        return checks
    try:
        solved = solver.draft(question, conventions)
    except NoAnswer:
        return ()
    sure = {part.label for part in solved.parts if part.answer and not part.guessed}
    doubtful = failed - sure if solved.guessed or solved.parts else set()
    return tuple(each for each in checks if each.part not in doubtful)


def _checks(question: str, draft: Draft, conventions: Conventions) -> tuple[Check, ...]:
    """An answer such as 9.8 m/s is kept as text, which a science check can still read."""
    try:
        return solver.check(question, draft.answer.text or draft.answer.latex, conventions)
    except NoAnswer:
        return ()
