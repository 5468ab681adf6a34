"""The limit laws, and the rewrites that get round an indeterminate form."""

from dataclasses import dataclass

import sympy
from sympy import Expr, Symbol, oo

from solver.topics.calculus import sampling
from solver.topics.calculus.formulas import (
    derivative,
    is_real,
    real_power,
    size,
    tex,
    tidied,
    written,
)


@dataclass(frozen=True)
class Approach:
    x: Symbol
    target: Expr
    side: int  # +1 from above, -1 from below

    def sign(self, f: Expr) -> int | None:
        """The sign of `f` close to the target, or None if it has no value there."""
        point = {
            letter.name: sampling.mp.mpf(1.37)
            for letter in f.free_symbols | self.target.free_symbols
        }
        target = sampling.number(written(self.target), point, precise=True)
        near = -self.side * 10**6 if self.target.is_infinite else target + self.side * 1e-7
        value = sampling.function(written(f), precise=True)(
            point | {self.x.name: sampling.mp.mpf(near)}
        )
        return None if value is None else int(sampling.mp.sign(value))

    def outcome(self, f: Expr) -> Expr:
        """The limit by the limit laws alone: nan where they do not settle it."""
        if not f.has(self.x):
            return f
        if f == self.x:
            return self.target
        parts = [self.outcome(part) for part in f.args]
        if any(part is sympy.nan for part in parts):
            return sympy.nan
        if f.is_Pow and f.exp.has(self.x) and parts[0].is_negative:  # (-1)ⁿ
            bounded = sympy.AccumBounds(-1, 1) if parts[0] == -1 else sympy.nan
            return sympy.S.Zero if parts[0] > -1 and parts[1] == oo else bounded
        if f.is_Pow and f.exp.has(self.x) and parts[1] == 0 and parts[0] in (0, oo):
            return sympy.nan
        value = real_power(*parts) if f.is_Pow else f.func(*parts)
        if f.is_Add and not value.is_Rational and value.is_number and is_real(value):
            value = sympy.expand(value)
        if value is sympy.zoo:
            return oo * (self.sign(f) or sympy.nan)
        if isinstance(value, sympy.AccumBounds) and not (
            value.min.is_finite and value.max.is_finite
        ):
            return sympy.nan
        return value

    def form(self, f: Expr) -> str | None:
        """Which indeterminate quotient this is, if it is one."""
        top, bottom = map(self.outcome, sympy.fraction(f))
        if top == 0 == bottom:
            return r"\frac{0}{0}"
        return r"\frac{\infty}{\infty}" if top.is_infinite and bottom.is_infinite else None


@dataclass(frozen=True)
class Move:
    rule: str
    text: str
    result: Expr


def combine_fractions(f: Expr, to: Approach) -> Move | None:
    """1/x − 1/sin x = (sin x − x)/(x sin x)."""
    top, bottom = sympy.fraction(f)
    if to.target.is_infinite and not f.is_Add:
        return None
    if f.is_Add:
        top = top.replace(sympy.cot, lambda u: sympy.cos(u) / sympy.sin(u))
        top = top.replace(sympy.csc, lambda u: 1 / sympy.sin(u))
        top = top.replace(sympy.tan, lambda u: sympy.sin(u) / sympy.cos(u))
        top = top.replace(sympy.sec, lambda u: 1 / sympy.cos(u))
    sums = [s for side in (top, bottom) for s in sympy.Mul.make_args(side) if s.is_Add]
    if not any(sympy.fraction(term)[1].has(to.x) for total in sums for term in total.args):
        return None
    above, below = sympy.together(top / bottom).as_numer_denom()
    above = min(above, sympy.expand(above), key=size)
    return Move("combine_fractions", "Write it as one fraction.", above / below)


def cancel_common_factor(f: Expr, to: Approach) -> Move | None:
    """(x² − 9)/(x − 3) = x + 3."""
    if to.target.is_infinite or to.form(f) != r"\frac{0}{0}":
        return None
    top, bottom = map(sympy.factor, sympy.fraction(f))
    bases = [
        {part.as_base_exp()[0] for part in sympy.Mul.make_args(side)} for side in (top, bottom)
    ]
    shared = [base for base in bases[0] & bases[1] if to.outcome(base) == 0]
    if not shared:
        return None
    factored = sympy.Mul(
        *sympy.Mul.make_args(top), *(1 / part for part in sympy.Mul.make_args(bottom))
    )
    text = (
        rf"Substituting gives $\frac{{0}}{{0}}$. "
        rf"Factor it as $\frac{{{tex(top)}}}{{{tex(bottom)}}}$, "
        f"and cancel ${tex(sympy.Mul(*shared))}$."
    )
    return Move("cancel_common_factor", text, factored)


def multiply_by_conjugate(f: Expr, to: Approach) -> Move | None:
    """(√(x + 4) − 2)/x = 1/(√(x + 4) + 2)."""
    for factor in sympy.Mul.make_args(f):
        base, power = factor.as_base_exp()
        if not base.is_Add or abs(power) != 1:
            continue
        roots = [term for term in base.args if _is_square_root(term, to.x)]
        if not roots or len(roots) > 2 or to.outcome(base) not in (0, sympy.nan):
            continue
        conjugate = 2 * roots[0] - base
        if conjugate.could_extract_minus_sign() and to.sign(conjugate) == -1:
            conjugate = -conjugate
        if to.outcome(conjugate) in (0, sympy.nan):
            continue
        product = sympy.expand(base * conjugate)
        text = (
            f"Multiply the numerator and the denominator by the conjugate ${tex(conjugate)}$, "
            f"which turns ${tex(base)}$ into ${tex(product)}$"
        )
        result = f / factor * product**power / conjugate**power
        cancelled = not result.has(product) or not result.has(*sympy.fraction(f / factor))
        return Move(
            "multiply_by_conjugate",
            text + (", and cancel." if cancelled and product.has(to.x) else "."),
            result,
        )
    return None


def _is_square_root(term: Expr, x: Symbol) -> bool:
    powers = (factor for factor in sympy.Mul.make_args(term) if factor.is_Pow)
    return any(power.exp == sympy.S.Half and power.has(x) for power in powers)


def divide_by_highest_power(f: Expr, to: Approach) -> Move | None:
    """(2x² + 1)/(x² − x) = (2 + 1/x²)/(1 − 1/x)."""
    top, bottom = sympy.fraction(f)
    if not to.target.is_infinite or not bottom.has(to.x) or not f.has(sympy.Add):
        return None
    if f.is_rational_function(to.x):
        top, bottom = sympy.expand(top), sympy.expand(bottom)
    growth = _growth(bottom, to)
    if growth is None or growth == 1:
        return None
    result = _divided(top, growth, to) / _divided(bottom, growth, to)
    if to.outcome(result) is sympy.nan:
        return None
    text = f"Divide the numerator and the denominator by ${tex(growth)}$."
    if to.target < 0 and any(_is_square_root(p, to.x) for p in f.atoms(sympy.Pow)):
        text += rf" As ${tex(to.x)}$ is negative, $\sqrt{{{tex(to.x**2)}}} = {tex(-to.x)}$."
    return Move("divide_by_highest_power", text, result)


def _growth(f: Expr, to: Approach) -> Expr | None:
    """The power of x, or the exponential, that `f` grows like."""
    if f.is_Add:
        parts = [part for term in f.args if (part := _growth(term, to))]
        if len(parts) < len(f.args):
            return None
        largest = parts[0]
        for part in parts[1:]:
            if to.sign(abs(part) - abs(largest)) == 1:
                largest = part
        return largest
    if f.is_Mul:
        parts = [part for factor in f.args if (part := _growth(factor, to))]
        return sympy.Mul(*parts) if len(parts) == len(f.args) else None
    if f.is_Pow and f.exp.is_Rational and (inner := _growth(f.base, to)):
        base, power = inner.as_base_exp()
        return base ** (power * f.exp)
    if f == to.x or (f.has(to.x) and not f.as_base_exp()[0].has(to.x)):
        return f
    return sympy.S.One if not f.has(to.x) or isinstance(f, sympy.sin | sympy.cos) else None


def _divided(f: Expr, by: Expr, to: Approach) -> Expr:
    if f.is_Add:
        return sympy.Add(*(_divided(term, by, to) for term in f.args))
    for root in sympy.Mul.make_args(f):
        if (
            root.is_Pow
            and root.base.is_Add
            and root.exp.is_Rational
            and (inner := _growth(root.base, to))
        ):
            outer = _growth(root, to)
            sign = (to.sign(outer) or 1) if root.exp.q % 2 == 0 else 1
            return (
                sign
                * _divided(root.base, inner, to) ** root.exp
                * _divided(f / root * outer, by, to)
            )
    return sympy.powsimp(f / by, combine="all") if not by.is_polynomial(to.x) else f / by


def factor_out_dominant_term(f: Expr, to: Approach) -> Move | None:
    """x³ − x = x³(1 − 1/x²)."""
    if not f.is_Add or not to.target.is_infinite or (growth := _growth(f, to)) is None:
        return None
    result = growth * _divided(f, growth, to)
    if to.outcome(result) is sympy.nan:
        return None
    return Move(
        "factor_out_dominant_term", f"Take out ${tex(growth)}$, which grows fastest.", result
    )


def standard_limit(f: Expr, to: Approach) -> Move | None:
    """sin 5x / x = 5 · sin 5x / 5x, and sin u / u approaches 1."""
    small = [
        base
        for base, power in (factor.as_base_exp() for factor in sympy.Mul.make_args(f))
        if isinstance(base, sympy.sin | sympy.tan) and power.is_Integer
        if to.outcome(base.args[0]) == 0
    ]
    pairs = (factor.as_base_exp() for factor in sympy.Mul.make_args(f))
    result = sympy.Mul(*((base.args[0] if base in small else base) ** n for base, n in pairs))
    if not small or to.outcome(result) is sympy.nan:
        return None
    ratios = " and ".join(rf"$\frac{{{tex(call)}}}{{{tex(call.args[0])}}}$" for call in small)
    text = f"Take out {ratios}: as the angle approaches 0, this standard limit is 1."
    return Move("standard_limit", text, result)


def lhopitals_rule(f: Expr, to: Approach) -> Move | None:
    """For 0/0 and ∞/∞, f/g has the limit of f'/g'. A product 0 · ∞ is made a quotient first."""
    top, bottom = sympy.fraction(f)
    if form := to.form(f):
        text = f"This has the form ${form}$, so use L'Hôpital's rule"
    else:
        factors = sympy.Mul.make_args(f)
        zero = sympy.Mul(*(factor for factor in factors if to.outcome(factor) == 0))
        if zero == 1 or not to.outcome(f / zero).is_infinite:
            return None
        keep_zero = (
            zero.has(sympy.log)
            or (f / zero).is_algebraic_expr(to.x)
            or (f / zero).has(sympy.tan, sympy.cot, sympy.sec, sympy.csc)
        )
        top = zero if keep_zero and not (f / zero).has(sympy.log) else f / zero
        flips = {
            sympy.tan: sympy.cot,
            sympy.cot: sympy.tan,
            sympy.sec: sympy.cos,
            sympy.csc: sympy.sin,
        }
        other = f / top
        bottom = flips[other.func](*other.args) if other.func in flips else 1 / other
        text = (
            rf"This has the form $0 \cdot \infty$. "
            rf"Write it as $\frac{{{tex(top)}}}{{{tex(bottom)}}}$ "
            "and use L'Hôpital's rule"
        )
    if f.has(sympy.factorial):
        return None
    above, below = derivative(top, to.x), derivative(bottom, to.x)
    text += f": the numerator has derivative ${tex(above)}$, and the denominator ${tex(below)}$."
    return Move("lhopitals_rule", text, tidied(above / below)) if below != 0 else None


def combine_logarithms(f: Expr, to: Approach) -> Move | None:
    """ln(2x) − ln(x + 1) = ln(2x/(x + 1))."""
    combined = sympy.logcombine(f, force=True) if f.is_Add else f
    if combined == f:
        return None
    return Move("combine_fractions", "Combine the logarithms.", combined)
