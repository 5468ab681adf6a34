"""The student is shown every line, so every line must be true, not only the last."""

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from solver import engine
from solver.answer import Verdict
from solver.maths import cas, numeric
from solver.notation import tree
from solver.notation.parser import parse
from solver.notation.printer import latex
from tests.solver.generators import expressions
from tests.solver.page import drafted, lines, verdict


def shaped(shapes, *parts):
    return st.builds(str.format, st.sampled_from(shapes), *parts)


small = st.integers(1, 6)
powers = st.sampled_from(["2", "3", "-1", "-2", "0", "5"])
monomials = shaped(["{}x^{{{}}}", "-{}x^{{{}}}y", "{}y^{{{}}}"], small, powers)
brackets = shaped(["(x + {})", "({}x - {})", "({} - x)", "(x^2 - {})", "({}x + {}y)"], small, small)
polynomials = shaped(
    ["{}{}", "{}^2 - {}", "{}^3 + 2{}", "3x{} - {}", "{}{}{}"], brackets, brackets, brackets
)
fractions = shaped([r"\frac{{{}}}{{{}}}"], brackets | small | polynomials, brackets | monomials)
radicals = shaped(
    [r"\sqrt{{{}x^{}}}", r"\sqrt[3]{{-{}x^{}y^4}}", r"\sqrt{{\frac{{{}y^2}}{{x^{}}}}}"],
    st.integers(1, 50),
    small,
)
angles = shaped(
    [r"\{} ({}^\circ)"],
    st.sampled_from(tree.TRIGONOMETRIC),
    st.integers(-30, 30).map(lambda n: 15 * n),
)
waves = shaped([r"\{} x", r"\{}^2 x"], st.sampled_from(tree.TRIGONOMETRIC))
logarithms = shaped(
    [r"\ln({})", r"\log_2(\frac{{{}}}{{z}})", r"\log\sqrt{{{}}}"],
    monomials.filter(lambda m: m[0] != "-"),
)
PAIRS = ["{} + {}", "{} - {}", "({})({})", r"({}) \div ({})"]


def paired(parts):
    return parts | shaped(PAIRS, parts, parts)


questions = st.one_of(
    shaped(["Simplify ${}$"], st.one_of(*map(paired, (monomials, fractions, radicals, angles)))),
    shaped(
        ["Simplify ${}$"], shaped([r"(\frac{{{}}}{{{}}})^{{{}}}"], monomials, monomials, powers)
    ),
    shaped(["Simplify $({})({})$", r"Simplify $1 - ({}) \div ({})$"], waves, waves),
    shaped(["Expand ${}$", "Factor ${}$"], polynomials),
    shaped([r"Divide $({}) \div {}$"], polynomials, brackets),
    shaped(["Expand ${}$"], logarithms),
    shaped([r"Condense $2{} - \frac{{1}}{{3}}{}$"], logarithms, logarithms),
)


@settings(max_examples=80)
@given(expressions())
def test_every_line_of_a_calculation_has_the_same_value(expression):
    draft = drafted(f"${expression}$")
    assert verdict(f"${expression}$", draft.answer.latex) is Verdict.VERIFIED
    assume(draft.answer.latex != latex(tree.UNDEFINED) and "approx" not in draft.answer.latex)
    value = cas.to_sympy(parse(expression).node)
    assert all(cas.equal(cas.to_sympy(line), value) for line in lines(draft.steps))
    assert verdict(f"${expression}$", f"{draft.answer.latex} + 1") is Verdict.FAILED


@settings(max_examples=120)
@given(questions)
def test_every_line_is_equivalent_to_the_question(question):
    draft, problem = drafted(question), engine.read(question)
    assume(draft.answer.latex != latex(tree.UNDEFINED))
    assume(numeric.equivalent(problem.expression, problem.expression))

    def with_signs(node):
        return tree.transform(node, lambda n: tree.Absolute(n) if n in problem.positive else n)

    for line in lines(draft.steps):
        assert numeric.equivalent(with_signs(problem.expression), with_signs(line)), latex(line)
        assert parse(latex(line)).node == line
    assert verdict(question, draft.answer.latex) is Verdict.VERIFIED


@settings(max_examples=60)
@given(questions, st.integers(0, 30))
def test_an_answer_with_one_number_changed_fails(question, place):
    answer = parse(drafted(question).answer.latex).node
    numbers = [part for part in tree.walk(answer) if isinstance(part, tree.Number)]
    assume(numbers)
    old = numbers[place % len(numbers)]
    changed = tree.substitute(answer, old, tree.Number(old.value + 1))
    assume(not numeric.equivalent(answer, changed, positive=True))
    assert verdict(question, latex(changed)) is not Verdict.VERIFIED
