"""Balancing an equation as it is done by hand: one element at a time where that works."""

import math
from fractions import Fraction
from string import ascii_lowercase

from solver.answer import FinalAnswer, Step
from solver.stories.chemistry.problems import Balance
from solver.stories.chemistry.species.formulas import ELEMENTS
from solver.stories.chemistry.species.reactions import Reaction, Term, balanced, content
from solver.topics.topic import Worked


def balance(problem: Balance) -> Worked:
    answer = balanced(problem.completed())
    skeleton = answer.with_coefficients([1] * len(answer.terms))
    steps = [*_completing(problem, skeleton), _counting(skeleton)]
    if not skeleton.is_balanced:
        steps += _by_inspection(skeleton) or _by_algebra(skeleton, answer)
    if steps[-1].latex != answer.latex:
        text = "Everything matches already, so each coefficient is 1."
        steps.append(Step(rule="compare_counts", text=text, latex=answer.latex, hint=_COMPARE))
    return Worked(FinalAnswer(latex=answer.latex), tuple(steps), ("balancing equations",))


_COMPARE = "Compare the two sides. Does anything need to change?"


def _completing(problem: Balance, skeleton: Reaction) -> list[Step]:
    if not (problem.medium or problem.half):
        return []
    electrons = "Electrons make the charges equal." * problem.half
    if not problem.medium:
        hint = "What carries the charge that a half-reaction gains or loses?"
        return [Step(rule="add_electrons", text=electrons, latex=skeleton.latex, hint=hint)]
    ion = r"\mathrm{H^{+}}" if problem.medium == "acidic" else r"\mathrm{OH^{-}}"
    text = f"In {problem.medium} solution, water and ${ion}$ supply any missing O and H."
    text = f"{text} {electrons}".strip()
    hint = "Which species does the solution itself provide?"
    return [Step(rule="add_from_solution", text=text, latex=skeleton.latex, hint=hint)]


def _counting(skeleton: Reaction) -> Step:
    counts = [
        rf"\text{{{what}: }} {left} \text{{ and }} {right}"
        for what, (left, right) in skeleton.tally().items()
    ]
    return Step(
        rule="count_atoms",
        text="Count what is on the left and on the right, with one of each substance.",
        latex=r",\quad ".join(counts),
        hint="Start by counting the atoms of each element on each side.",
    )


def _by_inspection(skeleton: Reaction) -> list[Step]:
    """Fix the most complicated substance, then follow each element that leaves no choice."""
    terms = skeleton.terms
    start = max(range(len(terms)), key=lambda i: _complexity(terms[i]))
    fixed = {start: Fraction(1)}
    steps: list[Step] = []
    line = skeleton
    while len(fixed) < len(terms):
        forced = _forced(skeleton, fixed)
        if forced is None:
            return []
        what, index, fixed[index] = forced
        if fixed[index] == 1:
            continue
        line = skeleton.with_coefficients([fixed.get(i, 1) for i in range(len(terms))])
        name = "the charge" if what == "charge" else ELEMENTS[what].name
        steps.append(
            Step(
                rule="balance_element",
                text=f"Balance {name} with the coefficient of ${terms[index].formula.latex}$.",
                latex=line.latex,
                hint=f"Look at {name}. Change a coefficient, never a subscript.",
            )
        )
    if (scale := math.lcm(*(number.denominator for number in fixed.values()))) > 1:
        whole = line.with_coefficients([term.coefficient * scale for term in line.terms])
        steps.append(
            Step(
                rule="clear_fractions",
                text=f"Multiply every coefficient by {scale}, to make them whole numbers.",
                latex=whole.latex,
                hint="Coefficients should be whole numbers. What can you multiply them all by?",
            )
        )
    return steps


def _complexity(term: Term) -> tuple[int, int]:
    return len(term.formula.atoms), sum(term.formula.atoms.values())


def _forced(skeleton: Reaction, fixed: dict[int, Fraction]) -> tuple[str, int, Fraction] | None:
    for what in sorted(skeleton.tally(), key=lambda what: (what in ("O", "charge"), what == "H")):
        signed = skeleton.signed_content(what)
        unfixed = [i for i, count in enumerate(signed) if count and i not in fixed]
        if len(unfixed) == 1:
            surplus = sum(signed[i] * number for i, number in fixed.items())
            return what, unfixed[0], Fraction(-surplus) / signed[unfixed[0]]
    return None


def _by_algebra(skeleton: Reaction, answer: Reaction) -> list[Step]:
    lettered = list(zip(ascii_lowercase, skeleton.terms, strict=False))
    split = len(skeleton.reactants)
    sides = (lettered[:split], lettered[split:])
    written = [" + ".join(rf"{letter}\,{term.latex}" for letter, term in side) for side in sides]
    equations = [
        rf"\text{{{what}: }} " + " = ".join(_sum(side, what) for side in sides)
        for what in skeleton.tally()
    ]
    return [
        Step(
            rule="name_coefficients",
            text="No element settles the coefficients one by one, so give each a letter.",
            latex=r" \rightarrow ".join(written),
            hint="When trial and error goes round in circles, use algebra.",
        ),
        Step(
            rule="conserve_atoms",
            text="Write an equation for everything that must be the same on both sides.",
            latex=r",\quad ".join(equations),
            hint="What must be equal on the two sides?",
        ),
        Step(
            rule="solve_for_coefficients",
            text="Put $a = 1$, solve for the other letters, and scale up to whole numbers.",
            latex=answer.latex,
            hint="Choose a value for one letter, and the others follow.",
        ),
    ]


def _sum(side: list[tuple[str, Term]], what: str) -> str:
    counts = [(content(term, what), letter) for letter, term in side]
    parts = [f"{ {1: '', -1: '-'}.get(count, count) }{letter}" for count, letter in counts if count]
    return " + ".join(parts).replace("+ -", "- ") or "0"
