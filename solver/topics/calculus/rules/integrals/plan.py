"""What a technique of integration is given, and what it returns."""

from collections.abc import Callable
from dataclasses import dataclass

import sympy
from sympy import Expr, Symbol

from solver.topics.calculus.formulas import tex

Part = tuple[Expr, "Plan"]  # a constant, times an integral


@dataclass(frozen=True)
class Plan:
    """The integral of `integrand` is `done` plus the `parts`, which makes `result`."""

    integrand: Expr
    variable: Symbol
    rule: str
    text: str
    result: Expr
    done: Expr = sympy.S.Zero
    parts: tuple[Part, ...] = ()
    going_back: str | None = None  # the sentence that undoes a substitution

    def rules(self) -> set[str]:
        return {self.rule}.union(*(plan.rules() for _, plan in self.parts))


@dataclass(frozen=True)
class Attempt:
    f: Expr
    x: Symbol
    letters: frozenset[str]  # those that are in use
    search: Callable[[Expr, Symbol], Plan | None]

    def fresh(self, *wishes: str, positive: bool | None = None) -> Symbol:
        name = next(n for n in (*wishes, *"wvtspqrzmk") if n not in self.letters)
        return Symbol(name, real=True, positive=positive)

    def part(self, integrand: Expr, variable: Symbol | None = None) -> Part | None:
        variable = variable or self.x
        constant, rest = integrand.as_independent(variable, as_Add=False)
        plan = self.search(rest, variable)
        return (constant, plan) if plan else None

    def finished(self, rule: str, text: str, result: Expr) -> Plan:
        return Plan(self.f, self.x, rule, text, result, done=result)

    def leaving(
        self, rule: str, text: str, *integrands: Expr, done: Expr = sympy.S.Zero
    ) -> Plan | None:
        """The plan that leaves these integrals to do, if they can all be done."""
        parts = []
        for integrand in integrands:
            if (part := self.part(integrand)) is None:
                return None
            parts.append(part)
        result = done + sympy.Add(*(spread(constant, plan.result) for constant, plan in parts))
        return Plan(self.f, self.x, rule, text, result, done, tuple(parts))

    def substituting(
        self,
        rule: str,
        text: str,
        integrand: Expr,
        u: Symbol,
        going_back: str,
        undo: Callable[[Expr], Expr],
    ) -> Plan | None:
        if (part := self.part(integrand, u)) is None:
            return None
        result = undo(spread(part[0], part[1].result))
        if result.has(u):
            return None
        return Plan(self.f, self.x, rule, text, result, parts=(part,), going_back=going_back)

    def replacing(self, text: str, integrand: Expr, u: Symbol, inside: Expr) -> Plan | None:
        """The substitution of `u` for `inside`."""
        back = f"Put back ${tex(u)} = {tex(inside)}$."
        return self.substituting(
            "substitution", text, integrand, u, back, lambda result: result.xreplace({u: inside})
        )


def spread(constant: Expr, total: Expr) -> Expr:
    return sympy.Add(*(constant * term for term in sympy.Add.make_args(total)))
