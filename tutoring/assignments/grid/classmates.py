"""Finds wrong answers that are right for a classmate's numbers.

In a class of thirty, almost any small number is somebody's answer. So a match is reported only
if it is unlikely to be chance: one long answer, or several that all belong to one classmate.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import comb, prod
from typing import Any

from tutoring.assignments.marks import Sheet
from tutoring.practice.models import Attempt, Task
from tutoring.practice.planning import Kind

_BY_CHANCE = 0.02  # a match that is likelier than this is put down to chance
_DIGIT = 1 / 6  # the chance that one agrees, which is over a tenth as school answers are tidy
_WITH_UNIT = re.compile(r"(-?[\d.,/]+)\s+[^\W\d][^+=]*")
_ORNAMENT = re.compile(r"[\s*£$€°%]|(?<=\d),(?=\d{3}\b)")
_SPARE_ZEROS = re.compile(r"(\.\d*[1-9])0+(?!\d)|\.0+(?!\d)")
_POWER = re.compile(r"\^\(?-?\d+")

Place = tuple[int, int]  # a member and a slot


@dataclass(frozen=True)
class Match:
    given: str
    owners: list[str]  # the classmates' names


@dataclass(frozen=True)
class _Candidate:
    task_id: Any
    place: Place
    given: str
    owners: frozenset[int]
    chance: float  # of agreeing with one classmate
    rivals: int  # the keys of that length, any of which it might have met


def matches(sheet: Sheet) -> dict[Place, Match]:
    """`sheet` is of the whole class."""
    names = {row.member.pk: str(row.member) for row in sheet.rows}
    tasks = Task.objects.filter(
        round__problem_set=sheet.problem_set, round__kind__in=[Kind.HOMEWORK, Kind.TEST]
    ).order_by()
    attempts = Attempt.objects.filter(task__in=tasks, result=Attempt.Result.INCORRECT)
    columns = "task", "task__round__member", "task__slot", "given"
    wrong = [row for row in attempts.exclude(given="").values_list(*columns) if row[1] in names]
    if not wrong:
        return {}
    keys = tasks.filter(round__member__in=names).values_list("round__member", "slot", "key")
    tries = Counter(member for _, member, *_ in wrong)
    unlikely = list(_unlikely(list(_candidates(wrong, list(keys))), tries, len(names) - 1))
    own = Task.objects.only("body").in_bulk([each.task_id for each, _ in unlikely])
    return {
        each.place: Match(each.given, sorted(names[owner] for owner in owners))
        for each, owners in unlikely
        if not _is_own_slip(each.given, own[each.task_id])
    }


def _candidates(
    wrong: Sequence[tuple[Any, int, Any, str]], keys: Sequence[tuple[int, Any, str]]
) -> Iterator[_Candidate]:
    owners: dict[tuple[int, str], set[int]] = defaultdict(set)
    own_digits: dict[Place, set[str]] = defaultdict(set)
    lengths: dict[tuple[int, int], set[str]] = defaultdict(set)
    for member, slot, key in keys:
        for form in {_plain(key), _compact(key)}:
            owners[slot, form].add(member)
        own_digits[member, slot].add(digits := _digits(key))
        lengths[slot, len(digits)].add(key)
    for task_id, member, slot, given in wrong:
        digits, theirs = _digits(given), owners.get((slot, _plain(given)), set())
        # Their own digits, with another sign or place value, need no classmate to explain them.
        if theirs and digits and digits not in own_digits[member, slot]:
            rivals = max(len(lengths[slot, len(digits)]), 1)
            chance = _DIGIT ** len(digits)
            yield _Candidate(task_id, (member, slot), given, frozenset(theirs), chance, rivals)


def _unlikely(
    candidates: Sequence[_Candidate], tries: Counter[int], classmates: int
) -> Iterator[tuple[_Candidate, frozenset[int]]]:
    pairs: dict[tuple[int, int], dict[Place, _Candidate]] = defaultdict(dict)
    for each in candidates:
        if each.chance * each.rivals <= _BY_CHANCE:
            yield each, each.owners
        for owner in each.owners:
            pairs[each.place[0], owner][each.place] = each
    for (member, owner), shared in pairs.items():
        # An answer that much of the class has says little about any one of them.
        chances = [min(each.chance * len(each.owners), 1) for each in shared.values()]
        ways = classmates * comb(tries[member], len(shared))
        if len(shared) > 1 and ways * prod(chances) <= _BY_CHANCE:
            yield from ((each, frozenset([owner])) for each in shared.values())


def _is_own_slip(given: str, task: Task) -> bool:
    slips = (*task.question.slips, *task.question.unchecked_slips)
    return any(_plain(slip.given) == _plain(given) for slip in slips)


def _compact(answer: str) -> str:
    text = _ORNAMENT.sub("", answer.replace("−", "-").replace("²", "^2").replace("³", "^3"))
    return _SPARE_ZEROS.sub(r"\1", re.sub(r"^\w=", "", text))


@lru_cache(maxsize=8192)
def _plain(answer: str) -> str:
    """As it might be typed in the box, which has the unit beside it."""
    number = _WITH_UNIT.fullmatch(answer.strip())
    return _compact(number[1] if number else answer)


@lru_cache(maxsize=8192)
def _digits(answer: str) -> str:
    """The significant ones, of all its numbers."""
    numbers = re.findall(r"[\d.]+", _POWER.sub("", _plain(answer)))
    return "".join(number.replace(".", "").strip("0") for number in numbers)
