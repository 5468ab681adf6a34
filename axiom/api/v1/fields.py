"""How a call names a course and a person, and how an answer is shown."""

from html import unescape
from typing import Any

from django.forms import BaseForm
from django.utils.html import strip_tags
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.exceptions import ValidationError

from axiom.accounts.models import Member
from axiom.api.access import member_with_login
from axiom.courses.access import require_open, taught_by
from axiom.courses.models import Course
from solver.answer import Answer


class CourseField(serializers.CharField):
    """The slug of a course that still takes questions and documents."""

    def run_validation(self, data: Any = serializers.empty) -> Any:
        if (slug := super().run_validation(data)) is None:
            return None
        if course := Course.objects.filter(slug=slug).first():
            require_open(course)
            return course
        raise ValidationError(f"This school has no course “{slug}”.")


@extend_schema_field({"oneOf": [{"$ref": "#/components/schemas/Answer"}, {"type": "null"}]})
class AnswerField(serializers.Field[Answer, Any, dict[str, Any], Any]):
    def to_representation(self, value: Answer) -> dict[str, Any]:
        return value.model_dump(mode="json")


@extend_schema_field({"type": ["string", "null"]})
class CareField(serializers.Field[Any, Any, str | None, Any]):
    def __init__(self) -> None:
        help_text = "A caring reply or an offer of help. If there is one, show it to the student."
        super().__init__(source="*", read_only=True, help_text=help_text)

    def to_representation(self, value: Any) -> str | None:
        care: str | None = self.context["view"].care
        return care


class ForStudentSerializer(serializers.Serializer[Any]):
    """A call that may be made for a student, whose course's policies then hold."""

    course = CourseField(default=None, allow_null=True, help_text="Its slug.")
    student = serializers.CharField(default=None, allow_null=True, help_text="A login.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs["student"] is None:
            return attrs
        if attrs["course"] is None:
            raise ValidationError({"course": "A call for a student needs a course."})
        return attrs | {"student": enrolled(attrs["course"], attrs["student"])}


class WorkingSerializer(serializers.Serializer[Any]):
    """A solution as a teacher writes it."""

    teacher = serializers.CharField(help_text="The login of the teacher who vouches for it.")
    answer = serializers.CharField(help_text="Maths, such as x = 2, or words.")
    accepted = serializers.ListField(
        child=serializers.CharField(),
        required=False,
        help_text="Other answers, tolerances such as `7.2 ± 0.5 cm`, and ranges such as `6 to 7`.",
    )
    steps = serializers.ListField(child=serializers.CharField(), default=list)
    concepts = serializers.ListField(child=serializers.CharField(), default=list)
    overrule = serializers.BooleanField(
        default=False, help_text="Publish it even though the solver disagrees."
    )


def as_form_data(working: dict[str, Any]) -> dict[str, Any]:
    """Convert the fields to what the pages' form takes, so that the API makes the same checks."""
    lists = {"steps": "\n".join(working["steps"]), "concepts": ",".join(working["concepts"])}
    if "accepted" in working:
        lists["accepted"] = "\n".join(working["accepted"])
    return working | lists


def require_valid(form: BaseForm, **renamed: str) -> None:
    if not form.is_valid():
        names = {"__all__": "non_field_errors"} | renamed
        raise ValidationError(
            {
                names.get(name, name): [unescape(strip_tags(str(fault))) for fault in faults]
                for name, faults in form.errors.items()
            }
        )


def enrolled(course: Course, login: str) -> Member:
    if (member := member_with_login(login)) and course.enrolments.filter(member=member).exists():
        return member
    raise ValidationError({"student": "Nobody in this course has that login."})


def teacher_of(course: Course, login: str) -> Member:
    if (member := member_with_login(login)) and taught_by(member).contains(course):
        return member
    raise ValidationError({"teacher": "No teacher of this course has that login."})
