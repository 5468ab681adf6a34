"""Reads a story of plain arithmetic: what it counts, and what it asks for."""

from dataclasses import replace

from solver.stories.everyday.amounts import PERCENT, Amount, kind_of
from solver.stories.everyday.calculation import calculate, law, route, variable
from solver.stories.everyday.phrases import places
from solver.stories.everyday.problems import FormulaProblem
from solver.stories.everyday.question import Question, not_this_kind, refusal
from solver.stories.everyday.readers.sums import Sum, Wanted, is_a_share, known_sum, letter
from solver.stories.everyday.readers.terms import arithmetic
from solver.stories.everyday.readers.things import (
    EACH,
    MONEY,
    THINGS,
    Counted,
    Tale,
    counted_things,
    label,
    unit_labels,
    words,
)
from solver.stories.everyday.tokens import word
from solver.stories.everyday.words import stem
from solver.stories.science.laws import Variable
from solver.stories.science.units import NO_UNIT, Unit

_MOST_AMOUNTS = 6
_FEW = 3  # with more amounts than this, a number that equals their count is no coincidence


def read_tally(question: Question) -> FormulaProblem:
    tale = Tale.of(_without_count(question))
    if len(tale.question.amounts) < 2 or tale.said("hidden_number"):
        raise not_this_kind()
    if question.find("term|sequence|series|progression|AP|GP|…") or ". . ." in " ".join(
        token.text for token in question.tokens
    ):
        raise not_this_kind()  # The numbers that are written are not all that there are.
    question.require_one_currency()
    if any(question.amounts[m.subject or 0].kind == "plain" for m in question.said("and_others")):
        raise refusal("Say how many people there are in all.")
    things = _in_like_units(tale, counted_things(tale))
    if any(t.place in tale.said("spacing") and t.amount.unit and t.per for t in things):
        raise refusal("I can't tell whether there is one at each end.")
    wanted = _wanted(tale, things)
    if found := known_sum(tale, things, wanted):
        return _story(tale, things, wanted, found)
    if things[_MOST_AMOUNTS:] or any(is_a_share(tale, t) or not t.of for t in things):
        raise not_this_kind()
    if wanted.of not in _labels(things):
        things = _as_one_kind(tale, things, wanted)
    return _story(tale, things, wanted, arithmetic(tale, things, wanted))


def _labels(things: list[Counted]) -> set[str]:
    return {name for thing in things for name in (thing.of, thing.per) if name}


def _without_count(question: Question) -> Question:
    """The "three" of "the three tests" only counts the amounts that are listed."""
    tokens, others = list(question.tokens), len(question.amounts) - 1
    counts = [m.subject or 0 for m in question.find("the|these|those|all|first|last|his|her #")]
    for place in counts + list(question.amounts)[:1] * (others > _FEW):
        is_spelt = tokens[place].text[0].isalpha()
        sizes = (others, others - 1) if place in counts else (others,)
        if is_spelt and 2 <= question.amounts[place].value in sizes:
            tokens[place] = word("the")
    return replace(question, tokens=tuple(tokens))


def _units(tale: Tale) -> dict[str, Unit]:
    """Each simple unit in the question, by its label."""
    found = [token.amount.unit if token.amount else token.unit for token in tale.tokens]
    parts = [part for unit in found if unit and unit != PERCENT for part in unit.parts]
    units = [Unit((replace(part, power=abs(part.power)),)) for part in parts]
    return {unit_labels(unit)[0]: unit for unit in units}


def _in_like_units(tale: Tale, things: list[Counted]) -> list[Counted]:
    """Three weeks are counted in days if a rate is for each day, and feet in inches likewise."""
    units, converted = _units(tale), list(things)
    for index, thing in enumerate(things):
        others = _labels(converted[:index] + converted[index + 1 :]) & set(units)
        if thing.per or thing.of not in units or thing.of in others:
            continue
        alike = [name for name in others if units[name].dimension == units[thing.of].dimension]
        if len(alike) == 1 and not units[alike[0]].is_temperature_scale:
            names = {units[name].parts[0].name for name in (thing.of, alike[0])}
            # A working day is not 24 hours, nor a working week 7 days.
            is_sure = any(names <= set(group) for group in THINGS["times_that_convert"])
            if thing.amount.kind != "time" or (is_sure and not tale.said("working_time")):
                converted[index] = replace(thing, of=alike[0])
    return converted


def _wanted(tale: Tale, things: list[Counted]) -> Wanted:
    tokens, unit, noun = tale.tokens, tale.question.form.unit, tale.asked_noun()
    labels = list(dict.fromkeys(thing.of for thing in things))
    of, per, name = "", "", "amount"
    if unit:
        of, per = unit_labels(unit)
        units = _units(tale)
        alike = [one for one in labels if one in units and units[one].dimension == unit.dimension]
        of = alike[0] if of not in _labels(things) and len(alike) == 1 else of
    elif noun:
        of, name = label(tokens[noun[-1]]), f"number of {tokens[noun[-1]].text}"
        of = MONEY if of == "dollar" else of
    elif MONEY in labels and (tale.asks("money") or tale.asks("price") or len(labels) == 1):
        of = MONEY
    elif not tale.asks("money"):
        of = _measure_asked(tale, things) or MONEY * (MONEY in labels)
    used = {at for at in noun if not tale.question.is_decisive(at)}
    taken = {place for thing in things for place in thing.used}
    for at in (at for at in tale.asking if at not in taken and not per):
        following = [label(tokens[p]) for p in tale.noun(at + 1, plural=False)]
        if tokens[at].stem in (*EACH, "one", "a") and set(following) & _labels(things) - {of}:
            per, used = following[0], used | {at, at + 1}
        elif tokens[at].stem in THINGS["periods"]:
            per, used = stem(THINGS["periods"][tokens[at].stem]), used | {at}
    if not per and len(labels) == 2 and (cue := tale.asks("unit_rate") - taken):
        per, used = next(one for one in labels if one != of), used | cue
        if per == MONEY and tale.question.find("how much"):
            of, per = MONEY, of  # "How much each" is money for each one, and not the reverse.
    return Wanted(of, per, name, used)


def _measure_asked(tale: Tale, things: list[Counted]) -> str:
    """What "how long", "how far" or "how much" can mean, if that is just one of the labels."""
    kinds = {name: kind_of(unit) for name, unit in _units(tale).items() if name in _labels(things)}
    options = set(kinds) or {thing.of for thing in things} - {MONEY}
    if tale.asks("how_long"):
        options = {name for name, kind in kinds.items() if kind in ("time", "length")}
        options = {name for name in options if kinds[name] == "time"} or options
    elif tale.asks("how_far"):
        options = {name for name, kind in kinds.items() if kind == "length"}
    else:
        options = {name for name in options if kinds.get(name) != "time"}
    return options.pop() if len(options) == 1 else ""


def _as_one_kind(tale: Tale, things: list[Counted], wanted: Wanted) -> list[Counted]:
    """Tulips and lilies are all flowers, but dogs and hens are not all legs."""
    plain = all(thing.amount.kind == "plain" and not thing.per for thing in things)
    if wanted.of not in words("general_nouns") or not plain:
        raise not_this_kind()
    return [replace(thing, of=wanted.of, details=thing.details | {thing.of}) for thing in things]


def _story(tale: Tale, things: list[Counted], wanted: Wanted, found: Sum) -> FormulaProblem:
    _account(tale, things, found.used | wanted.used)
    form, unit = tale.question.form, NO_UNIT if found.gives else _unit_of(tale, wanted)
    if form.unit and wanted.per and form.unit.parts == unit.parts[:1]:  # "how many miles per day"
        form = replace(form, unit=unit)
    if form.unit and (form.unit.dimension != unit.dimension or unit.is_temperature_scale):
        raise not_this_kind()
    givens = tuple((_given(tale, thing), thing.amount) for thing in things)
    result = variable("x", found.gives or wanted.name, unit, signed=bool(tale.said("level")))
    variables = [result, *(given for given, _ in givens)]
    only_law = law(found.reason, f"x = {found.formula}", variables)
    is_money = not found.gives and wanted.of in (MONEY, "")
    currency = max(thing.amount.currency for thing in things) * is_money
    story = FormulaProblem(
        "A calculation in words",
        givens,
        route([only_law], givens, [result]),
        (result,),
        form,
        "choosing the operation",
        ((result, Amount(0, PERCENT if found.gives == "percentage" else unit, currency)),),
        guesses=(f"From the wording, I took it that ${only_law.latex}$.",),
    )
    value = calculate(story)[result]
    is_a_count = not (is_money or unit or wanted.per or found.gives or tale.asks("mean"))
    if not is_a_count or abs(value - round(value)) < 1e-9:
        return story
    up, down = (bool(tale.asks(name)) for name in ("at_least", "at_most"))
    if not up and not down:
        up, down = (bool(tale.said(name)) for name in ("at_least", "at_most"))
    if up == down or "/" not in found.formula:
        raise refusal(f"That gives no whole {wanted.name}.")
    return replace(story, form=replace(form, whole="up" if up else "down"))


def _account(tale: Tale, things: list[Counted], used: set[int]) -> None:
    passable = tale.passable()
    # What is bought is paid for, but nothing else tells what is earned or saved.
    gained = [at for at in tale.asking[1:] if tale.verb(at) == "gain" and tale.asking.start]
    is_earned = tale.said("income", range(tale.asking.start))
    if any(thing.of == MONEY for thing in things) and not is_earned:
        tale.question.require_told(gained)
    if any(thing.per in _units(tale) for thing in things):  # beside a rate, "the year" is an amount
        dates = places(tale.question.find("last|this week|month|year"))
        passable = {place for place in passable if not tale.tokens[place].unit} | dates
    passable |= places(tale.question.find(*(thing.amount.kind for thing in things)))
    used = used.union(passable, tale.asks("how_far"), *(thing.used for thing in things))
    used |= {
        place
        for place, token in enumerate(tale.tokens)
        if label(token) in _labels(things) and not tale.question.is_decisive(place)
        if not token.unit or kind_of(token.unit) != "time"
    }
    tale.question.account(used)


def _given(tale: Tale, thing: Counted) -> Variable:
    name, unit = thing.name, thing.amount.unit
    if unit == PERCENT:
        name, unit = "percentage", NO_UNIT
    elif unit and not thing.per:
        unit = _units(tale).get(thing.of, unit)
    if texts := [t.text for t in tale.tokens if not t.amount and label(t) == thing.per != ""]:
        name += f" per {min(texts, key=len).lower()}"
    return variable(letter(tale, thing), name, unit, signed=True)


def _unit_of(tale: Tale, wanted: Wanted) -> Unit:
    """The wanted labels that are units, and not nouns."""
    units = _units(tale)
    above, below = (units.get(name, NO_UNIT).parts for name in (wanted.of, wanted.per))
    unit = Unit((*above, *(replace(part, power=-part.power) for part in below)))
    return NO_UNIT if kind_of(unit) == "angle" and tale.said("level") else unit
