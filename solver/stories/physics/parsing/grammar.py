"""Gives a physics question to the grammar of plain stories, saying which words are measures."""

from collections.abc import Iterator, Sequence

from solver.stories.grammar.clauses import parse
from solver.stories.grammar.lexicon import VERBS
from solver.stories.grammar.story import PlainStory
from solver.stories.physics.catalogue import Name, catalogue
from solver.stories.physics.parsing.givens import Given
from solver.stories.physics.parsing.goal import Goal
from solver.stories.physics.parsing.situation import denied_places
from solver.stories.physics.parsing.text import Text
from solver.stories.physics.phrases import Mention
from solver.stories.science.unit_grammar import unit

_ALSO_THINGS = {"mass", "masses", "weight", "load", "charge", "charges"}
_ARTICLES = ("a", "an", "the")
_MASS = unit("kg").dimension
_LOOSE_ENDS = {"by", "on", "between", "of"}


def parsed(
    text: Text, names: Sequence[Mention[Name]], goal: Goal, givens: Sequence[Given]
) -> PlainStory:
    denied = [range(place, place + 1) for place in denied_places(text)]
    idioms = [idiom.places for idiom in text.mentions("idioms")]
    terms = [*_named(text, names), *_symbols(text, goal), *idioms, *denied]
    masses = [g.place for g in givens if g.measure.unit.dimension == _MASS and not g.named]
    return parse([token.text for token in text.tokens], terms, masses)


def _named(text: Text, names: Sequence[Mention[Name]]) -> Iterator[range]:
    things: set[str] = set()
    for name in names:
        word, before, after = text.word(name.start), text.word(name.start - 1), text.word(name.end)
        is_measured = name.start - 1 in text.numbers and text.word(name.start - 2) in _ARTICLES
        is_recalled = word in things and before == "the" and after != "of"
        is_introduced = before == "a" and after not in ("of", "=")
        if " ".join(text.words[name.start : name.end]) in _ALSO_THINGS and (
            is_measured or is_recalled or is_introduced
        ):
            things.add(word)
        elif text.words[name.start : name.end] not in (["how", "much"], ["how", "many"]):
            yield range(name.start, name.end - (text.word(name.end - 1) in _LOOSE_ENDS))


def _symbols(text: Text, goal: Goal) -> Iterator[range]:
    """With the unit that is asked for. "A" and "I" are symbols only in a formula."""
    for place, token in enumerate(text.tokens):
        in_a_formula = "=" in (text.word(place - 1), text.word(place + 1))
        following = text.word(place + 1)
        is_a_label = token.text.isupper() and place + 1 not in text.numbers
        acts = following in VERBS and following != "is"
        is_a_word = len(token.text) == 1 and (text.words[place] in "ai" or is_a_label or acts)
        is_a_symbol = token.text in catalogue().symbols and not is_a_word
        is_asked = place in goal.places and (
            goal.end == goal.start + 1 or not goal.start <= place < goal.end
        )
        if token.kind == "word" and (in_a_formula or is_a_symbol or is_asked):
            yield range(place, place + 1)
