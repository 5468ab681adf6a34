"""Formulae and equations, which are written as they are printed: 2Mg + O₂ → 2MgO."""

import re
import tomllib
import unicodedata
from collections import Counter
from functools import cache
from pathlib import Path
from typing import Any

import periodictable

from solver.topics.school.numbers import Number, Written, exact, joined

__all__ = [
    "ar", "ar_list", "atom_count", "atoms_in", "chemical", "chemical_name", "chemistry_table",
    "coefficient_in", "equation_sides", "formula_of", "is_balanced", "mr", "mr_sum", "names_of",
    "with_coefficient",
]  # fmt: skip

_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_TERM = re.compile(r"([0-9]*)([A-Z(]\S*)")
_HALVES = {"Cl": 35.5, "Cu": 63.5}  # a school's periodic table rounds the rest to whole numbers


@cache
def chemistry_table(name: str) -> Any:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))[name]


def chemical_name(formula: str) -> str:
    """With its formula: water (H₂O), but calcium hydroxide [Ca(OH)₂]."""
    name = chemistry_table("names")[formula]
    return f"{name} [{formula}]" if "(" in formula else f"{name} ({formula})"


def names_of(formula: str) -> list[str]:
    """What a student may call it: its formula, and its name with or without the (II)."""
    name = chemistry_table("names").get(formula, formula)
    return list(dict.fromkeys([formula, name, re.sub(r"\([IV]+\)", "", name)]))


def chemical(formula: str) -> Written:
    latex = re.sub("[₀-₉]+", lambda digits: f"_{{{_on_the_line(digits[0])}}}", formula)
    return Written(formula, rf"\mathrm{{{latex}}}")


def formula_of(symbols: list[str], counts: list[int]) -> str:
    return "".join(
        symbol + (str(count).translate(_LOWERED) if count > 1 else "")
        for symbol, count in zip(symbols, counts, strict=True)
        if count
    )


@cache
def atoms_in(formula: str) -> list[tuple[str, int]]:
    atoms = periodictable.formula(_on_the_line(formula)).atoms
    return [(element.symbol, count) for element, count in atoms.items()]


def atom_count(formula: str, symbol: str) -> int:
    return dict(atoms_in(formula)).get(symbol, 0)


def ar(symbol: str) -> Number:
    mass: Number = exact(_HALVES.get(symbol) or round(periodictable.elements.symbol(symbol).mass))
    return mass


def mr(formula: str) -> Number:
    return sum(count * ar(symbol) for symbol, count in atoms_in(formula))


def mr_sum(formula: str) -> Written:
    """The sum that gives its relative formula mass: 2 × 1 + 16."""
    masses = [
        joined([count, ar(symbol)], " × ", r" \times ") if count > 1 else ar(symbol)
        for symbol, count in atoms_in(formula)
    ]
    return joined(masses, " + ")


def ar_list(*formulas: str) -> Written:
    """The relative atomic masses that a question on these formulae must state."""
    symbols = {symbol for formula in formulas for symbol, _ in atoms_in(formula)}
    return joined([joined([symbol, ar(symbol)], " = ") for symbol in sorted(symbols, key=ar)], ", ")


def equation_sides(equation: str) -> list[list[tuple[int, str]]]:
    """The reactants and the products, each with its coefficient."""
    return [
        [(int(number or 1), formula) for number, formula in _TERM.findall(side)]
        for side in re.split("[→⇌]", equation)
    ]


def coefficient_in(equation: str, formula: str) -> int:
    return next(n for side in equation_sides(equation) for n, each in side if each == formula)


def with_coefficient(equation: str, formula: str, coefficient: Number | str) -> str:
    return _TERM.sub(
        lambda term: f"{coefficient}{formula}" if term[2] == formula else term[0], equation
    )


def is_balanced(equation: str) -> bool:
    reactants, products = (
        Counter(
            s for n, formula in side for s, count in atoms_in(formula) for _ in range(n * count)
        )
        for side in equation_sides(equation)
    )
    return reactants == products


def _on_the_line(formula: str) -> str:
    return unicodedata.normalize("NFKC", formula)
