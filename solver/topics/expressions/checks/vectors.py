"""Checks a product or the magnitude of vectors with SymPy's matrices."""

import sympy

from solver.answer import Check
from solver.maths import cas
from solver.maths.numeric import NoValue
from solver.notation import tree
from solver.notation.tree import Node
from solver.topics.expressions.problems import OfVectors, VectorTask
from solver.topics.expressions.vectors import AXES


def check_vectors(problem: OfVectors, answer: Node) -> list[Check]:
    axes = sympy.Matrix(sympy.symbols("i j k"))

    def formula(node: Node) -> sympy.Expr:
        in_letters = cas.to_sympy(tree.substitute(node, AXES[0], tree.Symbol("i")))
        return in_letters.xreplace({s: sympy.Symbol(str(s)) for s in in_letters.free_symbols})

    a, *others = (sympy.Matrix([formula(v).diff(axis) for axis in axes]) for v in problem.vectors)
    if problem.task is VectorTask.CROSS:
        expected = a.cross(*others).dot(axes)
    else:
        expected = a.dot(*others) if others else a.norm()
    try:
        passed = sympy.simplify(expected - formula(answer)) == 0
    except NoValue:
        return []
    detail = f"Found again with matrices, the {problem.task.value} is ${sympy.latex(expected)}$"
    return [Check(name="recalculation", passed=passed, detail=detail)]
