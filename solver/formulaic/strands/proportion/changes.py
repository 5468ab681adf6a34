"""Percentage changes, in turn or repeated: forwards, backwards, or the percentage itself."""

import re
from dataclasses import dataclass

from solver.formulaic.deducing import Relations
from solver.formulaic.passage import Passage
from solver.formulaic.problems import Formulaic, Plan
from solver.formulaic.reading import declined, lexicon, stems
from solver.formulaic.strands.data.tables import unit_of
from solver.topics.school.functions.writing import listed
from solver.topics.school.numbers import Number, written

CUES = r"%|per ?cent"

_UP = """increase rise rose risen raise grow grew grown growth gain appreciate up more above
profit markup interest vat gst tax inflation higher"""
_DOWN = """decrease reduce reduction fall fell fallen drop depreciate depreciation lose lost loss
off discount down less below cut shrink decline decay lower"""
_BEFORE = """original originally before normal usual initial initially previous old excluding
without full marked list ago"""
_AFTER = "after now new final including inclusive current present end"
_BOUGHT, _SOLD = "buy bought purchase", "sell sold"
_PERIODS = "year annum month week day hour"
_MOST_TIMES = 200


@dataclass(frozen=True)
class _Change:
    place: int
    percent: Number  # negative for a decrease
    period: str = ""


def read(question: str) -> Formulaic:
    passage, plan = Passage(question, lexicon("proportion/changes")), Plan()
    changes = [
        _change(passage, at)
        for at in passage.free(kinds="number")
        if passage.tokens[at].unit == "%"
    ]
    spans = passage.take(
        f"[for|after|in|over | at end of] <count> {'|'.join(_PERIODS.split())} [time|later]"
    )
    amounts = passage.free(kinds="number")
    passage.use(amounts)
    unit = unit_of([passage.tokens[at] for at in amounts])
    wants_a_percentage = passage.claim("percentage percent %", passage.asked) or passage.unit == "%"
    wants_a_percentage = wants_a_percentage or any(
        passage.tokens[at].unit == "%" for at in passage.free(passage.asked, "unit")
    )
    passage.use(at for at in passage.free(kinds="unit") if passage.tokens[at].unit == "%")
    passage.guesses.append("I took each percentage to be of the amount just before it.")
    if not changes:
        if not wants_a_percentage or len(amounts) != 2 or spans:
            raise declined()
        return passage.problem(
            plan, _percentage_between(passage, plan, amounts), "percentages", unit="%"
        )
    times = {
        (span["count"].value, passage.stem(span.last - span.says("time later"))) for span in spans
    }
    if len(amounts) == 2 and not times and not changes[1:] and changes[0].period:
        return passage.problem(plan, _time_taken(passage, plan, changes[0], amounts), "percentages")
    percents = _repeated(passage, changes, times)
    told = listed(
        [
            f"{'up' if p > 0 else 'down'} {written(abs(p)).plain}%"
            for p in dict.fromkeys(percents)
            if times
        ]
        or [f"{'up' if p > 0 else 'down'} {written(abs(p)).plain}%" for p in percents]
    ).plain
    told += f", {len(percents)} times" if times else ""
    relations = Relations()
    relations.words |= {
        "P": "the amount before",
        "N": "the amount after",
        "C": "the change",
        "m": "the multiplier",
        "r": "the percentage change",
    }
    _state_the_multiplier(relations, percents, is_repeated=bool(times))
    if not amounts:
        goal = _overall(passage, relations, wants_a_percentage=bool(wants_a_percentage))
        unit = "%" if goal == "r" else ""
    elif wants_a_percentage or amounts[1:]:
        raise declined()
    else:
        goal = _amount_asked(passage, relations, amounts[0], changes)
    passage.take("how much|many")
    relations.find(goal, plan)
    return passage.problem(
        plan,
        f"An amount goes {told}. {relations.told(goal)}",
        "percentages",
        unit=unit,
        form="decimal",
    )


def _change(passage: Passage, at: int) -> _Change:
    """Its direction is that of the nearest word for one, which "by" may carry over from before."""
    clause, sentence = passage.clause(at), passage.sentence(at)
    words = passage.where(f"{_UP} {_DOWN}", clause)
    if not words and passage.stem(at - 1) in ("by", "of", "at", "another", "further"):
        words = passage.where(f"{_UP} {_DOWN}", range(sentence.start, at))[-1:]
    if (
        not words
        and passage.where("interest")
        and passage.where("invest deposit account rate annum", sentence)
    ):
        words = passage.where("interest")[:1]
    if not words or passage.stem(at - 1) == "to":
        raise declined()
    if passage.stem(at + 1) == "of" and not passage.where("lose lost gain", [at - 1]):
        raise declined()
    word = min(words, key=lambda place: abs(place - at))
    passage.use([at, word])
    passage.claim("than further another", range(at - 2, at + 3))
    periods = passage.peek(
        f"per|each|every|a {'|'.join(_PERIODS.split())}", "annual|annually|yearly"
    )
    periods = [
        found
        for found in periods
        if found.last in sentence
        and found.last > at - 4
        and passage.tokens[found.first - 1].unit not in ("£", "$", "€", "₹")
    ]
    period = ""
    for found in periods:
        passage.use(range(found.first, found.last + 1))
        period = "year" if found.says("annum annual annually yearly") else passage.stem(found.last)
    size = passage.tokens[at].value
    if passage.stem(word) in stems(_DOWN) and size >= 100:
        raise declined()
    return _Change(at, size if passage.stem(word) in stems(_UP) else -size, period)


def _repeated(
    passage: Passage, changes: list[_Change], times: set[tuple[Number, str]]
) -> list[Number]:
    """Each percentage, as often as it applies."""
    is_compound = passage.claim("compound compounded")
    passage.claim("annually", passage.where("annually") if is_compound else [])
    if passage.where("interest") and not is_compound:
        raise declined("Is the interest simple or compound?")
    if not times:
        if any(change.period for change in changes):
            raise declined()
        if changes[1:]:
            passage.claim("first second next successive")
        return [change.percent for change in changes]
    ((count, period),) = times
    if (
        changes[1:]
        or count not in range(1, _MOST_TIMES)
        or (changes[0].period or "year" * bool(is_compound)) != period
    ):
        raise declined()
    return [changes[0].percent] * int(count)


def _state_the_multiplier(
    relations: Relations, percents: list[Number], *, is_repeated: bool
) -> None:
    sizes: dict[str, Number] = {
        f"r_{at}": max(percent, -percent)
        for at, percent in enumerate(percents[: 1 if is_repeated else None])
    }
    factors = " ".join(
        f"(1 {'+' if p > 0 else '-'} {name}/100)" for name, p in zip(sizes, percents, strict=False)
    )
    fact = "Multiply the multipliers" if percents[1:] else "Write the change as a multiplier"
    relations.add(fact, f"m = {factors}" + f"^{len(percents)}" * is_repeated, sizes)
    relations.add("The amount after is the amount before times the multiplier", "N = m P")


def _overall(passage: Passage, relations: Relations, *, wants_a_percentage: bool) -> str:
    if passage.claim("multiplier"):
        passage.claim("percentage")
        return "m"
    relations.solve("m")
    is_up = relations.values["m"] > 1
    ups, downs = passage.claim(_UP, passage.asked), passage.claim(_DOWN, passage.asked)
    if (
        not wants_a_percentage
        or passage.peek("percentage|percent of")
        or passage.where("must should need back return")
    ):
        raise declined()
    if bool(ups) != bool(downs) and bool(ups) != is_up:
        raise declined()
    passage.claim("overall net total single or")
    relations.signed.add("r")
    is_a_fall = not is_up and bool(downs)
    relations.words["r"] = "the percentage decrease" if is_a_fall else "the percentage change"
    relations.add(
        "Compare the multiplier with 1", "r = 100 (1 - m)" if is_a_fall else "r = 100 (m - 1)"
    )
    if sum(
        passage.tokens[at].unit == "%" and passage.tokens[at].kind == "number"
        for at in passage.used
    ) < 2 and not passage.where(_PERIODS):
        raise declined()
    return "r"


def _moment(passage: Passage, places: range) -> str:
    """Whether these words are of the amount before the change ("P") or after it ("N"), if said."""

    def has(*phrases: str) -> bool:
        pairs = {(passage.stem(at), passage.stem(at + 1)) for at in places}
        return any(tuple(map(min, map(stems, phrase.split()))) in pairs for phrase in phrases)

    is_before = bool(passage.where(f"{_BEFORE} {_BOUGHT}", places)) or has(
        "cost price", "last year"
    )
    is_after = bool(passage.where(f"{_AFTER} {_SOLD}", places)) or has(
        "sale price", "reduced price", "this year"
    )
    return "" if is_before == is_after else "P" if is_before else "N"


def _amount_asked(
    passage: Passage, relations: Relations, amount: int, changes: list[_Change]
) -> str:
    asked, clause = passage.asked, passage.clause(amount)
    if amount in asked:
        asked = range(asked.start, amount)
    elif clause.start < asked.start < clause.stop:
        clause = range(clause.start, asked.start)
    goal, given = _moment(passage, asked), _moment(passage, clause)
    if passage.stem(amount - 1) == "to" and amount > changes[0].place - 4:
        given = "N"
    elif passage.stem(amount - 1) == "by":
        raise declined()
    if (
        not given
        and passage.where("after", range(passage.sentence(amount).start, amount))
        and changes[0].place < amount
    ):
        given = "N"
    last = {passage.stem(at) for at in passage.clause(changes[-1].place)}
    for at in passage.where(f"{_UP} {_DOWN} sale", asked) if changes[1:] and goal == "N" else ():
        if passage.stem(at) not in last and not passage.tokens[at].text.endswith("s"):
            raise declined("That seems to ask about a time between the changes.")
    is_a_change = passage.where(
        "interest save saving profit loss discount increase decrease depreciation", asked
    )
    is_a_change = passage.free(is_a_change) or passage.where("interest", is_a_change)
    if (
        is_a_change
        and not passage.where(
            f"{_AFTER} {_BEFORE} total amount", range(asked.start, is_a_change[0])
        )
        and goal != "P"
    ):
        goal = "C"
    is_beside = passage.where(f"{_UP} {_DOWN} save", [amount + 1, amount - 2])
    if (
        is_beside
        and passage.stem(amount - 1) in ("of", "is", "was")
        and not passage.where("after including", range(clause.start, amount))
    ):
        raise declined("I can't tell whether that amount is the change.")
    if (
        not goal
        and given != "N"
        and passage.where("worth value pay cost population amount will", asked)
        and not passage.where("was did", asked)
    ):
        goal = "N"
    given = given or ("N" if goal == "P" else "P")
    if not goal or goal == given or (goal == "C" and passage.where("more less", asked)):
        raise declined("I can't tell whether you want the amount before or after.")
    _require_a_plain_story(passage, clause, changes[0].place, given)
    passage.take("how much|many")
    passage.require_told(asked)
    _require_one_subject(passage, amount, changes[0].place)
    if (
        not passage.where("after to for", range(clause.start, amount))
        and goal == "P"
        and not _moment(passage, clause)
        and changes[0].place > amount
    ):
        raise declined()
    passage.claim(f"{_BEFORE} {_AFTER} last total")
    passage.use(
        at
        for at in passage.where(f"{_UP} {_DOWN}")
        if at in passage.asked or passage.stem(at) in {passage.stem(p) for p in passage.used}
    )
    passage.take("per hour|week|month|year")
    relations.give(given, passage.tokens[amount].value)
    relations.solve("m")
    relations.add(
        "Subtract to find the change", "C = N - P" if relations.values["m"] > 1 else "C = P - N"
    )
    return goal


def _require_a_plain_story(passage: Passage, clause: range, change: int, given: str) -> None:
    """Tax on winnings is taken off, and what a thing costs now may be after a past change."""
    is_now = any(passage.tokens[at].text == "costs" for at in clause)
    is_past = passage.where("was were been", passage.clause(change))
    is_deducted = passage.where("tax") and passage.where("prize win income earn salary wage")
    if is_deducted or "ended" in passage.text or (given == "P" and is_now and is_past):
        raise declined()


def _require_one_subject(passage: Passage, amount: int, change: int) -> None:
    """In "a table costs £200, and chairs go up by 15%", the change is not of the amount."""
    own, other = (
        {passage.stem(at) for at in passage.content(range(passage.clause(place).start, place))}
        for place in (amount, change)
    )
    points_back = passage.where("it its he she they them this", passage.clause(change))
    points_back += passage.where(_SOLD, passage.clause(amount))
    if own and other and not (own & other or points_back):
        raise declined("I can't tell that the percentage is of that amount.")
    _require_no_change(passage, amount)


def _require_no_change(passage: Passage, amount: int) -> None:
    is_after = passage.where(f"{_UP} {_DOWN} save", [amount - 1]) and amount > 1
    if is_after or (
        passage.where("increase rise reduction decrease", passage.after(amount, 2))
        and passage.stem(amount + 2) != "by"
    ):
        raise declined("I can't tell whether that amount is the change.")


def _time_taken(passage: Passage, plan: Plan, change: _Change, amounts: list[int]) -> str:
    start, target = (passage.tokens[at].value for at in amounts)
    passes = passage.claim(
        "more exceed over above than" if change.percent > 0 else "less below under than fall",
        range(amounts[1] - 3, amounts[1]),
    )
    if (
        not passes
        or change.period != "year"
        or not passage.take(
            "[after] how many [whole|complete|full] years",
            "[least|minimum] number of [whole|complete|full] years",
        )
    ):
        raise declined()
    if (target > start) != (change.percent > 0) or (
        passage.where("interest") and not passage.claim("compound compounded")
    ):
        raise declined()
    passage.claim("first after")
    if (
        plan.then("years_to_pass_a_target", start=start, change=change.percent, target=target)
        > _MOST_TIMES
    ):
        raise declined()
    sizes = [written(each).plain for each in (start, change.percent, target)]
    return "{} changes by {}% each year. Find after how many years it first passes {}.".format(
        *sizes
    )


def _percentage_between(passage: Passage, plan: Plan, amounts: list[int]) -> str:
    asked = passage.asked
    ups, downs = passage.claim(_UP, asked), passage.claim(_DOWN, asked)
    is_an_error = passage.claim("error", asked)
    if not (ups or downs or is_an_error or passage.claim("change", asked)) or passage.where(
        "than new", asked
    ):
        raise declined()
    first, second = amounts
    middle = max([first + 1, *passage.where(". , and but when", range(first, second))])
    spans = (
        range(passage.clause(first).start, middle),
        range(
            middle,
            min(
                passage.clause(second).stop,
                asked.start if asked.start > second else len(passage.tokens),
            ),
        ),
    )
    moments = [_moment(passage, span) for span in spans]
    for at, (place, span) in enumerate(zip(amounts, spans, strict=True)):
        before = passage.stem(place - 1)
        _require_no_change(passage, place)
        if is_an_error:
            moments[at] = (
                "P"
                if passage.claim("true actual exact accepted correct really actually", span)
                else ""
            )
        elif before in ("from", "to") or passage.where("was were", span):
            moments[at] = moments[at] or ("N" if before == "to" else "P")
        if before in ("by", "of") and passage.where(f"{_UP} {_DOWN}", range(place - 2, place)):
            raise declined("I can't tell whether that amount is the change.")
    if (
        moments not in (["P", "N"], ["P", ""], ["", "N"], ["N", "P"], ["", "P"], ["N", ""])
        or passage.stem(second - 1) == "by"
    ):
        raise declined("I can't tell which amount came first.")
    is_in_order = moments[0] == "P" or moments[1] == "N"
    old, new = (passage.tokens[at].value for at in amounts[:: 1 if is_in_order else -1])
    if (bool(ups) != bool(downs) and bool(ups) != (new > old)) or not (
        ups or downs or is_an_error or new > old
    ):
        raise declined()
    if re.search(r"(?:percent(?:age)?|%) of (?:\w+ )?(?:selling|sale|new|final)", passage.text):
        raise declined()
    passage.claim(f"{_BEFORE} {_AFTER} last or estimate {_UP if new > old else _DOWN}")
    plan.then("find_percentage_change", old=old, new=new, unit="")
    both = listed([old, new]).plain
    return f"Find the difference between {both}, as a percentage of the first."
