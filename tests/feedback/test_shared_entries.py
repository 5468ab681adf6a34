from axiom.accounts.models import Member
from axiom.courses.models import Course, Enrolment
from axiom.courses.services import create_course
from feedback.reports.insights import Topic
from knowledge.bank.models import Exercise


def move_student_to_a_colleague(north, help_policy):
    colleague = north.add("colleague", Member.Role.TEACHER)
    with north.scope():
        Exercise.objects.update(shared=True)
        north.course = create_course(Course(name="Art", help_policy=help_policy), colleague.member)
        Enrolment.objects.filter(member=north.student.member).update(course=north.course)
    return colleague


def test_work_on_a_shared_entry_counts_in_the_students_own_course(north):
    north.teacher.add_entry("2x + 1 = 9", "x = 4", concepts="equations")
    colleague = move_student_to_a_colleague(north, "guided")
    for message in ("2x + 1 = 9", "hint", "x = 4"):
        north.student.ask(message)
    page = colleague.get("feedback:insights", "art").context
    assert (page["totals"]["helped"], page["topics"]) == (1, [Topic("equations", 1, 1)])
    assert north.teacher.get("feedback:insights", "maths").context["tried"] == 0


def test_a_dispute_of_a_shared_entry_goes_to_the_students_own_teacher(north):
    north.teacher.add_entry("Name H2O", "Ice")
    colleague = move_student_to_a_colleague(north, "full")
    question = north.student.ask("Name H2O")
    north.student.rate(question, "wrong", "Only when it is cold")
    (card,) = north.open_cards()
    assert north.teacher.get("feedback:card", card.pk).status_code == 404
    assert "Only when it is cold" in colleague.get("feedback:card", card.pk).text
    colleague.decide("correct", card, answer="Water")
    assert north.student.reply(question).answer.text == "Water"
