"""Validates, works and checks anyone's `Situation`. No check can show that it was meant."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from typing import Any

from solver import engine
from solver.answer import Check, Draft, FinalAnswer, Place, Quantity, Situation, WorkedSituation
from solver.errors import NoAnswer, Unsolved
from solver.stories.science.calculation import Impossible, calculate
from solver.stories.science.kind import LAW_KIND
from solver.stories.science.measures import Rounding, number_latex
from solver.stories.science.problem import LawProblem
from solver.stories.science.search import Link, Route
from solver.stories.systems import working
from solver.stories.systems.amounts import amounts_in, unit_wanted
from solver.stories.systems.checks import check_system
from solver.stories.systems.lengths import require_one_unit, unit_of_answer
from solver.stories.systems.posing import pose
from solver.stories.systems.problem import System
from solver.stories.systems.solving import in_si, solve
from solver.stories.systems.stated import located, rounding_of_answer, stated_in, statements_of
from solver.story_numbers import is_numbers, with_mended
from solver.topics.problem import Context
from solver.topics.school import method
from solver.topics.school.labels import Label, labels_of
from solver.topics.school.numbers import exact
from solver.topics.school.problems import SchoolProblem

_DIGITS = re.compile(r"[0-9]+(?:\.[0-9]+)?")
_FRACTION = re.compile(r"-?[0-9]{1,40}/[1-9][0-9]{0,40}")
_SMALL = 12  # a method's given may be a place in a list, or the sides of a hexagon
_FAILS = "With those values, my working does not pass its check."

Result = tuple[Draft, list[Check], list[float], list[float]]  # with the goals, and what was used


def work(
    question: str,
    situation: Situation,
    context: Context = Context(),
    also_used: Iterable[Place] = (),
) -> WorkedSituation:
    """Raises `Unsolved`, saying why the situation cannot be used.

    `also_used` are numbers that its writer took a step on, as in halving a diameter.
    """
    try:
        situation = located(situation, question)
    except ValueError as error:
        raise Unsolved(f"The quantities cannot be used: {error}.") from None
    if situation.problem.strip():
        draft, checks, values, used = _in_symbols(situation, context)
    elif situation.method:
        draft, checks, values, used = _by_method(question, situation, context)
    elif situation.relations and situation.goals:
        draft, checks, values, used = _as_system(question, situation, context)
    else:
        raise Unsolved("This reading has nothing that I can work out.")
    mended = [each.place for each in situation.quantities if each.origin == "mended"]
    stated = [each for each in stated_in(question) if each.place not in mended]
    spans = [*also_used, *(each.place for each in stated if _among(each.value, used))]
    spans += [each.place for each in situation.quantities if each.place and each.value in used]
    given = [each for each in stated if each.is_figure]
    unused = [
        each.value
        for each in given
        if not any(span.start <= each.place.start < span.end for span in spans)
    ]
    missed = [number for number in unused if not _among(number, list(situation.not_needed))]
    if not mended and (missed or (given and len(unused) == len(given))):
        detail = f"The reading leaves out {_listed(missed or unused)}, which the question gives."
        checks.append(Check(name="numbers_used", passed=False, detail=detail))
    reading = [draft.reading or "", f"I did not use {_listed(unused)}." if unused else ""]
    draft = draft.but(
        reading=" ".join(reading).strip(),
        guessed=True,
        situation=situation,
        parts=tuple(part.but(guessed=True) for part in draft.parts),
    )
    return WorkedSituation(draft=draft, checks=tuple(checks), values=tuple(values))


def work_mended(
    question: str, situation: Situation, values: Mapping[str, float], context: Context
) -> WorkedSituation:
    """For a person's own reading, which may set any number aside and change any value.

    A new value that the question states is read from there, as when two were swapped.
    """
    if is_numbers(situation):
        return _read_again(question, situation, values, context)

    def mend(each: Quantity) -> Quantity:
        if each.name not in values:
            is_elsewhere = each.place and not question.startswith(each.words, each.place.start)
            return each.but(place=None) if is_elsewhere else each
        moved = each.but(value=values[each.name], origin="question", place=None, words="")
        return moved if statements_of(moved, question) else moved.but(origin="mended")

    situation = situation.but(
        quantities=tuple(map(mend, situation.quantities)),
        not_needed=tuple(each.value for each in stated_in(question)),
        # They may tell of the old values.
        assumptions=tuple(each for each in situation.assumptions if not _DIGITS.search(each)),
    )
    worked = work(question, situation, context)
    if not (worked.checks and all(check.passed for check in worked.checks)):
        raise Unsolved(_FAILS)
    return worked


def _read_again(
    question: str, numbers: Situation, values: Mapping[str, float], context: Context
) -> WorkedSituation:
    for name, value in values.items():
        numbers = numbers.mended(name, value)
    text = with_mended(question, numbers)
    if type(engine.read(text, context)) is not type(engine.read(question, context)):
        raise Unsolved("With those values, it reads as another kind of problem.")
    draft = engine.draft(text, context)
    checks = engine.check(text, draft.answer.latex, context)
    if not (checks and all(check.passed for check in checks)):
        raise Unsolved(_FAILS)
    return WorkedSituation(draft=draft.but(guessed=True, situation=numbers), checks=tuple(checks))


def _as_system(question: str, situation: Situation, context: Context) -> Result:
    for each in situation.quantities:
        is_given = each.value and each.origin == "question" and each.name not in situation.goals
        is_gravity = each.value == context.conventions.gravity
        if is_given and not is_gravity and not statements_of(each, question):
            said = f"{each.value:g} {each.unit}".strip()
            raise Unsolved(f"The question does not give {said}, the value of {each.name}.")
    rounding = rounding_of_answer(question)
    system = pose(situation, rounding)
    solved = solve(system)
    if chain := _as_chain(system):
        worked = LAW_KIND.solve(chain)
        checks, reading = LAW_KIND.check(chain, worked.answer.latex), chain.statement()
    else:
        worked = working.work(system)
        checks, reading = check_system(system, worked.answer.latex), system.statement()
    draft = Draft(
        reading=" ".join([reading, *solved.notes]),
        answer=worked.answer,
        steps=worked.steps,
        concepts=worked.concepts,
    )
    values = [in_si(each)[goal] for each in solved.solutions for goal in system.goals]
    written = " ".join(each.equation for each in situation.relations)
    related = {each for law in system.spare for each in law.variables.values()}
    used = [*system.used, *(known for known in system.knowns if known.variable in related)]
    return draft, checks, values, [*(known.measure.value for known in used), *_numbers(written)]


def _as_chain(system: System) -> LawProblem | None:
    """One law after another to one goal reads best as it does in science, with its units."""
    (solution, *others), goal = solve(system).solutions, system.goals[0]
    is_plain = not (system.is_bare or others or system.goals[1:])
    if not is_plain or any(block.laws[1:] for block in system.blocks):
        return None
    route = Route(tuple(system.used), tuple(Link(b.laws[0], b.unknowns[0]) for b in system.blocks))
    value, written, rounding = in_si(solution)[goal], system.written[goal], system.rounding
    try:
        if not math.isclose(calculate(route)[goal], value):
            return None
    except NoAnswer:
        return None
    # Three significant figures would lose the cents of $40.63, and the 4 of 1234 pages.
    is_large_count = not written.measured and abs(value) >= 1000 and solution[goal].is_Integer
    if rounding == Rounding() and (written.has_cents or is_large_count):
        rounding = Rounding(places=2 if written.has_cents else 0)
    return LawProblem(
        route, written.measured or None, rounding=rounding, notes=system.source.assumptions
    )


def _by_method(question: str, situation: Situation, context: Context) -> Result:
    if not (known := method.methods().get(situation.method)):
        raise Unsolved(f"I know no method called “{situation.method}”.")
    if set(situation.givens) != set(known.givens):
        raise Unsolved(f"That method needs just these: {', '.join(known.givens)}.")
    givens = {name: _exactly(situation.givens[name]) for name in known.givens}
    stated = [*(each.value for each in stated_in(question)), context.conventions.gravity]
    sources: list[float] = []
    for name, value in givens.items():
        for number in _numbers_in(value):
            is_stated = any(_among(each, [number]) for each in stated)
            parts = [] if is_stated else _sources(number, known.givens[name], question)
            sources += parts
            if not (is_stated or parts or abs(number) in range(_SMALL + 1)):
                raise Unsolved(f"The question does not give {number:g}, the value of {name}.")
            if known.givens[name].startswith("the probabilit") and not 0 <= number <= 1:
                raise Impossible(f"A probability cannot be {number:g}.")
    problem = SchoolProblem(situation.method, givens)
    labels = labels_of(situation.method)
    numbers = {name: [*_numbers_in(givens[name])] for name in givens if not labels[name].options}
    require_one_unit(known, question, numbers, str(givens.get("unit", "")))
    used = [number for each in numbers.values() for number in each]
    unit = unit_of_answer(known, question, used)
    try:
        solution = method.solve(problem, in_unit=unit)
        passed = method.check(problem, solution.value)
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
        raise Unsolved("That method does not work with these values.") from None
    values = list(_numbers_in(solution.value))
    value = values[0] if len(values) == 1 else None
    said = " ".join(
        f"{label.say[0].upper()}{label.say[1:]}: {_said(givens[name], label)}."
        for name, label in labels.items()
        if givens[name] not in ("", [])
    )
    draft = Draft(
        reading=f"{method.title_of(situation.method)}. {said}",
        answer=FinalAnswer(latex=solution.answer.latex, value=value),
        steps=solution.steps,
    )
    detail = f"Worked another way, the answer {'holds' if passed else 'does not hold'}."
    checks = [Check(name="another_route", passed=passed, detail=detail)]
    return draft, checks, values, [*used, *sources, *_numbers(said)]


def _sources(number: float, meaning: str, question: str) -> list[float]:
    """The 1 and 15 of "1 hour 15 minutes", for a time in minutes of 75."""
    for amount in amounts_in(question):
        if _among(number, [float(value) for value, _ in amount.ways(unit_wanted(meaning))]):
            within = range(amount.start, amount.end)
            return [
                number,
                *(one.value for one in stated_in(question) if one.place.start in within),
            ]
    return []


def _said(value: Any, label: Label) -> str:
    if isinstance(value, list):
        said = ((_said(each, label), isinstance(each, list)) for each in value)
        return ", ".join(f"({text})" if is_list else text for text, is_list in said)
    if words := label.words_for(value):
        return words
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Fraction) and Fraction(f"{float(value):g}") == value:
        return f"{float(value):g}"
    return str(value)


def _exactly(value: Any) -> Any:
    if isinstance(value, list):
        return [*map(_exactly, value)]
    return exact(
        Fraction(value) if isinstance(value, str) and _FRACTION.fullmatch(value) else value
    )


def _numbers_in(value: Any) -> Iterator[float]:
    if isinstance(value, list):
        yield from (number for each in value for number in _numbers_in(each))
    elif isinstance(value, int | Fraction) and not isinstance(value, bool):
        yield float(value)


def _in_symbols(situation: Situation, context: Context) -> Result:
    text = situation.problem
    draft = engine.draft(text, context)
    letters = [
        f"${each.name}$ is {each.meaning.strip().rstrip('.')}"
        for each in situation.quantities
        if each.meaning and re.search(rf"(?<![A-Za-z]){re.escape(each.name)}(?![A-Za-z])", text)
    ]
    reading = [f"Here {'; '.join(letters)}." if letters else "", draft.reading or ""]
    checks = engine.check(text, draft.answer.latex, context)
    values = [] if draft.answer.value is None else [float(draft.answer.value)]
    return draft.but(reading=" ".join(reading)), checks, values, _numbers(text)


def _numbers(text: str) -> list[float]:
    return [*(each.value for each in stated_in(text)), *map(float, _DIGITS.findall(text))]


def _among(number: float, used: list[float]) -> bool:
    """15% may have become 0.15, 1.15 or 0.85."""
    number = abs(number)
    forms = (number, number / 100, 1 + number / 100, 1 - number / 100)
    return any(math.isclose(form, abs(each)) for form in forms for each in used)


def _listed(numbers: list[float]) -> str:
    return " or ".join(f"${number_latex(number)}$" for number in dict.fromkeys(numbers))
