"""Runs the graph for a question, with or without storing what comes of it."""

import time
from collections.abc import Callable
from dataclasses import replace
from uuid import UUID

from axiom.courses.models import Course
from axiom.llm.services import has_models
from knowledge.search.skills import recognise
from solver.answer import Answer, Status
from tutoring.agents import graph
from tutoring.agents.state import AgentContext, Run
from tutoring.agents.tracing import Tracer
from tutoring.chat.answering.course_context import CourseContext
from tutoring.chat.answering.gateway import CourseGateway, NeedsModelQueue
from tutoring.chat.answering.recording import Recorder
from tutoring.chat.models import Question
from tutoring.chat.services import leases, screening, traces
from tutoring.guards import checks, replies
from tutoring.guards.care import Concern

MAX_RUNS = 3
_GIVEN_UP = Answer(
    status=Status.UNANSWERED, reason="Something went wrong on our side each time I tried this."
)


def answer_once(
    text: str,
    course: Course | None = None,
    tracer: Tracer | None = None,
    *,
    report: Callable[[str, str], None] = lambda kind, agent: None,
    on_draft: Callable[[str], None] | None = None,
    uses_solver: bool = True,
) -> Answer:
    """Answer in full, for the command line or a school's own system. Nothing is stored."""
    started = time.perf_counter()
    course_context = CourseContext(course) if course else None
    context = (
        course_context.agent_context() if course_context else AgentContext(judge_scope=checks.judge)
    )
    concern, _ = checks.classify(text)
    context = replace(context, concern=concern, tracer=tracer or Tracer(), report=report)
    context = replace(context, uses_solver=uses_solver)
    answer = _run(text, context, CourseGateway(course, on_draft=on_draft)).result
    answer = answer.but(skills=recognise(text, answer))
    if concern is Concern.DISTRESS:
        answer = replies.caring_reply(answer, course.school if course else None, alerted=False)
    elif concern is Concern.UNSURE:
        answer = replies.with_offer(answer, course.school if course else None)
    if course_context:
        close = course_context.close_to(text, answer)
        answer = answer.but(similar=tuple(each.as_similar() for each in close))
    return answer.taking(time.perf_counter() - started)


def answer_question(question_id: UUID | str, *, may_wait: bool) -> bool:
    """Take the question's lease and answer it. Jobs and the API call this, holding no lock.

    It is safe to call twice, and from two processes. It returns True if the question needs a
    model, and has been left for a caller that `may_wait` for one.
    """
    if not (question := leases.take(question_id)):
        return False
    if not question.concern:  # It was waiting when Axiom was upgraded.
        screening.screen_stored(question)
    if question.is_private:
        return False
    course = question.conversation.course
    with leases.renewed(question) as stopped:
        course_context = CourseContext(course)
        gateway = CourseGateway(course, question, may_wait, stopped)
        recorder = Recorder(question, course_context, gateway)
        if question.runs > MAX_RUNS:
            recorder.publish(Run(question.text, answer=_GIVEN_UP))
            return False
        context = replace(
            course_context.agent_context(),
            concern=Concern(question.concern),
            follow_up=recorder.follow_up.read,
            tracer=recorder.tracer,
            report=recorder.report,
        )
        try:
            _run(question.text, context, gateway, recorder.publish)
        except NeedsModelQueue:
            leases.hand_over(question)
            return True
        except Exception:
            if Question.objects.filter(pk=question.pk).exists():  # or else it was erased
                raise
    return False


def _run(
    text: str,
    context: AgentContext,
    gateway: CourseGateway,
    publish: Callable[[Run], None] = lambda run: None,
) -> Run:
    published = None
    try:
        context = replace(context, gateway=gateway if has_models() else None, recognise=recognise)
        run = graph.run(text, context)
        publish(run)
        published = run
    finally:
        gateway.finish(published)
    traces.export(context.tracer.spans)
    return run
