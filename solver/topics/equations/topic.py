import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from solver.answer import Check, FinalAnswer, Step
from solver.errors import Unsolved
from solver.maths.working import Working, final_answer
from solver.notation import tree
from solver.notation.parser import parse
from solver.notation.printer import latex
from solver.topics.equations.checks.discriminant import check_discriminant
from solver.topics.equations.checks.equation import check_equation
from solver.topics.equations.checks.follow_up import check_follow_up
from solver.topics.equations.checks.forms import in_both_forms
from solver.topics.equations.checks.inequality import check_inequality
from solver.topics.equations.checks.system import check_system
from solver.topics.equations.checks.trial import check_trial
from solver.topics.equations.methods.approximation import approximate
from solver.topics.equations.methods.discriminant import find_discriminant
from solver.topics.equations.methods.follow_up import find_from_solutions
from solver.topics.equations.methods.inequality import solve_inequality
from solver.topics.equations.methods.piecewise import solve_with_ranges
from solver.topics.equations.methods.polynomial import NoExactRoots
from solver.topics.equations.methods.system import solve_system
from solver.topics.equations.methods.trial import try_solution
from solver.topics.equations.problems import (
    NATURES,
    NO,
    YES,
    Discriminant,
    SolveEquation,
    SolveInequality,
    SolveSystem,
    TrySolution,
    UseSolutions,
)
from solver.topics.equations.reader import read
from solver.topics.equations.relations import relations_in, whole_number_letter
from solver.topics.topic import Kind, P, Topic, Worked, maths_kind

_FOR_ANY_INTEGER = re.compile(r",[\\; ]*[a-z] *\\in *\\mathbb\{Z\}$")


def _solve_equation(problem: SolveEquation) -> Worked:
    try:
        worked = _EQUATION.solve(problem)
    except NoExactRoots:
        if (line := approximate(problem)) is None:
            raise
        return Worked(final_answer(line), concepts=("polynomial equations",))
    if problem.classify:
        return _classified(worked)
    counter = latex(whole_number_letter(problem.unknown))
    if problem.degrees is None or problem.within or worked.answer.latex.startswith(r"\text"):
        return worked
    answer = rf"{worked.answer.latex},\; {counter} \in \mathbb{{Z}}"
    steps = (*worked.steps[:-1], worked.steps[-1].model_copy(update={"latex": answer}))
    return replace(worked, answer=FinalAnswer(latex=answer), steps=steps)


def _classified(worked: Worked) -> Worked:
    line = parse(worked.answer.latex).node
    if line in (tree.NO_SOLUTION, tree.NO_REAL_SOLUTION):
        text = "No value makes it true, so it is a contradiction."
    elif line == tree.ALL_NUMBERS or any(link.sign == "≠" for link in relations_in(line)):
        text = "It is true wherever it has a meaning, so it is an identity."
    else:
        text = "Only some values make it true, so it is a conditional equation."
    step = Step(rule="classify", text=text, latex=worked.answer.latex, hint="How many values fit?")
    return replace(worked, steps=(*worked.steps, step))


def _with_steps(working: Working) -> Working:
    if not working.steps:
        raise Unsolved("That is solved already. What would you like to do with it?")
    return working


def _in_words(
    method: Callable[[P], Working],
    check: Callable[[P, tree.Node], list[Check]],
    phrases: Sequence[tree.Phrase],
) -> Kind[P]:
    """A kind whose answer may be one of these phrases, which the grammar does not know."""
    known = {text: phrase for phrase in phrases for text in (latex(phrase), phrase.words)}
    return Kind(
        maths_kind(method, check).solve,
        lambda problem, answer: check(problem, known.get(answer.lower()) or parse(answer).node),
    )


_EQUATION = maths_kind(
    lambda problem: _with_steps(solve_with_ranges(problem)), in_both_forms(check_equation)
)

EQUATIONS = Topic(
    read,
    {
        SolveEquation: Kind(
            _solve_equation,
            lambda problem, answer: _EQUATION.check(problem, _FOR_ANY_INTEGER.sub("", answer)),
        ),
        SolveInequality: maths_kind(lambda p: _with_steps(solve_inequality(p)), check_inequality),
        SolveSystem: maths_kind(solve_system, in_both_forms(check_system)),
        UseSolutions: maths_kind(find_from_solutions, check_follow_up),
        TrySolution: _in_words(try_solution, check_trial, (YES, NO)),
        Discriminant: _in_words(find_discriminant, check_discriminant, NATURES),
    },
    warm_up=("x^2 = -2", "x^3 = 7x - 6", "x + y = 3, x - y = 1", "2^x = 3", "1/x < 2"),
)
