"""Substitution: u for a part of the integrand, or a trigonometric function for x."""

from collections.abc import Iterator
from operator import methodcaller

import sympy
from sympy import Expr, Symbol, cos, cot, csc, sec, sin, tan

from solver.topics.calculus.formulas import coefficients, derivative, size, slope_of_line, tex
from solver.topics.calculus.rules.integrals.plan import Attempt, Plan


def substitution(at: Attempt) -> Plan | None:
    """∫ f(g(x)) g'(x) dx = ∫ f(u) du. The inside that leaves the simplest integral is taken."""
    u = at.fresh("u")
    options = [
        (new, inside)
        for inside in _insides(at.f, at.x)
        if not (new := _in_terms_of(at, inside, u)).has(at.x)
    ]
    options.sort(key=lambda option: size(option[0].as_independent(u, as_Add=False)[1]))
    return next(filter(None, (_plan(at, inside, u, new) for new, inside in options[:2])), None)


def inverse_substitution(at: Attempt) -> Plan | None:
    """x√(x + 1), 1/(1 + √x) and 1/(1 + eˣ): the x that is left over is written with u too."""
    return next(filter(None, (substitute(at, inside) for inside in _awkward(at.f, at.x))), None)


def substitute(at: Attempt, inside: Expr, letter: Symbol | None = None) -> Plan | None:
    even_root = inside.is_Pow and inside.exp.is_Rational and inside.exp.q % 2 == 0
    name = [letter.name] if letter else []
    u = at.fresh(*name, "u", positive=even_root or inside.func == sympy.exp or None)
    new, extra = _in_terms_of(at, inside, u), ""
    if new.has(at.x):
        if (solved := _solved(inside, u, at.x)) is None:
            return None
        old, meaning = solved
        new = _real_powers(new.subs(old, meaning), u)
        if new.has(at.x):
            return None
        extra = f" Also ${tex(old)} = {tex(meaning)}$."
        if inside.is_Pow and old == at.x:
            rate = derivative(meaning, u)
            extra = f"${tex(old)} = {tex(meaning)}$ and {_differential(at.x, rate, u)}"
            text = f"Let ${tex(u)} = {tex(inside)}$, so {extra}."
            return _plan(at, inside, u, _lowest_terms(new, u), text)
    return _plan(at, inside, u, _lowest_terms(new, u), extra=extra)


def _plan(
    at: Attempt, inside: Expr, u: Symbol, new: Expr, text: str = "", extra: str = ""
) -> Plan | None:
    rate = _differential(u, derivative(inside, at.x), at.x)
    return at.replacing(
        text or f"Let ${tex(u)} = {tex(inside)}$, so {rate}.{extra}", new, u, inside
    )


def _differential(of: Symbol, rate: Expr, by: Symbol) -> str:
    factor = {1: "", -1: "-"}.get(
        rate, rf"({tex(rate)}) \, " if rate.is_Add else rf"{tex(rate)} \, "
    )
    return f"$d{tex(of)} = {factor}d{tex(by)}$"


def _insides(f: Expr, x: Symbol) -> list[Expr]:
    found: dict[Expr, None] = {}
    for part in sympy.preorder_traversal(f):
        if part.is_Function:
            found |= dict.fromkeys([part.args[0], part])
        elif part.is_Pow:
            found |= dict.fromkeys(part.args)
            if part.exp.has(x) or (part.base == x and not part.exp.is_Integer):
                found[part if part.exp.has(x) else x ** abs(part.exp)] = None
    for factor in sympy.Mul.make_args(f):
        base, power = factor.as_base_exp()
        if base == x and power.is_Integer and power > 0:
            found[x ** (power + 1)] = None  # x/(1 + x⁴)
    return [inside for inside in found if inside.has(x) and inside not in (x, f)]


def _in_terms_of(at: Attempt, inside: Expr, u: Symbol) -> Expr:
    rate = derivative(inside, at.x)
    if rate == 0:
        return at.f
    quotient = sympy.Mul(at.f, *(1 / factor for factor in sympy.Mul.make_args(rate)))
    if rate.is_Add:  # (x + 1)/(2x + 2) does not cancel by itself
        quotient = _common_factors(at.f, inside) / _common_factors(rate, inside)
    new = quotient.xreplace({inside: u})
    if new.has(at.x) and (inside.is_Pow or inside.func == sympy.exp):
        new = new.subs(inside, u)  # knows that x⁴ is (x²)²
    if new.has(at.x) and isinstance(inside, sympy.log) and new.has(tan, cot, sec, csc):
        waves = new.rewrite([tan, cot, sec, csc], "sincos")  # ln(cos x) has derivative −tan x
        new = new if waves.has(at.x) else waves
    return new


def _common_factors(product: Expr, keep: Expr) -> Expr:
    def pulled(factor: Expr) -> Expr:
        if not factor.is_Add or factor == keep:
            return factor
        factor = sympy.factor_terms(factor)
        parts = sympy.Mul.make_args(factor)
        flips = [part.is_Add and part.could_extract_minus_sign() for part in parts]
        flipped = (-part if flip else part for part, flip in zip(parts, flips, strict=True))
        return sympy.Mul(sympy.S.NegativeOne ** sum(flips), *flipped, evaluate=False)

    parts = [p for f in sympy.Mul.make_args(product) for p in sympy.Mul.make_args(pulled(f))]
    constant = sympy.Mul(*(part for part in parts if part.is_number))
    rest = sympy.Mul(*(part for part in parts if not part.is_number))
    return (
        sympy.Mul(constant, rest, evaluate=False)
        if rest.is_Add and constant != 1
        else constant * rest
    )


def _awkward(f: Expr, x: Symbol) -> Iterator[Expr]:
    powers = sorted((p for p in f.atoms(sympy.Pow) if p.base.has(x)), key=sympy.default_sort_key)
    roots = [p for p in powers if p.exp.is_Rational and not p.exp.is_Integer]
    for power in powers:
        if power.base.is_Add and power in sympy.Mul.make_args(f):
            rest = f / power
            if rest.is_polynomial(x) and (power in roots or abs(power.exp) > 2):
                yield power.base
    for base in dict.fromkeys(root.base for root in roots):
        yield base ** sympy.Rational(1, sympy.ilcm(1, *(r.exp.q for r in roots if r.base == base)))
    rates = [slope_of_line(call.args[0], x) for call in f.atoms(sympy.exp) if call.has(x)]
    if rates and all(rate and rate.is_Rational for rate in rates):
        yield sympy.exp(sympy.gcd_list([abs(rate) for rate in rates if rate]) * x)
    if any(call.has(sympy.log(x)) for call in f.atoms(sin, cos)):
        yield sympy.log(x)


def _solved(inside: Expr, value: Expr, x: Symbol) -> tuple[Expr, Expr] | None:
    """From `inside` = `value`, what x, or the one power or function of x in it, equals."""
    if inside.is_Pow and inside.exp.is_Rational and inside.exp.p == 1:
        return _solved(inside.base, value**inside.exp.q, x)
    if inside == sympy.log(x):
        return x, sympy.exp(value)
    constant, varying = inside.as_independent(x, as_Add=True)
    factor, core = varying.as_independent(x, as_Add=False)
    if core.is_Add or core == inside != x:
        return None
    return core, (value - constant) / factor


def _real_powers(f: Expr, u: Symbol) -> Expr:
    """∛(u³) is u, which SymPy, thinking of complex roots, leaves alone."""
    return f.replace(
        lambda p: p.is_Pow and p.base.is_Pow and p.base.base == u and p.exp.is_Rational,
        lambda p: u ** (p.base.exp * p.exp) if p.exp.q % 2 else p,
    )


def _lowest_terms(f: Expr, u: Symbol) -> Expr:
    below = sympy.fraction(f)[1]
    if below.has(sympy.Add) and f.is_rational_function(u):
        return min(f, sympy.cancel(f), key=size)
    return f


def trigonometric_substitution(at: Attempt) -> Plan | None:
    """√(a² − x²), √(a² + x²) and √(x² − a²), with x = a sin θ, a tan θ and a sec θ."""
    x = at.x
    for power in sorted(at.f.atoms(sympy.Pow), key=sympy.default_sort_key):
        found = coefficients(power.base, x)
        if not found or len(found) != 3 or found[1] != 0 or not power.exp.is_Rational:
            continue
        constant, _, square = found
        if power.exp.q == 2 or (
            power.exp < 0 and power.exp.q == 1 and (constant * square).is_positive
        ):
            return _triangle(at, power.base, constant, square)
    return None


def _triangle(at: Attempt, base: Expr, constant: Expr, square: Expr) -> Plan | None:
    x, theta = at.x, at.fresh("theta", "phi")
    a, k, root = sympy.sqrt(abs(constant)), sympy.sqrt(abs(square)), sympy.sqrt(base)
    if constant.is_positive and square.is_negative:
        chosen, left, angle = sin, cos, sympy.asin(k * x / a)
        opposite, adjacent, hypotenuse = k * x, root, a
    elif constant.is_positive and square.is_positive:
        chosen, left, angle = tan, sec, sympy.atan(k * x / a)
        opposite, adjacent, hypotenuse = k * x, a, root
    elif constant.is_negative and square.is_positive:
        # With θ in the first or third quadrant, the result holds for negative x too.
        chosen, left, angle = sec, tan, sympy.asec(k * abs(x) / a)
        opposite, adjacent, hypotenuse = root, a, k * x
    else:
        return None
    meaning, side = a / k * chosen(theta), sympy.Dummy(positive=True)
    rate = derivative(meaning, theta)
    new = at.f.xreplace({base: (a * side) ** 2}).xreplace({x: meaning, side: left(theta)}) * rate
    if not all(call.args[0] == theta for call in new.atoms(sympy.Function) if call.has(theta)):
        return None
    ratios = {sin: opposite / hypotenuse, cos: adjacent / hypotenuse, tan: opposite / adjacent}
    ratios |= {csc: 1 / ratios[sin], sec: 1 / ratios[cos], cot: 1 / ratios[tan]}

    def undo(result: Expr) -> Expr:
        if any(call.args[0] != theta for call in result.atoms(sin, cos)):
            result = sympy.expand_trig(result)
        return result.xreplace({f(theta): ratio for f, ratio in ratios.items()} | {theta: angle})

    return at.substituting(
        "trigonometric_substitution",
        f"Let ${tex(x)} = {tex(meaning)}$, so {_differential(x, rate, theta)} "
        f"and ${tex(base)} = {tex((a * left(theta)) ** 2)}$.",
        new,
        theta,
        f"Go back to ${tex(x)}$ with a right triangle in which "
        f"${tex(chosen(theta))} = {tex(ratios[chosen])}$ "
        f"and ${tex(left(theta))} = {tex(ratios[left])}$.",
        undo,
    )


def complete_the_square(at: Attempt) -> Plan | None:
    """x² + 2x + 10 = (x + 1)² + 9, under a root or in a denominator."""
    x = at.x
    for power in sorted(at.f.atoms(sympy.Pow), key=sympy.default_sort_key):
        found = coefficients(power.base, x)
        if not found or len(found) != 3 or found[1] == 0:
            continue
        if power.exp.is_Integer and power.exp > 0:
            continue
        c, b, a = found
        shifted, rest, u = x + b / (2 * a), c - b**2 / (4 * a), at.fresh("u")
        new = at.f.xreplace({power.base: a * u**2 + rest, x: u - b / (2 * a)})
        return at.substituting(
            "complete_the_square",
            f"Complete the square: ${tex(power.base)} = {tex(a * shifted**2 + rest)}$. "
            f"Then let ${tex(u)} = {tex(shifted)}$, so $d{tex(u)} = d{tex(x)}$.",
            new,
            u,
            f"Put back ${tex(u)} = {tex(shifted)}$.",
            methodcaller("xreplace", {a * u**2 + rest: power.base, u: shifted}),
        )
    return None
