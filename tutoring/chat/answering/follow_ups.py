"""Finds the problem that a message may be about, and asks the coach what to do with it.

Nothing here writes. `services.coaching` stores what the coach decides.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial

from django.db.models import Q
from django.utils.text import Truncator

from axiom.courses.models import ReviewPolicy
from axiom.llm.errors import NoReply
from solver.answer import Answer, Status
from solver.marking.marks import MarkedAttempt
from tutoring.agents.output_guard import objection_to
from tutoring.agents.prompting import ask_text, prompt
from tutoring.agents.state import AgentContext
from tutoring.chat.models import Attempt, Miss, Question
from tutoring.chat.progress.lessons import lessons, load_answers
from tutoring.chat.services import coaching
from tutoring.chat.services.coaching import Decision
from tutoring.coach import attempts, moves
from tutoring.coach.intent import Intent, Kind, intent_of
from tutoring.coach.ladder import Ladder
from tutoring.coach.remarks import Remark
from tutoring.coach.reveal import Lesson

_QUOTED_WORDS = 12
_STILL_WORKING = moves.Reply(Remark(text="I am still working on your last question. Ask me then."))


@dataclass
class FollowUp:
    """Puts one message to the coach, and holds its decision until the run is stored."""

    message: Question
    decision: Decision | None = None

    def read(self, text: str, context: AgentContext) -> str | Answer:
        """Return the problem to solve, or the coach's reply. The `intent` node calls this."""
        self.decision = _decide(self.message, text, context)
        if isinstance(move := self.decision.move, moves.Solve):
            return move.problem
        return Answer(status=Status.WITHHELD, reason=move.remark.text)


def _decide(message: Question, text: str, context: AgentContext) -> Decision:
    intent = intent_of(text)
    if intent.kind is Kind.PROBLEM:
        return Decision(moves.Solve(intent.text or text))
    earlier = message.conversation.questions.filter(created_at__lt=message.created_at)
    # The problem in hand is the last one that was asked, or gone back to.
    latest = earlier.filter(Q(is_problem=True) | Q(about__isnull=False)).last()
    problem = latest and (latest.about or latest)
    lesson = _lesson_of(problem, message) if problem else None
    is_answer = moves.is_bare_answer(intent)
    if is_answer and not _is_unfinished(lesson) and (declined := _declined(earlier.last())):
        problem, lesson = declined, None
    if problem and lesson:
        move = _move(text, intent, problem, lesson, context)
        if isinstance(move, moves.Reply) and move.remark.may_be_new:
            before = earlier.filter(is_problem=True, created_at__lt=problem.created_at).last()
            if before and (back := _go_back(message, before, text, intent, context)):
                return back
        return Decision(move, problem, lesson)
    if problem and problem.state == Question.State.PENDING and (is_answer or not intent.text):
        return Decision(_STILL_WORKING, problem)
    unsolved = problem.problem if problem else None
    return Decision(moves.with_no_lesson(text, intent, unsolved, context), problem)


def _is_unfinished(lesson: Lesson | None) -> bool:
    if not lesson:
        return False
    return not all(lesson.is_open(p) or lesson.progress_with(p).solved for p in lesson.parts)


def _declined(last: Question | None) -> Question | None:
    """Return a question that went unanswered. With no digit in it, it was not put in hand."""
    if not (last and last.miss) or last.delivery or last.is_private:
        return None
    is_unanswered = Miss.model_validate(last.miss).answer.status is Status.UNANSWERED
    return last if is_unanswered and intent_of(last.text).kind is Kind.PROBLEM else None


def _go_back(
    message: Question, problem: Question, text: str, intent: Intent, context: AgentContext
) -> Decision | None:
    """After a question on the side, a line may carry on with the unfinished one before it."""
    lesson = _lesson_of(problem, message)
    if not lesson or all(map(lesson.is_open, lesson.parts)):
        return None
    move = _move(text, intent, problem, lesson, context)
    if not (isinstance(move, moves.Reply) and move.remark.result == "correct"):
        return None
    back = f"Back to “{Truncator(problem.problem).words(_QUOTED_WORDS)}”. {move.remark.text}"
    return Decision(replace(move, remark=move.remark.but(text=back)), problem, lesson)


def _lesson_of(problem: Question, message: Question) -> Lesson | None:
    problem.conversation = message.conversation  # It is the same one, with its course loaded.
    load_answers([problem])
    lesson = lessons(problem.conversation, [problem]).get(problem.pk)
    return lesson if lesson and lesson.parts else None


def _move(
    text: str, intent: Intent, problem: Question, lesson: Lesson, context: AgentContext
) -> moves.Move:
    course = problem.conversation.course
    # Where answers wait for the teacher, so must a model's words.
    may_ask = context.gateway and course.review_policy == ReviewPolicy.AFTERWARDS
    ask_model = partial(_ask_model, context) if may_ask else None
    return moves.in_lesson(text, intent, lesson, context, ask_model, problem.attempts.all())


def _ask_model(context: AgentContext, payload: Mapping[str, object]) -> str:
    text = ask_text(context, prompt("coach"), payload)
    if objection := objection_to(text):
        raise NoReply(objection)
    return text


def mark_stale(attempt: Attempt) -> None:
    """Mark working against a solution that arrived, or was corrected, after it was sent.

    The `mark_stale_attempts` job calls this, outside any transaction.
    """
    problem, conversation = attempt.problem, attempt.problem.conversation
    if not (lesson := lessons(conversation, [problem]).get(problem.pk)):
        return
    parts = [part for part in lesson.parts if (part.label or "") == attempt.part] or lesson.parts
    if not parts:  # The answer was withdrawn, and so is the mark.
        marked = MarkedAttempt(result="unsure", feedback="I have no answer to mark this against.")
        remark = Remark(text=marked.feedback, result="unsure")
    else:
        tried = problem.attempts.filter(pk__lt=attempt.pk)
        marked = moves.mark(lesson, parts[0], attempt.working, tried)
        ladder = Ladder(lesson, parts[0], conversation.course.conventions)
        if attempt.final and attempt.result == "correct" and marked.result != "correct":
            ladder.progress.solved = False
        remark = attempts.respond(ladder, attempt.working, marked)
        ladder.progress.solved |= marked.final and marked.result == "correct"
    coaching.save_new_mark(attempt, lesson, marked, remark)
