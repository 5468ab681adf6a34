"""The one check that all of a student's text passes, before anything can refuse it.

Pages reach it through the safety middleware, and the API through `Endpoint.screen`. Words that
need an adult stop here: they are stored with their alert and their reply in one transaction, and no
job, model or teacher is given them.
"""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID, uuid4, uuid5

from django.db import Error, models, transaction
from django.utils import timezone

from axiom.accounts.access import MemberRequest
from axiom.accounts.models import Member
from solver.answer import Answer
from tutoring.chat.models import Conversation, Question
from tutoring.chat.services import deliveries, events, titles
from tutoring.chat.signals import alert_sought, distress_not_stored, distress_shown, reply_ready
from tutoring.guards import checks, replies
from tutoring.guards.care import Concern, is_plainly_maths

logger = logging.getLogger(__name__)

MOST_KEPT = 20_000  # characters. Of a longer text, the piece that was noticed is kept.
DOUBLE_CLICK = timedelta(minutes=1)


class Source(models.TextChoices):
    CHAT = "chat", "In the chat"
    API = "api", "Through another of the school's systems"
    COMMENT = "comment", "In a comment meant for their teacher"
    SEARCH = "search", "In a search of documents"
    PHOTO = "photo", "Read from a photo"
    HISTORY = "history", "In a search of their own questions"
    TITLE = "title", "As the title of an upload"


# These label things and say nothing to anyone, so only their own words can alert.
_NOT_MESSAGES = (Source.HISTORY, Source.TITLE)


@dataclass(frozen=True)
class Screening:
    concern: Concern = Concern.NONE
    reply: Answer | None = None  # With one, the words must go no further.
    question: Question | None = None  # the private turn that shows the reply


class ScreenedRequest(MemberRequest):
    concern: Concern


def screen(
    member: Member,
    text: str,
    source: Source,
    find_conversation: Callable[[], Conversation | None],
    client_id: UUID | None = None,
) -> Screening:
    # No database can store a NUL, or half of a surrogate pair.
    text = text.replace("\0", "").replace("\r\n", "\n").encode(errors="replace").decode().strip()
    concern, piece = checks.classify(text)
    if not (reply := _reply_if_private(member, text, concern, source)):
        return Screening(concern)
    words = text if len(text) <= MOST_KEPT else f"… {piece} …"
    told = replies.caring_reply(reply, member.school, alerted=True)
    try:
        with transaction.atomic():
            _lock(member)
            conversation = find_conversation()
            question = _turn_for(conversation, words, source, client_id) if conversation else None
            if not (question and question.is_private):  # or else it was sent twice
                _alert(member, words, source, question, told)
    except Error:
        logger.exception("A safety alert could not be stored")
        distress_not_stored.send_robust(Member, member=member)
        untold = replies.caring_reply(replies.DISTRESS, member.school, alerted=False)
        return Screening(Concern.DISTRESS, untold)
    return Screening(Concern.DISTRESS, told, question)


def screen_stored(question: Question) -> None:
    """For a question that was stored without passing `screen`."""
    member = question.conversation.member
    concern, _ = checks.classify(question.text)
    source = Source.CHAT if question.in_portal else Source.API
    if reply := _reply_if_private(member, question.text, concern, source):
        with transaction.atomic():
            _lock(member)
            told = replies.caring_reply(reply, member.school, alerted=True)
            _alert(member, question.text, source, question, told)
            titles.reset(question.conversation)
    else:
        question.concern = concern.value
        question.save(update_fields=["concern"])


def _reply_if_private(member: Member, text: str, concern: Concern, source: Source) -> Answer | None:
    if concern is Concern.DISTRESS:
        return replies.DISTRESS
    if not text or source in _NOT_MESSAGES:
        return None
    has_alert = any(found for _, found in alert_sought.send(Member, member=member))
    return replies.AFTER_DISTRESS if has_alert and not is_plainly_maths(text) else None


def _lock(member: Member) -> None:
    """Two messages that arrive together must make one alert."""
    Member.objects.select_for_update(no_key=True).get(pk=member.pk)


def _turn_for(
    conversation: Conversation, words: str, source: Source, client_id: UUID | None
) -> Question:
    now, in_portal = timezone.now(), source != Source.API
    just_said = conversation.questions.filter(
        is_private=True, in_portal=in_portal, text=words, created_at__gt=now - DOUBLE_CLICK
    )
    if not client_id and (repeated := just_said.first()):
        return repeated
    question, is_new = conversation.questions.get_or_create(
        client_id=uuid5(client_id or uuid4(), words),
        defaults={"text": words, "in_portal": in_portal, "lease_until": now},
    )
    if is_new:
        events.record(question, [events.ASKED])
    return question


def _alert(
    member: Member, words: str, source: Source, question: Question | None, reply: Answer
) -> None:
    if question:
        question.concern, question.is_private = Concern.DISTRESS.value, True
        question.is_problem = False
        deliveries.settle_without_solution(question, reply)
        events.record(question, [events.REPLY])
        if not question.in_portal:  # The program that sent it may be waiting to show the reply.
            reply_ready.send(Question, question=question)
    distress_shown.send(Member, member=member, words=words, source=source, question=question)
