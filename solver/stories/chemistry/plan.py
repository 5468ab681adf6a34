"""Collects the laws and values of one reading of a question, for the search to chain."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from fractions import Fraction

from solver.errors import Unsolved
from solver.stories.chemistry.belonging.bystanders import is_of_a_larger_whole
from solver.stories.chemistry.belonging.moments import fits_its_moment
from solver.stories.chemistry.catalogue import CONSTANTS, QUANTITIES, cast, laws_under, variable
from solver.stories.chemistry.parsing.story import (
    OF_A_SAMPLE,
    ChemistryStory,
    Fact,
    Owner,
    foreground,
)
from solver.stories.chemistry.species.atomic_masses import SCHOOL_ROUNDING
from solver.stories.chemistry.species.formulas import Formula, atomic_mass, known
from solver.stories.chemistry.species.substances import has_nature, may_be_called
from solver.stories.science.calculation import cancelling
from solver.stories.science.formula import parse_equation
from solver.stories.science.laws import Law, Variable, make_law
from solver.stories.science.measures import Measure
from solver.stories.science.problem import LawProblem, pose
from solver.stories.science.search import Known
from solver.stories.science.unit_grammar import unit
from solver.stories.science.units import Unit

_ALWAYS_HARMLESS = {"make", "by_mass", "standard_state"}
_NATURES = ("acid", "base", "salt", "metal", "solid", "liquid", "solute")
_ONE_MASS = ("molar_mass", "molecular_mass", "relative_mass")


class Misfit(Unsolved):
    """The question is not of this scene after all."""

    def __init__(self, reason: str = "I can't tell which laws apply here.") -> None:
        super().__init__(reason, understood=0.55)


class Plan:
    OWN_TABLE = "I used my own table, and your book's values may differ a little."

    def __init__(self, story: ChemistryStory, *cues: str) -> None:
        """`cues` are all that the scene accounts for."""
        cues += ("empty",) * story.says("placing")
        for token in foreground(story.tokens):
            if token.kind == "cue" and not token.means(*cues, *_ALWAYS_HARMLESS):
                raise Misfit(f"I can't tell how “{token.text}” affects this problem.")
        self.story = story
        self.laws: list[Law] = []
        self.knowns: list[Known] = []
        self.notes: list[str] = []
        self.guesses = list(story.guesses)
        self.unknown = variable("mass")
        self.reactants: Collection[Owner] = ()
        self._doubts: dict[Variable, str] = {}
        self._letters: dict[str, Variable] = {}
        self._formulas: dict[str, Formula] = {}

    def use(self, *conditions: str, **roles: Owner) -> None:
        """Bring in the laws that hold under these conditions, about whoever plays their roles."""
        self._formulas |= {str(o): o for o in roles.values() if isinstance(o, Formula)}
        for law in laws_under(frozenset(conditions)):
            if (bound := cast(law, roles)) not in self.laws:
                self.laws.append(bound)

    def letter(self, of: str | Variable, owner: Owner = "", times: Fraction | int = 1) -> str:
        """What stands for a variable, or for a multiple of it, in an equation for `write`."""
        meant = variable(of, owner) if isinstance(of, str) else of
        name = f"x{len(self._letters)}"
        name = next((name for name, other in self._letters.items() if other == meant), name)
        self._letters[name] = meant
        return name if times == 1 else f"{float(times):g} {name}"

    def write(self, name: str, equation: str, concept: str = "", *, plain: bool = False) -> None:
        """A law whose number of terms depends on the question."""
        letters = {letter: self._letters[letter] for letter in parse_equation(equation).names()}
        law = make_law(name.lower().replace(" ", "_"), name, equation, letters)
        self.laws.append(replace(law, plain_numbers=plain, concept=concept))

    def add_up(self, name: str, total: str, terms: Iterable[str], concept: str) -> None:
        self.write(name, f"{total} = {' + '.join(terms)}", concept)

    def offer(self, fact: Fact, owner: Owner = "", kind: str = "") -> None:
        """As `put`, where a temperature may be only a condition."""
        self.put(fact, owner, kind, needed=fact.kind != "temperature")

    def put(self, fact: Fact, owner: Owner = "", kind: str = "", *, needed: bool = True) -> None:
        """Say what a fact is the value of. A second call for one fact offers another reading.

        One that is not `needed` may be only a condition, such as the temperature of a solution.
        """
        if (kind or fact.kind) not in QUANTITIES:
            raise Misfit
        target = variable(kind or fact.kind, owner)
        self._require_the_moment(fact, owner, kind or fact.kind)
        self._require_contents(fact)
        if isinstance(owner, Formula):
            self._formulas[str(owner)] = owner
            self._require_one_thing(fact, owner)
        if fact.measure is None:
            self._require_whose_is_asked(fact, owner)
            self.unknown = target
            return
        if fact.kind == "gas_constant" and not kind:
            self.put(fact, "", "gas_constant_in_litres")
        for other in self.knowns:
            if other.variable == target and other.source is not None:
                if other.measure == fact.measure:
                    return
                raise Misfit(f"I found two values for the {target.words}.")
        self.knowns.append(Known(target, fact.measure, looked_up=not needed, source=fact.place))

    def _require_the_moment(self, fact: Fact, owner: Owner, kind: str) -> None:
        """The words about when a value holds must agree with the part that the scene gives it."""
        if kind not in OF_A_SAMPLE or kind in ("temperature_change", "heat"):
            return
        is_a_step = owner in ("before", "after") or fact.marks & {"rise", "fall"}
        if "by" in fact.marks and is_a_step and owner not in ("water", "change"):
            raise Misfit("I need the new value, not the size of the change.")
        if not fits_its_moment(self.story, fact, owner, self.reactants):
            raise Misfit("I can't tell which values are from before the change and which after.")

    def _require_whose_is_asked(self, fact: Fact, owner: Owner) -> None:
        """A question that says whose value it wants must not get that of something else."""
        if fact.kind not in OF_A_SAMPLE or fact.kind in ("temperature", "heat"):
            return
        solutes = [s for s in self.story.solutes if not s.charge]
        measured = [given.owner for given in self.story.given(*OF_A_SAMPLE)]
        solutes = [solute for solute in solutes if solute in measured] or solutes
        meant = [owner] if isinstance(owner, Formula) else solutes
        if "total" in fact.marks and isinstance(owner, Formula) and fact.owner != owner:
            fits = len(solutes) < 2
        elif fact.owner == owner or owner in ("acid", "base", "excess", "product obtained"):
            fits = True
        elif fact.owner in ("acid", "base", "salt"):
            fits = all(has_nature(str(fact.owner), formula) for formula in meant)
        elif isinstance(fact.owner, Formula) and fact.kind in ("ph", "poh"):
            fits = all(fact.owner.same_atoms(f) for f in meant) or self.story.says("buffer")
        else:
            fits = True
        if not fits:
            raise Misfit("The values here belong to something other than what is asked about.")

    def _require_contents(self, fact: Fact) -> None:
        """A gas fills its vessel. A liquid need not, and a vessel has a mass of its own."""
        story = self.story
        if "vessel" not in fact.marks or fact.kind not in ("mass", "volume", "heat"):
            return
        if fact.kind != "volume":
            raise Misfit(
                "I can't tell how much of that is the container's, and how much its contents'."
            )
        is_gas = story.of_kind("pressure") or story.says(
            "gas", "stp", "rtp", "equilibrium", "same_pressure"
        )
        if is_gas or story.has_part("fill", "volumetric"):
            return
        if not (fact.measure and story.at(fact.place + 2).means("of")):
            raise Misfit("That is the size of the container. I need the volume of what is in it.")
        self.guesses.append("I took the container to be full.")

    def _require_one_thing(self, fact: Fact, formula: Formula) -> None:
        """A mass of "the compound", or of vinegar, is not a mass of whatever is named elsewhere."""
        is_its_mass = fact.kind == "molar_mass" and fact.measure and formula.atoms
        if is_its_mass and abs(1000 * fact.value / formula.molar_mass - 1) > SCHOOL_ROUNDING:
            raise Misfit(f"That is not the molar mass of ${formula.latex}$. Check the value.")
        if isinstance(fact.owner, Formula):
            return
        fits = fact.owner not in _NATURES or has_nature(fact.owner, formula)
        if fact.kind in ("mass", "amount", "particles", "atoms"):
            beside = [token.text for token in self.story.tokens[fact.place : fact.place + 4]]
            fits = fits and may_be_called(fact.owner, formula) and "vinegar" not in beside
        if fact.kind in ("mass", "amount", "volume", "molar_mass"):
            fits = fits and not is_of_a_larger_whole(self.story, fact, formula)
        if not fits:
            raise Misfit(f"I can't tell how much of that is ${formula.latex}$.")

    def excuse(self, *kinds: str) -> None:
        """The values of these kinds that have been put turn out not to matter."""
        self.knowns = [
            replace(known, looked_up=True) if known.variable.quantity.key in kinds else known
            for known in self.knowns
        ]

    def look_up(
        self, kind: str, owner: Owner, value: float, note: str = "", *, written: str | None = None
    ) -> None:
        target = variable(kind, owner)
        measure = Measure(value, target.quantity.unit if written is None else unit(written))
        self.knowns.append(Known(target, measure, looked_up=True, note=note))

    def doubt(self, kind: str, owner: Owner, guess: str) -> None:
        """A guess that counts only if the answer depends on this variable."""
        self._doubts[variable(kind, owner)] = guess

    def pose(self) -> LawProblem:
        wanted = self.story.unit
        problem = self.pose_for(self.unknown, self.knowns, wanted)
        of_heat = problem.unknown.quantity.key in ("heat", "heat_released")
        told = of_heat and self.story.says("absorb", "release")
        if told and problem.value < 0:
            raise Misfit("By these values, the heat goes the other way.")
        if wanted is None and (natural := _natural_unit(problem)):
            return replace(problem, unit=natural, unit_required=False)
        return problem

    def pose_for(
        self, unknown: Variable, knowns: list[Known], wanted: Unit | None = None
    ) -> LawProblem:
        given = {known.variable for known in knowns if known.source is not None}
        if unknown in given:
            raise Misfit(f"The {unknown.words} seems to be both given and asked for.")
        laws, looked_up = self._masses(unknown, alone=not given)
        offered = [*knowns, *looked_up, *CONSTANTS]
        knowns = [k for k in offered if k.source is not None or k.variable not in given]
        problem = pose(
            [*self.laws, *laws],
            knowns,
            unknown,
            unit=wanted,
            rounding=self.story.rounding,
            notes=self.notes,
        )
        used = {v for link in problem.route.links for v in link.law.variables.values()}
        doubts = [guess for doubted, guess in self._doubts.items() if doubted in used]
        if idle := next(cancelling(problem.route), None):
            if self.story.says("add", "dilute", "mix", "evaporate"):
                raise Misfit(
                    f"I can't see what part ${idle.measure.latex}$ plays, so I won't guess."
                )
            doubts.append(f"I took it that ${idle.measure.latex}$ does not affect the answer.")
        return replace(problem, guesses=tuple(dict.fromkeys([*self.guesses, *doubts])))

    def _masses(self, unknown: Variable, *, alone: bool) -> tuple[list[Law], list[Known]]:
        """The molar mass of each formula, as a sum over its atoms."""
        laws, atoms = [], {}
        for text, formula in self._formulas.items():
            asked = unknown.owner == text and unknown.quantity.key in _ONE_MASS
            total = unknown if asked else variable("molar_mass", formula)
            if formula.text == formula.element and not asked:
                atoms[total] = formula.element
            elif formula.atoms:
                each = replace(variable("atomic_mass").quantity, unit=total.quantity.unit)
                parts = {
                    s: replace(variable("atomic_mass", known(s)), quantity=each)
                    for s in formula.atoms
                }
                terms = " + ".join(
                    f"{n} {s}_" if n > 1 else f"{s}_" for s, n in formula.atoms.items()
                )
                names = {"M": total} | {f"{symbol}_": part for symbol, part in parts.items()}
                law = make_law("molar_mass", "Adding atomic masses", f"M = {terms}", names)
                if asked or unknown.quantity.key not in _ONE_MASS[1:]:
                    laws.append(replace(law, concept="molar mass", finds=("M",)))
                    atoms |= {part: symbol for symbol, part in parts.items()}
        # With nothing else given, the table's five figures set the precision of the answer.
        exact = not (alone and unknown.quantity.key in _ONE_MASS)
        given = dict(self.story.masses.given)
        return laws, [
            Known(v, Measure(given[symbol], v.quantity.unit), looked_up=True)
            if symbol in given
            else Known(v, _tabled(symbol, v), looked_up=exact)
            for v, symbol in atoms.items()
        ]


def _tabled(symbol: str, target: Variable) -> Measure:
    mass = atomic_mass(symbol)
    return Measure(mass, target.quantity.unit, 5 if mass > 10 else None)


def _natural_unit(problem: LawProblem) -> Unit | None:
    """The unit in which the question itself gives such values."""
    own = problem.unknown.quantity.unit
    givens = [known for known in problem.route.knowns if known.source is not None]
    units = [known.measure.unit for known in givens]
    clocks = [p for u in units for p in u.parts if p.base.dimension == unit("s").dimension]
    if clocks and "second" in [part.name for part in own.parts]:
        parts = [replace(clocks[0], power=p.power) if p.name == "second" else p for p in own.parts]
        return Unit(tuple(parts))
    in_joules = any(part.name == "joule" and not part.prefix for u in units for part in u.parts)
    if own == unit("J") and not in_joules and abs(problem.value) >= 10_000:
        return unit("kJ")
    alike = [written for written in units if own and written and written.dimension == own.dimension]
    if problem.unknown.quantity.key in ("enthalpy", "free_energy", "activation_energy"):
        return None
    return alike[0] if alike else None
