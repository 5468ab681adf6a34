"""Finds the name of what a question asks for, after "find" or "how much" or with no such word."""

from collections.abc import Iterator, Mapping

from solver.errors import Unsolved
from solver.stories.physics.catalogue import Name, catalogue
from solver.stories.physics.parsing.naming import QUESTION_WORDS
from solver.stories.physics.parsing.text import Text
from solver.stories.physics.phrases import Mention, listed_as

_SIZES = {"magnitude", "size", "value", "amount", "strength"}
_NOT_IN_A_NAME = {"of", "in", "if", "to", "on", "for", "when", "with", "and", "by", "at", "between"}
_NOT_IN_A_NAME |= {"has", "have", "gives", "produces"}
_ASKS_NOTHING = {"", "?", ".", ",", "do", "to", "it", "this"}  # as in "what do I do"
_AFTER_HOW_MUCH = {"does", "do", "did", "will", "would", "is", "are", "of", "remains"}
_OPENS = {"of", "on", "for", "if", "when", "to", "in", "at", "from", "between", "needed", "a"}
_MEASURING_VERBS = {"weigh", "stretch", "compress", "depress", "extend"}
_STOPS = {".", ",", ";", "?", ":"}
_SHORT = {"the", "its", "new", "final", "total", "so"}
LONGEST_GAP = 6  # in words, between those that belong together


def name_asked_for(text: Text, free: list[Mention[Name]]) -> Mention[Name] | None:
    """`free` are the names that have no number beside them."""
    asked = _distinct([*_asked(text, free)])
    if not asked and all(text.word(ask.end) in _ASKS_NOTHING for ask in text.mentions("asks")):
        asked = [name for name in _unprompted(text, free) if text.word(name.start - 1) != "of"][:1]
    if asked[1:] or (asked and _asks_for_more(text, asked[0], free)):
        reason = "That asks for more than one thing. Ask for each as a part: (a) …, (b) …."
        raise Unsolved(reason, understood=0.5)
    return asked[0] if asked else None


def _asked(text: Text, free: list[Mention[Name]]) -> Iterator[Mention[Name]]:
    starting = {name.start: name for name in free}
    asks = text.mentions("asks")
    direct = [ask for ask in asks if text.word(ask.start - 1) not in ("to", "can", "must", "you")]
    has_one_sentence = text.together(0, len(text.words) - 1)
    for ask in direct or (asks if has_one_sentence or "how" not in text.words else []):
        if name := _name_after(text, ask, starting):
            yield _head(text, name, starting)
        elif text.word(ask.end - 1) == "much" and text.word(ask.end) in _AFTER_HOW_MUCH:
            later = [n for n in free if n.start > ask.end and text.together(n.start, ask.start)]
            verbs = [n for n in later if text.stems[n.start] in _MEASURING_VERBS]
            verbs += [*_changed(text, later)]
            yield from verbs[:1] or filter(None, [starting.get(ask.start)])
    for name in free:
        if text.word(name.start) in QUESTION_WORDS and text.word(name.end - 1) != "much":
            named = starting.get(name.end + 2) if text.word(name.end) == "is" else None
            yield named or name  # how long is the period
    for place in range(len(text.words)):
        if text.words[place + 1 : place + 3] == ["=", "?"]:
            name = next((n for n in free if n.end == place + 1), None)
            yield from filter(None, [name or _symbol(text, place)])


def _changed(text: Text, names: list[Mention[Name]]) -> Iterator[Mention[Name]]:
    """The change in temperature, for "how much does the temperature go up"."""
    changes = catalogue().changes
    for name in names[:1]:
        meanings = [
            Name(changes[m.quantity], False) for m in name.meanings if m.quantity in changes
        ]
        if meanings and listed_as("changes").longest(text.stems[name.end :]):
            yield Mention(name.start, name.end, tuple(meanings))


def _name_after(
    text: Text, ask: Mention[str], starting: Mapping[int, Mention[Name]]
) -> Mention[Name] | None:
    for place in range(ask.end, min(ask.end + LONGEST_GAP, len(text.words))):
        word, last = text.words[place], text.word(place - 1)
        is_a_size = word in _SIZES and text.word(place + 1) == "of"
        if place in starting and not word.endswith("'s") and not is_a_size:
            return starting[place]
        closes = text.word(place + 1) in ("", ".", "?", ",", "if", "when", "given", "in", "and")
        if closes and (symbol := _symbol(text, place)):
            return symbol
        after_a_unit = text.word(ask.end - 1) == "many" and place == ask.end + 1
        if text.tokens[place].kind != "word" or (
            word in _NOT_IN_A_NAME and not (word == "of" and (last in _SIZES or after_a_unit))
        ):
            break
        if text.word(ask.end - 1) == "much" and word in _AFTER_HOW_MUCH:
            break
    return None


def _head(text: Text, name: Mention[Name], starting: Mapping[int, Mention[Name]]) -> Mention[Name]:
    """Of two names together, as in "the friction force", the second is the one that is meant."""
    following = starting.get(name.end)
    if following and not text.word(name.end).endswith(("s", "ed", "ing", "flow", "turn")):
        shared = [
            m for m in following.meanings if m.quantity in {n.quantity for n in name.meanings}
        ]
        return Mention(name.start, following.end, tuple(shared) or following.meanings)
    return name


def _symbol(text: Text, place: int) -> Mention[Name] | None:
    meanings = catalogue().symbols.get(text.tokens[place].text)
    return Mention(place, place + 1, tuple(meanings)) if meanings else None


def _unprompted(text: Text, free: list[Mention[Name]]) -> Iterator[Mention[Name]]:
    """With no word that asks: "…, acceleration?", or "momentum of a 2 kg ball at 3 m/s"."""
    starting = {name.start: name for name in free}
    exact = [name for name in free if not all(meaning.loose for meaning in name.meanings)]
    first_number, last = min(text.numbers), len(text.words) - 1
    yield from (name for name in exact if text.word(name.end) == "?")
    opening = [name for name in free if name.end <= first_number and name.start < LONGEST_GAP][:1]
    yield from (_head(text, name, starting) for name in opening if text.word(name.end) in _OPENS)
    for name in reversed(exact):
        opens_a_clause = text.word(name.start - 1 - (text.word(name.start - 1) in _SHORT)) in _STOPS
        if name.start > first_number and opens_a_clause:
            yield _head(text, name, starting)
    yield from (name for name in exact if name.end > last)
    if text.word(1) in _OPENS or (text.word(1) == "=" and 2 not in text.numbers):
        yield from filter(None, [_symbol(text, 0)])
    if text.words[last] == "?":
        yield from filter(None, [_symbol(text, last - 1)])
    yield from (_head(text, name, starting) for name in opening)
    yield from (_head(text, name, starting) for name in free if name.start > max(text.numbers))
    if len(exact) == 1:
        yield exact[0]


def _distinct(names: list[Mention[Name]]) -> list[Mention[Name]]:
    """A question may ask for one thing twice."""
    kept: list[Mention[Name]] = []
    for name in names:
        quantities = {meaning.quantity for meaning in name.meanings}
        if not any(
            not {*name.places}.isdisjoint(other.places)
            or quantities == {m.quantity for m in other.meanings}
            for other in kept
        ):
            kept.append(name)
    return kept


def _asks_for_more(text: Text, asked: Mention[Name], free: list[Mention[Name]]) -> bool:
    """As in "find the speed of the car and its momentum"."""
    first_number = min((p for p in text.numbers if p > asked.start), default=len(text.words))
    for name in free:
        place = name.start - 1
        while text.word(place) in ("the", "its", "their", "his", "her", "total", "final", "also"):
            place -= 1
        near = asked.end <= place < first_number or text.word(name.end) in ("", ".", "?")
        if near and place >= asked.end and text.word(place) == "and":
            rest = range(name.end, min(name.end + 7, len(text.words)))
            if not any(text.word(p) in ("is", "are") for p in rest):
                return True
    return False
