"""Amounts in a reaction: which reaction it is, and which substance each value belongs to."""

from dataclasses import replace
from itertools import pairwise

from solver.stories.chemistry.parsing.equations import implied_reaction, told_reaction
from solver.stories.chemistry.parsing.story import STRANGER, ChemistryStory, Fact, Owner, background
from solver.stories.chemistry.plan import Misfit, Plan
from solver.stories.chemistry.scenes.samples import is_gas
from solver.stories.chemistry.scenes.stoichiometry import (
    HOW_MUCH,
    YIELDS,
    Stoichiometry,
    in_reaction,
    main_product,
)
from solver.stories.chemistry.species.formulas import Formula
from solver.stories.chemistry.species.products import is_neutralisation
from solver.stories.chemistry.species.reactions import Reaction, balanced
from solver.stories.chemistry.species.substances import (
    HYDROXIDE,
    WATER,
    acid_protons,
    ions_of,
    listed,
)
from solver.topics.problem import Problem

_REACTING = ("react", "burn", "decompose", "neutralise")
_CUES = (
    *_REACTING, "produce", "excess", "add", "mix", "dissolve", "stp", "rtp", "balance",
    "precipitate", "rise", "release", "absorb", "same_conditions", "predict", "strong", "weak",
    "saturated", "impure",
)  # fmt: skip
_OF_A_SOLUTION = ("volume", "concentration")
_OF_A_SUBSTANCE = (*HOW_MUCH, "concentration", "mass_concentration", "molar_mass", "density")


def reacting(story: ChemistryStory) -> Problem | None:
    if not story.of_kind(*_OF_A_SUBSTANCE, "limiting_reactant", "atom_economy"):
        return None
    if not (
        story.reactions
        or story.says(*_REACTING)
        or (len(story.substances) == 2 and is_neutralisation(*story.substances))
        or (story.says("produce", "make", "precipitate", "rise") and len(story.substances) > 1)
    ):
        return None
    plan = Plan(story, *_CUES, *["remain"] * (story.unknown.kind in ("mass", "amount")))
    if story.has("lost", "loses") and not story.of_kind("heat", "enthalpy"):
        raise Misfit("I can't tell how what is lost affects this problem.")
    reaction = reaction_of(plan)
    owners = {
        fact: _owner(story, fact, reaction) for fact in story.of_kind(*_OF_A_SUBSTANCE, *YIELDS[1:])
    }
    if story.unknown.kind in _OF_A_SUBSTANCE + YIELDS[1:] and not owners[story.unknown]:
        owners[story.unknown] = _asked_owner(story, reaction, owners)
        if story.unknown.owner == "gas":
            raise Misfit("I can't tell which gas is meant.")
    if not all(owner or (story.says("remain") and not f.measure) for f, owner in owners.items()):
        raise Misfit("I can't tell which substance each value belongs to.")
    _require_that_it_reacts(plan, reaction, owners.get(story.unknown, ""))
    substances = {fact: owner for fact, owner in owners.items() if isinstance(owner, Formula)}
    return Stoichiometry(plan, reaction, substances).pose()


def _require_that_it_reacts(plan: Plan, reaction: Reaction, asked: Owner) -> None:
    """An equation relates the amounts that react, and not those that happen to be there."""
    story = plan.story
    clause = story.asking
    is_told = story.says(
        *_REACTING, "produce", "make", "precipitate", "needing", "using", "getting"
    )
    if not is_told and (not story.reactions or clause.says("holding", "in", "having")):
        raise Misfit("Nothing here says that these react with each other.")
    if clause.says("total") and not isinstance(story.unknown.owner, Formula):
        raise Misfit("I can find the amount of one substance at a time. Which one do you need?")
    sizes = story.given(*HOW_MUCH)
    happens = any(other.says(*_REACTING, "produce", "rise") for other in map(story.clause, sizes))
    is_supposed = clause.says("auxiliary", "needing", "extreme") or story.says("pronoun")
    if sizes and all("held" in fact.marks for fact in sizes) and not (happens or is_supposed):
        raise Misfit("I know how much there is, but not how much of it reacts.")
    _require_only_its_substances(story, reaction)
    if story.unknown.kind in HOW_MUCH and not story.says("remain"):
        if asked in _in_excess(story, reaction) and not clause.says(*_REACTING, "needing"):
            raise Misfit("That reactant is in excess, so I can't tell how much there is.")
        if clause.says("excess") and not any(t.measure for t in clause.tokens):
            raise Misfit("To find what is in excess, ask me how much is left.")
    reactants = [term.formula for term in reaction.reactants]
    from_another = any(fact.owner in reactants and fact.owner != asked for fact in story.givens)
    is_idle = "held" in story.unknown.marks and not clause.says(*_REACTING, "remain", "needing")
    if asked in reactants and is_idle and from_another and not story.says("neutralise"):
        raise Misfit("I can find how much of it reacts, but not how much there is.")
    if story.says("absorb") and not story.of_kind("heat", "enthalpy"):
        raise Misfit("I can find how much reacts or forms, but not what is gained.")
    if any("⇌" in token.text for token in story.tokens if token.reaction):
        plan.guesses.append("I took the reaction to go to completion.")


def _require_only_its_substances(story: ChemistryStory, reaction: Reaction) -> None:
    """Each substance named must be in the equation, and the amount of a reactant must decide."""
    sized = {fact.formula for fact in story.given(*HOW_MUCH) if fact.formula}
    for before, token in pairwise(story.tokens[background(story.tokens) :]):
        if not token.formula or token.formula.charge:
            continue
        is_the_medium = (
            token.formula == WATER and len(sized) + len(story.of_kind("concentration")) > 1
        )
        if not (in_reaction(story, token.formula, reaction) or is_the_medium):
            raise Misfit(f"${token.formula.latex}$ is not in the equation.")
        if before.text == "some" and token.formula != story.unknown.owner:
            raise Misfit(f"I need to know how much ${token.formula.latex}$ there is.")
    for clause in story.clauses:
        is_unmeasured = not any(fact.place in clause.places for fact in story.facts)
        runs_out = is_unmeasured and clause.has("used up", "consumed")
        if runs_out and any(t.formula and t.formula not in sized for t in clause.tokens):
            raise Misfit("I need the amount of the reactant that runs out.")
    if story.says("burn") and not any(
        is_gas(story, term.formula) and term.formula.element for term in reaction.reactants
    ):
        raise Misfit("That is not the equation for burning it.")
    decisive = {in_reaction(story, formula, reaction) for formula in sized}
    if decisive and decisive <= _in_excess(story, reaction):
        raise Misfit("A reactant in excess does not decide how much is made.")


def _in_excess(story: ChemistryStory, reaction: Reaction) -> set[Formula | None]:
    """From "excess O2" and "an excess of O2", or else from "O2 is in excess"."""
    found = set()
    for place, token in enumerate(story.tokens):
        if token.means("excess"):
            later = story.tokens[place + 1 :]
            after = next((t for t in later if t.kind != "link" and not t.means("dilute")), token)
            is_before_its_noun = after.kind in ("substance", "owner")
            nearby = [after] if is_before_its_noun else reversed(story.tokens[:place])
            if formula := next((t.formula for t in nearby if t.formula), None):
                found.add(in_reaction(story, formula, reaction))
    return found


def yield_alone(story: ChemistryStory) -> Problem | None:
    """A yield that needs no equation, because the theoretical one is given or asked for."""
    if not story.of_kind("theoretical_yield") or len(story.substances) > 1 or story.reactions:
        return None
    plan = Plan(story, "react", "produce")
    for fact in story.facts:
        if fact.kind == "percent_yield":
            plan.put(fact)
        elif fact.kind in ("theoretical_yield", "actual_yield", "mass"):
            expected = fact.kind == "theoretical_yield"
            if fact.kind == "mass" and fact.measure:
                _require_a_product(plan, fact)
            plan.put(fact, "product expected" if expected else "product obtained", "mass")
        else:
            raise Misfit("I need the equation of the reaction.")
    plan.use("yield", X="product expected", actual="product obtained")
    return plan.pose()


def _require_a_product(plan: Plan, fact: Fact) -> None:
    if fact.marks & {"before", "react", "from"}:
        raise Misfit("I need the mass of the product, not of what it was made from.")
    before = [token.text for token in plan.story.tokens[max(fact.place - 2, 0) : fact.place]]
    if not (fact.marks & {"produce", "make"} or {"get", "got", "obtain", "made"} & set(before)):
        plan.guesses.append("I took the other mass to be that of the product obtained.")


def reaction_of(plan: Plan) -> Reaction:
    story = plan.story
    if len(story.reactions) > 1:
        raise Misfit("I can only follow one equation at a time.")
    if story.reactions:
        reaction = story.reactions[0]
        if not reaction.is_balanced:
            if any(term.coefficient != 1 for term in reaction.terms):
                plan.guesses.append("The equation was not balanced, so I balanced it.")
            reaction = balanced(reaction)
    elif told := told_reaction(story.tokens):
        reaction = told
    elif implied := implied_reaction(story.tokens):
        reaction = implied[0]
        plan.guesses += implied[1]
    else:
        raise Misfit("I need the equation of the reaction.")
    plan.notes.append(f"The reaction is ${reaction.latex}$.")
    return reaction


def _owner(story: ChemistryStory, fact: Fact, reaction: Reaction) -> Owner:
    reactants = [term.formula for term in reaction.reactants]
    if fact.formula:
        if found := in_reaction(story, fact.formula, reaction):
            return found
        raise Misfit(f"${fact.formula.latex}$ is not in the equation.")
    if fact.owner == STRANGER:
        raise Misfit("I can't tell which substance each value belongs to.")
    fitting = {
        "acid": [f for f in reactants if _is_an_acid(f)],
        "base": [f for f in reactants if HYDROXIDE in ions_of(f) or listed(f, "weak_bases")],
        "gas": [term.formula for term in reaction.products if is_gas(story, term.formula)],
    }.get(str(fact.owner), [])
    if len(fitting) == 1:
        return fitting[0]
    if fact.measure and fact.kind not in YIELDS and "produce" not in fact.marks:
        near = (
            f for f in story.givens if f.clause == fact.clause and abs(f.place - fact.place) < 6
        )
        beside = {other.formula for other in near if other.formula}
        earlier = {t.formula for t in story.tokens[: fact.place] if t.formula}
        if len(beside) == 1 and fact.kind in ("volume", "concentration", "density", "molar_mass"):
            return _owner(story, replace(fact, owner=beside.pop()), reaction)
        if fact.owner == "solution" and len(earlier) == 1:
            return _owner(story, replace(fact, owner=earlier.pop()), reaction)
    if fact.measure and story.of_kind(*YIELDS) and (fact.kind in YIELDS or "produce" in fact.marks):
        return main_product(story, reaction)
    return ""


def _is_an_acid(formula: Formula) -> bool:
    is_written_so = formula.text.startswith("H") and not formula.element and formula != WATER
    return is_written_so or acid_protons(formula) > 0


def _asked_owner(story: ChemistryStory, reaction: Reaction, owners: dict[Fact, Owner]) -> Owner:
    """Whose concentration is asked is plain when just one solution lacks its own."""
    if story.unknown.kind in _OF_A_SOLUTION:
        having = {owners[fact] for fact in story.given(story.unknown.kind)}
        lacking = {owners[fact] for fact in story.given(*_OF_A_SOLUTION)} - having
        return lacking.pop() if len(lacking) == 1 else ""
    words = {token.text for token in story.tokens[story.unknown.place :][:4]}
    if story.says("remain") or words & {"products", "reactant", "reactants"}:
        return ""
    is_made = story.unknown.kind in YIELDS or story.says("produce")
    return main_product(story, reaction) if is_made else ""
