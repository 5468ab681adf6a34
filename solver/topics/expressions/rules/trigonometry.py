"""Exact values of the trigonometric functions and their inverses."""

from fractions import Fraction

from solver.maths import numeric
from solver.maths.rule import Rewrite, rule
from solver.maths.terms import Term, as_rational, as_term, rational, square_root
from solver.notation import tree
from solver.notation.printer import inline, latex
from solver.notation.tree import Function, Node
from solver.topics.expressions.methods.simplify import simplified
from solver.topics.expressions.rules.arithmetic import worked_out
from solver.topics.expressions.rules.exponents import chained

RECIPROCALS = {"sec": "cos", "csc": "sin", "cot": "tan"}
_VALUES = "trigonometric values"
_SINE_SQUARED = {30: 1, 45: 2, 60: 3}  # in quarters
_POSITIVE_IN = {"sin": (1, 2), "cos": (1, 4), "tan": (1, 3)}
_NAMES = {"sin": "sine", "cos": "cosine", "tan": "tangent"}
_RANGES = {"sin": (-90, 90), "cos": (0, 180), "tan": (-90, 90)}


def degrees_in(angle: Node) -> Fraction | None:
    """The size of an angle written in degrees or as a multiple of π."""
    match angle:
        case tree.Degrees(size):
            return as_rational(size)
        case tree.Negative(operand) if (size_of := degrees_in(operand)) is not None:
            return -size_of
    term = as_term(angle)
    fits = term and (term.factors == ((tree.PI, 1),) or not term.coefficient)
    return term.coefficient * 180 if term and fits else None


def angle_of(degrees: Fraction | int, like: Node = tree.PI) -> Node:
    """The angle, in the unit that another is written in."""
    if any(isinstance(part, tree.Degrees) for part in tree.walk(like)):
        size = tree.Degrees(rational(abs(Fraction(degrees)), decimal=True))
        return tree.Negative(size) if degrees < 0 else size
    return (Term(Fraction(degrees, 180)) * Term(Fraction(1), ((tree.PI, 1),))).node()


def _special(node: Node) -> tuple[str, Fraction, Node] | None:
    """The function's name, its angle in degrees, and that angle as written."""
    if isinstance(node, Function) and node.name in tree.TRIGONOMETRIC:
        degrees = degrees_in(node.argument)
        if degrees is not None and degrees % Fraction(15, 2) == 0:
            return node.name, degrees, node.argument
    return None


def _first_quadrant_value(name: str, degrees: int) -> Node:
    sine = Fraction(_SINE_SQUARED[degrees], 4)
    return square_root({"sin": sine, "cos": 1 - sine, "tan": sine / (1 - sine)}[name]).node()


@rule("Work out the angle first.", _VALUES)
def add_angles(node: Node) -> Rewrite | None:
    """45° + 30° → 75°"""
    sizes = [size for term in tree.terms_of(node) if (size := degrees_in(term)) is not None]
    if len(sizes) < len(tree.terms_of(node)) or tree.Degrees not in map(type, tree.walk(node)):
        return None
    return worked_out("Combine the angles", node, angle_of(sum(sizes, Fraction(0)), node))


@rule("Which function is this the reciprocal of?", _VALUES)
def reciprocal_function(node: Node) -> Rewrite | None:
    """sec 60° → 1/cos 60°"""
    match _special(node):
        case "cot", degrees, angle if degrees % 90 == 0:
            result = tree.Quotient(Function("cos", angle), Function("sin", angle))
            return worked_out("Cotangent is cosine over sine", node, result)
        case name, _, angle if name in RECIPROCALS:
            result = tree.Quotient(tree.ONE, Function(RECIPROCALS[name], angle))
            return worked_out("Write it as a reciprocal", node, result)
    return None


@rule("A whole turn changes nothing.", _VALUES)
def coterminal_angle(node: Node) -> Rewrite | None:
    """sin 390° → sin 30°"""
    match _special(node):
        case name, degrees, angle if not 0 <= degrees < 360:
            verb = f"{'Add' if degrees < 0 else 'Take away'} whole turns"
            return worked_out(verb, node, Function(name, angle_of(degrees % 360, angle)))
    return None


@rule("Where is this angle on the unit circle?", "unit circle")
def point_on_an_axis(node: Node) -> Rewrite | None:
    """cos 180° → -1"""
    match _special(node):
        case name, degrees, angle if degrees % 90 == 0:
            x, y = [(1, 0), (0, 1), (-1, 0), (0, -1)][degrees // 90]
            place = f"The angle ${latex(angle)}$ meets the unit circle at $({x}, {y})$"
            if name == "tan" and not x:
                return Rewrite(tree.UNDEFINED, f"{place}, so the tangent, $y/x$, is undefined.")
            value = tree.integer({"sin": y, "cos": x, "tan": 0}[name])
            return Rewrite(value, f"{place}, so ${latex(node)} = {latex(value)}$.")
    return None


@rule("Which quadrant is the angle in, and how far is it from the x-axis?", "reference angles")
def reference_angle(node: Node) -> Rewrite | None:
    """cos 135° → -cos 45°"""
    match _special(node):
        case name, degrees, angle if degrees > 90:
            quadrant = degrees // 90 + 1
            reference = angle_of(min(degrees % 180, -degrees % 180), angle)
            positive = quadrant in _POSITIVE_IN[name]
            value = Function(name, reference)
            verb = (
                f"The angle is in quadrant {('II', 'III', 'IV')[quadrant - 2]}, where "
                f"{_NAMES[name]} is {'positive' if positive else 'negative'}, and its reference "
                f"angle is ${latex(reference)}$"
            )
            return worked_out(verb, node, value if positive else tree.Negative(value))
    return None


@rule("This is one of the special angles.", _VALUES)
def special_angle(node: Node) -> Rewrite | None:
    """sin 30° → 1/2"""
    match _special(node):
        case name, degrees, _ if degrees in (30, 45, 60):
            triangle = "45°–45°–90°" if degrees == 45 else "30°–60°–90°"
            value = _first_quadrant_value(name, int(degrees))
            return worked_out(f"Read the value from the {triangle} triangle", node, value)
    return None


def sum_formula(name: str, a: Node, b: Node, *, minus: bool) -> Node:
    def signed(term: Node, negative: bool) -> Node:
        return tree.Negative(term) if negative else term

    def both(first: str, second: str) -> Node:
        return tree.Product((Function(first, a), Function(second, b)))

    if name == "sin":
        return tree.Sum((both("sin", "cos"), signed(both("cos", "sin"), minus)))
    if name == "cos":
        return tree.Sum((both("cos", "cos"), signed(both("sin", "sin"), not minus)))
    top = tree.Sum((Function("tan", a), signed(Function("tan", b), minus)))
    return tree.Quotient(top, tree.Sum((tree.ONE, signed(both("tan", "tan"), not minus))))


@rule("Which two special angles make this one?", "sum and difference formulas")
def split_the_angle(node: Node) -> Rewrite | None:
    """sin 75° → sin 45° cos 30° + cos 45° sin 30°"""
    match _special(node):
        case name, degrees, angle if degrees in (15, 75):
            a, b, minus = angle_of(45, angle), angle_of(30, angle), degrees == 15
            parts = Function(name, tree.Sum((a, tree.Negative(b) if minus else b)))
            verb = f"Use the {'difference' if minus else 'sum'} formula"
            return chained(verb, node, parts, sum_formula(name, a, b, minus=minus))
    return None


@rule("This is half of a special angle.", "half-angle formulas")
def half_angle(node: Node) -> Rewrite | None:
    """cos 22.5° → √((1 + cos 45°)/2)"""
    match _special(node):
        case name, degrees, angle if degrees % 15:
            double = angle_of(2 * degrees, angle)
            cosine = Function("cos", double)
            top = tree.Sum((tree.ONE, cosine if name == "cos" else tree.Negative(cosine)))
            result: Node = tree.Root(tree.Quotient(top, tree.TWO))
            if name == "tan":
                result = tree.Quotient(top, Function("sin", double))
            return worked_out("Use the half-angle formula", node, result)
    return None


@rule("Which angle in the function's range has this value?", "inverse trigonometric functions")
def inverse_value(node: Node) -> Rewrite | None:
    """sin⁻¹(1/2) → π/6"""
    if not isinstance(node, Function) or numeric.real_value(node.argument) is None:
        return None
    name = node.name.removeprefix("arc")
    if name == node.name or name not in tree.TRIGONOMETRIC:
        return None
    if (radians := numeric.real_value(node)) is None:
        return Rewrite(tree.UNDEFINED, f"No angle has that value, so ${latex(node)}$ is undefined.")
    if name == "cot" and radians < 0:
        return None  # books disagree about its range
    size = Fraction(radians / float(numeric.mp.pi) * 180).limit_denominator(20)
    angle = angle_of(size)
    if not numeric.close(numeric.evaluate(angle), numeric.evaluate(node)):
        return None
    low, high = (latex(angle_of(end)) for end in _RANGES[RECIPROCALS.get(name, name)])
    fact = latex(tree.Relation(Function(name, angle), node.argument))
    return Rewrite(angle, f"The angle from ${low}$ to ${high}$ with ${fact}$ is ${latex(angle)}$.")


@rule("Draw a right triangle that has this angle.", "inverse trigonometric functions")
def right_triangle(node: Node) -> Rewrite | None:
    """cos(tan⁻¹(3/4)) → 4/5"""
    match node:
        case Function(name, Function("arcsin" | "arccos" | "arctan" as inverse, ratio)) if (
            name in tree.TRIGONOMETRIC
        ):
            value = as_rational(ratio)
            top, bottom = (
                map(tree.integer, value.as_integer_ratio()) if value else (ratio, tree.ONE)
            )
        case _:
            return None
    square = tree.Power(top, tree.TWO)
    other = square if inverse == "arctan" else tree.Negative(square)
    third = tree.Root(tree.Sum((tree.Power(bottom, tree.TWO), other)))
    y, x, r = {
        "arcsin": (top, third, bottom),
        "arccos": (third, top, bottom),
        "arctan": (top, bottom, third),
    }[inverse]
    ratios = {"sin": (y, r), "cos": (x, r), "tan": (y, x)}
    above, below = ratios.get(name) or ratios[RECIPROCALS[name]][::-1]
    text = (
        f"Draw the angle ${latex(node.argument)}$ in a right triangle. By Pythagoras, the opposite "
        f"side is {inline(simplified(y))}, the adjacent side is {inline(simplified(x))} and the "
        f"hypotenuse is {inline(simplified(r))}."
    )
    above, below = simplified(above), simplified(below)
    return Rewrite(above if below == tree.ONE else tree.Quotient(above, below), text)
