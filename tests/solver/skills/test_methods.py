from fractions import Fraction

import pytest

from solver.topics.school import method, templates
from solver.topics.school.formulas import Scope
from solver.topics.school.problems import SchoolProblem


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("0.1 + 0.2", Fraction(3, 10)),
        ("1 / 3 * 3", 1),
        ("2 ** -2", Fraction(1, 4)),
        ("cos(90)", 0),
        ("sqrt(2) ** 2 == 2", True),
        ("10 ** 15 + 1 == 10 ** 15", False),
        ("round_to(2.5)", 3),
        ("round_to(-0.125, 2)", Fraction(-13, 100)),
        ("round_sf(1250, 2)", 1300),
        ("len([1 for a in range(1, 7) for b in range(1, 7) if a + b == 7])", 6),
    ],
)
def test_formulas_are_exact(formula, value):
    assert Scope({}).evaluate(formula) == value


@pytest.mark.parametrize(
    ("formula", "plain", "latex"),
    [
        ("sqrt(52)", "7.2111…", r"7.2111\ldots"),
        ("dp(7.4, 2)", "7.40", "7.40"),
        ("sf(9.996, 3)", "10.0", "10.0"),
        ("sf(123456, 2)", "120000", r"120\,000"),
        ("standard(0.009996, 3)", "1.00 × 10^-2", r"1.00 \times 10^{-2}"),
        ("frac(-6 / 8)", "-3/4", r"-\frac{3}{4}"),
        ("mixed(7 / 3)", "2 1/3", r"2{}\frac{1}{3}"),
        ("money(12.5)", "£12.50", r"\text{£}12.50"),
        ("with_unit(3, 'm/s^2')", "3 m/s^2", r"3\ \text{m/s}^{2}"),
        ("terms(-1, 'x^2', 0, 'x', -1, '')", "-x^2 - 1", "-x^2 - 1"),
        ("terms(frac(1 / 2), 'x', 3, '')", "(1/2)x + 3", r"\frac{1}{2}x + 3"),
    ],
)
def test_a_value_is_written_as_typed_and_as_typeset(formula, plain, latex):
    shown = templates.maths(f"<<{formula}>>", Scope({}))
    assert (shown.plain, shown.latex) == (plain, latex)


def test_prose_is_printed_and_its_maths_typeset():
    text = "It is <<t>> °C in <<counted(1, 'town')>> of <<n>> m^2, so $x <<<t>>$."
    assert templates.prose(text, Scope({"t": -6, "n": 12500})) == (
        "It is −6 °C in 1 town of 12\u202f500 m², so $x <-6$."
    )


def test_a_check_cannot_see_the_working(monkeypatch):
    step = {"hint": "", "say": "", "line": "<<result>>"}
    lazy = method.Method(
        givens={"a": ""}, let={"b": "2 * a"}, answer="b", steps=[step], check="answer == b"
    )
    monkeypatch.setitem(method.methods(), "lazy", lazy)
    with pytest.raises(Exception, match="'b' is not defined"):
        method.check(SchoolProblem("lazy", {"a": 1}), 2)
