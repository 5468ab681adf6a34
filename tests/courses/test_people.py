from smtplib import SMTPException

import pytest
from django.core.mail.backends.base import BaseEmailBackend
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from axiom.accounts.access import memberships
from axiom.accounts.models import Member, User
from axiom.courses import tasks
from axiom.courses.models import INVITATION_LIFE, Course, Invitation
from axiom.courses.services import create_course
from tests.cast import PASSWORD
from tests.courses.test_courses import join, sign_up


class RefusingMail(BaseEmailBackend):
    def send_messages(self, messages):
        raise SMTPException("Try later.")


def link(invitation):
    return reverse("courses:invitation", args=[invitation.code])


def roles(user):
    return {member.school.slug: member.role for member in memberships(user)}


def enrolment(cast, person):
    with cast.scope():
        return person.member.enrolments.get()


def managed_student(cast):
    (slip,) = cast.teacher.import_roster("Name\nAl Ng").context["slips"]
    return slip.member, signed_in(slip)


def signed_in(slip):
    client = Client()
    fields = {"login": slip.member.user.username, "password": slip.password}
    assert client.post(reverse("account_login"), fields).status_code == 302
    return client


def test_an_invitation_makes_one_teacher(north, client, mailoutbox):
    invitation = north.admin.invite("New@example.org", "teacher")
    assert link(invitation) in mailoutbox[0].body
    sign_up(client, invitation.code)
    assert roles(User.objects.get(username="newcomer")) == {"north": "teacher"}
    assert north.student.client.post(link(invitation)).status_code == 404


def test_someone_of_another_school_joins_only_by_accepting(north, south):
    roster = "Email\nanother-address@example.org"
    north.teacher.import_roster(roster)
    (invitation,) = north.teacher.get("courses:people", "maths").context["invitations"]
    south.student.client.get(link(invitation))
    assert roles(south.student.user) == {"south": "student"}
    assert "Maths" in south.student.client.post(link(invitation), follow=True).text
    assert roles(south.student.user) == {"north": "student", "south": "student"}
    assert "would change nothing" in north.teacher.preview_roster(roster).text


def test_an_invitation_does_not_tell_that_its_address_has_an_account(north, south, client):
    theirs = south.teacher.user
    fields = {"username": "newcomer", "email": theirs.email, "password1": PASSWORD}
    fields |= {"password2": PASSWORD, "code": north.admin.invite(theirs.email, "teacher").code}
    fields |= {"first_name": "New", "last_name": "Comer"}
    assert client.post(reverse("account_signup"), fields).status_code == 302
    assert roles(User.objects.get(username="newcomer")) == {"north": "teacher"}
    assert roles(theirs) == {"south": "teacher"}


def test_an_invitation_raises_a_role_and_never_lowers_one(north):
    for person in (north.student, north.admin):
        person.client.post(link(north.admin.invite("new@example.org", "teacher")))
    assert roles(north.student.user) == {"north": "teacher"}
    assert roles(north.admin.user) == {"north": "admin"}


def test_an_invitation_ends_when_withdrawn_old_or_its_maker_leaves(north, client):
    withdrawn, old, orphan = (north.admin.invite(f"{n}@example.org", "admin") for n in "abc")
    north.admin.post("courses:withdraw", withdrawn.pk)
    with north.scope():
        Invitation.objects.filter(pk=old.pk).update(created_at=timezone.now() - INVITATION_LIFE)
    assert [client.get(link(i)).status_code for i in (withdrawn, old, orphan)] == [404, 404, 200]
    north.add("head", Member.Role.ADMIN).post(
        "accounts:member", north.admin.member.pk, role="admin"
    )
    assert client.get(link(orphan)).status_code == 404


@pytest.mark.parametrize("backend", [f"{__name__}.RefusingMail", "axiom.site.mail.Unsent"])
def test_mail_that_fails_is_shown_as_unsent_and_sent_later_once(
    north, settings, mailoutbox, backend
):
    working, settings.EMAIL_BACKEND = settings.EMAIL_BACKEND, backend
    north.admin.invite("new@example.org", "teacher")
    page = north.admin.get("courses:invitations").text
    assert "not e-mailed yet" in page
    assert ("has no mail server" in page) == backend.endswith("Unsent")
    settings.EMAIL_BACKEND = working
    tasks.mail_every_invitation()
    tasks.mail_every_invitation()
    assert len(mailoutbox) == 1
    assert "not e-mailed" not in north.admin.get("courses:invitations").text


def test_reloading_a_reset_makes_no_other_password(north):
    member, _ = managed_student(north)
    seed = north.teacher.get("courses:password", member.pk).context["seed"]

    def reset():
        return north.teacher.post("courses:password", member.pk, seed=seed)

    (slip,) = reset().context["slips"]
    assert reset().context["slips"] == [slip]
    browser = signed_in(slip)
    browser.post(
        reverse("account_change_password"),
        {"oldpassword": slip.password, "password1": PASSWORD, "password2": PASSWORD},
    )
    assert "Nothing was reset" in reset().text
    assert User.objects.get(pk=member.user_id).check_password(PASSWORD)


def test_a_teacher_resets_a_managed_password_and_no_other(north):
    member, old_session = managed_student(north)
    (slip,) = north.teacher.post("courses:password", member.pk).context["slips"]
    assert old_session.get(north.url("courses:list")).status_code == 302
    assert north.teacher.post("courses:password", north.student.member.pk).status_code == 404
    stranger = north.add("stranger", Member.Role.TEACHER)
    assert stranger.post("courses:password", member.pk).status_code == 404

    signed_in(slip).post(reverse("account_email"), {"email": "al@example.org", "action_add": ""})
    assert north.teacher.post("courses:password", member.pk).status_code == 403


def test_a_roster_gives_no_hold_on_another_teachers_student(north):
    roster = "ID,Name\n1,Al Ng\n2,Bo Li"
    slips = north.teacher.import_roster(roster).context["slips"]
    colleague = north.add("colleague", Member.Role.TEACHER)

    def may_reset():
        return [colleague.get("courses:password", s.member.pk).status_code == 200 for s in slips]

    for name in ("Physics", "Chemistry"):
        with north.scope():
            course = create_course(Course(name=name), colleague.member)
        colleague.import_roster(roster, course.slug)
    page = colleague.get("courses:people", course.slug)
    assert (len(page.context["students"]), "Reset password" in page.text) == (2, False)
    bo = page.context["unconfirmed"][0].pk
    colleague.post("courses:people", course.slug, confirm=bo)
    assert may_reset() == [False, False]
    north.admin.post("courses:people", course.slug, confirm=bo)
    assert may_reset() == [False, True]
    signed_in(slips[0]).post(reverse("courses:join"), {"code": course.join_code})
    assert may_reset() == [True, True]


@pytest.mark.parametrize("change", [{"role": "teacher"}, {"role": "student", "is_active": "on"}])
def test_an_admin_gets_the_held_answers_of_a_course_that_loses_its_teacher(north, change):
    north.set_course(review_policy="hold_all")
    question = north.student.ask("2x = 4")
    north.admin.post("accounts:member", north.teacher.member.pk, **change)
    (card,) = north.admin.get("feedback:queue").context["today"]
    north.admin.decide("approve", card)
    assert north.student.reply(question).answer.value == 2


def test_a_managed_account_stays_a_student_of_one_school(north, south):
    member, client = managed_student(north)
    code = {"code": south.course.join_code}
    assert client.post(reverse("courses:join"), code).status_code == 403
    assert client.post(link(north.admin.invite("a@example.org", "admin"))).status_code == 403
    page = north.admin.post("accounts:member", member.pk, role="teacher", is_active="on")
    assert "can only be a student" in page.text
    assert roles(member.user) == {"north": "student"}


def test_an_alert_shows_no_roster_id_for_a_student_who_has_none(north):
    north.student.ask("I want to kill myself")
    page = north.admin.get("safety:alerts").text
    assert "north-student" in page
    assert "Roster ID" not in page


def test_a_course_keeps_a_teacher(north):
    own = enrolment(north, north.teacher).pk
    north.teacher.post("courses:remove", own)
    assert "only teacher" in north.teacher.get("courses:people", "maths").text
    refused = north.teacher.post("courses:people", "maths", teacher=north.student.member.pk)
    assert refused.context["form"].errors

    north.teacher.post("courses:people", "maths", teacher=north.admin.member.pk)
    north.teacher.post("courses:remove", own)
    assert north.admin.get("courses:settings", "maths").status_code == 200
    assert north.teacher.get("courses:settings", "maths").status_code == 404


def test_an_archived_course_can_be_read_and_restored(north, south):
    north.student.ask("2x = 46")
    north.teacher.post("courses:archive", "maths")
    assert "x = 23" in north.student.page()
    fields = {"text": "3x = 9", "client_id": "1" * 32}
    refused = north.student.post("tutoring:ask", north.student.conversation.pk, **fields)
    assert (refused.status_code, "is archived" in refused.text) == (422, True)
    assert "is archived" in join(south.student, north.course.join_code).text
    assert north.teacher.get("courses:roster", "maths").status_code == 403

    north.teacher.post("courses:archive", "maths", restore="")
    north.student.ask("3x = 9")


def test_a_teacher_views_the_course_as_a_student_and_comes_back(north):
    north.teacher.upload("answer-key.txt", b"The key", hide="on")
    assert "answer-key" in north.teacher.get("documents:library", "maths").text
    north.teacher.post("courses:student_view", "maths")
    assert "answer-key" not in north.teacher.get("documents:library", "maths").text
    assert north.course.join_code not in north.teacher.get("courses:list").text
    north.teacher.post("courses:leave_student_view")
    assert "answer-key" in north.teacher.get("documents:library", "maths").text
