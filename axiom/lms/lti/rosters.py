"""Names and Role Provisioning Services 2.0: a course's people, as the LMS has them."""

from datetime import timedelta
from urllib.parse import urljoin

from django.db import transaction
from django.utils import timezone

from axiom.accounts import audit
from axiom.accounts.services import lock_school
from axiom.courses.models import Enrolment
from axiom.courses.services import keeping_a_teacher
from axiom.lms import people
from axiom.lms.claims import ROSTER_SCOPE, RosterEntry, RosterPage, course_role
from axiom.lms.errors import Refused
from axiom.lms.lti import calls
from axiom.lms.models import CourseLink

FRESH_FOR = timedelta(hours=1)
MAX_PAGES = 200
_MEDIA_TYPE = "application/vnd.ims.lti-nrps.v2.membershipcontainer+json"


def sync(link: CourseLink) -> None:
    """The try is noted only at its end, so that one which is cut short stays due."""
    links = CourseLink.objects.filter(pk=link.pk)
    try:
        entries = _fetch(link)
        with keeping_a_teacher(link.course, by=link.platform.name):
            _apply(link, entries)
    except Refused as error:
        links.update(roster_tried_at=timezone.now(), roster_error=str(error))
    else:
        links.update(roster_tried_at=timezone.now(), roster_error="")


def _fetch(link: CourseLink) -> list[RosterEntry]:
    """Fetch every page or raise, because anyone missing from the list is removed."""
    entries: list[RosterEntry] = []
    url = link.roster_url
    for _ in range(MAX_PAGES):
        response = calls.call_service(
            link.platform, ROSTER_SCOPE, "GET", url, {"Accept": _MEDIA_TYPE}
        )
        entries += calls.parse(RosterPage, response).members
        if "next" not in response.links:
            return entries
        url = urljoin(url, response.links["next"]["url"])
    raise Refused(f"The roster has more than {MAX_PAGES} pages.")


def _may_be_a_moodle_teacher(link: CourseLink, entry: RosterEntry) -> bool:
    """Moodle lists everyone who cannot edit the course as a bare “Learner”.

    That includes non-editing teachers, who launch as Instructor. So only a launch demotes them.
    """
    teachers = link.course.enrolments.filter(
        role=Enrolment.Role.TEACHER,
        member__identities__issuer=link.platform.issuer,
        member__identities__subject=entry.user_id,
    )
    return "Learner" in entry.roles and teachers.exists()


def _apply(link: CourseLink, entries: list[RosterEntry]) -> None:
    present = set()
    for entry in entries:
        if entry.status == "Active" and (role := course_role(entry.roles)):
            with transaction.atomic():  # A long transaction would block SQLite's other writers.
                lock_school()
                if _may_be_a_moodle_teacher(link, entry):
                    role = Enrolment.Role.TEACHER
                present.add(people.enrol(link, entry.user_id, entry, role).pk)
    if not present:
        raise Refused("The roster names no student or teacher, so nobody was removed.")
    from_the_lms = link.course.enrolments.filter(member__identities__issuer=link.platform.issuer)
    for enrolment in from_the_lms.exclude(member__in=present).select_related("member__user"):
        with transaction.atomic():
            who = f"{enrolment.member.name_and_login} from {link.course}"
            audit.record(link.platform.name, f"Removed a {enrolment.role}", who)
            enrolment.delete()
