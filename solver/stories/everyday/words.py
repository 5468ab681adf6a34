"""The word lists of vocabulary.toml, and the stems by which words are compared."""

import tomllib
from functools import cache, lru_cache
from pathlib import Path

from solver.english.stems import stem as usual_stem
from solver.stories.grammar.lexicon import VERBS

VOCABULARY = tomllib.loads(Path(__file__).with_name("vocabulary.toml").read_text("utf-8"))
_KEPT_WHOLE = set(VOCABULARY["kept_whole"].split())


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    """The usual stem, but for labels such as AB and the words that must stay as they are."""
    if len(word) <= 2 and word.isupper():
        return word
    word = word.lower().removesuffix("'s")
    return word if word in _KEPT_WHOLE else usual_stem(word)


def lemma(word: str) -> str:
    """A stem that irregular forms share too, such as "bought" and "buys"."""
    word = VERBS[word.lower()].base if word.lower() in VERBS else word.lower()
    return _same_words().get(stem(word), stem(word))


@cache
def _same_words() -> dict[str, str]:
    groups = [[*map(stem, forms.split())] for forms in VOCABULARY["same_word"]]
    return {form: group[0] for group in groups for form in group}


@cache
def stems(name: str) -> frozenset[str]:
    """One of the vocabulary's lists of single words."""
    return frozenset(map(stem, VOCABULARY[name].split()))
