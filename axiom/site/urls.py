from django.urls import include, path

from axiom.accounts.admin_site import site
from axiom.site.monitoring.health import health

handler400 = "axiom.site.web.failures.bad_request"
handler500 = "axiom.site.web.failures.server_error"
urlpatterns = [
    path("health", health, name="health"),
    path("api/v1/", include("axiom.api.v1.urls")),
    path("", include("axiom.api.urls")),
    path("admin/", site.urls),
    path("accounts/", include("allauth.account.urls")),
    path("", include("axiom.accounts.urls")),
    path("", include("axiom.courses.urls")),
    path("", include("knowledge.bank.urls")),
    path("", include("knowledge.documents.urls")),
    path("", include("tutoring.chat.urls")),
    path("", include("feedback.urls")),
    path("", include("feedback.classes.urls")),
    path("", include("tutoring.assignments.urls")),
    path("", include("tutoring.practice.urls")),
    path("", include("tutoring.safety.urls")),
    path("", include("axiom.lms.urls")),
    path("", include("axiom.privacy.urls")),
]
