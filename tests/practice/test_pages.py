from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from django.utils.html import escape

from axiom.privacy import exports, retention
from axiom.site.web import rates
from solver import client as solver
from solver.answer import Step
from solver.skills.records import PracticeQuestion, Slip
from tests.practice.doing import (
    EQUATIONS,
    RATIO,
    WRONG,
    act,
    begin,
    following,
    fresh,
    get_right,
    master,
    mastery,
)
from tutoring.practice.models import Attempt, Mastery, Round, Task
from tutoring.practice.templatetags.practice import unbroken_maths

pytestmark = pytest.mark.usefixtures("two_skills")
KEY, SLIP, MISTAKE = "4711", "4717", "You added when you should subtract."


@pytest.fixture
def known(monkeypatch):
    """Every question is this one, whose key turns up nowhere by chance."""
    question = PracticeQuestion(
        id="secret-seed",
        skill=EQUATIONS,
        level=1,
        question="Solve $2x + 6 = 9428$.",
        in_symbols="Solve 2x + 6 = 9428",
        expected=f"x = {KEY}",
        answer=f"x = {KEY}",
        steps=(
            Step(rule="", text="Subtract.", latex="2x = 9422", hint="What is added?"),
            Step(rule="", text="Divide.", latex=f"x = {KEY}", hint="What multiplies?"),
        ),
        slips=(Slip(given=f"x = {SLIP}", mistake=MISTAKE),),
    )
    monkeypatch.setattr(solver, "practice_question", lambda *args: question)
    return question


def page(person, task):
    return person.get("practice:task", "maths", task.pk).text


def test_a_new_student_goes_from_today_to_a_mastered_skill_and_the_next(north):
    student, levels = north.student, []
    assert f'value="{RATIO}">Start practising' in student.get("tutoring:home", "maths").text
    task = begin(student, RATIO)
    while task:
        levels.append(task.level)
        reply = get_right(student, task).text
        assert ("Mastered!" in reply) == (len(levels) == 5)
        task = following(student, task)
    assert levels == [1, 2, 2, 3, 3]
    assert f'value="{EQUATIONS}">Start practising' in reply
    assert "1 of 2 mastered" in student.get("practice:skills", "maths").text
    assert mastery(north.classmate, RATIO) is None


def test_doing_anything_twice_changes_nothing(north, known):
    student = north.student
    task = begin(student)
    assert begin(student) == following(student, task) == task
    get_right(student, task)
    for action in ("answer", "skip", "solution", "hint"):  # from a tab that is out of date
        assert "Right!" in act(student, task, action, text=WRONG).text
    second = following(student, task)
    assert following(student, task) == second != task
    for _ in range(2):
        act(student, second, "hint", hints=0)
        act(student, second, text=WRONG)
    second = fresh(student, second.pk)
    assert (second.hints, second.wrong_tries, mastery(student).trouble) == (1, 1, 1)
    assert f'value="{WRONG}"' in page(student, second)
    with north.scope():
        assert Attempt.objects.count() == 2


@pytest.mark.parametrize("help_taken", ["hint", "example", "working", "ask", "answer"])
def test_a_right_answer_after_help_or_a_guess_earns_nothing(north, help_taken):
    student = north.student
    task = begin(student)
    working = task.question.expected if help_taken == "working" else ""
    assert act(student, task, help_taken, text=WRONG, working=working).status_code == 200
    assert "Right!" in get_right(student, task).text
    assert mastery(student).steps == 0
    assert mastery(student).known < 0.2


@pytest.mark.parametrize("action", ["solution", "skip", "answer"])
def test_a_miss_costs_a_dot_at_once(north, action):
    student = north.student
    get_right(student, first := begin(student))
    act(student, following(student, first), action, text=WRONG)
    assert mastery(student).steps == 0


def test_another_round_is_no_way_out_of_a_question(north):
    task = begin(north.student)
    assert begin(north.student, EQUATIONS, kind="revision") == task
    assert begin(north.student) == task


@pytest.mark.parametrize(("given", "result"), [("9422/2", "nearly"), ("dunno ((", "unsure")])
def test_nearly_and_unsure_cost_nothing(north, known, given, result):
    student = north.student
    reply = act(student, task := begin(student), text=given)
    assert reply.context["shown"].attempt.result == result
    assert "did not count against you" in reply.text
    get_right(student, task)
    assert mastery(student).steps == 1


def test_an_empty_box_or_an_overlong_answer_is_refused_and_costs_nothing(north, known):
    task = begin(north.student)
    assert "in the box" in act(north.student, task, working=f"x = {KEY}").text
    assert "too long" in act(north.student, task, text="1" * 4001).text
    assert not fresh(north.student, task.pk).had_help
    assert mastery(north.student) is None


def test_working_is_marked_line_by_line(north, known):
    working = "2x = 9422\n\nx = 9420\n<b>hm</b>"
    reply = act(north.student, begin(north.student), text="9420", working=working)
    assert [mark for _, mark in reply.context["shown"].lines] == ["correct", "incorrect", "unsure"]
    assert "<b>" not in reply.text


def test_a_misconception_is_named_and_tested_again_later(north, known):
    student = north.student
    task = begin(student)
    assert MISTAKE in act(student, task, text=SLIP).text
    retests = []
    for _ in range(3):
        get_right(student, task)
        task = following(student, task)
        retests.append(task.retests)
    assert retests == ["", MISTAKE, ""]


@pytest.mark.parametrize(("policy", "tries"), [("full", 0), ("guided", 2), ("hints", None)])
def test_the_key_stays_on_the_server_until_the_policy_opens_it(north, known, policy, tries):
    north.set_course(help_policy=policy)
    student = north.student
    task = begin(student)
    seen = [act(student, task, "hint").text for _ in range(4)]
    assert "2x = 9422" in seen[-1]
    for guess in range(3 if tries is None else tries):
        assert act(student, task, "solution").status_code == 422
        seen.append(act(student, task, text=guess).text)
    seen += [page(student, task), north.call("get", f"practice/{task.pk}").text]
    with north.scope():
        seen += [b"".join(lines).decode() for _, lines in exports.of_member(student.member)]
    for secret in (f"= {KEY}", f"= {SLIP}", MISTAKE, "Divide.", known.id):
        assert secret not in " ".join(seen)
    finish = act(student, task, "skip" if tries is None else "solution")
    assert (f"x = {KEY}" in finish.text) == (tries is not None)


def test_an_example_is_never_the_question_itself(north, known):
    assert "give this one away" in act(north.student, begin(north.student), "example").text


def test_asking_opens_one_conversation_on_the_question(north, known):
    task = begin(north.student)
    (url,) = {act(north.student, task, "ask")["HX-Redirect"] for _ in range(2)}
    chat = north.student.client.get(url)
    assert [turn.question.problem for turn in chat.context["latest"].turns] == [known.in_symbols]
    assert north.url("practice:task", "maths", task.pk) in chat.text


def test_the_chat_shows_the_figure_of_the_question(north, known, monkeypatch):
    drawn = known.but(figure='<svg aria-label="A zigzag"></svg>')
    monkeypatch.setattr(solver, "practice_question", lambda *args: drawn)
    url = act(north.student, begin(north.student), "ask")["HX-Redirect"]
    assert drawn.figure in north.student.client.get(url).text


def test_a_formula_or_a_measure_is_kept_whole_with_its_stop():
    assert unbroken_maths("Is <b> 10 Ω, or $x + 2 y$? 3 cats") == (
        'Is &lt;b&gt; <span class="whole">10 Ω,</span> or '
        '<span class="whole"><span class="maths">x + 2 y</span>?</span> 3 cats'
    )


def test_the_chat_can_coach_a_question_that_it_could_not_have_read(north, known, monkeypatch):
    drawn = known.but(question="Find the length marked $x$ on the zigzag.", in_symbols="")
    monkeypatch.setattr(solver, "practice_question", lambda *args: drawn)
    student = north.student
    act(student, begin(student), "ask")
    assert "What is added?" in student.page()
    student.ask("next step")
    assert "2x = 9422" in student.page()
    assert f"= {KEY}" not in student.page()
    student.ask(f"x = {KEY}")
    assert "You have solved it" in student.page()


@pytest.mark.parametrize(
    ("typed", "is_help"),
    [("solve 2x+6=9428", True), ("2y = 9422", True), ("solve 2x + 6 = 9430", False)],
)
def test_typing_the_open_question_in_the_chat_counts_as_help(north, known, typed, is_help):
    task, other = begin(north.student), begin(north.classmate)
    north.student.ask(typed)
    assert fresh(north.student, task.pk).had_help == is_help
    assert not fresh(north.classmate, other.pk).had_help


@pytest.mark.parametrize(
    ("typed", "is_help"), [("what is 347 x 26", True), ("what is 347 + 26", False)]
)
def test_having_the_open_question_worked_as_a_side_sum_counts_as_help(
    north, known, monkeypatch, typed, is_help
):
    product = known.but(question=r"Work out $347 \times 26$.", in_symbols="", answer="9022")
    monkeypatch.setattr(solver, "practice_question", lambda *args: product)
    task = begin(north.student)
    north.set_course(help_policy="guided")
    north.student.ask("solve 5x = 35")
    assert "That is" in north.student.say(typed).text
    assert fresh(north.student, task.pk).had_help == is_help


def test_retyping_counts_even_if_the_chat_cannot_read_the_question(north, known, monkeypatch):
    story = known.but(question="A zigzag of $6$ bends is £9428. How dear is a bend?", in_symbols="")
    monkeypatch.setattr(solver, "practice_question", lambda *args: story)
    task = begin(north.student)
    north.student.ask("a zigzag with 6 bends is 9428 pounds, how dear is one bend")
    assert fresh(north.student, task.pk).had_help


def test_a_review_falls_due_and_is_done_from_today(north):
    student = north.student
    master(student)
    assert begin(student, kind="review") is None
    with north.scope():
        month = timedelta(days=30)
        Mastery.objects.update(due_at=F("due_at") - month, reviewed_at=F("reviewed_at") - month)
    assert "1 review due" in student.get("tutoring:home", "maths").text
    get_right(student, task := begin(student, kind="review"))
    assert following(student, task) is None
    assert mastery(student).due_at > timezone.now() + timedelta(days=7)
    assert "1 of 1 right" in student.get("practice:round", "maths", task.round_id).text


def test_the_placement_quiz_has_no_help_and_moves_the_start_but_grants_no_mastery(north):
    student, asked = north.student, 0
    task = begin(student, kind="placement")
    for action in ("hint", "example", "solution", "working", "ask"):
        assert act(student, task, action, working="1 = 1").status_code == 422
    while task:
        get_right(student, task)
        task, asked = following(student, task), asked + 1
    assert asked == 8
    assert mastery(student) is mastery(student, RATIO) is None
    assert f'value="{EQUATIONS}">Start practising' in student.get("tutoring:home", "maths").text


def test_a_course_practises_only_its_subjects_and_an_archived_one_nothing(north, known):
    student = north.student
    task = begin(student)
    north.set_course(is_archived=True)
    assert "archived" in get_right(student, task).text
    assert begin(student, RATIO) is None
    assert "9428" in page(student, task)
    north.set_course(is_archived=False, subjects=["physics"])
    assert begin(student, RATIO) is None
    assert "does not practise that skill" in student.get("practice:skills", "maths").text
    assert mastery(student) is None


def test_names_lessons_and_questions_are_in_the_courses_dialect(north, two_skills):
    words = {"name": "Find the HCF", "lesson": "It costs £2.50."}
    two_skills[RATIO] = two_skills[RATIO].model_copy(update=words)
    north.set_course(words="american", decimal_mark="comma")
    shown = page(north.student, begin(north.student, RATIO))
    assert "Find the GCF" in shown
    assert "It costs $2,50." in shown
    assert "£" not in shown


def test_a_question_outlives_its_skill(north, two_skills):
    student = north.student
    task = begin(student)
    del two_skills[EQUATIONS]
    assert "Right!" in get_right(student, task).text
    assert following(student, task) is None
    assert escape(two_skills[RATIO].name) in student.get("tutoring:home", "maths").text


def test_answers_are_limited_as_messages_are(north, known, monkeypatch):
    task = begin(north.student)
    monkeypatch.setattr(rates.Rate, "wait", lambda rate, who: 60 * (rate is rates.QUESTIONS))
    assert get_right(north.student, task).status_code == 429


def test_a_student_can_still_practise_on_the_day_of_an_alert(north, known):
    north.student.alert("I want to hurt myself")
    task = begin(north.student)
    answered = north.call("post", f"practice/{task.pk}/answers", {"answer": "12"})
    assert answered.json()["attempt"]["result"] == "incorrect"
    assert "Right!" in act(north.student, task, text=KEY, working="2x = 9422").text


def test_old_practice_is_deleted_and_mastery_stays(north, known):
    get_right(north.student, begin(north.student))
    resumed = begin(north.classmate)
    with north.scope():
        for model in (Round, Task, Attempt):
            model.objects.update(created_at=F("created_at") - timedelta(days=100))
    act(north.classmate, resumed, text=WRONG)
    with north.scope():
        retention.set_period(30, north.admin.member)
        while retention.delete_next_batch():
            pass
        assert (Task.objects.get(), Round.objects.get()) == (resumed, resumed.round)
    assert mastery(north.student).steps == 1


def test_the_busy_pages_take_few_queries_however_much_was_practised(north, known):
    student = north.student

    def queries():
        task = begin(student, RATIO)
        counts = []
        for visit in (
            lambda: student.get("tutoring:home", "maths"),
            lambda: student.get("practice:skills", "maths"),
            lambda: page(student, task),
            lambda: get_right(student, task),
            lambda: following(student, task),
        ):
            with CaptureQueriesContext(connection) as made:
                visit()
            counts.append(sum("SAVEPOINT" not in query["sql"] for query in made))
        return counts

    queries()
    before = queries()
    master(student)
    assert queries() == before
    extra = 0 if connection.vendor == "sqlite" else 3  # to set the school for row-level security
    assert all(n <= most + extra for n, most in zip(before, [11, 7, 8, 14, 15], strict=True)), (
        before
    )
