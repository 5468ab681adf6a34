"""Compares an answer with the inequality at every point where either could change."""

from solver.answer import Check
from solver.maths import numeric
from solver.maths.numeric import NoValue
from solver.notation import tree
from solver.notation.tree import Node
from solver.topics.equations.checks import claims
from solver.topics.equations.checks.roots import between, landmarks
from solver.topics.equations.checks.scan import Undecided
from solver.topics.equations.problems import SolveInequality
from solver.topics.equations.relations import as_condition, has, relations_in
from solver.topics.equations.values import holds

_TRIALS = 6


def check_inequality(problem: SolveInequality, answer: Node) -> list[Check]:
    statement, unknown = problem.inequality, problem.unknown
    letters = list(tree.symbols(statement) - {unknown})
    checks: list[Check] = []
    try:
        for fill in claims.samples(letters, _TRIALS if letters else 1):
            checks = compare_sets(fill(statement), unknown, fill(answer))
            if not checks or not checks[0].passed:
                return checks
    except (Undecided, NoValue):
        return []
    in_other_form = problem.as_intervals and relations_in(answer)
    return [] if in_other_form else checks


def compare_sets(statement: Node, unknown: tree.Symbol, answer: Node) -> list[Check]:
    if (claim := _as_statement(answer, unknown)) is None or tree.symbols(statement) != {unknown}:
        return []
    sides = [side for link in relations_in(claim) for side in link.children() if side != unknown]
    ends = [numeric.evaluate(side) for side in sides]
    if any(end.imag for end in ends):
        return []
    hints = [float(end) for end in ends]
    marks = [p for link in relations_in(statement) for p in landmarks(link, unknown, None, hints)]
    others = [mark for mark in marks if not any(mark.is_at(end) for end in ends)]
    exact = [*ends, *(mark.value for mark in others if not mark.error)]
    for x in [*exact, *between(sorted({*ends, *(mark.value for mark in others)}))]:
        if (truth := holds(statement, {unknown: x})) != holds(claim, {unknown: x}):
            fault = (
                "fits, but the answer leaves it out"
                if truth
                else "is in the answer, but does not fit"
            )
            return [Check(name="test_points", passed=False, detail=f"${float(x):.6g}$ {fault}")]
    if any(mark.error for mark in others):
        return []  # a point that is known only roughly cannot be tested
    detail = "The answer agrees with the question at every boundary, and in every interval between"
    return [Check(name="test_points", passed=True, detail=detail)]


def _as_statement(answer: Node, unknown: tree.Symbol) -> Node | None:
    """None unless the answer is solved: it compares the unknown itself with numbers."""
    if interval := tree.as_interval(answer):
        return _as_statement(as_condition(interval, unknown), unknown)
    match answer:
        case tree.Set(items):
            return tree.AnyOf(tuple(tree.Relation(unknown, item) for item in items))
        case tree.Union(parts) | tree.AnyOf(parts) | tree.AllOf(parts):
            found = [read for part in parts if (read := _as_statement(part, unknown))]
            if len(found) < len(parts):
                return None
            return (tree.AllOf if isinstance(answer, tree.AllOf) else tree.AnyOf)(tuple(found))
        case tree.Relation() | tree.Chain():
            for link in relations_in(answer):
                others = [side for side in link.children() if side != unknown]
                if link.sign == "≈" or len(others) != 1 or tree.symbols(others[0]):
                    return None
                if has(others[0], tree.INFINITY):
                    return None
            return answer
    return answer if answer in (*claims.NOTHING, tree.ALL_NUMBERS) else None
