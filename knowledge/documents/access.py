from uuid import UUID

from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404

from axiom.accounts.models import Member
from axiom.courses.access import courses_of, taught_by
from axiom.courses.models import Course
from knowledge.documents.models import Document


def readable_by(member: Member) -> QuerySet[Document]:
    shared = Q(private_to=None) & (Q(hidden=False) | Q(course__in=taught_by(member)))
    return Document.objects.filter(shared | Q(private_to=member), course__in=courses_of(member))


def open_to_students(course: Course) -> QuerySet[Document]:
    """What an answer that a whole class shares may draw on."""
    return course.documents.filter(private_to=None, hidden=False)


def readable(member: Member, document_id: UUID) -> Document:
    return get_object_or_404(readable_by(member), pk=document_id)


def changeable(member: Member, document_id: UUID) -> Document:
    own = Q(private_to=member) | Q(private_to=None, course__in=taught_by(member))
    return get_object_or_404(readable_by(member).filter(own), pk=document_id)
