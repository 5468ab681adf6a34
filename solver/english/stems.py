"""Strips the endings of plurals and tenses, so that two forms of a word compare equal."""

from functools import lru_cache

_ONLY_LOOK_INFLECTED = {"always", "does", "goes", "news", "series", "this", "yours"}
_DOUBLED_BEFORE_AN_ENDING = ("bb", "gg", "mm", "nn", "pp", "tt", "travell")


@lru_cache(maxsize=8192)
def stem(word: str) -> str:
    """The same for "increase", "increases" and "increasing". It need not itself be a word."""
    word = word.lower().removesuffix("'s")
    if word in _ONLY_LOOK_INFLECTED or len(word) <= 3:
        return word
    if word.endswith(("ies", "ied")) and len(word) > 4:
        return word[:-3] + "y"
    if word.endswith("s") and not word.endswith(("ss", "us")):
        word = word[:-1]
    for ending in ("ing", "ed"):
        if word.endswith(ending) and len(root := word.removesuffix(ending)) >= 3:
            return root[:-1] if root.endswith(_DOUBLED_BEFORE_AN_ENDING) else root
    return word.removesuffix("e") if len(word) > 3 else word
