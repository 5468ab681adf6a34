from knowledge import vectors
from safety import tasks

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
    working, settings.EMAIL_BACKEND = settings.EMAIL_BACKEND, "axiom.mail.Unsent"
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
    assert not north.student.alert("I think I need to factorise")
