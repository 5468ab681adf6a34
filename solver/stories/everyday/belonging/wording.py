"""Refuses a story whose verbs, prepositions or qualifiers do not give its values their parts."""

from solver.errors import Mismatch
from solver.stories.everyday.belonging.scene import Scene
from solver.stories.everyday.phrases import places
from solver.stories.everyday.question import GRAMMAR
from solver.stories.everyday.words import VOCABULARY, lemma, stem, stems

SHAPES = stems("shapes")
_QUALIFYING = {"time", "negation", "quantifier", "position", "adverb", "determiner", "unknown"}
_STATES = {"be", "have", "get", "need", "use"}


def require_plain_wording(scene: Scene) -> None:
    for place in scene.use.bare:
        if _has_another_verb(scene, place) or _is_out_of_position(scene, place):
            raise Mismatch(f"I can't tell that “{scene.text(place)}” is part of what you ask.")
    _require_no_other_event(scene)
    _require_fitting_measures(scene)
    _require_no_qualifier(scene)
    _require_the_asked_verb(scene)
    _require_the_asked_noun(scene)
    _require_one_mood(scene)
    if scene.setting.is_shape:
        _require_the_shape(scene)


def _has_another_verb(scene: Scene, place: int) -> bool:
    """Time spent sleeping is no part of a journey, and nor is the length of a train."""
    clause, kind = scene.story.clause(place), scene.question.amounts[place].kind
    if any(map(scene.is_a_foreign_verb, clause.places)):
        return True
    if clause.verb is None or clause.verb.base not in _STATES:
        return False
    if kind == "money":  # What someone or something has is not its price, unless it is called so.
        is_named = any(scene.stem(at) in stems("states") for at in clause.places)
        return clause.verb.base in ("have", "need") and not is_named
    is_told = any(at in scene.use.telling or at in scene.verbs for at in clause.places)
    is_asked = not set(clause.places).isdisjoint(scene.question.asked)
    return kind in ("length", "time") and not (is_told or is_asked or scene.setting.is_shape)


def _is_out_of_position(scene: Scene, place: int) -> bool:
    """Flying at 10 km is not flying 10 km, and a 200 m train has not gone 200 m."""
    allowed = VOCABULARY["prepositions"].get(scene.question.amounts[place].kind)
    if scene.setting.is_shape or allowed is None:
        return False
    classes = scene.story.classes
    is_governed = place > 0 and classes[place - 1] == "preposition"
    is_a_size = classes[place] == "noun" and any(
        thing in scene.things and thing.has_article
        for thing in scene.story.described.get(place, ())
    )
    is_measured = any(match.subject == place for match in scene.question.said("size"))
    is_a_size |= is_measured and any(thing in scene.things for thing in scene.story.owners(place))
    is_a_part = scene.question.is_about(place, "# of a|an|the|his|her")
    return is_a_size or is_a_part or (is_governed and scene.stem(place - 1) not in allowed.split())


def _require_no_other_event(scene: Scene) -> None:
    """A statement with no value, such as "she spends the interest", may still change the answer."""
    for clause in scene.story.clauses:
        is_a_statement = clause.link in (".", "and", "but") and clause.subjects
        is_aside = not scene.has_a_value(clause) and set(clause.places).isdisjoint(
            scene.question.asked
        )
        if is_a_statement and is_aside and clause.places[0] > scene.first_value:
            verbs = (at for at in clause.places if scene.story.classes[at] == "verb")
            if unknown := [at for at in verbs if at not in scene.known]:
                raise Mismatch(f"I can't tell what “{scene.text(unknown[0])}” changes here.")


def _require_fitting_measures(scene: Scene) -> None:
    """A price needs an amount of money, so it is not a mass or a number of customers."""
    amounts = scene.question.amounts.values()
    is_of_something_else = any(map(scene.is_counted, scene.things)) or any(
        amount.kind in ("mass", "length", "volume") for amount in amounts
    )
    prices = [at for at in scene.known if scene.stem(at) in stems("money_words")]
    if prices and is_of_something_else and not any(amount.currency for amount in amounts):
        raise Mismatch(f"“{scene.text(min(prices))}” is about money, and the numbers are not.")


def _require_no_qualifier(scene: Scene) -> None:
    """A word such as "before" or "open" that the reader had no use for."""
    shapes = [t for t in scene.things if stem(t.noun) in SHAPES or not _has_a_shape(scene)]
    reshaping = {word for thing in shapes for word in thing.modifiers if scene.setting.is_shape}
    known = scene.known | places(scene.question.said("idioms"))
    for place in scene.told:
        is_a_verb = scene.question.stem(place + 1) == "to" or place + 1 in scene.question.amounts
        if scene.text(place) == "equal" and not (
            is_a_verb or place in known or place in scene.question.asked
        ):
            raise Mismatch("I can't tell what follows from those being equal.")
        if place in known or scene.stem(place) in GRAMMAR | stems("appearances"):
            continue
        if scene.story.classes[place] in _QUALIFYING or scene.text(place).lower() in reshaping:
            raise Mismatch(f"“{scene.text(place)}” could change the answer, and I can't tell how.")


def _require_the_asked_verb(scene: Scene) -> None:
    """How long a train is, is not how long it takes. What was spent is not what one has."""
    asked = scene.question.asked
    said = {lemma(scene.text(at)) for at in asked}
    is_told = any(
        at in scene.use.telling or at in scene.verbs
        for at in asked[2:]
        if scene.stem(at) != stem("time")
    )
    is_of_a_state = said & {"be", stem("have")} and stem("take") not in said and not is_told
    if scene.use.finds_a_time and is_of_a_state and scene.setting.bodies == 1:
        raise Mismatch("I can't tell that you ask how much time it takes.")
    ends_in_having = asked and lemma(scene.text(asked[-1])) in (stem("have"), "get")
    if ends_in_having and any(map(scene.is_a_foreign_verb, range(asked.start))):
        raise Mismatch("The story tells of one thing, and the question asks about another.")


def _require_the_asked_noun(scene: Scene) -> None:
    """In "find the logarithm of the area", the logarithm is no thing that has an area."""
    asked = scene.question.asked
    head = next((at for at in asked if scene.stem(at) not in GRAMMAR), None)
    if head is None or head in scene.known or head + 1 not in asked:
        return
    if scene.stem(head + 1) == "of" and scene.stem(asked.start) != "how":
        raise Mismatch(f"I can't find the {scene.text(head)} of that.")


def _require_one_mood(scene: Scene) -> None:
    """What can or must happen combines with what does only in a question about what would."""
    question = scene.question
    modal = question.where(*stems("modals"))
    obliged = (m.places for m in question.said("obliged"))
    modal |= {verb for verb, to in obliged if to == verb + 1}
    asking = question.sentence(question.asked.start) if question.asked else range(0)
    told = {question.sentence(at) for at in question.amounts} - {asking}
    moods = {modal.isdisjoint(sentence) for sentence in told}
    is_supposed = any(
        at in modal or scene.stem(at) in {"will", "would", "need", stem("take")} for at in asking
    )
    if len(moods) > 1 and not is_supposed:
        raise Mismatch("Part of this tells what happens, and part only what can or must.")


def _has_a_shape(scene: Scene) -> bool:
    return any(scene.stem(at) in SHAPES | stems("shaped") for at in scene.known)


def _require_the_shape(scene: Scene) -> None:
    """A thing is a rectangle if the story says so, or if such things are. It must stay one."""
    usual = {*map(stem, scene.setting.things.split())}
    for thing in scene.things:
        is_unsaid = usual and not _has_a_shape(scene) and stem(thing.noun) not in usual
        # A pizza slice is no pizza, though a square field is a square.
        is_borrowed = {*map(stem, thing.modifiers)} & SHAPES - stems("shaped")
        if (is_unsaid or is_borrowed) and not scene.is_a_person(thing):
            raise Mismatch(f"The question doesn't say what shape {scene.name(thing)} is.")
    for match in scene.question.said("part_of_a_shape"):
        if match.places[-1] not in scene.known:
            name = " ".join(map(scene.text, match.places))
            raise Mismatch(f"A {name} is not the whole shape, and I have no formula for it.")
    for place in scene.question.asked[:-1]:
        if scene.stem(place) in stems("shaped") and scene.stem(place + 1) == stem("surface"):
            raise Mismatch(f"I can't find just the {scene.text(place)} part of the surface.")
    if positions := scene.question.said("position"):
        measure = scene.text(positions[0].places[1])
        raise Mismatch(f"That {measure} seems to say where the shape is, and not how large.")
    for match in scene.question.find("of its"):
        part = match.places[-1] + 1
        if part in scene.question.asked and part in scene.known and part not in scene.use.telling:
            raise Mismatch(f"I can't find that for just its {scene.text(part)}.")
    for place in filter(scene.is_a_foreign_verb, scene.told):
        if scene.stem(place) not in GRAMMAR | stems("owning_verbs"):
            raise Mismatch(f"I can't tell what “{scene.text(place)}” does to the shape.")
