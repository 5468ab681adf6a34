"""What is thrown or picked: dice, coins, spinners, cards, numbers, letters and bags of things."""

from collections import Counter
from dataclasses import dataclass

from solver.formulaic.passage import COMPARATIVES, Passage
from solver.formulaic.reading import Found, declined, stems
from solver.formulaic.strands.chance.events import Item
from solver.topics.school.functions.writing import listed

_SUITS = {"hearts": "red", "diamonds": "red", "clubs": "black", "spades": "black"}
_RANKS = ["ace", *map(str, range(2, 11)), "jack", "queen", "king"]
_COLOURS = stems("red blue green yellow white black brown pink purple orange grey gray silver gold")
_BEFORE_A_KIND = stems("of them these which whom are is were was have has with")
_THINGS = stems("counter ball marble bead sweet disc ticket token card")
_MOST_ITEMS = 1000


@dataclass(frozen=True)
class Source:
    said: str
    items: tuple[Item, ...]


def thrown(passage: Passage, event: range) -> list[Source]:
    """Each dice, coin and spinner. One that the event only speaks of again is not another."""
    found = []
    for name in ("coin", "dice", "spinner", "child"):
        mentions = passage.peek(f"{{{name}}}")
        mentions = [one for one in mentions if one.last < event.start] or mentions
        for at, mention in enumerate(mentions):
            passage.use(range(mention.first, mention.last + 1))
            is_new = passage.where("a an", range(mention.first - 3, mention.last))
            if not at or is_new or "count" in mention or mention.says("pair"):
                count = mention["count"].value if "count" in mention else 1 + mention.says("pair")
                if count not in range(1, 13):
                    raise declined()
                found += [_thrown(passage, name, mention)] * count
    return found


def _thrown(passage: Passage, name: str, mention: Found) -> Source:
    if name in ("coin", "child"):
        faces = ("heads", "tails") if name == "coin" else ("boy", "girl")
        if name == "child":
            passage.guesses.append("I took a boy and a girl to be equally likely.")
        items = tuple(Item(face[0].upper(), stems(face)) for face in faces)
        return Source("a fair coin" if name == "coin" else "a child", items)
    sides = [found["sides"].value for found in passage.take("{sections}")]
    sides += [mention["sides"].value] if "sides" in mention else []
    if not (source := numbered(passage)):
        if name == "spinner" and not sides:
            raise declined()
        source = _numbers(list(range(1, min((sides or [6])[0], _MOST_ITEMS) + 1)))
        if name == "spinner":
            passage.guesses.append("I took the spinner to be numbered from 1.")
    if set(sides) - {len(source.items)}:
        raise declined()
    return Source(f"a fair {name} with {source.said}", source.items)


def numbered(passage: Passage) -> Source | None:
    """The first run of numbers, such as "1 to 20" or "numbered 2, 3, 3 and 5"."""
    for found in passage.peek("{run}")[:1]:
        low, high = found["low"].value if "low" in found else 1, found["high"].value
        if not 0 < high - low < _MOST_ITEMS or (
            found.says("between") and not found.says("inclusive")
        ):
            raise declined()
        passage.use(range(found.first, found.last + 1))
        return _numbers(list(range(low, high + 1)))
    for places in passage.runs():
        if places[2:] and not _kind(passage, places[-1]):
            passage.use(places)
            return _numbers([passage.tokens[at].value for at in places])
    return None


def _numbers(values: list[int]) -> Source:
    if not all(isinstance(value, int) for value in values):
        raise declined()
    is_a_run = values == list(range(values[0], values[0] + len(values)))
    said = f"{values[0]} to {values[-1]}" if is_a_run else listed(values).plain
    return Source(f"the numbers {said}", tuple(Item(str(value), value=value) for value in values))


def pack(passage: Passage) -> Source | None:
    if not passage.take("{pack}"):
        return None
    items = (
        Item(
            f"{rank} of {suit}",
            stems(f"{rank * rank.isalpha()} {suit} {colour} {'face picture court' * (at > 9)}"),
            int(rank) if rank.isdigit() else None,
        )
        for suit, colour in _SUITS.items()
        for at, rank in enumerate(_RANKS)
    )
    return Source("a pack of 52 cards", tuple(items))


def letters(passage: Passage) -> Source | None:
    for found in passage.take("word ['] <word:name> [']"):
        items = (
            Item(one, stems(f"{one} {'vowel' if one in 'AEIOU' else 'consonant'}"), count=count)
            for one, count in Counter(found["word"].text.strip("'")).items()
        )
        return Source(f"the letters of {found['word'].text}", tuple(items))
    return None


def bag(passage: Passage, event: range) -> Source:
    """So many of each kind, perhaps after their total and before "the rest"."""
    counts = {at: _kind(passage, at) for at in passage.free(kinds="number") if at not in event}
    values = [passage.tokens[at].value for at in counts]
    first = min(counts, default=-1)
    is_unnamed = bool(counts) and not counts[first] and passage.stem(first + 1) in _THINGS
    counts |= {first: [first + 1]} if is_unnamed else {}
    if not counts or not all(counts.values()) or not all(isinstance(n, int) for n in values):
        raise declined()
    kinds = list(zip(values, counts.values(), strict=True))
    rest = passage.take("rest|remainder|others|remaining [of them] <kind:noun>")
    spare = 0
    if _starts_with_a_total(passage, list(counts), values, has_a_rest=bool(rest)):
        (total, noun), *kinds = kinds
        passage.use(noun[:1])
        spare = total - sum(count for count, _ in kinds)
    elif is_unnamed:
        raise declined()
    kinds += [(spare, [found.last]) for found in rest]
    nouns = {passage.stem(words[1]) for _, words in kinds if words[1:]}
    named = [(count, words if len(nouns) > 1 else words[:1]) for count, words in kinds]
    items = [
        Item(
            " ".join(passage.tokens[at].text.lower() for at in words),
            frozenset(map(passage.stem, words)),
            count=count,
        )
        for count, words in named
    ]
    if spare and not rest:
        if items[1:] and not all(item.names <= _COLOURS for item in items):
            raise declined("I can't tell whether those groups overlap.")
        items.append(Item("other", count=spare))
    if len({item.names for item in items}) < max(len(items), 2) or min(i.count for i in items) < 1:
        raise declined()
    passage.use([*counts, *(at for _, words in kinds for at in words)])
    return Source(listed([f"{item.count} {item.label}" for item in items]).plain, tuple(items))


def _kind(passage: Passage, number: int) -> list[int]:
    """The places of the one or two words that say what a number counts."""
    at = number + 1
    while passage.stem(at) in _BEFORE_A_KIND:
        at += 1
    words = passage.content(range(at, min(at + 2, len(passage.tokens))))
    if passage.tokens[number].unit or any(
        passage.stem(at) in COMPARATIVES | stems("not non") for at in words
    ):
        raise declined()
    return words if words[:1] == [at] else []


def _starts_with_a_total(
    passage: Passage, places: list[int], values: list[int], *, has_a_rest: bool
) -> bool:
    if not places[1:] or passage.stem(places[0] + 1) in _COLOURS:
        return False
    is_parted = passage.where(". : which whom these them", range(places[0], places[1] + 3))
    adds_up = len(values) > 2 and values[0] == sum(values[1:])
    describes = passage.stem(places[1] + 1) in _BEFORE_A_KIND
    describes |= passage.stem(places[0] - 1) == "of" and bool(
        passage.where("has contain include", range(*places[:2]))
    )
    return (
        has_a_rest
        or describes
        or (adds_up and bool(is_parted or passage.where("of", [places[0] - 1])))
    )
