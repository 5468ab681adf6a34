# ruff: noqa: E501
import io
import zipfile
from xml.sax.saxutils import escape

import pytest

from axiom.lib.tables import BadFile
from knowledge.bank.importing import files
from knowledge.bank.importing.items import Skipped
from knowledge.bank.importing.markup import plain_text


def read(name, text):
    found = files.read_file(name, text.encode() if isinstance(text, str) else text)
    return [
        f"{each.where}: {each.why}"
        if isinstance(each, Skipped)
        else (each.ref, each.problem, each.answer, each.solution)
        for each in found
    ]


def moodle(kind, text, *answers, more=""):
    marked = "".join(f'<answer fraction="{n}"><text>{a}</text></answer>' for n, a in answers)
    stem = f'<questiontext format="html"><text>{escape(text)}</text></questiontext>'
    return f'<quiz><question type="category"/><question type="{kind}">{stem}{marked}{more}' + (
        "</question></quiz>"
    )


def canvas(kind, condition, options=()):
    labels = "".join(
        f'<response_label ident="{n}"><material><mattext>{o}</mattext></material></response_label>'
        for n, o in enumerate(options)
    )
    return f"""<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">
      <item ident="i7"><qtimetadatafield>
        <fieldlabel>question_type</fieldlabel><fieldentry>{kind}_question</fieldentry>
      </qtimetadatafield>
      <presentation><material>
        <mattext texttype="text/html">&lt;p&gt;Which is prime?&lt;/p&gt;</mattext>
      </material>{labels}</presentation>
      <respcondition><conditionvar><varequal>0</varequal></conditionvar></respcondition>
      <respcondition><conditionvar>{condition}</conditionvar><setvar>100</setvar></respcondition>
    </item></questestinterop>"""


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.json", '[{"id": 1, "problem": "Halve 5", "solution": "A\\nB", "answer": 2.50}]'),
        ("a.jsonl", '\ufeff\r\n{"ID": "1", "Question": "Halve 5", "steps": ["A", "B"], "Answer": "2.50"}'),
        ("a.txt", '{"title": "T", "problems": [{"id": 1, "problem": "Halve 5", "solution": "A\\nB", "answer": 2.50}]}'),
        ("a.csv", 'Unit 1\nID;Problem;Solution;Answer\n1;Halve 5;"A\r\nB";2.50'),
    ],
)  # fmt: skip
def test_every_format_of_records_gives_the_same_item(name, text):
    assert read(name, text) == [("1", "Halve 5", "2.50", "A\nB")]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("{oops", "not valid JSON at column 2"),
        ("7", "not an object"),
        ('{"problem": "Halve 5"}', "no answer"),
        ('{"problem": "Halve 5", "answer": [1]}', "should be text"),
        ('{"problem": "Halve 5", "answer": 1, "answer": 2}', "answer twice"),
        (r'{"problem": "Halve \frac{1}{2}", "answer": 1}', r"write \frac as \\frac"),
        (r'{"problem": "Halve 2 \times 3", "answer": 1}', r"written as \\times"),
        ('{"problem": "%s", "answer": 1}' % ("9" * 4001), "limit is 4,000"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_line_is_skipped_with_its_place_and_cause(line, cause):
    good, bad = read("a.jsonl", '{"problem": "Halve 4", "answer": 2}\n\n' + line)
    assert good == ("", "Halve 4", "2", "")
    assert bad.startswith("line 3: ")
    assert cause in bad


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.json", '[{"problem": "x"', "line 1, column 17"),
        ("a.json", "[" * 100_000, "nested too deeply"),
        ("a.json", "[]", "no problems"),
        ("a.xml", " \n", "is empty"),
        ("a.xml", "<quiz><question>", "not valid XML"),
        ("a.xml", "<assessmentItem/>", "not Moodle XML or Canvas's QTI 1.2"),
        ("a.xml", '<!DOCTYPE quiz [<!ENTITY a "b">]><quiz/>', "entities"),
        ("a.pdf", "%PDF-1.7", "is a PDF"),
        ("a.jsonl", "{}\n" * 50_001, "over 50,000 problems"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_file_is_refused_with_the_cause(name, text, cause):
    with pytest.raises(BadFile, match=cause):
        read(name, text)


def test_moodle_gives_the_answer_that_earns_full_marks():
    more = (
        "<idnumber>m1</idnumber><generalfeedback><text>Divide.</text></generalfeedback>"
        "<units><unit><multiplier>1</multiplier><unit_name>m/s</unit_name></unit></units>"
    )
    quiz = moodle("numerical", "<p>How fast?</p>", (50, "3"), (100, "4"), (0, "*"), more=more)
    assert read("a.xml", quiz) == [("m1", "How fast?", "4 m/s", "Divide.")]


@pytest.mark.parametrize(
    ("stem", "problem"),
    [("Halve 14", "Halve 14"), ("Which is prime?", "Which is prime?\nOptions: 6; 7")],
)
def test_options_join_a_problem_that_needs_them(stem, problem):
    assert read("a.xml", moodle("multichoice", stem, (0, 6), (100, 7))) == [("", problem, "7", "")]


@pytest.mark.parametrize(
    ("quiz", "cause"),
    [
        (moodle("essay", "Discuss"), "type is essay"),
        (moodle("multichoice", "Pick", (50, 1), more="<single>false</single>"), "several choices"),
        (moodle("shortanswer", "Name it", (100, "oxy*")), "pattern"),
        (moodle("numerical", 'Find x <img src="a.png">', (100, 1)), "picture"),
        (canvas("matching", ""), "type is matching"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_question_that_would_lose_its_meaning_is_skipped(quiz, cause):
    (skipped,) = read("a.xml", quiz)
    assert skipped.startswith("question 1: ")
    assert cause in skipped


@pytest.mark.parametrize(
    ("kind", "condition", "answer"),
    [
        ("numerical", "<or><varequal>7.0</varequal><vargte>6.9</vargte></or>", "7"),
        ("numerical", "<vargte>6.5</vargte><varlte>7.5</varlte>", "between 6.5 and 7.5"),
        ("short_answer", "<varequal>Seven</varequal><varequal>seven</varequal>", "Seven"),
    ],
)
def test_canvas_gives_the_answer_that_scores(kind, condition, answer):
    assert read("a.xml", canvas(kind, condition)) == [("i7", "Which is prime?", answer, "")]


def test_a_canvas_export_is_read_from_its_zip():
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("imsmanifest.xml", "<manifest/>")
        archive.writestr("g/g.xml", canvas("multiple_choice", "<varequal>1</varequal>", "67"))
    assert read("quiz.zip", file.getvalue()) == [("i7", "Which is prime?\nOptions: 6; 7", "7", "")]


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<p>x<sup>2</sup> &lt;\n e<sup>2x</sup></p><p>H<sub>2</sub>O</p>", "x² < e^(2x)\nH₂O"),
        (r'Halve <img class="equation_image" data-equation-content="\pi">', r"Halve $\pi$"),
        ("<table><tr><td>1</td><td>2</td></tr><tr><td>3</td></tr></table>", "1 | 2\n3"),
    ],
)
def test_html_keeps_its_maths(html, text):
    assert plain_text(html) == text


def test_a_no_break_space_is_a_space():
    assert read("a.csv", "problem,answer\nAdd\u00a02 and 3,5")[0][1] == "Add 2 and 3"
