"""Compares an answer with all the solutions that SymPy finds, which owe nothing to our rules."""

import re
from itertools import permutations

import sympy

from solver.answer import Check
from solver.maths.cas import to_sympy
from solver.stories.everyday.checks.answers import Claimed, read_results
from solver.stories.everyday.problems import Puzzle
from solver.stories.everyday.question import Form

_OR = re.compile(r"\\text\{ ?or ?\}| or ")


def check_puzzle(puzzle: Puzzle, answer: str) -> list[Check]:
    claims = [read_results(option, Form()) for option in _OR.split(answer)]
    if len(puzzle.wanted) == 1:
        claims = [[result] for claim in claims for result in claim or [[]]]
    if any(len(claim) != len(puzzle.wanted) or not all(claim) for claim in claims):
        return []
    stated = {way.unit for claim in claims for result in claim for way in result if way.unit}
    if stated - {puzzle.unit}:
        return [Check(name="unit", passed=False, detail="The answer is in the wrong unit.")]
    solutions = _solutions(puzzle)
    if solutions is None:
        return []
    table = [[_agrees(puzzle, claim, values) for values in solutions] for claim in claims]
    fits = all(map(any, table))
    complete = all(map(any, zip(*table, strict=True)))
    return [
        Check(
            name="fits the question",
            passed=fits,
            detail=f"The answer {'makes' if fits else 'does not make'} each sentence true.",
        ),
        Check(
            name="no other solution",
            passed=complete,
            detail="Nothing else fits." if complete else "Another answer fits too.",
        ),
    ]


def _solutions(puzzle: Puzzle) -> list[list[float]] | None:
    """What is wanted, for each solution that meets the conditions."""
    letters = [to_sympy(letter) for letter, _ in puzzle.letters]
    gaps = [to_sympy(equation.left) - to_sympy(equation.right) for equation in puzzle.equations]
    try:
        found = sympy.solve(gaps, letters, dict=True, simplify=False)
    except NotImplementedError:
        return None
    if any(len(solution) < len(letters) for solution in found):
        return None
    return [
        [float(to_sympy(node).subs(solution)) for node in puzzle.wanted]
        for solution in found
        if all(value.is_real for value in solution.values())
        and all(to_sympy(node).subs(solution).is_integer for node in puzzle.whole)
        and all(to_sympy(node).subs(solution).is_positive for node in puzzle.positive)
    ]


def _agrees(puzzle: Puzzle, claim: list[list[Claimed]], values: list[float]) -> bool:
    orders = permutations(values) if puzzle.is_unordered else [tuple(values)]
    return any(
        all(
            abs(way.value - value) <= way.slack
            for result, value in zip(claim, order, strict=True)
            for way in result
        )
        for order in orders
    )
