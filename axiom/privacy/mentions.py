"""Finds and removes a person's name in free text, where no foreign key leads to them."""

import json
import re
from collections.abc import Collection, Iterator
from itertools import chain
from typing import Any
from uuid import UUID, uuid5

from allauth.account.models import EmailAddress
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db.models import Q, QuerySet

from axiom.accounts.models import AuditEntry, Member
from axiom.api.models import Notice, Receipt
from axiom.courses.models import Invitation
from axiom.privacy.rows import in_pages
from tutoring.chat.models import Question
from tutoring.practice.models import Task

_ACCEPTED = "Accepted an invitation"  # its subject starts with the address that was invited
_SAFETY_SETTINGS = "Changed the safety settings"  # its subject lists names, without logins
_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")


def pseudonym(member: Member) -> str:
    """A name that keeps an erased person's audit entries together without identifying them."""
    return f"Erased member {member.pk}"


def audited_actions(member: Member) -> Iterator[dict[str, Any]]:
    """The audit entries by or about the member, without the names of other people."""
    named = _name_pattern(member)
    for entry in _entries_with_login(member).reverse():
        if (by_you := bool(named.fullmatch(entry.actor))) or named.match(entry.subject):
            yield {"created_at": entry.created_at, "action": entry.action, "by_you": by_you}


def remove_name(member: Member) -> None:
    """Remove each name that the member has had from the audit log, invitations and notices."""
    named, names, addresses = _name_pattern(member), {str(member)}, _addresses(member)
    for entry in _entries_with_login(member):
        actor, subject = named.fullmatch(entry.actor), named.match(entry.subject)
        names |= {found["name"] or member.user.username for found in (actor, subject) if found}
        if actor:
            entry.actor = pseudonym(member)
            if entry.action == _ACCEPTED:
                addresses.add(entry.subject.partition(" ")[0])
        if subject:
            entry.subject = pseudonym(member) + entry.subject[subject.end() :]
        entry.save(update_fields=["actor", "subject"])
    for address in addresses:
        Invitation.objects.filter(member=None, email__iexact=address).delete()
        for entry in AuditEntry.objects.filter(subject__istartswith=f"{address} "):
            entry.subject = pseudonym(member) + entry.subject[len(address) :]
            entry.save(update_fields=["subject"])
    listed = re.compile(rf"(?:(?<=go to )|(?<=, ))(?:{'|'.join(map(re.escape, names))})(?=[,;])")
    for entry in AuditEntry.objects.filter(action=_SAFETY_SETTINGS):
        entry.subject = listed.sub(pseudonym(member), entry.subject)
        entry.save(update_fields=["subject"])
    student = json.dumps({"student": member.user.username}).strip("{}")
    # SQLite's `contains` ignores case, and logins do not.
    notices = Notice.objects.filter(body__contains=student).values_list("pk", "body")
    Notice.objects.filter(pk__in=[pk for pk, body in notices if student in body]).delete()


def remove_receipts(member: Member, entries: Collection[UUID]) -> None:
    """Delete stored API responses that were made for the member, or that show their data."""
    if not (oldest := Receipt.objects.order_by("created_at").first()):
        return
    questions = Question.objects.filter(conversation__member=member)
    practice = Task.objects.filter(round__member=member).values_list("pk", flat=True)
    ids = chain(entries, practice, *questions.values_list("pk", "concerns__card"))
    theirs = set(map(str, ids))
    logins = {json.dumps(member.user.username, ensure_ascii=each) for each in (True, False)}
    recent = questions.filter(created_at__gte=oldest.created_at)
    asked = dict(recent.values_list("client_id", "text"))
    for row in in_pages(Receipt.objects.all(), ["id", "body"]):
        if (
            any(each in row["body"] for each in logins)
            or theirs.intersection(_UUID.findall(row["body"]))
            # A response of `solve` names nobody, but its call's id went into the question's.
            or any(uuid5(row["id"], text) in asked for text in asked.values())
        ):
            Receipt.objects.filter(pk=row["id"]).delete()


def end_sessions(user_ids: Collection[int]) -> None:
    wanted, store = set(map(str, user_ids)), SessionStore()
    for row in in_pages(Session.objects.all(), ["session_key", "session_data"]):
        if store.decode(row["session_data"]).get(SESSION_KEY) in wanted:
            Session.objects.filter(pk=row["session_key"]).delete()


def _name_pattern(member: Member) -> re.Pattern[str]:
    """Matches the member's `name_and_login`, with any name, at the start of a text.

    A login alone could be an ordinary word, so it counts only where an audit entry would put one.
    """
    login = re.escape(member.user.username)
    return re.compile(rf"(?P<name>.+?) \({login}\)|{login}(?=$| (?:to|from|in|as) )", re.DOTALL)


def _entries_with_login(member: Member) -> QuerySet[AuditEntry]:
    login = member.user.username
    return AuditEntry.objects.filter(Q(actor__contains=login) | Q(subject__contains=login))


def _addresses(member: Member) -> set[str]:
    confirmed = EmailAddress.objects.filter(user=member.user, verified=True)
    invited = Invitation.objects.filter(member=member)
    others = (address for rows in (confirmed, invited) for (address,) in rows.values_list("email"))
    return {member.user.email, *others} - {""}
