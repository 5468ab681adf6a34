"""The one check that all of a student's text passes, before anything can refuse it.

Pages reach it through the safety middleware, and the API through `Endpoint.screen`. Words that
need an adult stop here: they are stored with their alert and their reply in one transaction, and no
job, model or teacher is given them.
"""

import logging
import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID, uuid4, uuid5

from django.db import Error, transaction
from django.utils import timezone

from axiom.accounts.access import MemberRequest
from axiom.accounts.models import Member
from axiom.accounts.scope import school_scope
from solver.answer import Answer
from solver.limits import MAX_CHARACTERS
from tutoring.chat.models import Conversation, Question
from tutoring.chat.services import deliveries, events, titles
from tutoring.chat.signals import alert_sought, distress_not_stored, distress_shown, reply_ready
from tutoring.chat.sources import Source
from tutoring.coach.decisions import Move
from tutoring.guards import checks, replies
from tutoring.guards.care import Concern, is_only_schoolwork

logger = logging.getLogger(__name__)

# Of a longer text, only the piece that was noticed is stored.
MAX_STORED_CHARACTERS = 20_000
# The same words within this time are taken to have been sent twice.
DOUBLE_CLICK_WINDOW = timedelta(minutes=1)
_BARE_ANSWER = re.compile(r"[0-9\s.,:;/()+*^=<>%°£$×÷−≤≥²³√π-]+")
# These label things and say nothing to anyone, so only their own words can alert.
_LABELS = (Source.HISTORY, Source.TITLE)


@dataclass(frozen=True)
class Screening:
    concern: Concern = Concern.NONE
    reply: Answer | None = None  # With one, the words must go no further.
    question: Question | None = None  # the private turn that shows the reply


@dataclass(frozen=True)
class Disclosure:
    """Words of a student's that must reach an adult."""

    text: str
    source: Source
    shows_distress: bool  # If not, they only join an alert that was raised earlier.
    noticed: str  # the most worrying passage of `text`


class ScreenedRequest(MemberRequest):
    concern: Concern


def screen(
    member: Member,
    text: str,
    source: Source,
    find_conversation: Callable[[], Conversation | None],
    client_id: UUID | None = None,
    *,
    is_for_a_test: bool = False,
) -> Screening:
    text = cleaned(text)
    concern, piece = checks.classify(text)
    # An answer that joined the day's alert would not be saved, and its mark would be lost.
    if is_for_a_test and concern is Concern.NONE:
        return Screening(concern)
    if not _needs_an_adult(member, text, concern, source, find_conversation):
        return Screening(concern)
    disclosure = disclosure_of(text, source, concern, piece)
    try:
        question = store(member, disclosure, find_conversation, client_id)
    except Error:
        logger.exception("A safety alert could not be stored")
        distress_not_stored.send_robust(
            Member,
            member=member,
            disclosure=disclosure,
            find_conversation=find_conversation,
            client_id=client_id,
        )
        reply = replies.caring_reply(replies.DISTRESS, member.school, alerted=False)
        return Screening(Concern.DISTRESS, reply)
    return Screening(Concern.DISTRESS, _reply_to(disclosure, member), question)


def cleaned(text: str) -> str:
    """No database can store a NUL, or half of a surrogate pair."""
    return text.replace("\0", "").replace("\r\n", "\n").encode(errors="replace").decode().strip()


def disclosure_of(text: str, source: Source, concern: Concern, piece: str) -> Disclosure:
    """`concern` and `piece` are what `checks.classify` found in the text."""
    words = text if len(text) <= MAX_STORED_CHARACTERS else f"… {piece} …"
    return Disclosure(words, source, concern is Concern.DISTRESS, checks.worst_passage(piece))


def store(
    member: Member,
    disclosure: Disclosure,
    find_conversation: Callable[[], Conversation | None],
    client_id: UUID | None,
) -> Question | None:
    """Store the words with their alert and their reply. Words that come twice are stored once."""
    with school_scope(member.school_id), transaction.atomic():
        _lock(member)
        conversation, words, source = find_conversation(), disclosure.text, disclosure.source
        question = _turn_for(conversation, words, source, client_id) if conversation else None
        if not (question and question.is_private):  # or else it was sent twice
            _alert(member, disclosure, question, _reply_to(disclosure, member))
    return question


def screen_stored(question: Question) -> None:
    """Screen a question that was stored without passing `screen`."""
    member, text = question.conversation.member, question.text
    concern, piece = checks.classify(text)
    source = Source.CHAT if question.in_portal else Source.API
    if not _needs_an_adult(member, text, concern, source, lambda: question.conversation):
        question.concern = concern.value
        question.save(update_fields=["concern"])
        return
    disclosure = Disclosure(text, source, concern is Concern.DISTRESS, checks.worst_passage(piece))
    with transaction.atomic():
        _lock(member)
        _alert(member, disclosure, question, _reply_to(disclosure, member))
        titles.reset(question.conversation)


def is_bare_answer(text: str) -> bool:
    """In an answer box, a number says nothing else. In the chat, it may answer any question."""
    return bool(_BARE_ANSWER.fullmatch(text) and any(map(str.isdigit, text)))


def _needs_an_adult(
    member: Member,
    text: str,
    concern: Concern,
    source: Source,
    find_conversation: Callable[[], Conversation | None],
) -> bool:
    """Whether the text raises an alert, or joins the one that the student raised earlier today."""
    if concern is Concern.DISTRESS:
        return True
    if not text or source in _LABELS:
        return False
    if source == Source.PRACTICE and concern is Concern.NONE and len(text) <= MAX_CHARACTERS:
        is_an_answer = is_bare_answer(text) or is_only_schoolwork(text, has_problem=True)
        return not is_an_answer and _has_an_alert(member)
    if not _has_an_alert(member):
        return False
    if concern is Concern.UNSURE or len(text) > MAX_CHARACTERS:
        return True
    # A pending message, which may be this very one, has yet to be found to be a problem.
    problems = Question.objects.filter(conversation=find_conversation(), is_problem=True)
    has_problem = problems.exclude(state=Question.State.PENDING).exists()
    return not is_only_schoolwork(text, has_problem=has_problem)


def _has_an_alert(member: Member) -> bool:
    return any(alert for _, alert in alert_sought.send(Member, member=member))


def _reply_to(disclosure: Disclosure, member: Member) -> Answer:
    reply = replies.PASSED_ON
    if disclosure.shows_distress:
        reply = replies.caring_reply(replies.DISTRESS, member.school, alerted=True)
    if disclosure.source == Source.COMMENT:
        return reply.but(reason=f"{reply.reason}\n\n{replies.COMMENT_WITHHELD}")
    return reply


def _lock(member: Member) -> None:
    """Two messages that arrive together must make one alert."""
    Member.objects.select_for_update(no_key=True).get(pk=member.pk)


def _turn_for(
    conversation: Conversation, words: str, source: Source, client_id: UUID | None
) -> Question:
    now, in_portal = timezone.now(), source != Source.API
    just_said = conversation.questions.filter(
        is_private=True, in_portal=in_portal, text=words, created_at__gt=now - DOUBLE_CLICK_WINDOW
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
    member: Member, disclosure: Disclosure, question: Question | None, reply: Answer
) -> None:
    if question:
        question.concern, question.is_private = Concern.DISTRESS.value, True
        question.is_problem, question.move = False, Move.CARE
        deliveries.settle_without_solution(question, reply)
        events.record(question, [events.REPLY])
        if not question.in_portal:  # The program that sent it may be waiting to show the reply.
            reply_ready.send(Question, question=question)
    distress_shown.send(Member, member=member, disclosure=disclosure, question=question)
