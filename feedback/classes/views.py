from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize
from django.utils.html import format_html
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_POST

from axiom.accounts.access import MemberRequest, member_view
from axiom.courses.access import students_of, taught_course
from axiom.courses.models import Course
from feedback.classes import family, mastery, reteaching, services
from feedback.classes.mastery import Level
from solver.skills import catalogue

_WIDEST = 30  # skills in one map. The rest are under their topics
_SMALLEST_CLASS = 3  # below which a total would be about one student
_SIGNS = {
    Level.MASTERED: "★",
    Level.DUE: "☆",
    Level.LEARNING: "◐",
    Level.NEEDS_HELP: "!",
    Level.NOT_STARTED: "·",
}
# A map has thousands of cells, which a template would take too long over.
_CELLS = {
    level.value: format_html(
        '<td class="{0}"><span role="img" aria-label="{1}" title="{1}">{2}</span></td>',
        level.value,
        level.label,
        sign,
    )
    for level, sign in _SIGNS.items()
}


@member_view
def mastery_map(request: MemberRequest, course: str) -> HttpResponse:
    taught = taught_course(request.member, course)
    (totals,) = mastery.totals([taught])
    begun, strand = list(totals.skills.values()), request.GET.get("topic", "")
    strands = {s.strand: taught.dialect.reworded(catalogue.STRANDS[s.strand]) for s in begun}
    if strand in strands:
        skills = [skill for skill in begun if skill.strand == strand]
    else:
        busiest = {s.id for s in sorted(begun, key=lambda skill: -skill.begun)[:_WIDEST]}
        skills, strand = [skill for skill in begun if skill.id in busiest], ""
    rows = mastery.by_student(taught, [skill.id for skill in skills])
    context = {
        "course": taught,
        "totals": totals,
        "skills": skills,
        "strands": strands,
        "strand": strand,
        "rows": [(who, mark_safe("".join(map(_CELLS.__getitem__, own)))) for who, own in rows],
        "legend": [(level.value, sign, level.label) for level, sign in _SIGNS.items()],
        "reteach": None if taught.is_archived else reteaching.most_worthwhile([taught]),
    }
    return render(request, "classes/mastery.html", context)


@require_POST
@member_view
def set_practice(request: MemberRequest, course: str) -> HttpResponse:
    taught, school = taught_course(request.member, course), request.member.school.slug
    skill, students = request.POST.get("skill", ""), request.POST.getlist("students")
    if not (problem_set := services.set_practice(taught, skill, students)):
        messages.info(request, "Those students have this practice already, or no longer need it.")
        return redirect("classes:mastery", school, course)
    count = problem_set.assignees.count()
    messages.success(request, f"Set for {count} student{pluralize(count)}. Nobody else sees it.")
    return redirect("assignments:open", school, problem_set.pk)


@member_view
def department(request: MemberRequest) -> HttpResponse:
    if not request.member.sees_totals:
        raise Http404
    every = mastery.totals(list(Course.objects.filter(is_archived=False)))
    classes = [each for each in every if each.students >= _SMALLEST_CLASS]
    mapped = [each for each in classes if each.skills]
    names = {skill.id: skill.name for each in mapped for skill in each.skills.values()}
    context = {
        "classes": classes,
        "mapped": mapped,
        "too_small": [each.course for each in every if each.students < _SMALLEST_CLASS],
        "smallest": _SMALLEST_CLASS,
        "rows": [
            (names[skill], [(each.skills.get(skill), each.students) for each in mapped])
            for skill in catalogue.skills()
            if skill in names
        ],
    }
    return render(request, "classes/department.html", context)


@member_view
def report(request: MemberRequest, course: str, member_id: int) -> HttpResponse:
    taught = taught_course(request.member, course)
    student = get_object_or_404(students_of(taught).select_related("user"), pk=member_id)
    context = {"course": taught, "student": student, "report": family.report(taught, student)}
    return render(request, "classes/report.html", context)
