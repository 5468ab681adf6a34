"""The binomial, geometric, Poisson and normal distributions, and one that is given as a table."""

import math
from fractions import Fraction

from solver.formulaic.passage import Passage, sole
from solver.formulaic.problems import Form, Formulaic, Plan
from solver.formulaic.reading import Found, declined, lexicon, stems
from solver.formulaic.strands.chance.comparisons import (
    COMPARING,
    NEGATIONS,
    PROBABILITY,
    Interval,
    as_a_chance,
    event_asked,
    interval,
    plain_words,
)
from solver.formulaic.strands.chance.outcomes import is_the_opposite
from solver.topics.school.functions.exactly import exactly
from solver.topics.school.numbers import Number, exact

CUES = r"prob|chance|normal|binomial|poisson|~|\b(?:[BN]|Bin|Po) ?\(|\bE ?\(|expect"

_MOST_TRIALS = 300
_MOMENTS = ("mean", "variance", "deviation")


def read(question: str) -> Formulaic:
    passage, plan = Passage(question, lexicon("chance/distributions")), Plan()
    facts = passage.facts()
    names = {fact.name for fact in facts}
    letters = [at for at in passage.free(kinds="name") if len(passage.tokens[at].text) == 1]
    if len({passage.tokens[at].text for at in letters}) > 1:
        raise declined("I can't tell how those variables are related.")
    passage.use(letters)
    if "chance" in names and names & {"normal", "poisson"}:
        raise declined()
    if "normal" in names:
        said, unit = _normal(passage, plan, facts)
        return passage.problem(plan, said, "the normal distribution", unit=unit, form="decimal")
    moments = [fact.name for fact in facts if fact.name in _MOMENTS and "value" not in fact]
    if "poisson" in names:
        said = _poisson(passage, plan, facts)
    elif any("value" in fact for fact in facts if fact.name in _MOMENTS) or moments[1:]:
        raise declined()
    elif (moments and (rows := [fact for fact in facts if fact.name == "chance"])) or (
        moments and (rows := passage.peek("<x> with probability <p>"))[1:]
    ):
        runs = [[passage.tokens.index(row[slot]) for row in rows] for slot in "xp"]
        said = _table(passage, plan, runs, moments[0])
    elif "chance" in names:
        raise declined()
    elif len(runs := [run for run in passage.runs() if run[1:]]) == 2 and moments:
        said = _table(passage, plan, runs, moments[0])
    else:
        said = _trials(passage, plan, facts, moments)
    is_fraction = any("/" in token.text for token in passage.tokens) and plan.value < 1
    form: Form = "fraction" if is_fraction else "decimal"
    return passage.problem(plan, said, "probability distributions", form=form)


def _value(facts: list[Found], name: str) -> Number | None:
    fact = sole([fact for fact in facts if "value" in fact], name)
    return fact["value"].value if fact else None


def _interval(passage: Passage, event: range, skipped: int | None = None) -> Interval:
    """The one comparison in the event."""
    places = [at for at in event if at != skipped and passage.tokens[at].kind != "unit"]
    numbers = passage.free(places, "number")
    places = [at for at in places if passage.tokens[at].kind != "number" or at in numbers]
    words = plain_words(passage, places)
    found = [*filter(None, map(interval, words))]
    if len(found) != 1 or set(words) & set(COMPARING.split()) - {"at", "equal"}:
        raise declined()
    passage.use(numbers)
    passage.claim(COMPARING, event)
    if not set(words) & {"no", "not"}:
        passage.claim("no not", event)
    return found[0]


def _normal(passage: Passage, plan: Plan, facts: list[Found]) -> tuple[str, str]:
    mean, deviation, variance = (_value(facts, name) for name in ("mean", "deviation", "variance"))
    if any(fact.says("standard") for fact in facts if fact.name == "normal"):
        mean, deviation = mean or 0, deviation or 1
    if variance and not deviation:
        deviation = exact(math.sqrt(variance))
        if passage.claim("presumably"):
            passage.guesses.append("I took the second number in $N$ to be the variance.")
    if mean is None or not deviation or deviation < 0:
        raise declined()
    units = {token.unit for token in passage.tokens if token.kind == "number"} - {"", "%"}
    if len(units) > 1 or any("value" not in fact for fact in facts if fact.name in _MOMENTS):
        raise declined()
    said = rf"$X$ is normal, with mean ${exactly(mean).latex}$ and standard deviation "
    said += f"${exactly(deviation).latex}$."
    curve = {"mean": mean, "deviation": deviation}
    if (above := _share_above(passage, facts)) is not None:
        plan.then("normal_value_from_a_tail", **curve, above=above, unit="")
        return f"{said} Find $x$, where $P(X > x) = {exactly(above).latex}$.", "".join(units)
    shares = passage.claim("percentage percent proportion %", passage.asked)
    event = range(shares[0] + 1, passage.asked.stop) if shares else event_asked(passage)
    within = _interval(passage, event)
    if within.low is not None and within.high is not None:
        if within.low >= within.high:
            raise declined()
        plan.then("normal_probability_between", **curve, low=within.low, high=within.high)
    else:
        end = within.high if within.low is None else within.low
        plan.then("normal_tail_probability", **curve, x=end, is_above=within.high is None)
    said = f"{said} Find $P({within.latex('X')})$."
    if not shares or passage.where("proportion", shares):
        return said, ""
    plan.then("decimal_to_percentage", decimal=plan.value)
    return said, "%"


def _share_above(passage: Passage, facts: list[Found]) -> Number | None:
    """Of the value that is asked for, if it is a value that is asked for."""
    if not (tail := sole(facts, "tail")):
        return None
    share = Fraction(
        tail["share"].value, 100 if tail["share"].unit or tail.says("percentile") else 1
    )
    if not 0 < share < 1 or passage.free(passage.where(PROBABILITY)):
        raise declined()
    passage.claim("minimum maximum lowest least")
    passage.use(at for at in passage.free(kinds="letter"))
    above: Number = exact(share if tail.says("top highest exceeded > ≥") else 1 - share)
    return above


def _poisson(passage: Passage, plan: Plan, facts: list[Found]) -> str:
    """Only for the interval that the mean is given for: any other is left over, and declined."""
    if not (mean := _value(facts, "mean")) or not 0 < mean < _MOST_TRIALS:
        raise declined()
    event = event_asked(passage)
    within = _interval(passage, event)
    passage.require_told(event)
    is_opposite = within.high is None
    last = int(within.low or 0) if is_opposite else int(within.high or 0)
    values = [r for r in range(min(last, _MOST_TRIALS) + 1) if (r in within) != is_opposite]
    if not values or last > _MOST_TRIALS:
        raise declined()
    plan.then("poisson_probability", mean=mean, values=values, is_opposite=is_opposite)
    return rf"$X \sim Po({exactly(mean).latex})$. Find $P({within.latex('X')})$."


def _table(passage: Passage, plan: Plan, runs: list[list[int]], moment: str) -> str:
    values, chances = ([passage.tokens[at].value for at in run] for run in runs)
    if len(values) != len(chances) or sum(chances) != 1 or min(chances) < 0:
        raise declined()
    passage.use([*runs[0], *runs[1], *passage.free(kinds="letter")])
    passage.claim(PROBABILITY)
    plan.then("moment_of_a_distribution", values=values, chances=chances, wanted=moment)
    row, other = (", ".join(exactly(each).latex for each in row) for row in (values, chances))
    return f"$X$ takes the values ${row}$ with probabilities ${other}$. Find its {_named(moment)}."


def _named(moment: str) -> str:
    return moment.replace("deviation", "standard deviation")


def _trials(passage: Passage, plan: Plan, facts: list[Found], moments: list[str]) -> str:
    chances = {at: p for at in passage.free() if (p := as_a_chance(passage, at))}
    if len(chances) != 1:
        raise declined()
    ((place, chance),) = chances.items()
    passage.use(chances)
    event = passage.asked if moments else event_asked(passage)
    passage.claim(PROBABILITY)
    if place in event or (moments and not sole(facts, "binomial")):
        raise declined()
    if first := sole(facts, "first"):
        if is_the_opposite(passage, place, event, None):
            chance = 1 - chance
        trial = min(first["trial"].value, _MOST_TRIALS)
        plan.then("first_success_on_a_trial", p=chance, trial=trial)
        said = f"Each trial succeeds with probability ${exactly(chance).latex}$."
        return f"{said} Find the probability that the first success is on trial {trial}."
    count, trials = _count(passage, event)
    within = None if moments else _successes(passage, event, trials)
    if is_the_opposite(passage, place, event, count):
        chance = 1 - chance
    said = rf"$X \sim B({trials}, {exactly(chance).latex})$."
    if not within:
        plan.then("moment_of_a_binomial", n=trials, p=chance, wanted=moments[0])
        return f"{said} Find its {_named(moments[0])}."
    if not (fitting := [r for r in range(trials + 1) if r in within]) or len(fitting) > trials:
        raise declined()
    plan.then("binomial_probability", n=trials, p=chance, low=fitting[0], high=fitting[-1])
    return f"{said} Find $P({within.latex('X')})$."


def _count(passage: Passage, event: range) -> tuple[int, int]:
    """Where the number of trials is said, and that number."""
    numbers = passage.free(kinds="number")
    places = [at for at in numbers if at not in event] or [
        at for at in numbers if passage.stem(at - 1) in stems("of in next all the")
    ]
    if not places and (twice := passage.claim("twice", range(event.start))):
        return twice[0], 2
    values = {passage.tokens[at].value for at in places}
    if len(values) != 1 or (trials := values.pop()) not in range(2, _MOST_TRIALS):
        raise declined()
    if any(passage.tokens[at].unit for at in places):
        raise declined()
    again = [at for at in numbers if passage.tokens[at].value == trials and at in event]
    passage.use(
        [*places, *(at for at in again if passage.stem(at - 1) in stems("of all the these"))]
    )
    passage.claim("times next")
    return places[0], trials


def _successes(passage: Passage, event: range, trials: int) -> Interval:
    if any(passage.stem(at - 1) == "the" for at in passage.where("last", event)):
        raise declined("That asks about certain trials, and not about how many.")
    if passage.free(event, "number"):
        return _interval(passage, event)
    if passage.where(NEGATIONS, event):  # "not all" and "all not" differ
        raise declined()
    if passage.claim("all both every", event):
        return Interval(trials, trials)
    if passage.claim("no none neither", event):
        return Interval(0, 0)
    raise declined()
