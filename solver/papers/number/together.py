"""Reads a story of things that repeat, and next happen together."""

import re
from pathlib import Path

from solver.formulaic.accounting import settle
from solver.formulaic.reading import declined
from solver.papers.number.clock import Together, minutes_of, unit_named
from solver.papers.sheet import Sheet, whole
from solver.topics.problem import Problem

_WORDS = Path(__file__).with_name("together.toml")
_SHARED_UNIT = re.compile(r"([0-9]+)(?=(?:, [0-9]+)*,? and [0-9]+ (sec|min|hour|day|week))")


def read(question: str) -> Problem:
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
    settle(sheet)
    return Together(
        tuple(whole(period, 10**4) for period in periods),
        units.pop(),
        minutes_of(starts[0]) if asks[0].name == "when" else None,
        guesses=("I took it that they start together, and keep their own intervals.",),
    )
