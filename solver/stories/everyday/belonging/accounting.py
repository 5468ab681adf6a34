"""Decides whether a reading has earned a tick.

Each word must have been read by a phrase, or have a role where it stands. The vocabulary's lists
only choose between declining and amber: no word earns a tick by being on one.
"""

from collections.abc import Collection

from solver.stories.everyday.belonging.scene import parsed
from solver.stories.everyday.question import ASKING, GRAMMAR, Question, set_aside
from solver.stories.everyday.words import VOCABULARY, lemma, stems
from solver.stories.grammar.lexicon import class_at

_CLOSED = {"determiner", "possessive", "pronoun", "auxiliary", "joiner"}
# Of a closed class, but they say which, whether or in spite of what.
_LOADED = stems("modals") | {"some", "another", "but", "though", "while"}
_ATTACHING = "of with for at on"


def passed_over(
    question: Question, read: Collection[int], own: Collection[int] = ()
) -> tuple[str, ...]:
    """The guess, if a word has no role. `own` words belong to the situation, but gave no value."""
    roles = _Roles(question, read, own)
    everywhere = range(len(question.tokens))
    return set_aside(question.tokens[at] for at in everywhere if not roles.has_one(at))


class _Roles:
    def __init__(self, question: Question, read: Collection[int], own: Collection[int]) -> None:
        self.question, self.read, self.own = question, {*read, *question.amounts}, own
        self.terms = {at for at in self.read if question.stem(at) not in GRAMMAR} - {
            *question.amounts
        }
        self.story = parsed(question)
        self.heads = {at for thing in self.story.things for at in thing.heads}

    def has_one(self, place: int) -> bool:
        token, kind = self.question.tokens[place], self._class(place)
        if place in self.read or token.stem in ASKING or not token.text[0].isalnum():
            return True
        if token.stem == "as":  # "varies directly as", "as a percentage"
            return place - 1 in self.read or not self.read.isdisjoint((place + 1, place + 2))
        if kind in _CLOSED or token.text.lower() == "there":
            return token.stem not in _LOADED
        if kind == "preposition":
            return self._governs(place)
        if kind == "chatter":
            return not min(self.read) < place < max(self.read)
        if token.stem in ("much", "many"):
            return self.question.stem(place - 1) == "how"
        if place in self.own or token.stem in stems("linking_verbs"):
            return self._stands_in_its_place(place)
        is_a_thing = place in self.heads and not kind and token.stem not in GRAMMAR
        return is_a_thing and not (self._is_new_in_the_ask(place) or self._acts_on_the_goal(place))

    def _is_new_in_the_ask(self, place: int) -> bool:
        """The values that came before can have said nothing of it."""
        question = self.question
        is_late = place in question.asked and question.asked.start > min(
            question.amounts, default=0
        )
        told = {lemma(token.text) for token in question.tokens[:place]}
        return is_late and lemma(question.tokens[place].text) not in told

    def _acts_on_the_goal(self, place: int) -> bool:
        """As the "cot" of "find cot C" does."""
        return place - 1 == self.question.asked.start and place + 1 in self.terms

    def _class(self, place: int) -> str:
        listed = class_at([token.text.lower() for token in self.question.tokens[place:][:1]], 0)
        return listed[0].name if listed else ""

    def _governs(self, place: int) -> bool:
        """A value "from" or "to" which something goes is not simply its value."""
        word, after = self.question.stem(place), place + 1
        if amount := self.question.amounts.get(after):
            usual = _ATTACHING + " by" * (amount.kind == "percent")
            return word in VOCABULARY["prepositions"].get(amount.kind, usual).split()
        return self.question.stem(after) not in ("", ".", ",") and self._class(after) != "joiner"

    def _stands_in_its_place(self, place: int) -> bool:
        """As the verb of a value or of the ask, beside what it describes, or as a noun."""
        question, kind, clause = self.question, self._class(place), self.story.clause(place)
        if kind == "time":  # "after 3 years"
            return place + 1 in question.amounts and question.amounts[place + 1].kind == "time"
        if kind == "adverb":  # "5 m long", "3 m away"
            return place - 1 in question.amounts or question.stem(place - 1) == "how"
        if kind == "position" and place - 1 not in question.amounts:  # "against a wall"
            return self._class(place + 1) == "determiner"
        if kind in ("quantifier", "position") or self._is_the_asked_subject(place):
            return False
        if place + 1 in self.own or not self.terms.isdisjoint((place - 1, place + 1)):
            return True
        if self.story.classes[place] == "verb":
            return place in question.asked or not question.amounts.keys().isdisjoint(clause.places)
        is_new = self._is_new_in_the_ask(place)
        return not kind and not (
            is_new and any(place > at in self.read for at in question.asked[1:])
        )

    def _is_the_asked_subject(self, place: int) -> bool:
        """In "how much does the shop pay?", a part of the scene is asked about."""
        before = self.question.stems(range(max(place - 2, 0), place))
        is_a_measure = self.question.stem(place) in stems("measure_nouns")
        return "the" in before and bool(before & {"do", "does", "did", "will"}) and not is_a_measure
