import re

from django.urls import reverse

from axiom.accounts.models import Member
from axiom.accounts.services import add_member


def test_staff_of_two_schools_see_one_at_a_time(north, south):
    with south.scope():
        add_member(north.admin.user, Member.Role.ADMIN)
    for shown, hidden in ((south, north), (north, south)):
        page = north.admin.client.get(shown.url("accounts:admin"), follow=True).text
        assert shown.school.name in page
        assert hidden.school.name not in page


def test_a_link_into_admin_keeps_its_query(north):
    url = north.url("accounts:admin", "knowledge/exercise/")
    response = north.teacher.client.get(f"{url}?q=x%2B1&o=2")
    assert response.url == "/admin/knowledge/exercise/?q=x%2B1&o=2"


def test_a_form_left_open_in_one_school_is_not_saved_in_another(north, south):
    with south.scope():
        add_member(north.teacher.user, Member.Role.ADMIN)
    client = north.teacher.client
    form = client.get(north.url("accounts:admin", "knowledge/exercise/add/"), follow=True).text
    school = re.search(r'name="_school" value="(\d+)"', form)[1]
    client.get(south.url("accounts:admin"))
    response = client.post(
        reverse("admin:knowledge_exercise_add"), {"text": "1 + 1", "_school": school}
    )
    assert response.status_code == 403
    assert "nothing was saved" in response.text
