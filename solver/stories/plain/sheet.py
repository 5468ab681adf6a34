"""Collects the quantities and relations of one story, as they are read."""

from solver.answer import Quantity, Range, Relation, Situation
from solver.stories.physics.catalogue import catalogue
from solver.stories.plain.marking import require
from solver.stories.science.formula import as_text
from solver.stories.science.measures import Measure, Rounding
from solver.stories.systems.posing import pose
from solver.stories.systems.problem import System
from solver.stories.systems.solving import solve

_MOST_QUANTITIES, _MOST_RELATIONS = 40, 24


class Sheet:
    def __init__(self) -> None:
        self.quantities: dict[str, Quantity] = {}
        self.relations: list[Relation] = []
        self.goals: list[str] = []
        self.notes: list[str] = []
        self.guesses: list[str] = []

    def add(
        self, name: str, meaning: str, unit: str, kind: Range = "positive", **whose: str
    ) -> str:
        """An unknown, until it is given. `whose` says `of` which body it is, and `when`."""
        fields = {"name": name, "meaning": meaning, "unit": unit, "range": kind, **whose}
        self.quantities.setdefault(name, Quantity.model_validate(fields))
        return name

    def give(self, name: str, measure: Measure, unit: str = "") -> None:
        """A story that gives one quantity two values has not been understood."""
        old, unit = self.quantities[name], unit or str(measure.unit)
        new = old.but(value=measure.value, unit=unit or old.unit)
        require(old.value is None or (old.value, old.unit) == (new.value, new.unit))
        self.quantities[name] = new

    def ask(self, name: str, unit: str = "") -> None:
        require(self.quantities[name].value is None and name not in self.goals)
        self.goals.append(name)
        self.quantities[name] = self.quantities[name].but(**({"unit": unit} if unit else {}))

    def relate(self, equation: str, reason: str) -> None:
        self.relations.append(Relation(equation=equation, law=reason, is_catalogued=True))

    def apply(self, key: str, aside: str = "", **names: str) -> None:
        """A law of the catalogue, about these quantities."""
        law = next(law for law in catalogue().laws if law.key == key)
        equation = " = ".join(as_text(side, names) for side in law.equation.sides)
        self.relate(equation, f"{law.name}, {aside}" if aside else law.name)

    def posed(self, rounding: Rounding) -> System:
        """All the relations must hold. The working then has only those that lead to the goals."""
        require(len(self.quantities) <= _MOST_QUANTITIES and len(self.relations) <= _MOST_RELATIONS)
        require(0 < len(self.goals) <= 8)
        whole = Situation(
            quantities=tuple(self.quantities.values()),
            relations=tuple(self.relations),
            goals=tuple(self.goals),
            assumptions=(*dict.fromkeys(self.notes),),
        )
        system = pose(whole, rounding, self.guesses)
        require(len(solve(system).solutions) == 1)
        return system
