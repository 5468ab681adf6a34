"""Electrochemical cells, and electrolysis."""

from collections.abc import Sequence

from solver.stories.chemistry.parsing.story import ChemistryStory
from solver.stories.chemistry.plan import Misfit, Plan
from solver.stories.chemistry.scenes.equilibria import mass_action
from solver.stories.chemistry.scenes.reacting import reaction_of
from solver.stories.chemistry.scenes.thermodynamics import at_standard_temperature
from solver.stories.chemistry.species.formulas import known
from solver.stories.chemistry.species.reactions import Reaction, Term
from solver.stories.chemistry.species.substances import NON_METALS, TABLES, WATER, ions_of
from solver.topics.problem import Problem

_CUES = ("cell", "react", "balance", "equilibrium", "half_reaction")
_POTENTIALS = ("potential", "standard_potential")
_OUTCOMES = (*_POTENTIALS, "free_energy", "equilibrium_constant")


def two_electrodes(story: ChemistryStory) -> Problem | None:
    """With no reaction to say otherwise, a cell runs the way that makes its potential positive."""
    told = sorted(story.given(*_POTENTIALS), key=lambda fact: fact.value)
    if len(told) != 2 or len(story.givens) != 2 or story.unknown.kind not in _POTENTIALS:
        return None
    if not all(_is_reduction(reaction) for reaction in story.reactions):
        return None
    plan = Plan(story, *_CUES)
    if not story.reactions and not story.has_part("reduction", "electrode"):
        plan.guesses.append("I took both values to be reduction potentials.")
    for fact, electrode in zip(told, ("anode", "cathode"), strict=True):
        plan.put(fact, electrode, "reduction_potential")
    plan.put(story.unknown, "", "standard_potential")
    plan.use("electrodes")
    return plan.pose()


def _is_reduction(reaction: Reaction) -> bool:
    return any(term.formula.text == "e" for term in reaction.reactants)


def cell(story: ChemistryStory) -> Problem | None:
    """The reaction tells the couples, the electrons and the quotient."""
    if story.unknown.kind not in _OUTCOMES or len(story.reactions) != 1:
        return None
    if not (story.of_kind(*_POTENTIALS) or story.says("cell")) or story.of_kind("electrons"):
        return None
    plan = Plan(story, *_CUES)
    reaction = reaction_of(plan)
    cathode, electrons = _couple(reaction.reactants, reaction.products)
    anode, given_up = _couple(reaction.products, reaction.reactants)
    if electrons != given_up:
        raise Misfit("I can't tell the two half-reactions.")
    plan.look_up("electrons", "", electrons, "from the equation")
    for electrode, potential in [("cathode", cathode), ("anode", anode)]:
        plan.look_up("reduction_potential", electrode, potential, "from a table")
        plan.doubt("reduction_potential", electrode, Plan.OWN_TABLE)
    concentrations = story.of_kind("concentration")
    if concentrations and story.unknown.kind != "potential":
        raise Misfit
    for fact in story.facts:
        if fact in concentrations:
            plan.put(fact, fact.owner)
        elif fact.kind in _POTENTIALS and (fact.measure or not concentrations):
            plan.put(fact, "", fact.kind if concentrations else "standard_potential")
        else:
            plan.offer(fact)
    if concentrations:
        _quotient(plan, reaction)
    elif story.of_kind("potential") and not story.says("standard_state"):
        plan.guesses.append("I took the conditions to be standard.")
    at_standard_temperature(plan, only=True)
    plan.use("electrodes", "cell")
    return plan.pose()


def _couple(oxidised: Sequence[Term], reduced: Sequence[Term]) -> tuple[float, float]:
    """The potential of the one couple that spans the two sides, and the electrons that it moves."""
    found = []
    for couple, (potential, electrons) in TABLES["couples"].items():
        first, second = map(known, couple.split())
        if any(term.formula == second for term in reduced):
            moved = (electrons * float(t.coefficient) for t in oxidised if t.formula == first)
            found += [(potential, count) for count in moved]
    if len(found) != 1:
        raise Misfit("I don't have the potentials of these half-reactions.")
    return found[0]


def _quotient(plan: Plan, reaction: Reaction) -> None:
    def is_pure(term: Term) -> bool:
        metal = term.formula.element and term.formula.element not in NON_METALS
        return term.state in ("s", "l") or bool(metal and not term.formula.charge)

    mass_action(plan, reaction.without(is_pure), "quotient")


def electrolysis(story: ChemistryStory) -> Problem | None:
    sizes = story.of_kind("mass", "amount")
    if not (story.of_kind("current", "charge") and story.substances and sizes):
        return None
    plan = Plan(story, "electrolysis", "produce", "cell", "fall", "react")
    sized = story.clause(sizes[0])
    if sized.says("in", "holding") and not sized.says("electrolysis", "produce", "react", "fall"):
        raise Misfit("I can only find how much metal is deposited.")
    metal = sizes[0].formula
    if metal and metal.charge > 0 and story.says("electrolysis", "react"):
        metal = known(metal.text)
    if not metal or metal.text != metal.element or metal.text in NON_METALS:
        raise Misfit("I can only find how much metal is deposited.")
    for fact in story.facts:
        plan.put(fact, metal if fact.kind in ("mass", "amount", "molar_mass") else "")
    sources = [s for s in story.substances if s not in (metal, WATER)]
    sources += [term.formula for reaction in story.reactions for term in reaction.reactants]
    ions = [ion for source in sources for ion in (source, *ions_of(source))]
    charges = {ion.charge for ion in ions if ion.text == metal.text and ion.charge}
    charges = charges or set(TABLES["cations"].get(metal.text, []))
    if len(charges) == 1:
        plan.look_up("electrons", "", charges.pop(), "the charge of the ion")
    plan.use("sample", "electrolysis", X=metal)
    return plan.pose()
