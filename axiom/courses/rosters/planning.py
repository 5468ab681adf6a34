"""What a roster would change. People are looked for in this school, and in no other."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum

from axiom.accounts.access import members
from axiom.accounts.models import Member
from axiom.courses.access import open_invitations
from axiom.courses.models import Course, Enrolment, Invitation
from axiom.courses.rosters.cells import BadRow
from axiom.courses.rosters.reading import Person

_ACCENTS_AND_STOPS = re.compile(r"[\u0300-\u036f\u2018\u2019'.]")
_NO_ADDRESS = "They keep their managed account, and can add the address to it themselves."


class Action(Enum):
    SKIP = "Left out"
    CREATE = "New accounts, managed by the school"
    INVITE = "Invitations"
    ENROL = "Added to the course"
    NOTHING = "No change"


@dataclass(frozen=True)
class Change:
    person: Person
    action: Action
    member: Member | None = None
    why: str = ""


def plan(people: Iterable[Person], course: Course | None, by: Member) -> list[Change]:
    planner = _Planner(course, by)
    return [planner.change_for(person) for person in people]


def _normalise_name(name: str) -> str:
    """The same for “Zoë O'Neil” and “ZOE ONEIL”."""
    plain = _ACCENTS_AND_STOPS.sub("", unicodedata.normalize("NFKD", name.casefold()))
    return " ".join(plain.replace("-", " ").split())


def _sorted_name(name: str) -> str:
    return " ".join(sorted(_normalise_name(name).split()))


class _Planner:
    def __init__(self, course: Course | None, by: Member) -> None:
        self.course, self.by = course, by
        self.known: dict[tuple[str, str], set[Member]] = defaultdict(set)
        everyone = {member.pk: member for member in members()}
        for member in everyone.values():
            self.known["ID", member.roster_id].add(member)
            self.known["e-mail", member.user.email.lower()].add(member)
            self.known["username", member.user.username.lower()].add(member)
            self.known["name", _normalise_name(member.user.get_full_name())].add(member)
            self.known["names", _sorted_name(member.user.get_full_name())].add(member)
        # Someone may accept an invitation with an account that has another address.
        for email, pk in Invitation.objects.exclude(member=None).values_list("email", "member"):
            self.known["e-mail", email].add(everyone[pk])
        enrolments = Enrolment.objects.filter(course=course) if course else Enrolment.objects.none()
        self.enrolled = set(enrolments.values_list("member", flat=True))
        invitations = open_invitations().filter(course=course)
        self.invited = {each.email for each in invitations}
        self.invited_as = {_normalise_name(f"{i.first_name} {i.last_name}"): i for i in invitations}
        self.rows: dict[tuple[str, object], str] = {}

    def change_for(self, person: Person) -> Change:
        try:
            if person.fault:
                raise BadRow(person.fault)
            self._require_unique(person, "ID", person.roster_id)
            self._require_unique(person, "e-mail address", person.email)
            if not (person.roster_id or person.email):
                self._require_unique(person, "name", _normalise_name(person.name))
            if member := self._find(person):
                self._require_unique(person, "account", member)
                note = _NO_ADDRESS if person.email and member.has_school_password else ""
                return Change(person, self._for_member(person, member), member, note)
            return Change(person, self._for_newcomer(person))
        except BadRow as error:
            return Change(person, Action.SKIP, why=str(error))

    def _require_unique(self, person: Person, what: str, value: object) -> None:
        """Raise `BadRow` if an earlier row of the file has the same value."""
        if value and (first := self.rows.setdefault((what, value), person.where)) != person.where:
            raise BadRow(f"It has the same {what} as {first}. Two people need different IDs.")

    def _members_with(self, what: str, value: str) -> set[Member]:
        return self.known.get((what, value), set()) if value else set()

    def _find(self, person: Person) -> Member | None:
        namesakes = self._members_with("name", _normalise_name(person.name))
        lookalikes = self._members_with("names", _sorted_name(person.name))
        by_id = self._members_with("ID", person.roster_id)
        # Two teachers may each number their class from 1, and anyone may choose any username.
        found = self._members_with("e-mail", person.email) | (by_id & namesakes)
        found |= self._members_with("username", person.username) & lookalikes
        if len(found) > 1:
            raise BadRow(f"It could be {' or '.join(sorted(m.name_and_login for m in found))}.")
        if found:
            return found.pop()
        if person.email in self.invited:
            return None
        if person.email:
            # The address may be new for a student whose account was made without one.
            return self._match_by_name(person, {m for m in lookalikes if m.has_school_password})
        if by_id:
            raise BadRow(f"Its ID belongs to {min(by_id, key=str)}. Correct the ID or the name.")
        return self._match_by_name(person, lookalikes)

    def _match_by_name(self, person: Person, lookalikes: set[Member]) -> Member | None:
        """Match a row by name alone, which is trusted only within the course and in the same order.

        A looser match raises `BadRow`, so that the teacher says who is meant.
        """
        possible = {m for m in lookalikes if m.roster_id in ("", person.roster_id or m.roster_id)}
        here = {member for member in possible if not self.course or member.pk in self.enrolled}
        if len(same := here & self._members_with("name", _normalise_name(person.name))) == 1:
            return same.pop()
        same_id = possible & self._members_with("ID", person.roster_id)
        if ambiguous := (same or same_id) if person.roster_id else (here or possible):
            logins = " and ".join(sorted(member.name_and_login for member in ambiguous))
            raise BadRow(
                f"The school already has {logins}. Put that login in a “username” column, "
                "or give this row an ID if it is someone else."
            )
        return None

    def _for_member(self, person: Person, member: Member) -> Action:
        if not member.is_active:
            raise BadRow(f"{member} has been deactivated. An admin can restore them.")
        if member.is_staff != (person.role != Member.Role.STUDENT):
            raise BadRow(f"{member} has the role {member.role} here. A roster changes no role.")
        return Action.ENROL if self.course and member.pk not in self.enrolled else Action.NOTHING

    def _for_newcomer(self, person: Person) -> Action:
        if person.email in self.invited:
            return Action.NOTHING
        invitation = None if person.email else self.invited_as.get(_normalise_name(person.name))
        if invitation and person.roster_id in ("", invitation.roster_id):
            raise BadRow(
                f"Someone of that name is invited as {invitation.email}. Withdraw that invitation, "
                "or give this row another ID if it is someone else."
            )
        if person.role != Member.Role.STUDENT and not self.by.is_admin:
            raise BadRow("Only an admin can bring a new teacher into the school.")
        if person.role != Member.Role.STUDENT and not person.email:
            raise BadRow("A teacher needs an e-mail address.")
        return Action.INVITE if person.email else Action.CREATE
