"""Sorts the values of a change into those before it and those after."""

from collections.abc import Sequence
from itertools import combinations, permutations, product

from solver.stories.chemistry.parsing.story import EXTENSIVE, ChemistryStory, Fact
from solver.stories.chemistry.plan import Misfit, Plan

_STATES = ("before", "after")


def sort_states(facts: Sequence[Fact]) -> tuple[dict[Fact, str], bool]:
    """Each fact's state, and whether the words settled it.

    Each quantity must occur twice. Words such as "initial" count for most, then being in one
    clause, and last the order of the telling.
    """
    kinds = list(dict.fromkeys(fact.kind for fact in facts))
    pairs = [[fact for fact in facts if fact.kind == kind] for kind in kinds]
    if any(len(pair) != 2 for pair in pairs):
        raise Misfit("I need each quantity that changes both before and after.")
    readings = [
        {
            fact: _STATES[order ^ flip]
            for pair, flip in zip(pairs, flips, strict=True)
            for order, fact in enumerate(pair)
        }
        for flips in product((0, 1), repeat=len(pairs))
    ]
    best = max(readings, key=lambda states: (*_evidence(states), _in_order(states)))
    rivals = [
        r for r in readings if r not in (best, mirrored(best)) and _evidence(r) == _evidence(best)
    ]
    told_in_order = all(
        best[a] == "before" or best[b] == "after"
        for a, b in combinations(sorted((f for f in facts if f.measure), key=lambda f: f.place), 2)
        if not b.marks & {"before", "from"}
    )
    contradicted = any(set(_STATES) & fact.marks - {state} for fact, state in best.items())
    return best, not contradicted and (not rivals or told_in_order)


def mirrored(states: dict[Fact, str]) -> dict[Fact, str]:
    return {fact: _STATES[state == "before"] for fact, state in states.items()}


def _evidence(states: dict[Fact, str]) -> tuple[int, int, int]:
    named = sum(state in fact.marks for fact, state in states.items())
    together = sum(
        states[a] == states[b]
        for a, b in combinations(states, 2)
        if (a.clause == b.clause and a.measure if b.measure else a.place == b.place + 2)
    )
    headed = sum(("from" if state == "before" else "to") in f.marks for f, state in states.items())
    return named, together, headed


def _in_order(states: dict[Fact, str]) -> int:
    """What is told first is usually before, and what is asked is usually after."""
    told = sorted(states, key=lambda fact: (fact.measure is None, fact.place))
    return sum(rank for rank, fact in enumerate(told) if states[fact] == "after")


def put_change(plan: Plan, fact: Fact, *, falls: bool) -> None:
    """Places the size of a change: the 2 L of "reduced by 2 L", or the mass that has decayed."""
    plan.put(fact, "change")
    before, after, change = (plan.letter(fact.kind, state) for state in (*_STATES, "change"))
    plan.write("The size of the change", f"{after} = {before} {'-' if falls else '+'} {change}")


def require_the_direction(story: ChemistryStory, states: dict[Fact, str]) -> None:
    """Nothing is cooled to a higher temperature, or compressed to a larger volume."""
    for first, last in permutations((fact for fact in states if fact.measure), 2):
        if first.kind != last.kind or states[last] != "after" or "to" not in last.marks:
            continue
        verb = story.tokens[last.place - 2]
        way = "fall" if last.value > first.value else "rise"
        squeezes = verb.text.startswith("expand" if way == "rise" else ("compress", "squeez"))
        if verb.means(way) or (squeezes and last.kind == "volume"):
            raise Misfit("The values go the opposite way to the words. Check them.")


def require_no_change(story: ChemistryStory) -> None:
    """With one set of values, nothing unmeasured may happen, and a part is not the whole."""
    sizes = story.given(*EXTENSIVE)
    for clause in story.clauses:
        own = [fact for fact in story.facts if fact.place in clause.places]
        happens = clause.says("using") or any(
            token.means("add", "mix", "dilute") and token.text != "mixture"
            for token in clause.tokens
        )
        is_advice = not clause.start or clause.tokens[0].text == "use"
        if happens and not (own or is_advice):
            raise Misfit("Something is added or used, and I need to know how much.")
        if clause.says("dilute") and not any(fact.measure for fact in own):
            raise Misfit("I need to know how far it is diluted.")
        is_later = any(size.place < clause.start for size in sizes)
        is_drawn = clause.says("using") and (clause.says("from") or is_later)
        is_drawn = is_drawn or (clause.says("placing") and not clause.says("in", "to"))
        if any(fact in sizes for fact in own) and is_drawn:
            raise Misfit("I know how much was taken, but not how much there was.")
    for size in sizes[1:]:
        after = [token.text for token in story.tokens[size.place + 1 : size.place + 3]]
        if after in (["of", "it"], ["of", "this"]):
            raise Misfit("I know the size of a part, but not of the whole.")
    is_a_stock = any("from" in f.marks for f in story.given("concentration"))
    if is_a_stock and not story.of_kind("volume"):
        raise Misfit("I need to know how far it is diluted.")
    if "held" in story.unknown.marks and sizes and all("needed" in f.marks for f in sizes):
        raise Misfit("What is needed or used doesn't tell me how much there is.")
