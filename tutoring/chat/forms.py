"""Validates what the composer posts: a typed question, or a photo of one."""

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


class PhotoForm(forms.Form):
    photo = forms.FileField(error_messages={"required": "Choose a photo first."})
    conversation = forms.UUIDField(required=False)

    def clean_photo(self) -> bytes:
        try:
            return photos.as_jpeg(self.cleaned_data["photo"])
        except BadFile as error:
            raise forms.ValidationError(str(error)) from None
