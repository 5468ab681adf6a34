"""Heat: warming one body, two bodies in contact, changes of state, and calorimeters."""

from dataclasses import replace
from itertools import pairwise

from solver.errors import Mismatch
from solver.stories.chemistry.parsing.story import STRANGER, ChemistryStory, Fact, Owner
from solver.stories.chemistry.plan import Misfit, Plan
from solver.stories.chemistry.scenes.samples import assume_density_of_water
from solver.stories.chemistry.species.formulas import Formula
from solver.stories.chemistry.species.products import OXYGEN
from solver.stories.chemistry.species.substances import TABLES, WATER
from solver.stories.science.calculation import calculate
from solver.stories.science.problem import LawProblem
from solver.topics.problem import Problem

_CUES = ("rise", "fall", "change", "absorb", "release", "add", "produce", "same_pressure")
_CHANGES_STATE = "It may change state, and I don't allow for that here."
_PROCESSES = {"burn": "combustion", "dissolve": "of solution", "neutralise": "neutrali"}
_OTHER_STATES = ("ice", "steam", "vapor", "vapour")
_FREEZES, _BOILS = 273.0, 373.3  # K


def heat_kind(story: ChemistryStory, fact: Fact) -> str:
    """Whether a heat is counted as going in or as coming out."""
    if fact.kind == "enthalpy":
        twice = fact.measure is None and len(story.of_kind("enthalpy")) > 1
        return "heat" if twice else "enthalpy"
    if story.says("absorb") and story.says("release", *["burn"] * bool(story.reactions)):
        raise Misfit("I can't tell which way the heat goes.")
    return "heat_released" if story.says("release", "burn") or "produce" in fact.marks else "heat"


def require_one_process(story: ChemistryStory) -> None:
    """An enthalpy of combustion says nothing of dissolving."""
    names = " ".join(token.text for token in story.tokens if token.means("enthalpy"))
    told = {cue for cue, word in _PROCESSES.items() if word in names or story.says(cue)}
    if len(told) > 1 and any(word in names for word in _PROCESSES.values()):
        raise Misfit("That enthalpy change is for a different process.")


def change_of_state(story: ChemistryStory) -> Problem | None:
    if not story.of_kind("vaporisation_enthalpy", "fusion_enthalpy") or not story.of_kind("heat"):
        return None
    if len(story.substances) > 1 or len(story.of_kind("temperature")) > 1:
        return None
    melting = bool(story.of_kind("fusion_enthalpy"))
    plan = Plan(story, "melt" if melting else "vaporise", "absorb", "add", "produce")
    if not story.says("melt", "vaporise"):
        raise Misfit("Nothing here says that it melts or boils.")
    substance: Owner = next(iter(story.substances), "")
    for fact in story.facts:
        turning = substance == WATER and abs(fact.value - (273.15 if melting else 373.15)) < 0.2
        owner = substance if fact.kind in ("mass", "amount", "molar_mass") else ""
        plan.put(fact, owner, needed=not (fact.kind == "temperature" and turning))
    plan.use("sample", "melted" if melting else "vaporised", X=substance)
    return plan.pose()


def warming(story: ChemistryStory) -> Problem | None:
    if not story.of_kind("heat", "heat_capacity", "specific_heat") or story.of_kind("enthalpy"):
        return None
    if len(story.substances) > 1 or story.reactions or len(story.of_kind("mass", "volume")) > 1:
        return None
    plan = Plan(story, *_CUES)
    body: Owner = next(iter(story.substances), "")
    if any(fact.owner == STRANGER for fact in story.facts) and not story.of_kind("specific_heat"):
        raise Misfit("I need the specific heat of that substance.")
    sizes = [fact.marks for fact in story.of_kind("mass", "volume")]
    is_anothers = any(
        ("to" in marks and story.says("release")) or ("from" in marks and story.says("absorb"))
        for marks in sizes
    )
    if is_anothers or (body == WATER and story.says("metal", "substance", "gas")):
        raise Misfit("There are two bodies here, and I need the values of each.")
    for fact in story.facts:
        if fact.kind == "heat":
            after = [t for t in story.tokens[fact.place + 1 :] if t.text != "the"][:2]
            is_inside = after[1:] and after[0].text == "in" and after[1].formula
            is_held = "held" in fact.marks or (is_inside and not fact.measure)
            if is_held and not story.clause(fact).says("absorb", "release", "add"):
                raise Mismatch(
                    "I can work with heat that goes in or out, but not with heat that is held."
                )
            _require_a_direction(plan, fact)
            plan.put(fact, "", heat_kind(story, fact))
        elif fact.kind not in ("temperature", "temperature_change"):
            plan.put(fact, "" if fact.kind == "heat_capacity" else body)
    put_temperatures(plan, body)
    plan.use("warmed", "cooled", "sample", "pure", X=body)
    _properties(plan, body)
    return _in_one_state(plan.pose(), body)


def _require_a_direction(plan: Plan, heat: Fact) -> None:
    """When a temperature is asked for, only the words say whether the heat warms or cools."""
    story = plan.story
    if not (heat.value > 0 and story.unknown.kind.startswith("temperature")):
        return
    if not story.says("release", "absorb"):
        if story.says("fall", "produce"):
            raise Misfit("I can't tell which way the heat goes.")
        if not story.says("add", "rise"):
            plan.guesses.append("I took the heat to go in.")


def _in_one_state(problem: LawProblem, body: Owner) -> LawProblem:
    """With no change of state, by the answer as well as by the givens."""
    if isinstance(body, Formula) and (limits := _one_state(body)):
        low, high = (point + 273.15 for point in limits)
        for found, value in calculate(problem.route).items():
            own = found.owner in (str(body), "before", "after", "mixture")
            if own and found.quantity.key == "temperature" and not low - 0.2 < value < high + 0.2:
                raise Mismatch(_CHANGES_STATE)
    return problem


def _one_state(body: Formula) -> tuple[float, float] | None:
    """The temperatures in °C between which a solvent is liquid, or a metal is solid."""
    if body.text in TABLES["solvents"]:
        low, _, high, _ = TABLES["solvents"][body.text]
        return low, high
    melts = TABLES["melting_points"].get(body.text)
    return (-273.15, melts) if melts else None


def put_temperatures(plan: Plan, body: Owner) -> None:
    story = plan.story
    facts = story.of_kind("temperature", "temperature_change")
    # Two solutions that start at one temperature may each be told with it.
    facts = [f for f in facts if f is facts[0] or not f.measure or f.measure != facts[0].measure]
    plan.use("changed_temperature")
    levels = [fact for fact in facts if not _is_a_change(story, fact, alone=len(facts) == 1)]
    for fact in facts:
        if fact in levels:
            continue
        if story.says("fall") and fact.measure and fact.measure.value > 0:
            fact = replace(fact, measure=replace(fact.measure, value=-fact.measure.value))
        plan.put(fact, "", "temperature_change")
    if len(levels) == 2:
        first, second = levels
        if first.marks & {"after", "to"} or second.marks & {"before", "from"}:
            first, second = second, first
        rising = story.says("rise") and not story.says("fall")
        falling = story.says("fall") and not story.says("rise")
        told = first.measure and second.measure
        if told and (rising if first.value > second.value else falling):
            raise Misfit("I can't tell which temperature comes first.")
        plan.put(first, "before")
        plan.put(second, "after")
    elif levels:
        raise Misfit("I need the temperature both before and after.")
    if body == WATER:
        _require_liquid(story, levels)


def _is_a_change(story: ChemistryStory, fact: Fact, *, alone: bool) -> bool:
    word = story.tokens[fact.place - 1].text
    is_a_level = word == "at" or fact.marks & {"to", "from", "after", "before"}
    moves = alone and story.says("rise", "fall", "change") and not is_a_level
    return fact.kind == "temperature_change" or (word == "by" and bool(fact.measure)) or moves


def _require_liquid(story: ChemistryStory, temperatures: list[Fact]) -> None:
    is_other_state = any(t.text.lower() in _OTHER_STATES for t in story.tokens) or any(
        a.text in ("solid", "gaseous") and b.formula == WATER for a, b in pairwise(story.tokens)
    )
    if is_other_state or any(f.measure and not _FREEZES < f.value < _BOILS for f in temperatures):
        raise Mismatch(_CHANGES_STATE)


def _properties(plan: Plan, body: Owner) -> None:
    if isinstance(body, Formula) and body.text in TABLES["specific_heats"]:
        plan.look_up("specific_heat", body, TABLES["specific_heats"][body.text], "from a table")
    if body == WATER:
        assume_density_of_water(plan)


def in_contact(story: ChemistryStory) -> Problem | None:
    """Each body's first temperature follows its mass; the one left over is the shared last one."""
    sizes, temperatures = story.of_kind("mass", "volume"), story.of_kind("temperature")
    if len(sizes) != 2 or len(temperatures) != 3 or story.reactions or len(story.substances) > 2:
        return None
    plan = Plan(story, "mix", "add", "rise", "fall", "change", "equilibrium")
    bodies: list[Owner] = [size.formula or "sample" for size in sizes]
    if bodies[0] == bodies[1] or WATER not in bodies or not all(size.measure for size in sizes):
        raise Misfit
    remaining = list(temperatures)
    for size, body, end in zip(sizes, bodies, [sizes[1].place, len(story.tokens)], strict=True):
        own = [t for t in remaining if size.place < t.place < end and t.measure]
        own = [t for t in own if "after" not in t.marks]
        if not own:
            raise Misfit("I can't tell which temperature belongs to which body.")
        remaining.remove(own[0])
        plan.put(size, body)
        plan.put(own[0], body)
        plan.use("pure", X=body)
        _properties(plan, body)
    plan.put(remaining[0], "mixture")
    other = next(body for body in bodies if body != WATER)
    for fact in (fact for fact in story.facts if fact not in sizes + temperatures):
        plan.put(fact, fact.owner if fact.owner in bodies else other)
    _require_liquid(story, [])
    plan.use("in_contact", A=bodies[0], B=bodies[1])
    plan.notes.append("No heat is lost to the surroundings.")
    return _in_one_state(plan.pose(), WATER)


def heat_per_mole(story: ChemistryStory) -> Problem | None:
    """An enthalpy for each mole of one substance, and the water or calorimeter that takes it up."""
    fuels = [s for s in story.substances if s != WATER and s != OXYGEN]
    enthalpies = story.of_kind("enthalpy")
    if not enthalpies or len(fuels) > 1 or story.reactions:
        return None
    plan = Plan(story, *_CUES, "burn", "dissolve", "react", "excess")
    fuel: Owner = fuels[0] if fuels else "substance"
    require_one_process(story)
    owners = {fact.owner for fact in story.of_kind("mass", "amount")}
    if (STRANGER in owners and fuels) or OXYGEN in owners:
        raise Misfit("I can't tell which substance each value belongs to.")
    warmed = bool(story.of_kind("temperature", "temperature_change"))
    for fact in story.facts:
        written = story.tokens[fact.place].measure
        if fact.kind == "enthalpy" and written:
            burning = story.says("burn") or story.has_part("combustion")
            if "mol" not in str(written.unit) or (burning and fact.value > 0):
                raise Misfit("I need the enthalpy change for one mole, with its sign.")
        if fact.kind in ("heat", "enthalpy"):
            plan.put(fact, "", heat_kind(story, fact))
        elif fact.kind == "heat_capacity":
            plan.put(fact)
        elif fact.kind not in ("temperature", "temperature_change"):
            of_water = fact.owner in (WATER, "solution") or fact.kind == "specific_heat"
            plan.put(replace(fact, owner=WATER) if of_water else fact, WATER if of_water else fuel)
    plan.look_up("coefficient", fuel, 1, "for one mole")
    plan.use("sample", "reaction_heat", X=fuel)
    if warmed:
        put_temperatures(plan, WATER)
        plan.use("warmed", "calorimeter", "pure", X=WATER)
        _properties(plan, WATER)
        plan.notes.append("No heat is lost to the surroundings.")
        if story.says("dissolve"):
            plan.guesses.append("I left the solute out of the mass that changes temperature.")
        if story.of_kind("heat_capacity") and any(fact.owner == WATER for fact in story.givens):
            raise Misfit("I can't share the heat between the water and the calorimeter.")
    else:
        plan.use("cooled")
    return plan.pose()
