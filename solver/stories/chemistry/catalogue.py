"""The quantities and laws of chemistry, and how a law is made to be about particular substances.

In a law's equation, a subscript names a role: `m_solvent` is the mass of whatever plays the
solvent. A symbol with no subscript belongs to the whole problem.
"""

from functools import cache
from pathlib import Path

from solver.stories.chemistry.species.formulas import Formula
from solver.stories.chemistry.species.substances import TABLES
from solver.stories.science.formula import symbol_latex
from solver.stories.science.law_files import load_laws, load_quantities
from solver.stories.science.laws import Law, Variable
from solver.stories.science.measures import Measure
from solver.stories.science.search import Known

_HERE = Path(__file__).parent
QUANTITIES = load_quantities(_HERE / "quantities.toml")
_STATES = {"before": ("1", "first"), "after": ("2", "second"), "other": ("3", "third")}


@cache
def laws_of(chapter: str) -> dict[str, Law]:
    return load_laws(_HERE / "laws" / f"{chapter}.toml", QUANTITIES)


def chapters() -> list[str]:
    return sorted(file.stem for file in (_HERE / "laws").glob("*.toml"))


def variable(kind: str, owner: Formula | str = "") -> Variable:
    quantity = QUANTITIES[kind]
    letter = symbol_latex(quantity.symbol)
    if isinstance(owner, Formula):
        symbol = f"[{owner.latex}]" if kind == "concentration" else f"{letter}({owner.latex})"
        return Variable(quantity, str(owner), symbol, f"{quantity.name} of ${owner.latex}$")
    if owner in _STATES:
        number, ordinal = _STATES[owner]
        return Variable(quantity, owner, f"{{{letter}}}_{number}", f"{ordinal} {quantity.name}")
    return Variable(quantity, owner, name=f"{quantity.name} of the {owner}" if owner else "")


def cast(law: Law, roles: dict[str, Formula | str]) -> Law:
    """A role that is not cast keeps its own name as its owner: before, solution."""
    bound = {}
    for name, unbound in law.variables.items():
        role = name.partition("_")[2]
        bound[name] = variable(unbound.quantity.key, roles.get(role, role))
    return law.bind(**bound)


@cache
def laws_under(conditions: frozenset[str]) -> list[Law]:
    laws = (law for chapter in chapters() for law in laws_of(chapter).values())
    return [law for law in laws if conditions.issuperset(law.holds_when)]


CONSTANTS = [
    Known(variable(kind), Measure(value, QUANTITIES[kind].unit), looked_up=True)
    for kind, value in TABLES["constants"].items()
]
