import re

import pytest
from django.urls import reverse

from axiom.accounts.models import Member
from axiom.courses.models import Course
from axiom.courses.services import create_course
from knowledge.bank.models import Exercise
from solver import Verdict

ENTRIES = reverse("admin:knowledge_exercise_changelist")


def edit(person, entry, **changes):
    url = reverse("admin:knowledge_exercise_change", args=[entry.pk])
    initial = person.client.get(url).context["adminform"].form.initial
    return person.client.post(url, initial | changes)


def test_an_entry_answers_the_same_problem_and_no_near_miss(north):
    north.teacher.add_entry("2x + 3 = 7", "x = 2", steps="Take 3 away, then halve.")
    same = north.student.reply(north.student.ask("please solve 2x+3=7"))
    near = north.student.reply(north.student.ask("2x - 3 = 7"))
    assert (same.verdict, same.steps[0].text) == (
        Verdict.TEACHER_APPROVED,
        "Take 3 away, then halve.",
    )
    assert (near.verdict, near.answer.value) == (Verdict.VERIFIED, 5)


def test_an_edit_is_a_new_version_that_reaches_students(north):
    entry = north.teacher.add_entry("Why is the sky blue?", "Scattering")
    question = north.student.ask("why is the sky blue")
    edit(north.teacher, entry, answer="Rayleigh scattering")
    assert north.student.reply(question).answer.text == "Rayleigh scattering"
    with north.scope():
        first, second = entry.solutions.order_by("created_at")
        assert (str(first), second.replaces) == ("Scattering", first)
        with pytest.raises(TypeError):
            first.save()


def test_saving_with_no_change_adds_no_version(north):
    entry = north.teacher.add_entry(
        "x^2 = 4", "x = ±2", steps="x^2 - 4 = 0\nFactor. $$(x-2)(x+2)=0$$"
    )
    assert edit(north.teacher, entry).status_code == 302
    with north.scope():
        assert entry.solutions.count() == 1


def test_changing_the_problem_never_sends_its_answer_to_those_who_asked_the_old_one(north):
    entry = north.teacher.add_entry("2x = 4", "x = 2")
    earlier = north.student.ask("2x = 4")
    edit(north.teacher, entry, text="2x = 6", answer="x = 3")
    assert north.student.reply(earlier).answer.value == 2
    assert north.classmate.reply(north.classmate.ask("2x = 6")).verdict is Verdict.TEACHER_APPROVED
    assert north.classmate.reply(north.classmate.ask("2x = 4")).verdict is Verdict.VERIFIED


def test_one_problem_cannot_have_two_entries(north):
    north.teacher.add_entry("2x = 4", "x = 2")
    other = north.teacher.add_entry("2x = 6", "x = 3")
    assert "already has an entry" in edit(north.teacher, other, text="solve 2x=4").text


def test_an_edit_does_not_overwrite_a_newer_one(north):
    entry = north.teacher.add_entry("Name H2O", "Water")
    edit(north.teacher, entry, answer="Water, or oxidane")
    stale = edit(north.teacher, entry, answer="Ice", based_on=entry.solution_id)
    assert "Someone changed this answer" in stale.text


def test_a_withdrawn_entry_is_not_served_until_it_is_saved_again(north):
    entry = north.teacher.add_entry("2x = 4", "x = 2")
    north.teacher.client.post(ENTRIES, {"action": "withdraw", "_selected_action": [entry.pk]})
    question = north.student.ask("2x = 4")
    assert "withdrawn" in north.student.reply(question).reason
    edit(north.teacher, entry)
    assert north.student.reply(question).verdict is Verdict.TEACHER_APPROVED


def test_only_the_teachers_of_a_course_curate_it(north):
    entry = north.teacher.add_entry("Name H2O", "Water")
    other = north.add("other", Member.Role.TEACHER)
    with north.scope():
        create_course(Course(name="Physics"), other.member)
    change = reverse("admin:knowledge_exercise_change", args=[entry.pk])
    new = {"course": north.course.pk, "text": "1 + 1", "answer": "2"}
    assert "H2O" not in other.client.get(ENTRIES).text
    assert other.client.post(change, {"text": "Name H2O", "answer": "Ice"}).url == "/admin/"
    assert other.client.post(reverse("admin:knowledge_exercise_add"), new).status_code == 200
    with north.scope():
        assert [str(each.solution) for each in Exercise.objects.all()] == ["Water"]


def test_what_students_ask_is_not_in_the_bank_until_a_teacher_decides(north):
    north.student.ask("2x = 4")
    north.student.send(north.student.ask("Why is the sky blue?"))
    assert north.teacher.client.get(ENTRIES).context["cl"].result_count == 0


def test_search_finds_an_entry_by_meaning(north):
    north.teacher.add_entry("Why is the sky blue?", "Scattering")
    north.teacher.add_entry("Balance the combustion of methane", "CH4 + 2 O2 gives CO2 + 2 H2O")
    found = north.teacher.client.get(ENTRIES, {"q": "colour of the sky"}).context["cl"].result_list
    assert [entry.text for entry in found] == ["Why is the sky blue?"]


def test_the_answer_to_a_rewritten_entry_can_still_be_withdrawn(north):
    entry = north.teacher.add_entry("2x = 4", "x = 2")
    earlier = north.student.ask("2x = 4")
    edit(north.teacher, entry, text="2x = 6", answer="x = 3")
    north.teacher.client.post(ENTRIES, {"action": "withdraw", "_selected_action": [entry.pk]})
    assert "withdrawn" in north.student.reply(earlier).reason


def test_rewriting_an_entry_does_not_undo_its_withdrawal(north):
    entry = north.teacher.add_entry("2x = 4", "x = 2")
    earlier = north.student.ask("2x = 4")
    north.teacher.client.post(ENTRIES, {"action": "withdraw", "_selected_action": [entry.pk]})
    assert edit(north.teacher, entry, text="2x = 6", answer="x = 3").status_code == 302
    for question in (earlier, north.student.ask("solve 2x=4")):
        assert "withdrawn" in north.student.reply(question).reason


@pytest.mark.parametrize(
    ("change", "warning"),
    [
        ({"text": "3x = 6"}, "The question has changed, but these steps have not."),
        ({"answer": "2"}, "The answer has changed, but these steps have not."),
        ({"answer": "about seven", "steps": ""}, 'Its own is <span class="maths">x = 2</span>'),
    ],
)
def test_a_doubtful_edit_waits_for_the_teacher_to_overrule(north, change, warning):
    entry = north.teacher.add_entry("2x = 4", "x = 2", steps="Halve both sides.")
    page = edit(north.teacher, entry, **change).text
    assert warning in page
    assert re.search('<input type="checkbox" name="overrule".*publish it anyway</label>', page)
    assert edit(north.teacher, entry, **change, overrule="on").status_code == 302


def test_an_entrys_page_typesets_its_heading_and_says_what_changed(north):
    entry = north.teacher.add_entry("Name the curve $y = x^2$.", "A hyperbola")
    edit(north.teacher, entry, answer="A parabola")
    page = north.teacher.client.get(reverse("admin:knowledge_exercise_change", args=[entry.pk]))
    assert page.text.count("$y = x^2$") == 1  # in the box where it is edited
    assert "The answer was A hyperbola before." in page.text


def test_the_list_shows_a_calculated_question_with_numbers_in_its_gaps(north):
    north.teacher.add_entry("Halve {a}.", "{=round({a} / 2, 1)}", numbers="a = 7\na = 9")
    page = north.teacher.client.get(ENTRIES).text
    assert "Halve 7. (the first of 2 sets of numbers)" in page
    assert "3.5" in page
    assert "round(" not in page
