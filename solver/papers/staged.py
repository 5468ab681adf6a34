"""A problem that is worked as a run of the topics' own problems, each checked by its own checks."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import ClassVar

from solver.answer import Check, FinalAnswer, Step
from solver.errors import NoAnswer, Unsolved
from solver.maths import numeric
from solver.maths.terms import as_rational
from solver.maths.working import final_answer
from solver.notation import tree
from solver.notation.parser import parse
from solver.notation.printer import latex
from solver.notation.tree import Node
from solver.topics.calculus.problems import Differentiate
from solver.topics.calculus.topic import CALCULUS
from solver.topics.equations.topic import EQUATIONS
from solver.topics.expressions.problems import Express, Form
from solver.topics.expressions.topic import EXPRESSIONS
from solver.topics.functions.topic import FUNCTIONS
from solver.topics.problem import Problem
from solver.topics.topic import Kind, Worked

_KINDS = {**EXPRESSIONS.kinds, **EQUATIONS.kinds, **FUNCTIONS.kinds, **CALCULUS.kinds}


class Page:
    """The steps so far, and the stages whose answers are still to be checked."""

    def __init__(self) -> None:
        self.steps: list[Step] = []
        self.stages: list[tuple[Problem, str]] = []
        self.guesses: list[str] = []
        self.values: list[Mapping[tree.Symbol, Node]] = []  # each way to give the letters values

    def write(self, rule: str, hint: str, text: str, line: Node | str) -> None:
        shown = line if isinstance(line, str) else latex(line)
        self.steps.append(Step(rule=rule, text=text, latex=shown, hint=hint))

    def do(self, problem: Problem) -> Node:
        worked = _KINDS[type(problem)].solve(problem)
        self.steps += worked.steps
        self.guesses += worked.guesses
        self.stages.append((problem, worked.answer.latex))
        return parse(worked.answer.latex).node

    def simplify(self, node: Node, form: Form = Form.SIMPLEST) -> Node:
        """Writes nothing if it is in that form already."""
        if form is Form.SIMPLEST and isinstance(node, tree.Symbol):
            return node
        before = len(self.steps)
        result = self.do(Express(node, form))
        result = result.left if isinstance(result, tree.Relation) else result  # exact ≈ rounded
        if result == node:
            del self.steps[before:]
        return result

    def quietly(self, node: Node) -> Node:
        """Simplified, with no steps written."""
        before = len(self.steps)
        result = self.simplify(node, Form.EXPANDED if tree.symbols(node) else Form.SIMPLEST)
        del self.steps[before:]
        return result

    def differentiate(self, formula: Node, letter: tree.Symbol) -> Node:
        return self.do(Differentiate(formula, (letter,)))

    def number(self, node: Node) -> Fraction:
        if (value := as_rational(self.simplify(node))) is None:
            raise Unsolved("That needs whole numbers or fractions.")
        return value


@dataclass(frozen=True, kw_only=True)
class Staged(Problem):
    concept: ClassVar[str] = "algebra"

    @abstractmethod
    def work(self, page: Page) -> Node:
        """Writes the steps, and returns the answer."""

    @abstractmethod
    def confirms(self, answer: Node) -> bool:
        """Whether the answer fits the question, by another route than `work` takes."""

    def written(self, answer: Node) -> FinalAnswer:
        return final_answer(answer)

    @property
    def wants_a_form(self) -> bool:
        """Whether an answer of the right value may still be written wrongly."""
        return False


@lru_cache(maxsize=8)  # the reader, the draft and its check each need the working
def worked_out(problem: Staged) -> tuple[Page, Node]:
    page = Page()
    try:
        return page, problem.work(page)
    except (ArithmeticError, NotImplementedError):
        raise Unsolved("I can read this, but I can't work it out.") from None


def _solve(problem: Staged) -> Worked:
    page, result = worked_out(problem)
    answer, steps = problem.written(result), tuple(page.steps)
    if not steps or steps[-1].latex != answer.latex:
        hint = "What does the question ask for?"
        steps += (Step(rule="conclude", text="Give the answer.", latex=answer.latex, hint=hint),)
    return Worked(answer, steps, (problem.concept,), tuple(dict.fromkeys(page.guesses)))


def _check(problem: Staged, answer: str) -> list[Check]:
    page, result = worked_out(problem)
    stages = [_KINDS[type(stage)].check(stage, found) for stage, found in page.stages]
    if not all(checks and all(check.passed for check in checks) for checks in stages):
        return []
    if answer == problem.written(result).latex:
        passed = problem.confirms(result)
    elif (same := _is_same(answer, result)) is None or (same and problem.wants_a_form):
        return []
    else:
        passed = same and problem.confirms(result)
    detail = f"${answer}$ {'fits' if passed else 'does not fit'} all that the question says"
    return [Check(name="substitution", passed=passed, detail=detail)]


def _is_same(answer: str, result: Node) -> bool | None:
    """None unless both are one value, and the answer cannot be the result rounded."""
    try:
        sides = [parse(answer).node, result]
    except NoAnswer:
        return None
    given, right = (
        side.right if isinstance(side, tree.Relation) and side.sign == "=" else side
        for side in sides
    )
    if tree.symbols(given) != tree.symbols(right) or numeric.equivalent(right, right) is None:
        return None
    places = given.places if isinstance(given, tree.Number) else 0
    gap = numeric.real_value(tree.Sum((given, tree.Negative(right))))
    if places and gap and abs(gap) < 10**-places:
        return None
    return numeric.equivalent(right, given)


STAGED = Kind(_solve, _check)
