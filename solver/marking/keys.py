"""What work is marked against, and the judging of a final answer by it."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache

from solver import engine
from solver.answer import Check, Conventions
from solver.audit.lines import Reader
from solver.errors import NoAnswer
from solver.formulaic.problems import Formulaic
from solver.formulaic.working import must_not_be_rounded
from solver.marking.answers import echoes
from solver.marking.answers.asked import Asked
from solver.marking.answers.comparing import compare
from solver.marking.answers.forms import differs_in_taste
from solver.marking.answers.money import in_another_currency
from solver.marking.answers.spelling import compare_remarks
from solver.marking.text import variants
from solver.marking.text.tidying import tidied
from solver.marking.verdicts import RIGHT, UNSURE, Outcome, wrong
from solver.reading.pieces import has_words
from solver.stories.chemistry.problems import Balance, Limited
from solver.stories.everyday.problems import FormulaProblem
from solver.stories.science.problem import LawProblem
from solver.topics.equations.problems import SolveEquation, SolveSystem
from solver.topics.expressions.problems import Express, Form
from solver.topics.problem import Context, Problem

_OTHER_TABLES = 0.009  # a student's atomic masses and constants are rounder than ours
_OF_FORM = {"form": "form", "lowest terms": "form", "unit": "unit_asked", "rounding": "rounding"}
_OF_BALANCING = {"substances": "substances", "lowest terms": "coefficients"}
_TO_SIMPLIFY = re.compile(r"simplif|simplest|lowest terms", re.IGNORECASE)
_DECIMAL = re.compile(r"\.[0-9]|%|decimal|percent")
ROUND_GRAVITY = Context(Conventions(gravity=10))


@dataclass(frozen=True)
class Key:
    question: str = ""
    answer: str = ""  # empty when nobody knows it
    problem: Problem | None = None  # only if the solver reads the question and agrees
    guessed: bool = False  # the solver guessed at the question, so this key must not judge
    is_exact: bool = False  # known to be, so that 9020 is not taken for 9022 rounded

    @property
    def laws(self) -> LawProblem | None:
        problem = self.problem.outcome if isinstance(self.problem, Limited) else self.problem
        return problem if isinstance(problem, LawProblem) else None

    def judge(self, given: str) -> Outcome:
        outcome = self._judge(echoes.in_full(given, self.answer, self.question))
        return wrong("unit") if outcome.right and self.is_other_money(given) else outcome

    def is_other_money(self, given: str) -> bool:
        return in_another_currency(given, f"{self.question} {self.answer}")

    def _judge(self, given: str) -> Outcome:
        if not self.answer:
            return UNSURE
        is_exact = self.is_exact or isinstance(self.problem, Express | SolveEquation | SolveSystem)
        asked = Asked(self.question, _OTHER_TABLES if self._tables_may_differ() else 0)
        is_exact &= not (asked.rounding or "approx" in self.answer)
        asked = replace(asked, key_is_exact=is_exact, takes_rounding=not self.is_exact)
        outcome = compare(given, self.answer, asked)
        if self.problem is None or (asked.rounding and outcome.mistake == "rounding"):
            return outcome
        if outcome.mistake == "no_unit" and isinstance(self.problem, Express):
            outcome = outcome if "\\text" in self.answer else wrong()
        text = tidied(variants.usual_reading(given, self.answer))
        is_near = outcome.right or outcome.mistake == "no_unit"
        if is_near and must_not_be_rounded(self.problem):
            outcome = outcome if engine.check_problem(self.problem, text) else UNSURE
        if outcome.mistake == "no_unit" and self._needs_no_unit():
            return RIGHT
        checks = engine.check_problem(self.problem, text)
        if isinstance(self.problem, Balance) and (failed := [c for c in checks if not c.passed]):
            return wrong(_OF_BALANCING.get(failed[0].name, "unbalanced"))
        if outcome.right:
            return RIGHT if asked.rounding and not self.laws else self._in_form(checks, text)
        if outcome.mistake in ("unit", "unit_asked", "form", "unfinished", "domain", "modulus"):
            return outcome
        if checks and all(check.passed for check in checks):
            return RIGHT
        if isinstance(self.problem, Formulaic) and self.problem.results[1:] and not checks:
            return UNSURE  # it may be one of the results, with the others on earlier lines
        is_plain = not (has_words(text) or outcome.advice) and "=" not in text.partition("=")[2]
        return wrong() if outcome.right is None and checks and is_plain else outcome

    def _tables_may_differ(self) -> bool:
        """They cannot where the question gives every value, and says how to round."""
        if not self.laws:
            return False
        return not Asked(self.question, 0).rounding or any(
            known.looked_up or known.variable.quantity.key in ("atomic_mass", "molar_mass")
            for known in self.laws.route.knowns
        )

    def _needs_no_unit(self) -> bool:
        """The question names it. In algebra, the m of 2m is no unit and may not be left off."""
        if self.laws:
            return bool(self.laws.unit and self.laws.unit_required)
        return isinstance(self.problem, FormulaProblem) or "\\text" in self.answer

    def _is_decimal_for_fraction(self, given: str) -> bool:
        """Not every teacher takes 0.75 for 6/8 simplified."""
        is_asked = _TO_SIMPLIFY.search(self.question) and not _DECIMAL.search(self.question)
        return bool(is_asked and "frac" in self.answer and re.fullmatch(r"-?[0-9.]+ ?%?", given))

    def _in_form(self, checks: list[Check], given: str) -> Outcome:
        faults = [_OF_FORM[c.name] for c in checks if not c.passed and c.name in _OF_FORM]
        if isinstance(self.problem, FormulaProblem):  # its question may name no unit
            faults = [fault for fault in faults if fault != "unit_asked"]
        if not faults and self._is_decimal_for_fraction(given):
            return Outcome(None, "form")
        if not faults:
            return RIGHT
        if faults == ["unit_asked"] and self.laws and not Asked(self.question).units:
            return UNSURE  # "find the moles" names a quantity as much as a unit
        # The solver also holds its own answers to forms that the question did not ask for.
        match self.problem.form if isinstance(self.problem, Express) else None:
            case Form.SCIENTIFIC if not re.search("standard|scientific", self.question, re.I):
                return RIGHT
            case Form.FRACTION if re.fullmatch("-?[0-9]+/[0-9]+", given):
                return Outcome(None, "form")
            case Form.SIMPLEST if (mine := Reader().side(given)) and differs_in_taste(mine):
                return RIGHT if "exact value" in self.question else UNSURE
            case Form.SIMPLEST:
                return wrong("unfinished")
        return wrong(faults[0])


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


@lru_cache(maxsize=8)  # a student tries one question several times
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
    # A guess that ends on the teacher's answer may still have taken the wrong road to it.
    agrees = not ours.guessed and (expected == ours.answer or ours.judge(expected).right)
    # The teacher's answer may say more than ours, such as a direction.
    return ours if agrees and compare_remarks(ours.answer, expected, question).right else key
