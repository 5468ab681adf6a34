"""Joins the phrases of a story into clauses, in one pass from left to right."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from solver.stories.grammar.lexicon import VERBS, Verb, is_number
from solver.stories.grammar.phrases import SIZES, Phrase, phrases
from solver.stories.grammar.story import Clause, PlainStory
from solver.stories.grammar.things import Thing, Things

_BEING = {"is", "are", "was", "were", "be", "been", "being", "get", "gets", "got"}
_RELATIVE = {"that", "which", "who", "whose"}
_OF_A_MEASURE = {"of", "on", "in", "across", "through", "thru", "for"}
_SKIPPED = {
    "determiner",
    "filler",
    "chatter",
    "quantifier",
    "quality",
    "adjective",
    "adverb",
    "negation",
}


def parse(
    words: Sequence[str], terms: Collection[range] = (), bodies: Collection[int] = ()
) -> PlainStory:
    """`terms` name measures. `bodies` are numbers that may stand for a thing: "lift 5 kg"."""
    return _Parser(words, phrases(words, terms, bodies), bodies).story()


class _Parser:
    def __init__(self, words: Sequence[str], found: list[Phrase], bodies: Collection[int]) -> None:
        self._words, self._phrases, self._bodies = words, found, bodies
        self._things = Things()
        self._clauses = [Clause()]
        self._described: dict[int, list[Thing]] = {}
        self._parts: list[tuple[Thing, Thing]] = []
        self._seen: list[Phrase] = []  # the phrases so far that give a clause its shape
        self._last: list[Thing] = []  # what the latest noun or pronoun stood for
        self._holder: list[Thing] = []  # what the next number describes

    def story(self) -> PlainStory:
        for at, phrase in enumerate(self._phrases):
            following = self._phrases[at + 1 :][:2]
            self._take(self._as_a_body(phrase, following), following)
            self._clause.places += phrase.places
        classes = {place: phrase.kind for phrase in self._phrases for place in phrase.places}
        return PlainStory(
            [clause for clause in self._clauses if clause.places],
            self._things.all,
            self._described,
            self._parts,
            frozenset(place for phrase in self._phrases for place in phrase.unread),
            frozenset(self._things.unclear),
            classes,
        )

    @property
    def _clause(self) -> Clause:
        return self._clauses[-1]

    def _back(self, steps: int = 1) -> Phrase:
        return self._seen[-steps] if len(self._seen) >= steps else Phrase("stop", range(0), ".")

    def _open(self, link: str, subjects: Sequence[Thing] = (), *, dependent: bool = False) -> None:
        last = self._clause
        self._clauses.append(
            Clause(link, last.moment, last.sentence, [*subjects], is_dependent=dependent)
        )

    def _take(self, phrase: Phrase, following: list[Phrase]) -> None:
        kind = phrase.kind
        if kind in ("noun", "pronoun", "possessive"):
            self._take_thing(phrase)
        elif kind in ("verb", "auxiliary"):
            self._take_verb(phrase)
        elif kind in ("number", "term"):
            self._take_value(phrase, following)
        elif kind in ("stop", "asking", "joiner", "time") or phrase.text in (",", ":"):
            self._take_link(phrase, following)
        elif kind == "negation":
            self._clause.is_negated = True
        elif phrase.text == "at rest" and self._follows_a_body():
            self._described |= dict.fromkeys(phrase.places, self._last)
        if kind not in _SKIPPED and (kind != "mark" or phrase.text in (",", ":")):
            self._seen.append(phrase)

    def _follows_a_body(self, steps: int = 1) -> bool:
        return self._back(steps).kind == "noun" and not self._last[0].is_place

    def _as_a_body(self, phrase: Phrase, following: list[Phrase]) -> Phrase:
        """The 5 kg of "5 kg is lifted" is a thing, but not that of "5 kg of water"."""
        if phrase.kind != "number" or phrase.places.start not in self._bodies:
            return phrase
        after, back, clause = following[0] if following else phrase, self._back(), self._clause
        acts = after.kind in ("verb", "auxiliary", "preposition") and not clause.subjects
        is_object = clause.kind in ("moves", "pushes", "meets") and back.kind != "noun"
        if (
            after.text == "of"
            or "term" in (back.kind, self._back(2).kind)
            or not (acts or is_object)
        ):
            return phrase
        return replace(
            phrase,
            kind="noun",
            text="mass",
            head=phrase.places.start,
            determiner="a",
            modifiers=(phrase.text,),
        )

    def _take_link(self, phrase: Phrase, following: list[Phrase]) -> None:
        word, clause = phrase.text, self._clause
        after = following[0].kind if following else "stop"
        if phrase.kind == "time" and after == "number":
            return  # "after 3 s" says when, and opens no clause.
        joins_values = [self._back().kind, *(p.kind for p in following)] == [
            "number",
            "term",
            "number",
        ]
        if word == "and" and joins_values and clause.subjects and not clause.verb:
            return  # "A block of mass 2 kg and volume 3 L".
        if word == "and" and after == "noun" and self._back().kind == "noun":
            acts_next = following[1:] and following[1].kind in ("verb", "auxiliary")
            if not (clause.verb and acts_next):
                return  # It joins two nouns.
        self._holder = []
        follows_a_noun = self._back(1 + (self._back().text == ",")).kind == "noun"
        if word in _RELATIVE and self._last and follows_a_noun:
            self._open(word, self._last, dependent=True)
        else:
            self._open(word)
        self._clause.sentence += phrase.kind == "stop"
        self._clause.moment += phrase.kind == "time"

    def _take_value(self, phrase: Phrase, following: list[Phrase]) -> None:
        back, second = self._back(), self._back(2)
        size = following[0].text if following else ""
        if phrase.text.startswith(("how ", "what ", "where ")):
            self._open("how")
            self._holder = []
        elif back.kind == "possessive" or back.possesses:
            self._holder = self._last
        elif back.kind == "noun":
            is_a_place = self._last[0].is_place
            is_its_size = size in SIZES and (is_a_place or size != "high")  # "A lake 10 m deep".
            self._holder = (
                self._last if is_its_size or not (self._clause.verb or is_a_place) else []
            )
        elif back.kind == "preposition" and second.kind == "noun":
            self._holder = self._last if self._describes_the_last(back.text) else []
        elif back.kind != "term" and not (back.text in ("of", "is") and second.kind == "term"):
            self._holder = []
        follows_with = "with" in (second.text, self._back(3).text)
        if phrase.places.start in self._bodies and self._last and follows_with:
            self._holder = self._last
        if self._holder:
            self._described |= dict.fromkeys(phrase.places, self._holder)

    def _describes_the_last(self, preposition: str) -> bool:
        """As in "a cart of mass 2 kg", and "hits a 2 kg cart at 3 m/s"."""
        (thing, *_), clause = self._last, self._clause
        is_a_body = not thing.is_place and any(map(is_number, thing.modifiers))
        is_met = clause.kind == "meets" or not clause.verb
        return preposition == "of" or (preposition == "at" and is_a_body and is_met)

    def _take_thing(self, phrase: Phrase) -> None:
        back = self._back()
        preposition = back.text if back.kind in ("preposition", "position") else ""
        things = self._meant(phrase, is_object=bool(preposition or self._clause.verb))
        before, self._last, self._holder = self._last, things or self._last, []
        if not things:
            return
        if back.kind == "possessive" or back.possesses:
            self._parts += [(whole, things[0]) for whole in before]
            self._replace(before, things)
            return
        if preposition == "of" and self._back(2).kind == "noun":
            self._parts += [(things[0], part) for part in before]
        of_a_value = self._back(2).kind in ("term", "number") and preposition in _OF_A_MEASURE
        if of_a_value and (
            preposition == "of" or (self._back(2).kind == "term" and not things[0].is_place)
        ):
            self._described |= dict.fromkeys(self._back(2).places, things)
            if self._back(2).kind == "number" and self._clause.verb:
                third = self._back(3)  # "Warms 1 kg of water" warms the water.
                preposition = third.text if third.kind in ("preposition", "position") else ""
            elif not self._clause.subjects and self._clause.kind in ("", "has"):
                preposition = ""
                self._clause.verb = None
        self._place(things, preposition)

    def _meant(self, phrase: Phrase, is_object: bool) -> list[Thing]:
        if phrase.kind == "noun":
            things = [self._things.named(phrase)]
            self._described |= dict.fromkeys(phrase.places, things)
            return things
        topic = next((c.themes for c in reversed(self._clauses) if c.themes), [])
        is_another = is_object and phrase.kind == "pronoun" and self._clause.kind != "has"
        others = [*self._clause.subjects, *self._clause.themes] if is_another else []
        return self._things.referred_to(phrase, topic, others)

    def _replace(self, whole: list[Thing], part: list[Thing]) -> None:
        """ "The car's engine" is about the engine."""
        clause = self._clause
        if clause.subjects == whole and not clause.verb:
            clause.subjects = part
        else:
            word = clause.objects.pop()[0] if clause.objects else "of"
            clause.objects.append((word, part[0]))

    def _place(self, things: list[Thing], preposition: str) -> None:
        clause, back = self._clause, self._back()
        is_inverted = back.kind == "auxiliary" and not clause.subjects
        if back.text == "and" and (clause.subjects or (clause.places and clause.link != "and")):
            word = clause.objects[-1][0] if clause.objects else None
            if word is None:
                clause.subjects = [*clause.subjects, *things]
            else:
                clause.objects += [(word, thing) for thing in things]
        elif not preposition and (is_inverted or not (clause.subjects or clause.verb)):
            clause.subjects = things
        elif not preposition and not clause.verb:
            self._open("", things)
        else:
            clause.objects += [(preposition, thing) for thing in things]
            named = self._back(2)
            is_the_subject = any(named.head in thing.heads for thing in clause.subjects)
            if is_the_subject and named.determiner == "the" and not clause.verb:
                self._things.pick(clause.subjects[-1], things[0].noun)
        for thing in self._clause.subjects:
            thing.is_subject = True

    def _take_verb(self, phrase: Phrase) -> None:
        word, back, clause = phrase.text, self._back(), self._clause
        verb = VERBS.get(word) or Verb(
            word, "has" if phrase.kind == "auxiliary" else "unknown", False
        )
        helpers = [each.text for each in self._in_the_clause("auxiliary")]
        is_helped = (
            bool(helpers)
            and clause.verb is not None
            and clause.verb.base in (VERBS.get(helpers[-1]) or Verb(helpers[-1], "", False)).base
            and not clause.objects
            and back.kind != "number"
        )
        is_participle = phrase.kind == "verb" and _is_a_participle(word, verb)
        self._holder = self._holder if verb.base == "be" else []
        if back.text == "to" or (
            not is_helped and (clause.verb or (is_participle and clause.objects))
        ):
            self._open_at_a_verb(is_participle)
            helpers = []
        elif (
            not clause.subjects
            and not self._in_the_clause("number", "term")
            and clause.link not in ("", ".", "?")
            and not (phrase.kind == "auxiliary" and self._is_asking())
        ):
            clause.subjects = self._earlier_subjects()
        clause = self._clause
        clause.verb = verb
        for thing in clause.subjects if verb.kind != "unknown" and not self._is_asking() else ():
            thing.is_actor |= thing.has_article and bool(thing.heads)
        clause.is_dependent |= is_participle and not helpers and word.endswith("ing")
        is_past = is_participle and not word.endswith("ing")
        clause.is_passive = is_past and (
            bool(_BEING.intersection(helpers)) or not self._has_an_object(phrase)
        )

    def _is_asking(self) -> bool:
        return self._back().kind == "asking" or self._clause.link == "how"

    def _in_the_clause(self, *kinds: str) -> list[Phrase]:
        return [p for p in self._seen if p.kind in kinds and p.places.start in self._clause.places]

    def _has_an_object(self, verb: Phrase) -> bool:
        after = next((p for p in self._phrases if p.places.start == verb.places.stop), None)
        return after is not None and after.kind in ("noun", "pronoun", "possessive")

    def _earlier_subjects(self) -> list[Thing]:
        same = [c for c in self._clauses[:-1] if c.sentence == self._clause.sentence and c.subjects]
        main = [clause for clause in same if not clause.is_dependent]
        return (main or same[:1])[-1].subjects if same else []

    def _open_at_a_verb(self, is_participle: bool) -> None:
        """Finds the subject of a second verb, which may be the noun just before it."""
        clause, back = self._clause, self._back()
        adjacent = back.kind in ("noun", "pronoun") and self._last and not self._last[0].is_place
        if back.text == "to":
            is_told_to = self._back(2).kind in ("noun", "pronoun")
            self._open("to", clause.themes if is_told_to else clause.subjects)
        elif adjacent and is_participle:
            self._open("", self._last, dependent=True)
        elif adjacent and clause.objects[-1:] == [("", self._last[0])] and not clause.is_dependent:
            if clause.kind != "gives":
                clause.objects.pop()  # It began the next sentence, with no stop between them.
            self._open("", self._last)
            self._last[0].is_subject = True
        elif is_participle:
            self._open("", clause.themes, dependent=True)
        else:
            self._open("")
            self._clause.subjects = self._earlier_subjects()


def _is_a_participle(word: str, verb: Verb) -> bool:
    if verb.kind == "unknown":
        return word.endswith(("ing", "ed"))
    return word in ("hit", "put") or (word != verb.base and not word.endswith("s"))
