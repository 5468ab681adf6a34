"""The laws of a reaction whose values each have their substance."""

from dataclasses import replace
from itertools import permutations

from solver.stories.chemistry.catalogue import variable
from solver.stories.chemistry.parsing.story import ChemistryStory, Fact, Owner
from solver.stories.chemistry.plan import Misfit, Plan
from solver.stories.chemistry.problems import Limited, Supply
from solver.stories.chemistry.scenes.conserving import (
    by_conservation,
    is_a_plain_sum,
    require_that_some_may_be_left,
)
from solver.stories.chemistry.scenes.heat import heat_kind
from solver.stories.chemistry.scenes.samples import SHARED, as_gas, is_gas, weigh
from solver.stories.chemistry.scenes.thermodynamics import from_formation
from solver.stories.chemistry.species.formulas import Formula
from solver.stories.chemistry.species.reactions import Reaction, Term
from solver.stories.science.calculation import calculate
from solver.stories.science.measures import Measure
from solver.stories.science.search import Known, Route
from solver.topics.problem import Problem

HOW_MUCH = ("mass", "amount", "volume", "particles", "atoms")
YIELDS = ("percent_yield", "theoretical_yield", "actual_yield")


def in_reaction(story: ChemistryStory, substance: Formula, reaction: Reaction) -> Formula | None:
    """The equation's own spelling of a substance. An element's name fits any form of it."""
    formulas = [term.formula for term in reaction.terms]
    same = [f for f in formulas if f == substance] or [
        f for f in formulas if f.same_atoms(substance)
    ]
    if not same and substance.element and not substance.charge and story.only_named(substance):
        same = [f for f in formulas if f.element == substance.element and not f.charge]
    return same[0] if len(same) == 1 else None


def main_product(story: ChemistryStory, reaction: Reaction) -> Owner:
    products = [term.formula for term in reaction.products]
    named = [
        p for p in products if any(in_reaction(story, s, reaction) == p for s in story.substances)
    ]
    return next((group[0] for group in (products, named) if len(group) == 1), "")


class Stoichiometry:
    def __init__(self, plan: Plan, reaction: Reaction, owners: dict[Fact, Formula]) -> None:
        self.plan, self.story, self.reaction, self.owners = plan, plan.story, reaction, owners
        self.reactants = [term.formula for term in reaction.reactants]
        plan.reactants = [*self.reactants, "sample"]
        self.involved = list(dict.fromkeys(owners.values()))

    def pose(self) -> Problem:
        for fact in self.story.facts:
            self._place(fact)
        for term in self.reaction.terms:
            self.plan.look_up("coefficient", term.formula, float(term.coefficient))
        for substance in self.involved:
            self._measure(substance)
        if self.story.unknown.kind == "atom_economy":
            return self._atom_economy()
        if self.story.of_kind("heat", "enthalpy"):
            self._heat()
        supplied = [reactant for reactant in self.reactants if self._is_supplied(reactant)]
        if len(supplied) > 1:
            return self._limited(supplied)
        if self.story.says("remain") or self.story.unknown.kind == "limiting_reactant":
            raise Misfit("I need the amount of each reactant.")
        self._ratios(self.involved)
        return self.plan.pose()

    def _place(self, fact: Fact) -> None:
        owner = self.owners.get(fact)
        consuming = {"goes", "supplied", "decompose", "burn", *["rise"] * bool(fact.measure)}
        reversing = {"appears"} if owner in self.reactants else consuming
        if owner and fact.marks & reversing:
            raise Misfit("That is the reverse of the equation. Write it the way that it runs.")
        asking = self.story.asking
        asks_for_the_most = not fact.measure and (asking.means("extreme") or asking.has("should"))
        if asks_for_the_most and self._is_of_a_yield(owner):
            raise Misfit("The most that can form does not depend on the yield. Leave it out.")
        if fact.kind in SHARED and "by" not in fact.marks:
            self.plan.put(fact, needed=fact.kind == "gas_constant")
        elif fact.kind in ("heat", "enthalpy"):
            self.plan.put(fact, "", heat_kind(self.story, fact))
        elif fact.kind == "theoretical_yield":
            self.plan.put(fact, owner or "", "mass")
        elif fact.kind in ("purity", "mass_fraction") and self._sample():
            self.plan.put(fact, "", "purity")
        elif owner and fact == self._sample():
            self.plan.put(fact, "sample")
            self.plan.use("impure", X=owner)
        elif owner and self._is_actual(fact, owner):
            self.plan.put(fact, "product obtained", "mass" if fact.kind in YIELDS else fact.kind)
            self.plan.use("yield", X=owner, actual="product obtained")
        elif fact.kind != "limiting_reactant":
            self.plan.put(fact, owner or "")

    def _sample(self) -> Fact | None:
        """The mass of an impure reactant, which is not all that substance."""
        if not (self.story.says("impure") or self.story.of_kind("purity")):
            return None
        masses = [f for f, o in self.owners.items() if f.kind == "mass" and o in self.reactants]
        masses = [fact for fact in masses if "impure" in fact.marks] or masses
        shares = self.story.of_kind("purity", "mass_fraction")
        if len(masses) != 1 or len(shares) != 1 or shares[0].owner in self._others(masses[0]):
            raise Misfit("I can't tell which mass is that of the impure sample.")
        if shares[0].measure and "impure" in shares[0].marks:
            raise Misfit("I need the percentage that is pure.")
        return masses[0]

    def _others(self, fact: Fact) -> list[Formula]:
        return [term.formula for term in self.reaction.terms if term.formula != self.owners[fact]]

    def _is_actual(self, fact: Fact, owner: Formula) -> bool:
        if fact.kind == "actual_yield":
            return bool(fact.measure or self.story.of_kind("percent_yield"))
        return self._is_of_a_yield(owner) and fact.kind in HOW_MUCH

    def _is_of_a_yield(self, owner: Formula | None) -> bool:
        return bool(self.story.of_kind("percent_yield")) and owner not in self.reactants

    def _facts(self, substance: Formula) -> list[Fact]:
        return [fact for fact, owner in self.owners.items() if owner == substance]

    def _kinds(self, substance: Formula) -> set[str]:
        return {fact.kind for fact in self._facts(substance)}

    def _measure(self, substance: Formula) -> None:
        weigh(self.plan, substance)
        kinds = self._kinds(substance)
        if kinds & {"concentration", "mass_concentration"}:
            self.plan.use("dissolved", X=substance, solution=substance)
        elif "density" in kinds:
            self.plan.use("pure", X=substance)
        elif is_gas(self.story, substance):
            as_gas(self.plan, substance)
        if any(f.kind == "mass" and "solution" in f.marks for f in self._facts(substance)):
            raise Misfit("I need the mass of the substance itself, not of its solution.")

    def _is_supplied(self, reactant: Formula) -> bool:
        facts = self._facts(reactant)
        given = {fact.kind for fact in facts if fact.measure}
        if self.story.unknown in facts and not self.story.says("remain"):
            return False
        if self._sample() in facts:
            return False
        gas_volume = is_gas(self.story, reactant) and (
            self.story.says("stp", "rtp") or self.story.of_kind("pressure")
        )
        return bool(given & {"mass", "amount", "particles", "atoms"}) or (
            "volume" in given and bool(len(given) > 1 or gas_volume)
        )

    def _ratios(self, substances: list[Formula]) -> None:
        for pair in permutations(substances, 2):
            self.plan.use("reacting", A=pair[0], B=pair[1])
            if all(self._kinds(gas) == {"volume"} and is_gas(self.story, gas) for gas in pair):
                self._require_one_set_of_conditions()
                self.plan.use("reacting_gases", A=pair[0], B=pair[1])
        if any("excess" in fact.marks for fact in self.story.givens if fact in self.owners):
            raise Misfit("A reactant in excess does not decide how much is made.")

    def _require_one_set_of_conditions(self) -> None:
        """Volumes of gases follow the equation only at one temperature and pressure."""
        story = self.story
        is_for_one = story.given("temperature", "pressure") and not story.says("same_conditions")
        if is_for_one or (story.says("stp") and story.says("rtp")):
            raise Misfit("I need both gases to be at the same temperature and pressure.")
        if not story.says("same_conditions", "stp", "rtp"):
            self.plan.guesses.append("I took both gases to be at one temperature and pressure.")

    def _heat(self) -> None:
        story = self.story
        written = [story.at(fact.place).measure for fact in story.of_kind("enthalpy")]
        names = " ".join(token.text for token in story.tokens if token.means("enthalpy"))
        said = [names, story.at(story.unknown.place + 1).text, *(str(m.unit) for m in written if m)]
        per_mole = "combustion" in names or any("mol" in each for each in said)
        if story.unknown.kind == "enthalpy" and per_mole and self.involved == [story.unknown.owner]:
            self.plan.use("molar_heat", "cooled", X=story.unknown.owner)
            return
        for substance in self.involved:
            self.plan.use("reaction_heat", "cooled", X=substance)
        doubted = [t for t in self.reaction.terms if per_mole and t.formula in self.involved]
        doubted += self.reaction.reactants[:1] if written and not story.reactions else ()
        if any(term.coefficient != 1 for term in doubted):
            raise Misfit("I can't tell whether that enthalpy is for one mole or for the equation.")
        if not written:
            from_formation(self.plan, self.reaction, "enthalpy")

    def _atom_economy(self) -> Problem:
        plan, wanted = (
            self.plan,
            self.story.unknown.owner or main_product(self.story, self.reaction),
        )
        masses = {}
        for made in (term.formula for term in self.reaction.products):
            plan.use("sample", X=made)
            masses[made] = f"{plan.letter('coefficient', made)} {plan.letter('molar_mass', made)}"
        useful = isinstance(wanted, Formula) and in_reaction(self.story, wanted, self.reaction)
        if not useful or useful not in masses:
            raise Misfit("Which product is the useful one?")
        share = f"{masses[useful]} / ({' + '.join(masses.values())})"
        plan.write("Atom economy", f"{plan.letter('atom_economy')} = {share}", "stoichiometry")
        return plan.pose()

    def _supply(self, term: Term) -> Supply:
        knowns, amount = self.plan.knowns, variable("amount", term.formula)
        own = [k for k in knowns if k.variable.owner == amount.owner and k.source is not None]
        route = Route(tuple(own))
        if [known.variable for known in own] != [amount]:
            route = self.plan.pose_for(amount, [*own, *(k for k in knowns if k.looked_up)]).route
        figures = min((known.measure.figures or 9 for known in own), default=3)
        moles = Measure(calculate(route)[amount], amount.quantity.unit, max(figures, 3))
        return Supply(term.formula, term.coefficient, route, moles)

    def _limited(self, supplied: list[Formula]) -> Problem:
        plan, story = self.plan, self.story
        supplies = [
            self._supply(term) for term in self.reaction.reactants if term.formula in supplied
        ]
        rest = [
            replace(known, looked_up=True) if known.variable.quantity.key == "molar_mass" else known
            for known in plan.knowns
        ]
        spent = {str(reactant) for reactant in supplied}
        rest = [k for k in rest if k.looked_up or k.variable.owner not in spent]
        limiting = min(supplies, key=lambda supply: supply.portions)
        if story.unknown.kind == "limiting_reactant":
            if any(not known.looked_up for known in rest):
                raise Misfit
            return Limited(self.reaction, tuple(supplies), None, guesses=tuple(plan.guesses))
        if not story.says("remain"):
            require_that_some_may_be_left(story, self.owners, supplies)
            if is_a_plain_sum(story, self.reaction, self.owners, supplies):
                return by_conservation(plan, self.owners)
        counted = [limiting]
        asked = self.owners.get(story.unknown)
        if story.says("remain"):
            spare = [s for s in supplies if s != limiting and asked in (None, s.formula)]
            if len(spare) != 1:
                raise Misfit("None of that reactant is left: it is the one that runs out.")
            counted += spare
            plan.use("left_over", A=limiting.formula, B=spare[0].formula, excess="excess")
            plan.unknown = variable(story.unknown.kind, "excess")
        else:
            self._ratios([limiting.formula, *(s for s in self.involved if s not in supplied)])
        found = [
            Known(variable("amount", s.formula), s.moles, source=-1 - i)
            for i, s in enumerate(counted)
        ]
        outcome = plan.pose_for(plan.unknown, [*found, *rest], story.unit)
        return Limited(self.reaction, tuple(supplies), outcome, guesses=outcome.guesses)
