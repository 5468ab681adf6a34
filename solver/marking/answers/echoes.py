"""Answers that lean on the question's own wording, and are whole only when read beside it."""

import re

_VALUE = r"-?[0-9]+(?:[./][0-9]+)?"
_CONSTANT = re.compile(rf"([A-Za-z]) ?= ?({_VALUE})")
_CONSTANTS = re.compile(rf"(?:{_CONSTANT.pattern}(?:,? and |[,;]? ?)){{1,5}}")
_FORM = re.compile(r"\bform (?:\$([^$]+)\$|((?:(?! [a-z]{3})[^,?])+?)(?=[,?]|\.?$|\. | [a-z]{3}))")
_LETTER = re.compile(r"\\?(?:[A-Za-z]{3,}|ln|pi)|([A-Za-z])")
_GAP = re.compile(r"\\frac\{\\square\}\{([0-9]+)\}")
_OF_AREA = re.compile(r" ?(?:(?:square|sq\.?) units?|units?(?:\^2|²| squared))$", re.IGNORECASE)
_REMAINDER = re.compile(r"^(?:the )?remainder(?: is| of|:)? (?=-?[0-9])", re.IGNORECASE)
_RATE = re.compile(r" (?:per|an?) ((?:100 ?)?[a-z]+)$| each$", re.IGNORECASE)


def in_full(given: str, expected: str, question: str) -> str:
    """The answer as the key would have it: a form filled in, or a value without its echo."""
    if form := _filled_in(given, expected, question):
        return form
    if re.fullmatch(r"[£$€][0-9.]+|[0-9.]+%", expected):
        return _without_rate(given, question)
    if not re.fullmatch(_VALUE, expected):
        return given
    if (gap := _GAP.search(question)) and (top := re.fullmatch(rf"([0-9]+) ?/ ?{gap[1]}", given)):
        return top[1]
    if "the remainder" in question:
        return _REMAINDER.sub("", given)
    return _OF_AREA.sub("", given) if re.search(r"\barea\b", question) else given


def gives_only_constants(given: str, expected: str) -> bool:
    """As "A = 2, B = 1" does for an expression that has neither letter."""
    names = set(_constants(given))
    is_expression = _letters(expected) and not re.search("[=,]", expected)
    return bool(len(names) > 1 and is_expression and not names & _letters(expected))


def _constants(given: str) -> dict[str, str]:
    pairs = _CONSTANT.findall(given) if _CONSTANTS.fullmatch(given) else []
    return dict(pairs) if len(dict(pairs)) == len(pairs) else {}


def _letters(maths: str) -> set[str]:
    return set(filter(None, _LETTER.findall(maths)))


def _filled_in(given: str, expected: str, question: str) -> str | None:
    """(x + 7)^2 - 44, from "a = 7, b = -44" and "in the form (x + a)^2 + b"."""
    if not ((values := _constants(given)) and (found := _FORM.search(question))):
        return None
    form = found[1] or found[2]
    if not re.search(r"[(^+√]|sqrt|log|[a-z] [-+] ", expected):
        return None  # the key is the constants themselves, or one of them
    if set(values) != _letters(form) - _letters(expected):
        return None

    def value(letter: re.Match[str]) -> str:
        number = values.get(letter[0], letter[0])
        is_clear = number.isdigit() and not re.search(r"[\w)]$", form[: letter.start()])
        return number if is_clear or letter[0] not in values else f"({number})"

    filled = re.sub(r"\+ \(-([0-9.]+)\)", r"- \1", _LETTER.sub(value, form))
    return re.sub(r"(?<![\w./{])1(?=[a-z(√\\])", "", filled)


def _without_rate(given: str, question: str) -> str:
    """Only the rate that the question's last sentence asks for, as in "3% per year"."""
    if not (rate := _RATE.search(given)):
        return given
    asks = question.rpartition(". ")[2].lower()
    thing = " ?".join((rate[1] or "").lower().replace(" ", ""))
    wanted = rf"\b(?:per|one|each|cost of) {thing}\b" if thing else r"\b(?:cost per|one|each) [a-z]"
    return given[: rate.start()] if re.search(wanted, re.sub(r"\s", " ", asks)) else given
