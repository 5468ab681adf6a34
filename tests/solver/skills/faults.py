"""All that a generated question must satisfy. The tests try a few seeds, the benchmark many."""

import re
from fractions import Fraction

from solver import engine
from solver.answer import Verdict
from solver.audit.steps import audit_text
from solver.errors import NoAnswer
from solver.marking import marker
from solver.skills import generating
from solver.skills.marking import mark_practice
from solver.topics.school import method

BAD_WRITING = {
    "a plural after 1": r"(?<![0-9.,/^:−-])\b1 (?!(?:has|was|gives|means)\b)[a-z]+[^s\W]s\b",
    "two signs together": r"[-+−] ?[-+−] ?(?:[0-9a-z]|\\frac)",
    "a coefficient of 1 or 0": r"(?<![0-9.^{_,/])[01][a-df-z]\b",
    "a or an": r"\b[Aa] (?:8[0-9]*|1[18])\b(?![0-9\u202f])|\b[Aa]n [2-79]",
    "an unfilled slot": r"<<|>>|Fraction\(|Written\(",
    "a stray space": r"\w  \w|\w [.,?](?: |$)",
}  # fmt: skip


def faults(skill, level, seed, question):
    """Each as a sentence."""
    yield from _of_writing(question)
    yield from _of_marking(question)
    yield from _of_working(question)
    yield from _of_reading(question)
    if not question.in_symbols:
        yield from _of_the_check(generating.draw(skill, level, seed).problem)
    elif question.steps[-1].rule == skill.id:
        yield from _of_written_steps(question)


def as_typed(question):
    """Ways in which a student would type the key."""
    key = question.expected
    yield key
    yield re.sub(r"(?<![a-z]{2}) ?([-+=,:<>×]) ?", r"\1", key)
    yield key.replace("^2", "²").replace("^3", "³") if not re.search(r"\^\d\d", key) else key
    if question.unit:
        yield re.split(r" (?![0-9×]|pi|sqrt)|°|%", key)[0] if key[0] in "-0123456789" else key
    if re.fullmatch(r"[a-z] = [-0-9./]+", key):
        yield key.partition(" = ")[2]


def _of_writing(question):
    texts = [question.question, question.expected, *(slip.given for slip in question.slips)]
    if not question.in_symbols:
        texts += [text for step in question.steps for text in (step.text, step.latex, step.hint)]
    for text in filter(None, texts):
        for name, pattern in BAD_WRITING.items():
            if re.search(pattern, text):
                yield f"{name}: {text}"
    if re.search(r"…|\\ldots", question.expected):
        yield "the key does not end"
    if question.question.replace(r"\$", "").count("$") % 2:
        yield "a dollar sign is not closed"
    if not re.search(r"[.?$)]$", question.question) or question.question[0].islower():
        yield "the question is not in sentences"


def _of_marking(question):
    for typed in dict.fromkeys(as_typed(question)):
        if (mark := mark_practice(question, typed, "")).result != "correct":
            yield f"{typed} is {mark.result} in practice: {mark.feedback}"
    for text in ("", question.question):
        if marker.mark(question.expected, question.expected, text, "").result != "correct":
            yield "`axiom mark` does not accept the key"
        for slip in question.slips:
            if marker.mark(slip.given, question.expected, text, "").result != "incorrect":
                yield f"`axiom mark` does not call the slip {slip.given} wrong"
    for slip in question.slips:
        if mark_practice(question, slip.given, "").mistake != slip.mistake:
            yield f"the slip {slip.given} is not named"
    changed = re.sub(r"(?<![0-9.^])[0-9]", _another_digit, question.expected, count=1)
    if changed != question.expected and mark_practice(question, changed, "").result == "correct":
        yield f"{changed} is accepted"


def _another_digit(found):
    return str(int(found[0]) % 9 + 1)


def _of_working(question):
    for step in question.steps:
        if step.hint and re.search(
            rf"(?<![\w.]){re.escape(question.expected)}(?!\w|\.[0-9])", step.hint
        ):
            yield f"a hint holds the answer: {step.hint}"
    if question.in_symbols:
        return
    if question.answer not in question.steps[-1].latex:
        yield "the last line does not reach the answer"
    for step in question.steps:
        line = re.sub(r"\\ldots|\\text\{£\}|\\,", "", step.latex)
        for check in audit_text(f"${line}$"):
            yield f"a false line: {check.detail}"


def _of_written_steps(question):
    """Steps from a skill's file are not from the rules, so they are marked like a student's."""
    lines = [step.latex for step in question.steps]
    marks = mark_practice(question, question.expected, "\n".join(lines)).lines
    yield from (
        f"a false line: {line}"
        for line, mark in zip(lines, marks, strict=True)
        if mark == "incorrect"
    )


def _of_reading(question):
    """Where the solver can read the text without a guess, it must agree."""
    try:
        draft = engine.draft(question.question)
    except NoAnswer:
        return
    if draft.verdict(engine.check(question.question, draft.answer.latex)) is Verdict.VERIFIED:
        ours, theirs = question.expected, draft.answer.latex
        if "=" not in ours:  # the solver's own letter for the answer is no part of its value
            theirs = re.sub(r"^[A-Za-z](?:_\{\w+\})? (?:=|\\approx) (?!.*=)", "", theirs)
        marks = [marker.mark(a, b, "", "").result for a, b in ((ours, theirs), (theirs, ours))]
        if "correct" not in marks and mark_practice(question, theirs, "").result != "correct":
            yield f"the solver reads it as {draft.reading} and gets {theirs}"


def _of_the_check(problem):
    """A check that lets a wrong value through is no check."""
    solution = method.solve(problem)
    wrong = [value for value, shown, _ in solution.slips if shown != solution.answer]
    for value in [*wrong, *_nudged(solution.value)]:
        if method.check(problem, value):
            yield f"the check of {problem.method} passes {value}"


def _nudged(value):
    if isinstance(value, int | Fraction):
        yield from (value + abs(value) / Fraction(10) + 1, value - abs(value) / Fraction(10) - 1)
    elif isinstance(value, list):
        for at, item in enumerate(value):
            yield from ([*value[:at], other, *value[at + 1 :]] for other in _nudged(item))
