"""Reads how a question wants its answer given: the unit, the form and the accuracy."""

import re
from dataclasses import dataclass, replace
from enum import StrEnum

from solver.maths.rounding import PRECISION, Rounding, rounding_asked
from solver.reading.source import Source


class Notation(StrEnum):
    FRACTION = "as a fraction"
    MIXED = "as a mixed number"
    DECIMAL = "as a decimal"
    PERCENT = "as a percentage"
    STANDARD = "in standard form"
    WHOLE = "as a whole number"
    EXACT = "exactly"


@dataclass(frozen=True)
class Presentation:
    rounding: Rounding | None = None
    unit: str = ""  # as it was typed
    notation: Notation | None = None

    def __str__(self) -> str:
        said = (self.unit and f"in {self.unit}", self.notation, self.rounding)
        return ", ".join(str(each) for each in said if each)


_SIMPLEST = r"in (?:its |their |the )?(?:simplest form|lowest terms)"
_NOTATIONS = {
    Notation.FRACTION: r"as (?:an? )?(?:single |simplified |exact |improper |reduced )*fractions?"
    rf"(?: {_SIMPLEST})?",
    Notation.MIXED: rf"as (?:a )?mixed (?:number|fraction)s?(?: {_SIMPLEST})?",
    Notation.DECIMAL: r"as (?:an? )?(?:decimal|ordinary number)s?(?: number)?(?! place)",
    Notation.WHOLE: r"as (?:a whole number|an integer)",
    Notation.PERCENT: r"as (?:a )?percent(?:age)?s?",
    Notation.STANDARD: r"in (?:standard (?:index )?form|scientific notation)",
    Notation.EXACT: rf"{_SIMPLEST}|in (?:(?:simplified |simplest )?(?:exact|surd|radical) )+form"
    r"|as (?:an? )?(?:exact (?:value|number)|(?:simplified )?surd)s?|in terms of (?:π|pi)|exactly",
}
_UNIT = (
    r"(?:(?:square|cubic) )?[A-Za-zμΩ°£$€₹]+(?:\^?-?[123]|[⁻¹²³]+)?"
    r"(?:(?: ?/ ?| per |·| (?=[A-Za-z]{1,3}(?:⁻|\^?-[123])))[A-Za-z°]+(?:\^?-?[123]|[⁻¹²³]+)?){0,2}"
    r"(?: squared| cubed| celsius)?"
)
_TO = r"(?:(?:correct|rounded|accurate|round(?: off)?) )?(?:(?:up )?to )?"
_ITEMS: dict[str, re.Pattern[str]] = {
    "rounding": re.compile(rf"{_TO}(?x:{PRECISION.pattern})", re.IGNORECASE),
    "nearest": re.compile(rf"{_TO}(?:the )?nearest (?:whole )?(?P<unit>{_UNIT})", re.IGNORECASE),
    **{notation: re.compile(pattern, re.IGNORECASE) for notation, pattern in _NOTATIONS.items()},
    "its unit": re.compile(r"(?:(?:give|state|include|with) )(?:the|a|its) (?:\w+ )?units?", re.I),
    "unit": re.compile(rf"in (?P<unit>{_UNIT})", re.IGNORECASE),
}
_LEAD = re.compile(
    r"(?:please )?(?:(?:giv(?:e|ing)|writ(?:e|ing)|leav(?:e|ing)|express(?:ing)?|stat(?:e|ing)"
    r"|round(?:ing)?(?: off)?|put) (?:(?:your|the|each|all|both|ur) )*(?:final )?"
    r"(?:answers?|solutions?|results?|values?|it)|answers?|round|leave),? ",
    re.IGNORECASE,
)
_BETWEEN = re.compile(r"[ ,.()]*(?:and )?")
_START = re.compile(r"(?:[.?]\s+|\n|,? \(?|, and )(?=[A-Za-z0-9])")
_ASIDE = re.compile(r"\b(?:find|calculate|work out|determine)(,[^,]+,)", re.IGNORECASE)
# Here an accuracy or a unit describes the data, or is the task itself.
_PART_OF_THE_TASK = re.compile(r"\b(?:bounds?|error|possible|truncat\w+|estimate)\b", re.I)
_AFTER_A_MEASUREMENT = re.compile(r"\b(?:is|are|was|were|measured|given|each|both|all),?$|=[^=,]*$")
_ASKS = re.compile(r"\b(?:find|calculate|work out|what|whats|how|solve|evaluate)\b", re.IGNORECASE)
# "Correct up to 2 places" is to the nearest, and "rounded up to 2 places" may not be.
ROUNDED_UP = re.compile(r"\bround\w* (?:\w+ ){0,3}up\b", re.IGNORECASE)
_HUNDREDTHS = {"penny": "pounds", "cent": "dollars", "paisa": "rupees"}
_LONGEST = 160


def without_presentation(source: Source) -> tuple[Source, Presentation] | None:
    """None unless the question closes with such words, or has them as in "Find, in cm, the"."""
    text, wanted = source.text, Presentation()
    if ROUNDED_UP.search(text):
        return None
    if (aside := _ASIDE.search(text)) and (read := _items(aside[1].strip(", "), wanted)):
        source, wanted = source.replace(*aside.span(1)), read
    end = len(re.sub(r" Take π = [0-9./]+$", "", source.text))
    for start in _START.finditer(source.text, max(end - _LONGEST, 0), end):
        before, words = source.text[: start.start()], source.text[start.end() : end]
        if not _LEAD.match(words) and (not _opens_an_item(words) or _describes_the_data(before)):
            continue
        if (read := _items(words, wanted)) and not (read.rounding and PRECISION.search(before)):
            stop = start[0][0] if start[0][0] in ".?" else "?" if "?" in words else "."
            return source.replace(start.start(), end, stop), read
    return (source, wanted) if source.text != text else None


def _opens_an_item(words: str) -> bool:
    return any(item.match(words) for item in _ITEMS.values())


def _describes_the_data(before: str) -> bool:
    """As in "Find the area when the side is 4.5 cm to 1 d.p."."""
    asked = _ASKS.split(before)[-1]
    is_measured = _AFTER_A_MEASUREMENT.search(asked) and re.search(
        r"\b(?:correct|measured)", before
    )
    return bool(_PART_OF_THE_TASK.search(before) or is_measured)


def _items(words: str, wanted: Presentation) -> Presentation | None:
    """None unless every word is used, and nothing is asked for in two ways."""
    at, seen = 0, {"rounding"} if wanted.rounding else set()
    while at < len(words.rstrip(" .?!)")):
        at = lead.end() if (lead := _LEAD.match(words, at)) else at
        matches = ((kind, item.match(words, at)) for kind, item in _ITEMS.items())
        kind, found = next(((kind, found) for kind, found in matches if found), ("", None))
        slot = "notation" if kind in _NOTATIONS else "rounding" if kind == "nearest" else kind
        if not found or slot in seen or not (changed := _with_item(wanted, kind, found)):
            return None
        wanted, at = changed, found.end()
        at += len(gap[0]) if (gap := _BETWEEN.match(words, at)) else 0
        seen.add(slot)
    return wanted if seen else None


def _with_item(wanted: Presentation, kind: str, found: re.Match[str]) -> Presentation | None:
    unit = found.groupdict().get("unit") or ""
    match kind:
        case "rounding":
            wanted = replace(wanted, rounding=rounding_asked(found[0]))
            unit = "degrees" if found[0].endswith("degree") else ""
        case "nearest":
            wanted = replace(wanted, rounding=Rounding(2 if unit in _HUNDREDTHS else 0))
            unit = _HUNDREDTHS.get(unit, unit)
        case Notation():
            wanted = replace(wanted, notation=kind)
    if unit and wanted.unit and unit.rstrip("s") != wanted.unit.rstrip("s"):
        return None
    return replace(wanted, unit=wanted.unit or unit)
