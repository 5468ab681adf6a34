"""From a teacher's file to a student's mark."""

import io
import json
import zipfile
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.urls import reverse

import solver
from axiom.courses.models import HelpPolicy
from knowledge.bank import pictures
from knowledge.bank.importing import loading
from knowledge.bank.importing.files import read_file
from knowledge.bank.models import Exercise, Solution
from tests.knowledge.quizzes import attached, datasets, moodle, png
from tests.knowledge.shelf import act, asked, listed, stock, upload
from tests.knowledge.test_admin import edit
from tutoring.assignments.services import save_set
from tutoring.chat.models import ProblemSet

FILES = Path(__file__).with_name("files")
LEAF = "A ruler photo shows a leaf. Estimate its length in cm, to within 0.5."
PRIME = "Identify the prime number."
# For each entry of a file, answers that are wrong, and then one that finishes it.
MARKS = {
    "bank-moodle-tolerance.xml": [["7.8", "7.5"]],
    "bank-canvas-margin-range.xml": [["451", "420"], ["7", "6.6"]],
    "bank-moodle-either-answer.xml": [["5", "7"], ["side c"]],
    "bank-moodle-same-stem.xml": [["Option A", "23"], ["35", "Option C"]],
    "bank-moodle-mhchem.xml": [["2Mg + O2 -> 2MgO"]],
    "bank-moodle-cloze.xml": [["13", "12"]],
    "bank-qti12-no-canvas-type.xml": [["36", "42"], ["12"]],
    "bank-qti21.zip": [["c", "b)"]],
    "bank.gift.txt": [["42"], ["12"]],
    "bank.aiken.txt": [["48", "42"]],
}


@pytest.fixture
def north(north):
    north.set_course(help_policy=HelpPolicy.GUIDED)
    return north


def load(cast, name, content=None):
    content = content.encode() if content else (FILES / name).read_bytes()
    with cast.scope():  # The page would start a process to read it.
        return loading.load(read_file(name, content), cast.course, cast.teacher.member)


def entries(cast):
    with cast.scope():
        return list(Exercise.objects.filter(in_bank=True, retired=False).order_by("created_at"))


def as_first_released(cast):
    with cast.scope():
        for each in Solution.objects.all():
            del each.body["draft"]["accepted"], each.body["numbers"]
            Solution.objects.filter(pk=each.pk).update(body=each.body)


@pytest.mark.parametrize("name", MARKS)
def test_a_file_is_marked_as_its_own_program_marks_it(north, name):
    count = len(MARKS[name])
    page = upload(north, name, (FILES / name).read_bytes())
    assert str(page.context["report"]) == f"{count} added, 0 updated, 0 skipped"
    call_command("import_bank", FILES / name, "--course=north/maths", stdout=(out := io.StringIO()))
    assert out.getvalue() == f"0 added, {count} updated, 0 skipped.\n"
    for entry, (*wrong, right) in zip(entries(north), MARKS[name], strict=True):
        question = north.student.ask(f"New problem: {entry.text}")
        assert [north.student.say(each).result for each in wrong] == ["incorrect"] * len(wrong)
        assert north.student.say(right).result == "correct"
        assert north.student.turn(question).is_solved


@pytest.mark.parametrize(
    ("key", "accepted", "right", "wrong"),
    [
        ("7.2 cm", "7.2 ± 0.5 cm", ["6.7 cm", "75 mm", "l = 7.7 cm"], ["7.71 cm", "7.5 kg", "7.5"]),
        ("7.2 cm", "7.2 ± 0.5", ["7.5", "7.5 cm"], ["7.5 kg", "7.8"]),
        ("between 6 and 7 kg", "6 to 7", ["6.5", "6.5 kg"], ["6.5 m", "8"]),
        ("12", "12 ± 1", ["12.5"], ["6 + 6.5", "2 × 6.1"]),
        ("-40", "-40 +- 10%", ["-44", "−36"], ["40", "-45"]),
        ("3.14159", "3.14159 ± 0.0001", ["3.1416"], ["3.14", "3.142"]),
        ("6.02e23", "6.02e23 ± 1%", ["6.05 × 10^23"], ["6.05 × 10^22", "6.02"]),
        ("3", "6 to 8", ["3", "15/2"], ["5", "7 or 9"]),
        ("3", "7", ["3", "7", "seven"], ["5", "21"]),
    ],
)
def test_a_tolerance_keeps_its_ends_and_its_unit(key, accepted, right, wrong):
    def ticked(given):
        return solver.mark(given, key, accepted=[accepted]).result == "correct"

    assert list(filter(ticked, right + wrong)) == right


@pytest.mark.parametrize(
    ("asked_in", "right", "wrong"),
    [
        ("cm²", "24 cm2", "24 cm"),
        ("m³", "24 m^3", "24 m"),
        ("m s⁻¹", "24 m/s", "24 m"),
        ("m/s²", "24 m/s²", "24 m/s"),
        (r"$\text{cm}^2$", "24 cm²", "24 cm"),
    ],
)
def test_a_bare_key_is_in_the_unit_asked_for_with_its_power(asked_in, right, wrong):
    question = f"Read the value from the picture, in {asked_in}."
    marks = [solver.mark(given, "24", question=question).result for given in ("24", right, wrong)]
    assert [mark == "correct" for mark in marks] == [True, True, False]


def test_a_teacher_sees_and_edits_what_is_accepted_and_a_student_does_not(north):
    load(north, "bank-moodle-tolerance.xml")
    (entry,) = entries(north)
    url = reverse("admin:knowledge_exercise_change", args=[entry.pk])
    assert "7.2 ± 0.5</textarea>" in north.teacher.client.get(url).text
    question = north.student.ask(LEAF)
    assert (north.student.reply(question).accepted, "±" in north.student.page()) == ((), False)
    assert north.student.say("7.9").result == "incorrect"
    assert "but these have not" in edit(north.teacher, entry, answer="9").text
    edit(north.teacher, entry, accepted="7 to 8")
    assert north.student.turn(question).is_solved
    assert asked(north, LEAF)["accepted"] == ["7 to 8"]


def test_the_solver_fails_no_key_whose_tolerance_or_options_allow_for_it(north):
    rows = [
        {"id": "near", "problem": "Solve 3x = 10", "answer": "3.5", "tolerance": "0.2"},
        {"id": "far", "problem": "Solve 3x = 20", "answer": "3.5", "tolerance": "0.2"},
        {"id": "either", "problem": "Solve x^2 = 4", "answer": "2", "accepted": ["-2"]},
        {"id": "none", "problem": "Solve 2x = 10", "answer": "B", "options": ["4", "None"]},
        {"id": "slip", "problem": "Solve 2x = 12", "answer": "A", "options": ["4", "6"]},
        {"id": "right", "problem": "Solve 2x = 14", "answer": "B", "options": ["4", "7"]},
    ]
    load(north, "a.json", json.dumps(rows))
    assert set(listed(north, solver="disagrees")) == {"far", "slip"}
    answer = asked(north, "2x=14")
    assert (answer["verdict"], answer["choices"]) == ("verified", ["4", "7"])


def test_options_are_choices_to_tap_and_a_shared_stem_names_no_entry(north):
    load(north, "bank-moodle-same-stem.xml")
    assert asked(north, PRIME)["source"] is None
    north.student.ask(f"{PRIME}\nA. 33\nB. 35\nC. 37")
    assert 'value="Option C"><strong>C</strong> <span>37</span>' in north.student.page()


def test_importing_again_mends_a_key_and_the_marks_that_it_gave(north):
    stock(
        north,
        ("", LEAF, "7.2"),
        ("", "Name a prime factor of the number of days in three weeks.", "3 or 7"),
    )
    act(north, "vouch")
    as_first_released(north)
    question = north.student.ask(LEAF)
    assert north.student.say("7.5").result == "incorrect"
    assert load(north, "bank-moodle-tolerance.xml").updated == 1
    assert load(north, "bank-moodle-either-answer.xml").updated == 1
    assert north.student.turn(question).is_solved
    assert len(listed(north, status="approved")) == 2


@pytest.mark.parametrize("text", [PRIME, f"{PRIME}\nOptions: 21; 23; 25"])
def test_importing_again_gives_an_entry_its_options(north, text):
    stock(north, ("", text, "23"))
    as_first_released(north)
    (before,) = entries(north)
    assert str(load(north, "bank-moodle-same-stem.xml")) == "1 added, 1 updated, 0 skipped"
    mended = entries(north)[0]
    assert (mended.pk, mended.text) == (before.pk, f"{PRIME}\nA) 21\nB) 23\nC) 25")
    assert asked(north, mended.text)["choices"] == ["21", "23", "25"]


def test_mending_leaves_a_teachers_correction_and_says_so(north):
    stock(north, ("", LEAF, "7.2"))
    as_first_released(north)
    edit(north.teacher, entries(north)[0], answer="8.2")
    assert "stays as they left it" in load(north, "bank-moodle-tolerance.xml").losses[0].why
    assert asked(north, LEAF)["answer"]["value"] == 8.2


@pytest.mark.parametrize("ref", ["q1", ""])
def test_an_unchanged_file_does_not_undo_a_rewritten_question(north, ref):
    row, better = (ref, "How many legs has a spidre?", "6"), "How many legs has a spider?"
    stock(north, row)
    edit(north.teacher, entries(north)[0], text=better, answer="8")
    stock(north, row)
    assert [entry.text for entry in entries(north)] == [better]
    assert asked(north, better)["answer"]["value"] == 8
    if ref:
        stock(north, (ref, "How many legs has an ant?", "6"))
        assert [entry.text for entry in entries(north)] == ["How many legs has an ant?"]


def test_each_student_keeps_their_own_numbers(north):
    tolerance = "<tolerance>0.01</tolerance><tolerancetype>1</tolerancetype>"
    sides = datasets(a=range(10, 110))
    text = "A square paddock has a side of {a} paces. How many paces is it round?"
    load(north, "a.xml", moodle("calculated", text, (100, "4 * {a}", tolerance), more=sides))
    with north.scope():
        save_set(work := ProblemSet(course=north.course, title="Paddocks"), entries(north))
        problem = work.problems.get()
        own, other = (problem.exercise.text_for(p.member) for p in (north.student, north.classmate))
    assert own != other
    assert own in north.student.get("assignments:open", work.pk).text
    north.student.post("assignments:start", problem.pk)
    assert own in north.student.page()

    mine, theirs = (4 * int(each.split()[7]) for each in (own, other))
    assert asked(north, other)["answer"]["text"] == str(theirs)
    assert north.student.reply(north.student.ask(other)).reading == own
    assert north.student.say(str(mine * 2)).result == "incorrect"
    assert north.student.say(f"{mine * 1.005:.2f}").result == "correct"
    assert "solved 1 of 1" in north.student.get("assignments:open", work.pk).text


def test_a_teacher_writes_a_question_with_sets_of_numbers(north):
    stock(north, ("a", "Count the legs", "4"))
    entry, text = listed(north)["a"], "Count the legs of {n} cats"
    refused = edit(north.teacher, entry, text=text, answer="{=4 * {m}}", numbers="n = 2")
    assert "uses {m}, which has no value" in refused.text
    edit(north.teacher, entry, text=text, answer="{=4 * {n}}", numbers="n = 2\nn = 5")
    assert asked(north, "count the legs of 5 cats")["answer"]["text"] == "20"


@pytest.mark.parametrize(("action", "name"), [("excel", "a.xlsx"), ("json_lines", "a.jsonl")])
def test_an_export_keeps_the_whole_key(north, south, action, name):
    load(north, "a.xml", moodle("calculated", "Halve {a}", (100, "{a}/2"), more=datasets(a=[6, 8])))
    load(north, "bank-moodle-tolerance.xml")
    load(north, "bank.aiken.txt")
    assert upload(south, name, act(north, f"export_{action}").content).context["report"].added == 3
    for question in ("Halve 8", LEAF, "What is 6 times 7?"):
        ours, theirs = asked(north, question), asked(south, question)
        assert theirs["source"]["kind"] == "knowledge_base"
        assert all(ours[field] == theirs[field] for field in ("answer", "accepted", "choices"))


def test_a_picture_is_shown_to_its_school_and_goes_with_its_exports(north, south):
    text = 'Name this shape. <img src="@@PLUGINFILE@@/a.png">'
    quiz = moodle("shortanswer", text, (100, "rectangle"), files=attached("a.png", png()))
    assert "has no text alternative" in upload(north, "a.xml", quiz.encode()).text
    address = reverse("knowledge:picture", args=[pictures.name_of(png())])
    north.student.ask(f"New problem: {entries(north)[0].text}")
    assert f'<img class="picture" src="{address}"' in north.student.page()
    served = north.student.client.get(address)
    assert served["Content-Type"] == "image/webp"
    assert south.teacher.client.get(address).status_code == 404

    excel, lines = (act(north, f"export_{kind}").content for kind in ("excel", "json_lines"))
    assert "picture is not in this file" in upload(south, "a.xlsx", excel).text
    upload(south, "a.jsonl", lines)
    assert south.teacher.client.get(address).status_code == 200
    archive = zipfile.ZipFile(io.BytesIO(b"".join(north.admin.post("privacy:export_school"))))
    assert [archive.read(n) for n in archive.namelist() if n.endswith(".webp")] == [served.content]


def test_a_teacher_adds_a_picture_with_its_description(north):
    stock(north, ("a", "Name it.\nA) square\nB) oblong", "B"))
    entry = listed(north)["a"]

    def add(content, description):
        picture = SimpleUploadedFile("a.png", content)
        return edit(north.teacher, entry, picture=picture, description=description)

    assert "Say what the picture shows" in add(png(), "").text
    assert "not a whole PNG" in add(b"text", "A box").text
    add(png(), 'A "red" box')
    north.student.ask(f"New problem: {listed(north)['a'].text}")
    assert 'alt="A &quot;red&quot; box">A) square' in north.student.page()
    assert north.student.say("oblong").result == "correct"
