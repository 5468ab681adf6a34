"""One substance: its mass, moles and particles, what it is made of, and its volume."""

import re
from collections.abc import Sequence

from solver.stories.chemistry.parsing.story import STRANGER, ChemistryStory, Fact, Owner
from solver.stories.chemistry.parsing.tokens import Token
from solver.stories.chemistry.plan import Misfit, Plan
from solver.stories.chemistry.scenes.states import require_no_change
from solver.stories.chemistry.species.formulas import Formula
from solver.stories.chemistry.species.substances import WATER, ions_of, listed, part_of
from solver.topics.problem import Problem

SHARED = ("temperature", "pressure", "gas_constant", "molar_volume", "avogadro_constant")
_NOT_GAS = ("solid", "liquid", "aqueous", "aq", "s", "l")
_NOT_GAS_NAME = re.compile(r"\b(?:acid|ice)$", re.IGNORECASE)
_HAVING = ("contain", "contains", "containing", "contained", "has", "have", "with", "present")


def sample(story: ChemistryStory) -> Problem:
    plan = Plan(story, "stp", "rtp", "add", *["change"] * (len(story.givens) == 1))
    whole, parts = whole_and_parts(story.substances)
    if story.reactions or (story.says("stp", "rtp") and not is_gas(story, whole)):
        raise Misfit
    require_no_change(story)
    if story.says("solution", "solvent") and whole:
        raise Misfit("A solution is not a pure substance. I need its concentration.")
    if WATER in parts and len(parts) > 1:
        raise Misfit("I can follow one part of a compound at a time.")
    if "needed" in story.unknown.marks and any("held" in fact.marks for fact in story.givens):
        raise Misfit("What there is doesn't tell me how much is needed.")
    if story.says("add") and story.says("to"):
        raise Misfit("I need to know how much there is of both.")
    asks_molar_mass = story.unknown.kind in ("molar_mass", "relative_mass", "molecular_mass")
    if asks_molar_mass and isinstance(whole, Formula) and story.of_kind("amount"):
        raise Misfit("The formula fixes its molar mass, so I can't tell what the moles are for.")
    for fact in story.facts:
        if fact.owner in parts and _counts_molecules(story, fact):
            raise Misfit("A compound has atoms of that element in it, not molecules.")
        owner = parts[fact.owner][0] if fact.owner in parts else whole
        if fact.owner == STRANGER and whole and fact.kind not in SHARED:
            raise Misfit("I don't know the formula of that substance.")
        if fact.kind == "mass_fraction" and not fact.measure and len(parts) == 1:
            owner = next(iter(parts.values()))[0]
        if fact.owner == "ions":
            owner = "ions"
        if fact.kind in SHARED:
            plan.offer(fact)
        elif fact.kind in ("molecular_mass", "relative_mass", "atomic_mass"):
            has_own_unit = fact.kind != "atomic_mass" and not story.givens
            plan.put(fact, owner, "" if has_own_unit else "molar_mass")
        else:
            plan.put(fact, owner)
    is_one_atom = isinstance(whole, Formula) and whole.text == whole.element
    if is_one_atom and any(token.text.startswith("molecule") for token in story.tokens):
        raise Misfit("I can't tell whether to count atoms or molecules.")
    if parts:
        _require_containment(plan, list(parts))
    elif whole and any(f.owner in ("substance", "gas") and "in" in f.marks for f in story.givens):
        plan.guesses.append("I took the sample to be pure.")
    weigh(plan, whole)
    plan.use("pure", X=whole)
    if isinstance(whole, Formula) and (ions := ions_of(whole)):
        plan.use("ionic", X=whole, each="formula unit")
        plan.look_up("count", "formula unit", sum(ions.values()), "ions")
    if whole == WATER and story.of_kind("volume") and not is_gas(story, whole):
        assume_density_of_water(plan)
    elif is_gas(story, whole) or (
        not whole and story.of_kind("pressure") and not is_condensed(story)
    ):
        as_gas(plan, whole)
    for part, count in parts.values():
        contain(plan, whole, part, count)
    if isinstance(whole, Formula) and whole.text != whole.element:
        if story.unknown.kind == "atomic_mass":
            raise Misfit
        _doubt_the_form(plan, whole)
    return plan.pose()


def _doubt_the_form(plan: Plan, whole: Formula) -> None:
    """Unless it is said to be a gas, "oxygen" may be O as well as O2."""
    story = plan.story
    is_a_gas = story.says("gas", "stp", "rtp") or story.of_kind("particles", "pressure")
    if whole.element and story.only_named(whole) and not is_a_gas:
        guess = f"I took the element to be ${whole.latex}$, its usual form."
        plan.doubt("molar_mass" if story.unknown.kind != "atoms" else "molar_volume", whole, guess)
        plan.doubt("count", whole, guess)
        if not story.givens:
            plan.guesses.append(guess)


def _require_containment(plan: Plan, parts: list[Owner]) -> None:
    """The oxygen that a compound "needs" is not the oxygen that is in it."""
    story = plan.story
    if any(_is_inside_out(clause.tokens, parts) for clause in story.clauses):
        raise Misfit("An element has none of its compound in it.")
    if story.unknown.kind == "mass_fraction" and story.means("atoms") and not story.says("by_mass"):
        raise Misfit("I can find the percentage by mass, but not that of the atoms.")
    within = story.means("in") or story.has(*_HAVING)
    if story.of_kind("mass_fraction") or (within and not story.says("make", "from")):
        return
    if any(isinstance(part, Formula) and listed(part, "gases") for part in parts):
        raise Misfit("I need the equation of the reaction.")
    plan.guesses.append("I took all of the element to be that in the compound.")


def _is_inside_out(tokens: Sequence[Token], parts: list[Owner]) -> bool:
    """As in "the water in 36 g of oxygen", where the whole is said to be in its part."""
    said = [token for token in tokens if token.formula or token.text == "in"]
    return any(
        link.text == "in" and inner.formula not in (None, *parts) and outer.formula in parts
        for inner, link, outer in zip(said, said[1:], said[2:], strict=False)
    )


def _counts_molecules(story: ChemistryStory, fact: Fact) -> bool:
    if not (isinstance(fact.owner, Formula) and fact.owner.element) or fact.owner.charge:
        return False
    written = fact.owner.text != fact.owner.element and not story.only_named(fact.owner)
    return (written and fact.kind != "mass") or any(
        token.text.startswith("molecule") and fact.kind == "particles"
        for token in story.tokens[fact.place : fact.place + 2]
    )


def whole_and_parts(
    substances: Sequence[Formula],
) -> tuple[Owner, dict[Owner, tuple[Formula, int]]]:
    """The substance that contains all the others, and each of those as it occurs in it."""
    if not substances:
        return "", {}
    for whole in substances:
        found = {part: part_of(part, whole) for part in substances if part != whole}
        if all(found.values()):
            return whole, {part: share for part, share in found.items() if share}
    raise Misfit("I can't tell how these substances are related.")


def weigh(plan: Plan, substance: Owner) -> None:
    plan.use("sample", X=substance)
    if isinstance(substance, Formula):
        plan.use("atoms", X=substance)
        plan.look_up("count", substance, sum(substance.atoms.values()))


def contain(plan: Plan, whole: Owner, part: Formula, count: int) -> None:
    role = f"{part} in {whole}"
    plan.use("sample", X=part)
    plan.use("part", "share", X=whole, part=part, each=role)
    plan.look_up("count", role, count)
    plan.use("atoms", X=part)
    plan.look_up("count", part, sum(part.atoms.values()))


def assume_density_of_water(plan: Plan) -> None:
    frozen = any(token.text.lower() in ("ice", "steam") for token in plan.story.tokens)
    if not (frozen or any(fact.owner == WATER for fact in plan.story.of_kind("density"))):
        plan.look_up("density", WATER, 1, "for water", written="g/mL")


def is_gas(story: ChemistryStory, substance: Owner) -> bool:
    if states := {term.state for term in story.terms if term.formula == substance and term.state}:
        return states == {"g"}
    if any("solution" in fact.marks for fact in story.facts if fact.owner == substance):
        return False
    if not isinstance(substance, Formula):
        is_said = story.says("gas", "stp", "rtp") or bool(story.of_kind("molar_volume"))
        return is_said and not is_condensed(story)
    if any(
        token.formula == substance
        and (before.text in _NOT_GAS or token.means(*_NOT_GAS) or _NOT_GAS_NAME.search(token.text))
        for before, token in zip((story.tokens[-1], *story.tokens), story.tokens, strict=False)
    ):
        return False
    # In a reaction, HCl is far more often an acid in water.
    is_an_acid = listed(substance, "strong_acids") and (story.reactions or story.substances[1:])
    usually = listed(substance, "gases") and not is_an_acid
    said = any("gas" in fact.marks for fact in story.facts if fact.owner == substance)
    steam = any(token.text.lower() == "steam" for token in story.tokens) and substance == WATER
    return said or steam or usually or (story.substances == [substance] and story.says("gas", "g"))


def is_condensed(story: ChemistryStory) -> bool:
    unnamed = any(fact.owner == STRANGER for fact in story.facts) and not story.says("gas")
    return (
        unnamed or story.says("solution", "metal", "salt", "acid", "base") or story.has(*_NOT_GAS)
    )


def as_gas(plan: Plan, substance: Owner) -> None:
    story = plan.story
    plan.use("gas", "molar_volume", X=substance, G="")
    if story.says("stp", "rtp") and story.given("temperature", "pressure"):
        raise Misfit("I found two sets of conditions for the gas.")
    if story.says("stp"):
        plan.look_up("temperature", "", 273.15, "at STP")
        plan.look_up("pressure", "", 1, "at STP")
    elif story.says("rtp"):
        plan.look_up("molar_volume", "", 24, "at room temperature and pressure")
