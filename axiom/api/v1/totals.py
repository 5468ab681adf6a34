from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from axiom.api.endpoint import Endpoint
from feedback.classes import mastery


class WeekSerializer(serializers.Serializer[mastery.Week]):
    starts_at = serializers.DateTimeField()
    answered = serializers.IntegerField()
    alone = serializers.IntegerField(help_text="Right at the first try, with no help.")
    mastered = serializers.IntegerField(help_text="The times that a student mastered a skill.")


class SkillTotalsSerializer(serializers.Serializer[mastery.SkillTotals]):
    id = serializers.CharField()
    name = serializers.CharField()
    begun = serializers.IntegerField(help_text="Students, as are the next two.")
    mastered = serializers.IntegerField()
    need_help = serializers.IntegerField()
    weeks = WeekSerializer(source="trend.weeks", many=True)


class MasteryTotalsSerializer(serializers.Serializer[mastery.Totals]):
    students = serializers.IntegerField()
    weeks = WeekSerializer(source="trend.weeks", many=True)
    skills = serializers.SerializerMethodField(help_text="Those that someone has begun.")

    @extend_schema_field(SkillTotalsSerializer(many=True))
    def get_skills(self, totals: mastery.Totals) -> object:
        return [SkillTotalsSerializer(skill).data for skill in totals.skills.values()]


class MasteryTotals(Endpoint):
    area, serializer_class = "practice", MasteryTotalsSerializer

    def get(self, request: Request, course: str) -> Response:
        """The class's totals for each skill, and its last twelve weeks. It names no student."""
        return self.respond(mastery.totals([self.course])[0])
