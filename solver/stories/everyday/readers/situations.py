"""Reads a question about one of the situations: a shape, a price, a loan, a journey."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice

from solver.errors import Mismatch, Unsolved
from solver.stories.everyday.amounts import DEGREE, PERCENT, RADIAN, Amount, exact_latex, kind_of
from solver.stories.everyday.belonging.accounting import passed_over
from solver.stories.everyday.belonging.audit import explained
from solver.stories.everyday.belonging.moments import require_moments
from solver.stories.everyday.belonging.scene import Use
from solver.stories.everyday.belonging.wording import SHAPES
from solver.stories.everyday.calculation import calculate, law, routes, variable
from solver.stories.everyday.phrases import places
from solver.stories.everyday.problems import FormulaProblem
from solver.stories.everyday.question import GRAMMAR, Question, not_this_kind, refusal
from solver.stories.everyday.readers.roles import Caster, Casting, role_name
from solver.stories.everyday.readers.things import is_plural
from solver.stories.everyday.situation import Formula, Situation, situations
from solver.stories.everyday.words import VOCABULARY, lemma, stems
from solver.stories.science import formula
from solver.stories.science.calculation import Impossible
from solver.stories.science.laws import Law, Variable
from solver.stories.science.unit_grammar import unit
from solver.stories.science.units import NO_UNIT, Part, Unit

_MOST_AMOUNTS = 6  # each has a few possible roles, and every combination is tried
_MEASURES = stems("measure_nouns")
_WAYS_OF_GOING = stems("ways_of_going")
_POWERS = {"length": 1, "area": 2, "volume": 3}


def read_situation(question: Question) -> FormulaProblem:
    failures = [not_this_kind()]
    if len(question.amounts) > _MOST_AMOUNTS:
        raise failures[0]
    for situation in situations():
        is_meant = question.find(*situation.about) and not question.find(*situation.never)
        if is_meant and (not situation.needs or question.find(*situation.needs)):
            try:
                return _story(question, situation)
            except Mismatch:
                raise
            except Unsolved as failure:
                failures.append(failure)
    raise max(failures, key=lambda failure: failure.understood)


def _story(question: Question, situation: Situation) -> FormulaProblem:
    casting = Caster(question, situation).cast()
    period, period_words = _period(question, situation)
    units = _working_units(question, casting, period)
    form = question.form
    if units["angle"] == RADIAN and not any(one.angles for one in situation.formulas):
        units["angle"] = DEGREE  # as its laws are, with their 180 and 360
        if all(role.kind == "angle" for role in casting.wanted):
            form = replace(form, unit=form.unit or RADIAN)
    _require_one_measure_of_angle(casting)
    formulas, fact_words = _formulas(question, situation, units["angle"])
    used = casting.used | period_words | fact_words
    question.require_nothing_weighty(used)
    variables = {
        key: [
            variable(symbol, role_name(role), units.get(role.kind, NO_UNIT), signed=role.signed)
            for symbol in role.symbols
        ]
        for key, role in situation.roles.items()
    }
    spare = {key: iter(alike) for key, alike in variables.items()}
    givens = tuple((next(spare[role.key]), amount) for role, amount in casting.given)
    wanted = tuple(next(spare[role.key]) for role in casting.wanted)
    if question.form.unit and len({role.kind for role in casting.wanted}) > 1:
        raise refusal("I can't give both answers in that one unit.")
    everything = [one for alike in variables.values() for one in alike]
    laws = {
        replace(law(f.name, f.equation, everything), finds=(*f.finds,), holds_when=(*f.said,)): f
        for f in formulas
    }
    title = situation.title + (f", with the rate for each {period.parts[0].name}" if period else "")
    guesses = (
        *casting.guesses,
        *_unit_guesses(casting),
        *filter(None, [situation.guess]),
        *(role.guess for role in casting.wanted if role.guess and not question.find(*role.sure_if)),
    )
    labels = tuple(_labels(situation, variables, casting))
    known = {given: amount.to(given.quantity.unit) for given, amount in givens}
    for links in routes([one for one in laws if _holds(laws[one].when, known)], givens, wanted):
        story = FormulaProblem(
            title, givens, links, wanted, form, situation.concept, labels, guesses=guesses
        )
        values = calculate(story)
        if all(_holds(laws[link.law].when, values) for link in links):
            doubts = _doubts(question, situation, casting, used)
            _require_sense(situation, values)
            _require_the_description_to_fit(question, situation, values)
            _require_the_shape_to_exist(
                situation, story, [one for one in laws if not laws[one].when], variables
            )
            if form.exact and not all(exact_latex(values[each]) for each in wanted):
                doubts += ("I gave a decimal, as I could not write the answer exactly.",)
            return replace(story, guesses=(*guesses, *doubts))
    raise refusal(f"I can't find one {wanted[0].words} from just what is given.")


def _doubts(
    question: Question, situation: Situation, casting: Casting, used: set[int]
) -> tuple[str, ...]:
    """Refuses unless the values belong to the thing and the moment that are asked about."""
    about = places(question.find(*situation.about)) - set(question.amounts)
    names = places(question.find(*(n for role in situation.roles.values() for n in role.names)))
    stated = places(question.find(*(said for one in situation.formulas for said in one.said)))
    shapes = (at for at in (about | stated) - names if question.stem(at) in SHAPES)
    nouns = {at for at in shapes if not question.is_a_description(at)}
    for match in question.find(*(ask for role in situation.roles.values() for ask in role.asked)):
        token = question.tokens[match.places[0]]  # such as "total", said of something given
        if not match.places[1:] and not {*match.places} <= used and token.stem not in _MEASURES:
            raise Mismatch(f"I can't tell what “{token.text}” is here.")
    _require_fitting_kinds(question, situation, casting)
    _require_one_way_of_going(question)
    _require_the_usual_places(question, situation)
    finds_a_time = casting.wanted[0].kind == "time" and not situation.period
    use = Use(used, nouns, about | names, casting.by_default, finds_a_time)
    known, own = explained(question, situation.setting, use)
    require_moments(question, casting, about or set(question.amounts))
    read = casting.read | used - casting.used | stated
    if not situation.period:  # "10% per week" then says more than the laws can use
        read -= places(question.find(*chain(*VOCABULARY["periods"].values())))
    return question.account(known) or passed_over(question, read, own)


def _require_fitting_kinds(question: Question, situation: Situation, casting: Casting) -> None:
    """An amount is no answer to "what percentage", and the 3 of "3 shirts" is not a price."""
    asking = question.find("what|find|calculate|as percent|percentage")
    is_a_rate = any(role.kind == "percent" for role in casting.wanted)
    if any(match.places[0] in question.asked for match in asking) and not is_a_rate:
        raise Mismatch("You ask for a percentage, and these values give only an amount.")
    prices = [amount for role, amount in casting.given if "price" in role_name(role)]
    for place, amount in question.amounts.items():
        following = question.tokens[place + 1 : place + 2]
        counts = any(is_plural(token) and token.stem not in GRAMMAR for token in following)
        if amount in prices and amount.kind == "plain" and counts:
            raise Mismatch(f"“{question.tokens[place].text}” counts things, and is not a price.")


def _require_the_usual_places(question: Question, situation: Situation) -> None:
    """40 m from the top of a tower is not 40 m from its foot."""
    placed = places(question.find(*situation.placed)) - set(question.amounts)
    if stray := placed - places(question.find(*situation.placings)):
        word = question.tokens[min(stray)].text
        raise Mismatch(f"I can't tell what “{word}” says about where that is measured.")


def _require_the_description_to_fit(
    question: Question, situation: Situation, values: dict[Variable, float]
) -> None:
    for phrase, inequality in situation.requires_if.items():
        if question.find(phrase) and not _holds(inequality, values):
            raise Mismatch(f"These values do not fit the word “{phrase}”.")


def _require_one_way_of_going(question: Question) -> None:
    """Of a ride and then a walk, "how long does she walk" is not about the whole journey."""
    ways = {at: lemma(t.text) for at, t in enumerate(question.tokens) if t.stem in _WAYS_OF_GOING}
    if len(set(ways.values())) > 1 and len({ways[at] for at in question.asked if at in ways}) == 1:
        raise Mismatch("That seems to ask about only a part of the journey.")


def _period(question: Question, situation: Situation) -> tuple[Unit | None, set[int]]:
    """The time that a rate is for. Where only one is allowed, it need not be said."""
    said = {name: places(question.find(*VOCABULARY["periods"][name])) for name in situation.period}
    stated = [name for name in said if said[name] or len(said) == 1]
    if situation.period and len(stated) != 1:
        raise refusal("I can't tell how often the percentage applies.")
    return (unit(stated[0]), said[stated[0]]) if stated else (None, set())


def _formulas(
    question: Question, situation: Situation, angles: Unit
) -> tuple[list[Formula], set[int]]:
    """Of the facts that words can establish, such as how often interest is added, the first."""
    facts = [fact for fact in situation.formulas if question.find(*fact.said)]
    chosen = list({fact.equation[0]: fact for fact in reversed(facts)}.values())
    general = [
        one for one in situation.formulas if not one.said and one.angles in ("", str(angles))
    ]
    return general + chosen, places(question.find(*(said for f in chosen for said in f.said)))


def _working_units(question: Question, casting: Casting, period: Unit | None) -> dict[str, Unit]:
    """Units that agree with each other, and are as near as can be to those of the question."""
    in_turn = sorted(casting.given, key=lambda pair: pair[0].key != casting.wanted[0].unit_of)
    given = [amount.unit for role, amount in in_turn if amount.unit and role.kind != "amount"]
    given.sort(key=lambda one: kind_of(one) != "speed")
    asked = [question.form.unit] if question.form.unit else []
    lengths = [p for one in given + asked for p in one.parts if _kind(p) == "length"]
    if not lengths and any(kind_of(one) in (*_POWERS, "speed") for one in given):
        lengths = list(unit("cm" if kind_of(given[0]) == "volume" else "m").parts)
    if question.form.unit and kind_of(question.form.unit) == "speed":
        given, lengths = asked + given, [p for p in asked[0].parts if p.power == 1] + lengths
    times = [p for one in given + asked for p in one.parts if _kind(p) == "time"]
    units = {"angle": RADIAN if RADIAN in given + asked and DEGREE not in given else DEGREE}
    if lengths:
        units |= {kind: Unit((replace(lengths[0], power=n),)) for kind, n in _POWERS.items()}
    if period or times:
        units["time"] = period or times[0].base
    if lengths and times:
        units["speed"] = Unit((*units["length"].parts, replace(units["time"].parts[0], power=-1)))
    amounts = [amount for role, amount in casting.given if role.kind == "amount"]
    labelled = [amount for amount in amounts if amount.kind != "plain"]
    if len({(amount.kind, amount.currency) for amount in labelled}) > 1:
        raise refusal("I can't compare amounts of different kinds.")
    units["amount"] = labelled[0].unit if labelled else NO_UNIT
    for role in casting.wanted * bool(asked):
        own = units.get(role.kind, NO_UNIT)
        if not own or not given + labelled or own.dimension != asked[0].dimension:
            raise refusal("I can't give the answer in that unit.")
    return units


def _require_one_measure_of_angle(casting: Casting) -> None:
    units = [amount.unit for role, amount in casting.given if role.kind == "angle"]
    if RADIAN in units and not all(units):
        raise Mismatch("One angle is in radians and another has no unit. Give each its unit.")


def _kind(part: Part) -> str:
    return kind_of(part.base)


def _unit_guesses(casting: Casting) -> Iterator[str]:
    measured = [a for role, a in casting.given if role.kind in (*_POWERS, "speed", "time")]
    for role, amount in casting.given:
        if amount.unit:
            continue
        if amount in measured and any(other.unit for other in measured):
            yield f"I took the {role_name(role)} to be in the same units as the rest."
        elif role.kind == "angle" and amount.value < 7:  # as small as an angle in radians
            yield f"I took the {role_name(role)} to be in degrees."


def _labels(
    situation: Situation, variables: dict[str, list[Variable]], casting: Casting
) -> Iterator[tuple[Variable, Amount]]:
    currency = max((amount.currency for _, amount in casting.given), default="")
    for key, role in situation.roles.items():
        if role.kind == "percent":
            yield variables[key][0], Amount(0, PERCENT)
        elif role.kind == "amount" and currency:
            yield variables[key][0], Amount(0, currency=currency)


def _require_sense(situation: Situation, values: dict[Variable, float]) -> None:
    counts = {s for role in situation.roles.values() if role.kind == "count" for s in role.symbols}
    for one, value in values.items():
        if one.key in counts and abs(value - round(value)) > 1e-9:
            raise Impossible(f"These values give no whole {one.words}.")
    for inequality in situation.requires:
        if not _holds(inequality, values):
            raise Impossible(f"These values cannot all be right: they must have {inequality}.")


def _require_the_shape_to_exist(
    situation: Situation,
    story: FormulaProblem,
    laws: list[Law],
    variables: dict[str, list[Variable]],
) -> None:
    """What was not asked for must be possible too: a cone's height, or a polygon's sides."""
    taken = {*dict(story.givens), *(link.finds for link in story.links)}
    for key, role in situation.roles.items() if situation.setting.is_shape else ():
        if role.kind in ("length", "count") and (other := variables[key][0]) not in taken:
            for links in islice(routes(laws, story.givens, [other]), 1):
                _require_sense(situation, calculate(replace(story, links=links)))


def _holds(inequality: str, values: dict[Variable, float]) -> bool:
    """Angles are compared in degrees. True when there is nothing to compare."""
    if not inequality:
        return True
    sides = formula.parse_equation(inequality.replace(">", "="))
    numbers = {
        one.key: Amount(value, RADIAN).to(DEGREE) if one.quantity.unit == RADIAN else value
        for one, value in values.items()
    }
    if not set(sides.names()) <= set(numbers):
        return True
    return formula.evaluate(sides.left, numbers) > formula.evaluate(sides.right, numbers)
