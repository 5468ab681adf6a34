from typing import Any

from django import forms
from django.http import HttpRequest, QueryDict

from axiom.accounts.access import members
from axiom.accounts.models import Member, User
from axiom.courses import access, invitations, services
from axiom.courses.models import Course, Enrolment, Invitation, Subject


class CourseForm(forms.ModelForm[Course]):
    subjects = forms.MultipleChoiceField(
        label="Subjects to practise",
        choices=Subject.choices,
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="With none ticked, it is those in the course's name, or else maths.",
    )

    class Meta:
        model = Course
        fields = [
            "name",
            "help_policy",
            "review_policy",
            "subjects",
            "words",
            "decimal_mark",
            "gravity",
            "significant_figures",
            "angles",
        ]
        labels = {"help_policy": "How much help", "review_policy": "When you review"}
        widgets = {"help_policy": forms.RadioSelect, "review_policy": forms.RadioSelect}


class JoinForm(forms.Form):
    code = forms.CharField(
        label="Join code",
        max_length=40,
        help_text="Your teacher will give you this.",
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "characters"}),
    )

    def clean_code(self) -> Course | Invitation:
        code = self.cleaned_data["code"]
        found = access.course_with_code(code) or access.invitation_with_code(code)
        if not found:
            raise forms.ValidationError("No course has that code. Check it with your teacher.")
        if isinstance(found, Course) and found.is_archived:
            raise forms.ValidationError("That course is archived. Ask your teacher for a new code.")
        return found


class SignupForm(JoinForm):
    """Part of allauth's form. Only someone with a code gets an account, and staff can find them."""

    first_name = forms.CharField(
        max_length=150, required=False, widget=forms.TextInput({"autocomplete": "given-name"})
    )
    last_name = forms.CharField(
        max_length=150,
        required=False,
        help_text="As your school knows you, so that your teachers can tell who you are.",
        widget=forms.TextInput({"autocomplete": "family-name"}),
    )
    field_order = ["code", "first_name", "last_name"]

    def clean(self) -> dict[str, Any]:
        """A name is required, unless the school has given it in an invitation."""
        super().clean()
        fields, found = self.cleaned_data, self.cleaned_data.get("code")
        invited = found if isinstance(found, Invitation) else None
        for name in ("first_name", "last_name"):
            if fields.get(name) != "":
                continue
            if invited and (invited.first_name or invited.last_name):
                fields[name] = getattr(invited, name)
            else:
                self.add_error(name, f"Give your {name.replace('_', ' ')}.")
        return fields

    def signup(self, request: HttpRequest, user: User) -> None:
        if isinstance(found := self.cleaned_data["code"], Invitation):
            invitations.accept(found, user)
        else:
            services.join(found, user)


class TeacherForm(forms.Form):
    def __init__(self, course: Course, data: QueryDict | None) -> None:
        super().__init__(data)
        teaching = course.enrolments.filter(role=Enrolment.Role.TEACHER).values("member")
        staff = members().filter(is_active=True).exclude(role=Member.Role.STUDENT)
        self.fields["teacher"] = forms.ModelChoiceField(
            staff.exclude(pk__in=teaching),
            label="Add a co-teacher",
            help_text="They can do all that you can here. An admin invites new staff.",
        )


class InvitationForm(forms.ModelForm[Invitation]):
    class Meta:
        model = Invitation
        fields = ["email", "first_name", "last_name", "role"]
