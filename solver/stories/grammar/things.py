"""The things of a story, and which of them a noun phrase or a pronoun refers to."""

from collections.abc import Collection
from dataclasses import dataclass, field

from solver.stories.grammar.lexicon import (
    ANIMALS,
    FEMALE,
    GENERAL,
    MALE,
    PEOPLE,
    PLACES,
    is_number,
    singular,
)
from solver.stories.grammar.phrases import Phrase

_ORDINALS = {"first": 0, "second": 1, "third": 2}
_SPEAKERS = {"i", "i'm", "im", "me", "my", "we", "our", "you", "your", "someone", "somebody"}
_INTRODUCING = {"a", "an", "another", "some", "one"}


@dataclass(eq=False)
class Thing:
    """`heads` are the places of the nouns that name it."""

    noun: str
    modifiers: tuple[str, ...] = ()
    heads: list[int] = field(default_factory=list)
    is_plural: bool = False
    has_article: bool = True
    is_subject: bool = False
    pronoun: str = ""  # "he" or "she", once that is known
    picked_by: str = ""  # the "this" of "this box", or the table of "the ball on the table"
    is_actor: bool = False  # the subject of a verb that the lexicon knows, or an animal or person

    @property
    def is_place(self) -> bool:
        return self.noun in PLACES

    @property
    def is_person(self) -> bool:
        return self.noun in PEOPLE or self.noun in ("speaker of the story", "listener")

    @property
    def name(self) -> str:
        """As a sentence about the story would say it: "the red car", "car B"."""
        if self.noun == "speaker of the story":
            return "the person who is speaking"
        words = [word for word in self.modifiers if not is_number(word)]
        if words and len(words[-1]) == 1:
            return f"{self.noun} {words[-1].upper()}"
        return " ".join(["the", *words[:1], self.noun])


class Things:
    """`unclear` has the places of the words that could refer to more than one thing."""

    def __init__(self) -> None:
        self.all: list[Thing] = []
        self.unclear: set[int] = set()

    def named(self, phrase: Phrase) -> Thing:
        noun = singular(phrase.noun)
        thing = self._known(phrase, noun)
        if thing is None:
            thing = Thing(noun, phrase.modifiers, [], noun != phrase.noun, bool(phrase.determiner))
            thing.pronoun = "he" if noun in MALE else "she" if noun in FEMALE else ""
            thing.is_actor = noun in PEOPLE | ANIMALS
            self.all.append(thing)
        thing.heads.append(phrase.head)
        if phrase.determiner in ("this", "that"):
            self.pick(thing, phrase.determiner)
        return thing

    def pick(self, thing: Thing, by: str) -> None:
        """ "The ball on the floor" may not be "the ball on the table"."""
        if thing.picked_by not in ("", by):
            self.unclear.add(thing.heads[-1])
        thing.picked_by = by

    def _known(self, phrase: Phrase, noun: str) -> Thing | None:
        is_new = phrase.determiner in _INTRODUCING or (
            not phrase.determiner and any(map(is_number, phrase.modifiers))
        )
        if is_new:
            return None
        alike = [thing for thing in self.all if noun in (thing.noun, *thing.modifiers[-1:])]
        if not alike and (noun in GENERAL or noun == "one"):
            alike = [thing for thing in self.all if not thing.is_place and not thing.is_person]
        fitting = [
            thing for thing in alike if _squeezed(phrase.modifiers) <= _squeezed(thing.modifiers)
        ]
        if not fitting and len(phrase.modifiers) == 1:
            fitting = alike[_ORDINALS.get(phrase.modifiers[0], len(alike)) :][:1]
        is_one_of_many = fitting[1:] or (fitting and fitting[0].is_plural)
        if is_one_of_many and noun == phrase.noun:
            self.unclear.add(phrase.head)
        return fitting[-1] if fitting else None

    def referred_to(
        self, phrase: Phrase, topic: Collection[Thing], other_than: Collection[Thing]
    ) -> list[Thing]:
        """What a pronoun stands for. `topic` is what the last clause was about."""
        word, place = phrase.text, phrase.places.start
        if word in _SPEAKERS:
            return [self._only("listener" if word.startswith("you") else "speaker of the story")]
        if word == "something":
            return [self._only("thing")]
        things = [thing for thing in self.all if thing not in other_than]
        if word in ("they", "them", "their"):
            bodies = [thing for thing in things if not thing.is_place]
            if len(bodies) == 1 and bodies[0].pronoun:
                self.unclear.add(place)
            plural = [thing for thing in bodies if thing.is_plural and thing.is_subject]
            return plural[-1:] or bodies
        if word in ("it", "it's", "its"):
            fitting = [thing for thing in things if not thing.is_person and not thing.is_place]
        else:
            pronoun = "she" if word in ("she", "her") else "he"
            things = [thing for thing in things if thing.pronoun in ("", pronoun)]
            fitting = [thing for thing in things if thing.is_person or thing.noun in ANIMALS]
            fitting = fitting or [thing for thing in things if _may_be_a_person(thing)]
            fitting = fitting or [self._only("man" if pronoun == "he" else "woman")]
            if len(fitting) == 1:
                fitting[0].pronoun = pronoun
        if sum(thing.is_subject for thing in fitting) > 1:
            self.unclear.add(place)
        likeliest = [t for t in fitting if t in topic] or [t for t in fitting if t.is_subject]
        return (likeliest or fitting)[-1:]

    def _only(self, noun: str) -> Thing:
        if not any(thing.noun == noun for thing in self.all):
            self.all.append(Thing(noun))
        return next(thing for thing in self.all if thing.noun == noun)


def _may_be_a_person(thing: Thing) -> bool:
    return thing.is_subject and (
        not thing.has_article or thing.noun.endswith(("er", "or", "ist", "man"))
    )


def _squeezed(modifiers: Collection[str]) -> set[str]:
    """ "4kg" and "4 kg" pick out the same thing."""
    return {modifier.replace(" ", "").replace("-", "") for modifier in modifiers}
