"""Isotopes, the Bohr model and crystals."""

from dataclasses import replace

from solver.stories.chemistry.catalogue import variable
from solver.stories.chemistry.parsing.fitting import MASSES_OF_ONE
from solver.stories.chemistry.parsing.story import ChemistryStory
from solver.stories.chemistry.plan import Misfit, Plan
from solver.stories.chemistry.species.formulas import ELEMENTS, known
from solver.stories.science.measures import Measure
from solver.stories.science.unit_grammar import unit
from solver.topics.problem import Problem

_ATOMS_IN_A_CELL = {"simple_cubic": 1, "body_centred": 2, "face_centred": 4}


def isotopes(story: ChemistryStory) -> Problem | None:
    shares = story.given("abundance", "mass_fraction")
    if len(shares) < 2 or story.unknown.kind not in (*MASSES_OF_ONE, "mass"):
        return None
    plan = Plan(story, "nuclide", "mix")
    asked = story.asking
    is_last = asked.start > shares[-1].place
    if (is_last and asked.says("nuclide")) or "molecular" in story.tokens[story.unknown.place].text:
        raise Misfit("I can only find the average mass of an atom of the element.")
    if len({substance.element for substance in story.substances}) > 1:
        raise Misfit("I can only average the isotopes of one element.")
    masses = story.given("molar_mass")
    if not masses:
        first = {number: place for place, number in reversed(story.mass_numbers)}
        if len(first) < len(story.mass_numbers):
            raise Misfit("I can't tell which abundance goes with which isotope.")
        masses = [
            replace(shares[0], measure=Measure(n, unit("g/mol")), place=p)
            for n, p in sorted(first.items(), key=lambda item: item[1])
        ]
        plan.notes.append("Each isotope's mass is taken to be its mass number.")
    elif len(masses) + len(shares) != len(story.givens):
        raise Misfit
    if len(masses) != len(shares) or abs(sum(share.value for share in shares) - 1) > 0.005:
        raise Misfit("I need a mass and an abundance for each isotope, adding up to 100%.")
    kind = "relative_mass" if story.unknown.kind == "relative_mass" else "molecular_mass"
    plan.unknown = replace(variable(kind), name="average atomic mass", symbol="A")
    terms = []
    for number, (mass, share) in enumerate(zip(masses, shares, strict=True), start=1):
        owner = f"isotope {number}"
        measure = mass.measure and replace(mass.measure, unit=plan.unknown.quantity.unit)
        plan.put(replace(mass, measure=measure), owner, kind)
        plan.put(share, owner, "abundance")
        terms.append(f"{plan.letter('abundance', owner)} {plan.letter(kind, owner)}")
    plan.add_up("Weighted average", plan.letter(plan.unknown), terms, "isotopes")
    return plan.pose()


def photons(story: ChemistryStory) -> Problem | None:
    """The energy of a mole of them. That of one photon is physics."""
    kinds = sorted("molar_energy" if fact.kind == "enthalpy" else fact.kind for fact in story.facts)
    if kinds not in (["frequency", "molar_energy"], ["molar_energy", "wavelength"]):
        return None
    if story.has("electrons") and not story.has("threshold energy"):
        raise Misfit("I can find the energy of the photons, but not that of the electrons.")
    plan = Plan(story, "light", "bohr", "release", "absorb")
    for fact in story.facts:
        plan.put(fact, "", "molar_energy" if fact.kind == "enthalpy" else "")
    plan.use("photons")
    return plan.pose()


def bohr_atom(story: ChemistryStory) -> Problem | None:
    levels = story.of_kind("level")
    if not levels or len(story.substances) != 1 or not (symbol := story.substances[0].element):
        return None
    plan = Plan(story, "bohr", "light", "produce", "release", "absorb", "fall", "change")
    protons = ELEMENTS[symbol].number
    if protons - story.substances[0].charge != 1:
        raise Misfit("The Bohr model holds only for an atom or ion with one electron.")
    if len(levels) > 2 or any(not level.value.is_integer() for level in levels):
        raise Misfit
    plan.look_up("nuclear_charge", "", protons)
    energy = "energy" if len(levels) == 1 else "photon_energy"
    is_a_jump = story.has("photon") or story.means("release", "absorb")
    if story.unknown.kind == "heat" and (len(levels) == 2) != is_a_jump:
        raise Misfit("I can't tell which energy is wanted.")
    for fact in story.facts:
        if fact in levels and len(levels) == 2:
            plan.put(fact, "lower" if fact == min(levels, key=lambda f: f.value) else "upper")
        else:
            plan.put(fact, "", energy if fact.kind == "heat" else "")
    plan.use("one_level" if len(levels) == 1 else "two_levels")
    return plan.pose()


def diffraction(story: ChemistryStory) -> Problem | None:
    if not story.of_kind("spacing") or not story.says("diffraction"):
        return None
    plan = Plan(story, "diffraction", "light", "order_1", "order_2", "produce")
    for fact in story.facts:
        plan.put(fact)
    plan.look_up("order", "", 2 if story.says("order_2") else 1)
    if story.says("order_1") == story.says("order_2"):
        plan.guesses.append("I took the diffraction to be of the first order.")
    plan.use("diffraction")
    return plan.pose()


def crystal(story: ChemistryStory) -> Problem | None:
    lattices = [lattice for lattice in _ATOMS_IN_A_CELL if story.says(lattice)]
    elements = {substance.element for substance in story.substances}
    if len(lattices) != 1 or len(elements) > 1 or None in elements:
        return None
    plan = Plan(story, lattices[0], "lattice", "diffraction", "produce")
    metal = known(symbol) if (symbol := next(iter(elements), None)) else ""
    for fact in story.facts:
        kind = "molar_mass" if fact.kind == "atomic_mass" else fact.kind
        plan.put(fact, metal if kind in ("density", "molar_mass") else "", kind)
    plan.look_up("count", "cell", _ATOMS_IN_A_CELL[lattices[0]], "atoms in a unit cell")
    plan.use(lattices[0], "lattice", X=metal)
    return plan.pose()
