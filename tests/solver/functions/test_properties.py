from fractions import Fraction

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from solver import engine
from solver.answer import Verdict
from solver.maths.numeric import real_value
from solver.notation import tree
from solver.notation.parser import parse
from solver.topics.equations.values import holds
from solver.topics.functions.problems import X, Y
from tests.solver.page import verdict

small = st.integers(-9, 9)
points = st.tuples(small, small)


@settings(max_examples=30)
@given(points, points, st.sampled_from(["", "in standard form", "in point-slope form"]))
def test_every_equation_in_the_working_of_a_line_fits_both_points(first, second, form):
    assume(first[0] != second[0])
    question = f"line through {first} and {second} {form}"
    draft = engine.draft(question)
    lines = [parse(step.latex).node for step in draft.steps]
    equations = [line for line in lines if Y in tree.symbols(line)]
    assert equations
    for x, y in (first, second):
        assert all(holds(line, {X: x, Y: y}) for line in equations)
    assert verdict(question, draft.answer.latex) is Verdict.VERIFIED
    assert verdict(question, draft.answer.latex + " + 1") is not Verdict.VERIFIED


@settings(max_examples=20)
@given(small, small, small, small)
def test_an_inverse_undoes_its_function(a, b, c, d):
    assume(a * d != b * c and a and c)
    question = f"inverse of f(x) = ({a}x + ({b}))/({c}x + ({d}))"
    answer = engine.draft(question).answer.latex
    output = Fraction(a * 11 + b, c * 11 + d)
    assert abs(real_value(parse(answer.partition("=")[2]).node, {X: float(output)}) - 11) < 1e-6
    assert verdict(question, answer) is Verdict.VERIFIED
    assert verdict(question, answer + " + 1") is Verdict.FAILED
