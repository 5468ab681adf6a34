"""Turns a solution into the text that a teacher edits, and that text back into a solution."""

import re
import unicodedata
from collections.abc import Sequence
from difflib import SequenceMatcher

from knowledge.bank.templatetags.maths import BETWEEN_DOLLARS
from solver import client as solver
from solver.answer import Draft, FinalAnswer, Part, Step
from solver.errors import NoAnswer
from solver.marking import choices
from solver.reading.parts import answers_by_label

MAX_STEP_LINES = 300
MAX_ACCEPTED = 50

_PROSE = re.compile(r"[A-Za-z]{3} [A-Za-z]{3}|[0-9] [A-Za-z]{5}")
_ENDS_WITH_LINE = re.compile(rf"(?P<text>.*?)(?<!\\)\$\$(?P<latex>{BETWEEN_DOLLARS})\$\$")
_ALL_LATEX = re.compile(rf"\$\$?(?P<latex>{BETWEEN_DOLLARS})\$\$?")
_IN_BRACKETS = re.compile(r"\\\(((?:(?!\\[()]).)+)\\\)")
_BARE_LATEX = re.compile(r"[^$]*\\[A-Za-z][^$]*")
_NUMBERS_AND_JOINS = re.compile(r"[0-9]*\.?[0-9]+|(?<!\\)[,;]|\b(?:and|or)\b")
_YEARS_OR_DATE = re.compile(r"[0-9.,\s]+(?:[-–—][0-9.,\s]+)+|[0-9]+/[0-9]+/[0-9]+")
_WITH_A_UNIT = re.compile(r"[0-9°] +[A-Za-zμΩ](?![A-Za-z])")
_WHOLE_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,8}")
_IN_PARTS = re.compile(r"\((?:a|i)\)\s")
_LABELLED = re.compile(r"\(([a-z]{1,4})\)\s*(.*)")
_LATEX_ESCAPES = str.maketrans(
    {character: "\\" + character for character in "#$%&_{}"}
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
)


def step_lines(draft: Draft) -> list[str]:
    return [_step_line(step) for step in _all_steps(draft)]


def answer_line(answer: FinalAnswer) -> str:
    return answer.text or f"${answer.latex}$"


def is_handwritten(draft: Draft) -> bool:
    """Whether it has steps that a person wrote, which no check reads."""
    return any(step.rule == "teacher" for step in _all_steps(draft))


def without_readings(draft: Draft) -> Draft:
    """For a solution that no longer follows from how the solver read its question."""
    return draft.but(reading=None, parts=tuple(part.but(reading=None) for part in draft.parts))


def read_draft(
    steps: Sequence[str], answer: str, concepts: Sequence[str], before: Draft | None
) -> Draft:
    """Whatever the teacher did not touch stays as it was, substeps and hints included."""
    kept = {_step_line(step): step for step in _all_steps(before)} if before else {}
    same_answer = before is not None and answer == answer_line(before.answer)
    if before and same_answer and list(steps) == step_lines(before):
        return before.but(concepts=tuple(concepts))
    draft = Draft(
        # A reading that needed a guess explains the solver's answer, and may not fit a new one.
        reading=before.reading if before and (same_answer or not before.guessed) else None,
        guessed=bool(before and same_answer and before.guessed),
        answer=before.answer if before and same_answer else _read_answer(answer),
        steps=tuple(kept.get(line) or _read_step(line) for line in steps),
        concepts=tuple(concepts),
    )
    if before and (parts := _read_parts(steps, answer, before)):
        return draft.but(steps=(), parts=parts)
    return draft


def read_key(
    question: str,
    steps: Sequence[str],
    answer: str,
    concepts: Sequence[str],
    accepted: Sequence[str],
    before: Draft | None,
) -> Draft:
    """As `read_draft`. The key to a choice keeps the option's own text, by which it is known."""
    options = choices.split(question)[1]
    option = choices.picked(answer, options)
    draft = read_draft(steps, option or answer, concepts, before)
    lines = (choices.picked(line, options) or line for line in accepted)
    draft = draft.but(accepted=tuple(dict.fromkeys(lines)))
    return draft.but(answer=draft.answer.but(text=option)) if option else draft


def as_typed(
    steps: Sequence[str], answer: str, concepts: Sequence[str], accepted: Sequence[str]
) -> Draft:
    """A solution with the gaps of `variants`, which typesetting would lose, or with them filled."""
    latex = _ALL_LATEX.fullmatch(answer) or _IN_BRACKETS.fullmatch(answer)
    return Draft(
        answer=FinalAnswer(latex=latex[1], text=answer) if latex else _in_words(answer),
        steps=tuple(Step(rule="teacher", text=line, latex="") for line in steps),
        concepts=tuple(concepts),
        accepted=tuple(accepted),
    )


def with_dollars(answer: str) -> str:
    """A file's answer on one line. LaTeX that has no signs around it gets them."""
    answer = " ".join(answer.split())
    is_bare = _BARE_LATEX.fullmatch(answer) and not re.search(r"\\[(\[]", answer)
    return f"${answer}$" if is_bare else answer


def as_stored(answer: str) -> str:
    return answer_line(_read_answer(with_dollars(answer)))


def _all_steps(draft: Draft) -> list[Step]:
    """A teacher edits the parts of a solution as one list."""
    return [
        *draft.steps,
        *(
            step if index else step.but(text=f"({part.label}) {step.text}")
            for part in draft.parts
            for index, step in enumerate(part.steps)
        ),
    ]


def _read_parts(steps: Sequence[str], answer: str, before: Draft) -> tuple[Part, ...]:
    """Students' work is marked part by part, so the parts stay if the answer still has them."""
    if not before.parts:
        return ()
    latex = _ALL_LATEX.fullmatch(answer) or _IN_BRACKETS.fullmatch(answer)
    typed = answers_by_label(latex[1] if latex else answer)
    same_answer = answer == answer_line(before.answer)
    if not (same_answer or typed.keys() == {part.label for part in before.parts}):
        return ()
    lines, parts = _lines_by_part(steps, before), []
    for part in before.parts:
        kept = {_step_line(step): step for step in part.steps}
        new = part.but(
            steps=tuple(kept.get(line) or _read_step(line) for line in lines[part.label])
        )
        own = typed.get(part.label, "").strip()
        if not (same_answer or (part.answer and own == part.answer.latex)):
            final = _read_answer(f"${own}$" if latex else own)
            reading = None if part.guessed else part.reading
            new = new.but(answer=final, reason=None, reading=reading, guessed=False, graph=None)
        parts.append(new)
    return tuple(parts)


def _lines_by_part(steps: Sequence[str], before: Draft) -> dict[str, list[str]]:
    """A label starts a part. One whose label was deleted starts where its lines used to be."""
    lines: dict[str, list[str]] = {part.label: [] for part in before.parts}
    owners = [""] * len(before.steps) + [p.label for p in before.parts for _ in p.steps]
    edits = SequenceMatcher(None, step_lines(before), steps, autojunk=False).get_opcodes()
    was_in = {
        new: owners[old]
        for _, old_start, old_end, start, end in edits
        for old, new in zip(range(old_start, old_end), range(start, end), strict=False)
    }
    labelled = {
        number: match
        for number, line in enumerate(steps)
        if (match := _LABELLED.fullmatch(line)) and match[1] in lines
    }
    unlabelled = lines.keys() - {match[1] for match in labelled.values()}
    label = before.parts[0].label
    for number, line in enumerate(steps):
        if match := labelled.get(number):
            label = match[1]
        elif was_in.get(number) in unlabelled:
            label = was_in[number]
        if text := match[2] if match else line:
            lines[label].append(text)
    return lines


def _step_line(step: Step) -> str:
    return f"{step.text} $${step.latex}$$".strip() if step.latex else step.text


def _read_step(line: str) -> Step:
    if match := _ENDS_WITH_LINE.fullmatch(line):
        return Step(rule="teacher", text=match["text"].rstrip(), latex=match["latex"].strip())
    if not _PROSE.search(line) and (maths := _typeset(line)):
        return Step(rule="teacher", text="", latex=maths.latex)
    return Step(rule="teacher", text=line, latex="")


def _read_answer(answer: str) -> FinalAnswer:
    if match := _ALL_LATEX.fullmatch(answer) or _IN_BRACKETS.fullmatch(answer):
        maths = _typeset(latex := match[1].strip())
        return FinalAnswer(latex=latex, value=maths.value if maths else None)
    return _typeset(answer) or _in_words(answer)


def _in_words(answer: str) -> FinalAnswer:
    return FinalAnswer(latex=rf"\text{{{answer.translate(_LATEX_ESCAPES)}}}", text=answer)


def _typeset(text: str) -> FinalAnswer | None:
    """None unless the typeset form says just what was typed: 16, 32 is not 16 or 32."""
    if _WHOLE_NUMBER.fullmatch(text):  # the commonest key, which needs no solver
        return FinalAnswer(latex=text, value=int(text))
    if _YEARS_OR_DATE.fullmatch(text) or _WITH_A_UNIT.search(text) or _IN_PARTS.match(text):
        return None
    try:
        maths = solver.typeset(text)
    except NoAnswer:
        return None
    return maths if _numbers_and_joins(maths.latex) == _numbers_and_joins(text) else None


def _numbers_and_joins(maths: str) -> list[str]:
    apart = re.sub("[²³¹⁰-₉¼-¾⅐-⅞]+", r" \g<0> ", maths)
    return _NUMBERS_AND_JOINS.findall(unicodedata.normalize("NFKC", apart))
