"""Differential equations: separable, linear, and second-order with constant coefficients."""

import sympy
from sympy import Expr, Symbol

from solver.errors import Unsolved
from solver.notation import tree
from solver.notation.printer import latex
from solver.topics.calculus.formulas import (
    Bars,
    derivative,
    formula,
    is_real,
    letter,
    size,
    tex,
    tidied,
    tidied_number,
    value_at,
)
from solver.topics.calculus.methods.antiderivative import antiderivative, integral
from solver.topics.calculus.methods.page import Page
from solver.topics.calculus.options import Method
from solver.topics.calculus.problems import SolveDifferentialEquation
from solver.topics.calculus.rules.integrals.plan import spread
from solver.topics.topic import Worked

_C, _C1, _C2 = (Symbol(name, real=True) for name in ("C", "C_1", "C_2"))
_BEYOND = (
    "I solve differential equations that are separable, linear of the first order, or linear of "
    "the second order with constant coefficients, where I can find the integrals."
)


class _Solver:
    def __init__(self, problem: SolveDifferentialEquation) -> None:
        self.problem, self.page = problem, Page()
        self.x, self.y = letter(problem.variable), letter(problem.unknown)
        self.rate = latex(tree.Derivative(problem.unknown, problem.variable))
        self.conditions = [
            (c.order, formula(c.position), formula(c.value)) for c in problem.conditions
        ]

    def solve(self) -> str:
        x, y, problem = self.x, self.y, self.problem
        residual = formula(problem.residual(), problem.constants)
        rates = list(map(letter, problem.rates()))
        lead = derivative(residual, rates[-1])
        if lead == 0 or lead.has(*rates) or len(rates) > 2:
            raise Unsolved(_BEYOND)
        right = -residual.xreplace({rates[-1]: 0}) / lead
        if not right.has(y, *rates):
            return self._explicit(self._direct(right, len(rates)))
        if len(rates) == 2:
            return self._explicit(self._second_order(right, rates[0]))
        parts = sympy.separatevars(right, (x, y), dict=True)
        weight = -sympy.expand(derivative(right, y))
        if not weight.has(y) and (not parts or problem.method is Method.INTEGRATING_FACTOR):
            return self._explicit(self._linear(weight, sympy.expand(right.xreplace({y: 0}))))
        if not parts:
            raise Unsolved(_BEYOND)
        return self._separable(parts["coeff"] * parts[x], parts[y])

    def _integrate(self, f: Expr, variable: Symbol, detail: Page) -> Expr:
        if (found := antiderivative(detail, f, variable)) is None:
            raise Unsolved(_BEYOND)
        return found

    def _equals(self, value: Expr, primes: int = 0) -> str:
        marks = "'" * primes
        argument = f"({tex(self.x)})" if self.y.name in "fgFG" else ""
        return f"{tex(self.y)}{marks}{argument} = {tex(value)}"

    def _direct(self, right: Expr, order: int) -> Expr:
        for left, constant in enumerate([_C] if order == 1 else [_C1, _C2], 1):
            detail = Page()
            right = self._integrate(right, self.x, detail) + constant
            line = self._equals(right, order - left)
            self.page.write("integrate", "Integrate both sides.", line, detail.steps)
        return right

    def _linear(self, p: Expr, q: Expr) -> Expr:
        x, y, page, detail = self.x, self.y, self.page, Page()
        text = "This is linear. Write it in the form $y' + Py = Q$."
        line = f"{self.rate} + {tex(p * y)} = {tex(q)}".replace("+ -", "- ")
        page.write("standard_form", text, line)
        factor = _without_bars(_exponential(self._integrate(p, x, detail)))
        text = f"The integrating factor is $e^{{{latex(integral(p, x))}}}$."
        page.write("integrating_factor", text, rf"\mu = {tex(factor)}", detail.steps)
        product = min(tidied(factor * q), sympy.powsimp(spread(factor, q)), key=size)
        line = rf"\frac{{d}}{{d{tex(x)}}}\left({tex(factor * y)}\right) = {tex(product)}"
        page.write(
            "product_rule", r"Multiply by $\mu$. The left side is then one derivative.", line
        )
        detail = Page()
        total = self._integrate(product, x, detail)
        page.write(
            "integrate",
            "Integrate both sides.",
            f"{tex(factor * y)} = {tex(total)} + C",
            detail.steps,
        )
        result = sympy.powsimp(spread(1 / factor, total + _C))
        page.write("solve_for_function", r"Divide by $\mu$.", self._equals(result))
        return result

    def _separable(self, of_x: Expr, of_y: Expr) -> str:
        x, y, page, detail = self.x, self.y, self.page, Page()
        if self.conditions and value_at(of_y, {y: (start := self.conditions[0][2])}) == 0:
            text = "At the given value the derivative is 0, so the function stays constant."
            page.write("initial_condition", text, line := self._equals(start))
            return line
        line = f"{latex(integral(1 / of_y, y))} = {latex(integral(of_x, x))}"
        page.write("separate_variables", "Separate the variables.", line)
        left, right = self._integrate(1 / of_y, y, detail), self._integrate(of_x, x, detail)
        page.write(
            "integrate", "Integrate both sides.", f"{tex(left)} = {tex(right)} + C", detail.steps
        )
        if (ratio := _exponential_of_logarithms(left, y)) is not None:
            scale, left = ratio
            right = _C * _without_bars(_exponential(spread(1 / scale, right)))
            text = "Remove the logarithms. The new $C$ stands for a power of $e$, with either sign."
            page.write("exponentiate", text, f"{tex(left)} = {tex(right)}")
        else:
            right += _C
        if self.conditions:
            right = right.xreplace(self._constants([self._at_start(left - right)], [_C]))
            self._say_constants(f"{tex(left)} = {tex(right)}")
        found = self._roots(left, right)
        if not found:
            return f"{tex(left)} = {tex(right)}"
        both = len(found) == 2
        line = (
            rf"{tex(y)} = \pm {tex(max(found, key=lambda f: not f.could_extract_minus_sign()))}"
            if both
            else self._equals(found[0])
        )
        if line != page.steps[-1].latex:
            page.write("solve_for_function", f"Solve for ${tex(y)}$.", line)
        return line

    def _at_start(self, gap: Expr) -> Expr:
        _, position, value = self.conditions[0]
        return value_at(gap, {self.x: position, self.y: value})

    def _roots(self, left: Expr, right: Expr) -> list[Expr]:
        """One formula, two that differ in sign, or none if the solution stays implicit."""
        level, y = sympy.Dummy(real=True), self.y
        constant, varying = left.as_independent(y, as_Add=False)
        if varying.is_Pow and varying.base == y and varying.exp.is_odd:
            roots = [(level / constant) ** (1 / varying.exp)]
        else:
            try:
                roots = sympy.solve(
                    left - level, y, check=False, simplify=False, cubics=False, quartics=False
                )
            except NotImplementedError:
                return []
        roots = [root for root in roots if not root.has(sympy.I, sympy.LambertW, sympy.Piecewise)]
        found = [_absorbed(root.xreplace({level: right})) for root in roots]
        if self.conditions:
            gaps = {f: self._at_start(f - y) for f in found}
            fitting = [
                f for f, gap in gaps.items() if gap.is_number and is_real(gap) and abs(gap) < 1e-15
            ]
            if len(fitting) > 1:
                self.page.guesses.append("More than one solution fits, and I took the simplest.")
            return sorted(fitting, key=size)[:1]
        return found if len(found) == 1 or (len(found) == 2 and found[0] == -found[1]) else []

    def _second_order(self, right: Expr, rate: Symbol) -> Expr:
        x, y, r = self.x, self.y, Symbol("r")
        b, c = -derivative(right, rate), -derivative(right, y)
        if not (b.is_number and c.is_number):
            raise Unsolved(_BEYOND)
        text = (
            f"Try $e^{{r{tex(x)}}}$ without the forcing term, to get the characteristic equation."
        )
        forcing = right.xreplace({y: 0, rate: 0})
        text = text.replace(" without the forcing term", "") if forcing == 0 else text
        self.page.write("characteristic_equation", text, f"{tex(r**2 + b * r + c)} = 0")
        centre, square = -b / 2, b**2 / 4 - c
        gap = sympy.sqrt(abs(square))
        if square > 0:
            roots = f"${tex(centre - gap)}$ and ${tex(centre + gap)}$"
            result = _C1 * sympy.exp((centre - gap) * x) + _C2 * sympy.exp((centre + gap) * x)
        elif square == 0:
            roots = f"both ${tex(centre)}$"
            result = spread(sympy.exp(centre * x), _C1 + _C2 * x)
        else:
            roots = f"${tex(centre - gap * sympy.I)}$ and ${tex(centre + gap * sympy.I)}$"
            result = spread(
                sympy.exp(centre * x), _C1 * sympy.cos(gap * x) + _C2 * sympy.sin(gap * x)
            )
        self.page.write("general_solution", f"Its roots are {roots}.", self._equals(result))
        return result if forcing == 0 else self._forced(result, b, c, sympy.expand(forcing))

    def _forced(self, free: Expr, b: Expr, c: Expr, forcing: Expr) -> Expr:
        x = self.x

        def left_side(f: Expr) -> Expr:
            return sympy.expand(derivative(derivative(f, x), x) + b * derivative(f, x) + c * f)

        shapes: list[Expr] = []
        for term in sympy.Add.make_args(forcing):
            family = _family(term, x)
            while any(left_side(shape) == 0 for shape in family):
                family = [x * shape for shape in family]
            shapes += [shape for shape in family if shape not in shapes]
        weights = [Symbol(f"A_{n}", real=True) for n in range(1, len(shapes) + 1)]
        trial = sympy.Add(*(w * shape for w, shape in zip(weights, shapes, strict=True)))
        gaps: dict[Expr, Expr] = {}
        for term in sympy.Add.make_args(left_side(trial) - forcing):
            constant, shape = term.as_independent(x, as_Add=False)
            gaps[shape] = gaps.get(shape, 0) + constant
        result = free + trial.xreplace(self._constants(list(gaps.values()), weights))
        text = f"Put ${tex(trial)}$ into the equation, compare coefficients, and add what you find."
        self.page.write("undetermined_coefficients", text, self._equals(result))
        return result

    def _explicit(self, general: Expr) -> str:
        if not self.conditions:
            return self._equals(general)
        forms = [general, derivative(general, self.x)]
        if any(order >= len(self.conditions) for order, _, _ in self.conditions):
            raise Unsolved(_BEYOND)
        gaps = [
            value_at(forms[order], {self.x: at}) - value for order, at, value in self.conditions
        ]
        result = general.xreplace(self._constants(gaps, [_C] if len(gaps) == 1 else [_C1, _C2]))
        self._say_constants(line := self._equals(result))
        return line

    def _constants(self, gaps: list[Expr], unknowns: list[Symbol]) -> dict[Symbol, Expr]:
        found = list(sympy.linsolve(gaps, unknowns)) if all(map(is_real, gaps)) else []
        if not found or found[0].has(*unknowns):
            raise Unsolved("Those conditions do not pick out one solution.")
        self.found = dict(zip(unknowns, map(tidied_number, found[0]), strict=True))
        return self.found

    def _say_constants(self, line: str) -> None:
        values = " and ".join(f"${tex(name)} = {tex(value)}$" for name, value in self.found.items())
        self.page.write("initial_condition", f"Put in the given values, which make {values}.", line)


def solve_equation(problem: SolveDifferentialEquation) -> Worked:
    solver = _Solver(problem)
    return solver.page.finish(problem, "differential equations", solver.solve())


def _family(term: Expr, x: Symbol) -> list[Expr]:
    """The shapes that a term and all its derivatives are made of."""
    shapes = [term.as_independent(x, as_Add=False)[1]]
    for shape in shapes:
        parts = sympy.Add.make_args(sympy.expand(derivative(shape, x)))
        found = (part.as_independent(x, as_Add=False)[1] for part in parts if part != 0)
        shapes += [new for new in dict.fromkeys(found) if new not in shapes]
        if len(shapes) > 8:
            raise Unsolved(_BEYOND)
    return shapes


def _exponential(power: Expr) -> Expr:
    return sympy.powsimp(sympy.Mul(*map(sympy.exp, sympy.Add.make_args(power))))


def _without_bars(factor: Expr) -> Expr:
    """Its sign goes into the constant."""
    powers = (part.as_base_exp() for part in sympy.Mul.make_args(factor))
    return sympy.Mul(*((b.args[0] if isinstance(b, Bars) else b) ** n for b, n in powers))


def _exponential_of_logarithms(left: Expr, y: Symbol) -> tuple[Expr, Expr] | None:
    """k and g, if `left` is k ln|g|."""
    terms = [term.as_independent(y, as_Add=False) for term in sympy.Add.make_args(left)]
    if not all(isinstance(call, sympy.log) for _, call in terms):
        return None
    scale = terms[0][0]
    return scale, _without_bars(sympy.Mul(*(call.args[0] ** (k / scale) for k, call in terms)))


def _absorbed(solution: Expr) -> Expr:
    """A multiple of the arbitrary constant is again one."""
    if isinstance(solution, sympy.log) and (parts := sympy.fraction(solution.args[0]))[0].is_number:
        solution = -sympy.log(sympy.expand(parts[1] / parts[0]))
    sign, root = solution.as_coeff_Mul()
    top, bottom = sympy.fraction(tidied(root**2))
    if top.is_negative and not bottom.is_number:  # not √(-1/(x - 2))
        solution = sign * sympy.sqrt(-top) / sympy.sqrt(sympy.expand(-bottom))
        sign, root = solution.as_coeff_Mul()
    forms = [solution, tidied(solution)]
    if root.is_Mul and all(factor.as_base_exp()[1] == sympy.S.Half for factor in root.args):
        forms.append(sign * sympy.sqrt(tidied(root**2)))
    for form in [form for form in forms if form.count(_C) == 1]:
        multiples = [m for m in form.atoms(sympy.Mul) if _C in m.args]
        forms.append(form.xreplace({m: m.as_coeff_Mul()[1] for m in multiples}))
    return min(
        (form.replace(sympy.exp, lambda u: sympy.exp(u.expand())) for form in forms), key=size
    )
