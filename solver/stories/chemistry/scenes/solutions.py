"""A solute in a solvent: concentrations of every kind, and colligative properties."""

from solver.stories.chemistry.parsing.story import STRANGER, ChemistryStory, Fact, Owner
from solver.stories.chemistry.plan import Misfit, Plan
from solver.stories.chemistry.scenes.samples import (
    assume_density_of_water,
    contain,
    weigh,
    whole_and_parts,
)
from solver.stories.chemistry.scenes.states import require_no_change
from solver.stories.chemistry.species.formulas import Formula
from solver.stories.chemistry.species.products import may_not_dissolve
from solver.stories.chemistry.species.substances import (
    NON_METALS,
    TABLES,
    WATER,
    acid_protons,
    ions_of,
)
from solver.topics.problem import Problem

_CONCENTRATIONS = ("concentration", "mass_concentration", "molality", "mole_fraction")
_POINTS = ("freezing_point", "freezing_constant", "boiling_point", "boiling_constant")
_COLLIGATIVE = (*_POINTS, "freezing_depression", "boiling_elevation", "osmotic_pressure")
_OF_THE_WHOLE = (*_COLLIGATIVE, "particles_per_unit", "gas_constant", "temperature")


def solution(story: ChemistryStory) -> Problem | None:
    colligative = bool(story.of_kind(*_COLLIGATIVE))
    is_told = story.of_kind(*_CONCENTRATIONS) or story.says("solution", "dissolve", "solvent")
    if not (colligative or is_told or _is_a_share_of_water(story)):
        return None
    if story.reactions or not story.givens:
        return None
    plan = Plan(story, "dissolve", "add", "mix", "produce", "dilute", "strong", "saturated")
    require_no_change(story)
    _require_one_solution(story)
    solvent = _solvent(story)
    solute, parts = whole_and_parts([other for other in story.substances if other != solvent])
    solute = solute or "solute"
    is_only_added = story.says("add", "placing") and not story.says("dissolve", "solution")
    if is_only_added and isinstance(solute, Formula) and may_not_dissolve(solute):
        raise Misfit(f"${solute.latex}$ does not simply dissolve in water.")
    for fact in story.facts:
        if fact.kind in ("freezing_point", "boiling_point"):
            if not fact.measure and _is_of_the_solvent(story, fact, solvent):
                raise Misfit("I can find that for the solution. The pure solvent's is in a table.")
            is_pure = fact.owner in (solvent, "solvent") and "solution" not in fact.marks
            plan.put(fact, solvent if is_pure and fact.measure else "solution")
        elif fact.kind in _OF_THE_WHOLE:
            plan.offer(fact)
        elif fact.owner in parts:
            if fact.kind == "concentration" and not parts[fact.owner][0].charge:
                raise Misfit("That element is not dissolved as itself. Which ion is meant?")
            plan.put(fact, parts[fact.owner][0])
        else:
            _place(plan, fact, solute, solvent)
    weigh(plan, solute)
    plan.use("dissolved", "solvent", X=solute, solvent=solvent)
    plan.use("sample", "pure", X=solvent)
    plan.use("pure", X=solute)
    if solvent == WATER:
        assume_density_of_water(plan)
    for part, count in parts.values():
        contain(plan, solute, part, count)
        plan.use("dissolved", "dissociated", X=solute, part=part, each=f"{part} in {solute}")
        plan.use("dissolved", X=part)
    is_by_mass = story.says("by_mass") or story.of_kind("density")
    if story.of_kind("mass_fraction") and story.of_kind("volume") and not is_by_mass:
        raise Misfit("I can't tell whether that percentage is by mass or by volume.")
    if colligative:
        _colligative(plan, solute, solvent)
    return plan.pose()


def _require_one_solution(story: ChemistryStory) -> None:
    """A stock is not what is made from it, and an acid is not an alkali."""
    if story.says("add", "mix") and any(
        {"to", "solution"} <= fact.marks and not fact.marks & {"make", "produce"}
        for fact in story.givens
    ):
        raise Misfit("I need to know what is in that solution already.")
    if story.says("acid") and story.says("base"):
        raise Misfit("I can't tell which value belongs to the acid and which to the base.")
    strengths = story.given("concentration")
    is_diluted = any(token.means("dilute") and token.text != "dilute" for token in story.tokens)
    is_apart = any(
        story.clause(strength).says("stock")
        and story.clause(volume) != story.clause(strength)
        and "solution" in volume.marks
        for strength in strengths
        for volume in story.of_kind("volume")
    )
    if strengths and (is_diluted or is_apart):
        raise Misfit("I need to know how far it is diluted.")


def _is_of_the_solvent(story: ChemistryStory, fact: Fact, solvent: Owner) -> bool:
    """As opposed to "water containing 2 mol of urea", which is the solution."""
    return fact.owner == "solvent" or (fact.owner == solvent and story.clause(fact).has("pure"))


def _is_a_share_of_water(story: ChemistryStory) -> bool:
    """As in "10 g of NaCl in 90 g of water", and any ppm in water."""
    holds = any(fact.owner == WATER and fact.marks & {"in", "to"} for fact in story.givens)
    trace = WATER in story.substances and any("ppm" in token.text for token in story.tokens)
    foreign = any(substance.atoms.keys() - {"H", "O"} for substance in story.substances)
    return trace or (holds and foreign and bool(story.of_kind("mass_fraction")))


def _solvent(story: ChemistryStory) -> Owner:
    liquids = [found for found in story.substances if found.text in TABLES["solvents"]]
    for fact in story.facts:
        holds = "in" in fact.marks and "solution" not in fact.marks
        dissolved = any(other.owner == fact.owner for other in story.of_kind(*_CONCENTRATIONS))
        if fact.owner in liquids and holds and not dissolved:
            return fact.owner
    for before, token in zip(story.tokens, story.tokens[1:], strict=False):
        if before.means("in") and token.formula in liquids:
            return token.formula or ""
    aqueous = WATER in liquids or story.has("aqueous", "aq")
    return WATER if aqueous else "solvent"


def _place(plan: Plan, fact: Fact, solute: Owner, solvent: Owner) -> None:
    story = plan.story
    kind = "molar_mass" if fact.kind in ("molecular_mass", "relative_mass") else fact.kind
    of_solvent = fact.owner in (solvent, "solvent") and "solution" not in fact.marks
    of_solution = "solution" in fact.marks or "total" in fact.marks
    if fact.owner == STRANGER and kind in ("mass", "amount"):
        of_solvent = "in" in fact.marks and solvent == "solvent" and story.says("dissolve")
        of_solution = of_solution or (isinstance(solute, Formula) and not of_solvent)
    if of_solvent and fact.owner != "solvent" and kind in {*_CONCENTRATIONS} - {"mole_fraction"}:
        raise Misfit
    if kind == "volume" and of_solvent:
        is_told = any(f.measure and f.clause < fact.clause for f in story.of_kind("concentration"))
        if fact.measure and is_told and not story.says("dissolve", "add"):
            raise Misfit("That is a volume of solvent. I need the volume of the solution.")
        plan.put(fact, solvent)
        if fact.measure and len(story.of_kind("volume")) == 1:
            plan.put(fact, "solution")
            plan.doubt(kind, "solution", "I took the solution to have the volume of its solvent.")
        elif not fact.measure and story.of_kind("concentration"):
            plan.put(fact, "solution")
            plan.guesses.append("I took the solution to have the volume of its solvent.")
    elif of_solvent:
        plan.put(fact, solvent, kind)
    elif kind in ("volume", "density"):
        pure = fact.owner == solute and not of_solution and len(story.of_kind("volume")) > 1
        plan.put(fact, solute if pure else "solution")
    elif kind in ("atoms", "particles") and fact.owner != solute:
        raise Misfit("A solution has several kinds of particle. Which should I count?")
    elif kind == "mass" and (
        of_solution or _has_percentage(story, fact) or _weighs_it_all(story, fact)
    ):
        plan.put(fact, "solution")
    else:
        plan.put(fact, solute, kind)


def _weighs_it_all(story: ChemistryStory, fact: Fact) -> bool:
    """As in "the mass of 500 mL of 2 M NaCl", which is not the mass of the NaCl in it."""
    volumes = [volume.place for volume in story.given("volume")]
    if story.tokens[fact.place].text in ("weigh", "weighs") and not fact.measure:
        return any(place in story.clause(fact).places for place in volumes)
    return (
        not fact.measure and fact.place + 2 in volumes and story.tokens[fact.place + 1].means("of")
    )


def _has_percentage(story: ChemistryStory, fact: Fact) -> bool:
    """As in "50 g of 37% HCl", which is a mass of solution."""
    near = (f for f in story.given("mass_fraction") if 0 < f.place - fact.place <= 3)
    return any(other.clause == fact.clause and "in" not in other.marks for other in near)


def _colligative(plan: Plan, solute: Owner, solvent: Owner) -> None:
    plan.use("colligative", X=solute, solvent=solvent)
    named = solvent if isinstance(solvent, Formula) else WATER
    for kind, value in zip(_POINTS, TABLES["solvents"][named.text], strict=True):
        owner = solvent if kind.endswith("point") else ""
        plan.look_up(kind, owner, value, f"for ${named.latex}$")
        if named != solvent and all(f.owner == "solution" for f in plan.story.given(kind)):
            plan.doubt(kind, owner, "I took the solvent to be water.")
    if plan.story.of_kind("particles_per_unit"):
        return
    if isinstance(solute, Formula) and (ions := ions_of(solute)):
        plan.look_up("particles_per_unit", "", sum(ions.values()), "the ions in the formula")
        if not plan.story.says("strong"):
            plan.guesses.append("I took the solute to dissociate completely.")
    elif isinstance(solute, Formula) and (
        acid_protons(solute) or not set(solute.atoms) <= NON_METALS
    ):
        raise Misfit("I need the van 't Hoff factor of this solute.")
    else:
        plan.look_up("particles_per_unit", "", 1, "a nonelectrolyte")
        if not isinstance(solute, Formula) and not plan.story.has_part("electrolyte"):
            plan.guesses.append("I took the solute to be a nonelectrolyte.")
