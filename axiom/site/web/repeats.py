"""A form that is sent twice is acted on once, and both get the first response.

Django masks the CSRF token anew for each page, so the same token with the same fields is the same
press of a button. A browser shows only the response to the second click of a double click.
"""

import base64
import hashlib
import pickle
import time
from http import HTTPStatus

from cryptography.fernet import Fernet
from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.template.loader import render_to_string
from django.utils.crypto import salted_hmac

from axiom.lib import shares
from axiom.site.web.security import Respond

_RUNNING = b"running"
_RUNNING_SECONDS = 120  # after which the first request's process is taken to have died
_WAIT_SECONDS = 5  # for which a repeat may hold a thread
_SLOW_SECONDS = 600  # a repeat that gave up waiting comes back for the response
_PAGE_SECONDS = 30
_HTMX_SECONDS = 1  # the page stays, so a later press of the same button is meant
_POLL_SECONDS = 0.1
_MASKED_TOKEN_LENGTH = 64
# A preview changes nothing, and nor does doing anything twice to a practice question. Both come so
# often that their responses would fill the cache.
_SAFE_TO_REPEAT = ("/preview/", "/act/")


def middleware(get_response: Respond) -> Respond:
    """Goes outside the session's middleware, so that a repeat gets the first one's cookies."""

    def respond(request: HttpRequest) -> HttpResponseBase:
        if not _is_from_a_page(request):
            return get_response(request)
        secret = _fingerprint(request)
        key = f"repeat:{hashlib.sha256(secret).hexdigest()}"
        # A response may show a password or an API key. Only the same request can decrypt it.
        cipher = Fernet(base64.urlsafe_b64encode(secret))
        if (stored := _claim_or_wait(key)) == _RUNNING:
            return _still_running(request)
        if stored:
            first: HttpResponse = pickle.loads(cipher.decrypt(stored))
            return first
        started = time.monotonic()
        response = get_response(request)
        if _can_be_repeated(response):
            seconds = _HTMX_SECONDS if "HX-Request" in request.headers else _PAGE_SECONDS
            if time.monotonic() - started >= _WAIT_SECONDS:
                seconds = _PAGE_SECONDS if "HX-Request" in request.headers else _SLOW_SECONDS
            cache.set(key, cipher.encrypt(pickle.dumps(response)), seconds)
        else:
            cache.delete(key)
        return response

    return respond


def _is_from_a_page(request: HttpRequest) -> bool:
    """The API has its Idempotency-Key, and a student's message has its `client_id`."""
    if request.method != "POST" or request.path_info.startswith("/api/v1/"):
        return False
    if settings.CSRF_COOKIE_NAME not in request.COOKIES:
        return False
    if "HX-Request" in request.headers and request.path_info.endswith(_SAFE_TO_REPEAT):
        return False
    is_message = "HX-Request" in request.headers and "client_id" in request.POST
    return len(_token(request)) == _MASKED_TOKEN_LENGTH and not is_message


def _token(request: HttpRequest) -> str:
    return request.POST.get("csrfmiddlewaretoken") or request.headers.get("X-CSRFToken", "")


def _fingerprint(request: HttpRequest) -> bytes:
    files = []
    for name, uploads in request.FILES.lists():
        for upload in uploads:
            content = hashlib.sha256()
            for chunk in upload.chunks():
                content.update(chunk)
            upload.seek(0)
            files.append((name, upload.name, content.hexdigest()))
    sender = [request.COOKIES.get(settings.SESSION_COOKIE_NAME), _token(request)]
    sent = [sender, request.get_full_path(), list(request.POST.lists()), files]
    return salted_hmac("repeats", ascii(sent), algorithm="sha256").digest()


def _claim_or_wait(key: str) -> bytes | None:
    """The first request's response, `_RUNNING` if it is slow, or None if this one is the first."""
    deadline = time.monotonic() + _WAIT_SECONDS
    while not cache.add(key, _RUNNING, _RUNNING_SECONDS):
        stored: bytes = cache.get(key, _RUNNING)
        if stored != _RUNNING or time.monotonic() >= deadline:
            return stored
        shares.release_slot()
        time.sleep(_POLL_SECONDS)
    return None


def _still_running(request: HttpRequest) -> HttpResponse:
    headers = {"Retry-After": str(_WAIT_SECONDS)}
    if "HX-Request" in request.headers:
        body, headers["Content-Type"] = "That is still being done. Wait a moment.", "text/plain"
    else:
        body = render_to_string("still_running.html")
    return HttpResponse(body, status=HTTPStatus.SERVICE_UNAVAILABLE, headers=headers)


def _can_be_repeated(response: HttpResponseBase) -> bool:
    """A refusal changed nothing, and a download leaves its page open to be pressed again."""
    is_download = response.streaming or "Content-Disposition" in response
    return response.status_code < HTTPStatus.BAD_REQUEST and not is_download
