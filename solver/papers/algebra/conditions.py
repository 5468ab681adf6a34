"""What a paper may say of an unknown constant. Each gives equations, and has its own check."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction

import sympy

from solver.errors import Unsolved
from solver.maths.cas import to_sympy
from solver.maths.textbook import from_sympy
from solver.notation import tree
from solver.notation.printer import inline
from solver.notation.tree import Node, Relation, Symbol
from solver.papers.algebra.expansions import coefficient, expanded_coefficient
from solver.papers.algebra.polynomials import (
    Values,
    X,
    Y,
    coefficients,
    filled,
    gap,
    is_zero,
    main_letter,
    polynomial,
)
from solver.papers.staged import Page
from solver.topics.equations.relations import on_each_side

_HIGHEST_ORDER = 8


class Condition(ABC):
    @abstractmethod
    def relations(self, page: Page) -> list[Relation]:
        """Writes the step that turns the words into these."""

    @abstractmethod
    def is_met(self, values: Values) -> bool:
        """By another route than `relations`."""


@dataclass(frozen=True)
class Remainder(Condition):
    dividend: Node
    divisor: Node
    remainder: Node = tree.ZERO

    def __str__(self) -> str:
        dividend, divisor = inline(self.dividend), inline(self.divisor)
        if self.remainder == tree.ZERO:
            return f"{divisor} is a factor of {dividend}"
        return f"{dividend} leaves {inline(self.remainder)} when divided by {divisor}"

    def relations(self, page: Page) -> list[Relation]:
        letter, found = main_letter(self.divisor), []
        divisor = polynomial(self.divisor, letter)
        if len(roots := sympy.roots(divisor)) != divisor.degree() or not roots:
            raise Unsolved("I can use the factor theorem only with different linear factors.")
        theorem = "factor" if self.remainder == tree.ZERO else "remainder"
        for root in map(from_sympy, roots):
            found.append(filled_in := _at(Relation(self.dividend, self.remainder), letter, root))
            page.write(
                f"{theorem}_theorem",
                f"Which value of {inline(letter)} makes {inline(self.divisor)} zero?",
                f"By the {theorem} theorem, put in {inline(Relation(letter, root))}.",
                filled_in,
            )
        return found

    def is_met(self, values: Values) -> bool:
        top, bottom, left = (
            to_sympy(filled(part, values)) for part in (self.dividend, self.divisor, self.remainder)
        )
        return is_zero(sympy.rem(top, bottom, to_sympy(main_letter(self.divisor))) - left)


def _at(equation: Relation, letter: Symbol, value: Node) -> Relation:
    return on_each_side(equation, lambda side: filled(side, {letter: value}))


@dataclass(frozen=True)
class Fits(Condition):
    """A root of an equation, or a point of a curve."""

    equation: Relation
    at: tuple[tuple[Symbol, Node], ...]

    def __str__(self) -> str:
        return f"{inline(self.equation)} holds when {self._values}"

    @property
    def _values(self) -> str:
        return " and ".join(inline(Relation(*pair)) for pair in self.at)

    def relations(self, page: Page) -> list[Relation]:
        line = on_each_side(self.equation, lambda side: filled(side, dict(self.at)))
        hint = "Which values must fit the equation?"
        page.write("substitute", hint, f"Put in {self._values}.", line)
        return [line]

    def is_met(self, values: Values) -> bool:
        at = {to_sympy(letter): to_sympy(filled(value, values)) for letter, value in self.at}
        return is_zero(to_sympy(filled(gap(self.equation), values)).subs(at))


@dataclass(frozen=True)
class Gradient(Condition):
    formula: Node
    at: Node  # a value of x, or x itself where that is what is wanted
    gradient: Node

    def __str__(self) -> str:
        where = "" if self.at == X else f" at {inline(Relation(X, self.at))}"
        return (
            f"the gradient of {inline(Relation(Y, self.formula))}{where} is {inline(self.gradient)}"
        )

    def relations(self, page: Page) -> list[Relation]:
        line = _at(Relation(page.differentiate(self.formula, X), self.gradient), X, self.at)
        text = f"The derivative is the gradient, which is {inline(self.gradient)}."
        page.write("gradient", "What does the derivative tell you?", text, line)
        return [line]

    def is_met(self, values: Values) -> bool:
        x = to_sympy(X)
        constants = {letter: value for letter, value in values.items() if letter != X}
        slope = to_sympy(filled(self.formula, constants)).diff(x)
        at, wanted = (to_sympy(filled(part, values)) for part in (self.at, self.gradient))
        return is_zero(slope.subs(x, at) - wanted)


class Turns(Gradient):
    """A stationary point at which the first derivative that is not zero is of even order."""

    def is_met(self, values: Values) -> bool:
        x, at = to_sympy(X), to_sympy(filled(self.at, values))
        constants = {letter: value for letter, value in values.items() if letter != X}
        height = to_sympy(filled(self.formula, constants))
        for order in range(1, _HIGHEST_ORDER + 1):
            if not is_zero(size := height.diff(x, order).subs(x, at)):
                return order % 2 == 0 and bool(size.is_real and size.is_number)
        return False


class Nature(Enum):
    """The sign of the discriminant, and how many real roots that allows."""

    EQUAL = "=", "equal roots", (1,)
    DISTINCT = ">", "two different real roots", (2,)
    NONE = "<", "no real roots", (0,)
    REAL = "≥", "real roots", (1, 2)


_MEETINGS = {Nature.EQUAL: "touch", Nature.DISTINCT: "meet twice", Nature.NONE: "do not meet"}


@dataclass(frozen=True)
class Roots(Condition):
    equation: Relation
    nature: Nature
    curves: tuple[Relation, ...] = ()  # whose meeting gives the equation

    def __str__(self) -> str:
        if self.curves:
            return f"{' and '.join(map(inline, self.curves))} {_MEETINGS[self.nature]}"
        return f"{inline(self.equation)} has {self.nature.value[1]}"

    @property
    def leading(self) -> Node:
        """It is a quadratic only while this is not zero."""
        return coefficients(gap(self.equation), main_letter(self.equation), 2)[0]

    def relations(self, page: Page) -> list[Relation]:
        if self.curves:
            text = "Where they meet, both equations hold."
            page.write("equate", "How do you find where they meet?", text, self.equation)
        a, b, c = coefficients(gap(self.equation), main_letter(self.equation), 2)
        sign, words, _ = self.nature.value
        four_ac = tree.Product((tree.integer(4), a, c))
        line = Relation(
            tree.Sum((tree.Power(b, tree.TWO), tree.Negative(four_ac))), tree.ZERO, sign
        )
        page.write(
            "discriminant",
            f"What is true of the discriminant of a quadratic with {words}?",
            f"The coefficients are {inline(a)}, {inline(b)} and {inline(c)}. "
            f"For {words}, {inline(Relation(_DISCRIMINANT, tree.ZERO, sign))}.",
            line,
        )
        return [line]

    def is_met(self, values: Values) -> bool:
        quadratic = polynomial(filled(gap(self.equation), values), main_letter(self.equation))
        real = [root for root in sympy.roots(quadratic) if sympy.simplify(root).is_real]
        return quadratic.degree() == 2 and len(real) in self.nature.value[2]


_DISCRIMINANT = tree.Sum(
    (
        tree.Power(Symbol("b"), tree.TWO),
        tree.Negative(tree.Product((tree.integer(4), Symbol("a"), Symbol("c")))),
    )
)


@dataclass(frozen=True)
class RootsMake(Condition):
    """The sum of a quadratic's roots, or their product."""

    quadratic: Node
    is_sum: bool
    value: Node

    def __str__(self) -> str:
        total = "sum" if self.is_sum else "product"
        return f"the {total} of the zeros of {inline(self.quadratic)} is {inline(self.value)}"

    def relations(self, page: Page) -> list[Relation]:
        a, b, c = coefficients(self.quadratic, main_letter(self.quadratic), 2)
        line = Relation(tree.Quotient(tree.negate(b) if self.is_sum else c, a), self.value)
        text = r"The roots add up to $-\frac{b}{a}$, and their product is $\frac{c}{a}$."
        page.write("sum_and_product", "What do the coefficients say of the roots?", text, line)
        return [line]

    def is_met(self, values: Values) -> bool:
        quadratic = polynomial(filled(self.quadratic, values), main_letter(self.quadratic), 2)
        made = (sympy.Add if self.is_sum else sympy.Mul)(*sympy.roots(quadratic, multiple=True))
        return is_zero(made - to_sympy(filled(self.value, values)))


def meeting(first: Relation, second: Relation) -> Relation:
    """The equation in x whose roots are where a line and a curve meet."""
    for line, curve in ((first, second), (second, first)):
        if Y in tree.symbols(line) and polynomial(gap(line), Y).degree() == 1:
            slope, rest = polynomial(gap(line), Y).all_coeffs()
            if slope.is_number:
                return _at(curve, Y, from_sympy(sympy.expand(-rest / slope)))
    raise Unsolved("I need one of the two equations to give y.")


@dataclass(frozen=True)
class Coefficient(Condition):
    expression: Node
    power: Fraction
    value: Node

    def __str__(self) -> str:
        power = f"${main_letter(self.expression).name}^{{{self.power}}}$"
        return f"the coefficient of {power} in {inline(self.expression)} is {inline(self.value)}"

    def relations(self, page: Page) -> list[Relation]:
        found = coefficient(page, self.expression, main_letter(self.expression), self.power)
        line = Relation(found, self.value)
        page.write(
            "coefficient", "What must the coefficient be?", "Use the given coefficient.", line
        )
        return [line]

    def is_met(self, values: Values) -> bool:
        letter = main_letter(self.expression)
        found = expanded_coefficient(filled(self.expression, values), letter, self.power)
        return is_zero(found - to_sympy(filled(self.value, values)))


@dataclass(frozen=True)
class Identity(Condition):
    equation: Relation
    letter: Symbol

    def __str__(self) -> str:
        return f"{inline(self.equation)} for every {inline(self.letter)}"

    def relations(self, page: Page) -> list[Relation]:
        left, right = (
            sympy.fraction(sympy.together(to_sympy(s))) for s in self.equation.children()
        )
        shared = sympy.gcd(left[1], right[1])
        sides = [
            polynomial(from_sympy(sympy.cancel(top * bottom / shared)), self.letter)
            for top, bottom in ((left[0], right[1]), (right[0], left[1]))
        ]
        line = Relation(from_sympy(sides[0].as_expr()), from_sympy(sides[1].as_expr()))
        page.write("expand", "What is each side, multiplied out?", "Multiply out both sides.", line)
        pairs = [
            [side.nth(power) for side in sides]
            for power in range(max(s.degree() for s in sides) + 1)
        ]
        found = [Relation(from_sympy(a), from_sympy(b)) for a, b in reversed(pairs) if a != b]
        if not found:
            raise Unsolved("That is true whatever the letters are.")
        page.write(
            "compare_coefficients",
            "If the sides are always equal, what must match?",
            f"The coefficients of each power of {inline(self.letter)} must match.",
            tree.listed(*found),
        )
        return found

    def is_met(self, values: Values) -> bool:
        return is_zero(to_sympy(filled(gap(self.equation), values)))


@dataclass(frozen=True)
class Parallel(Condition):
    """Two linear equations with no solution or, if they are the `same` line, endlessly many."""

    first: Relation
    second: Relation
    same: bool

    def __str__(self) -> str:
        count = "infinitely many solutions" if self.same else "no solution"
        return f"{inline(self.first)} and {inline(self.second)} have {count}"

    def _rows(self, values: Values) -> list[list[sympy.Expr]]:
        letters = [to_sympy(X), to_sympy(Y)]
        gaps = [sympy.expand(to_sympy(filled(gap(e), values))) for e in (self.first, self.second)]
        try:
            sizes, constants = sympy.linear_eq_to_matrix(gaps, letters)
        except ValueError:
            raise Unsolved("That needs two linear equations.") from None
        return list(sizes.row_join(constants).tolist())

    def relations(self, page: Page) -> list[Relation]:
        top, bottom = ([*map(from_sympy, row)] for row in self._rows({}))
        found = [
            Relation(tree.Product((top[0], bottom[at])), tree.Product((bottom[0], top[at])))
            for at in ((1, 2) if self.same else (1,))
        ]
        parts = (
            "coefficients and the constants"
            if self.same
            else "coefficients, but not the constants,"
        )
        text = f"The {parts} must be in one ratio. Cross-multiply."
        page.write("ratios", "How must the two lines lie?", text, tree.listed(*found))
        return found

    def is_met(self, values: Values) -> bool:
        rows = sympy.Matrix(self._rows(values))
        return bool(rows[:, :2].rank() == 1 and rows.rank() == (1 if self.same else 2))
