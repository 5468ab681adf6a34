"""Reads the dot product, the cross product and the magnitude of vectors in i, j and k."""

import re

from solver.notation import tree
from solver.notation.tree import Node
from solver.topics.expressions.problems import OfVectors, VectorTask
from solver.topics.expressions.request import ExpressionRequest
from solver.topics.expressions.vectors import AXES, components, has_vectors, is_linear

_SIGNS = {
    VectorTask.DOT: re.compile(r"·|\\cdot"),
    VectorTask.CROSS: re.compile(r"×|\\times| [xX] "),
}
_HARMLESS = {"chatter", "linking", "evaluate", "simplify", "when", "vectors", "apply.size"}


def is_about_vectors(request: ExpressionRequest) -> bool:
    """Sums and multiples of vectors are left to algebra, which gets them right."""
    if request.choices("vectors"):
        return True
    subjects = tree.Listing(tuple(maths.node for maths in request.subjects))
    whole = tree.transform(subjects, lambda part: request.values.get(part, part))
    if has_vectors(whole) or request.has_word("vector", "vectors"):
        has_task = request.choices("apply") or request.choices("operation")
        return bool(has_task) or not all(map(is_linear, whole.children()))
    # Otherwise only a sign between the two tells vectors from algebra.
    tasks, operands = _tasks_and_operands(request)
    vectors = [request.values.get(operand, operand) for operand in operands]
    are_sums = all(isinstance(each, tree.Sum) for each in vectors)
    has_i_and_k = {AXES[0], AXES[2]} <= set(tree.walk(whole))
    return bool(tasks) and all(map(components, vectors)) and (are_sums or has_i_and_k)


def read_vectors(request: ExpressionRequest) -> OfVectors:
    meanings = {said.meaning or "" for said in request.wording.instructions}
    has_more = any({each, each.partition(".")[0]}.isdisjoint(_HARMLESS) for each in meanings)
    has_more |= not all(map(components, request.values.values()))
    tasks, operands = _tasks_and_operands(request)
    vectors = tuple(request.values.get(operand, operand) for operand in operands)
    sizes = [components(vector) for vector in vectors]
    are_numbers = all(each and not any(map(tree.has_letters, each)) for each in sizes)
    if (
        len(tasks) == 1
        and are_numbers
        and not has_more
        and not (request.rounding or request.respelt)
    ):
        (task,) = tasks
        if len(vectors) == (1 if task is VectorTask.MAGNITUDE else 2):
            return OfVectors(task, vectors)
    raise request.refusal("of vectors I can find one dot product, cross product or magnitude")


def _tasks_and_operands(request: ExpressionRequest) -> tuple[set[VectorTask], list[Node]]:
    """What the words ask for, or else what the signs do."""
    operands = [maths.node for maths in request.subjects]
    said = {VectorTask[name] for name in request.choices("vectors")}
    said |= {VectorTask.MAGNITUDE} if request.says("apply.size") else set()
    match operands:
        case [tree.Absolute(vector)] if not said:
            return {VectorTask.MAGNITUDE}, [vector]
        case [tree.Product(factors)] if not said:
            text = request.subjects[0].piece.text
            return {task for task, sign in _SIGNS.items() if sign.search(text)}, list(factors)
    return said, operands
