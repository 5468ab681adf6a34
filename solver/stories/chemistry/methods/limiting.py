"""Finds the reactant that runs out, and carries on from it."""

from solver.answer import FinalAnswer, Step
from solver.errors import Unsolved
from solver.stories.chemistry.problems import Limited, Supply
from solver.stories.science.measures import shortened
from solver.stories.science.problem import LawProblem
from solver.stories.science.units import NO_UNIT
from solver.stories.science.working import work
from solver.topics.topic import Worked


def limit(problem: Limited) -> Worked:
    steps = [
        step
        for supply in problem.supplies
        if supply.route.links
        for step in work(LawProblem(supply.route)).steps[1:]
    ]
    steps.append(
        Step(
            rule="compare_reactants",
            text="Divide the moles of each reactant by its coefficient.",
            latex=r",\quad ".join(map(_portions, problem.supplies)),
            hint="The reactants are not used up one for one. Allow for their coefficients.",
        )
    )
    first, second, *_ = sorted(problem.supplies, key=lambda supply: supply.portions)
    together = second.portions - first.portions < 1e-9 * first.portions
    steps.append(
        Step(
            rule="limiting_reactant",
            text="They run out together, so either will do."
            if together
            else "The reactant with the smallest result runs out first, and limits the reaction.",
            latex=first.formula.latex,
            hint="Which reactant runs out first?",
        )
    )
    if problem.outcome is None:
        if together:
            raise Unsolved("Neither is limiting: they are in just the ratio of the equation.")
        return Worked(FinalAnswer(latex=first.formula.latex), tuple(steps), ("limiting reactant",))
    outcome = work(problem.outcome)
    return Worked(
        outcome.answer, (*steps, *outcome.steps[1:]), ("limiting reactant", *outcome.concepts)
    )


def _portions(supply: Supply) -> str:
    moles, result = (
        shortened(value, NO_UNIT, 4).latex for value in (supply.moles.value, supply.portions)
    )
    return rf"{supply.formula.latex}: \frac{{{moles}}}{{{float(supply.coefficient):g}}} = {result}"
