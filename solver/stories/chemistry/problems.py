"""The kinds of chemistry problem that are not a chain of laws."""

from dataclasses import dataclass
from fractions import Fraction

from solver.answer import Situation
from solver.stories.chemistry.catalogue import variable
from solver.stories.chemistry.species.atomic_masses import AtomicMasses
from solver.stories.chemistry.species.formulas import Formula
from solver.stories.chemistry.species.reactions import Reaction, in_solution
from solver.stories.science.describing import described
from solver.stories.science.measures import Measure, Rounding
from solver.stories.science.problem import LawProblem, describe, describe_knowns, listed
from solver.stories.science.search import Route
from solver.topics.problem import Problem


@dataclass(frozen=True)
class Balance(Problem):
    reaction: Reaction
    medium: str | None = None  # acidic or basic, when the solution may supply H and O
    half: bool = False  # a half-reaction, which has electrons in it

    def statement(self) -> str:
        skeleton = self.reaction.with_coefficients([1] * len(self.reaction.terms))
        where = f" in {self.medium} solution" if self.medium else ""
        return f"Balance {'the half-reaction ' * self.half}${skeleton.latex}${where}."

    def completed(self) -> Reaction:
        if not (self.medium or self.half):
            return self.reaction
        return in_solution(self.reaction, self.medium, half=self.half)


@dataclass(frozen=True)
class Supply:
    """How much there is of one reactant, and how that follows from the givens."""

    formula: Formula
    coefficient: Fraction
    route: Route
    moles: Measure

    @property
    def portions(self) -> float:
        """How many times over the reaction could run on this reactant."""
        return self.moles.value / float(self.coefficient)


@dataclass(frozen=True)
class Limited(Problem):
    """Several reactants are given. With no `outcome`, the question is only which runs out."""

    reaction: Reaction
    supplies: tuple[Supply, ...]
    outcome: LawProblem | None

    def statement(self) -> str:
        knowns = [known for supply in self.supplies for known in supply.route.knowns]
        goal = "the limiting reactant"
        if outcome := self.outcome:
            found = {variable("amount", supply.formula) for supply in self.supplies}
            knowns += [known for known in outcome.route.knowns if known.variable not in found]
            unit = f"in ${outcome.unit.latex}$" if outcome.unit else ""
            goal = " ".join(
                filter(None, [describe(outcome.unknown), unit, outcome.rounding.describe()])
            )
        told = [
            known for known in dict.fromkeys(knowns) if known.variable.quantity.key != "coefficient"
        ]
        return f"Find {goal} in ${self.reaction.latex}$, given {describe_knowns(told)}."

    def situation(self) -> Situation | None:
        """Only the givens, since a mended one could make another reactant the limiting one."""
        knowns = [k for supply in self.supplies for k in supply.route.knowns if not k.looked_up]
        return described(knowns, [], [], {}, self.guesses, Rounding())


@dataclass(frozen=True)
class PercentComposition(Problem):
    formula: Formula
    rounding: Rounding
    masses: AtomicMasses

    def statement(self) -> str:
        start = f"Find the percentage by mass of each element in ${self.formula.latex}$"
        return f"{start} {self.rounding.describe()}".strip() + "." + self.masses.describe()


@dataclass(frozen=True)
class FindFormula(Problem):
    """The empirical formula or, with a molar mass, the molecular one."""

    shares: tuple[tuple[str, Measure], ...]  # of each element: percentages, masses or moles
    molar_mass: Measure | None
    masses: AtomicMasses
    burnt: str = ""  # what its combustion gave, when the shares were worked out from that

    def statement(self) -> str:
        parts = listed([f"${share.latex}$ of {symbol}" for symbol, share in self.shares])
        parts = self.burnt or parts
        kind = "molecular" if self.molar_mass else "empirical"
        mass = f", and a molar mass of ${self.molar_mass.latex}$" if self.molar_mass else ""
        return f"Find the {kind} formula of a compound with {parts}{mass}.{self.masses.describe()}"
