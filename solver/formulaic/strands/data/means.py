"""Means whose data is not all given. Each mean stands for a total, and totals can be combined."""

import re
from dataclasses import dataclass

from solver.formulaic.deducing import Relations
from solver.formulaic.passage import Passage
from solver.formulaic.problems import Formulaic, Plan
from solver.formulaic.reading import declined, lexicon, stems
from solver.formulaic.strands.data.tables import require_a_plain_mean, unit_of
from solver.topics.school.numbers import Number, written

CUES = r"\b(?:mean|average)\b"

_BEFORE_A_VALUE = stems("is was = be becomes became to at of now")
_JOINS = "add join include including another new next more extra additional"
_LEAVES = "remove leave left exclude excluding discard withdraw omit"
_WHOLE = "all whole combined overall entire together altogether both total"
_REST = "remaining rest other others remainder"
_PAIRS = (stems("boy girl"), stems("men women"), stems("male female"), stems("adult children"))


@dataclass
class _Group:
    place: int  # of the word "mean"
    mean: Number
    count: Number | None = None
    noun: str = ""


def read(question: str) -> Formulaic:
    require_a_plain_mean(question)
    passage = Passage(question, lexicon("data/means"))
    story = _Means(passage)
    said = story.relate()
    plan = Plan()
    story.relations.find("x", plan)
    groups = "; ".join(
        f"{group.count} values have mean ${written(group.mean).latex}$" for group in story.groups
    )
    return passage.problem(plan, f"{groups}. {said}", "the mean", unit=story.unit, form="decimal")


class _Means:
    def __init__(self, passage: Passage) -> None:
        self.passage, self.relations = passage, Relations(shows_formulas=False)
        self.relations.signed.update(("x", "T_1", "T_2", "T_3", "T_4"))
        self.swaps = passage.take("{swap}")
        self.groups: list[_Group] = []
        self.wants_a_mean = False
        marks = passage.claim("mean average")
        for mark, following in zip(marks, [*marks[1:], len(passage.tokens)], strict=True):
            self._read_mean(mark, range(mark + 1, min(following, passage.sentence(mark).stop)))
        counts = [at for at in passage.free(kinds="number") if self._counts(at)]
        for group in self.groups:
            near = [at for at in passage.free(counts) if at in passage.sentence(group.place)]
            if not near and group is self.groups[0]:
                near = [at for at in counts if at < group.place]
            if near:
                group.count, group.noun = passage.tokens[near[0]].value, passage.stem(near[0] + 1)
                passage.use(near[:1])
        if not self.groups or not self.groups[0].count or len(self.groups) > 4:
            raise declined()
        self.unit = unit_of([token for token in passage.tokens if token.kind == "number"])

    def _counts(self, at: int) -> bool:
        """Whether this number is followed by what it counts, as in "12 boys" or "four of them"."""
        token, passage = self.passage.tokens[at], self.passage
        nouns = [passage.tokens[p].text for p in range(at + 1, min(at + 3, len(passage.tokens)))]
        if nouns[:1] in ([], ["is"], ["was"], ["."], [","], ["and"]) or nouns[0][0].isdigit():
            return False
        is_plural = any(
            w.endswith(("s", "people", "men", "children")) and w not in ("is", "was", "as")
            for w in nouns
        )
        if passage.stem(at + 1) in stems("fewer less"):
            raise declined()
        is_whole = isinstance(token.value, int) and token.value > 1 and not token.unit
        return is_whole and (is_plural or nouns[0] == "of")

    def _read_mean(self, mark: int, after: range) -> None:
        passage = self.passage
        numbers = [at for at in passage.free(after, "number") if passage.tokens[at].text != "one"]
        changes = [at for at in numbers if passage.stem(at - 1) == "by"]
        values = [at for at in numbers if passage.stem(at - 1) in _BEFORE_A_VALUE - {"of"}]
        if passage.stem(mark - 1) in ("a", "an", "with") or passage.stem(mark - 2) in (
            "has",
            "hav",
        ):
            values = [
                at for at in numbers if passage.stem(at - 1) in _BEFORE_A_VALUE or at == mark + 1
            ]
        values = values or [at for at in numbers if at == mark + 1]
        if changes and self.groups:
            ups = passage.claim("increase rise rose up", after)
            if len(ups) + len(passage.claim("decrease fall fell drop down reduce", after)) != 1:
                raise declined()
            step = passage.tokens[changes[0]].value
            self.groups.append(_Group(mark, self.groups[0].mean + (step if ups else -step)))
            passage.use(changes[:1])
        elif values:
            self.groups.append(_Group(mark, passage.tokens[values[0]].value))
            passage.use(values[:1])
            passage.claim(
                "increase rise fall drop decrease raise reduce", range(mark - 2, values[0])
            )
        elif mark in passage.asked:
            self.wants_a_mean = True
        else:
            raise declined()

    def relate(self) -> str:
        """States the laws, and says what is asked."""
        passage, first = self.passage, self.groups[0]
        passage.take("one [of] [them]")
        if self.groups[1:]:
            said = self._of_groups() if self.wants_a_mean else self._one_more_or_fewer()
        elif self.swaps:
            said = self._swapped()
        elif self.wants_a_mean:
            said = self._new_mean()
        elif passage.claim("total sum altogether", passage.asked):
            self.relations.add(
                "The total is the number of values times their mean",
                "x = n m",
                {"n": first.count or 0, "m": first.mean},
            )
            return "Find their total."
        else:
            said = self._missing_value()
        for at, group in enumerate(self.groups, start=1):
            sizes = {"T": f"T_{at}", "n": group.count or 0, "m": group.mean}
            self.relations.add(
                f"The total of {group.count} values is {group.count} times their mean",
                "T = n m",
                sizes,
            )
        return said

    def _values(self) -> list[Number]:
        """The single values, without any number that only counts them."""
        passage = self.passage
        places = passage.free(kinds="number")
        values = [at for at in places if not self._counts(at)]
        counted = {
            len(values),
            self.groups[0].count,
            *((self.groups[0].count or 0) + way * len(values) for way in (1, -1)),
        }
        if not values or any(
            passage.tokens[at].value not in counted for at in places if at not in values
        ):
            raise declined()
        is_a_count = not values[1:] and passage.text[passage.tokens[values[0]].end :].startswith(
            (" are ", " were ")
        )
        if is_a_count or re.search(r"(?:added to|from) (?:one|each|the total)\b", passage.text):
            raise declined("I can't tell that that number is one of the values.")
        passage.use(places)
        return [passage.tokens[at].value for at in values]

    def _with(self, fact: str, law: str, values: list[Number], **sizes: Number) -> None:
        named = {f"v_{at}": value for at, value in enumerate(values)}
        self.relations.add(fact, law.replace("values", " + ".join(named)), named | sizes)

    def _missing_value(self) -> str:
        passage, values = self.passage, self._values()
        is_one_more = passage.claim("next") or any(
            passage.tokens[at].value == len(values) + 1 for at in passage.free(kinds="ordinal")
        )
        if (
            is_one_more
            and self.groups[0].count == len(values)
            and self.groups[0].place in passage.asked
        ):
            self.groups[0].count = len(values) + 1
        count = self.groups[0].count
        places = [at for at in passage.free(kinds="ordinal") if passage.tokens[at].value == count]
        if len(values) + 1 != count or not (is_one_more or passage.claim(f"missing last {_REST}")):
            raise declined()
        passage.use(places)
        passage.claim("first")
        self._with("Take away the values that are known", "x = T_1 - (values)", values)
        return f"All but one of them are ${written(values).latex}$. Find the other."

    def _way(self) -> int:
        """1 if values join the first group, and -1 if they leave it."""
        passage = self.passage
        leaves = passage.claim(_LEAVES)
        places = [
            at
            for at in passage.free(kinds="ordinal")
            if passage.tokens[at].value == (self.groups[0].count or 0) + 1
        ]
        joins = passage.claim(_JOINS.replace(" new", "") if leaves else _JOINS) + places
        if bool(joins) == bool(leaves):
            raise declined("I can't tell whether a value joins or leaves.")
        passage.use(places)
        passage.claim(f"new after all {_REST if leaves else ''}")
        passage.claim("before first", range(passage.asked.start))
        return 1 if joins else -1

    def _new_mean(self) -> str:
        way, values = self._way(), self._values()
        count = (self.groups[0].count or 0) + way * len(values)
        law = "x = (T_1 + values)/n" if way > 0 else "x = (T_1 - (values))/n"
        self._with(f"Divide the new total by the {count} values", law, values, n=count)
        change = "are added" if way > 0 else "are taken out"
        return f"The values ${written(values).latex}$ {change}. Find the new mean."

    def _swapped(self) -> str:
        if self.swaps[1:] or not self.wants_a_mean:
            raise declined()
        old, new = self.swaps[0]["old"].value, self.swaps[0]["new"].value
        self.passage.claim("correct corrected true new actual")
        sizes = {"a": old, "b": new, "n": self.groups[0].count or 0}
        self.relations.add(
            "Change the one value in the total, and divide", "x = (T_1 - a + b)/n", sizes
        )
        return (
            f"A value of ${written(old).latex}$ becomes ${written(new).latex}$. Find the new mean."
        )

    def _one_more_or_fewer(self) -> str:
        if self.swaps or len(self.groups) != 2 or self.passage.where("total sum many"):
            raise declined()
        first, second = self.groups
        if not second.count:
            second.count = (first.count or 0) + self._way()
        elif self.passage.where(f"{_JOINS} {_LEAVES}") and self._way() != second.count - (
            first.count or 0
        ):
            raise declined()
        if abs(second.count - (first.count or 0)) != 1:
            raise declined()
        most = max(second.count, first.count or 0)
        self.passage.use(
            at
            for at in self.passage.free(kinds="ordinal")
            if self.passage.tokens[at].value in (1 if at not in self.passage.asked else most, most)
        )
        self.passage.claim(f"who all last after {_REST}")
        law = "x = T_2 - T_1" if second.count == most else "x = T_1 - T_2"
        self.relations.add("The one value is the difference between the totals", law)
        return "Find the one value that is in only one of the groups."

    def _of_groups(self) -> str:
        """The mean of all the groups, or of what is left of the first without the second."""
        passage, (first, second, *_) = self.passage, self.groups
        counts = [group.count or 0 for group in self.groups]
        if self.swaps or not all(counts):
            raise declined()
        asked = {passage.stem(at) for at in passage.asked}
        is_the_other = any(
            second.noun in pair and asked & pair - {second.noun} and first.noun not in pair
            for pair in _PAIRS
        )
        is_a_rest = bool(passage.claim(_REST, passage.asked) or is_the_other)
        size = counts[0] - counts[1] if is_a_rest else sum(counts)
        sizes = [
            at
            for at in passage.free(kinds="number")
            if passage.tokens[at].value in (size, len(counts))
        ]
        passage.use(sizes)
        if is_a_rest and len(counts) == 2 and size > 0:
            passage.claim("first")
            self.relations.add(
                f"Divide what is left by the {size} others", "x = (T_1 - T_2)/n", {"n": size}
            )
            return "The second group is part of the first. Find the mean of the others."
        is_a_part = passage.where("these them which whom", range(first.place, second.place + 6))
        if (
            is_a_rest
            or is_a_part
            or not (
                passage.claim(_WHOLE, passage.asked)
                or sizes
                or ("class" in asked and any({first.noun, second.noun} == pair for pair in _PAIRS))
            )
        ):
            raise declined()
        passage.claim(f"another second first {_REST} combined", range(passage.asked.start))
        passage.use(at for at in passage.free(kinds="name") if at not in passage.asked)
        totals = " + ".join(f"T_{at + 1}" for at in range(len(counts)))
        self.relations.add(
            f"Divide the overall total by all {size} values", f"x = ({totals})/n", {"n": size}
        )
        return "Find the mean of all of them."
