"""What a question measures and what it asks for: a distance and a time, say, and then a speed.

A story's nouns can drown its few telling words, but its units stay the same. They are matched as
text, so that a web process need not load the solver's units.
"""

import re

_UNITS = {
    "acceleration": r"m/s(?:²|\^2)",
    "speed": r"k?m/[sh]r?|[mk]ph|(?:miles|(?:kilo)?met(?:re|er)s|km) (?:per|an?) (?:hour|second)",
    "density": r"k?g/c?m(?:³|\^?3)",
    "volume": r"[cd]?m(?:³|\^?3)|ml|lit(?:re|er)s?",
    "area": r"[cmk]?m(?:²|\^?2)",
    "length": r"[cmk]?m|miles?|(?:kilo|centi)?met(?:re|er)s?|feet|yards",
    "time": r"s|h|hrs?|hours?|min(?:ute)?s?|sec(?:ond)?s?",
    "mass": r"k?g|(?:kilo)?grams?",
    "force": r"k?N|newtons?",
    "energy": r"k?J|joules?",
    "power": r"k?W|watts?",
    "voltage": r"V|volts?",
    "current": r"m?A|amps?",
    "resistance": r"Ω|ohms?",
}
_ASKED = {
    "speed": "speed|velocity|fast|quick(?:ly)?",
    "length": "distance|far",
    "time": "time|long|seconds|minutes|hours",
    "density": "density|dense",
    "mass": "mass|heavy",
    "voltage": "voltage|potential difference",
    "energy": "energy|work done",
}
_GIVEN = re.compile(
    rf"[0-9½¼¾] ?(?:{'|'.join(f'(?P<{kind}>{units})' for kind, units in _UNITS.items())})(?![\w/])"
)
_WANTED = re.compile(
    r"\b(?:how|what|whats|find|calculate|work out)\b[^.?0-9]*?\b"
    rf"(?:{'|'.join(f'(?P<{kind}>{_ASKED.get(kind, kind)})' for kind in _UNITS)})\b",
    re.IGNORECASE,
)

Measured = tuple[frozenset[str | None], str | None]


def measured_in(text: str) -> Measured | None:
    """Nothing, unless two kinds of thing are given and a third is asked for."""
    given = frozenset(each.lastgroup for each in _GIVEN.finditer(text))
    if len(given) < 2 or not (wanted := _WANTED.search(text)) or wanted.lastgroup in given:
        return None
    return given, wanted.lastgroup
