"""Evaluating, combining and inverting functions."""

from contextlib import suppress

import sympy

from solver.errors import Unsolved
from solver.maths import numeric
from solver.maths.cas import to_sympy
from solver.maths.textbook import from_sympy
from solver.maths.working import Working
from solver.notation import tree
from solver.notation.printer import inline
from solver.notation.tree import Node, Relation
from solver.topics.equations.solving import roots_of, solve_for
from solver.topics.equations.values import contains
from solver.topics.functions.calls import calls, named, spelt_out
from solver.topics.functions.methods.domain import EVERYWHERE
from solver.topics.functions.methods.features import find_range
from solver.topics.functions.methods.page import new_page, simplify, untidiness, write
from solver.topics.functions.problems import Definition, Evaluate, X, Y
from solver.topics.functions.samples import inputs

_RESULT = tree.Symbol("y")


def evaluate(problem: Evaluate) -> Working:
    target, so_far = problem.target, spelt_out(problem.target)
    page = new_page(target, "function notation")
    if so_far != target:
        text, hint = "Write out what the notation means.", "What does this combination mean?"
        write(page, "combine_functions", text, hint, Relation(target, so_far))
    while found := calls(so_far):
        call = next(call for call in found if not calls(call.arguments[0]))
        function, argument = named(problem.functions, call.name), call.arguments[0]
        part = Working(call)
        if call.inverse:
            value = _input_for(part, function, argument)
        else:
            value = _output(part, function, call)
        if call == target or value == tree.UNDEFINED:
            page.steps += part.steps
            page.line = part.line
            return page
        so_far = tree.substitute(so_far, call, value)
        text, hint = f"Find {inline(call)}: it is {inline(value)}.", "Work from the inside out."
        write(page, "evaluate_function", text, hint, Relation(target, so_far), part)
    result = Working(Relation(_RESULT, so_far))
    value = simplify(result, _RESULT)
    if result.steps:
        line = value if value == tree.UNDEFINED else Relation(target, value)
        write(page, "simplify", "Simplify.", result.steps[0].hint or "Simplify.", line)
    return page


def _output(page: Working, function: Definition, call: tree.Call) -> Node:
    argument = call.arguments[0]
    formula = function.at(argument)
    text = f"Replace each {inline(function.letter)} in the formula with {inline(argument)}."
    write(
        page, "substitute", text, "Put the input in place of the letter.", Relation(call, formula)
    )
    if argument == function.letter:
        return formula
    if not tree.symbols(formula) and numeric.real_value(formula) is None:
        text = f"That has no real value: {inline(argument)} is not in the domain."
        write(page, "outside_domain", text, "Can this be worked out?", tree.UNDEFINED)
        return tree.UNDEFINED
    return simplify(page, call)


def _input_for(page: Working, function: Definition, output: Node) -> Node:
    equation = Relation(function.formula, output)
    text = f"The inverse gives the input whose output is {inline(output)}."
    write(page, "undo_function", text, "An inverse turns outputs into inputs.", equation)
    solved = solve_for(equation, function.letter, function.within)
    if len(roots := roots_of(solved.line)) != 1:
        raise Unsolved(f"No single input has the output {inline(output)}.", understood=0.95)
    line = Relation(tree.Call(function.name, (output,), inverse=True), roots[0])
    write(page, "solve", "Solve for the input.", "Solve the equation.", line, solved)
    return roots[0]


def inverse(function: Definition) -> Working:
    letter = function.letter
    other = Y if letter != Y else X
    page = new_page(function.formula, "inverse functions")
    swapped = Relation(letter, function.at(other))
    text = f"Write {inline(Relation(other, function.formula))}, and swap the two letters."
    write(page, "swap_letters", text, "An inverse swaps inputs and outputs.", swapped)
    solved = solve_for(Relation(swapped.right, swapped.left), other)
    branches = [branch for root in roots_of(solved.line) for branch in tree.each_sign(root)]
    write(page, "solve", f"Solve for {inline(other)}.", "Undo each operation.", solved.line, solved)
    fitting = [branch for branch in branches if _undoes(branch, function)]
    if not fitting:
        raise Unsolved(
            "This function is not one-to-one, so it has an inverse only on a restricted domain.",
            understood=0.95,
        )
    text = "That is the inverse. Its domain is the range of the function."
    with suppress(Unsolved):
        if not function.within and (outputs := find_range(function).line) != EVERYWHERE:
            text = f"{text[:-1]}, {inline(outputs)}."
    if branches[1:] and function.within:
        text = f"Keep the branch whose values are in {inline(function.within)}. {text}"
    name = other if function.name == "y" else tree.Call(function.name, (letter,), inverse=True)
    line = Relation(name, _tidied(fitting[0]))
    write(page, "name_inverse", text, "Write it in function notation.", line)
    return page


def _undoes(branch: Node, function: Definition) -> bool:
    for values in inputs(function):
        output = numeric.evaluate(function.formula, values)
        back = numeric.real_value(branch, {**values, function.letter: output})
        if back is None or abs(back - values[function.letter]) > 1e-9:
            return False
        if function.within and not contains(function.within, back):
            return False
    return True


def _tidied(node: Node) -> Node:
    """Without the common factor, or the two minus signs, that solving can leave in a fraction."""
    if not isinstance(node, tree.Quotient):
        return node
    value = to_sympy(node)
    if value.is_rational_function():
        return min(node, from_sympy(sympy.cancel(value)), key=untidiness)
    if any(isinstance(part, tree.Root) and part.index == 2 for part in tree.walk(node)):
        return min(node, from_sympy(sympy.factor_terms(value)), key=untidiness)
    return node
