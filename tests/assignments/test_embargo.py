"""A test is not given away by a student's other work, or by a classmate's marks."""

import pytest

from tests.assignments.homework import go, in_days, save, set_entries, set_work
from tests.assignments.test_tests import close, pass_time
from tests.practice.doing import WRONG, act, begin, following, fresh, get_right


def page_of(person, task):
    return person.get("practice:task", "maths", task.pk)


@pytest.mark.parametrize("ending", ["hand in", "run out of time"])
def test_other_work_is_closed_while_a_student_sits_a_test(north, ending):
    student, homework = north.student, set_work(north)
    solved, unsolved = begin(student), go(student, homework)
    get_right(student, solved)
    paper = set_work(north, kind="test", minutes=20)
    go(student, paper)

    for task, status in ((solved, 409), (unsolved, 404)):  # Homework is never in this API.
        assert str(paper.pk) in page_of(student, task).url
        assert north.call("get", f"practice/{task.pk}").status_code == status
    for action in ("hint", "example", "solution", "ask"):
        assert "You are in a test" in act(student, unsolved, action).text
    assert not fresh(student, unsolved.pk).had_help
    assert (begin(student), go(student, homework)) == (None, None)
    assert "You are in a test" in student.post("practice:round", "maths", solved.round_id).text
    login = student.member.user.username
    assert north.call("post", "courses/maths/practice", {"student": login}).status_code == 409
    assert page_of(north.classmate, begin(north.classmate)).status_code == 200

    if ending == "hand in":
        student.post("assignments:hand_in", paper.pk)
    else:
        pass_time(north, minutes=21)
    assert "worked solution" in page_of(student, solved).text
    assert following(student, solved)


@pytest.mark.parametrize("words", ["show me the solution", "give me an example", "hint please"])
def test_the_chat_gives_no_help_on_an_earlier_problem_during_a_test(north, words):
    north.student.say("Solve 4x + 3 = 31")
    go(north.student, set_work(north, kind="test", minutes=20))
    assert "in a test" in north.student.say(words).reason


@pytest.mark.parametrize("is_later_date", [True, False])
def test_solutions_and_corrections_wait_for_a_student_who_was_given_longer(north, is_later_date):
    early, late = north.student, north.classmate
    paper = set_entries(north, {"Solve 3x + 5 = 26": "x = 7"}, kind="test", minutes=20)
    longer = {"due_at": in_days(9)} if is_later_date else {"extra_minutes": 10}
    north.teacher.post("assignments:longer", paper.pk, student=late.member.pk, **longer)
    if not is_later_date:
        go(late, paper)
    missed = go(early, paper)
    save(early, missed, WRONG)
    close(north, paper)

    page = early.get("assignments:open", paper.pk).text
    assert ("You got 0 of 1" in page, "has still to sit" in page) == (True, True)
    assert (page_of(early, missed).status_code, go(early, paper)) == (302, None)
    assert north.call("get", f"practice/{missed.pk}").status_code == 404
    assert not early.say("Solve 3x + 5 = 26").answer

    save(late, go(late, paper), "7")
    assert page_of(early, missed).status_code == 302
    late.post("assignments:hand_in", paper.pk)
    assert "worked solution" in page_of(early, missed).text
    assert go(early, paper).round.kind == "correction"
