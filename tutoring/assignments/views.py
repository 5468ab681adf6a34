from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from axiom.accounts.access import MemberRequest, member_view
from axiom.courses.access import enrolled_course, taught_by, taught_course
from axiom.lib.spreadsheets import csv_response
from tutoring.assignments import access, results, services
from tutoring.assignments.forms import EntriesForm, SetForm
from tutoring.chat.models import ProblemSet

_PAGE_SIZE = 25
_MAX_SEARCH_WORDS = 10


@member_view
def set_list(request: MemberRequest, course: str) -> HttpResponse:
    enrolled = enrolled_course(request.member, course)
    teaches = taught_by(request.member).contains(enrolled)
    sets = enrolled.problem_sets.annotate(size=Count("problems")).order_by("-created_at")
    context = {
        "course": enrolled,
        "teaches": teaches,
        "sets": sets if teaches else sets.filter(size__gt=0),
    }
    return render(request, "assignments/list.html", context)


@member_view
def create(request: MemberRequest, course: str) -> HttpResponse:
    taught = taught_course(request.member, course)
    form = SetForm(request.POST or None, instance=ProblemSet(course=taught))
    if not form.is_valid():
        return render(request, "assignments/create.html", {"form": form, "course": taught})
    services.save_set(form.instance)
    return redirect("assignments:edit", request.member.school.slug, form.instance.pk)


@member_view
def open_set(request: MemberRequest, set_id: UUID) -> HttpResponse:
    """The link that a teacher hands out. A student gets the problems, and a teacher the grid."""
    problem_set = access.visible_set(request.member, set_id)
    problems = results.problems_of(problem_set)
    context = {"set": problem_set, "course": problem_set.course, "problems": problems}
    if taught_by(request.member).contains(problem_set.course):
        return render(
            request, "assignments/grid.html", context | {"rows": results.grid(problem_set)}
        )
    (own,) = results.rows(problems, [request.member])
    texts = [problem.exercise.text_for(request.member) for problem in problems]
    standings = list(zip(problems, texts, own.standings, strict=True))
    mine = {"solved": own.solved, "standings": standings}
    return render(request, "assignments/problems.html", context | mine)


@require_POST
@member_view
def start(request: MemberRequest, problem_id: int) -> HttpResponse:
    conversation = services.start(
        access.visible_problem(request.member, problem_id), request.member
    )
    return redirect("tutoring:conversation", request.member.school.slug, conversation.pk)


@member_view
def edit(request: MemberRequest, set_id: UUID) -> HttpResponse:
    problem_set = access.taught_set(request.member, set_id)
    form = SetForm(request.POST or None, instance=problem_set)
    if form.is_valid():
        services.save_set(problem_set)
        return redirect("assignments:open", request.member.school.slug, set_id)
    query = request.GET.get("q", "").replace("\0", "")
    entries = access.settable(problem_set.course).exclude(set_problems__problem_set=problem_set)
    for word in query.split()[:_MAX_SEARCH_WORDS]:
        by_concept = Q(solution__body__draft__concepts__icontains=word)
        entries = entries.filter(Q(text__icontains=word) | Q(given_ref__iexact=word) | by_concept)
    context = {
        "set": problem_set,
        "form": form,
        "problems": results.problems_of(problem_set),
        "query": query,
        "page": Paginator(entries.order_by("created_at"), _PAGE_SIZE).get_page(
            request.GET.get("page")
        ),
    }
    return render(request, "assignments/edit.html", context)


@require_POST
@member_view
def add(request: MemberRequest, set_id: UUID) -> HttpResponse:
    problem_set = access.taught_set(request.member, set_id)
    form = EntriesForm(request.POST, problem_set.course)
    if form.is_valid():
        try:
            services.add_problems(problem_set, form.cleaned_data["entries"])
        except services.SetIsFull as error:
            form.add_error("entries", str(error))
    for fault in form.errors.get("entries", []):
        messages.error(request, str(fault))
    return redirect(
        reverse("assignments:edit", args=[request.member.school.slug, set_id], query=request.GET)
    )


@require_POST
@member_view
def remove(request: MemberRequest, problem_id: int) -> HttpResponse:
    problem = access.taught_problem(request.member, problem_id)
    services.remove_problem(problem)
    return redirect("assignments:edit", request.member.school.slug, problem.problem_set_id)


@require_POST
@member_view
def delete(request: MemberRequest, set_id: UUID) -> HttpResponse:
    problem_set = access.taught_set(request.member, set_id)
    services.delete_set(problem_set)
    messages.success(
        request, f"Deleted {problem_set}. The course's policy now holds for its problems."
    )
    return redirect("assignments:list", request.member.school.slug, problem_set.course.slug)


@member_view
def export(request: MemberRequest, set_id: UUID) -> HttpResponse:
    problem_set = access.taught_set(request.member, set_id)
    header = [
        "Student",
        "Login",
        "Solved",
        *(p.exercise.text for p in results.problems_of(problem_set)),
    ]
    rows = (
        [str(row.member), row.member.user.username, row.solved, *(s.label for s in row.standings)]
        for row in results.grid(problem_set)
    )
    return csv_response(problem_set.title, [header, *rows])
