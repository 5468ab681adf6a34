"""Checks anyone's balanced equation by counting."""

import math

from solver.answer import Check
from solver.stories.chemistry.problems import Balance
from solver.stories.chemistry.species.notation import plain
from solver.stories.chemistry.species.reactions import Reaction, Term, reaction_at


def check_balance(problem: Balance, answer: str) -> list[Check]:
    text = plain(answer)
    found = reaction_at(text, 0)
    if found is None or text[found[1] :].strip(" ."):
        return []
    reaction = found[0]
    asked = problem.completed()
    same = _species(reaction.reactants) == _species(asked.reactants)
    same = same and _species(reaction.products) == _species(asked.products)
    detail = "The substances are those of the question." if same else "A substance has changed."
    return [
        Check(name="substances", passed=same, detail=detail),
        *_counts(reaction),
        _lowest(reaction),
    ]


def _species(side: tuple[Term, ...]) -> list[tuple[int, list[tuple[str, int]]]]:
    return sorted((term.formula.charge, sorted(term.formula.atoms.items())) for term in side)


def _counts(reaction: Reaction) -> list[Check]:
    tally = reaction.tally()
    charge = tally.pop("charge", None)
    atoms = ", ".join(f"{symbol}: {left} and {right}" for symbol, (left, right) in tally.items())
    passed = all(left == right for left, right in tally.values())
    checks = [Check(name="atoms", passed=passed, detail=f"On the left and the right, {atoms}.")]
    if charge:
        detail = f"The charge is {charge[0]} on the left and {charge[1]} on the right."
        checks.append(Check(name="charge", passed=charge[0] == charge[1], detail=detail))
    return checks


def _lowest(reaction: Reaction) -> Check:
    numbers = [term.coefficient for term in reaction.terms]
    whole = all(number.denominator == 1 for number in numbers)
    passed = whole and math.gcd(*map(int, numbers)) == 1
    detail = f"The coefficients are {'' if passed else 'not '}the smallest whole numbers."
    return Check(name="lowest terms", passed=passed, detail=detail)
