from typing import Any

from django import forms
from django.template.defaultfilters import pluralize

from axiom.accounts.models import Member
from axiom.privacy import retention
from axiom.privacy.models import Retention


class RetentionForm(forms.Form):
    edits_stored_values = True

    days = forms.TypedChoiceField(
        label="Keep questions and private uploads",
        choices=[("", "Until they are erased")]
        + [(days, f"For {label}") for days, label in Retention.Period.choices],
        coerce=int,
        empty_value=None,
        required=False,
    )
    # It holds the period, so that agreeing to one is not agreeing to a shorter one.
    agreed_to = forms.IntegerField(required=False, widget=forms.HiddenInput)

    def warning(self) -> str:
        """What a valid form would delete at once, unless the admin has agreed to it."""
        days = self.cleaned_data["days"]
        if not days or days == self.cleaned_data["agreed_to"]:
            return ""
        problems = retention.old_problems(days).count() + retention.old_practice(days).count()
        uploads = retention.old_uploads(days).count()
        if not (problems or uploads):
            return ""
        return (
            f"This deletes {problems:,} question{pluralize(problems)} and "
            f"{uploads:,} private upload{pluralize(uploads)} now. It cannot be undone."
        )


class EraseForm(forms.Form):
    keep_entries = forms.BooleanField(
        label="Keep these entries in the bank", label_suffix="", required=False
    )
    login = forms.CharField(
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "off"})
    )

    def __init__(self, *args: Any, person: Member, has_entries: bool, has_warnings: bool) -> None:
        super().__init__(*args)
        self.person, self._has_warnings = person, has_warnings
        self.fields["login"].label = f"To confirm, type their login, {person.user.username}"
        if not has_entries:
            del self.fields["keep_entries"]

    def clean(self) -> dict[str, Any]:
        """An alert may have been raised since the page was opened."""
        if self._has_warnings and "warned" not in self.data:
            raise forms.ValidationError("Nothing was erased. Read the warning above first.")
        return self.cleaned_data

    def clean_login(self) -> str:
        login: str = self.cleaned_data["login"]
        if login.casefold() != self.person.user.username.casefold():
            raise forms.ValidationError("That is not their login, so nothing was erased.")
        return login
