"""The things that a clause mentions: substances, vessels, people and samples."""

from collections.abc import Iterator
from dataclasses import dataclass

from solver.stories.chemistry.parsing.grammar import NOUNS, Clause, is_modifier, unknown_role
from solver.stories.chemistry.parsing.tokens import Token
from solver.stories.grammar.lexicon import PEOPLE


@dataclass(frozen=True)
class Thing:
    """A mention of a substance, a vessel, a person, or something such as "a solution"."""

    token: Token
    kind: str
    is_new: bool  # "a flask", as opposed to "the flask"
    label: str = ""  # what tells it from others of its name: "-14", or the "cold" of "cold gas"
    pointer: str = ""  # "this", "that", "my" and so on

    @property
    def noun(self) -> str:
        return (
            self.kind if self.token.kind == "owner" else self.token.text.lower().removesuffix("'s")
        )

    @property
    def words(self) -> str:
        if self.token.formula:
            return self.token.text + self.label
        if self.kind == "person" and self.token.text[0].isupper():
            return self.token.text.removesuffix("'s")
        return " ".join(filter(None, ["the", self.label, self.noun]))


def things_in(clause: Clause) -> Iterator[Thing]:
    for index, token in enumerate(clause.tokens):
        following = clause.at(index + 1)
        if token.formula:
            number = following.text if following.means("nuclide") else ""
            yield Thing(token, "formula", False, number if number.startswith("-") else "")
        elif token.kind == "owner" or token.means(*NOUNS):
            before = clause.at(index - 1)
            label = before.text.lower() if before.kind == "unknown" else ""
            pointer = before.text if before.means("definite") and before.text != "the" else ""
            yield Thing(token, token.meanings[0], _is_introduced(clause, index), label, pointer)
        elif token.text == "reaction" and _is_introduced(clause, index):
            yield Thing(token, "occasion", is_new=True)
        elif token.kind == "unknown" and unknown_role(clause, index) == "noun":
            yield Thing(token, _kind_of_unknown(clause, index), _is_introduced(clause, index))
        elif token.text in ("liquid", "solid") and not (
            following.kind in ("substance", "owner") or following.means("portion")
        ):
            yield Thing(token, token.text, _is_introduced(clause, index))


def _kind_of_unknown(clause: Clause, index: int) -> str:
    word = clause.tokens[index].text
    if word[0].isupper() or word.removesuffix("'s") in PEOPLE:
        return "person"
    holds = clause.at(index - 2).means("in") and clause.at(index - 1).kind == "link"
    return "vessel" if holds else "unknown"


def _is_introduced(clause: Clause, index: int) -> bool:
    for token in reversed(clause.tokens[:index]):
        if not (is_modifier(token) or token.kind in ("substance", "unknown", "owner")):
            return token.means("indefinite")
    return False
