"""Sets a student's sums beside the solution's own steps, for the chat and for practice."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace

from solver.answer import Step
from solver.audit.amounts import amount
from solver.marking.answers.forms import lone_number
from solver.marking.text.page import Finding, Line, Page, Standing
from solver.marking.working.judging import Judged

_NUMBER = re.compile(r"[0-9]+(?:\.[0-9]+)?")
# A number that a sum goes on from is no result.
_A_RESULT = re.compile(
    rf"(?:=|\\approx)[^0-9=$]*(?:\$(?=[0-9]))?(?>({_NUMBER.pattern}))"
    r"(?! ?(?:[-+}]|\^[0-9]|\\times|\\div|\\cdot))"
)
_A_SHARE = re.compile(
    rf"(?m)^({_NUMBER.pattern}) ?% ?(?:=|is) ?([$£€]?({_NUMBER.pattern}))$", re.IGNORECASE
)
_OF_AN_AMOUNT = re.compile(rf"(?m)^({_NUMBER.pattern}) ?% of (?=[$£€]?[0-9.]+ ?=)")
_NO_PERCENTAGE = re.compile(rf"(?>{_NUMBER.pattern})(?! ?\\?%)")


def with_times_signs(working: str, question: str, steps: Sequence[Step]) -> str:
    """Where the question has no x, 12x4 can only be a product."""
    text = " ".join([question, *(step.latex for step in steps)])
    has_x = re.search(r"(?<![A-Za-z])x(?![a-z]{2})", text)
    return working if has_x else re.sub(r"(?<=[0-9)])[xX](?=[0-9(])", " × ", working)


def with_whole_amount(working: str, question: str) -> str:
    """Put the "of 80" into "10% is 8", unless that is false: it may be of another amount."""

    def in_full(share: re.Match[str]) -> str:
        for whole in _NO_PERCENTAGE.findall(question):
            if math.isclose(float(share[1]) * float(whole) / 100, float(share[3])):
                return f"{share[1]}/100 × {whole} = {share[3]}"
        return share[0]

    if "%" not in question:
        return working
    return _OF_AN_AMOUNT.sub(r"\1/100 × ", _A_SHARE.sub(in_full, working))


def is_reached(page: Page, line: Line, steps: Sequence[Step], tolerance: float = 1e-9) -> bool:
    """Say whether the line comes to something that a step finds too."""
    side = line.statements[-1].sides[-1]
    value = amount(side, page.units) if side else None
    return value is not None and any(
        math.isclose(abs(value.written), float(result), rel_tol=tolerance)
        for text in _texts(steps)
        for result in _A_RESULT.findall(text)
    )


def with_steps_ticked(judged: Judged, question: str, steps: Sequence[Step]) -> Judged:
    """In a problem in words, a sum is right so far if it finds what the solution finds."""
    page, known = judged.page, set(_NUMBER.findall(" ".join([question, *_texts(steps)])))

    def ticked(line: Line, finding: Finding) -> Finding:
        if line.denies or finding.in_part or len(line.statements) != 1:
            return finding
        first, *results = line.statements[0].sides
        if first is None or lone_number(first) or page.reader.letters(first):
            return finding
        is_true = finding.standing is Standing.TRUE
        # A sum that is not yet worked out may only happen to come to the same.
        is_set_up = not results and known.issuperset(_NUMBER.findall(" ".join(line.clauses)))
        is_sound = is_true or (is_set_up and finding.standing is Standing.UNKNOWN)
        is_needed = is_sound and is_reached(page, line, steps)
        return Finding(line.number, Standing.RIGHT) if is_needed else finding

    findings = list(map(ticked, page.lines, judged.findings))
    return replace(judged, findings=findings) if page.measures else judged


def _texts(steps: Sequence[Step]) -> list[str]:
    texts = (text for step in steps for text in (step.text, step.latex))
    return [text.replace(r"\,", "").replace("{,}", ".") for text in texts]
