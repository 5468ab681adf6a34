"""Compares times of day, which look like ratios."""

import re
from dataclasses import dataclass

from solver.marking.verdicts import RIGHT, UNSURE, Outcome, wrong

_HALF_DAY = 12 * 3600
_HALF = r"(?: ?(?P<half>[ap])\.? ?m\.?| in the (?P<spoken>[mae])(?:orning|fternoon|vening))?"
_DIGITAL = re.compile(
    r"(?P<hour>[01]?[0-9]|2[0-4])"
    r"(?:[:.h ]?(?P<minute>[0-5][0-9])(?::(?P<second>[0-5][0-9]))?)?"
    rf"(?: ?o'? ?clock)?{_HALF}"
)
_SPOKEN = re.compile(
    r"(?:a )?(?P<minute>half|quarter|[0-9]{1,2})(?: minutes?)? (?P<way>past|after|to) "
    rf"(?P<hour>1[0-2]|[1-9]){_HALF}"
)
_TWO_DIGIT_HOUR = re.compile(r"1[0-2](?:[:.h ]?[0-9]{2})+")
_NAMED = {"noon": "12 pm", "midday": "12 pm", "12 noon": "12 pm", "midnight": "12 am"}
_MINUTES = {"half": 30, "quarter": 15}
_PLAINLY_A_TIME = re.compile(r"[ap]\.? ?m|clock|past|quarter|noon|mid|ing$|:00|\b0[0-9]|:.*:0")
_CLOCK_ASKED = re.compile(r"(?:12|24|twelve|twenty.four)[- ]?h(?:ou)?r|\ba\.?m\.? or p\.?m", re.I)
_ABOUT_TIMES = re.compile(r"\b(?:time|when|clock|hours?|minutes?|how long)\b", re.IGNORECASE)
_ABOUT_RATIOS = re.compile(r"\bratio|scale|odds|proportion|simpl", re.IGNORECASE)


@dataclass(frozen=True)
class _Time:
    seconds: int  # since midnight
    knows_half: bool  # 4:00 may be in the morning or the afternoon


def compare_times(given: str, expected: str, question: str) -> Outcome | None:
    """None unless these are times."""
    texts = given.lower().removeprefix("at "), expected.lower().removeprefix("at ")
    mine, key = map(_time, texts)
    if not key or _ABOUT_RATIOS.search(question):
        return None
    if not mine:
        if ":" not in expected or not re.fullmatch(r"[0-9.]+(?: ?: ?[0-9.]+)+", given):
            return None
        return _if_not_a_ratio(*texts, question)
    is_plain = any(_PLAINLY_A_TIME.search(text) and not _is_number(text) for text in texts)
    if not (is_plain or ":" in expected):
        return None
    if mine.seconds == key.seconds and mine.knows_half == key.knows_half:
        return _on_the_clock_asked_for(*texts, question)
    if (mine.seconds - key.seconds) % _HALF_DAY == 0:
        if mine.knows_half and key.knows_half:
            return wrong()
        # 4:00 would be 04:00 on the 24-hour clock, but 12:00 may be on it already.
        is_open = not (key.knows_half or (mine.knows_half and _TWO_DIGIT_HOUR.fullmatch(texts[1])))
        if mine.seconds == key.seconds or is_open:
            return _on_the_clock_asked_for(*texts, question)
        return wrong() if _CLOCK_ASKED.search(question) else UNSURE
    if _is_number(texts[0]) or _is_number(texts[1]):  # 2:30 may be 2.5 hours
        return UNSURE
    return wrong() if is_plain else _if_not_a_ratio(*texts, question)


def _if_not_a_ratio(given: str, expected: str, question: str) -> Outcome:
    """Unless the question tells, 10:20 and 5:10 may be one ratio."""
    is_time = _ABOUT_TIMES.search(question) or _PLAINLY_A_TIME.search(expected)
    return UNSURE if not is_time and _in_proportion(given, expected) else wrong()


def _on_the_clock_asked_for(given: str, expected: str, question: str) -> Outcome:
    mine, key = (bool(re.fullmatch(r"[0-9:.h ]+", text)) for text in (given, expected))
    return wrong("form") if _CLOCK_ASKED.search(question) and mine != key else RIGHT


def _is_number(text: str) -> bool:
    return bool(re.fullmatch(r"[0-9. ]+", text))


def _in_proportion(*texts: str) -> bool:
    ones, others = ([float(n) for n in re.findall(r"[0-9]+(?:\.[0-9]+)?", text)] for text in texts)
    pairs = zip(ones, others, strict=False)
    return all(one * others[0] == other * ones[0] for one, other in pairs)


def _time(text: str) -> _Time | None:
    text = _NAMED.get(text, text)
    if not (found := _DIGITAL.fullmatch(text) or _SPOKEN.fullmatch(text)):
        return None
    parts = found.groupdict("")
    hour, minute = int(parts["hour"]), _MINUTES.get(parts["minute"]) or int(parts["minute"] or 0)
    if parts.get("way") == "to":
        if parts["minute"].isdigit() and "minute" not in text and minute % 5:
            return None  # 2 to 3 is a ratio
        minute = -minute
    half = parts["half"] or {"m": "a", "a": "p", "e": "p"}.get(parts["spoken"])
    if half and hour <= 12:
        hour = hour % 12 + 12 * (half == "p")
    seconds = hour * 3600 + minute * 60 + int(parts.get("second") or 0)
    return _Time(seconds % (2 * _HALF_DAY), bool(half) or hour > 12 or text.startswith("0"))
