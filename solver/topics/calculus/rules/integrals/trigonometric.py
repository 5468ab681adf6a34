"""Integrals of powers and products of the trigonometric functions."""

from collections.abc import Callable

import sympy
from sympy import Expr, cos, cot, csc, sec, sin, tan
from sympy.simplify.fu import TR8

from solver.topics.calculus.formulas import derivative, slope_of_line, tex
from solver.topics.calculus.rules.integrals.plan import Attempt, Plan, spread

# Each function as powers of sine and of cosine.
_POWERS = {sin: (1, 0), cos: (0, 1), tan: (1, -1), cot: (-1, 1), sec: (0, -1), csc: (-1, 0)}
_SQUARES: dict[type[Expr], Callable[[Expr], Expr]] = {
    sin: lambda u: 1 - u**2,  # cos²
    cos: lambda u: 1 - u**2,
    tan: lambda u: 1 + u**2,  # sec²
    cot: lambda u: 1 + u**2,
    sec: lambda u: u**2 - 1,  # tan²
    csc: lambda u: u**2 - 1,
}
_PARTNER = {sin: cos, cos: sin, tan: sec, cot: csc, sec: tan, csc: cot}


def trigonometric_powers(at: Attempt) -> Plan | None:
    """sinᵐx cosⁿx for any m and n, which covers the powers of the other four."""
    found = _as_powers(at)
    if found is None:
        return None
    angle, m, n = found
    if (usual := _usual_form(angle, m, n)) != at.f:
        text = "Simplify with the reciprocal and quotient identities."
        return at.leaving("trigonometric_identity", text, usual)
    if n < 0 <= m and (plan := _tangents(at, angle, m, -n - m, tan, sec)):
        return plan
    if m < 0 <= n and (plan := _tangents(at, angle, n, -n - m, cot, csc)):
        return plan
    if n.is_odd and n > 0 and not (m.is_odd and 0 < m < n):
        return _save_a_factor(at, sin, angle, lambda u: u**m, (n - 1) // 2)
    if m.is_odd and m > 0:
        return _save_a_factor(at, cos, angle, lambda u: -(u**n), (m - 1) // 2)
    if not (m.is_Integer and n.is_Integer):
        return None
    if m >= 0 and n >= 0:
        return _halve_angles(at, angle, m, n)
    if m < 0 and n < 0:
        text = rf"Multiply by ${tex(sin(angle) ** 2)} + {tex(cos(angle) ** 2)}$, which is 1."
        split = _usual_form(angle, m + 2, n) + _usual_form(angle, m, n + 2)
        return at.leaving("trigonometric_identity", text, split)
    above, below = (sin, cos) if m > 0 else (cos, sin)
    text = f"Use ${tex(above(angle) ** 2)} = {tex(1 - below(angle) ** 2)}$."
    lower = (m - 2, n, m - 2, n + 2) if m > 0 else (m, n - 2, m + 2, n - 2)
    split = _usual_form(angle, *lower[:2]) - _usual_form(angle, *lower[2:])
    return at.leaving("trigonometric_identity", text, split)


def _as_powers(at: Attempt) -> tuple[Expr, Expr, Expr] | None:
    angles, m, n = set(), sympy.S.Zero, sympy.S.Zero
    for factor in sympy.Mul.make_args(at.f):
        base, power = factor.as_base_exp()
        whole_or_simple = power.is_Integer or (power.is_Rational and base.func in (sin, cos))
        if base.func not in _POWERS or not whole_or_simple:
            return None
        angles.add(base.args[0])
        m, n = m + power * _POWERS[base.func][0], n + power * _POWERS[base.func][1]
    angle = angles.pop()
    return None if angles or not slope_of_line(angle, at.x) else (angle, m, n)


def _usual_form(angle: Expr, m: Expr, n: Expr) -> Expr:
    if m.is_Integer and n.is_Integer:
        if n < 0 <= m <= -n:
            return tan(angle) ** m * sec(angle) ** (-n - m)
        if m < 0 <= n <= -m:
            return cot(angle) ** n * csc(angle) ** (-n - m)
    return sin(angle) ** m * cos(angle) ** n


def _tangents(
    at: Attempt, angle: Expr, p: Expr, q: Expr, ratio: type[Expr], reciprocal: type[Expr]
) -> Plan | None:
    """tanᵖx secᑫx, or the same with cot and csc."""
    if not (p.is_Integer and q.is_Integer) or q < 0:
        return None
    sign, t, s = (1 if ratio == tan else -1), ratio(angle), reciprocal(angle)
    if q > 0 and q.is_even:
        return _save_a_factor(at, ratio, angle, lambda u: sign * u**p, (q - 2) // 2)
    if q > 0 and p.is_odd:
        return _save_a_factor(at, reciprocal, angle, lambda u: sign * u ** (q - 1), (p - 1) // 2)
    if p >= 2:
        text = f"Use ${tex(t**2)} = {tex(s**2 - 1)}$."
        rest = t ** (p - 2) * s**q
        return at.leaving("trigonometric_identity", text, rest * s**2 - rest)
    if q < 3:
        return None
    done = sign * s ** (q - 2) * t / ((q - 1) * derivative(angle, at.x))
    text = (
        f"Integrate by parts, integrating ${tex(s**2)}$, and use ${tex(t**2)} = {tex(s**2 - 1)}$. "
        "The same integral comes back on the right: solving for it gives the reduction formula."
    )
    return at.leaving("integration_by_parts", text, (q - 2) / (q - 1) * s ** (q - 2), done=done)


def _save_a_factor(
    at: Attempt, function: type[Expr], angle: Expr, kept: Callable[[Expr], Expr], squares: Expr
) -> Plan | None:
    u, inside = at.fresh("u"), function(angle)
    rate = derivative(inside, at.x)
    text = rf"Let ${tex(u)} = {tex(inside)}$, so $d{tex(u)} = {tex(rate)} \, d{tex(at.x)}$."
    if squares:
        square = _SQUARES[function]
        identity = f"{tex(_PARTNER[function](angle) ** 2)} = {tex(square(inside))}"
        text += f" Keep that factor for $d{tex(u)}$, and rewrite the rest with ${identity}$."
    new = kept(u) / derivative(angle, at.x) * _SQUARES[function](u) ** squares
    return at.replacing(text, new, u, inside)


def _halve_angles(at: Attempt, angle: Expr, m: Expr, n: Expr) -> Plan | None:
    halves = {sin: (1 - cos(2 * angle)) / 2, cos: (1 + cos(2 * angle)) / 2}
    used = [f for f, power in ((sin, m), (cos, n)) if power]
    identities = " and ".join(f"${tex(f(angle) ** 2)} = {tex(halves[f])}$" for f in used)
    new = sympy.expand(halves[sin] ** (m // 2) * halves[cos] ** (n // 2))
    return at.leaving("trigonometric_identity", f"Use {identities}.", new)


def half_angles_in_a_product(at: Attempt) -> Plan | None:
    """x sin²x and eˣ sin x cos x, before they are taken by parts. Also sin 2x cos 3x."""
    factors = sympy.Mul.make_args(at.f)
    waves = sympy.Mul(*(f for f in factors if isinstance(f.as_base_exp()[0], sin | cos)))
    powers = [factor.as_base_exp()[1] for factor in sympy.Mul.make_args(waves)]
    if not all(p.is_Integer and p > 0 for p in powers) or not 2 <= sum(powers) <= 6:
        return None
    total = waves
    while (lower := sympy.expand(TR8(total))) != total:
        total = lower
    text = f"Turn the product into a sum: ${tex(waves)} = {tex(total)}$."
    return at.leaving("trigonometric_identity", text, spread(at.f / waves, total))


def one_angle(at: Attempt) -> Plan | None:
    """sin 2x / cos x: the double-angle formulas leave one angle."""
    angles = {call.args[0] for call in at.f.atoms(*_POWERS) if call.has(at.x)}
    if len(angles) != 2:
        return None
    for half in angles:
        if 2 * half in angles:
            doubles = {
                sin(2 * half): 2 * sin(half) * cos(half),
                cos(2 * half): 2 * cos(half) ** 2 - 1,
            }
            used = [f"${tex(old)} = {tex(new)}$" for old, new in doubles.items() if at.f.has(old)]
            text = f"Use {' and '.join(used)}."
            return at.leaving("trigonometric_identity", text, at.f.xreplace(doubles))
    return None


def pythagorean_identity(at: Attempt) -> Plan | None:
    """1 − sin²x = cos²x, 1 + tan²x = sec²x and their relatives."""
    for call in sorted(at.f.atoms(*_POWERS), key=sympy.default_sort_key):
        old, new = _SQUARES[call.func](call), _PARTNER[call.func](*call.args) ** 2
        if at.f.has(old) and (simpler := at.f.xreplace({old: new})) != at.f:
            return at.leaving("trigonometric_identity", f"Use ${tex(old)} = {tex(new)}$.", simpler)
    return None


def conjugate(at: Attempt) -> Plan | None:
    """1/(1 + sin x) = (1 − sin x)/cos²x."""
    top, bottom = sympy.fraction(at.f)
    constant, varying = bottom.as_independent(at.x, as_Add=True)
    sign, call = varying.as_coeff_Mul()
    if abs(constant) != 1 or abs(sign) != 1 or call.func not in (sin, cos, sec, csc):
        return None
    square = _PARTNER[call.func](*call.args) ** 2 * (1 if call.func in (sin, cos) else -1)
    text = (
        f"Multiply the numerator and the denominator by ${tex(constant - varying)}$, "
        f"and use ${tex(1 - call**2)} = {tex(square)}$."
    )
    return at.leaving("multiply_by_conjugate", text, spread(top / square, constant - varying))


def half_angle_substitution(at: Attempt) -> Plan | None:
    """t = tan(x/2) makes any fraction in sin x and cos x a rational function."""
    angles = {call.args[0] for call in at.f.atoms(*_POWERS) if call.has(at.x)}
    if len(angles) != 1 or not (rate := slope_of_line(angle := angles.pop(), at.x)):
        return None
    t = at.fresh("t")
    sine, cosine = 2 * t / (1 + t**2), (1 - t**2) / (1 + t**2)
    new = at.f.xreplace({f(angle): sine**m * cosine**n for f, (m, n) in _POWERS.items()})
    if new.has(at.x) or not new.is_rational_function(t):
        return None
    dx = 2 / (rate * (1 + t**2))
    return at.substituting(
        "half_angle_substitution",
        f"Let ${tex(t)} = {tex(tan(angle / 2))}$, so ${tex(sin(angle))} = {tex(sine)}$, "
        rf"${tex(cos(angle))} = {tex(cosine)}$ and $d{tex(at.x)} = {tex(dx)} \, d{tex(t)}$.",
        sympy.cancel(new * dx),
        t,
        f"Put back ${tex(t)} = {tex(tan(angle / 2))}$.",
        lambda result: result.xreplace({sympy.atan(t): angle / 2, t: tan(angle / 2)}),
    )


def substitution_with_identity(at: Attempt) -> Plan | None:
    """√(tan x) sec⁴x: what is left beside du is an even power, which an identity turns into u."""
    u = at.fresh("u")
    for inside in sorted(at.f.atoms(*_POWERS), key=sympy.default_sort_key):
        partner, square = _PARTNER[inside.func](*inside.args), _SQUARES[inside.func]
        rate = derivative(inside, at.x)
        new = (at.f / rate).xreplace({inside: u})
        even = [p for p in new.atoms(sympy.Pow) if p.base == partner and p.exp.is_even]
        new = new.xreplace({power: square(u) ** (power.exp // 2) for power in even})
        if even and not new.has(at.x):
            text = (
                rf"Let ${tex(u)} = {tex(inside)}$, so $d{tex(u)} = {tex(rate)} \, d{tex(at.x)}$, "
                f"and rewrite the rest with ${tex(partner**2)} = {tex(square(inside))}$."
            )
            return at.replacing(text, new, u, inside)
    return None
