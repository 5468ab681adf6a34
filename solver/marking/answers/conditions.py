"""Compares equations and inequalities, joined by "and" or "or", by the points that satisfy them.

All letters but one are fixed, and the two are compared at and between the values of that letter
where either can change. One point that satisfies only one of them proves them different.
"""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import islice, product

from solver.marking.sameness import boundaries, difference, points, proportional, value_of
from solver.marking.verdicts import RIGHT, UNSURE, Outcome, wrong
from solver.maths import numeric
from solver.maths.numeric import NoValue, Value
from solver.notation import tree
from solver.notation.tree import Node, Symbol
from solver.topics.equations.checks.roots import between
from solver.topics.equations.checks.scan import Undecided
from solver.topics.equations.relations import relations_in
from solver.topics.equations.values import holds

_MOST_LETTERS = 6
_MOST_SLICES = 12
_SAMPLES = ("0.7", "2.3", "-1.9", "5.3", "1.3", "-0.4", "3.7")


def is_condition(node: Node) -> bool:
    if isinstance(node, tree.AnyOf | tree.AllOf):
        return all(map(is_condition, node.children()))
    return isinstance(node, tree.Relation | tree.Chain)


def compare_conditions(mine: Node, key: Node) -> Outcome:
    if _same_equations(mine, key):
        return RIGHT
    both = tree.AllOf((mine, key))
    sides = [side for link in relations_in(both) for side in link.children()]
    letters = sorted(tree.symbols(both), key=str)
    is_odd = any(isinstance(p, tree.Call | tree.Tuple | tree.PlusMinus) for p in tree.walk(both))
    is_odd |= any(all(value_of(side, at) is None for at in points(side)) for side in sides)
    if is_odd or tree.IMAGINARY in tree.walk(both) or not 0 < len(letters) <= _MOST_LETTERS:
        return UNSURE
    has_roots = any(isinstance(p, tree.Root | tree.Log | tree.Function) for p in tree.walk(both))
    is_satisfied = in_doubt = False
    for point in _trials(both, letters):
        if point is None:
            in_doubt = True
        elif holds(mine, point) == holds(key, point):
            is_satisfied |= holds(key, point)
        elif len(letters) == 1:
            return wrong()
        elif all(value_of(side, point) is not None for side in sides):
            # So a = F/m may take it as read that m is not zero.
            if not has_roots or all(value > 0 for value in point.values()):
                return wrong()
            in_doubt = True  # v = √(2E/m) takes its letters to be positive
    return RIGHT if is_satisfied and not (in_doubt or any(map(_is_system, (mine, key)))) else UNSURE


def _same_equations(*nodes: Node) -> bool:
    """Each equation of one is a multiple of an equation of the other."""
    links = [relations_in(node) for node in nodes]
    if type(nodes[0]) is not type(nodes[1]) or any(k.sign != "=" for ks in links for k in ks):
        return False
    if any(isinstance(p, tree.Absolute | tree.Root) for node in nodes for p in tree.walk(node)):
        return nodes[0] == nodes[1]  # `proportional` tries only positive values
    ones, others = ([difference(k.left, k.right) for k in ks] for ks in links)
    table = [[proportional(one, other) for other in others] for one in ones]
    return all(map(any, table)) and all(map(any, zip(*table, strict=True)))


def _is_system(node: Node) -> bool:
    """Its solutions may be lone points, which no slice need pass through."""
    equations = [link for link in relations_in(node) if link.sign == "="]
    is_joined = any(isinstance(part, tree.AllOf | tree.Chain) for part in tree.walk(node))
    return is_joined and len(equations) > 1 and any(len(tree.symbols(k)) > 1 for k in equations)


def _trials(both: Node, letters: list[Symbol]) -> Iterator[dict[Symbol, Value] | None]:
    """None stands for a slice whose boundaries could not be found."""
    stated = {letter: _stated_values(both, letter) for letter in letters}
    for free in letters:
        fixed = [letter for letter in letters if letter != free]
        usual = (_SAMPLES[start:] + _SAMPLES[:start] for start in range(4))
        slices = [tuple(map(Fraction, each[: len(fixed)])) for each in usual]
        slices += islice(product(*(stated[letter] for letter in fixed)), _MOST_SLICES)
        for values in dict.fromkeys(slices):
            point, line = dict(zip(fixed, values, strict=True)), both
            for letter, value in point.items():
                size = tree.Number(abs(value))
                line = tree.substitute(line, letter, tree.Negative(size) if value < 0 else size)
            try:
                marks = sorted(set(boundaries(_varying(line), free)))
            except (Undecided, NoValue):
                yield None
                continue
            yield from (point | {free: x} for x in (*marks, *between(marks)))


def _varying(line: Node) -> Node:
    """Without the parts that are the same all along the slice."""
    gaps = ((link, difference(link.left, link.right)) for link in relations_in(line))
    return tree.AllOf(
        tuple(
            link
            for link, gap in gaps
            if len(values := {value_of(gap, at) for at in points(gap)}) > 1
            or (None in values and tree.symbols(gap))
        )
    )


def _stated_values(both: Node, letter: Symbol) -> list[Fraction]:
    """At and between the boundaries of the parts that have only this letter."""
    own = tuple(link for link in relations_in(both) if tree.symbols(link) == {letter})
    with suppress(Undecided, NoValue):
        marks = sorted(set(boundaries(_varying(tree.AllOf(own)), letter)))
        found = (*marks, *between(marks), 0)
        return [Fraction(numeric.mp.nstr(numeric.mp.mpf(x), 45)) for x in found]
    return []
