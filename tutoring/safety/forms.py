from typing import Any

from django import forms

from axiom.accounts.models import School
from tutoring.safety import access


class TakeForm(forms.Form):
    seen = forms.IntegerField(required=False)  # the id of the last message that was shown


class RefusedTakeForm(forms.Form):
    """The query of the page that follows a refused take."""

    alert = forms.IntegerField()
    seen = forms.IntegerField()


class SettingsForm(forms.Form):
    edits_stored_values = True

    contacts = forms.CharField(
        label="Whom a student can turn to",
        help_text="Shown to a student who seems to be in distress: names, rooms and helplines.",
        max_length=1000,
        required=False,
        widget=forms.Textarea({"rows": 4}),
    )
    responders = forms.ModelMultipleChoiceField(
        access.staff(),
        label="Who is alerted",
        help_text="Only they can read alerts. If you name nobody, the school's admins can. "
        "An alert that nobody takes goes to the admins too.",
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    web_search = forms.BooleanField(
        label="Let the tutor search the web when a course's own material has nothing",
        help_text="The question is sent to the search service that your operator has set up.",
        required=False,
    )

    @classmethod
    def initial_for(cls, school: School) -> dict[str, Any]:
        return {
            "contacts": school.safety_contacts,
            "responders": access.staff().filter(hears_alerts=True),
            "web_search": school.allows_web_search,
        }
