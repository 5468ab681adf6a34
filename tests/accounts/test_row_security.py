import pytest
from django.db import ProgrammingError, connection, transaction

from axiom.accounts.row_security import check_role
from axiom.courses.models import Course
from tests.accounts.test_scope import SCHOOL_OWNED

pytestmark = pytest.mark.servers


def rows(sql, *params):
    with connection.cursor() as cursor:
        cursor.execute(sql, params)
        return cursor.fetchall()


@pytest.mark.parametrize("model", SCHOOL_OWNED)
def test_every_school_owned_table_is_protected(model, db):
    """If this fails for a new model, add `ProtectRows` to a migration."""
    table = model._meta.db_table
    forced = "SELECT relrowsecurity AND relforcerowsecurity FROM pg_class WHERE relname = %s"
    policies = rows("SELECT policyname FROM pg_policies WHERE tablename = %s", table)
    assert rows(forced, table) == [(True,)]
    assert {name for (name,) in policies} == {"own_school", *["lookup"] * bool(model.lookup_field)}


def test_the_role_cannot_bypass_it(db):
    assert check_role(databases=["default"]) == []


@pytest.mark.django_db(transaction=True)
def test_raw_sql_sees_only_the_school_in_scope(north, south):
    query = "SELECT school_id FROM courses_course"
    assert rows(query) == []
    with north.scope():
        assert rows(query) == [(north.school.pk,)]


@pytest.mark.django_db(transaction=True)
def test_neither_a_scope_nor_a_lookup_outlasts_its_block_inside_a_transaction(north, south):
    query = "SELECT school_id FROM courses_course"
    with transaction.atomic():
        with north.scope():
            rows(query)
        assert Course.objects.in_any_school(south.course.join_code) == [south.course]
        assert rows(query) == []


@pytest.mark.django_db(transaction=True)
def test_raw_sql_cannot_move_a_row_to_another_school(north, south):
    with north.scope(), pytest.raises(ProgrammingError, match="row-level security"):
        rows("UPDATE courses_course SET school_id = %s, slug = 'moved'", south.school.pk)
