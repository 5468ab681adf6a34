"""Asks that have no answer, whichever reader finds a value that is near to them."""

import re

from solver.errors import Mismatch

_STATISTICS = "mean|mode|range|probability"
_SIZES = "area|surface area|volume"
# A property, and the things that do not have it.
_LACKING = {
    "coordinates": "gradient|slope|distance|length|magnitude|angle|perimeter|radius"
    f"|{_SIZES}|probability",
    "components": f"distance|length|magnitude|angle|{_SIZES}|{_STATISTICS}",
    "length|height|width": f"gradient|midpoint|angle|{_SIZES}|{_STATISTICS}",
    "mass|weight|price|cost|rate": _STATISTICS,
    "area|volume": "gradient|midpoint|perimeter|circumference|radius|diameter|height",
    "volume": "base|face|cross[- ]section|area|surface area",
}
_SENSELESS = [
    re.compile(
        rf"\b(?:find|calculate|work out|what is|what are|what's) the ({names}) of (?:the |its )?"
        rf"({things})(?= of | between |(?-i: [A-Z]{{1,3}}\b)|[.?]|$)",
        re.IGNORECASE,
    )
    for names, things in _LACKING.items()
]
_KINDS_OF_DATA = (
    r"heights?|tall|high|lengths?|long|[0-9] ?[cm]?m",
    r"weights?|weigh(?:s|ed|ing)?|mass(?:es)?|heavy|[0-9] ?k?g",
    r"ages?|aged|old|years",
)
_KINDS_OF_AMOUNT = (
    r"prices?|costs?|salary|worth|pa(?:y|ys|id)|buys?|bought|s(?:ells?|old)|sale|[£$€₹] ?[0-9]+",
    r"population|people|inhabitants|residents",
)
_CHANGED = re.compile(r"\b(?:new|original|final) ([a-z]+)[.?]?\s*$", re.IGNORECASE)
_AVERAGE = re.compile(r"\b(?:mean|average|median|modal) ([a-z]+)[.?]?\s*$", re.IGNORECASE)


def require_sense(question: str) -> None:
    for pattern in _SENSELESS:
        if found := pattern.search(question):
            raise Mismatch(f"The {found[2]} has no {found[1]}. Which do you want to find?")
    for ask, kinds in ((_AVERAGE, _KINDS_OF_DATA), (_CHANGED, _KINDS_OF_AMOUNT)):
        if asked := ask.search(question):
            wanted, told = (
                _kinds_in(text, kinds) for text in (asked[1], question[: asked.start()])
            )
            if wanted and told and not wanted & told:
                raise Mismatch(f"The numbers that are given say nothing about “{asked[1]}”.")


def _kinds_in(text: str, kinds: tuple[str, ...]) -> set[str]:
    return {kind for kind in kinds if re.search(rf"(?i)(?<![a-z])(?:{kind})\b", text)}
