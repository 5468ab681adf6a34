"""SymPy expressions as real functions of real letters."""

import math
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache

import sympy
from sympy import Expr, Symbol, sqrt

from solver.limits import MAX_DEGREE
from solver.maths import cas
from solver.maths.numeric import NoValue
from solver.maths.textbook import from_sympy
from solver.notation import tree
from solver.notation.printer import latex
from solver.notation.tree import Node

# SymPy writes the derivative of tan x as 1 + tan²x, and those of arcsec x for complex x.
_DERIVATIVES: dict[type[Expr], Callable[[Expr], Expr]] = {
    sympy.tan: lambda u: sympy.sec(u) ** 2,
    sympy.cot: lambda u: -(sympy.csc(u) ** 2),
    sympy.tanh: lambda u: sympy.sech(u) ** 2,
    sympy.coth: lambda u: -(sympy.csch(u) ** 2),
    sympy.asec: lambda u: 1 / (Bars(u) * sqrt(u**2 - 1)),
    sympy.acsc: lambda u: -1 / (Bars(u) * sqrt(u**2 - 1)),
    sympy.acosh: lambda u: 1 / sqrt(u**2 - 1),
    sympy.acsch: lambda u: -1 / (Bars(u) * sqrt(u**2 + 1)),
    sympy.Abs: lambda u: u / Bars(u),
}


class Bars(sympy.Abs):  # type: ignore[misc]
    """|u| for a real u. `Abs` is slow, and rewrites what it cannot prove to be real."""

    @classmethod
    def eval(cls, inside: Expr) -> Expr | None:
        if inside.is_number:
            return sympy.Abs(inside)
        if inside.is_nonnegative:
            return inside
        if inside.is_Add and len(inside.free_symbols) == 1:
            found = coefficients(inside, *inside.free_symbols) or ()
            if len(found) == 3 and found[2] > 0 and found[1] ** 2 < 4 * found[0] * found[2]:
                return inside
        return None


def ln_abs(inside: Expr) -> Expr:
    return sympy.log(Bars(inside))


def letter(symbol: tree.Symbol) -> Symbol:
    return Symbol(symbol.name, real=True)


def formula(node: Node, positive: frozenset[tree.Symbol] = frozenset()) -> Expr:
    real = {
        Symbol(symbol.name): Symbol(symbol.name, positive=True)
        if symbol in positive
        else letter(symbol)
        for symbol in tree.symbols(node)
    }
    return value_at(cas.to_sympy(node), real)


@lru_cache(maxsize=2048)
def written(value: Expr) -> Node:
    return tree.transform(from_sympy(sympy.S(value)), _in_usual_order)


def _in_usual_order(node: Node) -> Node:
    """e² − 1 rather than −1 + e², and arbitrary constants last."""
    if isinstance(node, tree.Function):
        return tree.Function(node.name, _over_one_number(node.argument))
    if not isinstance(node, tree.Sum):
        return node
    if not (letters := tree.symbols(node)):
        terms = sorted(node.terms, key=lambda term: isinstance(term, tree.Negative))
        return _over_one_number(tree.add(*terms))
    arbitrary = {letter for letter in letters if letter.name.startswith("C")}
    return tree.add(
        *sorted(node.terms, key=lambda t: bool(arbitrary and tree.symbols(t) & arbitrary))
    )


def _over_one_number(node: Node) -> Node:
    """(x + 1)/3 rather than x/3 + 1/3."""
    tops, bottoms = list[Node](), set()
    for term in tree.terms_of(node):
        match term:
            case tree.Quotient(top, tree.Number() as bottom):
                tops.append(top)
            case tree.Negative(tree.Quotient(top, tree.Number() as bottom)):
                tops.append(tree.Negative(top))
            case _:
                return node
        bottoms.add(bottom)
    return tree.Quotient(tree.add(*tops), bottoms.pop()) if len(tops) > 1 == len(bottoms) else node


def tex(value: Expr) -> str:
    return latex(written(value))


def size(value: Expr) -> int:
    return sum(1 for _ in sympy.preorder_traversal(value))


def value_at(value: Expr, point: Mapping[Expr, Expr]) -> Expr:
    """Substitute, keeping odd roots real. The result is nan if any part has no real value."""
    if value in point:
        return point[value]
    if not value.args:
        return value
    parts = [value_at(part, point) for part in value.args]
    if any(part is sympy.nan for part in parts):
        return sympy.nan
    if value.is_Pow:
        result = real_power(*parts)
    else:
        result = (Bars if value.func == sympy.Abs else value.func)(*parts)
    risky = (value.is_Pow or value.is_Function) and result.is_number
    return sympy.nan if risky and not is_real(result) else result


def real_power(base: Expr, exponent: Expr) -> Expr:
    if exponent.is_Rational and exponent.q % 2 and base.is_number and base.is_extended_negative:
        return sympy.S.NegativeOne**exponent.p * (-base) ** exponent
    return sympy.nan if base == 0 == exponent else base**exponent


def is_real(value: Expr) -> bool:
    if value.has(sympy.nan, sympy.zoo, sympy.oo, -sympy.oo, sympy.AccumBounds):
        return False
    return bool(value.is_Rational or not value.is_number or value.evalf(15, chop=True).is_real)


def coefficients(value: Expr, x: Symbol) -> list[Expr] | None:
    """Of a polynomial that is multiplied out, lowest power first."""
    found: dict[int, Expr] = {}
    for term in sympy.Add.make_args(value):
        constant, rest = term.as_independent(x, as_Add=False)
        base, power = rest.as_base_exp() if rest != 1 else (x, sympy.S.Zero)
        if base != x or not power.is_Integer or not 0 <= power <= 100:
            return None
        found[int(power)] = found.get(int(power), 0) + constant
    return [found.get(power, sympy.S.Zero) for power in range(max(found) + 1)]


def slope_of_line(value: Expr, x: Symbol) -> Expr | None:
    rate = derivative(value, x)
    return None if rate == 0 or rate.has(x) or not value.is_polynomial(x) else rate


def outer_derivative(call: Expr) -> Expr:
    """The derivative of a function with respect to its own argument."""
    known = _DERIVATIVES.get(sympy.Abs if isinstance(call, sympy.Abs) else call.func)
    return known(call.args[0]) if known else call.fdiff()


@lru_cache(maxsize=1024)
def derivative(value: Expr, x: Symbol) -> Expr:
    if not value.has(x):
        return sympy.S.Zero
    if value == x:
        return sympy.S.One
    parts = value.args
    if value.is_Add:
        return sympy.Add(*(derivative(term, x) for term in parts))
    if value.is_Mul:
        rests = (parts[:i] + parts[i + 1 :] for i in range(len(parts)))
        pairs = zip(parts, rests, strict=True)
        return sympy.Add(*(sympy.Mul(derivative(part, x), *rest) for part, rest in pairs))
    if value.is_Pow:
        base, power = parts
        if not power.has(x):
            return sympy.Mul(power, base ** (power - 1), derivative(base, x))
        return value * derivative(power * sympy.log(base), x)
    if isinstance(value, sympy.log) and isinstance(parts[0], sympy.Abs):
        return derivative(parts[0].args[0], x) / parts[0].args[0]
    if not value.is_Function or isinstance(value, sympy.factorial):
        raise NoValue("no derivative")
    return outer_derivative(value) * derivative(parts[0], x)


def tidied(value: Expr) -> Expr:
    """The shortest of a few forms that are cheap to reach."""
    if sum(isinstance(factor, sympy.exp) for factor in sympy.Mul.make_args(value)) > 1:
        value = sympy.powsimp(value, combine="exp")
    sums = [factor for factor in sympy.Mul.make_args(value) if factor.has(sympy.Add)]
    is_factored = len(sums) == 1 and sums[0].is_Pow and sums[0].exp.is_positive
    if not sums or is_factored or size(value) > 150:
        return value
    nested = any(term.has(sympy.Add) for term in sympy.Add.make_args(value))
    if not nested:
        return value
    forms = [value]
    top, bottom = sympy.together(value).as_numer_denom()
    if all(
        abs(power.exp) < 4
        for power in top.atoms(sympy.Pow)
        if power.base.is_Add and power.exp.is_Rational
    ):
        top = sympy.expand(top, power_base=False, power_exp=False, log=False)
    if top.has(sympy.sin) and top.has(sympy.cos):
        squares = {c**2: 1 - sympy.sin(*c.args) ** 2 for c in top.atoms(sympy.cos)}
        top = min(top, sympy.expand_mul(top.xreplace(squares)), key=size)
    forms.append(top / bottom if bottom.is_number else sympy.factor_terms(top) / bottom)
    if bottom.is_number and value.is_polynomial() and size(forms[1]) < 2 * size(value):
        return forms[1]
    best = min(forms, key=size)
    return sympy.powsimp(best, combine="exp") if len(best.atoms(sympy.exp)) > 1 else best


def tidied_number(value: Expr) -> Expr:
    if value.is_Rational or not is_real(value):
        return value
    forms = [sympy.expand(value, power_exp=False, log=False)]
    if any(power.exp.is_negative and power.base.is_Add for power in value.atoms(sympy.Pow)):
        forms.append(sympy.expand(sympy.radsimp(value)))
    if len(value.atoms(sympy.log)) > 1:
        forms.append(sympy.expand_log(forms[0], factor=True))
    return min(forms, key=size)


def exact_zero(value: Expr, x: Symbol, near: float) -> Expr | None:
    """The zero that sampling found close to `near`, written exactly."""
    for unit, power in ((sympy.S.One, 1), (sympy.pi, 1), (sympy.S.One, 2)):
        ratio = Fraction(abs(near / float(unit)) ** power).limit_denominator(200)
        guess = sympy.root(sympy.Rational(ratio), power) * unit * (-1 if near < 0 else 1)
        if math.isclose(guess, near, rel_tol=1e-4, abs_tol=1e-4):
            left = value_at(value, {x: guess})
            if is_real(left) and left.is_number and cas.equal(left, sympy.S.Zero):
                return guess
    for root in _solutions(value, x):
        if math.isclose(root, near, rel_tol=1e-6, abs_tol=1e-6):
            return root
    return None


@lru_cache(maxsize=16)
def _solutions(value: Expr, x: Symbol) -> list[Expr]:
    roots = unchecked_roots(value, x)
    plain = (root for root in roots if not root.has(sympy.CRootOf, sympy.LambertW, sympy.I))
    return [root for root in plain if root.is_number and is_real(root)]


def unchecked_roots(value: Expr, x: Symbol) -> list[Expr]:
    """SymPy's, or none. It turns x^(p/q) into a polynomial of degree p or q, however large."""
    powers = (each.exp for each in value.atoms(sympy.Pow) if each.base.has(x))
    if any(power.is_Rational and max(abs(power.p), power.q) > MAX_DEGREE for power in powers):
        return []
    try:
        return list(
            sympy.solve(value, x, cubics=False, quartics=False, simplify=False, check=False)
        )
    except (NotImplementedError, TypeError, ValueError):
        return []
