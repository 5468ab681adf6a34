from django.urls import path

from axiom.courses.rosters.views import roster
from axiom.courses.views import courses, people

_SCHOOL = "s/<slug:school>/"
_COURSE = f"{_SCHOOL}courses/<slug:course>/"

app_name = "courses"
urlpatterns = [
    path("join/", courses.join, name="join"),
    path("invitation/<slug:code>/", people.invitation, name="invitation"),
    path(_SCHOOL, courses.course_list, name="list"),
    path(f"{_SCHOOL}new-course/", courses.create, name="create"),
    path(f"{_SCHOOL}all-courses/", people.all_courses, name="all"),
    path(f"{_SCHOOL}roster/", roster, name="school_roster"),
    path(f"{_SCHOOL}invitations/", people.invite, name="invitations"),
    path(
        f"{_SCHOOL}invitations/<int:invitation_id>/withdraw/",
        people.withdraw,
        name="withdraw",
    ),
    path(f"{_SCHOOL}enrolments/<int:enrolment_id>/remove/", people.remove, name="remove"),
    path(f"{_SCHOOL}members/<int:member_id>/password/", people.reset_password, name="password"),
    path(f"{_SCHOOL}leave-student-view/", courses.leave_student_view, name="leave_student_view"),
    path(f"{_COURSE}settings/", courses.settings, name="settings"),
    path(f"{_COURSE}code/", courses.replace_join_code, name="code"),
    path(f"{_COURSE}archive/", courses.archive, name="archive"),
    path(f"{_COURSE}student-view/", courses.view_as_student, name="student_view"),
    path(f"{_COURSE}people/", people.people, name="people"),
    path(f"{_COURSE}roster/", roster, name="roster"),
]
