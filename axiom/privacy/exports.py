"""What a member, or a whole school, can take away. Read it with the school in scope."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path, PurePath
from typing import Any

from allauth.account.models import EmailAddress
from django.apps import apps
from django.db.models import BinaryField, QuerySet
from django.template.loader import render_to_string
from django.utils.text import slugify

from axiom.accounts.models import Member, School
from axiom.accounts.scope import current_school_id
from axiom.accounts.tenancy import SchoolOwned
from axiom.privacy import inventory, mentions
from axiom.privacy.archives import Entry
from axiom.privacy.rows import in_pages, json_line
from feedback.access import photos_by
from feedback.models import Photo
from knowledge.bank.models import Picture
from knowledge.documents.models import Document, Original
from knowledge.documents.reading.extracting import suffix_of
from tutoring.chat.models import Conversation, Question, Spans, Trace
from tutoring.chat.progress.turns import Turn, turns

_GUIDE = Path(__file__).with_name("export_guide.txt")
_ACCOUNT = ("username", "first_name", "last_name", "email", "date_joined", "last_login")
_TURNS = 100


def of_member(member: Member, *, with_alerts: bool = False) -> Iterator[Entry]:
    """The member's data as they would see it, so that an admin can pass it on unedited."""
    yield "README.txt", [_GUIDE.read_bytes()]
    yield "account.json", [json_line(_account(member))]
    yield "conversations.txt", (_readable(turn).encode() for turn in _turns(member, with_alerts))
    yield "messages.jsonl", (json_line(_message(turn)) for turn in _turns(member, with_alerts))
    yield "traces.jsonl", map(json_line, _traces(member, with_alerts))
    yield "audit_log.jsonl", map(json_line, mentions.audited_actions(member))
    for folder, links in (("records", inventory.OWN), ("work_as_staff", inventory.STAFF_WORK)):
        for link in links:
            if link.fields and (rows := _shown(link.rows_of(member), with_alerts)).exists():
                lines = map(json_line, in_pages(rows, ["created_at", *link.fields.split()]))
                yield f"{folder}/{link.file_name}.jsonl", lines
    yield from _files(Document.objects.filter(private_to=member))
    yield from _photos(photos_by(member))


def of_school(*, with_alerts: bool = False) -> Iterator[Entry]:
    yield "README.txt", [_GUIDE.read_bytes()]
    yield "school.json", map(json_line, School.objects.filter(pk=current_school_id()).values())
    accounts = in_pages(Member.objects.all(), ["user_id", *(f"user__{f}" for f in _ACCOUNT)])
    named = ({key.removeprefix("user__"): value for key, value in row.items()} for row in accounts)
    yield "accounts.jsonl", map(json_line, named)
    for model in apps.get_models():
        if issubclass(model, SchoolOwned) and model is not Original:
            secrets = inventory.SECRETS.get(model._meta.label, ())
            fields = [
                field.attname
                for field in model._meta.concrete_fields
                if field.name not in secrets and not isinstance(field, BinaryField)
            ]
            lines = map(json_line, in_pages(_shown(model.objects.all(), with_alerts), fields))
            yield f"tables/{model._meta.label_lower}.jsonl", lines
    yield from _files(Document.objects.all())
    yield from _photos(Photo.objects.all())
    for row in in_pages(Picture.objects.all(), ["course", "name", "content"]):
        yield f"pictures/{row['course']}/{row['name']}.webp", [bytes(row["content"])]


def _shown(rows: QuerySet[Any], with_alerts: bool) -> QuerySet[Any]:
    of_an_alert = inventory.OF_AN_ALERT.get(rows.model._meta.label)
    return rows.exclude(of_an_alert) if of_an_alert and not with_alerts else rows


def _account(member: Member) -> dict[str, Any]:
    addresses = EmailAddress.objects.filter(user=member.user).values("email", "verified")
    account = {name: getattr(member.user, name) for name in _ACCOUNT}
    return account | {"school": member.school.name, "addresses": list(addresses)}


def _turns(member: Member, with_alerts: bool) -> Iterator[Turn]:
    conversations = Conversation.objects.filter(member=member).select_related("course")
    for conversation in conversations.order_by("created_at"):
        ids = list(_shown(conversation.questions.all(), with_alerts).values_list("pk", flat=True))
        pages = (ids[start : start + _TURNS] for start in range(0, len(ids), _TURNS))
        yield from chain.from_iterable(
            turns(conversation, Question.objects.filter(pk__in=page)) for page in pages
        )


def _message(turn: Turn) -> dict[str, Any]:
    question = turn.question
    return {
        "id": question.pk,
        "created_at": question.created_at,
        "conversation": question.conversation_id,
        "about": question.about_id,
        "exercise": question.exercise_id,
        "text": question.text,
        "problem": question.problem,
        "move": question.move,
        "skills": question.skills,
        "accepts_reading": question.accepts_reading,
        "reply": turn.reply,
        "remark": turn.remark,
        "teacher_note": question.teacher_note,
        "teacher_reply": question.teacher_reply,
    }


def _readable(turn: Turn) -> str:
    answers = (turn.reply.parts or [turn.reply]) if turn.reply else []
    text = render_to_string("privacy/turn.txt", {"turn": turn, "answers": answers})
    return "\n".join(filter(str.strip, text.splitlines())) + "\n\n"


def _traces(member: Member, with_alerts: bool) -> Iterator[dict[str, Any]]:
    """The member's traces, without the notes and checks that could give an answer away."""
    shown = {"agent", "started", "seconds", "tokens", "models"}
    traces = Trace.objects.filter(question__conversation__member=member)
    for row in in_pages(_shown(traces, with_alerts), ["question", "body"]):
        spans = Spans.model_validate(row["body"]).spans
        yield {"question": row["question"], "spans": [s.model_dump(include=shown) for s in spans]}


def _files(documents: QuerySet[Document]) -> Iterator[Entry]:
    fields = ["document", "document__doc_id", "document__is_pdf", "content"]
    for row in in_pages(Original.objects.filter(document__in=documents), fields):
        pk, name, is_pdf, content = row.values()
        stem = slugify(PurePath(name).stem)[:60] or "document"
        yield f"files/{pk}/{stem}{suffix_of(bytes(content), is_pdf)}", [bytes(content)]


def _photos(photos: QuerySet[Photo]) -> Iterator[Entry]:
    for row in in_pages(photos, ["id", "content"]):
        yield f"photos/{row['id']}.jpg", [bytes(row["content"])]
