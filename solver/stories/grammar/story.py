"""What the grammar makes of a story: its clauses, and the things that each word is said of."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from solver.stories.grammar.lexicon import Verb
from solver.stories.grammar.things import Thing

_ACTED_ON = {"", "on", "to", "into", "onto", "across", "through", "thru", "in", "of", "for"}
_ONLY_NEARBY = {"near", "beside", "next to", "behind", "past", "than", "like", "outside", "beyond"}


@dataclass(eq=False)
class Clause:
    """`link` is the word that opens it. `moment` goes up at each word such as "then" or "until".

    `objects` has each thing after the verb, with its preposition, or "" for a direct object.
    """

    link: str = ""
    moment: int = 0
    sentence: int = 0
    subjects: list[Thing] = field(default_factory=list)
    verb: Verb | None = None
    objects: list[tuple[str, Thing]] = field(default_factory=list)
    places: list[int] = field(default_factory=list)
    is_passive: bool = False
    is_negated: bool = False
    is_dependent: bool = False  # as "moving at 3 m/s" is on the noun before it

    @property
    def kind(self) -> str:
        return self.verb.kind if self.verb else ""

    @property
    def base(self) -> str:
        """Its verb, as a dictionary has it."""
        return self.verb.base if self.verb else ""

    def after(self, *prepositions: str) -> list[Thing]:
        return [thing for word, thing in self.objects if word in prepositions]

    @property
    def themes(self) -> list[Thing]:
        """What its values are said of: the box, in "a man pushes a box 5 m"."""
        if self.subjects and (self.is_passive or self.kind not in ("moves", "pushes", "gives")):
            return self.subjects
        acts = self.kind in ("pushes", "gives")
        direct = [t for word, t in self.objects if not word and (acts or not t.is_place)]
        if direct or (self.subjects and not acts):
            return direct or self.subjects
        targets = self.after("on", "to", "into") if self.subjects else self.after(*_ACTED_ON)
        bodies = [thing for thing in targets if not thing.is_place]
        return bodies[:1] or self.subjects or (targets[:1] if acts else [])

    @property
    def agents(self) -> list[Thing]:
        """What acts on its themes."""
        if self.is_passive:
            return self.after("by")
        return self.subjects if self.themes != self.subjects else []

    @property
    def parties(self) -> set[Thing]:
        """The things that it joins. One that is only nearby is not joined to the others."""
        nearby = _ONLY_NEARBY | ({"by"} if self.kind == "rests" else set())
        return {*self.subjects, *(thing for word, thing in self.objects if word not in nearby)}


@dataclass(frozen=True)
class PlainStory:
    """`described` has the words that belong to one noun, as the number of "a 5 kg box" does.

    `unclear` are the pronouns and nouns that could refer to more than one thing.
    """

    clauses: Sequence[Clause]
    things: Sequence[Thing]
    described: Mapping[int, Sequence[Thing]]
    parts: Sequence[tuple[Thing, Thing]]  # a whole, and what belongs to it
    unread: frozenset[int]
    unclear: frozenset[int]
    classes: Mapping[int, str]  # "time", "negation", "verb", "noun" and so on, for each word

    def clause(self, place: int) -> Clause:
        return next(clause for clause in self.clauses if place in clause.places)

    def owners(self, place: int) -> frozenset[Thing]:
        """Empty where the story names none, as in "mass 5 kg"."""
        return frozenset(self.described.get(place) or self.clause(place).themes)

    def prepositions(self, thing: Thing) -> set[str]:
        """Those that it follows anywhere in the story, with "" where it is a direct object."""
        return {word for clause in self.clauses for word, one in clause.objects if one is thing}

    def related(self, first: Thing, second: Thing) -> bool:
        """Whether clauses join them. Two things are not joined by being in one place."""
        groups = [clause.parties for clause in self.clauses] + [{*pair} for pair in self.parts]
        reached, pending = {first}, [first]
        while pending:
            thing = pending.pop()
            new = {other for group in groups if thing in group for other in group} - reached
            reached |= new
            pending += [other for other in new if not other.is_place]
        return second in reached
