"""The demo's sign-ins and key are printed for whoever runs it, and work on that machine only."""

from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address

from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest, HttpResponseBase
from django.http.request import split_domain_port
from django.views.defaults import permission_denied

from axiom.accounts.models import ApiKey, Member

SCHOOL, KEY_NAME = "demo", "Demo"
ROLES = {
    "demo-student": Member.Role.STUDENT,
    "demo-classmate": Member.Role.STUDENT,
    "demo-teacher": Member.Role.TEACHER,
    "demo-admin": Member.Role.ADMIN,
}
REFUSAL = (
    "The demo's sign-ins and key work only on the machine that runs it, and only while Axiom "
    "serves no other. Start a school with the command “axiom create_school”."
)
_FROM_A_PROXY = ("Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-IP")

listening_on = "127.0.0.1"  # `axiom serve` says if it is another address


def refuses_key(request: HttpRequest, key: ApiKey) -> bool:
    return (key.school.slug, key.name) == (SCHOOL, KEY_NAME) and not _is_local(request)


def refuses_user(request: HttpRequest) -> bool:
    if _is_local(request) or request.user.get_username() not in ROLES:
        return False
    members = Member.objects.in_any_school(request.user.pk or 0)
    return any(member.school.slug == SCHOOL for member in members)


def middleware(
    get_response: Callable[[HttpRequest], HttpResponseBase],
) -> Callable[[HttpRequest], HttpResponseBase]:
    def respond(request: HttpRequest) -> HttpResponseBase:
        if not (settings.SESSION_COOKIE_NAME in request.COOKIES and refuses_user(request)):
            response = get_response(request)
            # The view may have signed them in: by password, by a reset link or from an LMS.
            if not (request.session.modified and refuses_user(request)):
                return response
        auth.logout(request)
        return permission_denied(request, Exception(REFUSAL))

    return respond


def _is_local(request: HttpRequest) -> bool:
    host = split_domain_port(request.headers.get("Host", ""))[0].strip("[]")
    addresses = (listening_on, request.META.get("REMOTE_ADDR", ""), host)
    is_proxied = settings.BEHIND_HTTPS or any(name in request.headers for name in _FROM_A_PROXY)
    return all(map(_is_loopback, addresses)) and not is_proxied


def _is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host).is_loopback
    return host == "localhost"
