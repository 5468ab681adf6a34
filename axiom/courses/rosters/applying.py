from django.db import transaction

from axiom.accounts import audit, managed
from axiom.accounts.managed import Slip
from axiom.accounts.models import Member, User
from axiom.accounts.services import lock_school
from axiom.courses import invitations
from axiom.courses.access import managed_students_of
from axiom.courses.models import Course, Enrolment, Invitation
from axiom.courses.rosters.planning import Action, Change, plan
from axiom.courses.rosters.reading import Person


@transaction.atomic
def apply(
    people: list[Person], course: Course | None, by: Member, seed: str
) -> tuple[list[Change], list[Slip]]:
    """The plan is made again under a lock, so that two imports at once cannot both add someone.

    The slips include those of an earlier import with this seed, whose page a double click loses.
    """
    lock_school()
    changes = plan(people, course, by)
    newcomers = [_student(each.person) for each in changes if each.action is Action.CREATE]
    slips = managed.slips_from(seed, managed_students_of(by))
    slips += managed.create_students(newcomers, by, seed)
    if course:
        known = [each.member for each in changes if each.member and each.action is Action.ENROL]
        # Any teacher can type any name, so a roster confirms only those who are theirs already.
        theirs = {*newcomers, *managed_students_of(by)}
        _enrol([*newcomers, *known], theirs, course, by)
    invited = [_invitation(each.person) for each in changes if each.action is Action.INVITE]
    invitations.invite(invited, course, by)
    return changes, slips


def _enrol(members: list[Member], theirs: set[Member], course: Course, by: Member) -> None:
    for role in Enrolment.Role:
        group = [member for member in members if member.is_staff == (role == role.TEACHER)]
        Enrolment.objects.bulk_create(
            (
                Enrolment(
                    course=course,
                    member=member,
                    role=role,
                    is_confirmed=member in theirs or not member.is_managed,
                )
                for member in group
            ),
            ignore_conflicts=True,  # someone may be using the join code at this moment
        )
        audit.record_each(by, f"Added a {role}", (f"{m.name_and_login} to {course}" for m in group))


def _student(person: Person) -> Member:
    user = User(first_name=person.first_name, last_name=person.last_name)
    return Member(user=user, roster_id=person.roster_id)


def _invitation(person: Person) -> Invitation:
    return Invitation(
        email=person.email,
        role=person.role,
        first_name=person.first_name,
        last_name=person.last_name,
        roster_id=person.roster_id,
    )
