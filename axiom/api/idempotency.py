"""A write that is sent again with the same Idempotency-Key is done once."""

import hashlib
import json
from datetime import timedelta

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.http import HttpResponseBase, QueryDict
from django.utils import timezone
from rest_framework.exceptions import ParseError
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request
from rest_framework.response import Response

from axiom.api.errors import Conflict, Unprocessable
from axiom.api.keys import key_of
from axiom.api.models import Receipt

HEADER = "Idempotency-Key"
MAX_LENGTH = 255
RECEIPT_LIFE = timedelta(hours=24)
_LEASE = timedelta(minutes=5)  # after which the first call's process is taken to have died


class AlreadyDone(Exception):
    """The call has already succeeded. `Endpoint` sends the stored response again."""

    def __init__(self, receipt: Receipt) -> None:
        body = json.loads(receipt.body) if receipt.body else None
        self.response = Response(body, receipt.status, headers={"Idempotent-Replayed": "true"})


def claim(request: Request) -> Receipt | None:
    """The receipt for a call that should now run. Raises `AlreadyDone` if it already has."""
    if request.method in ("GET", "HEAD") or not (name := request.headers.get(HEADER)):
        return None
    if len(name) > MAX_LENGTH or not name.isprintable():
        raise ParseError(f"An {HEADER} has at most {MAX_LENGTH} printable characters.")
    digest, now = _digest(request), timezone.now()
    with transaction.atomic():
        receipt, _ = Receipt.objects.select_for_update().get_or_create(
            key=key_of(request), name=name, defaults={"digest": digest, "lease_until": now}
        )
        if receipt.digest != digest:
            raise Unprocessable(f"That {HEADER} was used for a different request.")
        if receipt.status:
            raise AlreadyDone(receipt)
        if receipt.lease_until > now:
            raise Conflict(f"The first call with that {HEADER} is still running. Try again soon.")
        receipt.lease_until = now + _LEASE
        receipt.save()
    return receipt


def settle(receipt: Receipt, response: HttpResponseBase, may_store: bool) -> None:
    """Store a successful response, and release the lease.

    A refused call changed nothing, so its key is freed. A stream or a server error stores no
    response, so a retry runs again.
    """
    if 400 <= response.status_code < 500:
        receipt.delete()
        return
    if may_store and isinstance(response, Response) and response.status_code < 400:
        receipt.status = response.status_code
        receipt.body = JSONRenderer().render(response.data).decode()
    receipt.lease_until = timezone.now()
    receipt.save()


def _digest(request: Request) -> str:
    """Hash the parsed body, because a client picks a new multipart boundary for each try."""
    data = dict(request.data.lists()) if isinstance(request.data, QueryDict) else request.data
    call = json.dumps([request.method, request.path, data], sort_keys=True, default=_file_digest)
    return hashlib.sha256(call.encode()).hexdigest()


def _file_digest(file: UploadedFile) -> str:
    digest = hashlib.sha256()
    for chunk in file.chunks():
        digest.update(chunk)
    file.seek(0)
    return f"{file.name} {digest.hexdigest()}"
