from django.urls import path
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

from axiom.api import views

app_name = "api"
urlpatterns = [
    path("api/schema", SpectacularAPIView.as_view(throttle_classes=[]), name="schema"),
    # Split, because the content security policy allows no inline script.
    path(
        "api/docs",
        SpectacularSwaggerSplitView.as_view(url_name="api:schema", throttle_classes=[]),
        name="docs",
    ),
    path("s/<slug:school>/keys/", views.keys, name="keys"),
    path("s/<slug:school>/keys/<int:key_id>/revoke/", views.revoke, name="revoke"),
    path("s/<slug:school>/webhooks/", views.webhooks, name="webhooks"),
    path("s/<slug:school>/webhooks/<int:webhook_id>/", views.webhook, name="webhook"),
    path("s/<slug:school>/webhooks/<int:webhook_id>/delete/", views.delete, name="delete"),
    path("s/<slug:school>/notices/<uuid:notice_id>/resend/", views.resend, name="resend"),
]
