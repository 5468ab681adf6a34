"""The one skill most worth teaching again, and to whom."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone

from axiom.accounts.access import by_name
from axiom.accounts.models import Member
from axiom.courses.access import students_of
from axiom.courses.models import Course
from feedback.classes.mastery import Level, graded
from tutoring.assignments.models import Assignee
from tutoring.practice import curriculum
from tutoring.practice.models import Mastery

_FRESH = timedelta(weeks=4)  # after which trouble with a skill is no longer news


@dataclass(frozen=True)
class Reteach:
    course: Course
    skill: str
    masteries: list[Mastery]

    @property
    def name(self) -> str:
        return curriculum.name_of(self.skill, self.course)

    @property
    def students(self) -> list[Member]:
        return [mastery.member for mastery in self.masteries]

    @property
    def mistake(self) -> tuple[str, int] | None:
        """The misconception that most of them have, and how many do."""
        named = Counter(each.misconception for each in self.masteries if each.misconception)
        return named.most_common(1)[0] if named else None


def candidates(course: Course) -> list[Reteach]:
    """Skills with students who need help, less those who have been set practice that is not due."""
    now = timezone.now()
    given = Assignee.objects.filter(
        problem_set__course=course,
        problem_set__is_for_some=True,
        problem_set__is_draft=False,
        problem_set__due_at__gt=now,
    )
    in_hand = set(given.values_list("member", "problem_set__slots__skill"))
    in_trouble = graded().filter(
        level=Level.NEEDS_HELP,
        member__in=students_of(course),
        skill__in=curriculum.skills_of(course),
        practised_at__gte=now - _FRESH,
    )
    by_skill = defaultdict(list)
    for mastery in in_trouble.select_related("member__user").order_by(*by_name("member__user")):
        if (mastery.member_id, mastery.skill) not in in_hand:
            by_skill[mastery.skill].append(mastery)
    return [Reteach(course, skill, masteries) for skill, masteries in by_skill.items()]


def most_worthwhile(courses: Sequence[Course]) -> Reteach | None:
    """The one that reaches most students. A tie goes to the one practised last."""
    return max(
        (each for course in courses for each in candidates(course)),
        key=lambda each: (len(each.masteries), max(m.practised_at for m in each.masteries)),
        default=None,
    )
