"""Where a person is named or quoted in text, with no link for a cascade to follow."""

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

_ACCEPTED = "Accepted an invitation"  # its subject starts with the address that was invited
_SAFETY_SETTINGS = "Changed the safety settings"  # its subject lists names, without logins
_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")


def stand_in(member: Member) -> str:
    """It keeps one person's actions together in the audit log, and leads to nobody."""
    return f"Erased member {member.pk}"


def audited_actions(member: Member) -> Iterator[dict[str, Any]]:
    """Without who else an entry names."""
    named = _naming(member)
    for entry in _holding_login(member).reverse():
        if (by_you := bool(named.fullmatch(entry.actor))) or named.match(entry.subject):
            yield {"created_at": entry.created_at, "action": entry.action, "by_you": by_you}


def remove_name(member: Member) -> None:
    """From the audit log, invitations and webhook notices, under every name that they have had."""
    named, names, addresses = _naming(member), {str(member)}, _addresses(member)
    for entry in _holding_login(member):
        actor, subject = named.fullmatch(entry.actor), named.match(entry.subject)
        names |= {found["name"] or member.user.username for found in (actor, subject) if found}
        if actor:
            entry.actor = stand_in(member)
            if entry.action == _ACCEPTED:
                addresses.add(entry.subject.partition(" ")[0])
        if subject:
            entry.subject = stand_in(member) + entry.subject[subject.end() :]
        entry.save(update_fields=["actor", "subject"])
    for address in addresses:
        Invitation.objects.filter(member=None, email__iexact=address).delete()
        for entry in AuditEntry.objects.filter(subject__istartswith=f"{address} "):
            entry.subject = stand_in(member) + entry.subject[len(address) :]
            entry.save(update_fields=["subject"])
    listed = re.compile(rf"(?:(?<=go to )|(?<=, ))(?:{'|'.join(map(re.escape, names))})(?=[,;])")
    for entry in AuditEntry.objects.filter(action=_SAFETY_SETTINGS):
        entry.subject = listed.sub(stand_in(member), entry.subject)
        entry.save(update_fields=["subject"])
    student = json.dumps({"student": member.user.username}).strip("{}")
    # SQLite's `contains` ignores case, and logins do not.
    notices = Notice.objects.filter(body__contains=student).values_list("pk", "body")
    Notice.objects.filter(pk__in=[pk for pk, body in notices if student in body]).delete()


def remove_receipts(member: Member, entries: Collection[UUID]) -> None:
    """The stored responses to API calls that were made for them, or that show what is theirs."""
    if not (oldest := Receipt.objects.order_by("created_at").first()):
        return
    questions = Question.objects.filter(conversation__member=member)
    ids = chain(entries, *questions.values_list("pk", "concerns__card"))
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


def _naming(member: Member) -> re.Pattern[str]:
    """`name_and_login` under any name, at the start of a text. A bare login could be any word."""
    login = re.escape(member.user.username)
    return re.compile(rf"(?P<name>.+?) \({login}\)|{login}(?=$| (?:to|from|in|as) )", re.DOTALL)


def _holding_login(member: Member) -> QuerySet[AuditEntry]:
    login = member.user.username
    return AuditEntry.objects.filter(Q(actor__contains=login) | Q(subject__contains=login))


def _addresses(member: Member) -> set[str]:
    confirmed = EmailAddress.objects.filter(user=member.user, verified=True)
    invited = Invitation.objects.filter(member=member)
    others = (address for rows in (confirmed, invited) for (address,) in rows.values_list("email"))
    return {member.user.email, *others} - {""}
