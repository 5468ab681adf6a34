import re
from typing import Any

from django import forms
from django.core.validators import URLValidator, validate_domain_name

from axiom.lib.outbound import validate_address
from axiom.lms import sign_on
from axiom.lms.claims import OpenIdConfiguration
from axiom.lms.errors import Refused
from axiom.lms.lti import calls
from axiom.lms.models import Platform, SignOn

_LINES = forms.Textarea({"rows": 2})
_ORIGIN = re.compile(r"https?://[a-z0-9.-]+(:\d+)?")
_REGISTRATION = ["issuer", "client_id", "authorization_url", "token_url", "keys_url"]


def _items(text: str) -> list[str]:
    return list(dict.fromkeys(text.replace(",", " ").split()))


class NewPlatformForm(forms.ModelForm[Platform]):
    class Meta:
        model = Platform
        fields = ["name", "origins"]
        labels = {"origins": "Address"}
        help_texts = {
            "name": "What your school calls it, such as Canvas.",
            "origins": "As in your browser, such as https://moodle.example.org. "
            "If it has several, put one on each line. Only these may show Axiom in a frame.",
        }
        widgets = {"origins": _LINES}

    def clean_origins(self) -> str:
        origins = []
        for given in _items(self.cleaned_data["origins"].lower()):
            url = given if "://" in given else f"https://{given}"
            origins.append("/".join(url.split("/")[:3]))
            # They go into a Content-Security-Policy header.
            if not _ORIGIN.fullmatch(origins[-1]):
                raise forms.ValidationError(f"“{given}” is not a web address.")
        if not origins:
            raise forms.ValidationError("Give the address of your LMS.")
        return "\n".join(origins)


class PlatformForm(NewPlatformForm):
    class Meta(NewPlatformForm.Meta):
        fields = [
            *NewPlatformForm.Meta.fields,
            *_REGISTRATION,
            "deployment_ids",
            "token_audience",
            "is_active",
        ]
        help_texts = NewPlatformForm.Meta.help_texts | {
            "issuer": "Moodle calls it the platform ID. It must match to the letter.",
            "deployment_ids": "One on each line. A launch from any other shows its ID.",
            "token_audience": "Leave it empty unless your LMS names one.",
        }
        widgets = {"origins": _LINES, "deployment_ids": _LINES}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["authorization_url"].validators.append(URLValidator(["http", "https"]))
        for name in ("token_url", "keys_url"):
            self.fields[name].validators.append(validate_address)

    def clean_deployment_ids(self) -> str:
        return "\n".join(_items(self.cleaned_data["deployment_ids"]))

    def clean(self) -> None:
        # A page that was opened before a dynamic registration must not wipe it.
        if self.instance.is_registered or any(map(self.cleaned_data.get, _REGISTRATION)):
            for name in _REGISTRATION:
                if self.cleaned_data.get(name) == "":
                    self.add_error(name, "A registration needs this too.")


class SignOnForm(forms.ModelForm[SignOn]):
    class Meta:
        model = SignOn
        fields = ["name", "issuer", "client_id", "client_secret", "domains", "is_active"]
        help_texts = {
            "name": "For the button “Sign in with …”, such as Google.",
            "issuer": f"Such as {sign_on.GOOGLE}.",
            "domains": "Only confirmed addresses at these get in. Leave it empty to let in "
            "everyone whom the provider signs in.",
        }
        widgets = {
            "client_secret": forms.PasswordInput({"autocomplete": "new-password"}),
            "domains": _LINES,
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.pk:
            secret = self.fields["client_secret"]
            secret.required, secret.help_text = False, "Leave it empty to keep the present one."

    def clean_issuer(self) -> str:
        given: str = self.cleaned_data["issuer"]
        if given == self.instance.issuer:
            return given  # so that sign-on can be switched off while the provider is down
        base = given.removesuffix(sign_on.DISCOVERY).rstrip("/")
        try:
            issuer = calls.get(OpenIdConfiguration, base + sign_on.DISCOVERY).issuer
        except Refused as error:
            raise forms.ValidationError(str(error)) from None
        if issuer.rstrip("/") != base:
            raise forms.ValidationError(
                f"That provider calls itself {issuer}. Give the issuer of your school's own tenant."
            )
        return issuer

    def clean_domains(self) -> str:
        domains = [each.lstrip("@") for each in _items(self.cleaned_data["domains"].lower())]
        for domain in domains:
            validate_domain_name(domain)
        if not domains and self.cleaned_data.get("issuer") == sign_on.GOOGLE:
            raise forms.ValidationError("Name your domains, or any Google account could get in.")
        return "\n".join(domains)

    def clean_client_secret(self) -> str:
        secret: str = self.cleaned_data["client_secret"]
        # Otherwise an admin could have the stored secret sent to a server of their own.
        if not secret and self.cleaned_data.get("issuer") != self.instance.issuer:
            raise forms.ValidationError("A new issuer needs its own secret.")
        return secret or self.instance.client_secret


class SchoolNameForm(forms.Form):
    school = forms.CharField(
        label="Your school's short name",
        help_text="It follows /s/ in the links that your teachers give you.",
        widget=forms.TextInput({"autocapitalize": "none"}),
    )

    def clean_school(self) -> str:
        slug: str = self.cleaned_data["school"].lower()
        if not sign_on.of_school(slug):
            raise forms.ValidationError("No school of that name has single sign-on.")
        return slug
