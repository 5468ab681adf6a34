"""Which quantities a unit can measure, as chemists write their units."""

from collections.abc import Iterable

from solver.stories.chemistry.catalogue import QUANTITIES
from solver.stories.science.unit_grammar import unit
from solver.stories.science.units import Unit

# What a unit measures when no word says.
USUAL = (
    "mass", "amount", "molar_mass", "volume", "concentration", "density", "molality", "pressure",
    "temperature", "heat", "enthalpy", "specific_heat", "heat_capacity", "entropy", "time", "rate",
    "rate_constant_1", "rate_constant_2", "potential", "current", "charge", "molar_volume",
    "wavelength", "freezing_constant", "henry_constant", "rate_constant_3", "frequency",
)  # fmt: skip
_FRACTIONS = {
    "mass_fraction",
    "percent_yield",
    "abundance",
    "ionised_fraction",
    "atom_economy",
    "fraction_left",
    "fraction_gone",
    "purity",
}
# Books leave "per mole of reaction" unsaid, and give molar masses in u or as plain numbers.
PER_MOLE = {"enthalpy", "entropy", "free_energy", "activation_energy", "formation_enthalpy"}
MASSES_OF_ONE = {"molar_mass", "molecular_mass", "relative_mass", "atomic_mass"}
_CONSTANTS = {"equilibrium_constant", "kc", "kp", "ka", "kb", "kw", "ksp", "ionisation_constant"}


def first_fit(kinds: Iterable[str], written: Unit) -> tuple[str, Unit] | None:
    fits = ((kind, fitted(kind, written)) for kind in kinds if kind in QUANTITIES)
    return next(((kind, meant) for kind, meant in fits if meant is not None), None)


def fitted(kind: str, written: Unit) -> Unit | None:
    """The unit that is meant, if `written` can measure this kind of quantity."""
    own = QUANTITIES[kind].unit
    if kind in MASSES_OF_ONE and (
        str(written) in ("", "u") or written.dimension == unit("g/mol").dimension
    ):
        return written if written.dimension == unit("g/mol").dimension else unit("g/mol")
    if kind in MASSES_OF_ONE or str(written) == "u":
        return None
    if (kind in _FRACTIONS) != (
        str(written) in ("%", "ppm")
    ) or written.is_angular != own.is_angular:
        return None
    if kind in _CONSTANTS and all(part.name == "molar" for part in written.parts):
        return own
    if kind in PER_MOLE and written and written.dimension != own.dimension:
        written = Unit((*written.parts, *unit("1/mol").parts))
    return written if written.dimension == own.dimension else None
