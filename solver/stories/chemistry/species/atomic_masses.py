"""The atomic masses that a question supplies, as in "(Ar: C = 12, O = 16)"."""

import re
from dataclasses import dataclass

from solver.errors import Unsolved
from solver.stories.chemistry.species.formulas import ELEMENTS, Formula, atomic_mass
from solver.stories.chemistry.species.names import name_at

_ENTRY = re.compile(
    r"(?:(?:of|for) )?\(?(?P<element>[A-Za-z]+)\)?(?: ?[=:] ?| is | )"
    r"(?P<mass>\d+(?:\.\d+)?)(?: ?(?:g/mol|amu|u)\b)?(?![\w%]|\.\d| ?%)"
)
_HEADING = (
    r"(?:\bA_?r\b|\bRAMs?\b|\b(?i:(?:relative )?atomic mass(?:es)?))(?: values?)?(?: are)? ?:? ?"
)
_PLAIN_ENTRY = re.sub(r"\?P<\w+>", "?:", _ENTRY.pattern)
_LIST = re.compile(
    rf"(?:(?i:use|using|take|given|the) )*{_HEADING}"
    rf"(?P<entries>{_PLAIN_ENTRY}(?:(?:[,;]? and |[,;]? )(?:{_HEADING})?{_PLAIN_ENTRY})*)"
)
# A school's rounded mass is never further than this fraction from the true one.
SCHOOL_ROUNDING = 0.05


@dataclass(frozen=True)
class AtomicMasses:
    """The question's own, and the table's for any other element."""

    given: tuple[tuple[str, float], ...] = ()

    def __getitem__(self, symbol: str) -> float:
        return dict(self.given).get(symbol) or atomic_mass(symbol)

    def of(self, formula: Formula) -> float:
        return sum(self[symbol] * count for symbol, count in formula.atoms.items())

    def share(self, symbol: str, formula: Formula) -> float:
        return self[symbol] * formula.atoms[symbol] / self.of(formula)

    def describe(self) -> str:
        told = ", ".join(f"{symbol} = {mass:g}" for symbol, mass in self.given)
        return f" Relative atomic masses: {told}." if told else ""


def without_atomic_masses(text: str) -> tuple[str, AtomicMasses]:
    """The rest of the question, and the mass that it gives to each element."""
    masses: dict[str, float] = {}

    def take(found: re.Match[str]) -> str:
        entries = {
            _symbol(e["element"]): float(e["mass"]) for e in _ENTRY.finditer(found["entries"])
        }
        if "" in entries:
            return found[0]
        masses.update(entries)
        return ""

    rest = _LIST.sub(take, text)
    for symbol, mass in masses.items():
        if abs(mass / atomic_mass(symbol) - 1) > SCHOOL_ROUNDING:
            raise Unsolved(
                f"The relative atomic mass of {symbol} is about {atomic_mass(symbol):.1f}, "
                f"not {mass:g}. Check the value.",
                understood=0.7,
            )
    return rest, AtomicMasses(tuple(masses.items()))


def _symbol(written: str) -> str:
    if written in ELEMENTS:
        return written
    named = name_at(written, 0)
    return (named.formula.element or "") if named and named.end == len(written) else ""
