"""Refuses a story whose values, or whose question, are about different things or people."""

from itertools import combinations

from solver.errors import UNREAD_STORY, Mismatch
from solver.stories.everyday.belonging.scene import Scene
from solver.stories.everyday.phrases import places
from solver.stories.everyday.question import GRAMMAR
from solver.stories.everyday.readers.things import is_plural
from solver.stories.everyday.words import VOCABULARY, stem
from solver.stories.grammar.things import Thing

_PERSONS = [set(forms.split()) for forms in VOCABULARY["persons"]]
_RIVALS = [[set(map(stem, one.split())) for one in family] for family in VOCABULARY["rivals"]]
_LOOSE_PRONOUNS = ("you", "they")


def require_one_owner(scene: Scene) -> None:
    _require_one_of_each_family(scene)
    _require_the_same_people(scene)
    for thing in (thing for thing in scene.things if thing.heads):
        _require_one_meaning(scene, thing)
        _require_no_stranger(scene, thing)
    _require_shared_values(scene)
    _require_one_label(scene)
    _require_one_leg(scene)


def _different(scene: Scene, first: Thing, second: Thing) -> Mismatch:
    if scene.is_a_person(first) != scene.is_a_person(second):
        return Mismatch(UNREAD_STORY)  # They are no rivals, so the grammar was misread.
    names = scene.name(first), scene.name(second)
    other = "another one" if names[0] == names[1] else names[1]
    return Mismatch(
        f"Part of this is about {names[0]} and part is about {other}, "
        "so I can't combine the numbers."
    )


def _require_one_of_each_family(scene: Scene) -> None:
    """A salary is not a price, and walking is not cycling."""
    tokens, asked = scene.question.tokens, scene.question.asked
    for family in _RIVALS:
        found = [[at for at, token in enumerate(tokens) if token.stem in one] for one in family]
        said = [group for group in found if group]
        is_singled_out = any(at in asked for group in said for at in group)
        if said[1:] and (is_singled_out or not scene.setting.in_stages):
            first, second = (scene.text(group[0]) for group in said[:2])
            raise Mismatch(f"“{first}” and “{second}” are different things here.")


def _require_the_same_people(scene: Scene) -> None:
    texts = [token.text.lower() for token in scene.question.tokens]
    count = sum(not forms.isdisjoint(texts) for forms in _PERSONS)
    if count and scene.setting.bodies == 1:  # These are often nobody, unless a value is theirs.
        loose = (at for at, text in enumerate(texts) if text in _LOOSE_PRONOUNS)
        count += any(scene.has_a_value(scene.story.clause(at)) for at in loose)
    if count > scene.setting.bodies:
        raise Mismatch("The numbers belong to different people, so I can't combine them.")
    heights = places(scene.question.find("tall|high|height"))
    measured = (thing for at in heights for thing in scene.story.owners(at))
    if scene.setting.has_an_observer and any(map(scene.is_a_person, measured)):
        raise Mismatch("I can't tell what part the person's own height plays.")


def _require_one_meaning(scene: Scene, thing: Thing) -> None:
    """ "The shirts" are not "a shirt", and "that coat" is not "this coat"."""
    numbers = {is_plural(scene.question.tokens[at]) for at in thing.heads}
    pointers = {scene.stem(at - 1) for at in thing.heads if at}
    if (len(numbers) > 1 and not scene.is_counted(thing)) or {"this", "that"} <= pointers:
        raise Mismatch(f"I can't tell whether that is one {thing.noun} or several.")


def _require_no_stranger(scene: Scene, thing: Thing) -> None:
    """Once a value has been given, the story may only tell of what it has introduced."""
    place, setting = thing.heads[0], scene.setting
    if place <= max(scene.story.clause(scene.first_value).places):
        return
    earlier = _introduced_before(scene, thing)
    clause, is_asked = scene.story.clause(place), place in scene.question.asked
    acts = thing in clause.subjects and clause.verb is not None
    is_a_kind = scene.is_counted(thing) or (setting.bodies > 1 and not acts)
    if is_a_kind and any(one.noun == thing.noun for one in earlier):
        return
    if is_asked and earlier:
        raise Mismatch(
            f"The numbers are about {scene.name(earlier[0])}, and you ask about "
            f"{scene.name(thing)}. I can't tell that they are the same."
        )
    if is_asked and setting.bodies > 1:
        raise Mismatch(f"The numbers say nothing about {scene.name(thing)}.")
    owns = any(thing in scene.story.owners(at) for at in scene.question.amounts)
    # A bare time or distance with a new place, and nobody known, is of some other journey.
    is_unowned = set(clause.subjects).isdisjoint(scene.things)
    owns |= is_unowned and any(at in scene.use.bare for at in clause.places)
    has_a_part = acts or owns or scene.is_counted(thing) or setting.is_shape
    rivals = earlier if has_a_part and setting.bodies == 1 else _in_its_position(scene, thing)
    if rivals:
        raise _different(scene, rivals[0], thing)


def _introduced_before(scene: Scene, thing: Thing) -> list[Thing]:
    def start(one: Thing) -> int:
        """ "I" has no noun, and so starts with its first clause."""
        clauses = (clause for clause in scene.story.clauses if one in clause.parties)
        return one.heads[0] if one.heads else next((clause.places[0] for clause in clauses), 0)

    earlier = [one for one in scene.things if start(one) < thing.heads[0]]
    if scene.setting.has_goods and not scene.is_a_person(thing):
        return [one for one in earlier if not scene.is_a_person(one) and one.noun != thing.noun]
    return earlier


def _in_its_position(scene: Scene, thing: Thing) -> list[Thing]:
    """What stood where it does in an earlier clause: "on Monday", and then "on Tuesday"."""
    clauses, own = scene.story.clauses, scene.story.clause(thing.heads[0])
    positions = {word for word, one in own.objects if one is thing and one not in own.subjects}
    return [
        one
        for clause in filter(scene.has_a_value, clauses[: clauses.index(own)])
        for word, one in clause.objects
        if word in positions and one in scene.things
    ]


def _require_shared_values(scene: Scene) -> None:
    concerned = _concerned(scene)
    owners = [thing for thing in scene.things if thing in concerned and not scene.is_counted(thing)]
    counted = list({t.noun: t for t in scene.things if scene.is_counted(t)}.values())
    if counted[1:] and scene.setting.bodies == 1:
        raise _different(scene, *counted[:2])
    for some in combinations(owners, scene.setting.bodies + 1):
        if not any(scene.deals_with(*pair) for pair in combinations(some, 2)):
            raise _different(scene, *some[:2])


def _require_one_label(scene: Scene) -> None:
    """In notes with no verb, such as "dog 100 m cat 20 s", a word before a value is its owner."""
    if any(clause.verb for clause in scene.story.clauses):
        return
    tokens, amounts = scene.question.tokens, scene.question.amounts
    beside = [at - 1 for at in amounts if at]
    beside += [
        at + 2
        for at in scene.use.telling
        if at + 2 < len(tokens) and scene.stem(at + 1) == "of" and at + 2 not in amounts
    ]
    labels = {
        scene.stem(at): scene.text(at)
        for at in sorted(beside)
        if at not in scene.known and scene.stem(at) not in GRAMMAR
    }
    if len(labels) > scene.setting.bodies:
        first, second, *_ = labels.values()
        raise Mismatch(f"Part of this is about “{first}” and part is about “{second}”.")


def _require_one_leg(scene: Scene) -> None:
    """The distance to the town and the time to reach the coast are of different journeys."""
    question = scene.question
    if scene.setting.is_shape or scene.setting.in_stages or scene.setting.bodies > 1:
        return
    measured = (at for at, amount in question.amounts.items() if amount.kind in ("length", "time"))
    sentences = {question.sentence(at) for at in measured if at not in question.asked}
    ends = [
        [thing for thing in scene.things if not thing.is_subject and {*thing.heads} & {*sentence}]
        for sentence in sorted(sentences, key=min)
    ]
    for first, second in combinations(filter(None, ends), 2):
        if {*first}.isdisjoint(second):
            raise _different(scene, first[0], second[0])


def _concerned(scene: Scene) -> set[Thing]:
    """The things that a value, or what is asked, is said of."""
    story, amounts = scene.story, scene.question.amounts
    valued = [clause for clause in story.clauses if scene.has_a_value(clause)]
    if scene.setting.bodies > 1:  # Each traveller or worker is the subject of a clause.
        return {thing for clause in valued for thing in clause.subjects}
    concerned = {thing for at in (*amounts, *scene.question.asked) for thing in story.owners(at)}
    if scene.setting.is_shape:  # The wall of "a field has a wall 2 m long" may be what is long.
        concerned |= {thing for clause in valued for thing in clause.parties}
    for rate in (at for at, amount in amounts.items() if amount.kind == "percent"):
        clause = story.clause(rate)
        targets = (thing for word, thing in clause.objects if word in ("off", "on"))
        concerned |= {thing for thing in targets if any(at > rate for at in thing.heads)}
    return concerned
