"""The table of integrals, and the algebra that leads to it."""

import sympy
from sympy import Expr, cos, cosh, cot, coth, csc, csch, sec, sech, sin, sinh, tan, tanh

from solver.topics.calculus.formulas import Bars, coefficients, ln_abs, slope_of_line, tex
from solver.topics.calculus.rules.integrals.plan import Attempt, Plan

_U = sympy.Symbol("u", real=True)
_TABLE = {
    sympy.exp(_U): sympy.exp(_U),
    sin(_U): -cos(_U),
    cos(_U): sin(_U),
    tan(_U): ln_abs(sec(_U)),
    cot(_U): ln_abs(sin(_U)),
    sec(_U): ln_abs(sec(_U) + tan(_U)),
    csc(_U): -ln_abs(csc(_U) + cot(_U)),
    sec(_U) ** 2: tan(_U),
    csc(_U) ** 2: -cot(_U),
    sec(_U) * tan(_U): sec(_U),
    csc(_U) * cot(_U): -csc(_U),
    sinh(_U): cosh(_U),
    cosh(_U): sinh(_U),
    tanh(_U): sympy.log(cosh(_U)),
    coth(_U): ln_abs(sinh(_U)),
    sech(_U): sympy.atan(sinh(_U)),
    sech(_U) ** 2: tanh(_U),
    csch(_U) ** 2: -coth(_U),
    sech(_U) * tanh(_U): -sech(_U),
    csch(_U) * coth(_U): -csch(_U),
    sympy.Abs(_U): _U * sympy.Abs(_U) / 2,
}
_MOST_TERMS = 40


def standard(at: Attempt) -> Plan | None:
    """∫ xⁿ dx, ∫ cos x dx and the rest of the table, also with ax + b in place of x."""
    f, x = at.f, at.x
    if not f.has(x):
        return at.finished(
            "integrate_constant", f"A constant $k$ integrates to $k{tex(x)}$.", f * x
        )
    base, exponent = f.as_base_exp()
    if not f.is_Add and not exponent.has(x) and (rate := slope_of_line(base, x)):
        if exponent == -1:
            text = r"Use $\int \frac{1}{u} \, du = \ln|u|$."
            return _scaled(at, "integrate_reciprocal", text, ln_abs(base), base, rate)
        text = "Use the power rule: add 1 to the exponent, and divide by the new exponent."
        result = base ** (exponent + 1) / (exponent + 1)
        return _scaled(at, "integrate_power", text, result, base, rate)
    if f.is_Pow and base.is_positive and not base.has(x) and (rate := slope_of_line(exponent, x)):
        text = r"Use $\int a^{u} \, du = \frac{a^{u}}{\ln a}$."
        return _scaled(at, "standard_integral", text, f / sympy.log(base), exponent, rate)
    insides = {call.args[0] for call in f.atoms(sympy.Function) if call.has(x)}
    if len(insides) == 1 and (rate := slope_of_line(inside := insides.pop(), x)):
        key = f.xreplace({inside: _U})
        if key in _TABLE and not (x == _U != inside and f.xreplace({inside: sympy.pi / 7}).has(x)):
            letter = {_U: x} if inside == x else {}
            left, right = tex(key.xreplace(letter)), tex(_TABLE[key].xreplace(letter))
            text = rf"Use $\int {left} \, d{tex(letter.get(_U, _U))} = {right}$."
            result = _TABLE[key].xreplace({_U: inside})
            return _scaled(at, "standard_integral", text, result, inside, rate)
    return None


def _scaled(at: Attempt, rule: str, text: str, result: Expr, inside: Expr, rate: Expr) -> Plan:
    if rate != 1:
        text += f" The inside, ${tex(inside)}$, has derivative ${tex(rate)}$, so divide by that."
    return at.finished(rule, text, result / rate)


def inverse_function(at: Attempt) -> Plan | None:
    """∫ dx/(a² + x²), ∫ dx/√(a² − x²) and ∫ dx/(x√(x² − a²))."""
    x = at.x
    below = Bars(x) if at.f.has(Bars(x)) else x
    over_x = (at.f * below).is_Pow and at.f.is_Mul
    base, exponent = (at.f * below if over_x else at.f).as_base_exp()
    found = coefficients(base, x)
    if not found or len(found) != 3 or found[1] != 0:
        return None
    constant, _, square = found
    root = exponent == -sympy.S.Half
    a, k = sympy.sqrt(abs(constant)), sympy.sqrt(abs(square))
    if exponent == -1 and not over_x and constant.is_positive and square.is_positive:
        formula = r"\frac{1}{a^{2} + u^{2}} \, du = \frac{1}{a}\arctan\frac{u}{a}"
        result = sympy.atan(k * x / a) / (a * k)
    elif root and not over_x and constant.is_positive and square.is_negative:
        formula = r"\frac{1}{\sqrt{a^{2} - u^{2}}} \, du = \arcsin\frac{u}{a}"
        result = sympy.asin(k * x / a) / k
    elif root and over_x and constant.is_negative and square.is_positive:
        formula = (
            r"\frac{1}{u\sqrt{u^{2} - a^{2}}} \, du = \frac{1}{a}\operatorname{arcsec}\frac{|u|}{a}"
        )
        result = sympy.asec(k * (abs(x) if below == x else x) / a) / a
        if below != x:
            formula = formula.replace("|u|", "u").replace("{u\\sqrt", "{|u|\\sqrt")
    else:
        return None
    inside = "" if k == 1 else f" and ${tex(k * x)}$ in place of $u$"
    text = rf"Use $\int {formula}$, with $a = {tex(a)}${inside}."
    return at.finished("inverse_trigonometric_integral", text, result)


def constant_multiple(at: Attempt) -> Plan | None:
    """∫ k f dx = k ∫ f dx."""
    constant, rest = at.f.as_independent(at.x, as_Add=False)
    if constant == 1 or rest == 1:
        return None
    text = f"Take the constant ${tex(constant)}$ outside the integral."
    return at.leaving("take_out_constant", text, at.f)


def term_by_term(at: Attempt) -> Plan | None:
    """∫ (f + g) dx = ∫ f dx + ∫ g dx."""
    if not at.f.is_Add:
        return None
    text = "Integrate term by term, taking constants outside."
    terms = at.f.as_ordered_terms()
    if len(terms) == 2:  # as it is printed: 1 − x rather than −x + 1
        terms.sort(key=lambda term: term.could_extract_minus_sign())
    return at.leaving("integrate_each_term", text, *terms)


def multiply_out_simply(at: Attempt) -> Plan | None:
    """(x + 1)(x − 2) and (x² + 1)/x, where no substitution would be shorter."""
    sums = [f.as_base_exp() for f in sympy.Mul.make_args(at.f) if f.as_base_exp()[0].is_Add]
    if not sums or any(power not in (1, 2) for _, power in sums):
        return None
    if any(call.has(at.x) and call.func != sympy.exp for call in at.f.atoms(sympy.Function)):
        return None
    terms = sympy.Add.make_args(_expanded(at.f))
    rests = (term.as_independent(at.x, as_Add=False)[1] for term in terms)
    simple = all(standard(Attempt(rest, at.x, at.letters, at.search)) for rest in rests)
    return multiply_out(at) if simple else None


def multiply_out(at: Attempt) -> Plan | None:
    expanded = _expanded(at.f)
    if expanded == at.f or len(sympy.Add.make_args(expanded)) > _MOST_TERMS:
        return None
    if not expanded.is_Add:
        return at.leaving("rewrite_integrand", "Simplify the integrand.", expanded)
    divided = sympy.fraction(at.f)[1].has(at.x)
    text = "Divide each term by the denominator." if divided else "Multiply out."
    return at.leaving("rewrite_integrand", text, expanded)


def _expanded(f: Expr) -> Expr:
    """Sums are multiplied out, but not those in a denominator, root or function."""
    terms = [sympy.S.One]
    for factor in sympy.Mul.make_args(f):
        base, power = factor.as_base_exp()
        if base.is_Add and power.is_Integer and 0 < power <= 12:
            for _ in range(power):
                total = sympy.Add(*(term * part for term in terms for part in base.args))
                terms = list(sympy.Add.make_args(total))
        else:
            terms = [term * factor for term in terms]
    several = (sum(part.func == sympy.exp for part in term.args) > 1 for term in terms)
    return sympy.Add(*(sympy.powsimp(t) if s else t for t, s in zip(terms, several, strict=True)))


def logarithm_and_power_laws(at: Attempt) -> Plan | None:
    """2ˣ eˣ = (2e)ˣ and √(4x) √x = 2x."""
    f, x = at.f, at.x
    factors = [factor.as_base_exp() for factor in sympy.Mul.make_args(f)]
    rates = [slope_of_line(power, x) for _, power in factors]
    if len(factors) > 1 and all(rates) and not any(base.has(x) for base, _ in factors):
        power = sympy.Add(*(power * sympy.log(base) for base, power in factors))
        text = "Write the product as one power of $e$."
        return at.leaving("rewrite_integrand", text, sympy.exp(sympy.collect(power.expand(), x)))
    return None


def hyperbolic_identity(at: Attempt) -> Plan | None:
    """sinh x = (eˣ − e⁻ˣ)/2, and the identities for tanh² and coth²."""
    base, power = at.f.as_base_exp()
    if power == 2 and base.func in (tanh, coth):
        other = -(sech(*base.args) ** 2) if base.func == tanh else csch(*base.args) ** 2
        text = f"Use the identity ${tex(at.f)} = {tex(1 + other)}$."
        return at.leaving("trigonometric_identity", text, 1 + other)
    if not at.f.has(sinh, cosh):
        return None
    text = "Write the hyperbolic functions with exponentials."
    return at.leaving("rewrite_integrand", text, at.f.rewrite([sinh, cosh], sympy.exp))
