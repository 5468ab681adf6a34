from django import forms

from axiom.accounts.models import Member


class MemberForm(forms.Form):
    edits_stored_values = True

    first_name = forms.CharField(max_length=150, required=False)
    last_name = forms.CharField(
        max_length=150, required=False, help_text="A safety alert gives this name to staff."
    )
    role = forms.ChoiceField(choices=Member.Role, widget=forms.RadioSelect)
    is_head = forms.BooleanField(
        label="Head of department",
        label_suffix="",
        help_text="A teacher who sees every class's totals, but no student's name or work.",
        required=False,
    )
    is_active = forms.BooleanField(
        label="Active",
        label_suffix="",
        help_text="Clear this to shut them out of the school. Their work is kept.",
        required=False,
    )
    warned = forms.BooleanField(required=False, widget=forms.HiddenInput)
