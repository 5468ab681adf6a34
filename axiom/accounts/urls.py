from django.urls import path

from axiom.accounts.views import home, school

app_name = "accounts"
urlpatterns = [
    path("", home.home, name="home"),
    path("s/<slug:school>/school/", school.school, name="school"),
    path("s/<slug:school>/members/", school.members, name="members"),
    path("s/<slug:school>/members/<int:member_id>/", school.member, name="member"),
    path("s/<slug:school>/audit-log/", school.audit_log, name="audit_log"),
    path("s/<slug:school>/admin/", home.open_admin, name="admin"),
    path("s/<slug:school>/admin/<path:page>", home.open_admin, name="admin"),
]
