"""One card, and each decision on it."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from uuid import UUID

from django.contrib import messages
from django.db.models import Count, Prefetch, Q
from django.forms import Form
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from axiom.accounts.access import MemberRequest, member_view
from feedback import access, queue, services
from feedback.forms import CorrectionForm, DecisionForm, PreviewForm, RejectionForm, ReplyForm
from feedback.models import Card, Concern, Photo
from knowledge.bank.models import Body, Exercise
from knowledge.bank.readings import wordings
from knowledge.bank.readings.tables import MendForm, Table
from solver import client as solver
from solver.errors import NoAnswer


@member_view
def card(request: MemberRequest, card_id: UUID) -> HttpResponse:
    return _card_page(request, access.reviewable_card(request.member, card_id))


@member_view
def skip(request: MemberRequest, card_id: UUID) -> HttpResponse:
    card = access.reviewable_card(request.member, card_id)
    return redirect_to_next(request, queue.after(card, request.member))


@require_POST
@member_view
def preview(request: MemberRequest, card_id: UUID) -> HttpResponse:
    card = access.reviewable_card(request.member, card_id)
    form = PreviewForm(request.POST, card=card)
    if not form.is_valid():
        return render(request, "errors.html", {"errors": form.errors}, status=422)
    context = {"working": form.draft(), "course": card.exercise.course}
    return render(request, "knowledge/working.html", context)


@require_POST
@member_view
def approve(request: MemberRequest, card_id: UUID) -> HttpResponse:
    card, form = access.reviewable_card(request.member, card_id), DecisionForm(request.POST)

    def act() -> str:
        services.approve(card, form.cleaned_data["seen"], by=request.member)
        return _learnt(access.reviewable_card(request.member, card.pk).exercise)

    return _decide(request, card, form, act, f"Approved, {_reach(card)}.")


@require_POST
@member_view
def correct(request: MemberRequest, card_id: UUID) -> HttpResponse:
    card = access.reviewable_card(request.member, card_id)
    form = CorrectionForm(request.POST, card=card)

    def act() -> None:
        services.correct(card, form.cleaned_data["seen"], form.body, by=request.member)

    return _decide(request, card, form, act, f"Your answer is sent, {_reach(card)}.")


@require_POST
@member_view
def mend(request: MemberRequest, card_id: UUID) -> HttpResponse:
    """Work the solution again with other values. Once seen, it is published as a correction."""
    card, decision = access.reviewable_card(request.member, card_id), DecisionForm(request.POST)
    exercise, table = card.exercise, _table_of(card)
    is_current = decision.is_valid() and decision.cleaned_data["seen"] == exercise.solution_id
    if not (table and is_current and (situation := table.mendable)):
        messages.error(request, services.CHANGED)
        return _card_page(request, card, status=409)
    form = MendForm(request.POST, table=table)
    if not form.is_valid():
        return _card_page(request, card, form, 422)
    try:
        conventions = exercise.course.conventions
        worked = solver.work_mended(exercise.text, situation, form.changes, conventions)
    except NoAnswer as error:
        form.add_error(None, str(error))
        return _card_page(request, card, form, 422)
    body = Body(draft=worked.draft, checks=worked.checks)
    if "publish" not in request.POST:
        return _card_page(request, card, form, mended=body)

    def act() -> None:
        services.correct(card, exercise.solution_id, body, by=request.member)

    return _decide(request, card, form, act, f"Your answer is sent, {_reach(card)}.")


@require_POST
@member_view
def reject(request: MemberRequest, card_id: UUID) -> HttpResponse:
    card, form = access.reviewable_card(request.member, card_id), RejectionForm(request.POST)

    def act() -> None:
        services.reject(card, form.cleaned_data["seen"], form.cleaned_data["note"], request.member)

    return _decide(request, card, form, act, "Rejected. The students who asked have been told.")


@require_POST
@member_view
def close(request: MemberRequest, card_id: UUID) -> HttpResponse:
    card, form = access.reviewable_card(request.member, card_id), ReplyForm(request.POST)
    teacher, also = request.member, card_ids(request.POST.getlist("also"))

    def act() -> None:
        reply, shown_at = form.cleaned_data["reply"], form.cleaned_data["shown_at"]
        services.close(card, form.cleaned_data["seen"], reply, teacher, shown_at)
        if closed := services.close_alike(card, also, reply, teacher, shown_at):
            messages.success(request, f"Closed {closed} more with the same wording.")
        if left := len(also) - closed:
            messages.error(request, f"Not closed: {left} that changed while you were looking.")

    return _decide(request, card, form, act, "Closed.")


def redirect_to_next(
    request: MemberRequest, to: UUID | None, decided: Iterable[Card] = ()
) -> HttpResponse:
    """Redirect to the card `to`, or else to the queue, with an offer to undo `decided`."""
    school, query = request.member.school.slug, {"undo": [str(card.pk) for card in decided]}
    if to:
        return redirect(reverse("feedback:card", args=[school, to], query=query))
    return redirect(reverse("feedback:queue", args=[school], query=query))


def card_ids(values: Iterable[str]) -> list[UUID]:
    found = []
    for value in values:
        with suppress(ValueError):
            found.append(UUID(value))
    return found


def undoable(request: MemberRequest) -> list[Card]:
    cards = access.cards_for(request.member).filter(pk__in=card_ids(request.GET.getlist("undo")))
    return [card for card in cards if queue.may_undo(card, request.member)]


def _decide(
    request: MemberRequest, card: Card, form: Form, act: Callable[[], str | None], done: str
) -> HttpResponse:
    """Carry out a decision and go on, or show the card again with the teacher's text.

    `act` may return a sentence to follow `done`.
    """
    if not form.is_valid():
        return _card_page(request, card, form, 422)
    following = queue.after(card, request.member, card_ids(request.POST.getlist("also")))
    try:
        more = act()
    except services.StaleCard as error:
        messages.error(request, str(error))
        return _card_page(request, access.reviewable_card(request.member, card.pk), form, 409)
    messages.success(request, f"{done} {more}" if more else done)
    return redirect_to_next(request, following, [card])


def _reach(card: Card) -> str:
    return "for that student alone" if card.exercise.private_to_id else "and added to the bank"


def _learnt(exercise: Exercise) -> str:
    if not (exercise.in_bank and exercise.solution and exercise.solution.content.draft.guessed):
        return ""
    if wordings.is_learnt(exercise):
        return (
            "Axiom has learnt the wording. It will verify it with other numbers that are in the"
            " same order of size."
        )
    return "Axiom has not learnt the wording: other numbers will still need confirming."


def _table_of(card: Card, body: Body | None = None) -> Table | None:
    if not (solution := card.exercise.solution):
        return None
    draft = (body or solution.content).draft
    table = Table(card.exercise.text, draft, draft.guessed and solution.source == "solver")
    return table if table.givens or draft.guessed else None


def _card_page(
    request: MemberRequest,
    card: Card,
    posted: Form | None = None,
    status: int = 200,
    mended: Body | None = None,
) -> HttpResponse:
    exercise, solution = card.exercise, card.exercise.solution
    queue.with_reasons([card])
    named = Concern.objects.filter(card=card, reason__in=Concern.PERSONAL)
    reached = exercise.questions.aggregate(
        n=Count("conversation__member", distinct=True),
        accepted=Count("conversation__member", distinct=True, filter=Q(accepts_reading=True)),
    )
    rejection = RejectionForm(initial={"note": card.undone_note})
    context = {
        "card": card,
        "to_approve": queue.to_approve_with(card, request.member),
        "to_reply": queue.to_reply_with(card, request.member)[: queue.MAX_ALIKE],
        "ticked": card_ids(request.POST.getlist("also")),
        "solution": solution,
        "answer": solution.as_answer() if solution else None,
        "students": reached["n"],
        "accepted": reached["accepted"],
        "table": _table_of(card, mended),
        "mend": posted if isinstance(posted, MendForm) else None,
        "mended": mended,
        "named": named.select_related("question__conversation__member__user").prefetch_related(
            Prefetch("photos", Photo.objects.defer("content").order_by("created_at"))
        ),
        "traced": exercise.questions.filter(
            conversation__course=exercise.course, trace__isnull=False
        ).first(),
        "undoable": [card] if queue.may_undo(card, request.member) else undoable(request),
        "correction": posted if isinstance(posted, CorrectionForm) else CorrectionForm(card=card),
        "rejection": posted if isinstance(posted, RejectionForm) else rejection,
        "reply": posted if isinstance(posted, ReplyForm) else ReplyForm(),
    }
    return render(request, "feedback/card.html", context, status=status)
