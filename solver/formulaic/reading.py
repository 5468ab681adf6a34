"""A question being read: its tokens, and those that phrases have used."""

import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from solver.english.stems import stem
from solver.errors import Unsolved
from solver.formulaic import phrases
from solver.formulaic.tokens import Token, tidied, tokenise
from solver.maths.rounding import Rounding, rounding_asked
from solver.topics.school.entries import Entry

_HERE = Path(__file__).parent
WORDS = tomllib.loads((_HERE / "words.toml").read_text("utf-8"))
_ROUNDING = "[correct|rounded|round|rounding] [answer] [correct] [to] {accuracy}"


def stems(words: str) -> frozenset[str]:
    return frozenset(map(stem, words.split()))


ARTICLES, GRAMMAR, WEIGHTY = (stems(WORDS[name]) for name in ("articles", "grammar", "weighty"))
FILLERS, GLUE = ARTICLES | stems(WORDS["fillers"]), GRAMMAR | stems(WORDS["scenery"])
_TELLING = re.compile("|".join(WORDS["telling"]), re.IGNORECASE)


def declined(why: str = "I can't tell what the question asks for.") -> Unsolved:
    return Unsolved(why)


class Lexicon(Entry):
    """A strand's wordings. Its phrases are tried in order, and a token serves only one."""

    # No list of words earns a tick. These three only choose between amber and declining.
    fillers: str = ""  # may stand inside any phrase
    scenery: str = ""  # may be set aside, even in the sentence that asks
    weighty: str = ""  # may never be set aside
    frames: list[str] = []  # phrases that label what is read, or say what the strand assumes
    names: list[str] = []  # for each thing that a question has one of, what it may be called
    is_of_anything: bool = False  # its subject may be called anything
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
        self.skipped: set[int] = set()  # used, but given no role
        self.spelt: set[int] = set()  # fillers that a phrase has spelt out
        self.deleted: list[str] = []  # by respellings
        self.fillers = FILLERS | stems(self.words.fillers)
        self._passed: set[int] = set()
        self._written: tuple[object, str] = None, ""  # most phrases leave the line as it is

    @cached_property
    def telling(self) -> set[int]:
        """Where in the text a word starts that is neither filler nor scenery, just there."""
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
            wording = self._in_full(wording)
            while (match := phrases.search(wording, line)) and match[0]:
                found.append(self._taken(name, match))
                for slot in re.findall(r"<(\w+):any>", wording):
                    self._skip_a_word(found[-1].slots.get(slot))
                spelt = phrases.words_of(wording)
                self.spelt.update(at for at in _places(match) if self.tokens[at].stem in spelt)
                line = self._line()
        return found

    def _skip_a_word(self, token: Token | None) -> None:
        if token and token.stem in WEIGHTY | stems(self.words.weighty):
            self.used.discard(self.tokens.index(token))
        elif token and not token.text.istitle():
            self.skipped.add(self.tokens.index(token))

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

    def framed(self, places: Iterable[int]) -> set[int]:
        """Those of these tokens that one of the lexicon's `frames` spells out where they stand."""
        line = "".join(
            f"{phrases.FILLER if at in self._passed or token.stem in ARTICLES else phrases.FREE}"
            f"{token.kind}~{token.stem.replace(' ', '')} "
            for at, token in enumerate(self.tokens)
        )
        found = set()
        for frame in map(self._in_full, (*WORDS["frames"], *self.words.frames)):
            spelt = [at for at in places if self.tokens[at].stem in phrases.words_of(frame)]
            for match in phrases.pattern(frame).finditer(line) if spelt else ():
                found |= {*spelt} & {*_places(match)}
        return found

    def is_among(self, token: Token, words: frozenset[str]) -> bool:
        is_plain = token.kind in ("word", "sign", "number", "ordinal", "unit")
        return token.stem in words and is_plain and token.start not in self.telling

    def _in_full(self, wording: str) -> str:
        return _in_full(wording, tuple(self.words.pieces.items())) if "{" in wording else wording

    def _line(self) -> str:
        state = self.tokens, frozenset(self.used), frozenset(self._passed)
        if state != self._written[0]:
            self._written = state, self._line_anew()
        return self._written[1]

    def _line_anew(self) -> str:
        return "".join(
            f"{phrases.FILLER if at in self._passed else phrases.TAKEN}used~ "
            if at in self.used
            else f"{phrases.FILLER if self.is_among(token, self.fillers) else phrases.FREE}"
            f"{token.kind}~{token.stem.replace(' ', '')} "
            for at, token in enumerate(self.tokens)
        )

    def _taken(self, name: str, match: re.Match[str]) -> Found:
        taken, slots = set(_places(match)) - self.used, {}
        for group, text in match.groupdict().items():
            if slot := text and group.rpartition("__")[0]:
                slots[slot] = self.tokens[_places(match, group)[0]]
            elif text:
                taken -= set(_places(match, group))
        said = frozenset(self.tokens[at].stem for at in taken)
        # Fillers before the phrase are left for the phrase that ends on them.
        weighed = [at for at in taken if not self.is_among(self.tokens[at], self.fillers)]
        first = min(weighed or taken)
        self.used |= {at for at in taken if at >= first}
        return Found(name, slots, first, max(taken), said)


@cache
def _in_full(wording: str, own: tuple[tuple[str, str], ...]) -> str:
    pieces = WORDS["pieces"] | dict(own)
    return re.sub(r"\{(\w+)\}", lambda name: f"({_in_full(pieces[name[1]], own)})", wording)


def _places(match: re.Match[str], group: int | str = 0) -> range:
    return range(*(match.string.count(" ", 0, end) for end in match.span(group)))
