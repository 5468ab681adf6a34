"""The solver's operations, run in the pool. All but `solve` and marks can raise `NoAnswer`."""

import atexit
import hashlib
import json
import os
import re
import time
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from solver.answer import (
    Answer,
    Approved,
    Check,
    Conventions,
    Draft,
    FinalAnswer,
    Graph,
    Identity,
    Outline,
    Review,
    Samples,
    Situation,
    Source,
    WorkedSituation,
)
from solver.dialects import Dialect
from solver.errors import NoAnswer
from solver.limits import MAX_CHARACTERS, limit_length, limit_work
from solver.marking.marks import Mark, MarkedAttempt
from solver.process.pool import Pool
from solver.skills.records import MethodForm, PracticeMark, PracticeQuestion

# Half a surrogate pair is legal in JSON and in a str, but no reply could quote it.
_SURROGATE = re.compile("[\ud800-\udfff]")
# At least two for each caller, so that one slow question does not keep the next waiting.
_SIZE = min(max(os.cpu_count() or 1, 2), 4) + 1


@cache
def pool() -> Pool:
    shared = Pool(_SIZE)
    atexit.register(shared.close)
    return shared


if hasattr(os, "register_at_fork"):
    # A forked child must not share its parent's pipes.
    os.register_at_fork(after_in_child=pool.cache_clear)


@cache
def version() -> str:
    """Changes whenever the solver's code or data does, so nobody has to remember to raise it."""
    digest = hashlib.sha256()
    for path in sorted(Path(__file__).parent.rglob("*")):
        if path.suffix in (".py", ".lark", ".toml"):
            digest.update(path.read_bytes())
    return digest.hexdigest()[:12]


def solve(question: str) -> Answer:
    """Read, solve and check a question. Where that cannot be done, the answer says why."""
    started = time.perf_counter()
    try:
        worked = draft(question)
        checks = check(question, worked.answer.latex)
        answer = Answer.of(worked, checks, worked.verdict(checks), Source(kind="solver"))
    except NoAnswer as error:
        answer = error.answer
    return answer.taking(time.perf_counter() - started)


def mark(
    given: str,
    expected: str | None = None,
    question: str | None = None,
    working: str | None = None,
    accepted: Sequence[str] = (),
) -> Mark:
    """Mark a final answer against a key, or else against the question, and the working too."""
    work = (given, expected or "", working or "")
    try:
        limit_work(*work)
        limit_work("".join(accepted), "", "")
        return Mark.model_validate(_call("mark", question or "", *work, *accepted))
    except NoAnswer as error:
        return Mark(result="unsure", feedback=str(error))


def identify(question: str) -> Identity:
    return Identity.model_validate(_call("identify", question))


def identify_as_typed(question: str) -> Identity:
    """For a caller that keeps the question's own words, which saves reading a tidier form."""
    return Identity.model_validate(_call("identify_as_typed", question)).but(text=question)


def outline(question: str, working: Sequence[str]) -> Outline:
    return Outline.model_validate(_call("outline", question, *working))


def draft(question: str, conventions: Conventions = Conventions()) -> Draft:
    return Draft.model_validate(_call("draft", question, conventions.model_dump_json()))


def check(
    question: str, answer: str, conventions: Conventions = Conventions()
) -> tuple[Check, ...]:
    return review(question, answer, conventions).checks


def review(question: str, answer: str, conventions: Conventions = Conventions()) -> Review:
    return Review.model_validate(_call("review", question, answer, conventions.model_dump_json()))


def typeset(maths: str) -> FinalAnswer:
    return FinalAnswer.model_validate(_call("typeset", maths))


def preview(text: str) -> str:
    return str(_call("preview", text))


def mark_attempt(
    question: str, solution: Answer, working: str, earlier: dict[str, tuple[str, str]] | None = None
) -> MarkedAttempt:
    """`earlier` has the right answer to each earlier part, and the student's working for it."""
    forms = (solution.model_dump_json(), working, json.dumps(earlier or {}))
    marked = _call("mark_attempt", question, *forms)
    return MarkedAttempt.model_validate(marked)


def variation(question: str, seed: int, conventions: Conventions) -> str:
    return str(_call("variation", question, str(seed), conventions.model_dump_json()))


def amended(question: str, change: str) -> str:
    return str(_call("amended", question, change))


def work_situation(
    question: str, situation: Situation, conventions: Conventions = Conventions()
) -> WorkedSituation:
    """Validate, solve and check anyone's reading of a question. It is never `verified`."""
    forms = (situation.model_dump_json(), conventions.model_dump_json())
    return WorkedSituation.model_validate(_call("work_situation", question, *forms))


def work_mended(
    question: str, situation: Situation, values: Mapping[str, float], conventions: Conventions
) -> WorkedSituation:
    """A person's own reading, with these quantities changed. All its checks have passed."""
    forms = (situation.model_dump_json(), json.dumps(dict(values)), conventions.model_dump_json())
    return WorkedSituation.model_validate(_call("work_mended", question, *forms))


def retold(question: str, approved: Approved, conventions: Conventions) -> WorkedSituation:
    """Work another telling of an approved story. All its checks have passed."""
    forms = (approved.model_dump_json(), conventions.model_dump_json())
    return WorkedSituation.model_validate(_call("retold", question, *forms))


def retold_variation(approved: Approved, seed: int, conventions: Conventions) -> str:
    forms = (approved.model_dump_json(), conventions.model_dump_json())
    return str(_call("retold_variation", str(seed), *forms))


def forms_for(question: str, skill: str, conventions: Conventions) -> list[MethodForm]:
    found = _call("forms_for", question, skill, conventions.model_dump_json())
    return list(map(MethodForm.model_validate, found))


def work_form(question: str, form: str, conventions: Conventions) -> WorkedSituation:
    """As `work_situation`, from the lines that a language model wrote."""
    forms = (form[:MAX_CHARACTERS], conventions.model_dump_json())
    return WorkedSituation.model_validate(_call("work_form", question, *forms))


def work_lines(question: str, working: str, conventions: Conventions) -> WorkedSituation:
    """As `work_form`, from a model's own working, whose every sum is done again."""
    lines = (working[:MAX_CHARACTERS], conventions.model_dump_json())
    return WorkedSituation.model_validate(_call("work_lines", question, *lines))


def comes_to(question: str, answer: str, working: str) -> bool | None:
    """Whether a model's own working ends in that answer. None if we can't tell."""
    agrees: bool | None = _call("comes_to", question, answer, working[-MAX_CHARACTERS:])
    return agrees


def worked_reading(question: str, skills: Sequence[str]) -> tuple[str, str] | None:
    """A like question from one of these skills, and its form."""
    found = _call("worked_reading", question, *skills)
    return (found[0], found[1]) if found else None


def audit(question: str, written: Draft) -> tuple[Check, ...]:
    return tuple(map(Check.model_validate, _call("audit", question, written.model_dump_json())))


def audit_text(text: str) -> tuple[Check, ...]:
    return tuple(map(Check.model_validate, _call("audit_text", text[:MAX_CHARACTERS])))


def read_result(latex: str) -> FinalAnswer:
    return FinalAnswer.model_validate(_call("read_result", latex))


def agree(first: str, second: str) -> bool | None:
    agrees: bool | None = _call("agree", first, second)
    return agrees


def tells(text: str, question: str, solution: Answer) -> bool:
    return bool(_call("tells", text, question, solution.model_dump_json()))


def sample(graph: Graph) -> list[Samples]:
    return list(map(Samples.model_validate, _call("sample", graph.model_dump_json())))


def practice_question(
    skill: str,
    level: int,
    seed: str,
    dialect: Dialect = Dialect(),
    avoid: Sequence[str] = (),
    form: int | None = None,
    taken_keys: Sequence[str] = (),
    checks_slips: bool = True,
) -> PracticeQuestion:
    """The same seed gives the same question. `avoid` has the text of those not to repeat."""
    terms = json.dumps([list(avoid), form, list(taken_keys), checks_slips])
    forms = (str(level), seed, dialect.model_dump_json(), terms)
    return PracticeQuestion.model_validate(_call("practice_question", skill, *forms))


def mark_practice(question: PracticeQuestion, given: str, working: str = "") -> PracticeMark:
    """Mark what is in the answer box, and each line of working. Either may be empty."""
    try:
        limit_work(given, question.expected, working)
        stored = question.but(figure=None).model_dump_json()
        return PracticeMark.model_validate(_call("mark_practice", given, working, stored))
    except NoAnswer as error:
        return PracticeMark(result="unsure", feedback=str(error))


def _call(operation: str, text: str, *more: str) -> Any:
    limit_length(text)
    return pool().call(operation, *(_SURROGATE.sub("\ufffd", each) for each in (text, *more)))
