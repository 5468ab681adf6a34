"""Reading, solving and checking, in this process and with no limit on time.

Only the pool's workers and the tests call this. Everything else goes through `solver.client`.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from solver.answer import Check, Draft, FinalAnswer, Part, Review
from solver.errors import Mismatch, NoAnswer, Unreadable, Unsolved
from solver.formulaic.topic import WHOLLY_FORMULAIC
from solver.graphs.sketches import sketch
from solver.limits import limit_length
from solver.maths.working import final_answer
from solver.notation import tree
from solver.notation.parser import parse
from solver.presenting import PRESENTED, Presented, presented
from solver.reading import parts
from solver.reading.chatter.cores import without_chatter, without_greetings
from solver.reading.descriptions import false_descriptions
from solver.reading.pieces import has_words
from solver.reading.presentation import without_presentation
from solver.reading.sense import require_sense
from solver.reading.source import Source
from solver.reading.wrapping import unwrapped, with_plain_commands
from solver.registry import IN_SYMBOLS, TOPICS
from solver.stories.systems.stated import located_in
from solver.topics.problem import Context, Problem
from solver.topics.topic import Topic

_KINDS = {problem: kind for topic in TOPICS for problem, kind in topic.kinds.items()}
_KINDS[Presented] = PRESENTED
_MOST_CONCEPTS = 4
_NAMES_A_FAULT = 0.95


def read(question: str, context: Context = Context()) -> Problem:
    limit_length(question)
    found = (_read_with_sense if context.earlier else _read_once)(question, context)
    if isinstance(found, Unsolved):
        raise found.with_traceback(None)
    return found


def _read_with_sense(question: str, context: Context) -> Problem | Unsolved:
    found = _read(question, context)
    if not isinstance(found, Problem):
        return found
    try:
        require_sense(question)
    except Mismatch as senseless:
        return senseless
    doubts = [*false_descriptions(question, lambda: _KINDS[type(found)].solve(found).answer.latex)]
    return replace(found, guesses=(*found.guesses, *doubts)) if doubts else found


def _read(question: str, context: Context) -> Problem | Unsolved:
    """Readers get the question with ever more taken off it, until one accounts for the rest."""
    bare = _unwrapped(question)
    first = found = _read_as_worded(bare, context)
    if isinstance(found, Problem):
        return found
    plainer = with_plain_commands(without_greetings(bare))
    if _may_try_again(found) and plainer != bare:
        found = _read_as_worded(plainer, context)
    if _may_try_again(found):
        found = _read_presented(plainer, context) or found
    if isinstance(found, Unsolved):
        # Where one story reader has found a fault, no other may guess.
        allowed = TOPICS if _may_try_again(found) else IN_SYMBOLS
        found = _read_amid_chatter(plainer, context, allowed) or found
    if isinstance(found, Unsolved) and isinstance(first, Unsolved):
        return max(first, found, key=lambda failure: failure.understood)
    return found


def _may_try_again(found: Problem | Unsolved) -> bool:
    """Not once a reader has found a fault in the question itself."""
    if isinstance(found, Problem | Mismatch):
        return False
    return isinstance(found, Unreadable) or found.understood < _NAMES_A_FAULT


def _read_as_worded(
    source: Source, context: Context, topics: tuple[Topic, ...] = TOPICS
) -> Problem | Unsolved:
    failures, context = [], replace(context, source=source)
    for topic in topics:
        try:
            return topic.read(source.text, context)
        except Mismatch as mismatch:
            with suppress(Unsolved):
                return WHOLLY_FORMULAIC.read(source.text, context)
            return _placed(mismatch, source)
        except Unsolved as failure:
            failures.append(failure)
    return _placed(max(failures, key=lambda failure: failure.understood), source)


def _placed(failure: Unsolved, source: Source) -> Unsolved:
    """With its place in the question as it was typed."""
    if not (place := failure.answer.place):
        return failure
    place = source.place(place.start, place.end)
    if isinstance(failure, Unreadable):
        moved = Unreadable(failure.cause, place.start, place.end)
        moved.understood = failure.understood
        return moved
    failure.answer = failure.answer.but(place=place)
    return failure


def _read_presented(
    source: Source, context: Context, topics: tuple[Topic, ...] = TOPICS
) -> Problem | Unsolved | None:
    """The problem without "Give your answer to 1 d.p.", which is then done to its answer."""
    try:
        if not (split := without_presentation(source)):
            return None
        problem = _read_as_worded(split[0], context, topics)
        if isinstance(problem, Unsolved):
            return problem
        return presented(problem, _KINDS[type(problem)], split[1])
    except (Unreadable, ArithmeticError):  # the answer is no plain value
        return None
    except Unsolved as failure:
        return failure


def _read_amid_chatter(
    source: Source, context: Context, allowed: tuple[Topic, ...]
) -> Problem | None:
    for each in without_chatter(source):
        topics = allowed if each.may_be_in_words else IN_SYMBOLS
        core = with_plain_commands(each.source)
        found: Problem | Unsolved | None = _read_as_worded(core, context, topics)
        if isinstance(found, Unsolved) and _may_try_again(found):
            found = _read_presented(core, context, topics)
        if isinstance(found, Problem):
            return replace(found, guesses=(*found.guesses, each.note))
    return None


# The draft and its check each read the question.
_read_once = lru_cache(maxsize=8)(_read_with_sense)
_unwrapped = lru_cache(maxsize=8)(unwrapped)
_split = lru_cache(maxsize=8)(parts.split)


def read_parts(question: str, context: Context) -> Iterator[tuple[str, Problem | Unsolved]]:
    """Each part's label, with its problem or why it has none. Nothing, if there are no parts."""
    limit_length(question)
    context = replace(context, is_part=True)
    for asked in _split(_unwrapped(question).text):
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
        return located_in(question, draft_problem(read(question, context)))
    if not any(part.answer for part in drafted):
        raise Unsolved(f"({drafted[0].label}) {drafted[0].reason}", reading=drafted[0].reading)
    concepts = dict.fromkeys(concept for part in drafted for concept in part.concepts)
    return Draft(
        guessed=any(part.guessed for part in drafted),
        answer=parts.joined(drafted),
        concepts=tuple(concepts)[:_MOST_CONCEPTS],
        parts=tuple(located_in(question, part) for part in drafted),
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
        situation=problem.situation(),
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
