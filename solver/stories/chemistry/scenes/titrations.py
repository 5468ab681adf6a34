"""An acid and a base that are mixed: what is left of them, and what sets the pH."""

import math

from solver.stories.chemistry.parsing.story import ChemistryStory, Fact
from solver.stories.chemistry.plan import Misfit, Plan
from solver.stories.chemistry.species.formulas import Formula
from solver.stories.chemistry.species.substances import HYDROXIDE, PROTON, ions_of, listed
from solver.topics.problem import Problem


def mix_with_strong(plan: Plan, strong: Formula, other: Formula, nature: str) -> None:
    """`nature` is that of the other: strong_acid, weak_base and so on."""
    acidic = listed(strong, "strong_acids")
    if nature.endswith("acid") == acidic:
        raise Misfit("I can only mix an acid with a base.")
    supply = {}
    for solute in (strong, other):
        if not plan.story.supply(solute):
            raise Misfit("I need the volume and the concentration of both solutions.")
        count = ions_of(solute).get(HYDROXIDE, 1)
        supply[solute] = count * plan.story.supply(solute)
        plan.use("dissolved", X=solute, solution=solute)
        plan.look_up("count", solute, count, "ions from each")
    plan.notes.append("The volumes are taken to add.")
    own, opposite = (PROTON, HYDROXIDE) if acidic else (HYDROXIDE, PROTON)
    ions = {"H": PROTON, "OH": HYDROXIDE}
    if math.isclose(supply[strong], supply[other]):
        if nature.startswith("strong"):
            raise Misfit("The acid and the base cancel exactly, which leaves only a salt.")
        plan.use(f"{nature}_used_up", A=other, B=strong, **ions)
        plan.excuse("concentration")
    elif supply[strong] > supply[other]:
        if nature.startswith("weak") and supply[strong] - supply[other] < 0.01 * supply[other]:
            raise Misfit("So near the equivalence point, the salt affects the pH too.")
        plan.use("partly_neutralised", A=strong, B=other, ion=own)
        plan.excuse("ka", "kb", "pka", "pkb")
    elif nature.startswith("strong"):
        plan.use("partly_neutralised", A=other, B=strong, ion=opposite)
    else:
        plan.use(f"{nature}_partly_used", A=other, B=strong, **ions)


def unnamed_titration(story: ChemistryStory) -> Problem | None:
    """The acid or the base has no formula, so there is no equation: one reacts with one."""
    unnamed = {fact.owner for fact in story.facts} & {"acid", "base"}
    if not (unnamed and story.says("neutralise", "react", "one_to_one")) or story.reactions:
        return None
    if len(unnamed) + len(story.substances) != 2 or len(story.of_kind("volume")) > 2:
        return None
    plan = Plan(story, "neutralise", "react", "strong", "weak", "dissolve", "add", "one_to_one")
    plan.reactants = ("acid", "base")
    counts = {"acid": 1 + story.has("diprotic acid"), "base": 1}
    roles = {}
    for substance in story.substances:
        (role,) = {"acid", "base"} - unnamed
        if not listed(substance, f"strong_{role}s"):
            raise Misfit("I need the equation of the reaction.")
        roles[substance], counts[role] = role, ions_of(substance).get(HYDROXIDE, 1)
    if story.says("one_to_one") and counts["acid"] != counts["base"]:
        raise Misfit
    said = unnamed == {"acid"} and story.has("monoprotic acid", "diprotic acid")
    if not (said or story.says("one_to_one")):
        if story.has("unknown"):
            raise Misfit("I need to know which it is, or how many protons it gives or takes.")
        plan.guesses.append("I took each unnamed acid or base to give or take one proton.")
    for fact in story.facts:
        plan.put(fact, _role(fact, roles), "molar_mass" if fact.kind.endswith("_mass") else "")
    for role, other in [("acid", "base"), ("base", "acid")]:
        plan.look_up("coefficient", role, counts[other])
        plan.use("sample", "dissolved", "reacting", X=role, solution=role, A=role, B=other)
    return plan.pose()


def _role(fact: Fact, roles: dict[Formula, str]) -> str:
    role = roles.get(fact.owner) if isinstance(fact.owner, Formula) else fact.owner
    if role not in ("acid", "base"):
        raise Misfit("I can't tell which value belongs to the acid and which to the base.")
    return role
