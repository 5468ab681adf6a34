import re

from django.urls import reverse

from axiom.accounts.models import Member
from tests.cast import PASSWORD


def sign_in(client, login, password=PASSWORD):
    return client.post(reverse("account_login"), {"login": login, "password": password})


def test_a_member_of_one_school_lands_on_its_courses(north, client):
    assert sign_in(client, "north-student").url == "/"
    assert client.get("/").url == north.url("courses:list")


def test_guessing_a_password_locks_that_account_and_no_other(north, client):
    for _ in range(5):
        sign_in(client, "north-student", "a guess")
    assert "Too many failed login attempts" in sign_in(client, "north-student").text
    assert sign_in(client, "north-classmate").status_code == 302


def test_admin_has_no_sign_in_form_of_its_own(north, client):
    response = client.post("/admin/login/", {"username": "north-admin", "password": PASSWORD})
    assert response.url.startswith(reverse("account_login"))
    assert "_auth_user_id" not in client.session


def test_a_forgotten_password_is_reset_by_e_mail(north, client, mailoutbox):
    client.post(reverse("account_reset_password"), {"email": "north-student@example.org"})
    link = re.search(r"http://testserver(\S+)", mailoutbox[0].body)[1]
    new = "another example password"
    client.post(client.get(link).url, {"password1": new, "password2": new})
    assert sign_in(client, "north-student", new).status_code == 302


def test_a_deactivated_member_is_shut_out(north):
    with north.scope():
        Member.objects.filter(pk=north.student.member.pk).update(is_active=False)
    assert north.student.get("courses:list").status_code == 404


def test_htmx_reloads_the_page_when_the_session_has_ended(north, client):
    url = north.url("tutoring:ask", north.student.conversation.pk)
    assert client.post(url, headers={"HX-Request": "true"}).headers["HX-Refresh"] == "true"
