"""Chemical equations: reading them, and finding the coefficients that balance them."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import filterfalse

import sympy

from solver.errors import TooLarge, Unsolved
from solver.stories.chemistry.species.formulas import ELECTRON, Formula
from solver.stories.chemistry.species.names import formula_at, name_at
from solver.stories.chemistry.species.substances import HYDROXIDE, PROTON, WATER

MOST_SPECIES = 20
_COEFFICIENT = re.compile(r" ?(?:(\d{1,4}(?:/[1-9]\d?|\.\d)?) ?|_+ ?)?")
_JOINT = re.compile(r" ?([+→⇌=]|(?:yields|gives|makes|produces|to)\b) ?")


@dataclass(frozen=True)
class Term:
    formula: Formula
    coefficient: Fraction = Fraction(1)
    state: str = ""

    @property
    def latex(self) -> str:
        top, bottom = self.coefficient.as_integer_ratio()
        number = rf"\frac{{{top}}}{{{bottom}}}" if bottom > 1 else "" if top == 1 else str(top)
        state = rf"\mathrm{{({self.state})}}" if self.state else ""
        return number + self.formula.latex + state


@dataclass(frozen=True)
class Reaction:
    reactants: tuple[Term, ...]
    products: tuple[Term, ...]
    reversible: bool = False

    @classmethod
    def between(cls, reactants: Sequence[Formula], products: Sequence[Formula]) -> "Reaction":
        return cls(tuple(map(Term, reactants)), tuple(map(Term, products)))

    @property
    def terms(self) -> tuple[Term, ...]:
        return self.reactants + self.products

    @property
    def latex(self) -> str:
        arrow = r" \rightleftharpoons " if self.reversible else r" \rightarrow "
        sides = (self.reactants, self.products)
        return arrow.join(" + ".join(term.latex for term in side) for side in sides).strip()

    @property
    def elements(self) -> list[str]:
        return list(dict.fromkeys(symbol for term in self.terms for symbol in term.formula.atoms))

    def with_coefficients(self, coefficients: Sequence[Fraction | int]) -> "Reaction":
        pairs = zip(self.terms, coefficients, strict=True)
        terms = tuple(replace(term, coefficient=Fraction(number)) for term, number in pairs)
        split = len(self.reactants)
        return replace(self, reactants=terms[:split], products=terms[split:])

    def without(self, left_out: Callable[[Term], bool]) -> "Reaction":
        reactants, products = (
            tuple(filterfalse(left_out, side)) for side in (self.reactants, self.products)
        )
        return replace(self, reactants=reactants, products=products)

    def tally(self) -> dict[str, tuple[Fraction, Fraction]]:
        """The atoms of each element, and the charge if any, on the left and on the right."""

        def total(side: Sequence[Term], what: str) -> Fraction:
            return sum((term.coefficient * content(term, what) for term in side), Fraction())

        charged = any(term.formula.charge for term in self.terms)
        counted = self.elements + ["charge"] * charged
        return {what: (total(self.reactants, what), total(self.products, what)) for what in counted}

    def signed_content(self, what: str) -> list[int]:
        """How much of an element, or of charge, each substance has: negative on the right."""
        left = [content(term, what) for term in self.reactants]
        return left + [-content(term, what) for term in self.products]

    @property
    def is_balanced(self) -> bool:
        return all(left == right for left, right in self.tally().values())


def content(term: Term, what: str) -> int:
    return term.formula.charge if what == "charge" else term.formula.atoms.get(what, 0)


def reaction_at(text: str, start: int) -> tuple[Reaction, int] | None:
    """The equation that starts here, and its end. It has no products if it stops at the arrow."""
    sides: list[list[Term]] = [[]]
    arrow, place, end = "", start, start
    while number := _COEFFICIENT.match(text, place):
        found = name_at(text, number.end()) or formula_at(text, number.end(), any_case=True)
        if not found or not (coefficient := Fraction(number[1] or 1)):
            if arrow not in ("→", "⇌") or sides[1]:
                return None
            end = place
            break
        sides[-1].append(Term(found.formula, coefficient, found.state))
        if sum(map(len, sides)) > MOST_SPECIES:
            raise TooLarge(f"That equation is too long: the limit is {MOST_SPECIES} substances.")
        end = found.end
        joint = _JOINT.match(text, end)
        if not joint or (arrow and joint[1] != "+"):
            break
        if joint[1] != "+":
            arrow = joint[1]
            sides.append([])
        place = joint.end()
    if not arrow or (arrow not in ("→", "⇌") and sum(map(len, sides)) < 3):
        return None
    return Reaction(tuple(sides[0]), tuple(sides[1]), arrow == "⇌"), end


def signed_coefficients(reaction: Reaction) -> list[int]:
    """The smallest whole numbers that conserve atoms and charge. A negative one changes side."""
    solutions = _null_space([reaction.signed_content(what) for what in reaction.tally()])
    if len(solutions) != 1:
        raise _cannot_balance(reaction, several=bool(solutions))
    (ratios,) = solutions
    scale = math.lcm(*(ratio.denominator for ratio in ratios)) * (1 if ratios[0] > 0 else -1)
    return [int(ratio * scale) for ratio in ratios]


def balanced(reaction: Reaction) -> Reaction:
    coefficients = signed_coefficients(reaction)
    if min(coefficients) <= 0:
        raise _cannot_balance(reaction, several=False)
    return reaction.with_coefficients(coefficients)


def in_solution(reaction: Reaction, medium: str | None, *, half: bool) -> Reaction:
    """The reaction with whichever of water, H+ or OH- and electrons it needs, each on its side."""
    offered = [WATER, PROTON if medium == "acidic" else HYDROXIDE] if medium else []
    offered += [ELECTRON] * half
    present = [term.formula for term in reaction.terms]
    extras = [Term(extra) for extra in offered if extra not in present]
    numbers = signed_coefficients(replace(reaction, products=(*reaction.products, *extras)))
    added = list(zip(extras, numbers[len(present) :], strict=True))
    return replace(
        reaction,
        reactants=(*reaction.reactants, *(term for term, number in added if number < 0)),
        products=(*reaction.products, *(term for term, number in added if number > 0)),
    )


def multipliers(steps: Sequence[Reaction], target: Reaction) -> list[Fraction] | None:
    """How many times each step is taken so that they add up to the target, if just one way does."""
    columns = []
    for reaction in [*steps, target]:
        net: dict[tuple[Formula, str], Fraction] = {}
        for sign, side in [(-1, reaction.reactants), (1, reaction.products)]:
            for term in side:
                key = term.formula, term.state
                net[key] = net.get(key, Fraction()) + sign * term.coefficient
        columns.append(net)
    species = {key for net in columns for key in net}
    solutions = _null_space([[net.get(key, Fraction()) for net in columns] for key in species])
    if len(solutions) != 1 or not solutions[0][-1]:
        return None
    return [-number / solutions[0][-1] for number in solutions[0][:-1]]


def _null_space(rows: Sequence[Sequence[Fraction | int]]) -> list[list[Fraction]]:
    return [[Fraction(x.p, x.q) for x in vector] for vector in sympy.Matrix(rows).nullspace()]


def _cannot_balance(reaction: Reaction, *, several: bool) -> Unsolved:
    lonely = [what for what, sides in reaction.tally().items() if what != "charge" and 0 in sides]
    if lonely:
        cause = f"{lonely[0]} is on only one side"
    elif several:
        cause = "atoms and charge alone allow more than one set of coefficients"
    else:
        cause = "no positive coefficients conserve its atoms and charge. Check the formulas"
    return Unsolved(
        f"I can't balance this equation: {cause}.", reading=f"${reaction.latex}$", understood=0.95
    )
