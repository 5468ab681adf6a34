from solver.answer import Check
from solver.expressions.checks.lists import check_common, check_summary
from solver.expressions.checks.patterns import check_ratio, check_term
from solver.expressions.checks.values import check_value
from solver.expressions.checks.vectors import check_vectors
from solver.expressions.forms import in_form
from solver.expressions.methods.express import express
from solver.expressions.methods.lists import find_common, summarise
from solver.expressions.methods.patterns import find_term, simplify_ratio
from solver.expressions.methods.vectors import work_vectors
from solver.expressions.problems import (
    Express,
    FindCommon,
    FindTerm,
    OfVectors,
    SimplifyRatio,
    Summarise,
)
from solver.expressions.reader import read
from solver.notation.printer import latex
from solver.topic import Topic, maths_kind
from solver.tree import Node


def check_expression(problem: Express, answer: Node) -> list[Check]:
    """The form matters only once the value is proved."""
    checks = check_value(problem, answer)
    if not checks or not all(check.passed for check in checks):
        return checks
    passed = in_form(problem, answer)
    detail = f"${latex(answer)}$ is {'' if passed else 'not '}in the form that is asked for"
    return [*checks, Check(name="form", passed=passed, detail=detail)]


EXPRESSIONS = Topic(
    read,
    {
        Express: maths_kind(express, check_expression),
        FindCommon: maths_kind(find_common, check_common),
        SimplifyRatio: maths_kind(simplify_ratio, check_ratio),
        FindTerm: maths_kind(find_term, check_term),
        OfVectors: maths_kind(work_vectors, check_vectors),
        Summarise: maths_kind(summarise, check_summary),
    },
    warm_up=("factor x^3 - 8", "sin 45° + √8", "gcd of 4x, 6x^2", "simplify √(4x^3)"),
)
