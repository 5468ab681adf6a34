import json
from dataclasses import dataclass
from threading import Event, Thread

import pytest
from asgiref.sync import async_to_sync
from django.test import AsyncClient

from axiom.accounts.models import ApiKey
from axiom.api import streams, tasks
from axiom.lib.connections import brief_connection
from tests.model_script import Script
from tests.tutoring.agents.replies import WHY
from tutoring.chat import tasks as chat_tasks
from tutoring.chat.models import Question
from tutoring.chat.services import events

pytestmark = pytest.mark.django_db(transaction=True)

FOR_STUDENT = {"course": "maths", "student": "north-student"}


@dataclass
class Frame:
    id: str
    event: str
    data: dict


@async_to_sync
async def stream(cast, body, headers=None, on_frame=lambda frame: None):
    headers = {"X-API-Key": cast.api_key, "Accept": "text/event-stream", **(headers or {})}
    response = await AsyncClient().post(
        "/api/v1/solve/stream", body, "application/json", headers=headers
    )
    if not response.streaming:
        return response.status_code
    frames = []
    async for chunk in response.streaming_content:
        for block in filter(None, chunk.decode().split("\n\n")):
            if not block.startswith(":"):
                fields = dict(line.split(": ", 1) for line in block.splitlines())
                frames.append(Frame(**fields | {"data": json.loads(fields["data"])}))
                on_frame(frames[-1])
    return frames


def texts(frames):
    """What a client shows after each token."""
    text = ""
    for token in (frame.data for frame in frames if frame.event == "token"):
        text = token["text"] if token["replace"] else text + token["text"]
        yield text


@pytest.mark.parametrize("whose", [{}, FOR_STUDENT])
def test_a_stream_resumes_after_any_event_and_asks_once(north, south, whose):
    body, once = {"id": 1, "question": "2x + 3 = 7", **whose}, {"Idempotency-Key": "a"}
    frames = stream(north, body, once)
    kinds = [frame.event for frame in frames]
    assert kinds == ["agent_start", "agent_done"] * 3 + ["token", "done"]
    assert (frames[-1].data["id"], frames[-1].data["verdict"]) == (1, "verified")
    assert next(texts(frames)).endswith("Answer: $x = 2$")
    for seen in (0, 3, 5):
        assert stream(north, body, {"Last-Event-ID": frames[seen].id}) == frames[seen + 1 :]
    assert stream(north, body, once) == frames
    with north.scope():
        assert Question.objects.count() == bool(whose)

    resume = {"Last-Event-ID": frames[0].id}
    assert stream(north, body | FOR_STUDENT | {"student": "north-classmate"}, resume) == 404
    assert stream(south, {"question": "1"}, resume) == 404
    assert stream(north, body, {"Last-Event-ID": "7"}) == 400


@pytest.mark.parametrize("policy", [{"help_policy": "hints"}, {"review_policy": "hold_all"}])
def test_no_event_tells_what_the_course_keeps_back(north, policy):
    north.set_course(**policy)
    frames = stream(north, {"question": "3x + 4 = 115", **FOR_STUDENT})
    assert frames[-1].data["status"] in ("withheld", "held")
    assert "37" not in str([frame.data for frame in frames])


@pytest.mark.parametrize(
    ("whose", "review_policy", "is_shown"),
    [({}, "hold_all", True), (FOR_STUDENT, "afterwards", True), (FOR_STUDENT, "hold_all", False)],
)
def test_a_models_draft_arrives_as_it_is_written_unless_it_is_held(
    north, model, monkeypatch, whose, review_policy, is_shown
):
    north.set_course(review_policy=review_policy)
    listening, shown, drafts, jobs = Event(), Event(), [], []
    Script(model).update(reasoning=lambda: listening.wait(60) and "Mass cancels out of it.")
    for task in (tasks.answer_in_stream, chat_tasks.answer_question):

        def in_background(*args, task=task):
            jobs.append(Thread(target=brief_connection()(task.run), args=args))
            jobs[-1].start()

        monkeypatch.setattr(task, "delay", in_background)

    def send_and_wait(*args, send=events.send):
        drafts.append(args)
        send(*args)
        if "Mass" in str(args):  # a stream that finds the answer ready skips the drafts
            shown.wait(60)

    def on_frame(frame):
        listening.set()
        if frame.event == "token":
            shown.set()

    monkeypatch.setattr(events, "send", send_and_wait)
    frames = stream(north, {"question": WHY, **whose}, on_frame=on_frame)
    jobs[0].join()
    *early, last = texts(frames)
    assert (bool(early), "Mass" in str(frames), "Mass" in str(drafts)) == (is_shown,) * 3
    assert all("Mass cancels out of it.".startswith(text) for text in early)
    assert ("Mass cancels out of it." in last) == is_shown


@pytest.mark.parametrize("gone", [ApiKey, Question])
def test_a_stream_ends_when_its_key_is_revoked_or_its_question_erased(north, monkeypatch, gone):
    def end(*args):
        ApiKey.objects.update(
            is_active=False
        ) if gone is ApiKey else Question.objects.all().delete()

    answer = chat_tasks.answer_question.run
    monkeypatch.setattr(chat_tasks.answer_question, "delay", lambda *args: (answer(*args), end()))
    monkeypatch.setattr(streams, "_KEY_CHECK_SECONDS", -1)
    assert stream(north, {"question": "2x + 3 = 7", **FOR_STUDENT}) == []
