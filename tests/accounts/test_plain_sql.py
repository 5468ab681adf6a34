from uuid import uuid4

import pytest
from django.db import IntegrityError, transaction

from axiom.accounts import plain_sql
from axiom.accounts.scope import OutOfScope
from axiom.courses.models import Course
from tests.accounts.test_scope import SCHOOL_OWNED
from tutoring.chat.models import Conversation, Event, Question


def stored(row):
    values = (getattr(row, field.attname) for field in row._meta.concrete_fields)
    return repr([bytes(each) if isinstance(each, memoryview) else each for each in values])


def test_rows_are_read_as_the_orm_reads_them(north):
    north.teacher.set_work({"5x = 10": "x = 2"})
    for text in ("5x = 10", "hint", "x = 2"):
        north.student.ask(text)
    with north.scope():
        for model in SCHOOL_OWNED:
            plain = plain_sql.select(model, "1 = 1", order="id")
            assert list(map(stored, plain)) == list(map(stored, model.objects.order_by("pk")))
        (question,) = plain_sql.select(
            Question, "t.text = %s", "hint", related=("conversation", "course")
        )
        assert stored(question.conversation.course) == stored(Course.objects.get(slug="maths"))


def test_another_schools_rows_are_out_of_reach(north, south):
    north.student.ask("1 + 1")
    south.student.ask("2 + 2")
    with north.scope():
        theirs = Question.objects.select_related("conversation").get()
    with south.scope():
        named = ("id = %s OR id IN %s", theirs.pk, {theirs.pk})
        assert plain_sql.select(Question, *named) == []
        assert plain_sql.values_list(Question, ["text"], "1 = 0 OR 1 = 1") == [["2 + 2"]]
        assert not plain_sql.exists(Question, *named)
        assert plain_sql.update(Question, {"text": "changed"}, *named) == 0
        with pytest.raises(OutOfScope):
            plain_sql.update(Conversation, {"in_hand": theirs}, "1 = 1")
        with pytest.raises(OutOfScope):
            plain_sql.insert(Event(conversation=theirs.conversation, question=theirs, seq=99))
    with north.scope():
        assert plain_sql.exists(Question, *named)
    with pytest.raises(OutOfScope):
        plain_sql.select(Question, *named)


def test_values_stay_values(north):
    north.student.ask("1 + 1")
    text = "50%s' OR '1' = '1"
    with north.scope():
        assert not plain_sql.exists(Question, "text = %s OR id IN %s", text, [])
        assert plain_sql.update(Question, {"text": text}, "id <> %s", uuid4()) == 1
        assert Question.objects.get().text == text


def test_a_conflict_is_ignored_only_on_request(north):
    north.student.ask("1 + 1")
    with north.scope():
        first, count = Event.objects.first(), Event.objects.count()
        plain_sql.insert(first, ignore_conflicts=True)
        with pytest.raises(IntegrityError), transaction.atomic():
            plain_sql.insert(first)
        assert Event.objects.count() == count
