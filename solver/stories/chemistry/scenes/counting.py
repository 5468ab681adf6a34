"""What a formula alone tells: the particles of an atom, and oxidation numbers."""

from collections.abc import Mapping

from solver.stories.chemistry.catalogue import variable
from solver.stories.chemistry.parsing.story import ChemistryStory
from solver.stories.chemistry.plan import Misfit, Plan
from solver.stories.chemistry.species.formulas import ELEMENTS, Formula, known
from solver.stories.chemistry.species.substances import NON_METALS, TABLES, ions_of
from solver.topics.problem import Problem

_PARTICLES = {"protons": "protons", "neutrons": "neutrons", "electrons": "electron_count"}
# With no numbers to account for, one word can change the question: "does oxygen need".
_PLAIN_WORDS = {
    "do", "does", "there", "there are", "contain", "contains", "number", "present", "please", "pls",
    "can", "you", "u", "i", "me", "for", "on", "element", "compound", "in", "total", "atom",
}  # fmt: skip
_USUAL: dict[str, int] = TABLES["usual_oxidation_numbers"]
_HALOGENS = ("Cl", "Br", "I")


def _plain_plan(story: ChemistryStory, *cues: str) -> Plan:
    for place, token in enumerate(story.tokens):
        structural = token.kind in ("ask", "link", "is", "stop", "comma", "substance", "cue")
        if not (structural or token.text in _PLAIN_WORDS or place == story.unknown.place):
            raise Misfit(f"I can't tell how “{token.text}” affects this problem.")
    return Plan(story, *cues)


def nucleus(story: ChemistryStory) -> Problem | None:
    if story.givens or story.unknown.kind not in _PARTICLES or len(story.substances) != 1:
        return None
    plan, atom = _plain_plan(story, "nuclide"), story.substances[0]
    if not atom.element or not (atom.text == atom.element or story.only_named(atom)):
        raise Misfit("I can only count the particles of one atom or ion.")
    if not atom.charge and story.has("ion", "ions"):
        raise Misfit("What is the charge of that ion?")
    if story.has("molecular", "diatomic", "ozone"):
        raise Misfit("I can only count the particles of one atom or ion.")
    mass_numbers = {number for _, number in story.mass_numbers}
    if len(mass_numbers) > 1 or (story.unknown.kind == "neutrons" and not mass_numbers):
        raise Misfit("I need the mass number of one isotope, as in carbon-14.")
    for number in mass_numbers:
        plan.look_up("mass_number", "", number)
    plan.look_up("nuclear_charge", "", ELEMENTS[atom.element].number, f"for {atom.element}")
    plan.look_up("ionic_charge", "", atom.charge)
    plan.unknown = variable(_PARTICLES[story.unknown.kind])
    plan.use("nucleus")
    return plan.pose()


def oxidation_number(story: ChemistryStory) -> Problem | None:
    if story.givens or story.unknown.kind != "oxidation_number" or len(story.substances) != 2:
        return None
    plan = _plain_plan(story)
    part, whole = sorted(story.substances, key=lambda substance: len(substance.atoms))
    if not (symbol := part.element) or symbol not in whole.atoms or whole.element or part.charge:
        raise Misfit("I need one element, and a formula that has it.")
    plan.notes.append(f"The substance is ${whole.latex}$.")
    ions = ions_of(whole)
    holders = [ion for ion in ions if symbol in ion.atoms]
    if len(holders) > 1:
        raise Misfit(f"{symbol} is in both ions, and has its own number in each.")
    if (others := _by_the_rules(whole, symbol)) is not None:
        counts, charge = {known(s): n for s, n in whole.atoms.items()}, whole.charge
    elif holders and holders[0].text == symbol:
        others = {ion: ion.charge for ion in ions if ion != holders[0]}
        counts, charge = {known(symbol): ions[holders[0]]} | {ion: ions[ion] for ion in others}, 0
    elif holders and (others := _by_the_rules(holders[0], symbol)) is not None:
        counts, charge = {known(s): n for s, n in holders[0].atoms.items()}, holders[0].charge
        plan.notes.append(f"It contains the ion ${holders[0].latex}$.")
    else:
        raise Misfit("The usual rules do not settle that oxidation number.")
    return _summing_to(plan, charge, symbol, counts, others)


def _by_the_rules(formula: Formula, symbol: str) -> dict[Formula, int] | None:
    """The number of each other element, if the rules leave no doubt of it."""
    usual = {s: number for s, number in _USUAL.items() if s in formula.atoms}
    if not formula.atoms.keys() & NON_METALS - {"H", "B", "Si"} and "H" in usual:
        usual["H"] = -1
    for halogen in usual.keys() & _HALOGENS:
        if formula.atoms.keys() & {"F", "O", "N", *_HALOGENS[: _HALOGENS.index(halogen)]}:
            del usual[halogen]
    if formula.atoms.keys() - usual.keys() - {symbol}:
        return None
    is_last = symbol not in usual or symbol == list(usual)[-1]
    if not is_last and sum(usual[s] * n for s, n in formula.atoms.items()) != formula.charge:
        return None
    return {known(s): number for s, number in usual.items() if s != symbol}


def _summing_to(
    plan: Plan,
    charge: int,
    symbol: str,
    counts: Mapping[Formula, int],
    others: Mapping[Formula, int],
) -> Problem:
    terms = [plan.letter("oxidation_number", part, count) for part, count in counts.items()]
    name = "Oxidation numbers add up to the charge"
    plan.add_up(name, plan.letter("ionic_charge"), terms, "oxidation numbers")
    plan.look_up("ionic_charge", "", charge)
    for part, number in others.items():
        plan.look_up("oxidation_number", part, number, "by the usual rules")
    if counts[known(symbol)] > 1:
        plan.notes.append("Where its atoms differ, this is their average.")
    plan.unknown = variable("oxidation_number", known(symbol))
    problem = plan.pose()
    highest = TABLES["highest_oxidation_numbers"].get(symbol, 0)
    if not -4 <= problem.value <= highest:  # as in a peroxo compound
        raise Misfit("The usual rules do not settle that oxidation number.")
    return problem
