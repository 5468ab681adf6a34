"""Writes a skill's own question in the form that a model fills in, as an example for it."""

import ast
import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cache

from solver.errors import NoAnswer
from solver.notation.formulas import FUNCTIONS
from solver.skills.catalogue import LEVELS, skills
from solver.skills.generating import Drawn, Unchecked, draw
from solver.topics.school import method, templates
from solver.topics.school.formulas import Scope
from solver.topics.school.numbers import Number, written
from solver.translation.agreement import comes_to
from solver.translation.form import names_in, with_names
from solver.translation.working import work_form

_SEEDS = 3
_LONGEST = 420  # characters of question and form, which a CPU reads in about six seconds
_WORD = re.compile(r"[a-z]{3,}")


def worked_reading(question: str, skill_ids: Sequence[str]) -> tuple[str, str] | None:
    """The question of the nearest skill that is worded most like this one, and its form."""
    words = set(_WORD.findall(question.lower()))

    def likeness(example: tuple[str, str, str]) -> float:
        theirs = set(_WORD.findall(example[0].lower()))
        return len(words & theirs) / (len(words | theirs) or 1)

    for skill in skill_ids[:2]:
        for asked, form, key in sorted(_examples(skill), key=likeness, reverse=True)[:2]:
            if _is_sound(asked, form, key):
                return asked, form
    return None


@cache
def _is_sound(question: str, form: str, key: str) -> bool:
    """No model is shown a form that does not give the skill's own answer."""
    try:
        answer = work_form(question, form).draft.answer
        return bool(comes_to(question, answer.latex, f"Answer: {key}"))
    except NoAnswer:
        return False


@cache
def _examples(skill_id: str) -> list[tuple[str, str, str]]:
    skill, found = skills()[skill_id], {}
    for level in (each for each in LEVELS if each in skill.levels):
        for seed in range(_SEEDS):
            with suppress(Unchecked, ValueError):
                drawn = draw(skill, level, f"example.{seed}")
                question = templates.prose(drawn.wording, drawn.scope).replace("$", "")
                form, key = _by_method(drawn) if drawn.generator.method else _in_symbols(drawn)
                needs_figure = drawn.generator.figure and not re.search("[0-9]", question)
                if len(question + form) <= _LONGEST and not needs_figure:
                    found[drawn.wording] = (question, form, key)
    return list(found.values())


def _in_symbols(drawn: Drawn) -> tuple[str, str]:
    problem, key = (
        templates.maths(each, drawn.scope).plain
        for each in (drawn.generator.solve, drawn.generator.answer)
    )
    equations = problem.removeprefix("Solve ")
    if drawn.generator.setup and equations != problem and "=" in equations:
        # A story's equations get a Find line, as the next story may not ask for the letter itself.
        letters = ", ".join(dict.fromkeys(names_in(equations)))
        return "\n".join(["Equations:", *equations.split(", "), f"Find: {letters}"]), key
    return f"Solve: {problem}", key


def _by_method(drawn: Drawn) -> tuple[str, str]:
    """Raises ValueError unless the method is plain arithmetic for these values."""
    problem = drawn.problem
    known, scope = method.methods()[problem.method], Scope(problem.givens)
    scope.define(known.let)
    values = {
        name: written(value).plain
        for name, value in problem.givens.items()
        if isinstance(value, Number) and not isinstance(value, bool)
    }
    lines: dict[str, str] = {}

    def define(name: str, formula: str) -> None:
        text = ast.unparse(_Arithmetic(scope).visit(ast.parse(formula, mode="eval")))
        for each in names_in(text):
            if each in known.let and each not in lines:
                define(each, known.let[each])
            elif each not in values and each not in lines:
                raise ValueError(f"{each} is not one number")
        numbers = {each: f"({v})" if v.startswith("-") else v for each, v in values.items()}
        lines[name] = with_names(text, numbers).replace(" ** ", "^")

    define("answer", known.answer)
    solution = method.solve(problem)
    first, *rest = solution.steps
    is_a_law = first.text.startswith("Write the equation")
    plan = first.latex if is_a_law else " ".join(step.text for step in [first, *rest[:1]])
    equations = (f"{name} = {formula}" for name, formula in lines.items())
    find = f"Find: answer in {solution.unit}" if solution.unit else "Find: answer"
    return "\n".join(
        [f"Plan: {plan.replace('$', '')}", "Equations:", *equations, find]
    ), solution.answer.plain


class _Arithmetic(ast.NodeTransformer):
    """Takes the branch that these values take, and refuses what the form has no words for."""

    _ALLOWED = (
        *(ast.Expression, ast.BinOp, ast.UnaryOp, ast.Name, ast.Constant, ast.Load),
        *(ast.Add, ast.Sub, ast.Mult, ast.Div, ast.Pow, ast.USub),
    )

    def __init__(self, scope: Scope) -> None:
        self._scope = scope

    def visit(self, node: ast.AST) -> ast.AST:
        if isinstance(node, ast.IfExp):
            holds = self._scope.evaluate(ast.unparse(node.test))
            return self.visit(node.body if holds else node.orelse)
        is_known = isinstance(node, ast.Call) and ast.unparse(node.func) in FUNCTIONS
        if not (is_known or isinstance(node, self._ALLOWED)):
            raise ValueError(f"{type(node).__name__} is not arithmetic")
        return self.generic_visit(node)
