"""Reactants that are all used up, so that none of them is limiting."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from solver.stories.chemistry.parsing.story import ChemistryStory, Fact
from solver.stories.chemistry.plan import Misfit, Plan
from solver.stories.chemistry.problems import Supply
from solver.stories.chemistry.species.formulas import Formula
from solver.stories.chemistry.species.reactions import Reaction
from solver.topics.problem import Problem

Owners = Mapping[Fact, Formula]

_ROUNDER_TABLES = 0.02  # with Mg = 24 for 24.3, amounts that match are this far apart at most
_WHOLLY = {
    "completely", "fully", "entirely", "exactly", "all", "combine", "combines", "up", "used up",
    "consumed", "consumes",
}  # fmt: skip


def require_that_some_may_be_left(
    story: ChemistryStory, owners: Owners, supplies: Sequence[Supply]
) -> None:
    """To find a limiting reactant is to leave some of another, which the question may rule out."""
    if _is_said_to_be_used_up(story, owners) and _spare(supplies) > _ROUNDER_TABLES:
        raise Misfit(
            "Those amounts are not in the ratio of the equation, so they cannot all react. "
            "If one is in excess, say that they are mixed."
        )


def is_a_plain_sum(
    story: ChemistryStory, reaction: Reaction, owners: Owners, supplies: Sequence[Supply]
) -> bool:
    """The mass of the only product is asked, from masses that leave nothing over."""
    is_all_masses = all(fact.kind == "mass" for fact in story.facts)
    products = [term.formula for term in reaction.products]
    return (
        is_all_masses
        and products == [owners.get(story.unknown)]
        and len(story.givens) == len(supplies) == len(reaction.reactants)
        and _spare(supplies) <= _ROUNDER_TABLES
        and (_is_said_to_be_used_up(story, owners) or _match_as_written(story))
    )


def by_conservation(plan: Plan, owners: Owners) -> Problem:
    masses = [plan.letter("mass", owners[fact]) for fact in plan.story.givens]
    plan.laws.clear()
    plan.add_up("Conservation of mass", plan.letter(plan.unknown), masses, "stoichiometry")
    return plan.pose()


def _spare(supplies: Sequence[Supply]) -> float:
    """The share of the most plentiful reactant that would be left."""
    portions = [supply.portions for supply in supplies]
    return 1 - min(portions) / max(portions) if any(portions) else 0


def _match_as_written(story: ChemistryStory) -> bool:
    """Masses of two figures cannot show so small an excess, unless the question gives its table."""
    is_coarse = all(fact.measure and (fact.measure.figures or 0) <= 2 for fact in story.givens)
    return is_coarse and not story.masses.given


def _is_said_to_be_used_up(story: ChemistryStory, owners: Owners) -> bool:
    """In a sentence that gives an amount. The "exactly" of "exactly 2 g" is about the number."""
    places = {fact.place for fact in owners if fact.measure}
    is_said = has_amount = False
    for place, (token, following) in enumerate(pairwise(story.tokens)):
        if token.kind == "stop":
            is_said = has_amount = False
        is_said |= token.text in _WHOLLY and not (token.text == "exactly" and following.measure)
        has_amount |= place in places
        if is_said and has_amount:
            return True
    return False
