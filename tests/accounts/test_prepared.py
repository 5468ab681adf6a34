import pytest
from django.db import connection, transaction
from django.db.models import Exists, OuterRef
from django.test.utils import CaptureQueriesContext

from axiom.accounts.models import Member
from axiom.accounts.prepared import Arg, Rows, Values
from axiom.accounts.scope import OutOfScope
from tests.accounts.test_scope import SCHOOL_OWNED
from tutoring.chat.models import Conversation, Question


def stored(row):
    values = (getattr(row, field.attname) for field in row._meta.concrete_fields)
    return repr([bytes(each) if isinstance(each, memoryview) else each for each in values])


def test_rows_are_read_as_the_orm_reads_them(north):
    north.teacher.set_work({"5x = 10": "x = 2"})
    for text in ("5x = 10", "hint", "x = 2"):
        north.student.ask(text)
    with north.scope():
        for model in SCHOOL_OWNED:
            rows = model.objects.order_by("-pk")
            assert list(map(stored, Rows(rows)())) == list(map(stored, rows))


def test_related_rows_come_in_the_same_query(north, django_assert_num_queries):
    north.student.ask("1 + 1")
    conversations = Rows(
        Conversation.objects.all(), related=["in_hand", "problem_set", "problem_set__course"]
    )
    with north.scope():
        question = Question.objects.get()
        with django_assert_num_queries(1):
            (found,) = conversations()
            assert stored(found.in_hand) == stored(question)
            assert found.problem_set is None


def test_a_query_follows_the_scope_and_not_its_first_caller(north, south):
    north.student.ask("1 + 1")
    south.student.ask("2 + 2")
    in_hand = Exists(Conversation.objects.filter(in_hand=OuterRef("pk")))
    texts = Values(Question.objects.filter(in_hand), "text")
    named = Rows(Question.objects.filter(pk=Arg("pk")))
    with north.scope():
        theirs = Question.objects.get()
        assert texts() == [["1 + 1"]]
        assert named.first(pk=theirs.pk) == theirs
    with south.scope():
        assert texts() == [["2 + 2"]]
        assert named.first(pk=theirs.pk) is None
    with pytest.raises(OutOfScope):
        texts()


def test_arguments_stay_values(north):
    north.student.ask("1 + 1")
    north.student.ask("2 + 2")
    among = Values(Question.objects.filter(text__in=Arg("texts")).order_by("text"), "text")
    with north.scope():
        assert among(texts=["2 + 2", "1 + 1"]) == [["1 + 1"], ["2 + 2"]]
        assert among(texts={"2 + 2", "50%s' OR '1' = '1"}) == [["2 + 2"]]
        assert among(texts=[]) == []


def test_a_lock_is_asked_for_where_the_database_has_them(north):
    locked = Values(Member.objects.select_for_update(no_key=True), "id")
    with north.scope(), transaction.atomic(), CaptureQueriesContext(connection) as queries:
        assert locked()
    assert ("FOR NO KEY UPDATE" in queries[0]["sql"]) == (connection.vendor == "postgresql")
