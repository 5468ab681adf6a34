"""Reads a question about bounds, and plans its working."""

import re
from dataclasses import replace

from solver.formulaic import algebra, units
from solver.formulaic.accounting import has_strangers, settle
from solver.formulaic.problems import Formulaic, Plan, Result
from solver.formulaic.reading import FILLERS, Found, Reading, declined, lexicon, stems
from solver.formulaic.strands.bounds.formulas import formula_for
from solver.formulaic.strands.bounds.values import Value, values_in
from solver.maths.rounding import rounding_asked
from solver.notation.parser import parse
from solver.topics.school import method

CUES = (
    r"bound|error interval|truncat|\b[UL]B\b|limits of acc|possible values"
    r"|(?s:^(?=.*(?:[a-z]est\b(?<!nearest)|least|m..imum))"
    r"(?=.*(?:nearest|correct to|rounded|decimal pl|sig|\bd\.?p|\bs\.?f)))"
)
_UPPER = "upper greatest largest maximum max biggest highest longest heaviest fastest ub"
_GOALS = ("interval", "both", "bound", "extreme")
_COUNTED = stems(
    "people population crowd attendance spectators fans students pupils visitors passengers "
    "children votes integer sweets tickets"
)
# What a value with each kind of unit may be called.
_CALLED = {
    "length": "length long width wide height high tall distance side radius diameter base depth "
    "perimeter circumference",
    "length^2": "area", "length^3": "volume", "capacity": "volume", "mass": "mass weight weigh",
    "time": "time", "force": "force weight",
}  # fmt: skip
_NOUNS = stems(" ".join(_CALLED.values()))
_SHAPES = stems("square circle rectangle cube")
_MOST_VALUES = 5
# What follows a bound that is given, and not asked for.
_STATED = r"(?: (?!if|when|where|which|that|given)[A-Za-z]+){0,5} (?:is|was) [£$]?[0-9]"
_HOW_MANY = r"(?:greatest|largest|maximum|least|smallest|minimum)(?: possible)? number of"


def read(question: str) -> Formulaic:
    question = _as_truncated(question)
    reading = Reading(_with_products(question), lexicon("bounds/bounds"))
    facts = reading.facts()
    goals = [fact for fact in facts if fact.name in _GOALS]
    # In "the maximum load is 600 kg", that word only names a value.
    goals = goals[-1:] if all(goal.name == "extreme" for goal in goals[:-1]) else goals
    if len(goals) != 1:
        raise declined()
    (goal,) = goals
    if re.match(_STATED, reading.text[reading.tokens[goal.last].end :]):
        raise declined()
    values, spare = values_in(reading, facts, goal)
    rounding = rounding_asked("; ".join(map(reading.said, spare)))
    if (spare and not rounding) or len(values) > _MOST_VALUES:
        raise declined()
    if goal.name == "extreme" and re.search(_HOW_MANY, reading.text) and len(values) == 2:
        return _how_many_fit(reading, goal, values)
    formula, values, unit = _what_is_wanted(reading, facts, goal, values)
    for asked in (fact["unit"] for fact in facts if fact.name == "answer_unit"):
        if (asked.unit or asked.text) != unit and unit:
            formula, values, unit = _converted(formula, values, unit, asked.unit or asked.text)
    is_count = goal.name != "bound" and goal.name != "interval" and _is_count(reading, values[0])
    ends = [goal.says(_UPPER)] if goal.name in ("bound", "extreme") else [False, True]
    if goal.name == "both" and reading.tokens[goal.first].stem in stems(_UPPER):
        ends.reverse()
    if goal.name == "interval":
        results, what = [_interval(goal, facts, formula, values[0])], "error interval"
    else:
        results = [_bound(formula, values, upper, unit, is_count) for upper in ends]
        names = ("least", "greatest") if is_count else ("lower", "upper")
        what = " and ".join(names[upper] for upper in ends)
        what += " whole value" if is_count else " bound"
    given = "; ".join(map(str, values))
    return Formulaic(
        said=f"Given {given}, find the {what}{f' of {algebra.shown(formula)}' if formula else ''}.",
        results=tuple(results),
        concept="bounds",
        rounding=rounding,
        guesses=settle(reading, goal.first),
    )


def _how_many_fit(reading: Reading, goal: Found, values: list[Value]) -> Formulaic:
    """To be sure that they fit, take the least room and the largest things."""
    is_sure = bool(reading.take("safely|definitely|guarantee|guaranteed|certain|sure|always"))
    reading.take("cut|filled|fit|poured|load|from|each|maximum")
    if not is_sure and not re.search("possibl|could", reading.text):
        raise declined()
    alike = sorted((value.into(values[0].unit) for value in values), key=lambda one: -one.size)
    whole, part = replace(alike[0], name="T"), replace(alike[1], name="x")
    upper = goal.says(_UPPER) and not is_sure
    if not whole.unit or (is_sure and not goal.says(_UPPER)):
        raise declined()
    plan = Plan()
    plan.stages += _bound("T/x", [whole, part], upper, "", is_count=False).stages
    plan.then("whole_ones_in", number=method.solve(plan.stages[-1]).value)
    how = "at most" if upper else "for certain"
    return Formulaic(
        said=f"Given {whole}; {part}, find how many whole $x$ fit in $T$ {how}.",
        results=(plan.result(),),
        concept="bounds",
        guesses=(f"I took it that you want how many fit {how}.", *settle(reading)),
    )


def _as_truncated(question: str) -> str:
    """To write down only the first two digits of a display is to truncate it."""
    first = r"first (\w+) (?:digits|figures)(?: of the (?:answer|number|display))?"
    return re.sub(first, r"truncated to \1 significant figures", question)


def _with_products(question: str) -> str:
    """The xy of "the upper bound of xy" is no word, since x and y have values."""
    if letters := "".join(re.findall(r"\b([a-z]) ?(?:=|is) ?[0-9]", question)):
        product = rf"(?<=of |for)( ?)([{letters}]{{2,3}})\b(?! ?[-+*/^²³])"
        return re.sub(product, lambda found: found[1] + "*".join(found[2]), question)
    return question


def _what_is_wanted(
    reading: Reading, facts: list[Found], goal: Found, values: list[Value]
) -> tuple[str, list[Value], str]:
    """A formula, or none if it is the one value itself, with its values and its unit."""
    defined = {fact["name"].text: fact["formula"] for fact in facts if fact.name == "formula"}
    target = goal.slots.get("formula") or goal.slots.get("of")
    if target:
        target = defined.pop(target.text, target)
    elif len(defined) == 1 and goal.last + 2 >= len(reading.tokens):
        target = defined.popitem()[1]
    weighty = {word for f in facts if f.name in ("shape", "measure") for word in f.stems}
    weighty -= FILLERS | stems("off from out between measured given")
    if defined:
        raise declined()
    if target and target.kind == "maths":
        names = [value.name for value in values]
        if (
            len({*names}) < len(names)
            or not algebra.letters(target.text) <= {*names}
            or "" in names
        ):
            raise declined()
        if len({value.unit for value in values if value.unit}) > len(
            {units.measures(v.unit) for v in values if v.unit}
        ):
            raise declined()
        if parse(target.text).guesses:
            raise declined()
        return target.text, [v for v in values if v.name in algebra.letters(target.text)], ""
    if target and (named := [value for value in values if value.name == target.text]):
        if named[1:]:
            raise declined()
        return "", named, named[0].unit
    end = next(
        (at for at in range(goal.last, len(reading.tokens)) if reading.tokens[at].stem == "."), None
    )
    wanted = {token.stem for token in reading.tokens[goal.last + 1 : end]}
    words = [token.stem for token in reading.tokens]
    for count in (value for value in values if value.step == 0 and not value.unit):
        if count.at < goal.first and not {"each", "identical"} & {*words[: goal.first]}:
            raise declined()  # the value may already be that of them all
    if found := formula_for(wanted, weighty, words, values):
        return found
    (value,) = values
    letters = {fact["name"].text for fact in facts if fact.name == "letter"}
    if len({*letters, value.name, target.text if target else ""} - {""}) > 1:
        raise declined()
    _require_itself(value, {*words}, weighty)
    return "", values, value.unit


def _require_itself(value: Value, words: set[str], weighty: set[str]) -> None:
    """Nothing but the value may be named: not the diameter beside a radius, nor a length's area."""
    named = (words & _NOUNS) | (weighty - _SHAPES)
    is_rate = "/" in value.unit or value.unit == "mph"
    allowed = stems(
        "speed velocity density" if is_rate else _CALLED.get(units.measures(value.unit), "")
    )
    is_twofold = weighty and len(named - stems("length" if "sid" in named else "")) > 1
    if (value.unit and not named <= allowed) or not named <= _NOUNS | allowed or is_twofold:
        raise declined()


def _converted(
    formula: str, values: list[Value], unit: str, asked: str
) -> tuple[str, list[Value], str]:
    """The values are put into the units that give the one that is asked for."""
    parts = asked.split("/") if "/" in unit else [asked, asked.partition("^")[0]]
    into = [
        next((v.into(part) for part in parts if units.factor(v.unit, part)), None) for v in values
    ]
    if None in into or [*map(units.measures, unit.split("/"))] != [
        *map(units.measures, asked.split("/"))
    ]:
        raise declined()
    return formula, [value for value in into if value], asked


def _is_count(reading: Reading, value: Value) -> bool:
    words = [token.stem for at, token in enumerate(reading.tokens) if at not in reading.used]
    if value.unit in ("£", "$", "p") or "ag" in words or "old" in words:
        raise declined()  # money and ages have conventions of their own
    is_counted = bool(_COUNTED & {*words}) or " number of " in reading.text
    if not value.unit and not is_counted and has_strangers(reading) and not value.name:
        raise declined()  # it may be a count of whatever was set aside
    return is_counted and not value.unit


def _interval(goal: Found, facts: list[Found], formula: str, value: Value) -> Result:
    if formula or not value.step:
        raise declined()
    named = [fact["name"] for fact in facts if fact.name == "letter"]
    letter = value.name or next((t.text for t in (goal.slots.get("of"), *named) if t), "x")
    plan = Plan()
    givens = {"value": value.size, "accuracy": value.step, "truncated": value.is_truncated}
    plan.then("error_interval", letter=letter, **givens)
    return plan.result()


def _bound(formula: str, values: list[Value], upper: bool, unit: str, is_count: bool) -> Result:
    plan, value = Plan(), values[0]
    if any(each.is_truncated for each in values) or not any(each.step for each in values):
        raise declined()
    if formula and not is_count:
        plan.then(
            "bound_of_a_formula",
            formula=algebra.formula(formula),
            letters=[each.name for each in values],
            values=[each.size for each in values],
            accuracies=[each.step for each in values],
            upper=upper,
        )
    elif formula:
        raise declined()
    elif is_count:
        plan.then("bound_of_a_count", value=value.size, accuracy=value.step, upper=upper)
    else:
        plan.then(
            "bound_of_a_measurement", value=value.size, accuracy=value.step, upper=upper, unit=""
        )
    return plan.result(unit=unit, form="decimal" if formula else "number")
