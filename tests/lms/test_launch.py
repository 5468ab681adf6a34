import time

import pytest
from django.contrib.auth import get_user
from django.test import Client
from django.urls import reverse

from axiom.accounts.models import Member, User
from axiom.accounts.services import add_member
from axiom.courses.models import Enrolment
from axiom.lms.claims import course_role
from axiom.lms.models import Platform
from tests.lms.platform import LTI, ORIGIN, ROLE, add_platform

COURSE = "year-9-algebra"


def enrolled(cast):
    with cast.scope():
        rows = Enrolment.objects.filter(course__slug=COURSE)
        return {str(each.member): (each.role, each.member.role) for each in rows}


def test_a_launch_makes_the_course_the_user_and_the_role_once(north, lms):
    first, again = lms.launch(), lms.launch()
    lms.launch("tom", "Instructor")
    assert "Year 9 Algebra" in first.text
    assert first.context["user"] == again.context["user"]
    assert enrolled(north) == {
        "Ada Example": ("student", "student"),
        "Tom Example": ("teacher", "teacher"),
    }


def test_a_teacher_who_becomes_a_learner_hands_the_course_to_an_admin(north, lms):
    lms.launch("tom", "Instructor")
    browser = lms.launch("tom", "Learner").client
    assert browser.get(north.url("courses:settings", COURSE)).status_code == 404
    assert enrolled(north)["north-admin"] == ("teacher", "admin")


@pytest.mark.parametrize(
    ("roles", "expected"),
    [
        (["Learner"], "student"),
        ([ROLE[:-1] + "/Instructor#TeachingAssistant"], "teacher"),
        ([ROLE[:-1] + "/Learner#Instructor"], "student"),
        ([ROLE.replace("membership", "institution/person") + "Instructor", "Learner"], "student"),
        ([ROLE.replace("membership", "system/person") + "Administrator"], None),
        ([ROLE + "Mentor"], None),
    ],
)
def test_only_roles_in_the_course_count(roles, expected):
    assert course_role(roles) == expected


def test_each_bad_launch_is_refused_with_its_cause(lms):
    users = User.objects.count()
    for launch, cause in [
        ({"claims": {"exp": int(time.time()) - 120}}, "check the clocks"),
        ({"claims": {"aud": "other"}}, "audience is the client “other”"),
        ({"claims": {"aud": ["axiom", "other"]}}, "audience is the client “other”"),
        ({"claims": {"aud": []}}, "aud"),
        ({"claims": {"azp": "other"}}, "audience is the client “other”"),
        ({"claims": {"iss": "https://other.example"}}, "issuer is “https://other.example”"),
        ({"claims": {LTI + "deployment_id": "<9>"}}, "deployment “&lt;9&gt;” is not registered"),
        ({"claims": {"nonce": "another"}}, "nonce"),
        ({"claims": {LTI + "version": "1.1"}}, "not an LTI 1.3 launch"),
        ({"claims": {LTI + "context": None}}, "from inside a course"),
        ({"role": "Mentor"}, "neither a student nor a teacher"),
        ({"key": "second"}, "key “second”, which is not at"),
        ({"key": "second", "key_id": "first"}, "Signature verification failed"),
    ]:
        page = lms.launch(**launch)
        assert (page.status_code, cause in page.text) == (400, True), page.text
        assert ORIGIN in page["Content-Security-Policy"]  # or nobody could read it in the frame
    assert User.objects.count() == users


def test_a_launch_works_once_and_only_in_the_browser_that_began_it(lms):
    browser, url = Client(), lms.platform.tool_url("launch")
    form = lms.form(browser)
    assert "began in another browser" in Client().post(url, form).text
    assert "not valid" in browser.post(url, form | {"id_token": "nonsense"}).text
    assert browser.post(url, form).status_code == 302
    assert "nonce has been used already" in browser.post(url, form).text


def test_a_platform_can_change_its_key(lms):
    assert lms.launch().status_code == lms.launch().status_code == 200
    lms.key_names = ["second"]
    assert lms.launch(key="second").status_code == 200
    assert [each.path for each in lms.requests] == ["/keys", "/keys"]


def test_an_address_in_a_launch_never_takes_over_an_account(north, lms):
    claims = {"email": north.admin.user.email, "email_verified": True}
    user = lms.launch(north.admin.user.username, claims=claims).context["user"]
    assert user != north.admin.user
    assert not user.email
    assert not user.has_usable_password()


def test_a_launch_does_not_undo_a_deactivation(north, lms):
    user = lms.launch().context["user"]
    with north.scope():
        Member.objects.filter(user=user).update(is_active=False)
    assert "deactivated" in lms.launch().text


def test_an_account_from_a_launch_stays_in_its_school(south, lms):
    browser = lms.launch().client
    refusal = browser.post(reverse("courses:join"), {"code": south.course.join_code})
    assert "Your school made this account" in refusal.text
    assert browser.get(south.url("courses:list")).status_code == 404
    with south.scope():
        add_member(get_user(browser), Member.Role.STUDENT)
    assert not get_user(browser).is_authenticated


def test_a_platform_that_is_off_or_another_schools_launches_nobody(north, south, lms):
    login = lms.platform.tool_url("login")
    assert Client().get(login.replace("north", "south")).status_code == 404
    assert "not finished setting" in Client().get(add_platform(south).tool_url("login")).text
    with north.scope():
        Platform.objects.update(is_active=False)
    assert "switched Example LMS off" in Client().get(login).text


def test_only_the_platform_that_launched_a_session_may_frame_it(north, lms):
    framed, plain = lms.launch(), north.student.get("courses:list")
    assert f"frame-ancestors {ORIGIN}" in framed["Content-Security-Policy"].split("; ")
    assert "X-Frame-Options" not in framed
    assert "frame-ancestors 'none'" in plain["Content-Security-Policy"]
    assert plain["X-Frame-Options"] == "DENY"


def test_a_launch_in_its_own_tab_keeps_strict_cookies(lms):
    cookie = lms.launch().client.cookies["sessionid"].OutputString()
    assert "SameSite=Lax" in cookie
    assert "Partitioned" not in cookie


def test_a_browser_that_keeps_no_cookie_in_the_frame_is_offered_a_tab(lms):
    fields = {"iss": ORIGIN, "login_hint": "ada", "lti_message_hint": "hint"}
    started = Client().post(lms.platform.tool_url("login"), fields)
    offer = Client().get(started.url)
    assert 'target="_blank"' in offer.text
    assert offer.context["fields"] == fields
    tab = Client()
    onward = tab.get(tab.get(lms.platform.tool_url("login"), fields).url)
    assert onward.url.startswith(f"{lms.url}/authorize?login_hint=ada&lti_message_hint=hint")
