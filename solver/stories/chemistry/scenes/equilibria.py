"""Equilibrium constants, the way to equilibrium, and sparingly soluble salts."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

from solver.stories.chemistry.catalogue import variable
from solver.stories.chemistry.parsing.story import ChemistryStory, Fact
from solver.stories.chemistry.plan import Misfit, Plan
from solver.stories.chemistry.scenes.reacting import reaction_of
from solver.stories.chemistry.scenes.stoichiometry import in_reaction
from solver.stories.chemistry.species.formulas import Formula
from solver.stories.chemistry.species.reactions import Reaction, Term
from solver.stories.chemistry.species.substances import WATER, ions_of
from solver.topics.problem import Problem

_CONSTANTS = ("equilibrium_constant", "kc", "kp", "quotient")
_CONCEPT = "equilibrium"


def equilibrium(story: ChemistryStory) -> Problem | None:
    if not story.of_kind(*_CONSTANTS) or not story.reactions:
        return None
    plan = Plan(
        story, "equilibrium", "react", "mix", "decompose", "produce", "add", "balance", "rise"
    )
    reaction = reaction_of(plan).without(lambda term: term.state in ("s", "l"))
    has_water = any(term.formula == WATER and not term.state for term in reaction.terms)
    if has_water and not any(fact.owner == WATER for fact in story.facts):
        raise Misfit("I need to know whether the water is a liquid or a gas.")
    amounts = story.of_kind("concentration", "pressure", "amount")
    kind = "pressure" if story.of_kind("pressure") else "concentration"
    constant = "kp" if kind == "pressure" else "kc"
    if any(fact.marks & {"goes"} for fact in amounts if not fact.measure):
        raise Misfit("I can find what is there at equilibrium, but not what has reacted.")
    owners = {}
    for fact in story.facts:
        if fact in amounts:
            found = fact.formula and in_reaction(story, fact.formula, reaction)
            if found is None or "total" in fact.marks:
                raise Misfit("I can't tell which substance each value belongs to.")
            owners[fact] = found
        elif fact.kind in _CONSTANTS:
            plan.put(fact, "", constant if fact.kind == "equilibrium_constant" else fact.kind)
        else:
            plan.offer(fact, "vessel" if fact.kind == "volume" else "")
    if story.of_kind("kp" if constant == "kc" else "kc"):
        _pressures_and_concentrations(plan, reaction)
    charged = _is_charged(story, reaction, owners)
    if story.of_kind("quotient"):
        constant = "quotient"
    elif story.says("before") or (charged and story.says("equilibrium")):
        _from_the_start(plan, reaction, owners, kind, constant)
        return plan.pose()
    elif story.says("add", "decompose") or charged:
        raise Misfit("I can't tell which values are at the start and which at equilibrium.")
    if story.unknown in owners and not _told_at_equilibrium(story, owners):
        plan.guesses.append("I took the values given to be those at equilibrium.")
    for fact, owner in owners.items():
        plan.put(fact, owner)
        plan.use("dissolved", X=owner, solution="vessel")
    if amounts:
        mass_action(plan, reaction, constant, kind)
    return plan.pose()


def _is_charged(story: ChemistryStory, reaction: Reaction, owners: dict[Fact, Formula]) -> bool:
    """Whether the words describe what is put into a vessel, before it reacts."""
    products = {term.formula for term in reaction.products}
    only_reactants = not any(fact.measure and owner in products for fact, owner in owners.items())
    arriving = any(
        (token.means("to") or token.text.startswith("reach")) and following.means("equilibrium")
        for token, following in pairwise(story.tokens)
    )
    is_mixed = only_reactants and (arriving or story.has("mixed", "mixing", "combined"))
    return is_mixed or story.has("placed", "put", "introduced", "filled") or story.says("rise")


def _told_at_equilibrium(story: ChemistryStory, owners: dict[Fact, Formula]) -> bool:
    first = min((fact.place for fact in owners if fact.measure), default=0)
    for token in reversed(story.tokens[:first]):
        if token.means("equilibrium") or token.kind in ("ask", "stop"):
            return token.means("equilibrium") and story.unknown.place > first
    return False


def _pressures_and_concentrations(plan: Plan, reaction: Reaction) -> None:
    if any(term.state == "aq" for term in reaction.terms):
        raise Misfit
    if not all(term.state for term in reaction.terms):
        plan.guesses.append("I took every substance to be a gas.")
    made, used = (sum(t.coefficient for t in s) for s in (reaction.products, reaction.reactants))
    plan.look_up("gas_change", "", float(made - used))
    plan.use("gas_equilibrium")


def mass_action(
    plan: Plan,
    reaction: Reaction,
    constant: str,
    kind: str = "concentration",
    written: Mapping[Formula, str] | None = None,
) -> None:
    """`written` has what stands for each substance, if that is not simply its own `kind`."""

    def raised(term: Term) -> str:
        base = f"({written[term.formula]})" if written else plan.letter(kind, term.formula)
        return base + f"^{float(term.coefficient):g}" * (term.coefficient != 1)

    top, bottom = (" * ".join(map(raised, s)) for s in (reaction.products, reaction.reactants))
    equation = f"{plan.letter(constant)} = {top or 1}" + f" / ({bottom})" * bool(bottom)
    name = "The solubility product" if written and constant == "ksp" else "The law of mass action"
    plan.write(name, equation, _CONCEPT, plain=True)


def _from_the_start(
    plan: Plan, reaction: Reaction, owners: dict[Fact, Formula], kind: str, constant: str
) -> None:
    """Starting from reactants alone, each value moves by its coefficient times one shift."""
    story = plan.story
    later = range(min((fact.place for fact in owners), default=0) + 1, len(story.tokens))
    turn = next((at for at in later if story.at(at).means("equilibrium")), later.stop)
    early = (f for f in owners if f.measure and f.place < turn and "equilibrium" not in f.marks)
    starts = {owners[fact]: fact for fact in early}
    if (
        set(starts) != {t.formula for t in reaction.reactants}
        or any(f.kind not in (kind, "amount") for f in owners)
        or "before" in story.unknown.marks
    ):
        raise Misfit("I can only start from a concentration or pressure of each reactant alone.")
    shift = variable("shift" if kind == "concentration" else "pressure_shift")
    if starts:
        volume = next((fact.value for fact in story.of_kind("volume")), 0) or 1
        at_first = {s: f.value / (volume if f.kind == "amount" else 1) for s, f in starts.items()}
        most = min(at_first[t.formula] / float(t.coefficient) for t in reaction.reactants)
        shift = replace(shift, quantity=replace(shift.quantity, at_most=most))
    for fact, owner in owners.items():
        plan.put(fact, owner, f"initial_{fact.kind}" if fact in starts.values() else fact.kind)
        plan.use("dissolved", "charged", X=owner, solution="vessel")
    written = {}
    for term in reaction.terms:
        start = f"{plan.letter(f'initial_{kind}', term.formula)} - " * (term.formula in starts)
        written[term.formula] = start + plan.letter(shift, times=term.coefficient)
        equation = f"{plan.letter(kind, term.formula)} = {written[term.formula]}"
        plan.write("Change on the way to equilibrium", equation, _CONCEPT)
    mass_action(
        plan, reaction, constant, kind, None if story.unknown.kind in _CONSTANTS else written
    )


def sparingly_soluble(story: ChemistryStory) -> Problem | None:
    if not story.of_kind("ksp", "solubility", "mass_solubility") or len(story.reactions) > 1:
        return None
    plan = Plan(
        story, "saturated", "dissolve", "equilibrium", "precipitate", "mix", "add", "produce"
    )
    solid, ions = _solid(story)
    plan.notes.append(f"The solid is ${solid.latex}$.")
    others = _common_ions(plan, solid, ions)
    for fact in story.facts:
        ion = next((ion for ion in ions if fact.formula and ion.same_atoms(fact.formula)), None)
        is_the_solids = fact.kind in ("ksp", "solubility", "mass_solubility")
        if is_the_solids and fact.formula and not fact.formula.same_atoms(solid):
            raise Misfit(f"I can only work out the solubility of ${solid.latex}$.")
        if is_the_solids or fact.kind == "temperature":
            plan.offer(fact)
        elif fact.kind == "volume":
            plan.put(fact, "solution")
        elif fact.owner in others:
            plan.put(fact, fact.owner)
        elif ion:
            plan.put(fact, ion)
            plan.use("dissolved", X=ion)
        elif fact.owner == solid and fact.kind == "concentration" and story.says("saturated"):
            plan.put(fact, "", "solubility")
        elif fact.owner == solid and fact.kind != "concentration":
            if fact.measure and not story.says("saturated", "dissolve"):
                raise Misfit("I need to know how much of the solid dissolves.")
            plan.put(fact, solid)
        else:
            raise Misfit("I can't tell which substance each value belongs to.")
    plan.use("sample", "saturated", X=solid)
    dissolving = Reaction((), tuple(Term(ion, Fraction(count)) for ion, count in ions.items()))
    of_ions = [f for f in story.facts if f.formula and f.formula.charge and f.kind != "volume"]
    if len({fact.owner for fact in of_ions}) == 2 or story.says("precipitate"):
        mass_action(plan, dissolving, "ksp")
        return plan.pose()
    if any(fact.measure for fact in of_ions) and story.unknown.kind != "ksp":
        raise Misfit("I can't tell where that ion comes from.")
    if story.unknown in of_ions and not story.says("saturated", "equilibrium", "dissolve"):
        raise Misfit("I need to know that the solution is saturated.")
    written = {}
    for ion, count in ions.items():
        supplied = [
            plan.letter("concentration", s, of[ion]) for s, of in others.items() if ion in of
        ]
        written[ion] = " + ".join([plan.letter("solubility", times=count), *supplied])
        equation = f"{plan.letter('concentration', ion)} = {written[ion]}"
        plan.write("Ions in the saturated solution", equation, _CONCEPT)
    mass_action(plan, dissolving, "ksp", written=written)
    return plan.pose()


def _solid(story: ChemistryStory) -> tuple[Formula, dict[Formula, int]]:
    salts = [s for s in story.solutes if not s.charge and not s.element]
    dissolved = [] if story.says("saturated") else [f.owner for f in story.given("concentration")]
    solids = [salt for salt in salts if not _is_soluble(salt) and salt not in dissolved]
    solids = solids or [term.formula for reaction in story.reactions for term in reaction.reactants]
    if len(solids) != 1 or not (ions := ions_of(solids[0])):
        raise Misfit("I can't tell which ions this solid gives.")
    return solids[0], ions


def _is_soluble(salt: Formula) -> bool:
    return any(ion.text in ("Na", "K", "NH4", "NO3") for ion in ions_of(salt))


def _common_ions(
    plan: Plan, solid: Formula, ions: dict[Formula, int]
) -> dict[Formula, dict[Formula, int]]:
    """Each other salt that has a concentration, with the ions that it shares with the solid."""
    others = {}
    for fact in plan.story.of_kind("concentration"):
        if (salt := fact.formula) and salt != solid and not salt.charge:
            shared = {ion: count for ion, count in ions_of(salt).items() if ion in ions}
            if len(shared) != 1 or not fact.measure or plan.story.says("mix", "precipitate"):
                raise Misfit("I can't tell how these substances are related.")
            others[salt] = shared
    return others
