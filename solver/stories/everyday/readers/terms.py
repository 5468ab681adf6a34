"""Finds the arithmetic of a story. Labels decide what is multiplied, and verbs what is added.

Six boxes and 24 pens for each box make a number of pens in just one way. A story is read only if
its numbers make what is asked for in just one way.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, groupby, product
from math import prod

from solver.errors import Unsolved
from solver.stories.everyday.belonging.moments import tense
from solver.stories.everyday.belonging.scene import parsed
from solver.stories.everyday.question import GRAMMAR, not_this_kind, refusal
from solver.stories.everyday.readers.sums import Sum, Wanted, letter
from solver.stories.everyday.readers.things import EACH, MONEY, Counted, Tale, content, words
from solver.stories.everyday.words import lemma
from solver.stories.grammar.things import Thing

_Factor = tuple[Counted, ...]  # alike, and added up


@dataclass(frozen=True)
class _Term:
    above: tuple[_Factor, ...]
    below: tuple[_Factor, ...]

    @property
    def things(self) -> list[Counted]:
        found = (thing for factor in (*self.above, *self.below) for thing in factor)
        return sorted(found, key=lambda thing: thing.place)

    @property
    def place(self) -> int:
        return self.things[0].place

    @property
    def size(self) -> float:
        top, bottom = (
            prod(sum(thing.amount.value for thing in factor) for factor in side)
            for side in (self.above, self.below)
        )
        return top / (bottom or 1)

    def makes(self, wanted: Wanted) -> bool:
        powers = Counter({wanted.of: -1})
        powers[wanted.per] += 1
        for side, power in ((self.above, 1), (self.below, -1)):
            for first, *_ in side:
                powers[first.of] += power
                powers[first.per] -= power
        return not any(power for label, power in powers.items() if label)

    def written(self, tale: Tale) -> str:
        top, bottom = (
            " ".join(f"({' + '.join(letter(tale, one) for one in factor)})" for factor in side)
            for side in (self.above, self.below)
        )
        return f"{top}/{bottom}" if bottom else top


def arithmetic(tale: Tale, things: list[Counted], wanted: Wanted) -> Sum:
    ways = list(_ways([(thing,) for thing in things], wanted))
    if ways[1:]:  # each rate goes with the amount that stands beside it
        ways = [way for way in ways if [one for term in way for one in term.things] == things]
    elif not ways:
        ways = [way for way in _ways(_alike(tale, things), wanted) if len(way) == 1]
    if len(ways) != 1:
        raise not_this_kind()
    terms = ways[0]
    if terms[1:] and (
        found := _difference(tale, terms, wanted) or _other_part(tale, terms, wanted)
    ):
        return found
    _require_all_asked_about(tale, terms, wanted)
    _require_time_on_the_task(tale, terms)
    if terms[1:]:
        return _balance(tale, terms, wanted) or _total(tale, terms, wanted)
    used = tale.said("total")
    if terms[0].below:
        used = used.union(*map(tale.said, ("sharing", "at_most", "at_least")))
        return Sum("Equal shares mean dividing", terms[0].written(tale), used)
    return Sum("Equal groups mean multiplying", terms[0].written(tale), used)


def _ways(factors: Sequence[_Factor], wanted: Wanted) -> Iterator[list[_Term]]:
    """Each way to share out the factors among products that all have the wanted label."""
    if not factors:
        yield []
        return
    first, *rest = factors
    for others in (some for size in range(len(factors)) for some in combinations(rest, size)):
        chosen = (first, *others)
        if len({(one.of, one.per) for one, *_ in chosen}) < len(chosen):
            continue
        for sides in product((True, False), repeat=len(chosen)):
            above = tuple(
                factor for factor, is_above in zip(chosen, sides, strict=True) if is_above
            )
            term = _Term(above, tuple(factor for factor in chosen if factor not in above))
            if above and term.makes(wanted):
                remaining = [factor for factor in rest if factor not in others]
                yield from ([term, *way] for way in _ways(remaining, wanted))


def _alike(tale: Tale, things: list[Counted]) -> list[_Factor]:
    """Neighbours with one label, one sentence and one verb, to be added before anything else."""

    def likeness(thing: Counted) -> object:
        effect = tale.effect(thing.place, thing.of == MONEY)
        return thing.of, thing.per, tale.question.sentence(thing.place), effect

    groups = [tuple(group) for _, group in groupby(things, likeness)]
    return [] if tale.said("partitive") else groups


def _signed(tale: Tale, plus: list[_Term], minus: list[_Term]) -> str:
    added = " + ".join(term.written(tale) for term in plus)
    return " - ".join([added, *(term.written(tale) for term in minus)])


def _effects(tale: Tale, terms: list[_Term], wanted: Wanted) -> list[str]:
    return [tale.effect(term.place, wanted.of == MONEY) for term in terms]


def _unclear() -> Unsolved:
    return refusal("I can't tell what is added and what is taken away.")


def _difference(tale: Tale, terms: list[_Term], wanted: Wanted) -> Sum | None:
    if not (cue := tale.asks("difference")):
        return None
    plus = [max(terms, key=lambda term: term.size)]
    if tale.asks("shortfall") and wanted.of == MONEY and terms[2:]:
        effects = _effects(tale, terms, wanted)
        plus = [term for term, effect in zip(terms, effects, strict=True) if effect == "loss"]
    elif terms[2:] and not tale.asks("shortfall"):
        plus = []
    than = {at for at in tale.asking if tale.tokens[at].stem == "than"}
    compared = content(tale, range(min(than) + 1, tale.asking.stop)) if than else set()
    if not plus or plus == terms or compared - content(tale, range(tale.asking.start)):
        raise refusal("I can't tell which amounts to compare.")
    if than and not terms[2:] and tale.asks("more"):
        own, other = (
            content(tale, tale.clause(t.place)) for t in sorted(terms, key=lambda t: -t.size)
        )
        if compared & (own - other) and not compared & (other - own):
            raise refusal("It is the other way round: that one is the smaller.")
    used = cue | than | {at for at in tale.asking if not tale.question.is_decisive(at)}
    used |= {at for at in tale.asking if wanted.per and tale.tokens[at].stem in EACH}
    formula = _signed(tale, plus, [term for term in terms if term not in plus])
    return Sum("Subtract to find the difference", formula, used | tale.said("total"))


def _other_part(tale: Tale, terms: list[_Term], wanted: Wanted) -> Sum | None:
    """The largest amount is called a total, and the question is about a part that is not given."""
    whole, *parts = sorted(terms, key=lambda term: -term.size)
    clauses = [tale.clause(part.place) for part in parts]
    asked = content(tale, tale.asking) - {wanted.of} - set(tale.names(range(2)))
    is_new = asked - {word for clause in clauses for word in content(tale, clause)}
    cue = tale.said("total", tale.clause(whole.place))
    if not cue or not is_new or tale.asks("total") or tale.clause(whole.place) in clauses:
        return None
    formula = _signed(tale, [whole], parts)
    return Sum("Take the known parts from the whole", formula, cue | tale.asks("left"))


def _balance(tale: Tale, terms: list[_Term], wanted: Wanted) -> Sum | None:
    """What there is after gains and losses."""
    effects, cue = _effects(tale, terms, wanted), tale.asks("left")
    asks_level = tale.asks("level") or tale.asked_effect(wanted.of == MONEY) == "have"
    if not cue and not (asks_level and effects.count("have") == 1):
        return None
    is_intended = any(tale.said("intended", tale.clause(term.place)) for term in terms)
    is_past = not cue and "did" in tale.stems(tale.asking)
    if is_past or (is_intended and not tale.asks("intended")):
        raise refusal("I can't tell whether the question is about before or after that happens.")
    if not effects[0] and "have" not in effects:
        effects[0] = "have"
    if "" in effects or effects.count("have") > 1 or set(effects) == {"loss"}:
        raise _unclear()
    minus = [term for term, effect in zip(terms, effects, strict=True) if effect == "loss"]
    _require_one_run_of_events(tale, terms, effects)
    is_all_gain = not minus and not tale.asks("having") and not tale.asks("level")
    if is_all_gain or (effects[-1] == "have" and "loss" in effects):  # "how many did he start with"
        raise _unclear()
    formula = _signed(tale, [term for term in terms if term not in minus], minus)
    return Sum("Add what is gained and subtract what is lost", formula, cue | tale.asks("total"))


def _require_one_run_of_events(tale: Tale, terms: list[_Term], effects: list[str]) -> None:
    """Each gain or loss must have its amount, be a real one, and follow what there was."""
    story = parsed(tale.question)
    holders = {one for term in terms for one in story.clause(term.place).subjects}
    if len({one for one in holders if not _is_what_is_counted(one, terms)}) > 1:
        raise refusal("Those amounts belong to different people or things.")
    told = {at for term in terms for thing in term.things for at in tale.clause(thing.place)}
    others = (at for at in range(terms[0].place, tale.asking.start) if at not in told)
    is_untold = any(tale.verb(at) in ("gain", "loss") for at in others)
    is_bought = "buy" in map(tale.verb, range(len(tale.tokens)))
    is_only_a_price = tale.said("pricing") and not is_bought
    is_kept = tale.said("using_up") and not tale.asks("still_to_do")
    is_a_level = any(tale.tokens[term.place - 1].stem == "to" for term in terms[1:])
    first, *later = (tense(tale.question, term.place) for term in terms)
    is_over = effects[0] == "have" and first == "present" and "past" in later
    is_reversed = is_over or tale.said("afterwards", tale.clause(terms[0].place))
    if is_untold or is_only_a_price or is_kept or is_a_level or is_reversed:
        raise _unclear()


def _is_what_is_counted(subject: Thing, terms: list[_Term]) -> bool:
    return any(thing.place + 1 in subject.heads for term in terms for thing in term.things)


def _total(tale: Tale, terms: list[_Term], wanted: Wanted) -> Sum:
    effects, asked = _effects(tale, terms, wanted), tale.asked_effect(wanted.of == MONEY)
    moves = {*effects, asked} & {"gain", "loss"}
    is_a_balance = "have" in effects and (moves == {"loss"} or asked in moves)
    is_kept = asked == "have" and "loss" in moves and wanted.of != MONEY
    is_the_whole = effects[0] == "have" and not terms[0].things[0].details
    is_a_subset = is_the_whole and ("" in effects or _is_about_some(tale, terms))
    if len(moves) > 1 or is_a_subset or is_a_balance or is_kept or tale.said("not_a_sum"):
        raise _unclear()
    opening = tale.question.sentence(terms[0].place).start
    is_a_part = tale.tokens[opening].stem == "of"  # "Of 30 pupils, 18 ..."
    if is_a_part or _asks_for_an_overlap(tale, terms):
        raise refusal("Some may be counted twice, so I can't just add these up.")
    cue = tale.asks("total") | (tale.said("added_fee") if wanted.of == MONEY else set())
    if not cue and not _repeats_the_verb(tale, terms):
        raise not_this_kind()
    return Sum("Add to find the total", _signed(tale, terms, []), cue)


def _asks_for_an_overlap(tale: Tale, terms: list[_Term]) -> bool:
    """ "How many are in both boxes?" adds two amounts, but "how many like both?" does not."""
    both = {at for at in tale.asking if tale.tokens[at].stem == "both"}
    is_a_count = bool(both and tale.question.find("how many"))
    is_of_the_two = both <= tale.asks("both_together") and not tale.question.find("do both ?")
    return is_a_count and (len(terms) > 2 or not is_of_the_two)


def _is_about_some(tale: Tale, terms: list[_Term]) -> bool:
    """ "Nina has 14 stamps. 9 stamps are old" speaks of 14 in all."""
    opens = [term.place == tale.question.sentence(term.place).start for term in terms]
    return any(opens[1:]) and not opens[0]


def _repeats_the_verb(tale: Tale, terms: list[_Term]) -> bool:
    """ "How many did she plant?" asks for a total if all the amounts were planted."""
    verb, first = tale.tokens[tale.asking.stop - 1].stem, terms[0].place
    if verb in ("spend", "pay") and all(tale.effect(t.place, True) == "loss" for t in terms):
        return True
    listed = all(tale.is_listed(term.place) for term in terms[1:])
    return listed and verb in tale.stems(range(tale.clause(first).start, first))


def _require_time_on_the_task(tale: Tale, terms: list[_Term]) -> None:
    """Pay for each hour mounts up over hours of work, and not over hours of sleep."""
    for thing in (thing for term in terms for thing in term.things if term.things[1:]):
        if thing.amount.kind == "time" and not thing.per:
            clause = tale.clause(thing.place)
            others = {lemma(t.text) for at, t in enumerate(tale.tokens) if at not in clause}
            own = [tale.tokens[at] for at in range(clause.start, thing.place)]
            new = {t.stem for t in own if not t.amount and lemma(t.text) not in others}
            is_foreign = clause.start not in tale.asking and new - GRAMMAR - words("spending_time")
            if is_foreign and any(one.per for one in terms[0].things):
                raise refusal("I can't tell that the rate applies during that time.")


def _require_all_asked_about(tale: Tale, terms: list[_Term], wanted: Wanted) -> None:
    """A question about Tom, or about red pens, is not about every amount in the story."""
    things = [thing for term in terms for thing in term.things]
    told = [clause for clause in tale.clauses if clause.start not in tale.asking]
    subjects = {name for clause in told for name in tale.subject(clause)}
    named = set(tale.names(range(tale.asking.start)))
    is_a_sum = terms[1:] and not tale.asks("left")
    people = (named if is_a_sum else named - words("dates")) | words("relatives")
    subjects = subjects or (named if len(named) == 1 else set())
    asked = content(tale, tale.asking) - {wanted.of}
    is_about_some = asked & people and ((terms[1:] and not asked & subjects) or subjects - asked)
    alike = [thing for thing in things if thing.of == wanted.of]
    described = [bool(asked & thing.details) for thing in alike]
    if is_about_some or (any(described) and not all(described)):
        raise refusal("I can't tell which of the amounts the question is about.")
    if terms[1:] and tale.said("partitive") and not tale.asks("left"):
        raise refusal("I can't tell whether one amount is part of another.")
