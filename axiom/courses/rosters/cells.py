"""Undoes what typing and spreadsheets do to a roster's cells."""

import re
import unicodedata
from contextlib import suppress
from datetime import UTC, date, datetime

_WHOLE_NUMBER = re.compile(r"0*(\d+)(?:[.,]0{1,2})?")
_DATE_ORDERS = ("%Y %m %d", "%d %m %Y", "%m %d %Y", "%d %b %Y", "%b %d %Y", "%d %B %Y", "%B %d %Y")


class BadRow(Exception):
    """One row cannot be used. The message says why, and what to do."""


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).replace("\0", "\ufffd").split())


def plain_id(text: str) -> str:
    """A spreadsheet drops leading zeros and adds decimals, and it is still the same person."""
    return number[1] if (number := _WHOLE_NUMBER.fullmatch(text)) else text


def possible_dates(text: str) -> set[date]:
    """Every day that the text can mean: 01/02/2030 gives two. A time after it is ignored."""
    parts, found = " ".join(re.findall(r"\d+|[A-Za-z]+", text)[:3]), set()
    for order in _DATE_ORDERS:
        with suppress(ValueError):
            found.add(datetime.strptime(parts, order).replace(tzinfo=UTC).date())
    return found
