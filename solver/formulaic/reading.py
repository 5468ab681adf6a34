"""A question being read: which of its tokens are accounted for, and what the rest allow."""

import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import takewhile
from pathlib import Path

from solver.english.stems import stem
from solver.errors import Unsolved
from solver.formulaic import phrases
from solver.formulaic.tokens import Token, tidied, tokenise
from solver.maths.rounding import Rounding, rounding_asked
from solver.topics.school.entries import Entry

_HERE = Path(__file__).parent
_WORDS = tomllib.loads((_HERE / "words.toml").read_text("utf-8"))
_MOST_SET_ASIDE = 16
_ONLY_LOOK_WEIGHTY = ("Sam", "Max", "Min")
_OF_A_WHOLE = (["of", "a"], ["of", "an"], ["of", "the"])
_ROUNDING = "[correct|rounded|round|rounding] [answer] [correct] [to] {accuracy}"


def stems(words: str) -> frozenset[str]:
    return frozenset(map(stem, words.split()))


FILLERS, GLUE, WEIGHTY, LIGHT, _MEASURES = (
    stems(_WORDS[name]) for name in ("fillers", "glue", "weighty", "light", "measures")
)
_KINDS_OF_SIZE = [*map(stems, _WORDS["kinds_of_size"])]
_PLAIN_QUALIFIERS = stems(_WORDS["plain_qualifiers"])
_ALIKE = [*map(stems, _WORDS["alike"])]
_TELLING = re.compile("|".join(_WORDS["telling"]), re.IGNORECASE)


_ASKING = stems("find what whats calculate determine evaluate compute work state how")


def declined(why: str = "I can't tell what the question asks for.") -> Unsolved:
    return Unsolved(why)


class Lexicon(Entry):
    """A strand's wordings. Its phrases are tried in order, and a token serves only one."""

    fillers: str = ""  # the strand's own words that may stand inside any phrase
    glue: str = ""  # and those that say nothing new, but part one phrase from the next
    weighty: str = ""  # and those that must never be set aside
    respellings: list[tuple[str, str]] = []  # regular expressions, for a `Passage`
    pieces: dict[str, str] = {}
    asides: dict[str, list[str]] = {}  # taken first, and then passed over like fillers
    phrases: dict[str, list[str]] = {}


@cache
def lexicon(strand: str) -> Lexicon:
    text = (_HERE / "strands" / f"{strand}.toml").read_text("utf-8")
    return Lexicon.model_validate(tomllib.loads(text))


@dataclass(frozen=True)
class Found:
    """One match of a phrase. `first` and `last` are places in the reading's tokens."""

    name: str
    slots: dict[str, Token]
    first: int
    last: int
    stems: frozenset[str]

    def __getitem__(self, slot: str) -> Token:
        return self.slots[slot]

    def __contains__(self, slot: str) -> bool:
        return slot in self.slots

    def says(self, words: str) -> bool:
        """Whether the match has any of these words."""
        return not self.stems.isdisjoint(stems(words))


class Reading:
    def __init__(self, question: str, words: Lexicon | None = None) -> None:
        self.text = tidied(question)
        self.tokens = tokenise(self.text)
        self.words = words or Lexicon()
        self.used: set[int] = set()
        self._fillers = FILLERS | stems(self.words.fillers)
        self._passed: set[int] = set()

    @cached_property
    def _telling(self) -> set[int]:
        """Where in the text a word starts that is neither filler nor glue, just there."""
        return {found.start() for found in _TELLING.finditer(self.text)}

    def facts(self) -> list[Found]:
        """Takes every phrase of the lexicon. The matches come in the question's order."""
        found, taken = [], set(self.used)
        for name, wordings in self.words.asides.items():
            found += self.take(*wordings, name=name)
        self._passed |= self.used - taken
        for name, wordings in self.words.phrases.items():
            found += self.take(*wordings, name=name)
        return sorted(found, key=lambda one: one.first)

    def take(self, *wordings: str, name: str = "") -> list[Found]:
        """Every match among the tokens that are still free, which it then uses."""
        found = []
        line = self._line()
        for wording in wordings:
            pattern = phrases.pattern(self._in_full(wording))
            while (match := pattern.search(line)) and match[0]:
                found.append(self._taken(name, match))
                line = self._line()
        return found

    def rounding(self) -> Rounding | None:
        """Takes the accuracy that is asked for. Call it once the givens' own are taken."""
        taken = set(self.used)
        said = [self.said(one) for one in self.take(_ROUNDING)]
        self._passed |= self.used - taken
        said = [re.sub(r"nearest 0\.(0*)1\b", lambda n: f"{len(n[1]) + 1} dp", one) for one in said]
        if said and not all(map(rounding_asked, said)):
            raise declined("I can't tell how the answer is to be rounded.")
        return rounding_asked("; ".join(said))

    def said(self, found: Found) -> str:
        return self.text[self.tokens[found.first].start : self.tokens[found.last].end]

    def use(self, places: Iterable[int]) -> None:
        self.used.update(places)

    def fold(self, places: Iterable[int], token: Token | None = None) -> None:
        """Phrases pass over these tokens from now on, but for the first if `token` replaces it."""
        first, *rest = places
        if token:
            self.tokens = (*self.tokens[:first], token, *self.tokens[first + 1 :])
        self._passed.update(rest if token else (first, *rest))
        self.used |= self._passed

    def settle(self, asked_at: int = 0) -> tuple[str, ...]:
        """The problem's guesses: none if all is accounted for, and one if scenery is left over.

        Anything else that is left over may change the answer, so the question is declined. So
        it is if the sentence that asks, which has the token `asked_at`, brings in something new,
        or a later one asks for more.
        """
        harmless = self._fillers | GLUE | stems(self.words.glue)
        left = [
            token
            for at, token in enumerate(self.tokens)
            if at not in self.used and not self._is_among(token, harmless)
        ]
        weighty = WEIGHTY | stems(self.words.weighty)
        for token in left:
            is_weighty = token.stem in weighty and token.text not in _ONLY_LOOK_WEIGHTY
            is_weighty |= token.start in self._telling
            if token.kind != "word" or is_weighty or len(left) > _MOST_SET_ASIDE:
                raise declined(f"I don't know what to do with “{token.text}” here.")
        asks = (at for at, token in enumerate(self.tokens) if token.stem in _ASKING)
        if (ask := next(asks, None)) is not None:
            self._require_the_head_read(ask, left)
            self._require_the_goal_unqualified(ask, left)
            self._require_the_same_subject(ask, left)
        ends = [at for at, token in enumerate(self.tokens) if token.stem == "."]
        start = max((at for at in ends if at < asked_at), default=0)
        met = {token.stem for token in self.tokens[:start]} | LIGHT
        asking = self.tokens[start : min((at for at in ends if at > asked_at), default=None)]
        if start and (new := [one for one in left if one in asking and one.stem not in met]):
            raise declined(f"I don't know what to do with “{new[0].text}” here.")
        later = self.tokens[start + len(asking) :] if asked_at else ()
        if any(token.stem in _ASKING for token in later):
            raise declined()  # what looked like the goal was a fact
        aside = ", ".join(f"“{word}”" for word in dict.fromkeys(token.text for token in left))
        return (f"I set aside {aside}.",) if left else ()

    def _require_the_head_read(self, start: int, left: list[Token]) -> None:
        """What stands between "find" and the goal makes another goal of it.

        "The trimmed mean" is not the mean, and neither is "the position of the mean".
        """
        own = stems(f"{self.words.glue} {self.words.fillers}") - GLUE - FILLERS - _MEASURES
        told = {token.stem for token in self.tokens[:start]} | LIGHT
        head = takewhile(lambda at: at not in self.used, range(start, len(self.tokens) - 1))
        for at in head:
            token, following = self.tokens[at : at + 2]
            if (token in left and token.stem not in told) or (
                token.stem in own and following.stem == "of"
            ):
                raise declined(f"I don't know what to do with “{token.text}” here.")

    def _require_the_goal_unqualified(self, start: int, left: list[Token]) -> None:
        """Glue is not enough in the name of what is asked: there, a new word must have been read.

        A strand may pass over "base" or "unit" in what it is told, but "the base area" is not the
        area, "the unit vector" is not the vector, and "the median class" is not the median.
        """
        told = {token.stem for token in self.tokens[:start]}
        told = told.union(_PLAIN_QUALIFIERS, _MEASURES, *(one for one in _ALIKE if one & told))
        own = stems(self.words.glue) - GLUE - self._fillers
        for at in self._name_of_the_goal(start):
            token = self.tokens[at]
            is_first = self.tokens[at - 1].stem == "the"  # "the running mean", but "the mean pay"
            is_unread = (token.stem in own and token.stem not in LIGHT) or (
                is_first and token in left and at + 1 in self.used
            )
            if is_unread and at not in self.used and token.stem not in told:
                raise declined(f"I don't know what to do with “{token.text}” here.")

    def _name_of_the_goal(self, start: int) -> list[int]:
        """The places of X in "find the X", and of Y too in "find the X of the Y of"."""

        def name_at(first: int) -> list[int]:
            return [*takewhile(is_of_a_name, range(first, len(said)))]

        def is_of_a_name(at: int) -> bool:
            return self.tokens[at].kind == "word" and said[at] not in FILLERS | GLUE

        said = [token.stem for token in self.tokens]
        first = next((at for at in range(start, len(said)) if is_of_a_name(at)), start)
        if said[first - 1] != "the" or not (name := name_at(first)):
            return []
        end = name[-1] + 1
        part = name_at(end + 2) if said[end : end + 2] == ["of", "the"] else []
        is_a_part = part and said[part[-1] + 1 : part[-1] + 3] in _OF_A_WHOLE
        if said[end : end + 1] != ["of"]:  # what follows the goal may be a verb: "the area covered"
            name = [at for at in name if at <= max(self.used & {*name}, default=end)]
        return name + (part if is_a_part else [])

    def _require_the_same_subject(self, start: int, left: list[Token]) -> None:
        """Ann's times say nothing of Bob's, and a length says nothing of a width."""
        told = {token.stem for token in self.tokens[:start]}
        kinds = [kind for kind in _KINDS_OF_SIZE if kind & told]
        for at, token in enumerate(self.tokens[start:], start) if "." in told else ():
            is_a_stranger = token in left and token.text.istitle() and token.stem not in told
            kind = next((kind for kind in _KINDS_OF_SIZE if token.stem in kind), None)
            is_another_size = kinds and kind and kind not in kinds and at not in self.used
            has_one_value = sum(bool(one.unit) for one in self.tokens[:start] if one.value) < 2
            if is_a_stranger or (is_another_size and has_one_value):
                raise declined(f"Nothing is said about “{token.text}”.")

    def _is_among(self, token: Token, words: frozenset[str]) -> bool:
        is_plain = token.kind in ("word", "sign", "number", "ordinal", "unit")
        return token.stem in words and is_plain and token.start not in self._telling

    def _in_full(self, wording: str) -> str:
        pieces = _WORDS["pieces"] | self.words.pieces
        return re.sub(r"\{(\w+)\}", lambda name: f"({self._in_full(pieces[name[1]])})", wording)

    def _line(self) -> str:
        return "".join(
            f"{phrases.FILLER if at in self._passed else phrases.TAKEN}used~ "
            if at in self.used
            else f"{phrases.FILLER if self._is_among(token, self._fillers) else phrases.FREE}"
            f"{token.kind}~{token.stem.replace(' ', '')} "
            for at, token in enumerate(self.tokens)
        )

    def _taken(self, name: str, match: re.Match[str]) -> Found:
        def places(group: int | str) -> range:
            return range(*(match.string.count(" ", 0, end) for end in match.span(group)))

        taken, slots = set(places(0)) - self.used, {}
        for group, text in match.groupdict().items():
            if slot := text and group.rpartition("__")[0]:
                slots[slot] = self.tokens[places(group)[0]]
            elif text:
                taken -= set(places(group))
        said = frozenset(self.tokens[at].stem for at in taken)
        # Fillers before the phrase are left for the phrase that ends on them.
        weighed = [at for at in taken if not self._is_among(self.tokens[at], self._fillers)]
        first = min(weighed or taken)
        self.used |= {at for at in taken if at >= first}
        return Found(name, slots, first, max(taken), said)
