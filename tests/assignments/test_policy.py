"""While a set runs, no way of asking one of its problems gets more help than it allows."""

import pytest

from axiom.courses.models import Course, Enrolment
from axiom.courses.services import create_course, enrol

ENERGY = "Find the kinetic energy of a 4 kg mass moving at 3 m/s"
UNREAD = "Priya threads 14 beads on each of her 23 zigzags. How many beads is that in the end?"
WORK = {"3x + 7 = 58": "x = 17", ENERGY: "18 J", UNREAD: "322"}


@pytest.fixture
def status(north):
    """Of a question that is asked in another course, which gives full solutions."""
    north.teacher.set_work(WORK, help_policy="hints")
    with north.scope():
        other = create_course(Course(name="Physics", help_policy="full"), north.teacher.member)
        enrol(other, north.student.member, Enrolment.Role.STUDENT)

    def ask(question):
        asked = {"question": f"New problem: {question}", "course": "physics"}
        return north.solve(**asked, student="north-student").json()["status"]

    return ask


def test_a_set_problem_in_any_form_is_withheld_in_every_course(north, status):
    forms = ["3x + 7 + 0 = 58", "3y + 7 = 58", "3x = 51", "(a) Solve 3x + 7 = 58 (b) 1+1"]
    forms += [ENERGY.replace("4 kg", "4000 g"), "14 * 23"]
    assert [each for each in forms if status(each) != "withheld"] == []
    assert [each for each in forms if north.student.say(f"New problem: {each}").answer] == []
    others = ["3x + 7 = 61", "2x = 34", "58 - 7", "14 + 23", ENERGY.replace("4 kg", "5 kg")]
    assert [each for each in others if status(each) != "answered"] == []


def test_a_change_to_the_same_value_is_the_same_problem(north, status):
    north.student.ask(ENERGY)
    assert north.student.say("what if the mass is 4.0 kg?").status == "withheld"
    assert north.student.say("what if the mass is 6 kg?").status == "answered"


def test_a_set_only_ever_tightens_the_policy_of_a_problem_like_its_own(north):
    north.teacher.set_work({"3x + 7 = 58": "x = 17"}, help_policy="full")
    north.set_course(help_policy="hints")
    question = north.student.ask("3y = 51")
    with north.scope():
        north.course.problem_sets.update(solutions_open_on="2020-01-05")
    assert north.student.reply(question).answer is None
    north.set_course(help_policy="full")
    assert north.student.reply(question).answer.value == 17
