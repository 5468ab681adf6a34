"""Checks a teacher's answer key with the solver."""

import re

from knowledge.bank.models import Body
from knowledge.bank.writing import is_handwritten
from solver import client as solver
from solver.answer import Check, Conventions, Draft, FinalAnswer, Review, Step, Verdict
from solver.errors import NoAnswer
from solver.marking import choices

_DECIMAL = re.compile(r"[0-9]*\.?[0-9]+")


def judge(question: str, key: Draft, conventions: Conventions) -> Body:
    """Check the final answer. A proved key that came with no working is given the solver's."""
    own_steps = key.steps if is_handwritten(key) else ()
    key = Draft(answer=key.answer, steps=own_steps, concepts=key.concepts, accepted=key.accepted)
    question, options = _without_options(question, key)
    review = _review_key(question, options, key, conventions)
    solved = _draft(question, conventions) if review.checks else None
    if not (checks := _without_guessed_failures(review, solved)):
        return Body(draft=key)
    if not solved:
        key = key.but(reading=review.reading, guessed=bool(review.guesses))
        return Body(draft=key, checks=checks)
    key = key.but(reading=solved.reading, guessed=solved.guessed)
    if not own_steps and key.verdict(checks) is Verdict.VERIFIED:
        if solved.answer.latex == key.answer.latex:
            answer = solved.answer.but(text=key.answer.text) if options else solved.answer
            key = key.but(steps=solved.steps, answer=answer)
        elif solved.verdict(_review(question, solved, conventions).checks) is Verdict.VERIFIED:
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
    return Body(draft=solved, checks=_review(question, solved, conventions).checks)


def confident_draft(question: str, conventions: Conventions) -> Draft | None:
    """The solver's own working, unless it had to guess what the question means."""
    solved = _draft(question, conventions)
    return solved if solved and not solved.guessed else None


def check(question: str, key: Draft, conventions: Conventions) -> tuple[Check, ...]:
    """The solver's checks of a key, without the failures that rest on a guess."""
    question, options = _without_options(question, key)
    review = _review_key(question, options, key, conventions)
    if all(each.passed for each in review.checks):
        return review.checks
    return _without_guessed_failures(review, _draft(question, conventions))


def _without_options(question: str, key: Draft) -> tuple[str, tuple[str, ...]]:
    stem, options = choices.split(question)
    return (stem, options) if key.answer.text in options else (question, ())


def _review_key(
    question: str, options: tuple[str, ...], key: Draft, conventions: Conventions
) -> Review:
    """A failure is no evidence if the teacher is only less exact than the solver.

    That is so if no option is the solver's answer, or if its answer is among those accepted.
    """
    review = _review(question, key, conventions)
    if all(each.passed for each in review.checks) or not (options or key.accepted):
        return review
    if options:
        drafts = (Draft(answer=FinalAnswer(latex=option)) for option in options)
        reviews = (_review(question, draft, conventions).checks for draft in drafts)
        is_evidence = any(checks and all(each.passed for each in checks) for checks in reviews)
        return review if is_evidence else Review()
    if not (solved := _draft(question, conventions)):
        return review
    ours, theirs = solved.answer.latex, key.answer.text or key.answer.latex
    marks = (
        solver.mark(ours, theirs, accepted=key.accepted),
        solver.mark(" or ".join([theirs, *key.accepted]), ours),  # "Give one root"
    )
    return Review() if any(mark.result == "correct" for mark in marks) else review


def _without_guessed_failures(review: Review, solved: Draft | None) -> tuple[Check, ...]:
    """If the solver had to guess what is meant, its disagreement is no evidence against a key.

    Solving can add a guess to those of the reading, such as that only real roots are wanted.
    """
    guessed = set(review.guesses)
    if solved and solved.guessed:
        guessed |= {None, *(part.label for part in solved.parts if part.guessed)}
    doubtful = guessed & {each.part for each in review.checks if not each.passed}
    return tuple(each for each in review.checks if each.part not in doubtful)


def _draft(question: str, conventions: Conventions) -> Draft | None:
    try:
        return solver.draft(question, conventions)
    except NoAnswer:
        return None


def _review(question: str, draft: Draft, conventions: Conventions) -> Review:
    """An answer such as 9.8 m/s is kept as text, which a science check can still read."""
    try:
        return solver.review(question, draft.answer.text or draft.answer.latex, conventions)
    except NoAnswer:
        return Review()
