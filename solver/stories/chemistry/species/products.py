"""The products of the few kinds of reaction that can be told from the reactants alone."""

from collections.abc import Sequence
from itertools import permutations

from solver.stories.chemistry.species.formulas import Formula, known
from solver.stories.chemistry.species.substances import (
    HYDROXIDE,
    TABLES,
    WATER,
    acid_protons,
    ion,
    ions_of,
    listed,
    salt,
    without_protons,
)

OXYGEN, HYDROGEN, CARBON_DIOXIDE = map(known, ["O2", "H2", "CO2"])
_OXIDE, _CARBONATES = known("O^2-"), (known("CO3^2-"), known("HCO3^-"))
_ACIDIC_OXIDES = {CARBON_DIOXIDE: known("CO3^2-"), known("SO2"): known("SO3^2-")}


def products_of(reactants: Sequence[Formula]) -> list[Formula]:
    """Empty unless the reactants make one of the kinds known here."""
    if len(reactants) != 2 or any(reactant.charge for reactant in reactants):
        return []
    for first, second in permutations(reactants):
        for kind in _KINDS:
            if products := kind(first, second):
                return products
    return []


def _burning(fuel: Formula, other: Formula) -> list[Formula]:
    if other != OXYGEN or fuel in (OXYGEN, WATER, CARBON_DIOXIDE):
        return []
    if not set(fuel.atoms) <= {"C", "H", "O"}:
        return []
    return [CARBON_DIOXIDE] * ("C" in fuel.atoms) + [WATER] * ("H" in fuel.atoms)


def _with_acid(substance: Formula, acid: Formula) -> list[Formula]:
    protons = acid_protons(acid)
    anion = without_protons(acid, protons) if protons else None
    if anion is None:
        return []
    if substance.text in TABLES["attack_acid"] and acid.text in ("HCl", "HBr", "H2SO4"):
        return [salt(ion(substance.text, TABLES["attack_acid"][substance.text]), anion), HYDROGEN]
    if substance == known("NH3"):
        return [salt(known("NH4^+"), anion)]
    match list(ions_of(substance)):
        case [cation, base] if base in (HYDROXIDE, _OXIDE):
            return [salt(cation, anion), WATER]
        case [cation, base] if base in _CARBONATES:
            return [salt(cation, anion), WATER, CARBON_DIOXIDE]
    return []


def _with_water(substance: Formula, water: Formula) -> list[Formula]:
    if water != WATER:
        return []
    if substance.text in TABLES["attack_water"]:
        return [salt(_usual_ion(substance.text), HYDROXIDE), HYDROGEN]
    match list(ions_of(substance)):
        case [cation, anion] if cation.text in TABLES["attack_water"]:
            extra = {_OXIDE: [], known("H^-"): [HYDROGEN]}.get(anion)
            return [] if extra is None else [salt(cation, HYDROXIDE), *extra]
    return []


def _with_acidic_oxide(base: Formula, oxide: Formula) -> list[Formula]:
    match list(ions_of(base)):
        case [cation, anion] if oxide in _ACIDIC_OXIDES and cation.text in TABLES["attack_water"]:
            extra = {_OXIDE: [], HYDROXIDE: [WATER]}.get(anion)
            return [] if extra is None else [salt(cation, _ACIDIC_OXIDES[oxide]), *extra]
    return []


def _with_non_metal(metal: Formula, other: Formula) -> list[Formula]:
    if len(TABLES["cations"].get(metal.text, [])) != 1 or metal.text in ("H", "NH4"):
        return []
    if other.text in ("F2", "Cl2", "Br2", "I2"):
        return [salt(_usual_ion(metal.text), ion(other.text[:-1], -1))]
    # The heavier metals of the first two groups give peroxides and superoxides.
    if other == OXYGEN and metal.text in ("Li", "Mg", "Ca", "Al", "Zn"):
        return [salt(_usual_ion(metal.text), _OXIDE)]
    return []


def _precipitating(first: Formula, second: Formula) -> list[Formula]:
    """Two soluble salts swap ions, when that gives a solid and a salt that stays dissolved."""
    ions = [*ions_of(first), *ions_of(second)]
    if len(ions) != 4 or not (_is_soluble(*ions[:2]) and _is_soluble(*ions[2:])):
        return []
    cation, anion, other_cation, other_anion = ions
    if _is_insoluble(cation, other_anion) and _is_soluble(other_cation, anion):
        return [salt(cation, other_anion), salt(other_cation, anion)]
    return []


def _is_insoluble(cation: Formula, anion: Formula) -> bool:
    return cation.text in TABLES["insoluble"].get(str(anion), ())


def _is_soluble(cation: Formula, anion: Formula) -> bool:
    if anion.text in ("NO3", "Cl", "Br", "I", "SO4"):
        return not _is_insoluble(cation, anion)
    return cation.text in ("Na", "K")


_KINDS = (_burning, _with_acid, _with_water, _with_acidic_oxide, _with_non_metal, _precipitating)


def on_heating(substance: Formula) -> list[Formula]:
    """What a lone substance breaks down into, where that is school knowledge."""
    if substance.text == "H2O2":
        return [WATER, OXYGEN]
    match list(ions_of(substance)):
        case [cation, anion] if anion == _CARBONATES[0] and cation.charge == 2:
            return [salt(cation, _OXIDE), CARBON_DIOXIDE]
        case [cation, anion] if anion.text == "ClO3" and cation.text in ("Na", "K"):
            return [salt(cation, known("Cl^-")), OXYGEN]
    return []


def _usual_ion(symbol: str) -> Formula:
    return ion(symbol, TABLES["cations"][symbol][0])


def is_neutralisation(first: Formula, second: Formula) -> bool:
    return any(
        acid_protons(acid) and (listed(base, "strong_bases") or HYDROXIDE in ions_of(base))
        for acid, base in [(first, second), (second, first)]
    )


def may_not_dissolve(substance: Formula) -> bool:
    """An element, or a salt that the school's rules do not call soluble."""
    match list(ions_of(substance)):
        case [cation, anion]:
            return not (_is_soluble(cation, anion) or listed(substance, "strong_bases"))
    return substance.element is not None
