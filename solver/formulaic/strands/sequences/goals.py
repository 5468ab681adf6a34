"""Reads a question about a sequence, and plans the working for each thing that it asks."""

import re
from dataclasses import replace
from typing import Any

from solver.formulaic import algebra
from solver.formulaic.accounting import settle
from solver.formulaic.algebra import enclosed, formula
from solver.formulaic.problems import Formulaic, Plan
from solver.formulaic.reading import Found, Reading, declined, lexicon
from solver.formulaic.strands.sequences.adjectives import require_its_adjectives
from solver.formulaic.strands.sequences.notation import in_words, letters_of
from solver.formulaic.strands.sequences.sequence import FURTHEST, Sequence, sequence_from
from solver.formulaic.tokens import tidied, tokenise
from solver.topics.school.functions.exactly import exactly
from solver.topics.school.functions.sequences import nth_in_words, terms_by_formula
from solver.topics.school.numbers import Number

CUES = (
    r"sequence|series|progression|\bterms?\b|\b[AG]\.?P\b|[₀-₉ₙ]|\b[auSTx]_?[({]?[0-9n]\b"
    r"|\bsum\b|\bnext\b|bounce|divisible|multiples|pattern"
    r"|\brows?\b|(?:each|every|per) (?:year|month"
    r"|week|day|hour)|\b(?:first|1st)\b.*\b(?:each|every|second|per)\b"
)
_MOST_STEPS = 15
_BELOW = "less smaller lower below under negative"
_LABELS = {"find_difference": "d", "find_ratio": "r", "find_count": "n"}


def read(question: str) -> Formulaic:
    text, guesses = in_words(question)
    reading = Reading(text, lexicon("sequences/sequences"))
    rounding, found, plan = reading.rounding(), reading.facts(), Plan()
    goals = [fact for fact in found if fact.name in _GOALS]
    if not goals or any(fact["value"].unit for fact in found if fact.name == "count"):
        raise declined()
    is_from_zero = any(fact["at"].value == 0 for fact in found if "at" in fact)
    if is_from_zero and any(token.kind == "ordinal" for token in tokenise(tidied(question))):
        raise declined("The terms start from 0, so I can't tell which is meant.")
    aside = settle(reading, goals[-1].first)
    one = sequence_from(found, plan)
    require_its_adjectives(one, found)
    one.is_endless = "finite" not in {fact.name for fact in found} and bool(
        re.search(r"infinite|[-+] ?…(?! ?[-+])", text)
    )
    _require_its_end_unpassed(one, goals)
    amounts = [t for fact in found for name, t in fact.slots.items() if name in ("value", "shown")]
    units = {item.unit for token in amounts for item in token.items or [token]} - {""}
    units |= {fact["unit"].unit for fact in found if fact.name == "unit"}
    if len(units) > 1 or "%" in units:
        raise declined()
    # What gave the step is the answer to a question about it, so that comes first.
    goals.sort(key=lambda goal: goal.name not in ("find_difference", "find_ratio"))
    asked, results, letter = {}, {}, min(letters_of(tidied(question)), default="u")
    for goal in goals:
        asked[goal.first] = _GOALS[goal.name](one, goal)
        if not plan.stages:
            raise declined()
        if [*asked.values()].count(asked[goal.first]) > 1:
            del asked[goal.first], plan.stages[:]  # "S₁₀, the sum of the first 10 terms" asks once
            continue
        is_a_term = goal.name in ("find_term", "find_sum", "find_whole_sum", "find_next")
        results[goal.first] = plan.result(unit=next(iter(units), "") if is_a_term else "")
    for goal in (goal for goal in goals if goal.first in results and len(results) > 1):
        results[goal.first] = replace(results[goal.first], label=_label(one, goal, letter))
    if {"a_term", "total"} & {*one.values} and not any(
        goal.name in ("find_which", "find_count") or "count" in one.values for goal in goals
    ):
        raise declined()
    kind = f"{one.kind} " if one.kind in ("arithmetic", "geometric", "quadratic") else ""
    in_unit = "".join(f", in {unit}" for unit in units)
    wanted = " and ".join(asked[at] for at in sorted(asked))
    return Formulaic(
        said=f"In this {kind}sequence, {'; '.join(one.said)}. Find {wanted}{in_unit}.",
        results=tuple(results[at] for at in sorted(results)),
        concept="sequences and series",
        rounding=rounding,
        guesses=(*guesses, *one.guesses, *aside),
    )


def _require_its_end_unpassed(one: Sequence, goals: list[Found]) -> None:
    """A last term must be one of the terms, and none after it may be asked for."""
    length = one.values.get("count")
    if not length and "last" in one.values and one.is_progression and one.terms:
        length = _position_of(replace(one, plan=Plan(), terms=dict(one.terms)), one.values["last"])
    places = [goal[slot].value for goal in goals for slot in ("at", "count", "q") if slot in goal]
    if length and max(places, default=0) > length:
        raise declined("The sequence ends before that term.")


def _label(one: Sequence, goal: Found, letter: str) -> str:
    if goal.name == "find_term":
        at = goal["at"].value if "at" in goal else 1
        return "a" if at == 1 and one.is_progression else f"{letter}_{{{at}}}"
    if goal.name not in (*_LABELS, "find_sum", "find_infinity"):
        raise declined()
    return _LABELS.get(goal.name, "S")


def _whole(value: Any, least: int = 1) -> int:
    if not isinstance(value, int) or not least <= value <= FURTHEST:
        raise declined()
    return value


def _terms(one: Sequence, positions: list[int]) -> Any:
    plan, n = one.plan, positions[0]
    if one.kind == "recurrence":
        return _by_recurrence(one, positions)
    if one.kind == "sums" and not positions[1:]:
        return plan.then("term_from_a_sum_formula", rule=formula(one.rule), n=_whole(n))
    if one.is_progression and not one.rule and not positions[1:]:
        if n == 1 and 1 not in one.terms:
            return one.first()
        is_geometric = one.kind == "geometric"
        givens = {"a": one.first(), "step": one.step, "n": _whole(n)}
        return plan.then("term_of_a_progression", is_geometric=is_geometric, **givens)
    if one.is_progression and not one.rule and (one.shown or n == 1):
        rule = f"u*{enclosed(one.step)}" if one.kind == "geometric" else f"u + {enclosed(one.step)}"
        known = one.listed() or [one.first()]
        return plan.then(
            "terms_of_a_recurrence", rule=formula(rule), known=known, start=1, positions=positions
        )
    return plan.then("terms_from_a_formula", rule=formula(one.nth_term()), positions=positions)


def _by_recurrence(one: Sequence, positions: list[int]) -> Any:
    start, rule = min(one.terms), formula(one.rule)
    known = [one.terms.get(n) for n in range(start, max(one.terms) + 1)]
    needed = 2 if "v" in algebra.letters(one.rule) else 1
    if None in known or len(known) < needed or max(abs(n - start) for n in positions) > _MOST_STEPS:
        raise declined()
    if terms_by_formula(rule, known[:needed], start, max(one.terms)) != known:  # type: ignore[arg-type]
        raise declined()
    if min(positions) >= start and max(positions) > max(one.terms):
        return one.plan.then(
            "terms_of_a_recurrence", rule=rule, known=known, start=start, positions=positions
        )
    if positions[1:] or algebra.letters(one.rule) != {"u"} or positions[0] >= start:
        raise declined()
    term = known[0]
    for n in range(start - 1, positions[0] - 1, -1):
        why = f"The rule takes the {nth_in_words(n)} term, $u$, to the next."
        if isinstance(term := algebra.solved(one.plan, why, one.rule, str(term)), list):
            raise declined()
    return term


def _term(one: Sequence, goal: Found) -> str:
    n = _whole(goal["at"].value if "at" in goal else 1, least=0)
    _terms(one, [n])
    return f"the {nth_in_words(n)} term"


def _several(one: Sequence, goal: Found) -> str:
    count = _whole(goal["count"].value if "count" in goal else 1)
    is_next = goal.name == "find_next"
    if (
        count > _MOST_STEPS
        or (is_next and (not one.terms or "last" in one.values))
        or 0 in one.terms
    ):
        raise declined()
    after = max(one.terms) if is_next else 0
    _terms(one, [*range(after + 1, after + count + 1)])
    return f"the {'next' if is_next else 'first'} {f'{count} terms' if count > 1 else 'term'}"


def _rule(one: Sequence, goal: Found) -> str:
    if "count" in one.values and one.is_progression:
        _terms(one, [one.values["count"]])
        return "the last term"
    if one.kind == "sums":
        algebra.coefficients(algebra.expression(one.rule), "n^2", "n")  # so the terms are linear
        first = _terms(one, [1])
        one.plan.then("linear_rule_from_two_terms", p=1, x=first, q=2, y=_terms(one, [2]))
    elif one.rule:
        raise declined()
    elif one.kind == "geometric":
        one.plan.then("rule_of_a_geometric_sequence", a=one.first(), r=one.step)
    elif one.kind == "arithmetic":
        a = one.first()
        if one.shown:
            one.plan.stages.clear()  # this method finds the difference itself
        one.plan.then("linear_rule_from_two_terms", p=1, x=a, q=2, y=a + one.step)
    else:
        one.nth_term()
    return "the $n$th term"


def _step(one: Sequence, goal: Found) -> str:
    if not one.plan.stages and one.is_progression:
        a = one.first()
        if one.kind == "arithmetic":
            one.plan.then("common_difference", shown=[a, a + one.step])
        else:
            one.plan.then("common_ratio", p=1, x=a, q=2, y=a * one.step)
    if not one.is_progression:
        raise declined()
    return f"the common {goal.name.removeprefix('find_')}"


def _position_of(one: Sequence, term: Number) -> int:
    if one.kind == "geometric":
        n = one.plan.then("position_in_a_geometric_sequence", a=one.first(), r=one.step, term=term)
        return _whole(n if term == one.first() * one.step ** (_whole(n) - 1) else None)
    why = "Set the $n$th term equal to it."
    return _whole(algebra.solved(one.plan, why, one.nth_term(), str(term), "position"))


def _position(one: Sequence, goal: Found) -> str:
    term = goal["value"].value if "value" in goal else one.given("a_term")
    _position_of(one, term)
    return f"the position of {exactly(term).plain}"


def _sum_rule(one: Sequence) -> str:
    if not one.is_progression:
        raise declined()
    a, step = enclosed(one.first()), enclosed(one.step)
    if one.kind == "geometric":
        return f"{a}*({step}^n - 1)/({step} - 1)"
    return f"(n/2)*(2*{a} + (n - 1)*{step})"


def _count(one: Sequence, goal: Found) -> str:
    """How many terms there are, or are needed for a sum."""
    if "limit" in goal:
        limit, way = goal["limit"].value, -1 if goal.says(_BELOW) else 1
        rule = formula(_sum_rule(one))
        one.plan.then(
            "first_term_past_a_number", rule=rule, limit=limit, way=way, wanted="position"
        )
        side = "below" if way < 0 else "above"
        return f"the fewest terms whose sum is {side} {exactly(limit).plain}"
    if "total" in goal or ("total" in one.values and "last" not in one.values):
        total = goal["total"].value if "total" in goal else one.values["total"]
        why = r"The sum of $n$ terms is $\frac{n}{2}(2a + (n - 1)d)$."
        if one.kind == "geometric":
            n = one.plan.then("terms_for_a_geometric_total", a=one.first(), r=one.step, total=total)
            _whole(n if one.sum_of(_whole(n)) == total else None)
        elif not algebra.solved(one.plan, why, _sum_rule(one), str(total), "position"):
            raise declined()
        return f"how many terms add up to {exactly(total).plain}"
    n = _position_of(one, one.given("a_term" if "a_term" in one.values else "last"))
    if "total" in one.values and one.sum_of(n) != one.values["total"]:
        raise declined()
    return "the number of terms"


def _is_term(one: Sequence, goal: Found) -> str:
    if "last" in one.values or "count" in one.values:
        raise declined()
    number = goal["value"].value
    one.plan.then("is_a_term", rule=formula(one.nth_term()), number=formula(str(number)))
    return f"whether {exactly(number).plain} is a term"


def _first_past(one: Sequence, goal: Found) -> str:
    limit, way = goal["limit"].value if "limit" in goal else 0, -1 if goal.says(_BELOW) else 1
    what = f"{'below' if way < 0 else 'above'} {exactly(limit).plain}"
    wanted = "position" if goal.name == "find_least_position" else "term"
    if "last" in one.values or "count" in one.values:
        raise declined()
    rule = formula(one.nth_term())
    if goal.name == "find_count_before":
        if not one.is_progression or (one.kind == "geometric" and one.step < 0):
            raise declined()
        way, wanted = -way, "before"
    found = one.plan.then(
        "first_term_past_a_number", rule=rule, limit=limit, way=way, wanted=wanted
    )
    if wanted == "before":
        trial = replace(one, plan=Plan())
        if not found or _terms(trial, [found]) == limit:
            raise declined()
        return f"how many terms are {what}"
    return f"the {'position of the ' * (wanted == 'position')}first term {what}"


def _add(one: Sequence, first: Number, count: int) -> None:
    if one.kind == "arithmetic":
        one.plan.then("arithmetic_sum", a=first, d=one.step, n=count)
    else:
        one.plan.then(
            "geometric_sum", a=first, r=one.step, n=count, accuracy="exact", ratio_from=""
        )


def _sum(one: Sequence, goal: Found) -> str:
    if "p" in goal and one.is_progression:
        p, q = _whole(goal["p"].value), _whole(goal["q"].value)
        _add(one, _terms(one, [p]), _whole(q - p + 1))
        return f"the sum of terms {p} to {q}"
    if "count" in goal or "count" in one.values:
        count = _whole(goal["count"].value if "count" in goal else one.values["count"])
    elif "last" not in one.values and one.is_endless:
        return _infinity(one, goal)
    else:
        count = _position_of(one, one.given("last"))
    if one.is_progression:
        _add(one, one.first(), count)
    elif one.kind == "sums":
        one.plan.then("terms_from_a_formula", rule=formula(one.rule), positions=[count])
    elif 1 < count <= _MOST_STEPS and 0 not in one.terms:
        one.plan.then("sum_of_listed_terms", listed=_terms(one, [*range(1, count + 1)]))
    else:
        raise declined()
    return f"the sum of the first {count} terms"


def _infinity(one: Sequence, goal: Found) -> str:
    if one.kind != "geometric" or not -1 < one.step < 1 or "last" in one.values:
        raise declined()
    one.plan.then("geometric_sum_to_infinity", a=one.first(), r=one.step, is_listed=False)
    return "the sum to infinity"


def _from_the_end(one: Sequence, goal: Found) -> str:
    n = _whole(goal["at"].value)
    _terms(one, [_whole(_position_of(one, one.given("last")) - n + 1)])
    return f"the {nth_in_words(n)} term from the end"


def _gap(one: Sequence, goal: Found) -> str:
    p, q = _whole(goal["p"].value), _whole(goal["q"].value)
    low, high = sorted(_terms(one, [n]) for n in (p, q))
    is_sum = goal.says("sum")
    one.plan.then("sum_of_listed_terms", listed=[high, low if is_sum else -low])
    return f"the {'sum of' if is_sum else 'difference between'} terms {p} and {q}"


def _middle(one: Sequence, goal: Found) -> str:
    count = one.values.get("count") or _position_of(one, one.given("last"))
    _terms(one, [(count + 1) // 2] if count % 2 else [count // 2, count // 2 + 1])
    return "the middle of it"


def _missing(one: Sequence, goal: Found) -> str:
    if not one.blanks or not one.is_progression:
        raise declined()
    _terms(one, one.blanks)
    return f"term {' and term '.join(map(str, one.blanks))}"


def _limit(one: Sequence, goal: Found) -> str:
    if one.kind != "recurrence":
        raise declined()
    times, _ = map(algebra.number, algebra.coefficients(algebra.expression(one.rule), "u"))
    if not -1 < times < 1:
        raise declined()
    algebra.solved(one.plan, "At the limit, the rule leaves $u$ as it is.", "u", one.rule)
    return "the limit"


_GOALS = {
    "find_term": _term, "find_next": _several, "find_first_terms": _several, "find_rule": _rule,
    "find_difference": _step, "find_ratio": _step, "find_position": _position,
    "find_which": _position, "find_count": _count, "find_count_for_sum": _count,
    "find_is_term": _is_term, "find_first_past": _first_past, "find_count_before": _first_past,
    "find_sum": _sum, "find_whole_sum": _sum, "find_sum_between": _sum, "find_infinity": _infinity,
    "find_from_end": _from_the_end, "find_least_position": _first_past, "find_gap": _gap,
    "find_middle": _middle, "find_missing": _missing, "find_limit": _limit,
}  # fmt: skip
