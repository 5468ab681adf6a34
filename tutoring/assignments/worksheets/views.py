from pathlib import PurePath
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect, render

from axiom.accounts.access import MemberRequest, member_view
from axiom.courses.access import taught_course
from tutoring.assignments import access
from tutoring.assignments.forms import SetForm
from tutoring.assignments.worksheets import services
from tutoring.assignments.worksheets.checking import MAX_SOLVED_IN_A_REQUEST, Checker
from tutoring.assignments.worksheets.forms import RowForm, UploadForm, ticked_problems
from tutoring.chat.models import ProblemSet

_RECENT = 5


@member_view
def upload(request: MemberRequest, course: str) -> HttpResponse:
    taught = taught_course(request.member, course)
    form = UploadForm(*(request.POST, request.FILES) if request.method == "POST" else ())
    if not form.is_valid():
        unset = taught.worksheets.filter(problem_set=None).order_by("-created_at")[:_RECENT]
        context = {"form": form, "course": taught, "unset": unset}
        return render(request, "assignments/worksheet_upload.html", context)
    file = form.cleaned_data["file"]
    title = form.sheet.title or (PurePath(file.name).stem if file else "Homework")
    worksheet = services.start(taught, form.sheet.but(title=title[:100]))
    return redirect("assignments:worksheet", request.member.school.slug, worksheet.pk)


@member_view
def review(request: MemberRequest, worksheet_id: UUID) -> HttpResponse:
    worksheet = access.taught_worksheet(request.member, worksheet_id)
    school, course, sheet = request.member.school.slug, worksheet.course, worksheet.sheet
    if worksheet.problem_set_id:
        return redirect("assignments:open", school, worksheet.problem_set_id)
    context = {"course": course, "sheet": sheet}
    if not sheet.is_checked:
        services.keep_checking(worksheet)
        return render(request, "assignments/worksheet.html", context)
    posted = request.POST or None
    form = SetForm(posted, instance=ProblemSet(course=course, title=sheet.title))
    checker = Checker(course, dict(sheet.worked), MAX_SOLVED_IN_A_REQUEST)
    rows = [RowForm(posted, number, row, checker) for number, row in enumerate(sheet.rows)]
    if form.is_valid():
        try:
            problems = ticked_problems(rows, checker, only_ready="only_ready" in request.POST)
        except ValidationError as error:
            context["fault"] = error.message
        else:
            problem_set = services.set_work(worksheet, form.instance, problems, request.member)
            if left_out := [each.row.label for each in rows if each.errors]:
                messages.warning(request, f"Left out, as not ready: {', '.join(left_out)}.")
            return redirect("assignments:open", school, problem_set.pk)
    if posted:
        for row in rows:
            row.is_valid()  # the page would, but by then what was solved could not be kept
        services.keep_worked(worksheet, checker)
    return render(request, "assignments/worksheet.html", context | {"form": form, "rows": rows})
