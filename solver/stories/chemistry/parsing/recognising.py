"""Whether a question has any chemistry in it."""

import re
from collections.abc import Iterable
from functools import cache

from solver.stories.chemistry.parsing.tokens import PHRASES, Token
from solver.stories.chemistry.species.formulas import ELEMENTS
from solver.stories.chemistry.species.names import name_words
from solver.stories.chemistry.species.substances import WATER, familiar_formulas

_ONLY_CHEMICAL = (
    "molar_mass", "molecular_mass", "relative_mass", "concentration", "molality", "ph", "poh", "ka",
    "kb", "kw", "pka", "pkb", "ksp", "kc", "kp", "equilibrium_constant", "enthalpy", "free_energy",
    "stp", "activation_energy", "percent_yield", "theoretical_yield", "standard_potential",
    "abundance", "freezing_depression", "boiling_elevation", "osmotic_pressure", "solute", "buffer",
    "empirical_formula", "molecular_formula", "oxidation_number", "ionisation_constant",
)  # fmt: skip
_ALSO_PHYSICAL = (
    "gas", "specific_heat", "nuclide", "spacing", "rate_constant_1", "half_life", "same_pressure",
    "same_temperature", "entropy",
)  # fmt: skip
_UNITS = {"mole", "molar", "torr", "atmosphere", "mmHg"}
_WORD = re.compile(r"[^\W\d_]+")
_UNIT_OR_FORMULA = re.compile(
    r"(?i:\b[kmµμ]?mol|\d[kmµμ]?mol|torr\b|atm|mm ?hg)|[\d ][mµμn]?M\b"
    r"|[A-Z][a-z]?[A-Z\d(+^]|[a-z)]\d|→|⇌"
)


def may_be_chemistry(plain_text: str) -> bool:
    """A glance that spares most other questions the cost of being split into tokens."""
    written = _WORD.findall(plain_text)
    words = [word.lower() for word in written]
    spaced = f" {' '.join(words)} "
    return bool(
        _UNIT_OR_FORMULA.search(plain_text)
        or any(word in ELEMENTS and word not in ("I", "He", "In", "At", "As") for word in written)
        or any(phrase in spaced for word in words for phrase in _phrases_by_word().get(word, ()))
    )


@cache
def _phrases_by_word() -> dict[str, list[str]]:
    chemical = [
        token.text for token in PHRASES.values() if token.means(*_ONLY_CHEMICAL, *_ALSO_PHYSICAL)
    ]
    formulas = [formula for formula in familiar_formulas() if formula.isalpha() and formula[2:]]
    index: dict[str, list[str]] = {}
    for phrase in [*chemical, *formulas, *name_words()]:
        words = _WORD.findall(phrase)
        index.setdefault(words[0], []).append(f" {' '.join(words)} ")
    return index


def has_chemistry(tokens: Iterable[Token], *, surely: bool = False) -> bool:
    """`surely` leaves out what a question of physics may have too."""
    return any(_is_chemical(token, surely) for token in tokens)


def _is_chemical(token: Token, surely: bool) -> bool:
    unit = token.measure.unit if token.measure else token.unit
    if unit and any(part.name in _UNITS for part in unit.parts):
        return not surely or any(part.name.startswith("mol") for part in unit.parts)
    if token.formula:
        plain_stuff = token.formula.element or token.formula == WATER
        written = bool(re.search(r"[a-z\d]", token.text))
        return (written and not plain_stuff) if surely else (written or len(token.text) > 2)
    telling = token.means(*_ONLY_CHEMICAL) or (not surely and token.means(*_ALSO_PHYSICAL))
    a_word = len(token.text) > 1 and token.text[-1] != " "
    return token.reaction is not None or (telling and a_word)
