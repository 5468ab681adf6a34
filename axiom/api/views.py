"""The pages where a school's admin keeps its keys and webhooks."""

from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from axiom.accounts.access import MemberRequest, admin_view
from axiom.accounts.models import ApiKey
from axiom.api import services
from axiom.api.forms import KeyForm, WebhookForm
from axiom.api.models import Notice, Webhook

_PAGE_SIZE = 50


@never_cache
@admin_view
def keys(request: MemberRequest) -> HttpResponse:
    form = KeyForm(
        request.POST or None, by=request.member, initial={"scopes": ApiKey.Scope.SOLVE.value}
    )
    if form.is_valid():
        # Not a redirect with a message, which would store the secret in the session.
        secret = services.make_key(form.instance, request.member)
        return render(request, "api/new_key.html", {"key": form.instance, "secret": secret})
    listed = ApiKey.objects.order_by("-is_active", "-pk")
    return render(request, "api/keys.html", {"form": form, "keys": listed})


@require_POST
@admin_view
def revoke(request: MemberRequest, key_id: int) -> HttpResponse:
    key = get_object_or_404(ApiKey, pk=key_id)
    services.revoke_key(key, request.member)
    messages.success(request, f"Revoked {key}.")
    return redirect("api:keys", request.member.school.slug)


@admin_view
def webhooks(request: MemberRequest) -> HttpResponse:
    form = WebhookForm(request.POST or None, initial={"events": Webhook.Event.values})
    if form.is_valid():
        services.save_webhook(form.instance, request.member)
        return redirect("api:webhook", request.member.school.slug, form.instance.pk)
    return render(request, "api/webhooks.html", {"form": form, "webhooks": Webhook.objects.all()})


@never_cache
@admin_view
def webhook(request: MemberRequest, webhook_id: int) -> HttpResponse:
    found = get_object_or_404(Webhook, pk=webhook_id)
    form = WebhookForm(request.POST or None, instance=found)
    if form.is_valid():
        services.save_webhook(found, request.member)
        messages.success(request, "Saved.")
        return redirect("api:webhook", request.member.school.slug, webhook_id)
    page = Paginator(found.notices.all(), _PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "api/webhook.html", {"form": form, "webhook": found, "page": page})


@require_POST
@admin_view
def delete(request: MemberRequest, webhook_id: int) -> HttpResponse:
    services.delete_webhook(get_object_or_404(Webhook, pk=webhook_id), request.member)
    messages.success(request, "Deleted the webhook and its log.")
    return redirect("api:webhooks", request.member.school.slug)


@require_POST
@admin_view
def resend(request: MemberRequest, notice_id: UUID) -> HttpResponse:
    notice = get_object_or_404(Notice, pk=notice_id)
    services.resend(notice)
    messages.success(request, "It will be sent again.")
    return redirect("api:webhook", request.member.school.slug, notice.webhook_id)
