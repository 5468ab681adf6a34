"""Reads a question about how many ways there are to choose or to arrange."""

import re
from collections import Counter

from solver.notation import tree
from solver.stories.everyday.problems import Puzzle
from solver.stories.everyday.question import Form, Question, not_this_kind, refusal
from solver.stories.everyday.readers.things import Tale, counted_things, words
from solver.stories.everyday.tokens import Token

_WAYS = tree.Symbol("n")
_MOST_THINGS = 100
_PLACES = 3  # first, second and third
_WORD = re.compile("[A-Z]{3,}")
_GUESS = "I took it that nothing is chosen twice, and that there is no other condition."


def read_counting(question: Question) -> Puzzle:
    tale = Tale.of(question)
    if not (used := tale.asks("ways")) or question.form != Form():
        raise not_this_kind()
    is_supposed = "if" in tale.stems(range(tale.asking.start, len(tale.tokens)))
    if tale.said("condition") or tale.said("in_groups") or is_supposed:
        raise refusal("I can't count the ways when there is a condition.")
    amounts = question.amounts.values()
    if any(one.kind != "plain" or one.value not in range(1, _MOST_THINGS + 1) for one in amounts):
        raise not_this_kind()
    used |= set(question.amounts)
    used |= set().union(*map(tale.said, ("choosing", "ordering", "places", "distinct")))
    used |= {at for place in question.amounts for at in tale.noun(place + 1)}
    reason, count = _count(tale)
    used |= {at for at, token in enumerate(tale.tokens) if _is_spelt_out(token)}
    used |= tale.question.where(*words("collections"))
    question.require_told(at for at in tale.asking if at not in used)
    question.account(used)
    return Puzzle(
        ((_WAYS, "the number of ways"),),
        ((reason, tree.Relation(_WAYS, count)),),
        (_WAYS,),
        guesses=(f"{reason}. {_GUESS}",),
    )


def _count(tale: Tale) -> tuple[str, tree.Node]:
    sizes = sorted(int(amount.value) for amount in tale.question.amounts.values())
    spelt = [token.text for token in tale.tokens if _is_spelt_out(token)]
    ordered, chosen = tale.said("ordering"), tale.said("choosing")
    if len(spelt) == 1 and ordered and not sizes:
        repeats = [count for count in Counter(spelt[0]).values() if count > 1]
        return "Swapping equal letters changes nothing", _over_factorials(len(spelt[0]), repeats)
    if tale.said("places") and len(sizes) == 1 and sizes[0] >= _PLACES:
        return "The order matters", _over_factorials(sizes[0], [sizes[0] - _PLACES])
    if len(sizes) == 1 and ordered and not chosen:
        return "Each place has one choice fewer than the last", _over_factorials(sizes[0], [])
    is_from_one_group = len(sizes) == 2 and not tale.question.find("and|or @")
    if is_from_one_group and (ordered or chosen):
        few, many = sizes
        _require_one_pool(tale, many)
        if ordered:
            return "The order matters", _over_factorials(many, [many - few])
        return "The order does not matter", _over_factorials(many, [few, many - few])
    is_a_menu = not is_from_one_group and max(tale.question.amounts, default=0) < tale.asking.start
    kinds = {thing.of for thing in counted_things(tale)}
    named = kinds & tale.stems(tale.asking)
    if len(kinds) == len(sizes) > 1 and not ordered and is_a_menu and named in (set(), kinds):
        return "One of each is chosen, so multiply", tree.multiply(*map(tree.integer, sizes))
    raise refusal("I can't tell what is being chosen, or whether the order matters.")


def _require_one_pool(tale: Tale, size: int) -> None:
    """The few are taken from the many, and are the same kind of thing."""
    pools = {tale.question.amounts[at].value for at in tale.said("pool") & {*tale.question.amounts}}
    nouns = [tale.noun(place + 1) for place in tale.question.amounts]
    kinds = {
        frozenset(tale.stems(noun)) for noun in nouns if tale.stems(noun) - words("collections")
    }
    if pools - {size} or len(kinds) > 1:
        raise refusal("I can't tell that those are chosen from that group.")


def _is_spelt_out(token: Token) -> bool:
    return bool(_WORD.fullmatch(token.text))


def _over_factorials(size: int, repeats: list[int]) -> tree.Node:
    top, *bottom = (tree.Factorial(tree.integer(count)) for count in (size, *repeats))
    return tree.Quotient(top, tree.multiply(*bottom)) if bottom else top
