from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema, extend_schema_serializer
from rest_framework import serializers
from rest_framework.exceptions import ValidationError
from rest_framework.mixins import ListModelMixin
from rest_framework.request import Request
from rest_framework.response import Response

from axiom.accounts import managed
from axiom.accounts.models import Member, User
from axiom.api.access import member_with_login
from axiom.api.endpoint import Endpoint
from axiom.api.keys import key_of
from axiom.courses import access, services
from axiom.courses.models import Course, Enrolment, Subject


class CourseSerializer(serializers.ModelSerializer[Course]):
    archived = serializers.BooleanField(source="is_archived", read_only=True)
    subjects = serializers.ListField(
        child=serializers.ChoiceField(Subject.choices),
        required=False,
        max_length=len(Subject),
        help_text="To practise. With none, it is those in the course's name, or else maths.",
    )

    class Meta:
        model = Course
        fields = [
            "slug",
            "name",
            "join_code",
            "help_policy",
            "review_policy",
            "subjects",
            "words",
            "decimal_mark",
            "archived",
        ]


@extend_schema_serializer(component_name="Course")  # as clients made from the schema know it
class CourseChangeSerializer(CourseSerializer):
    archived = serializers.BooleanField(
        source="is_archived", help_text="It can then be read, but takes nothing new."
    )


class NewCourseSerializer(CourseSerializer):
    teacher = serializers.CharField(write_only=True, help_text="The login of its first teacher.")

    class Meta(CourseSerializer.Meta):
        fields = [*CourseSerializer.Meta.fields, "teacher"]


class EnrolmentSerializer(serializers.Serializer[Enrolment]):
    id = serializers.IntegerField()
    login = serializers.CharField(source="member.user.username")
    name = serializers.CharField(source="member")
    role = serializers.ChoiceField(Enrolment.Role.choices)


class NewEnrolmentSerializer(serializers.Serializer[Any]):
    login = serializers.CharField(required=False, help_text="Of someone in the school.")
    first_name = serializers.CharField(required=False, max_length=150)
    last_name = serializers.CharField(required=False, max_length=150)
    role = serializers.ChoiceField(Enrolment.Role.choices, default=Enrolment.Role.STUDENT)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("login" in attrs) == ("first_name" in attrs):
            raise ValidationError({"login": "Give a login, or else a new student's first_name."})
        member = member_with_login(attrs["login"]) if "login" in attrs else None
        if "login" in attrs and not member:
            raise ValidationError({"login": "Nobody in this school has that login."})
        if attrs["role"] == Enrolment.Role.TEACHER and not (member and member.is_staff):
            raise ValidationError({"role": "Only the school's teachers and admins can teach."})
        return attrs | {"member": member}


class Courses(ListModelMixin, Endpoint):
    area, serializer_class, queryset = "courses", CourseSerializer, Course.objects.all()

    def get(self, request: Request) -> Response:
        return self.list(request)

    @extend_schema(request=NewCourseSerializer, responses={201: CourseSerializer})
    def post(self, request: Request) -> Response:
        """Create a course. Its slug comes from its name, and never changes."""
        fields = self.validated(NewCourseSerializer)
        if not ((teacher := member_with_login(fields.pop("teacher"))) and teacher.is_staff):
            raise ValidationError({"teacher": "No teacher in this school has that login."})
        return self.respond(services.create_course(Course(**fields), teacher, key_of(request)), 201)


class OneCourse(Endpoint):
    area, serializer_class = "courses", CourseSerializer

    def get(self, request: Request, course: str) -> Response:
        return self.respond(self.course)

    @extend_schema(request=CourseChangeSerializer)
    @transaction.atomic
    def patch(self, request: Request, course: str) -> Response:
        fields = self.validated(CourseChangeSerializer, partial=True)
        if "is_archived" in fields:
            services.set_archived(self.course, fields.pop("is_archived"), key_of(request))
        changed = [name for name, value in fields.items() if getattr(self.course, name) != value]
        for name in changed:
            setattr(self.course, name, fields[name])
        services.change_settings(self.course, changed, key_of(request))
        return self.respond(self.course)


class Enrolments(ListModelMixin, Endpoint):
    area, serializer_class = "courses", EnrolmentSerializer

    def get_queryset(self) -> QuerySet[Enrolment]:
        return self.course.enrolments.filter(member__is_active=True).select_related("member__user")

    def get(self, request: Request, course: str) -> Response:
        return self.list(request)

    @extend_schema(request=NewEnrolmentSerializer, responses={201: EnrolmentSerializer})
    @transaction.atomic
    def post(self, request: Request, course: str) -> Response:
        """Enrol someone by `login`, or make a student's account from a name. Someone who is
        enrolled already stays so, and a student can become a teacher."""
        access.require_open(self.course)
        fields = self.validated(NewEnrolmentSerializer)
        if not (member := fields["member"]):
            user = User(first_name=fields["first_name"], last_name=fields.get("last_name", ""))
            managed.create_students([member := Member(user=user)], key_of(request))
        if fields["role"] == Enrolment.Role.TEACHER:
            services.add_teacher(self.course, member, key_of(request))
        else:
            services.add_student(self.course, member, key_of(request))
        return self.respond(self.course.enrolments.get(member=member), 201)


class OneEnrolment(Endpoint):
    area, serializer_class = "courses", EnrolmentSerializer

    def delete(self, request: Request, pk: int) -> Response:
        """A course keeps its last teacher."""
        services.remove(get_object_or_404(Enrolment, pk=pk), key_of(request))
        return Response(status=204)
