"""A later term of xₙ₊₁ = f(xₙ), from a starting value."""

import re
from dataclasses import dataclass
from pathlib import Path

from solver.answer import FinalAnswer
from solver.errors import Unsolved
from solver.formulaic.reading import declined
from solver.maths import numeric
from solver.maths.cas import to_sympy
from solver.maths.rounding import Rounding, rounded
from solver.maths.terms import decimal_places, rational
from solver.maths.working import final_answer
from solver.notation import tree
from solver.notation.printer import inline, latex
from solver.notation.tree import Node, Relation, Symbol
from solver.papers.algebra.polynomials import filled
from solver.papers.sheet import Sheet, nodes
from solver.papers.staged import Page, Staged
from solver.reading.presentation import Presentation, without_presentation
from solver.reading.source import Source
from solver.topics.equations.problems import listed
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
    wanted: tuple[Node, ...]
    rounding: Rounding | None = None
    concept = "iteration"

    def statement(self) -> str:
        given = f"{inline(self.rule)} and {inline(self.start)}"
        rounding = f" {self.rounding}" if self.rounding else ""
        return f"Find {listed(self.wanted)}{rounding}, given that {given}."

    @property
    def _terms(self) -> list[Symbol]:
        places = range(_place(self.start.left) + 1, max(map(_place, self.wanted)) + 1)
        return [Symbol(f"{self.previous.name[0]}_{place}") for place in places]

    def work(self, page: Page) -> Node:
        value, found = self.start.right, []
        for term in self._terms:
            line = filled(self.rule.right, {self.previous: _shown(value)})
            value = _value(filled(self.rule.right, {self.previous: value}))
            sign = "=" if _shown(value) == value else r"\approx"
            page.write(
                "iterate",
                "Which value goes into the formula next?",
                "Put the last value into the formula, with all its figures.",
                f"{latex(term)} = {latex(line)} {sign} {latex(_shown(value))}",
            )
            found += [Relation(term, value)] if term in self.wanted else []
        return tree.listed(*found)

    def written(self, answer: Node) -> FinalAnswer:
        def shown(term: Node, value: Node) -> Node:
            near = rounded(numeric.evaluate(value), self.rounding) if self.rounding else None
            return Relation(
                term, near or _shown(value), "=" if (near or _shown(value)) == value else "≈"
            )

        return final_answer(
            tree.listed(*(shown(*each.children()) for each in tree.options_of(answer)))
        )

    def confirms(self, answer: Node) -> bool:
        value, rule, values = to_sympy(self.start.right), to_sympy(self.rule.right), {}
        for term in self._terms:
            value = values[to_sympy(term)] = rule.subs(to_sympy(self.previous), value).evalf(30)
        pairs = (map(to_sympy, each.children()) for each in tree.options_of(answer))
        return all(abs(values[term] - found) <= abs(found) * 1e-12 for term, found in pairs)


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
    source, wanted = without_presentation(Source.of(question)) or (
        Source.of(question),
        Presentation(),
    )
    meaning = _MEANING.match(source.text)
    sheet = Sheet(source.text[meaning.end() if meaning else 0 :], _WORDS)
    asked = [term for said in sheet.facts() for term in nodes(said["terms"])]
    equations = [token.node for token in sheet.rest("equation")]
    match sorted(equations, key=lambda equation: not tree.symbols(equation.children()[1])):
        case [Relation(Symbol(name), formula) as rule, Relation(first, start) as given] if asked:
            letter, _, place = name.partition("_")
        case _:
            raise declined()
    previous = Symbol(f"{letter}_{'n' if place == 'n+1' else 'n-1'}")
    fits = place in ("n+1", "n") and tree.symbols(formula) == {previous} and not tree.symbols(start)
    if not fits or wanted.unit or wanted.notation:
        raise declined()
    if any(not 0 < _place(term) - _place(first) <= _MOST_ROUNDS for term in asked):
        raise declined()
    named = [first, *asked, *(token.node for token in sheet.rest("letter"))]
    if any(symbol.name[0] not in (letter, "n") for node in named for symbol in tree.symbols(node)):
        raise declined()
    aside = [f"I set aside “{meaning[0].strip()}”."] if meaning else []
    guesses = (*aside, *sheet.settle())
    return Iterate(rule, previous, given, tuple(asked), wanted.rounding, guesses=guesses)
