"""Double and triple integrals, from the inside out."""

import sympy
from sympy import Expr, Symbol

from solver.errors import Unsolved
from solver.notation import tree
from solver.notation.printer import latex
from solver.topics.calculus import sampling
from solver.topics.calculus.formulas import is_real, tex, value_at, written
from solver.topics.calculus.methods.definite import BEYOND, Definite, NoAntiderivative, exactly
from solver.topics.calculus.methods.page import Page

Layer = tuple[Symbol, Expr, Expr]


def iterated(page: Page, f: Expr, layers: list[Layer], node: tree.Node) -> Expr:
    attempts = [(f, layers, "", ""), *filter(None, (way(f, layers) for way in (_polar, _swapped)))]
    for integrand, order, rule, text in attempts:
        detail = Page()
        if rule:
            detail.write(rule, text, _nested(integrand, order))
        try:
            value = _inside_out(detail, integrand, order)
        except (NoAntiderivative, Unsolved):
            continue
        page.steps += detail.steps
        return value
    if not (tree.symbols(node) <= {tree.Symbol(x.name) for x, _, _ in layers}) or len(layers) > 2:
        raise Unsolved(BEYOND)
    return sympy.Float(sampling.number(node), 15)


def _nested(f: Expr, layers: list[Layer]) -> str:
    node = written(f)
    for x, start, end in reversed(layers):
        node = tree.Integral(node, tree.Symbol(x.name), written(start), written(end))
    return latex(node)


def _inside_out(page: Page, f: Expr, layers: list[Layer]) -> Expr:
    *outer, (x, start, end) = layers
    if not outer:
        return exactly(page, Definite(f, x, start, end))
    # Knowing that the outer letters are positive lets √(x²) and ln|x| simplify.
    signs = {
        v: Symbol(v.name, positive=True)
        for v, a, b in outer
        if a.is_nonnegative and b.is_nonnegative
    }
    detail = Page()
    inner = exactly(
        detail, Definite(f.xreplace(signs), x, start.xreplace(signs), end.xreplace(signs))
    )
    if not is_real(inner):
        raise NoAntiderivative
    inner = inner.xreplace({new: old for old, new in signs.items()})
    text = f"Integrate with respect to ${tex(x)}$, holding the other letters constant."
    page.write("inner_integral", text, _nested(inner, outer), detail.steps)
    return _inside_out(page, inner, outer)


def _swapped(f: Expr, layers: list[Layer]) -> tuple[Expr, list[Layer], str, str] | None:
    """The other order, over a rectangle or a right triangle."""
    if len(layers) != 2:
        return None
    (x, a, b), (y, low, high) = layers
    if not low.has(x) and not high.has(x):
        order = [layers[1], layers[0]]
    else:
        edge, flat = (low, high) if low.has(x) else (high, low)
        inverses = sympy.solve(edge - y, x) if not flat.has(x) else []
        corner = next((end for end in (a, b) if value_at(edge, {x: end}) == flat), None)
        if not inverses or corner is None:
            return None
        far = value_at(edge, {x: a + b - corner})
        across = (x, a, inverses[-1]) if corner == b else (x, inverses[-1], b)
        order = [(y, far, flat) if edge == low else (y, flat, far), across]
    return (
        f,
        order,
        "change_order",
        "The inner integral is hard, so change the order of integration.",
    )


def _polar(f: Expr, layers: list[Layer]) -> tuple[Expr, list[Layer], str, str] | None:
    """Over a disc about the origin, or a half or a quarter of one."""
    if len(layers) != 2:
        return None
    (x, a, b), (y, low, high) = layers
    radius = max(abs(a), abs(b)) if a.is_number and b.is_number else sympy.S.Zero
    arc = sympy.sqrt(radius**2 - x**2)
    if (
        a not in (0, -radius)
        or b not in (0, radius)
        or low not in (0, -arc)
        or high not in (0, arc)
    ):
        return None
    quarters = {
        (True, True, True, True): (0, 4), (False, True, True, True): (-1, 1),
        (True, False, True, True): (1, 3), (True, True, False, True): (0, 2),
        (True, True, True, False): (2, 4), (False, True, False, True): (0, 1),
    }.get((a != 0, b != 0, low != 0, high != 0))  # fmt: skip
    if quarters is None:
        return None
    r, theta = Symbol("r", positive=True), Symbol("theta", real=True)
    new = sympy.trigsimp(f.xreplace({x: r * sympy.cos(theta), y: r * sympy.sin(theta)})) * r
    order = [(theta, *(sympy.pi * n / 2 for n in quarters)), (r, sympy.S.Zero, radius)]
    text = (
        rf"The region is round, so let ${tex(x)} = r\cos\theta$ and ${tex(y)} = r\sin\theta$. "
        r"The element of area is $r \, dr \, d\theta$."
    )
    return new, order, "polar_coordinates", text
