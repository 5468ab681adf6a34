"""The heat of a reaction, measured by what it warms: a calorimeter, or its own solutions."""

from solver.stories.chemistry.parsing.story import ChemistryStory
from solver.stories.chemistry.plan import Misfit, Plan
from solver.stories.chemistry.scenes.heat import put_temperatures
from solver.stories.chemistry.species.formulas import Formula
from solver.stories.chemistry.species.substances import (
    HYDROXIDE,
    TABLES,
    WATER,
    acid_protons,
    ions_of,
)
from solver.topics.problem import Problem

_CUES = ("rise", "change", "release", "produce", "react")
_NO_LOSS = "No heat is lost to the surroundings."


def bomb(story: ChemistryStory) -> Problem | None:
    """The heat depends on the calorimeter and its water, whatever was burned in it."""
    if story.unknown.kind != "heat" or not (story.of_kind("heat_capacity") and story.says("burn")):
        return None
    plan = Plan(story, *_CUES, "burn", "excess")
    water = [fact for fact in story.givens if fact.owner == WATER and fact.kind == "mass"]
    if story.tokens[story.unknown.place + 1].text.startswith("per") or story.of_kind("enthalpy"):
        raise Misfit
    if water:
        plan.guesses.append("I took the calorimeter's heat capacity to leave out its water.")
        plan.look_up("specific_heat", WATER, TABLES["specific_heats"]["H2O"], "for water")
    for fact in story.givens:
        if fact.kind == "heat_capacity":
            plan.put(fact)
        elif fact in water or fact.kind == "specific_heat":
            plan.put(fact, WATER)
        elif fact.kind not in ("temperature", "temperature_change"):
            plan.put(fact, "fuel", needed=fact.kind != "mass")
    plan.put(story.unknown, "", "heat_released")
    put_temperatures(plan, WATER)
    plan.use("bomb_in_water" if water else "bomb", X=WATER)
    plan.notes.append(_NO_LOSS)
    return plan.pose()


def two_solutions(story: ChemistryStory) -> Problem | None:
    sizes = story.given("mass", "volume")
    solutes = [fact.formula for fact in sizes if fact.formula]
    if (
        story.unknown.kind not in ("heat", "enthalpy")
        or len(set(solutes) - {WATER}) != 2
        or solutes[2:]
    ):
        return None
    if len(story.of_kind("concentration")) != 2 or len({size.kind for size in sizes}) != 1:
        return None
    plan = Plan(story, *_CUES, "add", "mix", "neutralise", "same_temperature")
    kind, per_mole = sizes[0].kind, story.unknown.kind == "enthalpy"
    for fact in story.givens:
        if fact in sizes or fact.kind == "concentration":
            plan.put(fact, fact.owner, needed=fact in sizes)
        elif fact.kind not in ("temperature", "temperature_change"):
            plan.put(fact, "mixture")
    parts = [plan.letter(kind, solute) for solute in solutes]
    plan.add_up("The two solutions together", plan.letter(kind, "mixture"), parts, "calorimetry")
    plan.look_up("density", "mixture", 1, "as for water", written="g/mL")
    plan.look_up("specific_heat", "mixture", TABLES["specific_heats"]["H2O"], "as for water")
    for of_water in {"density", "specific_heat"} - {fact.kind for fact in story.givens}:
        plan.doubt(of_water, "mixture", "I took the solutions to warm as water does.")
    put_temperatures(plan, WATER)
    plan.use("warmed", "calorimeter", "pure", X="mixture")
    plan.put(story.unknown, "", "enthalpy" if per_mole else "heat_released")
    if per_mole:
        _per_mole_of_water(plan, solutes)
    plan.notes.append(_NO_LOSS)
    return plan.pose()


def _per_mole_of_water(plan: Plan, solutes: list[Formula]) -> None:
    acid, base = sorted(solutes, key=acid_protons, reverse=True)
    if acid_protons(acid) != 1 or ions_of(base).get(HYDROXIDE) != 1:
        raise Misfit("I can't tell whether that enthalpy is for one mole or for the equation.")

    limiting = min(solutes, key=plan.story.supply)
    plan.use("dissolved", "molar_heat", X=limiting, solution=limiting)
