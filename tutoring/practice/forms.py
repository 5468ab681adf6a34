from typing import Any

from django import forms
from django.http import QueryDict

from axiom.courses.models import Course
from solver.limits import MAX_CHARACTERS, MAX_WORKING
from tutoring.practice.curriculum import skills_of
from tutoring.practice.planning import OWN_KINDS, Kind

_ACTIONS = ("answer", "working", "hint", "example", "solution", "skip", "ask", "save", "leave")


class StartForm(forms.Form):
    kind = forms.TypedChoiceField(choices=[(kind, kind) for kind in OWN_KINDS], coerce=Kind)

    def __init__(self, course: Course, data: QueryDict) -> None:
        super().__init__(data)
        self.fields["skills"] = forms.MultipleChoiceField(
            choices=[(name, name) for name in skills_of(course)],
            required=data.get("kind") == Kind.REVISION,
            error_messages={
                "required": "Tick at least one topic to revise.",
                "invalid_choice": "This course does not practise that skill. Choose another.",
            },
        )


class ActionForm(forms.Form):
    """Every button of a question sends the whole form, so that what is typed is kept."""

    action = forms.ChoiceField(choices=[(name, name) for name in _ACTIONS])
    text = forms.CharField(
        required=False,
        max_length=MAX_CHARACTERS,
        error_messages={
            "max_length": f"That answer is too long: the limit is {MAX_CHARACTERS:,} characters."
        },
    )
    working = forms.CharField(
        required=False,
        max_length=MAX_WORKING,
        error_messages={
            "max_length": f"That working is too long: the limit is {MAX_WORKING:,} characters."
        },
    )
    hints = forms.IntegerField(required=False, min_value=0)  # that are on the page
    slot = forms.IntegerField(required=False)  # of a test, to go to once the answer is saved

    def clean(self) -> dict[str, Any]:
        fields = self.cleaned_data
        if fields.get("action") == "answer" and fields.get("text") == "":
            raise forms.ValidationError("Put your answer in the box first.")
        if fields.get("action") == "working" and fields.get("working") == "":
            raise forms.ValidationError("Write a line of working first.")
        return fields


class MoveForm(forms.Form):
    """Where a student is going in a set. With neither slot, it is to the first that is left."""

    slot = forms.IntegerField(required=False)
    after = forms.IntegerField(required=False)
    afresh = forms.BooleanField(required=False)
