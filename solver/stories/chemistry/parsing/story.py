"""What a question says, before any law is chosen: its values, whose they are, and its cues."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby

from solver.stories.chemistry.catalogue import QUANTITIES
from solver.stories.chemistry.parsing.grammar import Clause, Stretch, clauses
from solver.stories.chemistry.parsing.tokens import Token
from solver.stories.chemistry.species.atomic_masses import AtomicMasses
from solver.stories.chemistry.species.formulas import Formula
from solver.stories.chemistry.species.reactions import Reaction, Term
from solver.stories.chemistry.species.substances import WATER
from solver.stories.science.measures import Measure, Rounding
from solver.stories.science.problem import listed
from solver.stories.science.units import Unit

# A substance; a part such as "solution" or "acid"; or "" when the question does not say.
Owner = Formula | str
STRANGER = "stranger"  # named in words that are not known, such as "limestone"
EXTENSIVE = ("mass", "amount", "volume", "particles", "atoms")
# These differ from sample to sample. Other quantities are constants of a substance or a reaction.
OF_A_SAMPLE = (
    *EXTENSIVE, "concentration", "mass_concentration", "molality", "mass_fraction", "mole_fraction",
    "pressure", "temperature", "temperature_change", "heat", "ph", "poh", "ions",
)  # fmt: skip


def sentences(tokens: Sequence[Token]) -> list[list[Token]]:
    runs = groupby(tokens, lambda token: token.kind == "stop")
    return [list(run) for is_stop, run in runs if not is_stop]


def background(tokens: Sequence[Token]) -> int:
    """Where the opening sentences end that only set the scene, in unknown words and no values."""
    end = 0
    for sentence in sentences(tokens):
        kinds = [token.kind for token in sentence]
        if kinds.count("unknown") < 3 or {"value", "ask", "reaction"} & set(kinds):
            break
        end += len(sentence) + 1
    return end


def foreground(tokens: Sequence[Token]) -> list[Token]:
    return list(tokens[background(tokens) :])


@dataclass(frozen=True)
class Fact:
    """A value of the question or, with no measure, what it asks for."""

    kind: str
    measure: Measure | None
    owner: Owner
    marks: frozenset[str]  # before, after, from, to, in, total, solution, and the cues beside it
    place: int  # among the tokens
    clause: int

    @property
    def value(self) -> float:
        """In SI units."""
        return self.measure.si if self.measure else 0.0

    @property
    def formula(self) -> Formula | None:
        return self.owner if isinstance(self.owner, Formula) else None

    def as_kind(self, kind: str) -> "Fact":
        return replace(self, kind=kind)


@dataclass(frozen=True)
class ChemistryStory(Stretch):
    givens: tuple[Fact, ...]
    unknown: Fact
    unit: Unit | None
    rounding: Rounding
    guesses: tuple[str, ...]
    masses: AtomicMasses

    @property
    def facts(self) -> tuple[Fact, ...]:
        return (*self.givens, self.unknown)

    @property
    def substances(self) -> list[Formula]:
        """Those named outside any equation, in order."""
        return list(dict.fromkeys(token.formula for token in self.tokens if token.formula))

    @property
    def reactions(self) -> list[Reaction]:
        return [token.reaction for token in self.tokens if token.reaction]

    @property
    def solutes(self) -> list[Formula]:
        return [substance for substance in self.substances if substance != WATER]

    @property
    def terms(self) -> list[Term]:
        return [term for reaction in self.reactions for term in reaction.terms]

    @property
    def mass_numbers(self) -> list[tuple[int, int]]:
        """Each one's place, and its value."""
        return [
            (place, int(token.text.strip("^- ")))
            for place, token in enumerate(self.tokens)
            if token.means("nuclide") and token.text.strip()[-1].isdigit()
        ]

    @cached_property
    def clauses(self) -> list[Clause]:
        return clauses(self.tokens)

    def clause(self, fact: Fact) -> Clause:
        return next(clause for clause in self.clauses if fact.place in clause.places)

    @property
    def asking(self) -> Clause:
        return self.clause(self.unknown)

    def of_kind(self, *kinds: str) -> list[Fact]:
        return [fact for fact in self.facts if fact.kind in kinds]

    def given(self, *kinds: str) -> list[Fact]:
        return [fact for fact in self.givens if fact.kind in kinds]

    def supply(self, solute: Formula) -> float:
        """Its moles, or 0 unless its volume and its concentration are both given."""
        told = {fact.kind: fact.value for fact in self.givens if fact.owner == solute}
        return told.get("volume", 0) * told.get("concentration", 0)

    def only_named(self, formula: Formula) -> bool:
        """Whether the formula is ours: "oxygen" may mean O or O2."""
        return all(token.by_name for token in self.tokens if token.formula == formula)

    def summary(self) -> str:
        """What was understood, for a question that goes unanswered."""

        def words(fact: Fact) -> str:
            quantity = QUANTITIES.get(fact.kind)
            name = quantity.name if quantity else fact.kind.replace("_", " ")
            return name + (f" of ${fact.owner.latex}$" if isinstance(fact.owner, Formula) else "")

        givens = [f"{words(fact)} ${fact.measure.latex}$" for fact in self.givens if fact.measure]
        return f"Find the {words(self.unknown)}" + (f", given {listed(givens)}." if givens else ".")
