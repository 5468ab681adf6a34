"""Writes the tree as LaTeX that reads back as the same tree."""

import re
from itertools import pairwise

from solver.notation import tree
from solver.notation.letters import written
from solver.notation.tree import Node

_RELATIONS = {"≤": r"\le", "≥": r"\ge", "≠": r"\ne", "≈": r"\approx"}
_SIGNED = (tree.Negative, tree.PlusMinus)
_ATOMS = (tree.Number, tree.Symbol, tree.Constant, tree.Absolute, tree.Brackets, tree.Choose)
_OPEN_ENDED = (tree.Derivative, tree.Limit, tree.Summation)
_FUNCTION_LETTERS = tuple(map(tree.Symbol, "fgFG"))
_NOT_IN_LATEX = {"sech", "csch"}
_OPERATORS = {"∘": r"\circ", "·": r"\cdot"}
_COMMAND_AT_END = re.compile(r"\\[A-Za-z]+$")
# The first two letters of the words that the grammar knows, and the words that they leave out.
_STARTS_OF_WORDS = {
    "pi", "of", "or", "ab", "an", "ln", "lo", "li", "si", "co", "ta", "se", "cs", "ex", "in", "de",
}  # fmt: skip
_LONGER_WORDS = re.compile(r"(?<!\\)(?<!\\var)(?:sqrt|cbrt|alpha|gamma|lambda|omega|phi)")


def latex(node: Node) -> str:
    match node:
        case tree.Number():
            return _digits(node)
        case tree.Symbol() | tree.Constant():
            return written(node.name)
        case tree.Relation():
            return _structure(node)
        case tree.Power(tree.Opaque(base), exponent):
            return latex(tree.Power(base, exponent))
        case tree.Mixed(whole, numerator, denominator):
            return rf"{whole}\frac{{{numerator}}}{{{denominator}}}"
        case tree.Recurring(start, repeat):
            return rf"{start}\overline{{{repeat}}}"
        case tree.Negative(operand):
            return "-" + _after_sign(operand)
        case tree.PlusMinus(operand):
            return r"\pm " + _after_sign(operand)
        case tree.Sum((first, *rest)):
            start = _bracketed(first) if isinstance(first, tree.Sum) else latex(first)
            return start + "".join(map(_later_term, rest))
        case tree.Product(factors):
            return _product(factors)
        case tree.Quotient(top, bottom, inline=True):
            left = _bracketed(top) if isinstance(top, (tree.Sum, *_SIGNED)) else latex(top)
            return rf"{left} \div {_factor(bottom)}"
        case tree.Quotient(top, bottom):
            return rf"\frac{{{latex(top)}}}{{{latex(bottom)}}}"
        case tree.Power(tree.Function(name, argument), tree.Number() as power) if (
            name in tree.TRIGONOMETRIC + tree.HYPERBOLIC
        ):
            return f"{_command(name)}^{{{latex(power)}}}{_argument(argument)}"
        case tree.Power(base, exponent):
            return f"{_atom(base)}^{{{latex(exponent)}}}"
        case tree.Root(radicand, index):
            return rf"\sqrt{'' if index == 2 else [index]}{{{latex(radicand)}}}"
        case tree.Absolute(operand):
            # Between bars, the bar after the 2 of 2|x| would close them.
            return _enclosed("|", tree.Brackets(operand) if _has_bars(operand) else operand, "|")
        case tree.Factorial(operand):
            return _atom(operand) + "!"
        case tree.Percent(operand):
            return (latex(operand) if isinstance(operand, tree.Mixed) else _atom(operand)) + r"\%"
        case tree.Brackets(inner):
            return _bracketed(inner)
        case tree.Held(inner):
            return latex(inner)
        case tree.Degrees(operand):
            return _atom(operand) + r"^{\circ}"
        case tree.Choose(total, chosen):
            return rf"\binom{{{latex(total)}}}{{{latex(chosen)}}}"
    return _applied(node) or _structure(node)


def _digits(number: tree.Number) -> str:
    (top, bottom), places = number.value.as_integer_ratio(), number.places
    digits = str(top * 10**places // bottom).rjust(places + 1, "0")
    return f"{digits[:-places]}.{digits[-places:]}" if places else digits


def _applied(node: Node) -> str | None:
    """Functions, and the operators of calculus."""
    match node:
        case tree.Function(name, argument):
            inverse = "^{-1}" if name.startswith("arc") else ""
            return _command(name.removeprefix("arc")) + inverse + _argument(argument)
        case tree.Log(argument, base):
            return r"\log" + (f"_{{{latex(base)}}}" if base else "") + _argument(argument)
        case tree.Call(name, arguments, primes, inverse):
            mark = "^{-1}" if inverse else "'" * primes
            mark = f"^{{({primes})}}" if primes > 3 and arguments else mark
            return written(name) + mark + (_bracketed(tree.Listing(arguments)) if arguments else "")
        case tree.Combination(first, operator, second, argument):
            both = f"{first} {_OPERATORS.get(operator, operator)} {second}"
            return f"({both}){_bracketed(argument)}" if argument else both
        case tree.Derivative(operand, variable, order, partial):
            d, power = r"\partial " if partial else "d", f"^{{{order}}}" if order > 1 else ""
            bottom = f"{{{d}{latex(variable)}{power}}}"
            if isinstance(operand, tree.Symbol) and operand != variable:
                return rf"\frac{{{d}{power}{latex(operand)}}}{bottom}"
            return rf"\frac{{{d.strip()}{power}}}{bottom}{_bracketed(operand)}"
        case tree.Integral(integrand, variable, lower, upper):
            return rf"\int{_bounds(lower, upper)} {_after_sign(integrand)} \, d{latex(variable)}"
        case tree.Evaluated(operand, lower, upper):
            return rf"\left[{latex(operand)}\right]{_bounds(lower, upper)}"
        case tree.Limit(operand, variable, target, side):
            approach = rf"{latex(variable)} \to {latex(target)}" + (f"^{{{side}}}" if side else "")
            return rf"\lim_{{{approach}}} {_after_sign(operand)}"
        case tree.Summation(term, index, lower, upper):
            return rf"\sum{_bounds(tree.Relation(index, lower), upper)} {_after_sign(term)}"
    return None


def _structure(node: Node) -> str:
    """Statements, lists and sets."""
    parts = list(map(latex, node.children()))
    match node:
        case tree.Relation(_, _, sign):
            return f" {_RELATIONS.get(sign, sign)} ".join(parts)
        case tree.Chain(_, signs):
            later = zip(signs, parts[1:], strict=True)
            return parts[0] + "".join(f" {_RELATIONS.get(s, s)} {part}" for s, part in later)
        case tree.AnyOf():
            return r" \text{ or } ".join(parts)
        case tree.AllOf(conditions):
            equations = all(isinstance(c, tree.Relation) and c.sign == "=" for c in conditions)
            return (r",\; " if equations else r" \text{ and } ").join(parts)
        case tree.Listing():
            return ", ".join(parts)
        case tree.Tuple(items):
            return _bracketed(tree.Listing(items))
        case tree.Set(items):
            return _enclosed(r"\{", tree.Listing(items), r"\}") if items else r"\emptyset"
        case tree.Interval(lower, upper, lower_closed, upper_closed):
            ends = tree.Listing((lower, upper))
            return _enclosed("[" if lower_closed else "(", ends, "]" if upper_closed else ")")
        case tree.Union():
            return r" \cup ".join(parts)
        case tree.Ratio():
            return " : ".join(parts)
        case tree.Phrase(words):
            return rf"\text{{{words}}}"
    raise TypeError(f"No way to print {type(node).__name__}")


def _command(name: str) -> str:
    return rf"\operatorname{{{name}}}" if name in _NOT_IN_LATEX else f"\\{name}"


def _argument(node: Node) -> str:
    if isinstance(node, tree.Symbol | tree.Constant | tree.Number | tree.Degrees):
        return " " + latex(node)
    return latex(node) if isinstance(node, tree.Absolute) else _bracketed(node)


def _bounds(lower: Node | None, upper: Node | None) -> str:
    return f"_{{{latex(lower)}}}^{{{latex(upper)}}}" if lower and upper else ""


def inline(node: Node) -> str:
    """The node as it goes into a sentence."""
    return latex(node) if isinstance(node, tree.Number) else f"${latex(node)}$"


def _enclosed(opener: str, node: Node, closer: str) -> str:
    inner = latex(node)
    if r"\frac" in inner:
        return rf"\left{opener}{inner}\right{closer}"
    return f"{opener}{inner}{closer}"


def _has_bars(node: Node) -> bool:
    products = (part for part in tree.walk(node) if isinstance(part, tree.Product))
    return any("|" in latex(factor) for product in products for factor in product.factors[1:])


def _bracketed(node: Node) -> str:
    return _enclosed("(", node, ")")


def _atom(node: Node) -> str:
    if isinstance(node, tree.Held):
        return _atom(node.inner)
    return latex(node) if isinstance(node, _ATOMS) else _bracketed(node)


def _after_sign(node: Node) -> str:
    if isinstance(node, tree.Opaque):
        node = node.inner
    return _bracketed(node) if isinstance(node, (tree.Sum, *_SIGNED)) else latex(node)


def _later_term(term: Node) -> str:
    if isinstance(term, _SIGNED):
        return (" - " if isinstance(term, tree.Negative) else r" \pm ") + _after_sign(term.operand)
    return " + " + _after_sign(term)


def _is_division(node: Node) -> bool:
    return isinstance(node, tree.Quotient) and node.inline


def _factor(node: Node) -> str:
    if isinstance(node, tree.Opaque):
        node = node.inner
    loose = isinstance(node, (tree.Sum, tree.Product, *_SIGNED)) or _is_division(node)
    return _bracketed(node) if loose else latex(node)


def _product(factors: tuple[Node, ...]) -> str:
    texts = [latex(factors[0]) if _is_division(factors[0]) else _factor(factors[0])]
    texts += map(_factor, factors[1:])
    for index, factor in enumerate(factors[:-1]):
        if isinstance(factor, _OPEN_ENDED) and not _is_quotient_of_differentials(factor):
            texts[index] = _bracketed(factor)
    pairs = zip(pairwise(factors), pairwise(texts), strict=True)
    text = texts[0] + "".join(_joint(*nodes, *both) + both[1] for nodes, both in pairs)
    return _LONGER_WORDS.sub(lambda word: " ".join(word[0]), text)


def _is_quotient_of_differentials(node: Node) -> bool:
    match node:
        case tree.Derivative(tree.Symbol() as operand, variable):
            return operand != variable
    return False


def _joint(before: Node, after: Node, left: str, right: str) -> str:
    """What must stand between two factors for them to be read as they are meant."""
    if isinstance(before, tree.Number) and right.startswith("10^"):
        return r" \times "
    fraction = right.startswith(r"\frac") and not isinstance(after, tree.Derivative)
    runs_together = right[0].isdigit() or fraction
    if runs_together or _is_division(before) or isinstance(before, tree.Mixed | tree.Percent):
        return r" \cdot "
    if _is_function(before):
        return " " if _is_function(after) else r" \cdot "
    if right.startswith(("(", r"\left(")) and before in _FUNCTION_LETTERS:
        return r" \cdot "
    spells = left[-1] + right[0] in _STARTS_OF_WORDS or _COMMAND_AT_END.search(left)
    return " " if spells and right[0].isalpha() else ""


def _is_function(node: Node) -> bool:
    if isinstance(node, tree.Power):
        node = node.base
    if isinstance(node, tree.Held):
        node = node.inner
    return isinstance(node, tree.Function | tree.Log)
