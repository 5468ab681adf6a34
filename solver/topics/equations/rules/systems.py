"""Rules for systems of equations. A line is the whole system, and its equations count from 1."""

import math
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from solver.maths.rule import Rewrite, rule
from solver.maths.terms import Term, as_terms, rational
from solver.notation import tree
from solver.notation.printer import inline, latex
from solver.notation.tree import Node
from solver.topics.equations import expansion
from solver.topics.equations.expansion import UNIT, gap, written
from solver.topics.equations.problems import listed

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
MOST_EQUATIONS = len(_ORDINALS)


def named(index: int) -> str:
    return f"the {_ORDINALS[index]} equation"


def with_row(line: Node, index: int, row: Node) -> Node:
    rows = line.children()
    return line.with_children([*rows[:index], row, *rows[index + 1 :]])


def weight(row: Node, part: Term) -> Fraction:
    """The coefficient of x or x², with every term on the left."""
    return sum((t.coefficient for t in gap(row) if t.factors == part.factors), Fraction())


def _standard(terms: list[Term]) -> Node:
    def order(term: Term) -> tuple[int, str]:
        return -sum(power for _, power in term.factors), latex(
            Term(Fraction(1), term.factors).node()
        )

    left = sorted((term for term in terms if tree.symbols(term.node())), key=order)
    return tree.Relation(written(left), written([-term for term in terms if term not in left]))


def _times(row: Node, number: Fraction | int) -> list[Term]:
    return [Term(term.coefficient * number, term.factors) for term in gap(row)]


@rule("Line up the unknowns on the left, and the numbers on the right.")
def line_up(line: Node) -> Rewrite | None:
    """y = 2x + 1, … → -2x + y = 1, …"""
    rows = line.children()
    if all(_is_lined_up(row) for row in rows):
        return None
    result = line.with_children(_standard(gap(row)) for row in rows)
    return Rewrite(result, "Write each equation with the unknowns on the left, in the same order.")


def _is_lined_up(row: Node) -> bool:
    terms = [expansion.expand(term) for term in tree.terms_of(row.children()[0])]
    wanted = [expansion.expand(term) for term in tree.terms_of(_standard(gap(row)).children()[0])]
    return terms == wanted and not tree.symbols(row.children()[1])


@rule("Whole numbers are easier to work with.", "clearing fractions")
def whole_coefficients(line: Node) -> Rewrite | None:
    """x/2 + y/3 = 1, … → 3x + 2y = 6, …"""
    rows = line.children()
    scales = [math.lcm(*(term.coefficient.denominator for term in gap(row))) for row in rows]
    for index, row in enumerate(rows):
        places = [part.places for part in tree.walk(row) if isinstance(part, tree.Number)]
        if scales[index] > 1 and 10 ** max(places) % scales[index] == 0:
            scales[index] = 10 ** max(places)
    if not (moves := [f"{named(i)} by {scale}" for i, scale in enumerate(scales) if scale > 1]):
        return None
    result = line.with_children(map(_standard, map(_times, rows, scales)))
    return Rewrite(result, f"To get whole numbers, multiply {' and '.join(moves)}.")


@rule("Which multiples of two equations would make one unknown cancel?", "elimination")
def eliminate(line: Node, pivot: int, target: int, part: Term) -> Rewrite:
    """2x + y = 5, x - y = 1 → 2x + y = 5, 3x = 6"""
    rows = line.children()
    a, b = weight(rows[pivot], part), weight(rows[target], part)
    first, second = abs(b / a).as_integer_ratio()
    scaled = {pivot: _times(rows[pivot], first), target: _times(rows[target], second)}
    adding = a * b < 0
    terms = expansion.collect(scaled[target] + [t if adding else -t for t in scaled[pivot]])
    move = f"add {named(pivot)} to {named(target)}"
    if not adding:
        move = f"subtract {named(pivot)} from {named(target)}"
        if _standard(terms).children()[0] != tree.ZERO and latex(_standard(terms)).startswith("-"):
            move, terms = f"subtract {named(target)} from {named(pivot)}", [-t for t in terms]
    multiples = [
        f"{named(index)} by {number} to get {inline(_standard(scaled[index]))}"
        for index, number in sorted({pivot: first, target: second}.items())
        if number > 1
    ]
    if multiples and adding:
        move = "add them"
    start = f"multiply {', and '.join(multiples)}. Then " if multiples else ""
    text = f"To eliminate {inline(written([part]))}, {start}{move}."
    return Rewrite(with_row(line, target, _standard(terms)), text)


@rule("One equation tells you what a letter is. Use that in another.", "substitution")
def substitute_into(line: Node, known: list[Node], targets: list[int]) -> Rewrite:
    """y = 2x, x + y = 6 → y = 2x, x + 2x = 6"""
    for index in targets:
        line = with_row(line, index, filled(line.children()[index], known))
    places = " and ".join(map(named, targets))
    return Rewrite(line, f"Substitute {listed(known)} into {places}.")


def filled(row: Node, known: Sequence[Node]) -> Node:
    for fact in known:
        row = tree.substitute(row, fact.children()[0], fact.children()[1])
    return row


@rule("Which parts, if each were one letter, would make this linear?", "substitution")
def substitute_letters(line: Node, parts: dict[Term, tree.Symbol]) -> Rewrite:
    """2/x + 3/y = 2, … → 2u + 3v = 2, …"""
    letters = {part.factors: ((letter, 1),) for part, letter in parts.items()}

    def renamed(side: Node) -> Node:
        terms = as_terms(tree.terms_of(side)) or []
        return written([replace(term, factors=letters.get(term.factors, ())) for term in terms])

    result = line.with_children(
        r.with_children(map(renamed, r.children())) for r in line.children()
    )
    meanings = [tree.Relation(letter, part.node()) for part, letter in parts.items()]
    return Rewrite(result, f"Let {listed(meanings)}.")


@rule("The unknowns have gone. Is what is left true?", "inconsistent systems")
def inconsistent(line: Node, index: int) -> Rewrite:
    """x + y = 1, 0 = 3 → no solution"""
    text = f"{inline(line.children()[index])} is never true, so the system is inconsistent."
    return Rewrite(tree.NO_SOLUTION, text)


@rule("Put the values together, in order.")
def write_solution(line: Node, unknowns: Sequence[Node], points: list[list[Node]]) -> Rewrite:
    """x = 1, y = 2 → (x, y) = (1, 2)"""
    if not points:
        return Rewrite(tree.NO_SOLUTION, "No pair fits both equations.")
    names = tree.Tuple(tuple(unknowns))
    result = tree.any_of(*(tree.Relation(names, tree.Tuple(tuple(point))) for point in points))
    if free := [letter for letter in unknowns if letter in points[0]]:
        text = "The system is dependent, with infinitely many solutions"
        return Rewrite(result, f"{text}: {listed(free)} can be anything.")
    return Rewrite(result, f"Write the solution{'s' * (len(points) > 1)}.")


Matrix = list[list[Fraction]]


def determinant(matrix: Matrix) -> Fraction:
    if not matrix:
        return Fraction(1)
    minors = ([row[:i] + row[i + 1 :] for row in matrix[1:]] for i in range(len(matrix)))
    return sum(
        ((-1) ** i * matrix[0][i] * determinant(m) for i, m in enumerate(minors)), Fraction()
    )


def matrix_of(rows: Sequence[Node], columns: Sequence[Node | None]) -> Matrix:
    """The coefficients of each letter, or the right-hand sides for None."""
    return [
        [weight(row, expansion.power_of(c)) if c else -weight(row, UNIT) for c in columns]
        for row in rows
    ]


def _bars(matrix: Matrix) -> str:
    rows = r" \\ ".join(" & ".join(latex(rational(n)) for n in row) for row in matrix)
    return rf"\begin{{vmatrix}} {rows} \end{{vmatrix}}"


@rule("Start with the determinant of the coefficients.", "Cramer's rule")
def coefficient_determinant(line: Node, matrix: Matrix) -> Rewrite:
    """2x + y = 5, x - y = 1 → D = -3"""
    result = tree.Relation(tree.Symbol("D"), rational(determinant(matrix)))
    return Rewrite(result, f"Work out the determinant of the coefficients, $D = {_bars(matrix)}$.")


@rule("Put the right-hand sides in place of one column.", "Cramer's rule")
def divide_determinants(line: Node, unknown: Node, matrix: Matrix, divisor: Fraction) -> Rewrite:
    """D = -3 → x = 2"""
    value = determinant(matrix)
    text = (
        f"Put the right-hand sides in the column of {inline(unknown)}: "
        f"${_bars(matrix)} = {latex(rational(value))}$. Divide by $D$."
    )
    return Rewrite(tree.Relation(unknown, rational(value / divisor)), text)
