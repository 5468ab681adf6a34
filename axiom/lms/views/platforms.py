"""The school admin's pages."""

from uuid import UUID

from django.contrib import messages
from django.db.models import Count, Max
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from axiom.accounts.access import MemberRequest, admin_view
from axiom.lms import services
from axiom.lms.forms import NewPlatformForm, PlatformForm, SignOnForm
from axiom.lms.lti import keys, registration
from axiom.lms.models import Platform, Score, SignOn


@admin_view
def platform_list(request: MemberRequest) -> HttpResponse:
    form = NewPlatformForm(request.POST or None)
    if form.is_valid():
        services.save_settings(form.instance, "Added an LMS", by=request.member)
        return redirect("lms:platform", request.member.school.slug, form.instance.pk)
    return render(
        request, "lms/platforms.html", {"form": form, "platforms": Platform.objects.all()}
    )


@admin_view
def edit_platform(request: MemberRequest, platform_id: UUID) -> HttpResponse:
    platform = get_object_or_404(Platform, pk=platform_id)
    # Validation changes the form's instance, and the page must show what is stored.
    form = PlatformForm(request.POST or None, instance=Platform.objects.get(pk=platform_id))
    if form.is_valid():
        services.save_settings(form.instance, "Changed an LMS's settings", by=request.member)
        messages.success(request, "Saved.")
        return redirect(request.path)
    failed = Score.objects.filter(line_item__link__platform=platform).exclude(error="")
    context = {
        "form": form,
        "platform": platform,
        "registration_link": registration.link(platform),
        "urls": {page: platform.tool_url(page) for page in ("launch", "login", "keys")},
        "links": platform.links.select_related("course").order_by("course__name"),
        "failed": failed.values("line_item__problem_set__title").annotate(
            count=Count("pk"), error=Max("error")
        ),
    }
    return render(request, "lms/platform.html", context)


@admin_view
@require_POST
def sync(request: MemberRequest, platform_id: UUID) -> HttpResponse:
    services.sync_now(get_object_or_404(Platform, pk=platform_id))
    messages.success(request, "Rosters and unsent scores are on their way. Reload in a minute.")
    return redirect("lms:platform", request.member.school.slug, platform_id)


@admin_view
@require_POST
def rotate_key(request: MemberRequest) -> HttpResponse:
    keys.rotate(by=request.member)
    messages.success(request, "Axiom now signs with a new key.")
    return redirect("lms:platforms", request.member.school.slug)


@admin_view
def edit_sign_on(request: MemberRequest) -> HttpResponse:
    form = SignOnForm(request.POST or None, instance=SignOn.objects.first())
    if form.is_valid():
        services.save_settings(form.instance, "Changed single sign-on", by=request.member)
        messages.success(request, "Saved.")
        return redirect(request.path)
    urls = {
        page: request.build_absolute_uri(
            reverse(f"openid_connect_{page}", args=[request.member.school.slug])
        )
        for page in ("login", "callback")
    }
    return render(request, "lms/sign_on.html", {"form": form, "urls": urls})
