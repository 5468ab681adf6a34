from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import F
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from axiom.accounts.access import MemberRequest, admin_view, member_view
from tutoring.safety import access, services
from tutoring.safety.forms import PlanForm, TakeForm
from tutoring.safety.timeline import timeline

_PER_PAGE = 20


@never_cache
@member_view
def alerts(request: MemberRequest) -> HttpResponse:
    listed = (
        access.alerts_for(request.member)
        .select_related("member__user", "taken_by__user")
        .prefetch_related("messages__course", "member__enrolments__course")
        .order_by(F("taken_at").desc(nulls_first=True), "-opened_at")
    )
    page = Paginator(listed, _PER_PAGE).get_page(request.GET.get("page"))
    cards = [(each, timeline(each), max(m.pk for m in each.messages.all())) for each in page]
    return render(request, "safety/alerts.html", {"page": page, "cards": cards})


@member_view
def count(request: MemberRequest) -> HttpResponse:
    if not access.may_be_alerted(request.member):
        raise Http404
    return render(request, "safety/link.html")


@require_POST
@member_view
def take(request: MemberRequest, alert_id: int) -> HttpResponse:
    alert = get_object_or_404(access.alerts_for(request.member), pk=alert_id)
    form = TakeForm(request.POST)
    seen = form.cleaned_data["seen"] if form.is_valid() else None
    if not services.take(alert, request.member, seen):
        messages.error(request, "They have written more. Read it, and then take the alert.")
    return redirect("safety:alerts", request.member.school.slug)


@admin_view
def plan(request: MemberRequest) -> HttpResponse:
    school = request.member.school
    form = PlanForm(request.POST or None, initial=PlanForm.initial_for(school))
    if form.is_valid():
        services.set_plan(school, by=request.member, **form.cleaned_data)
        messages.success(request, "Saved.")
        return redirect("safety:plan", school.slug)
    return render(request, "safety/plan.html", {"form": form})
