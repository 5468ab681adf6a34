"""What becomes of the words of a question that no reading accounts for."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from solver.errors import Unsolved
from solver.stories.chemistry.parsing.grammar import clauses, is_in_position, unknown_role
from solver.stories.chemistry.parsing.story import background, foreground
from solver.stories.chemistry.parsing.tokens import Token
from solver.stories.science.problem import listed


def refusal(reason: str, understood: float = 0.5) -> Unsolved:
    return Unsolved(reason, understood=understood)


def scenery_guesses(tokens: Sequence[Token], spare: Sequence[Token] = ()) -> list[str]:
    """Refuses at a word that may change the problem. One that only names a thing is a guess."""
    strays = list(_strays(tokens))
    has_values = any(token.measure for token in tokens)
    hazards = [t for t in tokens if t.kind == "hazard"]
    hazards += [t for t in tokens if t.kind == "unknown" and not t.text[0].isalpha()]
    hazards += [t for t in foreground(tokens) if t.kind == "doubtful"]
    hazards += [token for token, matters in strays if matters and has_values]
    hazards += [
        token
        for token, following in pairwise(tokens)
        if token.text == "anhydrous" and following.formula and "·" in following.formula.text
    ]
    if not any(token.formula and "·" in token.formula.text for token in tokens):
        hazards += [token for token in tokens if token.text == "crystals"]  # They may hold water.
    if hazards:
        raise refusal(f"I can't tell how “{hazards[0].text}” affects this problem.", 0.45)
    ignored = [*(token for token, _ in strays), *spare]
    words = list(dict.fromkeys(f"“{token.text}”" for token in ignored))
    shown = words if len(words) < 6 else [*words[:4], "other words"]
    return [f"I took it that {listed(shown)} can be ignored."] if words else []


def _strays(tokens: Sequence[Token]) -> Iterator[tuple[Token, bool]]:
    """Each word with no place in the grammar, and whether it could change what is meant.

    An unknown verb could, and so could an adjective that picks out part of what is asked for.
    """
    opening = background(tokens)
    for clause in clauses(tokens):
        asks = clause.tokens[0].kind == "ask"
        for index, token in enumerate(clause.tokens):
            in_the_story = clause.start >= opening
            if token.kind == "unknown":
                role = unknown_role(clause, index)
                narrows = role == "adjective" and (
                    (asks and bool(clause.at(index + 1).formula)) or token.text.endswith("ed")
                )
                yield token, in_the_story and (role == "other" or narrows)
            elif not is_in_position(clause, index):
                yield token, in_the_story and not token.means("aside")
