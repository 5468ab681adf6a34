"""The range, symmetry and asymptotes of a function."""

import sympy

from solver.errors import Unsolved
from solver.maths import numeric
from solver.maths.cas import to_sympy
from solver.maths.textbook import from_sympy
from solver.maths.working import Working
from solver.notation import tree
from solver.notation.printer import inline
from solver.notation.tree import Node, Relation
from solver.topics.equations.rules.logarithms import logarithms
from solver.topics.equations.solving import roots_of, solve_for
from solver.topics.functions import problems
from solver.topics.functions.methods.domain import EVERYWHERE, MINUS_INFINITY
from solver.topics.functions.methods.graphs import listing
from solver.topics.functions.methods.page import new_page, simplify, write
from solver.topics.functions.methods.parabola import vertex
from solver.topics.functions.problems import Definition, Y
from solver.topics.functions.shapes import is_quadratic, polynomial

_RANGE_HINT = "Which outputs can the function give?"


def find_range(function: Definition) -> Working:
    page = new_page(function.formula, "range")
    whole = polynomial(function.formula, function.letter)
    result: Node
    if whole and whole.degree() % 2:
        text, result = "A polynomial of odd degree takes every real value.", EVERYWHERE
    elif is_quadratic(function):
        a, _, k = vertex(page, function)
        text = f"The parabola opens {'upwards' if a > 0 else 'downwards'} from its vertex."
        result = _ray(k, bool(a > 0), closed=True)
    elif found := _parent(function):
        text, result = found
    else:
        top, bottom = _fraction(function)
        if bottom.degree() != 1 or top.degree() > 1 or sympy.gcd(top, bottom).degree():
            raise Unsolved("I can't find the range of this kind of function.")
        level = from_sympy(_level(top, bottom))
        text = (
            f"The graph takes every height but that of its asymptote, {inline(Relation(Y, level))}."
        )
        result = tree.Union((_ray(level, False, closed=False), _ray(level, True, closed=False)))
    write(page, "read_range", text, _RANGE_HINT, result)
    return page


def _parent(function: Definition) -> tuple[str, Node] | None:
    """The range of a·p(mx + n) + k, where p is a root, a modulus, a power or a logarithm."""
    letter, held = function.letter, tree.Symbol("u_0")
    for part in tree.walk(function.formula):
        match part:
            case tree.Root(inner, index):
                lowest, says = index % 2 == 0, "is never negative"
            case tree.Absolute(inner):
                lowest, says = True, "is never negative"
            case tree.Power(base, inner) if (
                numeric.real_value(base) or 0
            ) > 0 and base != tree.ONE:
                lowest, says = True, "is always positive"
            case tree.Log(inner) | tree.Function("ln", inner):
                lowest, says = False, ""
            case _:
                continue
        inside = polynomial(inner, letter)
        outside = polynomial(tree.substitute(function.formula, part, held), held)
        if not inside or not outside or (inside.degree(), outside.degree()) != (1, 1):
            continue
        if not lowest:
            return f"{inline(part)} takes every real value, and so does the function.", EVERYWHERE
        a, k = outside.all_coeffs()
        way = "up" if a > 0 else "down"
        text = f"{inline(part)} {says}, so the outputs run {way} from {inline(from_sympy(k))}."
        return text, _ray(from_sympy(k), bool(a > 0), closed=not isinstance(part, tree.Power))
    return None


def _ray(end: Node, upwards: bool, *, closed: bool) -> Node:
    if upwards:
        return tree.Interval(end, tree.INFINITY, lower_closed=closed)
    return tree.Interval(MINUS_INFINITY, end, upper_closed=closed)


def parity(function: Definition) -> Working:
    page, opposite = (
        new_page(function.formula, "even and odd functions"),
        tree.Negative(function.letter),
    )
    name = tree.Call("f" if function.name == "y" else function.name, (opposite,))
    text = f"Replace {inline(function.letter)} with {inline(opposite)}."
    write(
        page, "substitute", text, "Try the opposite input.", Relation(name, function.at(opposite))
    )
    simplify(page, name)
    original, mirrored = to_sympy(function.formula), to_sympy(function.at(opposite))
    even, odd = (sympy.simplify(mirrored - sign * original) == 0 for sign in (1, -1))
    if even and odd:
        raise Unsolved("That function is zero, so it is both even and odd.", understood=0.95)
    if even:
        text, result = "That is the function itself.", problems.EVEN
    elif odd:
        text, result = "That is the negative of the function.", problems.ODD
    else:
        text, result = "That is neither the function nor its negative.", problems.NEITHER
    write(page, "compare", text, "Compare this with the function.", result)
    return page


def vertical_asymptotes(function: Definition) -> Working:
    page, letter = new_page(function.formula, "asymptotes"), function.letter
    logs = logarithms(function.formula, letter)
    if len(logs) == 1 and _parent(function):
        equation = Relation(logs[0][0], tree.ZERO)
        solved = solve_for(equation, letter)
        text = f"A logarithm falls without bound as its input nears zero: solve {inline(equation)}."
        write(page, "solve", text, "Where is the logarithm's input zero?", solved.line, solved)
        return page
    top, bottom = _fraction(function)
    if (common := sympy.gcd(top, bottom)).degree():
        top, bottom = top.quo(common), bottom.quo(common)
        write(
            page,
            "cancel_factor",
            f"Cancel the common factor {inline(from_sympy(common.as_expr()))}.",
            "Do the top and the bottom share a factor?",
            from_sympy(top.as_expr() / bottom.as_expr()),
        )
    roots: list[Node] = []
    if bottom.degree():
        equation = Relation(from_sympy(bottom.as_expr()), tree.ZERO)
        solved = solve_for(equation, letter)
        roots = [value for root in roots_of(solved.line) for value in tree.each_sign(root)]
        text = f"Find where the denominator is zero: solve {inline(equation)}."
        write(page, "solve", text, "Where is the denominator zero?", solved.line, solved)
    text = "There is an asymptote at each." if roots else "The denominator is never zero."
    write(
        page,
        "conclude",
        text,
        "Write each as a line.",
        listing([Relation(letter, r) for r in roots]),
    )
    return page


def horizontal_asymptote(function: Definition) -> Working:
    page = new_page(function.formula, "asymptotes")
    top, bottom = _fraction(function)
    line: Node = Relation(Y, from_sympy(_level(top, bottom)))
    text = (
        f"The numerator has degree {top.degree()} and the denominator has degree {bottom.degree()}"
    )
    if top.degree() > bottom.degree():
        text, line = f"{text}, so the graph never levels off.", problems.NONE
    elif top.degree() == bottom.degree():
        text += ", so divide their leading coefficients."
    else:
        text += ", so the outputs tend to zero."
    write(page, "compare_degrees", text, "Compare the degrees of the top and the bottom.", line)
    return page


def _level(top: sympy.Poly, bottom: sympy.Poly) -> sympy.Expr:
    return top.nth(bottom.degree()) / bottom.LC()


def _fraction(function: Definition) -> tuple[sympy.Poly, sympy.Poly]:
    value, letter = to_sympy(function.formula), to_sympy(function.letter)
    if not value.has(letter) or not value.is_rational_function(letter):
        raise Unsolved("I can do that only for a ratio of polynomials.")
    top, bottom = value.as_numer_denom()
    return sympy.Poly(top, letter), sympy.Poly(bottom, letter)
