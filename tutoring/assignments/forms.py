from datetime import date, datetime
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils import timezone

from axiom.courses.models import Course
from tutoring.assignments.access import settable
from tutoring.chat.models import ProblemSet

DATE_AND_TIME = forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")
MAX_MINUTES = 600


def not_past(when: datetime | None) -> datetime | None:
    if when and when <= timezone.now():
        raise forms.ValidationError("That time has passed. Choose a later one.")
    return when


class SetForm(forms.ModelForm[ProblemSet]):
    minutes = forms.IntegerField(
        label="Time limit, in minutes", required=False, min_value=1, max_value=MAX_MINUTES
    )

    class Meta:
        model = ProblemSet
        fields = [
            "title",
            "due_at",
            "minutes",
            "needs_working",
            "help_policy",
            "opens_at",
            "solutions_open_on",
        ]
        labels = {
            "due_at": "Due",
            "needs_working": "Students must show their working",
            "help_policy": "How much help",
            "opens_at": "Show it to students from",
            "solutions_open_on": "Open the solutions on",
        }
        help_texts = {
            "due_at": "Work that is done later is shown as late.",
            "help_policy": "Each problem starts closed. This holds in the chat too.",
            "opens_at": "Leave it empty for now.",
            "solutions_open_on": "Everyone then sees them in full. Leave it empty for never.",
        }
        widgets = {
            "due_at": DATE_AND_TIME,
            "help_policy": forms.RadioSelect,
            "opens_at": DATE_AND_TIME,
            "solutions_open_on": forms.DateInput({"type": "date"}, "%Y-%m-%d"),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name in self.unused_fields():
            del self.fields[name]
        if self.instance.is_test:
            self.fields["minutes"].required = self.fields["due_at"].required = True
            self.fields["due_at"].label = "Closes"
            self.fields["due_at"].help_text = "Nobody sees a mark before then."

    def unused_fields(self) -> list[str]:
        return ["help_policy", "solutions_open_on"] if self.instance.is_test else ["minutes"]

    def clean_due_at(self) -> datetime | None:
        when: datetime | None = self.cleaned_data["due_at"]
        stored = self.instance.due_at
        is_kept = stored and when == stored.replace(second=0, microsecond=0)
        return stored if is_kept else not_past(when)

    def clean(self) -> dict[str, Any]:
        super().clean()
        opens_at, due_at = self.cleaned_data.get("opens_at"), self.cleaned_data.get("due_at")
        if opens_at and due_at and opens_at >= due_at:
            self.add_error("opens_at", "Students must see it before it is due.")
        return self.cleaned_data

    def clean_solutions_open_on(self) -> date | None:
        """A slip in the year would show everyone the solutions at once."""
        day: date | None = self.cleaned_data["solutions_open_on"]
        if day and day != self.instance.solutions_open_on and day < timezone.localdate():
            raise forms.ValidationError("That date has passed. To open them now, choose today.")
        return day


class EntriesForm(forms.Form):
    def __init__(self, data: QueryDict, course: Course) -> None:
        super().__init__(data)
        self.fields["entries"] = forms.ModelMultipleChoiceField(
            settable(course).order_by("created_at"),
            error_messages={
                "required": "Tick at least one problem.",
                "invalid_choice": "One of those is no longer in the bank.",
            },
        )
