"""Lists the whole numbers with some properties, and picks or counts among them."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import StrEnum
from itertools import islice

import sympy

from solver.errors import Unsolved
from solver.maths import numeric
from solver.notation import tree
from solver.notation.printer import inline
from solver.notation.tree import Node
from solver.papers.number.properties import KINDS, Property, has_whole_root, satisfying
from solver.papers.staged import Page, Staged
from solver.topics.equations.problems import SolveInequality
from solver.topics.expressions.problems import FindCommon, Form

_MOST_TRIED = 20_000
_MOST_SHOWN = 30


class Pick(StrEnum):
    ALL = "the integers that are"
    ONLY = "the {} of the integers that are"
    SMALLEST = "the smallest integer that is"
    LARGEST = "the largest integer that is"
    FIRST = "the first {} integers that are"
    NTH = "number {} among the integers that are"


_STARTS = {Pick.LARGEST: "Count down to the first", Pick.SMALLEST: "Count up to the first"}


class Total(StrEnum):
    NONE = ""
    COUNT = "the number of "
    SUM = "the sum of "
    PRODUCT = "the product of "


_TOTALS: dict[Total, Callable[[list[int]], int]] = {
    Total.COUNT: len,
    Total.SUM: sum,
    Total.PRODUCT: math.prod,
}


@dataclass(frozen=True)
class Select(Staged):
    properties: tuple[Property, ...]
    pick: Pick = Pick.ALL
    count: int = 1
    total: Total = Total.NONE
    inequality: Node | None = None
    concept = "whole numbers"

    def statement(self) -> str:
        said = [each.words for each in self.properties]
        said += [f"a solution of {inline(self.inequality)}"] if self.inequality else []
        pick = self.pick.format(self.count).replace("1 of the integers that are", "integer that is")
        return f"Find {self.total}{pick} {' and '.join(said)}."

    def _with_inequality(self, page: Page) -> tuple[Property, ...]:
        if not self.inequality:
            return self.properties
        (letter,) = tree.symbols(self.inequality)
        solved, sides = self.inequality, self.inequality.children()
        if not all(side == letter or tree.as_integer(side) is not None for side in sides):
            solved = page.do(SolveInequality(self.inequality, letter))
        return (*self.properties, satisfying("a solution", self.inequality, solved, letter))

    def _found(
        self, properties: tuple[Property, ...], fits: Callable[[int], bool], margin: int
    ) -> list[int]:
        low, high = max(p.low for p in properties), min(p.high for p in properties)
        start, end, sign = (high, low, -1) if self.pick is Pick.LARGEST else (low, high, 1)
        takes_all = self.pick in (Pick.ALL, Pick.ONLY)
        if math.isinf(start) or (takes_all and math.isinf(end)):
            raise Unsolved("There is no end to those numbers.")
        first = round(start) - sign * margin
        last = first + sign * 10**12 if math.isinf(end) else round(end) + sign * (margin + 1)
        tried: Iterable[int] = range(first, last, sign)
        stepping = max(properties, key=lambda each: each.step)
        if stepping.step > 1:
            first = next(
                n
                for n in range(first, first + sign * 3 * stepping.step, sign)
                if stepping.confirms(n)
            )
            tried = range(first, last, sign * stepping.step)
        found = (n for n in islice(tried, _MOST_TRIED) if fits(n))
        numbers = list(found if takes_all else islice(found, self.count))
        is_cut_short = takes_all and next(islice(tried, _MOST_TRIED, None), None) is not None
        if is_cut_short or (not takes_all and len(numbers) < self.count):
            raise Unsolved("I can't find those numbers by listing.")
        return numbers

    def work(self, page: Page) -> Node:
        properties = self._with_inequality(page)
        found = self._found(
            properties, lambda n: all(p.low <= n <= p.high and p.fits(n) for p in properties), 0
        )
        if not found or (self.pick is Pick.ONLY and len(found) != self.count):
            raise Unsolved("That does not describe as many numbers as it asks for.")
        if len(found) > _MOST_SHOWN and self.total is Total.NONE:
            raise Unsolved("Those are too many to list.")
        shown = [*map(tree.integer, found)]
        shown = [*shown[:3], tree.DOTS, shown[-1]] if len(found) > _MOST_SHOWN else shown
        start = _STARTS.get(self.pick, "List, in order, each")
        text = f"{start} integer that is {' and '.join(each.words for each in properties)}."
        page.write("list", "Which numbers could it be?", text, tree.listed(*shown))
        return self._answer(found)

    def _answer(self, found: list[int]) -> Node:
        found = found[-1:] if self.pick is Pick.NTH else found
        if self.total is Total.PRODUCT and len(found) > _MOST_SHOWN:
            raise Unsolved("Those are too many to multiply.")
        return tree.listed(
            *map(tree.integer, [_TOTALS[self.total](found)] if self.total else found)
        )

    def confirms(self, answer: Node) -> bool:
        """An inequality is tried as it was given, and a little beyond the ends of its solution."""
        properties = self._with_inequality(Page())

        def fits(n: int) -> bool:
            return all(p.low <= n for p in self.properties) and all(
                p.confirms(n) for p in properties
            )

        return answer == self._answer(self._found(properties, fits, 2 * bool(self.inequality)))


@dataclass(frozen=True)
class Common(Staged):
    """The greatest divisor that leaves these remainders, or the least multiple that does."""

    numbers: tuple[Node, ...]
    multiple: bool
    remainders: tuple[int, ...] = ()
    concept = "factors and multiples"

    def statement(self) -> str:
        numbers = inline(tree.Listing(self.numbers))
        left = f", leaving {', '.join(map(str, self.remainders))}" if self.remainders else ""
        wanted = (
            "least number that is divided by" if self.multiple else "greatest number that divides"
        )
        return f"Find the {wanted} each of {numbers}{left}."

    def work(self, page: Page) -> Node:
        sizes = [page.number(node) for node in self.numbers]
        if len(sizes) < 2 or any(size % 1 or size < 1 for size in sizes):
            raise Unsolved("That needs whole numbers.")
        if self.remainders and not self.multiple:
            sizes = [size - left for size, left in zip(sizes, self.remainders, strict=True)]
            hint, text = "Which numbers does it divide exactly?", "Take away the remainders."
            page.write(
                "remainders", hint, text, tree.listed(*(tree.integer(int(n)) for n in sizes))
            )
        if min(sizes) < 1:
            raise Unsolved("A remainder is too large.")
        found = page.do(FindCommon(tuple(tree.integer(int(n)) for n in sizes), self.multiple))
        if self.remainders and self.multiple:
            found = tree.Sum((found, tree.integer(self.remainders[0])))
            page.write("remainders", "What must be left over?", "Add the remainder.", found)
        return page.simplify(found)

    def confirms(self, answer: Node) -> bool:
        sizes, found = (
            [int(numeric.exact(n, {})) for n in self.numbers],
            tree.as_integer(answer) or 0,
        )
        left = self.remainders or (0,) * len(sizes)
        if self.multiple:
            return found == math.lcm(*sizes) + left[0] and left[0] < min(sizes)
        return found == math.gcd(*map(int.__sub__, sizes, left)) and found > max(left)


@dataclass(frozen=True)
class MakePower(Staged):
    """The least number by which to multiply or divide, to get a square or a cube."""

    number: Node
    index: int
    divide: bool = False
    concept = "prime factors"

    def statement(self) -> str:
        verb, kind = (
            "divided" if self.divide else "multiplied",
            "square" if self.index == 2 else "cube",
        )
        return f"Find the least number by which {inline(self.number)} is {verb} to give a {kind}."

    def work(self, page: Page) -> Node:
        number = page.number(self.number)
        if number % 1 or not 1 < number < 10**9:
            raise Unsolved("That needs a whole number.")
        page.simplify(tree.integer(int(number)), Form.PRIMES)
        indices = sympy.factorint(int(number)).items()
        extra = [p for p, n in indices for _ in range((n if self.divide else -n) % self.index)]
        line = tree.multiply(*map(tree.integer, extra))
        verb = "take out" if self.divide else "put in"
        text = f"Every index must be a multiple of {self.index}, so {verb} these."
        page.write("indices", "What is true of the indices of such a number?", text, line)
        return page.simplify(line)

    def confirms(self, answer: Node) -> bool:
        number = int(numeric.exact(self.number, {}))
        tried = sympy.divisors(number if self.divide else number ** (self.index - 1))
        results = ((k, number // k if self.divide else number * k) for k in tried)
        least: int = next(k for k, result in results if has_whole_root(result, self.index))
        return tree.as_integer(answer) == least


@dataclass(frozen=True)
class IsPrime(Staged):
    number: int
    concept = "prime numbers"

    def statement(self) -> str:
        return f"Is ${self.number}$ a prime number?"

    def work(self, page: Page) -> Node:
        tried = [n for n in range(2, math.isqrt(self.number) + 1) if KINDS["prime"].fits(n)]
        hint = "Which primes must you try to divide it by?"
        if factor := next((n for n in tried if self.number % n == 0), None):
            line = rf"{self.number} = {factor} \times {self.number // factor}"
            page.write("trial_division", hint, f"It divides by {factor}.", line)
        else:
            line = rf"{self.number} = 1 \times {self.number}"
            page.write("trial_division", hint, "No prime up to its square root divides it.", line)
        return tree.Phrase("no" if factor else "yes")

    def confirms(self, answer: Node) -> bool:
        return bool(sympy.isprime(self.number)) == (answer == tree.Phrase("yes"))
