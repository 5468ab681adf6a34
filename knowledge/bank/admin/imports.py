from typing import Any

from django import forms
from django.contrib import admin
from django.core.files.uploadedfile import UploadedFile
from django.db.models import ForeignKey, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse

from axiom.accounts.admin_site import SchoolModelAdmin, member_of, site
from axiom.accounts.models import Member
from axiom.courses.access import taught_by
from axiom.lib.subprocesses import BadFile
from knowledge.bank import access
from knowledge.bank.importing import files, jobs
from knowledge.bank.importing.items import Report
from knowledge.bank.models import BankImport


class UploadForm(forms.ModelForm[BankImport]):
    file = forms.FileField(
        max_length=255,
        help_text="Excel or CSV with the columns problem, answer and, if you like, solution and "
        "id. Or JSON, JSON Lines, Moodle XML, GIFT, Aiken, or a QTI export such as Canvas's. "
        "Importing a file again updates its entries.",
    )

    def clean_file(self) -> UploadedFile:
        file: UploadedFile = self.cleaned_data["file"]
        try:
            files.limit_size(file.size or 0)
        except BadFile as error:
            raise forms.ValidationError(str(error)) from None
        return file


@admin.register(BankImport, site=site)
class BankImportAdmin(SchoolModelAdmin[BankImport]):
    form = UploadForm
    fields = ["course", "file"]
    list_display = ["name", "course", "teacher", "created_at", "outcome"]
    list_select_related = ["course", "teacher__user"]
    ordering = ["-created_at"]

    def may_use(self, member: Member) -> bool:
        return taught_by(member).exists()

    def has_change_permission(self, request: HttpRequest, obj: BankImport | None = None) -> bool:
        return False

    def get_queryset(self, request: HttpRequest) -> QuerySet[BankImport]:
        return access.imports_of(member_of(request)).order_by("-created_at")

    def formfield_for_foreignkey(
        self, db_field: ForeignKey[Any, Any], request: HttpRequest, **kwargs: Any
    ) -> forms.ModelChoiceField[Any] | None:
        kwargs["queryset"] = taught_by(member_of(request))
        return super().formfield_for_foreignkey(db_field, request, **kwargs)

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> Any:
        context = {"title": "Import problems from a file", "show_save_and_continue": False}
        return super().add_view(request, form_url, context | {"show_save_and_add_another": False})

    def save_model(
        self, request: HttpRequest, obj: BankImport, form: UploadForm, change: bool
    ) -> None:
        file = form.cleaned_data["file"]
        obj.name, obj.content, obj.teacher = file.name, file.read(), member_of(request)
        jobs.start(obj)

    def response_add(self, request: HttpRequest, obj: BankImport, *args: Any, **_: Any) -> Any:
        return redirect("admin:knowledge_bankimport_change", obj.pk)

    def change_view(
        self, request: HttpRequest, object_id: str, *args: Any, **_: Any
    ) -> HttpResponse:
        if not (job := self.get_object(request, object_id)):
            raise Http404
        context = site.each_context(request) | {
            "title": f"Import of {job.name} into {job.course}",
            "opts": self.opts,
            "job": job,
            "report": job.report and Report.model_validate(job.report),
        }
        return TemplateResponse(request, "admin/knowledge/bankimport/progress.html", context)

    def outcome(self, job: BankImport) -> str:
        if job.is_interrupted:
            return f"Interrupted at {job.done:,} of {job.total:,}" if job.total else "Interrupted"
        if not job.finished:
            return f"{job.done:,} of {job.total:,}" if job.total else "Waiting to start"
        return job.error or str(Report.model_validate(job.report))
