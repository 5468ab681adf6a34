"""Takes a change to the problem in hand: another value, another goal, or an earlier problem."""

import re

from solver import client as solver
from solver.english.numbers import ORDINALS
from solver.errors import NoAnswer
from tutoring.coach import attempts, pieces, tokens
from tutoring.coach.decisions import Move, Reply, Solve
from tutoring.coach.inputs import CoachContext, is_solvable
from tutoring.coach.intent import Intent
from tutoring.coach.ladder import Ladder
from tutoring.coach.remarks import Remark

_SCALING = re.compile("doubl|tripl|halv|half|twice", re.IGNORECASE)
_WHICH_VALUE = re.compile(r"Does (.+) replace (.+?)\?")
_MEANT = re.compile(r".*\bmeant? (?:to \w+ )?([A-Za-z]) ?= ?(-?[0-9.]+)\W*", re.IGNORECASE)
_GO_BACK = re.compile(
    rf"(?:[a-z']+,? ){{0,4}}(?:back|return)(?: to (?:the|my) ({'|'.join(ORDINALS)}|[1-9](?=[a-z])"
    r"|original|last|previous|other|old)\w* (?:one|problem|question|q|sum|equation))"
    r"(?: \w+)?\W*|go back\W*"
)
_FORMS = {
    "mixed": "a mixed number",
    "improper": "an improper fraction",
    "decimal": "a decimal",
    "percent": "a percentage",
    "standard": "standard form",
    "fraction": "a fraction",
}
_IN_A_FORM = re.compile(
    rf"(?!how do|how to|why)(?:[a-z']+ ){{0,4}}(?:as|into|in|to|and|about) (?:an? )?"
    rf"({'|'.join(_FORMS)})\w*(?: \w+){{0,2}}\W*"
)
_AND_NOW = r"(?:(?:ok|and|now|find|w\S+|is|how|about) )+"
_THE_GOAL = re.compile(rf"{_AND_NOW}the (\w+)(?: then| now)?\W*")
_A_TERM = re.compile(rf"{_AND_NOW}the ((?:nth|next|[0-9]+(?:st|nd|rd|th)) term)\W*")
_PART_OF_A_LINE = "gradient|slope|[xy].intercept"
_OF_A_LINE = re.compile(rf"{_AND_NOW}the ({_PART_OF_A_LINE})\W*")
_IN_A_UNIT = re.compile(rf"(?i:{_AND_NOW})?(?:that |it )?in(?:to)? (\S+?)[?.!]*")
# Any of a group can be asked of the same givens.
_GOALS = ("mean|median|mode|range", "area|perimeter|circumference", "hcf|lcm|gcd|gcf")


def going_back(message: str) -> int | None:
    """Which earlier problem is wanted: 0 for the first, and -1 for the one before this."""
    if not (asked := _GO_BACK.fullmatch(message.lower())):
        return None
    word = asked[1] or "last"
    return int(word) - 1 if word.isdigit() else {**ORDINALS, "original": 1}.get(word, 0) - 1


def sequel(message: str, ladder: Ladder, context: CoachContext) -> Solve | None:
    """Read "as a decimal" or "what's the median" as more on a problem that is done."""
    text, question, answer = message.lower(), ladder.lesson.question, ladder.part.answer
    if not (ladder.is_done and answer):
        return None
    problem = question
    if term := _A_TERM.fullmatch(text):
        problem = re.sub(r"(?i)\b(?:nth|next|[0-9]+(?:st|nd|rd|th)) term", term[1], question)
    elif (unit := _IN_A_UNIT.fullmatch(message)) and pieces.is_a_unit(unit[1]):
        problem = f"Convert ${answer.latex.rpartition('=')[2].strip()}$ to {unit[1]}"
    elif part := _OF_A_LINE.fullmatch(text):
        is_a_line = answer.latex.startswith("y =")
        problem = f"Find the {part[1]} of ${answer.latex}$"
        problem = problem if is_a_line else re.sub(_PART_OF_A_LINE, part[1], question)
    elif tokens.has_maths(text):
        return None
    elif form := _IN_A_FORM.fullmatch(text):
        joining = "in" if form[1] == "standard" else "as"
        problem = f"Write ${answer.latex.rpartition('=')[2].strip()}$ {joining} {_FORMS[form[1]]}"
    elif goal := _THE_GOAL.fullmatch(text):
        for group in (each for each in _GOALS if goal[1] in each.split("|")):
            problem = re.sub(rf"(?i)\b(?:{group})\b", goal[1], question)
    is_new = problem.lower() != question.lower() and is_solvable(problem, context)
    return Solve(problem, Move.CHANGE) if is_new else None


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
        if swapped := _with_other_formula(ladder.lesson.question, message, context):
            return Solve(swapped, Move.CHANGE)
        return Reply(Remark(text=str(error)), Move.CHANGE)


def _with_other_formula(question: str, message: str, context: CoachContext) -> str | None:
    """Put the H2O of "what about H2O?" in the place of the question's only formula."""
    old, new = (tokens.maths_in(text).rstrip(".") for text in (question, message))
    if not all(re.fullmatch(r"[A-Za-z][A-Za-z0-9()]+", each) for each in (old, new)):
        return None
    swapped = question.replace(old, new)
    return swapped if is_solvable(swapped, context) else None
