"""What a student tells their teacher."""

from uuid import UUID

from django.forms import Form
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from axiom.accounts.access import MemberRequest, member_view
from feedback import access, services
from feedback.forms import RatingForm, SendForm
from tutoring.chat.access import own_delivery, own_question


@require_POST
@member_view
def send(request: MemberRequest, question_id: UUID) -> HttpResponse:
    question = own_question(request.member, question_id)
    form = SendForm(request.POST, request.FILES)
    if form.is_valid():
        try:
            services.send_to_teacher(question, **form.cleaned_data)
        except services.PhotoRefused as error:
            form.add_error("photo", str(error))
    return _outcome(request, form)


@never_cache
@member_view
def photo(request: MemberRequest, photo_id: UUID) -> HttpResponse:
    return HttpResponse(bytes(access.visible_photo(request.member, photo_id).content), "image/jpeg")


@require_POST
@member_view
def remove_photo(request: MemberRequest, photo_id: UUID) -> HttpResponse:
    services.remove_photo(access.own_photo(request.member, photo_id))
    return HttpResponse()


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
