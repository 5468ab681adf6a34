"""What is known of particular substances: their ions, and whether they are acids or bases."""

import math
import re
import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from solver.stories.chemistry.species.formulas import (
    ELEMENTS,
    Formula,
    formula_text,
    known,
    parse_formula,
)

TABLES = tomllib.loads((Path(__file__).parents[1] / "substances.toml").read_text("utf-8"))
ANIONS = {name: known(text) for name, text in TABLES["anions"].items()}
WATER, PROTON, HYDRONIUM, HYDROXIDE = map(known, ["H2O", "H^+", "H3O^+", "OH^-"])
NON_METALS = frozenset("H He B C N O F Ne Si P S Cl Ar As Se Br Kr Te I Xe Rn".split())  # noqa: SIM905


def listed(formula: Formula | None, table: str) -> bool:
    return formula is not None and any(formula.same_atoms(known(text)) for text in TABLES[table])


def free_element(symbol: str) -> Formula:
    return known(symbol + "2" if symbol in TABLES["diatomic"] else symbol)


def ion(text: str, charge: int) -> Formula:
    return Formula(text, charge, known(text).atoms)


def ion_counts(cation: Formula, anion: Formula) -> tuple[int, int]:
    shared = math.gcd(cation.charge, anion.charge)
    return -anion.charge // shared, cation.charge // shared


def salt_text(cation: Formula, anion: Formula) -> str:
    def group(part: Formula, count: int) -> str:
        if count == 1:
            return part.text
        return f"{part.text}{count}" if part.text in ELEMENTS else f"({part.text}){count}"

    cations, anions = ion_counts(cation, anion)
    return group(cation, cations) + group(anion, anions)


def salt(cation: Formula, anion: Formula) -> Formula:
    return known(salt_text(cation, anion))


def cations() -> Iterator[Formula]:
    for text, charges in TABLES["cations"].items():
        yield from (ion(text, charge) for charge in charges)


def ions_of(formula: Formula) -> dict[Formula, int]:
    """The cation and the anion of a simple salt, with their numbers. Empty for anything else."""
    bare = parse_formula(formula.text.split("·")[0])
    if bare is None or formula.charge:
        return {}
    metals = [symbol for symbol in bare.atoms if symbol not in NON_METALS]
    for text in [*metals[:1], *(["NH4"] if "NH4" in bare.text else [])]:
        usual = TABLES["cations"].get(text, [2, 3])
        for cation in (ion(text, charge) for charge in usual):
            for anion in ANIONS.values():
                positive, negative = ion_counts(cation, anion)
                possible = anion != ANIONS["peroxide"] or text in TABLES["attack_water"]
                if possible and bare.atoms == _atoms_of({cation: positive, anion: negative}):
                    return {cation: positive, anion: negative}
    return {}


def _atoms_of(parts: dict[Formula, int]) -> dict[str, int]:
    atoms: dict[str, int] = {}
    for part, number in parts.items():
        for symbol, count in part.atoms.items():
            atoms[symbol] = atoms.get(symbol, 0) + count * number
    return atoms


def part_of(part: Formula, whole: Formula) -> tuple[Formula, int] | None:
    """An element, an ion or a hydrate's water as it is in the whole, and how many there are."""
    if part.same_atoms(whole):
        return None
    if part.charge:
        ions = ions_of(whole)
        if listed(whole, "strong_acids") and (anion := without_protons(whole)):
            ions = {PROTON: 1, anion: 1}
        return next(((part, n) for found, n in ions.items() if found.same_atoms(part)), None)
    if part == WATER and (water := re.search(r"·(\d*)H2O$", whole.text)):
        return part, int(water[1] or 1)
    if not part.element and (group := re.findall(rf"\({re.escape(part.text)}\)(\d*)", whole.text)):
        return (part, int(group[0] or 1)) if whole.text.count(part.text) == 1 else None
    inside = len(whole.atoms) > 1 or part.text == part.element
    if part.element and part.element in whole.atoms and inside:
        return known(part.element), whole.atoms[part.element]
    return None


def may_be_called(word: str, formula: Formula) -> bool:
    """Whether "10 g of the acid", "of metal" and so on can be 10 g of this formula."""
    match word:
        case "acid":
            return (
                "H" in formula.atoms and not formula.element and HYDROXIDE not in ions_of(formula)
            )
        case "base":
            return bool(ions_of(formula)) or listed(formula, "weak_bases")
        case "salt":
            return bool(ions_of(formula))
        case "compound":
            return not formula.element
        case "metal":
            return formula.element is not None and formula.element not in NON_METALS
    return word not in ("solution", "ions")


def has_nature(nature: str, formula: Formula) -> bool:
    """Whether "the gas", "the acid" or "the salt" can refer to this formula."""
    match nature:
        case "gas":
            return listed(formula, "gases")
        case "acid":
            written_as_one = re.search("^H[^e]|CO2H$|COOH$", formula.text) and formula != WATER
            return acid_protons(formula) > 0 or bool(written_as_one and not formula.element)
        case "solid":
            return not (listed(formula, "gases") or formula.text in TABLES["solvents"])
        case "liquid":
            return formula.text in TABLES["solvents"] or has_nature("acid", formula)
        case "solute":
            return formula != WATER
        case "salt":
            return bool(ions_of(formula)) and HYDROXIDE not in ions_of(formula)
    return may_be_called(nature, formula)


def acid_protons(formula: Formula | None) -> int:
    """How many protons a strong base takes from the formula: 0 unless it is a listed acid."""
    for text, protons in TABLES["acids"].values():
        if formula and formula.same_atoms(known(text)):
            return int(protons)
    return 0


def without_protons(formula: Formula, protons: int = 1) -> Formula | None:
    """The conjugate base, spelt as in the table of anions where it is there."""
    atoms = formula.atoms | {"H": formula.atoms.get("H", 0) - protons}
    if atoms["H"] < 0:
        return None
    atoms = {symbol: count for symbol, count in atoms.items() if count}
    base = Formula(formula_text(atoms), formula.charge - protons, atoms)
    return next((anion for anion in ANIONS.values() if anion.same_atoms(base)), base)


def is_conjugate_pair(acid: Formula, base: Formula) -> bool:
    """Whether they differ by one proton, once a salt's spectator ions are left out."""
    conjugate = without_protons(_without_spectators(acid))
    return conjugate is not None and conjugate.same_atoms(_without_spectators(base))


def are_conjugate(first: Formula, second: Formula) -> bool:
    return is_conjugate_pair(first, second) or is_conjugate_pair(second, first)


def _without_spectators(formula: Formula) -> Formula:
    bare = known(formula.text.split("·")[0])
    atoms, charge = dict(bare.atoms), formula.charge
    for metal in ("Li", "Na", "K"):
        charge -= atoms.pop(metal, 0)
    if re.search(r"N.*H\d?(Cl|Br)$", bare.text):
        charge += atoms.pop("Cl", 0) + atoms.pop("Br", 0)
    elif bare.text == "NH4NO3":
        return known("NH4^+")
    return Formula(formula.text, charge, atoms)


@cache
def familiar_formulas() -> dict[str, str]:
    """Formulas that a student may type in lower case, by that spelling."""
    salts = [salt_text(cation, anion) for cation in cations() for anion in ANIONS.values()]
    acids = [text for text, _ in TABLES["acids"].values()]
    ions = [anion.text for anion in ANIONS.values()] + ["NH4", "H3O"]
    molecules = [*TABLES["names"].values(), *TABLES["gases"], "Br2", "I2", "P4", "S8"]
    return {text.lower(): text for text in [*salts, *TABLES["cations"], *ions, *acids, *molecules]}
