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
from solver.stories.chemistry.species.reactions import Reaction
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
        asks_for_the_most = not fact.measure and any(
            t.means("extreme") or t.text == "should" for t in self.story.clause(fact).tokens
        )
        if (
            asks_for_the_most
            and self.story.of_kind("percent_yield")
            and owner not in self.reactants
        ):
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
        return (
            bool(self.story.of_kind("percent_yield"))
            and owner not in self.reactants
            and fact.kind in HOW_MUCH
        )

    def _kinds(self, substance: Formula) -> set[str]:
        return {fact.kind for fact, owner in self.owners.items() if owner == substance}

    def _measure(self, substance: Formula) -> None:
        weigh(self.plan, substance)
        kinds = self._kinds(substance)
        if kinds & {"concentration", "mass_concentration"}:
            self.plan.use("dissolved", X=substance, solution=substance)
        elif "density" in kinds:
            self.plan.use("pure", X=substance)
        elif is_gas(self.story, substance):
            as_gas(self.plan, substance)
        if any(
            f.kind == "mass" and "solution" in f.marks
            for f, o in self.owners.items()
            if o == substance
        ):
            raise Misfit("I need the mass of the substance itself, not of its solution.")

    def _is_supplied(self, reactant: Formula) -> bool:
        facts = [fact for fact, owner in self.owners.items() if owner == reactant]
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
        conditions = [
            fact for fact in self.story.givens if fact.kind in ("temperature", "pressure")
        ]
        for first, second in permutations(substances, 2):
            self.plan.use("reacting", A=first, B=second)
            if all(
                self._kinds(gas) == {"volume"} and is_gas(self.story, gas)
                for gas in (first, second)
            ):
                self._require_one_set_of_conditions(conditions)
                self.plan.use("reacting_gases", A=first, B=second)
                if not (conditions or self.story.says("same_conditions", "stp", "rtp")):
                    self.plan.guesses.append(
                        "I took both gases to be at one temperature and pressure."
                    )
        if any("excess" in fact.marks for fact in self.story.givens if fact in self.owners):
            raise Misfit("A reactant in excess does not decide how much is made.")

    def _require_one_set_of_conditions(self, conditions: list[Fact]) -> None:
        """Volumes of gases follow the equation only at one temperature and pressure."""
        story = self.story
        is_for_one = conditions and not story.says("same_conditions")
        if is_for_one or (story.says("stp") and story.says("rtp")):
            raise Misfit("I need both gases to be at the same temperature and pressure.")

    def _heat(self) -> None:
        story = self.story
        written = [story.tokens[fact.place].measure for fact in story.of_kind("enthalpy")]
        per_mole = (
            any(measure and "mol" in str(measure.unit) for measure in written)
            or any(
                "mol" in t.text or "combustion" in t.text
                for t in story.tokens
                if t.means("enthalpy")
            )
            or "mol" in story.tokens[story.unknown.place + 1].text
        )
        if story.unknown.kind == "enthalpy" and per_mole and self.involved == [story.unknown.owner]:
            self.plan.use("molar_heat", "cooled", X=story.unknown.owner)
            return
        for substance in self.involved:
            self.plan.use("reaction_heat", "cooled", X=substance)
            if per_mole and any(
                t.formula == substance and t.coefficient != 1 for t in self.reaction.terms
            ):
                raise Misfit(
                    "I can't tell whether that enthalpy is for one mole or for the equation."
                )
        if not story.of_kind("enthalpy"):
            from_formation(self.plan, self.reaction, "enthalpy")
        elif not story.reactions and any(t.coefficient != 1 for t in self.reaction.reactants[:1]):
            raise Misfit("I can't tell whether that enthalpy is for one mole or for the equation.")

    def _atom_economy(self) -> Problem:
        wanted = self.story.unknown.owner or main_product(self.story, self.reaction)
        terms = self.reaction.products
        chosen = [
            i
            for i, t in enumerate(terms)
            if isinstance(wanted, Formula)
            and t.formula == in_reaction(self.story, wanted, self.reaction)
        ]
        if not chosen:
            raise Misfit("Which product is the useful one?")
        names = {"E": variable("atom_economy")}
        for index, term in enumerate(terms):
            self.plan.use("sample", X=term.formula)
            names |= {
                f"n{index}": variable("coefficient", term.formula),
                f"M{index}": variable("molar_mass", term.formula),
            }
        total = " + ".join(f"n{i} M{i}" for i in range(len(terms)))
        self.plan.write(
            "Atom economy", f"E = n{chosen[0]} M{chosen[0]} / ({total})", names, "stoichiometry"
        )
        return self.plan.pose()

    def _limited(self, supplied: list[Formula]) -> Problem:
        plan, story = self.plan, self.story
        coefficients = {term.formula: term.coefficient for term in self.reaction.reactants}
        supplies, rest = [], list(plan.knowns)
        for reactant in supplied:
            own = [
                k for k in plan.knowns if k.variable.owner == str(reactant) and k.source is not None
            ]
            amount = variable("amount", reactant)
            route = Route(tuple(own))
            if [known.variable for known in own] != [amount]:
                problem = plan.pose_for(amount, [*own, *(k for k in plan.knowns if k.looked_up)])
                route = problem.route
            figures = min((known.measure.figures or 9 for known in own), default=None)
            moles = Measure(calculate(route)[amount], amount.quantity.unit, max(figures or 3, 3))
            supplies.append(Supply(reactant, coefficients[reactant], route, moles))
            rest = [
                known
                for known in rest
                if known not in own or known.variable.quantity.key == "molar_mass"
            ]
        rest = [
            replace(k, looked_up=True) if k.variable.quantity.key == "molar_mass" else k
            for k in rest
        ]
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
