"""Solves a linear system by substitution, by elimination or with determinants."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import product

from solver.errors import TooLarge, Unsolved
from solver.maths.terms import Term, as_terms
from solver.maths.working import Working
from solver.notation import tree
from solver.notation.printer import inline
from solver.notation.tree import Node
from solver.topics.equations import expansion
from solver.topics.equations.expansion import gap, power_of
from solver.topics.equations.methods.linear import isolate, tidy
from solver.topics.equations.methods.nonlinear import solve_nonlinear, solve_part
from solver.topics.equations.problems import Method, SolveSystem
from solver.topics.equations.relations import has
from solver.topics.equations.rules import candidates, systems
from solver.topics.equations.rules.systems import named, weight


def solve_system(problem: SolveSystem) -> Working:
    if max(len(problem.equations), len(problem.unknowns)) > systems.MOST_EQUATIONS:
        limit = f"{systems.MOST_EQUATIONS} equations and unknowns"
        raise TooLarge(f"That system is too large: the limit is {limit}.")
    working = Working(tree.AllOf(problem.equations))
    working.concepts.append("systems of equations")
    plain: list[object] = [(), *(((unknown, 1),) for unknown in problem.unknowns)]
    if all(term.factors in plain for row in problem.equations for term in gap(row)):
        _Linear(working, problem.unknowns).solve(problem.method)
    elif parts := _reciprocals(problem):
        _solve_in_new_letters(working, problem, parts)
    else:
        solve_nonlinear(working, problem)
    working.apply(candidates.one_denominator)
    if problem.rounding:
        working.apply(candidates.round_solutions, problem.rounding, False)
    return working


def _reciprocals(problem: SolveSystem) -> list[Term] | None:
    """The 1/x and 1/y, if the system is linear in one such power of each unknown."""
    sides = [side for row in problem.equations for side in row.children()]
    terms = as_terms(tuple(term for side in sides for term in tree.terms_of(side))) or []
    kinds = {term.factors for term in terms} - {()}
    powers = [kind for x in problem.unknowns for kind in kinds if [b for b, _ in kind] == [x]]
    one_each = [kind[0][0] for kind in powers] == list(problem.unknowns) and set(powers) == kinds
    if not one_each or all(kind[0][1] > 0 for kind in powers):
        return None
    return [Term(expansion.UNIT.coefficient, kind) for kind in powers]


def _solve_in_new_letters(working: Working, problem: SolveSystem, parts: list[Term]) -> None:
    spare = [s for s in map(tree.Symbol, "uvwpqrstabcd") if s not in problem.unknowns]
    letters = spare[: len(parts)]
    working.apply(systems.substitute_letters, dict(zip(parts, letters, strict=True)))
    _Linear(working, letters).solve(problem.method)
    if working.line == tree.NO_SOLUTION:
        return
    if tree.symbols(point := working.line.children()[1]):
        raise Unsolved("I can't solve this one: the two curves may overlap.")
    choices = []
    for unknown, part, value in zip(problem.unknowns, parts, point.children(), strict=True):
        equation = tree.Relation(part.node(), value)
        roots = solve_part(working, equation, unknown, f"So {inline(equation)}.")
        choices.append([root.children()[1] for root in roots])
    working.apply(systems.write_solution, problem.unknowns, list(map(list, product(*choices))))


@dataclass
class _Linear:
    working: Working
    unknowns: Sequence[tree.Symbol]
    pivots: dict[int, tree.Symbol] = field(default_factory=dict)  # the letter that each row gives

    def solve(self, method: Method | None) -> None:
        if method is Method.CRAMER and self._use_determinants():
            return
        if method is None:
            ready = any(self._gives(row, letter) for row in self._rows for letter in self.unknowns)
            method = Method.SUBSTITUTION if ready else Method.ELIMINATION
        if method is Method.SUBSTITUTION:
            self._substitute()
        else:
            if method is Method.CRAMER:
                self.working.remark(
                    "Cramer's rule needs a determinant that is not zero, so eliminate instead."
                )
            elif method not in (Method.ELIMINATION, Method.GAUSSIAN):
                self.working.remark(f"I solved this by elimination, not {method}.")
            self._eliminate(in_order=method is Method.GAUSSIAN)
        for index, row in enumerate(self._rows):
            if index not in self.pivots and gap(row):
                self.working.apply(systems.inconsistent, index)
                return
        self._substitute_back()

    @property
    def _rows(self) -> list[Node]:
        return self.working.line.children()

    def _weight(self, index: int, letter: Node) -> float:
        return abs(float(weight(self._rows[index], power_of(letter))))

    def _choices(self) -> list[tuple[int, tree.Symbol]]:
        waiting = [index for index in range(len(self._rows)) if index not in self.pivots]
        return [(i, letter) for i in waiting for letter in self.unknowns if self._weight(i, letter)]

    @staticmethod
    def _gives(row: Node, letter: Node) -> bool:
        return row.children()[0] == letter and not has(row.children()[1], letter)

    def _solve_row(self, index: int, letter: tree.Symbol) -> None:
        case = Working(self._rows[index])
        isolate(case, letter)
        if case.steps:
            verb = "Simplify" if self._gives(self._rows[index], letter) else "Solve"
            text = f"{verb} {named(index)}{f' for {inline(letter)}' if verb == 'Solve' else ''}."
            line = systems.with_row(self.working.line, index, case.line)
            self.working.summarise("solve_row", text, "Get one unknown on its own.", line, [case])

    def _substitute(self) -> None:
        def effort(choice: tuple[int, tree.Symbol]) -> tuple[bool, bool, bool, float, int]:
            row, size = self._rows[choice[0]], self._weight(*choice)
            late = -self.unknowns.index(choice[1])
            return (
                not self._gives(row, choice[1]),
                len(tree.symbols(row)) > 1,
                size != 1,
                size,
                late,
            )

        while choices := self._choices():
            index, letter = min(choices, key=effort)
            self._solve_row(index, letter)
            self.pivots[index] = letter
            rows = self._rows
            targets = [i for i, row in enumerate(rows) if i not in self.pivots and has(row, letter)]
            if targets:
                self.working.apply(systems.substitute_into, [rows[index]], targets)
            for target in targets:
                if not tree.symbols(expansion.written(gap(self._rows[target]))):
                    self._cancel(target)

    def _cancel(self, index: int) -> None:
        case = Working(self._rows[index])
        tidy(case)
        left, right = (expansion.expand(side) for side in case.line.children())
        row = case.line.with_children(
            expansion.written([term for term in side if not term.factors]) for side in (left, right)
        )
        line = systems.with_row(self.working.line, index, row)
        text = f"Simplify {named(index)}. The unknowns cancel."
        self.working.summarise("solve_row", text, "Simplify what you have.", line, [case])

    def _eliminate(self, *, in_order: bool) -> None:
        self.working.apply(systems.line_up)
        self.working.apply(systems.whole_coefficients)
        while choices := self._choices():
            index, letter = min(choices, key=lambda c: self._effort(c, choices, in_order))
            self.pivots[index] = letter
            for target, other in choices:
                if other == letter and target != index:
                    self.working.apply(systems.eliminate, index, target, power_of(letter))

    def _effort(
        self,
        choice: tuple[int, tree.Symbol],
        choices: list[tuple[int, tree.Symbol]],
        in_order: bool,
    ) -> tuple[float, ...]:
        """How large the multipliers would be."""
        index, letter = choice
        place, own = self.unknowns.index(letter), weight(self._rows[index], power_of(letter))
        others = [
            weight(self._rows[i], power_of(x)) for i, x in choices if x == letter and i != index
        ]
        size = sum(sum(abs(other / own).as_integer_ratio()) for other in others)
        if in_order:
            return place, index
        return size, -place if len(self.unknowns) == 2 else place, abs(float(own))

    def _substitute_back(self) -> None:
        known: dict[Node, Node] = {}
        for index, letter in reversed(self.pivots.items()):
            if facts := [row for other, row in known.items() if has(self._rows[index], other)]:
                self.working.apply(systems.substitute_into, facts, [index])
            self._solve_row(index, letter)
            known[letter] = self._rows[index]
        point = [known[x].children()[1] if x in known else x for x in self.unknowns]
        self.working.apply(systems.write_solution, self.unknowns, [point])

    def _use_determinants(self) -> bool:
        rows, unknowns = self._rows, self.unknowns
        matrix = systems.matrix_of(rows, unknowns)
        if len(rows) != len(unknowns) or not (divisor := systems.determinant(matrix)):
            return False
        self.working.apply(systems.line_up)
        self.working.apply(systems.coefficient_determinant, matrix)
        point = []
        for unknown in unknowns:
            replaced = systems.matrix_of(rows, [None if x == unknown else x for x in unknowns])
            self.working.apply(systems.divide_determinants, unknown, replaced, divisor)
            point.append(self.working.line.children()[1])
        self.working.apply(systems.write_solution, unknowns, [point])
        return True
