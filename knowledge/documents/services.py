"""Every write to a course's documents."""

from pathlib import PurePath

from django.db import transaction

from axiom.accounts.models import Member
from axiom.courses.models import Course
from axiom.lib.subprocesses import BadFile
from knowledge.documents import tasks
from knowledge.documents.limits import MAX_PRIVATE_DOCUMENTS
from knowledge.documents.models import Document, Original, Passage
from knowledge.documents.reading.chunks import chunks
from knowledge.documents.reading.extracting import Extracted
from knowledge.documents.signals import document_hidden


@transaction.atomic
def store(
    course: Course,
    doc_id: str,
    extracted: Extracted,
    *,
    title: str = "",
    private_to: Member | None = None,
    hide: bool = False,
) -> Document:
    """Add a document, or replace the one with this `doc_id`. One that is hidden stays so."""
    Course.objects.select_for_update(no_key=True).get(pk=course.pk)  # one upload at a time
    own = course.documents.filter(private_to=private_to)
    if document := own.filter(doc_id=doc_id).first():
        document.passages.all().delete()
        Original.objects.filter(document=document).delete()
    elif private_to and own.count() >= MAX_PRIVATE_DOCUMENTS:
        raise BadFile(f"You have {MAX_PRIVATE_DOCUMENTS} documents here, the limit. Delete one.")
    else:
        document = Document(course=course, private_to=private_to, doc_id=doc_id)
    document.title = title or document.title or PurePath(doc_id).stem or doc_id
    document.hidden |= hide
    document.is_pdf, document.pages = extracted.is_pdf, len(extracted.pages)
    document.save()
    if hide:
        document_hidden.send(Document, document=document)
    Original.objects.create(document=document, content=extracted.content)
    Passage.objects.bulk_create(
        (
            Passage(document=document, page=number, position=position, text=text)
            for number, page in enumerate(extracted.pages, 1)
            for position, text in chunks(page)
        ),
        batch_size=500,
    )
    transaction.on_commit(lambda: tasks.embed_passages.delay(course.school_id), robust=True)
    return document


@transaction.atomic
def set_hidden(document: Document, hidden: bool) -> None:
    document.hidden = hidden
    document.save(update_fields=["hidden", "updated_at"])
    if hidden:
        document_hidden.send(Document, document=document)


def delete(document: Document) -> None:
    document.delete()
