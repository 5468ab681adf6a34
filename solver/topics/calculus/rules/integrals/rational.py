"""Integrals of one polynomial over another."""

import sympy
from sympy import Expr, Poly

from solver.topics.calculus.formulas import Bars, tex
from solver.topics.calculus.rules.integrals.plan import Attempt, Plan

_HIGHEST_DEGREE = 10


def partial_fractions(at: Attempt) -> Plan | None:
    """Divide if the fraction is improper, and split it if its denominator has factors."""
    if not at.f.is_rational_function(at.x) or at.f.has(Bars):
        return None
    top, bottom = (Poly(side, at.x) for side in at.f.as_numer_denom())
    if not 0 < bottom.degree() <= _HIGHEST_DEGREE:
        return None
    if top.gcd(bottom).degree() > 0:
        text = "Cancel the factor that the numerator and the denominator share."
        return at.leaving("rewrite_integrand", text, sympy.cancel(at.f))
    if top.degree() >= bottom.degree():
        quotient, remainder = top.div(bottom)
        below = at.f.as_numer_denom()[1]
        text = "The numerator's degree is not below the denominator's, so divide first."
        return at.leaving("long_division", text, quotient.as_expr() + remainder.as_expr() / below)
    factors = bottom.factor_list()[1]
    if len(factors) == 1 and factors[0][0].degree() == 2:
        return _quadratic(at, top, bottom, *factors[0])
    if any(factor.degree() > 2 for factor, _ in factors):
        return None
    factored = tex(sympy.factor(bottom.as_expr()))
    split = sympy.apart(at.f, at.x)
    if not split.is_Add:
        text = f"Factor the denominator as ${factored}$."
        return at.leaving("rewrite_integrand", text, split)
    text = (
        f"The denominator is ${factored}$, so write the fraction as ${_form(at, factors)}$. "
        "Clear the denominators and compare coefficients to find the constants."
    )
    return at.leaving("partial_fractions", text, split)


def _form(at: Attempt, factors: list[tuple[Poly, int]]) -> str:
    letters, terms = iter("ABCDEFGHJK"), []
    for factor, count in factors:
        for power in range(1, count + 1):
            top = next(letters)
            if factor.degree() == 2:
                top += f"{tex(at.x)} + {next(letters)}"
            terms.append(rf"\frac{{{top}}}{{{tex(factor.as_expr() ** power)}}}")
    return " + ".join(terms)


def _quadratic(at: Attempt, top: Poly, bottom: Poly, factor: Poly, count: int) -> Plan | None:
    below = at.f.as_numer_denom()[1]
    if top.degree() >= 2:
        text = f"Write the fraction as ${_form(at, [(factor, count)])}$, and find the constants."
        return at.leaving("partial_fractions", text, sympy.apart(at.f, at.x))
    if count > 1 and below.is_Add:
        text = "Factor the denominator."
        return at.leaving("rewrite_integrand", text, top.as_expr() / sympy.factor(below))
    if count == 1 and factor.discriminant().is_positive:
        return _irrational_roots(at, top, bottom)
    if top.degree() < 1:
        return None
    multiple, rest = top.div(factor.diff())
    text = (
        "Split the numerator into a constant and a multiple of "
        f"${tex(factor.diff().as_expr())}$, the derivative of ${tex(factor.as_expr())}$."
    )
    matching = multiple.as_expr() * (factor.diff().as_expr() / below)
    return at.leaving("split_numerator", text, matching, rest.as_expr() / below)


def _irrational_roots(at: Attempt, top: Poly, bottom: Poly) -> Plan | None:
    roots: list[Expr] = list(sympy.roots(bottom))
    weights = [sympy.radsimp(top.eval(root) / bottom.diff().eval(root)) for root in roots]
    text = (
        f"The denominator is zero at ${tex(roots[0])}$ and ${tex(roots[1])}$, "
        "so split the fraction into one partial fraction for each."
    )
    fractions = (weight / (at.x - root) for weight, root in zip(weights, roots, strict=True))
    return at.leaving("partial_fractions", text, *fractions)
