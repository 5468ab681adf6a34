from django.db.models import QuerySet
from rest_framework import serializers
from rest_framework.exceptions import PermissionDenied
from rest_framework.mixins import ListModelMixin
from rest_framework.request import Request
from rest_framework.response import Response

from axiom.api.endpoint import Endpoint
from axiom.api.keys import key_of
from tutoring.chat.sources import Source
from tutoring.safety.access import key_reads_alerts
from tutoring.safety.models import Alert, AlertMessage


class AlertMessageSerializer(serializers.Serializer[AlertMessage]):
    text = serializers.CharField()
    place = serializers.ChoiceField(Source.choices, source="source")
    course = serializers.CharField(source="course.slug", allow_null=True)
    created_at = serializers.DateTimeField()


class AlertSerializer(serializers.Serializer[Alert]):
    id = serializers.IntegerField()
    student = serializers.CharField(source="member.user.username")
    name = serializers.CharField(source="member.user.get_full_name", allow_blank=True)
    roster_id = serializers.CharField(source="member.roster_id", allow_blank=True)
    messages = AlertMessageSerializer(many=True)
    created_at = serializers.DateTimeField()
    taken_at = serializers.DateTimeField(allow_null=True, help_text="Null while it is open.")


class Alerts(ListModelMixin, Endpoint):
    area, serializer_class = "alerts", AlertSerializer

    def get_queryset(self) -> QuerySet[Alert]:
        return Alert.objects.select_related("member__user").prefetch_related("messages__course")

    def get(self, request: Request) -> Response:
        """The school's safety alerts, for a key whose maker may read them."""
        if not key_reads_alerts(key_of(request)):
            raise PermissionDenied("Whoever made this key is not named for safety alerts now.")
        return self.list(request)
