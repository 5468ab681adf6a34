"""Questions that ask for an integral or an average value."""

from solver.errors import Unsolved
from solver.notation import tree
from solver.notation.printer import latex
from solver.topics.calculus.formulas import formula, is_real, letter, tex, tidied_number
from solver.topics.calculus.methods.antiderivative import (
    find_plan,
    scaled,
    unexplained_antiderivative,
    write_plan,
)
from solver.topics.calculus.methods.definite import BEYOND, Definite, conclude, evaluate
from solver.topics.calculus.methods.iterated import iterated
from solver.topics.calculus.methods.page import Page
from solver.topics.calculus.problems import FindAverage, Integrate
from solver.topics.topic import Worked


def integrate(problem: Integrate) -> Worked:
    page, node = Page(), problem.integral
    if node.lower is None:
        return _indefinite(page, problem)
    layers = []
    inner: tree.Node = node
    while isinstance(inner, tree.Integral) and inner.lower and inner.upper:
        bounds = (formula(bound, problem.constants) for bound in (inner.lower, inner.upper))
        layers.append((letter(inner.variable), *bounds))
        inner = inner.integrand
    f = formula(inner, problem.constants)
    if len(layers) > 1:
        return conclude(page, problem, "iterated integrals", iterated(page, f, layers, node))
    whole = Definite(f, *layers[0])
    value = evaluate(page, whole, problem.method, problem.substitution)
    _own_up(page, problem)
    return conclude(page, problem, "definite integrals", value)


def _own_up(page: Page, problem: Integrate) -> None:
    if (given := problem.substitution) and page.steps:
        wanted = f"{latex(given.left)} = {tex(formula(given.right))}$"
        if not any(wanted in step.text for step in page.steps):
            page.preface(0, f"I did not use ${latex(given)}$, but another way.")


def _indefinite(page: Page, problem: Integrate) -> Worked:
    f, x = formula(problem.integral.integrand, problem.constants), letter(problem.integral.variable)
    if plan := find_plan(f, x, problem.method, problem.substitution):
        write_plan(page, plan)
        _own_up(page, problem)
    result = plan.result if plan else unexplained_antiderivative(f, x)
    if result is None:
        raise Unsolved(f"{BEYOND} It may have no antiderivative among the usual functions.")
    constant, varying = result.as_independent(x, as_Add=True)
    line = f"{tex(varying)} + C" if varying != 0 else "C"
    if plan:
        text = "Add the constant of integration" + (
            ", which absorbs the number." if constant else "."
        )
        page.write("add_constant", text, line)
    return page.finish(problem, "integration", line)


def find_average(problem: FindAverage) -> Worked:
    page, span = Page(), problem.span
    start, end = formula(span.lower), formula(span.upper)
    if not (end - start).is_positive:
        raise Unsolved("An average needs a finite interval, with its lower end first.")
    whole = Definite(formula(problem.function), letter(span.variable), start, end)
    text = "The average value is the integral, divided by the length of the interval."
    page.write("set_up_integral", text, latex(scaled(1 / (end - start), whole.node())))
    if is_real(total := evaluate(page, whole)):
        total = (
            total.evalf(15) / float(end - start)
            if total.is_Float
            else tidied_number(total / (end - start))
        )
        page.write("divide_by_length", f"Divide by ${tex(end - start)}$.", tex(total))
    return conclude(page, problem, "average value", total)
