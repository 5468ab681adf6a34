import pytest
from django.apps import apps
from django.contrib.auth.models import Group
from django.db import connection

from axiom.accounts.models import Member, School, User
from axiom.accounts.scope import OutOfScope, school_scope
from axiom.accounts.tenancy import SchoolOwned
from axiom.courses.models import Course, Enrolment
from axiom.privacy.models import Purge

OUR_APPS = ["accounts", "courses", "knowledge", "tutoring", "feedback", "privacy"]
SCHOOL_OWNED = [model for model in apps.get_models() if issubclass(model, SchoolOwned)]


def test_every_model_of_ours_belongs_to_a_school_but_these():
    ours = {model for app in OUR_APPS for model in apps.get_app_config(app).get_models()}
    assert ours - set(SCHOOL_OWNED) == {School, User, Purge}


@pytest.mark.parametrize("model", SCHOOL_OWNED)
def test_a_query_outside_any_scope_raises(model, db):
    for manager in (model.objects, model._base_manager):
        with pytest.raises(OutOfScope):
            manager.count()


@pytest.mark.parametrize("model", [School, User, Group])
def test_no_join_leads_from_a_shared_model_into_a_school(model):
    targets = {field.related_model for field in model._meta.get_fields() if field.is_relation}
    assert not targets & set(SCHOOL_OWNED)


@pytest.mark.parametrize("not_a_school", [None, "", "1"])
def test_a_scope_needs_a_school(not_a_school):
    with pytest.raises(OutOfScope), school_scope(not_a_school):
        pass


def test_a_scope_sees_and_changes_only_its_own_rows(north, south):
    with north.scope():
        assert list(Course.objects.all()) == [north.course]
        assert Course.objects.update(name="Renamed") == 1
    with south.scope():
        assert Course.objects.get().name == "Maths"


def test_writing_outside_any_scope_raises(north):
    for write in (
        lambda: Course.objects.create(school=north.school, name="New", slug="new"),
        lambda: Course.objects.bulk_create([Course(school=north.school, name="New")]),
        north.course.save,
        north.course.delete,
    ):
        with pytest.raises(OutOfScope):
            write()


def test_a_row_cannot_be_tied_to_another_school(north, south):
    stranger = south.student.member
    with north.scope():
        for write in (
            lambda: Course.objects.create(school=south.school, name="New", slug="new"),
            lambda: Course.objects.update(school=south.school),
            lambda: Enrolment.objects.create(course=north.course, member=stranger),
            lambda: Enrolment.objects.create(course=north.course, member_id=stranger.pk),
            lambda: Enrolment.objects.bulk_create(
                [Enrolment(course=north.course, member=stranger)]
            ),
            lambda: Enrolment.objects.update(member=stranger),
            south.course.save,
        ):
            with pytest.raises(OutOfScope):
                write()


@pytest.mark.django_db(transaction=True)
def test_only_what_leads_into_a_school_can_be_looked_up_outside_one(north):
    assert Member.objects.in_any_school(north.student.user.pk) == [north.student.member]
    with pytest.raises(OutOfScope):
        Enrolment.objects.in_any_school(north.student.member.pk)
    assert not connection.in_atomic_block
