"""Decides whether a question is chemistry, and which scene accounts for all of it."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from solver.errors import Mismatch, Unsolved
from solver.stories.chemistry.facts import read_story
from solver.stories.chemistry.parsing.equations import (
    guessed_products,
    implied_reaction,
    told_reaction,
    with_products,
)
from solver.stories.chemistry.parsing.grammar import Stretch
from solver.stories.chemistry.parsing.recognising import has_chemistry, may_be_chemistry
from solver.stories.chemistry.parsing.scenery import refusal, scenery_guesses
from solver.stories.chemistry.parsing.story import ChemistryStory
from solver.stories.chemistry.parsing.tidying import tidy_tokens
from solver.stories.chemistry.parsing.tokens import Token
from solver.stories.chemistry.problems import Balance
from solver.stories.chemistry.scenes import (
    acids,
    atoms,
    calorimeters,
    cells,
    compositions,
    counting,
    dilutions,
    equilibria,
    gases,
    heat,
    rates,
    reacting,
    samples,
    solutions,
    thermodynamics,
    titrations,
)
from solver.stories.chemistry.species.atomic_masses import without_atomic_masses
from solver.stories.chemistry.species.notation import plain
from solver.stories.science.calculation import Impossible
from solver.stories.science.hedges import require_no_hedge
from solver.stories.science.measures import Rounding
from solver.topics.problem import Context, Problem

# The most particular first. A scene returns None when the question is plainly not its own.
SCENES: tuple[Callable[[ChemistryStory], Problem | None], ...] = (
    compositions.formula_from_combustion,
    compositions.formula_from_composition,
    compositions.percent_composition,
    counting.nucleus,
    counting.oxidation_number,
    atoms.isotopes,
    atoms.photons,
    atoms.bohr_atom,
    atoms.diffraction,
    atoms.crystal,
    rates.two_temperatures,
    rates.rate_law,
    rates.kinetics,
    cells.electrolysis,
    cells.two_electrodes,
    cells.cell,
    thermodynamics.hess,
    thermodynamics.thermodynamics,
    gases.dissolving,
    gases.effusion,
    equilibria.sparingly_soluble,
    equilibria.equilibrium,
    acids.acids_and_bases,
    calorimeters.bomb,
    calorimeters.two_solutions,
    heat.heat_per_mole,
    titrations.unnamed_titration,
    reacting.reacting,
    reacting.yield_alone,
    heat.change_of_state,
    heat.in_contact,
    heat.warming,
    gases.over_water,
    gases.gas_change,
    gases.gas_mixture,
    dilutions.dilution,
    solutions.solution,
    samples.sample,
)
_NOT_CHEMISTRY = "I can't solve this one."
_BALANCING = (
    "balance", "react", "produce", "make", "burn", "decompose", "predict", "acidic", "basic",
    "rise", "add", "mix", "neutralise", "excess", "precipitate", "dissolve", "half_reaction",
)  # fmt: skip


def read(question: str, context: Context) -> Problem:
    outcome = _read(question, context.conventions.significant_figures)
    if isinstance(outcome, Unsolved):
        raise outcome.with_traceback(None)
    require_no_hedge(question)
    return outcome


@lru_cache(maxsize=16)
def _read(question: str, figures: int | None) -> Problem | Unsolved:
    """A question is read three times over: to identify it, to solve it and to check the answer."""
    text = plain(question)
    if not may_be_chemistry(text):
        return Unsolved(_NOT_CHEMISTRY)
    try:
        text, atomic_masses = without_atomic_masses(text)
    except Unsolved as failure:
        return failure
    tokens, rounding = tidy_tokens(text)
    if not has_chemistry(tokens):
        return Unsolved(_NOT_CHEMISTRY)
    try:
        if not any(t.kind in ("value", "name", "unit") and not t.means("heat") for t in tokens):
            return _balancing(tokens)
        rounding = Rounding(figures) if rounding == Rounding() else rounding
        return _in_a_scene(read_story(tokens, rounding, atomic_masses))
    except Unsolved as failure:
        if not has_chemistry(tokens, surely=True):
            failure.understood = min(failure.understood, 0.1)
        return failure


def _balancing(tokens: Sequence[Token]) -> Problem:
    for token in tokens:
        if token.kind == "cue" and not token.means(*_BALANCING):
            raise refusal(f"I can't tell how “{token.text}” affects this problem.")
    written = [token.reaction for token in tokens if token.reaction]
    said = Stretch(tuple(tokens))
    asked = said.means("balance", "predict") or said.has("equation", "equations")
    only_an_equation = all(
        token.kind in ("reaction", "word", "stop", "comma", "link") for token in tokens
    )
    if len(written) > 1 or not (asked or (written and only_an_equation)):
        raise refusal("I can't tell what this question asks for.", 0.3 if written else 0.05)
    guesses = scenery_guesses(tokens)
    media = [m for m in ("acidic", "basic") if said.means(m)]
    if written and written[0].products:
        reaction = written[0]
        if said.has("how many", "how much", "sum", "coefficient") or any(
            token.kind == "ask" and token.text == "which" for token in tokens
        ):
            raise refusal("I can balance this equation, but I can't tell what else is asked.")
        ionic = any(term.formula.charge for term in reaction.terms)
        half = ionic and said.means("half_reaction")
        medium = media[0] if media and ionic else None
        return Balance(reaction, medium, half, guesses=tuple(guesses))
    if written and (completed := with_products(written[0])):
        return Balance(completed, guesses=(*guesses, guessed_products(completed)))
    if not written and (told := told_reaction(tokens)):
        return Balance(told, guesses=tuple(guesses))
    if not written and (implied := implied_reaction(tokens)):
        return Balance(implied[0], guesses=(*guesses, *implied[1]))
    raise refusal("I can't tell what this reaction gives. Write out both sides for me.", 0.6)


def _in_a_scene(story: ChemistryStory) -> Problem:
    failures: list[Unsolved] = []
    for scene in SCENES:
        try:
            if problem := scene(story):
                return problem
        except Impossible:
            raise
        except Unsolved as failure:
            failures.append(failure)
    first = failures[0]
    if isinstance(first, Mismatch):
        raise first
    raise Unsolved(
        first.answer.reason or _NOT_CHEMISTRY,
        reading=first.answer.reading or story.summary(),
        understood=first.understood,
    )
