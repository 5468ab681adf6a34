"""Says what a problem is, whatever its letters, spelling, rounding or method.

`identity` decides when two questions may share an answer, and so is strict. This decides when the
answer to one would give the other away. Maths is compared by its values at fixed points, which is
a canonical form that needs no algebra.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import fields, is_dataclass
from itertools import permutations

from solver.answer import Outline
from solver.audit.lines import Reader
from solver.engine import read, read_parts
from solver.errors import NoAnswer
from solver.marking.text.page import without_units
from solver.maths import numeric
from solver.notation import tree
from solver.notation.tree import Node, Relation, Symbol
from solver.reading import parts
from solver.stories.everyday.amounts import Amount
from solver.stories.everyday.problems import Puzzle
from solver.stories.science.laws import Variable
from solver.stories.science.measures import Measure
from solver.stories.science.problem import LawProblem
from solver.topics.equations import problems as equations
from solver.topics.expressions.problems import Express
from solver.topics.problem import Context, Problem
from solver.verbatim.wording import Wording, digest

_POINTS = (0.3719, 1.2843, 2.9167, 7.6301, 41.873)
_MOST_LETTERS = 3  # that are tried in every order
# How the answer is to be reached or written, and words that follow from the rest.
_NOT_THE_PROBLEM = {"guesses", "method", "rounding", "form", "notes", "substitution", "links"}

Letters = Sequence[Symbol]


def outline(question: str, working: Sequence[str]) -> Outline:
    """`working` has the LaTeX of each line of its solution, whoever wrote that."""
    texts = [question, *(asked.question for asked in parts.split(question))]
    problems = _read(question)
    as_lines = [form for each in problems for form in _as_line(each)]
    shapes = (_shape(p, _letters(*_nodes(p))) for p in problems if not isinstance(p, Express))
    steps = [form for line in working for form in _of_line(line)]
    return Outline(
        problems=_digests([*map(_wording, texts), *as_lines, *shapes]),
        steps=_digests(steps),
        is_read=bool(problems),
        may_be_a_step=bool(as_lines),
    )


def _digests(forms: Iterable[object]) -> frozenset[str]:
    return frozenset(digest(repr(form))[:16] for form in forms)


def _read(question: str) -> list[Problem]:
    with suppress(NoAnswer):
        found = [each for _, each in read_parts(question, Context())] or [read(question)]
        return [each for each in found if isinstance(each, Problem)]
    return []


def _wording(text: str) -> list[str]:
    tokens = (token.lower() for token in Wording.of(text).tokens)
    return [_figure(float(t)) if re.fullmatch(r"[0-9]+(\.[0-9]+)?", t) else t for t in tokens]


def _as_line(problem: Problem) -> Iterator[object]:
    match problem:
        case equations.SolveEquation():
            yield from _of_relations([problem.with_values()])
        case equations.SolveInequality(inequality=Relation() as relation):
            yield from _of_relations([relation])
        case equations.TrySolution(claim=Relation() as relation):
            yield from _of_relations([relation])
        case equations.SolveSystem() | equations.UseSolutions() | Puzzle():
            yield from _of_relations(problem.equations)
        case Express():
            yield from _of_expression(whole := problem.with_values)
            if not whole.children():  # such as a number to factorise
                yield problem.form.name, _shape(whole, ())


def _of_line(latex: str) -> Iterator[object]:
    reader = Reader()
    for statement in (each for claim in reader.line(latex) for each in claim):
        sides = [without_units(side, reader) for side in statement.sides if side]
        is_equation = len(sides) == 2 and not any(isinstance(side, Symbol) for side in sides)
        if is_equation and _letters(*sides):
            yield from _of_relations([Relation(sides[0], sides[1])])
        else:
            yield from (form for side in sides for form in _of_expression(side))


def _of_relations(relations: Sequence[Relation]) -> Iterator[object]:
    """Moving a term changes nothing, and nor does multiplying through.

    But every linear equation in one letter is a multiple of any other with its root. So there a
    multiple counts only if each side was multiplied, and the equation is more than ax = b.
    """
    letters = _letters(*relations)
    differences = [tree.add(each.left, tree.Negative(each.right)) for each in relations]
    if not letters or not all(any(_values(each, letters)) for each in differences):
        return
    if len(relations) > 1 or len(letters) > 1 or not _is_linear(differences[0], letters):
        yield min(sorted(_scaled(_values(d, o)) for d in differences) for o in _orders(letters))
        return
    yield _unsigned(_values(differences[0], letters))
    sides = [relations[0].left, relations[0].right]
    if any(tree.symbols(s) and numeric.real_value(s, {letters[0]: 0}) for s in sides):
        left, right = (_values(side, letters) for side in sides)
        yield min(_scaled(left + right), _scaled(right + left))


def _of_expression(node: Node) -> Iterator[object]:
    """Factorising x² - 5x + 6 gives away its roots, so it has the form of that equation."""
    letters = _letters(node)
    if not any(values := _values(node, letters)):
        if node.children():
            yield _shape(node, letters)
    elif not letters:
        if node.children():  # By its value alone, 3 + 4 would be 21 ÷ 3.
            yield _unsigned(values), _numbers(node)
    elif len(letters) > 1 or not _is_linear(node, letters):
        yield min([_scaled(_values(node, order))] for order in _orders(letters))
    elif node.children():
        yield "expression", _unsigned(values)


def _shape(thing: object, letters: Letters) -> object:
    """Any problem, with each piece of maths as its values and each quantity in SI units."""
    if isinstance(thing, Node) and any(values := _values(thing, letters)):
        return [_figure(value) for value in values]
    match thing:
        case LawProblem():
            givens = (known.measure for known in thing.route.knowns if not known.looked_up)
            subjects = sorted({known.variable.owner for known in thing.route.knowns} - {""})
            goal = thing.unknown.quantity.key
            return goal, subjects, sorted(repr(_shape(each, ())) for each in givens)
        case Measure() | Amount():
            return _figure(thing.unit.to_si(thing.value))
        case Variable():
            return thing.key
        case tuple() | list():
            return [_shape(each, letters) for each in thing]
        case frozenset() | set():
            return sorted(repr(_shape(each, letters)) for each in thing)
    if not is_dataclass(thing):
        return str(thing)
    return type(thing).__name__, [_shape(each, letters) for each in _contents(thing)]


def _contents(thing: object) -> list[object]:
    names = [field.name for field in fields(thing)] if is_dataclass(thing) else []
    return [getattr(thing, name) for name in names if name not in _NOT_THE_PROBLEM]


def _nodes(thing: object) -> list[Node]:
    if isinstance(thing, Node):
        return [thing]
    inside = thing if isinstance(thing, tuple) else _contents(thing)
    return [node for each in inside for node in _nodes(each)]


def _letters(*nodes: Node) -> list[Symbol]:
    return sorted({each for node in nodes for each in tree.symbols(node)}, key=lambda s: s.name)


def _orders(letters: Letters) -> Iterable[Letters]:
    return permutations(letters) if len(letters) <= _MOST_LETTERS else [letters]


def _values(node: Node, letters: Letters) -> list[float]:
    """At each point. It is 0 where there is none."""
    points = (
        {letter: point + place / (point + place + 1) for place, letter in enumerate(letters)}
        for point in (_POINTS if letters else _POINTS[:1])
    )
    return [numeric.real_value(node, point) or 0.0 for point in points]


def _is_linear(node: Node, letters: Letters) -> bool:
    first, *values = _values(node, letters)
    slopes = ((v - first) / (p - _POINTS[0]) for v, p in zip(values, _POINTS[1:], strict=True))
    return len(set(map(_figure, slopes))) == 1


def _numbers(node: Node) -> list[str]:
    """Not those that come and go with the spelling, as in + 0, a half or a square."""
    found = {part.value for part in tree.walk(node) if isinstance(part, tree.Number)}
    return sorted(map(str, found - {0, 1, 2, 0.5}))


def _scaled(values: list[float]) -> list[str]:
    first = next(filter(None, values), 1.0)
    return [_figure(value / first) for value in values]


def _unsigned(values: list[float]) -> list[str]:
    return min([_figure(sign * value) for value in values] for sign in (1, -1))


def _figure(value: float) -> str:
    return f"{value + 0.0:.8g}"
