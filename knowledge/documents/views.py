from io import BytesIO
from pathlib import PurePath
from uuid import UUID

from django.contrib import messages
from django.db.models import Count, Q
from django.http import FileResponse, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from axiom.accounts.access import MemberRequest, member_view
from axiom.courses.access import enrolled_course, taught_by
from axiom.courses.models import Course
from axiom.lib.subprocesses import BadFile
from knowledge.documents import access, asking, services
from knowledge.documents.forms import QueryForm, UploadForm
from knowledge.documents.reading import marks
from knowledge.documents.reading.extracting import suffix_of
from knowledge.search import vectors

_CONTENT_TYPES = {
    ".pdf": "application/pdf",
    ".docx": "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
    ".txt": "text/plain; charset=utf-8",
}


@member_view
def library(request: MemberRequest, course: str) -> HttpResponse:
    member = request.member
    current = enrolled_course(member, course)
    teaching = taught_by(member).contains(current)
    posted = (request.POST, request.FILES) if request.method == "POST" else ()
    form = UploadForm(*posted, teaching=teaching)
    if form.is_valid():
        try:
            _store(request, current, form, teaching)
            return redirect("documents:library", member.school.slug, course)
        except BadFile as error:
            form.add_error("file", str(error))
    documents = access.readable_by(member).filter(course=current)
    counted = documents.annotate(
        all_passages=Count("passages"),
        embedded=Count("passages", filter=Q(passages__model=vectors.MODEL)),
    ).order_by("title")
    context = {"course": current, "documents": counted, "form": form, "teaching": teaching}
    return render(request, "documents/library.html", context)


def _store(request: MemberRequest, course: Course, form: UploadForm, teaching: bool) -> None:
    document = services.store(
        course,
        form.cleaned_data["file"].name,
        form.extracted,
        title=form.cleaned_data["title"],
        private_to=None if teaching else request.member,
        hide=form.cleaned_data.get("hide", False),
    )
    messages.success(request, f"Added {document}.")
    if blank := form.extracted.blank_pages:
        pages = ", ".join(map(str, blank[:20])) + ("…" if blank[20:] else "")
        messages.warning(request, f"These pages have no text, so cannot be searched: {pages}")
    if count := form.extracted.unread_equations:
        messages.warning(
            request,
            f"Equations from Word's old editor or MathType cannot be read. It has {count}, each "
            f"shown as {marks.OLD_EQUATION}. Convert them in Word, and upload it again.",
        )


@require_POST
@member_view
def ask(request: MemberRequest, course: str) -> HttpResponse:
    current = enrolled_course(request.member, course)
    form = QueryForm(request.POST)
    if not form.is_valid():
        return render(request, "documents/finding.html", {"errors": form.errors}, status=422)
    documents = access.readable_by(request.member).filter(course=current)
    if chosen := form.cleaned_data["document"]:
        documents = documents.filter(pk=chosen)
    finding = asking.ask(current, documents, form.cleaned_data["query"], request.member)
    return render(request, "documents/finding.html", {"finding": finding})


@never_cache
@member_view
def file(request: MemberRequest, document_id: UUID) -> HttpResponseBase:
    document = access.readable(request.member, document_id)
    content = bytes(document.original.content)
    suffix = suffix_of(content, document.is_pdf)
    name = PurePath(document.doc_id).stem + suffix
    return FileResponse(BytesIO(content), filename=name, content_type=_CONTENT_TYPES[suffix])


@require_POST
@member_view
def hide(request: MemberRequest, document_id: UUID) -> HttpResponse:
    document = access.changeable(request.member, document_id)
    services.set_hidden(document, request.POST.get("hidden") != "false")
    return redirect("documents:library", request.member.school.slug, document.course.slug)


@require_POST
@member_view
def delete(request: MemberRequest, document_id: UUID) -> HttpResponse:
    document = access.changeable(request.member, document_id)
    services.delete(document)
    messages.success(request, f"Deleted {document}.")
    return redirect("documents:library", request.member.school.slug, document.course.slug)
