"""Finds unknown constants from conditions, and then what is asked of them."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

import sympy

from solver.errors import Unsolved
from solver.maths import numeric
from solver.maths.cas import to_sympy
from solver.maths.terms import rational
from solver.maths.textbook import from_sympy
from solver.notation import tree
from solver.notation.printer import inline
from solver.notation.tree import Node, Relation, Symbol
from solver.papers.algebra.conditions import Condition, Roots
from solver.papers.algebra.functions import Functions, meaning, written_out
from solver.papers.algebra.polynomials import Values, filled, gap, holds, is_zero, main_letter
from solver.papers.staged import Page, Staged, worked_out
from solver.topics.equations.problems import (
    NumberSet,
    SolveEquation,
    SolveInequality,
    SolveSystem,
    listed,
)
from solver.topics.equations.relations import angles_in, on_each_side, relations_in
from solver.topics.equations.solving import roots_of
from solver.topics.expressions.problems import Form


@dataclass(frozen=True)
class Facts:
    functions: Functions = ()
    equations: tuple[Relation, ...] = ()
    conditions: tuple[Condition, ...] = ()
    limits: tuple[Node, ...] = ()  # such as k > 0
    integers: tuple[Node, ...] = ()  # letters that stand for them

    def __str__(self) -> str:
        said = [*map(str, self.functions), *map(inline, self.equations), *map(str, self.conditions)]
        said += map(inline, self.limits)
        whole = "are integers" if self.integers[1:] else "is an integer"
        said += [f"{listed(self.integers)} {whole}"] if self.integers else []
        return f", given that {' and '.join(said)}" if said else ""

    def allow(self, values: Values, needs: tuple[Node, ...] = ()) -> bool:
        leads = (each.leading for each in self.conditions if isinstance(each, Roots))
        limits = (*self.limits, *needs, *(Relation(lead, tree.ZERO, "≠") for lead in leads))
        known = [line for each in limits if not tree.symbols(line := filled(each, values))]
        return all(map(holds, known)) and all(
            tree.as_integer(value) is not None for k, value in values.items() if k in self.integers
        )

    def are_met(self, values: Values) -> bool:
        gaps = (filled(meaning(gap(each), self.functions), values) for each in self.equations)
        return all(is_zero(to_sympy(each)) for each in gaps) and all(
            each.is_met(values) for each in self.conditions
        )


def solutions(page: Page, facts: Facts) -> list[Values]:
    needs: list[Node] = []
    equations = []
    for equation in facts.equations:
        equations.append(line := written_out(page, equation, facts.functions, needs))
        if line != equation:
            page.write("equate", "What must that equal?", "Write the equation.", line)
    for condition in facts.conditions:
        equations += condition.relations(page)
    found = _solved(page, equations, {})
    kept = [values for values in found if facts.allow(values, tuple(needs))]
    kept = [values for values in kept if all(c.is_met(values) for c in facts.conditions)]
    if not kept:
        raise Unsolved("No values fit all of that.")
    if len(kept) < len(found):
        hint, text = "Does the question rule out a value?", "Keep only what the question allows."
        page.write("reject", hint, text, _as_answer(sorted(kept[0], key=str), kept))
    return kept


def _solved(page: Page, equations: list[Node], values: Values) -> list[Values]:
    """Takes an equation with one unknown while there is one, and then the rest together."""
    lines = [filled(equation, values) for equation in equations]
    if not all(holds(line) for line in lines if not tree.symbols(line)):
        return []
    left = [line for line in lines if tree.symbols(line) and not is_zero(to_sympy(gap(line)))]
    if not (rest := [line for line in left if isinstance(line, Relation)]):
        return [values]
    first = min(rest, key=lambda line: (len(tree.symbols(line)), len([*tree.walk(line)])))
    letters = sorted(tree.symbols(first), key=str)
    if any(angles_in(line, letter) for line in rest for letter in tree.symbols(line)):
        raise Unsolved("I can't go on from the solutions of a trigonometric equation.")
    if len(letters) > 1:
        letters = sorted(tree.symbols(tree.AllOf(tuple(rest))), key=str)
        if len(letters) != len(rest):
            raise Unsolved("That is not enough to find every letter.")
        rest = [on_each_side(line, page.quietly) for line in rest]
        page.write(
            "system",
            "Which equations do you have?",
            "Solve these together.",
            tree.AllOf(tuple(rest)),
        )
        points = roots_of(page.do(SolveSystem(tuple(rest), tuple(letters))))
        if any(map(tree.symbols, points)):
            raise Unsolved("That is not enough to find every letter.")
        return [{**values, **dict(zip(letters, p.children(), strict=True))} for p in points]
    if values and first not in equations:
        page.write("substitute", "Which values do you know?", "Put in what is known.", first)
    if first.left == letters[0] and not tree.symbols(first.right):
        roots = [first.right if first in equations else page.simplify(first.right)]
    else:
        roots = roots_of(page.do(SolveEquation(first, letters[0], numbers=NumberSet.REAL)))
    others = [each for each, line in zip(equations, lines, strict=True) if line != first]
    signed = [each for root in roots for each in tree.each_sign(root)]
    return [
        found for root in signed for found in _solved(page, others, {**values, letters[0]: root})
    ]


def _as_answer(wanted: list[Symbol] | tuple[Node, ...], found: list[Values]) -> Node:
    rows = list(dict.fromkeys(tuple(filled(each, values) for each in wanted) for values in found))
    if rows[1:] and wanted[1:]:
        return tree.AnyOf(tuple(Relation(tree.Tuple(tuple(wanted)), tree.Tuple(r)) for r in rows))
    return tree.any_of(*(tree.listed(*map(Relation, wanted, row)) for row in rows))


@dataclass(frozen=True)
class FindValues(Staged):
    """Of some letters, or of one expression, which may be wanted in a `form` or be `solved`."""

    facts: Facts
    wanted: tuple[Node, ...]
    form: Form = Form.SIMPLEST
    solved: bool = False
    known_roots: tuple[Node, ...] = ()  # so that the others are wanted

    def statement(self) -> str:
        said = f"Find {listed(self.wanted)}"
        if self.solved:
            said = f"Find the {'other ' * bool(self.known_roots)}zeros of {listed(self.wanted)}"
        elif self.form is not Form.SIMPLEST:
            said = self.form.value.format(listed(self.wanted))
        return f"{said}{self.facts}."

    @property
    def wants_a_form(self) -> bool:
        return bool(self._free_letters) or self.form is not Form.SIMPLEST

    @property
    def _free_letters(self) -> set[Symbol]:
        """Those that may be left in the answer."""
        if self.solved or self.form is not Form.SIMPLEST:
            return {main_letter(meaning(self.wanted[0], self.facts.functions))}
        calls = [part for part in tree.walk(self.wanted[0]) if isinstance(part, tree.Call)]
        return {letter for call in calls for letter in tree.symbols(call)}

    def work(self, page: Page) -> Node:
        found = page.values = solutions(page, self.facts)
        if all(isinstance(each, Symbol) and each in found[0] for each in self.wanted):
            return _as_answer(self.wanted, found)
        (target, *others), needs = self.wanted, list[Node]()
        line = written_out(page, target, self.facts.functions, needs)
        if others or tree.symbols(line) - found[0].keys() - self._free_letters:
            raise Unsolved("That is not enough to find every letter.")
        results = []
        for values in found:
            if not self.facts.allow(values, tuple(needs)):
                raise Unsolved("That value is outside the function's domain.")
            if (known := filled(line, values)) != line:
                page.write("substitute", "Which values do you know?", "Put in the values.", known)
            results.append(self._finished(page, known))
        return tree.any_of(*dict.fromkeys(results))

    def _finished(self, page: Page, line: Node) -> Node:
        if isinstance(line, tree.Tuple):
            return line.with_children(map(page.simplify, line.items))
        if not self.solved:
            return page.simplify(line, self.form)
        letter, equation = main_letter(line), Relation(page.quietly(line), tree.ZERO)
        roots = roots_of(page.do(SolveEquation(equation, letter, numbers=NumberSet.REAL)))
        wanted = [
            root for root in roots if not any(holds(Relation(root, r)) for r in self.known_roots)
        ]
        if not wanted:
            raise Unsolved("It has no other real zeros.")
        return tree.any_of(*(Relation(letter, root) for root in wanted))

    def confirms(self, answer: Node) -> bool:
        found = worked_out(self)[0].values
        if not all(map(self.facts.are_met, found)):
            return False
        if all(each in found[0] for each in self.wanted):
            return answer == _as_answer(self.wanted, found)
        targets = [filled(meaning(self.wanted[0], self.facts.functions), each) for each in found]

        def fits(target: Node, result: Node) -> bool:
            if isinstance(result, Relation):
                return is_zero(to_sympy(tree.substitute(target, result.left, result.right)))
            if isinstance(result, tree.Tuple):
                return all(map(fits, target.children(), result.items))
            return bool(numeric.equivalent(result, target))

        return all(
            any(fits(each, result) for each in targets) for result in tree.options_of(answer)
        )


@dataclass(frozen=True)
class FindRange(Staged):
    """The values of a constant for which a quadratic's roots are of some nature."""

    condition: Roots
    letter: Symbol
    limits: tuple[Node, ...] = ()
    concept = "discriminant"

    def statement(self) -> str:
        facts = Facts(conditions=(self.condition,), limits=self.limits)
        return f"Find the values of {inline(self.letter)}{facts}."

    def work(self, page: Page) -> Node:
        (line,) = self.condition.relations(page)
        line = Relation(page.quietly(line.left), line.right, line.sign)
        page.write("simplify", "Can you simplify it?", "Simplify.", line)
        limits = tuple(each for each in self.limits if getattr(each, "sign", "") != "≠")
        result = page.do(
            SolveInequality(tree.AllOf((line, *limits)) if limits else line, self.letter)
        )
        if not relations_in(result) or not self.confirms(result):
            raise Unsolved("For one of those values the equation is not a quadratic.")
        return result

    def confirms(self, answer: Node) -> bool:
        """Counts the roots at each end of the answer, between the ends, and beyond them."""
        ends = [side for link in relations_in(answer) for side in link.children()]
        ends += [*map(from_sympy, sympy.solve(to_sympy(self.condition.leading))), tree.ZERO]
        ends = [end for end in ends if not tree.symbols(end)]
        sizes = sorted({Fraction(numeric.real_value(end) or 0) for end in ends})
        between = [
            (low + high) / 2 for low, high in pairwise([sizes[0] - 2, *sizes, sizes[-1] + 2])
        ]
        for value in (*ends, *(rational(size.limit_denominator(1000)) for size in between)):
            at = {self.letter: value}
            is_in = any(holds(filled(case, at)) for case in tree.options_of(answer))
            if is_in != (Facts(limits=self.limits).allow(at) and self.condition.is_met(at)):
                return False
        return True
