"""Rules for an unknown inside a logarithm."""

import math
from fractions import Fraction

from solver.maths.rule import Rewrite, rule
from solver.maths.terms import Term, as_rational, rational
from solver.notation import tree
from solver.notation.printer import inline
from solver.notation.tree import Node
from solver.topics.equations.expansion import Terms, expand, gap, release, written
from solver.topics.equations.problems import listed
from solver.topics.equations.relations import as_logarithm, has, logarithm
from solver.topics.equations.rules.exponentials import common_base
from solver.topics.equations.rules.radicals import raised

_Logs = list[tuple[Fraction, Node]]  # (coefficient, argument)


def logarithms(line: Node, unknown: Node) -> list[tuple[Node, Node]]:
    """The argument and the base of each logarithm that holds the unknown."""
    return [log for part in tree.walk(line) if (log := as_logarithm(part)) and has(part, unknown)]


@rule("To what power must the base be raised?", "logarithms")
def evaluate_logarithms(line: Node) -> Rewrite | None:
    """x = log₄8 → x = 3/2"""
    values = {
        part: rational(powers[1][1] / powers[1][0])
        for part in tree.walk(line)
        if (log := as_logarithm(part)) and not tree.symbols(part)
        if (powers := common_base([log[1], log[0]])) and powers[1][0]
    }
    if not values:
        return None
    facts = listed([tree.Relation(*pair) for pair in values.items()])
    result = tree.transform(line, lambda part: values.get(part, part))
    return Rewrite(result, f"Write each number as a power of one base: {facts}.")


@rule("Can every logarithm have the same base?", "change of base")
def change_base(line: Node, unknown: Node) -> Rewrite | None:
    """log₂x + log₄x = 3 → log₂x + log₂x/2 = 3"""
    logs = logarithms(line, unknown)
    bases = list(dict.fromkeys(base for _, base in logs))
    fixed = [base for base in bases if not has(base, unknown)]
    if len(bases) < 2 or not fixed:
        return None
    base = found[0] if (found := common_base(fixed)) else fixed[0]

    def in_base(number: Node) -> Node:
        powers = None if has(number, unknown) else common_base([base, number])
        return rational(powers[1][1] / powers[1][0]) if powers else logarithm(number, base)

    def changed(part: Node) -> Node:
        if (log := as_logarithm(part)) in logs and log and log[1] != base:
            return tree.Quotient(in_base(log[0]), in_base(log[1]))
        return part

    return Rewrite(tree.transform(line, changed), f"Change each logarithm to base {inline(base)}.")


@rule("Can an exponent come out of a logarithm?", "laws of logarithms")
def bring_exponent_out(line: Node, unknown: Node) -> Rewrite | None:
    """(log x)² = log x² → (log x)² = 2 log x"""
    logs = logarithms(line, unknown)

    def opened(part: Node) -> Node:
        match as_logarithm(part):
            case (tree.Power(inner, exponent), base) if not has(exponent, unknown):
                # With log x in the equation too, x is positive, and no root is lost.
                if (inner, base) in logs:
                    return tree.Product((exponent, logarithm(inner, base)))
            case (tree.Root(inner, index), base) if (inner, base) in logs:
                return tree.Quotient(logarithm(inner, base), tree.integer(index))
        return part

    result = tree.transform(line, opened)
    return (
        None if result == line else Rewrite(result, "Use the power law to bring the exponent out.")
    )


def _split(terms: Terms, base: Node) -> tuple[_Logs, Terms]:
    logs, rest = [], []
    for term in terms:
        match [(as_logarithm(release(part)), power) for part, power in term.factors]:
            case [((argument, own), 1)] if own == base:
                logs.append((term.coefficient, argument))
            case _:
                rest.append(term)
    return logs, rest


def is_sum_of_logarithms(line: Node, unknown: Node) -> bool:
    """Whether there are several logarithms of one base, and the unknown is nowhere else."""
    if not (found := logarithms(line, unknown)) or has(found[0][1], unknown):
        return False
    logs, rest = _split(gap(line), found[0][1])
    return len(logs) > 1 and not has(written(rest), unknown)


@rule("Keep the logarithms apart from the plain numbers.")
def gather_logarithms(line: Node, base: Node) -> Rewrite | None:
    """log x = 1 - log(x - 3) → log x + log(x - 3) = 1"""
    logs, rest = _split(gap(line), base)
    left, right = (_split(expand(side), base) for side in line.children())
    if (not left[1] and not right[1] and left[0]) or (not left[1] and not right[0]):
        return None
    ordered = sorted(logs, key=lambda log: log[0] < 0)
    result = tree.Relation(_sum(ordered, base), written([-term for term in rest]))
    return Rewrite(result, "Bring the logarithms to the left, and the rest to the right.")


@rule("A number in front of a logarithm can go inside it.", "laws of logarithms")
def power_law(line: Node, base: Node) -> Rewrite | None:
    """2 log x = log 9 → log x² = log 9"""
    sides = [_split(expand(side), base) for side in line.children()]
    if all(abs(number) == 1 for logs, _ in sides for number, _ in logs):
        return None

    def inside(logs: _Logs, rest: Terms) -> Node:
        moved = [(Fraction(math.copysign(1, n)), raised(argument, abs(n))) for n, argument in logs]
        return _sum(moved, base) if logs else written(rest)

    result = line.with_children(inside(*side) for side in sides)
    return Rewrite(result, "Use the power law: a number in front becomes an exponent inside.")


@rule("Can each side be one logarithm?", "laws of logarithms")
def combine_logarithms(line: Node, base: Node) -> Rewrite | None:
    """log x + log(x - 3) = 1 → log(x(x - 3)) = 1"""
    laws = []

    def combined(side: Node) -> Node:
        logs, _ = _split(expand(side), base)
        if not logs or as_logarithm(side):
            return side
        above = [raised(argument, n) for n, argument in logs if n > 0]
        below = [raised(argument, -n) for n, argument in logs if n < 0]
        laws.extend(["product"] * (len(above) > 1 or len(below) > 1) + ["quotient"] * bool(below))
        top, bottom = (tree.multiply(*sorted(part, key=_written_order)) for part in (above, below))
        return logarithm(tree.Quotient(top, bottom) if below else top, base)

    if (result := line.with_children(map(combined, line.children()))) == line:
        return None
    names = " and the ".join(f"{law} law" for law in sorted(set(laws))) or "laws of logarithms"
    return Rewrite(result, f"Use the {names} to write one logarithm.")


@rule("When are two logarithms equal?", "logarithmic equations")
def equate_arguments(line: Node) -> Rewrite | None:
    """log(2x) = log 6 → 2x = 6"""
    match list(map(as_logarithm, line.children())):
        case [(left, base), (right, other)] if base == other:
            text = "The logarithms are equal, so what is inside them is equal."
            return Rewrite(tree.Relation(left, right), text)
    return None


@rule("A logarithm is an exponent. Of what?", "logarithmic equations")
def exponential_form(line: Node) -> Rewrite | None:
    """log₂(x + 1) = 3 → x + 1 = 2³"""
    left, right = line.children()
    match as_logarithm(left):
        case (argument, base):
            power = base if right == tree.ONE else tree.Power(base, right)
            return Rewrite(tree.Relation(argument, power), "Write it in exponential form.")
    return None


def _sum(logs: _Logs, base: Node) -> Node:
    return written([Term(n, ((tree.Held(logarithm(argument, base)), 1),)) for n, argument in logs])


def _written_order(factor: Node) -> tuple[bool, bool]:
    return as_rational(factor) is None, isinstance(factor, tree.Sum)
