"""Enthalpy, entropy, free energy, equilibrium constants and cell potentials of a reaction."""

import tomllib
from pathlib import Path

from solver.stories.chemistry.parsing.story import ChemistryStory
from solver.stories.chemistry.plan import Misfit, Plan
from solver.stories.chemistry.species.formulas import known
from solver.stories.chemistry.species.reactions import Reaction, Term, multipliers
from solver.topics.problem import Problem

_STANDARD = tomllib.loads((Path(__file__).parents[1] / "standard_values.toml").read_text("utf-8"))
_TABLED = {
    "enthalpy": "formation_enthalpy",
    "free_energy": "formation_free_energy",
    "entropy": "standard_entropy",
}
_CONSTANTS = ("equilibrium_constant", "kp", "kc", "ksp", "ka", "kb", "kw")
_POTENTIALS = ("potential", "standard_potential")
_CUES = ("react", "equilibrium", "cell", "burn", "decompose", "balance", "produce")
_STANDARD_TEMPERATURE = 298.15


def thermodynamics(story: ChemistryStory) -> Problem | None:
    if not story.of_kind(*_TABLED, *_POTENTIALS) or story.of_kind(
        "mass", "amount", "volume", "concentration", "pressure"
    ):
        return None
    turning = story.says("spontaneous") and story.unknown.kind == "temperature"
    plan = Plan(story, *_CUES, *["spontaneous"] * turning)
    both = bool(story.of_kind("potential")) and bool(story.of_kind("standard_potential"))
    for fact in story.facts:
        if fact.kind in _CONSTANTS:
            plan.put(fact, "", "equilibrium_constant")
        elif fact.kind == "potential" and not both:
            plan.put(fact, "", "standard_potential")
        elif fact.kind == "formation_enthalpy" and story.reactions:
            own = fact.formula
            terms = [t for t in story.reactions[0].terms if own and t.formula.same_atoms(own)]
            if len(terms) != 1:
                raise Misfit("I can't tell which substance each value belongs to.")
            plan.put(fact, terms[0].formula)
        else:
            plan.put(fact, needed=fact.kind != "temperature" or not _is_standard(fact.value))
    if story.of_kind("kc") and any(t.state == "g" for t in story.terms):
        raise Misfit("The free energy of a reaction of gases goes with $K_p$, not $K_c$.")
    if turning:
        plan.use("turning_spontaneous")
    else:
        at_standard_temperature(plan)
        plan.use("thermodynamic", "cell")
    if (
        len(story.reactions) == 1
        and not story.of_kind(*_POTENTIALS)
        and {f.kind for f in story.givens} <= {"temperature", "formation_enthalpy"}
    ):
        plan.notes.append(f"The reaction is ${story.reactions[0].latex}$.")
        warm = turning or any(not _is_standard(fact.value) for fact in story.of_kind("temperature"))
        for kind in ("enthalpy", "entropy") if warm else ("enthalpy", "entropy", "free_energy"):
            from_formation(plan, story.reactions[0], kind)
    elif len(story.reactions) > 1:
        raise Misfit("I can only follow one equation at a time.")
    return plan.pose()


def at_standard_temperature(plan: Plan, *, only: bool = False) -> None:
    """25 °C, unless the question gives another temperature and the scene allows one."""
    told = plan.story.of_kind("temperature")
    if only and not all(_is_standard(fact.value) for fact in told):
        raise Misfit("Standard potentials hold only at 25 °C.")
    if not told:
        plan.look_up("temperature", "", _STANDARD_TEMPERATURE, "standard")
        if not plan.story.says("standard_state"):
            plan.doubt("temperature", "", "I took the temperature to be 25 °C.")


def hess(story: ChemistryStory) -> Problem | None:
    """Each step is followed by its own value. The reaction that has none is the one asked about."""
    kind = story.unknown.kind
    if kind not in _TABLED or not story.givens or len(story.reactions) != len(story.givens) + 1:
        return None
    plan = Plan(story, *_CUES)
    steps = []
    for fact in story.givens:
        before = reversed(story.tokens[: fact.place])
        told = next((t for t in before if t.kind not in ("comma", "is", "name", "link")), None)
        if fact.kind != kind or not (told and told.reaction):
            raise Misfit("I can't tell which value goes with which equation.")
        steps.append(told.reaction)
    targets = [reaction for reaction in story.reactions if reaction not in steps]
    if len(targets) != 1 or not all(reaction.is_balanced for reaction in story.reactions):
        raise Misfit("I need a balanced equation for each step, and one to find.")
    if not (numbers := multipliers(steps, targets[0])):
        raise Misfit("These steps do not add up to that reaction.")
    terms = []
    for index, (fact, step, number) in enumerate(zip(story.givens, steps, numbers, strict=True), 1):
        owner = f"step {index}"
        plan.put(fact, owner)
        plan.look_up("multiplier", owner, float(number), "reversed" * (number < 0))
        plan.notes.append(f"Step {index} is ${step.latex}$.")
        terms.append(f"{plan.letter('multiplier', owner)} {plan.letter(kind, owner)}")
        if "mol" in story.tokens[fact.place].text and all(
            t.coefficient != 1 for t in step.products
        ):
            plan.guesses.append("I took each value to be for its equation as written.")
    plan.notes.append(f"They must add up to ${targets[0].latex}$.")
    plan.put(story.unknown)
    plan.add_up("Hess's law", plan.letter(kind), terms, "thermodynamics")
    return plan.pose()


def _is_standard(temperature: float) -> bool:
    return abs(temperature - _STANDARD_TEMPERATURE) < 0.5


def from_formation(plan: Plan, reaction: Reaction, kind: str) -> None:
    """Products less reactants, from the question's values or else from our table."""
    if (
        not reaction.is_balanced
        or len({term.formula for term in reaction.terms}) < len(reaction.terms) - 1
    ):
        raise Misfit("I need a balanced equation.")
    given = {fact.owner for fact in plan.story.of_kind(_TABLED[kind])}
    sides = []
    for side in (reaction.products, reaction.reactants):
        parts = []
        for term in side:
            twice = sum(other.formula == term.formula for other in reaction.terms) > 1
            owner = f"{term.formula}({term.state})" if twice else term.formula
            parts.append(plan.letter(_TABLED[kind], owner, term.coefficient))
            if values := _standard_values(term):
                value = values[list(_TABLED).index(kind)]
                plan.look_up(_TABLED[kind], owner, value, "from a table")
                if value and term.formula not in given:
                    plan.doubt(_TABLED[kind], owner, Plan.OWN_TABLE)
        sides.append(" + ".join(parts))
    equation = f"{plan.letter(kind)} = ({sides[0]}) - ({sides[1]})"
    plan.write("Products less reactants", equation, "thermodynamics")


def _standard_values(term: Term) -> list[float] | None:
    for entry, values in _STANDARD.items():
        text, state = entry.split()
        if known(text) == term.formula and term.state in ("", state):
            return list(values)
    return None
