""" "Show that…", a formula's subject, and what follows from a quadratic's roots."""

from dataclasses import dataclass

import sympy
from sympy.polys.polyfuncs import symmetrize

from solver.errors import Unsolved
from solver.maths import numeric
from solver.maths.cas import to_sympy
from solver.maths.textbook import from_sympy
from solver.notation import tree
from solver.notation.parser import parse
from solver.notation.printer import inline
from solver.notation.tree import Node, Relation, Symbol
from solver.papers.algebra.conditions import Remainder
from solver.papers.algebra.constants import Facts, FindValues, solutions
from solver.papers.algebra.functions import meaning, written_out
from solver.papers.algebra.polynomials import (
    X,
    coefficients,
    filled,
    is_zero,
    main_letter,
    polynomial,
)
from solver.papers.staged import Page, Staged, worked_out
from solver.topics.equations.problems import SolveEquation
from solver.topics.expressions.problems import Form

ROOTS = Symbol("alpha"), Symbol("beta")


@dataclass(frozen=True)
class Show(Staged):
    """Works the first expression until it is the second."""

    expression: Node
    result: Node
    facts: Facts

    def statement(self) -> str:
        return f"Show that {inline(Relation(self.expression, self.result))}{self.facts}."

    @property
    def wants_a_form(self) -> bool:
        return True

    def work(self, page: Page) -> Node:
        page.values = solutions(page, self.facts)
        line = filled(written_out(page, self.expression, self.facts.functions, []), page.values[0])
        forms = {tree.Mixed: Form.MIXED, tree.Sum: Form.EXPANDED}
        form = forms.get(type(self.result), Form.SIMPLEST)
        if page.values[1:] or not self.confirms(self.result, page):
            raise Unsolved("I can't show that: the two are not equal.")
        line = page.simplify(
            line, form if tree.symbols(line) or form is Form.MIXED else Form.SIMPLEST
        )
        if line != self.result and page.quietly(self.result) != line:
            raise Unsolved("The two are equal, but I can't work from one to the other.")
        return self.result

    def confirms(self, answer: Node, page: Page | None = None) -> bool:
        values = (page or worked_out(self)[0]).values[0]
        question = filled(meaning(self.expression, self.facts.functions), values)
        return bool(numeric.equivalent(question, answer))


@dataclass(frozen=True)
class FindRemainder(Staged):
    """`value` finds the polynomial's value where the divisor is zero, or shows that it is 0."""

    dividend: Node
    divisor: Node
    value: FindValues | Show
    concept = "remainder theorem"

    def statement(self) -> str:
        dividend, divisor = inline(self.dividend), inline(self.divisor)
        if isinstance(self.value, Show):
            return f"Show that {divisor} is a factor of {dividend}{self.value.facts}."
        return f"Find the remainder when {dividend} is divided by {divisor}{self.value.facts}."

    def work(self, page: Page) -> Node:
        line = self.value.expression if isinstance(self.value, Show) else self.value.wanted[0]
        text = f"The remainder is the value where {inline(self.divisor)} is zero."
        page.write("remainder_theorem", "Which value makes the divisor zero?", text, line)
        return self.value.work(page)

    def confirms(self, answer: Node) -> bool:
        division = Remainder(self.dividend, self.divisor, answer)
        return all(map(division.is_met, worked_out(self)[0].values))


@dataclass(frozen=True)
class Rearrange(Staged):
    """For a letter that is not negative, so that a square root has one sign."""

    equation: Relation
    letter: Symbol
    is_said: bool = False  # whether the question says that it is positive
    concept = "changing the subject"

    def statement(self) -> str:
        return f"Make {inline(self.letter)}, not negative, the subject of {inline(self.equation)}."

    @property
    def wants_a_form(self) -> bool:
        return True

    def work(self, page: Page) -> Node:
        match page.do(SolveEquation(self.equation, self.letter)):
            case Relation(letter, tree.PlusMinus(root), "="):
                page.guesses += ["I took it to be positive, as a measurement."] * (not self.is_said)
                return Relation(letter, root)
            case Relation() as line:
                return line
        raise Unsolved("I can't tell which solution is the positive one.")

    def confirms(self, answer: Node) -> bool:
        """The stage's own check has put each root back into the formula."""
        found = parse(worked_out(self)[0].stages[0][1]).node
        return answer in (found, tree.each_sign(found)[-1])


@dataclass(frozen=True)
class OfRoots(Staged):
    """An expression that is unchanged when the two roots change places."""

    quadratic: Node
    roots: tuple[Node, ...]
    wanted: Node
    concept = "roots of a quadratic"

    def statement(self) -> str:
        roots = " and ".join(map(inline, self.roots))
        return (
            f"Find {inline(self.wanted)}, where {roots} are the zeros of {inline(self.quadratic)}."
        )

    def work(self, page: Page) -> Node:
        a, b, c = coefficients(self.quadratic, main_letter(self.quadratic), 2)
        names = [tree.Sum(self.roots), tree.Product(self.roots)]
        values = [page.quietly(tree.Quotient(top, a)) for top in (tree.negate(b), c)]
        page.write(
            "sum_and_product",
            "What do the coefficients tell you about the roots?",
            r"The roots add up to $-\frac{b}{a}$, and their product is $\frac{c}{a}$.",
            tree.listed(*map(Relation, names, values)),
        )
        stand_ins = [Symbol("S"), Symbol("P")]
        sides = []
        for side in sympy.fraction(sympy.together(to_sympy(self.wanted))):
            try:
                found, rest, _ = symmetrize(
                    side,
                    *map(to_sympy, self.roots),
                    formal=True,
                    symbols=[*map(to_sympy, stand_ins)],
                )
            except sympy.PolynomialError:
                rest = side
            if rest != 0:
                raise Unsolved("That depends on which root is which.")
            sides.append(from_sympy(found))
        formula = sides[0] if sides[1] == tree.ONE else tree.Quotient(sides[0], sides[1])
        if not isinstance(formula, Symbol):
            line = Relation(self.wanted, filled(formula, dict(zip(stand_ins, names, strict=True))))
            page.write(
                "rewrite", "Can you write it with the sum and the product?", "Rewrite it.", line
            )
        result = page.simplify(filled(formula, dict(zip(stand_ins, values, strict=True))))
        if tree.symbols(result) - tree.symbols(self.quadratic):
            raise Unsolved("That is not enough to find every letter.")
        return result

    def confirms(self, answer: Node) -> bool:
        roots = sympy.roots(polynomial(self.quadratic, main_letter(self.quadratic)), multiple=True)
        value = to_sympy(self.wanted).subs(zip(map(to_sympy, self.roots), roots, strict=True))
        return is_zero(value - to_sympy(answer))


@dataclass(frozen=True)
class QuadraticWith(Staged):
    """The one that starts x², whose roots have this sum and product."""

    total: Node
    product: Node
    concept = "roots of a quadratic"

    def statement(self) -> str:
        total, product = inline(self.total), inline(self.product)
        return f"Find a quadratic whose zeros have sum {total} and product {product}."

    def work(self, page: Page) -> Node:
        middle = tree.Negative(tree.Product((self.total, X)))
        line = tree.Sum((tree.Power(X, tree.TWO), middle, self.product))
        text = r"It is $x^2 - (\text{sum})x + \text{product}$, or any multiple of that."
        page.write("sum_and_product", "How do the zeros give the coefficients?", text, line)
        return page.simplify(line)

    def confirms(self, answer: Node) -> bool:
        first, second = sympy.roots(polynomial(answer, X, 2), multiple=True)
        gaps = first + second - to_sympy(self.total), first * second - to_sympy(self.product)
        return all(map(is_zero, gaps))
