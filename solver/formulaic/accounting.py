"""Decides what a reading has earned, from the words that it gave no role.

A tick needs each word to be read by a phrase, to be a word of grammar, or to be the name of the one
thing that the question is about. Any other word is set aside, and the answer is amber. Where that
word is likely to change the answer, the question is declined.
"""

from itertools import takewhile

from solver.english.stems import stem
from solver.errors import Unsolved
from solver.formulaic.reading import (
    ARTICLES,
    FILLERS,
    GLUE,
    GRAMMAR,
    WEIGHTY,
    WORDS,
    Reading,
    declined,
    stems,
)
from solver.formulaic.tokens import Token

_LIGHT, _MEASURES, _QUALIFIERS = (stems(WORDS[key]) for key in ("light", "measures", "qualifiers"))
_KINDS_OF_SIZE = [*map(stems, WORDS["kinds_of_size"])]
_ASKING = stems("find what whats calculate determine evaluate compute work state how")
_COMMANDS, _ENDS_A_SUBJECT = _ASKING | stems("write"), stems("is are was were has have .")
_DIRECTIONS = stems("to from at by")
_LINKS = _DIRECTIONS | stems("in on if when")
_MOST_STRANGERS = 16
_ONLY_LOOK_WEIGHTY = ("Sam", "Max", "Min")
_OF_A_WHOLE = (["of", "a"], ["of", "an"], ["of", "the"])


def settle(reading: Reading, asked_at: int = 0) -> tuple[str, ...]:
    """The problem's guesses. `asked_at` is the place of a token in the sentence that asks."""
    _require_nothing_telling(reading, asked_at)
    unread = _unread(reading)
    names, twofold = _names(reading)
    unread = unread - reading.framed(unread) - names - _subject(reading, unread) | twofold
    words = [reading.tokens[at].text for at in sorted(unread)]
    words += [word for word in reading.deleted if stem(word) not in ARTICLES | GRAMMAR]
    aside = ", ".join(f"“{word}”" for word in dict.fromkeys(words))
    return (f"I set aside {aside}.",) if aside else ()


def has_strangers(reading: Reading) -> bool:
    """Whether anything is left over that the strand has never heard of."""
    return bool(_strangers(reading))


def _strangers(reading: Reading) -> set[int]:
    known = reading.fillers | GLUE | stems(reading.words.scenery)
    return {
        at
        for at, token in enumerate(reading.tokens)
        if at not in reading.used and not reading.is_among(token, known)
    }


def _unread(reading: Reading) -> set[int]:
    def is_grammar(at: int) -> bool:
        """Not where it relates things: "3 to 9" is no list, and "the sum from" is not the sum."""
        word, beside = tokens[at].stem, [token.kind for token in tokens[max(at - 1, 0) : at + 2]]
        relates = word in _DIRECTIONS and (at in goal or beside == ["number", "word", "number"])
        relates |= word in _LINKS and at in reading.skipped
        return reading.is_among(tokens[at], ARTICLES | GRAMMAR) and not relates

    tokens, ask = reading.tokens, _ask(reading)
    rest = range(len(tokens) if ask is None else ask, len(tokens))
    goal = [*takewhile(lambda at: tokens[at].stem not in (".", "if", "given"), rest)]
    inside = {at for at, token in enumerate(tokens) if token.stem in reading.fillers}
    inside = {at for at in inside - reading.spelt if tokens[at].kind == "word"}
    left = {*range(len(tokens))} - reading.used | reading.skipped | inside
    return {at for at in left if not is_grammar(at)}


def _names(reading: Reading) -> tuple[set[int], set[int]]:
    """The places of the `names` of things that there is one of, and of those that may be two.

    A bag beside a box is two things, even where a phrase has read both.
    """
    said, ask = [token.stem for token in reading.tokens], _ask(reading)
    goal = _name_of_the_goal(reading, ask)[:1] if ask is not None else []
    names, twofold = set[int](), set[int]()
    for group in map(stems, reading.words.names):
        places = [at for at, word in enumerate(said) if word in group]
        if len({said[at] for at in places}) > 1 or not _is_one_thing(said, places):
            twofold.update(places)
        elif places and not (ask and places[0] > ask and "." in said[:ask]):  # told, not only asked
            names.update(places)
    return names - {*goal}, twofold


def _subject(reading: Reading, unread: set[int]) -> set[int]:
    """The places of a noun that the question opens with, and that what is asked speaks of again.

    It has no word before it but an article or a count. A "spherical cap" is not a sphere.
    """
    said = [token.stem for token in reading.tokens]
    if not (reading.words.is_of_anything and (ask := _ask(reading))):
        return set()
    names: set[int] = set()
    for first in takewhile(lambda at: said[at] not in _ENDS_A_SUBJECT, range(1, ask)):
        places = [at for at in sorted(unread) if said[at] == said[first]]
        if places[:1] != [first] or first + 1 in unread or said[first] in WEIGHTY:
            continue
        is_bare = said[first - 1] in ("a", "an", "the") or reading.tokens[first - 1].value
        is_meant = places[-1] > ask or (len(places) == len(unread) and "its" in said[ask:])
        is_the_goal = any(ask < at and reading.used.isdisjoint(range(ask, at)) for at in places)
        if is_bare and is_meant and _is_one_thing(said, places) and not is_the_goal:
            names.update(places)
    return names


def _is_one_thing(said: list[str], places: list[int]) -> bool:
    """A second "a bag" brings in another."""
    return sum(at > 0 and said[at - 1] in ("a", "an") for at in places) < 2


def _ask(reading: Reading) -> int | None:
    return next((at for at, one in enumerate(reading.tokens) if one.stem in _COMMANDS), None)


def _unknown(token: Token) -> Unsolved:
    return declined(f"I don't know what to do with “{token.text}” here.")


def _require_nothing_telling(reading: Reading, asked_at: int) -> None:
    """Declines for a weighty word, for a new one in the sentence that asks, and for a later ask."""
    tokens = reading.tokens
    left = [tokens[at] for at in sorted(_strangers(reading))]
    weighty = WEIGHTY | stems(reading.words.weighty)
    for token in left:
        is_weighty = token.stem in weighty and token.text not in _ONLY_LOOK_WEIGHTY
        is_weighty |= token.start in reading.telling
        if token.kind != "word" or is_weighty or len(left) > _MOST_STRANGERS:
            raise _unknown(token)
    asks = (at for at, token in enumerate(tokens) if token.stem in _ASKING)
    if (ask := next(asks, None)) is not None:
        _require_the_head_read(reading, ask, left)
        _require_the_goal_unqualified(reading, ask, left)
        _require_the_same_subject(reading, ask, left)
    ends = [at for at, token in enumerate(tokens) if token.stem == "."]
    start = max((at for at in ends if at < asked_at), default=0)
    met = {token.stem for token in tokens[:start]} | _LIGHT
    asking = tokens[start : min((at for at in ends if at > asked_at), default=None)]
    if start and (new := [one for one in left if one in asking and one.stem not in met]):
        raise _unknown(new[0])
    later = tokens[start + len(asking) :] if asked_at else ()
    if any(token.stem in _ASKING for token in later):
        raise declined()  # what looked like the goal was a fact


def _require_the_head_read(reading: Reading, start: int, left: list[Token]) -> None:
    """What stands between "find" and the goal makes another goal of it.

    "The trimmed mean" is not the mean, and neither is "the position of the mean".
    """
    tokens = reading.tokens
    own = (stems(reading.words.scenery) | reading.fillers) - GLUE - FILLERS - _MEASURES
    told = {token.stem for token in tokens[:start]} | _LIGHT
    for at in takewhile(lambda at: at not in reading.used, range(start, len(tokens) - 1)):
        token, following = tokens[at : at + 2]
        is_new = token in left and token.stem not in told
        if is_new or (token.stem in own and following.stem == "of"):
            raise _unknown(token)


def _require_the_goal_unqualified(reading: Reading, start: int, left: list[Token]) -> None:
    """In the name of what is asked, even scenery must have been told of or stand in a frame.

    "The base area" is not the area, and "the median class" is not the median.
    """
    tokens, name = reading.tokens, _name_of_the_goal(reading, start)
    told = {token.stem for token in tokens[:start]} | _MEASURES | _QUALIFIERS
    own = stems(reading.words.scenery) - GLUE - reading.fillers - _LIGHT
    for at in {*name} - reading.used - reading.framed(name):
        is_first = tokens[at - 1].stem == "the"  # "the running mean", but "the mean pay"
        qualifies = is_first and tokens[at] in left and at + 1 in reading.used
        if (tokens[at].stem in own or qualifies) and tokens[at].stem not in told:
            raise _unknown(tokens[at])


def _name_of_the_goal(reading: Reading, start: int) -> list[int]:
    """The places of X in "find the X", and of Y too in "find the X of the Y of"."""

    def name_at(first: int) -> list[int]:
        return [*takewhile(is_of_a_name, range(first, len(said)))]

    def is_of_a_name(at: int) -> bool:
        return reading.tokens[at].kind == "word" and said[at] not in FILLERS | GLUE

    said = [token.stem for token in reading.tokens]
    first = next((at for at in range(start, len(said)) if is_of_a_name(at)), start)
    if said[first - 1] != "the" or not (name := name_at(first)):
        return []
    end = name[-1] + 1
    part = name_at(end + 2) if said[end : end + 2] == ["of", "the"] else []
    is_a_part = part and said[part[-1] + 1 : part[-1] + 3] in _OF_A_WHOLE
    if said[end : end + 1] != ["of"]:  # what follows the goal may be a verb: "the area covered"
        name = [at for at in name if at <= max(reading.used & {*name}, default=end)]
    return name + (part if is_a_part else [])


def _require_the_same_subject(reading: Reading, start: int, left: list[Token]) -> None:
    """Ann's times say nothing of Bob's, and a length says nothing of a width."""
    tokens = reading.tokens
    told = {token.stem for token in tokens[:start]}
    kinds = [kind for kind in _KINDS_OF_SIZE if kind & told]
    has_one_value = sum(bool(one.unit) for one in tokens[:start] if one.value) < 2
    for at, token in enumerate(tokens[start:], start) if "." in told else ():
        is_a_stranger = token in left and token.text.istitle() and token.stem not in told
        kind = next((kind for kind in _KINDS_OF_SIZE if token.stem in kind), None)
        is_another_size = kinds and kind and kind not in kinds and at not in reading.used
        if is_a_stranger or (is_another_size and has_one_value):
            raise declined(f"Nothing is said about “{token.text}”.")
