"""Finds the part of an equation that, taken as one letter, makes it a polynomial one."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from solver.maths.terms import Term
from solver.notation import tree
from solver.notation.tree import Node
from solver.topics.equations import expansion
from solver.topics.equations.expansion import Terms, expand, gap, kernels, power_of, release
from solver.topics.equations.rules.exponentials import common_base, is_exponential, split_exponent
from solver.topics.equations.rules.radicals import as_radical, raised


@dataclass(frozen=True)
class Substitution:
    letter: tree.Symbol
    part: Node
    terms: Terms  # the equation in the new letter, with zero on the right


def find_substitution(line: Node, unknown: Node) -> Substitution | None:
    terms = gap(line)
    parts = kernels(terms, unknown)
    letter = next(s for s in map(tree.Symbol, "uvwtspqrabc") if s not in tree.symbols(line))
    if parts == [unknown]:
        step = math.gcd(*(term.degree(unknown) for term in terms))
        if step == 1 or max(term.degree(unknown) for term in terms) == step:
            return None
        lowered = [
            t * power_of(unknown, -t.degree(unknown)) * power_of(letter, t.degree(unknown) // step)
            for t in terms
        ]
        return Substitution(letter, raised(unknown, step), lowered)
    if len(parts) == 1:
        return Substitution(letter, parts[0], _replaced(terms, {parts[0]: [power_of(letter)]}))
    if found := _powers_of_one_root(parts, letter) or _exponentials(parts, letter, unknown):
        return Substitution(letter, found[0], _replaced(terms, found[1]))
    return None


def _powers_of_one_root(parts: list[Node], letter: Node) -> tuple[Node, dict[Node, Terms]] | None:
    """x^(2/3) and x^(1/3), or x and √x."""
    radicals = {part: as_radical(part) or (part, Fraction(1)) for part in parts}
    if len({base for base, _ in radicals.values()}) > 1:
        return None
    powers = [power for _, power in radicals.values()]
    unit = _unit(powers)
    part = next((p for p in parts if radicals[p][1] == unit), raised(radicals[parts[0]][0], unit))
    return part, {p: [power_of(letter, int(power / unit))] for p, (_, power) in radicals.items()}


def _exponentials(
    parts: list[Node], letter: Node, unknown: Node
) -> tuple[Node, dict[Node, Terms]] | None:
    """4ˣ and 2ˣ⁺¹, which are u² and 2u."""
    if not all(is_exponential(part, unknown) for part in parts):
        return None
    bases = [part.children()[0] for part in parts]
    exponents = [found for part in parts if (found := split_exponent(part, unknown))]
    if len(exponents) < len(parts) or not (common := common_base(bases)):
        return None
    rates = [scale * slope for scale, (slope, _) in zip(common[1], exponents, strict=True)]
    if not all(rates):
        return None
    unit = _unit(rates)
    part = tree.Power(common[0], expansion.written([Term(unit, ((unknown, 1),))]))
    return part, {
        old: expansion.times(expand(tree.Power(base, shift)), [power_of(letter, int(rate / unit))])
        for old, base, (_, shift), rate in zip(parts, bases, exponents, rates, strict=True)
    }


def _unit(numbers: list[Fraction]) -> Fraction:
    """The largest number that each of these is a whole multiple of."""
    size = abs(expansion.common_factor([Term(number) for number in numbers]).coefficient)
    return -size if all(number < 0 for number in numbers) else size


def _replaced(terms: Terms, new: Mapping[Node, Terms]) -> Terms:
    result = []
    for term in terms:
        product = [Term(term.coefficient, decimal=term.decimal)]
        for base, power in term.factors:
            if (part := release(base)) in new:
                for _ in range(power):
                    product = expansion.times(product, new[part])
            else:
                product = expansion.times(product, [Term(Fraction(1), ((base, power),))])
        result += product
    return expansion.collect(result)
