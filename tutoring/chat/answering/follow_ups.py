"""Finds the problem that a message may be about, and asks the coach what to do with it.

Nothing here writes. `services.coaching` stores what the coach decides.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from axiom.accounts.prepared import Arg, Rows
from axiom.courses.models import ReviewPolicy
from axiom.llm.errors import NoReply
from solver import client as solver
from solver.answer import Answer, Status
from solver.errors import NoAnswer
from solver.marking.marks import MarkedAttempt
from tutoring.agents.output_guard import objection_to
from tutoring.agents.prompting import ask_text, prompt
from tutoring.agents.state import AgentContext
from tutoring.chat.models import Attempt, Conversation, Miss, Question, SetProblem
from tutoring.chat.progress.lessons import lessons, load_answers
from tutoring.chat.services import coaching
from tutoring.chat.services.coaching import Decision
from tutoring.coach import asides, attempts, changes, moves, tokens, working
from tutoring.coach.classifier import Kind
from tutoring.coach.decisions import Move, Reply, Solve
from tutoring.coach.inputs import Scene, is_solvable
from tutoring.coach.intent import Intent, intent_of, is_a_line
from tutoring.coach.ladder import Ladder
from tutoring.coach.remarks import Remark
from tutoring.coach.reveal import Lesson

_STILL_WORKING = Reply(
    Remark(text="I am still working on your last question. Ask me then."), Move.OTHER
)
_STILL_HELD = Reply(
    Remark(
        text="I can't mark that until your teacher has reviewed my answer. Send it again then.",
        may_be_new=True,
    ),
    Move.ATTEMPT,
)

_LAST = Rows(
    Question.objects.filter(
        conversation=Arg("conversation"), created_at__lt=Arg("before")
    ).order_by("-created_at")[:1],
    related=["conversation", "conversation__in_hand"],
)


@dataclass
class FollowUp:
    """Puts one message to the coach, and holds its decision until the run is stored."""

    message: Question
    decision: Decision | None = None

    def read(self, text: str, context: AgentContext) -> str | Answer:
        """Return the problem to solve, or the coach's reply. The `intent` node calls this."""
        self.decision = _decide(self.message, text, context)
        if isinstance(move := self.decision.move, Solve):
            return move.problem
        return Answer(status=Status.WITHHELD, reason=move.remark.text)

    def mark_its_working(self, answer: Answer) -> MarkedAttempt | None:
        """Mark working that came with its problem, so that the mark is stored with the reply."""
        move = self.decision and self.decision.move
        if not (isinstance(move, Solve) and move.working and answer.answer and not answer.parts):
            return None
        lesson = Lesson(move.problem, answer, self.message.conversation.course.help_policy)
        return working.mark(lesson, answer, move.working, ())


def _decide(message: Question, text: str, context: AgentContext) -> Decision:
    if (place := changes.going_back(text)) is not None:
        return Decision(_earlier_problem(message, place))
    intent = intent_of(text)
    is_plainly_new = intent.kind is Kind.PROBLEM and not (
        asides.may_be_one(intent) or working.line_spoken_of(text)
    )
    if intent.is_new or (is_plainly_new and (not is_a_line(text) or is_solvable(text, context))):
        return Decision(moves.new_problem(text, intent, context))
    conversation = message.conversation
    last, problem = _last_and_in_hand(message)
    if last and last.state == Question.State.PENDING and intent.kind is not Kind.PROBLEM:
        is_a_follow_up = moves.is_bare_answer(intent) or not tokens.has_maths(text)
        if is_a_follow_up and tokens.has_maths(last.text) and intent.kind is not Kind.LESSON:
            return Decision(_STILL_WORKING, last)
    lesson = _lesson_of(problem, message) if problem else None
    if said := _last_said(last, lesson):
        intent = intent_of(text, said)
    if last and said and said.is_lesson and intent.kind is Kind.TEACHER and intent.is_sure:
        # With no lesson to stand in for an answer, the question gets a card that can be sent.
        return Decision(Solve(last.text, Move.SIDE if _is_unfinished(lesson) else Move.PROBLEM))
    is_spare_answer = moves.is_bare_answer(intent) and not _is_unfinished(lesson)
    if last and is_spare_answer and _was_declined(asked := last.about or last):
        problem, lesson = asked, None
    is_held = problem and problem.state == Question.State.HELD
    if is_held and _is_an_attempt(text, intent, context):
        return Decision(_STILL_HELD, problem)
    scene = Scene(
        dialect=conversation.course.dialect,
        skill=problem.skill if problem else "",
        level=problem.level if problem else None,
        has_model=bool(context.gateway),
        holds_answers=conversation.course.review_policy == ReviewPolicy.HOLD_ALL,
        change_failed=bool(last and last.remark and last.move == Move.CHANGE),
        is_teachers=partial(_is_teachers, conversation, context),
        judge_scope=context.judge_scope,
    )
    if not (problem and lesson):
        unsolved = problem.problem if problem else None
        return Decision(moves.with_no_lesson(text, intent, unsolved, context, scene), problem)
    # Where answers wait for the teacher, so must a model's words.
    may_ask = context.gateway and conversation.course.review_policy == ReviewPolicy.AFTERWARDS
    ask_model = partial(_ask_model, context) if may_ask else None
    move = moves.in_lesson(text, intent, lesson, context, ask_model, problem.attempts.all(), scene)
    return Decision(move, problem, lesson)


def _last_and_in_hand(message: Question) -> tuple[Question | None, Question | None]:
    """The message before this one, and the problem that is in hand now."""
    if not (last := _LAST.first(conversation=message.conversation_id, before=message.created_at)):
        return None, None
    return last, last.conversation.in_hand


def _is_an_attempt(text: str, intent: Intent, context: AgentContext) -> bool:
    """With no solution to compare it with, a line is one unless it is a problem by itself."""
    line = intent.text or text
    return moves.is_bare_answer(intent) or (is_a_line(line) and not is_solvable(line, context))


def _earlier_problem(message: Question, place: int) -> Reply | Solve:
    """It is asked again. Progress is kept by exercise, so none is lost."""
    asked = message.conversation.questions.filter(
        is_problem=True, created_at__lt=message.created_at
    )
    problems = list(asked)
    if place < 0:
        problems = [each for each in problems if each.problem != problems[-1].problem]
    if not problems or place >= len(problems):
        text = "I can't find that one in this conversation. Type it again, and we will carry on."
        return Reply(Remark(text=text), Move.OTHER)
    found = problems[place]
    return Solve(found.problem, practice=found.practice, skill=found.skill, level=found.level)


def _last_said(last: Question | None, lesson: Lesson | None) -> Remark | None:
    """The coach's last remark, or else the question that stands under the problem."""
    if last and last.remark:
        return Remark.model_validate(last.remark)
    nudge = lesson and lesson.nudge(lesson.parts[0])
    return Remark(text="", prompt=nudge) if nudge else None


def _is_unfinished(lesson: Lesson | None) -> bool:
    if not lesson:
        return False
    return not all(lesson.is_open(p) or lesson.progress_with(p).solved for p in lesson.parts)


def _was_declined(question: Question) -> bool:
    """Say whether a question went unanswered. With no digit in it, it was not put in hand."""
    if not question.miss or question.delivery or question.is_private:
        return False
    return Miss.model_validate(question.miss).answer.status is Status.UNANSWERED


def _is_teachers(conversation: Conversation, context: AgentContext, text: str) -> bool:
    """Say whether the text is in the bank, or has the very numbers of work that was set."""
    if numbers := set(attempts.numbers_in(text)):
        theirs = SetProblem.objects.filter(
            problem_set__course__enrolments__member=conversation.member_id
        )
        set_work = theirs.order_by().values_list("exercise__text", flat=True)
        if any(numbers == set(attempts.numbers_in(each)) for each in set_work):
            return True
    try:
        return bool(
            context.look_up_in_bank and context.look_up_in_bank(text, solver.identify(text))
        )
    except NoAnswer:
        return False


def _lesson_of(problem: Question, message: Question) -> Lesson | None:
    problem.conversation = message.conversation  # It is the same one, with its course loaded.
    load_answers([problem])
    lesson = lessons(problem.conversation, [problem]).get(problem.pk)
    return lesson if lesson and lesson.parts else None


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
    parts = [part for part in lesson.parts if (part.label or "") == attempt.part]
    if not attempt.part:
        parts = parts or lesson.parts
    elif lesson.parts and not parts and (gone := lesson.progress.get(attempt.part)):
        gone.solved = gone.answered = False  # or one part would count as the whole problem
    if not parts:  # The answer was withdrawn, and so is the mark.
        marked = MarkedAttempt(result="unsure", feedback="I have no answer to mark this against.")
        remark = Remark(text=marked.feedback, result="unsure", part=attempt.part)
    else:
        tried = problem.attempts.filter(pk__lt=attempt.pk)
        marked = working.mark(lesson, parts[0], attempt.working, tried)
        ladder = Ladder(lesson, parts[0], conversation.course.conventions)
        if attempt.final and attempt.result == "correct" and marked.result != "correct":
            ladder.progress.solved = False
        remark = attempts.respond(ladder, attempt.working, marked)
        ladder.progress.solved |= marked.final and marked.result == "correct"
    coaching.save_new_mark(attempt, lesson, marked, remark)
