"""Equilibrium constants, the way to equilibrium, and sparingly soluble salts."""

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
from solver.stories.science.laws import Variable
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
    if any(term.formula == WATER and not term.state for term in reaction.terms) and not any(
        f.owner == WATER for f in story.facts
    ):
        raise Misfit("I need to know whether the water is a liquid or a gas.")
    amounts = story.of_kind("concentration", "pressure", "amount")
    kind = "pressure" if story.of_kind("pressure") else "concentration"
    constant = "kp" if kind == "pressure" else "kc"
    if any(fact.marks & {"goes"} for fact in amounts if not fact.measure):
        raise Misfit("I can find what is there at equilibrium, but not what has reacted.")
    owners = {}
    for fact in story.facts:
        if fact in amounts:
            found = (
                in_reaction(story, fact.owner, reaction)
                if isinstance(fact.owner, Formula)
                else None
            )
            if found is None or "total" in fact.marks:
                raise Misfit("I can't tell which substance each value belongs to.")
            owners[fact] = found
        elif fact.kind in _CONSTANTS:
            plan.put(fact, "", constant if fact.kind == "equilibrium_constant" else fact.kind)
        else:
            plan.put(
                fact, "vessel" if fact.kind == "volume" else "", needed=fact.kind != "temperature"
            )
    if (story.of_kind("kp") and story.of_kind("kc")) or story.of_kind(
        "kp" if constant == "kc" else "kc"
    ):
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
        mass_action(
            plan,
            reaction,
            variable(constant),
            {t.formula: variable(kind, t.formula) for t in reaction.terms},
        )
    return plan.pose()


def _is_charged(story: ChemistryStory, reaction: Reaction, owners: dict[Fact, Formula]) -> bool:
    """Whether the words describe what is put into a vessel, before it reacts."""
    words = {token.text for token in story.tokens}
    products = {term.formula for term in reaction.products}
    only_reactants = not any(fact.measure and owner in products for fact, owner in owners.items())
    arriving = any(
        (token.means("to") or token.text.startswith("reach")) and following.means("equilibrium")
        for token, following in pairwise(story.tokens)
    )
    return bool(
        words & {"placed", "put", "introduced", "filled"}
        or story.says("rise")
        or (only_reactants and (arriving or words & {"mixed", "mixing", "combined"}))
    )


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
    change = sum(t.coefficient for t in reaction.products) - sum(
        t.coefficient for t in reaction.reactants
    )
    plan.look_up("gas_change", "", float(change))
    plan.use("gas_equilibrium")


def _quotient(reaction: Reaction, written: dict[Formula, str]) -> str:
    def product(side: tuple[Term, ...]) -> str:
        powers = [
            written[t.formula] + (f"^{float(t.coefficient):g}" if t.coefficient != 1 else "")
            for t in side
        ]
        return " * ".join(powers) or "1"

    return product(reaction.products) + (
        f" / ({product(reaction.reactants)})" if reaction.reactants else ""
    )


def mass_action(
    plan: Plan, reaction: Reaction, constant: Variable, members: dict[Formula, Variable]
) -> None:
    written = {formula: f"a{index}" for index, formula in enumerate(members)}
    names = {"K": constant} | {written[formula]: member for formula, member in members.items()}
    plan.write(
        "The law of mass action", f"K = {_quotient(reaction, written)}", names, _CONCEPT, plain=True
    )


def _from_the_start(
    plan: Plan, reaction: Reaction, owners: dict[Fact, Formula], kind: str, constant: str
) -> None:
    """Starting from reactants alone, each value moves by its coefficient times one shift."""
    story = plan.story
    turn = (
        next(
            (
                i
                for i, t in enumerate(story.tokens)
                if t.means("equilibrium") and i > min(f.place for f in owners)
            ),
            len(story.tokens),
        )
        if owners
        else 0
    )
    starts = {
        owner: f
        for f, owner in owners.items()
        if f.measure and f.place < turn and "equilibrium" not in f.marks
    }
    if (
        set(starts) != {t.formula for t in reaction.reactants}
        or any(f.kind not in (kind, "amount") for f in owners)
        or "before" in story.unknown.marks
    ):
        raise Misfit("I can only start from a concentration or pressure of each reactant alone.")
    initial = f"initial_{kind}"
    shift = variable("shift" if kind == "concentration" else "pressure_shift")
    if starts:
        volume = next((fact.value for fact in story.of_kind("volume")), 0) or 1
        at_first = {s: f.value / (volume if f.kind == "amount" else 1) for s, f in starts.items()}
        most = min(at_first[t.formula] / float(t.coefficient) for t in reaction.reactants)
        shift = replace(shift, quantity=replace(shift.quantity, at_most=most))
    for fact, owner in owners.items():
        plan.put(fact, owner, f"initial_{fact.kind}" if fact in starts.values() else fact.kind)
        plan.use("dissolved", "charged", X=owner, solution="vessel")
    names, written = {"K": variable(constant), "x": shift}, {}
    for index, term in enumerate(reaction.terms):
        moved = "x" if term.coefficient == 1 else f"{float(term.coefficient):g} x"
        start = {f"s{index}": variable(initial, term.formula)} if term.formula in starts else {}
        now = f"s{index} - {moved}" if start else moved
        plan.write(
            "Change on the way to equilibrium",
            f"a = {now}",
            {"a": variable(kind, term.formula), "x": shift, **start},
            _CONCEPT,
        )
        names |= start
        written[term.formula] = f"({now})"
    if story.unknown.kind in _CONSTANTS:
        members = {term.formula: variable(kind, term.formula) for term in reaction.terms}
        mass_action(plan, reaction, variable(constant), members)
    else:
        equation = f"K = {_quotient(reaction, written)}"
        plan.write("The law of mass action", equation, names, _CONCEPT, plain=True)


def sparingly_soluble(story: ChemistryStory) -> Problem | None:
    if not story.of_kind("ksp", "solubility", "mass_solubility") or len(story.reactions) > 1:
        return None
    plan = Plan(
        story, "saturated", "dissolve", "equilibrium", "precipitate", "mix", "add", "produce"
    )
    solid, ions = _solid(story)
    plan.notes.append(f"The solid is ${solid.latex}$.")
    members = {ion: variable("concentration", ion) for ion in ions}
    others = _common_ions(plan, solid, ions)
    for fact in story.facts:
        ion = next(
            (ion for ion in ions if isinstance(fact.owner, Formula) and ion.same_atoms(fact.owner)),
            None,
        )
        is_the_solids = fact.kind in ("ksp", "solubility", "mass_solubility")
        if is_the_solids and isinstance(fact.owner, Formula) and not fact.owner.same_atoms(solid):
            raise Misfit(f"I can only work out the solubility of ${solid.latex}$.")
        if fact.kind in ("ksp", "temperature"):
            plan.put(fact, needed=fact.kind == "ksp")
        elif fact.kind in ("solubility", "mass_solubility"):
            plan.put(fact)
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
    of_ions = [
        fact
        for fact in story.facts
        if isinstance(fact.owner, Formula) and fact.owner.charge and fact.kind != "volume"
    ]
    if len({fact.owner for fact in of_ions}) == 2 or story.says("precipitate"):
        mass_action(plan, dissolving, variable("ksp"), members)
        return plan.pose()
    if any(fact.measure for fact in of_ions) and story.unknown.kind != "ksp":
        raise Misfit("I can't tell where that ion comes from.")
    if story.unknown in of_ions and not story.says("saturated", "equilibrium", "dissolve"):
        raise Misfit("I need to know that the solution is saturated.")
    names, written = {"K": variable("ksp"), "s": variable("solubility")}, {}
    for ion, count in ions.items():
        own = "s" if count == 1 else f"{count} s"
        extra = {
            f"c{i}": variable("concentration", salt)
            for i, (salt, shared) in enumerate(others.items())
            if ion in shared
        }
        supplied = [
            f"{shared[ion]} c{i}".removeprefix("1 ")
            for i, shared in enumerate(others.values())
            if ion in shared
        ]
        total = " + ".join([own, *supplied])
        plan.write(
            "Ions in the saturated solution",
            f"a = {total}",
            {"a": members[ion], "s": names["s"], **extra},
            _CONCEPT,
        )
        names |= extra
        written[ion] = f"({total})"
    plan.write(
        "The solubility product",
        f"K = {_quotient(dissolving, written)}",
        names,
        _CONCEPT,
        plain=True,
    )
    return plan.pose()


def _solid(story: ChemistryStory) -> tuple[Formula, dict[Formula, int]]:
    salts = [s for s in story.substances if s != WATER and not s.charge and not s.element]
    soluble = [
        s
        for s in salts
        if _is_soluble(s)
        or any(
            f.owner == s and f.kind == "concentration" and not story.says("saturated")
            for f in story.givens
        )
    ]
    solids = [salt for salt in salts if salt not in soluble]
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
        if isinstance(fact.owner, Formula) and fact.owner != solid and not fact.owner.charge:
            shared = {ion: count for ion, count in ions_of(fact.owner).items() if ion in ions}
            if len(shared) != 1 or not fact.measure or plan.story.says("mix", "precipitate"):
                raise Misfit("I can't tell how these substances are related.")
            others[fact.owner] = shared
    return others
