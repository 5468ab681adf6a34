from uuid import UUID

from django import template

from axiom.accounts.models import Member
from axiom.accounts.scope import school_scope
from axiom.courses.access import taught_by
from axiom.courses.models import Course
from feedback import queue
from feedback.models import Card, Photo
from tutoring.chat.models import Question

register = template.Library()


@register.filter
def review_tally(member: Member) -> queue.Tally:
    # Error pages show the navigation too, after the view's scope has ended.
    with school_scope(member.school_id):
        return queue.tally(member)


@register.filter
def suits_bulk(card: Card) -> bool:
    return queue.suits_bulk(card)


@register.filter
def teaches(member: Member, course: Course) -> bool:
    return member.is_staff and taught_by(member).contains(course)


@register.filter
def photo_ids(question: Question) -> list[UUID]:
    photos = Photo.objects.filter(concern__question=question).order_by("created_at")
    return list(photos.values_list("pk", flat=True))
