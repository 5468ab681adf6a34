"""A form that was opened before someone else's change does not revert it.

Each field that edits a stored value is rendered with a stamp of that value. If the value has
changed by the time that the form comes back, a field that was left alone takes the newer value. One
that was edited is refused once, with what was typed still in it.

This holds for every `ModelForm` of a saved row, in admin too, and for any form that sets
`edits_stored_values` and is given those values as `initial`. A post with no stamps is not checked.
"""

import hashlib
from typing import Any

from django import forms
from django.forms.renderers import DjangoTemplates
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.text import Truncator


class StampedField(forms.BoundField):
    def __init__(self, form: forms.BaseForm, field: forms.Field, name: str) -> None:
        super().__init__(form, field, name)
        self._stamp_name = f"shown-{self.html_name}"
        shows_value = not isinstance(
            field.widget, forms.HiddenInput | forms.PasswordInput | forms.FileInput
        )
        self._is_stamped = shows_value and not field.disabled and _edits_stored_values(form)
        if self._is_stamped:
            field.validators.append(self._refuse_conflict)

    def as_widget(self, *args: Any, **kwargs: Any) -> SafeString:
        widget = super().as_widget(*args, **kwargs)
        if not self._is_stamped:
            return widget
        stamp = '{}<input type="hidden" name="{}" value="{}">'
        return format_html(stamp, widget, self._stamp_name, self._stamp(self.initial))

    @property
    def data(self) -> Any:
        posted = super().data
        if self._is_stale() and self._stamp(posted) == self.form.data[self._stamp_name]:
            return self.field.prepare_value(self.initial)
        return posted

    def _is_stale(self) -> bool:
        shown = self._is_stamped and self.form.data.get(self._stamp_name)
        return bool(shown) and shown != self._stamp(self.initial)

    def _refuse_conflict(self, value: Any) -> None:
        if self._is_stale() and self._stamp(self.data) != self._stamp(self.initial):
            labels = {str(key): label for key, label in getattr(self.field, "choices", ())}
            newer = ", ".join(str(labels.get(each, each)) for each in self._texts(self.initial))
            raise forms.ValidationError(
                f"This was changed to “{Truncator(newer).chars(300)}” after you opened the page. "
                "Save again to replace that with yours."
            )

    def _stamp(self, value: Any) -> str:
        return hashlib.sha256(ascii(self._texts(value)).encode()).hexdigest()[:16]

    def _texts(self, value: Any) -> list[str]:
        """The same for a stored value as for what a browser sends back for it."""
        widget = self.field.widget
        if isinstance(widget, forms.CheckboxInput):
            return ["on" if value else "off"]
        shown = widget.format_value(self.field.prepare_value(value))
        texts = shown if isinstance(shown, list) else [shown or ""]
        return sorted("\n".join(str(text).strip().splitlines()) for text in texts)


def _edits_stored_values(form: forms.BaseForm) -> bool:
    is_of_saved_row = isinstance(form, forms.BaseModelForm) and not form.instance._state.adding
    return getattr(form, "edits_stored_values", is_of_saved_row)


class Renderer(DjangoTemplates):
    bound_field_class = StampedField
