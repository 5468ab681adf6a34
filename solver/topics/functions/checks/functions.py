"""Checks answers about functions by giving them numbers."""

import sympy

from solver.answer import Check
from solver.maths import numeric
from solver.maths.cas import to_sympy
from solver.maths.numeric import NoValue, Value, Values, evaluate, mp
from solver.maths.textbook import from_sympy
from solver.notation import tree
from solver.notation.tree import Node, Relation
from solver.topics.equations.checks.inequality import compare_sets
from solver.topics.equations.checks.roots import between, find_roots
from solver.topics.equations.relations import as_condition, restrictions_on
from solver.topics.equations.values import holds
from solver.topics.functions import problems
from solver.topics.functions.calls import calls, named, spelt_out
from solver.topics.functions.checks.claims import (
    is_worked_out,
    items,
    near,
    unnamed,
    values_for,
    verdict,
)
from solver.topics.functions.problems import Definition, Evaluate, Task, Y
from solver.topics.functions.samples import inputs

_FEWEST_SAMPLES = 3
_SCALES = (1, -1, 0.17, -0.17, 7.3, -7.3, 93)
_FAR, _CLOSE = mp.mpf(10) ** 15, mp.mpf(10) ** -15


def check_evaluate(problem: Evaluate, claim: Node) -> list[Check]:
    claim, target = unnamed(claim), spelt_out(problem.target)
    if calls(spelt_out(claim)) or not is_worked_out(claim):
        return verdict("form", False, "the answer is worked out")
    formulas = [function.at(tree.ONE) for function in problem.functions]
    letters = values_for(target, claim, *formulas)
    agreed = []
    for scale in _SCALES if letters else [1]:
        values = {letter: value * scale for letter, value in letters.items()}
        try:
            true = _value(target, problem.functions, values)
        except NoValue:
            continue
        found = numeric.real_value(claim, values) is not None
        agreed.append(found and near(evaluate(claim, values), true))
    if not agreed and not letters:
        return verdict("evaluation", claim == tree.UNDEFINED, "the function has no value there")
    if all(agreed) and len(agreed) < (_FEWEST_SAMPLES if letters else 1):
        return []
    return verdict("evaluation", all(agreed), "feeding numbers through the formulas gives this")


def _value(node: Node, functions: tuple[Definition, ...], values: Values) -> Value:
    """Each function is given a number, so no formula is ever written into another."""
    known = dict(values)

    def apply(part: Node) -> Node:
        if not isinstance(part, tree.Call):
            return part
        function, argument = named(functions, part.name), evaluate(part.arguments[0], known)
        result = tree.Symbol(f"result_{len(known)}")
        if not part.inverse:
            known[result] = evaluate(function.formula, {**values, function.letter: argument})
            return result
        roots = [root.value for root in _inputs_giving(function, argument)]
        if len(roots) != 1:
            raise NoValue("no single input")
        known[result] = roots[0]
        return result

    return evaluate(tree.transform(node, apply), known)


def _inputs_giving(function: Definition, output: Value) -> list[Value]:
    level = from_sympy(sympy.nsimplify(sympy.Float(output, 45), tolerance=1e-40, rational=True))
    roots = find_roots(Relation(function.formula, level), function.letter)
    if not function.within:
        return roots
    allowed = as_condition(function.within, function.letter)
    return [root for root in roots if holds(allowed, {function.letter: root.value})]


def check_inverse(function: Definition, claim: Node) -> list[Check]:
    claim, undone = unnamed(claim), []
    for values in inputs(function):
        output = evaluate(function.formula, values)
        back = numeric.real_value(claim, {**values, function.letter: output})
        undone.append(back is not None and abs(back - values[function.letter]) < 1e-9)
    if all(undone) and len(undone) < _FEWEST_SAMPLES:
        return []
    return verdict("composition", all(undone), "this turns each output back into its input")


def check_domain(function: Definition, claim: Node) -> list[Check]:
    # This holds wherever the formula has a value, and nowhere else.
    has_value = Relation(
        tree.add(tree.multiply(tree.ZERO, function.formula), tree.ONE), tree.ZERO, ">"
    )
    return compare_sets(has_value, function.letter, claim)


def check_range(function: Definition, claim: Node) -> list[Check]:
    """Tries each height at which the range could start or stop, and one between each two."""
    parts = claim.parts if isinstance(claim, tree.Union) else [claim]
    conditions = [
        as_condition(interval, Y) if (interval := tree.as_interval(part)) else part
        for part in parts
    ]
    if any(tree.symbols(condition) - {Y} for condition in conditions):
        return []
    ends = [
        side
        for condition in conditions
        for link in tree.walk(condition)
        if isinstance(link, Relation | tree.Chain)
        for side in link.children()
        if side != Y
    ]
    heights = {to_sympy(end) for end in ends} | _turning_heights(function)
    marks = [(from_sympy(height), evaluate(from_sympy(height))) for height in sorted(heights)]
    rough = [sympy.Rational(str(mp.nstr(y, 12))) for y in between([value for _, value in marks])]
    passed = all(
        bool(find_roots(Relation(function.formula, height), function.letter))
        == holds(tree.AnyOf(tuple(conditions)), {Y: evaluate(height)})
        for height in [*(node for node, _ in marks), *map(from_sympy, rough)]
    )
    return verdict("test_points", passed, "just these outputs have an input")


def _turning_heights(function: Definition) -> set[sympy.Expr]:
    """Its values where it is level, at a corner or at an edge, and its limits far out."""
    x = sympy.Symbol(function.letter.name, real=True)

    def real(node: Node) -> sympy.Expr:
        return to_sympy(node).subs(to_sympy(function.letter), x)

    formula = real(function.formula)
    corners = [
        part.operand for part in tree.walk(function.formula) if isinstance(part, tree.Absolute)
    ]
    edges = [part for part, _ in restrictions_on(function.formula, function.letter)]
    level = [] if corners else [formula.diff(x)]
    places = [at for part in [*map(real, corners + edges), *level] for at in sympy.solve(part, x)]
    heights = [formula.subs(x, at) for at in places]
    heights += [sympy.limit(formula, x, end) for end in (sympy.oo, -sympy.oo)]
    return {height for height in heights if height.is_real}


def check_parabola(task: Task, function: Definition, claim: Node) -> list[Check]:
    def height(x: Value) -> Value:
        return evaluate(function.formula, {function.letter: x})

    # Three points fix a parabola, and so its turning point.
    bend = height(1) + height(-1) - 2 * height(0)
    turn = (height(-1) - height(1)) / (2 * bend)
    if task is Task.AXIS:
        is_line = isinstance(claim, Relation) and claim.left == function.letter
        passed = is_line and near(height((h := evaluate(unnamed(claim))) + 1), height(h - 1))
        return verdict("symmetry", passed, "the curve is equally high on both sides of this line")
    claim = unnamed(claim)
    if task is Task.VERTEX:
        h, k = (
            map(evaluate, claim.items)
            if isinstance(claim, tree.Tuple) and len(claim.items) == 2
            else (turn + 1, 0)
        )
        passed = near(height(h + 1), height(h - 1)) and near(height(h), k)
        return verdict("symmetry", passed, "the curve passes through this point, and turns there")
    if task is Task.VERTEX_FORM:
        once = sum(part == function.letter for part in tree.walk(claim)) == 1
        passed = once and bool(numeric.equivalent(function.formula, claim))
        return verdict("sampling", passed, "this is the same function, written with one square")
    exists = task is not (Task.MAXIMUM if bend > 0 else Task.MINIMUM)
    passed = exists and near(evaluate(claim), height(turn))
    return verdict("turning point", passed, "the curve turns at this height")


def check_parity(function: Definition, claim: Node) -> list[Check]:
    mirrored = function.at(tree.Negative(function.letter))
    even = numeric.equivalent(function.formula, mirrored)
    odd = numeric.equivalent(function.formula, tree.Negative(mirrored))
    if even is None or (even and odd):
        return []
    truth = problems.EVEN if even else problems.ODD if odd else problems.NEITHER
    return verdict("sampling", claim == truth, "opposite inputs give outputs that agree with this")


def check_vertical_asymptotes(function: Definition, claim: Node) -> list[Check]:
    letter = function.letter
    gaps = {
        root.value
        for part, _ in restrictions_on(function.formula, letter)
        for root in find_roots(Relation(part, tree.ZERO), letter)
    }
    poles = [x for x in gaps if _is_unbounded(function, x)]
    lines = [] if claim == problems.NONE else items(claim)
    upright = all(isinstance(line, Relation) and line.left == letter for line in lines)
    claimed = [evaluate(one) for line in lines for one in tree.each_sign(unnamed(line))]
    passed = upright and all(
        any(abs(a - b) < 1e-11 for b in others)
        for some, others in ((poles, claimed), (claimed, poles))
        for a in some
    )
    return verdict("limits", passed, "the outputs grow without bound at just these lines")


def _is_unbounded(function: Definition, x: Value) -> bool:
    """Whether, on either side, the outputs are still growing however close the inputs come."""
    for side in (1, -1):
        close, closer = (
            numeric.real_value(function.formula, {function.letter: x + side * gap})
            for gap in (_CLOSE * 10**5, _CLOSE)
        )
        if close is not None and closer is not None and abs(closer - close) > 1e-3:
            return True
    return False


def check_horizontal_asymptote(function: Definition, claim: Node) -> list[Check]:
    ends = [evaluate(function.formula, {function.letter: x}) for x in (_FAR, -_FAR)]
    if claim == problems.NONE:
        return verdict("limits", all(abs(end) > 1e9 for end in ends), "the graph never levels off")
    level = isinstance(claim, Relation) and claim.left == Y
    passed = level and all(abs(end - evaluate(unnamed(claim))) < 1e-9 for end in ends)
    return verdict("limits", passed, "far out, the outputs tend to this height")
