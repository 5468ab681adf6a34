"""Turns a teacher's bank entry into a question for the answer box, and varies its numbers."""

from collections.abc import Collection
from contextlib import suppress

from axiom.courses.models import Course
from knowledge.bank import variants
from knowledge.bank.models import Exercise
from knowledge.bank.pictures import PICTURE
from knowledge.bank.readings import wordings
from solver import client as solver
from solver.answer import Answer, Draft, FinalAnswer, Verdict
from solver.errors import NoAnswer, Unsolved
from solver.marking import choices
from solver.marking.prose import is_prose
from solver.skills.records import PracticeMark, PracticeQuestion
from tutoring.agents import words
from tutoring.practice import seeds
from tutoring.practice.models import Body, Slot

SAMPLES = 3
_DRAWS = 3  # in search of numbers that no classmate has
_FOR_THE_TEACHER = PracticeMark(result="unsure", feedback="Your teacher will mark this one.")


def fits_a_box(entry: Exercise) -> bool:
    """An answer in parts or in prose, or a proof, is better worked in the chat."""
    assert entry.solution
    solution = entry.solution.as_answer()
    in_parts = solution.parts or _key(entry.solution.content.draft.answer).startswith("(a)")
    return not (in_parts or is_prose(solution) or words.has("proof", entry.text))


def has_own_numbers(entry: Exercise) -> bool:
    """It came with sets of numbers, as an imported calculated question does."""
    return bool(entry.solution and entry.solution.content.numbers)


def why_not_varied(entry: Exercise, course: Course) -> str:
    """Empty if the solver verifies the key, by its own reading or by the approved one."""
    if PICTURE.search(entry.text):
        return "Its picture would not change with its numbers."
    if choices.split(entry.text)[1]:
        return "Its options would not change with its numbers."
    if not fits_a_box(entry):
        return "It has several parts, or an answer in words."
    return "" if wordings.is_taught_by(entry, course) else _why_not_solved(entry, course)


def _why_not_solved(entry: Exercise, course: Course) -> str:
    assert entry.solution
    try:
        draft = solver.draft(entry.text, course.conventions)
        checks = solver.check(entry.text, draft.answer.latex, course.conventions)
    except NoAnswer:
        return "Axiom cannot work it out for itself."
    if draft.verdict(checks) is not Verdict.VERIFIED:
        return "Axiom cannot verify its own answer to it."
    key = entry.solution.content.draft.answer
    if key != draft.answer and solver.mark(_key(draft.answer), _key(key)).result != "correct":
        return "Axiom's own answer to it is not the same as your key."
    return ""


def samples_of(entry: Exercise, course: Course) -> list[str]:
    if entry.solution and (sets := entry.solution.content.numbers):
        return [variants.fill(entry.text, values) for values in sets[:SAMPLES]]
    found = []
    if not why_not_varied(entry, course):
        with suppress(NoAnswer):
            for seed in range(SAMPLES):
                found.append(_variation(entry, seed, course))
    return list(dict.fromkeys(found))


def is_varied(slot: Slot) -> bool:
    """Numbers are varied only once the teacher has been shown samples of them."""
    if not slot.problem:
        return True
    by_axiom = slot.problem_set.varies_entries and slot.samples
    return bool(by_axiom) or has_own_numbers(slot.problem.exercise)


def body_for(slot: Slot, member_id: int, turn: int, taken: Collection[str]) -> Body:
    """A student's question. `turn` counts those that they have had, and `taken` has everyone's."""
    assert slot.problem
    entry, course = slot.problem.exercise, slot.problem_set.course
    if has_own_numbers(entry) or not is_varied(slot) or why_not_varied(entry, course):
        return as_written(entry, member_id + turn)
    for _ in range(_DRAWS):
        try:
            text = _variation(entry, seeds.secret_seed(), course)
        except NoAnswer:
            text = seeds.dice.choice(slot.samples or [entry.text])
        if text not in taken:
            break
    return as_solved(text, entry, course)


def _variation(entry: Exercise, seed: int, course: Course) -> str:
    if _why_not_solved(entry, course):
        return wordings.variation(entry, seed, course)
    return solver.variation(entry.text, seed, course.conventions)


def as_solved(text: str, entry: Exercise, course: Course) -> Body:
    """For a variation of the entry, whose answer was verified when it was written."""
    if _why_not_solved(entry, course):
        return _as_taught(text, entry, course)
    return Body(question=_question(text, solver.draft(text, course.conventions)), origin="varied")


def as_taught_now(body: Body, entry: Exercise, course: Course) -> Body:
    """With no approved reading to follow, it has no key, and is left for the teacher to mark."""
    with suppress(NoAnswer):
        return _as_taught(body.question.question, entry, course)
    unkeyed = body.question.but(steps=(), expected="", answer=r"\text{Ask your teacher}")
    return body.but(question=unkeyed, origin="untaught")


def _as_taught(text: str, entry: Exercise, course: Course) -> Body:
    taught = wordings.retold(text, entry, course)
    return Body(question=_question(text, taught.draft), origin="taught")


def as_written(entry: Exercise, number: int = 0) -> Body:
    """With the teacher's own key. `number` picks one of its sets of numbers, if it has any."""
    assert entry.solution
    values, accepted = entry.solution.values_for(number), entry.solution.content.draft.accepted
    text = variants.fill(entry.text, values) if values else entry.text
    return Body(
        question=_question(text, entry.solution.as_answer(values)),
        origin="entry" if fits_a_box(entry) else "long entry",
        accepted=tuple(variants.fill(line, values) if values else line for line in accepted),
    )


def mark(body: Body, given: str, working: str) -> PracticeMark:
    """As the chat would mark it, with the teacher's other answers and tolerances."""
    question = body.question
    if body.origin == "untaught":
        return _FOR_THE_TEACHER
    if options := choices.split(question.question)[1]:
        if not (picked := choices.picked(given, options)):
            return PracticeMark(result="unsure", feedback="Type the letter of one option.")
        if picked in (question.expected, *body.accepted):
            return PracticeMark(result="correct", feedback="That is right.")
        if question.expected in options:
            return PracticeMark(result="incorrect", feedback="It is not that one.")
        given = picked
    marked = solver.mark(given, question.expected, question.question, working, body.accepted)
    if body.origin == "long entry" and marked.result != "correct":
        return _FOR_THE_TEACHER
    lines = solver.mark_practice(question, "", working).lines if working else ()
    return PracticeMark(**dict(marked), lines=lines)


def _question(text: str, solution: Answer | Draft) -> PracticeQuestion:
    if not (final := solution.answer):
        raise Unsolved("Your teacher has withdrawn this question.")
    return PracticeQuestion(
        id="",
        skill="",
        level=1,
        question=text,
        expected=_key(final),
        answer=final.latex,
        steps=(*solution.steps, *(step for part in solution.parts for step in part.steps)),
        in_symbols=text,
        is_exact=False,
    )


def _key(answer: FinalAnswer) -> str:
    return answer.text or answer.latex
