import pint
import pytest

from solver.errors import TooLarge
from solver.stories.science.measures import Measure, Rounding, rounded
from solver.stories.science.prose import plain, read_answer, tokenise
from solver.stories.science.unit_grammar import _BY_SYMBOL, unit
from solver.stories.science.units import Unit


def measures(text):
    found = (token.measure for token in tokenise(plain(text)) if token.measure)
    return [(measure.value, str(measure.unit)) for measure in found]


@pytest.mark.parametrize(
    ("text", "value", "symbol"),
    [
        ("7kg", 7, "kg"),
        ("3 m/s2", 3, "m/s^2"),
        ("3 m/s/s", 3, "m/s^2"),
        ("9 ms^-1", 9, "m/s"),
        ("9 m s⁻²", 9, "m/s^2"),
        ("9 ms", 9, "ms"),
        ("14 Nm", 14, "N·m"),
        ("14 N m", 14, "N·m"),
        ("390 J/kg K", 390, "J/(kg·K)"),
        ("390 J/(kg·°C)", 390, "J/(kg·°C)"),
        ("390 J/kg°C", 390, "J/(kg·°C)"),
        ("2 mol dm-3", 2, "mol/dm^3"),
        ("1,25 m", 1.25, "m"),
        ("1,250 m", 1250, "m"),
        ("55 miles per hour", 55, "mi/h"),
        ("8 sq ft", 8, "ft^2"),
        ("6 kWh", 6, "kW·h"),
        ("30 degrees Celsius", 30, "°C"),
        ("4 x 10^-3 A", 0.004, "A"),
        (r"$2.20\times 10^{4}-\text{kg}$", 22000, "kg"),
        (r"$47.0-\mu \text{F}$", 47, "μF"),
        (r"$3.3\ \text{k} \Omega$", 3.3, "kΩ"),
        (r"$-15 ^{\circ}\text{C}$", -15, "°C"),
        (r"$1.2\times 10^{-5}/^{\circ}\text{C}$", 1.2e-5, "°C^-1"),
        ("5 m in a lift", 5, "m"),
        ("5 in a row", 5, ""),
        ("4 m/s A car", 4, "m/s"),
    ],
)
def test_a_number_is_read_with_its_unit(text, value, symbol):
    assert measures(text) == [(value, symbol)]


def test_the_name_of_the_next_value_is_not_a_unit():
    assert measures("a = 3 s = 20") == [(3, ""), (20, "")]


@pytest.mark.parametrize(("text", "figures"), [("0.0250 m", 3), ("2.50e3", 3), ("12", 2)])
def test_significant_figures_are_kept(text, figures):
    assert read_answer(text).figures == figures


def test_a_huge_power_of_ten_is_refused():
    with pytest.raises(TooLarge, match="out of range"):
        tokenise("1e999 m")


def test_celsius_is_a_temperature_or_a_difference():
    assert unit("°C").to_si(20) == pytest.approx(293.15)
    assert unit("°F").to_si(212) == pytest.approx(373.15)
    assert unit("°C").to_si(20, difference=True) == 20
    assert unit("J/kg °C").to_si(900) == 900


def test_every_unit_prints_as_it_reads_and_as_pint_reads():
    registry = pint.UnitRegistry()
    for part in set(_BY_SYMBOL.values()):
        one = Unit((part,))
        assert read_answer("x = " + Measure(2.5, one, 2).latex) == Measure(2.5, one, 2)
        if part.name != "decibel":
            size = registry.Quantity(1, one.pint(difference=True)).to_base_units().magnitude
            assert one.factor == pytest.approx(size, abs=0)


@pytest.mark.parametrize(
    ("value", "rounding", "shown"),
    [
        (2.345, Rounding(3), "2.35"),
        (9.996, Rounding(3), "10.0"),
        (1234567, Rounding(3), r"1.23 \times 10^{6}"),
        (7, Rounding(places=2), "7.00"),
    ],
)
def test_rounding(value, rounding, shown):
    assert rounded(value, Unit(), rounding).latex == shown
