"""Answers a sum or a fact that the student wants on the way, and leaves the problem in hand."""

import re

from axiom.courses.models import HelpPolicy
from solver import client as solver
from solver.errors import NoAnswer
from tutoring.coach import attempts, tokens
from tutoring.coach.decisions import Move, Reply
from tutoring.coach.inputs import CoachContext, Scene
from tutoring.coach.intent import Intent
from tutoring.coach.ladder import Ladder

_ASKING = re.compile(r".*?\b(?:what(?:'?s| is| does)|wats|how much is)\b ", re.IGNORECASE)
_IN_A_SUM = re.compile(
    r"\b(?:plus|add|minus|take away|times|multiplied by|divided by|over|squared|cubed|half|of|the"
    r"|square|root|sqrt|again|equal|please|pls)\b|(?<=[0-9 ])x(?= ?[0-9])|=? ?\?*$",
    re.IGNORECASE,
)
_AN_EXERCISE = re.compile(r"%|/.* of ")
_OPERANDS = 2


def may_be_one(intent: Intent) -> bool:
    """Say whether what was classed as a problem could be an aside. Most cannot."""
    is_plain = _is_arithmetic(_ASKING.sub("", intent.text, 1))
    return is_plain or not (intent.is_sure and tokens.has_maths(intent.text))


def _is_arithmetic(text: str) -> bool:
    return not re.search("[A-Za-z=\n]", _IN_A_SUM.sub("", text))


def sum_answered(text: str, ladder: Ladder, context: CoachContext, scene: Scene) -> Reply | None:
    """A side sum is one for a calculator: a single operation, or one on the problem's numbers."""
    sum_ = _ASKING.sub("", text, 1)
    numbers = attempts.numbers_in(sum_)
    if not (numbers and _is_arithmetic(sum_)):
        return None
    shared = attempts.numbers_of(ladder).intersection(numbers)
    # Where the problem in hand is itself a sum, one with other numbers is the next exercise.
    is_the_next = not shared and _is_arithmetic(_ASKING.sub("", ladder.lesson.question, 1))
    is_on_our_numbers = shared == set(numbers)
    # 10% of our amount is a step, but a number that only turns up in our working proves nothing.
    is_of_our_amount = numbers[-1] in attempts.numbers_in(ladder.lesson.question)
    is_an_exercise = is_the_next or (_AN_EXERCISE.search(sum_) and not is_of_our_amount)
    if not is_on_our_numbers and (len(numbers) > _OPERANDS or is_an_exercise):
        return None
    sum_ = re.sub(r"(?i)(?: (?:again|equal|please|pls)|[ =?])+$", "", sum_)
    return _answered(text, f"What is {sum_}?", ladder, context, scene, is_on_our_numbers)


def fact_answered(text: str, ladder: Ladder, context: CoachContext, scene: Scene) -> Reply | None:
    """Such as a molar mass."""
    if tokens.has_maths(text) or _gives_no_answers(ladder, scene):
        return None
    return _answered(text, text, ladder, context, scene, True)


def _gives_no_answers(ladder: Ladder, scene: Scene) -> bool:
    """What the course would not show as a problem's answer is not to be had on the side."""
    return scene.holds_answers or ladder.lesson.policy == HelpPolicy.HINTS


def _answered(
    text: str, question: str, ladder: Ladder, context: CoachContext, scene: Scene, may_tell: bool
) -> Reply | None:
    """Refusing any sum that comes to the answer would give it away, so only some `may_tell`."""
    if ladder.is_done or scene.is_teachers(text):
        return None
    try:
        draft = context.draft(question)
        checks = solver.check(question, draft.answer.latex, context.conventions)
    except NoAnswer:
        return None
    if draft.verdict(checks) != "verified":
        return None
    result = f"That is ${draft.answer.latex}$."
    ours = ladder.part.answer
    is_ours = ours and ours.value is not None and ours.value == draft.answer.value
    if _gives_no_answers(ladder, scene):
        result = "That one is yours to work out. Type the sum with its result, and I will check it."
    elif may_tell and (is_ours or ladder.lesson.tells(result, ladder.part, prose=True)):
        result = "That one is yours to work out. Type what you get, and I will check it."
    return Reply(ladder.say(result, prompt=ladder.prompt(), may_be_new=True), Move.SIDE)
