import io
import json

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse
from django.utils import timezone
from openpyxl import load_workbook

from axiom.courses.models import Course, HelpPolicy, ReviewPolicy
from axiom.courses.services import create_course
from knowledge.bank import tasks
from knowledge.bank.importing.items import Item
from knowledge.bank.importing.loading import load
from knowledge.bank.models import BankImport, Solution
from solver import Status, Verdict
from solver import client as solver
from solver.errors import Unsolved
from tests.knowledge.shelf import ENTRIES, act, asked, listed, stock, upload
from tests.knowledge.test_admin import edit

RIGHT = ("right", "Solve $3x = 12$.", "4", "Multiply by 3, somehow.")
WRONG = ("wrong", "Solve 5x = 10", "x = 3")
PROSE = ("prose", "Why does ice float?", "It is less dense")


def test_the_command_reports_what_it_did(north, tmp_path):
    file = tmp_path / "bank.csv"
    file.write_text("id,problem,answer\na,2x=4,2\nb,solve 2x = 4,2\na,2x=6,3\nc,2x=8,\n")

    def run():
        out = io.StringIO()
        call_command("import_bank", file, "--course=north/maths", "--json", stdout=out)
        return json.loads(out.getvalue())

    skipped = [
        {"where": "line 3", "why": "It is the same problem as line 2."},
        {"where": "line 4", "why": "It has the same id as line 2."},
        {"where": "line 5", "why": "It has no answer."},
    ]
    assert run() == {"added": 1, "updated": 0, "skipped": skipped}
    assert run() == {"added": 0, "updated": 1, "skipped": skipped}
    assert asked(north, "2x=4")["source"] == {"kind": "knowledge_base", "ref": "a"}
    file.write_text("name,mark\n")
    with pytest.raises(CommandError, match="no header row"):
        run()


def test_an_imported_key_gets_the_critics_verdict_until_a_teacher_vouches(north):
    stock(north, RIGHT, WRONG, PROSE)
    right, wrong, prose = (north.student.ask(row[1]) for row in (RIGHT, WRONG, PROSE))
    replies = [north.student.reply(each) for each in (right, wrong, prose)]
    assert [r.verdict for r in replies] == [Verdict.VERIFIED, Verdict.FAILED, Verdict.UNVERIFIED]
    assert replies[1].answer is None
    assert "Nobody has checked the steps" in north.student.page()
    assert list(listed(north, solver="disagrees")) == ["wrong"]
    assert "disagrees with 1 key" in north.teacher.client.get(ENTRIES).text

    assert "Left out: 1 entry" in act(north, "vouch").text
    assert north.student.reply(prose).verdict is Verdict.TEACHER_APPROVED
    assert north.student.reply(wrong).verdict is Verdict.FAILED
    assert "Nobody has checked the steps" not in north.student.page()
    assert {entry.served for entry in listed(north).values()} == {1}


def test_a_proved_key_with_no_working_is_given_the_solvers(north):
    stock(north, ("a", "3x = 12", "4"))
    answer = asked(north, "3x=12")
    assert (answer["steps"][0]["rule"], answer["caveat"]) == ("divide_both_sides", None)


def test_a_verdict_does_not_outlive_the_solver_that_gave_it(north):
    stock(north, WRONG)
    with north.scope():
        body = Solution.objects.get().body
        Solution.objects.update(
            body=body | {"checks": [{"name": "old", "passed": True, "detail": ""}]}
        )
    assert asked(north, WRONG[1])["verdict"] == "failed"


def test_an_unvouched_entry_obeys_the_courses_policies(north):
    north.set_course(review_policy=ReviewPolicy.HOLD_UNVERIFIED, help_policy=HelpPolicy.GUIDED)
    stock(north, PROSE)
    question = north.student.ask(PROSE[1])
    assert north.student.reply(question).status is Status.HELD
    act(north, "vouch")
    assert north.open_cards() == []
    assert PROSE[2] in north.student.page()  # an explanation opens at once, under any policy


def test_importing_again_keeps_a_teachers_decision_unless_the_row_has_changed(north):
    stock(north, PROSE)
    edit(north.teacher, listed(north)["prose"], answer="Ice is less dense than water")
    stock(north, PROSE)
    assert asked(north, PROSE[1])["answer"]["text"] == "Ice is less dense than water"
    report = stock(north, (*PROSE[:2], "Hydrogen bonds"))
    answer = asked(north, PROSE[1])
    assert str(report) == "0 added, 1 updated, 0 skipped"
    assert (answer["answer"]["text"], answer["verdict"]) == ("Hydrogen bonds", "unverified")


def test_an_id_follows_its_row_to_a_new_problem(north):
    north.student.ask("2x = 6")
    stock(north, ("a", "2x = 4", "2"))
    earlier = north.student.ask("2x = 4")
    assert stock(north, ("a", "2x = 6", "3")).updated == 1
    assert north.student.reply(earlier).answer.value == 2
    assert asked(north, "2x = 4")["source"]["kind"] == "solver"
    assert asked(north, "2x = 6")["source"]["ref"] == "a"
    assert "with the id a" in stock(north, ("b", "2x = 6", "3")).skipped[0].why


@pytest.mark.parametrize(("action", "name"), [("excel", "a.xlsx"), ("json_lines", "a.jsonl")])
def test_an_export_imports_again(north, action, name):
    formula = ("=1+1", "=HYPERLINK(A1) means what?", "@a link", "-1 is\n$$a\n+b$$")
    stock(north, RIGHT, formula, ("", "Halve 1.5", r"\frac{3}{4}"))
    act(north, "vouch")
    exported = act(north, f"export_{action}").content
    if action == "excel":
        cells = [cell for row in load_workbook(io.BytesIO(exported)).active for cell in row]
        assert {cell.data_type for cell in cells if cell.value} == {"s"}
    assert str(upload(north, name, exported).context["report"]) == "0 added, 3 updated, 0 skipped"
    assert len(listed(north, status="approved")) == 3

    with north.scope():
        other = create_course(Course(name="Other"), north.teacher.member)
    upload(north, name, exported, other)
    copy = asked(north, formula[1], "other")
    assert (copy["source"]["ref"], copy["answer"]["text"]) == ("=1+1", "@a link")
    assert [step["latex"] for step in copy["steps"]] == ["", "a +b"]


def test_a_job_shows_its_progress_and_is_run_again_if_it_dies(north, south):
    with north.scope():
        job = BankImport.objects.create(
            course=north.course,
            name="a.csv",
            content=b"problem,answer\n2x=4,2\n2x=6,",
            lease_until=timezone.now(),
            runs=1,
            done=1,
            total=2,
        )
    url = reverse("admin:knowledge_bankimport_change", args=[job.pk])
    assert 'value="1" max="2"' in north.teacher.client.get(url).text
    assert [p.client.get(url).status_code for p in (north.admin, south.teacher)] == [404, 404]
    tasks.retry_lapsed_imports()
    page = north.teacher.client.get(url).text
    assert "1 added, 0 updated, 1 skipped" in page
    assert "<td>Line 3</td><td>It has no answer.</td>" in page
    assert "not valid XML" in upload(north, "a.xml", b"<quiz>").text


def test_a_choice_is_imported_and_found_though_the_solver_gives_up_on_its_stem(north, monkeypatch):
    stem, identify = "Which gas do plants take in?", solver.identify

    def gives_up(text):
        if text == stem:
            raise Unsolved("That took too long.")
        return identify(text)

    item = Item(where="row 1", problem=f"{stem}\nA) Helium\nB) Carbon dioxide", answer="B")
    with monkeypatch.context() as patch, north.scope():
        patch.setattr(solver, "identify", gives_up)
        assert load([item], north.course).added == 1
    assert north.student.reply(north.student.ask(stem)).answer.text == "Carbon dioxide"
