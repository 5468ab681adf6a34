from django import template

from axiom.accounts.models import Member
from axiom.accounts.scope import school_scope
from tutoring.chat import access

register = template.Library()


@register.filter
def unread_count(member: Member) -> int:
    # Error pages show the navigation too, after the view's scope has ended.
    with school_scope(member.school_id):
        return access.count_unread(member)
