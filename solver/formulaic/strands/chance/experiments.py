"""The probability of an event, by counting the outcomes of an experiment that fit it."""

import math
import re
from collections import Counter
from itertools import product

from solver.english.stems import stem
from solver.formulaic.passage import Passage
from solver.formulaic.problems import Formulaic, Plan
from solver.formulaic.reading import FILLERS, WEIGHTY, declined, lexicon, stems
from solver.formulaic.strands.chance import events, sources
from solver.formulaic.strands.chance.comparisons import (
    COMPARING,
    NEGATIONS,
    event_asked,
    expects_a_count,
    interval,
    plain_words,
)
from solver.formulaic.strands.chance.events import Event, Grammar, Item
from solver.formulaic.strands.chance.sources import Source
from solver.topics.school.functions.writing import listed

CUES = r"prob|chance|likel|expect|\bP ?\("

_PICKS = stems(
    "take took taken draw drew drawn pick choose chose chosen select pull remove grab deal"
)
_PASSIVE = re.compile(r"taken|drawn|chosen|dealt|eaten|(?:pick|select|pull|remov)ed")
_SILENT = _PICKS | stems(
    """get got obtain land show roll throw thrown toss flip spin spun score come came appear turn up
    number card letter colour color type kind flavour outcome result face he she they them i you we
    will would be being on in to by with when if from at out random randomly perfect either value
    dice die coin spinner time does do did as eat eaten dealt one's between having for"""
)
_THINGS = "card counter ball marble bead sweet disc ticket token"
_MOST_OUTCOMES = 5000


def read(question: str) -> Formulaic:
    passage, plan = Passage(question, lexicon("chance/experiments")), Plan()
    trials = _trials(passage)
    event = passage.asked if trials else event_asked(passage)
    draws, is_replaced, said = _experiment(passage, event)
    names = frozenset(name for source in draws for item in source.items for name in item.names)
    wanted, _, given = " ".join(_event_words(passage, event, names, len(draws))).partition("given")
    grammar = Grammar(names, len(draws), len(set(draws[0].items)))
    fits = grammar.event(wanted.split())
    if (
        all(item.count == 1 for item in draws[0].items)
        and not names & stems("ace vowel")
        and is_replaced
    ):
        _list_outcomes(plan, draws, fits, grammar.event(given.split()) if given else None)
    elif given:
        raise declined()
    else:
        _follow_paths(plan, _merged(draws[0], wanted.split()), len(draws), fits, is_replaced)
    if not plan.value and ("and" in wanted.split() or len(wanted.split()) > 1):
        raise declined("No outcome fits that event, as I read it.")
    happens = _in_english(wanted) + (f", given: {_in_english(given)}" if given else "")
    if not trials:
        said = f"{said} Find the probability of: {happens}."
        return passage.problem(plan, said, "probability", form="fraction")
    plan.then("expected_successes", chance=plan.value, trials=trials)
    said = f"{said} In {trials} trials, find the expected number of: {happens}."
    return passage.problem(plan, said, "probability")


def _trials(passage: Passage) -> int:
    """How many there are, if the question asks how often something is expected."""
    if passage.where("probability prob chance") or not expects_a_count(passage):
        return 0
    found = passage.take("<count> times|rolls|throws|tosses|flips|spins|trials")
    if len(found) != 1 or not passage.take("expect", "estimate [for]"):
        raise declined()
    passage.take("how many|often [times]", "number of [times]", "estimate", "frequency", "work out")
    passage.claim("find what calculate", passage.asked)
    return int(found[0]["count"].value)


def _experiment(passage: Passage, event: range) -> tuple[list[Source], bool, str]:
    """What each draw is from, whether each is as likely as before, and the two in words."""
    repeats = []
    for found in passage.peek("{repeats}"):
        if found.last not in event or found.says("tosses flips rolls throws spins"):
            passage.use(range(found.first, found.last + 1))
            in_a_word = 1 + found.says("twice") + 2 * found.says("thrice")
            repeats.append(found["count"].value if "count" in found else in_a_word)
    if repeats[1:] or set(repeats) - set(range(1, 13)):
        raise declined()
    if thrown := sources.thrown(passage, event):
        passage.take("together|simultaneously", "at same time", "each", "both {thrown}")
        draws = thrown * (repeats or [1])[0]
        alike = Counter(one.said for one in draws).items()
        said = listed([f"{one}, {n} times" if n > 1 else one for one, n in alike]).plain
        return draws, True, f"The outcome of {said}."
    is_kept, is_replaced = passage.take("{kept}"), passage.take("{replaced}")
    source = sources.pack(passage) or sources.letters(passage) or sources.numbered(passage)
    picks = (repeats or [_picks(passage, event, is_repeated=bool(is_kept or is_replaced))])[0]
    if source:  # "20 cards, numbered 1 to 20"
        size = sum(item.count for item in source.items)
        passage.use(
            at for at in passage.free(range(event.start)) if passage.tokens[at].value == size
        )
    source = source or sources.bag(passage, _without_the_bag(passage, event))
    _require_a_plain_pick(passage, event, source)
    if picks == 1:
        if passage.peek("they are") and any(passage.tokens[at].text == "are" for at in event):
            raise declined()
        if is_kept and not is_kept[0].says("eat eaten"):
            raise declined()
        return [source], True, f"One pick at random from {source.said}."
    if is_kept and is_replaced:
        raise declined()
    if not (is_kept or is_replaced):
        passage.guesses.append("I took it that nothing is put back.")
    how = "with" if is_replaced else "without"
    said = f"{picks} picks at random, {how} replacement, from {source.said}."
    return [source] * picks, bool(is_replaced), said


def _require_a_plain_pick(passage: Passage, event: range, source: Source) -> None:
    """Nothing more may be said of any kind, and what is picked must be one of those things."""
    names = {name for item in source.items for name in item.names}
    kinds = {passage.stem(at) for at in passage.where(_THINGS)}
    if len(kinds) > 1 and passage.where(_THINGS, event):
        raise declined()  # a red disc, from red balls and blue discs
    before = passage.content(range(event.start))
    if any(passage.stem(at) in names and passage.tokens[at].kind == "word" for at in before):
        raise declined()
    is_people = bool(names & stems("boy girl men women"))
    for at in before if is_people else ():
        is_picked = passage.stem(at + 1) == "is" and passage.stem(at + 2) in _PICKS
        if is_picked and passage.stem(at) not in stems("student pupil child person member name"):
            raise declined()


def _without_the_bag(passage: Passage, event: range) -> range:
    """In "a red from a bag of 3 red and 5 blue", the event ends at the bag."""
    bags = passage.where("bag box jar urn", event)
    return range(event.start, bags[0]) if bags else event


def _picks(passage: Passage, event: range, *, is_repeated: bool) -> int:
    before = range(event.start)
    verbs = [at for at in before if passage.stem(at) in _PICKS]
    passage.use(
        at - 1
        for at in verbs
        if at
        and passage.tokens[at - 1].text.istitle()
        and passage.tokens[at - 1].kind == "word"
        and not passage.is_weighty(at - 1)
    )
    counts = {at for verb in verbs + passage.where("eat", before) for at in _picked(passage, verb)}
    passage.use(counts)
    sizes = [passage.tokens[at].value for at in counts]
    passage.take("one after [the] other|another", "one by one", "one at time")
    later = passage.claim("another second again", passage.free(before))
    if max(sizes, default=1) > 1:
        if verbs[1:] or max(sizes) not in range(2, 6):
            raise declined()
        return int(max(sizes))
    if later:
        passage.claim("first", before)
        return 2 + bool(passage.claim("third", before))
    if verbs[1:]:
        raise declined()
    if not verbs and is_repeated:  # "the probability of drawing two aces without replacement"
        words = plain_words(passage, passage.free(event))
        numbers = [int(word) for word in words if word.isdigit()]
        if "then" not in words and len(numbers) != 1:
            raise declined()
        return words.count("then") + 1 if "then" in words else min(numbers[0], 6)
    return 1


def _picked(passage: Passage, verb: int) -> list[int]:
    """The place of the number that says how many are picked, if there is one."""
    is_passive = _PASSIVE.fullmatch(passage.tokens[verb].text.lower())
    between = FILLERS - {","} | stems("out at random randomly them then")
    for step in (1, -1) if is_passive else (1,):
        nouns = int(step < 0)
        for at in range(verb + step, -1 if step < 0 else len(passage.tokens), step):
            if passage.free([at], "number"):
                return [at]
            nouns -= passage.stem(at) not in between and at not in passage.used
            if nouns < 0 or passage.stem(at) in (".", ","):
                break
    return []


def _event_words(passage: Passage, event: range, names: frozenset[str], draws: int) -> list[str]:
    before = passage.free(range(event.start))
    scores = passage.claim(events.SCORES, before) if draws > 1 else []
    told = {token.stem for at, token in enumerate(passage.tokens) if at not in event} - WEIGHTY
    places = passage.free(event)
    passage.use(places)
    silent = (_SILENT | told) - names - stems(" ".join(events.WORDS)) - stems(COMPARING)
    passage.skip(at for at in places if passage.stem(at) in silent and not passage.tokens[at].value)
    words = []
    for word in events.in_full(plain_words(passage, places)):
        word = "not" if word in NEGATIONS.split() else word
        if word in events.WORDS or interval(word) or (stem(word) in names and word != "a"):
            words.append(word)
        elif stem(word) not in _SILENT | FILLERS | told:
            raise declined(f"I don't know which outcomes are “{word}”.")
    if scores and not set(words) & set(events.SCORES.split()):
        words.insert(0, passage.tokens[scores[0]].text.lower())
    elif scores and passage.where("multiplied product difference", scores) and "total" in words:
        raise declined()
    if len(words) > 2 and words[0] in events.SCORES and words[1] in ("both", str(draws)):
        del words[1]  # "the sum of the two numbers"
    return words


def _in_english(words: str) -> str:
    return " ".join(
        f"${within.latex('n')}$" if "_" in word and (within := interval(word)) else word
        for word in words.split()
    )


def _list_outcomes(plan: Plan, draws: list[Source], fits: Event, given: Event | None) -> None:
    sizes = [len(source.items) for source in draws]
    if math.prod(sizes) > _MOST_OUTCOMES:
        raise declined("There are too many outcomes to list.")
    outcomes = [one for one in product(*(s.items for s in draws)) if not given or given(one)]
    labels = [", ".join(item.label for item in outcome) for outcome in outcomes]
    labels = [f"({label})" if sizes[1:] else label for label in labels]
    plan.then("chance_by_listing_outcomes", sizes=sizes, labels=labels, fit=[*map(fits, outcomes)])


def _merged(source: Source, words: list[str]) -> list[Item]:
    """Of playing cards, only the kinds that the event tells apart."""
    if "ace" not in source.items[0].names:
        return [
            Item(one.label, one.names, one.value, one.count * n)
            for one, n in Counter(source.items).items()
        ]
    if set(words) & {"same", "different", "pair", "match", "each", "even", "odd", "prime"}:
        raise declined()
    if any("_" in word for word in words[1:]) or ("_" in words[0] and not words[1:]):
        raise declined("I can't tell what an ace or a king counts as.")
    kinds = Counter(
        (card.names & set(map(stem, words)), card.value if str(card.value) in words else None)
        for card in source.items
    )
    return [
        Item(
            " ".join(w for w in dict.fromkeys(words) if stem(w) in names or w == str(value))
            or "other",
            names,
            value,
            count,
        )
        for (names, value), count in kinds.items()
    ]


def _follow_paths(
    plan: Plan, items: list[Item], picks: int, fits: Event, is_replaced: bool
) -> None:
    counts = [item.count for item in items]
    if len(items) ** picks > _MOST_OUTCOMES or (picks > sum(counts) and not is_replaced):
        raise declined()
    paths = [
        list(path)
        for path in product(range(len(items)), repeat=picks)
        if is_replaced or all(path.count(at) <= counts[at] for at in path)
        if fits([items[at] for at in path])
    ]
    if not paths:
        raise declined("No outcome fits that event, as I read it.")
    if picks == 1:
        plan.then("chance_from_counts", counts=counts, wanted=[at for (at,) in paths])
        return
    names = [item.label for item in items]
    plan.then(
        "chance_along_paths", counts=counts, names=names, paths=paths, is_replaced=is_replaced
    )
