from typing import Any

from django import forms

from axiom.lib.subprocesses import BadFile
from knowledge.documents.limits import MAX_BYTES
from knowledge.documents.reading.extracting import ACCEPTED, Extracted, extract, limit_size
from solver.limits import MAX_CHARACTERS


class UploadForm(forms.Form):
    file = forms.FileField(
        max_length=200,
        widget=forms.FileInput({"accept": ACCEPTED}),
        help_text=f"PDF, Word, Markdown or text, up to {MAX_BYTES // 1024**2} MB. "
        "A file with the name of an earlier one replaces it.",
    )
    title = forms.CharField(label="Title (optional)", required=False, max_length=200)
    hide = forms.BooleanField(label="Hide it from students", label_suffix="", required=False)

    extracted: Extracted

    def __init__(self, *args: Any, teaching: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not teaching:
            del self.fields["hide"]

    def clean_file(self) -> Any:
        file = self.cleaned_data["file"]
        try:
            limit_size(file.size)
            self.extracted = extract(file.name, file.read())
        except BadFile as error:
            raise forms.ValidationError(f"{file.name} was not added. {error}") from None
        return file


class QueryForm(forms.Form):
    query = forms.CharField(label="Your question", max_length=MAX_CHARACTERS)
    document = forms.UUIDField(required=False)
