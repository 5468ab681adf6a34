"""Tries maths against the problem in hand, and finds the problem that pasted working brings."""

import re
from collections.abc import Iterable

from solver import client as solver
from solver.answer import Answer, Verdict
from solver.errors import NoAnswer
from solver.marking.marks import MarkedAttempt
from tutoring.coach import asides, attempts, methods, pieces, tokens
from tutoring.coach.classifier import Kind
from tutoring.coach.decisions import Move, Reply, Solve
from tutoring.coach.inputs import CoachContext, EarlierAttempt, Scene, is_solvable
from tutoring.coach.intent import Intent, is_a_line
from tutoring.coach.ladder import Ladder
from tutoring.coach.remarks import Remark
from tutoring.coach.reveal import Lesson

_MAX_PROBLEM_LINES = 4
_MAX_EARLIER_MESSAGES = 6
_NAMES_A_VALUE = re.compile(r"[A-Za-z]\w? ?(?:[=<>≤≥]|<=|>=)(?:[^A-Za-z]|sqrt|or [a-z]\b)*")
_BETWEEN_LINES = re.compile(r"[,;.]? (?:so|then|->|=>|→) |[,;.] ")
_A_NUMBER = re.compile(r"-?[0-9.]+")
_LETTER = re.compile(r"(?<![A-Za-z])[A-Za-z](?![A-Za-z])")
_QUOTES_A_PROBLEM = re.compile(
    r"(?!.*\b(?:got|i get|i did|i put|answer)\b)"
    r".*\b(?:homework|hw|(?:work)?sheet|(?:text)?book|question|problem|exercise)"
    r"(?: [0-9]+[a-z]?)?(?::| (?:says|said|sez|asks|reads|has|is)\b)"
    r"(?! (?:its?|that|this)\b)",
    re.IGNORECASE,
)
_SPEAKS_OF_ONESELF = re.compile(r"\bi(?:'?m|'?ve)?\b", re.IGNORECASE)
_REPORTS = re.compile(r"\b(?:got|get|getting|did|put|wrote) $", re.IGNORECASE)
_PART_LABEL = re.compile(r"\(?(?:[a-h]|[0-9]+)[).] ")


def attempt(
    message: str,
    intent: Intent,
    ladder: Ladder,
    tried: Iterable[EarlierAttempt],
    context: CoachContext,
    scene: Scene,
) -> Reply | Solve:
    """Mark the maths, unless it turns out to be a sum on the side or another problem."""
    unannounced, text = intent.kind is Kind.LINES, intent.text
    if scene.change_failed and attempts.is_bare_value(text):
        said = (
            "I could not change the problem, so I can't tell which one that answers. Type the new "
            "problem in full, or send your answer again if it is for the old one."
        )
        return Reply(ladder.say(said, result="unsure"), Move.ATTEMPT)
    own = with_own_problem(text, not unannounced, context) if "\n" in text else None
    if own and (tokens.words(own.problem) or _is_another_problem(own.problem, ladder, context)):
        return own
    marked = mark(ladder.lesson, ladder.part, methods.in_symbols(text, ladder), tried)
    if _is_quoted_as_a_problem(message, text, marked, ladder, context):
        return own or Solve(text)
    if ladder.progress.solved and marked.result != "correct" and _A_NUMBER.fullmatch(text):
        said = (
            "You have solved this one. If that answers another question, type the question first."
        )
        return Reply(ladder.say(said), Move.ATTEMPT)
    if unannounced and _has_moved_on(text, marked, ladder, context):
        return own or Solve(text)
    if not (marked.final and marked.result == "correct") and (
        remark := methods.answer_to_nudge(ladder, text) or methods.as_subtraction(ladder, message)
    ):
        return Reply(remark, Move.ATTEMPT)
    if not ladder.is_done and attempts.is_the_question(ladder, text, marked):
        said = "That is the question as it was set."
        return Reply(ladder.say(said, prompt=ladder.prompt()), Move.ATTEMPT)
    if marked.result == "incorrect" and attempts.repeats_a_result(text, tried):
        said = "That is what your line comes to, but it is not the answer yet."
        return Reply(ladder.say(said, prompt="Carry on from there."), Move.ATTEMPT)
    if remark := _as_a_piece(text, marked, ladder, context):
        return Reply(remark, Move.ATTEMPT)
    if not marked.lines:
        return own or _unplaced(message, intent, ladder, context, scene)
    if attempts.is_guessing(ladder, marked):
        return Reply(attempts.respond_to_guessing(ladder, marked), Move.ATTEMPT)
    may_be_new = unannounced and ladder.is_done
    remark = attempts.respond(ladder, text, marked)
    if intent.goes_on:
        remark = remark.but(prompt="I mark one part at a time. Send the next by itself.")
    is_unlike_ours = not (attempts.is_bare_value(text) or attempts.may_be_a_slip(ladder, text))
    may_be_new |= marked.result != "correct" and (unannounced or "\n" in text or is_unlike_ours)
    return Reply(remark.but(may_be_new=may_be_new), Move.ATTEMPT, text, marked)


def line_spoken_of(message: str) -> str | None:
    """The maths of "for my homework i got 3x = 9", which may be working or a problem."""
    line = tokens.maths_in(message)
    if not line or not _SPEAKS_OF_ONESELF.search(message.partition(line)[0]):
        return None
    sets_a_task = tokens.COMMANDS.intersection(tokens.words(message)) or tokens.words(line)
    return None if sets_a_task or "\n" in message or _QUOTES_A_PROBLEM.match(message) else line


def line_of_ours(message: str, ladder: Ladder) -> str | None:
    """That maths, if it looks like a line of the problem in hand."""
    if ladder.is_done or not (line := line_spoken_of(message)):
        return None
    has_our_numbers = set(attempts.numbers_in(line)) <= attempts.numbers_of(ladder)
    is_offered = has_our_numbers or _REPORTS.search(message.partition(line)[0])
    return line if is_offered and attempts.may_be_a_slip(ladder, line) else None


def _is_quoted_as_a_problem(
    message: str, text: str, marked: MarkedAttempt, ladder: Ladder, context: CoachContext
) -> bool:
    """As in "my homework says 4x - 1 = 11". Its numbers tell it from a line with the same root."""
    if not _QUOTES_A_PROBLEM.match(message) or "\n" in text:
        return False
    is_a_result = attempts.is_bare_value(text) or _NAMES_A_VALUE.fullmatch(text)
    has_our_numbers = set(attempts.numbers_in(text)) <= attempts.numbers_of(ladder)
    is_ours = marked.result == "correct" and has_our_numbers
    return not (is_a_result or is_ours) and is_solvable(text, context)


def _as_a_piece(
    text: str, marked: MarkedAttempt, ladder: Ladder, context: CoachContext
) -> Remark | None:
    """A known slip keeps its cross, as does the 100 that was to have its root taken."""
    if marked.result == "correct" or marked.mistake or ladder.is_done:
        return None
    if marked.result == "unsure" and (remark := pieces.plain_sum(ladder, text, context)):
        return remark
    can_judge = marked.result == "incorrect" or ladder.lesson.solution.verdict is Verdict.VERIFIED
    if not can_judge or attempts.is_guessing(ladder, marked):
        return None
    return pieces.figure_on_the_way(ladder, text)


def explain_slip(message: str, ladder: Ladder, tried: Iterable[EarlierAttempt]) -> Remark | None:
    """Answer "why is that wrong?" and "which line?" from the attempt that has just been crossed."""
    tried = list(tried)
    if ladder.is_done or not tried or not tokens.asks_about_a_slip(message):
        return None
    *earlier, last = tried
    if last.result != "incorrect" or last.part != (ladder.part.label or ""):
        return None
    marked = mark(ladder.lesson, ladder.part, last.working, earlier)
    if marked.result != "incorrect":
        return None
    lines, number = last.working.splitlines(), marked.first_wrong_line
    said = []
    if number and len(lines) > 1:
        said.append("This is the first line that goes wrong.")
    if marked.mistake and not ladder.lesson.tells(marked.feedback, ladder.part):
        said.append(marked.feedback.partition(". ")[2])
    wrong_line = lines[number - 1 if number else -1]
    if said:
        return ladder.say(" ".join(said), wrong_line=wrong_line, prompt="Write that line again.")
    hint = ladder.hint()
    return hint.but(text=f"I can't see how you got that. {hint.text}", wrong_line=wrong_line)


def _has_moved_on(text: str, marked: MarkedAttempt, ladder: Ladder, context: CoachContext) -> bool:
    """After a problem is done, a bare line is the next one unless it tidies this one up."""
    is_right = marked.result == "correct"
    if not ladder.is_done:
        question = ladder.lesson.question
        new_numbers = set(attempts.numbers_in(text)) - attempts.numbers_of(ladder)
        is_alike = len(new_numbers) > 1 and attempts.has_the_shape_of(question, text)
        return is_alike and not (is_right or marked.final) and is_solvable(text, context)
    is_ours = attempts.is_a_step(ladder, text) or (is_right and marked.final)
    if is_ours or (marked.lines and _NAMES_A_VALUE.fullmatch(text)):
        return False
    if "\n" in text:
        return not marked.final
    is_a_value = marked.lines or attempts.is_bare_value(text)
    return not is_a_value or is_solvable(text, context)


def _unplaced(
    message: str, intent: Intent, ladder: Ladder, context: CoachContext, scene: Scene
) -> Reply | Solve:
    """The marker found nothing of this problem in it."""
    text = intent.text
    if side := asides.sum_answered(text, ladder, context, scene):
        return side
    if not (tokens.has_maths(text) and all(map(is_a_line, text.splitlines()))):
        return Solve(message)
    is_its_own = "\n" in text or not attempts.may_be_a_slip(ladder, text)
    if intent.kind is Kind.LINES and is_its_own and is_solvable(text, context):
        return Solve(text)
    # Solving it instead would put a new problem in hand, and mark the next line against that.
    unplaced = "I can't check that line by itself. Carry on, and I will check what follows."
    return Reply(ladder.say(unplaced, prompt=ladder.prompt(), may_be_new=True), Move.ATTEMPT)


def _is_another_problem(line: str, ladder: Ladder, context: CoachContext) -> bool:
    """Only the first line can tell, since a last line such as x = 2 fits any problem."""
    return (
        not attempts.may_be_a_slip(ladder, line)
        and mark(ladder.lesson, ladder.part, line, ()).result != "correct"
        and is_solvable(line, context)
    )


def with_own_problem(text: str, is_announced: bool, context: CoachContext) -> Solve | None:
    """Split a problem from the working under it. `is_announced`: the student asked for a check."""
    if is_announced and "\n" not in text:
        text = _BETWEEN_LINES.sub("\n", text)
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    if not is_announced and not _ends_in_working(lines):
        return None
    counts = range(1, min(len(lines), _MAX_PROBLEM_LINES + 1))
    for count in counts:
        problem, working = "\n".join(lines[:count]), lines[count:]
        is_whole = all(map(is_a_line, working)) and not _goes_on(lines[:count], working[0])
        if is_whole and is_solvable(problem, context):
            return Solve(problem, Move.ATTEMPT, practice=True, working="\n".join(working))
    if not (is_announced and counts):
        return None
    # The bank or a model may know it.
    count = max((at for at in counts if not is_a_line(lines[at - 1])), default=1)
    problem, rest = "\n".join(lines[:count]), "\n".join(lines[count:])
    return Solve(problem, Move.ATTEMPT, practice=True, working=rest)


def _ends_in_working(lines: list[str]) -> bool:
    """A system, a formula with its values and a list of sums each have several lines too."""
    if len(lines) < 2 or not tokens.has_maths(lines[-1]) or any(map(_PART_LABEL.match, lines[1:])):
        return False
    if not tokens.COMMANDS.isdisjoint(tokens.words("\n".join(lines[1:]))[-2:]):
        return False
    equations = [line for line in lines if re.search("[=<>≤≥]", line)]
    if lines[-1].startswith("=") or len(equations) > len(set(_LETTER.findall(" ".join(equations)))):
        is_a_result = lines[-1].startswith("=") or _NAMES_A_VALUE.match(lines[-1])
        return bool(is_a_result or tokens.words(lines[0]) or len(lines) > 2)
    # "Evaluate 2x + 1" over "x = 3" gives a value, and finds none.
    is_given = set(_LETTER.findall(lines[-1].partition("=")[0])) & set(_LETTER.findall(lines[0]))
    is_given_a_value = "=" in lines[-1] and is_given
    return bool(tokens.words(lines[0]) and not tokens.words(lines[-1]) and not is_given_a_value)


def _goes_on(problem: list[str], line: str) -> bool:
    """Say whether the line is still the question: its instruction, or a system's next equation."""
    words = tokens.words(line)
    if words and (line.endswith("?") or words[0] in tokens.COMMANDS):
        return True
    equations = [tokens.maths_in(each) for each in problem if "=" in each]
    unknowns = set(_LETTER.findall(" ".join(equations)))
    is_a_system = set(tokens.words(" ".join(problem))) <= {"solve", "simultaneously", "the"}
    count = sum(each.count("=") for each in equations)
    return is_a_system and 0 < count < len(unknowns) and "=" in line


def mark(
    lesson: Lesson, part: Answer, working: str, tried: Iterable[EarlierAttempt]
) -> MarkedAttempt:
    """An answer may come a value to a message, and a line may lean on those before it."""
    marked = _mark(lesson, part, working, tried)
    right = [each for each in tried if each.part == (part.label or "") and each.result == "correct"]
    if marked.mistake == attempts.LOST_ROOT and len(marked.lines) == 1:
        found = [each.working for each in right if attempts.has_some_roots(each)]
        together = _mark(lesson, part, ", ".join([*found, working]), tried) if found else marked
        if together.final and together.result == "correct":
            return together.but(lines=marked.lines)
        feedback = "That is right so far, and there is more to find."
        return marked.but(result="correct", feedback=feedback, final=False, first_wrong_line=None)
    last = working.rpartition("\n")[2]
    may_finish = marked.result == "correct" and not marked.final and _NAMES_A_VALUE.fullmatch(last)
    if not right or not (may_finish or marked.result == "unsure"):
        return marked
    earlier = [each.working for each in right[-_MAX_EARLIER_MESSAGES:]]
    together = _mark(lesson, part, "\n".join([*earlier, working]), tried)
    is_all_read = len(together.lines) == len("\n".join([*earlier, working]).splitlines())
    if together.result == "correct" and (together.final if may_finish else is_all_read):
        return together.but(lines=marked.lines or together.lines[-1:])
    return marked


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
