"""Checks an answer about a limiting reactant by using that reactant up."""

from solver.answer import Check
from solver.stories.chemistry.catalogue import variable
from solver.stories.chemistry.problems import Limited, Supply
from solver.stories.chemistry.species.names import formula_at, name_at
from solver.stories.chemistry.species.notation import plain
from solver.stories.science.checks import check_answer
from solver.stories.science.problem import LawProblem


def check_limited(problem: Limited, answer: str) -> list[Check]:
    if problem.outcome is None:
        text = plain(answer).rstrip(".")
        found = name_at(text, 0) or formula_at(text, 0, any_case=True)
        if found is None or found.end != len(text):
            return []
        named = [supply for supply in problem.supplies if supply.formula.same_atoms(found.formula)]
        return [_nothing_runs_short(problem, named), *_amounts(problem)]
    checks = check_answer(problem.outcome, answer)
    used = {known.variable for known in problem.outcome.route.knowns}
    counted = [supply for supply in problem.supplies if variable("amount", supply.formula) in used]
    return [*checks, _nothing_runs_short(problem, counted), *_amounts(problem)] if checks else []


def _nothing_runs_short(problem: Limited, candidates: list[Supply]) -> Check:
    def is_enough(supply: Supply, spent: Supply) -> bool:
        needed = spent.moles.value * float(supply.coefficient / spent.coefficient)
        return supply.moles.value >= needed * (1 - 1e-9)

    passed = any(all(is_enough(other, spent) for other in problem.supplies) for spent in candidates)
    outcome = "enough" if passed else "too little"
    detail = f"To use up the limiting reactant, there is {outcome} of the rest."
    return Check(name="limiting reactant", passed=passed, detail=detail)


def _amounts(problem: Limited) -> list[Check]:
    """Any fault in the moles of a reactant."""
    return [
        check
        for supply in problem.supplies
        if supply.route.links
        for check in check_answer(LawProblem(supply.route), supply.moles.latex)
        if not check.passed
    ]
