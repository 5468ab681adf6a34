from typing import Any

from django import forms

from axiom.accounts.models import ApiKey, Member
from axiom.api.models import Webhook
from axiom.lib.outbound import validate_address
from tutoring.safety.access import is_responder

MAX_WEBHOOKS = 20


class _CheckboxesField(forms.MultipleChoiceField):
    """Checkboxes whose values are stored in one text field, separated by spaces."""

    widget = forms.CheckboxSelectMultiple
    default_error_messages = {"required": "Tick at least one."}

    def prepare_value(self, value: Any) -> Any:
        return value.split() if isinstance(value, str) else value

    def clean(self, value: Any) -> Any:
        return " ".join(super().clean(value))


class KeyForm(forms.ModelForm[ApiKey]):
    scopes = _CheckboxesField(
        label="What it may do",
        choices=[(scope, f"{label} ({scope})") for scope, label in ApiKey.Scope.choices],
    )

    class Meta:
        model = ApiKey
        fields = ["name", "scopes"]

    def __init__(self, *args: Any, by: Member, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._by = by

    def clean_scopes(self) -> str:
        scopes: str = self.cleaned_data["scopes"]
        if ApiKey.Scope.READ_ALERTS in scopes.split() and not is_responder(self._by):
            raise forms.ValidationError(
                "Only someone named for safety alerts can grant alerts:read."
            )
        return scopes


class WebhookForm(forms.ModelForm[Webhook]):
    # Not a URLField, which refuses a host with no dot, as a container's name is.
    url = forms.CharField(
        label="Address", max_length=500, validators=[validate_address], widget=forms.URLInput
    )
    events = _CheckboxesField(label="Tell it when", choices=Webhook.Event.choices)
    is_paused = forms.BooleanField(label="Pause it", label_suffix="", required=False)

    class Meta:
        model = Webhook
        fields = ["url", "events", "is_paused"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not self.instance.pk:
            del self.fields["is_paused"]
        elif self["url"].data == self.instance.url:
            self.fields["url"].validators = []  # so that a dead address can still be paused

    def clean(self) -> dict[str, Any]:
        if not self.instance.pk and Webhook.objects.count() >= MAX_WEBHOOKS:
            raise forms.ValidationError(f"A school can have {MAX_WEBHOOKS} webhooks. Delete one.")
        return self.cleaned_data
