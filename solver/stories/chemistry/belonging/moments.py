"""When each value holds, and whether it is a vessel's own: what its whole clause says of it."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from solver.stories.chemistry.parsing.grammar import (
    CHANGING,
    END,
    JOINING,
    NOUNS,
    Clause,
    clauses,
    is_modifier,
    is_verb,
)
from solver.stories.chemistry.parsing.scenery import refusal
from solver.stories.chemistry.parsing.story import (
    EXTENSIVE,
    OF_A_SAMPLE,
    ChemistryStory,
    Fact,
    Owner,
)
from solver.stories.chemistry.parsing.tokens import Token

_NOT_VERBS = ("radioactive", "reactant", "reaction", "product", "decomposition", "combustion")


def with_clause_marks(tokens: Sequence[Token], facts: Sequence[Fact]) -> list[Fact]:
    """Adds what the clause says of each value.

    `earlier` is told before a change, and `vessel` is a vessel's own mass or volume. A value may be
    `needed` or `held`, and in a reaction it is `supplied`, `appears` or `goes`.
    """
    split = clauses(tokens)
    is_to_come = any(
        any(map(_is_a_change, clause.tokens)) and clause.has("will", "would") for clause in split
    )
    if is_to_come and any(token.text == "now" for token in tokens):
        raise refusal("I can't tell whether “now” is before the change or after it.")
    marks = {fact: set(fact.marks) for fact in facts}
    for clause in split:
        own = [fact for fact in facts if fact.place in clause.places]
        for moment, dated in _dated(clause, split, facts):
            marks[dated].add(moment)
        for fact in own:
            index = fact.place - clause.start
            if (_is_of_a_vessel if fact.measure else _asks_of_a_vessel)(clause, index):
                marks[fact].add("vessel")
            if fact.measure and clause.at(index - 1).text.startswith("reach"):
                marks[fact].add("after")
            marks[fact] |= _fate(clause, index)
            if not fact.measure and _asks_what_is_made(tokens, clause):
                marks[fact].add("appears")
            if clause.says("needing", "using"):
                marks[fact].add("needed")
            elif clause.says("holding", "having"):
                marks[fact].add("held")
    change = next((place for place, t in enumerate(tokens) if _is_a_change(t)), 0)
    if not any(token.means("make", "produce", "getting") for token in tokens[:change]):
        for fact in facts:
            if fact.measure and fact.place < change and not marks[fact] & {"after", "remain"}:
                marks[fact].add("earlier")
    return [replace(fact, marks=frozenset(marks[fact])) for fact in facts]


def fits_its_moment(
    story: ChemistryStory, fact: Fact, owner: Owner, reactants: Collection[Owner]
) -> bool:
    """A scene with no states of its own describes the end of whatever happens."""
    marks = fact.marks
    if owner in ("before", "after") and "extreme" in marks and not fact.measure:
        return False
    if owner == "before":
        return "after" not in marks and ("before" in marks or _tense(story, fact) != "is")
    if owner == "after":
        is_past = "after" not in marks and _tense(story, fact) == "was"
        return not (is_past or marks & {"before", "earlier"})
    if "stock" in marks or owner == "change":
        return True
    if owner in reactants:
        return "after" not in marks or (story.says("remain") and not fact.measure)
    happens = bool(story.reactions) or story.says(*JOINING, *CHANGING, "placing", "equilibrium")
    if "before" in marks:
        has_later = any("after" in other.marks for other in story.facts)
        return bool(fact.measure) and not reactants and (happens or not has_later)
    is_later = fact.kind in EXTENSIVE or story.has("now", "new")
    return happens or not ("after" in marks and not fact.measure and is_later)


def _tense(story: ChemistryStory, fact: Fact) -> str:
    """The verb of a bare request, as in "What was its volume?", where nothing else dates it."""
    clause = story.clause(fact)
    is_bare = not fact.measure and all(
        story.clause(given).sentence != clause.sentence for given in story.givens
    )
    return clause.at(1).text if is_bare else ""


def _is_a_change(token: Token) -> bool:
    return token.kind == "cue" and token.means(*CHANGING) and not token.means("decay")


def _dated(
    clause: Clause, split: Sequence[Clause], facts: Sequence[Fact]
) -> Iterator[tuple[str, Fact]]:
    """The values that each word of time in the clause is about, when it is not beside one."""
    for index, token in enumerate(clause.tokens):
        for moment in {"before", "after"} & set(token.meanings):
            about = clause
            if token.kind == "break":  # "before it is heated" dates the main clause
                sentence = [other for other in split if other.sentence == clause.sentence]
                about = sentence[sentence.index(clause) - 1]  # the last, if this is the first
            own = [f for f in facts if f.place in about.places and f.kind in OF_A_SAMPLE]
            is_beside_one = token.kind != "break" and any(moment in f.marks for f in own)
            if is_beside_one or token.means("stock"):
                continue
            if (
                not own
                and moment == "before"
                and not clause.says("equilibrium")
                and not any(fact.place in about.places for fact in facts)
            ):
                raise refusal(f"I can't tell which value “{token.text}” is about.")
            later = [fact for fact in own if fact.place > clause.start + index]
            asked = [fact for fact in own if not fact.measure]
            nearest = later[:1] if token.kind != "break" else []
            yield from ((moment, fact) for fact in nearest or asked or own)


def _is_of_a_vessel(clause: Clause, index: int) -> bool:
    """As in "a 250 mL beaker" and "the flask weighs 80 g", but not "the flask holds 80 g"."""
    rest = (t for t in clause.tokens[index + 1 :] if t.kind != "unknown" and not is_modifier(t))
    following = next(rest, END)
    if following.means("vessel"):
        return True
    if following.kind in ("substance", "owner") or following.means("of", "portion"):
        return False
    nouns = (t for t in clause.tokens if t.kind in ("substance", "owner") or t.means(*NOUNS))
    is_contents = clause.at(index - 1).means("holding", "in") and clause.at(index - 2).text != "can"
    return next(nouns, END).means("vessel") and not is_contents


def _asks_of_a_vessel(clause: Clause, index: int) -> bool:
    """As in "the mass of the cup" and "what does the tank weigh", but not "in the tank"."""
    vessel = next((i for i, token in enumerate(clause.tokens) if token.means("vessel")), None)
    if vessel is None or (
        clause.says("holding") and vessel > index and clause.at(index + 1).text != "of"
    ):
        return False
    before = (t for t in reversed(clause.tokens[:vessel]) if not is_modifier(t))
    governor = next((t for t in before if not t.means("definite", "indefinite")), END)
    return governor.means("of", "auxiliary")


def _asks_what_is_made(tokens: Sequence[Token], clause: Clause) -> bool:
    """As in "2 mol makes how many moles" and "what mass do you get from 2 mol"."""
    follows_making = clause.start > 0 and tokens[clause.start - 1].means("make", "produce")
    return follows_making or any(
        verb.means("getting") and link.means("from") for verb, link in pairwise(clause.tokens)
    )


def _fate(clause: Clause, index: int) -> set[str]:
    """Whether the verb after a value says that it appears ("is produced") or goes ("reacts")."""
    for place in range(index + 1, len(clause.tokens)):
        verb, following = clause.tokens[place], clause.at(place + 1)
        is_awaited = verb.text == "to" and clause.at(index - 1).text == "for"
        if is_awaited and following.means("react", "decay", "decompose"):
            return {"goes"}  # "for 10 g to decay"
        if verb.text == "made" and clause.tokens[0].kind == "ask" and following.text != "to":
            return {"appears"}
        if verb.means("to", "from", "preposition", "and") or verb.text in ("with", ","):
            break
        if verb.means("add") or (verb.means("needing") and clause.tokens[0].kind == "ask"):
            return {"supplied"}
        if verb.kind != "cue" or not is_verb(verb) or verb.text.startswith(_NOT_VERBS):
            continue
        has_an_object = following.kind in ("value", "substance", "link", "owner", "name")
        if verb.means("produce") and not verb.text.startswith(("to ", "convert")):
            is_passive = verb.text.endswith("ed") and not has_an_object
            return {"appears"} if is_passive else set()
        return {"goes"} if verb.means("react", "decay", "decompose", "burn", "dissolve") else set()
    return set()
