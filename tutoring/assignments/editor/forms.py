from datetime import datetime, timedelta
from statistics import median_low
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.text import Truncator

from axiom.accounts.models import Member
from axiom.courses.access import students_by_name, students_of, taught_by
from axiom.courses.models import Course, HelpPolicy
from solver.skills import catalogue
from tutoring.assignments.forms import DATE_AND_TIME, MAX_MINUTES, SetForm, not_past
from tutoring.assignments.setting import MAX_QUESTIONS
from tutoring.chat.models import ProblemSet
from tutoring.practice import curriculum
from tutoring.practice.models import Mastery

_MOST_TO_MASTER = 10
_USUAL_AGE = 13  # of a class that has practised nothing yet


def morning_in(days: int) -> datetime:
    day = timezone.localtime() + timedelta(days=days)
    return day.replace(hour=9, minute=0, second=0, microsecond=0)


class SetWorkForm(SetForm):
    """Only the skills have no default."""

    skills = forms.MultipleChoiceField(required=False)
    questions = forms.IntegerField(initial=10, min_value=1, max_value=MAX_QUESTIONS)
    revision = forms.TypedChoiceField(
        label="Add revision",
        choices={0: "None", 2: "2 questions", 3: "3 questions", 5: "5 questions"},
        coerce=int,
        required=False,
        help_text="Axiom picks these for each student, from what they are forgetting.",
    )
    students = forms.ModelMultipleChoiceField[Member](
        None, required=False, widget=forms.CheckboxSelectMultiple, label="Only for"
    )

    class Meta(SetForm.Meta):
        fields = [*SetForm.Meta.fields, "kind", "until_mastered"]
        widgets = SetForm.Meta.widgets | {"kind": forms.RadioSelect}

    def __init__(self, data: QueryDict | None, course: Course, chosen: QueryDict) -> None:
        """`chosen` has the skills and students that a link has ticked already."""
        initial: dict[str, Any] = {name: chosen.getlist(name) for name in ("skills", "students")}
        initial |= {"due_at": morning_in(7), "minutes": 30}
        super().__init__(data, instance=ProblemSet(course=course), initial=initial)
        self.course, fields = course, self.fields
        del fields["solutions_open_on"]
        fields["skills"].choices = [(name, name) for name in curriculum.skills_of(course)]  # type: ignore[attr-defined]
        fields["students"].queryset = students_by_name(course)  # type: ignore[attr-defined]
        fields["title"].required, fields["due_at"].required = False, True
        fields["title"].help_text = "Leave it empty to name it after its skills."
        fields["due_at"].help_text = ""

    def unused_fields(self) -> list[str]:
        return []

    def clean(self) -> dict[str, Any]:
        fields = super().clean()
        if fields.get("kind") == ProblemSet.Kind.TEST:
            fields |= {"until_mastered": False, "revision": 0, "help_policy": HelpPolicy.HINTS}
            if not fields.get("minutes") and "minutes" not in self.errors:
                self.add_error("minutes", "A test needs a time limit.")
        else:
            fields["minutes"] = None
        fields["revision"] = fields.get("revision") or 0
        skills = fields.get("skills", [])
        if not skills and "preview" not in self.data:
            raise forms.ValidationError("Tick at least one skill, or a whole topic.")
        fields["title"] = fields.get("title") or self._title(skills, fields.get("kind"))
        most = _MOST_TO_MASTER if fields.get("until_mastered") else fields.get("questions", 0)
        self.left_out = max(len(skills) - most, 0)
        fields["skills"] = self._nearest_the_class(skills, most) if self.left_out else skills
        return fields

    def _title(self, skills: list[str], kind: str | None) -> str:
        strands = dict.fromkeys(catalogue.STRANDS[catalogue.skills()[s].strand] for s in skills)
        names = [curriculum.name_of(s, self.course) for s in skills] if len(skills) < 3 else strands
        title = self.course.dialect.reworded(" · ".join(names))
        return Truncator(title or ("Test" if kind == ProblemSet.Kind.TEST else "Homework")).chars(
            100
        )

    def _nearest_the_class(self, names: list[str], most: int) -> list[str]:
        """A topic spans many years, so those for the age that the class works at are taken."""
        skills = curriculum.skills_of(self.course)
        practised = Mastery.objects.filter(member__in=students_of(self.course), skill__in=skills)
        ages = [skills[name].age for name in practised.values_list("skill", flat=True)]
        age = median_low(ages or [_USUAL_AGE])
        nearest = sorted(names, key=lambda name: abs(skills[name].age - age))[:most]
        return [name for name in names if name in nearest]


class SkillForm(forms.Form):
    def __init__(self, data: QueryDict | None, course: Course) -> None:
        super().__init__(data)
        by_strand: dict[str, dict[str, str]] = {}
        for name, skill in curriculum.skills_of(course).items():
            strand = course.dialect.reworded(catalogue.STRANDS[skill.strand])
            by_strand.setdefault(strand, {})[name] = curriculum.name_of(name, course)
        self.fields["skill"] = forms.ChoiceField(
            label="Skill", choices={"": "Choose a skill"} | by_strand
        )


class CopyForm(forms.Form):
    def __init__(self, data: QueryDict | None, teacher: Member) -> None:
        super().__init__(data)
        courses = taught_by(teacher).filter(is_archived=False)
        self.fields["course"] = forms.ModelChoiceField(courses, label="Class", to_field_name="slug")


class LongerForm(forms.Form):
    due_at = forms.DateTimeField(label="Until", required=False, widget=DATE_AND_TIME)
    extra_minutes = forms.IntegerField(required=False, min_value=0, max_value=MAX_MINUTES)

    def __init__(self, data: QueryDict | None, problem_set: ProblemSet) -> None:
        super().__init__(data)
        self.problem_set = problem_set
        students = students_by_name(problem_set.course)
        if problem_set.is_for_some:
            students = students.filter(pk__in=problem_set.assignees.values("member"))
        self.fields["student"] = forms.ModelChoiceField(students)
        self.order_fields(["student"])
        if not problem_set.is_test:
            del self.fields["extra_minutes"]

    def clean_due_at(self) -> datetime | None:
        when, usual = not_past(self.cleaned_data["due_at"]), self.problem_set.due_at
        if when and usual and when <= usual:
            raise forms.ValidationError("Choose a time that is later than the class has.")
        return when
