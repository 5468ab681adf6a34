"""Hands the coach the problem in hand, and stores what the coach does."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from functools import partial

from django.db import transaction
from django.db.models import Q
from django.utils.text import Truncator

from axiom.courses.models import ReviewPolicy
from axiom.llm.errors import NoReply
from solver.answer import Answer, Status
from solver.marking.marks import MarkedAttempt
from tutoring.agents.output_guard import objection_to
from tutoring.agents.prompting import ask_text, prompt
from tutoring.agents.state import AgentContext
from tutoring.chat.models import Attempt, Progress, Question
from tutoring.chat.progress.lessons import lessons, load_answers
from tutoring.chat.services import events
from tutoring.chat.signals import progress_changed
from tutoring.coach import attempts, moves
from tutoring.coach.intent import Intent, Kind, intent_of
from tutoring.coach.ladder import Ladder
from tutoring.coach.remarks import Remark
from tutoring.coach.reveal import Lesson

_QUOTED_WORDS = 12
_STILL_WORKING = moves.Reply(Remark(text="I am still working on your last question. Ask me then."))


@dataclass
class FollowUp:
    """One message, on its way through the coach."""

    message: Question
    _move: moves.Move | None = None
    _problem: Question | None = None
    _lesson: Lesson | None = None

    def read(self, text: str, desk: AgentContext) -> str | Answer:
        """The problem to solve, or else the coach's reply."""
        self._move = self._choose(text, desk)
        if isinstance(self._move, moves.Solve):
            return self._move.problem
        return Answer(status=Status.WITHHELD, reason=self._move.remark.text)

    def _choose(self, text: str, desk: AgentContext) -> moves.Move:
        intent, conversation = intent_of(text), self.message.conversation
        if intent.kind is Kind.PROBLEM:
            return moves.Solve(intent.text or text)
        earlier = conversation.questions.filter(created_at__lt=self.message.created_at)
        # The problem in hand is the last one that was asked, or gone back to.
        latest = earlier.filter(Q(is_problem=True) | Q(about__isnull=False)).last()
        self._problem = latest and (latest.about or latest)
        self._lesson = _lesson_of(self._problem)
        if self._problem and self._lesson:
            move = _move(text, intent, self._problem, self._lesson, desk)
            if isinstance(move, moves.Reply) and move.remark.may_be_new:
                before = earlier.filter(is_problem=True, created_at__lt=self._problem.created_at)
                return self._going_back(before.last(), text, intent, desk) or move
            return move
        if self._problem and self._problem.state == Question.State.PENDING and not intent.text:
            return _STILL_WORKING
        stuck_on = self._problem.problem if self._problem else None
        return moves.with_no_lesson(text, intent, stuck_on, desk)

    def _going_back(
        self, problem: Question | None, text: str, intent: Intent, desk: AgentContext
    ) -> moves.Reply | None:
        """After a question on the side, a line may carry on with the unfinished one before it."""
        lesson = _lesson_of(problem)
        if not (problem and lesson) or all(map(lesson.is_open, lesson.parts)):
            return None
        move = _move(text, intent, problem, lesson, desk)
        if not (isinstance(move, moves.Reply) and move.remark.result == "correct"):
            return None
        self._problem, self._lesson = problem, lesson
        back = f"Back to “{Truncator(problem.problem).words(_QUOTED_WORDS)}”. {move.remark.text}"
        return replace(move, remark=move.remark.but(text=back))

    def store(self, answer: Answer) -> bool:
        """Called in the transaction that settles the message. True if the coach's reply does."""
        message, move = self.message, self._move
        if isinstance(move, moves.Solve):
            message.restated = move.problem if move.problem != message.text else ""
            message.practice = move.practice
            if move.working:
                Attempt.objects.create(
                    message=message, problem=message, working=move.working, is_stale=True
                )
        if not isinstance(move, moves.Reply):
            # An outburst, or words that meant nothing to us, leave the problem in hand as it was.
            has_maths = any(map(str.isdigit, message.problem)) or answer.reading or answer.source
            message.is_problem = answer.status is not Status.REFUSED and bool(has_maths)
            return False
        message.about, message.is_problem = self._problem, False
        message.remark = move.remark.model_dump(mode="json")
        message.state = Question.State.SETTLED
        message.save()
        if self._problem and self._lesson:
            if move.marked:
                attempt = Attempt(message=message, problem=self._problem, working=move.working)
                _save_mark(attempt, move.remark.part, move.marked)
            _save_progress(self._problem, self._lesson, move.remark.part)
        return True


def _lesson_of(problem: Question | None) -> Lesson | None:
    if not problem:
        return None
    load_answers([problem])
    lesson = lessons(problem.conversation, [problem]).get(problem.pk)
    return lesson if lesson and lesson.parts else None


def _move(
    text: str, intent: Intent, problem: Question, lesson: Lesson, desk: AgentContext
) -> moves.Move:
    course = problem.conversation.course
    # Where answers wait for the teacher, so must a model's words.
    may_chat = desk.aids and course.review_policy == ReviewPolicy.AFTERWARDS
    ask_model = partial(_ask_model, desk) if may_chat else None
    return moves.in_lesson(text, intent, lesson, desk, ask_model, problem.attempts.all())


def _ask_model(desk: AgentContext, payload: Mapping[str, object]) -> str:
    text = ask_text(desk, prompt("coach"), payload)
    if objection := objection_to(text):
        raise NoReply(objection)
    return text


def mark_stale(attempt: Attempt) -> None:
    """Mark working against a solution that arrived, or was corrected, after it was sent."""
    problem, conversation = attempt.problem, attempt.problem.conversation
    if not (lesson := lessons(conversation, [problem]).get(problem.pk)):
        return
    stale = Attempt.objects.filter(pk=attempt.pk, is_stale=True)
    parts = [part for part in lesson.parts if (part.label or "") == attempt.part] or lesson.parts
    if not parts:  # the answer was withdrawn, and so is the mark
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
    with transaction.atomic():
        current = Question.objects.get(pk=problem.pk).delivery
        if current != problem.delivery or not stale.update(is_stale=False):
            return
        changed = marked.result != attempt.result
        if changed and attempt.result:
            remark = remark.but(text=f"Your teacher has changed the answer. {remark.text}")
        _save_mark(attempt, remark.part, marked)
        if changed:
            Question.objects.filter(pk=attempt.message_id).update(
                remark=remark.model_dump(mode="json")
            )
            _save_progress(problem, lesson, remark.part)
            events.record(attempt.message, [events.REPLY])


def _save_mark(attempt: Attempt, part: str, marked: MarkedAttempt) -> None:
    assert attempt.problem.delivery
    attempt.solution, attempt.part = attempt.problem.delivery.solution, part
    attempt.result, attempt.mistake = marked.result, marked.mistake or ""
    attempt.final, attempt.is_stale = marked.final, False
    attempt.save()


def _save_progress(problem: Question, lesson: Lesson, part: str) -> None:
    if not (problem.delivery and (progress := lesson.progress.get(part))):
        return
    saved, _ = Progress.objects.update_or_create(
        member_id=problem.conversation.member_id,
        exercise_id=problem.delivery.solution.exercise_id,
        part=part,
        defaults=asdict(progress),
    )
    progress_changed.send(Progress, progress=saved)
    events.record(problem, [events.REPLY])
