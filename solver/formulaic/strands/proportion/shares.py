"""Amounts in a ratio. Any one of a share, the total or a difference gives all the rest."""

import re
from dataclasses import dataclass

from solver.formulaic.deducing import Relations
from solver.formulaic.passage import Passage
from solver.formulaic.problems import Formulaic, Plan
from solver.formulaic.reading import declined, lexicon, stems
from solver.formulaic.working import CURRENCIES
from solver.topics.school.numbers import Number, joined

CUES = r"ratio.*:|:.*ratio"

_TOTAL = "perimeter total altogether all together sum share divide split combined"
_MORE, _FEWER = "more older longer taller heavier greater larger", "less fewer younger shorter"
_LARGEST = "larger largest bigger biggest greater greatest longer longest most older eldest oldest"
_SMALLEST = "smaller smallest shorter shortest least younger youngest"
_GROUPS = stems("people student pupil children member animal mixture")
_LINKS = stems("to and , :")


@dataclass
class _Shares:
    passage: Passage
    parts: list[Number]
    names: list[str]  # the stem that tells each party, or none at all
    relations: Relations

    def parties(self, places: range) -> list[int]:
        said = [self.passage.stem(at) for at in places]
        return list(dict.fromkeys(self.names.index(word) for word in said if word in self.names))

    def quantity(self, places: range, *, is_asked: bool) -> str:
        """What a clause speaks of: a share, the total, or the difference of two shares."""
        passage, parties = self.passage, self.parties(places)
        extremes = [(max, passage.claim(_LARGEST, places)), (min, passage.claim(_SMALLEST, places))]
        if not parties and not passage.where("than", places):
            found = sorted((at, pick) for pick, said in extremes for at in said[:1])
            parties = [self.parts.index(pick(self.parts)) for _, pick in found]
        if passage.claim("difference than", places):
            return self._difference(places, parties or ([0, 1] if len(self.parts) == 2 else []))
        if len(parties) == 1 and not passage.where("total altogether together", places):
            return f"s_{parties[0] + 1}"
        if 0 < len(parties) < len(self.parts):
            raise declined()
        is_said = passage.claim(_TOTAL, places)
        is_everyone = passage.where("there people student pupil animal member", places)
        if is_asked and not is_said and not (is_everyone and self.names):
            raise declined("I can't tell whose share you want.")
        return "T"

    def _difference(self, places: range, parties: list[int]) -> str:
        passage = self.passage
        if len(parties) != 2:
            raise declined()
        passage.claim("between", places)
        more, fewer = passage.claim(_MORE, places), passage.claim(_FEWER, places)
        if not (more or fewer) or not self.parties(places):
            parties.sort(key=lambda at: -self.parts[at])
        elif fewer:
            parties.reverse()
        one, other = (f"s_{at + 1}" for at in parties)
        name = f"D_{parties[0] + 1}{parties[1] + 1}"
        self.relations.symbols[name] = f"s_{parties[0] + 1} - s_{parties[1] + 1}"
        self.relations.words[name] = "the difference"
        self.relations.add("Subtract one share from the other", f"{name} = {one} - {other}")
        return name


def read(question: str) -> Formulaic:
    passage, plan = Passage(question, lexicon("proportion/shares")), Plan()
    ratios = passage.free(kinds="ratio")
    if not ratios or not passage.claim("ratio"):
        raise declined()
    ratio = passage.tokens[ratios[0]]
    if any(item.kind != "number" or item.unit or item.value <= 0 for item in ratio.items):
        raise declined()
    passage.use(ratios[:1])
    relations = Relations(shows_formulas=False)
    shares = _Shares(passage, ratio.value, _names(passage, ratios[0]), relations)
    passage.use(at for at in passage.free() if passage.stem(at) in shares.names)
    passage.use(
        at
        for at in passage.free(kinds="number")
        if passage.tokens[at].text.isalpha() and passage.tokens[at].value == len(shares.parts)
    )
    if {*shares.names} & stems(f"{_TOTAL} whole everyone"):
        raise declined("One part of that ratio is the whole.")
    _state(shares)
    title = f"Shares in the ratio ${joined(shares.parts, ' : ').latex}$"
    amounts = passage.free(kinds="number")
    if not amounts:
        return _as_a_fraction(shares, plan, title)
    if amounts[1:]:
        raise declined()
    amount = passage.tokens[amounts[0]]
    passage.use(amounts)
    given, asked = _clauses(passage, amounts[0], ratios[0])
    if ratios[1:]:
        title += _moved(shares, ratios, amounts[0])
    else:
        relations.give(shares.quantity(given, is_asked=False), amount.value)
    goal = shares.quantity(asked, is_asked=True)
    passage.take("how many|much")
    _require_the_same_things(shares, ratios[0], amounts[0], given, asked)
    passage.claim("between", range(ratios[0] + 4))
    value = relations.find(goal, plan)
    if value % 1 and not amount.unit and passage.where("many", asked) and not passage.unit:
        raise declined("These values give no whole number.")
    return passage.problem(plan, f"{title}. {relations.told(goal)}", "ratio", unit=amount.unit)


def _require_the_same_things(shares: _Shares, ratio: int, amount: int, *clauses: range) -> None:
    """The amount and the goal may speak only of what the ratio is said to be of."""
    passage = shares.passage
    own = [at for at in passage.sentence(ratio) if not any(at in each for each in clauses)]
    told = {passage.stem(at) for at in own}
    counted = passage.stem(amount + 1)
    is_general = counted in _GROUPS or passage.where("total altogether", passage.sentence(amount))
    told |= _GROUPS | ({counted} if is_general or amount in passage.sentence(ratio) else set())
    words = [
        {passage.stem(at) for at in passage.content(each)} & told - _GROUPS for each in clauses
    ]
    if all(words) and not words[0] & words[1] and len(told - _GROUPS - {counted}) > 1:
        raise declined()
    for at in (at for clause in clauses for at in passage.content(clause)):
        is_a_user = passage.tokens[at].text.istitle() and passage.stem(at + 1) in stems(
            "use make need"
        )
        if passage.stem(at) not in told and not is_a_user:
            raise declined(f"The ratio says nothing about “{passage.tokens[at].text}”.")
    is_money = passage.tokens[amount].unit in CURRENCIES
    names = [at for at in passage.content(own) if passage.tokens[at].text.istitle() and at > 0]
    if (is_money and passage.where("many", passage.asked) and not passage.unit) or (
        names and passage.where("share split", own)
    ):
        raise declined()
    if passage.where("money") and not is_money:
        raise declined()
    is_moved = sum(token.kind == "ratio" for token in passage.tokens) > 1
    if passage.where("give gave") and not is_moved:
        raise declined()
    if re.search(r"much (?:\w+er) is|\bby how|much does \w+ need", passage.text, re.IGNORECASE):
        raise declined()
    passage.guesses.append("I took the parts of the ratio to be in the order of the names.")


def _state(shares: _Shares) -> None:
    relations = shares.relations
    relations.words |= {"T": "the total", "x": "one part"}
    relations.letters.append("x")
    for at, part in enumerate(shares.parts, start=1):
        whose = "share"
        if shares.names:
            place = shares.passage.where_stem(shares.names[at - 1])[0]
            whose = f"share of “{shares.passage.tokens[place].text}”"
        relations.words[f"s_{at}"] = f"the {whose}"
        relations.add(
            f"With $x$ for one part, the {whose} is {part} of them", f"s_{at} = p x", {"p": part}
        )
    relations.add(
        "The shares add up to the total",
        f"T = {' + '.join(f's_{at + 1}' for at in range(len(shares.parts)))}",
    )


def _names(passage: Passage, ratio: int) -> list[str]:
    """The run of as many names as the ratio has parts, as in "Al, Bo and Cy" or "boys to girls"."""
    size = len(passage.tokens[ratio].items)
    runs: list[list[list[int]]] = [[]]
    places = [
        at
        for at in passage.content(range(len(passage.tokens)))
        if passage.stem(at) not in stems("number amount")
    ]
    for at in places:
        between = {passage.stem(p) for p in range(runs[-1][-1][-1] + 1, at)} if runs[-1] else {"."}
        if not between:
            runs[-1][-1].append(at)
        elif between & _LINKS and between <= _LINKS | stems("the number of amount"):
            runs[-1].append([at])
        else:
            runs.append([[at]])
    fitting = [
        run[-size:]
        for run in runs
        if len(run) == size
        or (len(run) == size + 1 and passage.where("in at", range(run[0][0] - 2, run[0][0])))
    ]
    near = [run for run in fitting if run[0][0] in passage.sentence(ratio)] or [
        run for run in fitting if run[0][0] < ratio
    ]
    if not near:
        return []
    run = min(near, key=lambda run: (passage.stem(run[0][-1] + 1) != "to", abs(run[0][0] - ratio)))
    words = [[passage.stem(at) for at in item] for item in run]
    said = [passage.stem(at) for at in passage.sentence(ratio)]
    if any(said.count(item[-1]) > 1 for item in words) and words[0][-1] != words[1][-1]:
        order = [word for word in said if any(word == item[-1] for item in words)]
        if order[:size] != order[size : 2 * size] and len(order) >= 2 * size:
            raise declined("I can't tell which part of the ratio is whose.")
    if run[0][0] not in passage.sentence(ratio) and {item[0] for item in words} <= set(said):
        raise declined("I can't tell which part of the ratio is whose.")
    if len(words[0]) > 1 and words[0][-1] == words[1][-1]:  # "red paint to white paint"
        return [item[-2] for item in words if item[1:]]
    if len(words[0]) > 1 and words[0][-2] == words[1][0]:  # "bag A and bag B"
        return [item[-1] for item in words]
    return [words[0][-1], *(item[0] for item in words[1:])]


def _clauses(passage: Passage, amount: int, ratio: int) -> tuple[range, range]:
    """Those of the amount and of the goal, which may be one sentence."""
    asked = passage.asked
    if amount in asked:
        cuts = passage.where("with for to in when from", range(asked.start, amount))
        if not cuts:
            raise declined()
        return range(cuts[-1], asked.stop), range(asked.start, cuts[-1])
    sentence = passage.sentence(amount)
    if ratio not in sentence:
        return range(
            sentence.start,
            asked.start if asked.start > amount and asked.start in sentence else sentence.stop,
        ), asked
    is_shared = passage.where("share divide split cut", sentence) and amount < ratio
    if is_shared and not passage.where("than", sentence):
        passage.claim(_TOTAL, range(sentence.start, ratio))
        return range(0), asked
    clause = passage.clause(amount)
    if amount > ratio:
        return range(
            max(ratio + 1, clause.start),
            min(clause.stop, asked.start if asked.start > amount else clause.stop),
        ), asked
    return range(clause.start, min(clause.stop, amount + 3, ratio)), asked


def _as_a_fraction(shares: _Shares, plan: Plan, title: str) -> Formulaic:
    passage, relations = shares.passage, shares.relations
    asked = passage.asked
    parties = shares.parties(asked)
    words = passage.claim("fraction percentage percent", asked)
    if len(parties) != 1 or len(words) != 1 or passage.stem(words[0] + 2) in shares.names:
        raise declined()
    passage.claim("total all whole", asked)
    is_percent = passage.stem(words[0]) != "fraction"
    relations.laws.clear()
    parts = {f"p_{at}": part for at, part in enumerate(shares.parts)}
    relations.add("Add the parts", f"T = {' + '.join(parts)}", parts)
    law = f"F = p_{parties[0]}/T" + " * 100" * is_percent
    relations.add("Write its parts over all the parts", law, parts)
    relations.find("F", plan)
    how = "percentage" if is_percent else "fraction"
    said = f"{title}. Find share {parties[0] + 1} as a {how} of the total."
    return passage.problem(
        plan, said, "ratio", unit="%" * is_percent, form="number" if is_percent else "fraction"
    )


def _moved(shares: _Shares, ratios: list[int], amount: int) -> str:
    """One gives some to the other, and the ratio changes. What is asked is from before."""
    passage, relations = shares.passage, shares.relations
    later, size = passage.tokens[ratios[1]].value, passage.tokens[amount].value
    parties = shares.parties(passage.between(amount, ". ,"))
    is_before = passage.claim("start first originally initially begin", passage.asked)
    if ratios[2:] or len(later) != 2 or len(shares.parts) != 2 or None in later or not is_before:
        raise declined()
    if (
        len(parties) != 2
        or not passage.where("give gave", passage.clause(amount))
        or passage.where("given", passage.clause(amount))
    ):
        raise declined()
    passage.use(ratios)
    passage.claim("after new now")
    signs = ("-", "+") if parties[0] == 0 else ("+", "-")
    law = f"b (s_1 {signs[0]} n) = a (s_2 {signs[1]} n)"
    relations.add(
        "Write the new ratio, and cross-multiply", law, {"a": later[0], "b": later[1], "n": size}
    )
    return f", and {later[0]} : {later[1]} once {size} moves from share {parties[0] + 1}"
