"""Checks an answer on made-up polynomials that fit the stated facts."""

import math
from fractions import Fraction

import numpy as np

from solver.answer import Check
from solver.notation import tree
from solver.notation.tree import Node, Symbol
from solver.topics.calculus import sampling
from solver.topics.calculus.checks.claims import fixed, matches, report
from solver.topics.calculus.checks.derivative import rate
from solver.topics.calculus.problems import UseFacts

_TERMS = 6


def check_facts(problem: UseFacts, answer: str) -> list[Check]:
    nodes = [problem.asked, *problem.facts]
    names = sorted({n.name for node in nodes for n in tree.walk(node) if isinstance(n, tree.Call)})
    weights = [f"{name}_{power}" for name in names for power in range(_TERMS)]

    def value(node: Node, values: "np.ndarray") -> float:
        at = dict(zip(weights, values.tolist(), strict=True))
        if isinstance(node, tree.Limit):
            at[node.variable.name] = sampling.number(node.target) + 1e-12
            node = node.operand
        if isinstance(node, tree.Derivative):
            f = sampling.function(tree.transform(node.operand, _as_polynomial), precise=True)
            return float(rate(f, node.variable)({**at, **fixed(problem.at)}) or 0)
        return float(sampling.number(tree.transform(node, _as_polynomial), at))

    units, nothing = np.eye(len(weights)), np.zeros(len(weights))
    rows = np.array(
        [[value(f.left, u) - value(f.left, nothing) for u in units] for f in problem.facts]
    )
    results = []
    for start in np.random.default_rng(0).uniform(-1, 1, (3, len(weights))):
        misses = [sampling.number(f.right) - value(f.left, start) for f in problem.facts]
        model = start + np.linalg.lstsq(rows, misses)[0]
        if any(abs(sampling.number(f.right) - value(f.left, model)) > 1e-8 for f in problem.facts):
            return []
        results.append(value(problem.asked, model))
    if max(results) - min(results) > 1e-7 * (1 + abs(results[0])):
        return []
    passed = matches(problem, answer, lambda point: round(results[0], 9), tolerance=1e-6)
    return report("examples", passed, "Trying functions that fit the facts")


def _as_polynomial(node: Node) -> Node:
    if not isinstance(node, tree.Call) or len(node.arguments) != 1 or node.inverse:
        return node
    terms = []
    for power in range(node.primes, _TERMS):
        # Small high powers keep the fit well conditioned.
        scale = tree.Number(Fraction(math.perm(power, node.primes), 10**power))
        raised = tree.Power(node.arguments[0], tree.integer(power - node.primes))
        terms.append(tree.multiply(scale, Symbol(f"{node.name}_{power}"), raised))
    return tree.add(*terms)
