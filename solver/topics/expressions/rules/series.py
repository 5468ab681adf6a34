"""Rules for sums in sigma notation, and for counting."""

from fractions import Fraction
from itertools import permutations

from solver.maths.rule import Rewrite, rule
from solver.maths.terms import as_rational, rational
from solver.notation import tree
from solver.notation.printer import latex
from solver.notation.tree import Node
from solver.topics.expressions.methods.simplify import simplified
from solver.topics.expressions.polynomials import expanded
from solver.topics.expressions.rules.arithmetic import worked_out
from solver.topics.expressions.rules.exponents import split_factors

_FEW_TERMS, _MOST_TERMS = 7, 30


def _term(series: tree.Summation, place: int) -> Node:
    return tree.substitute(series.term, series.index, tree.integer(place))


def _places(node: Node) -> range | None:
    if not isinstance(node, tree.Summation):
        return None
    first, last = tree.as_integer(node.lower), tree.as_integer(node.upper)
    return None if first is None or last is None else range(first, last + 1)


def _is_linear(node: Node) -> bool:
    terms = expanded(node)
    return terms is not None and all(sum(abs(n) for _, n in t.factors) < 2 for t in terms)


def _is_exponential(node: Node) -> bool:
    if isinstance(node, tree.Quotient):
        return all(map(_is_exponential, node.children()))
    return all(
        not tree.symbols(factor)
        or (isinstance(factor, tree.Quotient) and _is_exponential(factor))
        or (
            isinstance(factor, tree.Power)
            and not tree.symbols(factor.base)
            and _is_linear(factor.exponent)
        )
        for factor in split_factors(node)[1]
    )


def first_and_ratio(series: tree.Summation) -> tuple[Fraction, Fraction] | None:
    """Those of a geometric series."""
    start = tree.as_integer(series.lower)
    if start is None or not _is_exponential(series.term):
        return None
    first, second = (as_rational(simplified(_term(series, start + k))) for k in (0, 1))
    return (first, second / first) if first and second and first != second else None


@rule("Put each value of the index into the term.", "sigma notation")
def write_out_terms(node: Node) -> Rewrite | None:
    """Σ k² from 1 to 3 → 1² + 2² + 3²"""
    places = _places(node)
    if not isinstance(node, tree.Summation) or not places or places[_MOST_TERMS:]:
        return None
    return Rewrite(tree.add(*(_term(node, k) for k in places)), "Write out the terms.")


@rule("The terms go up in equal steps. Pair the first with the last.", "arithmetic series")
def arithmetic_series(node: Node) -> Rewrite | None:
    """Σ 2k from 1 to 50 → 50(2 + 100)/2"""
    places = _places(node)
    if not isinstance(node, tree.Summation) or not places or not places[_FEW_TERMS:]:
        return None
    if not _is_linear(node.term):
        return None
    first, last = (simplified(_term(node, k)) for k in (places[0], places[-1]))
    count = places.stop - places.start
    result = tree.Quotient(tree.Product((tree.integer(count), tree.Sum((first, last)))), tree.TWO)
    text = (
        r"The series is arithmetic, so use $S_n = \frac{n(a_1 + a_n)}{2}$ with "
        f"$n = {count}$, $a_1 = {latex(first)}$ and $a_n = {latex(last)}$."
    )
    return Rewrite(result, text)


@rule("Each term is the one before times the same number.", "geometric series")
def geometric_series(node: Node) -> Rewrite | None:
    """Σ 2ᵏ from 1 to 10 → 2(1 - 2¹⁰)/(1 - 2)"""
    if not isinstance(node, tree.Summation) or not (found := first_and_ratio(node)):
        return None
    first, ratio = map(rational, found)
    values = f"$a_1 = {latex(first)}$ and $r = {latex(ratio)}$"
    bottom = tree.Sum((tree.ONE, tree.Negative(ratio)))
    if node.upper == tree.INFINITY and abs(found[1]) < 1:
        text = r"The series is geometric with $|r| < 1$, so use $S = \frac{a_1}{1 - r}$"
        return Rewrite(tree.Quotient(first, bottom), f"{text} with {values}.")
    if not (places := _places(node)) or not places[_FEW_TERMS:]:
        return None
    count = places.stop - places.start
    rest = tree.Sum((tree.ONE, tree.Negative(tree.Power(ratio, tree.integer(count)))))
    text = r"The series is geometric, so use $S_n = \frac{a_1(1 - r^n)}{1 - r}$"
    result = tree.Quotient(tree.Product((first, rest)), bottom)
    return Rewrite(result, f"{text} with $n = {count}$, {values}.")


@rule("There is a formula with factorials for this.", "combinations")
def binomial_coefficient(node: Node) -> Rewrite | None:
    """C(5, 2) → 5!/(2! 3!)"""
    match node:
        case tree.Choose(tree.Number(n) as total, tree.Number(k) as chosen) if k <= n:
            below = tree.Product((tree.Factorial(chosen), tree.Factorial(rational(n - k))))
            verb = r"Use $\binom{n}{k} = \frac{n!}{k!(n - k)!}$"
            return worked_out(verb, node, tree.Quotient(tree.Factorial(total), below))
    return None


@rule("Write out the larger factorial until you reach the smaller.", "factorials")
def shorten_factorials(node: Node) -> Rewrite | None:
    """(n + 2)!/n! → (n + 2)(n + 1)n!/n!"""
    inside = [part.operand for part in tree.walk(node) if isinstance(part, tree.Factorial)]
    for larger, smaller in permutations(filter(tree.has_letters, inside), 2):
        gap = tree.as_integer(simplified(tree.Sum((larger, tree.Negative(smaller))))) or 0
        if 0 < gap <= _FEW_TERMS:
            factors = (simplified(tree.Sum((larger, tree.integer(-k)))) for k in range(gap))
            written = tree.Product((*factors, tree.Factorial(smaller)))
            fact = latex(tree.Relation(tree.Factorial(larger), written))
            return Rewrite(tree.substitute(node, tree.Factorial(larger), written), f"Use ${fact}$.")
    return None
