"""How a course's students have got on."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Count, Q
from django.utils import timezone

from feedback.models import Card
from feedback.reports.activity import Activity
from solver.answer import Verdict
from tutoring.chat.progress.standings import Standing, once_started

STUCK_ON = 2  # unfinished problems
QUIET_AFTER = timedelta(days=5)


@dataclass(frozen=True)
class Topic:
    name: str
    students: int  # who asked about it
    troubled: int  # who took a hint or made a mistake


@dataclass(frozen=True)
class Mistake:
    name: str
    students: int
    times: int


@dataclass(frozen=True)
class Student:
    """Each part of a problem with parts counts as one."""

    member_id: int
    name: str
    login: str
    last_active: datetime | None  # at any time
    asked: int = 0
    alone: int = 0
    helped: int = 0
    unfinished: int = 0  # they took a hint or went wrong, and have not given the right answer
    hints: int = 0

    @property
    def is_stuck(self) -> bool:
        return self.unfinished >= max(STUCK_ON, self.alone + self.helped)

    @property
    def is_quiet(self) -> bool:
        return not self.last_active or timezone.now() - self.last_active > QUIET_AFTER


@dataclass(frozen=True)
class Reviewed:
    verdict: Verdict
    reviewed: int
    overturned: int


def topics(activity: Activity) -> list[Topic]:
    """The one that troubles most students comes first."""
    troubles = {(member, exercise) for member, exercise, _, _, hints in activity.begun if hints}
    troubles |= {slip[:2] for slip in activity.wrong}
    # A student can still be at work on a problem that they asked before the period.
    asked = {member: set(asker.asked) for member, asker in activity.askers.items()}
    for member, exercise in troubles:
        asked.setdefault(member, set()).add(exercise)
    topic_of = activity.topics_of(set().union(*asked.values())).get
    askers = Counter(name for theirs in asked.values() for name in set(map(topic_of, theirs)))
    troubled = Counter(name for _, name in {(member, topic_of(e)) for member, e in troubles})
    found = [Topic(name, count, troubled[name]) for name, count in askers.items() if name]
    return sorted(found, key=lambda each: (-each.troubled, -each.students, each.name))


def mistakes(activity: Activity) -> list[Mistake]:
    makers = defaultdict(list)
    for member, _, _, name in activity.wrong:
        makers[name].append(member)
    found = [Mistake(name, len(set(who)), len(who)) for name, who in makers.items() if name]
    return sorted(found, key=lambda each: (-each.students, -each.times, each.name))


def students(activity: Activity) -> list[Student]:
    """Everyone in the course, by name."""
    went_wrong = {slip[:3] for slip in activity.wrong}
    # A right answer does not count as solving once the solution is open, but is not being stuck.
    answered = activity.answered()
    standings: dict[int, list[Standing]] = defaultdict(list)
    hints: Counter[int] = Counter()
    for member, exercise, part, solved, taken in activity.begun:
        hints[member] += taken
        key = member, exercise, part
        if solved or ((taken or key in went_wrong) and key not in answered):
            standings[member].append(once_started(solved, taken))
    counted, found = (Standing.ALONE, Standing.HELPED, Standing.STUCK), []
    for pk, (name, login) in activity.students.items():
        last_active, asked = activity.askers.get(pk) or (None, ())
        alone, helped, stuck = map(standings[pk].count, counted)
        found.append(
            Student(pk, name, login, last_active, len(asked), alone, helped, stuck, hints[pk])
        )
    return found


def verdicts(activity: Activity) -> list[Reviewed]:
    """Overturned means rejected, or given another final answer. New steps alone do not count."""
    cards = Card.objects.filter(exercise__course=activity.course, decided_at__gte=activity.since)
    judged = cards.exclude(decision__in=["", Card.Decision.CLOSED]).values_list("verdict")
    rows = judged.annotate(n=Count("pk"), wrong=Count("pk", filter=Q(overturned=True)))
    counts = {row[0]: row[1:] for row in rows}
    return [Reviewed(verdict, *counts[verdict]) for verdict in Verdict if verdict in counts]
