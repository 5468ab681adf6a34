"""The list of cards, and what is done to several at once."""

import hashlib

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse, HttpResponseBadRequest
from django.shortcuts import render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_POST

from axiom.accounts.access import MemberRequest, member_view
from axiom.accounts.models import Member
from feedback import access, queue, services
from feedback.forms import ShownForm
from feedback.models import Digest
from feedback.reports import digests
from feedback.views.cards import card_ids, redirect_to_next, undoable

_CARDS_PER_PAGE = 30


@member_view
def cards(request: MemberRequest) -> HttpResponse:
    teacher = _staff(request)
    tally, paginator = queue.tally(teacher), Paginator(queue.in_order(teacher), _CARDS_PER_PAGE)
    paginator.count = tally.open
    page = paginator.get_page(request.GET.get("page"))
    shown = queue.with_reasons(page)
    # The page asks whenever it is woken, and is left alone if nothing on it is new.
    state = [tally, *((c.pk, c.exercise.solution_id, c.students, c.reasons) for c in page)]
    stamp = hashlib.sha256(repr(state).encode()).hexdigest()[:16]
    if "HX-Request" in request.headers and request.GET.get("stamp") == stamp:
        return HttpResponse(status=204)
    today = max(tally.due_today - _CARDS_PER_PAGE * (page.number - 1), 0)
    context = {
        "page": page,
        "tally": tally,
        "stamp": stamp,
        "today": shown[:today],
        "rest": shown[today:],
        "has_bulk": any(map(queue.suits_bulk, shown)),
        "decided": queue.decided_today(teacher)[:_CARDS_PER_PAGE],
        "undoable": undoable(request),
        "wants_digest": Digest.objects.filter(member=teacher).exists(),
        "digest_hour": digests.HOUR,
    }
    return render(request, "feedback/queue.html", context)


@member_view
def count(request: MemberRequest) -> HttpResponse:
    return render(request, "feedback/count.html", {"tally": queue.tally(_staff(request))})


@require_POST
@member_view
def approve_all(request: MemberRequest) -> HttpResponse:
    """Each ticked box is named after its card, and holds the solution that was on the screen."""
    teacher, ticked = _staff(request), card_ids(request.POST)
    chosen = [
        (card, seen)
        for card in access.cards_for(teacher).filter(pk__in=ticked)
        for seen in card_ids(request.POST.getlist(str(card.pk))[:1])
    ]
    approved = services.approve_all(chosen, teacher)
    if approved:
        messages.success(request, f"Approved {len(approved)} answer{pluralize(len(approved))}.")
    if left := len(ticked) - len(approved):
        messages.error(request, f"Not approved: {left} that changed while you were looking.")
    if not ticked:
        messages.error(request, "Tick the answers to approve first.")
    return redirect_to_next(request, None, approved)


@require_POST
@member_view
def undo(request: MemberRequest) -> HttpResponse:
    teacher, undone, form = _staff(request), [], ShownForm(request.POST)
    if not form.is_valid():
        return HttpResponseBadRequest()
    for card in access.cards_for(teacher).filter(pk__in=card_ids(request.POST.getlist("card"))):
        try:
            services.undo(card, teacher, form.cleaned_data["shown_at"])
            undone.append(card.pk)
        except services.StaleCard as error:
            messages.error(request, str(error))
    if undone:
        messages.success(request, f"Undone: {len(undone)} decision{pluralize(len(undone))}.")
    return redirect_to_next(request, undone[0] if len(undone) == 1 else None)


@require_POST
@member_view
def digest(request: MemberRequest) -> HttpResponse:
    wanted = "wanted" in request.POST
    services.set_digest(_staff(request), wanted)
    messages.success(request, f"The daily e-mail is {'on' if wanted else 'off'}.")
    return redirect_to_next(request, None)


def _staff(request: MemberRequest) -> Member:
    if not request.member.is_staff:
        raise Http404
    return request.member
