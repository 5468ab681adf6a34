from datetime import date

from django import forms
from django.http import QueryDict
from django.utils import timezone

from axiom.courses.models import Course
from tutoring.assignments.access import settable
from tutoring.chat.models import ProblemSet


class SetForm(forms.ModelForm[ProblemSet]):
    class Meta:
        model = ProblemSet
        fields = ["title", "help_policy", "solutions_open_on"]
        labels = {"help_policy": "How much help", "solutions_open_on": "Open the solutions on"}
        help_texts = {
            "help_policy": "Each problem starts closed. This holds in the chat too.",
            "solutions_open_on": "Everyone then sees them in full. Leave it empty for never.",
        }
        widgets = {
            "help_policy": forms.RadioSelect,
            "solutions_open_on": forms.DateInput({"type": "date"}, "%Y-%m-%d"),
        }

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
