from typing import Any

from django.urls import path

from tutoring.safety import views
from tutoring.safety.live import AlertsConsumer

app_name = "safety"
urlpatterns = [
    path("s/<slug:school>/alerts/", views.alerts, name="alerts"),
    path("s/<slug:school>/alerts/count/", views.count, name="count"),
    path("s/<slug:school>/alerts/<int:alert_id>/take/", views.take, name="take"),
    path("s/<slug:school>/safety/", views.settings, name="plan"),
]
websocket_urlpatterns: list[Any] = [
    # Django's stubs know only views.
    path("s/<slug:school>/alerts/socket/", AlertsConsumer.as_asgi())  # type: ignore[arg-type]
]
