"""The rules of differentiation. They work on the tree, so a quotient stays one as it was set.

To add one, write a function that returns a `Rewritten`, or None where it does not apply. List it
in `RULES`, and give its name a hint in methods/steps.toml.
"""

from dataclasses import dataclass, replace

import sympy

from solver.notation import tree
from solver.notation.printer import latex
from solver.notation.tree import Node, Symbol
from solver.topics.calculus.formulas import (
    derivative,
    formula,
    letter,
    outer_derivative,
    tex,
    written,
)
from solver.topics.calculus.problems import free_letters

_U = Symbol("u")


@dataclass(frozen=True)
class Operator:
    """d/dx, where `dependent` is an unknown function of x."""

    x: Symbol
    partial: bool = False
    dependent: Symbol | None = None

    def __call__(self, node: Node) -> Node:
        return tree.Derivative(node, self.x, 1, self.partial)

    def varies(self, node: Node) -> bool:
        return not free_letters(node).isdisjoint((self.x, self.dependent))


@dataclass(frozen=True)
class Rewritten:
    rule: str
    text: str
    node: Node


def times(*factors: Node) -> Node:
    """A product without factors of 1, and with its sign in front."""
    kept, negative, pending = [], False, list(factors)
    while pending:
        match pending.pop(0):
            case tree.Negative(operand):
                negative, pending = not negative, [operand, *pending]
            case tree.Product(inner):
                pending = [*inner, *pending]
            case factor if factor != tree.ONE:
                kept.append(factor)
    return tree.Negative(tree.multiply(*kept)) if negative else tree.multiply(*kept)


def known_derivative(f: Node, d: Operator) -> Node | None:
    """What is known by heart: powers and standard functions of x, their multiples and sums."""
    if not d.varies(f):
        return tree.ZERO
    return written(derivative(formula(f), letter(d.x))) if _is_basic(f, d) else None


def is_power(f: Node, d: Operator) -> bool:
    """Whether it is a constant times a power of x."""
    match f:
        case tree.Power(base, exponent) if d.varies(f):
            return base == d.x and not d.varies(exponent)
        case tree.Root(inner) if d.varies(f):
            return inner == d.x
        case tree.Negative() | tree.Product() | tree.Quotient():
            varying = [part for part in f.children() if d.varies(part)]
            return len(varying) < 2 and all(is_power(part, d) for part in varying)
    return f == d.x or not d.varies(f)


def _is_basic(f: Node, d: Operator) -> bool:
    varying = [part for part in f.children() if d.varies(part)]
    match f:
        case tree.Sum():
            return all(_is_basic(term, d) for term in varying)
        case tree.Quotient(_, bottom) if d.varies(bottom):
            return is_power(f, d)
        case tree.Negative() | tree.Product() | tree.Quotient():
            return len(varying) == 1 and _is_basic(varying[0], d)
        case tree.Function() | tree.Log() | tree.Power() | tree.Root() | tree.Absolute():
            return varying == [d.x]
    return f == d.x


def sum_rule(f: Node, d: Operator) -> Rewritten | None:
    """(f + g)' = f' + g'."""
    if not isinstance(f, tree.Sum):
        return None
    terms = [tree.Negative(d(t.operand)) if isinstance(t, tree.Negative) else d(t) for t in f.terms]
    return Rewritten("sum_rule", "Differentiate term by term.", tree.add(*terms))


def constant_multiple_rule(f: Node, d: Operator) -> Rewritten | None:
    """(k f)' = k f'."""
    match f:
        case tree.Negative(rest):
            constant = tree.integer(-1)
        case tree.Quotient(rest, bottom) if not d.varies(bottom):
            constant = tree.Quotient(tree.ONE, bottom)
        case tree.Product(factors) if not all(map(d.varies, factors)):
            constant = times(*(factor for factor in factors if not d.varies(factor)))
            rest = times(*filter(d.varies, factors))
        case _:
            return None
    text = f"Keep the constant factor ${latex(constant)}$ in front."
    return Rewritten("constant_multiple_rule", text, times(constant, d(rest)))


def product_rule(f: Node, d: Operator) -> Rewritten | None:
    """(u v)' = u' v + u v'."""
    if not isinstance(f, tree.Product):
        return None
    u, v = f.factors[0], tree.multiply(*f.factors[1:])
    text = f"Use the product rule, $(uv)' = u'v + uv'$, on ${latex(u)}$ and ${latex(v)}$."
    return Rewritten("product_rule", text, tree.add(times(d(u), v), times(u, d(v))))


def quotient_rule(f: Node, d: Operator) -> Rewritten | None:
    """(u/v)' = (u' v − u v')/v²."""
    if not isinstance(f, tree.Quotient):
        return None
    u, v = f.numerator, f.denominator
    top = tree.add(times(d(u), v), tree.negate(times(u, d(v))))
    text = (
        r"Use the quotient rule, $\left(\frac{u}{v}\right)' = \frac{u'v - uv'}{v^{2}}$, "
        f"on ${latex(u)}$ over ${latex(v)}$."
    )
    return Rewritten("quotient_rule", text, tree.Quotient(top, tree.Power(v, tree.TWO)))


def rewrite_function(f: Node, d: Operator) -> Rewritten | None:
    """k/g = k g⁻¹, and f^g = e^(g ln f)."""
    new: Node
    match f:
        case tree.Quotient(top, tree.Root(base, index)) if not d.varies(top):
            new = times(top, tree.Power(base, written(sympy.Rational(-1, index))))
        case tree.Quotient(top, tree.Power(base, power)) if not d.varies(top):
            new = times(top, tree.Power(base, tree.negate(power)))
        case tree.Quotient(top, base) if not d.varies(top) and d.varies(base):
            new = times(top, tree.Power(base, tree.integer(-1)))
        case tree.Power(base, power) if d.varies(base) and d.varies(power):
            new = tree.Power(tree.E, times(power, tree.Function("ln", base)))
        case tree.Degrees(angle):
            new = times(tree.Quotient(tree.PI, tree.integer(180)), angle)
        case tree.Log(argument, Node() as base) if d.varies(base):
            new = tree.Quotient(tree.Function("ln", argument), tree.Function("ln", base))
        case _:
            return None
    return Rewritten("rewrite_function", f"Write ${latex(f)}$ as ${latex(new)}$.", d(new))


def fundamental_theorem(f: Node, d: Operator) -> Rewritten | None:
    """The derivative of an integral up to b(x) is the integrand at b(x), times b'(x)."""
    if not isinstance(f, tree.Integral):
        return None
    if not (f.lower and f.upper):
        text = "Differentiating undoes integrating."
        return Rewritten("fundamental_theorem", text, f.integrand) if f.variable == d.x else None
    if f.variable != d.x and d.varies(f.integrand):
        return None
    terms = [
        times(tree.integer(sign), tree.substitute(f.integrand, f.variable, bound), d(bound))
        for sign, bound in ((1, f.upper), (-1, f.lower))
        if d.varies(bound)
    ]
    text = (
        "By the fundamental theorem of calculus, put the bound that varies into the integrand, "
        "and multiply by that bound's derivative."
    )
    text += " A lower bound takes a minus sign." * d.varies(f.lower)
    return Rewritten("fundamental_theorem", text, tree.add(*terms))


def chain_rule(f: Node, d: Operator) -> Rewritten | None:
    """f(g(x))' = f'(g(x)) g'(x)."""
    if isinstance(f, tree.Call) and len(f.arguments) == 1 and not f.inverse:
        outside = replace(f, primes=f.primes + 1)
        if f.arguments == (d.x,):
            return Rewritten(
                "basic_derivatives", f"Write ${latex(outside)}$ for ${latex(d(f))}$.", outside
            )
        return Rewritten(
            "chain_rule", f"Use the chain rule on ${latex(f)}$.", times(outside, d(f.arguments[0]))
        )
    if not isinstance(f, tree.Function | tree.Log | tree.Power | tree.Root | tree.Absolute):
        return None
    inside = next(filter(d.varies, f.children()))
    u = next(s for s in (_U, *map(Symbol, "wvpq")) if s not in tree.symbols(f))
    outer = f.with_children(u if part == inside else part for part in f.children())
    value = formula(outer)
    rate = outer_derivative(value) if value.is_Function else derivative(value, letter(u))
    text = (
        f"Use the chain rule with ${latex(u)} = {latex(inside)}$: the derivative of "
        f"${latex(outer)}$ is ${tex(rate)}$, times the derivative of the inside."
    )
    return Rewritten(
        "chain_rule", text, times(tree.substitute(written(rate), u, inside), d(inside))
    )


RULES = (
    sum_rule,
    constant_multiple_rule,
    rewrite_function,
    product_rule,
    quotient_rule,
    fundamental_theorem,
    chain_rule,
)
