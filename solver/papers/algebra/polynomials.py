"""What the algebra of a paper needs to know of an expression, found by computer algebra."""

from collections.abc import Mapping

import sympy

from solver.errors import Unsolved
from solver.maths import numeric
from solver.maths.cas import to_sympy
from solver.maths.textbook import from_sympy
from solver.notation import tree
from solver.notation.tree import Node, Symbol

X, Y = Symbol("x"), Symbol("y")
Values = Mapping[Symbol, Node]
_COMPARISONS = {
    "=": sympy.Eq,
    "≠": sympy.Ne,
    "<": sympy.Lt,
    ">": sympy.Gt,
    "≤": sympy.Le,
    "≥": sympy.Ge,
}


def filled(node: Node, values: Values) -> Node:
    return tree.transform(
        node, lambda part: values.get(part, part) if isinstance(part, Symbol) else part
    )


def gap(equation: Node) -> Node:
    """What the equation says is zero. An expression stands for itself."""
    if not isinstance(equation, tree.Relation):
        return equation
    if equation.right == tree.ZERO:
        return equation.left
    return tree.Sum((equation.left, tree.Negative(equation.right)))


def polynomial(node: Node, letter: Symbol, degree: int | None = None) -> sympy.Poly:
    try:
        found = sympy.Poly(sympy.expand(to_sympy(node)), to_sympy(letter))
    except sympy.PolynomialError:
        raise Unsolved("That needs a polynomial.") from None
    if degree not in (None, found.degree()):
        raise Unsolved(f"That needs a polynomial of degree {degree}.")
    return found


def coefficients(node: Node, letter: Symbol, degree: int | None = None) -> list[Node]:
    """From the highest power down."""
    return [from_sympy(each) for each in polynomial(node, letter, degree).all_coeffs()]


def main_letter(node: Node) -> Symbol:
    """The x of x² + kx + 9, and the y of 3y² - y + k."""
    letters = tree.symbols(node)
    if X in letters or not letters:
        return X
    usual = [each for each in letters if each.name in "tyz"] if len(letters) > 1 else [*letters]
    if len(usual) != 1:
        raise Unsolved("I can't tell which letter is the variable.")
    return usual[0]


def holds(statement: Node) -> bool:
    """Of an equation or an inequality with no letters left."""
    match statement:
        case tree.Chain(parts, signs):
            return all(map(holds, map(tree.Relation, parts, parts[1:], signs)))
        case tree.Relation(left, right, sign) if sign in _COMPARISONS:
            first, second = numeric.evaluate(left), numeric.evaluate(right)
            order = 0 if numeric.close(first, second) else 1 if first > second else -1
            return bool(_COMPARISONS[sign](order, 0))
    raise Unsolved("I can't tell whether that holds.")


def is_zero(value: sympy.Expr) -> bool:
    return bool(sympy.simplify(value) == 0)


def tidied(node: Node) -> Node:
    """A form with numbers in it, as it is written: (x - 3)² - 1, not 1(x + -3)² + -1."""

    def tidy(part: Node) -> Node:
        match part:
            case tree.Negative(tree.Negative(inner)) | tree.Quotient(inner, tree.ONE):
                return inner
            case tree.Power(inner, tree.ONE):
                return inner
            case tree.Negative(tree.ZERO):
                return tree.ZERO
            case tree.Quotient(tree.Negative(top), bottom):
                return tree.Negative(tree.Quotient(top, bottom))
            case tree.Sum(terms):
                return tree.add(*(term for term in terms if term != tree.ZERO))
            case tree.Product(factors):
                sizes = [f.operand if isinstance(f, tree.Negative) else f for f in factors]
                size = tree.multiply(*(factor for factor in sizes if factor != tree.ONE))
                is_negative = sum(isinstance(f, tree.Negative) for f in factors) % 2
                return (
                    tree.ZERO if tree.ZERO in sizes else tree.negate(size) if is_negative else size
                )
        return part

    return tree.transform(node, tidy)
