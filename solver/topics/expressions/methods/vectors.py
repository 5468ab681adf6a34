"""Works out a product or the magnitude of vectors from their components."""

from solver.maths.rule import Rewrite, rule
from solver.maths.working import Working
from solver.notation import tree
from solver.notation.tree import Node
from solver.topics.expressions.methods import algebra
from solver.topics.expressions.methods.simplify import simplified
from solver.topics.expressions.problems import OfVectors, VectorTask
from solver.topics.expressions.vectors import AXES, components

_Components = tuple[Node, ...]


def work_vectors(problem: OfVectors) -> Working:
    working = Working(tree.Listing(problem.vectors))
    vectors = [components(vector) or () for vector in problem.vectors]
    if problem.task is VectorTask.CROSS:
        working.apply(cross_product, *vectors)
        working.apply(work_out_components)
    else:
        working.apply(dot_product if problem.task is VectorTask.DOT else magnitude, *vectors)
        algebra.simplify(working)
    return working


@rule("Which components go together?", "vectors")
def dot_product(line: Node, a: _Components, b: _Components) -> Rewrite:
    """(i + 2j) · (3i + 4j) → 1 · 3 + 2 · 4"""
    pairs = [pair for pair in zip(a, b, strict=True) if pair != (tree.ZERO, tree.ZERO)]
    total = tree.add(*map(tree.Product, pairs)) if pairs else tree.ZERO
    return Rewrite(total, "Multiply matching components, and add.")


@rule("Use Pythagoras' theorem on the components.", "vectors")
def magnitude(line: Node, a: _Components) -> Rewrite:
    """|3i + 4j| → √(3² + 4²)"""
    squares = [tree.Power(size, tree.TWO) for size in [n for n in a if n != tree.ZERO] or a]
    return Rewrite(tree.Root(tree.add(*squares)), "Add the squares, and take the square root.")


@rule("Each component comes from the other two of each vector.", "vectors")
def cross_product(line: Node, a: _Components, b: _Components) -> Rewrite:
    """a × b → (a₂b₃ - a₃b₂)i + (a₃b₁ - a₁b₃)j + (a₁b₂ - a₂b₁)k"""
    sizes = (
        tree.Sum((tree.Product((a[m], b[n])), tree.Negative(tree.Product((a[n], b[m])))))
        for m, n in ((1, 2), (2, 0), (0, 1))
    )
    total = tree.Sum(tuple(map(tree.Product, zip(sizes, AXES, strict=True))))
    return Rewrite(total, "Expand the determinant whose rows are the axes and the two vectors.")


@rule("Work out each bracket.")
def work_out_components(line: Node) -> Rewrite:
    """(2 - 6)i + (1 - 1)j → -4i"""
    terms = [
        simplified(tree.Product((simplified(size), axis)))
        for size, axis in map(Node.children, tree.terms_of(line))
        if simplified(size) != tree.ZERO
    ]
    return Rewrite(tree.add(*terms) if terms else tree.ZERO, "Work out each component.")
