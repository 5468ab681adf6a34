"""Turns what happens to an answer into notices, in the transaction where it happens.

A notice holds ids and no text, so it cannot get round a help policy.
"""

import json
from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.utils import timezone

from axiom.accounts.prepared import Rows
from axiom.api import tasks
from axiom.api.models import Notice, Webhook
from knowledge.bank.models import Exercise, Solution
from tutoring.chat.models import Question

_LIVE_WEBHOOKS = Rows(Webhook.objects.filter(is_paused=False))


def on_reply_ready(question: Question, **kwargs: Any) -> None:
    _notify(Webhook.Event.READY, [question])


def on_answer_decided(exercise: Exercise, approved: bool, **kwargs: Any) -> None:
    questions, solution = _questions_about(exercise), exercise.solution
    is_written = solution and solution.source == Solution.Origin.TEACHER
    if approved and solution and is_written and solution.endorsements.count() == 1:
        _notify(Webhook.Event.CORRECTED, questions)
    elif not approved or (solution and solution.approved):
        _notify(Webhook.Event.REVIEWED, questions, approved=approved)


def on_decision_undone(exercise: Exercise, **kwargs: Any) -> None:
    _notify(Webhook.Event.REOPENED, _questions_about(exercise))


def _questions_about(exercise: Exercise) -> Iterable[Question]:
    return exercise.questions.select_related("conversation__course", "conversation__member__user")


def _notify(event: Webhook.Event, questions: Iterable[Question], **more: bool) -> None:
    webhooks = [w for w in _LIVE_WEBHOOKS() if event in w.events.split()]
    if not webhooks:
        return
    now = timezone.now()
    for question in questions:
        conversation = question.conversation
        data = {
            "course": conversation.course.slug,
            "student": conversation.member.user.username,
            "conversation": str(conversation.pk),
            "message": str(question.pk),
        }
        body = json.dumps({"type": event, "timestamp": now.isoformat(), "data": data | more})
        for webhook in webhooks:
            send_on_commit(
                Notice.objects.create(webhook=webhook, event=event, body=body, due_at=now)
            )


def send_on_commit(notice: Notice) -> None:
    transaction.on_commit(
        lambda: tasks.send_notice.delay(notice.school_id, str(notice.pk)), robust=True
    )
