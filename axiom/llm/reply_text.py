"""Turns what a model sent into what a reader may see."""

import re

_OPENING, _CLOSING = "<think>", "</think>"
# gpt-oss cites as 【1】 or 【1†L3-L5】, whatever it is asked.
_WIDE_CITATION = re.compile(r"【\s*([0-9]+(?:, ?[0-9]+)*)[^【】]{0,40}】")


def visible(text: str) -> str:
    """Without the model's thinking, and with citations as [1]. The text may be unfinished.

    Some chat templates open the thinking themselves, so that only its closing tag is sent.
    """
    text = text.rpartition(_CLOSING)[2].partition(_OPENING)[0].lstrip()
    return "" if _OPENING.startswith(text) else _WIDE_CITATION.sub(r"[\1]", text)
