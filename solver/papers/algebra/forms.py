"""Writes an expression in a given form, such as a + b√2 or (x + p)² + q, and finds its letters."""

from dataclasses import dataclass

import sympy

from solver.errors import Unsolved
from solver.maths import numeric
from solver.maths.cas import to_sympy
from solver.maths.textbook import from_sympy
from solver.notation import tree
from solver.notation.printer import inline
from solver.notation.tree import Node, Relation, Symbol
from solver.papers.algebra.constants import Facts, solutions
from solver.papers.algebra.functions import meaning, written_out
from solver.papers.algebra.polynomials import Values, filled, polynomial, tidied
from solver.papers.staged import Page, Staged, worked_out
from solver.topics.equations.problems import listed
from solver.topics.expressions.problems import Form

Match = dict[sympy.Expr, sympy.Expr]


@dataclass(frozen=True)
class WriteInForm(Staged):
    expression: Node
    form: Node
    facts: Facts
    wanted: tuple[Node, ...] = ()  # letters of the form, or else it is wanted whole

    def statement(self) -> str:
        said = f"Write {inline(self.expression)} in the form {inline(self.form)}{self.facts}."
        return f"{said} Find {listed(self.wanted)}." if self.wanted else said

    @property
    def wants_a_form(self) -> bool:
        return not self.wanted

    def work(self, page: Page) -> Node:
        known, *others = solutions(page, self.facts)
        line = filled(written_out(page, self.expression, self.facts.functions, []), known)
        letters = sorted(tree.symbols(self.form) - tree.symbols(line), key=str)
        if others or not letters or not tree.symbols(line) <= tree.symbols(self.form):
            raise Unsolved("I can't tell which letters of that form are to be found.")
        line = page.simplify(line, self._nearest_form(line))
        fitting = [
            values for values in _matches(line, self.form, letters) if self.facts.allow(values)
        ]
        if len(fitting) != 1:
            raise Unsolved("It can't be written in that form in just one way.")
        page.values = [{**known, **fitting[0]}]
        found = tree.listed(*(Relation(letter, fitting[0][letter]) for letter in letters))
        whole = tidied(filled(self.form, fitting[0]))
        if self.wanted or whole != line:
            hint = "Which number stands in the place of each letter?"
            page.write("compare", hint, f"Compare this with {inline(self.form)}.", found)
        if not self.wanted:
            return whole
        if set(self.wanted) <= set(letters):
            return tree.listed(*(Relation(each, filled(each, fitting[0])) for each in self.wanted))
        if self.wanted[1:] or not tree.symbols(self.wanted[0]) <= set(letters):
            raise Unsolved("That is not enough to find every letter.")
        return page.simplify(filled(self.wanted[0], fitting[0]))

    def _nearest_form(self, line: Node) -> Form:
        squares = [part for part in tree.walk(self.form) if isinstance(part, tree.Power)]
        if not tree.symbols(line) or any(
            isinstance(p, tree.Quotient) for p in tree.walk(self.form)
        ):
            return Form.SIMPLEST
        if any(isinstance(part.base, tree.Sum) and part.exponent == tree.TWO for part in squares):
            return Form.COMPLETED_SQUARE
        return Form.EXPANDED if isinstance(self.form, tree.Sum) else Form.SIMPLEST

    def confirms(self, answer: Node) -> bool:
        (values,) = worked_out(self)[0].values
        question = filled(meaning(self.expression, self.facts.functions), values)
        return bool(numeric.equivalent(question, filled(self.form, values), positive=True))


def _matches(line: Node, form: Node, letters: list[Symbol]) -> list[Values]:
    """Each way to give the letters rational values."""
    unknowns = [*map(to_sympy, letters)]
    raised = [part for part in tree.walk(form) if isinstance(part, tree.Power)]
    if any(tree.symbols(power.exponent) & set(letters) for power in raised):
        found = _as_powers(line, form, unknowns)
    elif tree.symbols(line):
        found = _as_formula(line, form, unknowns)
    else:
        found = _as_surd(to_sympy(line), form, unknowns)
    return [
        {letter: from_sympy(match[to_sympy(letter)]) for letter in letters}
        for match in found
        if all(unknown in match and match[unknown].is_Rational for unknown in unknowns)
    ]


def _as_powers(line: Node, form: Node, unknowns: list[sympy.Expr]) -> list[Match]:
    """2ⁿ, 3^(ax + b) or kxⁿ."""
    positive = {to_sympy(s): sympy.Dummy(positive=True) for s in tree.symbols(line)}
    value, shape = (to_sympy(each).subs(positive) for each in (line, form))
    if shape.is_Pow and shape.base.is_number:
        index = sympy.expand_log(sympy.log(value), force=True, factor=True) / sympy.log(shape.base)
        gaps = sympy.expand(sympy.simplify(index) - shape.exp).as_coefficients_dict(
            *positive.values()
        )
        equations = (
            [*map(sympy.simplify, gaps.values())]
            if positive
            else [sympy.simplify(index) - shape.exp]
        )
    elif len(positive) == 1:
        (letter,) = positive.values()
        sides = (sympy.powsimp(side).as_coeff_exponent(letter) for side in (value, shape))
        equations = [first - second for first, second in zip(*sides, strict=True)]
    else:
        return []
    return list(sympy.solve(equations, unknowns, dict=True))


def _as_formula(line: Node, form: Node, unknowns: list[sympy.Expr]) -> list[Match]:
    letter, *others = tree.symbols(line)
    if others:
        return []
    value, shape = to_sympy(line), to_sympy(form)
    gaps = [sympy.numer(sympy.together(value - shape))]
    if isinstance(form, tree.Quotient) and to_sympy(form.denominator).has(*unknowns):
        parts = sympy.fraction(sympy.cancel(value))
        gaps = [part - to_sympy(side) for part, side in zip(parts, form.children(), strict=True)]
    equations = [c for each in gaps for c in polynomial(from_sympy(each), letter).all_coeffs()]
    return list(sympy.solve(equations, unknowns, dict=True))


def _as_surd(value: sympy.Expr, form: Node, unknowns: list[sympy.Expr]) -> list[Match]:
    """A letter under a root or a line is as small as it can be, and the rest follow."""
    parts = sympy.expand(sympy.radsimp(value)).as_coefficients_dict()
    surds = [part for part in parts if part != 1]
    fixed: Match = {}
    for part in tree.walk(form):
        if isinstance(part, tree.Quotient) and isinstance(part.denominator, Symbol):
            fixed[to_sympy(part.denominator)] = sympy.lcm([size.q for size in parts.values()])
    roots = [p for p in tree.walk(form) if isinstance(p, tree.Root) and tree.symbols(p)]
    if roots and (roots[1:] or len(surds) != 1 or not isinstance(roots[0].radicand, Symbol)):
        return []
    tries = [fixed]
    if roots:
        whole = parts[surds[0]] * sympy.Mul(*fixed.values()) * surds[0]
        inside = to_sympy(roots[0].radicand)
        tries = [fixed | {inside: each ** roots[0].index} for each in (surds[0], abs(whole))]
    for attempt in tries:
        rest = [unknown for unknown in unknowns if unknown not in attempt]
        gap = sympy.expand(to_sympy(form).subs(attempt) - sum(k * v for k, v in parts.items()))
        by_surd: Match = {}
        for term in sympy.Add.make_args(gap):
            size, surd = term.as_coeff_Mul()
            surd, letters = surd.as_independent(*unknowns, as_Add=False)
            by_surd[surd] = by_surd.get(surd, 0) + size * letters
        found = sympy.solve([*by_surd.values()], rest, dict=True) if rest else [{}] * (gap == 0)
        if found:
            return [attempt | each for each in found]
    return []
