"""Tests what a question calls its maths, and how many answers it says that there are.

Readers pass over a word such as "cubic". Where it is false, the question may have been copied
wrongly, so a right answer to it has not earned a tick.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

import sympy

from solver.errors import NoAnswer
from solver.maths.cas import to_sympy
from solver.notation import tree
from solver.notation.parser import parse
from solver.notation.tree import Node
from solver.reading.pieces import split

_COUNTS = {"both": 2, "two": 2, "three": 3, "four": 4}
_COUNTED = re.compile(
    r"\b(?:find|calculate|determine|work out|state|give|list|write down|what are) (?:the |all )*"
    rf"(?P<said>(?P<count>{'|'.join(_COUNTS)}) (?:of the )?(?:[\w-]+ )??(?:[xy]-)?"
    r"(?:solutions|roots|zeroe?s|values|points|intercepts))\b",
    re.IGNORECASE,
)
_BRACKETED = re.compile(r"\([^()]*\)|\{[^{}]*\}")
# "Quadratic formula", "linear factors" and "cubic metres" describe no expression.
_OF_MATHS = (
    r"(?: simultaneous)?(?: (?:equation|inequalit(?:y|ie)|expression|function|polynomial|curve"
    r"|graph|system)s?\b|(?=:? (?-i:(?![A-Za-z]{2}))))"
)


def false_descriptions(question: str, answer: Callable[[], str]) -> Iterator[str]:
    """A guess for each. `answer` gives the answer's LaTeX, and is called only if it is needed."""
    for pattern, fits in _DESCRIPTIONS:
        for said in pattern.finditer(question):
            with suppress(NoAnswer, ArithmeticError):  # The method says why there is no value.
                described = _described(question, said)
                verdicts = [*map(fits, described)]
                if verdicts and not (any if said[0].lower().startswith("non") else all)(verdicts):
                    yield _doubt(said[0], "that does not describe its maths")
    if counted := _COUNTED.search(question):
        with suppress(NoAnswer, ArithmeticError):
            if _count(answer()) != _COUNTS[counted["count"].lower()]:
                yield _doubt(counted["said"], "that is not how many there are")


def _doubt(said: str, why: str) -> str:
    return f"The question says “{said}”, but {why}. Check that it was copied correctly."


def _described(question: str, said: re.Match[str]) -> list[Node]:
    """The first formula after the words or else before them, or each one of a linear system."""
    nodes: list[Node] = []
    for piece in sorted(split(question), key=lambda piece: piece.end <= said.end()):
        if piece.kind in ("maths", "latex"):
            with suppress(NoAnswer):
                whole = parse(piece.text).node
                nodes += filter(
                    _is_a_formula, whole.parts if isinstance(whole, tree.AllOf) else [whole]
                )
    is_a_system = re.search("(?i)linear.*(?:equations|system)", said[0])
    return [n for n in nodes if isinstance(n, tree.Relation)] if is_a_system else nodes[:1]


def _is_a_formula(node: Node) -> bool:
    """Not a name, a point, or a value such as f(2) = 5."""
    match node:
        case tree.Relation(tree.Symbol() | tree.Call(), right):
            return tree.has_letters(right)
        case tree.Call() | tree.Tuple() | tree.Listing() | tree.Interval() | tree.AnyOf():
            return False
    return bool(node.children()) and _has_a(tree.Symbol, node)


def _count(answer: str) -> int:
    """Of its values or points. 0 for a general solution, which has no end of them."""
    text = re.sub(r"\\text\{ ?(?:or|and) ?\}", ",", answer)
    while (shorter := _BRACKETED.sub(lambda inner: r"\pm" * (r"\pm" in inner[0]), text)) != text:
        text = shorter
    pieces = re.split(r"(?<!\\)[,;]", text)
    return 0 if r"\in" in text else sum(1 + (r"\pm" in piece) for piece in pieces)


def _formula(node: Node) -> Node:
    """What a function is, or what an equation says is zero."""
    match node:
        case tree.Relation(tree.Call(), formula):
            return formula
        case tree.Relation(left, right):
            return tree.add(left, tree.negate(right))
        case tree.Chain():
            return tree.add(*node.children())
    return node


def _has_degree(degree: int, node: Node) -> bool:
    """In x, y and z together, or else in one letter. A differential equation is not judged."""
    if _has(lambda part: isinstance(part, tree.Derivative), node):
        return True
    formula = to_sympy(_formula(node))
    letters = [*getattr(formula, "free_symbols", ())]
    usual = [letter for letter in letters if letter.name in "xyz"]
    choices = [[letter] for letter in letters if degree > 1 or not usual] + [usual] * bool(usual)
    polynomials = (formula.as_poly(*some) for some in choices)
    return any(each is not None and max(each.total_degree(), 1) == degree for each in polynomials)


def _is_a_series(kind: str, node: Node) -> bool:
    if not isinstance(node, tree.Summation):
        return True  # The reader of a list of terms tests them itself.
    term, index = to_sympy(node.term), to_sympy(node.index)
    later = term.subs(index, index + 1)
    return not sympy.simplify(later - term if kind == "arithmetic" else later / term).has(index)


def _has_terms(count: int, node: Node) -> bool:
    """A product or a power is of several expressions, and is not judged."""
    return not isinstance(node, tree.Sum) or len(node.terms) == count or _has(_is_bracketed, node)


def _is_bracketed(node: Node) -> bool:
    return any(isinstance(part, tree.Sum) for part in node.children())


def _has(test: Callable[[Node], bool], node: Node) -> bool:
    return any(map(test, tree.walk(node)))


def _has_a(kind: type[Node] | tuple[type[Node], ...], node: Node) -> bool:
    return _has(lambda part: isinstance(part, kind), node)


def _is_exponential(node: Node) -> bool:
    return isinstance(node, tree.Power) and tree.has_letters(node.exponent)


def _is_a_root(node: Node) -> bool:
    is_a_power = isinstance(node, tree.Power) and tree.as_integer(node.exponent) is None
    return is_a_power or isinstance(node, tree.Root)


def _is_an_equation(node: Node) -> bool:
    return isinstance(node, tree.Relation) and node.sign == "="


def _is_an_inequality(node: Node) -> bool:
    return isinstance(node, tree.Relation | tree.Chain) and not _is_an_equation(node)


_NAMED = " (?:equation|inequality|function)"
_TESTS: dict[str, Callable[[Node], bool]] = {
    f"(?<!non )linear{_OF_MATHS}|the (?:straight )?line(?= y ?=)": partial(_has_degree, 1),
    f"non[- ]?linear{_OF_MATHS}": lambda node: not _has_degree(1, node),
    f"(?:quadratic|parabola){_OF_MATHS}": partial(_has_degree, 2),
    f"cubic{_OF_MATHS}": partial(_has_degree, 3),
    f"quartic{_OF_MATHS}": partial(_has_degree, 4),
    f"binomial{_OF_MATHS}": partial(_has_terms, 2),
    f"trinomial{_OF_MATHS}": partial(_has_terms, 3),
    "arithmetic series": partial(_is_a_series, "arithmetic"),
    "geometric series": partial(_is_a_series, "geometric"),
    f"exponential{_NAMED}": partial(_has, _is_exponential),
    f"log(?:arithmic)?{_NAMED}": partial(_has_a, tree.Log),
    f"trig(?:onometric)?{_NAMED}": partial(_has_a, tree.Function),
    f"(?:radical|square root){_NAMED}": partial(_has, _is_a_root),
    f"(?:absolute value|modulus){_NAMED}": partial(_has_a, tree.Absolute),
    r"solve the equation\b": lambda node: not _is_an_inequality(node),
    r"solve the inequality\b": lambda node: not _is_an_equation(node),
}
_DESCRIPTIONS = [(re.compile(rf"(?i)(?<![\w-]){words}"), fits) for words, fits in _TESTS.items()]
