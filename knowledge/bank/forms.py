from typing import Any

from django import forms

from axiom.courses.models import Course
from knowledge.bank import access, answer_keys, writing
from knowledge.bank.models import Body, Exercise, Solution
from knowledge.bank.templatetags.maths import maths
from knowledge.bank.writing import MAX_STEP_LINES
from solver import client as solver
from solver.answer import Identity, Verdict
from solver.errors import NoAnswer
from solver.limits import MAX_CHARACTERS


class SolutionForm(forms.Form):
    """A teacher's working. The solver checks it and warns, and the teacher has the last word."""

    steps = forms.CharField(
        required=False,
        max_length=50_000,
        widget=forms.Textarea({"rows": 7}),
        help_text="One step a line. Put maths in a sentence between $ signs, and end a step "
        "with the line it leads to between $$ signs. A line such as 2x = 4 needs no signs.",
    )
    answer = forms.CharField(
        label="Final answer",
        max_length=MAX_CHARACTERS,
        widget=forms.TextInput({"size": 60}),
        help_text="Maths, such as x = 2 or x = 3, or words.",
    )
    concepts = forms.CharField(
        label="Key concepts",
        required=False,
        max_length=300,
        widget=forms.TextInput({"size": 60}),
        help_text="Separated by commas.",
    )
    overrule = forms.BooleanField(
        label="This is right: publish it anyway", required=False, widget=forms.HiddenInput
    )

    body: Body

    def start_from(self, solution: Solution | None) -> None:
        self._before = solution.content.draft if solution else None
        if self._before:
            self.initial = {
                **self.initial,
                "steps": "\n".join(writing.step_lines(self._before)),
                "answer": writing.answer_line(self._before.answer),
                "concepts": ", ".join(self._before.concepts),
            }

    def clean_steps(self) -> list[str]:
        lines = [line.strip() for line in self.cleaned_data["steps"].splitlines() if line.strip()]
        if len(lines) > MAX_STEP_LINES:
            raise forms.ValidationError(f"A solution can have at most {MAX_STEP_LINES} steps.")
        return lines

    def clean_concepts(self) -> list[str]:
        return [name.strip() for name in self.cleaned_data["concepts"].split(",") if name.strip()]

    def check_against(self, question: str, course: Course, new_problem: bool = False) -> None:
        """Make `body` from the cleaned fields."""
        fields = self.cleaned_data
        draft = writing.read_draft(
            fields["steps"], fields["answer"], fields["concepts"], self._before
        )
        self.body = Body(draft=draft, checks=answer_keys.check(question, draft, course.conventions))
        doubts = {
            "answer": self._answer_warning(question, course),
            "steps": self._steps_warning(new_problem),
        }
        if any(doubts.values()):
            self.fields["overrule"].widget = forms.CheckboxInput()
        for name, doubt in doubts.items():
            if doubt and not fields["overrule"]:
                self.add_error(name, maths(doubt))

    def _answer_warning(self, question: str, course: Course) -> str | None:
        draft, checks = self.body.draft, self.body.checks
        if failed := [check.detail for check in checks if not check.passed]:
            return f"This fails Axiom's check: {'; '.join(failed)}."
        if draft.verdict(checks) is not Verdict.UNVERIFIED:
            return None
        solved = answer_keys.confident_draft(question, course.conventions)
        if not solved or solved.answer.latex == draft.answer.latex:
            return None
        own = writing.answer_line(solved.answer)
        return f"Axiom could not check this answer. Its own is {own}."

    def _steps_warning(self, new_problem: bool) -> str | None:
        before, steps = self._before, self.cleaned_data["steps"]
        if not (before and steps and steps == writing.step_lines(before)):
            return None
        if not new_problem and self.body.draft.answer.latex == before.answer.latex:
            return None
        changed = "question" if new_problem else "answer"
        return f"The {changed} has changed, but these steps have not. Rewrite or delete them."


class EntryForm(SolutionForm, forms.ModelForm[Exercise]):
    """A bank entry in admin: the question and its solution together."""

    text = forms.CharField(
        label="Question",
        max_length=MAX_CHARACTERS,
        widget=forms.Textarea({"rows": 3, "cols": 80}),
        help_text="A student who asks this same problem gets this answer.",
    )
    based_on = forms.CharField(required=False, widget=forms.HiddenInput)

    identity: Identity

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["based_on"] = str(self.instance.solution_id or "")
        self.start_from(self.instance.solution)

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        if self.cleaned_data["based_on"] != self.initial["based_on"]:
            raise forms.ValidationError(
                "Someone changed this answer while you were editing. "
                "Copy your text, then reload the page to see theirs."
            )
        course = self.cleaned_data.get("course") or self.instance.course
        try:
            text = self.cleaned_data["text"].replace("\r\n", "\n")
            self.identity = solver.identify(text).but(text=text)
        except NoAnswer as error:
            raise forms.ValidationError({"text": str(error)}) from None
        if new_problem := self.identity.fingerprint != self.instance.fingerprint:
            if access.bank_entry(course, self.identity.fingerprint):
                message = "The bank already has an entry for this problem. Edit that one instead."
                raise forms.ValidationError({"text": message})
            self._before = self._before and self._before.model_copy(update={"reading": None})
        self.check_against(self.identity.text, course, new_problem)
        return self.cleaned_data
