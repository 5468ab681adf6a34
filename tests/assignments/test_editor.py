from datetime import date

from axiom.courses.models import Course
from axiom.courses.services import create_course
from knowledge.bank import services as bank
from solver.skills import catalogue
from tests.assignments.homework import change, go, in_days, row, set_entries, set_work, update
from tests.feedback.test_readings import FIRST
from tests.practice.doing import EQUATIONS, RATIO, act, get_right
from tutoring.assignments.editor import views
from tutoring.assignments.setting import MAX_QUESTIONS

SOLVABLE, UNREAD = "Solve 3x + 5 = 26", "How many legs have my 2 pets?"


def slots(north, work):
    with north.scope():
        return list(work.slots.all())


def test_a_whole_topic_is_cut_to_the_number_of_questions(north):
    algebra = [skill.id for skill in catalogue.skills().values() if skill.strand == "algebra"]
    work = set_work(north, algebra, questions=4)
    assert (work.title, len({slot.skill for slot in slots(north, work)})) == ("Algebra", 4)


def test_the_form_says_what_is_missing(north):
    fields = {"kind": "test", "due_at": in_days(-1), "questions": 5, "help_policy": "guided"}
    page = north.teacher.post("assignments:set_work", "maths", **fields).text
    assert all(
        words in page for words in ("at least one skill", "has passed", "needs a time limit")
    )


def test_a_set_takes_only_so_many_questions(north):
    work = set_work(north, questions=MAX_QUESTIONS)
    change(north, work, "skill", skill=RATIO)
    assert len(slots(north, work)) == MAX_QUESTIONS


def test_swapping_changes_the_type_of_question_that_students_get(north):
    work = set_work(north, [RATIO], questions=1)
    (before,) = slots(north, work)
    while (after := slots(north, work)[0]).level == before.level:
        assert "Answer:" in north.teacher.post("assignments:slot", before.pk, action="swap").text
    assert go(north.student, work).level == after.level


def test_entries_are_varied_once_the_teacher_has_seen_samples(north):
    work = set_entries(north, {SOLVABLE: "x = 7", UNREAD: "8", "Solve 2x = 10": "x = 5"})
    change(north, work, "vary", varies="on")
    assert go(north.classmate, work).text == SOLVABLE
    pages = [
        north.teacher.post("assignments:slot", s.pk, action="samples").text
        for s in slots(north, work)
    ]
    assert ["Cannot be varied" in page for page in pages] == [False, True, False]
    task = go(north.student, work)
    assert task.text != SOLVABLE
    get_right(north.student, task)
    assert (row(north.student, work).score, go(north.student, work).text) == (1, UNREAD)


def test_an_approved_story_is_varied_and_marks_nobody_once_that_is_undone(north):
    north.student.ask(FIRST)
    (card,) = north.open_cards()
    north.teacher.decide("approve", card)
    work = set_work(north, skills=[], preview="")
    north.teacher.post("assignments:add", work.pk, entries=card.exercise_id)
    change(north, work, "publish")
    change(north, work, "vary", varies="on")
    north.teacher.post("assignments:slot", slots(north, work)[0].pk, action="samples")
    first, second = go(north.student, work), go(north.classmate, work)
    assert FIRST not in (first.text, second.text)
    get_right(north.student, first)
    assert row(north.student, work).score == 1
    north.teacher.post("feedback:undo", card=card.pk)
    assert "Your teacher will mark" in act(north.classmate, second, "answer", text="1 km/h").text


def test_a_copy_is_a_draft_with_the_same_questions(north):
    work = set_entries(north, {SOLVABLE: "x = 7"})
    change(north, work, "skill", skill=RATIO)
    with north.scope():
        other = create_course(Course(name="Other"), north.teacher.member)
    update(north, work, solutions_open_on=date(2020, 1, 1))
    change(north, work, "copy", course=other.slug)
    with north.scope():
        copy = other.problem_sets.get()
        entry = copy.problems.get().exercise
        assert (entry.course, entry.text, entry.solution.approved) == (other, SOLVABLE, True)
    assert copy.is_draft
    assert copy.is_running
    assert [slot.skill for slot in slots(north, copy)] == [RATIO, ""]


def test_printed_versions_differ_and_each_has_its_key(north):
    url = north.url("assignments:print", set_work(north, [EQUATIONS]).pk)
    page = north.teacher.client.get(url, {"versions": 3})
    questions = [each for version in page.context["versions"] for each in version.questions]
    assert len({each.question for each in questions}) == 6
    assert all(each.answer in page.text.partition("Key:")[2] for each in questions)
    assert (
        north.teacher.client.get(url, {"versions": 3}).context["versions"]
        == page.context["versions"]
    )


def test_ticks_go_with_the_teacher_to_the_next_page(north, monkeypatch):
    monkeypatch.setattr(views, "_PAGE_SIZE", 1)
    work, _ = north.teacher.set_work({})
    first, second = (north.teacher.add_entry(f"{n}x = {n}", "x = 1") for n in (2, 3))
    turned = north.teacher.post("assignments:add", work.pk, entries=first.pk, page=2)
    page = north.teacher.client.get(turned.url).text
    assert f'type="hidden" name="entries" value="{first.pk}"' in page
    assert f'type="checkbox" name="entries" value="{second.pk}">' in page


def test_search_ignores_spaces_in_maths_and_matches_words_from_their_start(north):
    work, _ = north.teacher.set_work({})
    north.teacher.add_entry("10x + 5 = 65", "x = 6", concepts="inverse operations")
    north.teacher.add_entry("Is 2 rational?", "Yes")
    north.teacher.add_entry("Share my sweets", "4", concepts="ratios")

    def found(query):
        page = north.teacher.client.get(north.url("assignments:edit", work.pk), {"q": query})
        return [entry.text for entry in page.context["page"]]

    assert found("10x+5=65") == found("10x + 5 = 65") == ["10x + 5 = 65"]
    assert found("ratio") == ["Share my sweets", "Is 2 rational?"]
    assert found("(*") == []


def test_a_rejected_entry_is_flagged_and_the_set_can_still_be_finished(north):
    work, problems = north.teacher.set_work({"2x = 8": "x = 4", "3x = 18": "x = 6"})
    with north.scope():
        bank.reject(problems[1].exercise, north.teacher.member)
    north.student.post("assignments:start", problems[0].pk)
    north.student.ask("x = 4")
    assert "All done" in north.student.get("assignments:open", work.pk).text
    assert "was rejected" in north.teacher.get("assignments:edit", work.pk).text
    assert "was rejected" in north.teacher.get("assignments:list", "maths").text


def test_reordering_entries_through_the_api_keeps_students_answers(north):
    work = set_entries(north, {SOLVABLE: "x = 7", UNREAD: "8"})
    get_right(north.student, go(north.student, work))
    with north.scope():
        entries = [str(pk) for pk in reversed(work.entry_ids)]
    assert north.call("patch", f"problem-sets/{work.pk}", {"entries": entries}).status_code == 200
    assert [cell.standing for cell in row(north.student, work).cells] == ["not_started", "alone"]
