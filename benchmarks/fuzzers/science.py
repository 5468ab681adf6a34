"""Measures against Pint's arithmetic, and chemistry against periodictable's own parser."""

import math
import re
from contextlib import suppress
from functools import cache

import periodictable
import pint

from benchmarks.fuzzers import Case, Misread
from solver.errors import NoAnswer
from solver.marking.marker import mark
from solver.stories.chemistry.parsing import tokens
from solver.stories.chemistry.species import notation
from solver.stories.chemistry.species.names import formula_at
from solver.stories.chemistry.species.reactions import reaction_at
from solver.stories.science import prose

_UNITS = ["m", "km", "cm", "mm", "s", "h", "min", "kg", "g", "N", "kJ", "W", "mol", "K", "L", "A"]
_FAMILIES = [
    ["m", "km", "cm", "mm"], ["s", "min", "ms"], ["kg", "g", "mg"], ["J", "kJ", "MJ"],
    ["m/s", "km/hr", "cm/s"], ["m^3", "L", "cm^3", "mL"], ["Pa", "kPa", "N/m^2"], ["W", "mW", "MW"],
]  # fmt: skip
_RAISED = str.maketrans("0123456789+-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_ELEMENTS = ["H", "C", "N", "O", "S", "Cl", "Na", "Ca", "Fe", "Co", "Cu", "Si", "P", "K", "I"]
_PIECES = [
    *"0123456789 ()[]{}^_+-./·*,=°%$\\²⁻₂→⇌", *_UNITS, *_ELEMENTS, " ", " ", " per ", "square ",
    "e", "10^", "(aq)", "H2O", "->", r"\text{", r"\frac{1}{2}", "water", "iron(III) ", "oxide ",
    "hydrate", "ion", "mono", "٣",
]  # fmt: skip


@cache
def _pint() -> pint.UnitRegistry:
    return pint.UnitRegistry()


def _power(case: Case, symbol: str, power: int) -> str:
    if power == 1:
        return symbol
    raised = str(power).translate(_RAISED)
    return symbol + case.one_of(f"^{power}", f"^{{{power}}}", f"^({power})", raised, str(power))


def _number(case: Case) -> tuple[str, float]:
    n, m, tens = case.random.randint(1, 99), case.random.randint(1, 9), case.random.randint(-9, 9)
    times = case.one_of(" × ", "x", " * ", r" \times ", "·")
    power = case.one_of(f"^{tens}", f"^{{{tens}}}", f"^({tens})", str(tens).translate(_RAISED))
    return case.random.choice(
        [
            (str(n), n),
            (f"-{n}.{m}", -n - m / 10),
            (f"{n},{m}", n + m / 10),
            (f"0,{m}25", m / 10 + 0.025),
            (f"{n},{m}00", n * 1000 + m * 100),
            (f"{n}.{m}e{tens}", (n + m / 10) * 10.0**tens),
            (f"{n}.{m}{times}10{power}", (n + m / 10) * 10.0**tens),
        ]
    )


def measures(case: Case) -> None:
    symbols = case.random.sample(_UNITS, case.random.randint(1, 4))
    powers = [case.random.choice([1, 1, 1, 2, 3]) for _ in symbols]
    cut, times = case.random.randint(1, len(symbols)), case.one_of(" ", "·", "*", r" \cdot ")
    each = [_power(case, *pair) for pair in zip(symbols, powers, strict=True)]
    signed = [power if index < cut else -power for index, power in enumerate(powers)]
    above, below = times.join(each[:cut]), times.join(each[cut:])
    spellings = [times.join(_power(case, *pair) for pair in zip(symbols, signed, strict=True))]
    if below:
        spellings += [f"{above}/({below})", "/".join([above, *each[cut:]])]
        spellings += [" per ".join([above, *each[cut:]]), rf"\frac{{{above}}}{{{below}}}"]
        spellings += [f"{above}/({each[cut]}){''.join('/' + part for part in each[cut + 1 :])}"]
        if each[1:cut]:  # a factor after the bracket is above the line
            spellings += [f"{each[0]}/({below})·{'·'.join(each[1:cut])}"]
    number, value = _number(case)
    case.input = text = f"{number} {case.one_of(*spellings)}"
    quantity = _pint().Quantity(value)
    for symbol, power in zip(symbols, signed, strict=True):
        quantity = quantity * _pint().Unit("hour" if symbol == "h" else symbol) ** power
    meant = quantity.to_base_units()
    if read := prose.read_answer(text):
        case.was_read = True
        same_kind = dict(read.unit.dimension) == dict(meant.dimensionality)
        if not (same_kind and math.isclose(read.unit.to_si(read.value), meant.magnitude)):
            raise Misread("read as another measure", f"{read.value} {read.unit}")
        again = prose.read_answer(rf"1\ {read.unit.latex}")
        if again and again.unit.dimension != read.unit.dimension:
            raise Misread("what is printed reads back as another unit", read.unit.latex)


def marked_measures(case: Case) -> None:
    """One quantity is never marked as another, nor as wrong in another unit."""
    family = case.random.choice(_FAMILIES)
    ours, theirs = case.random.choices(family, k=2)
    value = case.random.randint(1, 99) * 36
    same = _pint().Quantity(value, ours).to(theirs).magnitude
    given = case.random.choice([same, same, value, -same, same * 10, same / 1000, same * 1.1])
    number = case.one_of(f"{given:.6g}", f"{given:.5e}", f"{given:.5e}".replace("e", " × 10^"))
    case.input = pair = (f"{number}{case.one_of('', ' ')}{theirs}", f"{value} {ours}")
    result = mark(*pair, "", "").result
    case.was_read = result != "unsure"
    if case.was_read and (result == "correct") != math.isclose(given, same):
        raise Misread(f"wrongly marked {result}", same)


def _formula(case: Case, depth: int = 1) -> str:
    def part() -> str:
        count = case.one_of("", "", "2", "3", "4", "12")
        if depth and case.random.random() < 0.2:
            return f"({_formula(case, depth - 1)}){count or 2}"
        return case.one_of(*_ELEMENTS) + count

    return "".join(part() for _ in range(case.random.randint(1, 3)))


def _species(case: Case) -> tuple[str, dict[str, int], int]:
    """As it is written, with its atoms and its charge."""
    body, charge = _formula(case), case.random.choice([0, 0, 0, 1, -1, 2, -3])
    water = 0 if charge else case.random.choice([0, 0, 0, 5, 10])
    counted = periodictable.formula(body + f"(H2O){water}" * bool(water)).atoms
    atoms = {element.symbol: int(count) for element, count in counted.items()}
    sign = f"{abs(charge)}".strip("1") + "+-"[charge < 0] if charge else ""
    hydrate = f"{case.one_of('·', '.', ' · ', '*')}{water}" if water else ""
    subscripted = re.sub("([0-9]+)", r"_{\1}", body)
    text = case.one_of(
        body + (sign and f"^{sign}") + (hydrate and f"{hydrate}H2O"),
        body.translate(_LOWERED) + sign.translate(_RAISED) + (hydrate and f"{hydrate}H₂O"),
        rf"\mathrm{{{subscripted}{sign and f'^{{{sign}}}'}{hydrate and hydrate + 'H_2O'}}}",
        rf"\ce{{{body}{sign and f'^{{{sign}}}'}{hydrate and hydrate + 'H2O'}}}",
    )
    return text + case.one_of("", "", "(aq)", " (s)"), atoms, charge


def formulas(case: Case) -> None:
    text, atoms, charge = _species(case)
    case.input = text
    for _ in ("as written", "as printed"):
        plain = notation.plain(text)
        if not (found := formula_at(plain, 0)) or found.end < len(plain):
            return
        if (found.formula.atoms, found.formula.charge) != (atoms, charge):
            raise Misread("read as another formula", f"{text} {found.formula}")
        text, case.was_read = found.formula.latex, True


def equations(case: Case) -> None:
    sides = [
        [(case.random.choice([1, 1, 2, 3, 10]), *_species(case)) for _ in range(count)]
        for count in (case.random.randint(1, 3), case.random.randint(1, 2))
    ]
    gap = case.one_of("", " ", " ")
    arrow = case.one_of("->", "→", "-->", "=", "<=>", r"\rightarrow ")
    case.input = text = f"{gap}{arrow}{gap}".join(
        f"{gap}+{gap}".join(f"{n if n > 1 else ''}{each}" for n, each, *_ in side) for side in sides
    )
    meant = [[(n, atoms, charge) for n, _, atoms, charge in side] for side in sides]
    for _ in ("as written", "as printed"):
        plain = notation.plain(text)
        if not (found := reaction_at(plain, 0)) or found[1] < len(plain):
            return
        read = [
            [(term.coefficient, term.formula.atoms, term.formula.charge) for term in side]
            for side in (found[0].reactants, found[0].products)
        ]
        text, case.was_read = found[0].latex, True
        if read != meant:
            raise Misread("read as another equation", text)


def science_noise(case: Case) -> None:
    case.input = text = case.soup(_PIECES, 10)
    with suppress(NoAnswer):
        for token in prose.tokenise(prose.plain(text)):
            if token.measure:
                _ = token.measure.unit.factor, token.measure.unit.latex
    with suppress(NoAnswer):
        case.was_read = bool(tokens.tokenise(notation.plain(text)))


TARGETS = {
    "measures": (measures, 5000),
    "marked_measures": (marked_measures, 2000),
    "formulas": (formulas, 3000),
    "equations": (equations, 3000),
    "science_noise": (science_noise, 10_000),
}
