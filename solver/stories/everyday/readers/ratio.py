"""Reads a question about amounts in a ratio, from their total, their difference or one of them."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise, permutations, takewhile
from string import ascii_lowercase

from solver.stories.everyday.amounts import Amount, decimal_latex
from solver.stories.everyday.belonging.accounting import passed_over
from solver.stories.everyday.belonging.scene import parsed
from solver.stories.everyday.calculation import calculate, law, route, variable
from solver.stories.everyday.phrases import FILLERS, places
from solver.stories.everyday.problems import FormulaProblem
from solver.stories.everyday.question import ASKING, GRAMMAR, Question, not_this_kind, refusal
from solver.stories.everyday.readers.things import words
from solver.stories.everyday.words import lemma, stem, stems
from solver.topics.school.numbers import exact

_TOTAL, _DIFFERENCE = "T", "D"
_DOING = ("do", "does", "did", "will", "would")
_LINKS = (":", "to", "and", ",")


def read_ratio(question: Question) -> FormulaProblem:
    ratio = _ratio(question)
    others = [place for place in question.amounts if place not in ratio]
    if len(ratio) not in (2, 3, 4) or len(others) != 1 or question.form.unit:
        raise not_this_kind()
    parts = [question.amounts[place].value for place in ratio]
    amount = question.amounts[others[0]]
    if min(parts) <= 0 or amount.kind == "percent":
        raise not_this_kind()
    is_measured = amount.kind != "plain" and question.find("how many")
    if is_measured or (_is_counted(question, others[0]) and question.find("how much")):
        raise refusal("The amount that is given is not of the kind that is asked for.")
    reader = _Roles(question, parts, others[0])
    reader.require_one_order(ratio)
    given = reader.given()
    wanted = reader.wanted(given)
    if _TOTAL in (given, *wanted):
        reader.require_separate_parts()
    used = reader.used | {*ratio, *others} | places(question.said("ratio"))
    guesses = question.account(used | _scene(question, reader, ratio[0], used))
    guesses = guesses or passed_over(
        question, used, places(question.find("get|receive|need|money"))
    )
    return _story(question, parts, reader, given, amount, wanted, (*reader.guesses, *guesses))


def _scene(question: Question, reader: "_Roles", ratio: int, used: set[int]) -> set[int]:
    """The nouns beside the ratio, such as what is shared. Other sentences may only repeat them."""
    tokens, sentence = question.tokens, question.sentence(ratio)
    told, asking = question.sentence(reader.place), question.sentence(question.asked.start)
    used = used | places(question.find("receive|money"))
    if told != sentence:
        of_all = {reader.place + 1} if reader.guesses else set()
        question.require_told(at for at in told if at > ratio and at not in used | of_all)
    story = parsed(question)
    events = (c.places for c in story.clauses if c.verb and c.subjects and c.places[0] > ratio)
    is_about_a_sharer = any(
        {*event} & reader.used and {*event}.isdisjoint({*question.amounts, *question.asked})
        for event in events
        if event[0] < question.asked.start
    )
    if is_about_a_sharer or max(sentence.stop, told.stop) + 1 < asking.start:
        raise refusal("Something happens after the sharing, and I can't tell what it changes.")
    _require_the_sharers(question, reader)
    nouns = {tokens[at].stem for thing in story.things for at in thing.heads if at in sentence}
    plain = {at for at, token in enumerate(tokens) if token.stem in nouns and at not in used}
    where, asked = ({tokens[at].stem for at in plain if at in one} for one in (told, asking))
    if where - asked and asked - where and told != sentence:
        raise refusal("The amount that is given is of one group, and you ask about another.")
    return used | {at for at in plain if not question.is_weighty(at)}


def _require_the_sharers(question: Question, reader: "_Roles") -> None:
    """Each person has a part in the ratio, and is asked about for what they get."""
    tokens = question.tokens
    people = {token.stem for at, token in enumerate(tokens) if question.is_a_name(at)}
    if people & reader.words.keys() and people - reader.words.keys():
        raise refusal("There are more people than there are parts in the ratio.")
    verbs = {lemma(token.text) for token in tokens[: question.asked.start]}
    if not question.said("owed"):  # A share of a bill is paid, and not received.
        verbs |= stems("receiving")
    for place in question.asked[2:]:
        is_their_verb = tokens[place - 1].stem in reader.words and tokens[place - 2].stem in _DOING
        if is_their_verb and lemma(tokens[place].text) not in verbs:
            raise refusal(f"The numbers say nothing about “{tokens[place].text}”.")


def _is_counted(question: Question, place: int) -> bool:
    following = question.tokens[place + 1 : place + 2]
    is_plain = question.amounts[place].kind == "plain"
    return is_plain and any(token.stem not in GRAMMAR for token in following)


def _ratio(question: Question) -> list[int]:
    patterns = ["@ : @"]
    if question.find("ratio"):
        patterns += ["ratio @ to @", "@ to @ to @", "@ to @ ratio", "is @ to @"]
    found = sorted(places(question.find(*patterns)) & set(question.amounts))
    plain = all(question.amounts[place].kind == "plain" for place in found)
    in_a_row = found == list(range(found[0], found[-1] + 1, 2)) if found else False
    return found if plain and in_a_row and question.said("ratio") else []


class _Roles:
    """A role is a letter: a, b, c for the shares, T for their total and D for their difference."""

    def __init__(self, question: Question, parts: list[float], place: int) -> None:
        self.question, self.parts, self.place = question, parts, place
        self.letters = list(ascii_lowercase[: len(parts)])
        self.guesses: list[str] = []
        self.names = self._names()
        stems = [token.stem for token in question.tokens]
        self.asking = next((i for i, said in enumerate(stems) if said in ASKING), len(stems))
        self.words = dict(zip(map(stem, self.names), self.letters, strict=False))
        self.used = {index for index, said in enumerate(stems) if said in self.words}
        sizes = {"largest": max(parts), "smallest": min(parts)}
        if len(parts) == 3 and sorted(parts)[1] == parts[1]:  # It is so by place and by size.
            sizes["middle"] = parts[1]
        for size, part in sizes.items():
            for match in question.said(size) * (parts.count(part) == 1):
                self.words[stems[match.places[0]]] = self.letters[parts.index(part)]

    def _names(self) -> list[str]:
        """The names in "boys to girls" or "Ann, Bo and Cy", if there is one for each part."""
        tokens = [t for t in self.question.tokens if t.stem not in ("the", "of")]
        opening = next((at for at, token in enumerate(tokens) if token.stem == "ratio"), -1) + 1
        # "The ratio of boys to girls" fixes their order, whatever was listed before it.
        for start in (opening, *range(len(tokens))):
            run = tokens[start : start + 2 * len(self.parts) - 1]
            names = [t.text for t in run[::2] if t.text.isalpha() and t.stem not in GRAMMAR]
            links = [t.stem for t in run[1::2]]
            linked = all(link in _LINKS for link in links) and links[-1:] != [","]
            if linked and len(set(names)) == len(self.parts) and not any(t.amount for t in run):
                return names
        return []

    def require_one_order(self, ratio: list[int]) -> None:
        """Names that are listed again beside the ratio may give its parts in another order."""
        names, tokens = [*map(stem, self.names)], self.question.tokens
        sentence = self.question.sentence(ratio[0])
        stops = (
            at for at in sentence if at > ratio[-1] and (tokens[at].amount or at == self.asking)
        )
        before, after = (
            [tokens[at].stem for at in within if tokens[at].stem in names]
            for within in (range(ratio[0]), range(ratio[-1], next(stops, sentence.stop)))
        )
        for listed in (before[-len(names) :], after[: len(names)]):
            if {*listed} == {*names} and listed != names:
                raise refusal("I can't tell which part of the ratio is whose.")

    def _said(self, *phrases: str) -> bool:
        found = [m for m in self.question.find(*phrases) if m.subject == self.place]
        self.used |= places(found)
        return bool(found)

    def given(self) -> str:
        if len(self.parts) == 2 and self._said("# more|fewer|less * than", "difference * #"):
            self.used |= places(self.question.find("between"))
            self._require_the_right_way_round(self.question.sentence(self.place))
            return _DIFFERENCE
        ends = permutations([*self.names[:1], *self.names[-1:]], 2)
        if self._said(*(f"# {one} and|or {other}" for one, other in ends)):
            if len(self.parts) > 2:
                raise refusal("I can't tell whether that amount is the total or some shares.")
            return _TOTAL
        cues = ("# {}", "{} get|got|receive|has|have #", "{} share|part|one|number is #")
        said = (name for name in self.words if self._said(*(cue.format(name) for cue in cues)))
        named = {self.words[name] for name in said}
        sizes = self.words.keys() - {*map(stem, self.names)}  # "The larger is 20", not "Tom is 20".
        named |= {self.words[size] for size in sizes if self._said(f"{size} is #")}
        if len(named) == 1:
            return named.pop()
        if not named and any(m.subject == self.place for m in self.question.said("ratio_total")):
            self.used |= places(self.question.said("ratio_total"))
            return _TOTAL
        noun = self.question.tokens[self.place + 1 : self.place + 2]
        is_of_all = noun and noun[0].stem in words("general_nouns") | {"people", stem("pupil")}
        if not named and self.names and is_of_all:
            self.guesses.append(f"I took the {noun[0].text} to be the total.")
            return _TOTAL
        raise refusal("I can't tell whether that amount is the total or one of the shares.")

    def wanted(self, given: str) -> list[str]:
        sentence = self.question.sentence(self.asking) if self.asking else self.question.sentence(0)
        stops = {*self.question.amounts, *self.question.where("if", "when")}
        asked = [*takewhile(lambda place: place not in stops, range(self.asking, sentence.stop))]
        roles = [self.words[said] for said in map(self.question.stem, asked) if said in self.words]
        links = self.question.stems(asked)
        if any(m.places[0] in asked for m in self.question.find("number of part|share")):
            raise refusal("I can find each share, but I don't count the parts.")
        if len(set(roles)) > 1 and links & {"from", "to"}:
            raise refusal("I can find each share, but not what passes between them.")
        for role, name in ((_TOTAL, "ratio_asks_total"), (_DIFFERENCE, "ratio_asks_difference")):
            if found := places(m for m in self.question.said(name) if m.places[0] in asked):
                self.used |= found
                self._require_the_right_way_round(asked * (role == _DIFFERENCE))
                roles = [role]
        if _DIFFERENCE not in roles:
            self._require_no_comparison(asked)
        self.used |= self.question.where(*self.words) & {*asked}
        if not asked and given == _TOTAL:
            roles = self._named_without_asking()
        each = [m for m in self.question.find("each") if m.places[0] in asked]
        if not roles and given == _TOTAL and (each or not asked or self._only_sharing(asked)):
            self.used |= places(each)
            roles = self.letters
        if not roles or given in roles or (_DIFFERENCE in roles and len(self.parts) > 2):
            raise refusal("I can't tell which share is being asked for.")
        return list(dict.fromkeys(roles))

    def _require_no_comparison(self, asked: list[int]) -> None:
        """A share is "the larger", but "how much larger" and "is larger by" compare two."""
        said = [token.stem for token in self.question.tokens]
        sizes = self.words.keys() - {*map(stem, self.names)}
        leads = {"the", "and", ",", ".", *ASKING - {"how"}}
        is_a_degree = any(
            said[place] in sizes and said[place - 1] not in leads and place not in self.used
            for place in asked or range(max(self.question.amounts) + 2, len(said))
        )
        is_by = any(one in sizes and other == "by" for one, other in pairwise(said))
        if is_a_degree or is_by or self.question.find("by how"):
            raise refusal("I can find each share, but I can't tell how to compare them.")

    def require_separate_parts(self) -> None:
        """The parts of "red to all" don't add up to the total, and "boys to pupils" may not."""
        for name in self.names:
            if stem(name) in stems("wholes"):
                raise refusal(f"“{name}” includes the other part. Give the ratio of the parts.")
            if stem(name) in stems("groups"):
                self.guesses.append(f"I took the {name} not to include the others.")

    def _named_without_asking(self) -> list[str]:
        """The shares that a terse question picks out, as "share 45 in 2:3, larger part" does."""
        question, tokens = self.question, self.question.tokens
        said = [token.stem for token in tokens]
        # Each name is said once in the list of those who share.
        picked = [word for word in self.words if said.count(word) > (word in map(stem, self.names))]
        self.used |= {place for place, word in enumerate(said) if word in picked}
        known = self.used | places(question.said("ratio")) | set(question.amounts)
        after_the_ratio = range(_ratio(question)[-1] + 1, len(said))
        labels = [at for at in after_the_ratio if said[at] not in FILLERS | {",", "."}][:1]
        labels += [m.places[0] - 1 for m in question.said("ratio_share") if m.places[0]]
        if any(at not in known and said[at] not in GRAMMAR for at in labels):
            raise refusal("I can't tell which share is being asked for.")
        return [self.words[word] for word in picked]

    def _require_the_right_way_round(self, within: Iterable[int]) -> None:
        """Whoever has "more than" the other must have the larger part."""
        said = [self.question.stem(place) for place in within]
        compared = said[said.index("than") :] if "than" in said else []
        if others := [word for word in compared if word in self.words]:
            part = self.parts[self.letters.index(self.words[others[0]])]
            if part != (min if stem("more") in said else max)(self.parts):
                raise refusal("The ratio has it the other way round.")

    def _only_sharing(self, asked: list[int]) -> bool:
        sharing = places(self.question.said("ratio"))
        tokens = self.question.tokens
        sharing -= places(self.question.find("what is ratio"))
        rest = [tokens[place].stem for place in asked if place not in sharing]
        return len(rest) < len(asked) and set(rest) <= GRAMMAR - {"much", "many"}


def _story(
    question: Question,
    parts: list[float],
    reader: _Roles,
    given: str,
    amount: Amount,
    wanted: list[str],
    guesses: tuple[str, ...],
) -> FormulaProblem:
    numbers = [decimal_latex(part) for part in parts]
    ordinals = ("first", "second", "third", "fourth")
    shares = [f"share for {name}" for name in reader.names] or [f"{o} share" for o in ordinals]
    names = dict(zip(reader.letters, shares, strict=False))
    names |= {_TOTAL: "total", _DIFFERENCE: "difference", "k": "size of one part"}
    variables = {letter: variable(letter, name, amount.unit) for letter, name in names.items()}
    larger, smaller = (decimal_latex(pick(parts)) for pick in (max, min))
    equations = {
        "The total is all the parts together": f"T = ({' + '.join(numbers)}) k",
        "The difference is the extra parts": f"D = ({larger} - {smaller}) k",
    } | {
        f"The {names[letter]} is {number} of the parts": f"{letter} = {number} k"
        for letter, number in zip(reader.letters, numbers, strict=True)
    }
    laws = [law(name, equation, [*variables.values()]) for name, equation in equations.items()]
    givens = ((variables[given], amount),)
    is_a_count = _is_counted(question, reader.place) or question.find("how many")
    unknowns = tuple(variables[letter] for letter in wanted)
    counts = dict(zip(reader.letters, map(exact, parts), strict=True)) | {_TOTAL: exact(sum(parts))}
    story = FormulaProblem(
        f"Amounts in the ratio ${' : '.join(numbers)}$",
        givens,
        route(laws, givens, unknowns),
        unknowns,
        question.form,
        "ratio",
        tuple((one, replace(amount, value=0, pieces=())) for one in variables.values()),
        details={"parts": parts, "counts": counts, "given": given, "amount": amount.value},
        guesses=guesses,
    )
    values = calculate(story)
    if is_a_count and any(abs(values[one] - round(values[one])) > 1e-9 for one in unknowns):
        raise refusal("That ratio gives no whole number of them.")
    return story
