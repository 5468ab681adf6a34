"""Answers that can be read in two ways, such as 2,5 and 4e-4."""

import re
from decimal import Decimal

_COMMA = re.compile(r"(?<=[0-9])(?:,|\{,\})(?=[0-9])")
_SURELY_DECIMAL = re.compile(r"(?<![0-9.,])0,[0-9]+(?![0-9]*[,)\]}])|[0-9],[0-9].*;|;.*[0-9],[0-9]")
_TWO_COMMAS = re.compile(r"[0-9],[0-9]+[,.][0-9]|\.[0-9]+,[0-9]")
_GROUPED = re.compile(
    r"(?<![0-9.,])(?:[0-9]{1,3}(?:\.[0-9]{3})+(?=,[0-9])|[0-9]{1,3}(?:\.[0-9]{3}){2,}"
    r"|[0-9]{1,3}(?:'[0-9]{3})+|[0-9]{1,2}(?:,[0-9]{2})+,[0-9]{3})(?![0-9])"
)
_ROUND_THOUSANDS = re.compile(r"(?<![0-9.])[1-9][0-9]{0,2},[0-9]{2}0(?![0-9])")
_LONE_COMMA = re.compile(
    r"([(\[{] ?-?[0-9]+,[0-9]+ ?[)\]}](?! ?[-+*/×^=]))"
    r"|(?<![0-9.,])(?:0,[0-9]+|[0-9]+,(?![0-9]{3}(?![0-9]))[0-9]+)(?![0-9]|[.,][0-9])"
)
_LAST_RECURS = re.compile(r"(?<=[0-9])([0-9]) (?:recurring|repeating)")
_CUT_SHORT = re.compile(r"([0-9]+\.([0-9]{2,20})) ?(?:\.{3}|…)")
# Values are kept apart in some other way, or the comma is inside a sum.
_NO_LIST = re.compile(r"\bor\b|\band\b|;|=.*=|,[0-9]+[a-z(]|-0,")
_EULER = re.compile(r"(?<=[0-9])e(?=[-+][0-9])")
_SLASH_THEN_LETTER = re.compile(r"/([0-9]+[a-zπ](?:\^[0-9])?)(?![a-z(])")
_LOOSE_POWER = re.compile(r"\^(-?[0-9]+/[0-9]+|-?[0-9]+[a-df-z](?![a-z]))")
_RAISED_POINT = re.compile(r"(?<=[0-9])·(?=[0-9])")


def with_decimal_points(text: str) -> str:
    return text if _TWO_COMMAS.search(text) else _COMMA.sub(".", text)


def usual_reading(text: str, other: str) -> str:
    """`other` is the answer that it is compared with."""
    text = _GROUPED.sub(lambda number: re.sub("[.,']", "", number[0]), text)
    is_one_value = not re.search(r"[,;]|\bor\b|\band\b|±|\\pm", other + re.sub(_COMMA, "", text))
    is_thousands = re.search(r"[1-9][0-9]{0,2}(?:,|\{,\})[0-9]{3}(?![0-9])", text)
    in_brackets = re.match(r"\\?[(\[{][^()]*[)\]}]$", text)
    is_decimal = is_one_value and not (is_thousands or in_brackets)
    if is_decimal or (is_one_value and _SURELY_DECIMAL.search(text)) or ";" in text:
        return with_decimal_points(text)
    return text


def in_working(working: str, has_one_answer: bool) -> str:
    """With points for the commas that are not those of thousands, of a list or of a point."""

    def with_point(found: re.Match[str]) -> str:
        return found[0] if found[1] else found[0].replace(",", ".")

    return "\n".join(
        _LONE_COMMA.sub(with_point, line) if has_one_answer or _NO_LIST.search(line) else line
        for line in working.splitlines()
    )


def with_euler(text: str) -> str:
    """Takes the e of 4e-4 for Euler's number."""
    return _EULER.sub(" e ", text)


def likely_readings(text: str) -> list[str]:
    """If one of these is the key, that is what was meant."""
    readings = [with_euler(text)]
    if not _ROUND_THOUSANDS.search(text) and not re.fullmatch(r"[(\[{][^,]*,[^,]*[)\]}]", text):
        readings.append(with_decimal_points(text))
    readings.append(_LAST_RECURS.sub(r"\\overline{\1}", text))
    if cut := _CUT_SHORT.fullmatch(text):  # 2.6457… is not rounded
        readings.append(str(Decimal(cut[1]) + Decimal(10) ** -len(cut[2])))
    if ";" in text:  # [1,5; 4] is an interval, though [1; 4] may be a column
        readings.append(with_decimal_points(text).replace(";", ", "))
    return [each for each in readings if each != text]


def possible_readings(text: str) -> list[str]:
    """If one of these is the key, we cannot tell what was meant."""
    readings = [
        with_decimal_points(text) if _ROUND_THOUSANDS.search(text) else text,
        _SLASH_THEN_LETTER.sub(r"/(\1)", text),
        _RAISED_POINT.sub(".", text),
        re.sub(r"(?<=[0-9] )calories", "kcal", text),  # as on a food label
    ]
    return [each for each in readings if each != text]


def with_whole_powers(text: str) -> list[str]:
    """x^-1/2 and e^5x with brackets round their powers: all of them, or only the first or last."""
    if not (powers := list(_LOOSE_POWER.finditer(text))):
        return []
    alone = (f"{text[: p.start()]}^({p[1]}){text[p.end() :]}" for p in (powers[0], powers[-1]))
    return list(dict.fromkeys([_LOOSE_POWER.sub(r"^(\1)", text), *alone]))
