import zlib
from urllib.parse import urlencode

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import F, Max, QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from axiom.accounts.access import MemberRequest, admin_view, member_view
from axiom.accounts.models import Member
from tutoring.safety import access, services
from tutoring.safety.cards import card
from tutoring.safety.forms import RefusedTakeForm, SettingsForm, TakeForm
from tutoring.safety.models import Alert

_PER_PAGE = 20


@never_cache
@member_view
def alerts(request: MemberRequest) -> HttpResponse:
    """An open page asks again with the `version` that it shows, and is left alone if that holds."""
    listed = (
        _in_triage_order(request.member)
        .annotate(last_message_id=Max("messages"))
        .select_related("member__user", "taken_by__user")
        .prefetch_related("messages__course", "member__enrolments__course")
    )
    page = Paginator(listed, _PER_PAGE).get_page(request.GET.get("page"))
    state = [(a.pk, a.last_message_id, a.taken_at, a.escalated_at) for a in page]
    version, shown = str(zlib.crc32(repr(state).encode())), request.GET.get("version")
    if shown == version:
        return HttpResponse(status=204)
    refused = RefusedTakeForm(request.GET)
    context = {
        "page": page,
        "cards": [card(alert, request.member) for alert in page],
        "version": version,
        "refused": refused.cleaned_data if refused.is_valid() else None,
    }
    return render(request, "safety/update.html" if shown else "safety/alerts.html", context)


def _in_triage_order(member: Member) -> QuerySet[Alert]:
    """Open alerts, the longest-waiting first, and then the taken ones, the latest first."""
    return access.alerts_for(member).order_by(F("taken_at").desc(nulls_first=True), "opened_at")


@member_view
def count(request: MemberRequest) -> HttpResponse:
    """The menu's link. Any member of staff may ask, as they may have just been named."""
    if not request.member.is_staff:
        raise Http404
    return render(request, "safety/link.html")


@require_POST
@member_view
def take(request: MemberRequest, alert_id: int) -> HttpResponse:
    alert = get_object_or_404(access.alerts_for(request.member), pk=alert_id)
    form = TakeForm(request.POST)
    seen = form.cleaned_data["seen"] if form.is_valid() else None
    url = reverse("safety:alerts", args=[request.member.school.slug])
    if services.take(alert, request.member, seen):
        return redirect(url)
    position = list(_in_triage_order(request.member).values_list("pk", flat=True)).index(alert.pk)
    query = urlencode({"page": position // _PER_PAGE + 1, "alert": alert.pk, "seen": seen})
    return redirect(f"{url}?{query}#alert-{alert.pk}")


@admin_view
def settings(request: MemberRequest) -> HttpResponse:
    school = request.member.school
    form = SettingsForm(request.POST or None, initial=SettingsForm.initial_for(school))
    if form.is_valid():
        passed = services.save_settings(school, by=request.member, **form.cleaned_data)
        messages.success(request, f"Saved. {_handover(passed)}" if passed else "Saved.")
        return redirect("safety:plan", school.slug)
    return render(request, "safety/settings.html", {"form": form})


def _handover(count: int) -> str:
    names = ", ".join(map(str, access.responders()))
    return f"{count} open alert{pluralize(count, ' is,s are')} now with {names}."
