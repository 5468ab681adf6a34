"""Chemical formulas: their atoms, their charge and their mass."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache

import periodictable

ELEMENTS = {element.symbol: element for element in periodictable.elements if element.number}
_PIECES = re.compile(r"([A-Z][a-z]?|[)\]])([1-9]\d{0,3})?|([(\[])|(.)")
_PART = re.compile(r"([1-9]\d?)? ?(.+)")
_CLOSERS = {"(": ")", "[": "]"}


@dataclass(frozen=True)
class Formula:
    """Isomers are different formulas: `text` takes part in equality."""

    text: str
    charge: int = 0
    atoms: dict[str, int] = field(default_factory=dict, compare=False, repr=False)

    def __str__(self) -> str:
        return self.text + (f"^{self._charge_text}" if self.charge else "")

    @property
    def _charge_text(self) -> str:
        size = str(abs(self.charge)) if abs(self.charge) > 1 else ""
        return size + ("+" if self.charge > 0 else "-")

    @property
    def latex(self) -> str:
        body = re.sub(r"(?<=[A-Za-z)\]])(\d+)", r"_{\1}", self.text).replace("·", r"\cdot ")
        return rf"\mathrm{{{body}{f'^{{{self._charge_text}}}' if self.charge else ''}}}"

    @property
    def molar_mass(self) -> float:
        return sum(atomic_mass(symbol) * count for symbol, count in self.atoms.items())

    @property
    def element(self) -> str | None:
        """The symbol, when the formula has atoms of only one element."""
        return next(iter(self.atoms)) if len(self.atoms) == 1 else None

    def same_atoms(self, other: "Formula") -> bool:
        return (self.atoms, self.charge) == (other.atoms, other.charge)


ELECTRON = Formula("e", -1)


def atomic_mass(symbol: str) -> float:
    """In g/mol, to the five figures that a worked solution shows."""
    return float(f"{ELEMENTS[symbol].mass:.5g}")


@cache
def known(text: str) -> Formula:
    """A formula from our own tables, such as `SO4^2-`."""
    body, _, charge = text.partition("^")
    found = parse_formula(body, parse_charge(charge))
    if found is None:
        raise ValueError(f"{text} is not a formula.")
    return found


def formula_text(atoms: Mapping[str, int]) -> str:
    return "".join(f"{symbol}{count if count > 1 else ''}" for symbol, count in atoms.items())


def parse_charge(text: str) -> int:
    """`2+`, `+2`, `-` or nothing."""
    if not text:
        return 0
    return int(text.strip("+-") or 1) * (-1 if "-" in text else 1)


def parse_formula(text: str, charge: int = 0) -> Formula | None:
    """Read `Ca(OH)2` or `CuSO4·5H2O`. None when the text is not a formula."""
    atoms: Counter[str] = Counter()
    for position, part in enumerate(text.split("·")):
        found = _PART.fullmatch(part)
        if not found or (found[1] and position == 0) or not (inner := _atoms(found[2])):
            return None
        for symbol, count in inner.items():
            atoms[symbol] += count * int(found[1] or 1)
    return Formula(text.replace(" ", ""), charge, dict(atoms))


def _atoms(text: str) -> Counter[str] | None:
    groups: list[Counter[str]] = [Counter()]
    closers: list[str] = []
    for piece, count, opener, _ in _PIECES.findall(text):
        if opener:
            groups.append(Counter())
            closers.append(_CLOSERS[opener])
        elif piece in ELEMENTS:
            groups[-1][piece] += int(count or 1)
        elif closers and piece == closers.pop() and groups[-1]:
            for symbol, inner in groups.pop().items():
                groups[-1][symbol] += inner * int(count or 1)
        else:
            return None
    return None if closers else groups[0]
