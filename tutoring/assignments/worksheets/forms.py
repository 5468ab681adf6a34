from typing import Any

from django import forms
from django.http import QueryDict

from axiom.lib.subprocesses import BadFile
from knowledge.documents.reading.extracting import ACCEPTED, extract, limit_size
from solver.errors import NoAnswer
from solver.limits import MAX_CHARACTERS
from tutoring.assignments import services
from tutoring.assignments.worksheets.checking import Checked, Checker, TooManyToSolve
from tutoring.assignments.worksheets.records import Finding, Row, Sheet
from tutoring.assignments.worksheets.splitting import split

_PHONE_LINE = 30  # characters


class UploadForm(forms.Form):
    file = forms.FileField(
        label="A Word, PDF or text file",
        required=False,
        max_length=200,
        widget=forms.FileInput({"accept": ACCEPTED}),
    )
    text = forms.CharField(
        label="Or paste the questions",
        required=False,
        widget=forms.Textarea({"rows": 8}),
        help_text="Number them 1., 2. and their parts (a), (b). A key can follow, under “Answers”.",
    )

    sheet: Sheet

    def clean(self) -> None:
        if self.errors:
            return
        file, text = self.cleaned_data["file"], self.cleaned_data["text"]
        if bool(file) == bool(text):
            raise forms.ValidationError("Choose a file or paste the questions, but not both.")
        try:
            if file:
                limit_size(file.size)
            pages = extract(file.name, file.read(), marked=True).pages if file else [text]
            self.sheet = split(pages)
        except BadFile as error:
            self.add_error("file" if file else "text", str(error))


class RowForm(forms.Form):
    """One question. A guess of the solver's, or an answer that it disputes, must be confirmed."""

    use = forms.BooleanField(required=False)
    text = forms.CharField(label="Question", required=False, widget=forms.Textarea)
    answer = forms.CharField(required=False)
    confirm = forms.BooleanField(label="I have checked this answer", required=False)

    checked: Checked | None = None

    def __init__(self, data: QueryDict | None, number: int, row: Row, checker: Checker) -> None:
        initial = {"use": row.is_whole, "text": row.text, "answer": row.answer}
        super().__init__(data, prefix=str(number), initial=initial)
        lines = sum(len(line) // _PHONE_LINE + 1 for line in row.text.split("\n"))
        self.fields["text"].widget.attrs["rows"] = min(lines, 12)
        self.row, self.checker = row, checker
        self.finding, self.remark = row.finding, row.remark

    @property
    def asks_to_confirm(self) -> bool:
        return self.finding in (Finding.GUESSED, Finding.DISPUTED)

    def clean(self) -> None:
        fields: dict[str, Any] = self.cleaned_data
        if self.errors or not fields["use"]:
            return
        text, answer = fields["text"].replace("\r\n", "\n"), fields["answer"]
        if not text:
            raise forms.ValidationError({"text": "Type the question, or untick it."})
        if len(answer) > MAX_CHARACTERS:
            raise forms.ValidationError({"answer": f"The limit is {MAX_CHARACTERS:,} characters."})
        # An answer that Axiom filled in is never taken as the teacher's own.
        is_axioms = answer == self.row.answer and self.row.is_axioms
        try:
            checked = self.checker.check(text, "" if is_axioms else answer)
            if is_axioms and checked.answer != answer:
                checked = self.checker.check(text, answer).doubted()
        except NoAnswer as error:
            raise forms.ValidationError({"text": str(error)}) from None
        except TooManyToSolve:
            return
        self.finding, self.remark = checked.finding, checked.remark
        if checked.finding is Finding.UNSOLVED:
            raise forms.ValidationError({"answer": "Type the answer, or untick the question."})
        if checked.needs_confirming and not answer:
            message = f"Axiom is not sure of its answer, {checked.answer}. Type the right one."
            self.finding = Finding.UNSOLVED
            raise forms.ValidationError({"answer": message})
        if checked.needs_confirming and not fields["confirm"]:
            message = "Confirm the answer, change it, or untick the question."
            raise forms.ValidationError({"confirm": message})
        self.checked = checked


def ticked_problems(rows: list[RowForm], checker: Checker, only_ready: bool) -> list[Checked]:
    """Raises `ValidationError`. With `only_ready`, those that want an answer are left out."""
    labels: dict[str, str] = {}
    for form in rows:
        if form.is_valid() and form.checked:
            fingerprint = form.checked.identity.fingerprint
            if fingerprint in labels:
                form.add_error("text", f"It is the same problem as {labels[fingerprint]}.")
            labels.setdefault(fingerprint, form.row.label)
    if checker.refused:
        raise forms.ValidationError(
            "Nothing is set yet, as there was much to check. Press the button again. "
            f"Questions still to check: {checker.refused}."
        )
    if (waiting := [form.row.label for form in rows if form.errors]) and not only_ready:
        raise forms.ValidationError(f"Nothing is set yet. Look at {', '.join(waiting)}.")
    ready = [form.checked for form in rows if form.checked and not form.errors]
    if not ready:
        raise forms.ValidationError("Tick at least one question that has an answer.")
    if len(ready) > services.MAX_PROBLEMS:
        raise forms.ValidationError(
            f"{len(ready)} are ticked, and a set can have {services.MAX_PROBLEMS}. Untick some."
        )
    return ready
