"""The student is shown every line, so every line must be true, not only the last."""

import sympy
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from solver import engine
from solver.answer import Verdict
from solver.maths import cas
from solver.notation.parser import parse
from tests.solver.page import drafted, verdict

X = sympy.Symbol("x")
PLACES = (sympy.Rational(3, 7), sympy.Rational(13, 11))

small = st.integers(2, 6)
insides = st.builds(
    str.format, st.sampled_from(["x", "{}x", "{}x + {}", "x^2 + {}", "{}x^3 + x"]), small, small
)
outsides = st.sampled_from(
    [r"\sin(#)", r"\cos(#)", "e^{#}", r"\ln(#)", r"\sqrt{#}", "(#)^3", r"\arctan(#)", "(#)"]
)
simple = st.builds(lambda outside, inside: outside.replace("#", inside), outsides, insides)
functions = st.builds(
    str.format,
    st.sampled_from(["{} + {}", r"{} \cdot {}", r"\frac{{{}}}{{{}}}", "{} - 3{}"]),
    simple,
    simple,
)
integrands = st.builds(
    lambda shape, a, b: shape.replace("A", str(a)).replace("B", str(b)),
    st.sampled_from(
        [
            r"Ax^B - \frac{B}{x} + \sqrt{x}",
            "x^2e^{Ax}",
            r"Bx\sin(Ax)",
            r"x^A\ln x",
            r"e^{Ax}\cos(Bx)",
            r"\frac{x - B}{x^2 + Ax}",
            r"\frac{x^3}{x + A}",
            r"x\sqrt{Ax^2 + B}",
            r"\sin^{A}x\cos x",
            r"\sin^2(Ax)",
            r"\frac{x}{\sqrt{Ax + B}}",
            r"\frac{1}{x^2 + 2x + A}",
            r"\sqrt{AB - x^2}",
        ]
    ),
    small,
    small,
)
mutations = st.sampled_from(["-({})", "2({})", r"({}) + \frac{{x}}{{1000}}", "x({})"])


def value(latex):
    return cas.to_sympy(parse(latex).node)


def same(first, second):
    return all(abs(sympy.N((first - second).subs(X, place), 30)) < 1e-15 for place in PLACES)


def rate(line, letters):
    """The derivative of a line in x, where each of `letters` stands for a function of x."""
    line = line.replace(sympy.Abs, lambda inside: sympy.sqrt(inside**2))
    total = sympy.diff(line, X)
    for letter, meaning in letters.items():
        total += sympy.diff(line, letter) * sympy.diff(meaning, X)
    return total.subs(letters)


@settings(max_examples=30)
@given(functions)
def test_every_line_of_a_derivative_equals_the_derivative(function):
    question = f"Differentiate ${function}$"
    draft = engine.draft(question)
    expected = sympy.diff(value(function), X)
    for step in draft.steps:
        assert same(value(step.latex).doit(), expected), step
    assert draft.verdict(engine.check(question, draft.answer.latex)) is not Verdict.FAILED


@settings(max_examples=40)
@given(integrands)
def test_every_line_of_an_integral_has_the_integrand_as_its_derivative(integrand):
    draft, letters = engine.draft(rf"Evaluate $\int ({integrand}) \, dx$"), {}
    assert draft.steps
    for step in draft.steps:
        if "et $" in step.text:
            name, meaning = map(value, step.text.split("et $")[1].split("$")[0].split("="))
            if name == X:  # x = a sin θ
                (angle,) = meaning.free_symbols
                name, meaning = angle, sympy.asin(X * sympy.sin(angle) / meaning)
            letters[name] = meaning.subs(letters)
        assert same(rate(value(step.latex), letters), value(integrand)), step


@settings(max_examples=25)
@given(
    small, small, st.sampled_from([r"\sin(Ax)", r"\sqrt{x + A^2} - A", "e^{Ax} - 1", "x^2 - Ax"])
)
def test_every_line_of_a_limit_has_the_same_value(a, b, top):
    draft = engine.draft(rf"Find $\lim_{{x \to 0}} \frac{{{top.replace('A', str(a))}}}{{{b}x}}$")
    expected = sympy.diff(value(top.replace("A", str(a))), X).subs(X, 0) / b
    assert {value(step.latex).doit() for step in draft.steps} == {expected}


@settings(max_examples=30)
@given(simple, mutations)
def test_a_mutated_derivative_fails(function, mutation):
    question = f"Differentiate ${function}$"
    answer = drafted(question).answer.latex
    assert verdict(question, answer) is Verdict.VERIFIED
    assert verdict(question, mutation.format(answer)) is Verdict.FAILED


@settings(max_examples=30)
@given(integrands, mutations, st.booleans())
def test_a_mutated_integral_fails(integrand, mutation, definite):
    question = rf"Evaluate $\int{'_1^2' * definite} ({integrand}) \, dx$"
    answer = drafted(question).answer.latex
    assume(answer != "0")
    assert verdict(question, answer) is Verdict.VERIFIED
    if definite:
        mutated = mutation.replace("x", "3").format(answer)
    else:
        mutated = mutation.format(answer.removesuffix(" + C")) + " + C"
    assert verdict(question, mutated) is Verdict.FAILED
