from contextlib import suppress
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect, retarget

from axiom.accounts.access import MemberRequest, member_view
from axiom.courses.access import Archived, enrolled_course
from solver.errors import NoAnswer
from tutoring.chat.keys import KEYS
from tutoring.practice import access, curriculum, embargo, entries, planning, working
from tutoring.practice.forms import ActionForm, MoveForm, StartForm
from tutoring.practice.models import Round, Task
from tutoring.practice.places import Place, places_in
from tutoring.practice.planning import Kind
from tutoring.practice.reveal import reveal
from tutoring.practice.services import answers, rounds, set_work, tests

REFUSALS = (Archived, NoAnswer, ValidationError)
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
        return move(rounds.start(request.member, enrolled, **form.cleaned_data), request.POST)
    except REFUSALS as error:
        messages.error(request, reason(error))
        page = "revise" if request.POST.get("kind") == Kind.REVISION else "skills"
        return redirect(f"practice:{page}", request.member.school.slug, course)


@member_view
def round_page(request: MemberRequest, course: str, round_id: UUID) -> HttpResponse:
    """How the round has gone. A POST goes to its next question, if it has one."""
    round_ = access.own_round(request.member, course, round_id)
    if request.method == "POST":
        try:
            if "HX-Request" in request.headers:
                return _next_in_place(request, round_)
            return move(round_, request.POST)
        except REFUSALS as error:
            messages.error(request, reason(error))
        if "HX-Request" in request.headers:
            return HttpResponseClientRedirect(_address_of(round_, None))
    if round_.problem_set:
        return redirect(_address_of(round_, None))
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
    task = access.own_task(request.member, course, task_id)
    if task.is_test and not (task.outcome or task.round.is_being_sat):
        return redirect(_address_of(task.round, None))
    try:
        embargo.require_lifted(task.round)
    except embargo.Closed as error:
        messages.error(request, reason(error))
        return redirect("assignments:mine", request.member.school.slug, error.test_id)
    return render(request, "practice/task.html", _task_context(task))


@require_POST
@member_view
def act(request: MemberRequest, course: str, task_id: UUID) -> HttpResponse:
    task, form = access.own_task(request.member, course, task_id), ActionForm(request.POST)
    if not form.is_valid():
        return render(request, "errors.html", {"errors": form.errors}, status=422)
    typed = form.cleaned_data
    try:
        embargo.require_lifted(task.round)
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
            case "save" if task.is_test:
                tests.save_answer(task, typed["text"], typed["working"])
                return HttpResponse(status=204)
            case "leave" if task.slot_id:
                return HttpResponseClientRedirect(_leave(task, typed))
            case "ask":
                chat = [request.member.school.slug, answers.ask_about(task).pk]
                return HttpResponseClientRedirect(reverse("tutoring:conversation", args=chat))
    except REFUSALS as error:
        return render(request, "errors.html", {"errors": {"": [reason(error)]}}, status=422)
    following, places = None, None
    if task.is_right and task.slot_id and not task.is_test and "HX-Request" in request.headers:
        with suppress(*REFUSALS):  # Next question will then ask for it, and say why it cannot.
            following, places = set_work.next_among_places(task.round, task.slot_id)
    context = _task_context(task, places) | {"typed": typed}
    if following:  # It comes with the mark, as a request of its own would cost half as much again.
        page = _task_context(following, places)
        context["following"] = render_to_string("practice/question.html", page, request)
        context["following_address"] = _address_of(task.round, following)
    # The form's own target is the place for a refusal or a caring reply, which leave it as it is.
    return retarget(render(request, "practice/question.html", context), "#task")


def move(round_: Round, data: QueryDict) -> HttpResponse:
    """Go to a question, or to the page of the round or its set if none is left."""
    return redirect(_address_of(round_, _destination(round_, data)[0]))


def _destination(round_: Round, data: QueryDict) -> tuple[Task | None, list[Place] | None]:
    embargo.require_lifted(round_)
    if not round_.problem_set:
        return rounds.next_task(round_), None
    form = MoveForm(data)
    to = form.cleaned_data if form.is_valid() else {}
    if to.get("slot"):
        return set_work.task_at(round_, to["slot"], to["afresh"]), None
    return set_work.next_among_places(round_, to.get("after"))


def _next_in_place(request: MemberRequest, round_: Round) -> HttpResponse:
    """The next question, without a redirect or a new page. task.js takes its address."""
    task, places = _destination(round_, request.POST)
    if not task or task.is_test:
        return HttpResponseClientRedirect(_address_of(round_, task))
    context = _task_context(task, places) | {"is_next": True}
    response = render(request, "practice/question.html", context)
    response["Content-Location"] = _address_of(round_, task)
    return retarget(response, "#task")


def _leave(task: Task, typed: dict[str, Any]) -> str:
    """What was typed is saved on the way. Slot 0 is the set's own page."""
    round_ = task.round
    if task.is_test:
        tests.save_answer(task, typed["text"], typed["working"])
    else:
        answers.keep_for_later(task, typed["text"], typed["working"])
    if typed["slot"] == 0 or (task.is_test and not round_.is_being_sat):
        return _address_of(round_, None)
    if typed["slot"]:
        return _address_of(round_, set_work.task_at(round_, typed["slot"]))
    return _address_of(round_, set_work.next_task(round_, task.slot_id))


def _address_of(round_: Round, task: Task | None) -> str:
    school = round_.member.school.slug
    if task:
        return reverse("practice:task", args=[school, round_.course.slug, task.pk])
    if not round_.problem_set_id:
        return reverse("practice:round", args=[school, round_.course.slug, round_.pk])
    return reverse("assignments:mine", args=[school, round_.problem_set_id])


def _map_page(request: MemberRequest, course: str, template: str) -> HttpResponse:
    enrolled = enrolled_course(request.member, course)
    context = {"course": enrolled, "map": access.skill_map(request.member, enrolled)}
    return render(request, template, context)


def _task_context(task: Task, places: list[Place] | None = None) -> dict[str, Any]:
    round_ = task.round
    shown = reveal(task, with_dots=not round_.problem_set or round_.problem_set.until_mastered)
    typed = {"text": task.saved_answer, "working": task.saved_working}
    if shown.attempt and not any(typed.values()):
        typed = {"text": shown.attempt.given, "working": shown.attempt.working}
    length = planning.length_of(round_.kind, round_.skills)
    is_detour = round_.kind == Kind.SKILL and task.skill != round_.skills[0]
    is_the_end = task.earned_mastery and round_.kind == Kind.SKILL and round_.finished_at
    return _set_context(task, places) | {
        "typed": typed,
        "course": round_.course,
        "round": round_,
        "shown": shown,
        "is_quiz": task.is_quiz,
        "is_retest": bool(task.retests),
        "number": task.number,
        "length": length,
        "filled": task.number - (not task.outcome) if length else shown.dots,
        "to_go": shown.to_go,
        "leads_to": curriculum.name_of(round_.skills[0], round_.course) if is_detour else "",
        "map": access.skill_map(round_.member, round_.course) if is_the_end else None,
        "keys": _KEYS,
    }


def _set_context(task: Task, places: list[Place] | None) -> dict[str, Any]:
    round_ = task.round
    if not round_.problem_set:
        return {}
    places = places or places_in(round_)
    place = next((each for each in places if each.slot.pk == task.slot_id), None)
    at = places.index(place) if place else 0
    return {
        "tab": "assignments",
        "set": round_.problem_set,
        "slot_id": task.slot_id,
        "places": places,
        "place": place,
        "place_number": at + 1,
        "previous": places[at - 1] if at else None,
        "has_more": any(each.state == "to_do" for each in places),
        "may_try_afresh": place and set_work.may_try_afresh(round_, place),
        "is_varied": place and entries.is_varied(place.slot),
        "needs_working": working.is_due(task),
        "is_test": task.is_test,
    }


def reason(error: Exception) -> str:
    return " ".join(error.messages) if isinstance(error, ValidationError) else str(error)
