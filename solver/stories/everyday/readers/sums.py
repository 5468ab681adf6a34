"""Sums that labels alone cannot find: a share, a mean, and a fixed charge plus a rate."""

from dataclasses import dataclass

from solver.errors import Mismatch
from solver.stories.everyday.question import GRAMMAR, refusal
from solver.stories.everyday.readers.things import MONEY, Counted, Tale, content, label, words
from solver.stories.everyday.words import stem

_LETTERS = "abcdfghjkmnpqr"


@dataclass(frozen=True)
class Wanted:
    of: str
    per: str
    name: str
    used: set[int]


@dataclass(frozen=True)
class Sum:
    """`formula` has the letter of each thing, by `letter`."""

    reason: str
    formula: str
    used: set[int]
    gives: str = ""  # "percentage" or "fraction", which have no label


def letter(tale: Tale, thing: Counted) -> str:
    return _LETTERS[list(tale.question.amounts).index(thing.place)]


def known_sum(tale: Tale, things: list[Counted], wanted: Wanted) -> Sum | None:
    return (
        _share(tale, things)
        or _mean(tale, things)
        or _portion(tale, things)
        or _charges(tale, things, wanted)
    )


def _share(tale: Tale, things: list[Counted]) -> Sum | None:
    """One amount as a percentage or a fraction of all of them."""
    gives = next((name for name in ("percentage", "fraction") if tale.asks(name)), "")
    if not gives or any(thing.per or thing.amount.kind == "percent" for thing in things):
        return None
    used, asked = tale.said(gives) | tale.said("total"), content(tale, tale.asking)
    reason = "Compare the part with the whole"
    if len(things) == 2 and tale.said("partitive"):
        part, whole = sorted(things, key=lambda thing: thing.amount.value)
        # What is asked about must be what is said of the part, and of nothing else.
        described = content(tale, tale.clause(part.place))
        asked = content(tale, set(tale.asking) - used) - {whole.of}
        if asked and asked <= described:
            formula = f"{letter(tale, part)}/{letter(tale, whole)}"
            return Sum(reason, formula, used | tale.said("partitive"), gives)
        return None
    kinds = [{thing.of, *thing.details} for thing in things]
    shared = set.intersection(*kinds)
    if len({thing.of for thing in things}) > 1 and any(thing.details for thing in things):
        return None
    parts = [thing for thing, kind in zip(things, kinds, strict=True) if (kind - shared) & asked]
    if len(parts) != 1 or not _is_a_list(tale, things) or not all(k - shared for k in kinds):
        return None
    whole_sum = " + ".join(letter(tale, thing) for thing in things)
    return Sum(reason, f"{letter(tale, parts[0])}/({whole_sum})", used, gives)


def _is_a_list(tale: Tale, things: list[Counted]) -> bool:
    """Whether each amount but the first opens its clause, in one sentence."""
    together = len({tale.question.sentence(thing.place) for thing in things}) == 1
    return together and all(tale.is_listed(t.place) for t in things[1:])


def _mean(tale: Tale, things: list[Counted]) -> Sum | None:
    alike = len({(thing.amount.unit, thing.amount.currency) for thing in things}) == 1
    if not (cue := tale.asks("mean")) or not alike or not _is_a_list(tale, things):
        return None
    if any(tale.tokens[at].text == "(" for at in tale.question.sentence(things[0].place)):
        raise refusal("A remark on one of the values may mean that it should be left out.")
    if len({tale.tokens[thing.place].text[0].isalpha() for thing in things}) > 1:
        raise refusal("A number in words may count the values, and not be one of them.")
    before = tale.tokens[min(cue) - 1]
    if min(cue) and before.stem not in GRAMMAR and not before.text.endswith(("'s", "s'")):
        raise refusal(f"I don't know what “{before.text}” makes of this average.")
    if things[0].amount.kind in ("speed", "percent"):
        raise refusal("An average of rates depends on how much each of them counts for.")
    formula = f"({' + '.join(letter(tale, thing) for thing in things)})/{len(things)}"
    return Sum("The mean is the total over the number of values", formula, cue)


def is_a_share(tale: Tale, thing: Counted) -> bool:
    is_small = thing.amount.kind == "plain" and thing.amount.value < 1
    followed = tale.question.is_about(thing.place, "# of")
    return (followed and is_small) or thing.amount.kind == "percent"


def _portion(tale: Tale, things: list[Counted]) -> Sum | None:
    """ "40% of them walk. How many walk?" The question must ask about those, or about the rest."""
    match sorted(things, key=lambda thing: not is_a_share(tale, thing)):
        case [share, whole] if is_a_share(tale, share) and not is_a_share(tale, whole):
            described = content(tale, tale.clause(share.place))
            rest = tale.asks("rest")
            named = {whole.of, *tale.names(tale.asking)}
            asked = content(tale, set(tale.asking) - rest) - named
            is_lost = tale.effect(share.place, whole.of == MONEY) == "loss"
            is_the_whole = whole.place < share.place or whole.place in tale.clause(share.place)
            if not tale.question.find("@ of") or not is_the_whole or asked - described:
                return None
            if _is_of_another_group(tale, share, whole):
                raise Mismatch("I can't tell that the share is of the ones that were counted.")
            formula = f"{letter(tale, share)} {letter(tale, whole)}"
            if rest and (asked or is_lost):
                return Sum(
                    "Take the part from the whole", f"{letter(tale, whole)} - {formula}", rest
                )
            if asked and not rest and tale.question.find("how many|much"):
                return Sum("The part is a share of the whole", formula, set())
    return None


def _is_of_another_group(tale: Tale, share: Counted, whole: Counted) -> bool:
    """ "30% of the teachers" is no share of 600 pupils."""
    start = share.place + 2
    while start < len(tale.tokens) and tale.tokens[start].stem in GRAMMAR - {"them", "."}:
        start += 1
    named = {label(tale.tokens[at]) for at in tale.noun(start)}
    is_a_count = whole.amount.kind == "plain" and whole.place < share.place
    return is_a_count and bool(named) and named.isdisjoint({whole.of, *words("general_nouns")})


def _charges(tale: Tale, things: list[Counted], wanted: Wanted) -> Sum | None:
    """A fixed charge plus a rate: how many make a given total, or make two plans cost the same."""
    asks_for_sales = tale.stems(tale.asking) & {stem("sale"), "sell"}
    on_sales = asks_for_sales and tale.question.find("% * sale", "% of all|total sale")
    per_one = [thing for thing in things if thing.per == wanted.of != ""]
    rates = [thing for thing in things if thing.amount.kind == "percent"] if on_sales else per_one
    fixed = [thing for thing in things if thing not in rates]
    is_money = all(t.of == MONEY or (t in rates and on_sales) for t in things)
    if not is_money or len(fixed) != 2 or len({t.per for t in fixed} - {""}) > 1:
        return None
    used = set().union(*map(tale.said, ("fee", "at_most", "at_least", "total")))
    used |= {at for at, token in enumerate(tale.tokens) if label(token) in {t.per for t in things}}
    if len(rates) == 1 and tale.said("fee"):
        fixed.sort(key=lambda thing: thing.amount.value)
        beside = [t for t in things if t.place in tale.question.sentence(rates[0].place)]
        if fixed[0] not in beside:
            return None
        fee, total = (letter(tale, thing) for thing in fixed)
        reason = "Take away the fixed charge, and divide by the rate"
        return Sum(reason, f"({total} - {fee})/{letter(tale, rates[0])}", used)
    in_pairs = (things[0] in rates) != (things[1] in rates)
    if len(rates) == 2 and in_pairs and (cue := tale.asks("break_even")):
        plans = sorted(zip(fixed, rates, strict=True), key=lambda plan: plan[0].amount.value)
        (low, steep), (high, gentle) = ([letter(tale, t) for t in plan] for plan in plans)
        reason = "The plans are level when the gap in the rates makes up the gap in the fixed parts"
        used |= cue | tale.question.where("than", stem("other"), "second")
        return Sum(reason, f"({high} - {low})/({steep} - {gentle})", used)
    return None
