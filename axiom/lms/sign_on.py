"""Single sign-on. allauth handles OpenID Connect, and this decides the school and the member."""

import logging
from io import BytesIO
from typing import Any

import httpx
import requests
from allauth.account.models import EmailAddress
from allauth.account.utils import perform_login
from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialApp, SocialLogin
from allauth.socialaccount.providers.base import AuthProcess
from django.contrib import auth, messages
from django.db import transaction
from django.http import HttpRequest
from django.shortcuts import redirect, render
from pydantic import Field
from requests.adapters import HTTPAdapter

from axiom.accounts import audit
from axiom.accounts.models import Member, School
from axiom.accounts.scope import school_scope
from axiom.accounts.services import lock_school
from axiom.lib import outbound
from axiom.lms import people
from axiom.lms.backends import ISSUER_BACKEND
from axiom.lms.claims import Id, Person, Text
from axiom.lms.errors import Refused
from axiom.lms.models import Identity, SignOn

logger = logging.getLogger(__name__)

GOOGLE = "https://accounts.google.com"
DISCOVERY = "/.well-known/openid-configuration"


class UserInfo(Person):
    subject: Id = Field(alias="sub")
    email: Text = ""
    email_verified: bool | None = None
    workspace: Text = Field("", alias="hd")


def of_school(slug: str) -> SignOn | None:
    if not (school := School.objects.filter(slug=slug).first()):
        return None
    with school_scope(school.pk):
        return SignOn.objects.filter(is_active=True).select_related("school").first()


class Adapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    def list_apps(
        self, request: HttpRequest, provider: str | None = None, client_id: str | None = None
    ) -> list[SocialApp]:
        """A provider is named by its school's slug, and no page lists them all."""
        if not (provider and (sign_on := of_school(provider))):
            return []
        app = SocialApp(provider="openid_connect", provider_id=provider, name=sign_on.name)
        app.client_id, app.secret = sign_on.client_id, sign_on.client_secret
        app.settings = {
            "server_url": sign_on.issuer.rstrip("/") + DISCOVERY,
            "oauth_pkce_enabled": True,
            "token_auth_method": "client_secret_basic",  # the one that every provider must take
            "sign_on": sign_on,
        }
        return [app]

    def get_provider(self, request: HttpRequest, provider: str, client_id: Any = None) -> Any:
        # Given a slug that is also a provider's name, allauth would pick that provider's class.
        return self.get_app(request, provider).get_provider(request)

    def get_requests_session(self) -> requests.Session:
        session = requests.Session()
        for scheme in ("http://", "https://"):
            session.mount(scheme, _Outbound())
        return session

    def pre_social_login(self, request: HttpRequest, sociallogin: SocialLogin) -> None:
        """Sign the member in, and end allauth's flow before it stores an account.

        allauth's record would belong to no school, so an `Identity` is stored instead.
        """
        sign_on, data = sociallogin.provider.app.settings["sign_on"], sociallogin.account.extra_data
        connects = sociallogin.state.get("process") == AuthProcess.CONNECT
        with school_scope(sign_on.school_id):
            user_info = _user_info(sign_on, data)
            if connects:
                _connect(sign_on, user_info, request.user.pk)
                messages.success(request, f"You can now sign in with {sign_on}.")
                raise ImmediateHttpResponse(redirect("accounts:home"))
            member = _member(sign_on, user_info)
        auth.logout(request)
        member.user.backend = ISSUER_BACKEND  # type: ignore[attr-defined]
        next_url = sociallogin.get_redirect_url(request)
        raise ImmediateHttpResponse(
            perform_login(request, member.user, email_verification="none", redirect_url=next_url)
        )

    def on_authentication_error(
        self, request: HttpRequest, provider: Any, error: Any = None, **kwargs: Any
    ) -> None:
        logger.warning("Sign-on failed at %s: %s", request.path, kwargs.get("exception") or error)
        reason = (
            f"{provider.name} did not sign you in. Try again. If it goes on, an admin can check "
            "the client ID and secret in Axiom."
        )
        raise ImmediateHttpResponse(
            render(request, "lms/refused.html", {"reason": reason}, status=400)
        )


def _user_info(sign_on: SignOn, data: dict[str, Any]) -> UserInfo:
    token, profile = data.get("id_token", {}), data.get("userinfo", {})
    if token.get("iss") != sign_on.issuer or token.get("sub") != profile.get("sub"):
        raise Refused(f"{sign_on} sent no ID token for you from the issuer {sign_on.issuer}.")
    user_info = UserInfo.model_validate(profile | token)
    domains = sign_on.domains.split()
    # Anyone can make a Google account with a work address, and keep it after they leave.
    vouched = user_info.email_verified and (user_info.workspace or sign_on.issuer != GOOGLE)
    if domains and not (vouched and user_info.email.rpartition("@")[2].lower() in domains):
        raise Refused(f"Use an account with a confirmed address at {' or '.join(domains)}.")
    return user_info


@transaction.atomic
def _member(sign_on: SignOn, user_info: UserInfo) -> Member:
    lock_school()
    member = people.find_member(sign_on.issuer, user_info.subject) or _link_or_create(
        sign_on, user_info
    )
    people.check_may_sign_in(member)
    return member


def _link_or_create(sign_on: SignOn, user_info: UserInfo) -> Member:
    """An address leads to an existing account only if both sides have confirmed it."""
    email = user_info.email
    if email and user_info.email_verified:
        owners = EmailAddress.objects.filter(email__iexact=email, verified=True).values("user")
        unlinked = Member.objects.exclude(identities__issuer=sign_on.issuer)
        if member := unlinked.filter(user__in=owners).first():
            _link(sign_on, user_info, member)
            return member
    if email and Member.objects.filter(user__email__iexact=email).exists():
        raise Refused(
            f"An account here already has the address {email}. Sign in with its password, "
            "then choose Account, Single sign-on."
        )
    return people.create(sign_on.issuer, user_info.subject, user_info)


@transaction.atomic
def _connect(sign_on: SignOn, user_info: UserInfo, user_id: int | None) -> None:
    lock_school()
    if not (member := Member.objects.filter(user__pk=user_id or 0).first()):
        raise Refused("Sign in to this school with your password first.")
    people.check_may_sign_in(member)
    if not (linked := people.find_member(sign_on.issuer, user_info.subject)):
        _link(sign_on, user_info, member)
    elif linked != member:
        raise Refused(f"That account at {sign_on} already signs in to another account here.")


def _link(sign_on: SignOn, user_info: UserInfo, member: Member) -> None:
    Identity.objects.create(member=member, issuer=sign_on.issuer, subject=user_info.subject)
    audit.record(member, "Connected single sign-on", sign_on)


class _Outbound(HTTPAdapter):
    """Sends allauth's requests through `outbound`, since a school's admin chose the address."""

    def send(self, request: Any, *args: Any, **kwargs: Any) -> requests.Response:
        try:
            reply = outbound.request(
                request.method, request.url, headers=dict(request.headers), content=request.body
            )
        except httpx.HTTPError as error:
            raise requests.ConnectionError(error) from None
        response = requests.Response()
        response.status_code, response.raw = reply.status_code, BytesIO(reply.content)
        response.request, response.url = request, request.url
        response.headers.update(reply.headers)
        return response
