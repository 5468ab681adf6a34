"""Square roots that an identity or a factor makes simpler."""

import sympy
from sympy import Expr, pi

from solver.topics.calculus.formulas import Bars


def square_root(total: Expr) -> Expr:
    """With every square taken out: √(4 − 4 sin²x) = 2|cos x|."""
    total = sympy.expand(total)
    if total.has(sympy.sin, sympy.cos, sympy.tan, sympy.cot, sympy.sinh, sympy.cosh):
        total = _half_angles(sympy.trigsimp(total))
    powers = [factor.as_base_exp() for factor in sympy.Mul.make_args(sympy.factor(total))]
    outside = inside = sympy.S.One
    for base, power in powers:
        if base.is_number and (base**power).is_positive:
            outside *= sympy.sqrt(base**power) if power.is_number else base ** (power / 2)
        elif base == sympy.E:
            outside *= sympy.exp(power / 2)
        elif power.is_Integer:
            outside *= Bars(base) ** int(power / 2)
            inside *= base ** (power - 2 * int(power / 2))
        else:
            inside *= base**power
    top, bottom = (sympy.expand(part) for part in sympy.fraction(inside))
    return outside * sympy.sqrt(top / bottom)


def _half_angles(total: Expr) -> Expr:
    """1 + cos θ = 2 cos²(θ/2), and the like."""
    constant, wave = total.as_coeff_Add()
    factor, call = wave.as_coeff_Mul()
    if not isinstance(call, sympy.sin | sympy.cos) or constant != abs(factor):
        return total
    angle = call.args[0] if isinstance(call, sympy.cos) else call.args[0] - pi / 2
    return 2 * constant * (sympy.cos if factor > 0 else sympy.sin)(angle / 2) ** 2


def under_one_root(f: Expr) -> Expr:
    """√x · √((4x + 1)/x) = √(4x + 1)."""
    roots = [
        p for p in sympy.Mul.make_args(f) if p.is_Pow and p.exp == sympy.S.Half and p.free_symbols
    ]
    if len(roots) < 2:
        return f
    inside = sympy.cancel(sympy.Mul(*(root.base for root in roots)))
    return f / sympy.Mul(*roots) * sympy.sqrt(inside)
