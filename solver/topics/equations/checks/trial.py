"""Checks whether values fit, with exact algebra where the working used arithmetic."""

from solver.answer import Check
from solver.maths import cas
from solver.maths.numeric import NoValue
from solver.notation import tree
from solver.notation.tree import Node
from solver.topics.equations.problems import NO, YES, TrySolution
from solver.topics.equations.relations import relations_in

_SIGNS = {"=": (0,), "<": (-1,), "≤": (-1, 0), ">": (1,), "≥": (0, 1)}


def check_trial(problem: TrySolution, answer: Node) -> list[Check]:
    claim = problem.claim
    if answer not in (YES, NO) or any(link.sign not in _SIGNS for link in relations_in(claim)):
        return []
    for fact in problem.values:
        claim = tree.substitute(claim, fact.left, fact.right)
    fits = _is_true(claim)
    detail = f"In exact algebra, the statement is {'true' if fits else 'not true'} there"
    return [Check(name="substitution", passed=fits == (answer == YES), detail=detail)]


def _is_true(claim: Node) -> bool:
    if isinstance(claim, tree.AnyOf):
        return any(map(_is_true, claim.options))
    if not isinstance(claim, tree.Relation):
        return all(
            map(_is_true, claim.parts if isinstance(claim, tree.AllOf) else relations_in(claim))
        )
    try:
        left, right = map(cas.to_sympy, claim.children())
    except NoValue:
        return False
    if not (left.is_real and right.is_real):
        return False
    return (0 if cas.equal(left, right) else 1 if left > right else -1) in _SIGNS[claim.sign]
