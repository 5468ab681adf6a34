"""Reading, solving and checking, in this process and with no limit on time.

Only the pool's workers and the tests call this. Everything else goes through `solver.client`.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from solver.answer import Check, Draft, FinalAnswer, Part, Review
from solver.errors import Mismatch, NoAnswer, Unsolved
from solver.graphs.sketches import sketch
from solver.limits import limit_length
from solver.maths.working import final_answer
from solver.notation import tree
from solver.notation.parser import parse
from solver.reading import parts
from solver.reading.pieces import has_words
from solver.registry import TOPICS
from solver.topics.problem import Context, Problem

_KINDS = {problem: kind for topic in TOPICS for problem, kind in topic.kinds.items()}
_MOST_CONCEPTS = 4


def read(question: str, context: Context = Context()) -> Problem:
    limit_length(question)
    found = (_read if context.earlier else _read_once)(question, context)
    if isinstance(found, Unsolved):
        raise found.with_traceback(None)
    return found


def _read(question: str, context: Context) -> Problem | Unsolved:
    failures = []
    for topic in TOPICS:
        try:
            return topic.read(question, context)
        except Mismatch as mismatch:
            return mismatch
        except Unsolved as failure:
            failures.append(failure)
    return max(failures, key=lambda failure: failure.understood)


# The draft and its check each read the question.
_read_once = lru_cache(maxsize=8)(_read)


def read_parts(question: str, context: Context) -> Iterator[tuple[str, Problem | Unsolved]]:
    """Each part's label, with its problem or why it has none. Nothing, if there are no parts."""
    limit_length(question)
    context = replace(context, is_part=True)
    for asked in parts.split(question):
        try:
            problem = read(asked.question, context)
        except Unsolved as failure:
            yield asked.label, failure
            continue
        if asked.guess:
            problem = replace(problem, guesses=(*problem.guesses, asked.guess))
        context = replace(context, earlier=(*context.earlier, problem))
        yield asked.label, problem


def draft(question: str, context: Context = Context()) -> Draft:
    drafted = [_part(label, problem) for label, problem in read_parts(question, context)]
    if not drafted:
        return draft_problem(read(question, context))
    if not any(part.answer for part in drafted):
        raise Unsolved(f"({drafted[0].label}) {drafted[0].reason}", reading=drafted[0].reading)
    concepts = dict.fromkeys(concept for part in drafted for concept in part.concepts)
    return Draft(
        guessed=any(part.guessed for part in drafted),
        answer=parts.joined(drafted),
        concepts=tuple(concepts)[:_MOST_CONCEPTS],
        parts=tuple(drafted),
    )


def check(question: str, answer: str, context: Context = Context()) -> list[Check]:
    """Check anyone's final answer. Empty when the question or the answer cannot be read."""
    return list(review(question, answer, context).checks)


def review(question: str, answer: str, context: Context = Context()) -> Review:
    """`check`, with how the question was read. It works even where `draft` finds no solution."""
    try:
        if not (problems := dict(read_parts(question, context))):
            whole = read(question, context)
            checks, guesses = check_problem(whole, answer), (None,) if whole.guesses else ()
            return Review(checks=tuple(checks), reading=_reading(whole), guesses=guesses)
    except NoAnswer:
        return Review()
    known = {label: one for label, one in problems.items() if isinstance(one, Problem)}
    checks = [
        result.but(part=label)
        for label, given in parts.answers_by_label(answer).items()
        if label in known
        for result in check_problem(known[label], given)
    ]
    return Review(checks=tuple(checks), guesses=tuple(at for at in known if known[at].guesses))


def typeset(maths: str) -> FinalAnswer:
    """What someone typed, as LaTeX and a value. Raises `NoAnswer` unless it has one meaning."""
    parsed = parse(maths)
    if parsed.guesses or (has_words(maths) and not isinstance(parsed.node, tree.Phrase)):
        raise Unsolved("That may be more than maths, or can be read in two ways.")
    return final_answer(parsed.node)


def warm_up() -> None:
    for topic in TOPICS:
        for question in topic.warm_up:
            check(question, draft(question).answer.latex)


def draft_problem(problem: Problem) -> Draft:
    reading = _reading(problem)
    try:
        worked = _KINDS[type(problem)].solve(problem)
    except NoAnswer as error:
        error.answer = error.answer.but(reading=error.answer.reading or reading)
        raise
    return Draft(
        reading=" ".join([reading, *worked.guesses]),
        guessed=bool(problem.guesses or worked.guesses),
        answer=worked.answer,
        steps=worked.steps,
        concepts=tuple(dict.fromkeys(worked.concepts))[:_MOST_CONCEPTS],
        graph=sketch(problem, worked.answer),
    )


def _reading(problem: Problem) -> str:
    return " ".join([problem.statement(), *problem.guesses])


def _part(label: str, problem: Problem | Unsolved) -> Part:
    try:
        if isinstance(problem, Unsolved):
            raise problem
        return Part.model_validate({**dict(draft_problem(problem)), "label": label})
    except Unsolved as failure:
        return Part(label=label, reading=failure.answer.reading, reason=failure.answer.reason)


def check_problem(problem: Problem, answer: str) -> list[Check]:
    try:
        return _KINDS[type(problem)].check(problem, answer)
    except NoAnswer:
        return []
