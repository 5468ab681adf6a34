"""Groups the words of a story into phrases: nouns with their modifiers, verbs, and the rest."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from solver.stories.lexicon import PLACES, PORTIONS, VERBS, class_at, is_number, singular

_STOPS = {".", "?", "!", ";"}
_MARKS = {",", ":", "(", ")", "=", "≈", "'", '"', "“", "”", "—"}
_MODIFYING = {"adjective", "quantifier"}
_SIZES = {"long", "tall", "high", "wide", "deep", "thick"}
_BEFORE_A_VERB = {"to", "i", "you", "he", "she", "it", "they", "we"}


@dataclass
class Phrase:
    """`kind` is "noun", "number", "term", "verb", "stop", "mark", "unknown" or a class of words."""

    kind: str
    places: range
    text: str
    unread: set[int] = field(default_factory=set)
    head: int = -1
    determiner: str = ""
    modifiers: tuple[str, ...] = ()
    possesses: bool = False  # as "the dog's" does

    @property
    def noun(self) -> str:
        return self.text.removesuffix("'s")


def phrases(
    words: Sequence[str], terms: Collection[range], bodies: Collection[int]
) -> list[Phrase]:
    return list(_Grouping([*_tagged(words, terms)], words, bodies).phrases())


def _tagged(typed: Sequence[str], terms: Collection[range]) -> Iterator[Phrase]:
    words = [word.lower() for word in typed]
    term_ends = {term.start: term.stop for term in sorted(terms, key=len)}
    place = 0
    while place < len(words):
        word, end, is_plain = words[place], place + 1, True
        listed = class_at(words, place)
        term_end = term_ends.get(place, 0)
        if is_number(word):
            kind = "number"
        elif term_end >= (listed[1] if listed else end) and not _is_no_term(words, place, term_end):
            kind, end, is_plain = "term", term_end, False
        elif _is_a_label(typed, place):
            kind = "label"
        elif listed:
            kind, end, is_plain = listed[0].name, listed[1], listed[0].is_plain
        elif word in VERBS:
            kind, is_plain = "verb", VERBS[word].is_plain
        elif word in _STOPS or word in _MARKS:
            kind = "stop" if word in _STOPS else "mark"
        else:
            is_a_word = word[0].isalpha() and not (word.endswith("ly") and len(word) > 5)
            kind, is_plain = "unknown" if is_a_word else "adverb", False
        places = range(place, end)
        yield Phrase(kind, places, " ".join(words[place:end]), set(() if is_plain else places))
        place = end


def _is_no_term(words: Sequence[str], start: int, end: int) -> bool:
    """ "Weighs" and "to heat" are verbs, and a slope is a place, though each names a measure."""
    word = words[start]
    if end > start + 1 or word not in VERBS:
        return end == start + 1 and word in PLACES
    return word != VERBS[word].base or (start > 0 and words[start - 1] in _BEFORE_A_VERB)


def _is_a_label(typed: Sequence[str], place: int) -> bool:
    """The letter of "car A"."""
    word, last = typed[place].removesuffix("'s"), typed[place - 1].lower() if place else ""
    follows_a_noun = last.isalpha() and last not in VERBS and not class_at([last], 0)
    return len(word) == 1 and word.isupper() and word != "I" and follows_a_noun


class _Grouping:
    def __init__(self, tags: list[Phrase], words: Sequence[str], bodies: Collection[int]) -> None:
        self._tags, self._words, self._bodies = tags, words, bodies

    def phrases(self) -> Iterator[Phrase]:
        at = 0
        while at < len(self._tags):
            head = self._head(at)
            if head is None:
                yield self._alone(at)
                at += 1
            else:
                end = self._end(head)
                yield self._noun(self._tags[at:end], self._tags[head])
                at = end

    def _kind(self, at: int) -> str:
        return self._tags[at].kind if 0 <= at < len(self._tags) else "stop"

    def _text(self, at: int) -> str:
        return self._tags[at].text if 0 <= at < len(self._tags) else ""

    def _alone(self, at: int) -> Phrase:
        tag = self._tags[at]
        if tag.text == "that" and self._kind(at + 1) != "term":
            tag.kind = "joiner"
        elif tag.text == "her" and self._kind(at + 1) in ("stop", "preposition", "position"):
            tag.kind = "pronoun"
        elif tag.kind == "unknown" and tag.text.endswith(("s", "ed", "ing")):
            tag.kind = "verb"
        return tag

    def _head(self, start: int) -> int | None:
        """Of the noun phrase that starts here, if one does."""
        determined = self._kind(start) == "determiner"
        if self._text(start) == "that" and self._kind(start - 1) in ("unknown", "term", "verb"):
            return None
        if self._kind(start) == "number" and not self._may_describe(start):
            return None
        head, numbered = None, False
        for at in range(start + determined, len(self._tags)):
            kind, text = self._kind(at), self._text(at)
            opened = determined or self._kind(start - 1) == "possessive"
            if kind == "number" and head is None and not (numbered and not determined):
                numbered = True
            elif kind == "unknown" and not self._is_a_verb(at, head, opened):
                head = at
                if text.endswith("'s"):
                    break
            elif kind == "adjective":
                head = at if text != "straight" else head
                if text == "straight" and head is not None:
                    break
            elif head is not None and self._kind(head) != "adjective":
                break
            elif kind == "verb" and head is None and (opened or text in PLACES):
                if self._kind(at - 1) == "term" and text not in PLACES:
                    break
                if not text.endswith(("ed", "ing")):
                    head = at
                elif self._kind(at + 1) not in ("unknown", "adjective"):
                    break
            elif head is not None or not (
                kind in _MODIFYING
                or (numbered and (text in _SIZES or (kind == "term" and determined)))
            ):
                break
        if head is not None and self._kind(head + 1) == "term" and self._is_a_modifier(head):
            return None
        return head

    def _is_a_modifier(self, at: int) -> bool:
        """Of the measure that follows, as in "a horizontal force", but not "car speed 3 m/s"."""
        text = self._text(at)
        return (
            text.endswith(("al", "ant", "ic", "ive", "ar", "steady", "uniform")) and text != "car"
        )

    def _may_describe(self, at: int) -> bool:
        """A number with no article describes the next word in "5 kg box", not in "mass 5 kg …"."""
        if self._text(at - 1) == "=" or self._kind(at - 1) == "term":
            return False
        is_a_body = self._tags[at].places.start in self._bodies
        return is_a_body or self._kind(at - 1) != "verb" or self._text(at + 1).endswith("s")

    def _is_a_verb(self, at: int, head: int | None, opened: bool) -> bool:
        """Whether a word that is on no list is a verb, by its ending and by what is around it."""
        text = self._text(at)
        if text in PLACES or text.endswith(("ring", "thing", "'s")) or len(text) < 4:
            return False
        after_a_noun = head is not None and self._kind(head) != "adjective"
        if text.endswith(("ed", "ing")):
            return after_a_noun or not (opened or self._kind(at + 1) == "unknown")
        after_a_subject = self._kind(at - 1) in ("pronoun", "label") or (
            self._kind(at - 1) == "unknown" and self._kind(at + 1) not in ("verb", "auxiliary")
        )
        return after_a_subject and singular(text) != text

    def _end(self, head: int) -> int:
        """Takes in a label, and the clay of "a lump of clay"."""
        if self._kind(head + 1) == "label":
            return head + 2
        is_a_portion = self._text(head) in PORTIONS and self._text(head + 1) == "of"
        is_stuff = self._kind(head + 2) in ("unknown", "adjective")
        return head + 3 if is_a_portion and is_stuff else head + 1

    def _noun(self, tags: list[Phrase], head: Phrase) -> Phrase:
        determiner = tags[0].text if tags[0].kind == "determiner" else ""
        others = [tag for tag in tags[bool(determiner) :] if tag is not head and tag.text != "of"]
        before = [tag for tag in others if tag.places.start < head.places.start]
        return Phrase(
            "noun",
            range(tags[0].places.start, tags[-1].places.stop),
            head.text,
            {place for tag in before for place in tag.unread},
            head.places.start,
            determiner,
            tuple(tag.text.removesuffix("'s") for tag in others if tag.kind != "term"),
            tags[-1].text.endswith("'s"),
        )
