"""Shows that the values of a question are about one sample, or refuses it.

Each clause must be tied to those before it: by a pronoun, by naming again what they named, or by
a verb that brings things together. "A flask holds 2 mol. A balloon holds 5 L." has no such tie.
"""

from collections.abc import Sequence
from itertools import combinations

from solver.errors import Mismatch, Unsolved
from solver.stories.chemistry.parsing.grammar import JOINING, REACTING, Clause, is_verb
from solver.stories.chemistry.parsing.story import (
    EXTENSIVE,
    OF_A_SAMPLE,
    ChemistryStory,
    Fact,
    background,
)
from solver.stories.chemistry.parsing.things import Thing, things_in
from solver.stories.chemistry.species.formulas import Formula
from solver.stories.chemistry.species.substances import WATER, are_conjugate, has_nature, part_of

_NATURES = ("gas", "metal", "acid", "base", "salt", "liquid", "solid")
_ANY_VESSEL = ("container", "vessel", "system")
_MEETING = ("add", "mix", *REACTING)


def require_one_sample(story: ChemistryStory) -> None:
    opening = background(story.tokens)
    discourse = _Discourse(story)
    for clause in story.clauses:
        things = list(things_in(clause))
        if clause.start < opening:
            discourse.seen += [thing for thing in things if thing.token.formula]
        else:
            discourse.take(clause, things)
    are_joined = story.says(*_MEETING)
    for first, second in combinations(discourse.seen, 2):
        if _are_rivals(first, second, are_joined=are_joined):
            raise _apart(first, second)


class _Discourse:
    """The things and the values of the clauses that have been read so far."""

    def __init__(self, story: ChemistryStory) -> None:
        self.story = story
        self.seen: list[Thing] = []
        self.told: list[Fact] = []
        self.asked_in: int | None = None
        self.reacts = bool(story.reactions) or story.says(*REACTING)

    @property
    def samples(self) -> list[Fact]:
        return [fact for fact in self.told if fact.kind in OF_A_SAMPLE and fact.measure]

    def take(self, clause: Clause, things: Sequence[Thing]) -> None:
        facts = [fact for fact in self.story.facts if fact.place in clause.places]
        has_a_past = self.seen and things and (self.told or facts)
        if has_a_past and (stranger := self._stranger(clause, things, facts)):
            raise _apart(self.seen[0], stranger)
        for thing in things[1:]:
            index = clause.tokens.index(thing.token)
            has_its_own = clause.at(index + 1).text == "at" and clause.at(index + 2).measure
            if thing.kind == "unknown" and has_its_own:  # "heated by a flame at 900 °C"
                raise _apart(things[0], thing)
        if self.story.unknown in facts:
            self.asked_in = clause.sentence
        self.seen += things
        self.told += facts

    def _stranger(
        self, clause: Clause, things: Sequence[Thing], facts: Sequence[Fact]
    ) -> Thing | None:
        """The thing, if any, that nothing ties to what has been told."""
        nouns = {thing.noun for thing in self.seen}
        seconds = [thing for thing in things if thing.is_new and thing.noun in nouns]
        if seconds and self.samples and not clause.says("dilute", *_MEETING):
            return seconds[0]
        if clause.says(*JOINING, "placing", "equilibrium"):
            return self._stranger_in_an_event(clause, things)
        new = [thing for thing in things if not self._is_known(thing)]
        is_anchored = clause.says("pronoun") or clause.has("its", "their")
        is_anchored |= any(thing.token.formula and thing not in new for thing in things)
        if self.story.unknown in facts:
            return self._stranger_in_the_request(things, new, facts, is_anchored=is_anchored)
        is_of_a_sample = any(fact.kind in OF_A_SAMPLE for fact in facts)
        if clause.sentence == self.asked_in or not (clause.has_verb and is_of_a_sample):
            # These only supply a value, and the scene checks which substance it is for.
            is_a_state = clause.has_verb and any(f.kind in ("temperature", "volume") for f in facts)
            strangers = [t for t in new if is_a_state or not (t.token.formula and facts)]
            return None if is_anchored else next(iter(strangers), None)
        if is_anchored and not self.samples:
            return None
        is_another_portion = (
            clause.tokens[0].measure is not None
            and any(fact.kind in EXTENSIVE for fact in self.samples)
            and not (self.reacts or self.story.says("remain"))
        )
        subject = _subject(clause, things)
        return subject if subject in new or is_another_portion else None

    def _stranger_in_an_event(self, clause: Clause, things: Sequence[Thing]) -> Thing | None:
        if self.samples:  # "A solution is made" starts afresh, unless it says from what.
            subject = _subject(clause, things) if clause.has_verb else None
            is_tied = clause.says("pronoun", "placing", "from", *_MEETING)
            starts_afresh = subject and subject.is_new and subject.kind != "person"
            return subject if starts_afresh and not is_tied else None
        # A constant of methane says nothing of "a fuel", whatever is done with it.
        is_about_one = any(isinstance(fact.owner, Formula) for fact in self.told)
        if not is_about_one or any(thing.token.formula for thing in things):
            return None
        kinds = ("unknown", "substance", *_NATURES)
        return next((thing for thing in things if thing.is_new and thing.kind in kinds), None)

    def _stranger_in_the_request(
        self,
        things: Sequence[Thing],
        new: Sequence[Thing],
        facts: Sequence[Fact],
        *,
        is_anchored: bool,
    ) -> Thing | None:
        """A request may suppose a new thing with values of its own: "in 2 L of solution"."""
        may_be_new = any(fact.measure for fact in facts) or not self.samples
        unheard_of = {"vessel", "person"} - {thing.kind for thing in self.seen}
        strangers = [thing for thing in things if thing.kind in unheard_of and not may_be_new]
        strangers += [t for t in new if not (is_anchored and (t.token.formula or may_be_new))]
        return next(iter(strangers), None)

    def _is_known(self, thing: Thing) -> bool:
        """Whether the thing has been named before, in these words or in others that can mean it."""
        formulas = [other.token.formula for other in self.seen if other.token.formula]
        kinds = {other.kind for other in self.seen}
        if formula := thing.token.formula:
            isotopes = {other.label for other in self.seen} - {""}
            if thing.label and isotopes and self.story.of_kind("half_life"):
                return thing.label in isotopes
            is_related = any(_are_related(formula, other) for other in formulas)
            return self.reacts or bool(formula.charge) or is_related
        if thing.is_new:
            return not self.samples and thing.kind in ("solution", "portion", "vessel", "person")
        if any(thing.noun == other.noun for other in self.seen):
            return True
        match thing.kind:
            case "solid" | "liquid" if "solution" in kinds:
                return False
            case nature if nature in _NATURES:
                is_unnamed = not formulas and not kinds & {*_NATURES, "unknown"}
                return self.reacts or is_unnamed or any(has_nature(nature, f) for f in formulas)
            case "solute" | "solvent":
                return self.story.says("dissolve") or "solution" in kinds or WATER in formulas
            case "solution":
                return bool(formulas or kinds - {"gas", "metal", "solid"})
            case "portion":
                return "portion" not in kinds or thing.noun == "sample"
        return thing.kind != "unknown"


def _subject(clause: Clause, things: Sequence[Thing]) -> Thing | None:
    verb = next(index for index, token in enumerate(clause.tokens) if is_verb(token))
    is_first = things[0].token in clause.tokens[:verb] or clause.tokens[0].text.startswith("there")
    return things[0] if is_first else None


def _are_rivals(first: Thing, second: Thing, *, are_joined: bool) -> bool:
    """Two vessels, two people, or "the hot gas" and "the cold gas": no scene has both."""
    if first.kind != second.kind or first.token.formula:
        return False
    if first.noun == second.noun and second.label not in ("", first.label):
        return bool(first.label) or first.kind == "vessel"
    if first.noun == second.noun and len({first.pointer, second.pointer} - {""}) > 1:
        return True
    if first.kind == "unknown":
        return first.noun != second.noun or second.is_new
    if first.kind == "portion" and first.is_new and second.is_new:
        return not are_joined
    is_the_same = first.noun == second.noun or second.noun in _ANY_VESSEL
    return first.kind in ("vessel", "person", "occasion") and (second.is_new or not is_the_same)


def _apart(first: Thing, second: Thing) -> Unsolved:
    if first.words == second.words:
        return Mismatch(
            "This seems to be about two different samples. "
            "I can't use a value of one to work out the other."
        )
    reason = (
        f"Nothing here links {first.words} with {second.words}, "
        "so I can't use a value of one to work out the other."
    )
    # A word on no list may not be a thing at all, so another reader may still try.
    is_sure = "unknown" not in (first.kind, second.kind)
    return Mismatch(reason) if is_sure else Unsolved(reason, understood=0.7)


def _are_related(new: Formula, old: Formula) -> bool:
    return new.same_atoms(old) or part_of(new, old) is not None or are_conjugate(new, old)
