"""Translates a puzzle, solves its equations, and keeps the solutions that fit its words."""

from solver.answer import FinalAnswer, Step
from solver.errors import Unsolved
from solver.maths.cas import plain_value, to_sympy
from solver.maths.textbook import from_sympy
from solver.notation import tree
from solver.notation.printer import inline, latex
from solver.notation.tree import Node
from solver.stories.everyday.amounts import Amount
from solver.stories.everyday.problems import Puzzle
from solver.stories.science.problem import listed
from solver.stories.science.units import NO_UNIT
from solver.topics.equations.solving import roots_of, solve_for, solve_system
from solver.topics.topic import Worked

_Solution = dict[tree.Symbol, Node]


def solve_puzzle(puzzle: Puzzle) -> Worked:
    letters, equations = [letter for letter, _ in puzzle.letters], puzzle.equations
    if letters[1:]:
        working = solve_system(equations, letters)
    else:
        working = solve_for(equations[0], letters[0])
    found = [
        dict(zip(letters, root.children() if letters[1:] else [root], strict=True))
        for root in roots_of(working.line)
    ]
    fitting = [solution for solution in found if _fits(puzzle, solution)]
    if not fitting:
        raise Unsolved("No numbers fit all that the question says.", understood=0.95)
    results = [[_value(node, solution) for node in puzzle.wanted] for solution in fitting]
    if puzzle.is_unordered:
        results = list({frozenset(result): result for result in reversed(results)}.values())[::-1]
    answer = _answer(puzzle, list(dict.fromkeys(map(tuple, results))))
    text = "Answer the question that was asked."
    if fitting != found:
        text = f"Keep only the solutions that fit: {puzzle.conditions()} {text}"
    hint = "Does your answer make sense in the question?"
    last = Step(rule="conclude", text=text, latex=answer.latex, hint=hint)
    steps = (_translation(puzzle), *working.steps, last)
    return Worked(answer, steps, ("writing equations", *working.concepts))


def _translation(puzzle: Puzzle) -> Step:
    letters = listed([f"{inline(letter)} be {meaning}" for letter, meaning in puzzle.letters])
    facts = "".join(f" {said}." for said, _ in puzzle.sentences if said)
    equations = puzzle.equations
    return Step(
        rule="write_equation",
        text=f"Let {letters}.{facts} Write what the question says in symbols.",
        latex=latex(tree.AllOf(tuple(equations)) if equations[1:] else equations[0]),
        hint="Choose a letter for what you don't know, and translate one phrase at a time.",
    )


def _value(node: Node, solution: _Solution) -> Node:
    if isinstance(node, tree.Symbol):
        return solution[node]
    for letter, value in solution.items():
        node = tree.substitute(node, letter, value)
    return from_sympy(to_sympy(node).expand())


def _fits(puzzle: Puzzle, solution: _Solution) -> bool:
    if any(map(tree.symbols, solution.values())):
        raise Unsolved("Infinitely many numbers fit what the question says.", understood=0.95)
    whole = all(to_sympy(_value(node, solution)).is_integer for node in puzzle.whole)
    return whole and all(to_sympy(_value(node, solution)).is_positive for node in puzzle.positive)


def _answer(puzzle: Puzzle, results: list[tuple[Node, ...]]) -> FinalAnswer:
    label = Amount(0, puzzle.unit or NO_UNIT, puzzle.currency)

    def written(node: Node, value: Node) -> str:
        named = isinstance(node, tree.Symbol) and not puzzle.is_unordered
        return f"{latex(node)} = " * named + label.labelled(latex(value))

    lines = [r",\quad ".join(map(written, puzzle.wanted, result)) for result in results]
    value = plain_value(results[0][0]) if len(results) == len(puzzle.wanted) == 1 else None
    return FinalAnswer(latex=r" \text{ or } ".join(lines), value=value, unit=label.unit.pint())
