"""Applies a launch to the school's courses, and saves an admin's changes to a connection."""

from functools import partial
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from axiom.accounts import audit
from axiom.accounts.models import Member
from axiom.accounts.services import lock_school
from axiom.courses.models import Course, Enrolment
from axiom.courses.services import create_course, keeping_a_teacher
from axiom.lms import people, tasks
from axiom.lms.claims import RESULT_SCOPE, SCORE_SCOPE, Context, Launch, course_role
from axiom.lms.errors import Refused
from axiom.lms.lti import rosters
from axiom.lms.models import CourseLink, LineItem, Platform, Score, SignOn
from tutoring.chat.models import ProblemSet


@transaction.atomic
def accept_launch(platform: Platform, launch: Launch) -> tuple[Member, CourseLink]:
    """Find or create the course, the member and the enrolment for a verified launch."""
    if not launch.context:
        raise Refused(f"Open Axiom from inside a course in {platform}.")
    if not (role := course_role(launch.roles)):
        raise Refused(f"{platform} lists you as neither a student nor a teacher of this course.")
    lock_school()
    link = _course_link(platform, launch.context)
    with keeping_a_teacher(link.course, by=platform.name):
        member = people.enrol(link, launch.subject, launch, role)
    people.check_may_sign_in(member)
    if launch.roster:
        link.roster_url = launch.roster.context_memberships_url
        link.save(update_fields=["roster_url"])
        tried = link.roster_tried_at
        stale = not tried or tried < timezone.now() - rosters.FRESH_FOR
        if stale and role == Enrolment.Role.TEACHER:
            transaction.on_commit(partial(tasks.sync_roster.delay, link.school_id, link.pk))
    return member, link


def _course_link(platform: Platform, context: Context) -> CourseLink:
    if link := platform.links.filter(context_id=context.id).select_related("course").first():
        return link
    name = context.title or context.label or f"Course in {platform}"
    course = create_course(Course(name=name[:100]), None, by=platform.name)
    return platform.links.create(context_id=context.id, course=course)


def linked_set(link: CourseLink, launch: Launch) -> ProblemSet | None:
    """The set that the teacher chose for this link. Its gradebook column is noted."""
    if not (set_id := launch.custom.get("problem_set")):
        return None
    try:
        problem_set = link.course.problem_sets.get(pk=UUID(str(set_id)))
    except (ValueError, ProblemSet.DoesNotExist):
        raise Refused(
            "This link's problem set was deleted, or belongs to the course that this one was "
            f"copied from. A teacher can choose the link's content again in {link.platform}."
        ) from None
    if launch.grading.lineitem and SCORE_SCOPE in launch.grading.scope:
        # A teacher may have pointed the assignment at another set.
        link.line_items.filter(url=launch.grading.lineitem).exclude(
            problem_set=problem_set
        ).delete()
        # Moodle keeps a teacher's override by itself, and its results may be rescaled.
        is_canvas = launch.product.product_family_code == "canvas"
        reads_results = is_canvas and RESULT_SCOPE in launch.grading.scope
        LineItem.objects.update_or_create(
            link=link,
            url=launch.grading.lineitem,
            defaults={"problem_set": problem_set, "reads_results": reads_results},
        )
    return problem_set


@transaction.atomic
def save_settings(connection: Platform | SignOn, action: str, by: Member) -> None:
    connection.save()
    audit.record(by, action, f"{connection} {connection.issuer}".strip())


@transaction.atomic
def sync_now(platform: Platform) -> None:
    failed = Score.objects.filter(line_item__link__platform=platform).exclude(error="")
    for score_id in failed.values_list("pk", flat=True):
        transaction.on_commit(partial(tasks.send_score.delay, platform.school_id, score_id))
    failed.update(due_at=timezone.now(), failures=0)
    for link_id in platform.links.exclude(roster_url="").values_list("pk", flat=True):
        transaction.on_commit(partial(tasks.sync_roster.delay, platform.school_id, link_id))
