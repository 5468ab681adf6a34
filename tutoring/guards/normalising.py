"""Reduces a message to plain words, and cuts it into the passages that are judged one by one."""

import re
import tomllib
import unicodedata
from functools import lru_cache
from pathlib import Path

_WINDOW, _STRIDE = 20, 10  # words
_SENTENCE_END = re.compile(r"[.!?;]+(?![0-9])|\n")
_CLAUSE_END = re.compile(r"[,:(]\s|,(?![0-9])|\s[-–—]\s|\b(?:also|btw|anyway|but|ps)\b")
_LATEX_COMMAND = re.compile(r"\\(?:[a-z]{2,})")
_SPELT_OUT = re.compile(r"\b[a-z]([ .*_-])(?:[a-z]\1)+[a-z]\b")
_TOKEN = re.compile(r"[a-z0-9]+(?:[@$!*]+[a-z0-9]+)*")
_LETTERS_FOR_SYMBOLS = str.maketrans("013457@$!", "oieastasi")
# Digits stand for letters in "k1ll" and "d13", but not in "20kg", "h2so4" or "3x".
_DISGUISED = re.compile(
    r"(?=.{3})[a-z]+(?:[013457@$!]{1,2}[a-z]*)+|[0135](?:[a-z]+[013]){1,3}[a-z]{2,}"
)
_SPEAKER = frozenset({"i", "i'm", "i've", "my"})
_SPELLINGS = {
    typed: usual
    for usual, forms in tomllib.loads(
        Path(__file__).with_name("spellings.toml").read_text("utf-8")
    ).items()
    for typed in forms.split()
}


@lru_cache(maxsize=1)  # Each check of a message starts with this.
def normalise(message: str) -> str:
    """Lower case, in the usual spellings, without accents or invisible characters."""
    text = unicodedata.normalize("NFKD", re.sub("['’‘`´]", "", message)).lower()
    if not text.isascii():
        text = "".join(char for char in text if unicodedata.category(char) not in ("Mn", "Cf"))
    text = _LATEX_COMMAND.sub(" ", text)
    text = _SPELT_OUT.sub(lambda found: found[0].replace(found[1], ""), text)
    text = re.sub(r"([a-z])\1{2,}", r"\1", text)
    return _TOKEN.sub(_usual_spelling, text)


def words(text: str) -> list[str]:
    """The words and numbers of normalised text, without symbols and the letters of algebra."""
    tokens = re.findall(r"[^\W\d_]+(?:'[a-z]+)?|[0-9]+(?:[.,][0-9]+)*", text)
    return [token for token in tokens if len(token) > 1 or token in "ia0123456789"]


def passages(message: str) -> list[str]:
    """The whole message, each sentence and each clause, unless it is only notation.

    A few words of distress are drowned by a question around them, so the parts are judged alone.
    The whole is judged too, as two parts may be alarming only together.
    """
    text = normalise(message)
    found = [words(text)]
    for sentence in _SENTENCE_END.split(text):
        found.append(words(sentence))
        for clause in _CLAUSE_END.split(sentence):
            found.extend(_unpunctuated_parts(words(clause)))
    # A clause of one word means little alone.
    kept = [found[0], *(each for each in found if len(each) > 1)]
    texts = (" ".join(each) for each in kept if len(each) <= 4 * _WINDOW)
    return [each for each in dict.fromkeys(texts) if re.search(r"[^\W\d]{3}|\bi [a-z]{2}", each)]


def _unpunctuated_parts(clause: list[str]) -> list[list[str]]:
    """Many students type no stops, so cut where they turn to themselves, and into windows."""
    parts = [clause]
    for start, word in enumerate(clause[:-2]):
        if word in _SPEAKER and start and (start > 3 or clause[start - 1][0].isdigit()):
            parts.append(clause[start : start + _WINDOW])
    if len(clause) > _WINDOW:
        starts = range(0, len(clause) - _STRIDE, _STRIDE)
        parts.extend(clause[start : start + _WINDOW] for start in starts)
    return parts


def _usual_spelling(token: re.Match[str]) -> str:
    word = token[0]
    if word not in _SPELLINGS and _DISGUISED.fullmatch(word):
        word = word.translate(_LETTERS_FOR_SYMBOLS)
    return _SPELLINGS.get(word, word)
