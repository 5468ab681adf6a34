# ruff: noqa: E501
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
        ("a.xml", "<html/>", "not a question in Moodle XML or QTI"),
        ("a.xml", '<!DOCTYPE quiz [<!ENTITY a "b">]><quiz/>', "entities"),
        ("a.pdf", "%PDF-1.7", "is a PDF"),
        ("a.jsonl", "{}\n" * 50_001, "over 50,000 problems"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_file_is_refused_with_the_cause(name, text, cause):
    with pytest.raises(BadFile, match=cause):
        read(name, text)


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
