"""Turns what the grammar matched into the tree, and notes each place where it had to guess."""

import math
import unicodedata
from fractions import Fraction
from itertools import pairwise

from lark import Token

from solver.limits import limit_digits
from solver.notation import tree
from solver.notation.letters import symbol
from solver.notation.operators import Operators
from solver.notation.recurring import read_recurring
from solver.notation.scopes import fault
from solver.notation.structures import Structures
from solver.notation.tree import Node

_ROOT_INDEX = {"√": 2, "sqrt": 2, "∛": 3, "cbrt": 3, "∜": 4}
_CONSTANTS: dict[str, Node] = {
    **dict.fromkeys(("π", "pi"), tree.PI),
    **dict.fromkeys(("∞", "inf", "infty", "infinity"), tree.INFINITY),
    **dict.fromkeys(("...", "…", "dots", "ldots", "cdots"), tree.DOTS),
    **dict.fromkeys(("∅", "emptyset", "varnothing"), tree.Set(())),
    **dict.fromkeys(("ℝ", "mathbb{R}"), tree.ALL_NUMBERS),
}


class Builder(Structures, Operators):
    def __init__(self) -> None:
        super().__init__()
        self._typed_roots: list[Node] = []

    def sum(self, first: Node, *rest: Token | Node) -> Node:
        total = tree.Sum((first, *(self.sign(sign, term) for sign, term in pairs(rest))))
        if widened := self._widened(total):
            return widened
        percentages = [isinstance(_unsigned(term), tree.Percent) for term in total.terms]
        # 50 + 10% is 55 in a shop and 50.1 on paper.
        return self._guess(total) if any(percentages) and not all(percentages) else total

    def sign(self, sign: Token, operand: Node) -> Node:
        if sign == "+":
            return operand
        return tree.Negative(operand) if sign == "-" else tree.PlusMinus(operand)

    def product(self, left: Node, *rest: Token | Node) -> Node:
        for operator, right in pairs(rest):
            if operator.type == "DIVIDE":
                left = tree.Quotient(left, right, inline=True)
                if isinstance(_unsigned(right), tree.Product):  # 6 ÷ 2(1 + 2)
                    self._guess(left)
            else:
                after_division = isinstance(left, tree.Quotient) and left.inline
                left = tree.multiply(*tree.factors_of(left), *tree.factors_of(right))
                if operator == "of" and after_division:  # some schools do "of" before ÷
                    self._guess(left)
        return self._guess(quotient) if (quotient := _scientific_quotient(left)) else left

    def ratio(self, first: Node, *rest: Token | Node) -> Node:
        """Slashes without spaces bind first, so that `1/2 / 3/4` divides two fractions."""
        groups = [first]
        for slash, right in pairs(rest):
            if slash.type == "SPACED_SLASH":
                groups.append(right)
            else:
                groups[-1] = self._divide(groups[-1], right)
        result = groups[0]
        for group in groups[1:]:
            result = self._divide(result, group)
        two_fractions = len(groups) == 2 and all(map(_is_plain_fraction, groups))
        return self._guess(result) if len(rest) > 2 and not two_fractions else result

    def _divide(self, top: Node, bottom: Node) -> Node:
        quotient = tree.Quotient(top, bottom)
        match _unsigned(top), _unsigned(bottom):
            case tree.Number(), tree.Product((tree.Number() as number, *others)):  # 1/2x
                number_below = tree.Negative(number) if bottom != _unsigned(bottom) else number
                return self._guess(tree.multiply(tree.Quotient(top, number_below), *others))
            case tree.Function() | tree.Log() as function, tree.Number() if self._is_open(function):
                return self._guess(quotient)  # sin x/2
            case tree.Number(), tree.Percent(tree.Number() as number):  # 1/2%
                return self._guess(tree.Percent(tree.Quotient(top, number)))
            case _, tree.Product():  # x/2y
                return self._guess(quotient)
            case tree.Power(base, exponent), tree.Number() if (
                not tree.symbols(base) and tree.as_integer(exponent) is not None
            ):  # 8^2/3
                return self._guess(quotient)
            case tree.Power(_, tree.ONE | tree.Negative(tree.ONE)), tree.Number():  # x^1/2
                return self._guess(quotient)
            case tree.Root(tree.Number(radicand)) as root, tree.Number() if self._is_open_root(
                root
            ) and _is_square(radicand):  # √9/16, though √3/2 is plain enough
                return self._guess(quotient)
        return quotient

    def run(self, *factors: Node) -> Node:
        match factors:
            case (tree.Number() as whole, tree.Percent(tree.Quotient() as part)) if _is_mixed(
                whole, part
            ):  # 33⅓%
                return tree.Percent(self.run(whole, part))
            case (tree.Number() as whole, tree.Quotient() as part, *others) if _is_mixed(
                whole, part
            ):
                numbers = [tree.as_integer(n) or 0 for n in (whole, *part.children())]
                mixed = tree.multiply(tree.Mixed(*numbers), *others)
                return mixed if numbers[1] < numbers[2] else self._guess(mixed)
        product = tree.Product(factors)
        for before, after in pairwise(factors):
            match before, after:
                case tree.Power(tree.Number() | tree.Constant("e"), tree.Number()), tree.Symbol():
                    self._guess(product)  # 3^2x
                case tree.Root(), tree.Symbol() | tree.Power(tree.Symbol()) if self._is_open_root(
                    before
                ):
                    self._guess(product)  # √2x
        return product

    def _is_open_root(self, node: Node) -> bool:
        """Whether this root was typed with nothing to show where it ends."""
        return any(node is root for root in self._typed_roots)

    def root(self, sign: Token, radicand: Node) -> Node:
        index = _ROOT_INDEX[sign.value]
        if isinstance(radicand, tree.Power) and isinstance(radicand.base, tree.Brackets):
            return tree.Power(tree.Root(radicand.base, index), radicand.exponent)  # sqrt(x)^2
        root = tree.Root(radicand, index)
        if not isinstance(radicand, tree.Brackets):
            self._typed_roots.append(root)
        return root

    def latex_root(self, command: Token, radicand: Node) -> Node:
        return tree.Root(radicand, int("".join(filter(str.isdigit, command)) or 2))

    def power(self, base: Node, exponent: Node) -> Node:
        if isinstance(base, tree.Function | tree.Log):
            return self._power_after_argument(base, exponent)
        if isinstance(base, tree.Degrees):  # sin 30°²
            return self._guess(tree.Power(base, exponent))
        return tree.Power(base, exponent)

    def superscript(self, base: Node, token: Token) -> Node:
        digits = unicodedata.normalize("NFKC", token).replace("−", "-")
        limit_digits(len(digits))
        return self.power(base, tree.integer(int(digits)))

    def factorial(self, operand: Node) -> Node:
        return tree.Factorial(operand)

    def percent(self, operand: Node) -> Node:
        return tree.Percent(operand)

    def degrees(self, operand: Node) -> Node:
        return tree.Degrees(operand)

    def choose(self, total: Node, chosen: Node) -> Node:
        return tree.Choose(total, chosen)

    def recurring(self, token: Token) -> Node:
        limit_digits(len(token))
        if not (found := read_recurring(token)):
            raise fault(r"I can't see what repeats. Put a bar on it, as in 0.\overline{3}", token)
        decimal, is_sure = found
        return decimal if is_sure else self._guess(decimal)

    def number(self, token: Token) -> Node:
        limit_digits(len(token))
        digits, _, tens = token.lower().replace("{,}", "").replace(",", "").partition("e")
        whole, _, decimals = digits.partition(".")
        number = tree.Number(Fraction(int(whole + decimals), 10 ** len(decimals)), len(decimals))
        if not tens:
            return number
        scale = tree.Power(tree.integer(10), tree.integer(int(tens)))
        scientific = tree.Brackets(tree.Product((number, scale)))
        return self._guess(scientific) if token.type == "DOUBTFUL_TENS" else scientific

    def mixed(self, token: Token) -> Node:
        limit_digits(len(token))
        whole, numerator, denominator = map(int, token.replace("/", " ").split())
        if numerator >= denominator:
            raise fault("two numbers need a sign between them", token)
        return tree.Mixed(whole, numerator, denominator)

    def short_fraction(self, token: Token) -> Node:
        """`\\frac12` or `½`."""
        top, *bottom = filter(str.isdigit, unicodedata.normalize("NFKC", token))
        return tree.Quotient(tree.integer(int(top)), tree.integer(int("".join(bottom))))

    def fraction(self, numerator: Node, denominator: Node) -> Node:
        return tree.Quotient(_bare(numerator), _bare(denominator))

    def letter(self, token: Token) -> Node:
        return tree.Constant(token.value) if token in ("e", "i") else symbol(token)

    def constant(self, token: Token) -> Node:
        return _CONSTANTS[token.removeprefix("\\")]

    def absolute(self, operand: Node) -> Node:
        return tree.Absolute(operand)


def pairs(parts: tuple[Token | Node, ...]) -> list[tuple[Token, Node]]:
    operators = [part for part in parts if isinstance(part, Token)]
    operands = [part for part in parts if isinstance(part, Node)]
    return list(zip(operators, operands, strict=True))


def _scientific_quotient(node: Node) -> Node | None:
    """Whoever types 8 × 10^6 ÷ 2 × 10^3 means to divide by the whole of the second number."""
    match node:
        case tree.Product(
            (tree.Number() as a, tree.Quotient(first, tree.Number() as b), second)
            | (tree.Quotient(tree.Product((tree.Number() as a, first)), tree.Number() as b), second)
        ) if all(isinstance(p, tree.Power) and p.base == tree.integer(10) for p in (first, second)):
            return tree.Quotient(tree.Product((a, first)), tree.Product((b, second)))
    return None


def _bare(node: Node) -> Node:
    return node.inner if isinstance(node, tree.Brackets) else node


def _unsigned(node: Node) -> Node:
    return node.operand if isinstance(node, tree.Negative) else node


def _is_plain_fraction(node: Node) -> bool:
    node = _unsigned(node)
    return isinstance(node, tree.Quotient) and all(
        tree.as_integer(part) is not None for part in node.children()
    )


def _is_mixed(whole: tree.Number, part: tree.Quotient) -> bool:
    return all(
        isinstance(number, tree.Number) and not number.places
        for number in (whole, *part.children())
    )


def _is_square(value: Fraction) -> bool:
    return value.denominator == 1 and math.isqrt(value.numerator) ** 2 == value
