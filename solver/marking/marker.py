"""Marks a final answer, and the working behind it."""

import re

from solver import engine
from solver.marking.carrying import Slip, follows_through
from solver.marking.keys import Key, key_for, key_of
from solver.marking.marks import Mark
from solver.marking.text.page import Standing
from solver.marking.verdicts import Outcome
from solver.marking.working import mistakes
from solver.marking.working.judging import Judged, judge_working
from solver.reading import parts
from solver.topics.problem import Context

RIGHT = Mark(result="correct", feedback="That is right.")
CARRIED = "follows from your own figure for the earlier part, so your method is right"
_PART = re.compile(r"\s*(?:part )?\(?([a-h]|i{1,3}|iv)\)[:.]?\s*", re.IGNORECASE)
UNREAD = "I can't tell whether that is right."
GUESSED = (
    "I had to guess at what this question means, so I can't be sure whether that is right. "
    "Your teacher can tell you."
)


def mark(given: str, expected: str, question: str, working: str) -> Mark:
    if len(keys := part_keys(question, _by_part(expected))) > 1:
        return _in_parts(keys, _by_part(given), working)
    given = given.strip() or last_line(working)
    return mark_against(key_for(question, expected, working), given, working)


def mark_against(key: Key, given: str, working: str) -> Mark:
    if key.guessed:
        return unsure(GUESSED)
    outcome = key.judge(given)
    judged = judge_working(key, working)
    fault = judged.to_blame() if outcome.right is False else judged.first(Standing.WRONG)
    if fault and outcome.right and fault.mistake in (None, "arithmetic"):
        # With no slip to explain the line, it may be we who have misread it.
        feedback = "Your answer is right, but I can't follow this line. Check it."
        return unsure(feedback).but(first_wrong_line=fault.line)
    if fault:
        return at_fault(fault.line, fault.mistake or outcome.mistake)
    if outcome.right is not None:
        return (
            right_answer(judged, last_line(working).strip() in given)
            if outcome.right
            else wrong_answer(outcome)
        )
    if outcome.advice:
        return unsure(outcome.advice)
    if not key.answer and judged.first(Standing.TRUE):
        return unsure("I found no slip in your arithmetic, but I can't confirm your set-up.")
    return unsure(UNREAD)


def right_answer(judged: Judged, ends_with_it: bool = True) -> Mark:
    """The tick is for the answer, and never for a line of working that could not be checked."""
    last = max([0, *judged.unchecked, *(each.line for each in judged.findings)])
    unchecked = [line for line in judged.unchecked if not (ends_with_it and line == last)]
    if not unchecked:
        return RIGHT
    return RIGHT.but(feedback=f"Your final answer is right. {coverage(judged, unchecked)}")


def coverage(judged: Judged, unchecked: list[int]) -> str:
    checked = [each.line for each in judged.findings if each.line not in unchecked]
    if not checked:
        return f"I could not check all of {_lines(unchecked)}."
    return f"I checked {_lines(checked)}, but could not check {_lines(unchecked)}."


def _lines(numbers: list[int]) -> str:
    *first, last = map(str, numbers)
    return f"lines {', '.join(first)} and {last}" if first else f"line {last}"


def at_fault(line: int, mistake: str | None) -> Mark:
    hint = mistakes.hint(mistake) or "Compare it with the question and the line before."
    feedback = f"Look at this line again. {hint}"
    return Mark(
        result="incorrect", first_wrong_line=line, feedback=feedback, mistake=mistakes.name(mistake)
    )


def wrong_answer(outcome: Outcome) -> Mark:
    feedback = f"That is not right yet. {mistakes.hint(outcome.mistake)}".strip()
    return Mark(result="incorrect", feedback=feedback, mistake=mistakes.name(outcome.mistake))


def unsure(feedback: str) -> Mark:
    return Mark(result="unsure", feedback=feedback)


def last_line(working: str) -> str:
    """The result that the working ends on."""
    line = working.strip().rpartition("\n")[2]
    return line if re.search(r"\bor\b|\band\b|[,<>]", line) else line.rpartition("=")[2]


def part_keys(
    question: str, expected: dict[str, str], context: Context = Context()
) -> dict[str, Key]:
    problems = dict(engine.read_parts(question, context))
    return {
        label: key_of(question, problems.get(label), expected.get(label, ""))
        for label in problems or expected
    }


def _by_part(answer: str) -> dict[str, str]:
    labelled = re.sub(r"(?<![^\s,;])([a-h])\) ", r"(\1) ", answer)
    return {k: v.strip(" ,;") for k, v in parts.answers_by_label(labelled).items()}


def _in_parts(keys: dict[str, Key], answers: dict[str, str], working: str) -> Mark:
    pages = _pages(list(keys), working)
    marks: dict[str, Mark] = {}
    slips: list[Slip] = []
    for label, key in keys.items():
        page = pages.get(label, "")
        if not (given := answers.get(label) or last_line(page)):
            marks[label] = unsure("I found no answer to this part.")
            continue
        marks[label] = mark_against(key, given, page)
        if not key.guessed and key.judge(given).right is False:
            if follows_through(key, given, page or working, slips):
                marks[label] = RIGHT.but(feedback=f"This {CARRIED}.")
            slips.append(Slip(key, given))
    worst = min(marks.values(), key=lambda m: ("incorrect", "unsure", "correct").index(m.result))
    return worst.but(feedback=" ".join(f"({label}) {m.feedback}" for label, m in marks.items()))


def _pages(labels: list[str], working: str) -> dict[str, str]:
    """Each part's working, with the other lines left blank so that lines keep their numbers."""
    lines = working.splitlines()
    pages = {label: [""] * len(lines) for label in labels}
    label = None
    for at, line in enumerate(lines):
        if (start := _PART.match(line)) and start[1].lower() in pages:
            label, line = start[1].lower(), line[start.end() :]
        if label:
            pages[label][at] = line
    return {label: "\n".join(page) for label, page in pages.items()}
