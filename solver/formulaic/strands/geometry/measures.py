"""Lengths, areas and volumes in one unit, and sizes that are told by comparison with another."""

import math
import re
from fractions import Fraction

from solver.formulaic import units
from solver.formulaic.passage import Passage, size_in
from solver.formulaic.reading import Found, declined
from solver.formulaic.tokens import Token
from solver.topics.school.numbers import Number, exact

POWERS = {"length": 1, "area": 2, "volume": 3}
# Goes before the thing that is compared with, as in "is 4 less than twice".
COMPARED = (
    "(<gap> (more|greater|larger|bigger|longer|less|smaller|shorter) than"
    " [<times> [times] | twice|double|triple|thrice]"
    " | (<times> [times] | twice|double|triple|thrice) [as (large|big|long) as])"
)


class Measures:
    """The unit is that of the first length, or failing one of the first area or volume."""

    def __init__(self, passage: Passage) -> None:
        said = [token.unit for token in passage.tokens if token.kind == "number"]
        said = [unit for unit in said if units.measures(unit).startswith("length")]
        has_capacity = any(power_of(token.unit) == 3 for token in passage.tokens)
        self.base = min(said, key=power_of, default="cm" * has_capacity).partition("^")[0]
        self._passage = passage

    def unit(self, power: int) -> str:
        return self.base + f"^{power}" * (power > 1) if self.base else ""

    def size(self, token: Token, power: int) -> Number | str:
        """An expression stays as it is written."""
        if token.kind != "number":
            return token.text
        if not token.unit:
            if self.base and not self._shares_a_unit(token):
                self._passage.guesses.append(f"I took {token.text} to be in {self.unit(power)}.")
            return exact(token.value)  # type: ignore[no-any-return]
        if not (factor := size_in(token.unit, self.unit(power))):
            raise declined(f"“{token.text}” is in the wrong kind of unit.")
        size: Number = exact(token.value * factor)
        return size

    def _shares_a_unit(self, token: Token) -> bool:
        """As the 3 of "3 by 4 cm" does."""
        after = self._passage.text[token.end :]
        return bool(re.match(rf"(?:(?:,| and| by) [0-9.]+)+ ?{self.base}\b", after))


def power_of(unit: str) -> int:
    """1 for a length, 2 for an area, 3 for a volume, and 0 for anything else."""
    return {"length": 1, "length^2": 2, "length^3": 3, "capacity": 3}.get(units.measures(unit), 0)


def degrees(token: Token) -> Number | str:
    if token.unit not in ("", "°"):
        raise declined(f"“{token.text}” is not an angle.")
    return token.value if token.kind == "number" else token.text


def comparison(found: Found, other: str) -> str:
    """What a match of `COMPARED` says, as a formula in `other`."""
    in_a_word = 2 if found.says("twice double") else 3 if found.says("triple thrice") else 1
    times = Fraction(found["times"].value if "times" in found else in_a_word)
    if "times" in found and times > 1 and not found.says("times"):
        raise declined()
    formula = other if times == 1 else f"({times}) {other}"
    if "gap" not in found:
        return formula
    sign = "-" if found.says("less smaller shorter") else "+"
    return f"{formula} {sign} {float(found['gap'].value)}"


def with_pi_multiplied(question: str) -> str:
    """So that 36π is one number."""
    multiples = re.compile(r"(?<![\w./])([0-9]+(?:\.[0-9]+)?) ?(?:π|\\?pi\b)(?!/)")
    return multiples.sub(lambda found: f"{float(found[1]) * math.pi:.16g}", question)
