"""Acids and bases in water: alone, as a conjugate pair, or mixed with each other."""

import re
from dataclasses import replace

from solver.stories.chemistry.catalogue import variable
from solver.stories.chemistry.parsing.story import STRANGER, ChemistryStory, Fact, Owner
from solver.stories.chemistry.plan import Misfit, Plan
from solver.stories.chemistry.scenes.states import require_no_change
from solver.stories.chemistry.scenes.titrations import mix_with_strong
from solver.stories.chemistry.species.formulas import Formula, known
from solver.stories.chemistry.species.substances import (
    HYDRONIUM,
    HYDROXIDE,
    PROTON,
    TABLES,
    WATER,
    acid_protons,
    are_conjugate,
    ions_of,
    is_conjugate_pair,
    listed,
)
from solver.stories.science.calculation import calculate
from solver.stories.science.laws import Variable
from solver.stories.science.problem import LawProblem
from solver.topics.problem import Problem

_OF_THE_SOLUTION = ("ph", "poh", "ka", "kb", "pka", "pkb", "kw", "ionised_fraction")
_CUES = ("strong", "weak", "dissolve", "equilibrium", "acidic", "basic", "produce")
_IONS = (PROTON, HYDRONIUM, HYDROXIDE)
_CONSTANTS = ("ka", "kb", "pka", "pkb")
_FROM_THE_SOLUTE = {
    "strong_acid", "strong_base", "weak_acid", "weak_base", "partly_neutralised",
    "weak_acid_used_up", "weak_base_used_up",
}  # fmt: skip
_NO_BUFFER = "Too much of this buffer ionises for the Henderson–Hasselbalch equation to hold."
_ROOM = (293.0, 298.7)  # K
# Below this, water's own ions change the answer by more than a quarter of a percent.
_LEAST_CONCENTRATION = 2e-6  # mol/L


def acids_and_bases(story: ChemistryStory) -> Problem | None:
    story = _with_constants_named(story)
    are_ions = [fact.owner in _IONS for fact in story.of_kind("concentration")]
    if not story.of_kind(*_OF_THE_SOLUTION) and not any(are_ions):
        return None
    solutes = [solute for solute in story.solutes if solute not in _IONS]
    measured = {fact.owner for fact in story.facts if fact.kind not in _OF_THE_SOLUTION}
    present = [solute for solute in solutes if solute in measured]
    if made := _conjugate_made(story, present):
        plan = Plan(story, *_CUES)
        _alone(plan, next(s for s in present if s != made), made)
    elif len(present) == 2 or story.says("buffer") or (story.says("acid") and story.says("salt")):
        strong = [s for s in present if listed(s, "strong_acids") or listed(s, "strong_bases")]
        plan = Plan(story, *_CUES, "react", "buffer", "mix", "add", *["neutralise"] * bool(strong))
        if strong and len(present) == 2:
            _mixed(plan, strong[0], next(s for s in present if s != strong[0]))
        else:
            _pair(plan, present)
    elif len(present or solutes) <= 1 or all(are_ions):
        diluting = len(story.of_kind("volume")) == 2
        plan = Plan(story, *_CUES, *["dilute"] * diluting, *["react"] * _only_ionises(story))
        _alone(plan, next(iter(present or solutes), "solute"))
    else:
        return None
    require_no_change(story)
    is_poured = WATER in story.substances and story.says("placing")
    is_dissolved = any(story.clause(fact).says("dissolve") for fact in story.given("ph", "poh"))
    if (is_poured and not story.of_kind("mass", "amount")) or (
        is_dissolved and not story.of_kind("volume")
    ):
        raise Misfit("I need to know how far it is diluted.")
    _require_no_bystander(story, solutes, present)
    plan.use("aqueous", H=PROTON, OH=HYDROXIDE)
    temperatures = [fact.value for fact in story.of_kind("temperature")]
    if all(_ROOM[0] < temperature < _ROOM[1] for temperature in temperatures):
        plan.look_up("kw", "", 1e-14, "at 25 °C")
    problem = plan.pose()
    _require_water_to_be_negligible(problem)
    return problem


def _only_ionises(story: ChemistryStory) -> bool:
    """Whether an equation is given, and is that of an acid or a base in water."""
    return bool(story.reactions) and all(
        sum(term.formula != WATER for term in reaction.reactants) <= 1
        for reaction in story.reactions
    )


def _require_no_bystander(
    story: ChemistryStory, solutes: list[Formula], present: list[Formula]
) -> None:
    """A substance with no amount must be a partner of one that has, or it could change anything."""
    principals = present or solutes[:1]
    for other in solutes:
        if not any(other.same_atoms(one) or are_conjugate(one, other) for one in principals):
            raise Misfit(f"I can't tell what part ${other.latex}$ plays.")
    if story.unknown.kind in ("kb", "pkb") and acid_protons(story.unknown.formula):
        raise Misfit("An acid has no $K_b$ of its own. Is it that of its conjugate base?")


def _with_constants_named(story: ChemistryStory) -> ChemistryStory:
    """An ionisation constant is Ka for an acid, and Kb for a base."""

    def named(fact: Fact) -> Fact:
        if fact.kind != "ionisation_constant":
            return fact
        others = [solute for solute in story.solutes if solute not in _IONS]
        owner = fact.formula or next(iter(others), None)
        said = [role for role in ("acid", "base") if story.says(role)]
        nature = _weak_kind(owner) if owner else f"weak_{said[0]}" if len(said) == 1 else None
        if nature is None or (len(others) > 1 and owner != fact.owner):
            raise Misfit("I can't tell whether that is an acid or a base.")
        return fact.as_kind("ka" if nature == "weak_acid" else "kb")

    return replace(story, givens=tuple(map(named, story.givens)), unknown=named(story.unknown))


def _shared(plan: Plan, fact: Fact) -> bool:
    """Places a fact that is about the solution as a whole, or about water's own ions."""
    if fact.kind in (*_OF_THE_SOLUTION, "temperature"):
        plan.put(fact, needed=fact.kind not in ("temperature", "kw"))
    elif fact.owner in _IONS:
        owner = HYDROXIDE if fact.owner == HYDROXIDE else PROTON
        plan.put(fact, owner)
        plan.use("dissolved", X=owner)
    else:
        return False
    return True


def _conjugate_made(story: ChemistryStory, present: list[Formula]) -> Formula | None:
    """The ion that is asked for, when all of it comes from the one weak acid or base."""
    asked = story.unknown.formula
    if not (asked and asked.charge and len(present) == 2) or story.says("buffer"):
        return None
    if story.given("ph", "poh") or any(fact.owner in _IONS for fact in story.givens):
        return None
    source = next(solute for solute in present if solute != asked)
    paired = is_conjugate_pair(*((source, asked) if asked.charge < 0 else (asked, source)))
    molecular = not (source.charge or ions_of(source))
    return asked if paired and molecular and story.unknown.kind == "concentration" else None


def _alone(plan: Plan, solute: Owner, conjugate: Formula | None = None) -> None:
    story = plan.story
    if conjugate:
        plan.put(story.unknown, conjugate)
        plan.use("ionised", made=conjugate, ion=PROTON if conjugate.charge < 0 else HYDROXIDE)
    facts = story.givens if conjugate else story.facts
    about_solute = [fact for fact in facts if not _shared(plan, fact)]
    diluted = _diluted(plan, about_solute, solute) if story.says("dilute") else []
    for fact in (fact for fact in about_solute if fact not in diluted):
        if (fact.owner == WATER and fact.kind != "volume") or (
            fact.owner == STRANGER and fact.kind == "mass"
        ):
            raise Misfit
        if fact.owner == WATER:
            plan.guesses.append("I took the solution to have the volume of its solvent.")
        # The pH of a solution does not depend on how much of it there is.
        is_alone = story.of_kind("volume", "mass", "amount") == [fact]
        spare = fact.kind == "volume" and is_alone and fact.owner != WATER
        plan.put(fact, "solution" if fact.kind == "volume" else solute, needed=not spare)
    if not about_solute:
        only_water = solute == "solute" and WATER in story.substances and not story.guesses
        only_water = only_water and all(token.kind != "owner" for token in story.tokens)
        if only_water and all(fact.kind in ("kw", "temperature") for fact in story.givens):
            plan.use("neutral", H=PROTON)
        return
    nature, count = _nature(plan, solute)
    plan.use("sample", "dissolved", nature, X=solute, H=PROTON, OH=HYDROXIDE, each="formula")
    plan.look_up("count", "formula", count, "ions from each")


def _diluted(plan: Plan, facts: list[Fact], solute: Owner) -> list[Fact]:
    """Places a stock solution, and the volume that it is made up to."""
    match sorted(facts, key=lambda fact: (fact.kind, fact.value)):
        case [stock, first, last] if (
            (stock.kind, first.kind, last.kind) == ("concentration", "volume", "volume")
            and all(fact.measure for fact in facts)
            and "to" in last.marks
            and last.owner != WATER
        ):
            plan.put(stock, "before")
            plan.put(first, "before")
            plan.put(last, solute)
            plan.use("diluted", after=solute)
            return facts
    raise Misfit("I need the solution that is diluted, and the volume that it is made up to.")


def _nature(plan: Plan, solute: Owner) -> tuple[str, int]:
    story = plan.story
    weak = story.says("weak") or story.of_kind("ka", "pka", "kb", "pkb", "ionised_fraction")
    formula = solute if isinstance(solute, Formula) else None
    tabled = formula is not None and _tabled_constant(plan, formula)
    if not (weak or tabled):
        if listed(formula, "strong_acids"):
            return "strong_acid", 1
        count = ions_of(formula).get(HYDROXIDE) if formula else None
        if count and (listed(formula, "strong_bases") or story.says("strong")):
            return "strong_base", count
        if formula and formula.text == "H2SO4":
            if not any(t.means("strong") and t.text != "strong" for t in story.tokens):
                plan.guesses.append("I took both protons of the acid to ionise completely.")
            return "strong_acid", 2
        if not formula and story.says("strong") and story.says("acid") != story.says("base"):
            if story.has("diprotic acid"):
                raise Misfit("I need the formula of that acid.")
            if not story.has("monoprotic acid"):
                plan.guesses.append("I took each formula unit to give one ion.")
            return ("strong_acid" if story.says("acid") else "strong_base"), 1
        raise Misfit("I need to know how strong that acid or base is: what is its $K_a$ or $K_b$?")
    if listed(formula, "strong_acids") or listed(formula, "strong_bases") or story.says("strong"):
        raise Misfit
    if formula and (kind := _weak_kind(formula)):
        return kind, 1
    if (formula and ions_of(formula)) or story.says("salt"):
        raise Misfit("I can't tell how that salt reacts with water.")
    acid = story.says("acid") or story.of_kind("ka", "pka")
    if bool(acid) == bool(story.says("base") or story.of_kind("kb", "pkb")):
        raise Misfit("I can't tell whether that is an acid or a base.")
    return ("weak_acid" if acid else "weak_base"), 1


def _weak_kind(formula: Formula) -> str | None:
    acids = [text for text, protons in TABLES["acids"].values() if protons == 1]
    weak_acids = [known(text) for text in acids if text not in TABLES["strong_acids"]]
    if listed(formula, "weak_bases") or any(is_conjugate_pair(a, formula) for a in weak_acids):
        return "weak_base"
    if any(is_conjugate_pair(formula, known(base)) for base in TABLES["weak_bases"]):
        return "weak_acid"
    if formula.text == "H2SO4" or (formula.charge and formula.text != "HSO4"):
        raise Misfit("I can't tell how that reacts with water.")
    return (
        "weak_acid" if acid_protons(formula) or re.search("^H|CO2H$|COOH$", formula.text) else None
    )


def _pair(plan: Plan, present: list[Formula]) -> None:
    story = plan.story
    acid: Owner = "acid"
    base: Owner = "base"
    if len(present) == 2:
        weak, conjugate = present if is_conjugate_pair(*present) else reversed(present)
        if not is_conjugate_pair(weak, conjugate) or listed(weak, "strong_acids"):
            raise Misfit("I can only work with a weak acid and its own conjugate base.")
        _tabled_constant(plan, weak)
        acid, base = weak, conjugate
    elif present or (story.says("base") and story.says("salt") and not story.says("acid")):
        raise Misfit
    roles = {acid: acid, base: base, "acid": acid, "salt": base, "base": base}
    volumes = story.of_kind("volume")
    for fact in story.facts:
        if _shared(plan, fact):
            continue
        if fact.kind == "volume" and len(volumes) == 1:
            converts = story.of_kind("mass", "amount") and story.of_kind("concentration")
            plan.put(fact, "solution", needed=bool(converts))
        elif fact.owner in roles:
            plan.put(fact, roles[fact.owner])
        else:
            raise Misfit("I can't tell which value belongs to the acid and which to the base.")
    for member in (acid, base):
        plan.use("sample", "dissolved", X=member, solution=member if volumes[1:] else "solution")
    condition = ["mixed_pair", "conjugate_pair"] if len(volumes) < 2 else ["mixed_pair"]
    plan.use(*condition, acid=acid, base=base, H=PROTON, OH=HYDROXIDE)
    if story.unknown.kind not in _CONSTANTS:
        plan.notes.append("Ionisation is taken to change neither concentration.")


def _mixed(plan: Plan, strong: Formula, other: Formula) -> None:
    if plan.story.has_part("point"):
        raise Misfit("I need the volume of each solution, rather than the point that is reached.")
    for fact in plan.story.facts:
        if not _shared(plan, fact):
            plan.put(fact, fact.owner)
    natures = [nature for nature in ("strong_acid", "strong_base") if listed(other, nature + "s")]
    if not (nature := next(iter(natures), None) or _weak_kind(other)) or acid_protons(other) > 1:
        raise Misfit("I can't tell how these react with each other.")
    _tabled_constant(plan, other)
    mix_with_strong(plan, strong, other, nature)


def _tabled_constant(plan: Plan, solute: Formula) -> bool:
    """Offers the constant of the solute or of its conjugate, if the question has none."""
    if plan.story.of_kind(*_CONSTANTS):
        return False
    for kind in ("ka", "kb"):
        for text, value in TABLES[kind].items():
            weak = known(text)
            pair = (weak, solute) if kind == "ka" else (solute, weak)
            if weak.same_atoms(solute) or is_conjugate_pair(*pair):
                plan.look_up(kind, "", value, f"for ${weak.latex}$")
                plan.doubt(kind, "", Plan.OWN_TABLE)
                return True
    return False


def _require_water_to_be_negligible(problem: LawProblem) -> None:
    values = calculate(problem.route)
    ions = [variable("concentration", ion) for ion in (PROTON, HYDROXIDE)]
    for law in (link.law for link in problem.route.links):
        made = [ion.from_si(values[ion]) for ion in ions if ion in law.variables.values()]
        conditions = set(law.holds_when)
        if conditions & _FROM_THE_SOLUTE and min(made, default=1) < _LEAST_CONCENTRATION:
            raise Misfit("At this dilution water's own ions matter, and I don't allow for them.")
        if problem.unknown.quantity.key in _CONSTANTS:
            continue
        if conditions & {"conjugate_pair", "mixed_pair"}:
            _require_a_buffer(values)
        if conditions & {"weak_acid_partly_used", "weak_base_partly_used"}:
            volume = sum(x for v, x in values.items() if v.quantity.key == "volume")
            weak, strong = (values[law.variables[name]] for name in ("n_A", "n_B"))
            strong *= values[law.variables["k_B"]] if "k_B" in law.variables else 1
            least = ions[0].from_si(min(strong, weak - strong) / volume)
            if max(made[0], 1e-14 / made[0]) > 0.05 * least:
                raise Misfit(_NO_BUFFER)


def _require_a_buffer(values: dict[Variable, float]) -> None:
    """The pair's concentrations must dwarf those of the ions that they make."""
    molar = {v.owner: v.from_si(x) for v, x in values.items() if v.quantity.key == "concentration"}
    ions = [molar.pop(str(ion)) for ion in (PROTON, HYDROXIDE) if str(ion) in molar]
    ions += [10 ** -min(x, 14 - x) for v, x in values.items() if v.quantity.key in ("ph", "poh")]
    if ions and molar and max(ions) > 0.05 * min(molar.values()):
        raise Misfit(_NO_BUFFER)
