"""Splits a question into clauses, and finds the words that have no place in them.

Each small word belongs to a class of `vocabulary.toml`, and each class has its positions: an
adjective stands before a noun, a preposition before its object, and small talk at the edge of a
clause. A word that is out of position counts as unknown, whatever list it is in.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, takewhile

from solver.stories.chemistry.parsing.tokens import Token
from solver.stories.grammar.lexicon import class_at

NOUNS = ("vessel", "portion", "person", "occasion")
VERBS = ("auxiliary", "holding", "placing", "needing", "using", "getting")
# The cues that tell of something being done to a sample.
REACTING = ("react", "neutralise", "burn", "decompose", "produce", "precipitate", "electrolysis")
JOINING = (*REACTING, "add", "mix", "dissolve", "dilute", "make")
CHANGING = ("change", "rise", "fall", "absorb", "release", "dilute", "evaporate", "decay")
_LIMITING = ("time", "negation", "quantifier", "position", "adverb")
END = Token("stop", "")


@dataclass(frozen=True)
class Stretch:
    """A run of tokens: a clause, or the whole question."""

    tokens: tuple[Token, ...]

    def at(self, index: int) -> Token:
        return self.tokens[index] if 0 <= index < len(self.tokens) else END

    def says(self, *meanings: str) -> bool:
        return any(token.kind != "name" and token.means(*meanings) for token in self.tokens)

    def means(self, *meanings: str) -> bool:
        """As `says`, but the name of a quantity counts too."""
        return any(token.means(*meanings) for token in self.tokens)

    def has(self, *words: str) -> bool:
        return any(token.text in words for token in self.tokens)

    def has_part(self, *pieces: str) -> bool:
        """Whether a word or a phrase has one of these in it, in either case."""
        return any(piece in token.text.lower() for token in self.tokens for piece in pieces)


@dataclass(frozen=True)
class Clause(Stretch):
    start: int
    sentence: int

    @property
    def places(self) -> range:
        return range(self.start, self.start + len(self.tokens))

    @property
    def has_verb(self) -> bool:
        return any(map(is_verb, self.tokens))


def is_verb(token: Token) -> bool:
    if token.kind == "name":
        return token.text in ("weighs", "weigh", "weighed", "weighing")
    return token.means("linking", *VERBS, *JOINING, *CHANGING, "remain")


def is_noun(token: Token) -> bool:
    return token.kind in ("substance", "owner", "name", "unit", "reaction") or token.means(
        *NOUNS, "topic"
    )


def is_modifier(token: Token) -> bool:
    if token.kind == "mark":
        return not token.means("from", "to", "in", "and")
    return token.kind in ("value", "cue") or token.means("adjective")


def clauses(tokens: Sequence[Token]) -> list[Clause]:
    """A clause starts a sentence, or starts at "if", at "what", or at a second subject."""
    found: list[Clause] = []
    starts = [
        place
        for place, token in enumerate(tokens)
        if not place or token.kind in ("break", "ask") or tokens[place - 1].kind == "stop"
    ]
    sentence = 0
    for start, end in pairwise([*starts, len(tokens)]):
        cuts = [start, *(start + cut for cut in _second_subjects(tokens[start:end])), end]
        found += [Clause(tuple(tokens[a:b]), a, sentence) for a, b in pairwise(cuts)]
        sentence += tokens[end - 1].kind == "stop"
    return found


def _second_subjects(tokens: Sequence[Token]) -> Iterator[int]:
    joints = [i for i, token in enumerate(tokens) if token.means("and") or token.text in (",", ";")]
    start = 0
    for joint, end in pairwise([*joints, len(tokens)]):
        rest = tokens[joint + 1 : end]
        has_subject = bool(rest) and not is_verb(rest[0]) and not rest[0].means("relative")
        if has_subject and any(map(is_verb, rest)) and any(map(is_verb, tokens[start:joint])):
            start = joint
            yield joint


def unknown_role(clause: Clause, index: int) -> str:
    """What its position makes of an unknown word: a noun, an adjective, small talk or "other"."""
    earlier = [t for t in reversed(clause.tokens[:index]) if t.kind != "comma"]
    run = list(takewhile(lambda token: token.kind == "unknown", clause.tokens[index:]))
    following = clause.at(index + len(run))
    before = next((t for t in earlier if t.kind != "unknown"), END)
    word_class = class_at([clause.tokens[index].text.lower()], 0)
    if word_class and word_class[0].name in _LIMITING and clause.tokens[index].text != "both":
        return "other"
    if all(t.kind in ("unknown", "comma", "stop") or t.means("aside") for t in clause.tokens):
        return "aside"
    opens_a_phrase = (
        before is END
        or before.kind in ("value", "ask", "break")
        or before.means("indefinite", "definite", "of", "adjective", "preposition", "holding")
        or before.means("in", "from", "and")
    )
    if len(run) == 1 and following.formula and before.kind == "owner":
        return "adjective"  # a trade name, as in "the gas Freon CF2Cl2"
    if not opens_a_phrase:
        return "other"
    if clause.tokens[index].text.endswith("'s"):
        return "noun"
    if is_noun(following) and not is_verb(following):
        return "adjective"
    if len(run) > 1:
        return "adjective" if is_verb(following) or following.means("of") else "other"
    is_governed = before.kind not in ("value", "ask", "break") and before is not END
    takes_an_object = following.kind == "value" or following.means("indefinite", "definite")
    takes_an_object = takes_an_object and following.text != "that"
    return "noun" if (is_governed or is_verb(following)) and not takes_an_object else "other"


def is_in_position(clause: Clause, index: int) -> bool:
    token, following = clause.tokens[index], clause.tokens[index + 1 :]
    next_word = next((t for t in following if t.kind != "comma"), END)
    if token.means("aside"):
        return _is_edge(reversed(clause.tokens[:index])) or _is_edge(iter(following))
    if token.means("heading"):
        return not any(earlier.measure for earlier in clause.tokens[:index])
    if token.means("indefinite") and token.text != "some":
        return next_word.kind != "stop" and not next_word.means("linking", *VERBS)
    if token.text in ("ion", "ions") and clause.tokens[0].kind == "ask":
        return any(other.formula and other.formula.charge for other in clause.tokens) or (
            clause.at(index - 1).kind == "substance"
        )
    if token.means("equipment"):
        return clause.tokens[0].kind != "ask"
    if token.means("apposition"):
        return next_word.kind == "substance" or not any(t.measure for t in clause.tokens[:index])
    if token.text in ("up", "below"):
        return not any(t.measure for t in following[:2]) or clause.at(index - 1).kind == "word"
    if token.means("preposition"):
        return next_word.kind != "stop" or (clause.tokens[0].kind == "ask" and token.text != "by")
    return True


def _is_edge(outwards: Iterator[Token]) -> bool:
    """Whether nothing of the problem stands between here and the next punctuation."""
    words = takewhile(
        lambda token: token.kind not in ("comma", "stop") and token.text != ":", outwards
    )
    return not any(token.measure or token.kind in ("substance", "name", "owner") for token in words)
