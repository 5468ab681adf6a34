from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect, retarget

from axiom.accounts.access import MemberRequest, member_view
from axiom.courses.access import Archived, enrolled_course
from solver.errors import NoAnswer
from tutoring.chat.keys import KEYS
from tutoring.practice import access, curriculum, planning, tracing
from tutoring.practice.forms import ActionForm, StartForm
from tutoring.practice.models import Round, Task
from tutoring.practice.planning import Kind
from tutoring.practice.reveal import reveal
from tutoring.practice.services import answers, rounds

_REFUSALS = (Archived, NoAnswer, ValidationError)
_FACES = ("x²", "xⁿ", "√", "a/b", "( )", "×10ⁿ", "−", "×", "÷", "≤", "≥", "π")
_KEYS = [key for key in KEYS if key[0] in _FACES]


@member_view
def skills(request: MemberRequest, course: str) -> HttpResponse:
    return _map_page(request, course, "practice/skills.html")


@member_view
def revise(request: MemberRequest, course: str) -> HttpResponse:
    return _map_page(request, course, "practice/revise.html")


@require_POST
@member_view
def start(request: MemberRequest, course: str) -> HttpResponse:
    enrolled = enrolled_course(request.member, course)
    form = StartForm(enrolled, request.POST)
    try:
        if not form.is_valid():
            raise ValidationError(form.errors.as_data())
        return _carry_on(rounds.start(request.member, enrolled, **form.cleaned_data))
    except _REFUSALS as error:
        messages.error(request, _reason(error))
        page = "revise" if request.POST.get("kind") == Kind.REVISION else "skills"
        return redirect(f"practice:{page}", request.member.school.slug, course)


@member_view
def round_page(request: MemberRequest, course: str, round_id: UUID) -> HttpResponse:
    """How the round has gone. A POST goes to its next question, if it has one."""
    round_ = access.own_round(request.member, course, round_id)
    if request.method == "POST":
        try:
            return _carry_on(round_)
        except _REFUSALS as error:
            messages.error(request, _reason(error))
    done = round_.tasks.exclude(outcome="").defer("body")
    context = {
        "course": round_.course,
        "round": round_,
        "done": [(task, curriculum.name_of(task.skill, round_.course)) for task in done],
        "alone": sum(task.outcome == Task.Outcome.ALONE for task in done),
        "map": access.skill_map(request.member, round_.course),
    }
    return render(request, "practice/round.html", context)


@member_view
def task_page(request: MemberRequest, course: str, task_id: UUID) -> HttpResponse:
    context = _task_context(access.own_task(request.member, course, task_id))
    if attempt := context["shown"].attempt:
        context["typed"] = {"text": attempt.given, "working": attempt.working}
    return render(request, "practice/task.html", context)


@require_POST
@member_view
def act(request: MemberRequest, course: str, task_id: UUID) -> HttpResponse:
    task, form = access.own_task(request.member, course, task_id), ActionForm(request.POST)
    if not form.is_valid():
        return render(request, "errors.html", {"errors": form.errors}, status=422)
    typed = form.cleaned_data
    try:
        match typed["action"]:
            case "answer":
                answers.answer(task, typed["text"], typed["working"])
            case "working":
                answers.check_working(task, typed["working"])
            case "hint":
                answers.hint(task, typed["hints"])
            case "example":
                answers.show_example(task)
            case "solution":
                answers.open_solution(task)
            case "skip":
                answers.skip(task)
            case "ask":
                chat = [request.member.school.slug, answers.ask_about(task).pk]
                return HttpResponseClientRedirect(reverse("tutoring:conversation", args=chat))
    except _REFUSALS as error:
        return render(request, "errors.html", {"errors": {"": [_reason(error)]}}, status=422)
    # The form's own target is the place for a refusal or a caring reply, which leave it as it is.
    context = _task_context(task) | {"typed": typed}
    return retarget(render(request, "practice/question.html", context), "#task")


def _map_page(request: MemberRequest, course: str, template: str) -> HttpResponse:
    enrolled = enrolled_course(request.member, course)
    context = {"course": enrolled, "map": access.skill_map(request.member, enrolled)}
    return render(request, template, context)


def _carry_on(round_: Round) -> HttpResponse:
    where = (round_.member.school.slug, round_.course.slug)
    if task := rounds.next_task(round_):
        return redirect("practice:task", *where, task.pk)
    return redirect("practice:round", *where, round_.pk)


def _task_context(task: Task) -> dict[str, Any]:
    round_, shown = task.round, reveal(task)
    length = planning.length_of(round_.kind, round_.skills)
    is_detour = round_.kind == Kind.SKILL and task.skill != round_.skills[0]
    is_the_end = task.earned_mastery and round_.kind == Kind.SKILL and round_.finished_at
    return {
        "course": round_.course,
        "round": round_,
        "shown": shown,
        "is_quiz": task.is_quiz,
        "is_retest": bool(task.retests),
        "number": task.number,
        "length": length,
        "filled": task.number - (not task.outcome) if length else shown.dots,
        "to_go": tracing.STEPS - shown.dots,
        "leads_to": curriculum.name_of(round_.skills[0], round_.course) if is_detour else "",
        "map": access.skill_map(round_.member, round_.course) if is_the_end else None,
        "keys": _KEYS,
    }


def _reason(error: Exception) -> str:
    return " ".join(error.messages) if isinstance(error, ValidationError) else str(error)
