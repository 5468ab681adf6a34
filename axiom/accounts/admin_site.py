"""Django admin for one school at a time, open to that school's staff.

Admin reverses its URLs without arguments, so here the school is in the session, not the URL.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from django.contrib import admin
from django.contrib.auth import REDIRECT_FIELD_NAME
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db.models import Model
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse

from axiom.accounts.access import MemberRequest, memberships
from axiom.accounts.models import Member
from axiom.accounts.scope import school_scope

SESSION_KEY = "admin_school"
M = TypeVar("M", bound=Model)
View = TypeVar("View", bound=Callable[..., HttpResponseBase])


def member_of(request: HttpRequest) -> Member:
    return cast(MemberRequest, request).member


class SchoolAdminSite(admin.AdminSite):
    site_title = "Axiom"
    index_title = "Manage"

    def has_permission(self, request: HttpRequest) -> bool:
        return hasattr(request, "member")

    def admin_view(self, view: View, cacheable: bool = False) -> View:
        guarded = super().admin_view(view, cacheable)

        @wraps(guarded)
        def in_school(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
            if not request.user.is_authenticated:
                return redirect_to_login(request.get_full_path())
            posts = [member for member in memberships(request.user) if member.is_staff]
            if not posts:
                raise PermissionDenied
            chosen = request.session.get(SESSION_KEY)
            member = next((post for post in posts if post.school_id == chosen), posts[0])
            if request.POST.get("_school", str(member.school_id)) != str(member.school_id):
                raise PermissionDenied(
                    "You have since opened another school's admin, so nothing was saved. "
                    "Open this school's Admin in a new tab, then go back and save again."
                )
            cast(MemberRequest, request).member = member
            with school_scope(member.school_id):
                response = guarded(request, *args, **kwargs)
                # Rendering runs queries, so it cannot wait until the scope has ended.
                return response.render() if isinstance(response, TemplateResponse) else response

        return cast(View, in_school)

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """Admin's own form would be a way round the throttle on signing in."""
        return redirect_to_login(request.GET.get(REDIRECT_FIELD_NAME, reverse("admin:index")))

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        """And this form would take any number of guesses at the current password."""
        return redirect("account_change_password")

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        school = member_of(request).school
        return super().each_context(request) | {
            "site_header": f"Axiom · {school.name}",
            "site_url": reverse("courses:list", args=[school.slug]),
        }


site = SchoolAdminSite(name="admin")


class SchoolModelAdmin(admin.ModelAdmin[M]):
    """Rights come from the member's role, not from Django's permission tables."""

    def may_use(self, member: Member) -> bool:
        return member.is_admin

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.may_use(member_of(request))

    def has_view_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return self.has_module_permission(request)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return self.has_module_permission(request)

    def has_change_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return self.has_module_permission(request)

    def has_delete_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return False

    def _keep_no_log(self, *args: Any, **kwargs: Any) -> Any:
        """Admin's log is one table for all schools, and it would quote their questions."""

    log_addition = log_change = log_deletions = _keep_no_log
