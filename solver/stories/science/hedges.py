"""Small words and signs that every reader passes over, in the places where they change a story.

"Over" is harmless in "over 5 s", but "at over 5 m/s" gives no speed. A reader calls this once it
has a reading, so that the reason is given only for a question that would have been answered.
"""

import re

from solver.errors import Mismatch
from solver.stories.science.prose import plain

_VALUE = r"[-+]?[$£€]?\.?[0-9]"
_GOVERNING = "an?|at|by|of|to|for|with|in|from"
_NO_EXACT_VALUE = "gives no exact value, so there is no exact answer"
_HEDGES = [
    (re.compile(pattern, re.IGNORECASE), reason)
    for pattern, reason in [
        (rf"(?:(?<![-=<])[<>](?!=>)=?|[≤≥≠±]) ?{_VALUE}[0-9.]*", _NO_EXACT_VALUE),
        (rf"\b(?:{_GOVERNING}) (?:over|under|above|below) {_VALUE}[0-9.]*", _NO_EXACT_VALUE),
        (rf"\b(?:is|are|was|were|costs?|weighs?|=) over {_VALUE}[0-9.]*", _NO_EXACT_VALUE),
        (rf"\b(?:costs?|weighs?) (?:under|from) {_VALUE}[0-9.]*", _NO_EXACT_VALUE),
        (r"√ ?[0-9.]+", "must be worked out first. Give it as a decimal"),
        (r"\bthe (?:units?|sign) of (?!(?:the )?(?:answer|result))\w+", "is not a value to find"),
        (r"\b([a-z]{4,}) (?:on|of) (?:the|its|that) \1\b", "takes a step that I can't follow"),
    ]
]


def require_no_hedge(question: str) -> None:
    text = plain(question)
    for pattern, reason in _HEDGES:
        if found := pattern.search(text):
            raise Mismatch(f"“{found[0]}” {reason}.")
