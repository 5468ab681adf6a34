from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from axiom.accounts import access
from axiom.accounts.access import MemberRequest, admin_view, member_view
from axiom.courses.access import taught_by
from axiom.privacy import deletion, erasure, exports, purging, retention, services
from axiom.privacy.downloads import download
from axiom.privacy.forms import EraseForm, RetentionForm
from tutoring.safety import warnings


@member_view
def mine(request: MemberRequest) -> HttpResponse:
    return render(request, "privacy/mine.html", {"period": retention.period()})


@require_POST
@member_view
def download_mine(request: MemberRequest) -> HttpResponseBase:
    entries = exports.of_member(request.member, with_alerts=True)
    return download(request, request.member.user.username, entries)


@admin_view
def school(request: MemberRequest) -> HttpResponse:
    kept = retention.period()
    initial = {"days": kept and kept.days}
    form, warning = RetentionForm(request.POST or None, initial=initial), ""
    if form.is_valid():
        days = form.cleaned_data["days"]
        if not (warning := form.warning()):
            services.set_retention(days, request.member)
            messages.success(request, "Saved the retention period.")
            return redirect("privacy:school", request.member.school.slug)
        form = RetentionForm({"days": days, "agreed_to": days}, initial=initial)
    return render(request, "privacy/school.html", {"form": form, "warning": warning})


@require_POST
@admin_view
def export_school(request: MemberRequest) -> HttpResponseBase:
    entries = services.export_school(by=request.member)
    return download(request, request.member.school.slug, entries)


@require_POST
@admin_view
def export_member(request: MemberRequest, member_id: int) -> HttpResponseBase:
    person = get_object_or_404(access.members(), pk=member_id)
    entries = services.export_member(person, by=request.member)
    return download(request, person.user.username, entries)


@admin_view
def erase(request: MemberRequest, member_id: int) -> HttpResponse:
    person = get_object_or_404(access.members(), pk=member_id)
    entries = erasure.entries_in_words_of(person)
    unused = list(deletion.unused(entries, but_by=person))
    cautions = warnings.before_erasing(person)
    form = EraseForm(
        request.POST or None, person=person, has_entries=bool(unused), has_warnings=bool(cautions)
    )
    if person != request.member and form.is_valid():
        keep_entries = form.cleaned_data.get("keep_entries", False)
        try:
            erasure.erase_member(person, request.member, keep_entries=keep_entries)
        except ValidationError as error:
            form.add_error(None, error)
        else:
            purging.purge(rewrite_up_to=purging.QUICK_REWRITE_BYTES)
            messages.success(request, "Their data has been erased.")  # a message is stored too
            return redirect("accounts:members", request.member.school.slug)
    context = {
        "person": person,
        "form": form,
        "warnings": cautions,
        "unused_entries": unused,
        "used_entries": [entry for entry in entries if entry not in unused],
        "taught": taught_by(person),
    }
    return render(request, "privacy/erase.html", context)
