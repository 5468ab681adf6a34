"""What a student tells their teacher."""

from uuid import UUID

from django.forms import Form
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from axiom.accounts.access import MemberRequest, member_view
from feedback import services
from feedback.forms import CommentForm, RatingForm
from tutoring.chat.access import own_delivery, own_question


@require_POST
@member_view
def send(request: MemberRequest, question_id: UUID) -> HttpResponse:
    question, form = own_question(request.member, question_id), CommentForm(request.POST)
    if form.is_valid():
        services.send_to_teacher(question, form.cleaned_data["comment"])
    return _outcome(request, form)


@require_POST
@member_view
def rate(request: MemberRequest, delivery_id: int) -> HttpResponse:
    delivery, form = own_delivery(request.member, delivery_id), RatingForm(request.POST)
    if form.is_valid():
        services.rate(delivery, form.cleaned_data["opinion"], form.cleaned_data["comment"])
    return _outcome(request, form)


def _outcome(request: MemberRequest, form: Form) -> HttpResponse:
    if form.errors:
        return render(request, "errors.html", {"errors": form.errors}, status=422)
    return HttpResponse(status=204)
