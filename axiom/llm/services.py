"""Calls to the models, within a school's budget and a student's rate."""

import time

from django.conf import settings
from django.core.cache import cache
from django.db.models import F
from django.utils import timezone

from axiom.accounts.models import Member
from axiom.accounts.scope import school_in_scope
from axiom.lib import shares
from axiom.lib.connections import brief_connection
from axiom.llm import providers
from axiom.llm.errors import NoReply
from axiom.llm.models import Usage
from axiom.llm.providers import Meter, ModelRequest, Reply

_HOUR = 3600


def has_models() -> bool:
    return bool(settings.MODELS)


def count_question(member: Member) -> None:
    """Count one question against a student's hourly limit, or raise `NoReply` if it is over.

    Call this once for a question, however many calls to a model it then takes.
    """
    if member.is_staff:
        return
    key = f"model-questions:{member.pk}:{time.time() // _HOUR:.0f}"
    cache.add(key, 0, _HOUR)
    if cache.incr(key) > settings.MODEL_QUESTIONS_PER_HOUR:
        raise NoReply(
            f"You have asked {settings.MODEL_QUESTIONS_PER_HOUR} questions this hour that need the "
            "language model, which is the limit. The solver and your teacher's bank still answer."
        )


def ask(request: ModelRequest) -> Reply:
    """Charged to the school in scope. With none, as on the command line, nothing is counted."""
    shares.release_slot()
    meter = _Budget() if school_in_scope() else Meter()
    models = settings.VISION_MODELS if request.image_tokens else settings.MODELS
    return providers.ask(models, request, settings.MODEL_SECONDS, meter)


class _Budget(Meter):
    """Tokens are set aside before a call, so that calls at the same time cannot overspend."""

    @brief_connection()
    def __init__(self) -> None:
        usage, _ = Usage.objects.get_or_create(month=timezone.localdate().replace(day=1))
        self._usage = Usage.objects.filter(pk=usage.pk)

    @brief_connection()
    def reserve(self, tokens: int) -> None:
        affordable = self._usage.filter(tokens__lte=settings.MONTHLY_TOKENS - tokens)
        if not affordable.update(tokens=F("tokens") + tokens):
            raise NoReply(
                "Your school has used this month's budget for the language model. "
                "The solver and your teacher's bank still answer."
            )

    @brief_connection()
    def settle(self, reserved: int, used: int) -> None:
        self._usage.update(tokens=F("tokens") - reserved + used)
