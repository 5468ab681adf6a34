from datetime import datetime
from typing import Any

from django import forms
from django.utils import timezone

from feedback.models import Card, Rating
from knowledge.bank import writing
from knowledge.bank.forms import SolutionForm
from knowledge.bank.models import Solution
from solver.answer import Draft
from tutoring.chat.forms import PhotoField

MAX_COMMENT = 2000
_TOO_LONG = {"max_length": f"That is too long: the limit is {MAX_COMMENT:,} characters."}


class CommentForm(forms.Form):
    comment = forms.CharField(required=False, max_length=MAX_COMMENT, error_messages=_TOO_LONG)


class SendForm(CommentForm):
    photo = PhotoField(required=False)


class RatingForm(CommentForm):
    opinion = forms.ChoiceField(choices=Rating.Opinion.choices)


class ShownForm(forms.Form):
    """Carries the time at which the page was rendered, to detect what the teacher has not seen."""

    shown_at = forms.DateTimeField(required=False, widget=forms.HiddenInput)

    def clean_shown_at(self) -> datetime:
        return self.cleaned_data["shown_at"] or timezone.now()


class DecisionForm(forms.Form):
    seen = forms.UUIDField(required=False, widget=forms.HiddenInput)


class RejectionForm(DecisionForm):
    note = forms.CharField(
        label="A note for the students who asked (optional)",
        required=False,
        max_length=MAX_COMMENT,
        error_messages=_TOO_LONG,
        widget=forms.Textarea({"rows": 2}),
    )


class ReplyForm(DecisionForm, ShownForm):
    reply = forms.CharField(
        label="Your reply (optional)",
        required=False,
        max_length=MAX_COMMENT,
        error_messages=_TOO_LONG,
        widget=forms.Textarea({"rows": 2}),
    )


class CorrectionForm(DecisionForm, SolutionForm):
    def __init__(self, *args: Any, card: Card, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._exercise = card.exercise
        # An undone correction is there to be mended, and not typed again.
        self.undone = None if self.is_bound else _undone_correction(card)
        self.start_from(self.undone or card.exercise.solution)

    def clean(self) -> dict[str, Any]:
        if not self.errors:
            self.check_against(self._exercise.text, self._exercise.course)
        return self.cleaned_data


class PreviewForm(SolutionForm):
    """A correction that is still being typed."""

    def __init__(self, *args: Any, card: Card, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["answer"].required = False
        self.start_from(card.exercise.solution)

    def draft(self) -> Draft:
        fields = self.cleaned_data
        return writing.read_draft(fields["steps"], fields["answer"] or "…", [], self._before)


def _undone_correction(card: Card) -> Solution | None:
    since = card.exercise.solutions.filter(created_at__gte=card.created_at)
    latest = since.filter(source=Solution.Origin.TEACHER).order_by("created_at").last()
    return latest if latest and latest.approved is None else None
