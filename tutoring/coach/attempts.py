"""Responds to a student's marked working, and counts it in their progress."""

import re
from collections import Counter
from collections.abc import Iterable

from axiom.courses.models import HelpPolicy
from knowledge.bank.templatetags.maths import MATHS
from solver.answer import Answer
from solver.english.stems import stem
from solver.marking import choices
from solver.marking.marks import MarkedAttempt
from tutoring.coach import tokens
from tutoring.coach.inputs import EarlierAttempt
from tutoring.coach.intent import is_a_line
from tutoring.coach.ladder import Ladder
from tutoring.coach.remarks import Remark

LOST_ROOT = "lost root"  # the mistake's name
_AFTER = {"incorrect": "Have another go.", "unsure": "Carry on, or ask for a hint."}
_FREE_GUESSES = 2
_SHORT_QUESTION = 6  # words
_FEW_NAMES = 3
_BARE_ANSWER = re.compile(r"(\w+=)?-?[0-9.]+")
_NAME = r"[A-Za-z]\w? ?= ?"
_NUMBER = r"[-−]?[$£€]?(?:[0-9][0-9,]*(?:\.[0-9]+)?|\.[0-9]+)(?:(?: [0-9]+)? ?[/:] ?[0-9]+)?"
_UNIT = r" ?[%°]|p|(?: [A-Za-z]{1,3}| ?[A-Za-z]{2,3})(?:/[a-z]{1,3})?(?:\^[23]|[²³])?"
_BARE_VALUE = re.compile(f"(?:{_NAME})?{_NUMBER}(?:{_UNIT})?")

_DIGITS = re.compile(r"[0-9]+(?:\.[0-9]+)?")
_A_ROOT = re.compile(r"(?:√|\\?sqrt)[({]?([0-9.]+)[)}]?")
# A value, a sum with its result, or factors: nobody sets these as a problem.
_UNDER_WAY = re.compile(r"(?:[A-Za-z]\w* ?)?=.*|[^A-Za-z]*=[^A-Za-z]*|.*\) ?\(.*\) ?= ?0")


def is_bare_value(text: str) -> bool:
    """Say whether the text is one value and no more, such as 1/6, $9.00, 5 m/s or x = 4."""
    return bool(_BARE_VALUE.fullmatch(text.strip().removesuffix(".")))


def is_a_step(ladder: Ladder, line: str) -> bool:
    return _plain(line) in (_plain(step.latex) for step in ladder.shown)


def is_the_question(ladder: Ladder, text: str, marked: MarkedAttempt) -> bool:
    """Say whether the text only copies out the maths that was set."""
    if marked.result != "correct" or marked.final or len(marked.lines) != 1:
        return False
    question = ladder.lesson.question
    set_out = [maths[maths.lastindex or 0] for maths in MATHS.finditer(question)]
    theirs = {_plain(text), _plain(marked.lines[0])}
    return not theirs.isdisjoint(map(_plain, [tokens.maths_in(question).rstrip("."), *set_out]))


def asks_about_a_value(ladder: Ladder, message: str) -> bool:
    """Tell "does it include 4?" from "is it 4?" and "is the area 4?", which offer an answer."""
    found = tokens.tokens(message)
    if not (2 < len(found) <= _SHORT_QUESTION and found[0].text in tokens.WORDS["open_a_question"]):
        return False
    if "=" in message or len(numbers_in(message)) != 1:
        return False
    said = set(tokens.words(message))
    if found[1].is_maths and not found[-1].is_maths:  # In "does 4 count", that is no unit.
        said.add(found[-1].text)
    for plain in ("open_a_question", "offer_an_answer", "change_a_value", "say_nothing", "filler"):
        said -= tokens.WORDS[plain]
    ours = re.findall("[a-z]+", f"{ladder.lesson.question} {ladder.part.reading or ''}".lower())
    return not set(map(stem, said)) <= set(map(stem, ours))


def may_be_a_slip(ladder: Ladder, line: str) -> bool:
    """Say whether the line looks like working, or is one number away from a line of ours."""
    if _UNDER_WAY.fullmatch(line):
        return True
    if has_the_shape_of(ladder.lesson.question, line):
        return False  # No step only changes a number of the problem.
    theirs = Counter(_DIGITS.findall(line))
    lines = [ladder.lesson.question, *(step.latex for step in ladder.part.steps)]
    return any(
        ours.total() >= theirs.total() and (theirs - ours).total() <= 1
        for ours in (Counter(_DIGITS.findall(each)) for each in lines)
    )


def numbers_in(text: str) -> list[str]:
    return _DIGITS.findall(text)


def numbers_of(ladder: Ladder) -> set[str]:
    """Those of the problem, of our working and of the student's."""
    steps = (f"{step.text} {step.latex}" for step in ladder.part.steps)
    return set(numbers_in(" ".join([ladder.lesson.question, ladder.progress.lines, *steps])))


def is_about(ladder: Ladder, message: str) -> bool:
    """Say whether a short message has no number of its own, and sets no task of its own."""
    words = [token.text for token in tokens.tokens(message) if not token.is_maths]
    if not (tokens.has_maths(message) and is_a_line(message)) or "\n" in message:
        return False
    if not tokens.COMMANDS.isdisjoint(words):
        ours = {stem(word) for word in re.findall("[a-z]+", ladder.lesson.question.lower())}
        named = {stem(word) for word in set(words) - tokens.COMMANDS}
        if not named or not named <= ours:
            return False
    return set(numbers_in(message)) <= numbers_of(ladder) | {"1"}


def shares_a_word(ladder: Ladder, message: str) -> bool:
    """Say whether the message names something of the problem, such as its green counters."""
    ours = {stem(word) for word in re.findall("[a-z]{3,}", ladder.lesson.question.lower())}
    plain = tokens.WORDS["say_nothing"] | tokens.WORDS["filler"] | tokens.WORDS["ask_about_work"]
    said = {token.text for token in tokens.tokens(message)} - plain - tokens.COMMANDS
    return len(said) <= _FEW_NAMES and not ours.isdisjoint(map(stem, said))


def has_the_shape_of(question: str, line: str) -> bool:
    """Say whether the line is the question's maths, with the same numbers or with others."""
    whole, part = (_DIGITS.sub("#", _plain(text)) for text in (question, line))
    return bool(re.search(rf"(?<![-+*/^=#(]){re.escape(part)}(?![-+*/^=#(])", whole))


def is_answered_in_words(part: Answer) -> bool:
    return bool(part.answer and (part.answer.text or part.answer.latex.startswith(r"\text")))


def repeats_a_result(text: str, tried: Iterable[EarlierAttempt]) -> bool:
    """Say whether the text is only what the student's last line, a right one, came to."""
    last = next(reversed(list(tried)), None)
    if not last or last.result != "correct" or last.final or "=" not in last.working:
        return False
    left, _, result = last.working.rpartition("=")
    return not re.search(r"[A-Za-z]\s*$", left) and _plain(result) == _plain(text)


def has_some_roots(attempt: EarlierAttempt | MarkedAttempt) -> bool:
    """Say whether the roots given are right, with others still to come."""
    return attempt.result == "correct" and attempt.mistake == LOST_ROOT


def is_guessing(ladder: Ladder, marked: MarkedAttempt) -> bool:
    """Say whether guess after guess is being used to find the answer."""
    if not (ladder.part.choices or _has_working(ladder)):
        return False  # A fact can only be stated, and there is no list to run through.
    is_guess = _is_guess(ladder, marked) or has_some_roots(marked)
    return is_guess and not ladder.is_done and ladder.progress.guesses >= _FREE_GUESSES


def respond_to_guessing(ladder: Ladder, marked: MarkedAttempt) -> Remark:
    """Ask for working. A choice that has none is marked, but earns nothing by elimination."""
    if _has_working(ladder):
        text = "I won't mark another answer by itself. Show me a line of working that leads to it."
        return ladder.say(text, prompt=ladder.prompt())
    if marked.result != "correct":
        return ladder.say("That is not right yet.", result="incorrect", prompt="Have another go.")
    ladder.progress.opened = ladder.lesson.policy != HelpPolicy.HINTS
    text = "That is right. After two wrong choices, it does not count as solved by you."
    return ladder.say(text, result="correct")


def _has_working(ladder: Ladder) -> bool:
    """Our solution has lines of maths, or the question has numbers to make a sum of."""
    if [step.rule for step in ladder.part.steps] == ["round_off"]:
        return False
    asked, _ = choices.split(ladder.lesson.question)
    has_a_sum = len(set(numbers_in(asked))) > 1 and not is_answered_in_words(ladder.part)
    return has_a_sum or any(step.latex for step in ladder.part.steps)


def respond(ladder: Ladder, working: str, marked: MarkedAttempt) -> Remark:
    """Count the attempt in the student's progress, and say what came of it."""
    was_done = ladder.is_done
    _count(ladder, marked)
    if marked.fits_the_guess is not None:
        return _beside_a_guess(ladder, marked)
    feedback = marked.feedback
    if marked.result != "correct" and ladder.lesson.tells(feedback, ladder.part):
        feedback = "That is not right yet." if marked.result == "incorrect" else "I can't tell."
    if marked.result != "correct":
        lines = working.splitlines()
        wrong = lines[marked.first_wrong_line - 1] if marked.first_wrong_line else None
        return ladder.say(
            feedback,
            result=marked.result,
            wrong_line=wrong if len(lines) > 1 else None,
            first_wrong_line=marked.first_wrong_line,
            mistake=marked.mistake,
            prompt="" if was_done else _AFTER[marked.result],
            offers_teacher=marked.result == "unsure",
        )
    if marked.carried or has_some_roots(marked):
        return ladder.say(feedback, result="correct")
    if marked.nearly:
        prompt = "" if was_done else "Send it again with the unit."
        return ladder.say(feedback, result="correct", nearly=True, prompt=prompt)
    if not marked.final:
        known = not was_done and _follow(ladder, marked)
        prompt = "" if was_done else ladder.prompt() if known else "Carry on from there."
        return ladder.say(feedback, result="correct", prompt=prompt)
    if not was_done:
        ladder.progress.solved = True
        ladder.progress.opened = ladder.lesson.policy != HelpPolicy.HINTS
    return ladder.say(feedback if was_done else f"{feedback} You have solved it.", result="correct")


def _beside_a_guess(ladder: Ladder, marked: MarkedAttempt) -> Remark:
    """It is no mark either way, since it may be we who misread the question."""
    if not marked.fits_the_guess:
        text = (
            "That is not what I get, but I had to guess at what this question means, so you may "
            "be right. Check how I read it, or ask your teacher."
        )
    elif marked.final:
        text = (
            "That is what I get too. I had to guess at what this question means, so I can't give "
            "it a tick. Your teacher can."
        )
    else:
        text = "That fits how I read the question, though I had to guess at what it means."
    is_over = ladder.is_done or marked.final
    prompt = "" if is_over else _AFTER["unsure"]
    return ladder.say(text, result="unsure", prompt=prompt, offers_teacher=True)


def _is_guess(ladder: Ladder, marked: MarkedAttempt) -> bool:
    is_bare = all(_BARE_ANSWER.fullmatch(_plain(line)) for line in marked.lines)
    is_alone = len(marked.lines) == 1 and not _shows_its_sum(ladder, marked.lines[0])
    return (marked.final or marked.carried) and (is_alone or is_bare)


def _shows_its_sum(ladder: Ladder, line: str) -> bool:
    """150/2 = 75 is working if its numbers are the question's. Any guess can be put as 76 - 1."""
    *working, _ = line.split("=")
    given = set(_DIGITS.findall(ladder.lesson.question))
    is_a_list = re.search(r",|;|\bor\b|\band\b", line)
    # √100 = 10 has only one number, which the student's own working has reached.
    reached = set(_DIGITS.findall(ladder.progress.lines))
    roots = (_A_ROOT.fullmatch(_plain(side)) for side in working)
    return not is_a_list and (
        any(len(given & set(_DIGITS.findall(side))) > 1 for side in working)
        or any(root and root[1] in given | reached | _figures_of(ladder) for root in roots)
    )


def _figures_of(ladder: Ladder) -> set[str]:
    return set(numbers_in(" ".join(step.latex for step in ladder.part.steps[:-1])))


def _count(ladder: Ladder, marked: MarkedAttempt) -> None:
    """Lines that were tried before, or copied from the page, are no attempt."""
    progress, part = ladder.progress, ladder.part
    copied = [ladder.lesson.question]
    copied += [maths[maths.lastindex or 0] for maths in MATHS.finditer(part.reading or "")]
    copied += [step.latex for step in part.steps[: ladder.rung]]
    seen = {*map(_plain, copied), *progress.lines.splitlines()}
    fresh = [line for line in dict.fromkeys(map(_plain, marked.lines)) if line not in seen]
    progress.lines += "".join(f"{line}\n" for line in fresh)
    if has_some_roots(marked):
        return
    if not _is_guess(ladder, marked):
        progress.tries += len(fresh)
        progress.guesses = 0 if fresh else progress.guesses
        return
    # A problem of one step has no working to show, so there every answer is an attempt.
    if fresh and (not progress.guesses or not ladder.allowed):
        progress.tries += 1
    if marked.result == "unsure" and marked.fits_the_guess is None:
        return  # It told the student nothing.
    if fresh or not part.choices:  # An option that is tapped twice rules out no other.
        progress.guesses += 1


def _follow(ladder: Ladder, marked: MarkedAttempt) -> bool:
    """If the student has reached a line of our own working, carry on from that one."""
    lines = [_plain(step.latex) for step in ladder.part.steps[: ladder.allowed]]
    if not marked.lines or (reached := _plain(marked.lines[-1])) not in lines:
        return False
    ladder.progress.move_to(max(lines.index(reached) + 1, ladder.rung))
    return True


def _plain(latex: str) -> str:
    return "".join(latex.split())
