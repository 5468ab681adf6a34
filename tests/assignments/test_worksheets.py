import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from tests.documents import word_files as word
from tests.documents.test_word import FILES
from tutoring.assignments import tasks
from tutoring.assignments.models import Worksheet
from tutoring.assignments.worksheets import checking, services, views
from tutoring.chat.models import ProblemSet

STORY = "Some friends share 42 sweets, and get 6 each. How many friends are there?"


@pytest.fixture
def guessing(monkeypatch):
    """The solver has to guess at STORY, however well it comes to read."""
    solve = checking.answer_keys.solve

    def guess(question, conventions):
        if question != STORY:
            return solve(question, conventions)
        body = solve("6x = 42", conventions)
        return body.but(draft=body.draft.but(guessed=True))

    monkeypatch.setattr(checking.answer_keys, "solve", guess)


class Review:
    def __init__(self, north, **given):
        self.north, self.client = north, north.teacher.client
        self.url = north.teacher.post("assignments:upload_worksheet", "maths", **given).url
        self.page = self.client.get(self.url)

    @property
    def findings(self):
        return [row.finding for row in self.page.context["rows"]]

    def send(self, changes=()):
        """The form as the page has it, with these changes."""
        forms = [self.page.context["form"], *self.page.context["rows"]]
        fields = {field.html_name: field.value() for form in forms for field in form}
        sent = {name: value for name, value in (fields | dict(changes)).items() if value}
        return self.client.post(self.url, sent)

    def keys(self):
        with self.north.scope():
            return [
                problem.exercise.solution.answer_line
                for problem_set in ProblemSet.objects.all()
                for problem in problem_set.problems.all()
            ]

    def student_solves(self, answer):
        with self.north.scope():
            problem = ProblemSet.objects.get().problems.first()
        self.north.student.post("assignments:start", problem.pk)
        self.north.student.ask(answer)
        page = self.north.student.get("assignments:open", problem.problem_set_id)
        return page.context["work"].row.score == 1


def test_a_word_file_becomes_homework_once_however_often_it_is_clicked(north):
    assert "Start from a worksheet" in north.teacher.get("assignments:list", "maths").text
    content = (FILES / "doc-worksheet.docx").read_bytes()
    review = Review(north, file=SimpleUploadedFile("sheet.docx", content))
    assert "Solve x^2 = 36." in review.page.text
    assert review.findings == ["solved"]
    assert review.send().url == review.send().url
    assert len(review.keys()) == 1
    assert review.student_solves("x = 6 or x = -6")


def test_the_homework_page_leads_to_the_import(north):
    assert "bankimport/add/" in north.teacher.get("assignments:list", "maths").text


def test_the_column_names_of_a_key_are_no_loss(north):
    review = Review(north, text="1. Solve 2x = 8\nAnswers\nQuestion Answer Marks\n1. 4")
    assert (review.findings, "Not kept" in review.page.text) == (["agreed"], False)


def test_a_click_that_began_before_the_first_one_ended_makes_no_second_set(north):
    review = Review(north, text="1. Solve 2x = 8")
    with north.scope():
        stale = Worksheet.objects.get()
    review.send()
    with north.scope():
        services.set_work(stale, ProblemSet(course=north.course), [], north.teacher.member)
        assert ProblemSet.objects.count() == 1


def test_equations_are_solved_and_a_question_that_lost_its_picture_starts_unticked(north):
    half = word.equation(word.built("f", num="x", den="2"), "=4")
    content = word.docx(
        word.paragraph("Solve ", half, level=0),
        word.paragraph("Solve 2x = 2 ", word.PICTURE, level=0),
    )
    review = Review(north, file=SimpleUploadedFile("sheet.docx", content))
    assert "It has a picture, which was not kept" in review.page.text
    review.send()
    assert review.keys() == ["$x = 8$"]


def test_a_guess_is_no_key_until_the_teacher_confirms_it(north, guessing):
    review = Review(north, text=f"1. {STORY}")
    assert review.findings == ["guessed"]
    for changes in ({}, {"only_ready": "1"}, {"0-answer": ""}, {"0-text": STORY + " Explain."}):
        assert review.send(changes).status_code == 200
    assert review.keys() == []
    review.send({"0-confirm": "on"})
    assert review.student_solves("7")


def test_the_sheets_key_is_checked_and_the_teacher_completes_the_rest(north):
    sheet = "1. Solve 2x = 8\n2. Solve 3x = 9\n3. Name H2O\n4. Name <b>NaCl"
    review = Review(north, text=sheet + "\nAnswers\n1. 4\n2. 5\n3. Water")
    assert review.findings == ["agreed", "disputed", "unchecked", "unsolved"]
    assert "<b>" not in review.page.text
    refused = review.send({"0-text": "Solve 2x = 8 for x"}).text
    assert "Look at 2, 4." in refused
    assert "Solve 2x = 8 for x" in refused
    review.send({"1-answer": "x = 3", "2-use": "", "3-answer": "Common salt"})
    assert review.keys() == ["$4$", "$x = 3$", "Common salt"]


def test_those_that_are_ready_can_be_set_alone_and_the_others_are_named(north):
    review = Review(north, text="1. Solve 2x = 8\n2. Name H2O\n3. Solve 2x=8")
    page = review.client.get(review.send({"only_ready": "1"}).url)
    assert "Left out, as not ready: 2, 3." in page.text
    assert review.keys() == ["$x = 4$"]


def test_an_edited_question_does_not_keep_the_old_answer_unnoticed(north):
    review = Review(north, text="1. Solve 2x = 8")
    assert "Axiom gets" in review.send({"0-text": "Solve 2x = 10"}).text
    review.send({"0-text": "Solve 2x = 10", "0-answer": ""})
    assert review.keys() == ["$x = 5$"]


def test_an_answer_in_the_bank_is_used_and_is_replaced_only_when_confirmed(north):
    north.teacher.add_entry("Name H2O", "Water")
    assert Review(north, text="1. Name H2O").findings == ["in_bank"]
    review = Review(north, text="1. Name H2O\nAnswer: Steam")
    assert "which this would replace" in review.send().text
    review.send({"0-confirm": "on"})
    assert review.keys() == ["Steam"]


def test_a_choice_is_solved_and_a_student_can_answer_with_its_letter(north):
    review = Review(north, text="1. What is 6 × 7? (A) 36 (B) 42 (C) 48")
    assert review.findings == ["solved"]
    review.send()
    assert review.keys() == ["42"]
    assert review.student_solves("B")


def test_progress_is_shown_and_a_job_that_died_is_started_again(north, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(tasks.check_worksheet, "delay", lambda *job: None)
        review = Review(north, text="1. Solve 2x = 8\n2. Solve 3x = 9")
    assert '<progress value="0" max="2">' in review.page.text
    with north.scope():
        Worksheet.objects.update(lease_until=timezone.now())
    review.client.get(review.url)
    assert review.client.get(review.url).text.count("Solved and checked") == 2


def test_a_refusal_names_the_cause_and_keeps_what_was_pasted(north):
    page = north.teacher.post("assignments:upload_worksheet", "maths", text="Dear parents").text
    assert "No numbered questions" in page
    assert "Dear parents" in page


def test_setting_a_sheet_solves_only_what_was_changed_and_only_so_much_at_once(north, monkeypatch):
    review = Review(north, text="\n".join(f"{n}. Solve 2x = {2 * n}" for n in range(1, 6)))
    solved, solve = [], checking.answer_keys.solve
    monkeypatch.setattr(checking.answer_keys, "solve", lambda *a: solved.append(a[0]) or solve(*a))
    monkeypatch.setattr(views, "MAX_SOLVED_IN_A_REQUEST", 2)
    changes = {f"{n - 1}-text": f"Solve 3x = {3 * n}" for n in (1, 2, 3)} | {"only_ready": "1"}
    page = review.send(changes).text
    assert "Questions still to check: 1." in page
    assert "Solve 3x = 9" in page
    assert (len(solved), review.keys()) == (2, [])
    review.send(changes)
    assert solved == ["Solve 3x = 3", "Solve 3x = 6", "Solve 3x = 9"]
    assert review.keys() == [f"$x = {n}$" for n in range(1, 6)]


def test_what_was_solved_under_other_conventions_is_solved_again(north):
    review = Review(north, text="1. What is the weight of a 2 kg mass?")
    north.set_course(gravity=10)
    assert "Nothing is set yet" in review.send().text
