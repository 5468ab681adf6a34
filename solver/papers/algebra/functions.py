"""The functions that a question defines, and what fg(2), f⁻¹(x) and f'(1) then stand for."""

from dataclasses import dataclass

import sympy

from solver.errors import Unsolved
from solver.maths.cas import to_sympy
from solver.maths.textbook import from_sympy
from solver.notation import tree
from solver.notation.printer import inline
from solver.notation.tree import Node
from solver.papers.algebra.polynomials import filled
from solver.papers.staged import Page
from solver.topics.functions.problems import Definition, OfFunction, Task


@dataclass(frozen=True)
class Function:
    definition: Definition
    domain: tuple[Node, ...] = ()

    def __str__(self) -> str:
        return " with ".join([str(self.definition), *map(inline, self.domain)])


Functions = tuple[Function, ...]


def _named(functions: Functions, call: tree.Call) -> Function:
    found = [each for each in functions if each.definition.name == call.name]
    if not found or len(call.arguments) != 1 or (call.inverse and call.primes):
        raise Unsolved(f"I have not been given {call.name}.")
    if call.inverse and any(getattr(each, "sign", "") != "≠" for each in found[0].domain):
        raise Unsolved("I can't invert a function on part of its domain here.")
    return found[0]


def written_out(page: Page, node: Node, functions: Functions, needs: list[Node]) -> Node:
    """From the inside out. `needs` gets what must hold for each input to be in its domain."""

    def fill(part: Node) -> Node:
        if not isinstance(part, tree.Call):
            return part
        function, argument = _named(functions, part), part.arguments[0]
        letter, formula = function.definition.letter, function.definition.formula
        if part.inverse:
            formula = page.do(OfFunction(Task.INVERSE, function.definition)).children()[1]
        else:
            needs.extend(filled(each, {letter: argument}) for each in function.domain)
        for _ in range(part.primes):
            formula = page.differentiate(formula, letter)
        if argument == letter:
            return formula
        value = filled(formula, {letter: argument})
        text = f"Put {inline(argument)} in place of {inline(letter)}."
        page.write("substitute", "Which function acts first?", text, tree.Relation(part, value))
        return page.simplify(value)

    return tree.transform(node, fill)


def meaning(node: Node, functions: Functions) -> Node:
    """The same by computer algebra, with no working."""

    def fill(part: Node) -> Node:
        if not isinstance(part, tree.Call):
            return part
        definition = _named(functions, part).definition
        if not (part.inverse or part.primes):
            return definition.at(part.arguments[0])
        letter, formula = to_sympy(definition.letter), to_sympy(definition.formula)
        if part.inverse:
            output = sympy.Dummy()
            inverses = [
                each for each in sympy.solve(formula - output, letter) if not each.has(sympy.I)
            ]
            if len(inverses) != 1:
                raise Unsolved("That function has no inverse.")
            formula = inverses[0].subs(output, letter)
        formula = from_sympy(formula.diff(letter, part.primes))
        return filled(formula, {definition.letter: part.arguments[0]})

    return tree.transform(node, fill)
