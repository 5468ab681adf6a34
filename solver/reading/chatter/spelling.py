"""Knows a task's word through a slip of the thumb or of spelling: "facotrise", "avarage"."""

import re
import tomllib
from functools import lru_cache
from pathlib import Path

from solver.english.stems import stem

WORDS = tomllib.loads(Path(__file__).with_name("words.toml").read_text("utf-8"))
_TARGETS = WORDS["often_misspelt"].split()
_SPELT_RIGHT = {
    stem(word) for key in ("often_misspelt", "look_alikes") for word in WORDS[key].split()
}
# The fewest letters of a word that can still be known: with two swapped, with one lost or gained,
# and with one wrong or by its sound alone.
_SWAPPED, _LOST, _WRONG = 4, 5, 6
_SOUNDS = [(r"c(?=[eiy])|z|t(?=i[aou])", "s"), (r"[aeiouy]+", "a"), (r"(.)\1+", r"\1"), ("a$", "")]


@lru_cache(maxsize=1024)
def meant(word: str) -> str:
    """The word itself, in small letters, unless it is nearly a word of a task."""
    word = word.lower()
    if len(word) < _SWAPPED or stem(word) in _SPELT_RIGHT:
        return word
    targets = [target for target in _TARGETS if target[0] == word[0]]
    tests = (_is_one_slip_from, _sounds_like)
    return next((target for test in tests for target in targets if test(word, target)), word)


def _is_one_slip_from(word: str, target: str) -> bool:
    same = next((at for at, letter in enumerate(word) if letter != target[at : at + 1]), len(word))
    typed, right = word[same:], target[same:]
    return (
        typed == right[1::-1] + right[2:]
        or (len(target) >= _LOST and (typed == right[1:] or typed[1:] == right))
        or (len(target) >= _WRONG and typed[1:] == right[1:])
        or word.replace("ee", "ea") == target
    )


def _sounds_like(word: str, target: str) -> bool:
    return min(len(word), len(target)) >= _WRONG and _sound(word) == _sound(target)


@lru_cache(maxsize=256)
def _sound(word: str) -> str:
    for pattern, plainer in _SOUNDS:
        word = re.sub(pattern, plainer, word)
    return word
