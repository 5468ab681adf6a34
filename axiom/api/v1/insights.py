from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from axiom.api.endpoint import Endpoint
from feedback.reports import insights
from feedback.reports.activity import Activity
from solver.answer import Verdict


class PeriodSerializer(serializers.Serializer[Any]):
    days = serializers.IntegerField(default=7, min_value=1, max_value=366)


class TopicSerializer(serializers.Serializer[insights.Topic]):
    name = serializers.CharField()
    students = serializers.IntegerField(help_text="Who asked about it.")
    troubled = serializers.IntegerField(help_text="Who took a hint or made a mistake.")


class MistakeSerializer(serializers.Serializer[insights.Mistake]):
    name = serializers.CharField()
    students = serializers.IntegerField()
    times = serializers.IntegerField()


class ActivitySerializer(serializers.Serializer[insights.Student]):
    student = serializers.CharField(source="login")
    last_active = serializers.DateTimeField(allow_null=True)
    asked = serializers.IntegerField()
    alone = serializers.IntegerField(help_text="Solved with no hint.")
    helped = serializers.IntegerField(help_text="Solved with help.")
    after_solution = serializers.IntegerField(help_text="Answered after seeing the solution.")
    in_progress = serializers.IntegerField()
    stuck = serializers.IntegerField()
    unfinished = serializers.IntegerField(help_text="In progress, or stuck.")


class ReviewedSerializer(serializers.Serializer[insights.Reviewed]):
    verdict = serializers.ChoiceField([verdict.value for verdict in Verdict])
    reviewed = serializers.IntegerField()
    overturned = serializers.IntegerField(help_text="Rejected, or given another final answer.")


class InsightsSerializer(serializers.Serializer[Any]):
    topics = TopicSerializer(many=True)
    mistakes = MistakeSerializer(many=True)
    students = ActivitySerializer(many=True)
    verdicts = ReviewedSerializer(many=True)


class Insights(Endpoint):
    area, serializer_class = "insights", InsightsSerializer

    @extend_schema(parameters=[PeriodSerializer])
    def get(self, request: Request, course: str) -> Response:
        """How the class has got on in the last `days`."""
        activity = Activity.in_last(self.validated(PeriodSerializer)["days"], self.course)
        return self.respond(
            {
                "topics": insights.topics(activity),
                "mistakes": insights.mistakes(activity),
                "students": insights.students(activity),
                "verdicts": insights.verdicts(activity),
            }
        )
