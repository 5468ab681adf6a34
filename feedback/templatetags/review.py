from uuid import UUID

from django import template

from axiom.accounts.models import Member
from axiom.accounts.scope import school_scope
from axiom.courses.access import taught_by
from axiom.courses.models import Course
from feedback import queue
from feedback.models import Card, Concern, Photo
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
def by_wording(cards: list[Card]) -> list[list[Card]]:
    return queue.by_wording(cards)


@register.filter
def referral_notice(question: Question) -> str:
    """A student who waits only because of an undo has sent nothing."""
    if question.referral == Question.Referral.WAITING:
        concerns = question.concerns.filter(card__decision="", reason__in=Concern.WAITING)
        if {each.reason for each in concerns} - {Concern.Reason.HELD} == {Concern.Reason.REOPENED}:
            return "Your teacher has taken back a change. This page will update when they decide."
    return question.get_referral_display()


@register.filter
def teaches(member: Member, course: Course) -> bool:
    return member.is_staff and taught_by(member).contains(course)


@register.filter
def photo_ids(question: Question) -> list[UUID]:
    photos = Photo.objects.filter(concern__question=question).order_by("created_at")
    return list(photos.values_list("pk", flat=True))
