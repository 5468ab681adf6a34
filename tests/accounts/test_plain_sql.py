from uuid import uuid4

import pytest
from django.db import IntegrityError, transaction

from axiom.accounts import plain_sql
from axiom.accounts.scope import OutOfScope
from tutoring.chat.models import Conversation, Event, Question


def test_another_schools_rows_are_out_of_reach(north, south):
    north.student.ask("1 + 1")
    south.student.ask("2 + 2")
    with north.scope():
        theirs = Question.objects.select_related("conversation").get()
    with south.scope():
        named = ("id = %s OR id = %s", theirs.pk, theirs.pk)
        assert plain_sql.update(Question, {"text": "changed"}, *named) == 0
        with pytest.raises(OutOfScope):
            plain_sql.update(Conversation, {"in_hand": theirs}, "1 = 1")
        with pytest.raises(OutOfScope):
            plain_sql.insert(Event(conversation=theirs.conversation, question=theirs, seq=99))
    with north.scope():
        assert Question.objects.get().text == "1 + 1"
    with pytest.raises(OutOfScope):
        plain_sql.update(Question, {"text": "changed"}, *named)


def test_values_stay_values(north):
    north.student.ask("1 + 1")
    text = "50%s' OR '1' = '1"
    with north.scope():
        assert plain_sql.update(Question, {"text": ""}, "text = %s", text) == 0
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
