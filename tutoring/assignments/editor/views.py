from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import Count, Q
from django.forms import Form
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_GET, require_POST

from axiom.accounts.access import MemberRequest, member_view
from axiom.courses.access import taught_by, taught_course
from solver.errors import NoAnswer
from tutoring.assignments import access, services, setting, sittings, tasks
from tutoring.assignments.columns import Column, columns_of
from tutoring.assignments.editor import samples, search
from tutoring.assignments.editor.forms import (
    CopyForm,
    LongerForm,
    SetWorkForm,
    SkillForm,
    morning_in,
)
from tutoring.assignments.forms import EntriesForm, SetForm
from tutoring.chat.models import ProblemSet
from tutoring.practice import entries
from tutoring.practice.curriculum import SkillMap
from tutoring.practice.services import tests

_PAGE_SIZE = 25


@member_view
def set_work(request: MemberRequest, course: str) -> HttpResponse:
    taught = taught_course(request.member, course)
    form = SetWorkForm(request.POST or None, taught, request.GET)
    if not form.is_valid():
        skill_map = SkillMap(taught, {}, None, timezone.now())
        context = {
            "form": form,
            "course": taught,
            "classes": taught_by(request.member).filter(is_archived=False),
            "strands": [
                (strand, [(row, skill_map.skills[row.id].age) for row in strand.rows])
                for strand in skill_map.strands
            ],
            "ticked": form["skills"].value() or [],
            "days": {
                "Tomorrow": morning_in(1),
                "In 3 days": morning_in(3),
                "In a week": morning_in(7),
            },
        }
        return render(request, "assignments/set_work.html", context)
    fields, problem_set = form.cleaned_data, form.instance
    problem_set.is_draft = "preview" in request.POST
    setting.set_work(
        problem_set, fields["skills"], fields["questions"], fields["revision"], fields["students"]
    )
    if form.left_out:
        kept = len(fields["skills"])
        messages.info(
            request,
            f"It has room for {kept} of those skills, so it has the nearest to this class's level.",
        )
    return _to_editor(request, problem_set)


@member_view
def create(request: MemberRequest, course: str) -> HttpResponse:
    taught = taught_course(request.member, course)
    form = SetForm(request.POST or None, instance=ProblemSet(course=taught))
    if not form.is_valid():
        return render(request, "assignments/create.html", {"form": form, "course": taught})
    services.save_set(form.instance)
    return _to_editor(request, form.instance)


@member_view
def edit(request: MemberRequest, set_id: UUID) -> HttpResponse:
    problem_set = access.taught_set(request.member, set_id)
    # The form has a copy, so that the page does not show what was refused as if it were saved.
    form = SetForm(request.POST or None, instance=access.taught_set(request.member, set_id))
    if form.is_valid():
        services.save_set(form.instance)
        if problem_set.is_draft:
            return _to_editor(request, problem_set)
        return redirect("assignments:open", request.member.school.slug, set_id)
    query, ticked = request.GET.get("q", "").replace("\0", ""), request.GET.getlist("entries")
    found = access.settable(problem_set.course).exclude(set_problems__problem_set=problem_set)
    page = Paginator(search.matching(found, query), _PAGE_SIZE).get_page(request.GET.get("page"))
    columns = columns_of([problem_set])[problem_set.pk]
    by_students = Count("tasks", filter=~Q(tasks__round__member=request.member))
    given = dict(problem_set.slots.annotate(given=by_students).values_list("pk", "given"))
    context = {
        "set": problem_set,
        "course": problem_set.course,
        "form": form,
        "items": [_item(c) | {"was_given": c.slot and given[c.slot.pk]} for c in columns],
        "has_entries": any(column.entry for column in columns),
        "has_withdrawn": any(column.is_withdrawn for column in columns),
        "skill_form": SkillForm(None, problem_set.course),
        "copy_form": CopyForm(None, request.member),
        "query": query,
        "page": page,
        "ticked": ticked,
        "ticked_elsewhere": sorted(set(ticked) - {str(entry.pk) for entry in page}),
    }
    return render(request, "assignments/edit.html", context)


@require_POST
@member_view
def add(request: MemberRequest, set_id: UUID) -> HttpResponse:
    """Search and the page buttons send this form too, so that its ticks go with them."""
    problem_set = access.taught_set(request.member, set_id)
    address = [request.member.school.slug, set_id]
    where: dict[str, Any] = {name: request.POST.get(name, "") for name in ("q", "page")}
    if where["page"]:
        where["entries"] = request.POST.getlist("entries")[: services.MAX_PROBLEMS]
        return redirect(reverse("assignments:edit", args=address, query=where, fragment="bank"))
    form = EntriesForm(request.POST, problem_set.course)
    if form.is_valid():
        try:
            services.add_problems(problem_set, form.cleaned_data["entries"])
        except services.SetIsFull as error:
            form.add_error("entries", str(error))
    for fault in form.errors.get("entries", []):
        messages.error(request, str(fault))
    return redirect(reverse("assignments:edit", args=address, query={"q": where["q"]}))


@require_POST
@member_view
def change(request: MemberRequest, set_id: UUID) -> HttpResponse:
    """The editor's buttons that act on the whole set."""
    problem_set = access.taught_set(request.member, set_id)
    try:
        match request.POST.get("action"):
            case "publish":
                setting.publish(problem_set)
            case "vary":
                setting.vary_entries(problem_set, "varies" in request.POST)
            case "skill":
                setting.add_skill(
                    problem_set, _valid(SkillForm(request.POST, problem_set.course))["skill"]
                )
            case "copy":
                course = _valid(CopyForm(request.POST, request.member))["course"]
                problem_set, lost = setting.copy(problem_set, course, request.member)
                messages.success(request, f"Copied to {course}. Check its date, then set it.")
                if lost:
                    messages.error(request, f"{lost} of its entries cannot be set in that class.")
            case "preview":
                setting.start_preview(problem_set, request.member)
                return redirect("assignments:mine", request.member.school.slug, set_id)
            case "close" if problem_set.is_test:
                sittings.close(problem_set)
                transaction.on_commit(tasks.mark_closed_tests.delay, robust=True)
                messages.success(request, "The test is closed. Its marks will be here in a minute.")
                return redirect("assignments:open", request.member.school.slug, set_id)
    except ValidationError as error:
        messages.error(request, " ".join(error.messages))
    return _to_editor(request, problem_set)


@require_POST
@member_view
def change_slot(request: MemberRequest, slot_id: int) -> HttpResponse:
    slot = access.taught_slot(request.member, slot_id)
    match request.POST.get("action"):
        case "remove":
            setting.remove_slot(slot)
            return _to_editor(request, slot.problem_set)
        case "swap":
            setting.swap(slot)
        case "samples":
            setting.find_samples(slot)
    context = _item(Column(slot.problem_set, slot, slot.problem)) | {"set": slot.problem_set}
    return render(request, "assignments/sample.html", context)


@require_POST
@member_view
def remove(request: MemberRequest, problem_id: int) -> HttpResponse:
    problem = access.taught_problem(request.member, problem_id)
    services.remove_problem(problem)
    return _to_editor(request, problem.problem_set)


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
def longer(request: MemberRequest, set_id: UUID) -> HttpResponse:
    problem_set = access.taught_set(request.member, set_id)
    form = LongerForm(request.POST or None, problem_set)
    if form.is_valid():
        fields = form.cleaned_data
        try:
            minutes = fields.get("extra_minutes") or 0
            sittings.give_longer(problem_set, fields["student"], fields["due_at"], minutes)
            return redirect("assignments:longer", request.member.school.slug, set_id)
        except ValidationError as error:
            form.add_error(None, error)
    given = problem_set.assignees.exclude(due_at=None, extra_minutes=0).select_related(
        "member__user"
    )
    context = {"set": problem_set, "course": problem_set.course, "form": form, "given": given}
    return render(request, "assignments/longer.html", context)


@require_POST
@member_view
def overrule(request: MemberRequest, task_id: UUID) -> HttpResponse:
    task = access.taught_task(request.member, task_id)
    if (mark := request.POST.get("mark")) in ("right", "wrong"):
        tests.overrule(task, mark == "right")
    whose = task.round.problem_set_id, task.round.member_id
    return redirect("assignments:working", request.member.school.slug, *whose)


@require_GET
@member_view
def printed(request: MemberRequest, set_id: UUID) -> HttpResponse:
    """The key is on the same page, so that it always belongs to these versions."""
    problem_set = access.taught_set(request.member, set_id)
    counts = range(1, len(samples.VERSIONS) + 1)
    count = next((n for n in counts if str(n) == request.GET.get("versions")), 1)
    columns = columns_of([problem_set])[problem_set.pk]
    try:
        versions = samples.versions(columns, count)
    except NoAnswer as error:
        messages.error(request, str(error))
        return _to_editor(request, problem_set)
    context = {
        "set": problem_set,
        "course": problem_set.course,
        "versions": versions,
        "counts": counts,
        "has_revision": any(column.slot and column.slot.is_revision for column in columns),
    }
    return render(request, "assignments/printed.html", context)


def _item(column: Column) -> dict[str, Any]:
    slot, entry = column.slot, column.entry
    item: dict[str, Any] = {
        "column": column,
        "slot": slot,
        "sample": None if entry else samples.sample(column),
    }
    if entry and not column.is_withdrawn and column.problem_set.varies_entries:
        has_failed = not slot or slot.samples == []
        if has_failed and not entries.has_own_numbers(entry):
            usual = "Axiom found no other numbers for it." if slot else "Students have begun it."
            item["why_not"] = entries.why_not_varied(entry, column.problem_set.course) or usual
    return item


def _valid(form: Form) -> dict[str, Any]:
    if not form.is_valid():
        raise ValidationError("Choose one from the list first.")
    return dict(form.cleaned_data)


def _to_editor(request: MemberRequest, problem_set: ProblemSet) -> HttpResponse:
    return redirect("assignments:edit", request.member.school.slug, problem_set.pk)
