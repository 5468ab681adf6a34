"""Compares sums of money, which are right only to the penny or cent."""

import re
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal

from solver.english.numbers import as_digits
from solver.marking.text.typed import VOCABULARY
from solver.marking.verdicts import RIGHT, UNSURE, Outcome, wrong

_WHOLE, _SMALL = VOCABULARY["money"]["whole"], VOCABULARY["money"]["small"]
_SCALES = {"": 0, "k": 3, "thousand": 3, "m": 6, "million": 6, "bn": 9, "billion": 9}
_SUM = re.compile(
    r"(?:(?:[a-z]|[a-z ]*\bcosts?) ?= ?)?"  # elsewhere, cost is read as cos t
    r"(?P<minus>-?) ?(?P<before>[$£€]?) ?(?P<late_minus>-?)"
    r"(?P<number>[0-9]{1,15}(?:\.[0-9]{1,9})?|\.[0-9]{1,9})"
    rf" ?(?P<scale>{'|'.join(_SCALES)}) ?(?P<after>{'|'.join(map(re.escape, _WHOLE | _SMALL))})?"
    rf"(?:(?: and)? (?P<change>[0-9]{{1,2}}) ?(?:{'|'.join(_SMALL)})?)?"
)
_THOUSANDS = re.compile(r"(?<=[0-9])(?:[, ]|\{,\})(?=[0-9]{3}(?![0-9]))")
# A dollar sign that another one closes is LaTeX's.
_SIGN = re.compile(r"[£€]|\$(?=[0-9])(?![^$]*\$(?![0-9]))")
_CENT = Decimal("0.01")


@dataclass(frozen=True)
class _Sum:
    amount: Decimal  # in pounds, dollars or euros
    currencies: str  # the signs of those that it may be in, and none for a bare number
    in_small_change: bool
    is_plainly_money: bool  # 5p may be algebra, and 5 pounds a weight


def compare_money(given: str, expected: str, to_the_cent: bool) -> Outcome | None:
    """None unless both are sums of money, or one is and the other is a bare number."""
    mine, key = _sum(given), _sum(expected)
    if not (mine and key and (mine.is_plainly_money or key.is_plainly_money)):
        return None
    if mine.currencies and key.currencies and not set(mine.currencies) & set(key.currencies):
        return wrong("unit" if mine.amount == key.amount else None)
    if not (to_the_cent or mine.in_small_change or key.in_small_change):
        return None  # the question asks for an accuracy of its own
    for bare, other in ((mine, key), (key, mine)):
        if not bare.currencies and other.in_small_change and bare.amount == other.amount * 100:
            return RIGHT
    if not key.currencies and key.amount != _to_the_cent(key.amount) != mine.amount:
        return None
    if mine.amount in (key.amount, _to_the_cent(key.amount)):
        return UNSURE if key.in_small_change and not mine.currencies else RIGHT
    if _to_the_cent(mine.amount) == key.amount:
        return UNSURE
    if mine.amount == key.amount.quantize(mine.amount, ROUND_HALF_UP):
        return wrong("rounding")
    return wrong("sign" if mine.amount == -key.amount else None)


def in_another_currency(given: str, question: str) -> bool:
    """£9 is not 15% of $60, though the key may be a bare 9."""
    mine, asked = (set(_SIGN.findall(text)) for text in (given, question))
    named = {_WHOLE[word] for word in re.findall("[a-z]+", question.lower()) if word in _WHOLE}
    return len(asked | named) == 1 and bool(asked and mine - asked)


def _to_the_cent(amount: Decimal) -> Decimal:
    return amount.quantize(_CENT, ROUND_HALF_UP)


def _sum(answer: str) -> _Sum | None:
    text = re.sub(r"^\$(.+)\$$", r"\1", as_digits(answer.strip().lower()))  # a pair is LaTeX's
    text = re.sub(r"\\text\{([^{}]*)\}", r"\1", text).replace("\\$", "$").rstrip(".")
    if not (found := _SUM.fullmatch(_THOUSANDS.sub("", text))):
        return None
    before, after = found["before"], found["after"] or ""
    if (found["scale"] and not (before or after)) or (found["change"] and after not in _WHOLE):
        return None
    amount = Decimal(found["number"]) * 10 ** _SCALES[found["scale"]]
    if found["change"]:
        amount += int(found["change"]) * _CENT
    is_small = after in _SMALL and not before  # £3.50p is three pounds fifty
    return _Sum(
        amount * (_CENT if is_small else 1) * (-1 if found["minus"] or found["late_minus"] else 1),
        before or (_WHOLE | _SMALL).get(after, ""),
        is_small,
        bool(before) or after not in ("", "p", "c", "pound", "pounds"),
    )
