"""An average or a measure of spread, of a list or a table. Or the value that a mean needs."""

import re
from fractions import Fraction
from itertools import accumulate, pairwise

from solver.formulaic.deducing import Relations
from solver.formulaic.passage import Passage
from solver.formulaic.problems import Formulaic, Plan
from solver.formulaic.reading import Found, declined, lexicon
from solver.formulaic.strands.chance.comparisons import COMPARING, interval, plain_words
from solver.formulaic.strands.data.tables import Data, data_of, require_a_plain_mean, unit_of
from solver.topics.school.numbers import Number, written

CUES = r"\b(?:mean|average|median|mod(?:e|al)|range|iqr|variance|deviation|sd)\b|quartile|freq"

_REPEATED = re.compile(r"[0-9],? and (?:two|three|four|five|six) (?:[0-9]+'?s|[a-z]+s)\b(?=[.?]?$)")
_NAMES = {
    "deviation": "standard deviation", "spread": "interquartile range", "lower": "lower quartile",
    "upper": "upper quartile", "distance": "mean absolute deviation",
}  # fmt: skip


def read(question: str) -> Formulaic:
    require_a_plain_mean(question)
    passage, plan = Passage(question, lexicon("data/averages")), Plan()
    if _REPEATED.search(passage.text):
        raise declined("A number in words may count the values, and not be one of them.")
    if unknown := [
        run
        for run in passage.runs("number maths letter")
        if run[2:] and passage.free(run, "maths letter")
    ]:
        return _unknown_value(passage, plan, unknown[0])
    if passage.where("density"):
        return _histogram(passage, plan)
    data = data_of(passage)
    facts = passage.facts()
    if len({fact.name for fact in facts}) != 1 or not any(f.last in passage.asked for f in facts):
        raise declined()
    goal = facts[0]
    if goal.name == "total" and not data.frequencies:
        raise declined()
    (_of_classes if data.edges else _of_values)(passage, plan, data, goal)
    _skip_the_labels(passage)
    name = "sample " * goal.says("sample") + _NAMES.get(goal.name, goal.name)
    unit = "" if goal.name == "variance" else data.unit
    said = f"{data.said()} Find the {name}."
    return passage.problem(plan, said, "averages and spread", unit=unit, form="decimal")


def _skip_the_labels(passage: Passage) -> None:
    passage.skip(
        at for found in passage.peek("per <thing:noun>") for at in (found.first, found.last)
    )
    passage.skip(
        at
        for at in passage.free(passage.where("times"))
        if not passage.tokens[at - 1].text[-1:].isdigit()
    )
    passage.use(passage.free(range(passage.asked.start), "letter unit"))


def _of_values(passage: Passage, plan: Plan, data: Data, goal: Found) -> None:
    table = {"values": data.values, "frequencies": data.counts}
    match goal.name, bool(data.frequencies):
        case "mean", True:
            plan.then("mean_from_frequencies", **table)
        case "total", True:
            passage.require_told(passage.asked)
            after = passage.content(passage.asked)[:1]
            first = min(at for at, token in enumerate(passage.tokens) if token.value in data.values)
            if not after or not passage.where_stem(
                passage.stem(after[0]), range(first, passage.asked.start)
            ):
                raise declined()
            plan.then("total_from_frequencies", **table)
        case "median", True if sum(data.counts) % 2:
            plan.then("median_from_frequencies", **table)
        case "mode", True:
            plan.then("mode_from_frequencies", **table)
        case (("mean" | "range"), _):
            plan.then(f"{goal.name}_of_a_list", values=data.in_full, unit="")
        case (("median" | "mode"), _):
            plan.then(f"{goal.name}_of_a_list", values=data.in_full)
        case (("lower" | "upper" | "spread"), _):
            if len(data.in_full) % 2 == 0:
                passage.guesses.append("I took each quartile to be the median of half the data.")
            plan.then("quartiles_of_a_list", values=data.in_full, wanted=goal.name)
        case "distance", _:
            plan.then("mean_absolute_deviation", values=data.in_full)
        case _:
            _deviation(passage, plan, data, goal)


def _deviation(passage: Passage, plan: Plan, data: Data, goal: Found) -> None:
    if goal.name not in ("deviation", "variance"):
        raise declined()
    if not goal.says("sample population"):
        if passage.where("sample"):
            raise declined("Is it the sample's or the population's that is wanted?")
        passage.guesses.append("I took the data to be the whole population, and divided by $n$.")
    how = {"is_sample": goal.says("sample"), "wants_root": goal.name == "deviation"}
    plan.then("variance_of_data", values=data.values, frequencies=data.counts, **how)


def _of_classes(passage: Passage, plan: Plan, data: Data, goal: Found) -> None:
    edges, counts = data.edges or [], data.counts
    if goal.name == "mean":
        plan.then("mean_of_grouped_data", edges=edges, frequencies=counts, unit="")
        return
    if goal.name not in ("median", "mode"):
        _deviation(passage, plan, data, goal)
        return
    relations = Relations()
    sizes: dict[str, Number]
    if goal.name == "median":
        at = next(at for at, total in enumerate(accumulate(counts)) if 2 * total >= sum(counts))
        sizes = {"n": sum(counts), "c": sum(counts[:at]), "f": counts[at]}
        fact = "starts at $l$ and is $h$ wide, and holds $f$ of the $n$ values, with $c$ before it"
        law = "M = l + ((n/2 - c)/f) h"
    else:
        at = counts.index(max(counts))
        widths = {high - low for low, high in pairwise(edges)}
        if counts.count(counts[at]) > 1 or len(widths) > 1:
            raise declined()
        sizes = dict(zip(("f_0", "f_1", "f_2"), [0, *counts, 0][at : at + 3], strict=True))
        fact = "starts at $l$ and is $h$ wide, and has frequency $f_1$, between $f_0$ and $f_2$"
        law = "M = l + ((f_1 - f_0)/(2 f_1 - f_0 - f_2)) h"
    for name, size in (sizes | {"l": edges[at], "h": edges[at + 1] - edges[at]}).items():
        relations.give(name, size)
        relations.signed.add(name)
    named = f"${written(edges[at]).latex}$ to ${written(edges[at + 1]).latex}$"
    relations.add(f"The {goal.name} is in the class from {named}. It {fact}", law)
    relations.find("M", plan)


def _histogram(passage: Passage, plan: Plan) -> Formulaic:
    """How many values lie in a range, from the frequency density of each class."""
    places = [at for at in passage.asked if passage.tokens[at].kind not in ("unit", "point")]
    within = [*filter(None, map(interval, plain_words(passage, places)))]
    passage.use(passage.free(passage.asked, "number"))
    passage.claim(COMPARING, passage.asked)
    data = data_of(passage, has_densities=True)
    if not (data.edges and passage.take("frequency density") and within[1:] == []):
        raise declined()
    if not passage.take("how many", "[total] number of", "total frequency"):
        raise declined()
    if not within and not passage.claim("total altogether all") and not passage.where("total"):
        raise declined()
    ends = (within[0].low, within[0].high) if within else (None, None)
    low, high = (
        edge if end is None else end
        for end, edge in zip(ends, data.edges[:: len(data.edges) - 1], strict=True)
    )
    if not all(isinstance(each, int) for each in (low, high, *data.edges)):
        raise declined()
    if not data.edges[0] <= low < high <= data.edges[-1] < data.edges[0] + 5000:
        raise declined()
    plan.then(
        "frequency_from_a_histogram", edges=data.edges, heights=data.counts, low=low, high=high
    )
    _skip_the_labels(passage)
    said = f"{data.said('frequency densities')} Estimate how many lie from {low} to {high}."
    passage.unit = ""
    return passage.problem(plan, said, "histograms")


def _unknown_value(passage: Passage, plan: Plan, run: list[int]) -> Formulaic:
    """The mean of 4, 7, x and 12 is 9."""
    items = [passage.tokens[at] for at in run]
    passage.pass_over(range(run[0], run[-1] + 1))
    means = passage.take("mean|average ... <value>")
    passage.use(at for at in passage.free(kinds="number") if passage.tokens[at].value == len(run))
    goals = passage.free(passage.asked, "letter")
    if len(means) != 1 or len(goals) != 1:
        raise declined()
    passage.use(goals)
    relations, letter = Relations(shows_formulas=False), passage.tokens[goals[0]].text
    sizes = [str(Fraction(one.value)) if one.kind == "number" else one.text for one in items]
    total = " + ".join(f"({size})" for size in sizes)
    mean = {"mean": means[0]["value"].value}
    relations.add(
        "The mean is the total over the number of values", f"({total})/{len(run)} = mean", mean
    )
    relations.letters.append(letter)
    relations.signed.add(letter)
    relations.find(letter, plan)
    said = f"The mean of ${', '.join(sizes)}$ is ${written(mean['mean']).latex}$. Find ${letter}$."
    return passage.problem(plan, said, "averages and spread", unit=unit_of(items))
