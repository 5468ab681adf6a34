"""Reads questions about derivatives, tangents, extrema and Taylor polynomials."""

from dataclasses import dataclass, replace

from solver.maths import numeric
from solver.notation import tree
from solver.notation.tree import Node, Relation, Symbol
from solver.topics.calculus import problems
from solver.topics.calculus.problems import THETA, Feature, Line, Slope, Values, X, Y, free_letters
from solver.topics.calculus.reading import roles
from solver.topics.calculus.reading.roles import Definition
from solver.topics.calculus.reading.sentence import PLAIN, Sentence, refusal

_HIGHEST_ORDER = 12
_LOCAL = {Feature.MAXIMUM: Feature.LOCAL_MAXIMA, Feature.MINIMUM: Feature.LOCAL_MINIMA}
_ON_A_CURVE = (*PLAIN, "at")  # "at the given point: y = x²"


@dataclass(frozen=True)
class _Asked:
    """dy/dx, f''(2), f_xy or d/dx (x²)."""

    name: str | None = None
    variables: tuple[Symbol, ...] = ()
    order: int = 1
    arguments: tuple[Node, ...] = ()
    operand: Node | None = None
    partial: bool = False


def as_asked(node: Node) -> _Asked | None:
    match node:
        case tree.Derivative(operand, variable, order, partial):
            inner = as_asked(operand) if isinstance(operand, tree.Derivative) else _subject(operand)
            variables = (*inner.variables, *[variable] * order) if inner else ()
            return inner and replace(inner, variables=variables, partial=partial)
        case tree.Call(name, arguments, primes, False) if primes:
            return _Asked(name, (), primes, arguments)
        case Symbol(name) | tree.Call(name, _, 0, False) if name.partition("_")[2].isalpha():
            name, _, letters = name.partition("_")
            variables = tuple(map(Symbol, letters))
            return _Asked(name, variables, arguments=tuple(node.children()), partial=True)
        case tree.Product((tree.Derivative(Symbol()) as operator, tree.Tuple(point))):
            return (inner := as_asked(operator)) and replace(inner, arguments=point)
    return None


def _subject(operand: Node) -> _Asked:
    match operand:
        case Symbol(name) | tree.Call(name, _, 0, False):
            return _Asked(name, arguments=tuple(operand.children()))
    return _Asked(operand=operand)


def read_derivative(sentence: Sentence) -> Slope:
    cues = _ON_A_CURVE
    sentence.said("task.derivative", "task.slope", "implicit")
    if sentence.has("method.DEFINITION"):
        sentence.said("task.limit")
    node = sentence.take(as_asked, cues)
    asked = (as_asked(node) if node else None) or _Asked()
    order = len(asked.variables) or asked.order
    if spoken := sentence.choice("order"):
        if node and int(spoken) != order:
            raise refusal("the words and the symbols ask for different derivatives")
        order = int(spoken)
    if not 0 < order <= _HIGHEST_ORDER:
        raise refusal(f"I find derivatives up to order {_HIGHEST_ORDER}")
    asked = replace(asked, order=order, partial=sentence.said("partial") or asked.partial)
    has_curve = asked.operand or any(
        tree.symbols(g.node) and not roles.as_value(g.node) and g.node != node and g.cue != "wrt"
        for g in sentence.unused()
    )
    if not has_curve and any(g.cue == "at" and roles.as_value(g.node) for g in sentence.unused()):
        raise refusal("I have the point, but I need the curve as well")
    values = roles.take_values(sentence) if has_curve else ()
    point = roles.take_coordinates(sentence)
    if asked.arguments and not all(isinstance(a, Symbol) for a in asked.arguments):
        if point or not all(map(roles.is_number, asked.arguments)):
            raise refusal("I can find a derivative as a formula, or at a point given in numbers")
        point = asked.arguments
    if asked.operand:
        return _explicit(sentence, asked, [Definition((), (), asked.operand)], values, point)
    if equation := sentence.take(lambda n: _is_implicit(n, asked), cues):
        return _implicit(sentence, asked, equation, values, point)
    definitions = roles.take_definitions(sentence, cues) or [roles.take_function(sentence, cues)]
    curve = {name: d.body for d in definitions for name in d.names}
    if motion := sentence.choice("motion"):
        given = {"s": 0, "x": 0, "h": 0, "y": 0, "v": 1}.get("".join(curve))
        if node or spoken or given is None or given >= int(motion):
            raise refusal("I need the position s, or the velocity v, as a function of time")
        asked = replace(asked, order=int(motion) - given)
    in_the_plane = sentence.has("task.slope") or sentence.options("line") or asked.name == "y"
    if set(curve) == {"r"} and THETA in free_letters(curve["r"]) and in_the_plane:
        waves = {"x": "cos", "y": "sin"}
        curve = {n: tree.multiply(curve["r"], tree.Function(w, THETA)) for n, w in waves.items()}
    if set(curve) == {"x", "y"} and asked.name in (None, "y") and set(asked.variables) <= {X}:
        letters = free_letters(curve["x"]) | free_letters(curve["y"])
        if len(letters) == 1:
            (t,) = letters
            if point[1:]:
                raise refusal("give the point as a value of the parameter")
            at = roles.point_in((t,), values, point)
            return problems.DifferentiateParametric(curve["x"], curve["y"], t, order, at)
    return _explicit(sentence, asked, definitions, values, point)


def _is_implicit(node: Node, asked: _Asked) -> bool:
    if not roles.is_equation(node) or not all(map(roles.is_formula, node.children())):
        return False
    if (definition := roles.as_definition(node)) is None:
        return True
    wanted = Symbol(asked.name or "y")
    return wanted in tree.symbols(definition.body) and definition.names == ("x",)


def _implicit(
    sentence: Sentence, asked: _Asked, equation: Node, values: Values, point: tuple[Node, ...]
) -> Slope:
    letters, dependent = tree.symbols(equation), Symbol(asked.name or "y")
    named = sentence.take(lambda node: isinstance(node, Symbol), ("wrt",))
    variables = set(asked.variables) | ({named} if isinstance(named, Symbol) else set()) or {X}
    if len(variables) > 1 or not {dependent, *variables} <= letters or dependent in variables:
        raise refusal("I can't tell which letter is a function of which")
    sentence.take_all(lambda node: node in letters)
    roles.allow_conditions(sentence, letters - {dependent})
    at = roles.point_in(roles.ordered(letters), values, point)
    if at and len(at) < len(letters):
        raise refusal("give every coordinate of the point")
    if len(letters) > 2 and not asked.partial and letters & {Symbol("z"), Symbol("t")}:
        sentence.guesses.append("I held the other letters constant.")
    (left, right), (x,) = equation.children(), variables
    return problems.DifferentiateImplicitly(Relation(left, right), dependent, x, asked.order, at)


def _explicit(
    sentence: Sentence,
    asked: _Asked,
    definitions: list[Definition],
    values: Values,
    point: tuple[Node, ...],
) -> Slope:
    used = {letter.name for d in definitions for letter in free_letters(d.body)}
    cues = {given.cue for given in sentence.givens if isinstance(given.node, Symbol)} - {"wrt"}
    if cues & {"to", "over"} or (cues and not used):  # "e to the x", "3 by x"
        raise refusal("write the function in symbols, as in e^x or 2/x")
    outer = [d for d in definitions if not used & set(d.names)]
    if len(outer) != 1 or not all(roles.is_formula(d.body) for d in definitions):
        raise refusal("I need exactly one function, given by a formula")
    (function,) = outer
    usual = not function.names or (asked.name in ("y", "f", "z") and len(definitions) == 1)
    if asked.name and asked.name not in function.names:
        if not usual or Symbol(asked.name) in free_letters(function.body):
            raise refusal(f"{asked.name} is not given by a formula")
        if function.names and not {asked.name, *function.names} <= {"y", "f", "z"}:
            sentence.guesses.append(f"I took {asked.name} to be the function that you gave.")
    inner = tuple((Symbol(d.names[0]), d.body) for d in definitions if d is not function)
    body = roles.replaced(function.body, inner)
    if free_letters(body) & {letter for letter, _ in inner}:
        raise refusal("the functions are defined in terms of each other")
    whole = Definition(function.names, () if inner else function.arguments, body)
    named = [a for a in asked.arguments if isinstance(a, Symbol)]
    variables = asked.variables or (roles.take_variable(sentence, whole, *named[:1]),) * asked.order
    if (letters := free_letters(body)) and not asked.partial and letters.isdisjoint(variables):
        sentence.guesses.append(f"I took it that no letter here depends on {variables[0].name}.")
    if named and not asked.variables and named != [variables[0]]:
        raise refusal("I can find a derivative as a formula, or at a point given in numbers")
    letters = free_letters(body) | set(variables) | set(whole.arguments)
    if set(variables) & ({letter for letter, _ in inner} | set(map(Symbol, function.names))):
        raise refusal("I can't tell which letter is a function of which")
    if (
        asked.name
        and not asked.partial
        and letters - set(variables)
        and not free_letters(body) & set(variables)
    ):
        raise refusal("I can't tell which letter is a function of which")
    if Y in letters - set(variables) and not asked.partial and not whole.arguments:
        sentence.guesses.append("I held $y$ constant.")
    sentence.take_all(
        lambda node: node in letters, (*PLAIN, "at", "wrt") if len(letters) == 1 else ("",)
    )
    roles.allow_conditions(sentence, letters)
    if len(point) == 2 and len(letters) == 1:
        roles.require_on_curve(body, variables[0], point)
        point = point[:1]
    at = roles.point_in(whole.arguments or roles.ordered(letters), values, point)
    return problems.Differentiate(function.body, variables, at, inner)


def read_line(sentence: Sentence) -> problems.FindLine:
    line = Line[sentence.choice("line") or ""]
    sentence.take_all(lambda node: node in (Symbol("L"), *(tree.Call(n, (X,)) for n in "LT")))
    if (
        sentence.has("task.slope")
        or sentence.options("order")
        or any(as_asked(g.node) for g in sentence.givens)
    ):
        raise refusal("ask for the derivative and for the line one at a time")
    slope = read_derivative(sentence)
    if not slope.at:
        raise refusal("I need the point at which the line touches the curve")
    match slope:
        case problems.Differentiate() if free_letters(slope.composed()) - {slope.variables[0]}:
            raise refusal("I need a curve with no letter but its variable")
        case problems.Differentiate(variables=(variable,)) if variable == Y:
            raise refusal("give the curve as y in terms of x")
        case problems.DifferentiateImplicitly(equation) if tree.symbols(equation) != {X, Y}:
            raise refusal("I need a curve in x and y")
    return problems.FindLine(line, slope)


def read_plane(sentence: Sentence) -> problems.FindTangentPlane:
    sentence.said("plane")
    point, z = roles.take_coordinates(sentence), Symbol("z")
    written = sentence.take(
        lambda node: roles.is_equation(node) or roles.as_definition(node), _ON_A_CURVE
    )
    definition = roles.as_definition(written) if written else None
    if definition and (definition.arguments == (X, Y) or definition.names == ("z",)):
        written = Relation(z, definition.body)
        if len(point) == 2:
            point += (roles.replaced(definition.body, ((X, point[0]), (Y, point[1]))),)
    if not isinstance(written, Relation) or not all(map(roles.is_formula, written.children())):
        raise refusal("I need the equation of the surface")
    if len(point) != 3 or not tree.symbols(written) <= {X, Y, z}:
        raise refusal("I need a surface in x, y and z, and a point on it")
    return problems.FindTangentPlane(written, tuple(zip((X, Y, z), point, strict=True)))


def read_from_values(sentence: Sentence) -> problems.UseFacts:
    """h'(2), where h is made of functions whose values and derivatives are stated."""
    sentence.said("task.derivative")
    stated = sentence.take_all(
        lambda n: (
            roles.is_equation(n) and isinstance(n.children()[0], tree.Call) and not tree.symbols(n)
        )
    )
    definition = sentence.take(roles.as_definition)
    function = roles.as_definition(definition) if definition else None
    match sentence.take(as_asked):
        case tree.Call(name, (place,), 1) if function and name in function.names:
            if (
                len(function.arguments) == 1
                and roles.is_number(place)
                and tree.symbols(function.body) == set(function.arguments)
            ):
                (x,), facts = (
                    function.arguments,
                    tuple(f for f in stated if isinstance(f, Relation)),
                )
                return problems.UseFacts(tree.Derivative(function.body, x), facts, ((x, place),))
    raise refusal("I need one function, and the point at which to differentiate it")


def read_feature(sentence: Sentence) -> problems.FindFeature:
    feature = Feature[sentence.choice("feature") or ""]
    within = roles.take_range(sentence) or roles.take_half_line(sentence)
    function = roles.take_function(sentence, _ON_A_CURVE)
    x = roles.take_variable(sentence, function, within.variable if within else None)
    positions = bool(sentence.take_all(lambda node: node == x)) or sentence.has("where")
    if positions and feature in problems.GLOBAL_FEATURES:
        if within or feature not in _LOCAL:
            raise refusal("I find the greatest and least values there, but not where they are")
        feature = _LOCAL[feature]
        sentence.guesses.append("I took you to mean a turning point.")
    positions &= feature not in (Feature.CRITICAL, *problems.INTERVAL_SIGNS)
    if free_letters(function.body) != {x}:
        raise refusal("I need a function with no letter but its variable")
    ends = [] if not within or within.closed else [within.lower, within.upper]
    left_out = [numeric.real_value(tree.substitute(function.body, x, end)) for end in ends]
    if feature in problems.GLOBAL_FEATURES and any(value is not None for value in left_out):
        raise refusal("I find greatest and least values on a closed interval, or everywhere")
    return problems.FindFeature(
        feature, function.body, x, within.of(x) if within else None, positions
    )


def read_taylor(sentence: Sentence) -> problems.FindTaylorPolynomial:
    about_zero = sentence.said("task.maclaurin")
    sentence.said("task.taylor")
    degree = sentence.take(lambda n: tree.as_integer(n) is not None, ("degree",))
    named = sentence.take(
        lambda n: (v := roles.as_value(n)) and v[0].name == "n", (*PLAIN, "degree")
    )
    degree = degree or (named.children()[1] if named else None)
    order = tree.as_integer(degree) if degree else int(sentence.choice("order") or -1)
    sentence.said("cue.degree")
    if order is None or not 0 <= order <= _HIGHEST_ORDER:
        raise refusal(f"I need the polynomial's degree, up to {_HIGHEST_ORDER}")
    values, point = roles.take_values(sentence), roles.take_coordinates(sentence)
    function = roles.take_function(sentence, (*_ON_A_CURVE, "degree"))
    x = roles.take_variable(sentence, function)
    at = roles.point_in((x,), values, point)
    if bool(at) == about_zero and not (at and at[0][1] == tree.ZERO):
        raise refusal("I need the point about which to expand")
    if free_letters(function.body) != {x}:
        raise refusal("I need a function with no letter but its variable")
    return problems.FindTaylorPolynomial(function.body, x, at[0][1] if at else tree.ZERO, order)
