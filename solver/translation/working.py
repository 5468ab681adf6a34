"""The solver works and checks a translation. That the translation is right, nothing can prove."""

import math
import re

from solver import engine
from solver.answer import Check, Draft
from solver.errors import Unsolved
from solver.stories.science.kind import LAW_KIND
from solver.stories.science.measures import number_latex
from solver.stories.science.prose import plain, tokenise
from solver.topics.problem import Context
from solver.translation.equations import law_problem
from solver.translation.records import Translation, Worked

_DIGITS = re.compile(r"[0-9]+(?:\.[0-9]+)?")
_CONTRADICTION = 0.95  # how much of a question was understood, when its numbers cannot be right


def work(question: str, translation: Translation, context: Context) -> Worked:
    """Raises `Unsolved`, saying why the translation cannot be used."""
    if translation.problem.strip():
        draft, checks = _restated(translation, context)
    elif translation.equations:
        problem = law_problem(translation)
        worked = LAW_KIND.solve(problem)
        draft = Draft(reading=problem.statement(), answer=worked.answer, steps=worked.steps)
        checks = LAW_KIND.check(problem, worked.answer.latex)
    else:
        raise Unsolved("The translation has neither equations nor a problem.")
    given = _numbers(question)
    used = _used_by(translation)
    unused = [number for number in given if not _among(number, used)]
    missed = [number for number in unused if not _among(number, list(translation.not_needed))]
    if missed or (given and unused == given):
        detail = (
            f"The translation leaves out {_listed(missed or unused)}, which the question gives."
        )
        checks.append(Check(name="numbers_used", passed=False, detail=detail))
    reading = [draft.reading or "", f"I did not use {_listed(unused)}." if unused else ""]
    return Worked(
        draft=draft.but(
            reading=" ".join(reading).strip(),
            guessed=True,
            parts=tuple(part.but(guessed=True) for part in draft.parts),
        ),
        checks=tuple(checks),
    )


def contradicts_itself(question: str, context: Context) -> bool:
    """Whether the solver understood it, and found it impossible. A model would only make do."""
    try:
        engine.draft(question, context)
    except Unsolved as failure:
        return failure.understood >= _CONTRADICTION
    return False


def _restated(translation: Translation, context: Context) -> tuple[Draft, list[Check]]:
    draft = engine.draft(translation.problem, context)
    letters = [
        f"${each.symbol}$ is {each.meaning.strip().rstrip('.')}"
        for each in translation.quantities
        if re.search(rf"(?<![A-Za-z]){re.escape(each.symbol)}(?![A-Za-z])", translation.problem)
    ]
    reading = [f"Here {'; '.join(letters)}." if letters else "", draft.reading or ""]
    checks = engine.check(translation.problem, draft.answer.latex, context)
    return draft.but(reading=" ".join(reading)), checks


def _numbers(text: str) -> list[float]:
    """Not the digits of a formula, a power or a label, as in Ca(OH)2, x^2 or (1)."""
    text = plain(text)
    return [
        abs(token.measure.value)
        for token in tokenise(text)
        if token.measure and text[token.start - 1 : token.start] not in (")", "^", "_")
        if not re.match(r" (decimal|significant|d\.?p\b|s\.?f\b|sig)", text[token.end :])
    ]


def _used_by(translation: Translation) -> list[float]:
    if translation.problem.strip():
        written, values = translation.problem, []
    else:
        written = " ".join(translation.equations)
        values = [abs(each.value) for each in translation.quantities if each.value is not None]
    return [*values, *_numbers(written), *map(float, _DIGITS.findall(written))]


def _among(number: float, used: list[float]) -> bool:
    """15% may have become 0.15, 1.15 or 0.85."""
    forms = (number, number / 100, 1 + number / 100, 1 - number / 100)
    return any(math.isclose(form, abs(each)) for form in forms for each in used)


def _listed(numbers: list[float]) -> str:
    return " or ".join(f"${number_latex(number)}$" for number in dict.fromkeys(numbers))
