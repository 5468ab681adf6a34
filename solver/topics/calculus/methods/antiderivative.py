"""Tries the techniques of integration in a teacher's order, and writes out the one that works."""

from collections.abc import Callable, Iterable, Sequence

import sympy
from sympy import Expr, Symbol

from solver.notation import tree
from solver.notation.printer import latex
from solver.notation.tree import Node
from solver.topics.calculus.formulas import formula, ln_abs, tex, written
from solver.topics.calculus.methods.page import Page
from solver.topics.calculus.options import Method
from solver.topics.calculus.rules.integrals import (
    basic,
    parts,
    rational,
    substitution,
    trigonometric,
)
from solver.topics.calculus.rules.integrals.plan import Attempt, Part, Plan, spread

Technique = Callable[[Attempt], Plan | None]

_TECHNIQUES: tuple[Technique, ...] = (
    basic.constant_multiple,
    basic.standard,
    basic.inverse_function,
    basic.term_by_term,
    basic.multiply_out_simply,
    substitution.substitution,
    trigonometric.trigonometric_powers,
    trigonometric.substitution_with_identity,
    rational.partial_fractions,
    basic.logarithm_and_power_laws,
    trigonometric.pythagorean_identity,
    parts.by_parts_twice,
    trigonometric.half_angles_in_a_product,
    parts.by_parts,
    substitution.complete_the_square,
    substitution.inverse_substitution,
    substitution.trigonometric_substitution,
    basic.multiply_out,
    trigonometric.one_angle,
    trigonometric.conjugate,
    basic.hyperbolic_identity,
    trigonometric.half_angle_substitution,
)
_ASKED: dict[Method | None, tuple[Technique, ...]] = {
    Method.SUBSTITUTION: (substitution.substitution, substitution.inverse_substitution),
    Method.PARTS: (parts.by_parts_twice, parts.by_parts_with_any_polynomial),
    Method.PARTIAL_FRACTIONS: (rational.partial_fractions,),
    Method.TRIGONOMETRIC_SUBSTITUTION: (substitution.trigonometric_substitution,),
    Method.COMPLETING_THE_SQUARE: (substitution.complete_the_square,),
}
_MOST_ATTEMPTS, _DEEPEST = 150, 16


class _Search:
    def __init__(self, first: Sequence[Technique]) -> None:
        self._first = first
        self._open: list[tuple[Expr, Symbol]] = []
        self._known: dict[tuple[Expr, Symbol], Plan | None] = {}

    def __call__(self, f: Expr, x: Symbol) -> Plan | None:
        if (f, x) in self._known:
            return self._known[f, x]
        if len(self._known) > _MOST_ATTEMPTS or len(self._open) > _DEEPEST:
            return None
        self._known[f, x] = None  # so that going round in a circle fails
        self._open.append((f, x))
        letters = {s.name for g, v in self._open for s in (v, *g.free_symbols)}
        attempt = Attempt(f, x, frozenset(letters), self)
        techniques = _TECHNIQUES
        if self._first and f.as_independent(x, as_Add=False)[0] == 1:
            techniques, self._first = (*self._first, *techniques), ()
        plan = next(filter(None, (technique(attempt) for technique in techniques)), None)
        self._open.pop()
        self._known[f, x] = plan
        return plan


def find_plan(
    f: Expr, x: Symbol, method: Method | None = None, given: tree.Relation | None = None
) -> Plan | None:
    return _Search((_given_substitution(given, x),) if given else _ASKED.get(method, ()))(f, x)


def _given_substitution(given: tree.Relation, x: Symbol) -> Technique:
    name, meaning = formula(given.left), formula(given.right)
    if name.name != x.name:
        return lambda at: substitution.substitute(at, meaning, name)
    (u,) = meaning.free_symbols
    base, power = meaning.as_base_exp()
    if base == u:
        return lambda at: substitution.substitute(at, x ** (1 / power), u)
    return substitution.trigonometric_substitution


def write_plan(
    page: Page, plan: Plan, done: Expr = sympy.S.Zero, scale: Expr = sympy.S.One
) -> None:
    """Each line is `done`, plus `scale` times what the plan has made of its integral so far."""
    before = done
    done += spread(scale, plan.done)
    pending = [(scale * constant, part) for constant, part in plan.parts]
    if len(pending) == 1 and pending[0][1].rule == "integrate_each_term":
        whole, inner = pending[0]
        if plan.rule != "take_out_constant":
            page.write(plan.rule, plan.text, _line([done], pending))
        write_plan(page, inner, done, whole)
    else:
        page.write(plan.rule, plan.text, _line([done], pending))
        if len(pending) == 1:
            write_plan(page, pending[0][1], done, pending[0][0])
        elif pending:
            _write_each(page, done, pending)
    if plan.going_back:
        page.write("substitute_back", plan.going_back, tex(before + spread(scale, plan.result)))


def _write_each(page: Page, done: Expr, pending: list[Part]) -> None:
    finished = [done]
    if direct := [part for part in pending if not part[1].parts]:
        pending = [part for part in pending if part[1].parts]
        finished += [spread(constant, plan.result) for constant, plan in direct]
        detail = Page()
        for _, plan in direct:
            detail.write(
                plan.rule, plan.text, f"{_line([], [(sympy.S.One, plan)])} = {tex(plan.result)}"
            )
        if len(direct) == 1:
            page.write(direct[0][1].rule, direct[0][1].text, _line(finished, pending))
        else:
            powers = all(
                plan.rule in ("integrate_power", "integrate_constant") for _, plan in direct
            )
            text = "Use the power rule" if powers else "Use the standard integrals"
            text += " where you can." if pending else " on each term."
            page.write("standard_integral", text, _line(finished, pending), detail.steps)
    while pending:
        (constant, plan), *pending = pending
        detail = Page()
        write_plan(detail, plan)
        finished.append(spread(constant, plan.result))
        text = f"Work out ${_line([], [(sympy.S.One, plan)])}$."
        page.write("integrate_part", text, _line(finished, pending), detail.steps)


def _line(finished: Iterable[Expr], pending: Iterable[Part]) -> str:
    terms = [term for part in finished if part != 0 for term in tree.terms_of(written(part))]
    for constant, plan in pending:
        terms.append(scaled(constant, integral(plan.integrand, plan.variable)))
    return latex(tree.add(*terms))


def integral(f: Expr, x: Symbol, *bounds: Expr) -> Node:
    return tree.Integral(written(f), tree.Symbol(x.name), *map(written, bounds))


def scaled(constant: Expr, node: Node) -> Node:
    if constant.could_extract_minus_sign():
        return tree.Negative(scaled(-constant, node))
    return node if constant == 1 else tree.multiply(*tree.factors_of(written(constant)), node)


def antiderivative(page: Page, f: Expr, x: Symbol) -> Expr | None:
    """Find one, and write its working."""
    if plan := find_plan(f, x):
        write_plan(page, plan)
    return plan.result if plan else None


def unexplained_antiderivative(f: Expr, x: Symbol) -> Expr | None:
    """SymPy's answer, if school notation can write it."""
    found = sympy.integrate(f, x, meijerg=False, conds="none")
    if found.has(sympy.Integral, sympy.I) or any(
        len(c.args) > 1 for c in found.atoms(sympy.Function)
    ):
        return None
    return found.replace(sympy.log, ln_abs)
