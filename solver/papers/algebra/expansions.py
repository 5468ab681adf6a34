"""Terms of a binomial expansion, found one at a time."""

from dataclasses import dataclass
from fractions import Fraction

import sympy

from solver.errors import Unsolved
from solver.limits import limit_degree
from solver.maths.cas import to_sympy
from solver.maths.textbook import from_sympy
from solver.notation import tree
from solver.notation.printer import inline
from solver.notation.tree import Node, Symbol
from solver.papers.algebra.polynomials import is_zero, main_letter
from solver.papers.staged import Page, Staged
from solver.topics.expressions.problems import Form

_MOST_TERMS = 12


def power_of(term: Node, letter: Symbol) -> Fraction:
    """The 3 of 5x³."""
    size, power = sympy.expand(to_sympy(term)).as_coeff_exponent(to_sympy(letter))
    if size.has(to_sympy(letter)) or not power.is_Rational:
        raise Unsolved("That is not one power of the variable.")
    return Fraction(power.p, power.q)


def _binomial(node: Node) -> tuple[Node, Node, int] | None:
    match node:
        case tree.Power(tree.Sum((first, second)), index) if (tree.as_integer(index) or 0) > 1:
            limit_degree(count := tree.as_integer(index) or 0)
            return first, second, count
    return None


def _general_terms(node: Node) -> list[Node]:
    if not (parts := _binomial(node)):
        raise Unsolved("That is not a whole power of two terms.")
    first, second, count = parts

    def term(at: int) -> Node:
        powers = ((first, count - at), (second, at))
        raised = (tree.Power(base, tree.integer(n)) if n > 1 else base for base, n in powers if n)
        return tree.Product((tree.Choose(tree.integer(count), tree.integer(at)), *raised))

    return [term(at) for at in range(count + 1)]


def _write_terms(page: Page, terms: list[Node]) -> Node:
    page.write(
        "binomial_theorem",
        "What is the general term of the expansion?",
        r"Each term of $(a + b)^n$ is $\binom{n}{r} a^{n - r} b^r$. Write those that are needed.",
        tree.add(*terms),
    )
    values = [from_sympy(sympy.expand(to_sympy(term))) for term in terms]
    page.write("evaluate", "What is each part?", "Work out each part.", tree.add(*values))
    return tree.add(*values)


def coefficient(page: Page, node: Node, letter: Symbol, power: Fraction) -> Node:
    if _binomial(node):
        terms = [term for term in _general_terms(node) if power_of(term, letter) == power]
        found = _write_terms(page, terms) if terms else tree.ZERO
    else:
        found = page.simplify(node, Form.EXPANDED)
    like = [term for term in tree.terms_of(found) if power_of(term, letter) == power]
    return from_sympy(sympy.expand(to_sympy(tree.add(*like)).subs(to_sympy(letter), 1)))


def expanded_coefficient(node: Node, letter: Symbol, power: Fraction) -> sympy.Expr:
    """From the whole expansion, for a check."""
    return sympy.expand(to_sympy(node)).coeff(to_sympy(letter), sympy.Rational(power))


@dataclass(frozen=True)
class FindTerms(Staged):
    """The terms in these powers of the variable, or with `bare` the coefficient of just one."""

    expression: Node
    powers: tuple[Fraction, ...]
    bare: bool = False
    concept = "binomial expansion"

    @property
    def letter(self) -> Symbol:
        return main_letter(self.expression)

    def _raised(self, power: Fraction) -> sympy.Expr:
        return to_sympy(self.letter) ** sympy.Rational(power)

    def statement(self) -> str:
        powers = ", ".join(f"${self.letter.name}^{{{power}}}$" for power in self.powers)
        wanted = "coefficient of" if self.bare else "terms in" if self.powers[1:] else "term in"
        return f"Find the {wanted} {powers} in the expansion of {inline(self.expression)}."

    def work(self, page: Page) -> Node:
        if self.bare:
            return coefficient(page, self.expression, self.letter, self.powers[0])
        terms = {power_of(term, self.letter): term for term in _general_terms(self.expression)}
        if not terms.keys() >= set(self.powers):
            raise Unsolved("The expansion has no such term.")
        return _write_terms(page, [terms[power] for power in self.powers])

    def confirms(self, answer: Node) -> bool:
        terms = (
            expanded_coefficient(self.expression, self.letter, power)
            * (1 if self.bare else self._raised(power))
            for power in self.powers
        )
        return is_zero(sum(terms) - to_sympy(answer))


def powers_in_order(node: Node) -> list[Fraction]:
    """The power of the variable in each term, from the first term to the last."""
    powers = [power_of(term, main_letter(node)) for term in _general_terms(node)]
    if len(set(powers)) < len(powers):
        raise Unsolved("The two terms are alike.")
    return powers


def first_terms(node: Node, count: int, order: str) -> FindTerms:
    powers = powers_in_order(node)
    powers = sorted(powers, reverse=order == "descending") if order else powers
    if not 0 < count <= min(len(powers), _MOST_TERMS):
        raise Unsolved("The expansion does not have that many terms.")
    return FindTerms(node, tuple(powers[:count]))
