"""A gas that changes state, mixes, is collected over water, effuses or dissolves."""

from collections.abc import Sequence
from dataclasses import replace

from solver.errors import Mismatch
from solver.stories.chemistry.parsing.story import ChemistryStory, Fact, Owner
from solver.stories.chemistry.plan import Misfit, Plan
from solver.stories.chemistry.scenes.samples import is_condensed, is_gas
from solver.stories.chemistry.scenes.states import put_change, require_the_direction, sort_states
from solver.stories.chemistry.species.substances import WATER
from solver.stories.science.measures import Measure
from solver.stories.science.unit_grammar import unit
from solver.topics.problem import Problem

_HELD = {"pressure": "same_pressure", "temperature": "same_temperature", "volume": "same_volume"}
_CHANGES = {
    "pressure_volume", "temperature_volume", "pressure_temperature", "amount_volume",
    "pressure_temperature_volume",
}  # fmt: skip
_STP = {"temperature": Measure(273.15, unit("K")), "pressure": Measure(1, unit("atm"))}


def gas_change(story: ChemistryStory) -> Problem | None:
    facts = [*story.facts, *_at_stp(story)]
    kinds = [kind for kind in ("amount", *_HELD) if sum(f.kind == kind for f in facts) > 1]
    if story.unknown.kind not in kinds or len(story.substances) > 1 or story.reactions:
        return None
    changing = [kind for kind in ("amount", "pressure", "temperature", "volume") if kind in kinds]
    if "_".join(changing) not in _CHANGES or not all(is_gas(story, s) for s in story.substances):
        return None
    if not (story.substances or story.says("gas", "same_pressure") or "pressure" in changing):
        return None
    if is_condensed(story):
        raise Mismatch("The gas laws hold only for a gas.")
    steady = [_HELD[kind] for kind in _HELD if kind not in changing]
    steady += ["same_conditions"] * (changing == ["amount", "volume"])
    plan = Plan(story, "change", "rise", "fall", "stp", "produce", *steady)
    states, settled = sort_states([fact for fact in facts if fact.kind in changing])
    require_the_direction(story, states)
    _require_one_change(story, changing)
    if not settled:
        raise Misfit("I can't tell which values are from before the change and which after.")
    for fact in facts:
        if "by" in fact.marks and fact.measure:
            _changed_by(plan, fact, fact.measure, states.get(fact))
            continue
        plan.put(fact, states.get(fact, ""), needed=fact in states or fact.kind not in _HELD)
    for kind, cue in _HELD.items():
        if kind not in changing and not story.says(cue, "same_conditions"):
            plan.guesses.append(f"I took the {kind} to stay the same.")
    plan.use("_".join(changing))
    return plan.pose()


def _require_one_change(story: ChemistryStory, changing: Sequence[str]) -> None:
    """What the words say has changed must be among the values, and nothing may be undone."""
    words = [token.text for token in story.tokens if token.kind == "cue"]

    def says(*stems: str) -> bool:
        return any(word.removeprefix("to ").startswith(stems) for word in words)

    if (says("heat", "warm", "cool") and "temperature" not in changing) or (
        says("compress", "squeez", "expand") and "volume" not in changing
    ):
        raise Misfit("I need each quantity that changes both before and after.")
    if (says("heat", "warm") and says("cool")) or (says("compress", "squeez") and says("expand")):
        raise Misfit("I can follow one change at a time.")
    sized = [f for f in story.givens if f.kind == "volume" and f.owner]
    are_side_by_side = len(sized) > 1 and story.clause(sized[0]) == story.clause(sized[1])
    if are_side_by_side and not story.says("change", "rise", "fall"):
        raise Mismatch("These seem to be two different samples of gas.")
    is_rigid = any(
        token.means("vessel") and token.text not in ("balloon", "syringe") for token in story.tokens
    )
    is_asked_of_it = story.unknown.kind == "volume" and story.asking.says("vessel")
    may_be_sealed = changing == ["temperature", "volume"] and not story.says("same_pressure")
    if is_rigid and (may_be_sealed or is_asked_of_it):
        raise Misfit("I can't tell whether that container lets the gas expand.")


def _changed_by(plan: Plan, fact: Fact, size: Measure, state: str | None) -> None:
    ways = fact.marks & {"rise", "fall"}
    if state != "after" or len(ways) != 1:
        raise Misfit("I need the new value, not the size of the change.")
    if fact.kind != "temperature":
        put_change(plan, fact, falls="fall" in ways)
        return
    change = replace(size, value=-size.value if "fall" in ways else size.value)
    plan.put(replace(fact, measure=change), "", "temperature_change")
    plan.use("changed_temperature")


def _at_stp(story: ChemistryStory) -> list[Fact]:
    """Its two values, as if told with the value before them, or after a change "to STP"."""
    place = next((place for place, token in enumerate(story.tokens) if token.means("stp")), None)
    if place is None:
        return []
    earlier = (fact for fact in story.facts if fact.place < place)
    beside = max(earlier, key=lambda fact: fact.place, default=story.facts[0])
    moved = story.tokens[place - 1].means("to")
    marks, clause = frozenset(["to"] * moved), beside.clause + 100 * moved
    return [Fact(kind, value, "", marks, place, clause) for kind, value in _STP.items()]


def gas_mixture(story: ChemistryStory) -> Problem | None:
    gases: list[Owner] = [*story.substances]
    is_measured = story.of_kind("pressure", "volume", "mole_fraction")
    if len(gases) < 2 - story.says("by_volume") or story.reactions or not is_measured:
        return None
    exerting = [fact.owner for fact in story.given("pressure")]
    if not all(is_gas(story, gas) or gas in exerting for gas in gases) or story.says("over_water"):
        return None
    plan = Plan(story, "mix", "by_volume")
    shares = story.of_kind("mass_fraction") if story.says("by_volume") else []
    if story.says("by_volume") and (story.says("by_mass") or not all(f.measure for f in shares)):
        raise Misfit
    for fact in story.facts:
        if fact in shares and fact.measure:  # equal volumes of gases have equal amounts
            fraction = Measure(fact.value, figures=fact.measure.figures)
            plan.put(replace(fact, measure=fraction), fact.owner, "mole_fraction")
            continue
        whole = "total" in fact.marks or fact.owner not in gases or fact.kind == "volume"
        if fact in story.given("volume") and fact.owner in gases and story.of_kind("volume")[1:]:
            raise Misfit
        shared = fact.kind in ("temperature", "gas_constant")
        plan.offer(fact, "" if shared else "mixture" if whole else fact.owner)
    totals = [] if shares else [("amount", "Total amount"), ("pressure", "Dalton's law")]
    for kind, name in totals:
        parts = [plan.letter(kind, gas) for gas in gases]
        plan.add_up(name, plan.letter(kind, "mixture"), parts, "gases")
    plan.use("gas", X="mixture", G="mixture")
    for gas in gases:
        plan.use("sample", "gas_mixture", X=gas)
    return plan.pose()


def over_water(story: ChemistryStory) -> Problem | None:
    if not story.says("over_water") or story.solutes[1:] or story.reactions:
        return None
    plan = Plan(story, "over_water", "produce")
    gas: Owner = next(iter(story.solutes), "gas")
    for fact in story.facts:
        if fact.kind == "vapour_pressure" or (fact.kind == "pressure" and fact.owner == WATER):
            plan.put(fact, "", "vapour_pressure")
        elif fact.kind == "pressure":
            clause = story.clause(fact)
            is_its_own = clause.has("dry", "partial pressure") and clause != story.asking
            is_total = "total" in fact.marks or (fact.measure and not is_its_own)
            plan.put(fact, "mixture" if is_total else gas)
        else:
            plan.offer(fact, "" if fact.kind == "temperature" else gas)
    plan.use("sample", "gas", "over_water", X=gas, G=gas)
    return plan.pose()


def effusion(story: ChemistryStory) -> Problem | None:
    if story.unknown.kind != "speed_ratio" or len(story.substances) != 2 or story.givens:
        return None
    plan = Plan(story, "effuse", "compared", "same_temperature", "same_conditions")
    if not story.says("effuse") or story.substances[0].molar_mass > story.substances[1].molar_mass:
        raise Misfit("Name the faster gas first: it is the one with the lighter molecules.")
    plan.put(story.unknown)
    plan.use("effusing", A=story.substances[0], B=story.substances[1])
    return plan.pose()


def dissolving(story: ChemistryStory) -> Problem | None:
    if not story.of_kind("henry_constant") or story.solutes[1:]:
        return None
    plan = Plan(story, "dissolve", "saturated", "equilibrium")
    for fact in story.facts:
        if "total" in fact.marks:
            raise Misfit("I need the partial pressure of the gas.")
        plan.offer(fact, "", "solubility" if fact.kind == "concentration" else "")
    plan.use("gas_dissolving")
    return plan.pose()
