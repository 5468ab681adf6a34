"""Marks the answer and the working for a practice question."""

import math
import re
from dataclasses import replace
from typing import Literal

from solver.audit.amounts import amount
from solver.marking import marker
from solver.marking.answers import echoes
from solver.marking.answers.forms import lone_number
from solver.marking.keys import Key, key_for
from solver.marking.text.page import Finding, Line, Page, Standing
from solver.marking.verdicts import wrong
from solver.marking.working import milestones, mistakes
from solver.marking.working.judging import Judged, judge_working
from solver.notation import tree
from solver.skills import typos
from solver.skills.finishing import is_undivided, is_unfinished
from solver.skills.labels import has_a_needless_unit, has_another_label, without_label
from solver.skills.naming import without_name
from solver.skills.records import PracticeMark, PracticeQuestion, Slip

_OF_FORM = {"unfinished", "form", "unit_asked", "rounding"}
_A_STEP = re.compile(
    r"(?:(?P<name>[A-Za-z]) = )?[^=]+= (?P<result>-?[0-9]+(?:\.[0-9]+)?)"
    r"(?:\\%|\\ \\text|\\text|$)[^=]*"
)
_DECORATION = re.compile(r"\\,|\\text\{[£€]\}|\\\$|\^\{?\\circ\}?")
_NUMBER = re.compile(r"[0-9]+(?:\.[0-9]+)?")
_BARE_VALUE = re.compile(r"(?:\w+ ?=)?(?:[-−0-9.,/()^*×√π⁰¹²³⁴-⁹⁻ ]|pi|sqrt|x ?10|e[-+]?[0-9])+")
_ROUNDING = 0.005  # a student may carry three figures from line to line

LineMark = Literal["correct", "incorrect", "unsure"]


def key_of(question: PracticeQuestion) -> Key:
    if question.in_symbols:
        return key_for(question.in_symbols, question.expected)
    return Key(question.question, question.expected, is_exact=question.is_exact)


def is_surely_wrong(slip: Slip, question: PracticeQuestion) -> bool:
    """A misconception can happen to give the right answer."""
    keys = (Key(answer=question.expected), key_of(question))
    return all(key.judge(slip.given).right is False for key in keys)


def mark_practice(question: PracticeQuestion, given: str, working: str) -> PracticeMark:
    given = re.sub(" +", " ", given.strip())
    key, given = key_of(question), without_name(question, without_label(question, given))
    given = echoes.in_full(
        typos.in_small_letters(question, given), question.expected, question.question
    )
    working = milestones.with_times_signs(working, question.question, question.steps)
    judged = judge_working(key, working, ends_with_answer=False)
    lines = _line_marks(question, judged, len(working.splitlines()))
    if not given:
        if fault := judged.first(Standing.WRONG):
            return PracticeMark(**dict(marker.at_fault(fault.line, fault.mistake)), lines=lines)
        return PracticeMark(
            result="unsure", feedback="Now put your answer in the box.", lines=lines
        )
    if advice := typos.how_to_retype(question, key, given):
        return PracticeMark(result="unsure", feedback=advice, lines=lines)
    typed = given
    if question.unit and (_BARE_VALUE.fullmatch(given) or key.judge(given).mistake == "no_unit"):
        given = f"{given} {question.unit}"
    mark = PracticeMark(**dict(marker.mark_against(key, given, working)), lines=lines)
    if (outcome := key.judge(given)).right:
        if has_a_needless_unit(question, given):
            return PracticeMark(**dict(marker.wrong_answer(wrong("unit"))), lines=lines)
        if has_another_label(question, given):
            feedback = "The number is right, but check the words that you put after it."
            return PracticeMark(result="unsure", feedback=feedback, lines=lines)
        is_left_undone = is_unfinished if question.in_symbols else is_undivided
        if not is_left_undone(question, given):
            return mark
        outcome = wrong("unfinished")
        mark = PracticeMark(**dict(marker.wrong_answer(outcome)), lines=lines)
    for slip in (*question.slips, *question.unchecked_slips):
        is_made = replace(key, question="", answer=slip.given, problem=None).judge(given).right
        if is_made and (slip in question.slips or is_surely_wrong(slip, question)):
            mistake = slip.mistake
            return mark.but(result="incorrect", feedback=mistake, mistake=mistake, is_slip=True)
    if outcome.mistake in _OF_FORM and "incorrect" not in lines:
        advice = typos.missing_form(question, typed) or mistakes.hint(outcome.mistake)
        return mark.but(feedback=f"Nearly. {advice}", nearly=True)
    if mark.feedback == marker.UNREAD:
        return mark.but(feedback=typos.why_unread(question, typed))
    if typos.lacks_an_inequality(question, typed) and not mark.first_wrong_line:
        return mark.but(feedback="The answer is a range of values, so it needs <, >, ≤ or ≥.")
    return mark


def _line_marks(question: PracticeQuestion, judged: Judged, count: int) -> tuple[LineMark, ...]:
    marks = {
        line.number: _line_mark(question, judged.page, line, finding)
        for line, finding in zip(judged.page.lines, judged.findings, strict=True)
    }
    return tuple(marks.get(number, "unsure") for number in range(1, count + 1))


def _line_mark(question: PracticeQuestion, page: Page, line: Line, finding: Finding) -> LineMark:
    """A sum that is true gets its tick only if it finds something that the solution finds too."""
    if finding.standing is Standing.WRONG:
        return "incorrect"
    if finding.standing is Standing.UNKNOWN and _sets_up_a_step(question, page, line):
        return "correct"
    if finding.in_part or finding.standing not in (Standing.TRUE, Standing.RIGHT):
        return "unsure"
    if finding.standing is Standing.RIGHT or not page.measures:
        return "correct"
    is_needed = milestones.is_reached(page, line, question.steps, _tolerance(question))
    return "correct" if is_needed else "unsure"


def _sets_up_a_step(question: PracticeQuestion, page: Page, line: Line) -> bool:
    """A sum not yet worked out, as in F = 1450 × 2.4, that comes to what a step finds for F."""
    if line.in_prose or line.denies or len(line.statements) != 1:
        return False
    *names, side = line.statements[0].sides
    if side is None or len(names) > 1 or lone_number(side) or tree.symbols(side):
        return False
    if not page.measures and (names or not _uses_known_numbers(question, line)):
        return False
    value = amount(side, page.units)
    found = [_A_STEP.fullmatch(_DECORATION.sub("", step.latex)) for step in question.steps]
    return value is not None and any(
        math.isclose(value.written, float(step["result"]), rel_tol=_tolerance(question))
        and names in ([], [tree.Symbol(step["name"] or "")])
        for step in found
        if step
    )


def _uses_known_numbers(question: PracticeQuestion, line: Line) -> bool:
    """In 5x = 60, 60/5 is the next step, but 3 × 4 only happens to come to the same."""
    known = " ".join([question.question, *(step.latex for step in question.steps[:-1])])
    return set(_NUMBER.findall(" ".join(line.clauses))) <= set(_NUMBER.findall(known))


def _tolerance(question: PracticeQuestion) -> float:
    """Where nothing is rounded, 261 must not pass for 260."""
    is_rounded = any(re.search(r"\\approx|\\ldots", step.latex) for step in question.steps)
    return _ROUNDING if is_rounded or not question.is_exact else 1e-9
