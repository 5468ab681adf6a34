from django.urls import path

from feedback.classes import views

_COURSE = "s/<slug:school>/courses/<slug:course>/"

app_name = "classes"
urlpatterns = [
    path("s/<slug:school>/department/", views.department, name="department"),
    path(_COURSE + "mastery/", views.mastery_map, name="mastery"),
    path(_COURSE + "mastery/set-practice/", views.set_practice, name="set_practice"),
    path(_COURSE + "reports/<int:member_id>/", views.report, name="report"),
]
