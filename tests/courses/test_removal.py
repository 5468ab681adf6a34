"""A student who was removed comes back only when staff add them."""

import pytest

from axiom.courses.access import managed_students_of
from axiom.courses.invitations import invite
from axiom.courses.models import Course, Enrolment, Invitation
from axiom.courses.services import create_course
from tests.courses.test_courses import join
from tests.courses.test_people import enrolment, link, managed_student


def is_in(north, person):
    return person.get("tutoring:home", "maths").status_code != 404


def remove(north):
    north.teacher.post("courses:remove", enrolment(north, north.student).pk)


def removed(north):
    return list(north.teacher.get("courses:people", "maths").context["removed"])


def invitation(north):
    made = Invitation(email="ada@example.org", role="student")
    with north.scope():
        invite([made], north.course, north.teacher.member)
    return link(made)


WAYS_BACK = {
    "button": lambda north: north.teacher.post(
        "courses:people", "maths", add_back=removed(north)[0].pk
    ),
    "invitation": lambda north: north.student.client.post(invitation(north)),
    "api": lambda north: north.call("post", "courses/maths/enrolments", {"login": "north-student"}),
}


@pytest.mark.parametrize("way", WAYS_BACK)
def test_the_code_does_not_let_them_back_in_but_staff_can(north, way):
    for _ in range(2):
        remove(north)
        refusal = join(north.student, north.course.join_code)
        assert (refusal.status_code, "add you back" in refusal.text) == (403, True)
        assert not is_in(north, north.student)
        WAYS_BACK[way](north)
        assert (is_in(north, north.student), removed(north)) == (True, [])
        assert join(north.student, north.course.join_code).status_code == 302


def test_an_invitation_from_before_the_removal_does_not_either(north):
    earlier = invitation(north)
    remove(north)
    assert north.student.client.post(earlier).status_code == 403
    assert not is_in(north, north.student)


def test_it_holds_for_that_course_alone_and_only_its_staff_undo_it(north, south):
    remove(north)
    with north.scope():
        other = create_course(Course(name="Physics"), north.teacher.member)
    assert join(north.student, other.join_code).status_code == 302
    (removal,) = removed(north)
    for person, course in [(north.classmate, "maths"), (north.teacher, "physics")]:
        person.post("courses:people", course, add_back=removal.pk)
    south.teacher.post("courses:people", "maths", add_back=removal.pk)
    assert removed(north) == [removal]


@pytest.mark.parametrize("was_confirmed", [True, False])
def test_adding_back_gives_no_new_right_to_reset_a_password(north, was_confirmed):
    member, _ = managed_student(north)
    with north.scope():
        Enrolment.objects.filter(member=member).update(is_confirmed=was_confirmed)
        north.teacher.post("courses:remove", member.enrolments.get().pk)
    WAYS_BACK["button"](north)
    with north.scope():
        assert member.enrolments.exists()
        assert (member in managed_students_of(north.teacher.member)) == was_confirmed
