"""A solution that is diluted, or mixed with another of the same solute."""

from solver.stories.chemistry.parsing.story import ChemistryStory, Fact
from solver.stories.chemistry.plan import Misfit, Plan
from solver.stories.chemistry.scenes.states import mirrored, sort_states
from solver.stories.chemistry.species.substances import WATER
from solver.stories.science.calculation import Impossible
from solver.topics.problem import Problem

_CUES = ("dilute", "add", "mix", "produce", "change", "fall", "evaporate")


def dilution(story: ChemistryStory) -> Problem | None:
    concentrations, volumes = story.of_kind("concentration"), story.of_kind("volume")
    if len(concentrations) + len(volumes) != len(story.facts) or len(concentrations) < 2:
        return None
    if story.solutes[1:] or story.reactions or (story.says("acid") and story.says("base")):
        return None
    plan = Plan(story, *_CUES)
    is_told = story.says(*_CUES, "make", "before", "after", "to")
    if story.unknown.kind == "concentration" and not is_told:
        raise Misfit("I can't tell that anything is diluted.")
    if story.says("evaporate"):
        states = _evaporated(story, volumes)
    elif len(concentrations) == 3 and len(volumes) == 2:
        return _blend(plan, concentrations, volumes)
    elif len(concentrations) != 2 or len(volumes) != 2:
        return None
    elif waters := [volume for volume in volumes if _is_of_water(story, volume, volumes)]:
        plan.notes.append("The volumes are taken to add.")
        stock = next(volume for volume in volumes if volume != waters[0])
        states = _around_water(stock, concentrations) | {waters[0]: "water"}
    else:
        states = _made_up(story, volumes)
    for fact, state in states.items():
        plan.put(fact, state)
    plan.use("diluted")
    return plan.pose()


def _made_up(story: ChemistryStory, volumes: list[Fact]) -> dict[Fact, str]:
    is_made_up = story.says("dilute", "make", "total") or any("after" in v.marks for v in volumes)
    if story.says("add", "mix", "placing") and not (is_made_up or story.has_part("mark")):
        raise Misfit("I need to know what is added, and the volume that it makes.")
    states, settled = sort_states(story.facts)
    if not settled:
        raise Misfit("I can't tell which volume goes with which concentration.")
    if _is_weakening(states):
        return states
    if story.says("before", "after", "dilute", "add"):
        raise Impossible("Diluting cannot make a solution stronger or smaller. Check the values.")
    return mirrored(states)


def _evaporated(story: ChemistryStory, volumes: list[Fact]) -> dict[Fact, str]:
    states, settled = sort_states(story.facts)
    last = next(volume for volume in volumes if states[volume] == "after")
    if not (settled and last.marks & {"to", "after"}) or last.owner == WATER:
        raise Misfit("I need the volume that is left, not the volume that has gone.")
    if _is_weakening(states):
        raise Impossible("Evaporating cannot make a solution weaker or larger. Check the values.")
    return states


def _is_of_water(story: ChemistryStory, volume: Fact, volumes: list[Fact]) -> bool:
    """Water that is added, as opposed to the volume that the solution is made up to."""
    if volume.marks & {"total", "after"} or {"dilute", "to"} <= volume.marks:
        return False
    if volume.owner in (WATER, "solvent", "liquid") or "by" in volume.marks:
        return True
    if "dilute" in volume.marks and story.tokens[volume.place - 1].text == "with":
        return not volume.owner
    # "I add 50 mL to 100 mL of a solution" can only add solvent.
    is_unnamed = not volume.owner and not any(other.owner == WATER for other in volumes)
    return is_unnamed and volume.marks & {"add", "to"} == {"add"}


def _around_water(volume: Fact, concentrations: list[Fact]) -> dict[Fact, str]:
    first, second = concentrations
    if second.measure is None:
        swapped = "before" in second.marks or "after" in first.marks
    else:
        swapped = first.value < second.value
    before, after = (second, first) if swapped else (first, second)
    is_next = 0 < after.place - volume.place <= 3 and after.clause == volume.clause
    is_made = {"dilute", "make"} & volume.marks and volume.marks & {"to", "add"} == {"to"}
    is_said = volume.marks & {"total", "after"} or (is_made and before.clause != volume.clause)
    final = is_said or (after.measure and is_next)
    return {before: "before", after: "after", volume: "after" if final else "before"}


def _is_weakening(states: dict[Fact, str]) -> bool:
    values = {(fact.kind, state): fact.value for fact, state in states.items()}
    if values["concentration", "before"] and values["concentration", "after"]:
        return values["concentration", "before"] >= values["concentration", "after"]
    return values["volume", "before"] <= values["volume", "after"]


def _blend(plan: Plan, concentrations: list[Fact], volumes: list[Fact]) -> Problem:
    if concentrations[-1].measure or not plan.story.says("mix", "add"):
        raise Misfit
    for state, volume, concentration in zip(
        ("before", "after"), volumes, concentrations, strict=False
    ):
        if abs(volume.place - concentration.place) > 3:
            raise Misfit("I can't tell which volume goes with which concentration.")
        plan.put(volume, state)
        plan.put(concentration, state)
    plan.put(concentrations[-1], "mixture")
    plan.use("blended")
    plan.notes.append("The volumes are taken to add.")
    return plan.pose()
