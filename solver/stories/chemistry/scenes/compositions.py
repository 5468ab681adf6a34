"""What a compound is made of: its formula from its composition, and the other way round."""

from solver.stories.chemistry.parsing.story import ChemistryStory
from solver.stories.chemistry.plan import Misfit, Plan
from solver.stories.chemistry.problems import FindFormula, PercentComposition
from solver.stories.chemistry.species.formulas import known
from solver.stories.chemistry.species.products import CARBON_DIOXIDE
from solver.stories.chemistry.species.substances import WATER
from solver.stories.science.measures import Measure, shortened
from solver.stories.science.problem import listed
from solver.stories.science.unit_grammar import unit
from solver.topics.problem import Problem

_FORMULAS = ("empirical_formula", "molecular_formula")
_ONE_MOLAR_MASS = "I need one molar mass for a molecular formula, and none for an empirical one."
_SHARES = ("mass_fraction", "mass", "amount")


def percent_composition(story: ChemistryStory) -> Problem | None:
    if story.givens or story.unknown.kind != "mass_fraction" or len(story.substances) != 1:
        return None
    (whole,) = story.substances
    if story.reactions or whole.element or story.says("solution", "metal", "gas", "ions"):
        return None
    return PercentComposition(whole, story.rounding, story.masses, guesses=(*Plan(story).guesses,))


def formula_from_combustion(story: ChemistryStory) -> Problem | None:
    burnt = {fact.owner: fact for fact in story.of_kind("mass")}
    if story.unknown.kind not in _FORMULAS or not burnt.keys() >= {CARBON_DIOXIDE, WATER}:
        return None
    plan = Plan(story, "burn", "produce", "excess")
    samples = [fact for owner, fact in burnt.items() if owner not in (CARBON_DIOXIDE, WATER)]
    masses = [fact.measure for fact in story.of_kind("molar_mass")]
    named = {substance.element for substance in story.substances} - {None}
    hydrocarbon = story.has("hydrocarbon")
    compounds = {s for s in story.substances if not s.element} - {CARBON_DIOXIDE, WATER}
    if len(story.givens) != len(burnt) + len(masses) or compounds or named - {"C", "H", "O"}:
        raise Misfit("I can only analyse a compound of carbon, hydrogen and oxygen.")
    if len(masses) != (story.unknown.kind == "molecular_formula") or len(samples) > 1:
        raise Misfit(_ONE_MOLAR_MASS)
    grams = {
        symbol: 1000 * burnt[of].value * story.masses.share(symbol, of)
        for symbol, of in [("C", CARBON_DIOXIDE), ("H", WATER)]
    }
    rest = 1000 * samples[0].value / sum(grams.values()) - 1 if samples else 0
    if min(grams.values()) <= 0 or rest < -0.02 or (rest > 0.02 and hydrocarbon):
        raise Misfit("The carbon and the hydrogen do not add up to the sample. Check the masses.")
    if not (samples or hydrocarbon):
        raise Misfit("I need the mass of the sample, to find its oxygen.")
    if rest > 0.02:
        grams["O"] = rest * sum(grams.values())
        if named != {"C", "H", "O"}:
            plan.guesses.append("I took the rest of the sample to be oxygen.")
    told = [
        f"${fact.measure.latex}$ of "
        + ("sample" if fact in samples else f"${known(str(of)).latex}$")
        for of, fact in burnt.items()
        if fact.measure
    ]
    return FindFormula(
        tuple((symbol, shortened(mass, unit("g"), 5)) for symbol, mass in grams.items()),
        next(iter(masses), None),
        story.masses,
        f"a combustion analysis of {listed(told)}",
        guesses=tuple(plan.guesses),
    )


def formula_from_composition(story: ChemistryStory) -> Problem | None:
    if story.unknown.kind not in _FORMULAS:
        return None
    plan = Plan(story, "react", "produce", "remain")
    shares: dict[str, Measure] = {}
    masses = [fact.measure for fact in story.given("molar_mass")]
    for fact in (fact for fact in story.givens if fact.kind != "molar_mass"):
        symbol = fact.formula.element if fact.formula else None
        is_a_share = fact.kind in _SHARES and fact.value > 0
        if not (is_a_share and symbol and fact.measure) or symbol in shares:
            raise Misfit("I need the mass or the percentage of each element.")
        if fact.kind == "amount" and fact.owner != known(symbol):
            plan.guesses.append(f"I took the moles of {symbol} to count atoms.")
        shares[symbol] = fact.measure
    compounds = [substance for substance in story.substances if not substance.element]
    named = {substance.element for substance in story.substances if substance.element}
    if story.has("hydrocarbon"):
        named |= {"C", "H"}
    in_percent = len(shares) == len(story.of_kind("mass_fraction"))
    whole_told = story.says("remain") or len(named) == 2
    if in_percent and whole_told and shares and len(missing := named - set(shares)) == 1:
        rest = round(100 - sum(share.value for share in shares.values()), 9)
        if rest <= 0 or any(str(share.unit) != "%" for share in shares.values()):
            raise Misfit("The percentages do not add up to 100.")
        if not story.says("remain"):
            plan.guesses.append("I took the compound to have no other element.")
        shares[missing.pop()] = Measure(rest, unit("%"))
    elif story.says("remain"):
        raise Misfit("I can't tell what the rest is.")
    if len(compounds) == 1 and not shares:
        shares = {
            symbol: Measure(count, unit("mol")) for symbol, count in compounds[0].atoms.items()
        }
    elif compounds:
        raise Misfit("I need the mass or the percentage of each element.")
    if len(shares) < 2 or named - set(shares) or len({str(m.unit) for m in shares.values()}) > 1:
        raise Misfit("I need the mass or the percentage of each element, all in one unit.")
    if story.of_kind("mass_fraction") and abs(sum(m.value for m in shares.values()) - 100) > 1:
        raise Misfit("The percentages do not add up to 100.")
    molecular = story.unknown.kind == "molecular_formula"
    if len(masses) != molecular:
        raise Misfit(_ONE_MOLAR_MASS)
    return FindFormula(
        tuple(shares.items()), next(iter(masses), None), story.masses, guesses=tuple(plan.guesses)
    )
