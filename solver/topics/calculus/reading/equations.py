"""Reads differential equations."""

from solver.notation import tree
from solver.notation.tree import Node, Relation, Symbol
from solver.topics.calculus.problems import Condition, SolveDifferentialEquation, X, Y
from solver.topics.calculus.reading import roles
from solver.topics.calculus.reading.sentence import PLAIN, Sentence, refusal

_ANYWHERE = (*PLAIN, "at")


def is_differential_equation(node: Node) -> bool:
    return roles.is_equation(node) and not _as_condition(node) and bool(_unknowns(node))


def _unknowns(node: Node) -> set[str]:
    names = set()
    for part in tree.walk(node):
        match part:
            case tree.Derivative(Symbol(name), partial=False):
                names.add(name)
            case tree.Call(name, primes=primes) if primes:
                names.add(name)
    return names


def _as_condition(node: Node) -> tuple[str, Condition] | None:
    match node:
        case Relation(tree.Call(name, (position,), order, False), value, "="):
            pass
        case Relation(tree.Product((Symbol(name), position)), value, "="):  # u(0) reads as u · 0
            order = 0
        case _:
            return None
    known = roles.is_number(position) and roles.is_number(value)
    return (name, Condition(order, position, value)) if known else None


def read_equation(sentence: Sentence) -> SolveDifferentialEquation:
    sentence.said("task.equation")
    wants_one = sentence.said("task.one_solution", "particular")
    if sentence.has("task.integral") or any(o == "SEPARATION" for o in sentence.options("method")):
        sentence.said("task.integral")
    written = sentence.take(is_differential_equation, _ANYWHERE)
    if not isinstance(written, Relation) or len(names := _unknowns(written)) != 1:
        raise refusal("I need one differential equation, for one function")
    unknown = Symbol(*names)
    x = _variable(written, unknown)

    def plain(node: Node) -> Node:
        match node:
            case tree.Call(unknown.name, arguments, order, False) if arguments in ((), (x,)):
                return tree.Derivative(unknown, x, order) if order else unknown
        return node

    equation = Relation(tree.transform(written.left, plain), tree.transform(written.right, plain))
    if not all(map(roles.is_formula, equation.children())):
        raise refusal("I can't read that as a differential equation")
    stated = sentence.take_all(
        lambda n: (c := _as_condition(n)) and c[0] == unknown.name, _ANYWHERE
    )
    conditions = [found[1] for node in stated if (found := _as_condition(node))]
    at = dict(
        roles.point_in((x, unknown), roles.take_values(sentence), roles.take_coordinates(sentence))
    )
    if len(at) == 1:
        raise refusal("a condition needs a value for each of the two letters")
    conditions += [Condition(0, at[x], at[unknown])] if at else []
    if wants_one and not conditions:
        raise refusal("a particular solution needs a condition, such as y(0) = 1")
    roles.allow_mentions(sentence, roles.Definition((unknown.name,), (x,), unknown))
    if conditions:  # the general solution may be given, but it is found again
        sentence.take_all(
            lambda n: (
                roles.as_definition(n)
                and n.children()[0] == unknown
                and Symbol("C") in tree.symbols(n)
            )
        )
    constants = tree.symbols(equation) - {x, unknown}
    roles.allow_conditions(sentence, constants | {x})
    problem = SolveDifferentialEquation(
        equation, unknown, x, tuple(conditions), constants=frozenset(constants)
    )
    sentence.said(f"order.{problem.order()}")
    if len(conditions) not in (0, problem.order()) or Symbol("C") in constants:
        raise refusal("I need no conditions, or as many as the order of the equation")
    return problem


def is_stated_value(node: Node) -> bool:
    return _as_condition(node) is not None


def is_antiderivative_with_condition(sentence: Sentence) -> bool:
    return sentence.has("task.integral") and any(_as_condition(g.node) for g in sentence.givens)


def read_antiderivative(sentence: Sentence) -> SolveDifferentialEquation:
    """The antiderivative F for which F(0) = 1."""
    sentence.said("task.integral", "task.equation", "task.one_solution")
    stated = sentence.take(_as_condition)
    name, condition = (stated and _as_condition(stated)) or ("", None)
    roles.allow_mentions(sentence, roles.Definition((name,), (), X))
    function = roles.take_function(sentence)
    x = roles.take_variable(sentence, function)
    if (
        not condition
        or condition.order
        or name not in "FG"
        or name in function.names
        or tree.symbols(function.body) - {x}
    ):
        raise refusal("give one value of the antiderivative, as in F(0) = 1")
    equation = Relation(tree.Derivative(Symbol(name), x), function.body)
    return SolveDifferentialEquation(equation, Symbol(name), x, (condition,))


def _variable(equation: Node, unknown: Symbol) -> Symbol:
    named = {part.variable for part in tree.walk(equation) if isinstance(part, tree.Derivative)}
    letters = tree.symbols(equation) - {unknown}
    usual = letters & {X, Symbol("t"), Symbol("theta")}
    if len(found := named or usual) > 1 or Y in letters - found:
        raise refusal("I can't tell which letter is the variable")
    return next(iter(found), Symbol("t") if unknown == X else X)
