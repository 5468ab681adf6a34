"""What a question asks of its answer besides the value: its accuracy, its form and its order.

This reads only set phrases, so it also serves for questions that the solver cannot read.
"""

import math
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from solver import tree
from solver.errors import NoAnswer
from solver.rounding import Rounding, rounding_asked
from solver.tree import Node, Symbol


def lone_number(node: Node) -> tree.Number | None:
    """The digits of 3.2, of -3.2 m/s and of 3.2 × 10⁵ J."""
    match node:
        case tree.Number():
            return node
        case tree.Negative(inner) | tree.Degrees(inner) | tree.Percent(inner):
            return lone_number(inner)
        case tree.Product((first, *rest)) if all(map(_only_scales, rest)):
            return lone_number(first)
    return None


def _only_scales(factor: Node) -> bool:
    if isinstance(factor, tree.Power):
        return tree.as_integer(factor.base) == 10
    return isinstance(factor, Symbol) and factor.name.startswith("U_")


def _has(kind: type[Node]) -> Callable[[Node], bool]:
    return lambda node: any(isinstance(part, kind) for part in tree.walk(node))


def _is_exact(node: Node) -> bool:
    return not any(isinstance(part, tree.Number) and part.places for part in tree.walk(node))


def _is_exact_and_no_decimal(node: Node) -> bool:
    return _is_exact(node) and not lone_number(node)


def _in_standard_form(node: Node) -> bool:
    digits = lone_number(node)
    return bool(digits and 1 <= digits.value < 10 and _has(tree.Power)(node))


def _in_lowest_terms(node: Node) -> bool:
    shares = (p.children() for p in tree.walk(node) if isinstance(p, tree.Quotient | tree.Ratio))
    wholes = ([tree.as_integer(part) or 1 for part in parts] for parts in shares)
    return _is_exact(node) and all(math.gcd(*numbers) == 1 for numbers in wholes)


def _is_factorised(node: Node) -> bool:
    return not isinstance(node, tree.Sum)


def _is_expanded(node: Node) -> bool:
    return not any(_has(tree.Sum)(term) for term in tree.terms_of(node))


_FORMS: dict[str, Callable[[Node], bool]] = {
    r"\bexact (?:form|answer|length|area|solution)|exactly\W*$": _is_exact_and_no_decimal,
    r"in terms of (?:pi|π|\$?\\pi)|surd": _is_exact_and_no_decimal,
    r"(?:in|into|to|using) (?:standard (?:index )?form|scientific notation)": _in_standard_form,
    r"(?:as|to|into) an? (?:\w+ )?fraction": _has(tree.Quotient),
    r"(?:as|to|into) a mixed": _has(tree.Mixed),
    r"(?:as|to|into) a decimal": lambda n: bool(lone_number(n)) or _has(tree.Recurring)(n),
    r"simplest|lowest terms|simplify": _in_lowest_terms,
    r"factori[sz]e|^factor\b": _is_factorised,
    r"expand|multiply out": _is_expanded,
}
_IN_ORDER = re.compile(
    r"\bin (?:\w+ )?order\b|^order\b|ascending|descending|(?:smallest|largest) first"
    r"|(?<!in )(?<!lowest )\bterms\b",
    re.I,
)
# In "12.3 cm to 1 decimal place: find its lower bound", the accuracy is that of a given value.
_ABOUT_BOUNDS = re.compile(
    r"bound|error|(?:greatest|least|smallest|largest|maximum|minimum) possible|could|measured"
    r"|(?:is|was|been|are|were|when) (?:rounded|given|correct)",
    re.IGNORECASE,
)
_ABOUT_INTEGRALS = re.compile(r"integra|antideriv|∫|\\int|general solution", re.IGNORECASE)


@dataclass(frozen=True)
class Asked:
    question: str = ""
    slack: float = 0  # the share by which a measured value may differ, besides its own rounding
    key_is_exact: bool = False  # so 1.243 is not a better value of 1.24

    @cached_property
    def rounding(self) -> Rounding | None:
        sentences = re.split(r"(?<=[a-z0-9][.?!]) +(?=[A-Z])", self.question)
        if _ABOUT_BOUNDS.search(self.question):
            sentences = [each for each in sentences if re.search(r"\banswers?\b", each)]
        with suppress(NoAnswer):
            return rounding_asked(" ".join(sentences))
        return None

    @property
    def in_order(self) -> bool:
        return bool(_IN_ORDER.search(self.question))

    @property
    def is_integral(self) -> bool:
        return bool(_ABOUT_INTEGRALS.search(self.question))

    @property
    def wants_a_subject(self) -> bool:
        return bool(re.search(r"subject|\bsolve\b|in terms of|in the form", self.question, re.I))

    def names(self, letter: Node) -> bool:
        """Where the question has no letter for the unknown, the student may choose one."""
        name = re.escape(letter.name) if isinstance(letter, Symbol) else ""
        alone = rf"(?<![A-Za-z']){name}(?![A-Za-z]| [a-z]{{3}})"
        return not self.question or bool(name and re.search(alone, self.question))

    def lacks_form(self, mine: Node, key: Node) -> bool:
        """The key must have the form too, or the phrase was about something else."""
        return any(
            re.search(phrase, self.question, re.IGNORECASE) and has_form(key) and not has_form(mine)
            for phrase, has_form in _FORMS.items()
        )
