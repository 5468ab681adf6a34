"""These views only accept what a student does. What follows from it arrives over the socket."""

from collections.abc import Callable
from functools import partial
from http import HTTPStatus
from typing import cast
from uuid import UUID, uuid4

from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from axiom.accounts.access import MemberRequest, member_view
from axiom.courses.access import Archived, enrolled_course
from axiom.llm.errors import NoReply
from knowledge.documents import access as documents
from knowledge.documents.retrieval import search
from solver import client as solver
from solver.errors import NoAnswer
from tutoring.chat import access
from tutoring.chat.answering import photos
from tutoring.chat.forms import AskForm, PhotoForm
from tutoring.chat.keys import KEYS
from tutoring.chat.models import Question
from tutoring.chat.progress.stretches import Transcript
from tutoring.chat.progress.turns import agent_name, turns
from tutoring.chat.services import asking
from tutoring.chat.services.screening import ScreenedRequest, screen
from tutoring.chat.sources import Source
from tutoring.chat.views.in_hand import InHand, lines_for

_RECENT_CONVERSATIONS = 50
_MAX_PASSAGES = 2
_TURN = "tutoring/turn.html"


@member_view
def course_chat(request: MemberRequest, course: str) -> HttpResponse:
    """Go to the latest conversation or, on a POST, to a new one."""
    member = request.member
    find = asking.start_conversation if request.method == "POST" else asking.latest_conversation
    conversation = find(member, enrolled_course(member, course))
    return redirect("tutoring:conversation", member.school.slug, conversation.pk)


@never_cache
@member_view
def conversation(request: MemberRequest, conversation_id: UUID) -> HttpResponse:
    current = access.own_conversation(request.member, conversation_id)
    # A later question reaches the page through the socket, and must not arrive twice.
    asked = current.events.filter(seq__lte=current.last_seq).values("question")
    transcript = Transcript(current, current.questions.filter(pk__in=asked))
    if "before" in request.GET:
        gap = {"conversation": current, "stretch": transcript.in_gap(request.GET)}
        return render(request, "tutoring/earlier.html", gap | {"turn_template": _TURN})
    others = access.conversations_of(request.member).filter(course=current.course_id)
    linked, latest = transcript.opening(request.GET)
    problem = next((turn for turn in latest.turns if turn.question.pk == current.in_hand_id), None)
    if current.in_hand_id and not problem:
        problem = next(iter(turns(current, current.questions.filter(pk=current.in_hand_id))), None)
    context = {
        "conversation": current,
        "linked": linked,
        "latest": latest,
        "turn_template": _TURN,
        "in_hand": InHand(problem, lines_for(problem)) if problem else None,
        "conversations": others[:_RECENT_CONVERSATIONS],
        "client_id": uuid4(),
        "takes_photos": bool(settings.VISION_MODELS),
        "keys": KEYS,
    }
    return render(request, "tutoring/conversation.html", context)


@require_POST
@member_view
def ask(request: MemberRequest, conversation_id: UUID) -> HttpResponse:
    current = access.own_conversation(request.member, conversation_id)
    return _asked(request, partial(asking.ask, current, in_portal=True))[0]


@require_POST
@member_view
def ask_anew(request: MemberRequest, course: str) -> HttpResponse:
    """Ask from Today, in a conversation of its own."""
    member = request.member
    anew = partial(asking.ask_anew, member, enrolled_course(member, course))
    response, question = _asked(request, anew)
    if question:
        route = [member.school.slug, question.conversation_id]
        response["HX-Redirect"] = reverse("tutoring:conversation", args=route)
    return response


def _asked(
    request: MemberRequest, accept: Callable[..., Question]
) -> tuple[HttpResponse, Question | None]:
    form, question = AskForm(request.POST), None
    if form.is_valid():
        try:
            question = accept(**form.cleaned_data, concern=cast(ScreenedRequest, request).concern)
        except Archived as error:
            form.add_error(None, str(error))
    context = {"errors": form.errors, "client_id": uuid4()}
    status = HTTPStatus.ACCEPTED if question else HTTPStatus.UNPROCESSABLE_ENTITY
    return render(request, "tutoring/ask_status.html", context, status=status), question


@require_POST
@member_view
def read(request: MemberRequest, question_id: UUID) -> HttpResponse:
    """The page calls this once what the teacher sent has been on the screen."""
    asking.mark_read(access.own_question(request.member, question_id))
    return HttpResponse(status=204)


@require_POST
@member_view
def preview(request: MemberRequest) -> HttpResponse:
    try:
        typeset = solver.preview(request.POST.get("text", ""))
    except NoAnswer:
        typeset = ""
    return render(request, "tutoring/preview.html", {"typeset": typeset})


@require_POST
@member_view
def transcribe(request: MemberRequest) -> HttpResponse:
    form = PhotoForm(request.POST, request.FILES)
    if form.is_valid():
        try:
            text = photos.transcribe(form.cleaned_data["photo"], request.member)
            taken_in = access.conversations_of(request.member).filter(
                pk=form.cleaned_data["conversation"]
            )
            words = text.replace(photos.NOTHING, "")
            screened = screen(request.member, words, Source.PHOTO, taken_in.first)
            if screened.reply:
                context = {"words": screened.reply.reason, "question": screened.question}
                return render(request, "tutoring/care.html", context)
            photos.require_problem(text)
            return render(request, "tutoring/transcription.html", {"text": text})
        except NoReply as error:
            form.add_error("photo", str(error))
    return render(request, "errors.html", {"errors": form.errors}, status=422)


@member_view
def material(request: MemberRequest, question_id: UUID) -> HttpResponse:
    """List passages on the question. They are found now, so a hidden document is left out."""
    question = access.own_question(request.member, question_id)
    readable = documents.readable_by(request.member).filter(course=question.conversation.course)
    sources = search(readable, question.problem)[:_MAX_PASSAGES]
    return render(request, "tutoring/material.html", {"sources": sources})


@require_POST
@member_view
def stop(request: MemberRequest, question_id: UUID) -> HttpResponse:
    asking.stop(access.own_question(request.member, question_id))
    return HttpResponse(status=204)


@member_view
def trace(request: MemberRequest, question_id: UUID) -> HttpResponse:
    found = access.taught_trace(request.member, question_id)
    spans = found.spans
    context = {
        "question": found.question,
        "rows": [(agent_name(s.agent), s.started - spans[0].started, s) for s in spans],
        "tokens": sum(span.tokens for span in spans),
    }
    return render(request, "tutoring/trace.html", context)
