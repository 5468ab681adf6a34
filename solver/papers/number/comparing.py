"""Ordering numbers, the value of a digit, and estimates."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from solver.errors import Unsolved
from solver.maths import cas, numeric
from solver.maths.rounding import Rounding, rounded
from solver.maths.terms import decimal_places, rational
from solver.notation import tree
from solver.notation.printer import inline
from solver.notation.tree import Node
from solver.papers.staged import Page, Staged
from solver.topics.expressions.problems import Form
from solver.topics.school.functions.digits import place_name

_ONE_FIGURE = Rounding(1, significant=True)


def _decimal(node: Node, figures: int) -> Node:
    near = rounded(numeric.evaluate(node), Rounding(figures, significant=True))
    return rational(numeric.exact(near, {}), decimal=True)


@dataclass(frozen=True)
class Order(Staged):
    """All the numbers or `only_first`, by size or by their distance from `near`."""

    numbers: tuple[Node, ...]
    descending: bool = False
    only_first: bool = False
    near: Node | None = None
    concept = "ordering numbers"

    def statement(self) -> str:
        numbers, end = (
            inline(tree.Listing(self.numbers)),
            "largest" if self.descending else "smallest",
        )
        if self.near:
            return f"Find which of {numbers} is closest to {inline(self.near)}."
        return (
            f"Find the {end} of {numbers}."
            if self.only_first
            else f"Put {numbers} in order, {end} first."
        )

    def _size(self, node: Node) -> Node:
        return tree.Absolute(tree.Sum((node, tree.Negative(self.near)))) if self.near else node

    def work(self, page: Page) -> Node:
        sizes = [*map(self._size, self.numbers)]
        if None in map(numeric.real_value, sizes):
            raise Unsolved("That needs real numbers.")
        order = sorted(
            self.numbers, key=lambda n: numeric.evaluate(self._size(n)), reverse=self.descending
        )
        figures = next(
            (n for n in range(4, 12) if len({_decimal(s, n) for s in sizes}) == len(sizes)), 4
        )
        if (self.only_first or self.near) and numeric.close(
            *(numeric.evaluate(self._size(n)) for n in order[:2])
        ):
            raise Unsolved("Two of those are equal.")
        decimals = [_decimal(size, figures) for size in sizes]
        if self.near or decimals != sizes:
            what = f"its distance from {inline(self.near)}" if self.near else "it"
            text = f"For each number, write {what} as a decimal, rounded if need be."
            page.write(
                "as_decimals",
                "In which form are they easy to compare?",
                text,
                tree.listed(*decimals),
            )
        page.write(
            "order",
            "Which place do you compare first?",
            "Compare signs, and then each place from the left.",
            tree.listed(*order),
        )
        return order[0] if self.only_first or self.near else tree.listed(*order)

    def confirms(self, answer: Node) -> bool:
        pairs = (
            pairwise(answer.children())
            if isinstance(answer, tree.Listing)
            else ((answer, n) for n in self.numbers)
        )
        gaps = (tree.Sum((self._size(b), tree.Negative(self._size(a)))) for a, b in pairs)
        return all(cas.sign(gap) in (0, -1 if self.descending else 1) for gap in gaps)


@dataclass(frozen=True)
class DigitValue(Staged):
    """Its place value or, with `less_face`, that less the digit itself."""

    number: tree.Number
    digit: int
    less_face: bool = False
    concept = "place value"

    def statement(self) -> str:
        less = ", less its face value" * self.less_face
        return f"Find the value of the digit ${self.digit}$ in {inline(self.number)}{less}."

    def work(self, page: Page) -> Node:
        places = decimal_places(self.number.value) or 0
        digits = str(int(self.number.value * 10**places))
        if digits.count(str(self.digit)) != 1 or not self.digit:
            raise Unsolved("That digit is not in the number just once.")
        power = len(digits) - 1 - digits.index(str(self.digit)) - places
        if not -4 <= power <= 6:
            raise Unsolved("I can't name that place.")
        line: Node = tree.Product(
            (tree.integer(self.digit), rational(Fraction(10) ** power, decimal=True))
        )
        page.write(
            "place_value",
            "Which column is the digit in?",
            f"It is in the {place_name(power)} column.",
            line,
        )
        return page.simplify(
            tree.Sum((line, tree.integer(-self.digit))) if self.less_face else line
        )

    def confirms(self, answer: Node) -> bool:
        column = (numeric.exact(answer, {}) + self.digit * self.less_face) / self.digit
        return (
            str(column).strip("0") in ("1", "1/1")
            and self.number.value // column % 10 == self.digit
        )


@dataclass(frozen=True)
class Estimate(Staged):
    calculation: Node
    concept = "estimation"

    def statement(self) -> str:
        return f"Estimate {inline(self.calculation)}, with each number to 1 significant figure."

    def _with(self, node: Node, rounding: Callable[[Fraction], Fraction]) -> Node:
        match node:
            case tree.Number(value) if value:
                return rational(rounding(value), decimal=True)
            case tree.Power(base, index) if tree.as_integer(index) is not None:
                return tree.Power(self._with(base, rounding), index)
            case (
                tree.Sum()
                | tree.Product()
                | tree.Quotient()
                | tree.Negative()
                | tree.Root()
                | tree.Percent()
            ):
                return node.with_children(self._with(child, rounding) for child in node.children())
        raise Unsolved("I can't tell how that is to be rounded.")

    def work(self, page: Page) -> Node:
        line = self._with(
            self.calculation,
            lambda n: numeric.exact(rounded(numeric.evaluate(rational(n)), _ONE_FIGURE), {}),
        )
        if line == self.calculation:
            raise Unsolved("There is nothing to round.")
        page.write(
            "round",
            "What is each number to one significant figure?",
            "Round each number to 1 significant figure.",
            line,
        )
        return rational(page.number(line), decimal=True)

    def confirms(self, answer: Node) -> bool:
        def nearest(value: Fraction) -> Fraction:
            options = (
                digit * Fraction(10) ** power for digit in range(1, 10) for power in range(-15, 15)
            )
            return min(options, key=lambda option: (abs(option - value), -option))

        return bool(numeric.equivalent(self._with(self.calculation, nearest), answer))


@dataclass(frozen=True)
class Calculate(Staged):
    """A calculation that was said in words."""

    words: str
    method: str  # the sentence that leads to the calculation
    calculation: Node
    form: Form = Form.SIMPLEST
    concept = "arithmetic"

    def statement(self) -> str:
        return self.words

    @property
    def wants_a_form(self) -> bool:
        return self.form is not Form.SIMPLEST

    def work(self, page: Page) -> Node:
        page.write("translate", "Which calculation gives that?", self.method, self.calculation)
        return page.simplify(self.calculation, self.form)

    def confirms(self, answer: Node) -> bool:
        return bool(numeric.equivalent(self.calculation, answer))
