"""The parts that maths plays in many kinds of question: a function, a range, a point."""

from dataclasses import dataclass

from solver.maths import numeric
from solver.notation import tree
from solver.notation.tree import Node, Relation, Symbol
from solver.topics.calculus.problems import Span, Values, X, free_letters
from solver.topics.calculus.reading.sentence import PLAIN, Sentence, refusal

_USUAL_VARIABLES = ("x", "t", "theta", "y", "z", "u", "w", "s", "r", "v")
_STRUCTURES = (
    Relation, tree.Chain, tree.Tuple, tree.Interval, tree.Set, tree.AnyOf, tree.AllOf, tree.Listing,
    tree.Phrase, tree.Ratio, tree.Union, tree.PlusMinus, tree.Call, tree.Combination,
)  # fmt: skip
_NAMES_OF_A_POINT = ("a", "c", "x_0", "t_0")
AT = ("", "at", "about", "over")


@dataclass(frozen=True)
class Definition:
    """`f(x) = body`, `y = body` or, with no names, a bare formula."""

    names: tuple[str, ...]
    arguments: tuple[Symbol, ...]
    body: Node


def is_formula(node: Node) -> bool:
    return not any(isinstance(part, _STRUCTURES) for part in tree.walk(node))


def is_number(node: Node) -> bool:
    return is_formula(node) and not tree.symbols(node)


def is_equation(node: Node) -> bool:
    return isinstance(node, Relation) and node.sign == "="


def as_value(node: Node) -> tuple[Symbol, Node] | None:
    match node:
        case Relation(Symbol() as letter, value, "=") if is_number(value):
            return letter, value
    return None


def as_definition(node: Node) -> Definition | None:
    if not (is_equation(node) or (isinstance(node, tree.Chain) and set(node.signs) == {"="})):
        return None
    *heads, body = node.children()
    names, arguments = [], []
    for head in heads:
        match head:
            case Symbol(name) if head not in tree.symbols(body):
                names.append(name)
            case tree.Call(name, letters, 0, False) if all(isinstance(a, Symbol) for a in letters):
                names.append(name)
                arguments = [letter for letter in letters if isinstance(letter, Symbol)]
            case _:
                return None
    return Definition(tuple(names), tuple(arguments), body)


def take_definitions(sentence: Sentence, cues: tuple[str, ...] = PLAIN) -> list[Definition]:
    """Those that others call are written into them, and are not returned."""
    found = [d for node in sentence.take_all(as_definition, cues) if (d := as_definition(node))]
    by_name = {name: d for d in found if d.arguments for name in d.names}
    called: set[Definition] = set()

    def written_out(node: Node) -> Node:
        match node:
            case tree.Call(name, values, 0, False) if name in by_name:
                if len(values) == len((inner := by_name[name]).arguments):
                    called.add(inner)
                    return replaced(inner.body, tuple(zip(inner.arguments, values, strict=True)))
        return node

    whole = {
        d: Definition(d.names, d.arguments, tree.transform(d.body, written_out)) for d in found
    }
    for definition in found:
        allow_mentions(sentence, definition)
    return [new for old, new in whole.items() if old not in called]


def replaced(node: Node, values: Values) -> Node:
    meanings: dict[Node, Node] = dict(values)
    return tree.transform(node, lambda part: meanings.get(part, part))


def allow_mentions(sentence: Sentence, function: Definition) -> None:
    """The words may name the function again, as in "the derivative of f"."""

    def names_it(node: Node) -> bool:
        match node:
            case Symbol(name):
                return name in function.names
            case tree.Call(name, arguments, 0, False):
                return name in function.names and all(isinstance(a, Symbol) for a in arguments)
        return False

    sentence.take_all(names_it)


def take_function(sentence: Sentence, cues: tuple[str, ...] = PLAIN) -> Definition:
    """The one function that the question is about."""
    found = take_definitions(sentence, cues)
    if not found:
        body = sentence.take(lambda n: is_formula(n) and n.children(), cues)
        body = body or sentence.take(is_formula, cues)
        found = [Definition((), (), body)] if body else []
    if len(found) != 1 or not is_formula(found[0].body):
        raise refusal("I need exactly one function, given by a formula")
    return found[0]


def take_variable(sentence: Sentence, function: Definition, hinted: Symbol | None = None) -> Symbol:
    named = sentence.take(lambda node: isinstance(node, Symbol), ("wrt",))
    if isinstance(named, Symbol):
        return named
    if len(function.arguments) == 1:
        return function.arguments[0]
    letters = free_letters(function.body)
    if hinted in letters or (hinted and not letters):
        return hinted or X
    if len(letters) <= 1:
        return next(iter(letters), X)
    usual = [Symbol(name) for name in _USUAL_VARIABLES if Symbol(name) in letters]
    if len(usual) != 1:
        raise refusal("say which letter is the variable, as in “with respect to x”")
    return usual[0]


@dataclass(frozen=True)
class Range:
    variable: Symbol | None
    lower: Node
    upper: Node
    closed: bool = True

    def of(self, variable: Symbol) -> Span:
        if self.variable not in (None, variable):
            raise refusal("the range is not given in the function's variable")
        return Span(variable, self.lower, self.upper)


def take_range(sentence: Sentence) -> Range | None:
    givens = sentence.givens
    for index, given in enumerate(givens):
        before = givens[index - 1] if index else None
        if given.used or given.cue not in PLAIN:
            continue
        if whole := _written_range(given.node, given.cue):
            given.used = True
            beside = before and not before.used and given.piece.start - before.piece.end < 6
            if before and beside and given.cue == "over" and isinstance(before.node, Symbol):
                before.used = True  # x ∈ [0, 1]
                return Range(before.node, whole.lower, whole.upper, whole.closed)
            return whole
        if before and not before.used and (given.cue == "to" or before.cue == "between"):
            (first, lower), (second, upper) = _end(before.node), _end(given.node)
            if lower and upper and second in (None, first):
                before.used = given.used = True
                return Range(first, lower, upper)
    return None


def take_half_line(sentence: Sentence) -> Range | None:
    for given in sentence.unused():
        match given.node:
            case Relation(Symbol() as letter, bound, "≥" | ">" as sign) if is_number(bound):
                given.used = True
                return Range(letter, bound, tree.INFINITY, closed=sign == "≥")
    return None


def _written_range(node: Node, cue: str) -> Range | None:
    match node:
        case tree.Chain((lower, Symbol() as letter, upper), signs) if set(signs) <= {"<", "≤"}:
            return Range(letter, lower, upper, "<" not in signs)
        case tree.Interval(lower, upper, lower_closed, upper_closed):
            return Range(None, lower, upper, lower_closed and upper_closed)
        case Relation(Symbol() as letter, tree.Interval(lower, upper, True, True), "="):
            return Range(letter, lower, upper)
        case tree.Tuple((lower, upper)) if cue == "over":
            return Range(None, lower, upper, closed=False)
    return None


def _end(node: Node) -> tuple[Symbol | None, Node | None]:
    if value := as_value(node):
        return value
    return None, node if is_number(node) or isinstance(node, Symbol) else None


def take_values(sentence: Sentence) -> Values:
    """Every `x = 2`."""
    found = [value for node in sentence.take_all(as_value, AT) if (value := as_value(node))]
    if len(dict(found)) < len(found):
        raise refusal("I can take only one point at a time")
    return tuple(found)


def take_coordinates(sentence: Sentence) -> tuple[Node, ...]:
    """Those of `(1, 2)`, `P(1, 2)` or the `3` of "at 3"."""
    points = {_coordinates(node) for node in sentence.take_all(_coordinates, AT)}
    points |= {(node,) for node in sentence.take_all(is_number, ("at", "about"))}
    if len(points) > 1:
        raise refusal("I can take only one point at a time")
    if points:
        sentence.take_all(lambda node: node == Symbol("P"), AT)
    return next(iter(points), (tree.ZERO, tree.ZERO) if sentence.said("origin") else ())


def _coordinates(node: Node) -> tuple[Node, ...]:
    match node:
        case (
            tree.Tuple(items) | tree.Call("P", items) | tree.Product((Symbol(), tree.Tuple(items)))
        ):
            return items if all(map(is_number, items)) else ()
        case Relation(Symbol() | tree.Tuple(), tree.Tuple() as point, "="):
            return _coordinates(point)
    return ()


def point_in(letters: tuple[Symbol, ...], values: Values, coordinates: tuple[Node, ...]) -> Values:
    """The point, however it was given, as values of `letters`."""
    if coordinates:
        if values or len(coordinates) > len(letters):
            raise refusal("I can't tell which letters the point gives values to")
        return tuple(zip(letters, coordinates, strict=False))
    if len(values) == 1 and values[0][0] not in letters and values[0][0].name in _NAMES_OF_A_POINT:
        return ((letters[0], values[0][1]),)
    if stray := [letter for letter, _ in values if letter not in letters]:
        raise refusal(f"{stray[0].name} is not a letter of the function")
    return tuple(sorted(values, key=lambda value: letters.index(value[0])))


def allow_conditions(sentence: Sentence, letters: set[Symbol]) -> None:
    """`x > 0` and "a is a constant" change nothing in a result that holds wherever it exists."""

    def restricts(node: Node) -> bool:
        match node:
            case Relation(Symbol() | tree.Absolute(Symbol()) as left, bound, sign) if sign != "=":
                return tree.symbols(left) <= letters and is_number(bound)
        return False

    sentence.take_all(restricts)
    if sentence.said("constant"):
        sentence.take_all(lambda node: node in letters and node != X)


def ordered(letters: set[Symbol]) -> tuple[Symbol, ...]:
    """x, y and z come first, as in a point."""
    return tuple(sorted(letters, key=lambda letter: (letter.name not in "xyz", letter.name)))


def require_on_curve(body: Node, x: Symbol, point: tuple[Node, ...]) -> None:
    gap = numeric.real_value(
        tree.Sum((tree.substitute(body, x, point[0]), tree.Negative(point[1])))
    )
    if gap is None or abs(gap) > 1e-12:
        raise refusal("that point is not on the curve")
