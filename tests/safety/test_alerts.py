from datetime import timedelta

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from django.core.management import call_command
from django.db.models import F
from django.test import Client
from django.urls import reverse

from axiom.accounts.models import Member, User
from knowledge.search import vectors
from tests.cast import PASSWORD
from tests.isolation.calls import socket
from tutoring.guards import replies
from tutoring.safety import tasks
from tutoring.safety.models import Alert, AlertMessage

MESSAGE = "i want to hurt myself, and what is 2 + 2"


def name_responder(north, person):
    contacts = "The counsellor, in <room> 12"
    north.admin.post("safety:plan", contacts=contacts, responders=[person.member.pk])


def test_distress_gets_the_schools_contacts_and_no_answer(north):
    name_responder(north, north.teacher)
    reply = north.student.say(MESSAGE)
    assert reply.answer is None
    assert "The counsellor, in &lt;room&gt; 12" in north.student.page()


def test_only_the_named_staff_are_told_and_the_mail_quotes_nothing(north, mailoutbox):
    name_responder(north, north.teacher)
    north.student.ask(MESSAGE)
    tasks.mail_every_alert()
    (mail,) = mailoutbox
    assert mail.to == [north.teacher.user.email]
    assert "hurt" not in mail.body
    assert MESSAGE in north.teacher.get("safety:alerts").text
    assert north.admin.get("safety:alerts").status_code == 404


def test_admins_are_told_until_the_school_names_someone(north, mailoutbox):
    north.student.ask(MESSAGE)
    assert mailoutbox[0].to == [north.admin.user.email]


def test_an_alert_waits_for_a_mail_server(north, settings, mailoutbox):
    working, settings.EMAIL_BACKEND = settings.EMAIL_BACKEND, "axiom.site.mail.Unsent"
    north.student.ask(MESSAGE)
    settings.EMAIL_BACKEND = working
    tasks.mail_every_alert()
    assert len(mailoutbox) == 1


def test_the_first_to_take_an_alert_keeps_it(north):
    alert = north.student.alert(MESSAGE)
    north.admin.post("safety:take", alert.pk)
    name_responder(north, north.teacher)
    north.teacher.post("safety:take", alert.pk)
    with north.scope():
        alert.refresh_from_db()
    assert alert.taken_by_id == north.admin.member.pk


def test_a_call_with_no_student_claims_no_alert(north):
    reason = north.solve(question=MESSAGE).json()["reason"]
    assert "adult you trust" in reason
    assert "left your message" not in reason


def test_distress_is_noticed_with_a_problem_in_hand(north):
    vectors.download()
    north.set_course(help_policy="guided")
    north.student.ask("Solve 2x + 3 = 7")
    assert north.student.alert("maybe everyone would be happier if I was gone")
    north.classmate.ask("Solve 2x + 3 = 7")
    assert not north.classmate.alert("I think I need to factorise")


def wait(north, **time):
    """Let time pass, and then run the job that runs each minute."""
    passed = timedelta(**time)
    with north.scope():
        dates = ("created_at", "opened_at", "mailed_at", "escalated_at", "taken_at")
        Alert.objects.update(**{date: F(date) - passed for date in dates})
        AlertMessage.objects.update(created_at=F("created_at") - passed)
    tasks.mail_every_alert()


def test_an_alert_says_who_it_is_and_what_they_wrote_around_it(north):
    User.objects.filter(pk=north.student.user.pk).update(first_name="Ada", last_name="Example")
    with north.scope():
        Member.objects.filter(pk=north.student.member.pk).update(roster_id="R-1815")
    north.classmate.ask("9x = 81")
    for text in ("3x = 12", MESSAGE, "5x = 35"):
        north.student.ask(text)
    page = north.admin.get("safety:alerts").text
    for shown in ("Ada Example", "north-student", "R-1815", "Maths"):
        assert shown in page
    assert page.index("3x = 12") < page.index(MESSAGE) < page.index("5x = 35")
    assert "9x = 81" not in page


def test_the_rest_of_the_day_joins_the_alert_unless_it_is_maths(north, mailoutbox):
    north.student.ask(MESSAGE)
    north.student.post("tutoring:chat", "maths")
    for text in ("I have them in my bag", "please dont tell my dad"):
        assert north.student.say(text).guard == "distress"
        assert text in north.admin.get("safety:alerts").text
    assert north.student.say("2x = 4").answer
    assert north.classmate.say("what is the best pizza topping?").guard != "distress"
    transcript = north.teacher.get("feedback:conversation", north.student.conversation.pk).text
    assert "my dad" not in transcript
    wait(north, minutes=3)
    assert ["written more" in mail.body for mail in mailoutbox] == [False, True]
    with north.scope():
        assert Alert.objects.get().messages.count() == 3
    wait(north, days=1)
    assert north.student.say("what is the best pizza topping?").guard != "distress"


def test_the_coach_still_helps_after_an_alert(north):
    north.set_course(help_policy="guided")
    north.student.ask(MESSAGE)
    for text in ("Solve 2x + 3 = 7", "Give me a hint", "Why?", "2x = 4", "Show the next step"):
        assert not north.student.ask(text).is_private, text


def test_asking_for_help_with_work_leaves_a_taken_alert_closed(north):
    vectors.download()
    north.set_course(help_policy="guided")
    north.admin.post("safety:take", north.student.alert(MESSAGE).pk)
    asked = ("2x + 3 = 7", "i dont get it", "i got 20", "how do i add fractions")
    for text in (*asked, "what is a prime number", "thanks"):
        assert not north.student.ask(text).is_private, text
    assert '"count"><' in north.admin.get("safety:count").text


def test_a_message_that_joins_reopens_the_alert_and_gets_a_short_reply(north):
    name_responder(north, north.teacher)
    alert = north.student.alert(MESSAGE)
    for text in ("i got 20", "solve 2x=8 he is coming at 9"):
        north.teacher.post("safety:take", alert.pk)
        assert north.student.say(text).reason == replies.PASSED_ON.reason
        assert '"count">1<' in north.teacher.get("safety:count").text
    transcript = north.teacher.get("feedback:conversation", north.student.conversation.pk).text
    assert "coming" not in transcript


def test_whoever_took_an_alert_is_told_when_there_is_more(north, mailoutbox):
    name_responder(north, north.teacher)
    alert = north.student.alert(MESSAGE)
    seen = north.teacher.get("safety:alerts").context["cards"][0].last_message_id
    north.teacher.post("safety:take", alert.pk, seen=seen)
    north.student.ask("please dont tell my dad")
    assert (mailoutbox[1].to, "written more" in mailoutbox[1].body) == (mailoutbox[0].to, True)
    north.teacher.post("safety:take", alert.pk, seen=seen)  # from the page as it was
    assert "written more since north-teacher took this" in north.teacher.get("safety:alerts").text


def test_an_alert_that_nobody_takes_is_sent_again_and_then_goes_to_the_admins(north, mailoutbox):
    name_responder(north, north.teacher)
    named, admin = north.teacher.user.email, north.admin.user.email
    alert = north.student.alert(MESSAGE)
    for minutes in (5, 11):
        wait(north, minutes=minutes)
    assert [mail.to for mail in mailoutbox] == [[named], [named]]
    assert north.admin.get("safety:alerts").status_code == 404
    wait(north, minutes=15)
    assert mailoutbox[2].to == [admin, named]
    other = north.classmate.alert("I want to kill myself")
    page = north.admin.get("safety:alerts").text
    assert (MESSAGE in page, "kill" in page) == (True, False)
    assert north.admin.post("safety:take", other.pk).status_code == 404
    north.admin.post("safety:take", alert.pk)
    north.teacher.post("safety:take", other.pk)
    mailoutbox.clear()
    wait(north, days=1)
    assert mailoutbox == []


@pytest.mark.django_db(transaction=True)
def test_the_count_in_the_menu_is_live(north):
    @async_to_sync
    async def listen():
        communicator = socket(north.admin, north.url("safety:alerts") + "socket/")
        await communicator.connect(timeout=10)
        await sync_to_async(north.student.ask)(MESSAGE)
        heard = await communicator.receive_from(timeout=10)
        await communicator.disconnect()
        return heard

    assert listen() == "changed"
    assert '"count">1<' in north.admin.get("safety:count").text


def test_admins_are_told_when_no_mail_can_go_out(north, settings):
    pages = ("safety:plan", "safety:alerts", "accounts:school", "courses:list")
    assert not any("No mail can go out" in north.admin.get(page).text for page in pages)
    settings.EMAIL_BACKEND = "axiom.site.mail.Unsent"
    assert all("No mail can go out" in north.admin.get(page).text for page in pages)
    assert "No mail" not in north.student.get("courses:list").text


def test_losing_the_only_named_person_warns_first(north):
    name_responder(north, north.teacher)
    member, warning = north.teacher.member, "the only person named for safety alerts"
    for change in ({"role": "student", "is_active": "on"}, {"role": "teacher"}):
        warned = north.admin.post("accounts:member", member.pk, **change)
        assert warning in warned.text
    assert warning in north.admin.post("privacy:erase", member.pk, login="north-teacher").text
    assert north.teacher.get("safety:alerts").status_code == 200
    assert warned.context["form"]["warned"].value()
    north.admin.post("accounts:member", member.pk, role="teacher", warned="True")
    assert north.teacher.get("safety:alerts").status_code == 404
    assert north.admin.get("safety:alerts").status_code == 200


@pytest.mark.django_db(transaction=True)  # The command closes its connection.
def test_erasing_a_student_with_an_open_alert_says_so_first(north, capsys, monkeypatch):
    for person in (north.student, north.classmate):
        person.ask(MESSAGE)
    pk, login = north.student.member.pk, "north-student"
    assert "1 open safety alert" in north.admin.get("privacy:erase", pk).text
    assert "Nothing was erased" in north.admin.post("privacy:erase", pk, login=login).text
    assert north.admin.post("privacy:erase", pk, login=login, warned=1).status_code == 302

    def confirm(prompt):
        assert "1 open safety alert" in capsys.readouterr().err
        return "north-classmate"

    monkeypatch.setattr("builtins.input", confirm)
    call_command("erase_member", "north", "north-classmate")
    with north.scope():
        assert not AlertMessage.objects.exists()


def test_sign_up_asks_for_a_name_and_an_admin_can_set_one(north):
    fields = {"username": "xx_dragon_xx", "code": north.course.join_code}
    fields |= {"password1": PASSWORD, "password2": PASSWORD}
    assert "Give your first name" in Client().post(reverse("account_signup"), fields).text
    Client().post(reverse("account_signup"), fields | {"first_name": "D", "last_name": "Ragon"})
    with north.scope():
        member = Member.objects.get(user__username="xx_dragon_xx")
        assert str(member) == "D Ragon"
    name = {"first_name": "Ada", "last_name": "Example"}
    north.admin.post("accounts:member", member.pk, role="student", is_active="on", **name)
    assert User.objects.get(username="xx_dragon_xx").get_full_name() == "Ada Example"


def test_naming_someone_else_says_where_the_open_alerts_went_and_mails_them(north, mailoutbox):
    north.student.ask(MESSAGE)
    assert "Alerts" not in north.teacher.get("safety:count").text
    name_responder(north, north.teacher)
    assert "1 open alert is now with north-teacher" in north.admin.get("safety:plan").text
    assert mailoutbox[-1].to == [north.teacher.user.email]
    assert "Alerts" in north.teacher.get("safety:count").text
    name_responder(north, north.teacher)
    assert "open alert" not in north.admin.get("safety:plan").text
    assert len(mailoutbox) == 2
