from datetime import timedelta

import jwt
import pytest
from django.test import Client
from django.utils import timezone

from axiom.lms import tasks
from axiom.lms.lti import scores
from axiom.lms.models import CourseLink, Identity, Score
from tests.lms.platform import LTI, ORIGIN, SPEC, query_of

PETS = "How many legs have 3 of my pets?"


@pytest.fixture
def work(north, lms):
    """A set of two problems, which the student has opened from an assignment in the LMS."""
    problem_set, problems = north.teacher.set_work({"2x = 8": "x = 4", PETS: "12"})
    with north.scope():
        CourseLink.objects.create(platform=lms.platform, context_id="c1", course=north.course)
        Identity.objects.create(member=north.student.member, issuer=ORIGIN, subject="ada")
    grading = {
        "scope": [SPEC + "lti-ags/scope/score", SPEC + "lti-ags/scope/result.readonly"],
        "lineitem": f"{lms.url}/items/7/lineitem?type_id=3",
    }
    claims = {
        LTI + "custom": {"problem_set": str(problem_set.pk)},
        LTI + "tool_platform": {"product_family_code": "canvas"},
        SPEC + "lti-ags/claim/endpoint": grading,
    }
    assert "You have solved 0 of 2" in lms.launch(claims=claims).text
    return problems


def answer(student, problem, text):
    student.post("assignments:start", problem.pk)
    student.ask(text)


def sent(lms):
    return [(each["userId"], each["scoreGiven"], each["scoreMaximum"]) for each in lms.scores]


def test_a_score_is_sent_when_it_changes_and_again_after_a_correction(north, lms, work):
    answer(north.student, work[0], "x = 4")
    answer(north.classmate, work[0], "x = 4")  # who is not in the LMS
    answer_pets(north.student)
    assert sent(lms)[-1:] == [("ada", 1, 2)]
    north.teacher.decide("correct", north.open_cards()[0], answer="6")
    assert sent(lms)[-2:] == [("ada", 1, 2), ("ada", 2, 2)]
    assert lms.scores[-1]["activityProgress"] == "Completed"
    assert lms.requests[-1].headers["Authorization"] == "Bearer granted"
    assert [each.path for each in lms.requests].count("/token") == 2  # one for each scope


def answer_pets(student):
    student.send(student.ask(f"New problem: {PETS}"), "They are all parrots")
    return student.ask("is it 6?")


def test_the_grade_still_rises_when_canvas_allows_no_more_attempts(north, lms, work):
    lms.cells["ada"].allowed_attempts = 1
    answer(north.student, work[0], "x = 4")
    assert lms.cells["ada"].grade == 5
    answer(north.student, work[1], "12")
    assert (lms.cells["ada"].grade, len(lms.cells["ada"].submissions)) == (10, 1)


def test_a_submission_is_dated_by_the_students_answer_and_not_by_a_re_mark(north, lms, work):
    answer(north.student, work[0], "x = 4")
    last_answer = answer_pets(north.student)
    north.teacher.decide("correct", north.open_cards()[0], answer="6")
    cell = lms.cells["ada"]
    assert (cell.grade, cell.submissions[1:]) == (10, [last_answer.created_at])
    north.teacher.post("assignments:remove", work[0].pk)
    tasks.send_owed_scores()
    assert (sent(lms)[-1], len(cell.submissions)) == (("ada", 1, 1), 2)


@pytest.mark.parametrize("graded_first", [True, False])
def test_a_teachers_grade_in_canvas_stays_until_it_is_cleared(north, lms, work, graded_first):
    cell = lms.cells["ada"]
    if graded_first:
        cell.grade_by_hand(7)
    answer(north.student, work[0], "x = 4")
    if not graded_first:
        cell.grade_by_hand(7)
    answer(north.student, work[1], "12")
    north.admin.post("lms:sync", lms.platform.pk)
    assert cell.grade == 7
    assert (
        "a grade that Axiom did not send" in north.admin.get("lms:platform", lms.platform.pk).text
    )
    cell.grade_by_hand(None)
    north.admin.post("lms:sync", lms.platform.pk)
    assert cell.grade == 10


def test_a_score_whose_reply_was_lost_is_not_taken_for_a_teachers(north, lms, work):
    lms.loses_replies = True
    answer(north.student, work[0], "x = 4")
    lms.loses_replies = False
    answer(north.student, work[1], "12")
    assert lms.cells["ada"].grade == 10


def test_removing_a_problem_changes_the_score(north, lms, work):
    answer(north.student, work[0], "x = 4")
    tasks.send_owed_scores()
    north.teacher.post("assignments:remove", work[1].pk)
    tasks.send_owed_scores()
    assert sent(lms)[-2:] == [("ada", 1, 2), ("ada", 1, 1)]


def test_a_failed_score_is_retried_later_and_then_left_for_the_admin(north, lms, work, monkeypatch):
    monkeypatch.setattr(scores, "MAX_FAILURES", 2)
    tasks.send_owed_scores()
    lms.gradebook_is_up = False
    answer(north.student, work[0], "x = 4")
    tries = len(lms.requests)
    tasks.send_owed_scores()
    assert len(lms.requests) == tries
    later = timezone.now() + timedelta(minutes=2)
    with monkeypatch.context() as clock:
        clock.setattr(timezone, "now", lambda: later)
        tasks.send_owed_scores()
    with north.scope():
        assert list(Score.objects.values_list("failures", "due_at")) == [(2, None)]
    assert "503. Down for maintenance" in north.admin.get("lms:platform", lms.platform.pk).text
    lms.gradebook_is_up = True
    north.admin.post("lms:sync", lms.platform.pk)
    assert sent(lms) == [("ada", 1, 2)]
    assert "Down for" not in north.admin.get("lms:platform", lms.platform.pk).text


def test_what_was_signed_can_be_checked_after_the_key_is_replaced(north, lms, work):
    answer(north.student, work[0], "x = 4")
    request = next(each for each in lms.requests if each.path == "/token")
    assertion = query_of(f"?{request.body.decode()}")["client_assertion"]
    north.admin.post("lms:rotate_key")
    new, old = Client().get(lms.platform.tool_url("keys")).json()["keys"]
    claims = jwt.decode(assertion, jwt.PyJWK(old), audience=lms.platform.token_url)
    assert claims["iss"] == claims["sub"] == "axiom"
    assert new["n"] != old["n"]
    assert "d" not in new


def test_a_link_opens_only_its_own_courses_sets(north, lms):
    problem_set, _ = north.teacher.set_work({})
    for named in (str(problem_set.pk), "nonsense"):
        page = lms.launch(claims={LTI + "custom": {"problem_set": named}})
        assert "choose the link&#x27;s content again" in page.text


def test_only_a_teacher_chooses_a_link_and_it_is_signed_on_the_click(lms, monkeypatch):
    asked = {"deep_link_return_url": ORIGIN, "accept_types": ["ltiResourceLink"], "data": "kept"}
    claims = {
        LTI + "message_type": "LtiDeepLinkingRequest",
        SPEC + "lti-dl/claim/deep_linking_settings": asked,
    }
    assert "Only a teacher" in lms.launch(claims=claims).text
    earlier = timezone.now() - timedelta(minutes=20)
    with monkeypatch.context() as clock:
        clock.setattr(timezone, "now", lambda: earlier)
        page = lms.launch("tom", "Instructor", claims)
    url, form = lms.platform.tool_url("chosen"), {"ticket": page.context["ticket"]}
    assert lms.launch().client.post(url, form).status_code == 400
    assert "was deleted" in page.client.post(url, form | {"problem_set": "gone"}).text
    response = lms.read_deep_link(page.client.post(url, form).context["token"])
    assert response[SPEC + "lti-dl/claim/data"] == "kept"
    (item,) = response[SPEC + "lti-dl/claim/content_items"]
    assert (item["title"], "lineItem" in item) == ("Axiom: Year 9 Algebra", False)


def test_the_score_of_a_set_that_was_empty_is_no_grade_of_ours(north, lms, work):
    answer(north.student, work[0], "x = 4")
    with north.scope():
        Score.objects.update(accepted="0/0", offered="")  # as the first release stored it
    lms.cells["ada"].grade_by_hand(7)
    answer(north.student, work[1], "12")
    assert lms.cells["ada"].grade == 7
    with north.scope():
        assert "did not send" in Score.objects.get().error
