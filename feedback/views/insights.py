"""How a class is getting on, and the work and conversations behind each figure."""

from collections.abc import Callable, Iterable
from uuid import UUID

from django.core.paginator import Paginator
from django.db.models import Count, Sum
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from axiom.accounts.access import MemberRequest, member_view
from axiom.courses.access import students_of, taught_course
from axiom.lib.spreadsheets import csv_response
from feedback import access
from feedback.reports import insights
from feedback.reports.activity import Activity
from tutoring.chat.progress.stretches import Transcript

_PERIODS = (7, 30, 365)  # days
_PANEL_SIZE = 6
_PAGE_SIZE = 30
_STUDENTS_PER_PAGE = 200


@member_view
def overview(request: MemberRequest, course: str) -> HttpResponse:
    taught, days = taught_course(request.member, course), _days(request)
    activity = Activity.in_last(days, taught)
    students = insights.students(activity)
    stuck = sorted((each for each in students if each.is_stuck), key=lambda s: -s.stuck)
    # Students who have stopped come before those who never started.
    quiet = sorted((each for each in students if each.is_quiet), key=lambda s: not s.last_active)
    totals = {
        name: sum(getattr(each, name) for each in students)
        for name in ("asked", "hints", *insights.COUNTED)
    }
    context = {
        "course": taught,
        "days": days,
        "periods": _PERIODS,
        "enrolled": len(students),
        "active": sum(bool(each.asked) for each in students),
        "totals": totals,
        "tried": sum(totals[each] for each in insights.COUNTED),
        "standings": [(each.label, totals[each]) for each in insights.COUNTED],
        "topics": insights.topics(activity)[:_PANEL_SIZE],
        "mistakes": insights.mistakes(activity)[:_PANEL_SIZE],
        "stuck": Paginator(stuck, _PANEL_SIZE).page(1),
        "quiet": Paginator(quiet, _PANEL_SIZE).page(1),
        "quiet_days": insights.QUIET_AFTER.days,
        "verdicts": insights.verdicts(activity),
    }
    return render(request, "feedback/insights.html", context)


@member_view
def examples(request: MemberRequest, course: str) -> HttpResponse:
    """Show students' work on the `mistake`, or else the `topic`, that the query names."""
    taught, days = taught_course(request.member, course), _days(request)
    activity = Activity.in_last(days, taught)
    mistake, topic = (request.GET.get(name, "").replace("\0", "") for name in ("mistake", "topic"))
    wrong_attempts = activity.wrong_attempts().filter(problem__exercise__private_to=None)
    context: dict[str, object] = {"course": taught, "days": days, "name": mistake or topic}
    if mistake:
        wrong_attempts = wrong_attempts.filter(mistake=mistake)
    else:
        wrong_attempts = wrong_attempts.filter(problem__exercise__solution__topic=topic)
        on_topic = {"exercise__solution__topic": topic, "exercise__private_to": None}
        asked = activity.problems().filter(**on_topic).values("exercise__text")
        counted = asked.annotate(students=Count("conversation__member", distinct=True))
        hinted = activity.progress().filter(hints__gt=0, **on_topic)
        by_problem = hinted.values("exercise__text").annotate(all_hints=Sum("hints"))
        context["most_asked"] = counted.order_by("-students", "exercise__text")[:_PANEL_SIZE]
        context["most_hinted"] = by_problem.order_by("-all_hints", "exercise__text")[:_PANEL_SIZE]
    wrong_attempts = wrong_attempts.select_related("problem__conversation__member__user").order_by(
        "-pk"
    )
    context["page"] = Paginator(wrong_attempts, _PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "feedback/examples.html", context)


@member_view
def students(request: MemberRequest, course: str) -> HttpResponse:
    taught, days = taught_course(request.member, course), _days(request)
    everyone = insights.students(Activity.in_last(days, taught))
    page = Paginator(everyone, _STUDENTS_PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "feedback/students.html", {"course": taught, "days": days, "page": page})


@member_view
def student(request: MemberRequest, course: str, member_id: int) -> HttpResponse:
    taught = taught_course(request.member, course)
    member = get_object_or_404(students_of(taught), pk=member_id)
    asked = access.readable_questions(taught).filter(conversation__member=member, about=None)
    page = Paginator(asked.order_by("-created_at"), _PAGE_SIZE).get_page(request.GET.get("page"))
    context = {"course": taught, "student": member, "page": page}
    return render(request, "feedback/student.html", context)


@never_cache
@member_view
def conversation(request: MemberRequest, conversation_id: UUID) -> HttpResponse:
    found = access.taught_conversation(request.member, conversation_id)
    readable = access.readable_questions(found.course).filter(conversation=found)
    transcript = Transcript(found, readable)
    context = {
        "conversation": found,
        "unshared": access.unshared(found),
        "turn_template": "feedback/turn.html",
    }
    if "before" in request.GET:
        stretch = transcript.in_gap(request.GET)
        return render(request, "tutoring/earlier.html", context | {"stretch": stretch})
    linked, latest = transcript.opening(request.GET)
    shown = {"linked": linked, "latest": latest}
    return render(request, "feedback/conversation.html", context | shown)


@member_view
def export(request: MemberRequest, course: str) -> HttpResponse:
    taught, table = taught_course(request.member, course), request.GET.get("table", "students")
    if table not in _TABLES:
        raise Http404
    rows = _TABLES[table](Activity.in_last(_days(request), taught))
    return csv_response(f"{taught.name} {table}", rows)


def _days(request: MemberRequest) -> int:
    return next((days for days in _PERIODS if request.GET.get("days") == str(days)), _PERIODS[0])


Rows = Iterable[Iterable[object]]


def _student_rows(activity: Activity) -> Rows:
    work = ("Problems asked", *(each.label for each in insights.COUNTED), "Hints")
    yield "Student", "Login", "Last active", *work
    for each in insights.students(activity):
        active = timezone.localdate(each.last_active) if each.last_active else None
        counts = each.asked, *(getattr(each, name) for name in insights.COUNTED), each.hints
        yield each.name, each.login, active, *counts


def _topic_rows(activity: Activity) -> Rows:
    yield "Topic", "Students who asked", "Students who took a hint or went wrong"
    yield from ((t.name, t.students, t.troubled) for t in insights.topics(activity))


def _mistake_rows(activity: Activity) -> Rows:
    yield "Mistake", "Students", "Times"
    yield from ((m.name, m.students, m.times) for m in insights.mistakes(activity))


def _verdict_rows(activity: Activity) -> Rows:
    yield "Verdict", "Reviewed", "Overturned"
    yield from ((v.verdict, v.reviewed, v.overturned) for v in insights.verdicts(activity))


_TABLES: dict[str, Callable[[Activity], Rows]] = {
    "students": _student_rows,
    "topics": _topic_rows,
    "mistakes": _mistake_rows,
    "verdicts": _verdict_rows,
}
