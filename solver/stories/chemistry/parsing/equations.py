"""Finds the reaction that a question is about: written out, told in words, or implied."""

from collections.abc import Sequence
from dataclasses import replace

from solver.errors import Unsolved
from solver.stories.chemistry.parsing.story import sentences
from solver.stories.chemistry.parsing.tokens import Token
from solver.stories.chemistry.species.formulas import Formula
from solver.stories.chemistry.species.products import (
    OXYGEN,
    is_neutralisation,
    on_heating,
    products_of,
)
from solver.stories.chemistry.species.reactions import Reaction, balanced
from solver.stories.chemistry.species.substances import WATER, acid_protons
from solver.stories.science.problem import listed


def told_reaction(tokens: Sequence[Token]) -> Reaction | None:
    """From a sentence such as "A reacts with B to form C", if that balances."""
    for sentence in sentences(tokens):
        for split, token in enumerate(sentence):
            if not token.means("produce", "make", "to", "from"):
                continue
            left, right = _named(sentence[:split]), _named(sentence[split:])
            following = next((t for t in sentence[split:] if not t.means("produce", "make")), token)
            if following.means("from") or following.text in ("by", "when", "if"):
                left, right = right, left
            if any(t.means("burn") for t in sentence) and OXYGEN not in left:
                left.append(OXYGEN)
            left = [formula for formula in left if formula not in right]  # it may be asked about
            if left and right and len(left + right) > 2:
                try:
                    return balanced(Reaction.between(left, right))
                except Unsolved:
                    continue
    return None


def _named(tokens: Sequence[Token]) -> list[Formula]:
    return list(dict.fromkeys(token.formula for token in tokens if token.formula))


def implied_reaction(tokens: Sequence[Token]) -> tuple[Reaction, list[str]] | None:
    """A reaction of a kind whose products are known, that involves every substance named."""
    named = _named(tokens)
    burning = any(token.means("burn") for token in tokens)
    pool = [*named, OXYGEN] if burning and OXYGEN not in named else named
    found = {}
    for index, first in enumerate(pool):
        for second in pool[index + 1 :]:
            products = products_of([first, second])
            involved = [first, second, *products, WATER]
            if products and all(any(map(name.same_atoms, involved)) for name in named):
                products = [
                    next(filter(product.same_atoms, named), product) for product in products
                ]
                found[first, second] = balanced(Reaction.between([first, second], products))
    if not found and any(token.means("decompose", "rise") for token in tokens):
        return _decomposition(named)
    if len(found) != 1:
        return None
    (first, second), reaction = found.popitem()
    if is_neutralisation(first, second) and max(acid_protons(first), acid_protons(second)) < 3:
        return reaction, []
    if burning and any(
        token.text in ("complete", "completely") or token.means("excess") for token in tokens
    ):
        return reaction, []
    if all(term.formula in named for term in reaction.terms):
        return reaction, []
    return reaction, [guessed_products(reaction)]


def _decomposition(named: list[Formula]) -> tuple[Reaction, list[str]] | None:
    for substance in named:
        if (products := on_heating(substance)) and set(named) <= {substance, *products}:
            reaction = balanced(Reaction.between([substance], products))
            return reaction, [guessed_products(reaction)]
    return None


def guessed_products(reaction: Reaction) -> str:
    named = listed([f"${term.formula.latex}$" for term in reaction.products])
    return f"I took the reaction to give {named}."


def with_products(reaction: Reaction) -> Reaction | None:
    """Completes an equation that stops at its arrow."""
    products = products_of([term.formula for term in reaction.reactants])
    completed = Reaction.between([], products).products
    return replace(reaction, products=completed) if products else None
