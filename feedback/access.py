"""A teacher sees the cards, students and conversations of the courses that they teach."""

from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.shortcuts import get_object_or_404

from axiom.accounts.models import Member
from axiom.courses.access import students_of, taught_by
from axiom.courses.models import Course
from feedback.models import Card, Concern, Photo
from knowledge.bank.models import Solution
from tutoring.chat.models import Conversation, Question


def cards_for(teacher: Member) -> QuerySet[Card]:
    # Given a list of courses instead, SQLite looks for a card on each of their exercises.
    is_theirs = Exists(taught_by(teacher).filter(pk=OuterRef("exercise__course")))
    return Card.objects.filter(is_theirs).select_related("exercise__course")


def open_cards(teacher: Member) -> QuerySet[Card]:
    """Those of an archived course too, while a student waits on them."""
    in_use = Q(exercise__course__is_archived=False)
    return cards_for(teacher).filter(in_use | Q(student_is_waiting()), decision="")


def student_is_waiting() -> Exists:
    return Exists(Concern.objects.filter(card=OuterRef("pk"), reason__in=Concern.WAITING))


def reviewable_card(teacher: Member, card_id: UUID) -> Card:
    return get_object_or_404(cards_for(teacher), pk=card_id)


def photos_by(student: Member) -> QuerySet[Photo]:
    return Photo.objects.filter(concern__question__conversation__member=student).defer("content")


def own_photo(student: Member, photo_id: UUID) -> Photo:
    return get_object_or_404(photos_by(student), pk=photo_id)


def visible_photo(member: Member, photo_id: UUID) -> Photo:
    """A photo is for its student, and the teachers of the course that it was sent in."""
    taught = Photo.objects.filter(concern__question__conversation__course__in=taught_by(member))
    return get_object_or_404(photos_by(member) | taught, pk=photo_id)


def taught_conversation(teacher: Member, conversation_id: UUID) -> Conversation:
    conversations = Conversation.objects.filter(course__in=taught_by(teacher))
    found = get_object_or_404(conversations.select_related("course"), pk=conversation_id)
    get_object_or_404(students_of(found.course), pk=found.member_id)
    return found


def readable_questions(course: Course) -> QuerySet[Question]:
    """The course's messages, without those that raised a safety alert.

    Only the staff named for alerts may read those, or learn that they exist.
    """
    # As a subquery, because the index that the insights read does not hold this column.
    alerted = Question.objects.filter(is_private=True).order_by().values("pk")
    return Question.objects.filter(conversation__course=course).exclude(pk__in=alerted)


def draws_on_private_upload(solution: Solution) -> bool:
    return solution.reliances.filter(document__private_to__isnull=False).exists()


def unshared(conversation: Conversation) -> set[UUID]:
    """Questions answered from the student's own uploads, and never put before the teacher."""
    private = conversation.questions.filter(
        deliveries__solution__reliances__document__private_to__isnull=False
    )
    # The upload may have been deleted since, so anything personal that cites a source counts.
    cited = conversation.questions.filter(
        exercise__private_to__isnull=False, deliveries__solution__source=Solution.Origin.DOCUMENT
    )
    return set((private | cited).filter(concerns=None).values_list("pk", flat=True))
