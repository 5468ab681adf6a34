"""Turns a physics question into a `LawProblem`, or says what keeps it from being one."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from solver.errors import Mismatch, Unsolved
from solver.stories.physics import declining
from solver.stories.physics.answer_unit import suited_unit
from solver.stories.physics.belonging.accounting import audit
from solver.stories.physics.candidates import Reading, find_readings
from solver.stories.physics.catalogue import catalogue
from solver.stories.physics.parsing.situation import Implied
from solver.stories.physics.parsing.story import PhysicsStory, read_story
from solver.stories.physics.parsing.text import Text
from solver.stories.science.calculation import Impossible, calculate
from solver.stories.science.hedges import require_no_hedge
from solver.stories.science.laws import Variable, make_law
from solver.stories.science.measures import Rounding, shortened
from solver.stories.science.problem import LawProblem, listed
from solver.stories.science.search import Known, Link, Route
from solver.topics.problem import Context, Problem

_TOO_CLOSE = 0.75  # readings whose costs differ by less cannot be told apart
_CLEAR_LEAD = 2.0
_CARRIED_FIGURES = 5
# The letters of "T = 4m - 3n" and of "4m, when m = 5" stand for numbers, and are not units.
_ALGEBRA = re.compile(
    r"= ?[0-9.]+([A-Za-z]) ?[-+−–] ?[0-9.]+(?!\1)[A-Za-z]\b"
    r"|[0-9]([A-Za-z])\b.*\b(?:when|if) \2 ?= ?[-−]?[0-9]+(?:\.[0-9]+)?(?:[.?]?$|[.,] | and )"
)


def read(question: str, context: Context) -> Problem:
    if _ALGEBRA.search(question):
        raise Unsolved("I can't solve this one.")
    text = Text(question)
    try:
        problem = _read(text, context)
    except Unsolved as failure:
        if isinstance(failure, Mismatch) or declining.is_physics(text):
            raise
        raise Unsolved("I can't solve this one.") from None
    require_no_hedge(question)
    return problem


def _read(text: Text, context: Context) -> Problem:
    story = read_story(text, context.conventions)
    try:
        return _problem(story, context)
    except Unsolved:
        if not (carried := [*_carried(story, context.earlier)]):
            raise
    keys = {value.known.variable for value in carried}
    implied = [value for value in story.implied if value.known.variable not in keys]
    return _problem(replace(story, implied=implied + carried), context)


def _problem(story: PhysicsStory, context: Context) -> LawProblem:
    best, rivals = _choose(story, context.is_part)
    if all(link.law.concept == "shapes" for link in best.route.links):
        raise Unsolved("I can't solve this one.")
    unsure = [*audit(best, context.is_part)]
    rounding = story.text.rounding
    if rounding == Rounding():
        rounding = Rounding(context.conventions.significant_figures)
    guesses = [*story.text.guesses, *best.guesses(), *rivals, *unsure]
    guesses += _left_out(best, context.is_part)
    idle = ["The mass makes no difference." for given in best.spare if best.is_idle_mass(given)]
    return LawProblem(
        _as_asked(best),
        story.goal.unit or suited_unit(best.route),
        unit_required=story.goal.unit is not None,
        rounding=rounding,
        notes=(*story.situation.notes(best.conditions), *idle[:1]),
        guesses=tuple(dict.fromkeys(guesses)),
    )


def _choose(story: PhysicsStory, is_part: bool) -> tuple[Reading, list[str]]:
    """The likeliest reading, and a doubt if another comes close. Parts share out the numbers."""
    found = [reading for reading in find_readings(story) if not reading.is_far_fetched]
    whole = [reading for reading in found if is_part or not reading.unexplained]
    blocked = [reading for reading in whole if reading.obstacle]
    fitting = [r for r in whole if not r.obstacle and not any(map(r.is_a_detour_of, blocked))]
    if not fitting:
        raise declining.explanation(story, blocked, found)
    fitting.sort(key=lambda reading: reading.cost)
    best, rival = _best_and_rival(fitting)
    if best is None or best.cost - fitting[0].cost >= _TOO_CLOSE:
        for reading in fitting:
            if isinstance(reading.outcome, Impossible) and (
                not best or (reading.cost < best.cost and reading.cast != best.cast)
            ):
                raise reading.outcome
    if best is None:
        raise declining.out_of_range(story)
    if rival and rival.cost - best.cost < _TOO_CLOSE:
        raise declining.ambiguous(story)
    return best, ["The question can also be read another way."] if rival else []


def _best_and_rival(readings: list[Reading]) -> tuple[Reading | None, Reading | None]:
    best, size = None, 0.0
    for reading in readings:
        if best and reading.cost - best.cost >= _CLEAR_LEAD:
            break
        if isinstance(reading.outcome, Impossible) or not reading.is_in_range():
            continue
        value = abs(reading.outcome[reading.unknown])
        if (
            best and math.isclose(value, size, rel_tol=0.005)
        ) or not reading.depends_on_its_givens():
            continue
        if best:
            return best, reading
        best, size = reading, value
    return best, None


def _left_out(reading: Reading, is_part: bool) -> Iterator[str]:
    spare = [
        given
        for given in reading.spare
        if not (reading.is_idle_mass(given) or reading.is_a_twin(given))
    ]
    if spare := reading.unexplained if is_part else spare:
        yield f"I did not use {listed([f'${given.measure.latex}$' for given in spare])}."


def _as_asked(reading: Reading) -> Route:
    """With a last step that drops the sign, if only the magnitude is asked for."""
    route, signed = reading.route, reading.unknown
    if not reading.story.goal.size_only or calculate(route)[signed] >= 0:
        return route
    size = Variable(signed.quantity, "size", f"|{signed.latex}|", f"size of the {signed.words}")
    law = make_law("magnitude", "A magnitude has no sign", "y = -x", {"y": size, "x": signed})
    return Route(route.knowns, (*route.links, Link(law, size)))


def _carried(story: PhysicsStory, earlier: Sequence[Problem]) -> Iterator[Implied]:
    """What earlier parts gave and found, unless this part changes one of their numbers."""
    seen: set[Variable] = set()
    for problem in reversed(earlier):
        if not isinstance(problem, LawProblem) or problem.unknown.key not in catalogue().variables:
            continue
        stated = [known for known in problem.route.knowns if not known.looked_up]
        here = [given.measure for given in story.givens]
        own = [known for known in stated if all(m.value != known.measure.value for m in here)]
        new = {m.unit.dimension for m in here if all(m.value != k.measure.value for k in stated)}
        kept = [known for known in own if known.measure.unit.dimension not in new]
        if kept == own:
            unknown = problem.unknown
            value = unknown.from_si(calculate(problem.route)[unknown])
            kept.append(Known(unknown, shortened(value, unknown.quantity.unit, _CARRIED_FIGURES)))
        for known in kept:
            if known.variable not in seen:
                seen.add(known.variable)
                carried = Known(known.variable, known.measure, True, "from an earlier part")
                yield Implied(carried, guesses=problem.guesses)
