"""Sends an export while it is being made, so that a proxy does not time out on a large one."""

from collections.abc import AsyncIterator, Iterable

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIRequest
from django.http import StreamingHttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from axiom.accounts.access import MemberRequest
from axiom.accounts.scope import school_scope
from axiom.privacy.archives import Entry, zipped


def download(request: MemberRequest, name: str, entries: Iterable[Entry]) -> StreamingHttpResponse:
    chunks = zipped(entries)

    def next_chunk() -> bytes:
        with school_scope(request.member.school_id):  # The view's scope has ended by now.
            return next(chunks, b"")

    async def each_chunk() -> AsyncIterator[bytes]:
        while chunk := await sync_to_async(next_chunk)():
            yield chunk

    # Given the kind of iterator that its server does not use, Django reads it all into memory.
    content = each_chunk() if isinstance(request, ASGIRequest) else iter(next_chunk, b"")
    filename = f"{slugify(f'axiom {name} {timezone.localdate()}')}.zip"
    headers = {
        "Content-Disposition": content_disposition_header(True, filename) or "",
        "Cache-Control": "no-store",
    }
    return StreamingHttpResponse(content, content_type="application/zip", headers=headers)
