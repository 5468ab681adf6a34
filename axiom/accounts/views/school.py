"""The pages of a school's admins."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from axiom.accounts import access, services
from axiom.accounts.access import MemberRequest, admin_view
from axiom.accounts.forms import MemberForm
from axiom.accounts.models import Member
from axiom.lib.spreadsheets import csv_response

_PER_PAGE = 50


@admin_view
def school(request: MemberRequest) -> HttpResponse:
    return render(request, "accounts/school.html")


@admin_view
def members(request: MemberRequest) -> HttpResponse:
    found = access.members_matching(request.GET.get("q", ""))
    page = Paginator(found, _PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "accounts/members.html", {"page": page})


@admin_view
def member(request: MemberRequest, member_id: int) -> HttpResponse:
    person = get_object_or_404(access.members(), pk=member_id)
    initial = {
        "first_name": person.user.first_name,
        "last_name": person.user.last_name,
        "role": person.role,
        "is_head": person.is_head,
        "is_active": person.is_active,
    }
    form, warning = MemberForm(request.POST or None, initial=initial), ""
    if form.is_valid() and _needs_warning(person, form.cleaned_data):
        warning = services.ONLY_NAMED.format(person)
        form = MemberForm(form.cleaned_data | {"warned": True}, initial=initial)
    elif form.is_valid():
        try:
            _save_member(person, form.cleaned_data, request.member)
        except ValidationError as error:
            form.add_error(None, error)
        else:
            messages.success(request, f"Saved {person}.")
            if person == request.member:
                return redirect("accounts:home")
            return redirect("accounts:members", request.member.school.slug)
    context = {"person": person, "form": form, "warning": warning}
    return render(request, "accounts/member.html", context)


def _needs_warning(person: Member, fields: dict[str, Any]) -> bool:
    leaves_staff = not fields["is_active"] or fields["role"] == Member.Role.STUDENT
    return leaves_staff and not fields["warned"] and services.is_only_named(person)


@transaction.atomic
def _save_member(person: Member, fields: dict[str, Any], by: Member) -> None:
    services.change_member(person, fields["role"], fields["is_active"], by)
    services.set_head(person, fields["is_head"], by)
    if fields["first_name"] or fields["last_name"]:
        services.rename(person, fields["first_name"], fields["last_name"], by)


@admin_view
def audit_log(request: MemberRequest) -> HttpResponse:
    entries = access.audit_entries_matching(request.GET.get("q", ""))
    if "csv" in request.GET:
        rows = entries.values_list("created_at", "actor", "action", "subject")
        return csv_response("audit log", [("When", "Who", "What", "Subject"), *rows])
    page = Paginator(entries, _PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "accounts/audit_log.html", {"page": page})
