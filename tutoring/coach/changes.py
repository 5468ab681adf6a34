"""Takes a change to one of the problem's values: "what if the mass is 3 kg?"."""

import re

from solver import client as solver
from solver.errors import NoAnswer
from tutoring.coach import attempts, tokens
from tutoring.coach.decisions import Move, Reply, Solve
from tutoring.coach.inputs import CoachContext, is_solvable
from tutoring.coach.intent import Intent
from tutoring.coach.ladder import Ladder
from tutoring.coach.remarks import Remark

_SCALING = re.compile("doubl|tripl|halv|half|twice", re.IGNORECASE)
_WHICH_VALUE = re.compile(r"Does (.+) replace (.+?)\?")
_MEANT = re.compile(r".*\bmeant? (?:to \w+ )?([A-Za-z]) ?= ?(-?[0-9.]+)\W*", re.IGNORECASE)


def correction(message: str, question: str) -> Solve | None:
    """Read "I meant b = 2" as a change if the question gives b. If it asks for b, it is a guess."""
    if not (meant := _MEANT.fullmatch(message)):
        return None
    given = rf"((?:^|[a-z]{{2}},? |[0-9], ?){meant[1]} ?= ?)-?[0-9.]+(?=$|[ ,?][^-+*/])"
    changed, count = re.subn(given, rf"\g<1>{meant[2]}", question)
    return Solve(changed, Move.CHANGE) if count == 1 else None


def respond(message: str, intent: Intent, ladder: Ladder, context: CoachContext) -> Reply | Solve:
    if not re.search("[0-9]", intent.text):
        if _SCALING.search(intent.text):
            text = "Tell me the new value, as in “what if the mass is 3 kg?”"
            return Reply(ladder.say(text), Move.CHANGE)
        return Solve(message, Move.SIDE)  # "what if there were no air?" is a question of its own
    try:
        return Solve(solver.amended(ladder.lesson.question, intent.text), Move.CHANGE)
    except NoAnswer as error:
        if which := _WHICH_VALUE.match(str(error)):
            start = f"What if it is {which[1]} instead of"
            offered = tuple(f"{start} {value}?" for value in which[2].split(" or "))
            return Reply(ladder.say(which[0], completes=start, suggestions=offered), Move.CHANGE)
        for problem in (tokens.maths_in(message), message):  # "what about 5x = 20?"
            if not attempts.is_bare_value(problem) and is_solvable(problem, context):
                return Solve(problem)
        return Reply(Remark(text=str(error)), Move.CHANGE)
