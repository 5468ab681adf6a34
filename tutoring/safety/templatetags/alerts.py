from django import template

from axiom.accounts.models import Member
from axiom.accounts.scope import school_scope
from tutoring.safety import access, warnings

register = template.Library()
register.filter(access.may_be_alerted)


@register.filter
def open_alert_count(member: Member) -> int | None:
    with school_scope(member.school_id):
        return access.open_count(member)


@register.inclusion_tag("safety/warnings.html")
def safety_warnings(member: Member) -> dict[str, list[str]]:
    with school_scope(member.school_id):
        return {"warnings": warnings.for_school() if access.may_be_alerted(member) else []}
