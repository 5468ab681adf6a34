"""The pages of a set that students see too. The teacher's own are in `editor`."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from axiom.accounts.access import MemberRequest, member_view
from axiom.courses.access import enrolled_course, taught_by
from tutoring.assignments import access, services, sittings, student
from tutoring.assignments.columns import columns_of
from tutoring.assignments.grid.views import grid
from tutoring.chat.models import ProblemSet
from tutoring.practice import entries
from tutoring.practice.services import tests
from tutoring.practice.views import REFUSALS, move, reason


@member_view
def set_list(request: MemberRequest, course: str) -> HttpResponse:
    enrolled = enrolled_course(request.member, course)
    if taught_by(request.member).contains(enrolled):
        sets = list(enrolled.problem_sets.all())
        columns = columns_of(sets)
        rows = [(s, len(columns[s.pk]), any(c.is_withdrawn for c in columns[s.pk])) for s in sets]
        return render(request, "assignments/list.html", {"course": enrolled, "sets": rows})
    given = list(access.sets_given_to(request.member).filter(course=enrolled))
    works = [work for work in student.work_of(request.member, given) if work.columns]
    return render(request, "assignments/given.html", {"course": enrolled, "works": works})


@member_view
def open_set(request: MemberRequest, set_id: UUID) -> HttpResponse:
    """The link that a teacher hands out. A student gets the problems, and a teacher the grid."""
    problem_set = access.visible_set(request.member, set_id)
    if taught_by(request.member).contains(problem_set.course):
        return grid(request, problem_set)
    return _own_page(request, problem_set)


@member_view
def mine(request: MemberRequest, set_id: UUID) -> HttpResponse:
    """The student's page of a set, which is also a teacher's preview of it."""
    return _own_page(request, access.visible_set(request.member, set_id))


@require_POST
@member_view
def go(request: MemberRequest, set_id: UUID) -> HttpResponse:
    problem_set = access.visible_set(request.member, set_id)
    try:
        return move(sittings.round_for(problem_set, request.member), request.POST)
    except REFUSALS as error:
        messages.error(request, reason(error))
    return redirect("assignments:mine", request.member.school.slug, set_id)


@require_POST
@member_view
def hand_in(request: MemberRequest, set_id: UUID) -> HttpResponse:
    if sitting := sittings.test_of(access.visible_set(request.member, set_id), request.member):
        tests.hand_in(sitting)
    return redirect("assignments:mine", request.member.school.slug, set_id)


@require_POST
@member_view
def start(request: MemberRequest, problem_id: int) -> HttpResponse:
    conversation = services.start(
        access.visible_problem(request.member, problem_id), request.member
    )
    return redirect("tutoring:conversation", request.member.school.slug, conversation.pk)


def _own_page(request: MemberRequest, problem_set: ProblemSet) -> HttpResponse:
    member = request.member
    if problem_set.is_test and (sitting := sittings.test_of(problem_set, member)):
        sittings.mark_if_closed(sitting)
    problem_set.is_for_some = False  # They were let in, and a teacher is nobody's assignee.
    (work,) = student.work_of(member, [problem_set])
    lines = [
        {
            "column": column,
            "cell": cell,
            "text": column.entry.text_for(member) if column.entry and not column.slot else "",
            "is_varied": column.slot and entries.is_varied(column.slot),
        }
        for column, cell in zip(work.columns, work.row.cells, strict=True)
        if not column.is_withdrawn
    ]
    context = {
        "set": problem_set,
        "course": problem_set.course,
        "work": work,
        "lines": lines,
        "is_preview": taught_by(member).contains(problem_set.course),
    }
    if problem_set.is_test:
        context["minutes"] = sittings.minutes_for(problem_set, member.pk)
        return render(request, "assignments/test.html", context)
    return render(request, "assignments/problems.html", context)
