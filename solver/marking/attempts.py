"""Marks what a student writes in the chat about the problem in hand."""

import re
from collections.abc import Mapping
from dataclasses import replace

from solver import engine
from solver.answer import Answer, FinalAnswer, Verdict
from solver.errors import NoAnswer
from solver.marking import accepted, choices, marker, words
from solver.marking.answers import spelling
from solver.marking.answers.forms import is_solved, lone_number
from solver.marking.answers.values import items_of
from solver.marking.carrying import Slip, follows_through
from solver.marking.keys import Key, key_for
from solver.marking.marks import Mark, MarkedAttempt
from solver.marking.text.page import Line, Page, Standing, continues, without_units
from solver.marking.text.tidying import tidied, without_chatter
from solver.marking.verdicts import RIGHT, UNSURE, Outcome, wrong
from solver.marking.working import milestones, mistakes
from solver.marking.working.figures import Figures
from solver.marking.working.judging import Judged, judge_working
from solver.notation import tree
from solver.notation.printer import latex
from solver.notation.tree import Node
from solver.stories.chemistry.problems import Balance
from solver.stories.everyday.problems import FormulaProblem
from solver.topics.calculus.problems import FindFeature
from solver.topics.equations.problems import SolveEquation, SolveInequality, SolveSystem
from solver.topics.expressions.problems import Express
from solver.topics.functions.problems import FindLine, RewriteLine

_NUMBER = re.compile(r"[0-9]+(?:\.[0-9]+)?")
_ARROW = re.compile("->|→|⟶")
_SAID = re.compile(
    r"answer|\b(?:than|at most|at least|per ?cent)\b|[0-9](?:\.{3}|…)$", re.IGNORECASE
)
_NAMED_POINT = re.compile(r"\(([a-z]), ?([a-z])\) ?= ?\(([^(),]+),([^(),]+)\)")
_FACTORS = re.compile(r"(?m)^[0-9]*[a-z]?(?:\([^()=]+\) ?){2,}$")
_SHARES = re.compile(r"(?m)^[$£€]?[0-9.]+(?: ?: ?[$£€]?[0-9.]+)+\Z")
_COORDINATE = re.compile(r"(?m)^([xy]) ?= ?(-?[0-9./]+)$")
_A_SUM = re.compile(r"[0-9)] ?[-+*/×÷^] ?[0-9(]+[0-9.)]*\s*$")
_A_PERCENTAGE = re.compile(r"[0-9.]+ ?%")
_A_VALUE = re.compile(r"[A-Za-z] ?= ?-?[0-9./]+")
_IN_N = re.compile(r"(?<![A-Za-z])n(?![A-Za-z])")
_STAYS = re.compile(r"I took it that the sequence stays (\w+)\.")
_BOUNDARY = "That is a boundary, but not yet the answer, which needs <, >, ≤ or ≥."
_ON_THE_WAY = {"unfinished", "form", "no_unit", "unit_asked", "incomplete"}
_MOST_EXTRA_NODES = 3


def mark_attempt(
    question: str, solution: Answer, working: str, earlier: Mapping[str, tuple[str, str]]
) -> MarkedAttempt:
    """`solution` is the whole of it, or of one part, whoever wrote it.

    `earlier` has the right answer to each earlier part, and the student's working for it.
    """
    assert solution.answer
    if choices.is_ambiguous(working, solution.choices):
        feedback = "That is one option's letter and another's text. Tap the one that you mean."
        return MarkedAttempt(result="unsure", feedback=feedback, lines=(working,))
    if option := choices.picked(working, solution.choices):
        is_right = option in (solution.answer.text, *solution.accepted)
        mark = marker.RIGHT if is_right else marker.wrong_answer(wrong())
        return MarkedAttempt(**dict(mark), lines=(option,), final=True)
    marked = accepted.best_mark(
        working,
        _expected(solution.answer),
        solution.accepted,
        lambda expected: _against(question, solution, expected, working, earlier),
    )
    marked = words.mark_words(question, solution, working, marked)
    if not _is_a_guess(solution) or _is_settled_by_its_terms(question, solution, marked):
        return marked
    # Its lines still tell the coach whether the message was about this problem.
    return MarkedAttempt(
        **dict(marker.unsure(marker.GUESSED)),
        lines=marked.lines,
        final=marked.final,
        fits_the_guess=None if marked.result == "unsure" else marked.result == "correct",
    )


def _expected(answer: FinalAnswer) -> str:
    """The power in a key such as 9.8 m/s^2 is escaped in its LaTeX."""
    is_escaped = r"\textasciicircum" in answer.latex
    return answer.text or "" if is_escaped or not answer.latex else answer.latex


def _is_a_guess(solution: Answer) -> bool:
    """A key from the teacher's bank judges, however little of it the solver could check."""
    from_teacher = solution.source and solution.source.kind == "knowledge_base"
    return solution.verdict in (Verdict.PARTLY_CHECKED, Verdict.UNVERIFIED) and not from_teacher


def _is_settled_by_its_terms(question: str, solution: Answer, marked: MarkedAttempt) -> bool:
    """An nth term has only to fit the terms given, however the sequence was guessed to go on.

    Another rule than ours may fit 2, 4, 8 as well, so only a steady difference allows a cross.
    """
    is_ours = solution.source and solution.source.kind == "solver"
    if not (is_ours and solution.answer and _IN_N.search(solution.answer.latex)):
        return False
    try:
        guess = _STAYS.fullmatch(" ".join(engine.read(question).guesses))
    except NoAnswer:
        return False
    return bool(guess and (guess[1] == "arithmetic" or marked.result == "correct"))


def _against(
    question: str,
    solution: Answer,
    expected: str,
    working: str,
    earlier: Mapping[str, tuple[str, str]],
) -> MarkedAttempt:
    answers = {label: answer for label, (answer, _) in earlier.items()}
    keys = (
        marker.part_keys(question, answers | {solution.label: expected}) if solution.label else {}
    )
    key = keys.get(solution.label or "") or key_for(question, expected)
    working = milestones.with_times_signs(working, question, solution.steps)
    working = _in_usual_form(milestones.with_whole_amount(working, question), key)
    judged = judge_working(key, working, ends_with_answer=False)
    judged = milestones.with_steps_ticked(judged, question, solution.steps)
    given, outcome = _final_answer(key, judged, working)
    if not outcome.right and _ends_on_the_key(key, judged, working):
        judged, outcome = judged.with_last_line_right(), RIGHT
    if outcome.right and key.is_other_money(working.rpartition("\n")[2]):
        outcome = wrong("unit")
    if outcome.right is False:
        judged = judge_working(key, working)
    lines = _about_the_problem(key, solution, judged, is_answer=outcome.right is not None)
    if not lines and not solution.label and (marked := _balanced(question, working)):
        return marked
    final = outcome.right is not None and outcome.mistake not in _ON_THE_WAY
    slips = [
        Slip(keys[label], figure)
        for label, (_, theirs) in earlier.items()
        if label in keys and keys[label].judge(figure := marker.last_line(theirs)).right is False
    ]
    if final and not outcome.right and follows_through(key, given, working, slips):
        feedback = f"That {marker.CARRIED}. Mend that part, and then this will come right too."
        return MarkedAttempt(result="correct", feedback=feedback, lines=lines, carried=True)
    # 7% has the digits of the amount 7, but is no step towards it.
    is_stray = outcome.right is None and _A_PERCENTAGE.fullmatch(working.rpartition("\n")[2])
    mark = (
        _mark(key, judged, outcome, final)
        if lines and not is_stray
        else marker.unsure("I can't tell whether that is right.")
    )
    sound = _sound_lines(judged, working, mark) if lines else ()
    nearly = mark.result == "correct" and outcome.mistake in ("no_unit", "unit_asked")
    return MarkedAttempt(
        **dict(mark), lines=lines, final=final and bool(lines), sound=sound, nearly=nearly
    )


def _sound_lines(judged: Judged, working: str, mark: Mark) -> tuple[bool, ...]:
    """A true sum may be the wrong one to do, and ticks after a slip would pick from guesses."""
    any_true_line = mark.result == "correct" or not judged.page.measures
    sound = {f.line for f in judged.findings if any_true_line or f.standing is Standing.RIGHT}
    sound -= set(judged.unchecked)
    count = len(working.splitlines())
    end = count if mark.feedback == _BOUNDARY else mark.first_wrong_line or count + 1
    return tuple(number in sound and number < end for number in range(1, count + 1))


def _in_usual_form(working: str, key: Key) -> str:
    """Respells the ways of stating an answer that a page of working does not read."""
    *lines, last = [without_chatter(line.rstrip()) for line in working.rstrip().splitlines()] or [
        ""
    ]
    if _SAID.search(last):
        last = tidied(last)
    text = "\n".join([*lines, spelling.without_times_before_unit(last) if key.laws else last])
    for name in (unknown.name for unknown in _unknowns(key) if len(unknown.name) == 1):
        if name.swapcase() not in re.findall(r"\b[A-Za-z]\b|(?<=[0-9])[A-Za-z]", key.question):
            text = re.sub(rf"(?m)^{name.swapcase()}\b", name, text)  # a phone's capital letter
        text = re.sub(rf"\b{name}(?:_?[0-9]|[₁-₉])(?= ?=)", name, text)  # x₁ is a value of x
        text = re.sub(rf"(?m)^(-?[0-9./]+) ?= ?{name}$", rf"{name} = \1", text)
        text = re.sub(rf"(= ?-?[0-9./]+) +(?={name} ?= ?-?[0-9./]+$)", r"\1, ", text)
    if isinstance(key.problem, SolveEquation) and key.problem.equation.right == tree.ZERO:
        text = _FACTORS.sub(r"\g<0> = 0", text)
    if isinstance(key.problem, FormulaProblem) and ":" in key.question and ":" not in key.answer:
        text = _SHARES.sub(lambda shares: re.sub(" ?: ?", " and ", shares[0]), text)
    return _NAMED_POINT.sub(r"\1 = \3, \2 = \4", text)


def _unknowns(key: Key) -> tuple[tree.Symbol, ...]:
    if isinstance(key.problem, SolveSystem):
        return key.problem.unknowns
    if isinstance(key.problem, SolveEquation | SolveInequality):
        return (key.problem.unknown,)
    return ()


def _ends_on_the_key(key: Key, judged: Judged, working: str) -> bool:
    """A final answer has more spellings than a line of working, such as 75p and 4 pm."""
    *earlier, last = working.splitlines() or [""]
    is_a_step = any(
        each.line > len(earlier) and each.standing in (Standing.TRUE, Standing.RIGHT)
        for each in judged.findings
    )
    if is_a_step and not (isinstance(key.problem, SolveSystem) and " or " in last):
        return False
    return not _A_SUM.search(last) and bool(key.judge(last).right)


def _balanced(question: str, working: str) -> MarkedAttempt | None:
    """A chemical equation is a whole answer, with no lines of maths that lead to it."""
    if not (_ARROW.search(working) and isinstance((key := key_for(question)).problem, Balance)):
        return None
    if (outcome := key.judge(working)).right is None:
        return None
    mark = marker.RIGHT if outcome.right else marker.wrong_answer(outcome)
    return MarkedAttempt(**dict(mark), lines=(working,), final=True)


def _mark(key: Key, judged: Judged, outcome: Outcome, final: bool) -> Mark:
    is_wrong = final and not outcome.right
    fault = judged.to_blame() if is_wrong else judged.first(Standing.WRONG)
    if fault and is_wrong and fault.mistake == "lost_root":
        # Only the whole answer shows whether the roots that it does give are right.
        fault = replace(fault, mistake=outcome.mistake)
    if fault and (len(judged.findings) > 1 or not is_wrong):
        return marker.at_fault(fault.line, fault.mistake or outcome.mistake)
    if is_wrong:
        mistake = (fault and fault.mistake) or outcome.mistake
        return marker.wrong_answer(Outcome(False, None if mistake == "arithmetic" else mistake))
    if final:
        return marker.right_answer(judged)
    if outcome.mistake:
        hint, right = mistakes.hint(outcome.mistake), marker.right_answer(judged)
        if right is marker.RIGHT:
            return right.but(feedback=hint)
        return marker.unsure(f"{hint} {marker.coverage(judged, judged.unchecked)}")
    doubt = judged.first(Standing.DOUBTFUL)
    if doubt and doubt.mistake != "lost_root":
        if key.laws and doubt is judged.findings[-1] and _names_the_answer(key, judged.page):
            return marker.at_fault(doubt.line, doubt.mistake)
        hint = mistakes.hint(doubt.mistake)
        return marker.unsure(f"That is not what I expected. {hint}".strip()).but(
            first_wrong_line=doubt.line
        )
    unchecked = [line for line in judged.unchecked if not (doubt and line == doubt.line)]
    if unchecked:
        return marker.unsure(marker.coverage(judged, unchecked))
    standings = [each.standing for each in judged.findings if each.standing is not Standing.UNKNOWN]
    if standings and (standings[-1] is not Standing.TRUE or not judged.page.measures):
        last = judged.page.lines[-1]
        if isinstance(key.problem, SolveInequality) and _A_VALUE.fullmatch(last.clauses[-1]):
            return marker.unsure(_BOUNDARY)  # It may be a step, or the answer with its sign lost.
        return marker.RIGHT.but(feedback="That is right so far.")
    return marker.unsure("I found no slip in that, but I can't confirm that it is what is needed.")


def _final_answer(key: Key, judged: Judged, working: str) -> tuple[str, Outcome]:
    """What the working ends on, if that is offered as the answer."""
    page = judged.page
    if not page.lines or not any(side for each in page.lines[-1].statements for side in each.sides):
        text = page.lines[-1].clauses[-1] if page.lines else working
        outcome = key.judge(text)
        is_region = isinstance(key.problem, SolveInequality) and not is_solved(
            page.reader.side(text) or tree.ZERO
        )
        return text, UNSURE if is_region or (page.lines and page.lines[-1].in_prose) else outcome
    last = page.lines[-1]
    if isinstance(key.problem, SolveEquation | SolveSystem):
        return _roots(key, judged)
    if isinstance(key.problem, FindFeature) and (point := _point_found(key, working)):
        return point, key.judge(point)
    *_, statement = last.statements
    value = statement.sides[-1]
    text = (
        ", ".join(last.clauses) if len(last.statements) > 1 else marker.last_line(last.clauses[-1])
    )
    if isinstance(key.problem, FindLine | RewriteLine):  # The answer is the whole equation.
        text = last.clauses[-1]
    outcome = key.judge(text)
    letters = page.reader.letters(value) if value else set()
    ours = re.sub(r"\\?[A-Za-z]{4,}", "", f"{key.question} {key.answer} Cc")
    if any(len(letter.name) == 1 and letter.name not in ours for letter in letters):
        return text, UNSURE
    if value is None or (last.in_prose and not outcome.right) or not _is_tidy(value, key, page):
        return text, UNSURE
    if outcome.right or outcome.mistake in _ON_THE_WAY:
        return text, outcome
    # The value fits the working, but 7.4 and 25 rad/s are still not 7.40 and 25 Hz.
    fits = judged.findings[-1].standing is Standing.RIGHT
    fits &= not (isinstance(key.problem, Express) and lone_number(value))  # 3.15 is only near 3.14
    is_a_step = (fits and outcome.mistake not in ("unit", "rounding")) or not _names_the_answer(
        key, page
    )
    return text, UNSURE if is_a_step else outcome


def _point_found(key: Key, working: str) -> str | None:
    """One x and then its y offer the point, where there is only one to find."""
    stated = _COORDINATE.findall(working)
    is_last = _COORDINATE.fullmatch(working.rpartition("\n")[2])
    if [name for name, _ in stated] != ["x", "y"] or not is_last or key.answer.count(",") != 1:
        return None
    return f"({stated[0][1]}, {stated[1][1]})"


def _roots(key: Key, judged: Judged) -> tuple[str, Outcome]:
    """Roots may stand on lines of their own, with working between them."""
    page, unknowns = judged.page, _unknowns(key)

    def stated(line: Line, untidy_too: bool = False) -> list[str]:
        return [
            f"{s.text.partition('=')[0]}={s.text.rpartition('=')[2]}"
            if s.text.count("=") > 1
            else s.text.lstrip("= ")
            for s in line.statements
            if (len(s.sides) == 1 or s.sides[0] in unknowns or continues(s))
            and (value := s.sides[-1])
            and not tree.symbols(value) & set(unknowns)
            and (untidy_too or _is_tidy(value, key, page))
        ]

    if not (last := ", ".join(dict.fromkeys(stated(page.lines[-1])))):
        return "", UNSURE
    everything = ", ".join(dict.fromkeys(text for line in page.lines for text in stated(line)))
    outcome = key.judge(last)
    if outcome.mistake == "lost_root":  # The other root may be there, as a sum still to work out.
        outcome = key.judge(", ".join(dict.fromkeys(stated(page.lines[-1], untidy_too=True))))
    if not outcome.right and key.judge(everything).right:
        return everything, RIGHT
    if (
        len(unknowns) > 1
        and len(page.lines[-1].statements) == 1
        and "=" in last
        and not outcome.right
    ):
        return last, UNSURE  # one unknown of several
    return last, outcome


def _is_tidy(value: Node, key: Key, page: Page) -> bool:
    """No longer than the answer is, so that 22/2 is working and 11 an answer."""
    if lone_number(value) or isinstance(value, tree.Tuple):
        return True
    answer = page.reader.side(marker.last_line(tidied(key.answer)))
    if answer is None:
        return False
    items = [item.value for item in items_of(answer)]
    if all(map(lone_number, items)):
        top = value.operand if isinstance(value, tree.Negative) else value
        parts = [tree.as_integer(part) for part in top.children()]
        return (
            isinstance(top, tree.Quotient)
            and bool(parts[0] and parts[1] and parts[0] % parts[1])
            and not (page.measures and key.problem)
        )
    return (
        len(list(tree.walk(value)))
        <= max(len(list(tree.walk(i))) for i in items) + _MOST_EXTRA_NODES
    )


def _names_the_answer(key: Key, page: Page) -> bool:
    """It stands alone, or under the unknown's name. Anything else may be a figure on the way."""
    heads = [each for line in page.lines for each in line.statements if not continues(each)]
    if not heads or len(heads[-1].sides) == 1:
        return True
    name = heads[-1].sides[0]
    if isinstance(key.problem, FindFeature):
        return False
    if not page.measures:
        return not isinstance(name, tree.Symbol) and bool(
            name
            and (
                (isinstance(name, tree.Call) and name.name in "fy")
                or (isinstance(name, tree.Derivative) and name.operand == tree.Symbol("y"))
            )
        )
    figures = Figures(key)
    if figures.wanted and isinstance(name, tree.Symbol):
        return figures.called(name) == [figures.wanted]
    return name is not None and name == page.reader.side(key.answer.partition("=")[0])


def _about_the_problem(
    key: Key, solution: Answer, judged: Judged, is_answer: bool
) -> tuple[str, ...]:
    """Nothing, if the message is another problem."""
    lines = [
        line
        for line, finding in zip(judged.page.lines, judged.findings, strict=True)
        if finding.standing is not Standing.UNKNOWN or (is_answer and line is judged.page.lines[-1])
    ]
    if is_answer:
        return tuple(map(_latex, lines, [judged.page] * len(lines))) or ("answer",)
    ours = set(
        _NUMBER.findall(" ".join([key.question, key.answer, *(s.latex for s in solution.steps)]))
    )
    theirs = [n for line in lines[:1] for clause in line.clauses for n in _NUMBER.findall(clause)]
    is_explained = any(
        f.standing is Standing.RIGHT or f.mistake not in (None, "arithmetic")
        for f in judged.findings
    )
    names = "|".join(unknown.name for unknown in _unknowns(key))
    gives_an_unknown = names and all(
        re.fullmatch(rf"(?:{names}) ?= ?-?[0-9./]+", clause) for e in lines for clause in e.clauses
    )
    if not (is_explained or gives_an_unknown) and sum(
        number in ours for number in theirs
    ) * 2 < len(theirs):
        return ()
    return tuple(_latex(line, judged.page) for line in lines)


def _latex(line: Line, page: Page) -> str:
    """As the solver would print it, so that the coach can tell a line that is one of its own."""
    text = ", ".join(line.clauses).lstrip("= ")
    node = None if page.measures else page.reader.side(text)
    return latex(without_units(node, page.reader)) if node else text
