from dataclasses import replace

from solver.answer import Check
from solver.notation.printer import latex
from solver.notation.tree import Node
from solver.topics.expressions.checks.lists import check_common, check_summary
from solver.topics.expressions.checks.patterns import check_ratio, check_term
from solver.topics.expressions.checks.values import check_value
from solver.topics.expressions.checks.vectors import check_vectors
from solver.topics.expressions.forms import in_form
from solver.topics.expressions.methods.express import express
from solver.topics.expressions.methods.lists import find_common, summarise
from solver.topics.expressions.methods.patterns import find_term, simplify_ratio
from solver.topics.expressions.methods.vectors import work_vectors
from solver.topics.expressions.methods.written import written_steps
from solver.topics.expressions.problems import (
    Express,
    FindCommon,
    FindTerm,
    OfVectors,
    SimplifyRatio,
    Summarise,
)
from solver.topics.expressions.reader import read
from solver.topics.topic import Kind, Topic, Worked, maths_kind


def check_expression(problem: Express, answer: Node) -> list[Check]:
    """The form matters only once the value is proved."""
    checks = check_value(problem, answer)
    if not checks or not all(check.passed for check in checks):
        return checks
    passed = in_form(problem, answer)
    detail = f"${latex(answer)}$ is {'' if passed else 'not '}in the form that is asked for"
    return [*checks, Check(name="form", passed=passed, detail=detail)]


_BY_RULES = maths_kind(express, check_expression)


def solve_expression(problem: Express) -> Worked:
    worked = _BY_RULES.solve(problem)
    return replace(worked, steps=written_steps(problem, worked.answer) or worked.steps)


EXPRESSIONS = Topic(
    read,
    {
        Express: Kind(solve_expression, _BY_RULES.check),
        FindCommon: maths_kind(find_common, check_common),
        SimplifyRatio: maths_kind(simplify_ratio, check_ratio),
        FindTerm: maths_kind(find_term, check_term),
        OfVectors: maths_kind(work_vectors, check_vectors),
        Summarise: maths_kind(summarise, check_summary),
    },
    warm_up=("factor x^3 - 8", "sin 45° + √8", "gcd of 4x, 6x^2", "simplify √(4x^3)"),
)
