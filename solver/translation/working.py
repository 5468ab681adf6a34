"""Makes a `Situation` of a model's form, and has the solver work it."""

import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import cycle, product

from pydantic import ValidationError

from solver import situations
from solver.answer import Quantity, Relation, Situation, WorkedSituation
from solver.errors import Unsolved
from solver.maths.rounding import PRECISION
from solver.stories.systems.stated import asking_part, stated_in, statements_of
from solver.stories.systems.units import written_unit
from solver.topics.problem import Context
from solver.translation.agreement import comes_to
from solver.translation.form import Form, Given, names_in, read_form, split_list, with_names
from solver.translation.judging import judge, places_used
from solver.translation.recasting import as_form
from solver.translation.shapes import Shape, as_asked, asks_for_notation, in_shape

_PARTS = ("x", "y", "z", "w")
_WANTS_EXACT = re.compile(r"\bexact|\bsurd|in terms of (?:π|pi|\\pi)", re.IGNORECASE)
_WANTS_FRACTION = re.compile(r"(?:as an?|what) fraction", re.IGNORECASE)
_WANTS_LETTERS = re.compile(r"terms? of|nth|expression|formula|vector|form\b", re.IGNORECASE)
_HAS_A_RATE = re.compile(r"[0-9] ?(?:\\?%|per ?cent)")
_LONGEST_EXPRESSION = 500


@dataclass(frozen=True)
class _Wanted:
    goals: tuple[str, ...]
    equations: tuple[tuple[str, str], ...]  # the form's, and any that its Find line holds
    shape: Shape | None = None


def work_form(question: str, text: str, context: Context = Context()) -> WorkedSituation:
    """Raises `Unsolved`, in words that tell the model what to mend."""
    worked = _worked_form(question, read_form(text), context)
    judge(question, worked)
    return worked


def work_lines(question: str, working: str, context: Context = Context()) -> WorkedSituation:
    """As `work_form`, from a model's own working."""
    worked = work_form(question, as_form(question, working), context)
    # Or else two workings that were misread alike would seem to agree.
    if not comes_to(question, worked.draft.answer.latex, working):
        raise Unsolved("The working's own lines do not lead to its answer.")
    return worked


def _worked_form(question: str, form: Form, context: Context) -> WorkedSituation:
    if form.problem:
        return _worked(question, Situation(problem=form.problem), context)
    if not (form.equations or re.search(r"[-+*/^(:]", form.find) or _only_rewrites(question, form)):
        raise Unsolved("There are no equations. Write each calculation, as in total = 3 * 4.")
    wanted = _as_percentage(question, form, _wanted(question, form))
    faults = []
    for situation in _situations(question, form, wanted):
        try:
            worked = _worked(question, situation, context)
        except Unsolved as fault:
            faults.append(fault)
        else:
            if wanted.shape and not situation.problem:
                return in_shape(worked, wanted.shape, question)
            return as_asked(worked, question)
    raise faults[0]


def _only_rewrites(question: str, form: Form) -> bool:
    """The question's own number is wanted in standard form, or out of it."""
    are_stated = [_is_stated(each, question) for each in form.givens]
    return are_stated == [True] and asks_for_notation(question)


def _as_percentage(question: str, form: Form, wanted: _Wanted) -> _Wanted:
    """Without units, nothing else would turn the share 14/30 into the 46.7% that is to be found."""
    lines = " ".join(map(" ".join, wanted.equations))
    is_a_share = form.units == ("%",) and "/" in lines and not re.search(r"\b100\b", lines)
    if not is_a_share or any(each.unit for each in form.givens) or _HAS_A_RATE.search(question):
        return wanted
    equations = (
        (left, f"({right}) * 100" if left in wanted.goals else right)
        for left, right in wanted.equations
    )
    return _Wanted(wanted.goals, tuple(equations), wanted.shape)


def _worked(question: str, situation: Situation, context: Context) -> WorkedSituation:
    """A number that is left out is named in the reading, and `judge` says whether it may be."""
    spare = tuple(each.value for each in stated_in(question))
    used = places_used(question, situation)
    worked = situations.work(question, situation.but(not_needed=spare), context, used)
    if failed := [check.detail for check in worked.checks if not check.passed]:
        raise Unsolved(" ".join(failed))
    return worked


def _wanted(question: str, form: Form) -> _Wanted:
    if formula := _as_formula(question, form):
        return formula
    known = _names_of(form.givens, form.equations)
    left, _, right = (side.strip() for side in form.find.rpartition("="))
    is_point = bool(re.fullmatch(r"[(\[].*,.*[)\]]", right)) and len(split_list(right)) == 1
    pieces = [left] if left in known else split_list(right[1:-1] if is_point else right)
    shape = Shape("point") if is_point else Shape("ratio") if ":" in right else None
    if not (shape or all(each in known or re.search("[-+*/^(]", each) for each in pieces)):
        if re.fullmatch(r"[A-Za-z]\w*", right):
            raise Unsolved(f"No equation says what {right} is.")
        pieces = [_last_found(form)]  # it wrote a number, or words of its own
    if not pieces[1:]:
        shape = Shape("fraction") if _WANTS_FRACTION.search(question) else None
    spare = (name for name in (_PARTS if pieces[1:] else ["answer"]) if name not in known)
    goals = [
        each if each in known else next(spare, f"part_{at}") for at, each in enumerate(pieces, 1)
    ]
    more = (pair for pair in zip(goals, pieces, strict=True) if pair[1] not in known)
    return _Wanted(tuple(goals), (*form.equations, *more), shape)


def _as_formula(question: str, form: Form) -> _Wanted | None:
    """In y = m x + c or T = k r^3, some names get values and the question's own stay letters."""
    left, _, right = (side.strip() for side in form.find.rpartition("="))
    given = {each.name for each in form.givens}
    letters = {"x", "y"} | (given & {*re.findall(r"\b[A-Za-z]\b", question)}) if left else set()
    # The formula may also stand among the equations. It is one only if its letters have values.
    equations = tuple(
        each
        for each in form.equations
        if names_in(" ".join(each)) != names_in(form.find) or not left or left in given
    )
    known = _names_of(form.givens, equations) - letters
    inside = dict.fromkeys(names_in(right if names_in(left) == [left] else form.find))
    filled = tuple(name for name in inside if name in known)
    has_letters = any(name not in known and len(name) == 1 for name in inside)
    if has_letters and filled and (left or _WANTS_LETTERS.search(question)):
        return _Wanted(filled, equations, Shape("formula", form.find))
    return None


def _names_of(givens: Iterable[Given], equations: Iterable[tuple[str, str]]) -> set[str]:
    in_equations = (name for each in equations for name in names_in(" ".join(each)))
    return {*(each.name for each in givens), *in_equations}


def _last_found(form: Form) -> str:
    if not (form.equations and (names := names_in(" ".join(form.equations[-1])))):
        raise Unsolved("The Find line must name what is asked.")
    return names[0]


def _situations(question: str, form: Form, wanted: _Wanted) -> Iterator[Situation]:
    """Each way to take the form, the most careful first."""
    early = [each for each in form.givens if not each.is_late or _is_stated(each, question)]
    early = [each for each in early if not (each.is_late and each.name in wanted.goals)]
    every = [each for each in form.givens if each in early or each.name not in wanted.goals]
    units = dict(zip(wanted.goals, cycle(form.units or [""]), strict=False))
    ways = _ways_with_units(question, form, wanted)
    places = 0 if _is_to_the_nearest(units[wanted.goals[0]], question) else None
    for givens, with_units in product([early, every] if every != early else [early], ways):
        quantities, equations = _quantities(question, givens, wanted, with_units)
        quantities += [
            Quantity(name=name, meaning=_meaning(name), unit=unit)
            for name, unit in units.items()
            if unit or not with_units  # or else the solver finds its unit
        ]
        relations = tuple(Relation(equation=" = ".join(each)) for each in equations)
        try:
            situation = Situation(
                quantities=tuple(quantities), relations=relations, goals=wanted.goals, places=places
            )
        except ValidationError:
            raise Unsolved("That is too many lines.") from None
        yield situation
    if _WANTS_LETTERS.search(question) and (expression := _in_letters(form, wanted)):
        yield Situation(problem=f"Simplify {expression}")


def _ways_with_units(question: str, form: Form, wanted: _Wanted) -> list[bool]:
    """With units, the solver converts them and checks dimensions. Without, its sums are exact.

    The first way refuses a model that has converted by hand, or has written a bare 9.8 for g. Its
    numbers are then taken as they stand, and the second reading is what checks them.
    """
    units = [each.unit for each in form.givens]
    has_turns = any(re.match("rev|rpm|turn", each) for each in units)  # 2π would count twice
    if not any(units) or wanted.shape or has_turns or _WANTS_EXACT.search(question):
        return [False]
    has_factors = re.search(
        r"(?<![\w^])[0-9]|\blog|\bln", " ".join(map(" ".join, wanted.equations))
    )
    return [True, False] if has_factors or not all(map(_is_measured, units)) else [True]


def _is_measured(unit: str) -> bool:
    try:
        return bool(written_unit(unit).measured.dimension)
    except ValueError:
        return False


def _is_to_the_nearest(unit: str, question: str) -> bool:
    """As to the nearest pound or metre, of an answer in pounds or metres."""
    asking = asking_part(question)
    if PRECISION.search(asking) or not (nearest := re.search(r"nearest (?:whole )?(\w+)", asking)):
        return False
    try:
        written = written_unit(unit)
        if written.has_cents:
            return nearest[1] in ("pound", "dollar", "euro", "rupee")
        return written.measured == written_unit(nearest[1]).measured and not written.is_money
    except ValueError:
        return False


def _quantities(
    question: str, givens: list[Given], wanted: _Wanted, with_units: bool
) -> tuple[list[Quantity], list[tuple[str, str]]]:
    quantities, equations = [], list(wanted.equations)
    divides_by_100 = any(re.search(r"\b100\b", " ".join(each)) for each in equations)
    for each in givens:
        value, unit = each.value, each.unit if with_units else ""
        if not math.isfinite(value):
            raise Unsolved(f"The value of {each.name} is too large.")
        if each.name in wanted.goals:
            equations.append((each.name, f"{value:.15g}"))
        elif each.unit == "%" and not (with_units or divides_by_100):
            equations.append((each.name, f"{value:.15g}/100"))
        else:
            quantity = Quantity(name=each.name, meaning=_meaning(each.name), value=value, unit=unit)
            is_stated = _is_stated(Given(each.name, value, unit, each.is_late), question)
            quantities.append(quantity if is_stated else quantity.but(origin="known"))
    return quantities, equations


def _is_stated(given: Given, question: str) -> bool:
    try:
        quantity = Quantity(name=given.name, value=given.value, unit=given.unit)
        return bool(statements_of(quantity, question))
    except ValueError:  # a unit that we do not know
        return False


def _meaning(name: str) -> str:
    return name.replace("_", " ") if re.match("[A-Za-z]{3}", name) else ""


def _in_letters(form: Form, wanted: _Wanted) -> str:
    """The one goal with each name written out, as for a vector in terms of a and b."""
    meanings = {each.name: f"({each.value:.15g})" for each in form.givens}
    for left, right in wanted.equations:
        if len(whole := with_names(right, meanings)) > _LONGEST_EXPRESSION:
            return ""
        meanings.setdefault(left, f"({whole})")
    expression = "" if wanted.goals[1:] else meanings.get(wanted.goals[0], "")[1:-1]
    return expression if {*map(len, names_in(expression))} == {1} else ""
