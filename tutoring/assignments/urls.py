from django.urls import path

from tutoring.assignments import views
from tutoring.assignments.editor import views as editor
from tutoring.assignments.grid import views as grid
from tutoring.assignments.worksheets import views as worksheets

_COURSE = "s/<slug:school>/courses/<slug:course>/sets/"
_SET = "s/<slug:school>/sets/<uuid:set_id>/"
_PROBLEM = "s/<slug:school>/set-problems/<int:problem_id>/"

app_name = "assignments"
urlpatterns = [
    path(_COURSE, views.set_list, name="list"),
    path(_COURSE + "new/", editor.create, name="create"),
    path(_COURSE + "set/", editor.set_work, name="set_work"),
    path(_COURSE + "from-worksheet/", worksheets.upload, name="upload_worksheet"),
    path("s/<slug:school>/worksheets/<uuid:worksheet_id>/", worksheets.review, name="worksheet"),
    path(_SET, views.open_set, name="open"),
    path(_SET + "mine/", views.mine, name="mine"),
    path(_SET + "go/", views.go, name="go"),
    path(_SET + "hand-in/", views.hand_in, name="hand_in"),
    path(_SET + "change/", editor.change, name="change"),
    path(_SET + "longer/", editor.longer, name="longer"),
    path(_SET + "print/", editor.printed, name="print"),
    path("s/<slug:school>/set-slots/<int:slot_id>/", editor.change_slot, name="slot"),
    path("s/<slug:school>/set-answers/<uuid:task_id>/mark/", editor.overrule, name="overrule"),
    path(_SET + "edit/", editor.edit, name="edit"),
    path(_SET + "add/", editor.add, name="add"),
    path(_SET + "delete/", editor.delete, name="delete"),
    path(_SET + "results.csv", grid.export, name="export"),
    path(_SET + "students/<int:member_id>/", grid.working, name="working"),
    path(_PROBLEM + "start/", views.start, name="start"),
    path(_PROBLEM + "remove/", editor.remove, name="remove"),
]
