"""Takes a piece of the work that is no line of it: a figure on the way, a plain sum, or a unit."""

import re
from collections.abc import Iterable

from solver.errors import NoAnswer
from solver.stories.science.prose import plain
from solver.stories.science.unit_grammar import read_unit
from tutoring.coach.inputs import CoachContext, EarlierAttempt
from tutoring.coach.ladder import Ladder
from tutoring.coach.remarks import Remark

_NUMBER = r"-?[0-9]+(?:\.[0-9]+)?"
_FIGURE = re.compile(rf"£?(?P<size>{_NUMBER})(?P<pence>p)?(?: parts?| altogether| in total)?")
_A_TERM = re.compile(r"-?[0-9]*[a-z](?:\^[0-9])?")
_A_FACT = re.compile(r"add up to ([0-9]+)")
_ENDS_ON_A_NUMBER = re.compile(rf"(?:^|=) ?({_NUMBER})$")
_NOT_MATHS = re.compile(r"\\text\{[^{}]*\}|\\[a-z]+|\\.|\s")
_WORKED_OUT = re.compile(rf"(?:^|=)[^A-Za-z=]+=({_NUMBER})$")
_UNIT = re.compile(r"\\text\{ ?([A-Za-z/]+)\}")
_SHORT_WORD = 3  # letters: "k", "um" and "hm" are units too
_WHOLE_SUM = re.compile(r"([0-9]+(?: ?[-+*/x×÷] ?[0-9]+)+) ?= ?(-?[0-9]+)")


def figure_on_the_way(ladder: Ladder, text: str) -> Remark | None:
    """A figure or a term of our working. It gets no tick, as it may be meant as the answer."""
    assert ladder.part.answer
    answer, figures = ladder.part.answer, _figures(ladder)
    is_ours = False
    if figure := _FIGURE.fullmatch(text):
        size = float(figure["size"])
        in_pounds = size / 100 if "£" in answer.latex else None
        if in_pounds and not figure["pence"] and f"{in_pounds:.2f}" in answer.latex:
            return ladder.say("Is that in pounds or in pence?", prompt="Give it with its unit.")
        is_ours = (in_pounds if figure["pence"] else size) in figures
    elif _A_TERM.fullmatch(text):
        is_ours = text in re.split(r"\+|(?=-)", re.sub(r"[\s{}]", "", answer.latex))
    if not is_ours:
        return None
    said = f"You do need {text} on the way, but it is not the whole answer."
    return ladder.say(said, prompt="Carry on from there.")


def _figures(ladder: Ladder) -> set[float]:
    """What the sums before the last come to, and facts that we brought, such as 180°."""
    steps = ladder.part.steps[:-1]
    lines = [line for step in steps for line in (step.latex, *step.text.split("$")[1::2])]
    sums = (_WORKED_OUT.search(_NOT_MATHS.sub("", line)) for line in lines)
    facts = _A_FACT.findall(ladder.part.reading or "")
    return {*(float(found[1]) for found in sums if found), *map(float, facts)}


def plain_sum(ladder: Ladder, text: str, context: CoachContext) -> Remark | None:
    """Check the arithmetic of 180 - 115 = 75, where the marker can't say if the sum is needed."""
    if not (worked := _WHOLE_SUM.fullmatch(text)):
        return None
    try:
        value = context.draft(f"What is {worked[1].replace('x', '*')}?").answer.value
    except NoAnswer:
        return None
    if not isinstance(value, int | float) or value % 1:  # The student may have rounded it.
        return None
    if value == int(worked[2]):
        said = "Your arithmetic is right. I can't tell yet whether this problem needs that sum."
        return ladder.say(said, prompt="Carry on from there.")
    said = "That sum does not come to that."
    return ladder.say(said, result="incorrect", prompt="Work it out again.")


def is_a_unit(text: str) -> bool:
    text = plain(text.strip("?!. "))
    found = read_unit(text)
    return bool(found and found[1] == len(text))


def with_its_number(message: str, ladder: Ladder, tried: Iterable[EarlierAttempt]) -> str | None:
    """Join a unit that comes by itself to the right number that the student has just given."""
    last = next(reversed(list(tried)), None)
    if not last or last.result != "correct" or last.final or not is_a_unit(message):
        return None
    assert ladder.part.answer
    unit, ours = message.strip("?!. "), "/".join(_UNIT.findall(ladder.part.answer.latex))
    is_meant = ours and (len(unit) > _SHORT_WORD or unit.lower() == ours.lower())
    number = _ENDS_ON_A_NUMBER.search(last.working)
    return f"{number[1]} {unit}" if number and is_meant else None
