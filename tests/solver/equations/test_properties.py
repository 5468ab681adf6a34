"""The student is shown every line, so every line must be true, not only the last."""

import sympy
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from solver import engine
from solver.answer import Verdict
from solver.errors import Unsolved
from solver.maths import cas
from solver.notation import tree
from solver.notation.parser import parse
from solver.notation.printer import latex
from solver.topics.equations.values import holds
from tests.solver.generators import equations, methods
from tests.solver.page import drafted, lines, verdict

X = sympy.Symbol("x")


def solutions(line):
    """The simplest polynomial with the same roots as the line. Zero if every number is one."""
    if isinstance(line, tree.Phrase):
        return sympy.Poly(0 if line == tree.ALL_NUMBERS else 1, X, domain="QQ")
    cases = [case for option in tree.options_of(line) for case in tree.each_sign(option)]
    gaps = [cas.to_sympy(case.left) - cas.to_sympy(case.right) for case in cases]
    polynomial = sympy.Poly(sympy.expand(sympy.Mul(*gaps)), X, domain="QQ")
    return polynomial if polynomial.is_zero else polynomial.sqf_part().monic()


@settings(max_examples=60)
@given(equations, methods)
def test_every_line_of_an_equation_has_the_same_solutions(equation, method):
    question = f"Solve ${equation}$ {method}"
    try:
        draft = engine.draft(question)
    except Unsolved as error:
        assert "solved already" in str(error)  # noqa: PT017
        return
    checks = engine.check(question, draft.answer.latex)
    assert checks
    assert all(check.passed for check in checks)
    expected = solutions(parse(equation).node)
    for line in lines(draft.steps):
        if line == tree.NO_REAL_SOLUTION:
            assert expected.count_roots() == 0
        else:
            assert solutions(line) == expected


@settings(max_examples=25)
@given(equations)
def test_the_checks_reject_a_changed_or_a_lost_root(equation):
    answer = parse(drafted(f"${equation}$").answer.latex).node
    assume(not isinstance(answer, tree.Phrase))
    roots = [root for option in tree.options_of(answer) for root in tree.each_sign(option.right)]
    mutants = [[tree.add(roots[0], tree.ONE), *roots[1:]], *([roots[1:]] if roots[1:] else [])]
    for mutant in mutants:
        checks = engine.check(f"${equation}$", latex(tree.any_of(*mutant)))
        assert not all(check.passed for check in checks)


small = st.integers(-6, 6)
non_zero = small.filter(bool)
_X, _Y = tree.Symbol("x"), tree.Symbol("y")


def true_at(line, values):
    return any(
        holds(case, values) for option in tree.options_of(line) for case in tree.each_sign(option)
    )


@settings(max_examples=40)
@given(
    st.sampled_from(
        [
            "sqrt({a}x + ({b})) = x + ({c})",
            "|{a}x + ({b})| = 2x + ({c})",
            "x/(x + ({b})) + ({a})/(x + ({c})) = 1",
            "ln(x + ({b})) + ln(x + ({c})) = ln(({a})^2)",
            "2^({a}x + ({b})) = 4^({c})",
        ]
    ),
    non_zero,
    small,
    small,
)
def test_no_step_loses_a_root_and_none_that_is_false_survives(shape, a, b, c):
    equation = shape.format(a=a, b=b, c=c)
    question = f"real solutions of {equation}"
    draft = drafted(question)
    assert verdict(question, draft.answer.latex) is Verdict.VERIFIED
    original, *middle, answer = [parse(equation).node, *(parse(s.latex).node for s in draft.steps)]
    for x in (half / 2 for half in range(-16, 17)):
        fits = holds(original, {_X: x})
        assert true_at(answer, {_X: x}) == fits
        if fits and not any(step.rule == "solve_part" for step in draft.steps):
            assert all(true_at(line, {_X: x}) for line in middle if tree.symbols(line) == {_X})


@settings(max_examples=25)
@given(non_zero, small, small, st.sampled_from(["<", "<=", ">", ">="]), st.booleans())
def test_every_line_of_an_inequality_has_the_same_solutions(a, b, c, sign, bars):
    question = f"|{a}x + ({b})| {sign} {c}" if bars else f"{a}(x + ({b})) {sign} {c}x + 1"
    draft = drafted(question)
    original = parse(question).node
    for line in (parse(step.latex).node for step in draft.steps):
        assert all(holds(line, {_X: x}) == holds(original, {_X: x}) for x in range(-8, 9))
    assert verdict(question, draft.answer.latex) is Verdict.VERIFIED
    loosened = draft.answer.latex.replace("<", r"\le").replace(">", r"\ge")
    assert loosened == draft.answer.latex or verdict(question, loosened) is Verdict.FAILED


@settings(max_examples=25)
@given(
    st.tuples(*[non_zero] * 4),
    small,
    small,
    st.sampled_from(["", "by substitution", "by elimination", "by Gaussian elimination"]),
)
def test_every_line_of_a_system_holds_at_its_solution_alone(rows, x, y, method):
    a, b, c, d = rows
    assume(a * d != b * c)
    question = f"solve {a}x + ({b})y = {a * x + b * y}, {c}x + ({d})y = {c * x + d * y} {method}"
    *steps, last = engine.draft(question).steps
    for line in (parse(step.latex).node for step in steps):
        assert holds(line, {_X: x, _Y: y})
        assert not holds(line, {_X: x + b, _Y: y - a})
    assert last.latex == f"(x, y) = ({x}, {y})"
    assert verdict(question, last.latex) is Verdict.VERIFIED
    assert verdict(question, f"({x + b}, {y - a})") is Verdict.FAILED
