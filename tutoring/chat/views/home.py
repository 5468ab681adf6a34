"""A student's pages around the chat."""

from uuid import uuid4

from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import render

from axiom.accounts.access import MemberRequest, member_view
from axiom.courses.access import enrolled_course
from tutoring.chat import access
from tutoring.chat.keys import KEYS
from tutoring.chat.progress.topics import topics_of, without_asides

_PAGE_SIZE = 25
_MAX_WORDS = 10
_MAX_REPLIES = 3


@member_view
def home(request: MemberRequest, course: str) -> HttpResponse:
    """Only what the student and their teacher wrote is searched, as a solution may be closed."""
    enrolled = enrolled_course(request.member, course)
    questions = access.questions_of(request.member).filter(conversation__course=enrolled)
    unread = questions.filter(unread=True).order_by("-created_at")
    query = request.GET.get("q", "").replace("\0", "").strip()
    for word in query.split()[:_MAX_WORDS]:
        wrote = Q(text__icontains=word) | Q(restated__icontains=word)
        heard = Q(teacher_note__icontains=word) | Q(teacher_reply__icontains=word)
        questions = questions.filter(wrote | heard)
    if not query:
        is_asked = Q(remark__isnull=True) | Q(is_problem=True)
        questions = without_asides(questions).filter(is_asked, about=None)
    page = Paginator(questions.order_by("-created_at"), _PAGE_SIZE).get_page(
        request.GET.get("page")
    )
    context = {
        "course": enrolled,
        "page": page,
        "query": query,
        "replies": unread[:_MAX_REPLIES],
        "client_id": uuid4(),
        "keys": KEYS,
    }
    return render(request, "tutoring/home.html", context)


@member_view
def progress(request: MemberRequest, course: str) -> HttpResponse:
    enrolled = enrolled_course(request.member, course)
    context = {"course": enrolled, "topics": topics_of(request.member, enrolled)}
    return render(request, "tutoring/progress.html", context)


@member_view
def replies(request: MemberRequest) -> HttpResponse:
    unread = access.questions_of(request.member).filter(unread=True).order_by("-created_at")
    return render(request, "tutoring/replies.html", {"questions": unread})
