"""Solves two equations in two unknowns that are not both linear, over the real numbers."""

from dataclasses import replace

from solver.errors import Unsolved
from solver.maths.terms import Term
from solver.maths.working import Working
from solver.notation import tree
from solver.notation.printer import inline
from solver.notation.tree import Node
from solver.topics.equations import expansion
from solver.topics.equations.expansion import gap
from solver.topics.equations.methods.equation import solve_equation
from solver.topics.equations.methods.linear import isolate
from solver.topics.equations.problems import Method, NumberSet, SolveEquation, SolveSystem
from solver.topics.equations.relations import cases_of, has, is_polynomial
from solver.topics.equations.rules import systems
from solver.topics.equations.values import holds


def solve_nonlinear(working: Working, problem: SolveSystem) -> None:
    unknowns = problem.unknowns
    if len(unknowns) != 2 or len(problem.equations) != 2:
        raise Unsolved("I can solve a system that is not linear only in two unknowns.")
    original = tree.AllOf(problem.equations)
    shared, choice = _shared_term(problem), _letter_to_isolate(problem)
    has_line = choice and _degree(gap(problem.equations[choice[0]])) == 1
    prefers = problem.method is Method.ELIMINATION or (not problem.method and not has_line)
    eliminating = shared and (not choice or prefers)
    square = None if shared or choice else _cancelling_term(problem)
    used = Method.ELIMINATION if eliminating or square else Method.SUBSTITUTION
    if problem.method not in (None, used):
        working.remark(f"I solved this {used}, not {problem.method}.")
    if square:
        working.apply(systems.line_up)
        working.apply(systems.eliminate, 0, 1, square)
        rows = tuple(row for row in working.line.children() if isinstance(row, tree.Relation))
        if not tree.symbols(rows[1]) and not holds(rows[1]):
            working.apply(systems.inconsistent, 1)
            return
        problem = replace(problem, equations=rows)
        choice = _letter_to_isolate(problem)
    if shared and eliminating:
        index, (letter,) = 0, tree.symbols(shared.node())
        working.apply(systems.line_up)
        working.apply(systems.eliminate, 0, 1, shared)
    elif choice:
        index, letter = choice
        case = Working(problem.equations[index])
        isolate(case, letter)
        if case.steps:
            text = f"Solve {systems.named(index)} for {inline(letter)}."
            line = systems.with_row(working.line, index, case.line)
            working.summarise("solve_row", text, "Get one unknown on its own.", line, [case])
        working.apply(systems.substitute_into, [case.line], [1 - index])
    else:
        raise Unsolved("I can read this system, but I know no way to solve it exactly.")
    source, single = (working.line.children()[i] for i in (index, 1 - index))
    other = unknowns[1 - unknowns.index(letter)]
    points = []
    for first in solve_part(
        working, single, other, f"Solve {systems.named(1 - index)} for {inline(other)}."
    ):
        text = f"Substitute {inline(first)} into {inline(source)}."
        for second in solve_part(working, systems.filled(source, [first]), letter, text):
            if holds(systems.filled(original, [first, second])):
                values = {fact.children()[0]: fact.children()[1] for fact in (first, second)}
                points.append([values[unknown] for unknown in unknowns])
    working.apply(systems.write_solution, unknowns, points)


def solve_part(working: Working, equation: Node, unknown: tree.Symbol, text: str) -> list[Node]:
    assert isinstance(equation, tree.Relation)
    case = solve_equation(SolveEquation(equation, unknown, numbers=NumberSet.REAL))
    roots = [] if isinstance(case.line, tree.Phrase) else cases_of(case.line)
    if case.line == tree.ALL_NUMBERS or not all(
        isinstance(r, tree.Relation) and r.sign == "=" for r in roots
    ):
        raise Unsolved("I can't solve this one: the two curves may overlap.")
    working.summarise("solve_part", text, "This has only one unknown.", case.line, [case])
    return roots


def _letter_to_isolate(problem: SolveSystem) -> tuple[int, tree.Symbol] | None:
    """A letter that an equation is linear in. What it is divided by must never be zero."""
    options = []
    for index, equation in enumerate(problem.equations):
        terms = gap(equation)
        for letter in problem.unknowns:
            if (
                is_polynomial(equation, letter)
                and max((t.degree(letter) for t in terms), default=0) == 1
            ):
                divisor = expansion.written(expansion.coefficient(terms, letter))
                rest = expansion.written(expansion.coefficient(terms, letter, 0))
                if not tree.symbols(divisor) or (rest != tree.ZERO and not tree.symbols(rest)):
                    size = _degree(terms)
                    effort = (
                        equation.left != letter,
                        bool(tree.symbols(divisor)),
                        size,
                        divisor != tree.ONE,
                    )
                    options.append((effort, index, letter))
    return min(options, key=lambda option: option[0])[1:] if options else None


def _degree(terms: list[Term]) -> int:
    return max((sum(power for _, power in term.factors) for term in terms), default=0)


def _cancelling_term(problem: SolveSystem) -> Term | None:
    """A term of the highest degree that both equations have, as two circles have x²."""
    first, second = map(gap, problem.equations)
    common = [term for term in first if term.factors in [other.factors for other in second]]
    highest = [term for term in common if _degree([term]) == _degree(first) > 1]
    return Term(expansion.UNIT.coefficient, highest[0].factors) if highest else None


def _shared_term(problem: SolveSystem) -> Term | None:
    """A term such as y², if it is the only place where its letter is in each equation."""
    for letter in reversed(problem.unknowns):
        kinds = [
            {t.factors for t in gap(row) if has(t.node(), letter)} for row in problem.equations
        ]
        if kinds[0] == kinds[1] and len(kinds[0]) == 1:
            term = Term(expansion.UNIT.coefficient, kinds[0].pop())
            if tree.symbols(term.node()) == {letter}:
                return term
    return None
