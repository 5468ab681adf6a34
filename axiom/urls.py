from django.urls import include, path

from accounts.admin_site import site
from axiom.health import health

urlpatterns = [
    path("health", health, name="health"),
    path("api/v1/", include("api.v1.urls")),
    path("", include("api.urls")),
    path("admin/", site.urls),
    path("accounts/", include("allauth.account.urls")),
    path("", include("accounts.urls")),
    path("", include("courses.urls")),
    path("", include("knowledge.urls")),
    path("", include("documents.urls")),
    path("", include("tutoring.urls")),
    path("", include("feedback.urls")),
    path("", include("assignments.urls")),
    path("", include("safety.urls")),
    path("", include("lms.urls")),
    path("", include("privacy.urls")),
]
