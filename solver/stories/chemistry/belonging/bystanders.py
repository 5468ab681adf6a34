"""Shows that every substance that a question names has a part in it, or refuses the question.

An unmeasured "and a base" changes a pH, and "a copper compound" is not copper.
"""

from itertools import pairwise

from solver.errors import Mismatch
from solver.stories.chemistry.parsing.grammar import END, JOINING, Clause, unknown_role
from solver.stories.chemistry.parsing.story import (
    EXTENSIVE,
    OF_A_SAMPLE,
    ChemistryStory,
    Fact,
    background,
)
from solver.stories.chemistry.species.formulas import Formula
from solver.stories.chemistry.species.substances import WATER, has_nature

_NATURES = ("acid", "base", "salt", "metal", "gas", "compound")
_STATES = ("solid", "liquid")
_FORMULAS = ("empirical_formula", "molecular_formula")


def require_a_part_for_each(story: ChemistryStory) -> None:
    are_joined = story.says(*JOINING, "buffer", "equilibrium", "nuclide")
    opening = background(story.tokens)
    for clause in story.clauses:
        if clause.start < opening:
            continue
        _require_natures_to_fit(story, clause)
        if not are_joined:
            _require_samples_to_meet(story, clause)
        if not are_joined and story.unknown.kind in set(OF_A_SAMPLE) - {"mole_fraction"}:
            _require_each_ingredient_measured(story, clause)


def is_of_a_larger_whole(story: ChemistryStory, fact: Fact, formula: Formula) -> bool:
    """Whether a value is that of a person, a rock, or a sample that only contains the substance."""
    clause = story.clause(fact)
    index = fact.place - clause.start
    for place, token in enumerate(clause.tokens):
        is_foreign = token.means("person", "speaker") or (
            token.kind == "unknown" and unknown_role(clause, place) == "noun"
        )
        is_a_sample = token.means("portion", "substance", "compound", "gas")
        if not ((is_foreign or is_a_sample) and _describes(clause, index, place)):
            continue
        if is_foreign:
            return fact.kind == "mass"
        rest = [t for t in clause.tokens[place + 1 :] if t.kind != "link" and not t.measure]
        verb, contents = [*rest, END, END][:2]
        if verb.means("holding", "having") and contents.formula == formula:
            return place > index
    return False


def _describes(clause: Clause, value: int, noun: int) -> bool:
    """As in "a 20 g tablet", "the rock weighs 20 g" and "a rock has a mass of 20 g"."""
    if clause.at(noun + 1).kind == "name" and clause.at(noun + 1).text.startswith("weigh"):
        return True
    if noun < value and clause.tokens[noun].means("person", "speaker"):
        return False
    return all(
        token.kind in ("link", "unknown", "unit") or token.text == "mass" or token.means("having")
        for token in clause.tokens[min(noun, value) + 1 : max(noun, value)]
    )


def _require_natures_to_fit(story: ChemistryStory, clause: Clause) -> None:
    """ "The acid" must be a substance that is named, or else have values of its own."""
    named = [substance for substance in story.substances if not substance.charge]
    named += [term.formula for term in story.terms]
    for first, second in pairwise(clause.tokens):
        if first.kind == "owner" and first.means("acid", "salt") and second.text == "water":
            raise Mismatch(f"“{first.text} water” is a solution, and I don't know its properties.")
    if set(named) <= {WATER} and not story.says("gas"):
        return
    for index, token in enumerate(clause.tokens):
        if token.kind != "owner" or not token.means(*_NATURES) or not named:
            continue
        nature = token.meanings[0]
        if nature == "compound" and story.unknown.kind in _FORMULAS:
            continue
        beside = clause.at(index - 1).formula or clause.at(index + 1).formula
        if clause.at(index + 1).means("of"):
            beside = beside or clause.at(index + 2).formula
        if beside:
            fits = has_nature(nature, beside) or (
                nature == "gas" and not has_nature("metal", beside)
            )
        else:
            is_measured = any(fact.owner == nature for fact in story.givens)
            is_made = nature == "salt" and story.says("neutralise", "buffer")
            fits = is_measured or is_made or _is_one_of(story, nature, named)
        if not fits:
            raise Mismatch(f"I can't tell which substance “{token.text}” is.")


def _is_one_of(story: ChemistryStory, nature: str, named: list[Formula]) -> bool:
    terms = story.terms
    if nature == "gas" and (story.says("over_water") or any(term.state == "g" for term in terms)):
        return True
    is_unwritten = not story.reactions and story.says("react", "burn", "decompose")
    return is_unwritten or any(has_nature(nature, formula) for formula in named)


def _require_each_ingredient_measured(story: ChemistryStory, clause: Clause) -> None:
    """As in "0.1 M HCl and a base", and "10 g of NaCl contains water"."""
    measured = {fact.owner for fact in story.givens}
    for index, token in enumerate(clause.tokens):
        is_in_a_substance = any(t.formula for t in clause.tokens[:index]) and token.means("holding")
        if not (token.means("and") or token.text == "with" or is_in_a_substance):
            continue
        words = [t for t in clause.tokens[index + 1 :] if t.kind != "link" or t.text in _STATES]
        listed, following = [*words, END, END][:2]
        is_stuff = listed.kind in ("substance", "owner") or (
            listed.text in _STATES and following.kind == "stop"
        )
        has_a_value = listed.formula in measured or following.kind in ("name", "value")
        is_asked = is_in_a_substance and clause.tokens[0].kind == "ask"
        if is_stuff and not (has_a_value or is_asked or following.text in ("=", ",")):
            raise Mismatch(f"I don't know how much “{listed.text}” there is.")
        if token.means("and") and is_stuff and following.text.startswith("weigh"):
            raise Mismatch("I can't tell how much of that mass belongs to each.")


def _require_samples_to_meet(story: ChemistryStory, clause: Clause) -> None:
    """To have 0.2 mol of NaOH and 500 mL of water is not to have a solution."""
    sizes = [f.place for f in story.givens if f.kind in EXTENSIVE and f.place in clause.places]
    is_owned = clause.says("having") and clause.says("speaker", "person")
    is_unreacted = clause.says("vessel") and story.unknown.kind in _FORMULAS
    for first, second in pairwise(sizes):
        between = story.tokens[first:second]
        is_list = any(t.means("and") for t in between) and not any(t.means("in") for t in between)
        if is_list and (is_owned or is_unreacted):
            raise Mismatch("Nothing here says that these are put together.")
