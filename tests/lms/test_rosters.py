import sys

import pytest

from axiom.courses.models import Course, Enrolment
from axiom.courses.services import enrol
from axiom.lms.lti import rosters
from axiom.lms.models import CourseLink
from tests.lms.platform import ROLE, SPEC


def page(*people, then=None):
    members = [
        {"user_id": name, "name": name.title(), "roles": [ROLE + role], "status": status}
        for name, role, status in people
    ]
    return 200, {"members": members}, {"Link": f'<{then}>; rel="next"'} if then else {}


def names(cast):
    with cast.scope():
        enrolments = Enrolment.objects.filter(course__slug="year-9-algebra")
        return {str(each.member) for each in enrolments}


@pytest.fixture
def synced(north, lms):
    lms.pages["/roster"] = page(("tom", "Instructor", "Active"), then=f"{lms.url}/roster?Page=2")
    lms.pages["/roster?Page=2"] = page(("ada", "Learner", "Active"), ("ben", "Learner", "Active"))
    service = {"context_memberships_url": f"{lms.url}/roster"}
    lms.launch("tom", "Instructor", {SPEC + "lti-nrps/claim/namesroleservice": service})
    assert names(north) == {"Tom", "Ada", "Ben"}


@pytest.mark.usefixtures("synced")
def test_those_who_left_the_lms_leave_the_course_and_others_stay(north, lms):
    with north.scope():
        enrol(Course.objects.get(slug="year-9-algebra"), north.student.member, "student")
    lms.pages["/roster?Page=2"] = page(("ada", "Learner", "Inactive"), ("pat", "Mentor", "Active"))
    north.admin.post("lms:sync", lms.platform.pk)
    assert names(north) == {"Tom", "north-student"}


@pytest.mark.usefixtures("synced")
def test_a_roster_that_leaves_no_teacher_hands_the_course_to_an_admin(north, lms):
    lms.pages["/roster"] = page(("tom", "Learner", "Active"), ("una", "Instructor", "Active"))
    north.admin.post("lms:sync", lms.platform.pk)
    assert names(north) == {"Tom", "Una"}
    lms.pages["/roster"] = page(("tom", "Learner", "Active"))
    north.admin.post("lms:sync", lms.platform.pk)
    assert names(north) == {"Tom", "north-admin"}


@pytest.mark.usefixtures("synced")
def test_a_roster_that_fails_halfway_or_is_empty_removes_nobody(north, lms, monkeypatch):
    monkeypatch.setattr(rosters, "MAX_PAGES", 3)
    for path, reply, cause in [
        ("/roster?Page=2", (500, b""), "answered 500"),
        ("/roster?Page=2", (200, b"<html>"), "unexpected reply"),
        ("/roster?Page=2", page(then="/roster?Page=2"), "more than 3 pages"),
        ("/roster", page(), "names no student or teacher"),
    ]:
        lms.pages[path] = reply
        north.admin.post("lms:sync", lms.platform.pk)
        assert cause in north.admin.get("lms:platform", lms.platform.pk).text
        assert names(north) == {"Tom", "Ada", "Ben"}


def test_moodles_roster_does_not_demote_a_non_editing_teacher(north, lms):
    def roles():
        with north.scope():
            enrolments = Enrolment.objects.filter(course__slug="year-9-algebra")
            return {each.member.user.first_name: each.role for each in enrolments}

    listed = {"tom": "Learner", "una": "Instructor", "ada": "Learner"}
    members = [{"user_id": n, "name": n.title(), "roles": [role]} for n, role in listed.items()]
    lms.pages["/roster"] = 200, {"members": members}
    service = {"context_memberships_url": f"{lms.url}/roster"}
    lms.launch("tom", "Instructor", {SPEC + "lti-nrps/claim/namesroleservice": service})
    assert roles() == {"Tom": "teacher", "Una": "teacher", "Ada": "student"}
    lms.launch("tom", "Learner")
    north.admin.post("lms:sync", lms.platform.pk)
    assert roles()["Tom"] == "student"


@pytest.mark.usefixtures("synced")
def test_a_reading_of_the_roster_that_is_cut_short_stays_due(north, monkeypatch):
    monkeypatch.setattr(rosters, "_fetch", lambda link: sys.exit())
    with north.scope():
        CourseLink.objects.update(roster_tried_at=None)
        with pytest.raises(SystemExit):
            rosters.sync(CourseLink.objects.get())
        assert CourseLink.objects.get().roster_tried_at is None
