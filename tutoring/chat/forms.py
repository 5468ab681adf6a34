"""Validates what the composer posts: a typed question, or a photo of one."""

from typing import Any

from django import forms

from axiom.lib.subprocesses import BadFile
from solver.errors import TooLarge
from solver.limits import limit_length
from tutoring.chat.answering import photos


class AskForm(forms.Form):
    client_id = forms.UUIDField()
    text = forms.CharField(error_messages={"required": "Type a question first."})

    def clean_text(self) -> str:
        text: str = self.cleaned_data["text"].replace("\r\n", "\n")
        try:
            limit_length(text)
        except TooLarge as error:
            raise forms.ValidationError(str(error)) from None
        return text


class PhotoField(forms.FileField):
    """Cleans to the bytes of a small JPEG with no metadata."""

    def clean(self, data: Any, initial: Any = None) -> bytes | None:
        upload = super().clean(data, initial)
        try:
            return photos.as_jpeg(upload) if upload else None
        except BadFile as error:
            raise forms.ValidationError(str(error)) from None


class PhotoForm(forms.Form):
    photo = PhotoField(error_messages={"required": "Choose a photo first."})
    conversation = forms.UUIDField(required=False)
