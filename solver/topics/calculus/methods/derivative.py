"""Derivatives of explicit, implicit and parametric curves, and the lines that touch them."""

from collections.abc import Iterator

import sympy
from sympy import Expr

from solver.errors import Unsolved
from solver.notation import tree
from solver.notation.printer import latex
from solver.notation.tree import Node, Relation, Symbol
from solver.topics.calculus import problems
from solver.topics.calculus.formulas import (
    derivative,
    formula,
    is_real,
    letter,
    size,
    tex,
    tidied,
    tidied_number,
    value_at,
    written,
)
from solver.topics.calculus.methods.limit import limit_of
from solver.topics.calculus.methods.page import Page
from solver.topics.calculus.options import Method
from solver.topics.calculus.problems import Line, Slope, Values, X, Y
from solver.topics.calculus.rules import derivatives as rules
from solver.topics.calculus.rules.derivatives import Operator, times
from solver.topics.topic import Worked

_MOST_STEPS = 60
_RATE = Symbol("rate")  # stands for dy/dx while it is solved for


def differentiate(problem: Slope) -> Worked:
    page = Page()
    return page.number(problem, "derivatives", _slope(page, problem))


def _slope(page: Page, problem: Slope) -> Expr:
    match problem:
        case problems.Differentiate():
            result = _explicit(page, problem)
        case problems.DifferentiateImplicitly():
            result = _implicit(page, problem)
        case problems.DifferentiateParametric():
            result = _parametric(page, problem)
    if not problem.at:
        return result
    value = _at(result, problem.at)
    if not is_real(value):
        raise Unsolved("The formula for the derivative has no value at that point.")
    point = " and ".join(f"${latex(Relation(*pair))}$" for pair in problem.at)
    page.write("substitute_values", f"Substitute {point}.", tex(value))
    return value


def _at(value: Expr, point: Values) -> Expr:
    return tidied_number(value_at(value, {letter(name): formula(given) for name, given in point}))


def _explicit(page: Page, problem: problems.Differentiate) -> Expr:
    f = problem.composed()
    partial = len(problems.free_letters(f) | set(problem.variables)) > 1
    if not any(isinstance(n, tree.Integral) for n in tree.walk(f)) and not is_real(
        _at(formula(f), problem.at)
    ):
        raise Unsolved("The function has no value there, so it has no derivative.")
    if problem.inner:
        line = latex(problems.derivative_of(f, problem.variables, partial))
        page.write("rewrite_function", "Substitute the inner functions.", line)
    for index, x in enumerate(problem.variables):
        d, first = Operator(x, partial), len(page.steps)
        variable_power = isinstance(f, tree.Power) and all(map(d.varies, f.children()))
        if index:
            result = derivative_step(page, "differentiate_again", "Differentiate again", f, d)
        elif problem.method is Method.DEFINITION and (found := _from_definition(page, f, d)):
            result = found
        elif problem.method is Method.LOGARITHMS or variable_power:
            result = _by_logarithms(page, f, d)
        else:
            result = _by_rules(page, f, d)
        if partial:
            page.preface(first, f"Treat every letter but ${latex(x)}$ as a constant.")
        f = written(result)
    return result


def derivative_step(page: Page, rule: str, text: str, f: Node, d: Operator, name: str = "") -> Expr:
    """One step, with the rules as its substeps."""
    detail = Page()
    result = _by_rules(detail, f, d)
    page.write(rule, f"{text}.", f"{name} = {tex(result)}" if name else tex(result), detail.steps)
    return result


def _by_rules(page: Page, f: Node, d: Operator) -> Expr:
    result = tidied(formula(apply_rules(page, d(f), d)))
    page.simplify(tex(result))
    return result


def apply_rules(page: Page, line: Node, d: Operator) -> Node:
    for _ in range(_MOST_STEPS):
        pending = list(dict.fromkeys(_pending(line, d)))
        known = {f: found for f in pending if (found := rules.known_derivative(f, d))}
        hard = [f for f in pending if f not in known]
        if line == d(pending[0]) and isinstance(pending[0], tree.Sum):
            hard = pending
        if not hard:
            return _use_known(page, line, known, d)
        rewritten = next(filter(None, (rule(hard[0], d) for rule in rules.RULES)), None)
        if rewritten is None:
            break
        line = _put(line, {d(hard[0]): rewritten.node})
        page.write(rewritten.rule, rewritten.text, latex(line))
        if not any(_pending(line, d)):
            return line
    raise Unsolved("I can read this derivative, but I can't find it.")


def _pending(node: Node, d: Operator) -> Iterator[Node]:
    """What is still to be differentiated."""
    if not isinstance(node, tree.Derivative):
        for child in node.children():
            yield from _pending(child, d)
    elif node.operand != d.dependent:
        yield node.operand


def _put(node: Node, meanings: dict[Node, Node]) -> Node:
    if node in meanings or isinstance(node, tree.Derivative) or not node.children():
        return meanings.get(node, node)
    parts = [_put(child, meanings) for child in node.children()]
    match node:
        case tree.Sum():
            terms = (term for part in parts for term in tree.terms_of(part))
            return tree.add(*(term for term in terms if term != tree.ZERO))
        case tree.Negative():
            return tree.ZERO if parts == [tree.ZERO] else tree.negate(parts[0])
        case tree.Product() if parts != node.children():
            return tree.ZERO if tree.ZERO in parts else times(*parts)
    return node.with_children(parts)


def _use_known(page: Page, line: Node, known: dict[Node, Node], d: Operator) -> Node:
    line = _put(line, {d(f): result for f, result in known.items()})
    facts = ", ".join(f"${latex(Relation(d(f), result))}$" for f, result in known.items())
    if not any(map(d.varies, known)):
        page.write("basic_derivatives", "The derivative of a constant is 0.", latex(line))
    elif all(rules.is_power(term, d) for f in known for term in tree.terms_of(f)):
        text = f"Use the power rule, multiplying by the exponent and lowering it by 1: {facts}."
        page.write("power_rule", text, latex(line))
    else:
        page.write("basic_derivatives", f"Use the standard derivatives: {facts}.", latex(line))
    return line


def _from_definition(page: Page, f: Node, d: Operator) -> Expr | None:
    h = Symbol("h")
    if tree.symbols(f) != {d.x} or d.x == h:
        return None
    change = tree.add(tree.substitute(f, d.x, tree.add(d.x, h)), tree.Negative(f))
    quotient, detail = tree.Quotient(change, h), Page()
    text = "Write the derivative as the limit of the difference quotient."
    detail.write("difference_quotient", text, latex(tree.Limit(quotient, h, tree.ZERO)))
    result = limit_of(detail, formula(quotient), letter(h), sympy.S.Zero, -1, 1)
    # L'Hôpital's rule would use the very derivative that is being found.
    if len(detail.steps) == 1 or any(step.rule == "lhopitals_rule" for step in detail.steps):
        return None
    page.steps += detail.steps
    page.simplify(tex(result := min(result, sympy.factor(result), key=size)))
    return result


def _by_logarithms(page: Page, f: Node, d: Operator) -> Expr:
    value = formula(f)
    powers = (factor.as_base_exp() for factor in sympy.Mul.make_args(value))
    logarithm = sympy.Add(*(n * sympy.log(abs(b) if b.is_number else b) for b, n in powers))
    y = latex(next(s for s in map(Symbol, "ywv") if s not in tree.symbols(f)))
    text = f"Call the function ${y}$. Take logarithms, and use their laws."
    page.write("logarithmic_differentiation", text, rf"\ln {y} = {tex(logarithm)}")
    name = rf"\frac{{{y}'}}{{{y}}}"
    rate = derivative_step(
        page, "differentiate", "Differentiate both sides", written(logarithm), d, name
    )
    page.write("solve_for_derivative", f"Multiply by ${y}$.", tex(value * rate))
    return value * rate


def _implicit(page: Page, problem: problems.DifferentiateImplicitly) -> Expr:
    y, equation = problem.dependent, problem.equation
    d = Operator(problem.variable, len(tree.symbols(equation)) > 2, y)
    x, rate = letter(d.x), letter(_RATE)
    residual = formula(tree.add(equation.left, tree.Negative(equation.right)))
    if problem.at and _at(residual, problem.at) != 0:
        raise Unsolved("That point is not on the curve.")
    line: Node = Relation(d(equation.left), d(equation.right))
    text = f"Differentiate both sides, with ${latex(y)}$ as a function of ${latex(d.x)}$."
    detail = Page()
    line = apply_rules(detail, line, d)
    page.write("implicit_differentiation", text, latex(line), detail.steps)
    left, right = (formula(tree.substitute(side, d(y), _RATE)) for side in line.children())
    factor, rest = derivative(left - right, rate), (right - left).xreplace({rate: 0})
    if factor == 0:
        raise Unsolved(f"That equation does not fix {y.name}.")
    text = f"Collect the terms with ${latex(d(y))}$ on the left, and take it out as a factor."
    page.write(
        "collect_derivative", text, latex(Relation(times(written(factor), d(y)), written(rest)))
    )
    first = result = _reduced(rest / factor)
    page.write("solve_for_derivative", f"Divide by ${tex(factor)}$.", tex(first))
    for _ in range(problem.order - 1):
        result = sympy.factor(derivative(result, x) + derivative(result, letter(y)) * first)
        text = f"Differentiate again, and put ${tex(first)}$ for ${latex(d(y))}$."
        page.write("differentiate_again", text, tex(result))
        shorter = result.xreplace({formula(equation.left): formula(equation.right)})
        if size(shorter) < size(result):
            page.simplify(tex(result := shorter), "Simplify with the original equation.")
    return result


def _reduced(value: Expr) -> Expr:
    return min(sympy.factor_terms(tidied(value)), value, key=size)


def _parametric(page: Page, problem: problems.DifferentiateParametric) -> Expr:
    d = Operator(problem.parameter)
    run, rise = (
        derivative_step(page, "differentiate", f"Differentiate ${name.name}$", f, d, latex(d(name)))
        for name, f in ((X, problem.x), (Y, problem.y))
    )
    if run == 0:
        raise Unsolved("That curve is a vertical line, so it has no gradient.")
    result = _reduced(rise / run)
    page.write("parametric_derivative", f"Divide ${latex(d(Y))}$ by ${latex(d(X))}$.", tex(result))
    for _ in range(problem.order - 1):
        rise = derivative_step(
            page, "differentiate_again", "Differentiate that", written(result), d
        )
        result = _reduced(rise / run)
        page.write("parametric_derivative", f"Divide by ${latex(d(X))}$ again.", tex(result))
    return result


def find_line(problem: problems.FindLine) -> Worked:
    page, (x, y) = Page(), problem.axes()
    slope = _slope(page, problem.slope)
    a, b = (_at(formula(node), problem.slope.at) for node in problem.coordinates())
    if not (is_real(a) and is_real(b)):
        raise Unsolved("The curve has no point there.")
    page.write(
        "find_point", "Find the point on the curve.", latex(tree.Tuple((written(a), written(b))))
    )
    if problem.line is Line.NORMAL:
        if slope == 0:
            line = f"{latex(x)} = {tex(a)}"
            page.write(
                "normal_slope", "The tangent is horizontal, so the normal is vertical.", line
            )
            return page.finish(problem, "tangent lines", line)
        slope = tidied_number(-1 / slope)
        page.write("normal_slope", "The normal's gradient is the negative reciprocal.", tex(slope))
    run = tree.add(x, tree.negate(written(a))) if a != 0 else x
    rise = tree.add(y, tree.negate(written(b))) if b != 0 else y
    text = "Use the point and the gradient in $y - y_{1} = m(x - x_{1})$."
    page.write("point_slope_form", text, latex(Relation(rise, times(written(slope), run))))
    terms = (slope * letter(x), tidied_number(b - slope * a))
    right = tree.add(
        *(part for term in terms if term != 0 for part in tree.terms_of(written(term)))
    )
    name = f"L({latex(x)})" if problem.line is Line.LINEARISATION else latex(y)
    return page.finish(problem, "tangent lines", f"{name} = {latex(right)}")


def find_tangent_plane(problem: problems.FindTangentPlane) -> Worked:
    page, surface = Page(), problem.surface
    level = formula(tree.add(surface.right, tree.Negative(surface.left)))
    level = level if surface.left == problem.at[-1][0] else -level
    if _at(level, problem.at) != 0:
        raise Unsolved("That point is not on the surface.")
    text = "Write the surface as $F = 0$."
    page.write("rewrite_function", text, f"F = {tex(level)}")
    rates = [
        derivative_step(
            page,
            "differentiate",
            f"Differentiate by ${x.name}$",
            written(level),
            Operator(x, True),
            f"F_{{{x.name}}}",
        )
        for x, _ in problem.at
    ]
    normal = [_at(rate, problem.at) for rate in rates]
    if not all(map(is_real, normal)) or not any(normal):
        raise Unsolved("The surface is not smooth there, so it has no tangent plane.")
    text = "At the point, these give a vector at right angles to the plane."
    page.write("substitute_values", text, latex(tree.Tuple(tuple(map(written, normal)))))
    moves = [letter(x) - formula(value) for x, value in problem.at]
    terms = [times(written(n), written(move)) for n, move in zip(normal, moves, strict=True) if n]
    page.write(
        "point_slope_form", "Use that vector and the point.", f"{latex(tree.add(*terms))} = 0"
    )
    total = sympy.expand(sympy.Add(*(n * move for n, move in zip(normal, moves, strict=True))))
    constant, rest = total.as_independent(*total.free_symbols, as_Add=True)
    return page.finish(problem, "partial derivatives", f"{tex(rest)} = {tex(-constant)}")


def find_taylor_polynomial(problem: problems.FindTaylorPolynomial) -> Worked:
    page, x, centre = Page(), letter(problem.variable), formula(problem.centre)
    f, detail, terms = formula(problem.function), Page(), list[Node]()
    for order in range(problem.degree + 1):
        if not is_real(value := tidied_number(value_at(f, {x: centre}))):
            raise Unsolved("The function or one of its derivatives has no value at the centre.")
        name = latex(tree.Call("f", (problem.centre,), order))
        detail.write(
            "substitute_values", f"Put the centre into ${tex(f)}$.", f"{name} = {tex(value)}"
        )
        if value != 0:
            power = written((x - centre) ** order)
            terms.append(times(written(value / sympy.factorial(order)), power))
        f = tidied(derivative(f, x))
    values = r",\; ".join(step.latex for step in detail.steps)
    page.write("taylor_coefficients", "Find each derivative at the centre.", values, detail.steps)
    text = r"Add the terms $\frac{f^{(n)}(a)}{n!}(x - a)^{n}$."
    page.write("taylor_polynomial", text, line := latex(tree.add(*terms)))
    return page.finish(problem, "Taylor polynomials", line)
