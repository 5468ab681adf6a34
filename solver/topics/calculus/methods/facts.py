"""Questions about functions that are known only by some stated limits, integrals or values."""

from dataclasses import replace

import sympy
from sympy import Expr
from sympy.core.function import AppliedUndef

from solver.errors import Unsolved
from solver.notation import tree
from solver.notation.printer import latex
from solver.notation.tree import Node, Relation, Symbol
from solver.topics.calculus.formulas import formula, is_real, letter, tex, tidied_number, written
from solver.topics.calculus.methods.definite import Definite, evaluate
from solver.topics.calculus.methods.derivative import apply_rules
from solver.topics.calculus.methods.page import Page
from solver.topics.calculus.problems import UseFacts
from solver.topics.calculus.rules.derivatives import Operator, times
from solver.topics.topic import Worked

_TOO_LITTLE = "The facts that you gave do not settle that."


def use_facts(problem: UseFacts) -> Worked:
    page = Page()
    if isinstance(problem.asked, tree.Limit):
        return page.number(problem, "limits", _limit(page, problem.asked, problem.facts))
    if isinstance(problem.asked, tree.Derivative):
        return page.number(problem, "derivatives", _derivative(page, problem.asked, problem))
    return page.number(problem, "definite integrals", _integral(page, problem.asked, problem.facts))


def _limit(page: Page, asked: tree.Limit, facts: tuple[Relation, ...]) -> Expr:
    known: dict[Node, Node] = {asked.variable: asked.target}
    for fact in facts:
        match fact.left:
            case tree.Limit(tree.Call() as call, asked.variable, asked.target, "" | asked.side):
                known[call] = fact.right

    def put_in(node: Node) -> Node:
        if node in known or isinstance(node, tree.Call):
            return known.get(node, node)
        return node.with_children(map(put_in, node.children()))

    line = put_in(asked.operand)
    if any(isinstance(n, tree.Call) for n in tree.walk(line)) or not is_real(formula(line)):
        raise Unsolved(_TOO_LITTLE)
    page.write("limit_laws", "By the limit laws, replace each part by its limit.", latex(line))
    return tidied_number(formula(line))


def _derivative(page: Page, asked: tree.Derivative, problem: UseFacts) -> Expr:
    known = {fact.left: fact.right for fact in problem.facts}

    def looked_up(node: Node) -> Node:
        if not isinstance(node, tree.Call):
            return node
        call = node.with_children(written(formula(argument)) for argument in node.arguments)
        if call not in known:
            raise Unsolved(_TOO_LITTLE)
        return known[call]

    ((x, place),) = problem.at
    line = tree.substitute(apply_rules(page, asked, Operator(x)), x, place)
    page.write("substitute_values", f"Substitute ${latex(Relation(x, place))}$.", latex(line))
    page.write(
        "substitute_values",
        "Put in the given values.",
        latex(line := tree.transform(line, looked_up)),
    )
    return tidied_number(formula(line))


def _terms(integral: tree.Integral) -> tuple[dict[str, Expr], Expr]:
    """The constant that multiplies each named function, and what is left."""
    calls = dict.fromkeys(n for n in tree.walk(integral.integrand) if isinstance(n, tree.Call))
    if any(call != tree.Call(call.name, (integral.variable,)) for call in calls):
        raise Unsolved(_TOO_LITTLE)
    plain = tree.transform(
        integral.integrand, lambda n: Symbol(n.name) if isinstance(n, tree.Call) else n
    )
    f, names = formula(plain), [letter(Symbol(call.name)) for call in calls]
    weights = {name.name: f.diff(name) for name in names}
    if not all(weight.is_number for weight in weights.values()):
        raise Unsolved(_TOO_LITTLE)
    return weights, f.xreplace(dict.fromkeys(names, sympy.S.Zero))


def _amount(integral: Node, page: Page) -> Expr:
    """In terms of the unknown values of each function's antiderivative."""
    if not isinstance(integral, tree.Integral) or not (integral.lower and integral.upper):
        raise Unsolved(_TOO_LITTLE)
    (weights, rest), start, end = _terms(integral), formula(integral.lower), formula(integral.upper)
    total = (
        evaluate(page, Definite(rest, letter(integral.variable), start, end)) if rest != 0 else rest
    )
    for name, weight in weights.items():
        total += weight * (sympy.Function(name)(end) - sympy.Function(name)(start))
    return total


def _integral(page: Page, asked: tree.Integral, facts: tuple[Relation, ...]) -> Expr:
    gaps = [_amount(fact.left, Page()) - formula(fact.right) for fact in facts]
    solutions = sympy.solve(
        gaps, list(sympy.ordered(sympy.Tuple(*gaps).atoms(AppliedUndef))), dict=True
    )
    (weights, rest), terms = _terms(asked), list[tuple[Expr, Node]]()
    for name, weight in weights.items():
        terms.append((weight, replace(asked, integrand=tree.Call(name, (asked.variable,)))))
    terms += [(sympy.S.One, replace(asked, integrand=written(rest)))] * (rest != 0)
    if [weight for weight, _ in terms] != [1]:
        line = tree.add(*(times(written(weight), part) for weight, part in terms))
        page.write(
            "integrate_each_term", "Split the integral, taking constants outside.", latex(line)
        )
    values = []
    for weight, part in terms:
        detail = Page()
        value = _amount(part, detail).xreplace(solutions[0] if solutions else {})
        if value.has(AppliedUndef) or not is_real(value):
            raise Unsolved(_TOO_LITTLE)
        if not any(fact.left == part for fact in facts):
            joining = "Neighbouring intervals add up, and swapping bounds changes the sign."
            text = "Work out this part." if detail.steps else joining
            page.write("split_interval", text, f"{latex(part)} = {tex(value)}", detail.steps)
        values.append((weight, value))
    if len(terms) > 1 or not page.steps:
        line = tree.add(
            *(
                tree.multiply(*map(written, pair)) if pair[0] != 1 else written(pair[1])
                for pair in values
            )
        )
        page.write("add_pieces", "Put in the value of each integral.", latex(line))
    return tidied_number(sympy.Add(*(weight * value for weight, value in values)))
