"""Chooses what to do with a message, given the problem in hand."""

import re
from collections.abc import Iterable
from dataclasses import replace

from solver.answer import Conventions
from solver.errors import NoAnswer
from solver.marking import choices
from tutoring.coach import (
    asides,
    attempts,
    changes,
    methods,
    open_questions,
    pieces,
    remarks,
    skills,
    tokens,
    working,
)
from tutoring.coach.classifier import Kind
from tutoring.coach.decisions import Move, Reply, Solve
from tutoring.coach.inputs import AskModel, CoachContext, EarlierAttempt, Scene, is_solvable
from tutoring.coach.intent import Intent, is_a_line
from tutoring.coach.ladder import Ladder
from tutoring.coach.remarks import Remark
from tutoring.coach.reveal import Lesson
from tutoring.guards.phrases import is_abusive
from tutoring.guards.scope import Finding

_WELCOME = "Type a maths, physics or chemistry problem, and we will work through it."
_CALMING = (
    "Lots of people feel like that about maths and tests, and it says nothing about what you can "
    "learn. Take a slow breath. One small question at a time is enough, and mistakes are how this "
    "works. If the worry stays, tell your teacher or another adult you trust."
)
_NEEDS_A_LINE = "I can't tell from the words alone. Type the line you get, or choose one of these."
_NOT_AN_ANSWER = "I took that as a question, so I have not marked it. Would one of these help?"
_NEEDS_THE_WHOLE = "If that is another question on this problem, type it in full, with its numbers."
_MAX_DETAIL_CHARACTERS = 80
_FEW_WORDS = 3  # a remark of no more is a stock phrase, and no problem or question of its own
_VALUE_OR_WORD = re.compile(r"=|[A-Za-z]{2}|[0-9] ?[^\s0-9+*/^().-]+$|[0-9] [A-Za-z]")
_INTERVAL = re.compile(r"[-0-9. ]+(?:<=?|≤) ?[A-Za-z] ?(?:<=?|≤)[-0-9. ]+")
_THE_FORMULA = re.compile(
    r"w\S+(?: is)? (?:the )?(?:formula|equation|rule|law)(?: is it| again| do i use)?\W*",
    re.IGNORECASE,
)
_A_QUESTION = re.compile(r"wh|wat|how", re.IGNORECASE)
_OF_A_NUMBER = re.compile(r"is [0-9]+ [a-z ]+[0-9]*\W*", re.IGNORECASE)
_A_WORD_AGAIN = re.compile(r"(?i)wh?at(?:'?s| is) (?:an? [a-z]+|[a-z]+ again)\W*")
_WORKED_SUM = re.compile(r"(?:[^A-Za-z=]| of )+=[^A-Za-z=]+")
_OFFERS_MATHS = (Kind.LINES, Kind.GUESS, Kind.CHECK)
_ANOTHER = (Kind.PRACTICE, Kind.HARDER, Kind.EASIER)
_HELP = {
    Kind.HINT: Move.HINT,
    Kind.STEP: Move.HINT,
    Kind.EXAMPLE: Move.EXAMPLE,
    Kind.SOLUTION: Move.SOLUTION,
    Kind.WHY: Move.WHY,
    Kind.TEACHER: Move.TEACHER,
}


def with_no_lesson(
    message: str, intent: Intent, unsolved: str | None, context: CoachContext, scene: Scene
) -> Reply | Solve:
    """Choose a move when there is no solution to coach from. The chat's `follow_ups` calls this.

    `unsolved` is the problem in hand, if it has no solution that the student may see.
    """
    kind = intent.kind
    if tokens.is_only_boredom(message):
        return skills.something_else(None)
    if kind is Kind.PROBLEM:
        return new_problem(message, intent, context)
    if kind in _OFFERS_MATHS and (
        own := working.with_own_problem(intent.text, kind is Kind.CHECK, context)
    ):
        return own
    if kind not in _HELP and (clarified := _clarified(unsolved, message, context)):
        return Solve(clarified)
    if unsolved and (is_bare_answer(intent) or _INTERVAL.fullmatch(message)):
        # Solved as a sum, it would get a green tick that reads as a mark.
        text = "I have no solution to that problem, so I can't mark your answer to it."
        return Reply(Remark(text=text, offers_teacher=True, may_be_new=True), Move.ATTEMPT)
    if (
        tokens.has_maths(intent.text)
        or not intent.is_sure
        or _is_a_problem(message, context, scene)
    ):
        return new_problem(message, intent, context)
    if move := _regardless_of_lesson(message, intent, context, scene):
        return move
    if kind is Kind.CHECK:
        return _say("Type the problem, with your working under it.", Move.OTHER)
    if kind in _ANOTHER:
        return skills.ask_for_topic("What would you like to practise?")
    if kind in (Kind.YES, Kind.NO):
        return _say(_WELCOME, Move.SOCIAL)
    if kind not in _HELP or (kind is Kind.WHY and not _is_brief(message)):
        return Solve(message)
    if unsolved:
        text = "I have no solution to that problem to guide you through."
        return Reply(Remark(text=text, offers_teacher=True), _HELP[kind])
    return _say(f"There is no problem in hand yet. {_WELCOME}", _HELP[kind])


def is_bare_answer(intent: Intent) -> bool:
    return intent.kind in (Kind.LINES, Kind.GUESS) and attempts.is_bare_value(intent.text)


def new_problem(message: str, intent: Intent, context: CoachContext) -> Solve:
    """The talk around a problem is dropped only if the solver cannot read it whole."""
    text = intent.text or message
    if own := working.with_own_problem(text, intent.kind is Kind.CHECK, context):
        return own
    if intent.is_new:
        return Solve(text)
    bare = [each for each in (text, tokens.without_filler(text)) if each != message.strip()]
    if not bare or is_solvable(message, context):
        return Solve(message)
    return Solve(next((each for each in bare if is_solvable(each, context)), message))


def in_lesson(
    message: str,
    intent: Intent,
    lesson: Lesson,
    context: CoachContext,
    ask_model: AskModel | None,
    tried: Iterable[EarlierAttempt],
    scene: Scene,
) -> Reply | Solve:
    """Choose a move about the problem in hand. The chat's `follow_ups` calls this, with no lock.

    It changes `lesson.progress`. `tried` has the student's earlier attempts, in order.
    """
    move = _in_lesson(message, intent, lesson, context, ask_model, tried, scene)
    is_a_problem = isinstance(move, Solve) and move.move is Move.PROBLEM
    ladder = _ladder(lesson, intent, context.conventions)
    line = working.line_of_ours(message, ladder) if is_a_problem and ladder else None
    if ladder and line and is_solvable(message, context) and not scene.is_teachers(message):
        return working.attempt(message, Intent(Kind.GUESS, line), ladder, tried, context, scene)
    is_passed_on = isinstance(move, Solve) and move.problem == message
    if is_passed_on and ladder and _is_only_part_of_a_question(message, ladder, context, scene):
        return _offer_help(ladder, _NEEDS_THE_WHOLE)
    if not (is_a_problem and ladder and attempts.is_about(ladder, message)):
        return move
    assert isinstance(move, Solve)
    if is_solvable(move.problem, context) or scene.is_teachers(message) or is_abusive(message):
        return move
    if remark := methods.respond(ladder, message):
        return Reply(remark, Move.ATTEMPT)
    # Taken as a problem, it would get an error and leave nothing to mark the next line against.
    if ask_model and tokens.words(message):
        return Reply(open_questions.answer(ladder, message, ask_model, is_why=False), Move.HINT)
    if ladder.is_done or _A_QUESTION.match(message):
        return _offer_help(ladder)
    return _offer_help(ladder, _NEEDS_A_LINE)


def _is_only_part_of_a_question(
    message: str, ladder: Ladder, context: CoachContext, scene: Scene
) -> bool:
    """By itself, "what about not green" would be turned away as off topic."""
    return (
        attempts.shares_a_word(ladder, message)
        and scene.judge_scope(message) is Finding.OFF_TOPIC
        and not (is_solvable(message, context) or scene.is_teachers(message))
    )


def _in_lesson(
    message: str,
    intent: Intent,
    lesson: Lesson,
    context: CoachContext,
    ask_model: AskModel | None,
    tried: Iterable[EarlierAttempt],
    scene: Scene,
) -> Reply | Solve:
    if choices.picked(message, lesson.solution.choices):
        intent = Intent(Kind.GUESS, message)
    if not (ladder := _ladder(lesson, intent, context.conventions)):
        if tokens.has_maths(intent.text):
            return Solve(message)
        return _say(f"I have no part ({intent.part}) to help with.", Move.OTHER)
    line = pieces.with_its_number(message, ladder, tried) or methods.as_a_formula(message, ladder)
    if line and not ladder.is_done:
        return working.attempt(line, Intent(Kind.GUESS, line), ladder, tried, context, scene)
    if message[:1].isalpha() and (remark := methods.names_a_figure(ladder, message)):
        return Reply(remark, Move.ATTEMPT)
    if remark := working.explain_slip(message, ladder, tried):
        return Reply(remark, Move.WHY)
    if _OF_A_NUMBER.fullmatch(message) and _is_answered_yes_or_no(message, context):
        return Solve(message)
    may_be_a_line = not intent.is_sure and tokens.has_maths(message) and is_a_line(message)
    may_be_a_line |= bool(_WORKED_SUM.fullmatch(message))
    changed = changes.correction(message, lesson.question)
    if changed := changed or changes.sequel(message, ladder, context):
        return changed
    if tokens.is_only_boredom(message):
        return skills.something_else(ladder)
    if may_be_a_line and intent.kind in (Kind.OTHER, Kind.PROBLEM):
        intent = replace(intent, kind=Kind.LINES, text=message)
    if ladder.progress.solved and not (tokens.tokens(message) or "?" in message):
        intent = Intent(Kind.THANKS)  # an emoji
    if _A_WORD_AGAIN.fullmatch(message) and attempts.shares_a_word(ladder, message):
        intent = Intent(Kind.LESSON, message)
    if _is_an_answer_in_words(message, intent, ladder):
        intent = replace(intent, kind=Kind.GUESS, text=message)
    if intent.kind in _OFFERS_MATHS and attempts.asks_about_a_value(ladder, message):
        if not ask_model:
            return _offer_help(ladder, _NOT_AN_ANSWER)
        return Reply(open_questions.answer(ladder, message, ask_model, is_why=False), Move.HINT)
    if intent.kind in _OFFERS_MATHS and intent.text:
        return working.attempt(message, intent, ladder, tried, context, scene)
    if intent.kind is Kind.METHOD and (sum_ := methods.as_a_sum(message)):
        return working.attempt(message, Intent(Kind.GUESS, sum_), ladder, tried, context, scene)
    if intent.kind is Kind.METHOD and (remark := methods.respond(ladder, message)):
        return Reply(remark, Move.ATTEMPT)
    if _THE_FORMULA.fullmatch(message) and not ladder.is_done:
        return Reply(ladder.hint(), Move.HINT)
    if intent.kind is Kind.CHANGE:
        return changes.respond(message, intent, ladder, context)
    if move := _question_of_its_own(message, intent, ladder, context, scene):
        return move
    if not intent.is_sure or intent.kind is Kind.OTHER:
        return _unsure(message, intent, ladder, ask_model, scene)
    if move := _regardless_of_lesson(message, intent, context, scene, ladder):
        return move
    if intent.kind in _ANOTHER:
        return skills.another(intent.kind, ladder, context, scene)
    return _help(message, intent, ladder, ask_model, tried)


def _help(
    message: str,
    intent: Intent,
    ladder: Ladder,
    ask_model: AskModel | None,
    tried: Iterable[EarlierAttempt],
) -> Reply:
    kind, is_own_words = intent.kind, bool(intent.text) and not _is_brief(message)
    match kind:
        case Kind.STEP:
            remark = ladder.step()
        case Kind.EXAMPLE:
            remark = ladder.example()
        case Kind.SOLUTION:
            remark = ladder.solution()
        case Kind.TEACHER:
            remark = ladder.say("You can send this problem to your teacher.", offers_teacher=True)
        case Kind.WHY if intent.step is not None or not intent.text:
            remark = ladder.explain(intent.step)
        case Kind.CHECK if [each.result for each in tried][-1:] == ["incorrect"]:
            return Reply(ladder.hint(), Move.WHY)
        case Kind.CHECK if ladder.progress.solved:
            return Reply(ladder.say("You have solved this one."), Move.OTHER)
        case Kind.CHECK:
            return Reply(ladder.say("Type your working, a line under the one before."), Move.OTHER)
        case Kind.YES if not ladder.is_done:
            return Reply(ladder.say("Go on, then.", prompt="Type the line you get."), Move.SOCIAL)
        case Kind.YES | Kind.NO if ladder.is_done:
            return Reply(ladder.say("Ask me another when you are ready."), Move.SOCIAL)
        case Kind.METHOD if not (ask_model or ladder.is_done):
            return replace(_offer_help(ladder, _NEEDS_A_LINE), move=Move.ATTEMPT)
        case Kind.WHY | Kind.METHOD:
            model = ask_model if is_own_words or kind is Kind.METHOD else None
            remark = open_questions.answer(ladder, message, model, is_why=True)
        case _ if is_own_words and ask_model:
            remark = open_questions.answer(ladder, message, ask_model, is_why=False)
        case _:
            remark = ladder.hint()
    return Reply(remark, _HELP.get(kind, Move.HINT))


def _question_of_its_own(
    message: str, intent: Intent, ladder: Ladder, context: CoachContext, scene: Scene
) -> Reply | Solve | None:
    """A sum or a fact that is wanted on the way leaves the problem in hand. Another replaces it."""
    kind, text = intent.kind, intent.text
    if kind is Kind.WHY and tokens.has_maths(text):
        return None  # It quotes a line.
    if side := asides.sum_answered(text, ladder, context, scene):
        return side
    if kind is Kind.LESSON and (side := asides.fact_answered(text, ladder, context, scene)):
        return side
    if kind is Kind.PROBLEM and (intent.is_sure or tokens.has_maths(text) or not is_a_line(text)):
        return new_problem(message, intent, context)
    if text and _is_a_problem(message, context, scene):
        return Solve(message)
    has_one = tokens.has_maths(text) and not attempts.may_be_a_slip(ladder, tokens.maths_in(text))
    return Solve(text) if has_one and is_solvable(text, context) else None


def _is_a_problem(message: str, context: CoachContext, scene: Scene) -> bool:
    """The solver and the bank have the last word on what the classifier took for a remark."""
    if len(message.split()) < _FEW_WORDS:
        return False
    return is_solvable(message, context) or scene.is_teachers(message)


def _unsure(
    message: str, intent: Intent, ladder: Ladder, ask_model: AskModel | None, scene: Scene
) -> Reply | Solve:
    finding = scene.judge_scope(message)
    is_elsewhere = intent.kind in (Kind.OTHER, Kind.PROBLEM, Kind.LESSON)
    # Nearly any statement about oneself is personal to the guard, even "we never did this".
    if finding is Finding.ABUSE or (finding is Finding.PERSONAL and intent.kind not in _HELP):
        return Solve(message, Move.OTHER)  # for the guards to answer
    if is_elsewhere and (intent.is_sure or not _is_brief(message)):
        return Solve(message, Move.OTHER if finding is Finding.OFF_TOPIC else Move.SIDE)
    if ask_model and not _is_brief(message):
        return Reply(open_questions.answer(ladder, message, ask_model, is_why=False), Move.HINT)
    return _offer_help(ladder)


def _offer_help(
    ladder: Ladder, text: str = "I am not sure what you mean. Would one of these help?"
) -> Reply:
    offered = dict.fromkeys([*ladder.suggestions(), remarks.EXAMPLE, remarks.TEACHER])
    return Reply(ladder.say(text, suggestions=tuple(offered), may_be_new=True), Move.OTHER)


def _regardless_of_lesson(
    message: str, intent: Intent, context: CoachContext, scene: Scene, ladder: Ladder | None = None
) -> Reply | Solve | None:
    if is_abusive(message):
        return Solve(message, Move.OTHER)
    at_work = ladder if ladder and not ladder.is_done else None
    match intent.kind:
        case Kind.TOPIC:
            return skills.question_on(intent.text, context, scene)
        case Kind.LESSON if not skills.names_a_topic(message):
            return Reply(at_work.hint(), Move.HINT) if at_work else _say(_WELCOME, Move.SOCIAL)
        case Kind.LESSON:
            move = Move.SIDE if at_work else Move.EXAMPLE
            lesson = skills.lesson_on(message, scene, at_work)
            return (
                Reply(lesson, move)
                if lesson
                else Solve(message, Move.SIDE if at_work else Move.PROBLEM)
            )
        case Kind.WORRY if at_work:
            offered = (remarks.HINT, remarks.EASIER, remarks.TEACHER)
            return Reply(at_work.say(_CALMING, suggestions=offered), Move.CARE)
        case Kind.WORRY:
            return skills.ask_for_topic(f"{_CALMING} Which topic shall we start with?", Move.CARE)
        case Kind.THANKS | Kind.GREETING if at_work:
            return Reply(at_work.say("Carry on when you are ready."), Move.SOCIAL)
        case Kind.THANKS:
            return _say("Good. Ask me another when you are ready.", Move.SOCIAL)
        case Kind.GREETING:
            return _say(f"Hello. {_WELCOME}", Move.SOCIAL)
    return None


def _is_an_answer_in_words(message: str, intent: Intent, ladder: Ladder) -> bool:
    is_a_request = intent.is_sure and intent.kind in (
        *_HELP,
        *_ANOTHER,
        *_OFFERS_MATHS,
        Kind.THANKS,
    )
    is_wanted = attempts.is_answered_in_words(ladder.part) and not ladder.is_done
    is_a_question = message.endswith("?") or tokens.has_maths(message)
    if not (is_wanted and _is_brief(message)) or is_a_question:
        return False
    if is_a_request and intent.kind in _HELP and len(message.split()) == 1:
        # The classifier takes a word that it never met, such as Co, for a request.
        return working.mark(ladder.lesson, ladder.part, message, ()).final
    return not is_a_request


def _is_answered_yes_or_no(message: str, context: CoachContext) -> bool:
    """Tell "is 51 prime", which is a problem, from "is 51 right"."""
    try:
        return context.draft(message).answer.latex in (r"\text{yes}", r"\text{no}")
    except NoAnswer:
        return False


def _is_brief(message: str) -> bool:
    return len(message.split()) <= _FEW_WORDS + 1


def _say(text: str, move: Move) -> Reply:
    return Reply(Remark(text=text), move)


def _ladder(lesson: Lesson, intent: Intent, conventions: Conventions) -> Ladder | None:
    """Return the ladder of the part that was named, or else of the first that is not done."""
    parts = [part for part in lesson.parts if intent.part in (None, part.label)]
    ladders = [Ladder(lesson, part, conventions) for part in parts]
    return min(ladders, key=lambda ladder: ladder.is_done, default=None)


def _clarified(unsolved: str | None, detail: str, context: CoachContext) -> str | None:
    """Join the unsolved problem to what the student has now added, if the solver can use that."""
    if not unsolved or len(detail) > _MAX_DETAIL_CHARACTERS or is_solvable(detail, context):
        return None
    if not _VALUE_OR_WORD.search(detail):  # a bare expression is a problem of its own
        return None
    # Without the full stop, the maths of two messages would be read as one product.
    runs_on = detail.startswith("=") or unsolved.endswith((".", "?", "!", ":", ","))
    whole = f"{unsolved}{'' if runs_on else '.'} {detail}"
    # A problem that lacked nothing is solved whatever follows it, which is then set aside as talk.
    return whole if is_solvable(whole, context) and not is_solvable(unsolved, context) else None


def opening_suggestions(lesson: Lesson) -> tuple[str, ...]:
    """Return the buttons that a page shows under the problem itself."""
    ladder = _ladder(lesson, Intent(Kind.HINT), Conventions())
    if not ladder:
        return ()
    can_vary = lesson.solution.verdict == "verified"
    return tuple(text for text in ladder.suggestions() if can_vary or text != remarks.PRACTICE)
