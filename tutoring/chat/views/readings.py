"""A student accepts or mends a reading, or gives one where Axiom had none."""

from collections.abc import Mapping
from dataclasses import replace
from uuid import UUID, uuid5

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from axiom.accounts.access import MemberRequest, member_view
from axiom.courses.access import Archived
from knowledge.bank.readings.tables import MendForm
from solver import client as solver
from solver.answer import Situation, Status
from solver.errors import NoAnswer
from tutoring.chat import access
from tutoring.chat.answering import own_readings, skill_help
from tutoring.chat.forms import GivensForm
from tutoring.chat.models import Question
from tutoring.chat.progress.turns import turn
from tutoring.chat.services import asking
from tutoring.coach.skills import without_problem
from tutoring.guards.care import Concern

_CHANGED = "This reply has changed. Reload the page to see it."
_UNWORKABLE = "I can't work it out with those values. Check each one against the question."


@require_POST
@member_view
def accept(request: MemberRequest, question_id: UUID) -> HttpResponse:
    question = access.own_question(request.member, question_id)
    if not turn(question).table:
        return _refused(request, _CHANGED)
    asking.accept_reading(question)
    return HttpResponse(status=204)


@require_POST
@member_view
def mend(request: MemberRequest, question_id: UUID) -> HttpResponse:
    shown = turn(access.own_question(request.member, question_id))
    if not (
        shown.table
        and shown.table.can_mend
        and shown.reply
        and (delivery := shown.question.delivery)
    ):
        return _refused(request, _CHANGED)
    form = MendForm(request.POST, table=shown.table)
    if not form.is_valid():
        return _refused(request, *dict.fromkeys(m for each in form.errors.values() for m in each))
    # A closed answer shows only some of its reading.
    if not (situation := replace(shown.table, worked=delivery.solution.content.draft).mendable):
        return _refused(request, _CHANGED)
    try:
        return _answer_by(request, shown.question, situation, form.changes)
    except NoAnswer as error:
        # The solver's reason may quote a result.
        return _refused(request, _UNWORKABLE if shown.reply.status is Status.WITHHELD else error)


@member_view
def help_with_skill(request: MemberRequest, question_id: UUID) -> HttpResponse:
    """Show a skill's lesson, example and forms or, on a POST, answer by one of its forms."""
    question = access.own_question(request.member, question_id)
    course, offered = question.conversation.course, turn(question).skills_offered
    if not (skill := next((s for s in offered if s.id == request.GET.get("skill")), None)):
        return _refused(request, _CHANGED)
    if refusal := skill_help.refusal(question):
        return _refused(request, refusal)
    try:
        methods = solver.forms_for(question.problem, skill.id, course.conventions)
        if request.method == "POST":
            chosen = next((m for m in methods if m.method == request.POST.get("method")), None)
            if not chosen:
                raise Http404
            form = GivensForm(request.POST, method=chosen)
            if not form.is_valid():
                return render(request, "errors.html", {"errors": form.errors}, status=422)
            return _answer_by(request, question, form.situation, {})
    except NoAnswer as error:
        return _refused(request, error)
    context = {
        "question": question,
        "course": course,
        "skill": skill,
        "lesson": without_problem(skill.lesson, question.problem),
        "example": skill_help.example(skill, question),
        "forms": [
            GivensForm(method=each, auto_id=f"{each.method}-{question.pk}-%s") for each in methods
        ],
    }
    return render(request, "tutoring/skill_help.html", context)


def _answer_by(
    request: MemberRequest, asked: Question, situation: Situation, changes: Mapping[str, float]
) -> HttpResponse:
    """The reply arrives over the socket. The same reading, sent twice, is answered once."""
    run = own_readings.work(asked, situation, changes)
    text, once = f"Use my reading of this: {asked.problem}", uuid5(asked.pk, repr(run.outcome))
    try:
        message = asking.accept(
            asked.conversation, text, once, in_portal=True, concern=Concern.NONE
        )
    except Archived as error:
        return _refused(request, error)
    own_readings.publish(message, asked, run)
    return HttpResponse(status=202)


def _refused(request: MemberRequest, *reasons: object) -> HttpResponse:
    return render(request, "knowledge/reading_errors.html", {"errors": {"": reasons}}, status=422)
