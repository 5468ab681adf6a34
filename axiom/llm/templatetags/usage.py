from typing import Any

from django import template
from django.conf import settings
from django.utils import timezone

from axiom.llm.models import Usage
from axiom.llm.services import has_models

register = template.Library()
_EARLIER_MONTHS = 12


@register.inclusion_tag("llm/usage.html")
def model_usage() -> dict[str, Any]:
    month = timezone.localdate().replace(day=1)
    current = Usage.objects.filter(month=month).first() or Usage(month=month)
    return {
        "has_models": has_models(),
        "current": current,
        "budget": settings.MONTHLY_TOKENS,
        "earlier": Usage.objects.filter(month__lt=month).order_by("-month")[:_EARLIER_MONTHS],
    }
