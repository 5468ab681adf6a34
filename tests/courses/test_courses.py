from django.urls import reverse

from axiom.accounts.access import memberships
from axiom.accounts.models import Member, User
from axiom.courses.models import Course
from solver.dialects import Dialect
from tests.cast import PASSWORD


def sign_up(client, code):
    fields = {"username": "newcomer", "password1": PASSWORD, "password2": PASSWORD, "code": code}
    name = {"first_name": "New", "last_name": "Comer"}
    return client.post(reverse("account_signup"), fields | name)


def join(person, code):
    return person.client.post(reverse("courses:join"), {"code": code})


def test_a_code_makes_a_student_however_it_is_typed(north, client):
    code = north.course.join_code
    sign_up(client, f" {code[:4].lower()}-{code[4:]} ")
    (member,) = memberships(User.objects.get(username="newcomer"))
    assert (member.school, member.role) == (north.school, "student")
    assert "Maths" in client.get(north.url("courses:list")).text


def test_there_is_no_account_without_a_code(north, client):
    assert "No course has that code" in sign_up(client, "WRONG123").text
    assert not User.objects.filter(username="newcomer").exists()


def test_a_teacher_of_one_school_can_be_a_student_in_another(north, south):
    join(north.teacher, south.course.join_code)
    assert [member.role for member in memberships(north.teacher.user)] == ["teacher", "student"]
    assert north.teacher.client.get(south.url("feedback:queue")).status_code == 404


def test_a_code_does_not_restore_a_deactivated_member(north):
    with north.scope():
        Member.objects.filter(pk=north.student.member.pk).update(is_active=False)
    assert join(north.student, north.course.join_code).status_code == 403


def test_a_replaced_code_stops_working(north, south):
    north.teacher.post("courses:code", "maths")
    assert "No course has that code" in join(south.student, north.course.join_code).text


def test_guessing_codes_is_throttled(north):
    statuses = [join(north.student, "WRONG123").status_code for _ in range(11)]
    assert statuses == [200] * 10 + [429]


def test_a_teacher_creates_a_course_and_sets_its_policies(north):
    fields = {"name": "Maths", "help_policy": "full", "review_policy": "afterwards", "gravity": 9.8}
    fields |= {"words": "american", "decimal_mark": "comma", "subjects": ["physics"]}
    assert north.teacher.post("courses:create", **fields).url.endswith("/maths-2/settings/")
    north.teacher.post("courses:settings", "maths-2", **fields | {"help_policy": "guided"})
    with north.scope():
        course = Course.objects.get(slug="maths-2")
    assert (course.help_policy, course.practised_subjects) == ("guided", ["physics"])
    assert course.dialect == Dialect(words="american", decimal_mark="comma")


def test_a_course_with_no_subjects_chosen_goes_by_its_name():
    names = ["9B", "AP Physics", "Year 8 science", "Maths for chemists"]
    assert [Course(name=name).practised_subjects for name in names] == [
        ["maths"],
        ["physics"],
        ["physics", "chemistry"],
        ["maths", "chemistry"],
    ]


def test_students_do_not_see_the_code(north):
    assert north.course.join_code in north.teacher.get("courses:list").text
    assert north.course.join_code not in north.student.get("courses:list").text
