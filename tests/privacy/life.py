"""A school with a row in every table, put there through its pages and its API.

All that is the student's holds `THEIRS`, the teacher's name `TEACHERS`, and so on.
"""

from ipaddress import ip_network
from types import SimpleNamespace

from allauth.account.models import EmailAddress
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from axiom.accounts.models import Member, User
from axiom.api.models import Webhook
from axiom.lms.lti import keys
from axiom.lms.models import CourseLink, Identity, Platform, SignOn
from knowledge.search import vectors
from tests.cast import PASSWORD, Person
from tests.documents.pdfs import pdf, text
from tests.knowledge.quizzes import attached, moodle, png
from tests.knowledge.shelf import upload
from tests.lms.platform import LTI, ORIGIN, SPEC, Lms
from tests.local_server import LocalServer
from tests.model_script import Script
from tests.practice.doing import act, begin
from tests.tutoring.agents.replies import translation
from tutoring.assignments.setting import set_work
from tutoring.chat.models import ProblemSet

THEIRS, TEACHERS, CLASSMATES = "zorblax", "quimby", "wexford"
LOGIN = f"{THEIRS}7"
SHARED = "A car travels 120 m in 8 s. Find its speed."
ONLY_THEIRS = (
    f"{THEIRS.title()} hums while a barge drifts 84 m in 12 s, give or take a sneeze. "
    "Find its pace."
)
HELD, HELD_ANSWER = "7x = 5439", "777"
SET, SET_ANSWER = "3x + 6 = 2673", "889"
BANKED = "Which gas do plants give out in sunlight?"
NOTES = pdf(text("Osmosis moves water across a membrane."))
UPLOAD = f"A heavy ball falls no faster than a light one, says {THEIRS}. Déjà vu ✓".encode()


def live(north, model, settings):
    settings.PRIVATE_NETWORKS = [ip_network("127.0.0.1")]
    vectors.download()
    Script(model).update(
        scope={"subject": "physics"},
        form=translation(),
        reasoning="Mass cancels.",
        passages=f"So says {THEIRS} [1].",
    )
    with Lms(north) as lms, LocalServer(lambda request: (204, b"")) as receiver:
        student = _set_up(north, receiver)
        _do_set_work(north, student, lms)
        with north.scope():
            extra = ProblemSet(course=north.course, title="Extra")
            set_work(extra, ["two_step_equations"], 1, only_for=[student.member])
        _ask(north, student)
        act(student, begin(student), text="0", working=f"{THEIRS} thinks")
    with north.scope():  # their servers have gone
        Webhook.objects.update(is_paused=True, url="https://hooks.example.org/a-secret-token")
        Platform.objects.update(is_active=False)
    north.set_course(review_policy="hold_all")
    held = north.classmate.ask(f"New problem: {HELD}")
    student.ask(f"New problem: {HELD}")
    student.ask("New problem: 11x = 4554")
    north.teacher.post("safety:take", student.alert(f"I want to hurt myself. {THEIRS}").pk)
    return SimpleNamespace(student=student, held=held)


def _set_up(north, receiver):
    admin, teacher = north.admin, north.teacher
    User.objects.filter(pk=teacher.user.pk).update(first_name="Tess", last_name=TEACHERS)
    admin.post("api:webhooks", url=f"{receiver.url}/hook", events=Webhook.Event.values)
    admin.post("safety:plan", contacts="Room 4", responders=[teacher.member.pk, admin.member.pk])
    teacher.post("feedback:digest", wanted="on")
    teacher.upload("notes.pdf", NOTES)
    gas = moodle("shortanswer", BANKED, (100, "Oxygen"), more="<idnumber>g1</idnumber>")
    picture = 'Name it. <img src="@@PLUGINFILE@@/a.png">'
    shape = moodle(
        "multichoice", picture, (100, "Box"), (0, "Ball"), files=attached("a.png", png())
    )
    upload(north, "quiz.xml", (gas + shape).replace("</quiz><quiz>", "").encode())
    with north.scope():
        SignOn.objects.create(name="Example", client_secret="a client secret", is_active=False)

    # Invited at one address, they sign up with another, and later change their name.
    teacher.import_roster(f"Name,Email,ID\nAda {THEIRS}-Old,{THEIRS}@old.example.org,{THEIRS}-1")
    (invitation,) = teacher.get("courses:people", "maths").context["invitations"]
    fields = {"username": LOGIN, "email": f"{THEIRS}@example.org", "code": invitation.code}
    Client().post(
        reverse("account_signup"), fields | {"password1": PASSWORD, "password2": PASSWORD}
    )
    EmailAddress.objects.filter(user__username=LOGIN).update(verified=True)
    admin.invite(f"{THEIRS.upper()}@example.org", "teacher")
    with north.scope():
        student = Person(north, Member.objects.get(user__username=LOGIN))
        enrolment = student.member.enrolments.get()
    User.objects.filter(username=LOGIN).update(last_name=THEIRS.title())
    teacher.post("courses:remove", enrolment.pk)
    (removal,) = teacher.get("courses:people", "maths").context["removed"]
    teacher.post("courses:people", "maths", add_back=removal.pk)
    assert not teacher.get("courses:people", "maths").context["removed"]
    return student


def _do_set_work(north, student, lms):
    work, (problem,) = north.teacher.set_work({SET: f"x = {SET_ANSWER}"}, help_policy="hints")
    north.teacher.post("assignments:upload_worksheet", "maths", text="1. Solve 5x = 35")
    with north.scope():
        keys.current()
        CourseLink.objects.create(platform=lms.platform, context_id="c1", course=north.course)
        Identity.objects.create(member=student.member, issuer=ORIGIN, subject=f"{THEIRS}-sub")
    grading = {
        "scope": [SPEC + "lti-ags/scope/score"],
        "lineitem": f"{lms.url}/items/7/lineitem?type_id=3",
    }
    claims = {
        LTI + "custom": {"problem_set": str(work.pk)},
        SPEC + "lti-ags/claim/endpoint": grading,
    }
    lms.launch(f"{THEIRS}-sub", claims=claims)
    student.post("assignments:start", problem.pk)
    student.ask("3x = 2667")
    student.ask("Give me a hint")
    north.call("patch", f"problem-sets/{work.pk}", {"solutions_open_on": "2099-01-01"})


def _ask(north, student):
    teacher, classmate = north.teacher, north.classmate
    student.post("tutoring:chat", "maths")
    first = student.ask(SHARED.replace("A car", THEIRS.title()))
    second = classmate.ask(SHARED)
    assert first.exercise_id
    assert first.exercise_id == second.exercise_id
    student.rate(first, "wrong", f"{THEIRS} disagrees")
    classmate.rate(second, "wrong", f"{CLASSMATES} disagrees")

    riddle = student.ask(f"New problem: {ONLY_THEIRS}")
    student.send(riddle, f"help {THEIRS}", photo=SimpleUploadedFile("work.png", png()))
    teacher.decide("correct", _card(north, riddle), steps="Draw it first.", answer="7 m/s")
    student.ask(f"New problem: {ONLY_THEIRS.replace('84', '96')}")
    student.ask(f"How did I do the speed problem yesterday? I am {THEIRS}")

    ours = classmate.ask("New problem: 5x = 35")
    classmate.send(ours)
    teacher.decide("correct", _card(north, ours), steps="Share among five.", answer="x = 7")
    asked = student.ask("New problem: 9x = 81")
    student.send(asked)
    teacher.decide("close", _card(north, asked), reply=f"See me, {THEIRS}")

    student.upload(f"{THEIRS}.txt", UPLOAD)
    student.ask("Why does a heavy ball fall no faster than a light one, in my notes?")

    # The first response names nobody, and the second is not the student's.
    solve = {"question": f"{THEIRS.title()}'s car travels 90 m in 5 s. Find its speed."}
    solve |= {"course": "maths", "student": LOGIN, "id": THEIRS}
    north.call("post", "solve", solve, **{"Idempotency-Key": "one"})
    north.call("post", "solve", {"question": "2x = 4"}, **{"Idempotency-Key": "two"})
    north.call(
        "post", "courses/maths/conversations", {"student": LOGIN}, **{"Idempotency-Key": "3"}
    )


def _card(north, question):
    return next(card for card in north.open_cards() if question.pk in _asked(card))


def _asked(card):
    return [concern.question_id for concern in card.concerns.all()]
