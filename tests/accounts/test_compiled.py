import pytest

from axiom.accounts.compiled import compiled, prefetch
from axiom.accounts.models import Member
from axiom.accounts.scope import OutOfScope
from axiom.courses.models import Enrolment
from tutoring.chat.models import Conversation


def members(role, ids):
    chosen = Member.objects.filter(role=role, pk__in=ids, is_active=True)
    return chosen.select_related("user").order_by("pk")


def test_it_gives_the_rows_that_django_would_in_whichever_school_is_in_scope(north, south):
    quickly = compiled(members)
    people = [getattr(cast, name) for cast in (north, south) for name in ("student", "teacher")]
    ids = [person.member.pk for person in people]
    for cast in (north, south, north):
        with cast.scope():
            for role in ("student", "teacher", "'; --"):
                for some in ([], ids[:1], ids[2:3], ids[:1] * 2, ids, ids * 3):
                    assert quickly(role, some) == list(members(role, some))
            assert [each.user for each in quickly("student", ids)] == [cast.student.user]
    with pytest.raises(OutOfScope):
        quickly("student", ids)


def test_each_call_reads_afresh(north):
    titles = compiled(lambda pk: Conversation.objects.filter(pk=pk).values_list("title", flat=True))
    mine, theirs = north.student.conversation.pk, north.classmate.conversation.pk
    with north.scope():
        assert titles(mine) == [""]
        Conversation.objects.filter(pk=mine).update(title="New")
        assert (titles(mine), titles(theirs)) == (["New"], [""])


def test_prefetch_gives_each_owner_its_own_rows(north, django_assert_num_queries):
    enrolments = compiled(lambda ids: Enrolment.objects.filter(member__in=ids))
    owners = [north.admin.member, north.teacher.member, north.student.member]
    with north.scope(), django_assert_num_queries(1):
        prefetch(owners, "enrolments", enrolments)
        roles = [[row.role for row in owner.enrolments.all()] for owner in owners]
        assert owners[1].enrolments.all()[0].member is owners[1]
    assert roles == [[], ["teacher"], ["student"]]
