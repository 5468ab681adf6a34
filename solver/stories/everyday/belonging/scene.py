"""A question as the shared grammar sees it, once a reader has said which words it used."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Self

from solver.stories.everyday.question import GRAMMAR, Question
from solver.stories.everyday.situation import Setting
from solver.stories.everyday.words import stem, stems
from solver.stories.grammar.clauses import parse
from solver.stories.grammar.lexicon import VERBS, is_number
from solver.stories.grammar.story import Clause, PlainStory
from solver.stories.grammar.things import Thing

_NO_TERMS = GRAMMAR | {"another", "off"}


@dataclass(frozen=True)
class Use:
    """What a reader made of the words, by their places."""

    words: Collection[int]
    nouns: Collection[int] = ()  # those that may name a thing, such as "circle"
    telling: Collection[int] = ()  # those that tell of the situation, such as "runs" or "speed"
    bare: Collection[int] = ()  # the values that were given a part by their unit alone
    finds_a_time: bool = False


def parsed(
    question: Question, terms: Iterable[int] = (), verbs: Collection[int] = ()
) -> PlainStory:
    """The grammar takes a number in figures, and is given a verb it knows for each of `verbs`."""
    words = []
    for place, token in enumerate(question.tokens):
        if token.amount and not is_number(token.text):
            words.append("1")
        else:
            words.append("operate" if place in verbs and token.text not in VERBS else token.text)
    return parse(words, [range(place, place + 1) for place in terms])


@dataclass(frozen=True)
class Scene:
    question: Question
    setting: Setting
    use: Use
    story: PlainStory
    things: list[Thing]  # without the parts of the situation itself, such as a ladder's wall
    known: set[int]  # the words that the reader used, or that its setting allows
    verbs: set[int]  # those of the setting

    @classmethod
    def of(cls, question: Question, setting: Setting, use: Use) -> Self:
        def among(words: Iterable[str]) -> set[int]:
            wanted = {*map(stem, words)}
            return question.where(*wanted)

        own_verbs = among(setting.verbs.split())
        verbs = own_verbs - {at + 1 for at in among(["a", "the"]) | question.amounts.keys()}
        nouns = among(setting.nouns.split())
        measures = question.where(*stems("measure_nouns"))
        known = {*use.words, *own_verbs, *nouns, *measures}
        terms = known - {*use.nouns, *verbs, *question.amounts} - among(_NO_TERMS)
        terms |= among(["measure"])
        story = parsed(question, terms, verbs)
        things = [thing for thing in story.things if not thing.heads or set(thing.heads) - terms]
        return cls(question, setting, use, story, things, known, verbs)

    @property
    def first_value(self) -> int:
        return min(self.question.amounts, default=0)

    @property
    def told(self) -> range:
        """The words from the first sentence with a value on. Earlier ones only set the scene."""
        return range(self.question.sentence(self.first_value).start, len(self.question.tokens))

    def text(self, place: int) -> str:
        return self.question.tokens[place].text

    def stem(self, place: int) -> str:
        return self.question.stem(place)

    def has_a_value(self, clause: Clause) -> bool:
        return not self.question.amounts.keys().isdisjoint(clause.places)

    def name(self, thing: Thing) -> str:
        if self._is_named(thing):
            return self.text(thing.heads[0]).removesuffix("'s")
        return thing.name + "s" * thing.is_plural

    def is_a_person(self, thing: Thing) -> bool:
        return thing.is_person or self._is_named(thing)

    def _is_named(self, thing: Thing) -> bool:
        if not thing.heads or thing.has_article or not self.question.is_a_name(thing.heads[0]):
            return False
        return not (
            thing.is_plural and thing.heads[0] == self.question.sentence(thing.heads[0]).start
        )

    def is_counted(self, thing: Thing) -> bool:
        """The "people" of "500 people" says what a value counts, and not whose it is."""
        amounts = self.question.amounts
        counts = (at for at, amount in amounts.items() if amount.kind == "plain")
        is_numbered = any(thing in self.story.described.get(at, ()) for at in counts)
        is_many = thing.is_plural or thing.is_person
        return (is_many and is_numbered) or stem(thing.noun) in stems("plain_plurals")

    def is_a_foreign_verb(self, place: int) -> bool:
        is_light = self.stem(place) in stems("light_verbs")
        return self.story.classes[place] == "verb" and place not in self.known and not is_light

    def deals_with(self, first: Thing, second: Thing) -> bool:
        """A person who buys a coat, or drives a car, shares its values."""
        person, thing = sorted((first, second), key=self.is_a_person, reverse=True)
        if not self.is_a_person(person) or self.is_a_person(thing):
            return False
        has_money = any(amount.currency for amount in self.question.amounts.values())
        if self.setting.has_goods or (has_money and not person.heads):
            return True
        is_asked_about = any(person in self.story.owners(at) for at in self.question.asked)
        return any(
            person in clause.subjects
            and ("", thing) in clause.objects
            and clause.kind != "meets"
            and (has_money or clause.kind == "moves" or not is_asked_about)
            for clause in self.story.clauses
        )
