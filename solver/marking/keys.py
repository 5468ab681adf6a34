"""What work is marked against, and the judging of a final answer by it."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace

from solver import engine
from solver.answer import Check, Conventions
from solver.chemistry.problems import Balance, Limited
from solver.errors import NoAnswer
from solver.expressions.problems import Express, Form
from solver.marking import spelling
from solver.marking.answers import compare
from solver.marking.verdicts import RIGHT, UNSURE, Outcome, wrong
from solver.problem import Context, Problem
from solver.reading.pieces import has_words
from solver.science.problem import LawProblem

_OTHER_TABLES = 0.009  # a student's atomic masses and constants are rounder than ours
_OF_FORM = {"form": "form", "lowest terms": "form", "unit": "unit_asked", "rounding": "rounding"}
_OF_BALANCING = {"substances": "substances", "lowest terms": "coefficients"}
ROUND_GRAVITY = Context(Conventions(gravity=10))


@dataclass(frozen=True)
class Key:
    question: str = ""
    answer: str = ""  # empty when nobody knows it
    problem: Problem | None = None  # only if the solver reads the question and agrees
    guessed: bool = False  # so an answer that differs may be right

    @property
    def laws(self) -> LawProblem | None:
        problem = self.problem.outcome if isinstance(self.problem, Limited) else self.problem
        return problem if isinstance(problem, LawProblem) else None

    def judge(self, given: str) -> Outcome:
        if not self.answer:
            return UNSURE
        outcome = compare(given, self.answer, _OTHER_TABLES if self.laws else 0)
        if self.problem is None:
            return outcome
        if outcome.mistake == "no_unit" and not (self.laws and not self._names_the_unit()):
            return RIGHT
        tidied = spelling.tidied(given)
        checks = engine.check_problem(self.problem, tidied)
        if isinstance(self.problem, Balance) and (failed := [c for c in checks if not c.passed]):
            return wrong(_OF_BALANCING.get(failed[0].name, "unbalanced"))
        if outcome.right:
            return self._in_form(checks)
        if checks and all(check.passed for check in checks):
            return RIGHT
        is_plain = not has_words(tidied) and "=" not in tidied.partition("=")[2]
        return wrong() if outcome.right is None and checks and is_plain else outcome

    def _names_the_unit(self) -> bool:
        return bool(self.laws and self.laws.unit and self.laws.unit_required)

    def _in_form(self, checks: list[Check]) -> Outcome:
        faults = [_OF_FORM[c.name] for c in checks if not c.passed and c.name in _OF_FORM]
        problem = self.problem
        if isinstance(problem, Express) and problem.form is Form.SIMPLEST and faults:
            return wrong("unfinished")
        return wrong(faults[0]) if faults else RIGHT


def key_for(question: str, expected: str = "", working: str = "") -> Key:
    """A student may take g as 10 where the question does not say."""
    takes_ten = re.search(r"(?<![0-9.^])10(?![0-9.^])", working) and not expected
    keys = [_solved(question, expected, Context())]
    if (expected and not keys[0].problem) or (takes_ten and _uses_gravity(keys[0])):
        rounder = _solved(question, expected, ROUND_GRAVITY)
        if not re.search(r"9\.8", working) and (expected or not re.search(r"\b10\b", question)):
            return rounder
    return keys[0]


def _uses_gravity(key: Key) -> bool:
    knowns = key.laws.route.knowns if key.laws else ()
    return any(known.looked_up and known.measure.value == 9.81 for known in knowns)


def _solved(question: str, expected: str, context: Context) -> Key:
    with suppress(NoAnswer):
        if question:
            return key_of(question, engine.read(question, context), expected)
    return Key(question, expected)


def key_of(question: str, problem: Problem | NoAnswer | None, expected: str) -> Key:
    key = Key(question, expected)
    if not isinstance(problem, Problem):
        return key
    try:
        draft = engine.draft_problem(problem)
    except NoAnswer:
        return key
    checks = engine.check_problem(problem, draft.answer.latex)
    if not all(check.passed for check in checks):
        return key
    ours = Key(question, draft.answer.latex, problem, draft.guessed or not checks)
    if not expected:
        return ours
    agrees = expected == ours.answer or ours.judge(expected).right
    return replace(ours, guessed=False) if agrees else key
