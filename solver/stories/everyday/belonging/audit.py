"""What a reader calls to have its reading of a story audited."""

from collections.abc import Iterable
from itertools import combinations

from solver.errors import Mismatch
from solver.stories.everyday.belonging.owners import require_one_owner
from solver.stories.everyday.belonging.scene import Scene, Use, parsed
from solver.stories.everyday.belonging.wording import require_plain_wording
from solver.stories.everyday.question import GRAMMAR, Question
from solver.stories.everyday.situation import Setting
from solver.stories.everyday.words import lemma, stem, stems


def explained(question: Question, setting: Setting, use: Use) -> tuple[set[int], set[int]]:
    """The places of the words that are no reason to decline, and of the situation's own."""
    scene = Scene.of(question, setting, use)
    require_one_owner(scene)
    require_plain_wording(scene)
    if setting.counts_a_part:
        _require_the_same_part(scene)
    return scene.known | _plain_words(scene), scene.known


def the_one_thing(question: Question, terms: Iterable[int]) -> set[int]:
    """The places of the nouns that name what a story is about. None, if it has several things."""
    things = [thing for thing in parsed(question, terms).things if thing.has_article]
    return set() if things[1:] else {place for thing in things for place in thing.heads}


def _plain_words(scene: Scene) -> set[int]:
    """Those that name the story's people and things, if it has no more of them than it needs."""
    named = [thing for thing in scene.things if not scene.is_counted(thing)]
    has_a_dealer = any(scene.deals_with(*pair) for pair in combinations(named, 2))
    if len(named) > scene.setting.bodies + has_a_dealer or scene.story.unclear:
        return set()
    everywhere = range(len(scene.question.tokens))
    return {at for thing in scene.things for at in thing.heads} | {
        at
        for at in everywhere
        if scene.stem(at) in stems("light_verbs") or scene.question.is_a_name(at)
    }


def _require_the_same_part(scene: Scene) -> None:
    """After "5 wrong out of 20", the percentage must be of the 20, and of those wrong."""
    question, asked = scene.question, scene.question.asked
    if not asked or any(at in asked for at in question.amounts) or asked.start < scene.first_value:
        return
    if any(amount.kind == "percent" for amount in question.amounts.values()):
        return
    whole = max(question.amounts, key=lambda at: question.amounts[at].value) + 1
    wholes = question.find("percent|percentage of the")
    of_what = {scene.stem(match.places[-1] + 1) for match in wholes if match.places[-1] < asked[-1]}
    said = {lemma(scene.text(at)) for at in asked}
    described = {
        lemma(scene.text(at))
        for at in range(scene.told.start, asked.start)
        if at > scene.first_value or scene.is_a_foreign_verb(at)
        if at != whole and at not in scene.known and scene.stem(at) not in GRAMMAR
    }
    points_back = said & {"that", "this", "it", stem("these")}
    counted = {token.stem for token in question.tokens[whole : whole + 1]}
    told = {lemma(token.text) for token in question.tokens[: asked.start]}
    is_only_wished = (said ^ told) & stems("wishing")
    if is_only_wished or of_what - counted or (described - said and not points_back):
        raise Mismatch("I can't tell that you ask about the same ones that were counted.")
