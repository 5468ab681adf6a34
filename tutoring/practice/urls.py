from django.urls import path

from tutoring.practice import views

_PRACTICE = "s/<slug:school>/courses/<slug:course>/practice/"

app_name = "practice"
urlpatterns = [
    path(_PRACTICE, views.skills, name="skills"),
    path(_PRACTICE + "revise/", views.revise, name="revise"),
    path(_PRACTICE + "start/", views.start, name="start"),
    path(_PRACTICE + "rounds/<uuid:round_id>/", views.round_page, name="round"),
    path(_PRACTICE + "questions/<uuid:task_id>/", views.task_page, name="task"),
    path(_PRACTICE + "questions/<uuid:task_id>/act/", views.act, name="act"),
]
