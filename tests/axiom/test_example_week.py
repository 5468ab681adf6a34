from axiom.accounts.models import Member, School
from axiom.accounts.scope import school_scope
from axiom.courses.models import Course
from axiom.site.demo import example_school
from feedback import queue
from feedback.classes import mastery, reteaching, today
from feedback.reports import insights
from feedback.reports.activity import Activity
from tutoring.assignments import marks
from tutoring.chat.models import ProblemSet, Question
from tutoring.chat.progress.standings import Standing


def test_the_demo_opens_on_a_term_of_work_that_is_made_once(database, model):
    example_school.set_up()
    example_school.add_activity()
    with school_scope(School.objects.get(slug="demo").pk):
        teacher = Member.objects.get(user__username="demo-teacher")
        maths = Course.objects.get(slug="maths")
        week = Activity.in_last(7, maths)
        cards = queue.with_reasons(queue.in_order(teacher))
        reasons = {reason for card in cards for reason in card.reasons}
        assert reasons >= {"Disputed", "Sent by a student", "Held for you", "Reading unconfirmed"}
        assert queue.tally(teacher).due_today == len(cards)
        assert len(insights.mistakes(week)) >= 3
        assert any(each.is_stuck for each in insights.students(week))
        assert any(each.overturned for each in insights.verdicts(week))
        grid = marks.class_sheet(ProblemSet.objects.get(title="Brackets and fractions")).rows
        shown = {each for row in grid for each in row.standings}
        assert shown == set(Standing) - {Standing.AFTER_SOLUTION}  # the set's solutions are closed
        assert not Question.objects.filter(needs_model=True).exists()
        (totals,) = mastery.totals([maths])
        assert sum(bool(week.answered) for week in totals.trend.weeks) >= 8
        assert totals.mastered_each > 1
        assert reteaching.most_worthwhile([maths])
        assert any(each.not_started for each in today.due([maths]))
        assert teacher.sees_totals
        asked = Question.objects.count()
        example_school.add_activity()
        assert Question.objects.count() == asked
