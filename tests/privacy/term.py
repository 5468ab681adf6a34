"""A student's term of practice, homework, tests and readings. All that they wrote is marked."""

from django.core.files.uploadedfile import SimpleUploadedFile

from axiom.accounts.models import User
from tests.assignments import homework
from tests.knowledge.quizzes import png
from tests.practice.doing import RATIO, WRONG, act, begin, get_right, master
from tests.privacy.life import THEIRS
from tests.tutoring import test_own_readings as readings

NAME = THEIRS.title()
SHARED = "{} walks 120 m in 80 s. Find the speed of {}."
# What only the student wrote, by where. Their export must hold each.
WORDS = {
    place: f"{THEIRS} {place}"
    for place in ("practice", "homework", "later", "test", "api", "upload", "photo", "alert")
}


def work_for_a_term(north):
    student = north.student
    User.objects.filter(pk=student.user.pk).update(last_name=NAME)
    _practise(north, student)
    _do_homework(north, student)
    _read_stories(north, student)
    student.upload("notes.txt", f"Momentum is mass times velocity: {WORDS['upload']}".encode())
    search = {"query": "What is momentum?", "course": "maths", "student": student.user.username}
    assert THEIRS in north.call("post", "chat-doc", search, **{"Idempotency-Key": "a"}).text
    _sit_a_test(north, student)
    act(student, begin(student, RATIO), text=f"I want to hurt myself, {WORDS['alert']}")


def _practise(north, student):
    master(student)
    get_right(student, begin(student, kind="placement"))
    task = begin(student, RATIO)
    act(student, task, text=WRONG, working=WORDS["practice"])
    answer = {"answer": "1", "working": WORDS["api"]}
    north.call("post", f"practice/{task.pk}/answers", answer, **{"Idempotency-Key": "b"})
    act(student, task, "ask")


def _do_homework(north, student):
    work = homework.set_work(north)
    north.teacher.post(
        "assignments:longer", work.pk, student=student.member.pk, due_at=homework.in_days(9)
    )
    task = homework.go(student, work)
    act(student, task, text=WRONG, working=WORDS["homework"])
    act(student, task, "leave", text="3", working=WORDS["later"])


def _read_stories(north, student):
    student.ask(f"New problem: {SHARED.format(NAME, NAME)}")
    north.classmate.ask(f"New problem: {SHARED.format('Maya', 'Maya')}")
    readings.fill_in(student, student.ask(readings.UNREAD.replace("Granny", NAME)))
    amber = student.ask(readings.AMBER.replace("A stone", NAME))
    student.post("tutoring:accept", amber.pk)
    student.send(amber, WORDS["photo"], photo=SimpleUploadedFile("work.png", png()))
    (card,) = (each for each in north.open_cards() if each.exercise_id == amber.exercise_id)
    readings.mend(student, amber)
    north.teacher.decide("approve", card)  # which teaches the school its wording


def _sit_a_test(north, student):
    paper = homework.set_work(north, kind="test", minutes=30)
    homework.save(student, homework.go(student, paper), WRONG, working=WORDS["test"])
    student.post("assignments:hand_in", paper.pk)
    homework.change(north, paper, "close")
