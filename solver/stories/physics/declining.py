"""Tells a student what was understood of a question that is not answered, and what is missing."""

from collections.abc import Sequence

from solver.errors import Mismatch, Unsolved
from solver.stories.physics.candidates import Reading, knowns_of
from solver.stories.physics.catalogue import catalogue
from solver.stories.physics.parsing.story import PhysicsStory
from solver.stories.physics.parsing.text import Text
from solver.stories.science.laws import Law, Variable
from solver.stories.science.problem import describe, describe_knowns, listed
from solver.stories.science.search import Known
from solver.stories.science.unit_grammar import unit
from solver.stories.science.units import Unit

_MOST_LAWS_NAMED = 2
_EVERYDAY = {unit(each).dimension for each in ("", "m", "m^2", "m^3", "s", "kg", "K")}
_ONLY_IN_SCIENCE = {"kelvin", "hertz", "becquerel", "decibel", "nanometer", "micrometer"}


def is_physics(text: Text) -> bool:
    """Whether a unit or a name says so. Lengths, angles and "work out" belong to maths as well."""

    def is_scientific(measured: Unit) -> bool:
        names = {part.prefix + part.name for part in measured.parts}
        if names & _ONLY_IN_SCIENCE:
            return True
        is_a_daily_rate = all(
            part.name != "second" and part.base.dimension in _EVERYDAY for part in measured.parts
        )
        return measured.dimension not in _EVERYDAY and not is_a_daily_rate

    if text.mentions("only_in_physics"):
        return True
    shared = {place for mention in text.mentions("also_in_maths") for place in mention.places}
    return any(is_scientific(measure.unit) for measure in text.numbers.values()) or any(
        not meaning.loose and not shared.issuperset(name.places)
        for name in catalogue().names.longest(text.stems)
        for meaning in name.meanings
    )


def explanation(
    story: PhysicsStory, blocked: Sequence[Reading], found: Sequence[Reading]
) -> Unsolved:
    """`found` are all the readings, and `blocked` those that only a phrase stands in the way of."""
    if blocked and (phrase := min(blocked, key=lambda reading: reading.cost).obstacle):
        return could_matter(story, phrase.start, phrase.end)
    if found:
        spare = min(found, key=lambda reading: reading.cost).unexplained[0].measure
        return because(story, f"I can't see what part ${spare.latex}$ plays, so I won't guess.")
    laws = _likely_laws(story)
    missing = _missing(story, laws[0]) if laws else []
    if not missing or _count_used(story, laws[0]) < len(story.givens):
        return because(story, "I know no law that leads from what is given to what is asked.")
    wanted = listed([f"the {variable.words}" for variable in missing])
    verb = "are" if missing[1:] else "is"
    opening = "I can't see the diagram" if story.text.mentions("pictures") else "I need more"
    return because(story, f"{opening}: what {verb} {wanted}?")


def could_matter(story: PhysicsStory, start: int, end: int) -> Unsolved:
    words = story.text.quote(start, end)
    return because(story, f"“{words}” could change the answer, and I can't allow for it.")


def ambiguous(story: PhysicsStory) -> Unsolved:
    return because(story, "I can read this in two ways. Say what each number measures.")


def out_of_range(story: PhysicsStory) -> Unsolved:
    return because(story, "I know no law that holds for these values.")


def mismatch(story: PhysicsStory, reason: str) -> Mismatch:
    """For a story whose numbers fit a law, though they are of other bodies or other moments."""
    error = Mismatch(reason)
    error.answer = because(story, reason).answer
    return error


def because(story: PhysicsStory, reason: str) -> Unsolved:
    variables, costs = catalogue().variables, story.goal.costs
    if not costs:
        return Unsolved(reason)
    givens = []
    for given in story.givens:
        if key := next((key for key in given.roles if key in given.likeliest), None):
            givens.append(Known(variables[key], given.roles[key].measure))
    reading = f"Find {describe(variables[min(costs, key=costs.__getitem__)])}"
    reading += f", given {describe_knowns(givens)}." if givens else "."
    if laws := _likely_laws(story):
        reading += f" Likely laws: {'; '.join(law.name for law in laws)}."
    with_units = sum(
        bool(given.roles and (given.measure.unit or given.named)) for given in story.givens
    )
    share = with_units / max(len(story.givens), 1)
    return Unsolved(reason, reading=reading, understood=0.2 + 0.3 * share + 0.2 * bool(laws))


def _likely_laws(story: PhysicsStory) -> list[Law]:
    """Those of the unknown that use most of the givens, and lack least."""

    def rank(law: Law) -> tuple[int, float]:
        keys = {variable.key for variable in law.variables.values()}
        cost = min(story.goal.costs.get(key, 9.0) for key in keys)
        return -_count_used(story, law), len(_missing(story, law)) + 2 * cost

    about = [
        law
        for law in story.situation.laws
        if law.concept != "shapes"
        and any(v.key in story.goal.costs for v in law.variables.values())
    ]
    ranks = {law.key: rank(law) for law in about}
    likely = sorted((law for law in about if ranks[law.key][0]), key=lambda law: ranks[law.key])
    return likely[:_MOST_LAWS_NAMED]


def _count_used(story: PhysicsStory, law: Law) -> int:
    keys = {variable.key for variable in law.variables.values()}
    keys.update(catalogue().law_entries[law.key].unaffected_by)
    return sum(bool(keys & given.likely) for given in story.givens)


def _missing(story: PhysicsStory, law: Law) -> list[Variable]:
    """Each number can stand for only one of the law's quantities."""
    costs = story.goal.costs
    unknown = min(law.variables.values(), key=lambda variable: costs.get(variable.key, 9.0))
    knowns = sorted(knowns_of(story), key=lambda known: not known.looked_up)
    missing = []
    for variable in law.variables.values():
        known = next((known for known in knowns if known.variable == variable), None)
        if variable != unknown and known:
            knowns = [other for other in knowns if other.origin != known.origin]
        elif variable != unknown:
            missing.append(variable)
    return missing
