"""Two events, from some of their probabilities or sizes: unions, conditions and Venn diagrams.

An event is a set of the diagram's four regions, held as four bits.
"""

import re
from dataclasses import dataclass
from itertools import pairwise

from solver.formulaic.deducing import Relations
from solver.formulaic.passage import Passage
from solver.formulaic.problems import Form, Formulaic, Plan
from solver.formulaic.reading import declined, lexicon, stems
from solver.formulaic.strands.chance.comparisons import NEGATIONS, PROBABILITY, as_a_chance
from solver.topics.school.numbers import Number

CUES = r"\b[Pn] ?\(|prob|chance|\bboth\b|neither"

A, B, ALL = 0b0011, 0b0101, 0b1111
_SYMBOLS = {
    A: "A", B: "B", ALL ^ A: "A'", ALL ^ B: "B'", A & B: r"A \cap B", A | B: r"A \cup B",
    A & ~B: r"A \cap B'", B & ~A: r"A' \cap B", ALL ^ (A | B): r"A' \cap B'",
    ALL ^ (A & B): r"A' \cup B'", ALL ^ (A & ~B): r"A' \cup B", ALL ^ (B & ~A): r"A \cup B'",
    A ^ B: r"\text{exactly one}", ALL ^ A ^ B: r"\text{both or neither}", ALL: r"\xi",
}  # fmt: skip
_NOTATION = re.compile(r"\b([Pn])r? ?\(((?:[^()]|\([^()]*\))+)\)")
_SIGNS = {
    r"\\cap|∩|\b(?:and|n|intersection)\b": "&", r"\\cup|∪|\b(?:or|u|U|union)\b": "+",
    r"\\mid|/|\bgiven\b": "|", r"[’′ᶜ]|\^\{?c\}?": "'", r"\bnot ([A-Z])": r"\1'", " ": "",
}  # fmt: skip
_OPPOSITES = {"fail": "pass", "miss": "hit"}


@dataclass(frozen=True)
class Chance:
    event: int
    given: int = ALL


def read(question: str) -> Formulaic:
    in_symbols = list(_NOTATION.finditer(question))
    passage = Passage(_NOTATION.sub(" chance ", question), lexicon("chance/sets"))
    is_independent = passage.take("independent|independently [of each other]")
    if in_symbols:
        names, facts, goal = _symbols(passage, in_symbols)
        is_count, said = in_symbols[0][1] == "n", ""
    else:
        names, facts, goal, said = _words(passage)
        is_count = max(facts.values()) > 1
    diagram = _Diagram(names, is_count=is_count)
    for chance, value in facts.items():
        diagram.relations.give(diagram.name(chance), value)
    if is_exclusive := passage.take("mutually exclusive", "disjoint"):
        said += "The events are mutually exclusive. "
        diagram.add("The events cannot both happen", "a = 0", A & B)
    if is_independent or (not is_exclusive and _are_apart(passage, facts, said)):
        said += "The events are independent. "
        diagram.add("The events are independent, so multiply", "a = b c", A & B, A, B)
    wants_a_chance = not is_count or (not in_symbols and bool(passage.where(PROBABILITY)))
    wanted = diagram.name(goal, as_a_chance=wants_a_chance)
    plan = Plan()
    value = diagram.relations.find(wanted, plan, may_spare=True)
    if min(diagram.relations.values.values()) < -1e-9 or (not wants_a_chance and value % 1):
        raise declined("These values cannot all be right.")
    has_fractions = any(re.search("[0-9]/", token.text) for token in passage.tokens)
    form: Form = "fraction" if has_fractions or is_count else "number"
    return passage.problem(plan, said + diagram.relations.told(wanted), "probability", form=form)


def _are_apart(passage: Passage, facts: dict[Chance, Number], said: str) -> bool:
    """Events of two named people or days, with nothing to link them, are meant as independent."""
    is_meant = set(facts) == {Chance(A), Chance(B)} and len(re.findall("“[^”]*[A-Z]", said)) == 2
    if is_meant := is_meant and max(facts.values()) < 1 and not passage.where("win won or chosen"):
        passage.guesses.append("I took the events to be independent.")
    return is_meant


class _Diagram:
    def __init__(self, names: str, *, is_count: bool) -> None:
        self.relations = Relations()
        self._letters, self._is_count = str.maketrans("AB", names), is_count
        for event in _SYMBOLS:
            self.relations.symbols[f"s_{event}"] = self._symbol("n" if is_count else "P", event)
            self.relations.signed.add(f"s_{event}")
        self.add(
            "The overlap is in both, so it is taken off once", "a = b + c - d", A | B, A, B, A & B
        )
        for event in (A, B, A | B, A & B, A & ~B, B & ~A, A ^ B):
            self.add(
                "An event and its opposite make up everything", "a = b - c", ALL ^ event, ALL, event
            )
        for one, other in ((A, B), (B, A), (ALL ^ A, B), (ALL ^ B, A)):
            parts = (one, one & other, one & ~other)
            self.add("Split the event into its two regions", "a = b + c", *parts)
        self.add("Leave out the overlap", "a = b - c", A ^ B, A | B, A & B)

    def _symbol(self, function: str, event: int, given: int = ALL) -> str:
        inside = _SYMBOLS[event] + (rf" \mid {_SYMBOLS[given]}" if given != ALL else "")
        return f"{function}({inside.translate(self._letters)})"

    def add(self, fact: str, equation: str, *events: int) -> None:
        names = (1 if e == ALL and not self._is_count else f"s_{e}" for e in events)
        self.relations.add(fact, equation, dict(zip("abcd", names, strict=False)))

    def name(self, chance: Chance, *, as_a_chance: bool = False) -> str:
        if not (chance.event & chance.given):
            raise declined()
        if chance.given == ALL and not (as_a_chance and self._is_count):
            return f"s_{chance.event}"
        name = f"p_{chance.event}_{chance.given}"
        self.relations.symbols[name] = self._symbol("P", chance.event, chance.given)
        self.relations.signed.add(name)
        self.relations.limits[name] = 1 + 1e-9
        parts = {"p": name, "a": f"s_{chance.event & chance.given}", "b": f"s_{chance.given}"}
        fact = "Divide by the total" if chance.given == ALL else "Only what is given can happen"
        self.relations.add(fact, "p = a/b", parts)
        return name


def _symbols(
    passage: Passage, found: list[re.Match[str]]
) -> tuple[str, dict[Chance, Number], Chance]:
    texts = [match[2] for match in found]
    for pattern, sign in _SIGNS.items():
        texts = [re.sub(pattern, sign, text) for text in texts]
    letters = "".join(sorted(set(re.findall("[A-Z]", "".join(texts)))))
    marks = passage.claim("chance")
    if not 0 < len(letters) < 3 or len(marks) != len(found) or len({m[1] for m in found}) > 1:
        raise declined()
    passage.claim(" ".join(letters))
    facts, goals = {}, []
    for at, text in zip(marks, texts, strict=True):
        chance = Chance(*(_event(part, letters) for part in text.split("|", 1)))
        if passage.stem(at + 1) in ("=", "is") and passage.free(passage.after(at + 1), "number"):
            facts[chance] = as_a_chance(passage, at + 2) or passage.tokens[at + 2].value
            passage.use([at + 2])
        else:
            goals.append(chance)
    if len(goals) != 1 or len(facts) != len(marks) - 1 or not facts:
        raise declined()
    return (letters + "Z")[:2], facts, goals[0]


def _event(text: str, letters: str) -> int:
    if text == "ξ":
        return ALL
    if found := re.fullmatch(r"([A-Z]|\([^()]+\))('?)", text):
        inner = found[1].strip("()")
        event = _event(inner, letters) if inner[1:] else (A, B)[letters.index(inner)]
        return ALL ^ event if found[2] else event
    if not (found := re.fullmatch(r"([A-Z]'?)([&+]?)([A-Z]'?)", text)):
        raise declined()
    one, other = _event(found[1], letters), _event(found[3], letters)
    return one | other if found[2] == "+" else one & other


def statements(passage: Passage) -> dict[int, list[int]]:
    """The place of each number that is given, with the places of the words that speak of it."""
    found: dict[int, list[int]] = {}
    numbers = [at for at in passage.free(kinds="number") if not _is_a_word(passage, at)]
    for sentence in dict.fromkeys(map(passage.sentence, numbers)):
        inside = [at for at in numbers if at in sentence and at not in passage.asked]
        starts = [sentence.start]
        for before, after in pairwise(inside):
            marks = passage.where(", and but while", range(before, after))
            is_before = passage.stem(before - 1) in ("is", "=", "probability")  # its words are
            starts.append((marks[0] if is_before else marks[-1]) + 1 if marks else after)
        for at, start, end in zip(inside, starts, [*starts[1:], sentence.stop + 1], strict=False):
            words = range(start, end - 1)
            found[at] = [place for place in words if place != at and place not in passage.asked]
    return found


def _is_a_word(passage: Passage, at: int) -> bool:
    return passage.tokens[at].text.lower() == "one" or (
        passage.tokens[at].text == "two" and passage.stem(at - 1) in ("the", "thes")
    )


def _words(passage: Passage) -> tuple[str, dict[Chance, Number], Chance, str]:
    told = statements(passage)
    values = {at: as_a_chance(passage, at) or passage.tokens[at].value for at in told}
    facts: dict[Chance, Number] = {}
    if len(told) < 2 or len({value > 1 for value in values.values()}) > 1:
        raise declined()
    total = max(values, key=lambda at: values[at])
    if values[total] > 1 and total == min(values) and not passage.where("or least", told[total]):
        facts[Chance(ALL)] = values[total]
        passage.use([total])
        del told[total]
    passage.claim(PROBABILITY)
    reader = _Clauses(passage, list(told.values()))
    for at, places in told.items():
        if facts.setdefault(reader.chance(places), values[at]) != values[at]:
            raise declined()
    passage.use(told)
    passage.take("how many", "one [of] [them] [<noun:any>] chosen|picked|selected")
    asked = range(passage.asked.start, passage.sentence(passage.asked.start).stop)
    conditions = passage.where("given if", passage.sentence(asked.start))
    start = conditions[0] if conditions and conditions[0] < asked.start else asked.start
    goal = reader.chance([at for at in range(start, asked.stop) if at not in told])
    if any(passage.stem(at) in reader.names[A] | reader.names[B] for at in passage.free()):
        raise declined("More is said of one of the events, which may be a condition.")
    return "AB", facts, goal, reader.said()


class _Clauses:
    """Tells the two events apart by the words that only one of them has."""

    def __init__(self, passage: Passage, clauses: list[list[int]]) -> None:
        self.passage = passage
        linking = stems(f"both neither nor either and or only least exactly but {NEGATIONS}")
        plain = [
            self._parts(places)[0] for places in clauses
            if not passage.where("both neither and or least exactly", self._parts(places)[0])
        ]  # fmt: skip
        words = [
            [at for at in passage.content(c) if passage.stem(at) not in linking] for c in plain
        ]
        if len(words) < 2:
            raise declined()
        first, second = ({passage.stem(at) for at in each} for each in words[:2])
        self.names = {A: first - second, B: second - first}
        people = {token.stem for token in passage.tokens if token.text.istitle()}
        if all(names & people for names in self.names.values()):
            self.names = {event: names & people for event, names in self.names.items()}
        self.examples = dict(zip((A, B), words, strict=False))
        self.known = {token.stem for token in passage.tokens[: passage.asked.start]} | linking
        self.known |= stems("chosen picked selected them person people student")
        if not all(self.names.values()):
            raise declined()

    def said(self) -> str:
        tokens = self.passage.tokens
        one, other = (" ".join(tokens[at].text for at in each) for each in self.examples.values())
        return f"$A$ is “{one}” and $B$ is “{other}”. "

    def _parts(self, places: list[int]) -> tuple[list[int], list[int]]:
        """What happens, and what is given."""
        marks = self.passage.where("if given when", places)
        if not marks:
            return places, []
        ends = [at for at in self.passage.where(", then", places) if at > marks[0]]
        given = [at for at in places if marks[0] <= at < min(ends, default=places[-1] + 1)]
        return [at for at in places if at not in given], given

    def chance(self, places: list[int]) -> Chance:
        happens, given = self._parts(places)
        chance = Chance(self._event(happens), self._event(given) if given else ALL)
        passage = self.passage
        said = {passage.stem(at) for words in self.examples.values() for at in words}
        passage.skip(
            at
            for at in passage.free(places, "word")
            if passage.stem(at) not in said and not self._symbol(at)
        )
        passage.use(at for at in places if passage.tokens[at].kind != "number")
        return chance

    def _event(self, places: list[int]) -> int:
        passage = self.passage
        for at in passage.content(places):
            opposite = _OPPOSITES.get(passage.stem(at))
            if (opposite or passage.stem(at)) not in self.known or passage.stem(at) in stems(
                "who more less"
            ):
                raise declined(f"Nothing is said about “{passage.tokens[at].text}”.")
        passage.use(at for at in places if _is_a_word(passage, at))
        line = " ".join(filter(None, map(self._symbol, places)))
        line = re.sub(r"\b([AB])( \1)+", r"\1", line)
        for pattern, event in _WHOLE:
            if re.fullmatch(pattern, line):
                return event
        pieces = re.split(" (and|or) ", line.removeprefix("both ").removeprefix("either "))
        if len(pieces) > 3 or (pieces[1:2] == ["or"] and "not" in line):
            raise declined()
        events = [*map(_simple_event, pieces[::2])]
        return events[0] | events[-1] if "or" in pieces else events[0] & events[-1]

    def _symbol(self, at: int) -> str:
        word = self.passage.stem(at)
        if word in self.names[A] | self.names[B]:
            return "A" if word in self.names[A] else "B"
        if word in stems(NEGATIONS) or _OPPOSITES.get(word) in self.known:
            return "not"
        said = self.passage.tokens[at].text.lower().replace("but", "and")
        return said if said in _LINKS else ""


_LINKS = {
    "both",
    "neither",
    "nor",
    "none",
    "either",
    "and",
    "or",
    "only",
    "least",
    "exactly",
    "one",
    "any",
    "just",
}
_PAIR = "(?: (?:A (?:and|or|nor) B|B (?:and|or|nor) A))?"
_WHOLE = (
    (f"both{_PAIR}|(?:A and B|B and A) both", A & B),
    (f"(?:neither|none|not either|not any){_PAIR}|not (?:A or B|B or A)", ALL ^ (A | B)),
    (f"least one{_PAIR}|(?:either )?(?:A or B|B or A) or both", A | B),
    (
        f"(?:exactly|only|just) one{_PAIR}|one only|(?:either )?(?:A or B|B or A) and not both",
        A ^ B,
    ),
    ("only A|A only", A & ~B),
    ("only B|B only", B & ~A),
)


def _simple_event(line: str) -> int:
    if not (found := re.fullmatch(r"(not )?([AB])( not(?: \2)?)?", line)) or (
        found[1] and found[3]
    ):
        raise declined("I can't tell which event that is.")
    event = A if found[2] == "A" else B
    return ALL ^ event if found[1] or found[3] else event
