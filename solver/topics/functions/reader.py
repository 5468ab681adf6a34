"""Reads a question about functions, or hands it to the reader of points and lines."""

import re
from dataclasses import replace

from solver.notation import tree
from solver.notation.printer import latex
from solver.notation.tree import Node
from solver.reading.wording import ONE_COORDINATE
from solver.topics.equations.problems import NumberSet, SolveEquation
from solver.topics.equations.relations import as_range
from solver.topics.functions import shapes
from solver.topics.functions.calls import calls, named, spelt_out, written_out
from solver.topics.functions.coordinates import read_coordinates
from solver.topics.functions.problems import (
    Definition,
    Evaluate,
    OfFunction,
    OfGraph,
    OfPairs,
    Several,
    Task,
    X,
    Y,
)
from solver.topics.functions.request import FunctionRequest, Given, read_request, refusal
from solver.topics.problem import Context, Problem

_OF_A_QUADRATIC = {
    Task.VERTEX, Task.AXIS, Task.MAXIMUM, Task.MINIMUM, Task.EXTREME, Task.VERTEX_FORM,
}  # fmt: skip
_OF_A_RELATION = {Task.DOMAIN, Task.RANGE, Task.INVERSE}
_OF_A_FUNCTION = _OF_A_QUADRATIC | _OF_A_RELATION
_OF_A_FUNCTION |= {Task.PARITY, Task.VERTICAL_ASYMPTOTE, Task.HORIZONTAL_ASYMPTOTE}
_POINTS = {Task.VERTEX, Task.MIDPOINT, Task.CENTRE}
_INTERCEPTS = (Task.X_INTERCEPT, Task.Y_INTERCEPT)
_VALUE = re.compile(r"\bvalues?\b(?! of \$?[a-z]\()", re.IGNORECASE)
_MOST_CALLS = 6
_Labelled = list[tuple[str, Problem]]


def read(question: str, context: Context) -> Problem:
    request = read_request(question)
    if request.says("intercepts"):
        request.said += ["task.X_INTERCEPT", "task.Y_INTERCEPT"]
    tasks = {Task[said[5:]] for said in request.said if said.startswith("task.")}
    if request.asks_where and tasks & {Task.MAXIMUM, Task.MINIMUM, Task.EXTREME}:
        raise refusal("To find where that is, ask for the vertex.")
    if ONE_COORDINATE.search(question) and (points := sorted(tasks & _POINTS)):
        raise refusal(f"Ask for the {points[0]}, and I will give both of its coordinates.")
    if is_linear := request.says("linear"):
        request.said.append("equation")
    has_names = any(calls(spelt_out(given.node)) for given in request.givens)
    about_a_line = {"parallel", "perpendicular", "compare"} & set(request.said)
    about_functions = {"rate", "quotient", "zeros", "asymptotes"} & set(request.said)
    if request.says("undefined"):
        parts: _Labelled = [("", _zeros_of_denominator(request))]
    elif is_linear and _read_values_as_points(request):
        parts = read_coordinates(request)
    elif (
        tasks & _OF_A_FUNCTION or about_functions or (has_names and not tasks and not about_a_line)
    ):
        parts = _functions(request)
    else:
        parts = read_coordinates(request)
    request.finish()
    if _VALUE.search(question):
        parts = [(label, _as_values(part)) for label, part in parts]
    problem = Several(tuple(parts)) if parts[1:] else parts[0][1]
    return replace(problem, guesses=(*problem.guesses, *request.guesses))


def _as_values(problem: Problem) -> Problem:
    if isinstance(problem, OfGraph) and problem.task in _INTERCEPTS:
        return replace(problem, as_values=True)
    return problem


def _zeros_of_denominator(request: FunctionRequest) -> Problem:
    """A ratio of polynomials is undefined where its denominator is zero."""
    found = [one.formula for one in _definitions(request)] or request.take(_in_one_letter)
    match found:
        case [tree.Quotient(top, bottom)] if len(letters := tree.symbols(bottom)) == 1:
            letter = letters.pop()
            request.take(lambda node: node if node == letter else None)
            if None not in (shapes.polynomial(top, letter), shapes.polynomial(bottom, letter)):
                return SolveEquation(tree.Relation(bottom, tree.ZERO), letter, None, NumberSet.REAL)
    raise refusal("I can say where one ratio of polynomials is undefined. Or ask for the domain.")


def _read_values_as_points(request: FunctionRequest) -> bool:
    """A linear function with f(1) = 4 passes through (1, 4)."""
    facts = [given.node for given in request.givens]
    points = [point for point in map(shapes.point_on_graph, facts) if point]
    if len(points) != 2 or len({call.name for fact in facts for call in calls(fact)}) != 1:
        return False
    request.take(shapes.point_on_graph)
    request.givens += [Given(point.node, "") for point in points]
    return True


def _functions(request: FunctionRequest) -> _Labelled:
    if {"task.INVERSE", "task.DOMAIN", "task.VERTEX", "task.AXIS"} & set(request.said):
        request.says("equation")
    # With no other asymptote to look for, "the asymptotes" are these two.
    if every_asymptote := request.says("asymptotes"):
        request.said += ["task.VERTICAL_ASYMPTOTE", "task.HORIZONTAL_ASYMPTOTE"]
    if "form.STANDARD" in request.said and "task.VERTEX" in request.said:
        request.said = [said.replace("form.STANDARD", "task.VERTEX_FORM") for said in request.said]
    tasks = [Task[name] for name in request.choices("task")]
    if relations := request.take(shapes.pairs):
        if relations[1:] or not tasks or not set(tasks) <= _OF_A_RELATION:
            raise refusal("I can find the domain, range or inverse of one relation.")
        return [(task, OfPairs(task, relations[0])) for task in tasks]
    functions = _definitions(request)
    targets = request.take(lambda node: _target(node, functions))
    request.take(lambda node: _mention(node, functions))
    if functions and targets == [_inverse_of(functions[0])] and Task.INVERSE not in tasks:
        if tasks:
            raise refusal("I can't tell whether that is asked of the function or of its inverse.")
        tasks = [Task.INVERSE]
    if tasks:
        function = _subject(request, functions, targets, tasks)
        if every_asymptote and not _has_level_ends(function):
            raise refusal("I can find only vertical and horizontal asymptotes.")
        return [(task, _feature(task, function)) for task in tasks]
    if not functions:
        raise refusal("I can't find the function's formula.")
    if solving := _equation(request, functions, targets):
        return [("", solving)]
    if any(call.inverse for target in targets for call in calls(target)) and not functions[1:]:
        functions = (replace(functions[0], within=_within(request, functions[0].letter)),)
    return [("", Evaluate(target, functions)) for target in _targets(request, functions, targets)]


def _definitions(request: FunctionRequest) -> tuple[Definition, ...]:
    """A second equation for one name, as in "solve f(x) = 7", is not a definition."""
    found: dict[str, Definition] = {}
    candidates = [(given, shapes.definition(given.node)) for given in request.givens]
    for given, one in sorted(candidates, key=lambda c: not (c[1] and tree.symbols(c[1].formula))):
        if one and one.name not in found:
            found[one.name] = one
            request.givens.remove(given)
    return tuple(found.values())


def _target(node: Node, functions: tuple[Definition, ...]) -> Node | None:
    """An expression in the functions that have been defined."""
    if isinstance(node, tree.Combination) and not node.argument and functions:
        node = replace(node, argument=functions[0].letter)
    if isinstance(node, tree.Power) and node.exponent == tree.integer(-1) and functions:
        node = _inverse_of(functions[0]) if node.base == tree.Symbol(functions[0].name) else node
    return node if shapes.is_formula(node) and _are_defined(node, functions) else None


def _are_defined(node: Node, functions: tuple[Definition, ...]) -> bool:
    used, names = calls(spelt_out(node)), {function.name for function in functions}
    plain = all(
        call.name in names and len(call.arguments) == 1 and not call.primes for call in used
    )
    stray = any(symbol.name in names for symbol in tree.symbols(node))
    return plain and not stray and 0 < len(used) <= _MOST_CALLS


def _mention(node: Node, functions: tuple[Definition, ...]) -> Node | None:
    """The f of "the function f", when there is no other."""
    return node if [node] == [tree.Symbol(function.name) for function in functions] else None


def _inverse_of(function: Definition) -> Node:
    return tree.Call(function.name, (function.letter,), inverse=True)


def _subject(
    request: FunctionRequest,
    functions: tuple[Definition, ...],
    targets: list[Node],
    tasks: list[Task],
) -> Definition:
    """The one function whose features are asked for."""
    if functions and tasks == [Task.INVERSE]:
        targets = [target for target in targets if target != _inverse_of(functions[0])]
    if len(targets) == 1 and len(letters := tree.symbols(targets[0])) == 1:
        own = next((function for function in functions if function.left == targets[0]), None)
        function = own or Definition("y", letters.pop(), written_out(targets[0], functions))
    elif len(functions) == 1 and not targets:
        function = functions[0]
    elif not functions and len(bare := request.take(_in_one_letter)) == 1:
        function = Definition("f", tree.symbols(bare[0]).pop(), bare[0])
    else:
        raise refusal("I can't tell which function is meant.")
    constants = tree.symbols(function.formula) - {function.letter}
    if calls(function.formula) or (constants and tasks != [Task.INVERSE]):
        raise refusal("I can do this only for a formula in one letter.")
    if constants and request.says("positive"):
        request.take(lambda node: node if isinstance(node, tree.Symbol) else None)
    if tasks in ([Task.INVERSE], [Task.INVERSE, Task.DOMAIN], [Task.DOMAIN, Task.INVERSE]):
        function = replace(function, within=_within(request, function.letter))
        if function.within and Task.DOMAIN in tasks:  # "on the domain x ≥ 0"
            tasks.remove(Task.DOMAIN)
    if Task.INVERSE in tasks and tasks[1:]:
        raise refusal("I can't tell whether that is asked of the function or of its inverse.")
    return function


def _in_one_letter(node: Node) -> Node | None:
    return shapes.formula(node) if len(tree.symbols(node)) == 1 else None


def _within(request: FunctionRequest, letter: tree.Symbol) -> tree.Interval | None:
    def interval(node: Node) -> tree.Interval | None:
        found = tree.as_interval(node) or as_range(node, letter)
        return found if found and not tree.symbols(found) else None

    found = request.take(interval)
    if found[1:]:
        raise refusal("I can take only one interval.")
    return found[0] if found else None


def _feature(task: Task, function: Definition) -> Problem:
    if task in _INTERCEPTS and function.letter == X:
        return OfGraph(task, tree.Relation(Y, function.formula))
    if task not in _OF_A_FUNCTION:
        raise refusal(f"I can't find the {task} of that.")
    if task in _OF_A_QUADRATIC and not shapes.is_quadratic(function):
        raise refusal(f"I can find the {task} only of a quadratic.")
    return OfFunction(task, function)


def _has_level_ends(function: Definition) -> bool:
    parts = function.formula.children() if isinstance(function.formula, tree.Quotient) else []
    top, bottom = [shapes.polynomial(part, function.letter) for part in parts] or [None, None]
    return bool(top and bottom and top.degree() <= bottom.degree())


def _equation(
    request: FunctionRequest, functions: tuple[Definition, ...], targets: list[Node]
) -> Problem | None:
    """ "Solve f(x) = 7" and "find the zeros" are equations like any others."""

    def equation(node: Node) -> Node | None:
        is_one = isinstance(node, tree.Relation) and node.sign == "="
        sides = is_one and all(map(shapes.is_formula, node.children()))
        return written_out(node, functions) if sides and _are_defined(node, functions) else None

    found = request.take(equation)
    if len(functions) == 1 and request.says("zeros"):
        found.append(tree.Relation(functions[0].formula, tree.ZERO))
    if not found:
        return None
    letters, stated = tree.symbols(found[0]), found[0]
    if found[1:] or len(letters) != 1 or calls(stated) or not isinstance(stated, tree.Relation):
        raise refusal("I can solve only one equation, in one letter.")
    if any(target != functions[0].left for target in targets):
        raise refusal("I can answer only one question at a time.")
    request.take(lambda node: node if node in letters else None)
    return SolveEquation(stated, letters.pop(), numbers=NumberSet.REAL)


def _targets(
    request: FunctionRequest, functions: tuple[Definition, ...], asked: list[Node]
) -> list[Node]:
    first = functions[0]
    values = request.take(lambda node: shapes.value_of(node, first.letter.name))

    def at(argument: Node) -> Node:
        return tree.Call(first.name, (argument,))

    def change(start: Node, end: Node, run: Node) -> Node:
        return tree.Quotient(tree.add(at(end), tree.Negative(at(start))), run)

    only_one = not functions[1:] and asked in ([], [first.left])
    if only_one and request.says("rate"):
        within = _within(request, first.letter)
        ends = [*values, *request.take(shapes.number), *(within.children() if within else ())]
        if len(ends) != 2 or not all(map(shapes.number, ends)):
            raise refusal("An average rate of change needs two ends.")
        return [change(ends[0], ends[1], tree.add(ends[1], tree.Negative(ends[0])))]
    if request.says("quotient") and only_one and not values:
        step = tree.Symbol("k" if "h" in (first.name, first.letter.name) else "h")
        return [change(first.letter, tree.add(first.letter, step), step)]
    if values and (only_one or len(asked) == 1):
        target = asked[0] if asked else at(first.letter)
        asked = [tree.substitute(target, first.letter, value) for value in values]
    elif values or not asked or first.left in asked:
        raise refusal("I can't tell what is being asked about that function.")
    for call in (call for target in asked for call in calls(spelt_out(target))):
        if call.inverse and tree.symbols(
            tree.add(*call.arguments, named(functions, call.name).at(tree.ONE))
        ):
            raise refusal(f"I can't work out ${latex(call)}$ as part of an expression.")
    return asked
