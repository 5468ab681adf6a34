from typing import Any

from django import forms

from axiom.courses.models import Course
from axiom.lib.subprocesses import BadFile, run_in_subprocess
from knowledge.bank import access, answer_keys, pictures, variants, writing
from knowledge.bank.models import Body, Exercise, Picture, Solution
from knowledge.bank.templatetags.maths import maths
from knowledge.bank.writing import MAX_ACCEPTED, MAX_STEP_LINES
from solver import client as solver
from solver.answer import Identity, Verdict
from solver.errors import NoAnswer
from solver.limits import MAX_CHARACTERS
from solver.marking import choices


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
    accepted = forms.CharField(
        label="Also accept",
        required=False,
        max_length=MAX_CHARACTERS,
        widget=forms.Textarea({"rows": 2}),
        help_text="One a line: another answer, a tolerance such as 7.2 ± 0.5 cm or 980 +- 2%, "
        "or a range such as 6.4 to 6.9. Any one of them is enough.",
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
        self._numbers = solution.content.numbers if solution else ()
        if self._before:
            self.initial = {
                **self.initial,
                "steps": "\n".join(writing.step_lines(self._before)),
                "answer": writing.answer_line(self._before.answer),
                "accepted": "\n".join(self._before.accepted),
                "numbers": "\n".join(variants.value_lines(self._numbers)),
                "concepts": ", ".join(self._before.concepts),
            }

    def clean_steps(self) -> list[str]:
        lines = _lines(self.cleaned_data["steps"])
        if len(lines) > MAX_STEP_LINES:
            raise forms.ValidationError(f"A solution can have at most {MAX_STEP_LINES} steps.")
        return lines

    def clean_accepted(self) -> list[str]:
        if "accepted" not in self.data:  # A program that sends none keeps those of the same answer.
            is_same = self.cleaned_data.get("answer") == self.initial.get("answer")
            return _lines(self.initial.get("accepted", "") if is_same else "")
        if len(lines := _lines(self.cleaned_data["accepted"])) > MAX_ACCEPTED:
            raise forms.ValidationError(f"A key can accept at most {MAX_ACCEPTED} answers.")
        return lines

    def clean_concepts(self) -> list[str]:
        return [name.strip() for name in self.cleaned_data["concepts"].split(",") if name.strip()]

    def check_against(self, question: str, course: Course, new_problem: bool = False) -> None:
        """Make `body` from the cleaned fields."""
        fields = self.cleaned_data
        steps, answer, accepted = fields["steps"], fields["answer"], fields["accepted"]
        if self._numbers:
            try:
                variants.check(question, [answer, *accepted, *steps], self._numbers)
            except variants.BadTemplate as error:
                raise forms.ValidationError(str(error)) from None
            draft = writing.as_typed(steps, answer, fields["concepts"], accepted)
            self.body = Body(draft=draft, numbers=self._numbers)
        else:
            draft = writing.read_key(
                question, steps, answer, fields["concepts"], accepted, self._before
            )
            checks = answer_keys.check(question, draft, course.conventions)
            self.body = Body(draft=draft, checks=checks)
        doubts = {
            "answer": None if self._numbers else self._answer_warning(question, course),
            "steps": self._steps_warning(new_problem),
            "accepted": self._accepted_warning(),
        }
        if any(doubts.values()):
            self.fields["overrule"].widget = forms.CheckboxInput()
        for name, doubt in doubts.items():
            if doubt and not fields["overrule"]:
                self.add_error(name, maths(doubt))

    def _answer_warning(self, question: str, course: Course) -> str | None:
        draft, checks = self.body.draft, self.body.checks
        stem, options = choices.split(question)
        if stem != question and draft.answer.text not in options:
            return "This is none of the options. Type one of them, or its letter."
        if failed := [check.detail for check in checks if not check.passed]:
            return f"This fails Axiom's check: {'; '.join(failed)}."
        if draft.verdict(checks) is not Verdict.UNVERIFIED:
            return None
        solved = answer_keys.confident_draft(question, course.conventions)
        if not solved or solved.answer.latex == draft.answer.latex:
            return None
        own = writing.answer_line(solved.answer)
        return f"Axiom could not check this answer. Its own is {own}."

    def _accepted_warning(self) -> str | None:
        before, draft = self._before, self.body.draft
        if before and draft.accepted and draft.accepted == before.accepted:
            is_same = draft.answer.latex == before.answer.latex
            return None if is_same else "The answer has changed, but these have not."
        return None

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
        widget=forms.Textarea({"rows": 6, "cols": 80}),
        help_text="A student who asks this same problem gets this answer. For multiple choice, "
        "end with a line for each option: A) 36, B) 42.",
    )
    picture = forms.FileField(label="Add a picture", required=False)
    description = forms.CharField(
        label="What it shows",
        required=False,
        max_length=500,
        widget=forms.TextInput({"size": 60}),
        help_text="For students who cannot see it. Once saved, the picture is a line of the "
        "question, where you can move it, reword this or delete it.",
    )
    numbers = forms.CharField(
        label="Sets of numbers",
        required=False,
        max_length=50_000,
        widget=forms.Textarea({"rows": 2}),
        help_text="To give each student their own, write a set on each line: a = 2, b = 3.5. "
        "Then use {a} in the question, and a formula such as {={a} * {b}} in the answer.",
    )
    based_on = forms.CharField(required=False, widget=forms.HiddenInput)

    identity: Identity

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["based_on"] = str(self.instance.solution_id or "")
        self.start_from(self.instance.solution)
        self.new_pictures: dict[str, bytes] = {}  # stored with the entry

    def clean_numbers(self) -> None:
        if "numbers" in self.data:
            try:
                self._numbers = variants.read_values(_lines(self.cleaned_data["numbers"]))
            except variants.BadTemplate as error:
                raise forms.ValidationError(str(error)) from None

    def clean_picture(self) -> None:
        if file := self.cleaned_data["picture"]:
            content = file.read(pictures.MAX_BYTES + 1)
            try:
                webp = run_in_subprocess(pictures.as_webp, content)
            except BadFile as error:
                raise forms.ValidationError(str(error)) from None
            self.new_pictures = {pictures.name_of(content): webp}

    def full_clean(self) -> None:
        super().full_clean()
        if self.errors and self.new_pictures:  # A browser does not send a file twice.
            self.add_error("picture", "Choose the picture again.")

    def clean(self) -> dict[str, Any]:
        if self.cleaned_data.get("based_on") != self.initial["based_on"]:
            # Steps and answer belong together, so the teacher looks at the mix before it is saved.
            self.data = self.data.copy()  # type: ignore[attr-defined]
            self.data["based_on"] = self.initial["based_on"]
            raise forms.ValidationError(
                "Someone changed this answer while you were editing. Theirs is under History, "
                "and what you typed is below. Save again to replace theirs."
            )
        if self.errors:
            return self.cleaned_data
        course = self.cleaned_data.get("course") or self.instance.course
        try:
            text = self._question()
            self.identity = solver.identify(text).but(text=text)
        except NoAnswer as error:
            raise forms.ValidationError({"text": str(error)}) from None
        if new_problem := self.identity.fingerprint != self.instance.fingerprint:
            if access.bank_entry(course, self.identity.fingerprint):
                message = "The bank already has an entry for this problem. Edit that one instead."
                raise forms.ValidationError({"text": message})
            self._before = self._before and writing.without_readings(self._before)
        self.check_against(self.identity.text, course, new_problem)
        return self.cleaned_data

    def _question(self) -> str:
        """With any new picture, which goes above the options."""
        text: str = self.cleaned_data["text"].replace("\r\n", "\n")
        named = pictures.named_in(text)
        if named - set(Picture.objects.filter(name__in=named).values_list("name", flat=True)):
            raise forms.ValidationError({"text": "It names a picture that is not in the bank."})
        stem, options = choices.split(text)
        options = options if stem != text else ()
        for name in self.new_pictures:
            if not (description := self.cleaned_data["description"]):
                raise forms.ValidationError({"description": "Say what the picture shows."})
            stem += f"\n{pictures.tag(name, description)}"
        return choices.written(stem, options) if self.new_pictures else text


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]
