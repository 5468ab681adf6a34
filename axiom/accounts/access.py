"""The doors into a school's scope."""

import hashlib
from collections.abc import Callable, Iterator
from functools import wraps
from typing import Any, Concatenate, cast

from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import AnonymousUser
from django.db.models import Q, QuerySet
from django.db.models.functions import Lower
from django.http import Http404, HttpRequest, HttpResponseBase
from django_htmx.http import HttpResponseClientRefresh

from axiom.accounts.models import ApiKey, AuditEntry, Member, School, User
from axiom.accounts.scope import school_scope

STUDENT_VIEW = "student_view"  # in the session: the member who chose it


class MemberRequest(HttpRequest):
    member: Member


def memberships(user: User | AnonymousUser) -> list[Member]:
    if not user.is_authenticated:
        return []
    members = [member for member in Member.objects.in_any_school(user.pk) if member.is_active]
    for member in members:
        member.user = user
    return sorted(members, key=lambda member: member.school.name)


def membership(user: User | AnonymousUser, school_slug: str) -> Member:
    for member in memberships(user):
        if member.school.slug == school_slug:
            return member
    raise Http404


def signed_in_member(request: HttpRequest, school_slug: str) -> Member:
    member = membership(request.user, school_slug)
    member.views_as_student = request.session.get(STUDENT_VIEW) == member.pk
    return member


def member_view(
    view: Callable[Concatenate[MemberRequest, ...], HttpResponseBase],
) -> Callable[..., HttpResponseBase]:
    """Run a view in the scope of the school in its URL, for that school's members only."""

    @login_required
    def in_school(request: HttpRequest, school: str, **kwargs: Any) -> HttpResponseBase:
        request = cast(MemberRequest, request)
        if not hasattr(request, "member"):  # Screening may have found them already.
            request.member = signed_in_member(request, school)
        with school_scope(request.member.school_id):
            return view(request, **kwargs)

    @wraps(view)
    def entrance(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        # htmx would follow the redirect, and put the sign-in page inside this one.
        if "HX-Request" in request.headers and not request.user.is_authenticated:
            return HttpResponseClientRefresh()
        return in_school(request, **kwargs)

    return entrance


def admin_view(
    view: Callable[Concatenate[MemberRequest, ...], HttpResponseBase],
) -> Callable[..., HttpResponseBase]:
    """As `member_view`, for the school's admins only."""

    @wraps(view)
    def for_admins(request: MemberRequest, /, **kwargs: Any) -> HttpResponseBase:
        if not request.member.is_admin:
            raise Http404
        return view(request, **kwargs)

    return member_view(for_admins)


def by_name(user: str) -> list[Lower]:
    """The order of every list of people. `user` is the lookup that leads to a `User`."""
    return [Lower(f"{user}__{name}") for name in ("last_name", "first_name", "username")]


def members() -> QuerySet[Member]:
    return Member.objects.select_related("user").order_by(*by_name("user"))


def members_matching(words: str) -> QuerySet[Member]:
    fields = ["user__first_name", "user__last_name", "user__username", "user__email", "role"]
    return members().filter(*_holding(words, fields))


def audit_entries_matching(words: str) -> QuerySet[AuditEntry]:
    return AuditEntry.objects.filter(*_holding(words, ["actor", "action", "subject"]))


def _holding(words: str, fields: list[str]) -> list[Q]:
    return [
        Q(*((f"{field}__icontains", word) for field in fields), _connector=Q.OR)
        for word in words[:200].replace("\0", "").split()
    ]


def key_digest(secret: str) -> str:
    # A key is long and random, so a fast hash is as safe as a slow one.
    return hashlib.sha256(secret.encode()).hexdigest()


def active_api_key(secret: str) -> ApiKey | None:
    keys = ApiKey.objects.in_any_school(key_digest(secret))
    return next((key for key in keys if key.is_active), None)


def all_school_ids() -> Iterator[int]:
    """For upkeep that visits each school's scope in turn."""
    return iter(School.objects.values_list("pk", flat=True))
