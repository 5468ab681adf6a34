"""How a course's students have got on."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Count, Q
from django.utils import timezone

from feedback.models import Card
from feedback.reports.activity import Activity
from solver.answer import Verdict
from tutoring.chat.progress.standings import Standing, standing_with

STUCK_ON = 2  # problems
QUIET_AFTER = timedelta(days=5)
# `Student` has a count of each, under the standing's own name.
COUNTED = (
    Standing.ALONE,
    Standing.HELPED,
    Standing.AFTER_SOLUTION,
    Standing.IN_PROGRESS,
    Standing.STUCK,
)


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
    after_solution: int = 0
    in_progress: int = 0
    stuck: int = 0
    hints: int = 0

    @property
    def unfinished(self) -> int:
        return self.in_progress + self.stuck

    @property
    def is_stuck(self) -> bool:
        return self.stuck >= max(STUCK_ON, self.alone + self.helped)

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
    troubles = {(work.member, work.exercise_key) for work in activity.begun if work.hints}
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
    standings: Counter[tuple[int, Standing]] = Counter()
    hints: Counter[int] = Counter()
    for work in activity.begun:
        hints[work.member] += work.hints
        standings[work.member, standing_with([work])] += 1
    found = []
    for pk, (name, login) in activity.students.items():
        last_asked, asked = activity.askers.get(pk) or (None, ())
        last_active = max(filter(None, [last_asked, activity.practised.get(pk)]), default=None)
        counts = {each.value: standings[pk, each] for each in COUNTED}
        found.append(Student(pk, name, login, last_active, len(asked), hints=hints[pk], **counts))
    return found


def verdicts(activity: Activity) -> list[Reviewed]:
    """Overturned means rejected, or given another final answer. New steps alone do not count."""
    cards = Card.objects.filter(exercise__course=activity.course, decided_at__gte=activity.since)
    unjudged = ["", Card.Decision.CLOSED, Card.Decision.LAPSED]
    judged = cards.exclude(decision__in=unjudged).values_list("verdict")
    rows = judged.annotate(n=Count("pk"), wrong=Count("pk", filter=Q(overturned=True)))
    counts = {row[0]: row[1:] for row in rows}
    return [Reviewed(verdict, *counts[verdict]) for verdict in Verdict if verdict in counts]
