from django.urls import path

from tutoring.assignments import views
from tutoring.assignments.worksheets import views as worksheets

_COURSE = "s/<slug:school>/courses/<slug:course>/sets/"
_SET = "s/<slug:school>/sets/<uuid:set_id>/"
_PROBLEM = "s/<slug:school>/set-problems/<int:problem_id>/"

app_name = "assignments"
urlpatterns = [
    path(_COURSE, views.set_list, name="list"),
    path(_COURSE + "new/", views.create, name="create"),
    path(_COURSE + "from-worksheet/", worksheets.upload, name="upload_worksheet"),
    path("s/<slug:school>/worksheets/<uuid:worksheet_id>/", worksheets.review, name="worksheet"),
    path(_SET, views.open_set, name="open"),
    path(_SET + "edit/", views.edit, name="edit"),
    path(_SET + "add/", views.add, name="add"),
    path(_SET + "delete/", views.delete, name="delete"),
    path(_SET + "results.csv", views.export, name="export"),
    path(_PROBLEM + "start/", views.start, name="start"),
    path(_PROBLEM + "remove/", views.remove, name="remove"),
]
