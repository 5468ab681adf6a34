"""Integration by parts."""

import sympy
from sympy import Expr, cos, sin
from sympy.functions.elementary.hyperbolic import InverseHyperbolicFunction
from sympy.functions.elementary.trigonometric import InverseTrigonometricFunction

from solver.topics.calculus.formulas import Bars, derivative, slope_of_line, tex
from solver.topics.calculus.rules.integrals.plan import Attempt, Plan, spread

_SIMPLER_WHEN_DIFFERENTIATED = (sympy.log, InverseTrigonometricFunction, InverseHyperbolicFunction)


def by_parts(at: Attempt) -> Plan | None:
    """∫ u dv = uv − ∫ v du, with u a logarithm or an inverse function, or else a polynomial."""
    factors = sympy.Mul.make_args(at.f)
    for factor in factors:
        base, power = factor.as_base_exp()
        if isinstance(base, _SIMPLER_WHEN_DIFFERENTIATED) and power.is_Integer and power > 0:
            return _parts(at, factor)
    u = sympy.Mul(*(factor for factor in factors if factor.is_polynomial(at.x)))
    rest = at.f / u
    if u.has(at.x) and (rest.has(sympy.Function) or rest.as_base_exp()[1].has(at.x)):
        return _parts(at, u)
    return None


def by_parts_with_any_polynomial(at: Attempt) -> Plan | None:
    """x√(x + 1), for a question that asks for parts."""
    u = sympy.Mul(*(f for f in sympy.Mul.make_args(at.f) if f.is_polynomial(at.x)))
    return by_parts(at) or (_parts(at, u) if u.has(at.x) and u != at.f else None)


def _parts(at: Attempt, u: Expr) -> Plan | None:
    dv = at.f / u
    if (found := at.part(dv)) is None:
        return None
    v, du = spread(found[0], found[1].result), derivative(u, at.x)
    if v.has(Bars) and not dv.is_rational_function(at.x):
        return None
    rest = sympy.powsimp(-v * du) if v.free_symbols - {at.x} else -v * du
    return at.leaving("integration_by_parts", _choice(at, u, dv, du, v), rest, done=u * v)


def _choice(at: Attempt, u: Expr, dv: Expr, du: Expr, v: Expr) -> str:
    first, second = tex(at.fresh("u", "p")), tex(at.fresh("v", "q"))

    def times_dx(rate: Expr) -> str:
        factor = "" if rate == 1 else rf"({tex(rate)}) \, " if rate.is_Add else rf"{tex(rate)} \, "
        return f"{factor}d{tex(at.x)}"

    return (
        f"Integrate by parts with ${first} = {tex(u)}$ and $d{second} = {times_dx(dv)}$, "
        f"so $d{first} = {times_dx(du)}$ and ${second} = {tex(v)}$."
    )


def by_parts_twice(at: Attempt) -> Plan | None:
    """eˣ sin x: after two rounds the integral comes back, and can be solved for."""
    x, factors = at.x, sympy.Mul.make_args(at.f)
    waves = [factor for factor in factors if isinstance(factor, sin | cos)]
    if len(factors) != 2 or len(waves) != 1:
        return None
    wave, growth = waves[0], at.f / waves[0]
    base, power = growth.as_base_exp()
    rate, frequency = slope_of_line(power, x), slope_of_line(wave.args[0], x)
    if base.has(x) or not rate or not frequency:
        return None
    rate *= sympy.log(base)
    known = growth * wave / rate - growth * derivative(wave, x) / rate**2
    multiple = frequency**2 / rate**2
    again = "I" if multiple == 1 else f"{tex(multiple)} I"
    text = (
        f"Call the integral $I$. Integrate by parts twice, each time integrating ${tex(growth)}$ "
        f"and differentiating the other factor: $I = {tex(known)} - {again}$. Solve this for $I$."
    )
    return at.finished("integration_by_parts", text, spread(1 / (1 + multiple), known))
