"""Chooses what to do with a message, given the problem in hand."""

import random
import re
from collections.abc import Iterable
from dataclasses import dataclass

from solver import client as solver
from solver.answer import Answer, Conventions
from solver.errors import NoAnswer
from solver.marking import choices
from solver.marking.marks import MarkedAttempt
from tutoring.coach import attempts, open_questions, remarks
from tutoring.coach.inputs import AskModel, CoachContext, EarlierAttempt
from tutoring.coach.intent import Intent, Kind, with_problem
from tutoring.coach.ladder import Ladder
from tutoring.coach.remarks import Remark
from tutoring.coach.reveal import Lesson

_WELCOME = "Type a maths, physics or chemistry problem, and we will work through it."
_MAX_DETAIL_CHARACTERS = 80
_FEW_WORDS = 3
_YES_OR_NO = re.compile(r"(yes|yeah|yep|sure|no|nope|nah|maybe)[.!]*", re.IGNORECASE)
_VALUE_OR_WORD = re.compile(r"=|[A-Za-z]{2}|[0-9] ?[^\s0-9+*/^().-]+$|[0-9] [A-Za-z]")
_SCALING = re.compile("doubl|tripl|halv|half|twice", re.IGNORECASE)


@dataclass(frozen=True)
class Reply:
    """The coach answers the message itself."""

    remark: Remark
    working: str = ""
    marked: MarkedAttempt | None = None


@dataclass(frozen=True)
class Solve:
    """The message leads to a problem, which the rest of the graph must answer."""

    problem: str
    practice: bool = False
    working: str = ""  # the student's own, to be marked once the problem has a solution


Move = Reply | Solve


def with_no_lesson(
    message: str, intent: Intent, unsolved: str | None, context: CoachContext
) -> Move:
    """Choose a move when there is no solution to coach from. The chat's `follow_ups` calls this.

    `unsolved` is the last problem, if it has no solution that the student may see.
    """
    if move := _regardless_of_lesson(intent):
        return move
    match intent.kind:
        case Kind.PROBLEM | Kind.ABOUT:
            return Solve(intent.text or message)
        case Kind.CHECK:
            own = with_problem(intent.text)
            return _worked(own) if own else _say("Type the problem, with your working under it.")
        case Kind.LINES | Kind.GUESS | Kind.CHANGE:
            if clarified := _clarified(unsolved, message, context):
                return Solve(clarified)
            if not (unsolved and is_bare_answer(intent)):
                return Solve(message)
            # Solved as a sum, it would get a green tick that reads as a mark.
            text = "I have no solution to that problem, so I can't mark your answer to it."
            return Reply(Remark(text=text, offers_teacher=True, may_be_new=True))
    if unsolved:
        text = "I have no solution to that problem to guide you through."
        return Reply(Remark(text=text, offers_teacher=True))
    return _say(f"There is no problem in hand yet. {_WELCOME}")


def is_bare_answer(intent: Intent) -> bool:
    return intent.kind in (Kind.LINES, Kind.GUESS) and attempts.is_bare_value(intent.text)


def in_lesson(
    message: str,
    intent: Intent,
    lesson: Lesson,
    context: CoachContext,
    ask_model: AskModel | None,
    tried: Iterable[EarlierAttempt],
) -> Move:
    """Choose a move about the problem in hand. The chat's `follow_ups` calls this, with no lock.

    It changes `lesson.progress`. `tried` has the student's earlier attempts, in order.
    """
    if choices.picked(message, lesson.solution.choices):
        intent = Intent(Kind.GUESS, message)
    if move := _regardless_of_lesson(intent):
        return move
    if intent.kind is Kind.PROBLEM:
        return Solve(intent.text or message)
    if not (ladder := _ladder(lesson, intent, context.conventions)):
        return (
            Solve(message) if intent.text else _say(f"I have no part ({intent.part}) to help with.")
        )
    match intent.kind:
        case Kind.HINT:
            return Reply(ladder.hint())
        case Kind.STEP:
            return Reply(ladder.step())
        case Kind.EXAMPLE:
            return Reply(ladder.example())
        case Kind.SOLUTION:
            return Reply(ladder.solution())
        case Kind.WHY:
            return Reply(ladder.explain(intent.step))
        case Kind.ABOUT:
            if _is_solvable(message, context):
                return Solve(message)
            return Reply(open_questions.answer(ladder, message, ask_model))
        case Kind.TEACHER:
            return Reply(
                ladder.say("You can send this problem to your teacher.", offers_teacher=True)
            )
        case Kind.PRACTICE | Kind.CHANGE:
            return _restated(message, intent, ladder, context)
    return _attempt(message, intent, ladder, tried, context)


def _say(text: str) -> Reply:
    return Reply(Remark(text=text))


def _regardless_of_lesson(intent: Intent) -> Move | None:
    if intent.kind is Kind.WORKED:
        return _worked(intent)
    if intent.kind is Kind.THANKS:
        return _say("Good. Carry on when you are ready, or ask me another.")
    return _say(f"Hello. {_WELCOME}") if intent.kind is Kind.GREETING else None


def _ladder(lesson: Lesson, intent: Intent, conventions: Conventions) -> Ladder | None:
    """Return the ladder of the part that was named, or else of the first that is not done."""
    parts = [part for part in lesson.parts if intent.part in (None, part.label)]
    ladders = [Ladder(lesson, part, conventions) for part in parts]
    return min(ladders, key=lambda ladder: ladder.is_done, default=None)


def _restated(message: str, intent: Intent, ladder: Ladder, context: CoachContext) -> Move:
    question = ladder.lesson.question
    if intent.kind is Kind.CHANGE and not re.search("[0-9]", intent.text):
        if _SCALING.search(intent.text):
            return Reply(ladder.say("Tell me the new value, as in “what if the mass is 3 kg?”"))
        return Solve(message)  # "what if there were no air?" is a question of its own
    try:
        if intent.kind is Kind.CHANGE:
            return Solve(solver.amended(question, intent.text))
        seed = random.randrange(2**31)
        return Solve(solver.variation(question, seed, ladder.conventions), practice=True)
    except NoAnswer as error:
        if intent.kind is Kind.PRACTICE:
            return _say("I can't make a problem like this one that I could verify.")
        if _is_solvable(intent.text, context):  # "what about 5x = 20?"
            return Solve(intent.text)
        return _say(str(error))


def _attempt(
    message: str,
    intent: Intent,
    ladder: Ladder,
    tried: Iterable[EarlierAttempt],
    context: CoachContext,
) -> Move:
    unannounced, text = intent.kind is Kind.LINES, intent.text
    # Once a problem is done, a bare line is the next problem, unless it is one of this one's.
    may_have_moved_on = unannounced and ladder.is_done
    is_ours = attempts.is_a_step(ladder, text)
    if may_have_moved_on and not is_ours and is_bare_answer(intent):
        # It is this one's answer again, or else a value such as $9.00 that is no problem at all.
        is_right = mark(ladder.lesson, ladder.part, text, tried).result == "correct"
        is_ours = is_right or not _is_solvable(message, context)
    if may_have_moved_on and "\n" not in text and not is_ours:
        return Solve(message)
    if not text:
        return Reply(ladder.say("Type your working, with each line under the one before."))
    if _YES_OR_NO.fullmatch(text) and not attempts.is_answered_in_words(ladder.part):
        return Reply(ladder.hint())  # a reply to the nudge
    own = with_problem(text) if intent.kind is Kind.CHECK else None
    if own and _is_another_problem(own.problem, ladder, context):
        return _worked(own)
    marked = mark(ladder.lesson, ladder.part, text, tried)
    if may_have_moved_on and not (marked.final or is_ours):
        return Solve(message)
    if not marked.lines:
        if own:
            return _worked(own)
        if not _is_working(text):
            return Solve(message)
        # Solving it instead would put a new problem in hand, and mark the next line against that.
        unplaced = "I can't check that line by itself. Carry on, and I will check what follows."
        return Reply(ladder.say(unplaced, prompt=ladder.prompt(), may_be_new=True))
    if attempts.is_guessing(ladder, marked):
        return Reply(attempts.ask_for_working(ladder))
    remark = attempts.respond(ladder, text, marked)
    if intent.goes_on:
        remark = remark.but(prompt="I mark one part at a time. Send the next by itself.")
    is_doubtful = marked.result != "correct" and (unannounced or "\n" in text)
    return Reply(remark.but(may_be_new=may_have_moved_on or is_doubtful), text, marked)


def _is_another_problem(line: str, ladder: Ladder, context: CoachContext) -> bool:
    """Only the first line can tell, since a last line such as x = 2 fits any problem."""
    return (
        not attempts.may_be_a_slip(ladder, line)
        and mark(ladder.lesson, ladder.part, line, ()).result != "correct"
        and _is_solvable(line, context)
    )


def _is_working(text: str) -> bool:
    """Tell working from a problem in words, or from a remark for the guards to judge."""
    return bool(re.search("[0-9=]", text)) and len(re.findall("[A-Za-z]{3,}", text)) <= _FEW_WORDS


def mark(
    lesson: Lesson, part: Answer, working: str, tried: Iterable[EarlierAttempt]
) -> MarkedAttempt:
    """Roots may come one to a message. A root that is lost in working is still a mistake."""
    marked = _mark(lesson, part, working, tried)
    if marked.mistake != attempts.LOST_ROOT or len(marked.lines) != 1:
        return marked
    label = part.label or ""
    found = [each.working for each in tried if each.part == label and attempts.has_some_roots(each)]
    together = _mark(lesson, part, ", ".join([*found, working]), tried) if found else marked
    if together.final and together.result == "correct":
        return together.but(lines=marked.lines)
    feedback = "That is right so far, and there is more to find."
    return marked.but(result="correct", feedback=feedback, final=False, first_wrong_line=None)


def _mark(
    lesson: Lesson, part: Answer, working: str, tried: Iterable[EarlierAttempt]
) -> MarkedAttempt:
    # A later part can be marked on the figure that the student last gave for an earlier one.
    before = lesson.parts[: lesson.parts.index(part)]
    ended = {each.part: each.working for each in tried if each.final} if before else {}
    earlier = {
        each.label: (each.answer.latex, ended[each.label])
        for each in before
        if each.answer and each.label and each.label in ended
    }
    try:
        return solver.mark_attempt(lesson.question, part, working, earlier)
    except NoAnswer as error:
        return MarkedAttempt(result="unsure", feedback=str(error))


def _worked(intent: Intent) -> Solve:
    return Solve(intent.problem, practice=True, working=intent.text)


def _clarified(unsolved: str | None, detail: str, context: CoachContext) -> str | None:
    """Join the unsolved problem to what the student has now added, if the solver can use that."""
    if not unsolved or len(detail) > _MAX_DETAIL_CHARACTERS or _is_solvable(detail, context):
        return None
    if not _VALUE_OR_WORD.search(detail):  # a bare expression is a problem of its own
        return None
    # Without the full stop, the maths of two messages would be read as one product.
    runs_on = detail.startswith("=") or unsolved.endswith((".", "?", "!", ":", ","))
    whole = f"{unsolved}{'' if runs_on else '.'} {detail}"
    return whole if _is_solvable(whole, context) else None


def _is_solvable(question: str, context: CoachContext) -> bool:
    try:
        context.draft(question)
    except NoAnswer:
        return False
    return True


def opening_suggestions(lesson: Lesson) -> tuple[str, ...]:
    """Return the buttons that a page shows under the problem itself."""
    ladder = _ladder(lesson, Intent(Kind.HINT), Conventions())
    if not ladder:
        return ()
    can_vary = lesson.solution.verdict == "verified"
    return tuple(text for text in ladder.suggestions() if can_vary or text != remarks.PRACTICE)
