"""Answers a question by its student's own reading of it, from a skill's form or a mended table.

It is stored as a new message by the `Recorder`, as any answer is, so every policy holds for it.
"""

from collections.abc import Mapping

from solver import client as solver
from solver.answer import Situation
from solver.verbatim.wording import digest
from tutoring.agents.state import Outcome, Run
from tutoring.chat.answering.course_context import CourseContext
from tutoring.chat.answering.gateway import CourseGateway
from tutoring.chat.answering.recording import Recorder
from tutoring.chat.models import Question
from tutoring.chat.services import leases
from tutoring.chat.services.coaching import Decision
from tutoring.coach.decisions import Solve


def work(asked: Question, situation: Situation, changes: Mapping[str, float]) -> Run:
    """Raises `NoAnswer`, saying why the reading cannot be used."""
    conversation, problem = asked.conversation, asked.problem
    worked = solver.work_mended(problem, situation, changes, conversation.course.conventions)
    return Run(
        problem,
        identity=solver.identify(problem),
        outcome=Outcome(draft=worked.draft, checks=worked.checks),
        is_own_reading=True,
    )


def publish(message: Question, asked: Question, run: Run) -> None:
    """Settle the pending `message`. What a teacher has said of the problem comes first."""
    if not (taken := leases.take(message.pk)):
        return
    course = taken.conversation.course
    course_context = CourseContext(course)
    identity = run.identity
    assert identity
    if answer := course_context.look_up_in_bank(run.question, identity):
        run = Run(run.question, identity, answer=answer)
    else:
        own = digest(f"{taken.conversation.member_id} {identity.fingerprint}")
        run.identity = identity.but(fingerprint=own)
    recorder = Recorder(taken, course_context, CourseGateway(course, taken))
    recorder.follow_up.decision = Decision(Solve(asked.problem, practice=asked.practice))
    recorder.publish(run)
