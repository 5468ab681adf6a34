"""Validates what the chat posts: a typed question, a photo of one, or a reading of one."""

from typing import Any

from django import forms
from django.utils.text import capfirst

from axiom.lib.subprocesses import BadFile
from solver.answer import Situation
from solver.errors import TooLarge
from solver.limits import limit_length
from solver.skills.records import MethodForm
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


class GivensForm(forms.Form):
    """Which number is which. Every value is chosen, so there are no words in it to screen."""

    def __init__(self, *args: Any, method: MethodForm, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""
        self.method, self.title, self._blanks = method.method, method.title, method.blanks
        for blank in method.blanks:
            choices = [(str(at), option.label) for at, option in enumerate(blank.options)]
            common: dict[str, Any] = {
                "label": capfirst(blank.meaning),
                "error_messages": {"required": f"Choose {blank.meaning}."},
            }
            self.fields[f"given_{blank.name}"] = (
                forms.MultipleChoiceField(
                    choices=choices,
                    required=not blank.may_be_empty,
                    widget=forms.CheckboxSelectMultiple,
                    **common,
                )
                if blank.is_list
                else forms.ChoiceField(choices=[("", "Choose"), *choices], **common)
            )

    @property
    def situation(self) -> Situation:
        givens: dict[str, Any] = {}
        for blank in self._blanks:
            chosen = self.cleaned_data[f"given_{blank.name}"]
            values = [
                blank.options[int(at)].value for at in (chosen if blank.is_list else [chosen])
            ]
            givens[blank.name] = values if blank.is_list else values[0]
        return Situation(method=self.method, givens=givens)
