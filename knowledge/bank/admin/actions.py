"""What a teacher can do to many entries at once."""

from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.defaultfilters import pluralize
from django.utils.http import content_disposition_header

from axiom.accounts.admin_site import member_of
from knowledge.bank import access, exporting, services
from knowledge.bank.models import Exercise

Entries = QuerySet[Exercise]
_EXCEL = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


@admin.action(description="Vouch for the selected answers")
def vouch(_: Any, request: HttpRequest, entries: Entries) -> None:
    doubted = entries.filter(access.FAILS_CHECK).count()
    count = services.vouch(entries, by=member_of(request))
    messages.success(request, f"Students now see “Approved by your teacher” on {_entries(count)}.")
    if doubted:
        messages.warning(
            request,
            f"Left out: {_entries(doubted)} whose key the solver disagrees with. "
            "Open each one to correct it, or to overrule the solver.",
        )


@admin.action(description="Share with the whole school")
def share(_: Any, request: HttpRequest, entries: Entries) -> None:
    count = services.share(entries, shared=True)
    messages.success(request, f"Shared {_entries(count)}. Other courses get those you approve.")


@admin.action(description="Stop sharing")
def unshare(_: Any, request: HttpRequest, entries: Entries) -> None:
    messages.success(request, f"Stopped sharing {_entries(services.share(entries, shared=False))}.")


@admin.action(description="Withdraw: give students no answer to these")
def withdraw(_: Any, request: HttpRequest, entries: Entries) -> None:
    for entry in entries:
        services.reject(entry, by=member_of(request))
    messages.success(request, "Withdrawn. Open an entry and save it to publish it again.")


@admin.action(description="Retire: let Axiom answer these as if they were not here")
def retire(_: Any, request: HttpRequest, entries: Entries) -> None:
    retired = _entries(services.retire(entries, by=member_of(request)))
    messages.success(request, f"Retired {retired}.")


@admin.action(description="Restore retired entries")
def restore(_: Any, request: HttpRequest, entries: Entries) -> None:
    restored = [services.restore(entry) for entry in entries.filter(retired=True)]
    messages.success(request, f"Restored {_entries(restored.count(True))}.")
    if not all(restored):
        left = _entries(restored.count(False))
        messages.warning(request, f"Left out: {left} whose problem now has another entry.")


@admin.action(description="Export to Excel")
def export_excel(_: Any, request: HttpRequest, entries: Entries) -> HttpResponse | None:
    try:
        return _download(exporting.to_excel(_exportable(request, entries)), "bank.xlsx", _EXCEL)
    except exporting.TooLongForExcel as error:
        messages.error(request, str(error))
        return None


@admin.action(description="Export to JSON Lines")
def export_json_lines(_: Any, request: HttpRequest, entries: Entries) -> HttpResponse:
    content = exporting.to_json_lines(_exportable(request, entries))
    return _download(content, "bank.jsonl", "application/jsonl")


ALL = [vouch, share, unshare, withdraw, retire, restore, export_excel, export_json_lines]


def _exportable(request: HttpRequest, entries: Entries) -> Entries:
    """Leave out withdrawn and retired entries, which an import would bring back as good ones."""
    taken_back = entries.filter(access.RETIRED_OR_WITHDRAWN)
    if count := taken_back.count():
        messages.warning(request, f"The export left out {_entries(count)}, withdrawn or retired.")
    return entries.exclude(pk__in=taken_back.values("pk")).prefetch_related(None)


def _download(content: bytes, name: str, kind: str) -> HttpResponse:
    disposition = content_disposition_header(as_attachment=True, filename=name)
    return HttpResponse(content, kind, headers={"Content-Disposition": disposition})


def _entries(count: int) -> str:
    return f"{count:,} {pluralize(count, 'entry,entries')}"
