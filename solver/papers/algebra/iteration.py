"""A later term of xₙ₊₁ = f(xₙ), from a starting value."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

import sympy

from solver.answer import FinalAnswer
from solver.errors import Unsolved
from solver.formulaic.reading import declined
from solver.maths import numeric
from solver.maths.cas import to_sympy
from solver.maths.rounding import Rounding, rounded
from solver.maths.terms import decimal_places, rational
from solver.notation import tree
from solver.notation.printer import inline, latex
from solver.notation.tree import Node, Relation, Symbol
from solver.papers.algebra.polynomials import filled
from solver.papers.sheet import Sheet
from solver.papers.staged import Page, Staged
from solver.topics.problem import Problem

_WORDS = Path(__file__).with_name("iteration.toml")
# "The number of fish at the start of year n is Pₙ" says only what the letter stands for.
_MEANING = re.compile(r"[A-Za-z ,'£$]+ (?:is|be|by) [£$]?[A-Za-z]_\{n\}(?: [a-z]+)?[.,]")
_MOST_ROUNDS = 20
_KEPT, _SHOWN = Rounding(20, significant=True), Rounding(7, significant=True)
_LARGEST = 10**15


@dataclass(frozen=True)
class Iterate(Staged):
    rule: Relation
    previous: Symbol
    start: Relation
    wanted: Symbol
    concept = "iteration"

    def statement(self) -> str:
        return (
            f"Find {inline(self.wanted)}, given that {inline(self.rule)} and {inline(self.start)}."
        )

    @property
    def _places(self) -> range:
        return range(_place(self.start.left) + 1, _place(self.wanted) + 1)

    def work(self, page: Page) -> Node:
        value = self.start.right
        for place in self._places:
            line = filled(self.rule.right, {self.previous: _shown(value)})
            value = _value(filled(self.rule.right, {self.previous: value}))
            name = Symbol(f"{self.wanted.name.partition('_')[0]}_{place}")
            sign = "=" if _shown(value) == value else r"\approx"
            page.write(
                "iterate",
                "Which value goes into the formula next?",
                "Put the last value into the formula, with all its figures.",
                f"{latex(name)} = {latex(line)} {sign} {latex(_shown(value))}",
            )
        return value

    def written(self, answer: Node) -> FinalAnswer:
        line = Relation(self.wanted, _shown(answer), "=" if _shown(answer) == answer else "≈")
        return super().written(answer).but(latex=latex(line))

    def confirms(self, answer: Node) -> bool:
        value, rule = to_sympy(self.start.right), to_sympy(self.rule.right)
        for _ in self._places:
            value = rule.subs(to_sympy(self.previous), value).evalf(30)
        return bool(abs(value - to_sympy(answer)) <= abs(value) * sympy.Float("1e-12"))


def _value(line: Node) -> Node:
    """Exact while it is a short decimal or a small fraction."""
    value = numeric.evaluate(line)
    if value.imag or abs(value) > _LARGEST:
        raise Unsolved("Those values do not stay real and of a sensible size.")
    near = numeric.exact(rounded(value, _KEPT), {})
    tidy = near.limit_denominator(10**6)
    places = decimal_places(tidy)
    is_tidy = numeric.close(numeric.evaluate(rational(tidy)), value)
    if is_tidy and (places is not None or tidy.denominator < 100):
        return rational(tidy, decimal=places is not None)
    return rounded(value, _KEPT)


def _shown(value: Node) -> Node:
    size = value.operand if isinstance(value, tree.Negative) else value
    is_long = isinstance(size, tree.Number) and size.places > _SHOWN.digits
    return rounded(numeric.evaluate(value), _SHOWN) if is_long else value


def _place(term: Node) -> int:
    place = term.name.partition("_")[2] if isinstance(term, Symbol) else ""
    if not place.isdigit():
        raise declined()
    return int(place)


def read(question: str) -> Problem:
    meaning = _MEANING.match(question)
    sheet = Sheet(question[meaning.end() :] if meaning else question, _WORDS)
    asked = [said for said in sheet.facts() if said.name == "term"]
    equations = [token.node for token in sheet.rest("equation")]
    match sorted(equations, key=lambda equation: not tree.symbols(equation.children()[1])), asked:
        case [Relation(Symbol(name), formula) as rule, Relation(Symbol(first), start) as given], [
            ask
        ]:
            letter, _, place = name.partition("_")
        case _:
            raise declined()
    previous, wanted = Symbol(f"{letter}_{'n' if place == 'n+1' else 'n-1'}"), ask["term"].node
    fits = place in ("n+1", "n") and tree.symbols(formula) == {previous} and not tree.symbols(start)
    if not fits or not isinstance(wanted, Symbol) or {first[0], wanted.name[0]} != {letter}:
        raise declined()
    if not 0 < _place(wanted) - _place(given.left) <= _MOST_ROUNDS:
        raise declined()
    names = {"n", f"{letter}_n", f"{letter}_n+1", letter}
    if any(getattr(token.node, "name", "") not in names for token in sheet.rest("letter")):
        raise declined()
    aside = [f"I set aside “{meaning[0].strip()}”."] if meaning else []
    return replace(Iterate(rule, previous, given, wanted), guesses=(*aside, *sheet.settle()))
