"""Stores what the coach decided: its remarks, its marks and the student's progress."""

from dataclasses import asdict, dataclass

from django.db import transaction

from axiom.accounts import plain_sql
from solver.answer import Answer, Status
from solver.marking.marks import MarkedAttempt
from tutoring.chat.models import Attempt, Conversation, Progress, Question
from tutoring.chat.progress.lessons import lessons
from tutoring.chat.services import events
from tutoring.chat.signals import progress_changed
from tutoring.coach import attempts, tokens
from tutoring.coach.decisions import Move, Reply, Solve
from tutoring.coach.ladder import Ladder
from tutoring.coach.remarks import Remark
from tutoring.coach.reveal import Lesson
from tutoring.guards import replies

_NOT_UNDERSTOOD = "I can't answer that one by myself."


@dataclass(frozen=True)
class Decision:
    """The coach's move for a message, and the problem that it was made about."""

    move: Reply | Solve
    problem: Question | None = None
    lesson: Lesson | None = None  # with the progress that the move has made


def save_reply(
    message: Question, reply: Reply, problem: Question | None, lesson: Lesson | None
) -> Question | None:
    """Settle a message with the coach's reply, and return the problem if it has progress to show.

    `answers.save` calls this with the message locked.
    """
    message.about, message.is_problem, message.move = problem, False, reply.move
    remark = _with_ticks(reply.remark, reply.working, reply.marked)
    message.remark = remark.model_dump(mode="json")
    message.state = Question.State.SETTLED
    message.save()
    if not (problem and lesson):
        return None
    if reply.marked:
        attempt = Attempt(message=message, problem=problem, working=reply.working)
        _save_mark(attempt, reply.remark.part, reply.marked)
    return problem if _save_progress(problem, lesson, reply.remark.part) else None


def start_problem(message: Question, move: Solve | None, answer: Answer) -> None:
    """Note which problem a message led to, and store any working that came with it.

    `answers.save` calls this with the message locked, and saves the message afterwards.
    """
    if move:
        message.restated = move.problem if move.problem != message.text else ""
        message.practice, message.skill, message.level = move.practice, move.skill, move.level
        if move.working:
            Attempt.objects.create(
                message=message, problem=message, working=move.working, is_stale=True
            )
    message.move = _taken_as(move, answer)
    # An outburst, or words that meant nothing to us, leave the problem in hand as it was.
    has_maths = any(map(str.isdigit, message.problem)) or answer.reading or answer.source
    is_an_aside = message.move in (Move.SIDE, Move.OTHER, Move.CARE)
    message.is_problem = bool(has_maths) and not is_an_aside
    if message.is_problem:
        put_in_hand(message)


def _taken_as(move: Solve | None, answer: Answer) -> Move:
    if answer.guard == "distress" or answer.reason == replies.UNSURE.reason:
        return Move.CARE
    if answer.status is Status.REFUSED:
        return Move.OTHER
    is_teachers = answer.source and answer.source.kind == "knowledge_base"
    if not move or (is_teachers and move.move in (Move.SIDE, Move.OTHER)):
        return Move.PROBLEM
    return move.move


def without_complaint(message: Question, failure: Answer) -> Answer:
    """The parser's complaint is shown only for what was meant as maths."""
    if tokens.has_maths(message.problem) or failure.reading or not failure.place:
        return failure
    return failure.but(reason=_NOT_UNDERSTOOD, place=None)


def save_first_mark(problem: Question, marked: MarkedAttempt, against: Answer) -> bool:
    """Store the mark of working that came with its problem, if that solution was the one given.

    `answers.save` calls this with the message locked.
    """
    lesson = lessons(problem.conversation, [problem]).get(problem.pk)
    if not (lesson and lesson.solution.answer == against.answer):
        return False
    attempt = problem.attempts.get()
    ladder = Ladder(lesson, lesson.solution, problem.conversation.course.conventions)
    save_new_mark(attempt, lesson, marked, attempts.respond(ladder, attempt.working, marked))
    return True


def put_in_hand(problem: Question) -> None:
    """A slow answer must not displace a problem that was asked after it."""
    plain_sql.update(
        Conversation,
        {"in_hand": problem},
        """id = %s AND NOT EXISTS (
            SELECT 1 FROM tutoring_question q WHERE q.id = t.in_hand_id AND q.created_at >= %s)""",
        problem.conversation_id,
        problem.created_at,
    )


@transaction.atomic
def save_new_mark(attempt: Attempt, lesson: Lesson, marked: MarkedAttempt, remark: Remark) -> None:
    """Replace the mark of a stale attempt. Marking is slow, so the caller does it with no lock.

    Nothing is stored if the solution has changed again since, or another job came first.
    """
    problem = attempt.problem
    stale = Attempt.objects.filter(pk=attempt.pk, is_stale=True)
    current = Question.objects.get(pk=problem.pk).delivery
    if current != problem.delivery or not stale.update(is_stale=False):
        return
    remark = _with_ticks(remark, attempt.working, marked)
    changed = marked.result != attempt.result
    if changed and attempt.result:
        remark = remark.but(text=f"Your teacher has changed the answer. {remark.text}")
    _save_mark(attempt, remark.part, marked)
    if changed:
        Question.objects.filter(pk=attempt.message_id).update(remark=remark.model_dump(mode="json"))
        has_progress = _save_progress(problem, lesson, remark.part)
        events.record(attempt.message, [events.REPLY], problem if has_progress else None)


def _with_ticks(remark: Remark, working: str, marked: MarkedAttempt | None) -> Remark:
    """These lines may have been marked below earlier ones, so they are counted from the end."""
    numbers = range(len(working.rstrip().splitlines()), 0, -1)
    from_the_end = zip(numbers, reversed(marked.sound if marked else ()), strict=False)
    return remark.but(ticked_lines=tuple(sorted(number for number, sound in from_the_end if sound)))


def _save_mark(attempt: Attempt, part: str, marked: MarkedAttempt) -> None:
    assert attempt.problem.delivery
    attempt.solution, attempt.part = attempt.problem.delivery.solution, part
    attempt.result, attempt.mistake = marked.result, marked.mistake or ""
    attempt.final, attempt.is_stale = marked.final, False
    attempt.save()


def _save_progress(problem: Question, lesson: Lesson, part: str) -> bool:
    if not (problem.delivery and (progress := lesson.progress.get(part))):
        return False
    member, exercise = problem.conversation.member, problem.delivery.solution.exercise
    marked = Attempt.objects.filter(
        problem__conversation__member=member, problem__exercise=exercise, part=part
    ).exclude(result__in=["", Attempt.Result.UNSURE])
    if marks := list(marked.values_list("result", "final")):
        progress.answered = (Attempt.Result.CORRECT, True) in marks
        progress.went_wrong = marks[-1][0] == Attempt.Result.INCORRECT
    values = asdict(progress)
    (saved,) = Progress.objects.bulk_create(
        [Progress(member=member, exercise=exercise, part=part, **values)],
        update_conflicts=True,
        unique_fields=["member", "exercise", "part"],
        update_fields=list(values),
    )
    progress_changed.send(Progress, progress=saved)
    return True
