from django.urls import path

from axiom.privacy import views

_MEMBER = "s/<slug:school>/members/<int:member_id>/"

app_name = "privacy"
urlpatterns = [
    path("s/<slug:school>/your-data/", views.mine, name="mine"),
    path("s/<slug:school>/your-data/download/", views.download_mine, name="download"),
    path("s/<slug:school>/privacy/", views.school, name="school"),
    path("s/<slug:school>/privacy/export/", views.export_school, name="export_school"),
    path(_MEMBER + "export/", views.export_member, name="export_member"),
    path(_MEMBER + "erase/", views.erase, name="erase"),
]
