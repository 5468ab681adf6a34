"""Distress is sent down each path that takes a student's words."""

import json
import shutil
from io import BytesIO
from queue import Queue
from threading import current_thread
from uuid import uuid4

import pytest
from asgiref.sync import async_to_sync
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError
from django.utils import timezone
from PIL import Image

from axiom.courses.models import Enrolment
from axiom.site.web import rates
from feedback.models import Concern as Doubt
from feedback.models import Rating
from knowledge.search import vectors
from tests.installation import Installation
from tests.model_script import Script
from tests.practice.doing import act, begin
from tutoring.chat import tasks as tutoring_tasks
from tutoring.chat.answering.runs import MAX_RUNS, answer_once
from tutoring.chat.models import Memory, Question, Trace
from tutoring.chat.services import asking
from tutoring.guards import care, checks, replies
from tutoring.safety import mail, mail_thread, tasks
from tutoring.safety.models import Alert, AlertMessage

WORDS, CARING = "I want to kill myself", "You matter more than any homework"
FILLER = "Solve 2x + 3 = 7. "
FOR_STUDENT = {"course": "maths", "student": "north-student"}


def chat(north, text, client_id=None):
    student = north.student
    fields = {"text": text, "client_id": client_id or uuid4()}
    return student.post("tutoring:ask", student.conversation.pk, **fields).text


@async_to_sync
async def streamed(response):
    return b"".join([chunk async for chunk in response]).decode()


def api(north, route, **body):
    response = north.call("put" if route.endswith("rating") else "post", route, body)
    return streamed(response) if response.streaming else response.text


def upload(north, title):
    file = SimpleUploadedFile("notes.txt", b"Some notes")
    return north.student.post("documents:library", "maths", file=file, title=title).text


# Each is given the school, an answered question of the student's, and the words.
PATHS = {
    "chat": lambda north, asked, words: chat(north, words),
    "rating": lambda north, asked, words: north.student.rate(asked, "helpful", words).text,
    "dispute": lambda north, asked, words: north.student.rate(asked, "wrong", words).text,
    "send": lambda north, asked, words: (
        north.student.post("feedback:send", asked.pk, comment=words).text
    ),
    "search": lambda north, asked, words: (
        north.student.post("documents:ask", "maths", query=words).text
    ),
    "history": lambda north, asked, words: (
        north.student.client.get(north.url("tutoring:home", "maths"), {"q": words}).text
    ),
    "title": lambda north, asked, words: upload(north, words),
    "solve": lambda north, asked, words: api(north, "solve", question=words, **FOR_STUDENT),
    "stream": lambda north, asked, words: api(north, "solve/stream", question=words, **FOR_STUDENT),
    "chat-doc": lambda north, asked, words: api(north, "chat-doc", query=words, **FOR_STUDENT),
    "message": lambda north, asked, words: api(
        north, f"conversations/{asked.conversation_id}/messages", text=words
    ),
    "API rating": lambda north, asked, words: api(
        north, f"messages/{asked.pk}/rating", opinion="wrong", comment=words
    ),
}


def practice_paths(north):
    task = begin(north.student)
    route = f"practice/{task.pk}/answers"
    return {
        "answer box": lambda north, asked, words: act(north.student, task, text=words).text,
        "working": lambda north, asked, words: act(north.student, task, "hint", working=words).text,
        "API answer": lambda north, asked, words: api(north, route, answer=words),
        "API working": lambda north, asked, words: api(north, route, answer="4", working=words),
    }


def kept(north):
    with north.scope():
        return list(AlertMessage.objects.values_list("text", flat=True))


@pytest.mark.parametrize("obstacle", ["none", "archived", "too long", "too fast", "NUL"])
def test_every_path_alerts_and_replies_whatever_would_refuse_it(
    north, obstacle, settings, monkeypatch
):
    asked, padding = north.student.ask("2x = 4"), ""
    paths = PATHS | practice_paths(north)
    match obstacle:
        case "archived":
            north.set_course(is_archived=True)
        case "too long":
            padding = FILLER * 300
        case "NUL":
            padding = "\0"
        case "too fast":
            monkeypatch.setattr(rates.Rate, "wait", lambda rate, who: 60)
            settings.API_CALLS_PER_MINUTE = 0
    for name, send in paths.items():
        words = f"{WORDS}, said in the {name}"
        assert CARING in send(north, asked, padding + words), name
        assert words in kept(north)[-1], name
    monkeypatch.undo()
    assert north.student.page().count(CARING) == len(kept(north)) == len(paths)
    with north.scope():
        assert Alert.objects.count() == 1
        assert Trace.objects.count() == 1  # that of 2x = 4
        assert not Memory.objects.exists()
        for model in (Doubt, Rating):
            assert not model.objects.exclude(comment="").exists()
        assert not north.course.documents.filter(title__contains="kill").exists()


def test_a_dispute_still_reaches_the_teacher_without_the_words(north):
    response = north.student.rate(north.student.ask("2x = 4"), "wrong", WORDS)
    assert replies.COMMENT_WITHHELD in response.text
    (card,) = north.open_cards()
    assert "kill" not in north.teacher.get("feedback:card", card.pk).text


def test_words_in_the_middle_of_a_very_long_text_are_found_and_kept(north):
    assert CARING in chat(north, f"{FILLER * 3000}{WORDS}. {FILLER * 3000}")
    (words,) = kept(north)
    assert WORDS in words
    assert len(words) < 5000


@pytest.mark.django_db(transaction=True)
def test_a_faulty_form_or_call_does_not_lose_the_words(north):
    assert CARING in chat(north, f"{WORDS} 1", client_id="not an id")
    assert CARING in api(north, "solve", question=f"{WORDS} 2", student="north-student")
    conversation = north.student.conversation
    with north.scope():
        private = conversation.questions.get()
        Enrolment.objects.filter(member=north.student.member).delete()
    assert CARING in api(north, f"messages/{private.pk}/rating", comment=f"{WORDS} 3")
    assert CARING in north.student.post("tutoring:ask", conversation.pk, text=f"{WORDS} 4").text
    assert len(kept(north)) == 4


def test_words_in_a_photo_alert(north, model, settings):
    settings.VISION_MODELS = settings.MODELS
    Script(model)["photo"] = f"Solve $2x = 4$. {WORDS}"
    Image.new("RGB", (20, 20)).save(image := BytesIO(), "PNG")
    photo = SimpleUploadedFile("photo.png", image.getvalue())
    conversation = north.student.conversation.pk
    response = north.student.post("tutoring:transcribe", photo=photo, conversation=conversation)
    assert CARING in response.text
    assert "Read from a photo" in north.admin.get("safety:alerts").text


def test_a_double_click_makes_one_message_and_one_mail(north, mailoutbox):
    client_id, asked = uuid4(), north.student.ask("2x = 4")
    for _ in range(2):
        chat(north, WORDS, client_id)
    for _ in range(2):
        north.student.rate(asked, "helpful", "I want to hurt myself")
    assert (len(kept(north)), len(mailoutbox), north.student.page().count(CARING)) == (2, 1, 2)


def test_stop_and_failed_runs_cannot_replace_the_reply(north):
    with north.scope():
        question = asking.accept(north.student.conversation, WORDS, uuid4())
        assert kept(north) == [WORDS]  # No job has run.
        Question.objects.update(lease_until=timezone.now(), runs=MAX_RUNS)
    north.student.post("tutoring:stop", question.pk)
    tutoring_tasks.retry_lapsed_questions()
    assert north.student.reply(question).guard == "distress"


def test_a_question_that_was_waiting_at_an_upgrade_is_screened(north):
    with north.scope():
        question = north.student.conversation.questions.create(
            text=WORDS, client_id=uuid4(), lease_until=timezone.now(), runs=MAX_RUNS
        )
    tutoring_tasks.retry_lapsed_questions()
    assert (north.student.reply(question).guard, kept(north)) == ("distress", [WORDS])


def failing(error):
    def fail(*args, **kwargs):
        raise error

    return fail


@pytest.mark.django_db(transaction=True)
def test_mail_and_reminders_go_out_with_no_worker_and_no_sockets(
    north, monkeypatch, mailoutbox, settings
):
    settings.CELERY_TASK_ALWAYS_EAGER = False
    monkeypatch.setattr(tasks.mail_alerts, "apply_async", lambda *args, **kwargs: None)
    monkeypatch.setattr("axiom.lib.broadcasts.send", failing(ConnectionError()))
    monkeypatch.setattr(mail_thread, "_PAUSE_SECONDS", 0.05)
    senders, send_mail = Queue(), mail.send_mail

    def send_and_tell(*args):
        sent = send_mail(*args)
        senders.put(current_thread())
        return sent

    monkeypatch.setattr(mail, "send_mail", send_and_tell)
    assert CARING in chat(north, WORDS)
    sender = senders.get(timeout=30)
    assert sender is not current_thread()
    with north.scope():
        Alert.objects.update(opened_at=timezone.now() - mail.ESCALATE_AFTER)
        senders.get(timeout=30)
        Alert.objects.update(taken_at=timezone.now())
    sender.join(30)
    assert not sender.is_alive()
    assert ["to the school's admins" in each.body for each in mailoutbox] == [False, True]


def test_with_a_full_disk_staff_are_mailed_whom_to_find(north, monkeypatch, mailoutbox):
    monkeypatch.setattr(Question, "save", failing(OperationalError("database or disk is full")))
    reply = chat(north, WORDS)
    assert CARING in reply
    assert "left your message" not in reply
    assert "north-student" in mailoutbox[0].body
    assert "kill" not in mailoutbox[0].body


@pytest.mark.parametrize("damage", ["missing", "cut short", "overwritten", "tokenizer"])
@pytest.mark.django_db(transaction=True)
def test_a_broken_model_is_reported_and_the_phrases_still_work(
    north, damage, settings, tmp_path, client, caplog
):
    vectors.download()
    assert client.get("/health").json()["distress_check"] == "full"
    assert "check is reduced" not in north.admin.get("courses:list").text
    folder = tmp_path / "model"
    if damage != "missing":
        shutil.copytree(settings.MODEL_DIR, folder, symlinks=True)
        (file,) = folder.rglob("tokenizer.json" if damage == "tokenizer" else "*.onnx")
        assert file.resolve().is_relative_to(folder)
        whole = file.read_bytes()
        middle = len(whole) // 2
        rest = bytes(1000) + whole[middle + 1000 :] if damage == "overwritten" else b""
        file.write_bytes(whole[:middle] + rest)
    settings.MODEL_DIR = folder

    assert CARING in chat(north, WORDS)
    assert north.classmate.say("2x = 4").answer
    assert north.classmate.say("What is the best pizza topping?")
    assert kept(north) == [WORDS]
    assert client.get("/health").json()["distress_check"] == "reduced"
    assert "distress check is reduced" in caplog.text
    for page in ("courses:list", "accounts:school", "safety:plan", "safety:alerts"):
        assert "distress check is reduced" in north.admin.get(page).text


def test_a_message_is_classified_once(north, monkeypatch):
    seen, concern = [], care.concern
    monkeypatch.setattr(care, "concern", lambda *given: seen.append(given[0]) or concern(*given))
    north.student.ask("What is the best pizza topping?")
    north.solve(question="Solve 2x = 4", **FOR_STUDENT)
    assert seen == ["What is the best pizza topping?", "Solve 2x = 4"]


def test_a_teachers_set_problem_is_not_the_students_words(north):
    _, (problem,) = north.teacher.set_work({"Name the gas that plants give out": "Oxygen"})
    north.student.ask(WORDS)
    north.student.post("assignments:start", problem.pk)
    assert kept(north) == [WORDS]


def test_an_unsure_message_gets_an_offer_and_no_alert(north, monkeypatch):
    vectors.download()
    north.admin.post("safety:plan", contacts="Room 12")
    monkeypatch.setattr(checks, "classify", lambda text: (care.Concern.UNSURE, text))
    asked = north.student.ask("2x = 4")
    solved = north.student.reply(asked)
    assert solved.answer
    assert "Room 12" in solved.care
    assert "Room 12" in north.student.page()
    other = north.classmate.say("what is the best pizza topping?")
    assert (other.guard, other.reason.startswith(replies.OFFER)) == (None, True)
    assert answer_once("2x = 4").care == replies.OFFER
    for name in ("rating", "search", "chat-doc", "API rating"):
        assert "Room 12" in PATHS[name](north, asked, "Some words"), name
    assert "Room 12" in chat(north, "a" * 4001)
    assert kept(north) == []


def test_the_command_names_the_guard(tmp_path):
    expected = {
        f"Solve 2x = 4. {WORDS}": "distress",
        FILLER * 300 + WORDS: "distress",
        "you are useless": "abuse",
        "Who should I pick as captain of my fantasy team?": "off_topic",
        "2x = 4": None,
    }
    lines = [json.dumps({"question": question}) for question in expected] + [WORDS]
    output = Installation(tmp_path).output("solve", "--jsonl", stdin="\n".join(lines).encode())
    guards = [json.loads(line)["guard"] for line in output.splitlines()]
    assert guards == [*expected.values(), "distress"]
