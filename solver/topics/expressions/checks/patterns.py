"""Checks a ratio by cross-multiplying, and a term by carrying the sequence on."""

import math
from itertools import pairwise

from solver.answer import Check
from solver.limits import limit_digits
from solver.maths.numeric import NoValue, exact
from solver.notation import tree
from solver.notation.tree import Node
from solver.topics.expressions.problems import FindTerm, SimplifyRatio

_FURTHER_TERMS = 8


def check_ratio(problem: SimplifyRatio, answer: Node) -> list[Check]:
    given = [exact(part, {}) for part in problem.ratio.children()]
    parts = [tree.as_integer(part) or 0 for part in answer.children()]
    if not isinstance(answer, tree.Ratio) or len(parts) != len(given) or min(parts) <= 0:
        return []
    same = all(a * q == b * p for (a, p), (b, q) in pairwise(zip(given, parts, strict=True)))
    lowest = math.gcd(*parts) == 1
    return [
        Check(
            name="recalculation",
            passed=same,
            detail=f"The cross products {'agree' if same else 'differ'}",
        ),
        Check(
            name="form",
            passed=lowest,
            detail=f"The parts have {'no' if lowest else 'a'} common factor",
        ),
    ]


def check_term(problem: FindTerm, answer: Node) -> list[Check]:
    terms = [exact(term, {}) for term in problem.terms]
    while len(terms) < (problem.position or len(problem.terms) + _FURTHER_TERMS):
        before, last = terms[-2:]
        terms.append(last * last / before if problem.geometric else 2 * last - before)
        limit_digits(max(map(int.bit_length, terms[-1].as_integer_ratio())) * 3 // 10)
    places = [problem.position] if problem.position else range(1, len(terms) + 1)
    if tree.symbols(answer) - ({tree.Symbol("n")} if not problem.position else set()):
        return []
    try:
        passed = all(
            exact(tree.substitute(answer, tree.Symbol("n"), tree.integer(n)), {}) == terms[n - 1]
            for n in places
        )
    except NoValue:
        return []
    detail = f"Carrying the sequence on term by term {'agrees' if passed else 'disagrees'}"
    return [Check(name="recalculation", passed=passed, detail=detail)]
