"""Reads the equation of a law or of a Situation, with the grammar of all other maths.

A formula differs from a student's line in two ways. Its names are whole words (`E_k`, `rate`),
and nothing in it is guessed: `*` and `/` work from left to right, and `a / b c` is refused.
"""

import re
from fractions import Fraction

from lark import Token

from solver.limits import limit_digits
from solver.notation import tree
from solver.notation.builder import Builder, pairs
from solver.notation.parser import build, lex, plain_characters
from solver.notation.scopes import fault
from solver.notation.tokens import settled_formula
from solver.notation.tree import Node

# Those that the grammar lacks. Each is read as a `Call`.
CALLED = (
    *("comb", "factorial", "gcd", "lcm", "floor", "ceil", "min", "max", "mean", "median"),
    *("normal_cdf", "inverse_normal"),
)
FUNCTIONS = (
    *("sqrt", "cbrt", "abs", "exp", "ln", "log10"),
    *(inverse + name for inverse in ("", "a", "arc") for name in ("sin", "cos", "tan")),
    *CALLED,
)
_NAME = re.compile(
    r"""[0-9.][eE][-+]?[0-9]+
      | (?:sqrt|cbrt|abs|exp|ln|log[0-9]*|(?:arc|a)?(?:sin|cos|tan))(?=\ *\()
      | pi\b
      | (?P<name>[A-Za-z][A-Za-z0-9_]*)""",
    re.VERBOSE,
)


def parse_formula(text: str) -> Node:
    """Raises `NoAnswer`."""
    text = plain_characters(text)
    names = {found.start(): found[0] for found in _NAME.finditer(text) if found["name"]}
    # The lexer knows only single letters, so one stands in for each name.
    masked = _NAME.sub(lambda found: "x".ljust(len(found[0])) if found["name"] else found[0], text)

    def named(name: str, start: int) -> Token:
        end = start + len(name)
        is_called = name in CALLED and text.startswith("(", end)
        return Token("NAME" if is_called else "WORD", name, start, end_pos=end)

    tokens = [
        named(names[at], at) if (at := token.start_pos or 0) in names else token
        for token in lex(masked)
    ]
    return build(text, settled_formula(tokens), _FormulaBuilder()).node


class _FormulaBuilder(Builder):
    def word(self, token: Token) -> Node:
        return tree.Symbol(token.value)

    def number(self, token: Token) -> Node:
        digits, _, tens = token.lower().partition("e")
        if not tens:
            return super().number(token)
        limit_digits(len(token))
        limit_digits(abs(int(tens)))
        return tree.Number(Fraction(digits.replace(",", "")) * Fraction(10) ** int(tens))

    def product(self, left: Node, *rest: Token | Node) -> Node:
        for operator, right in pairs(rest):
            if operator.type == "DIVIDE":
                left = self.ratio(left, operator, right)
            elif isinstance(right, tree.Quotient) and not isinstance(left, tree.Quotient):
                # m * v / 2 is printed as one fraction.
                left = tree.Quotient(tree.Product((left, right.numerator)), right.denominator)
            else:
                left = tree.Product((left, right))
        return left

    def ratio(self, first: Node, *rest: Token | Node) -> Node:
        for slash, right in pairs(rest):
            divisor = right.operand if isinstance(right, tree.Negative) else right
            if isinstance(divisor, tree.Product | tree.Quotient):
                raise fault(f"put brackets round the divisor after “{slash}”", slash)
            first = tree.Quotient(first, right)
        return first
