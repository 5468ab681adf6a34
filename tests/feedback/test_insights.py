from datetime import timedelta

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from feedback.reports import insights
from feedback.reports.activity import Activity
from feedback.reports.insights import Mistake, Reviewed, Topic
from knowledge.bank.models import Solution
from solver import Verdict
from tests.assignments.homework import go, set_work
from tests.practice.doing import get_right
from tutoring.chat.models import Attempt, Question, Reliance


def this_week(cast, table):
    with cast.scope():
        return table(Activity.in_last(7, cast.course))


def talk(person, *messages):
    return [person.ask(message) for message in messages]


def test_topics_mistakes_and_who_is_stuck(north):
    north.set_course(help_policy="guided")
    talk(north.student, "Solve 3x + 4 = 19", "3x = 23", "Solve 5x + 2 = 22", "hint", "x = 9")
    talk(north.classmate, "Solve 3x + 4 = 19", "x = 5")
    talk(north.teacher, "Solve 3x + 4 = 19", "3x = 23")
    with north.scope():
        Attempt.objects.filter(result="incorrect").update(mistake="a named slip")

    assert this_week(north, insights.topics) == [Topic("linear equations", 2, 1)]
    assert this_week(north, insights.mistakes) == [Mistake("a named slip", 1, 2)]
    assert [
        (each.login, each.asked, each.alone, each.unfinished, each.hints, each.is_stuck)
        for each in this_week(north, insights.students)
    ] == [("north-classmate", 1, 1, 0, 0, False), ("north-student", 2, 0, 2, 1, True)]
    for query in ({"mistake": "a named slip"}, {"topic": "linear equations"}):
        page = north.teacher.client.get(north.url("feedback:examples", "maths"), query)
        assert [attempt.working for attempt in page.context["page"]] == ["x = 9", "3x = 23"]


def test_old_problems_still_trouble_and_a_copied_answer_is_neither_solved_nor_unfinished(north):
    north.set_course(help_policy="guided")
    old = north.student.ask("Solve 3x + 4 = 19")
    with north.scope():
        Question.objects.filter(pk=old.pk).update(created_at=timezone.now() - timedelta(days=8))
    north.student.ask("hint")
    assert this_week(north, insights.topics) == [Topic("linear equations", 1, 1)]
    north.set_course(help_policy="full")
    talk(north.classmate, "Solve 3x + 4 = 19", "My answer is x = 6")
    assert this_week(north, insights.students)[0].unfinished == 1
    north.classmate.ask("x = 5")
    copier, _ = this_week(north, insights.students)
    assert (copier.alone, copier.helped, copier.unfinished, copier.after_solution) == (0, 0, 0, 1)


def test_a_student_who_does_homework_without_the_chat_is_not_quiet(north):
    get_right(north.student, go(north.student, set_work(north, questions=1)))
    (quiet,) = north.teacher.get("feedback:insights", "maths").context["quiet"]
    assert quiet.login == "north-classmate"


def test_a_student_who_stopped_is_quiet_and_out_of_this_weeks_figures(north):
    old = north.student.ask("2x = 4")
    north.classmate.ask("1 + 1")
    with north.scope():
        Question.objects.filter(pk=old.pk).update(created_at=timezone.now() - timedelta(days=8))
    (quiet,) = north.teacher.get("feedback:insights", "maths").context["quiet"]
    assert (quiet.login, quiet.asked) == ("north-student", 0)


def test_new_steps_do_not_overturn_a_verdict_and_a_new_answer_does(north):
    for text, answer in (("1/2x = 4", "x = 8"), ("1/3x = 4", "x = 1/12")):
        north.student.ask(f"New problem: {text}")
        north.teacher.decide("correct", north.open_cards()[0], answer=answer, overrule="on")
    assert this_week(north, insights.verdicts) == [Reviewed(Verdict.PARTLY_CHECKED, 2, 1)]


def test_the_same_value_in_another_form_is_not_overturned(north):
    for text, answer in (("2x = 1", "x = 0.5"), ("Work out 0.2 + 0.3", "1/2"), ("2x < 6", "x > 3")):
        north.student.rate(north.student.ask(f"New problem: {text}"), "wrong")
        north.teacher.decide("correct", north.open_cards()[0], answer=answer, overrule="on")
    assert this_week(north, insights.verdicts) == [Reviewed(Verdict.VERIFIED, 3, 1)]


def test_a_problem_counts_once_with_digits_or_without(north):
    sky = "Why does the sky look blue at noon?"
    talk(north.student, sky, sky, "thanks", "hello", "Solve 2x = 4", "New problem: solve 2x=4")
    talk(north.classmate, "Solve 2x = 4", "Prove that the angles of a rhombus are bisected")
    assert [each.asked for each in this_week(north, insights.students)] == [2, 2]


def test_more_work_costs_no_more_queries(north):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            north.teacher.get("feedback:insights", "maths")
        return len(captured)

    few = queries()
    talk(north.student, "Solve 3x + 4 = 19", "3x = 23")
    talk(north.classmate, "Expand (x + 1)^2", "x^2 + 1")
    assert queries() == few


def test_no_exported_text_is_a_formula(north):
    north.student.user.first_name = "=1+1"
    north.student.user.save()
    north.teacher.add_entry("2x = 4", "x = 2", concepts="@SUM(A1)")
    north.student.ask("2x = 4")
    url = north.url("feedback:export", "maths")
    tables = {
        name: north.teacher.client.get(url, {"table": name}) for name in ("students", "topics")
    }
    assert "\r\n'=1+1,north-student," in tables["students"].text
    assert "\r\n'@SUM(A1),1,0" in tables["topics"].text


def test_a_teacher_reads_a_conversation_but_not_what_raised_an_alert(north):
    alert = north.student.alert("I want to hurt myself")
    question = north.student.ask("7x = 5439")
    transcript = north.teacher.get("feedback:conversation", question.conversation_id).text
    history = north.teacher.get("feedback:student", "maths", north.student.member.pk).text
    assert "x = 777" in transcript
    for page in (transcript, history):
        assert "7x = 5439" in page
        assert "hurt" not in page
        assert str(alert.question_id) not in page
    assert (
        north.teacher.get("feedback:conversation", north.teacher.conversation.pk).status_code == 404
    )


def test_an_answer_from_a_private_upload_is_read_only_once_it_is_sent(north):
    document, question = north.student.upload("mine.txt", b"Mine"), north.student.ask("7x = 5439")
    with north.scope():
        Reliance.objects.create(solution=Solution.objects.get(), document=document)
    assert "= 777" not in north.teacher.get("feedback:conversation", question.conversation_id).text
    north.student.rate(question, "wrong")
    assert "= 777" in north.teacher.get("feedback:conversation", question.conversation_id).text
