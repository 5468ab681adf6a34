"""The page that shows a teacher what a question would match, and why."""

from typing import Any

from django import forms

from axiom.accounts.models import Member
from axiom.courses.access import taught_by
from axiom.courses.models import Course
from knowledge.bank.finding import matching
from knowledge.search import vectors
from solver import client as solver
from solver.errors import NoAnswer
from solver.limits import MAX_CHARACTERS
from solver.verbatim.wording import Wording

_SHOWN = 5


class TryForm(forms.Form):
    course: "forms.ModelChoiceField[Course]" = forms.ModelChoiceField(None, empty_label=None)
    question = forms.CharField(
        max_length=MAX_CHARACTERS,
        widget=forms.Textarea({"rows": 3}),
        help_text="As a student might type it. Nothing is stored.",
    )

    def __init__(self, *args: Any, teacher: Member) -> None:
        super().__init__(*args)
        self.fields["course"].queryset = taught_by(teacher)  # type: ignore[attr-defined]

    def findings(self) -> dict[str, Any]:
        if not self.is_valid():
            return {}
        course, question = self.cleaned_data["course"], self.cleaned_data["question"]
        try:
            same = matching.same_problem(course, question, solver.identify(question))
        except NoAnswer as error:
            self.add_error("question", str(error))
            return {}
        close = matching.close_to(course, question, _SHOWN + 1)
        return {
            "tried": True,
            "same": same,
            "answer": same and same.solution and same.solution.as_answer(),
            "word_for_word": same and Wording.of(question).is_same_as(Wording.of(same.text)),
            "close": [each for each in close if each.entry != same][:_SHOWN],
            "by_meaning": vectors.is_available(),
        }
