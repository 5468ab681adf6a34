"""Groups the words of a story into phrases: nouns with their modifiers, verbs, and the rest."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from solver.stories.grammar.lexicon import PLACES, PORTIONS, VERBS, class_at, is_number, singular

_STOPS = {".", "?", "!", ";"}
_MARKS = {",", ":", "(", ")", "=", "≈", "'", '"', "“", "”", "—"}
_MODIFYING = {"adjective", "quantifier", "quality"}
_ADJECTIVE_ENDINGS = ("al", "ant", "ic", "ive", "lar", "ble", "ed", "ing", "ken", "zen", "less")
_NOUN_ENDINGS = ("pring", "tring", "thing", "metal", "table", "cable")
SIZES = {"long", "tall", "high", "wide", "deep", "thick"}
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
            kind, end = "term", term_end
            is_plain = bool(listed and listed[0].is_plain and listed[1] == end)
        elif _is_a_label(typed, place):
            kind = "label"
        elif _is_a_name(typed, place):
            kind = "unknown"
        elif word == "one" and _is_open(words[place + 1 : place + 2]):
            kind = "determiner"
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
    if end == start + 1 and word in ("do", "does"):
        return True
    if end > start + 1 or word not in VERBS:
        return end == start + 1 and word in PLACES
    return word != VERBS[word].base or (start > 0 and words[start - 1] in _BEFORE_A_VERB)


def _is_open(words: Sequence[str]) -> bool:
    """Whether there is a word, and it is on no list."""
    lower = [word.lower() for word in words]
    return bool(lower) and lower[0].isalpha() and lower[0] not in VERBS and not class_at(lower, 0)


def _is_a_label(typed: Sequence[str], place: int) -> bool:
    """The letter of "car A", and of "car a has"."""
    word = typed[place].removesuffix("'s")
    is_a_letter = len(word) == 1 and word.isalpha() and word not in "Ii"
    is_no_article = word != "a" or _is_a_name(typed, place)
    return is_a_letter and is_no_article and place > 0 and _is_open(typed[place - 1 : place])


def _is_a_name(typed: Sequence[str], place: int) -> bool:
    """The letter of "A has a mass of 2 kg", where no noun follows to make it an article."""
    following = typed[place + 1] if place + 1 < len(typed) else "."
    is_a_verb = (
        following in VERBS and following.endswith("s") and following != VERBS[following].base
    )
    return typed[place].lower() == "a" and (following in _STOPS or is_a_verb)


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
        tag, before, after = self._tags[at], self._kind(at - 1), self._kind(at + 1)
        qualifies_a_term = after == "term" and before in ("determiner", "possessive")
        if tag.text in ("some", "another") and after in ("number", "preposition", "term"):
            tag.kind, tag.unread = "quantifier", {*tag.places}
        elif tag.text == "that" and after != "term" and before != "auxiliary":
            tag.kind = "joiner"
        elif tag.kind == "verb" and qualifies_a_term:
            tag.kind = "quality"  # "The braking force".
        elif tag.text == "her" and after in ("stop", "preposition", "position"):
            tag.kind = "pronoun"
        elif (
            tag.kind == "unknown" and tag.text.endswith(("s", "ed", "ing")) and not qualifies_a_term
        ):
            tag.kind = "verb"
        return tag

    def _head(self, start: int) -> int | None:
        """Of the noun phrase that starts here, if one does."""
        if self._stands_alone(start):
            return None
        determined = self._kind(start) == "determiner"
        opened = determined or self._kind(start - 1) == "possessive"
        head = None
        for at in range(start + determined, len(self._tags)):
            if self._may_be_the_head(at, head, opened):
                head = at
                if self._text(at).endswith("'s"):
                    break
            elif not self._modifies(at, range(start, at), head, determined):
                break
        if head is not None and self._kind(head + 1) == "term" and self._is_an_adjective(head):
            return None
        return head

    def _stands_alone(self, at: int) -> bool:
        """As "that" does in "how long does that take", and the number in "mass 5 kg"."""
        before, text = self._kind(at - 1), self._text(at)
        if text in ("that", "this"):
            after_a_noun = text == "that" and before in ("unknown", "term", "verb")
            return after_a_noun or (before == "auxiliary" and self._kind(at + 1) == "verb")
        return self._kind(at) == "number" and not self._may_describe(at)

    def _may_be_the_head(self, at: int, head: int | None, opened: bool) -> bool:
        kind, text = self._kind(at), self._text(at)
        if kind == "unknown":
            return not self._is_a_verb(at, head, opened)
        if kind == "adjective":
            return text != "straight"
        is_a_noun_here = (
            opened and self._kind(at - 1) != "term" and not text.endswith(("ed", "ing"))
        )
        return kind == "verb" and head is None and (is_a_noun_here or text in PLACES)

    def _modifies(self, at: int, so_far: range, head: int | None, determined: bool) -> bool:
        """Whether the phrase goes on through this word, on the way to its head."""
        kind, text = self._kind(at), self._text(at)
        before, after = self._kind(at - 1), self._kind(at + 1)
        before_a_noun = after in ("unknown", "adjective") and not self._is_a_verb(at + 1, at, True)
        numbered = any(self._kind(earlier) == "number" for earlier in so_far)
        if head is not None:
            is_an_adjective = self._is_an_adjective(head) and kind in ("number", "term")
            return determined and before_a_noun and is_an_adjective
        if kind == "number":
            return determined or not numbered
        if kind == "term":
            return determined and (numbered or before_a_noun)
        if kind == "verb":
            describes = before_a_noun or (after == "number" and before != "number")
            return determined and describes and before != "term"
        if text == "and":  # "A 4 Ω and 8 Ω resistor".
            return determined and before == after == "number"
        return kind in _MODIFYING or (numbered and text in SIZES)

    def _is_an_adjective(self, at: int) -> bool:
        text = self._text(at)
        is_listed = self._kind(at) == "adjective" and self._kind(at + 1) in ("number", "term")
        is_a_noun = text in PLACES or text.endswith(_NOUN_ENDINGS)
        return not is_a_noun and (is_listed or text.endswith(_ADJECTIVE_ENDINGS))

    def _may_describe(self, at: int) -> bool:
        """A number with no article describes the next word in "5 kg box", not in "mass 5 kg …"."""
        if self._text(at - 1) == "=" or self._kind(at - 1) == "term":
            return False
        is_a_body = self._tags[at].places.start in self._bodies
        return is_a_body or self._kind(at - 1) != "verb" or self._text(at + 1).endswith("s")

    def _is_a_verb(self, at: int, head: int | None, opened: bool) -> bool:
        """Whether a word that is on no list is a verb, by its ending and by what is around it."""
        text = self._text(at)
        is_too_short = len(text) < 4 + text.endswith("ed")
        if is_too_short or text in PLACES or text.endswith(("spring", "string", "thing", "'s")):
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
        if not is_a_portion or self._kind(head + 2) not in ("unknown", "adjective"):
            return head + 1
        is_qualified = (self._kind(head + 2), self._kind(head + 3)) == ("adjective", "unknown")
        is_a_verb = self._is_a_verb(head + 3, head + 2, True) or self._text(head + 3).endswith("s")
        return head + 3 + (is_qualified and not is_a_verb)

    def _noun(self, tags: list[Phrase], head: Phrase) -> Phrase:
        determiner = tags[0].text if tags[0].kind == "determiner" else ""
        others = [
            tag
            for tag in tags[bool(determiner) :]
            if tag is not head and tag.text not in ("of", "and")
        ]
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
