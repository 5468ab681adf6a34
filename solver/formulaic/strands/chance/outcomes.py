"""One trial whose probabilities are given: the opposite, the one missing, and expected counts."""

from solver.formulaic.passage import Passage
from solver.formulaic.problems import Form, Formulaic, Plan
from solver.formulaic.reading import declined, lexicon, stems
from solver.formulaic.strands.chance.comparisons import (
    NEGATIONS,
    PROBABILITY,
    as_a_chance,
    expects_a_count,
)
from solver.topics.school.functions.exactly import exactly
from solver.topics.school.functions.writing import listed
from solver.topics.school.numbers import Number

CUES = r"prob|chance|\bP ?\("

_OPPOSITES = (("pass", "fail"), ("hit", "miss"), ("head", "tail"))


def read(question: str) -> Formulaic:
    passage, plan = Passage(question, lexicon("chance/outcomes")), Plan()
    wants_a_count = expects_a_count(passage)
    if not wants_a_count and not passage.where(PROBABILITY, passage.asked):
        raise declined()
    if sum(bool(passage.where(thing)) for thing in ("coin", "die dice", "spinner")) > 1:
        raise declined()
    passage.claim(PROBABILITY)
    passage.take("how many|often [times]", "estimate", "times")
    chances = {at: p for at in passage.free() if (p := as_a_chance(passage, at))}
    if not chances or any(at in passage.asked for at in chances):
        raise declined()
    passage.use(chances)
    known: list[Number] = list(chances.values())
    trials = _trial_count(passage) if wants_a_count else None
    if known[1:]:
        wanted, is_opposite = _among_several(passage, chances)
    else:
        wanted, is_opposite = known, is_the_opposite(passage, min(chances), passage.asked, trials)
    if is_opposite or wanted[1:]:
        plan.then("chance_from_other_chances", chances=wanted, is_opposite=is_opposite)
    elif trials is None:
        raise declined()
    sizes = listed([f"${exactly(chance).latex}$" for chance in wanted]).plain
    event = "none of them" if is_opposite else "one of them"
    said = f"Outcomes that cannot happen together have probabilities {sizes}."
    if not wanted[1:]:
        said, event = f"An event has probability {sizes}.", "its opposite" if is_opposite else "it"
    if trials is None:
        is_fraction = any("/" in passage.tokens[at].text for at in chances)
        form: Form = "fraction" if is_fraction else "number"
        said = f"{said} Find the probability of {event}."
        return passage.problem(plan, said, "probability", form=form)
    count = passage.tokens[trials].value
    plan.then("expected_successes", chance=plan.value if plan.stages else wanted[0], trials=count)
    said = f"{said} Find how often {event} is expected in {count} trials."
    return passage.problem(plan, said, "probability")


def _trial_count(passage: Passage) -> int:
    """The place of the one whole number that is not the name of an outcome, as 6 may be."""
    numbers = passage.free(kinds="number")
    values = [passage.tokens[at].value for at in numbers]
    counts = [at for at, value in zip(numbers, values, strict=True) if values.count(value) == 1]
    if len(counts) != 1 or not isinstance(size := passage.tokens[counts[0]].value, int) or size < 2:
        raise declined()
    if passage.tokens[counts[0]].unit:
        raise declined()
    passage.use(counts)
    return counts[0]


def is_the_opposite(passage: Passage, chance: int, goal: range, trials: int | None) -> bool:
    """Declines unless the goal speaks of the same thing as the probability, or of its opposite."""
    given = [at for at in passage.sentence(chance) if at not in goal]
    counted = range(trials - 2, trials + 3) if trials is not None else ()
    told = {passage.stem(at) for at in (*given, *counted)}
    turns = len(passage.claim(NEGATIONS, given)) + len(passage.claim(NEGATIONS, goal))
    words = passage.content(goal) + passage.free(goal, "number")
    passage.skip_if_reordered(goal, given)
    for at in words:
        word = passage.stem(at)
        opposites = {other for pair in _OPPOSITES if word in pair for other in pair}
        is_a_name = passage.tokens[at].text.istitle() and passage.where_stem(
            word, range(goal.start)
        )
        if word not in told and not is_a_name and not opposites & told:
            raise declined(f"Nothing is said about “{passage.tokens[at].text}”.")
        if len(opposites & told) > 1:
            raise declined()
        turns += word not in told and not is_a_name
        passage.use(passage.where_stem(word) if word not in stems("and or both all") else [])
    if passage.where("or", [*given, *goal]):
        raise declined()
    return turns % 2 == 1


def _among_several(passage: Passage, chances: dict[int, Number]) -> tuple[list[Number], bool]:
    """The probabilities to add, and whether the event is that none of those outcomes happens."""
    lists = [run for run in _lists(passage) if run[0] < min(chances)]
    every = [passage.stem(at) for at in lists[0]] if lists else []
    if not every or len(every) > len(chances) + 1:
        raise declined()
    named = [at for at in passage.free() if passage.stem(at) in every and at not in lists[0]]
    given = [passage.stem(at) for at in named if at not in passage.asked]
    given = given or every
    asked = {passage.stem(at) for at in named if at in passage.asked}
    if len(given) != len(chances) or len(set(given)) != len(given) or not asked:
        raise declined()
    passage.use([*named, *lists[0]])
    passage.claim("or either only respectively")
    is_negated = bool(passage.claim(f"{NEGATIONS} neither nor", passage.asked))
    if asked - set(given):
        asked, is_negated = set(given) - asked, not is_negated
    if passage.where("and", passage.asked):
        raise declined()
    passage.require_told(passage.asked)
    return [p for name, p in zip(given, chances.values(), strict=True) if name in asked], is_negated


def _lists(passage: Passage) -> list[list[int]]:
    """Runs such as "red, blue or green", with any noun that each of them repeats left out."""
    runs: list[list[int]] = [[]]
    words = passage.content(range(len(passage.tokens)))
    for at in words:
        if passage.stem(at) in ("or", "only"):
            continue
        between = {passage.stem(p) for p in range(runs[-1][-1] + 1, at)} if runs[-1] else {"."}
        if between & {",", "or", "and"} and between <= stems(", or and counter ball bead"):
            runs[-1].append(at)
        else:
            runs.append([at])
    return [run for run in runs if run[2:]]
