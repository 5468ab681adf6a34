"""Things that next happen together, and temperatures that pass through zero."""

import re
from dataclasses import replace
from pathlib import Path

from solver.formulaic.reading import Found, declined
from solver.formulaic.tokens import Token
from solver.maths import numeric
from solver.notation import tree
from solver.notation.printer import inline
from solver.papers.number.clock import Together, minutes_of, unit_named
from solver.papers.number.comparing import Calculate
from solver.papers.sheet import Sheet, whole
from solver.topics.problem import Problem

_WORDS = Path(__file__).with_name("stories.toml")
_FALLS = "falls fell fallen drops decreases down colder lower"
_SHARED_UNIT = re.compile(r"([0-9]+)(?=(?:, [0-9]+)*,? and [0-9]+ (sec|min|hour|day|week))")


def read_together(question: str) -> Problem:
    sheet = Sheet(_SHARED_UNIT.sub(r"\1 \2s", question), _WORDS)
    phrases = sheet.facts()
    names = [said.name for said in phrases if said.name not in ("periods", "again")]
    spans = [token for said in phrases if said.name == "periods" for token in said.slots.values()]
    periods = [item for span in spans for item in span.items]  # "6 min and 8 min" is one token
    starts = sheet.rest("time")
    asks = [said for said in phrases if said.name in ("how_long", "when")]
    if "together" not in names or len(asks) != 1 or set(names) - {"together", asks[0].name}:
        raise declined()
    units = {period.unit for period in periods} | set(unit_named(asks[0]))
    if len(periods) < 2 or len(units) > 1 or starts[1:] or (asks[0].name == "when" and not starts):
        raise declined()
    sheet.settle()
    return Together(
        tuple(whole(period, 10**4) for period in periods),
        units.pop(),
        minutes_of(starts[0]) if asks[0].name == "when" else None,
        guesses=("I took it that they start together, and keep their own intervals.",),
    )


def read_temperatures(question: str) -> Problem:
    if len(re.findall("[0-9]+", question)) < 2 or len({*re.findall("° ?([CF])", question)}) != 1:
        raise declined()
    sheet = Sheet(re.sub(" ?° ?[CF]", "", question), _WORDS)
    phrases = [said for said in sheet.facts() if said.name not in ("again", "together")]
    sheet.rest("time")
    problem = _temperature(phrases, sheet.rest("number"), len(re.findall("°", question)))
    guess = "I took the temperatures and their changes to be given in order."
    sheet.settle()
    return replace(problem, guesses=(guess,))


def _temperature(phrases: list[Found], given: list[Token], signs: int) -> Problem:
    *changes, ask = phrases or [None]
    if not ask or any(said.name != "change" for said in changes) or signs < len(given):
        raise declined()
    match ask.name, [token.node for token in given]:
        case "by_how_much", [first, second] if not changes:
            low, high = sorted((first, second), key=numeric.evaluate)
            words = f"Find the degrees from {inline(low)} up to {inline(high)}."
            line = tree.Sum((high, tree.Negative(low)))
            return Calculate(words, "Take the lower temperature from the higher.", line)
        case "new", [start] if changes and given[0].start < changes[0]["size"].start:
            moves = (
                tree.Negative(s["size"].node) if s.says(_FALLS) else s["size"].node for s in changes
            )
            line = tree.Sum((start, *moves))
            return Calculate(
                f"Find the temperature {inline(line)}.",
                "Add each rise, and take away each fall.",
                line,
            )
    raise declined()
