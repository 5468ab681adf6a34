"""Reads a question that asks for something made from the solutions, and not for them."""

from solver.notation import tree
from solver.notation.tree import Node
from solver.topics.equations.problems import OfRoots, SolveEquation, SolveSystem, UseSolutions
from solver.topics.equations.request import EquationRequest
from solver.topics.problem import Problem


def take_wanted(request: EquationRequest) -> Node | OfRoots | None:
    """The 2x + 1 of "what is 2x + 1", which is then no longer a stray expression."""
    if picked := request.only([OfRoots[name] for name in request.choices("of_roots")]):
        return picked
    asked = [m for m in request.wording.maths if [m.node] == request.expressions]
    if not asked or not tree.symbols(asked[0].node) or request.unknowns:
        return None
    return request.expressions.pop() if request.follows("asks", asked[0].piece.start) else None


def follow_up(request: EquationRequest, problem: Problem, wanted: Node | OfRoots) -> UseSolutions:
    match problem:
        case SolveEquation(equation, unknown, within=within, degrees=None, given=()):
            result = UseSolutions((equation,), (unknown,), wanted, within)
        case SolveSystem(equations, unknowns) if not isinstance(wanted, OfRoots):
            result = UseSolutions(equations, unknowns, wanted)
        case _:
            raise request.refusal("I can solve this, but I can't go on from its solutions.")
    parts = (*result.equations, *([] if isinstance(wanted, OfRoots) else [wanted]))
    if tree.symbols(tree.AllOf(parts)) != set(result.unknowns):
        raise request.refusal("I can't find a value for every letter of that.")
    unfit = (tree.Call, tree.PlusMinus, tree.Function, tree.Tuple, tree.Ratio)
    has_extras = request.method or request.rounding or request.numbers or request.says("classify")
    if has_extras or any(isinstance(part, unfit) for part in tree.walk(parts[-1])):
        raise request.refusal("Ask for the solutions first, and then for what follows from them.")
    return result
