import pytest

from solver.stories.science.formula import evaluate, parse_equation

VALUES = {"p": 6, "n": 3, "k": 5, "rate": 2, "e": 7, "f": 4, "E_k": 9}


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("p / n * k", 10),
        ("p/n*k", 10),
        ("p ÷ n × k", 10),
        ("p / (n * k)", 0.4),
        ("p / n / rate", 1),
        ("p / n/rate", 1),
        ("1/2 * p * k^2", 75),
        ("1/2 p k**2", 75),
        ("p k^2 / 2", 75),
        ("8 * 10^2 / 2 * 10^1", 4000),
        ("-n^2 + p - k", -8),
        ("f (n + 1) e", 112),
        ("2e+3 * 1e-3 + sqrt(E_k)", 5),
    ],
)
def test_a_formula_has_ordinary_precedence(formula, value):
    assert evaluate(parse_equation(f"x = {formula}").right, VALUES) == pytest.approx(value)


@pytest.mark.parametrize(
    ("equation", "cause"),
    [
        ("x = p / n k", "brackets round the divisor"),
        ("x = 1/2p", "brackets round the divisor"),
        ("x = log(p)", "ln or log10"),
        ("x = p!", "no place in a formula"),
        ("x < p", "one equals sign"),
    ],
)
def test_a_formula_with_two_meanings_or_none_is_refused(equation, cause):
    with pytest.raises(ValueError, match=cause):
        parse_equation(equation)
