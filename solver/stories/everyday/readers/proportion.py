"""Reads a proportion: two amounts go together, and one of them is changed."""

from dataclasses import dataclass, replace

from solver.errors import Mismatch, Unsolved
from solver.stories.everyday.amounts import Amount, kind_of
from solver.stories.everyday.belonging.accounting import passed_over
from solver.stories.everyday.calculation import calculate, law, route, variable
from solver.stories.everyday.phrases import FILLERS, places
from solver.stories.everyday.problems import FormulaProblem
from solver.stories.everyday.question import ASKING, GRAMMAR, Question, not_this_kind, refusal
from solver.stories.everyday.words import VOCABULARY, lemma, stem, stems
from solver.stories.grammar.lexicon import PEOPLE, VERBS, class_at
from solver.stories.science.measures import Rounding

_VERBS = stems("proportion_verbs")
_WORKERS = stems("workers")
_PEOPLE = {*map(stem, PEOPLE), stem("people"), "children", "men", "women"}
_PRICING = {*map(lemma, VOCABULARY["pricing_verbs"].split())}
_MONEY_VERBS = _PRICING | {*map(lemma, VOCABULARY["other_money_verbs"].split())}
_KINDS_ASKED: dict[str, list[str]] = VOCABULARY["kinds_asked"]
_POWERS = {"square root": "sqrt({})", "cube root": "cbrt({})", "square": "{}^2", "cube": "{}^3"}
_INDICES = {"{}": 1, "sqrt({})": 1 / 2, "cbrt({})": 1 / 3, "{}^2": 2, "{}^3": 3}
_LETTERS = set("bcdefghjklmnpqrstvwxyzBCDEFGHJKLMNPQRSTVWXYZ")


@dataclass(frozen=True)
class _Labelled:
    """An amount with the words that say what it is an amount of."""

    amount: Amount
    nouns: tuple[str, ...]
    places: frozenset[int]

    def is_like(self, other: "_Labelled") -> bool:
        first, second = self.amount, other.amount
        same = (first.currency, first.unit.dimension) == (second.currency, second.unit.dimension)
        if first.kind == "plain" and other.nouns and not self.nouns:
            return False
        return same and all(a == b for a, b in zip(self.nouns, other.nouns, strict=False))


@dataclass(frozen=True)
class _Relation:
    inverse: bool
    used: set[int]
    power: str = "{}"
    of: str = ""  # the stem of what is raised to the power
    guesses: tuple[str, ...] = ()


def read_proportion(question: Question) -> FormulaProblem:
    asking = [place for place, token in enumerate(question.tokens) if token.stem in ASKING]
    if not asking or len(question.amounts) not in (2, 3):
        raise not_this_kind()
    if any(amount.kind == "percent" for amount in question.amounts.values()):
        raise not_this_kind()
    varies = bool(question.said("varies"))
    ask = next((p for p in asking if question.stem(p) != "when"), asking[0])
    amounts = [_labelled(question, place, varies) for place in question.amounts]
    hidden = _one(question, amounts) if len(amounts) == 2 else None
    amounts = sorted(filter(None, [*amounts, hidden]), key=lambda one: max(one.places))
    changed = next((one for one in amounts if min(one.places) > ask), amounts[-1])
    if changed is amounts[1]:
        raise not_this_kind()
    pair = [one for one in amounts if one is not changed]
    if changed is hidden and min(changed.places) < ask:  # "3 bags weigh 5 kg each"
        raise not_this_kind()
    if not varies and not _is_laid_out_as_one(question, pair, changed, ask):
        raise not_this_kind()
    alike = [one for one in pair if one.is_like(changed)]
    if len(alike) == 2:
        alike = [one for one in alike if one.nouns[:1] == changed.nouns[:1]]
    if len(alike) != 1:
        raise not_this_kind()
    known, partner = alike[0], next(one for one in pair if one is not alike[0])
    if not varies and _are_labels(question, known, changed):
        raise Mismatch("Those numbers name a size or a kind. They do not count anything.")
    asked = next((t.stem for t in question.tokens[ask + 1 :] if t.stem not in FILLERS), "")
    if varies and asked in changed.nouns:
        raise refusal("That amount is given already.")
    used = _asked_for(question, ask, partner).union(*(one.places for one in amounts))
    relation = _variation(question) if varies else _implied(question, known, partner)
    nouns = {noun for one in amounts for noun in one.nouns}
    if not varies:
        _require_the_same_story(question, ask, pair, partner)
    used |= question.where(*nouns)
    used |= relation.used | places(question.said("steady"))
    units = {one.amount.unit for one in amounts}
    used |= {place for place, token in enumerate(question.tokens) if token.unit in units}
    used |= {place for place in asking if place != ask and varies}
    own = places(question.said("proportion"))
    aside = question.account(used | own, len(asking) if varies else 1)
    guesses = relation.guesses + (aside or passed_over(question, used, own))
    return _story(question, relation, known, partner, changed, guesses)


def _are_labels(question: Question, known: _Labelled, changed: _Labelled) -> bool:
    """Numbers that follow one noun, as in "size 6" and "size 9", are its labels."""
    starts = [min(one.places) for one in (known, changed)]
    if known.amount.kind != "plain" or 0 in starts:
        return False
    first, second = (question.tokens[start - 1] for start in starts)
    is_a_noun = first.text.isalpha() and first.stem not in GRAMMAR | _VERBS
    is_a_noun &= first.text.lower() not in VERBS and not class_at([first.text.lower()], 0)
    return is_a_noun and first.stem == second.stem and not _has_a_subject(question, starts[0] - 1)


def _has_a_subject(question: Question, place: int) -> bool:
    """Then the word is a verb, as in "she knits 6 hats"."""
    return place > 0 and question.stem(place - 1) not in ("a", "the", "if", ".", ",")


def _require_the_same_story(
    question: Question, ask: int, pair: list[_Labelled], partner: _Labelled
) -> None:
    """What is asked must repeat the people, things and verb of the known pair."""
    told = max(place for one in pair for place in one.places)
    neutral = places([*question.said("steady"), *question.said("neutral")])
    if any(one.amount.currency for one in pair):
        _require_a_price(question, ask, told)
        neutral |= places(question.find(*VOCABULARY["verbs_of"]["dealing"]))
    neutral |= places(question.find(*VOCABULARY["verbs_of"].get(partner.amount.kind, [])))
    later = [at for at in question.sentence(ask) if at > told and not question.tokens[at].unit]
    question.require_told(at for at in later if at not in neutral)


def _require_a_price(question: Question, ask: int, told: int) -> None:
    """Money goes with an amount as its price, or by one verb that both sentences use."""
    known, asked = (
        {lemma(question.tokens[at].text) for at in within} & _MONEY_VERBS
        for within in (range(told), range(max(ask, told), question.sentence(ask).stop))
    )
    if known != asked and not known | asked <= _PRICING:
        raise refusal("I can't tell that both amounts of money are for the same thing.")


def _is_laid_out_as_one(
    question: Question, pair: list[_Labelled], changed: _Labelled, ask: int
) -> bool:
    """The known pair stands together, and the new amount stands with what is asked."""
    first, second, new = (question.sentence(min(one.places)) for one in (*pair, changed))
    return first == second and (ask in new or bool(question.said("steady")))


def _labelled(question: Question, place: int, by_letter: bool) -> _Labelled:
    tokens, amount = question.tokens, question.amounts[place]
    if by_letter and place > 1 and tokens[place - 1].stem == "is":
        name = tokens[place - 2]
        if name.text in _LETTERS or (not amount.unit and name.stem not in GRAMMAR):
            return _Labelled(amount, (name.stem,), frozenset({place - 2, place}))
    is_named = not amount.unit or question.stem(place + 1) == "of"
    found = [] if amount.currency or not is_named else _nouns(question, place + 1)
    return _Labelled(amount, tuple(tokens[p].stem for p in found), frozenset({place, *found}))


def _nouns(question: Question, place: int) -> list[int]:
    """The places of "bags" and "rice" in "bags of rice"."""
    found: list[int] = []
    for at in range(place, min(place + 4, len(question.tokens))):
        token = question.tokens[at]
        if token.stem == "of":
            continue
        if token.stem in GRAMMAR | _VERBS or token.amount or not token.text.isalpha():
            break
        if question.is_weighty(at) or (found and question.stem(at - 1) != "of"):
            break
        found.append(at)
    return found


def _one(question: Question, amounts: list[_Labelled]) -> _Labelled:
    """The 1 that hides in "one pen", "each" and "per hour"."""
    tokens, found = question.tokens, []
    for place, token in enumerate(tokens):
        unit = tokens[place + 1].unit if place + 1 < len(tokens) else None
        nouns = [place + 1] if unit else _nouns(question, place + 1)
        names = () if unit else tuple(tokens[at].stem for at in nouns)
        one = _Labelled(Amount(1, unit) if unit else Amount(1), names, frozenset({place, *nouns}))
        named_before = bool(names) and any(other.nouns[:1] == names[:1] for other in amounts)
        if token.stem in ("one", "each", "per", "every") or (token.stem == "a" and named_before):
            found.append(one)
    if len(found) != 1:
        raise not_this_kind()
    return found[0]


def _asked_for(question: Question, ask: int, partner: _Labelled) -> set[int]:
    """The words that ask for the partner's kind of thing. Refuses if they ask for another."""
    tokens, unit = question.tokens, question.form.unit
    if unit and unit.dimension != partner.amount.unit.dimension:
        raise not_this_kind()
    after = ask + 1
    while after < len(tokens) - 1 and tokens[after].stem in FILLERS | {"much", "many"}:
        after += 1
    if after < len(tokens) and tokens[after].stem in partner.nouns:
        return {after}
    counted = question.find("how much|many")
    other = [at for at in _nouns(question, after) if tokens[at].stem != "money"]
    if counted and other and tokens[after - 1].stem in ("much", "many"):
        raise refusal(f"I can't find the {tokens[other[0]].text} from just what is given.")
    cues = question.find(*_KINDS_ASKED.get(partner.amount.kind, []))
    cues = [cue for cue in cues if cue.places[0] == ask]
    varying = (question.sentence(match.places[0]) for match in question.said("varies"))
    names = {tokens[at].stem for sentence in varying for at in sentence if at < ask} - GRAMMAR
    if not cues and not unit and not (after < len(tokens) and tokens[after].stem in names):
        raise not_this_kind()
    return places(cues)


def _variation(question: Question) -> _Relation:
    """A sentence such as "y varies inversely with the square of x"."""
    first, *_ = said = question.said("varies")
    sentence = question.sentence(first.places[0])
    ends = {*question.where(",", "and"), *question.amounts}
    end = min([sentence.stop, *(place for place in ends if place > first.places[0])])
    later = question.tokens[end + 1 : end + 3]
    joint = end < sentence.stop and question.stem(end) == "and" and len(later) == 2
    if question.find("jointly", "inversely * directly", "directly * inversely") or (
        joint and later[1].stem != "is" and later[0].stem not in ("if", "when", "that")
    ):
        raise refusal("I can't solve a variation with more than two quantities.")
    letters = [at for at, token in enumerate(question.tokens) if token.text in _LETTERS]
    related = {question.tokens[at].text for at in letters if sentence.start <= at < end}
    used_later = (at for at in letters if at in question.asked or at + 2 in question.amounts)
    strangers = [at for at in used_later if question.tokens[at].text not in related]
    if related and strangers:
        raise refusal(f"Nothing says how ${question.tokens[strangers[0]].text}$ varies.")
    used = places([*said, *question.find("@ old|long|tall")])
    power, of = "{}", ""
    for words, formula in _POWERS.items():
        if found := [m for m in question.find(words) if m.places[0] in sentence]:
            named = question.tokens[found[0].places[-1] + 1 : end]
            of = next((token.stem for token in named if token.stem not in FILLERS), "")
            power, used = formula, used | set(found[0].places)
            break
    told = range(sentence.start, end)
    names = question.stems(
        at for at in told if question.is_weighty(at) and not question.is_decisive(at)
    )
    names |= stems("quantities") & question.stems(told)
    used |= question.where(*names) | {*letters}
    return _Relation(bool(question.find("inversely|inverse")), used, power, of)


def _implied(question: Question, known: _Labelled, partner: _Labelled) -> _Relation:
    kinds = {known.amount.kind, partner.amount.kind}
    others = (one.amount.unit for one in (known, partner) if one.amount.kind == "other")
    units = {part.name for unit in others for part in unit.parts}
    if units - {"calorie"} or kinds & {"speed", "angle"} or not question.said("proportion"):
        raise not_this_kind()
    first, second = sorted((known, partner), key=lambda one: min(one.places))
    between = {token.stem for token in question.tokens[max(first.places) + 1 : min(second.places)]}
    if "and" in between or any(_is_a_size(question, one) for one in (known, partner)):
        raise _not_in_proportion()
    counted = {noun for one in (known, partner) if one.amount.kind == "plain" for noun in one.nouns}
    are_people = counted & _PEOPLE and not question.said("for_people")
    is_shared = are_people or (counted and "length" in kinds and question.said("moving"))
    if (is_shared and "time" not in kinds) or _has_an_extra(question, second):
        raise _not_in_proportion()
    if "time" in kinds:
        time, other = (known, partner) if known.amount.kind == "time" else (partner, known)
        if not _is_an_output(question, other, time):
            return _shared_job(question, other)
    sure = question.said("steady") or ("money" in kinds and not kinds & {"time", "length"})
    guesses = () if sure else ("I took the two amounts to be in direct proportion.",)
    return _Relation(False, set(), guesses=guesses)


def _has_an_extra(question: Question, last: _Labelled) -> bool:
    """A price "with delivery" has a part that does not grow."""
    return any(match.places[0] == max(last.places) + 1 for match in question.find("with"))


def _is_a_size(question: Question, labelled: _Labelled) -> bool:
    """A 20 cm pizza is not two 10 cm pizzas."""
    return any(match.subject in labelled.places for match in question.find("a|A|an|the #"))


def _is_an_output(question: Question, output: _Labelled, time: _Labelled) -> bool:
    """Pages that are read mount up with time. Towels that dry, or people who sing, do not."""
    is_made = any(match.subject in output.places for match in question.said("output"))
    is_a_span = any(match.places[-1] in time.places for match in question.said("time_spent"))
    return (is_made and is_a_span) or output.amount.kind == "money"


def _shared_job(question: Question, workers: _Labelled) -> _Relation:
    """More workers take less time, but only over a job that can be shared out."""
    job = question.said("one_job")
    is_only_work = _WORKERS & {*workers.nouns} and not question.find("to", "@ for")
    is_the_job = any(match.places[0] + 1 in workers.places for match in job)
    if workers.amount.kind != "plain" or is_the_job or not (job or is_only_work):
        raise _not_in_proportion()
    guess = "I took it that they all work at the same rate, on the same job."
    return _Relation(True, places(job), guesses=(guess,))


def _not_in_proportion() -> Unsolved:
    return refusal("Nothing here shows that doubling one amount doubles or halves the other.")


def _story(
    question: Question,
    relation: _Relation,
    known: _Labelled,
    partner: _Labelled,
    changed: _Labelled,
    guesses: tuple[str, ...],
) -> FormulaProblem:
    # Only a power tells the two quantities apart: x is the one that is raised to it.
    raised = [one for one in (known, partner) if _is_named(one, relation.of)]
    if relation.power != "{}" and len(raised) != 1:
        raise refusal("I can't tell which of the amounts is raised to the power.")
    swapped = raised == [partner] if raised else partner.nouns == ("x",)
    own, other = "yx" if swapped else "xy"
    unit = question.form.unit or partner.amount.unit
    first, second, matching, wanted = (
        variable(f"{letter}_{n}", f"{age} {_name(like)}", like.amount.unit)
        for letter, like in ((own, known), (other, partner))
        for n, age in ((1, "known"), (2, "new"))
    )
    letters = _letters(question, *((partner, known) if swapped else (known, partner)))
    wanted = replace(wanted, symbol=letters[other == "y"] if letters else "y")
    everything = [first, second, matching, wanted, variable("k", "constant")]
    sign = "/" if relation.inverse else " "
    kind = "inverse" if relation.inverse else "direct"
    laws = [
        law(name, f"y_{n} = k{sign}{relation.power.format(f'x_{n}')}", everything)
        for n, name in ((1, f"The known pair is in {kind} proportion"), (2, "So is the new pair"))
    ]
    givens = ((first, known.amount), (matching, partner.amount), (second, changed.amount))
    title = f"{kind.capitalize()} proportion"
    old, new, goes_with = known.amount.latex, changed.amount.latex, partner.amount.latex
    told = f"${old}$ goes with ${goes_with}$, and ${new}$ goes with $y$"
    if letters:
        shape = laws[0].equation.latex({"x_1": letters[0], "y_1": letters[1], "k": "k"})
        title, letter = f"{title}, ${shape}$", letters[own == "y"]
        told = f"${wanted.latex} = {goes_with}$ when ${letter} = {old}$, and now ${letter} = {new}$"
    is_bare = letters and not partner.amount.unit and not question.find("positive")
    if is_bare and swapped and relation.power == _POWERS["square"]:
        guesses += (f"I took ${wanted.latex}$ to be positive.",)
    power = _INDICES[relation.power] * (-1 if relation.inverse else 1)
    story = FormulaProblem(
        title,
        givens,
        route(laws, givens, [wanted]),
        (wanted,),
        question.form,
        "proportion",
        ((wanted, replace(partner.amount, value=0, unit=unit, pieces=())),),
        told,
        {"letters": letters, "power": power},
        guesses=guesses,
    )
    value = calculate(story)[wanted]
    is_counted = partner.nouns or question.find("how many")
    is_a_count = partner.amount.kind == "plain" and is_counted and not question.said("varies")
    if is_a_count and question.form.rounding == Rounding() and abs(value - round(value)) > 1e-9:
        raise refusal("That gives no whole number of them.")
    return story


def _letters(question: Question, *pair: _Labelled) -> str:
    """For x and y in a variation: the question's own if it has them. Everyday stories have none."""
    if not question.said("varies"):
        return ""
    said = [question.tokens[min(one.places)].text for one in pair]
    return "".join(said) if len({*said} & _LETTERS - {"k"}) == 2 else "xy"


def _is_named(labelled: _Labelled, name: str) -> bool:
    kinds = {stem(word): kind for word, kind in VOCABULARY["kinds_named"].items()}
    return name in labelled.nouns or kinds.get(name) == labelled.amount.kind


def _name(labelled: _Labelled) -> str:
    kind = "money" if labelled.amount.currency else kind_of(labelled.amount.unit)
    return {"money": "price", "plain": "number", "other": "amount"}.get(kind, kind)
