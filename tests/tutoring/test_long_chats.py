import html
import re
from datetime import timedelta
from uuid import uuid4

import pytest
from django.db.models import F
from django.utils import timezone

from tutoring.chat.models import Conversation, Event, Question
from tutoring.chat.views.frames import frames_after

VIEWS = [("student", "tutoring:conversation"), ("teacher", "feedback:conversation")]


def fill(conversation, count):
    """Messages "Note 0." and on, after any that it has."""
    questions = Question.objects.bulk_create(
        Question(
            conversation=conversation,
            client_id=uuid4(),
            text=f"Note {number}.",
            state="settled",
            remark={"text": "Noted."},
            lease_until=timezone.now(),
        )
        for number in range(count)
    )
    for number, question in enumerate(questions):
        question.created_at = questions[0].created_at + timedelta(microseconds=number)
    Question.objects.bulk_update(questions, ["created_at"])
    Event.objects.bulk_create(
        Event(conversation=conversation, question=question, seq=seq, kind="asked")
        for seq, question in enumerate(questions, conversation.last_seq + 1)
    )
    Conversation.objects.filter(pk=conversation.pk).update(last_seq=F("last_seq") + count)
    return questions


@pytest.fixture
def notes(north):
    with north.scope():
        return fill(north.student.conversation, 100)


def numbers(page):
    return [int(each) for each in re.findall(r"Note (\d+)\.</h2>", page)]


def with_gaps_filled(person, page):
    while gap := re.search(r'<p class="gap">.*?hx-get="([^"]+)".*?</p>', page):
        more = person.client.get(html.unescape(gap[1])).text
        assert 0 < len(numbers(more)) <= 30
        page = page.replace(gap[0], more)
    return page


@pytest.mark.parametrize(("who", "view"), VIEWS)
@pytest.mark.parametrize(
    ("at", "earlier"), [(None, []), (80, []), (5, range(5, 35)), (60, range(60, 70))]
)
def test_a_page_has_the_latest_and_what_a_link_names_and_can_fetch_the_rest(
    north, notes, who, view, at, earlier
):
    person = getattr(north, who)
    query = {"at": "nonsense" if at is None else notes[at].pk}
    page = person.client.get(north.url(view, notes[0].conversation_id), query).text
    assert numbers(page) == [*earlier, *range(70, 100)]
    assert numbers(with_gaps_filled(person, page)) == list(range(100))


def test_earlier_messages_hide_from_a_teacher_what_the_page_would(north, notes):
    with north.scope():
        Question.objects.filter(pk=notes[3].pk).update(is_private=True)
    address = north.url("feedback:conversation", notes[0].conversation_id)
    page = north.teacher.client.get(address, {"at": notes[3].pk}).text
    assert set(range(100)) - set(numbers(with_gaps_filled(north.teacher, page))) == {3}
    assert not numbers(north.teacher.client.get(address, {"before": "nonsense"}).text)


def test_the_problem_in_hand_stays_pinned_however_long_ago_it_was_asked(north):
    north.student.ask("Solve 17x = 51")
    with north.scope():
        fill(north.student.conversation, 40)
    assert "17x = 51" in north.student.page().partition('id="in-hand"')[2]


def test_the_api_and_the_sockets_replay_are_bounded(north):
    with north.scope():
        fill(north.student.conversation, 500)
        conversation = north.student.conversation
        ((_, frame),) = frames_after(0, conversation)
        assert 'data-event="reload"' in frame
        assert len(frames_after(490, conversation)) == 10
    listed = north.call("get", f"conversations/{conversation.pk}/messages?limit=500").json()
    assert (len(listed["results"]), bool(listed["next"])) == (200, True)
