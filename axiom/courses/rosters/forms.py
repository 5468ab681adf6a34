from dataclasses import astuple
from datetime import timedelta

from django import forms
from django.core import signing

from axiom.accounts.managed import new_seed
from axiom.courses.rosters.reading import MAX_BYTES, Person, Roster, read_roster
from axiom.lib.subprocesses import BadFile

_SALT = "roster"


class RosterForm(forms.Form):
    file = forms.FileField(
        label="Roster",
        help_text="CSV, Excel (.xlsx) or a zip. Nothing changes until you have seen a preview.",
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx,.zip"}),
    )

    def clean_file(self) -> Roster:
        file = self.cleaned_data["file"]
        if file.size > MAX_BYTES:
            raise forms.ValidationError(f"The file is over {MAX_BYTES // 1024**2} MB. Split it.")
        try:
            return read_roster(file.read(), file.name)
        except BadFile as error:
            raise forms.ValidationError(str(error)) from None


class ConfirmForm(forms.Form):
    """The preview carries its rows, so a roster that is never confirmed is never stored."""

    people = forms.CharField(widget=forms.HiddenInput)
    seed = forms.CharField(widget=forms.HiddenInput, required=False)

    @classmethod
    def for_people(cls, people: list[Person]) -> "ConfirmForm":
        rows = [astuple(person) for person in people]
        signed = signing.dumps(rows, salt=_SALT, compress=True)
        return cls(initial={"people": signed, "seed": new_seed()})

    def clean_people(self) -> list[Person]:
        try:
            rows = signing.loads(self.cleaned_data["people"], salt=_SALT, max_age=timedelta(days=1))
        except signing.BadSignature:
            raise forms.ValidationError("That preview is too old. Choose the file again.") from None
        return [Person(*row) for row in rows]
