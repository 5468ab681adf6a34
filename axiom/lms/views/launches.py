"""The pages that a platform opens. Signed tokens guard them, in place of a sign-in and CSRF."""

import secrets
from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate
from uuid import UUID

from django.contrib import auth
from django.core import signing
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import urlencode
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from axiom.accounts.models import School
from axiom.accounts.scope import school_scope
from axiom.courses.models import Enrolment
from axiom.lms import framing, services
from axiom.lms.backends import ISSUER_BACKEND
from axiom.lms.claims import Launch, course_role
from axiom.lms.errors import Refused
from axiom.lms.lti import deep_linking, keys, registration, tokens
from axiom.lms.models import CourseLink, Platform

_LOGIN_FIELDS = ("iss", "client_id", "login_hint", "lti_message_hint")
_FIRST_PARTY = "lti_first_party"  # a Lax cookie, which a cross-site frame does not get back


def platform_view(
    view: Callable[Concatenate[HttpRequest, Platform, ...], HttpResponse],
) -> Callable[..., HttpResponse]:
    """Enter the school's scope, show a `Refused` as a page, and let the LMS frame the result."""

    @csrf_exempt
    @never_cache
    @wraps(view)
    def wrapper(request: HttpRequest, school: str, platform_id: UUID, **kw: Any) -> HttpResponse:
        with school_scope(get_object_or_404(School, slug=school).pk):
            platform = get_object_or_404(Platform.objects.select_related("school"), pk=platform_id)
            try:
                if not platform.is_active:
                    raise Refused(f"An admin has switched {platform} off in Axiom.")
                response = view(request, platform, **kw)
            except Refused as error:
                response = render(request, "lms/refused.html", {"reason": error}, status=400)
        framing.allow(response, platform.origins)
        return response

    return wrapper


@platform_view
def key_set(request: HttpRequest, platform: Platform) -> HttpResponse:
    return JsonResponse({"keys": keys.published()})


@platform_view
def register(request: HttpRequest, platform: Platform, ticket: str) -> HttpResponse:
    registration.check_ticket(platform, ticket)
    if not (url := request.GET.get("openid_configuration")):
        raise Refused(f"Paste this link into {platform}'s page for registering a tool.")
    registration.register(platform, url, request.GET.get("registration_token", ""))
    return render(request, "lms/registered.html", {"platform": platform})


@platform_view
def login(request: HttpRequest, platform: Platform) -> HttpResponse:
    """Tie the launch to this browser with a cookie, so that nobody can be sent another's."""
    given = request.POST or request.GET
    if not platform.is_registered:
        raise Refused(f"An admin has not finished setting {platform} up in Axiom.")
    tokens.check_issuer(platform, given.get("iss", ""))
    tokens.check_audience(platform, given.get("client_id", platform.client_id))
    nonce = secrets.token_hex(16)
    query = {name: given[name] for name in _LOGIN_FIELDS if name in given} | {"nonce": nonce}
    folder = request.path.removesuffix("login/")
    response = redirect(f"{folder}authorize/?{urlencode(query)}")
    for name in (_FIRST_PARTY, _cookie(nonce)):
        response.set_cookie(
            name, "1", tokens.LOGIN_SECONDS, path=folder, httponly=True, samesite="Lax"
        )
    framing.partition(response, _cookie(nonce))
    return response


@platform_view
def authorize(request: HttpRequest, platform: Platform) -> HttpResponse:
    """Check that the browser kept the cookie, then send it to the platform to sign in.

    The check comes first because a platform accepts each login hint only once.
    """
    given = {name: request.GET[name] for name in _LOGIN_FIELDS if name in request.GET}
    nonce = request.GET.get("nonce", "")
    if _cookie(nonce) not in request.COOKIES:
        return render(request, "lms/new_tab.html", {"fields": given})
    query = given | {
        "client_id": platform.client_id,
        "scope": "openid",
        "response_type": "id_token",
        "response_mode": "form_post",
        "prompt": "none",
        "redirect_uri": platform.tool_url("launch"),
        "nonce": nonce,
        "state": signing.dumps([nonce, _FIRST_PARTY not in request.COOKIES], salt=str(platform.pk)),
    }
    query.pop("iss", None)
    joiner = "&" if "?" in platform.authorization_url else "?"
    return redirect(platform.authorization_url + joiner + urlencode(query))


@platform_view
def launch(request: HttpRequest, platform: Platform) -> HttpResponse:
    if error := request.POST.get("error"):
        detail = request.POST.get("error_description", error)
        raise Refused(f"{platform} did not sign you in: {detail}")
    nonce, cross_site = _state(request, platform)
    message = tokens.verified_launch(platform, request.POST.get("id_token", ""), nonce)
    member, link = services.accept_launch(platform, message)
    auth.login(request, member.user, ISSUER_BACKEND)
    framing.remember_platform(request, platform, cross_site)
    if message.kind == "LtiDeepLinkingRequest":
        return _choose(request, link, message, member.user_id)
    if problem_set := services.linked_set(link, message):
        return redirect("assignments:open", platform.school.slug, problem_set.pk)
    return redirect("tutoring:home", platform.school.slug, link.course.slug)


def _choose(request: HttpRequest, link: CourseLink, message: Launch, user_id: int) -> HttpResponse:
    if course_role(message.roles) != Enrolment.Role.TEACHER:
        raise Refused("Only a teacher of this course can choose what a link opens.")
    asked = message.deep_linking
    if not asked or "ltiResourceLink" not in asked.accept_types:
        raise Refused(f"This place in {link.platform} takes no links. Add Axiom as an activity.")
    context = {
        "link": link,
        "ticket": deep_linking.ticket(link, message.deployment_id, asked, user_id),
        "problem_sets": deep_linking.problem_sets(link),
    }
    return render(request, "lms/choose.html", context)


@platform_view
def chosen(request: HttpRequest, platform: Platform) -> HttpResponse:
    ticket, set_id = request.POST.get("ticket", ""), request.POST.get("problem_set", "")
    url, token = deep_linking.reply(platform, ticket, request.user.pk, set_id)
    context = {"platform": platform, "return_url": url, "token": token}
    return render(request, "lms/chosen.html", context)


def _state(request: HttpRequest, platform: Platform) -> tuple[str, bool]:
    try:
        nonce, cross_site = signing.loads(
            request.POST.get("state", ""), salt=str(platform.pk), max_age=tokens.LOGIN_SECONDS
        )
    except signing.BadSignature:
        raise Refused(f"This launch is too old. Open the link in {platform} again.") from None
    if _cookie(nonce) not in request.COOKIES:
        raise Refused(f"This launch began in another browser. Open the link in {platform} again.")
    return nonce, cross_site


def _cookie(nonce: str) -> str:
    return f"lti-{nonce}"  # one for each launch, since a page may hold several frames
