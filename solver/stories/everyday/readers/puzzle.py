"""Reads sentences about unknown numbers: "Three less than twice a number is 17"."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Any

from solver.errors import Unsolved
from solver.maths import numeric
from solver.notation import tree
from solver.notation.tree import Node
from solver.stories.everyday.belonging.accounting import passed_over
from solver.stories.everyday.belonging.audit import the_one_thing
from solver.stories.everyday.phrases import places
from solver.stories.everyday.problems import Puzzle
from solver.stories.everyday.question import ASKING, Form, Question, not_this_kind, refusal
from solver.stories.everyday.readers.sentences import PUZZLES, Translator, meaning, says
from solver.stories.everyday.tokens import Token, word
from solver.stories.everyday.words import stem, stems
from solver.stories.science.unit_grammar import unit
from solver.stories.science.units import Unit

_LONGEST_SENTENCE = 30
_READ_APART = {"about", "like", "members", "nouns"}
_ORDINALS = ("first", "second", "third", "fourth", "fifth")


@dataclass(frozen=True)
class _Setting:
    """What the nouns of a puzzle stand for."""

    letters: dict[str, str]
    nouns: dict[str, Node]
    members: list[Node]  # what "the numbers" are
    ignored: str = ""
    facts: dict[str, str] = field(default_factory=dict)
    asks: dict[str, list[str]] = field(default_factory=dict)
    whole: tuple[Node, ...] = ()
    positive: bool = False
    unit: str = ""


def read_puzzle(question: Question) -> Puzzle:
    if question.form != Form() or any(amount.currency for amount in question.amounts.values()):
        raise not_this_kind()
    failures = [not_this_kind()]
    for setting in _settings(question):
        try:
            return _puzzle(question, setting)
        except Unsolved as failure:
            failures.append(failure)
    raise max(failures, key=lambda failure: failure.understood)


def _settings(question: Question) -> Iterator[_Setting]:
    if found := question.find("# consecutive", "# positive|negative consecutive"):
        count = question.amounts[found[0].subject or 0].value
        if count in range(2, len(_ORDINALS) + 1):
            yield _consecutive(question, int(count))
        return
    for own in PUZZLES["settings"].values():
        if question.find(*own["about"]):
            table: dict[str, Any] = PUZZLES["settings"].get(own.get("like"), {}) | own
            members = [meaning(member) for member in table.get("members", table["letters"])]
            nouns = {text: meaning(formula) for text, formula in table["nouns"].items()}
            extras = {key: table[key] for key in table.keys() - _READ_APART}
            together = _together(members) if "members" in table else {}
            yield _Setting(nouns=nouns | together, members=members, **extras)


def _consecutive(question: Question, count: int) -> _Setting:
    parities = [parity for parity in ("even", "odd") if question.find(parity)]
    if len(parities) > 1:
        raise not_this_kind()
    step = 2 if parities else 1
    members = [meaning(f"n + {step * index}" if index else "n") for index in range(count)]
    names = dict(zip(_ORDINALS, members, strict=False))
    names |= {"smallest|smaller|least": members[0], "largest|larger|greatest|biggest": members[-1]}
    if count % 2:
        names["middle"] = members[count // 2]
    nouns = {name + end: node for name, node in names.items() for end in ("", " N", " one")}
    whole = {"even": "n/2", "odd": "(n - 1)/2"}[parities[0]] if parities else "n"
    return _Setting(
        {"n": "the smallest number"},
        nouns | _together(members),
        members,
        "consecutive even odd",
        whole=(meaning(whole),),
    )


def _count_word(members: Sequence[Node]) -> str:
    return ("one", "two", "three", "four", "five")[len(members) - 1]


def _together(members: Sequence[Node]) -> dict[str, Node]:
    squares = [tree.Power(member, tree.TWO) for member in members]
    nodes = {"sum": tree.add(*members), "product": tree.multiply(*members)}
    return {
        text.replace("M", _count_word(members)): node
        for name, node in (nodes | {"squares": tree.add(*squares)}).items()
        for text in PUZZLES["together"][name]
    }


def _puzzle(question: Question, setting: _Setting) -> Puzzle:
    conditions = question.find("positive|whole|natural number|integer|consecutive|even|odd")
    dropped = {match.places[0] for match in conditions} | places(question.said("puzzle_chatter"))
    ignored = set(map(stem, f"{PUZZLES['ignored']} {setting.ignored}".split())) | stems("polite")
    if setting.positive:  # A rectangle may be any one thing.
        dropped |= the_one_thing(question, places(question.find(*setting.nouns, *setting.asks)))
    kept = [
        token
        for place, token in enumerate(_reworded(question, setting))
        if place not in dropped and (token.stem not in ignored or token.amount)
    ]
    statements, asked = _statements(kept, setting)
    unread = question.where(*map(stem, PUZZLES["ignored"].split()), *stems("polite"))
    read = {*range(len(question.tokens))} - unread | places(question.find(*PUZZLES["framed"]))
    if any(len(tokens) > _LONGEST_SENTENCE for tokens in statements) or not statements:
        raise not_this_kind()
    equations = [equation for tokens in statements for equation in _translate(tokens, setting)]
    sentences = [(said, meaning(fact)) for said, fact in setting.facts.items()]
    sentences += [("", equation) for equation in equations]
    if len(sentences) != len(setting.letters):
        raise refusal("I need as many facts as there are unknown numbers.")
    letters = tuple((tree.Symbol(name), said) for name, said in setting.letters.items())
    integers = question.find("integer", "whole|natural number") and not setting.whole
    positive = setting.positive or setting.unit or question.find("positive|natural")
    ordered = len(setting.letters) == 2 and question.find("larger|greater|bigger|smaller|lesser ?")
    ordered = ordered or question.find("larger|greater|bigger|smaller|lesser number|angle|is")
    wanted = _wanted(asked, setting)
    order = [meaning("x - y")] if ordered and "y" in setting.letters else []
    return Puzzle(
        letters,
        tuple(sentences),
        wanted,
        tuple(setting.members) if integers else setting.whole,
        (*(setting.members if positive else ()), *order),
        _unit(question, setting, wanted),
        guesses=passed_over(question, read),
    )


def _reworded(question: Question, setting: _Setting) -> list[Token]:
    """Token for token, with a count such as the 3 of "3 consecutive numbers" as a word."""
    tokens = [word(t.text.lower()) if t.stem in ("A", "I") else t for t in question.tokens]
    counts = question.find(
        "# consecutive|number|integer|angle|positive|complementary|supplementary"
    )
    for match in counts:
        place = match.subject or 0
        if match.places[1] == place + 1 and question.amounts[place].value == len(setting.members):
            tokens[place] = word(_count_word(setting.members))
    return tokens


def _statements(tokens: list[Token], setting: _Setting) -> tuple[list[list[Token]], list[Token]]:
    """The sentences that state facts, and the words that follow "find"."""
    statements: list[list[Token]] = []
    asked: list[Token] | None = None
    for stop, group in groupby(tokens, key=lambda token: token.stem == "."):
        sentence = [] if stop else list(group)
        at = next((i for i, token in enumerate(sentence) if token.stem in ASKING), len(sentence))
        if at < len(sentence):
            if asked is not None:
                raise refusal("I can answer only one question at a time.")
            asked = sentence[at + 1 :]
            if any(token.amount for token in asked):
                asked, fact = _whose(asked, setting)
                statements.append(fact)
        statements.append(sentence[:at])
    statements = [_trimmed(s) for s in statements if _trimmed(s)]
    return _joined([_as_equation(s, setting) for s in statements]), _trimmed(asked or [])


def _whose(asked: list[Token], setting: _Setting) -> tuple[list[Token], list[Token]]:
    """ "Find two numbers whose sum is 9" and "what number plus 4 is 9" state their own facts."""
    for at, token in enumerate(asked):
        if token.stem in (stem("whose"), "with", "such"):
            return asked[:at], [t for t in asked[at + 1 :] if t.stem != stem("whose")]
    if asked[0].stem == "number" and len(setting.letters) == 1:
        return asked[:1], asked[1:] if asked[1].stem == "number" else asked
    raise not_this_kind()


def _as_equation(tokens: list[Token], setting: _Setting) -> list[Token]:
    """ "Two numbers add up to 9" and "two numbers have a sum of 9" say "sum is 9"."""
    count = _count_word(setting.members)
    for opening, said in PUZZLES["openings"].items():
        text = opening.replace("M", count)
        size = len(text.split())
        if says(text, tokens[:size]):
            tokens = [*map(word, said.split()), *tokens[size:]]
            break
    joined: list[Token] = []
    for token in tokens:
        is_a_total = joined and joined[-1].stem in stems("totals")
        if token.amount and is_a_total and setting.members[1:]:
            joined.append(word("is"))
        joined.append(token)
    return joined


def _joined(statements: list[list[Token]]) -> list[list[Token]]:
    """Sentences with no "is" of their own run on, as in "I double it. The answer is 8"."""
    merged: list[list[Token]] = []
    for tokens in filter(None, statements):
        if merged and tokens[0].stem in stems("running_on") and tokens[1:]:
            merged[-1] += [word(","), *tokens]
        else:
            merged.append(tokens)
    return [*map(_without_the_speaker, merged)]


def _without_the_speaker(tokens: list[Token]) -> list[Token]:
    followed = zip(tokens, [*tokens[1:], word("get")], strict=True)
    return [t for t, after in followed if t.stem not in ("i", "you") or after == word("get")]


def _trimmed(tokens: list[Token]) -> list[Token]:
    kept = [at for at, token in enumerate(tokens) if token.stem not in (",", "and", ":")]
    return tokens[kept[0] : kept[-1] + 1] if kept else []


def _translate(tokens: list[Token], setting: _Setting) -> list[tree.Relation]:
    """One equation, or two that are joined by "and"."""
    if found := _equation(tokens, setting):
        return [found]
    for at, token in enumerate(tokens):
        if token.stem in ("and", ",", "but") and len(setting.letters) > 1:
            halves = (_trimmed(tokens[:at]), _trimmed(tokens[at + 1 :]))
            both = [one for half in halves if (one := _equation(half, setting))]
            if len(both) == 2:
                return both
    raise refusal("I can't turn that sentence into an equation.")


def _equation(tokens: list[Token], setting: _Setting) -> tree.Relation | None:
    found = Translator(tokens, setting.nouns).equations()
    # "One" is a number, unless it has to be "one of them".
    count = max((len(tree.symbols(equation)) for equation in found), default=0)
    found = [equation for equation in found if count and len(tree.symbols(equation)) == count]
    if len(found) > 1 and len(setting.letters) > 1:
        found = [one for one in found if not _repeats_a_letter(one)] or found
    gaps = [tree.add(equation.left, tree.Negative(equation.right)) for equation in found]
    if not all(numeric.equivalent(gaps[0], gap) for gap in gaps[1:]):
        raise Unsolved("I can read that sentence in two ways. Try it in symbols.", understood=0.8)
    return found[0] if found else None


def _repeats_a_letter(equation: tree.Relation) -> bool:
    letters = [node for node in tree.walk(equation) if isinstance(node, tree.Symbol)]
    return len(letters) > len(set(letters))


def _wanted(asked: list[Token], setting: _Setting) -> tuple[Node, ...]:
    asked = [token for token in asked if token.stem not in stems("before_the_unknown")]
    count = _count_word(setting.members)
    if not asked or any(says(text, asked) for text in ("N", f"{count} N", "them|they|it|n|x")):
        return tuple(setting.members)
    for text, letters in setting.asks.items():
        if says(text, asked):
            return tuple(map(meaning, letters))
    wanted = []
    for link, group in groupby(asked, key=lambda token: token.stem == "and"):
        if not link:
            words = list(group)
            found = [node for text, node in setting.nouns.items() if says(text, words)]
            if len(found) != 1:
                raise refusal("I can't tell what is being asked for.")
            wanted += found
    return tuple(wanted)


def _unit(question: Question, setting: _Setting, wanted: tuple[Node, ...]) -> Unit | None:
    """The one unit of length or angle that all the numbers are in, or are the square of."""
    units = [a.unit for a in question.amounts.values() if a.unit and a.kind != "percent"]
    bases = {replace(part, power=1) for one in units for part in one.parts}
    if setting.unit:
        bases |= set(unit(setting.unit).parts)
    if len(bases) > 1 or (bases and not setting.positive and not setting.unit):
        raise refusal("I can't solve this one with those units in it.")
    areas = [isinstance(node, tree.Product) for node in wanted]
    if len(set(areas)) > 1:
        raise refusal("I can answer only one question at a time.")
    return Unit((replace(bases.pop(), power=1 + areas[0]),)) if bases else None
