"""Reads a request for a graph, and checks that the points given lie on it."""

import re
from pathlib import Path

from solver.answer import Check
from solver.errors import Unsolved
from solver.graphs.plotting import PLACES, Plot, work
from solver.maths import cas
from solver.maths.numeric import NoValue
from solver.notation import tree
from solver.notation.parser import parse
from solver.notation.tree import Node, Relation, Symbol
from solver.reading.request import Request
from solver.reading.vocabulary import Vocabulary
from solver.reading.wording import read_wording
from solver.topics.problem import Context
from solver.topics.topic import Kind, Topic

_VOCABULARY = Vocabulary(Path(__file__).with_name("vocabulary.toml"))
_ASKS = re.compile("plot|graph|sketch|draw", re.IGNORECASE)
_MOST_CURVES = 4


def read(question: str, context: Context) -> Plot:
    if not _ASKS.search(question):
        raise Unsolved("I can't solve this one.")
    wording = read_wording(question, _VOCABULARY)
    functions: list[Node] = []
    bounds: list[Node] = []
    for maths in wording.maths:
        match maths.node:
            case Relation(Symbol("y") | tree.Call(_, (Symbol(),), 0, False), formula, "="):
                functions.append(formula)
            case tree.Chain((lower, Symbol(), upper), ("<" | "<=" | "≤", _)):
                bounds += [lower, upper]
            case tree.Interval(lower, upper):
                bounds += [lower, upper]
            case Relation(Symbol(), bound, "=") | bound if not tree.symbols(bound):
                bounds.append(bound)
            case formula if formula.children() and not isinstance(formula, Relation | tree.Chain):
                functions.append(formula)
            case _:
                raise wording.refusal("I can plot only a function written as y = …")
    letters = {letter for function in functions for letter in tree.symbols(function)}
    understood = 0 < len(functions) <= _MOST_CURVES and len(letters) <= 1 and len(bounds) in (0, 2)
    if not (understood and Request(wording).says("task.plot")) or Symbol("y") in letters:
        raise Unsolved("I can plot up to four functions of one letter, as in “plot y = x^2”.")
    span = (bounds[0], bounds[1]) if bounds else None
    return Plot(
        tuple(functions), letters.pop() if letters else Symbol("x"), span, guesses=wording.guesses
    )


def check(problem: Plot, answer: str) -> list[Check]:
    """With SymPy, where the table was made in floating point."""
    points = [
        each.children()
        for each in tree.options_of(parse(answer).node)
        if isinstance(each, tree.Tuple)
    ]
    if not points or any(len(point) != 2 for point in points):
        return []
    passed = all(
        any(_is_on(f, problem.variable, *point) for f in problem.functions) for point in points
    )
    detail = "Each point lies on its curve." if passed else "A point does not lie on the curve."
    return [Check(name="substitution", passed=passed, detail=detail)]


def _is_on(function: Node, variable: Symbol, x: Node, y: Node) -> bool:
    try:
        gap = cas.to_sympy(tree.substitute(function, variable, x)) - cas.to_sympy(y)
    except NoValue:
        return False
    return bool(gap.is_number and abs(gap.evalf()) <= 10**-PLACES)


GRAPHS = Topic(read, {Plot: Kind(work, check)})
