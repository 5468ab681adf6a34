"""Writes JSON so that `jsonb` gives back what SQLite would."""

import json
import re
from decimal import Decimal
from functools import partial
from typing import Any

from django.db.backends.postgresql import operations
from psycopg.types.json import Jsonb

from axiom.lib.texts import storable

_MAY_CHANGE = re.compile(r"\de\+|\\u0000|\\ud[89a-f]")
_STRING_OR_LARGE_FLOAT = re.compile(r'"(?:[^"\\]|\\.)*+"|[\d.]++e\+\d+')


class DatabaseOperations(operations.DatabaseOperations):
    def adapt_json_value(self, value: Any, encoder: type[json.JSONEncoder] | None) -> Any:
        return Jsonb(value, dumps=partial(_dumps, encoder=encoder))


def _dumps(value: Any, encoder: type[json.JSONEncoder] | None) -> str:
    text = json.dumps(value, cls=encoder)
    return _STRING_OR_LARGE_FLOAT.sub(_as_kept, text) if _MAY_CHANGE.search(text) else text


def _as_kept(token: re.Match[str]) -> str:
    if token[0].startswith('"'):
        return json.dumps(storable(json.loads(token[0])))
    # jsonb writes 2e+24 out in full, which Python reads as an integer. It keeps a decimal place.
    return f"{Decimal(token[0]):.1f}"
