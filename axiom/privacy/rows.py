"""Reads a table of any size in little memory, and writes its rows as lines of JSON."""

import json
from base64 import b64encode
from collections.abc import Iterator, Sequence
from datetime import datetime, time
from typing import Any

import numpy as np
from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import BinaryField, QuerySet
from pydantic import BaseModel

_PAGE = 500


def in_pages(rows: QuerySet[Any], fields: Sequence[str]) -> Iterator[dict[str, Any]]:
    """Page by primary key, because row-level security rules out a server-side cursor."""
    files = {each.name for each in rows.model._meta.fields if isinstance(each, BinaryField)}
    size = 1 if files.intersection(fields) else _PAGE
    rest = ordered = rows.order_by("pk").values_list("pk", *fields)
    while page := list(rest[:size]):
        yield from (dict(zip(fields, values, strict=True)) for _, *values in page)
        rest = ordered.filter(pk__gt=page[-1][0])


def json_line(value: object) -> bytes:
    # Half a surrogate pair, which UTF-8 cannot hold, comes out as JSON's own escape for it.
    line = json.dumps(value, cls=_Encoder, ensure_ascii=False)
    return f"{line}\n".encode(errors="backslashreplace")


class _Encoder(DjangoJSONEncoder):
    def default(self, value: Any) -> Any:
        match value:
            case datetime() | time():
                return value.isoformat()  # Django would drop the microseconds
            case bytes() | memoryview():
                return b64encode(value).decode()
            case np.ndarray():
                return value.tolist()
            case BaseModel():
                return value.model_dump(mode="json")
        return super().default(value)
