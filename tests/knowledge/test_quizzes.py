# ruff: noqa: E501
"""What each quiz format is read into."""

import base64

import pytest

from knowledge.bank import pictures, variants
from knowledge.bank.importing.files import read_file
from knowledge.bank.importing.items import Skipped
from tests.knowledge.quizzes import (
    attached,
    datasets,
    material,
    moodle,
    options,
    png,
    qti1,
    qti2,
    scores,
    zipped,
)

UNIT = "<units><unit><multiplier>1</multiplier><unit_name>m/s</unit_name></unit></units>"
ENTRY = '<p>How long?<textEntryInteraction responseIdentifier="R"/></p>'
RESPONSE, CORRECT = '<variable identifier="R"/>', '<correct identifier="R"/>'
CHOICE = """<choiceInteraction responseIdentifier="R"><prompt>Halve {}</prompt>
  <simpleChoice identifier="a">2<feedbackInline>No</feedbackInline></simpleChoice>
  <simpleChoice identifier="b">3</simpleChoice></choiceInteraction>"""
MATHML = '<math xmlns="http://www.w3.org/1998/Math/MathML"><mo>(</mo><mfrac><mn>12</mn><mn>2</mn></mfrac><mo>)</mo></math>'


def read(content, name="quiz.txt"):
    return read_file(name, content.encode() if isinstance(content, str) else content)


def keys(content, name="quiz.txt"):
    return [(each.problem, each.answer, *each.accepted) for each in read(content, name)]


def value(number):
    return f'<baseValue baseType="float">{number}</baseValue>'


@pytest.mark.parametrize(
    ("quiz", "key"),
    [
        (moodle("numerical", "How fast?", (100, 4, "<tolerance>0.2</tolerance>"), more=UNIT), ("How fast?", "4 m/s", "4 ± 0.2 m/s", "4 ± 0.2")),
        (moodle("numerical", "How fast?", (100, 4), (0, "*"), more=UNIT + "<unitgradingtype>1</unitgradingtype>"), ("How fast?", "4 m/s")),
        (moodle("multichoice", "Halve 14", (0, 6), (0, ""), (100, 7)), ("Halve 14\nA) 6\nB) 7", "7")),
        (moodle("truefalse", "2 is odd", (0, "true"), (100, "false")), ("True or false: 2 is odd", "False")),
        (moodle("cloze", "Ice is {1:MCS:gas~=solid#Yes} water."), ("Ice is _____ water.\nA) gas\nB) solid", "solid")),
        (moodle("cloze", "Pi? {:NM:=3,14:0,01~%50%3}"), ("Pi?", "3.14", "3.14 ± 0.01")),
        (moodle("cloze", r"Half? {2:SA:=\frac{1\}{2\}~%100%a half}"), ("Half?", r"\frac{1}{2}", "a half")),
        (qti1("numerical", scores("<or><varequal>77.0</varequal><and><vargte>70.0</vargte><varlte>84.0</varlte></and></or>")), ("Which is prime?", "77", "77 ± 7")),
        (qti1("numerical", scores("<vargte>6.5</vargte><varlte>7.5</varlte>")), ("Which is prime?", "between 6.5 and 7.5", "6.5 to 7.5")),
        (qti1("short_answer", scores("<varequal>Seven</varequal><varequal>VII</varequal>")), ("Which is prime?", "Seven", "VII")),
        (qti1("", scores("<varequal>0</varequal>", 0) + scores("<varequal>1</varequal>", 1), options("6", "7")), ("Which is prime?\nA) 6\nB) 7", "7")),
        (qti1("", scores("<varequal>0</varequal>", "SCORE.max"), options("True", "False"), "7 is odd"), ("True or false: 7 is odd", "True")),
        (qti2("identifier", "b", CHOICE.format(MATHML)), ("Halve $( \\frac{12}{2} )$\nA) 2\nB) 3", "3")),
        (qti2("string", ["a day"], ENTRY, '<mapping><mapEntry mapKey="24 hours" mappedValue="1"/><mapEntry mapKey="ages" mappedValue="0.5"/></mapping>'), ("How long?", "a day", "24 hours")),
        (qti2("float", ["7.2"], ENTRY, condition=f'<equal toleranceMode="absolute" tolerance="0.5">{RESPONSE}{CORRECT}</equal>'), ("How long?", "7.2", "7.2 ± 0.5")),
        (qti2("float", ["200"], ENTRY, condition=f'<equal toleranceMode="relative" tolerance="5 10">{CORRECT}{RESPONSE}</equal>'), ("How long?", "200", "190 to 220")),
        (qti2("float", [], ENTRY, condition=f"<and><gte>{RESPONSE}{value(2)}</gte><gte>{value(3)}{RESPONSE}</gte></and>"), ("How long?", "between 2 and 3", "2 to 3")),
        (qti2("float", ["3.1416"], ENTRY, condition=f'<equalRounded figures="3">{RESPONSE}{CORRECT}</equalRounded>'), ("How long?", "3.14", "3.135 to 3.144999", "3.1416")),
        ("// A note\n$CATEGORY: top\n\n::Pi:: Pi? {#3.14:0.01}", ("Pi?", "3.14", "3.14 ± 0.01")),
        ("Pick one {#1..5}", ("Pick one", "between 1 and 5", "1 to 5")),
        ("When? {#\n=1822:0 #Yes\n=%50%1822:2\n=1823\n~#No\n}", ("When?", "1822", "1823")),
        (r"[html]Solve <b>2x \= 4</b> {=x \= 2#Good ~x \= \{8\} ####Halve it.}", ("Solve 2x = 4\nA) x = 2\nB) x = {8}", "x = 2")),
        (r"Two is {=even =prime} in \\(\\nu\\).", (r"Two is _____ in \(\nu\).", "even", "prime")),
        ("2 < 1 {F#No#Yes}", ("True or false: 2 < 1", "False")),
        ("\ufeffHalve\r\nall\u00a0ten.\r\n\r\nA) 2\r\nb. 5\r\nAnswer: b\r\n", ("Halve\nall ten.\nA) 2\nB) 5", "5")),
        ("problem,options,answer\nHalve 10,2; 5,B", ("Halve 10\nA) 2\nB) 5", "5")),
        ("problem,answer,tolerance,also accept\nHow far?,7.2 cm,± 5%,a hand", ("How far?", "7.2 cm", "7.2 ± 5% cm", "a hand")),
    ],
    ids=lambda each: each[0][:20] if isinstance(each, tuple) else "",
)  # fmt: skip
def test_a_question_keeps_its_options_and_all_that_it_accepts(quiz, key):
    assert keys(quiz) == [key]


@pytest.mark.parametrize(
    ("quiz", "place", "cause"),
    [
        (moodle("essay", "Discuss"), "question 1", "type is essay"),
        (moodle("multichoice", "Pick", (50, 1), (50, 2), more="<single>false</single>"), "question 1", "several choices"),
        (moodle("shortanswer", "Name it", (100, "oxy*")), "question 1", "pattern"),
        (moodle("numerical", 'Find x <img src="https://example.org/a.png">', (100, 1)), "question 1", "a.png” is not in the file"),
        (moodle("numerical", 'Find x <img src="@@PLUGINFILE@@/a.png">', (100, 1), files=attached("a.png", b"<svg/>")), "question 1", "not a whole PNG"),
        (moodle("numerical", "Find <math><apply/></math>", (100, 1)), "question 1", "MathML has <apply>"),
        (moodle("numerical", "Find x", (100, "lots")), "question 1", "“lots” should be a number"),
        (moodle("calculated", "Halve {a}", (100, "{a}/2")), "question 1", "no sets of values"),
        (moodle("calculated", "Invert {a}", (100, "1/{a}"), more=datasets(a=[2, 0])), "question 1", "no value for a = 0"),
        (moodle("cloze", "No gap"), "question 1", "no place for an answer"),
        (qti1("essay", ""), "question 1", "type is essay"),
        (qti1("", scores("<and><varequal>0</varequal><varequal>1</varequal></and>"), options("2", "3", many="Multiple")), "question 1", "several choices"),
        (qti1("numerical", scores("<vargte>6</vargte>")), "question 1", "two ends"),
        (qti2("identifier", "ab", CHOICE, many="multiple"), "question 1", "several choices"),
        (qti2("identifier", "a", '<orderInteraction responseIdentifier="R"/>'), "question 1", "type is order"),
        ("\n::Essay:: Discuss. {}", "line 2 (Essay)", "essay"),
        (r"Halve \frac{1}{2} {#0.25}", "line 1", r"as \{ or \}"),
        ("Halve 4\nA. 1\nB. 2\nANSWER: C", "line 1", "not the letter of an option"),
        ("Halve 4\nA. 1\nC. 2\nANSWER: C", "line 1", "starting A., B., C."),
        ("problem,options,answer\nHalve 10,2; 4,5", "line 2", "neither one of its options"),
    ],
    ids=lambda each: each[-20:],
)  # fmt: skip
def test_a_question_that_would_lose_its_meaning_is_skipped(quiz, place, cause):
    (skipped,) = read(quiz)
    assert skipped.where == place
    assert cause in skipped.why


def test_what_is_left_out_of_a_question_is_listed():
    answers = (100, "oxygen", "<feedback><text>Yes</text></feedback>"), (100, "O*"), (50, "air")
    more = "<usecase>1</usecase><hint><text>Breathe</text></hint>"
    (item,) = read(moodle("shortanswer", "Name it", *answers, more=more))
    for cause in ("feedback", "hints", "part of the marks", "capitals", "pattern “O*”"):
        assert cause in " ".join(item.losses)


def test_a_question_with_no_answer_does_not_swallow_the_next():
    first, second = read("Halve 4\nA. 1\nB. 2\n\nHalve 6\nA. 3\nB. 2\nANSWER: A")
    assert isinstance(first, Skipped)
    assert (second.where, second.problem) == ("line 5", "Halve 6\nA) 3\nB) 2")


def test_each_of_several_answers_is_an_entry():
    gaps = "2 + 2 = (1) _____, which is (2) _____\nFill in gap"
    assert keys(moodle("cloze", "2 + 2 = {1:NM:=4}, which is {1:SA:=even}")) == [
        (f"{gaps} 1.", "4"),
        (f"{gaps} 2.", "even"),
    ]
    pairs = [
        ("Match.\nNa\nA) iron\nB) sodium", "sodium"),
        ("Match.\nFe\nA) iron\nB) sodium", "iron"),
    ]
    assert keys("Match. {=Na -> sodium =Fe -> iron}") == pairs
    responses = "".join(options("iron", "sodium", ident=n, name=n) for n in ("Na", "Fe"))
    marking = "".join(
        scores(f'<varequal respident="{n}">{right}</varequal>', 50)
        for n, right in [("Na", 1), ("Fe", 0)]
    )
    assert keys(qti1("matching", marking, responses, "Match.")) == pairs


def test_only_an_id_that_no_other_file_shares_is_kept():
    marking = scores("<varequal>7</varequal>")
    quizzes = qti1("short_answer", marking), qti1("", marking), "// [id:g1]\nHalve 4 {#2}"
    assert [read(quiz)[0].ref for quiz in quizzes] == ["i7", "", "g1"]


def test_a_package_gives_each_question_once_and_names_what_it_lacks():
    quiz = qti1("multiple_choice", scores("<varequal>1</varequal>"), options("6", "7"))
    files = {
        "imsmanifest.xml": '<manifest><resource type="imsqti_item_xmlv2p1" href="q.xml"/></manifest>',
        "g/g.xml": quiz,
        "non_cc_assessments/g.xml.qti": quiz,
        "new.xml": "<qti-assessment-item/>",
    }
    item, missing, new = read(zipped(files), "quiz.zip")
    assert (item.answer, missing.where, new.where) == ("7", "q.xml", "new.xml")


def test_a_picture_is_found_wherever_its_format_keeps_it():
    def image(address):
        return f'<img src="{address}" alt="A [red] box"/>'

    right, content = scores("<varequal>7</varequal>"), png()
    inline = "data:image/png;base64," + base64.b64encode(content).decode()
    canvas = qti1(
        "", right, text=image("$IMS-CC-FILEBASE$/Uploaded%20Media/a.png?canvas_download=1")
    )
    old = qti1("", right, text="").replace(
        material(""), '<material><matimage uri="a.png" label="A [red] box"/></material>'
    )
    new = qti2(
        "float", "7", image("../media/a.png") + '<textEntryInteraction responseIdentifier="R"/>'
    )
    items = [
        *read(moodle("numerical", image("@@PLUGINFILE@@/a%20b.png"), (100, 7), files=attached("a b.png", content))),
        *read(moodle("numerical", image(inline), (100, 7))),
        *read(zipped({"g/g.xml": canvas, "web_resources/Uploaded Media/a.png": content}), "a.zip"),
        *read(zipped({"g.xml": old, "a.png": content}), "a.zip"),
        *read(zipped({"items/q.xml": new, "media/a.png": content}), "a.zip"),
    ]  # fmt: skip
    name = pictures.name_of(content)
    assert [each.problem for each in items] == [f"![A (red) box](picture:{name})"] * 5
    assert all(each.pictures[name][8:12] == b"WEBP" for each in items)


@pytest.mark.parametrize(
    ("kind", "accepted"), [(1, "2.5 ± 25%"), (2, "2.5 ± 0.25"), (3, "2 to 3.125")]
)
def test_a_calculated_question_keeps_its_kind_of_tolerance(kind, accepted):
    more = f"<tolerance>0.25</tolerance><tolerancetype>{kind}</tolerancetype>"
    quiz = moodle("calculated", "Halve {a}", (100, "{a}/2", more), more=datasets(a=["5.0", 8]))
    (item,) = read(quiz)
    assert item.numbers == ("a = 5", "a = 8")
    assert variants.fill(item.accepted[0], {"a": "5"}) == accepted


def test_canvas_gives_each_set_of_values_with_its_answer():
    sets = '<var_set><var name="x">5.0</var><answer>2.5</answer></var_set>'
    formulas = f"<calculated><answer_tolerance>2%</answer_tolerance>{sets}</calculated>"
    (item,) = read(qti1("calculated", formulas, text="Halve [x]"))
    assert (item.problem, item.accepted) == ("Halve {x}", ("{result} ± 2%",))
    assert item.numbers == ("result = 2.5, x = 5",)


@pytest.mark.parametrize(
    ("formula", "result"),
    [("pow({a}, 2) - {a}", "12"), ("round(2.5) + 1e-1", "3.1"), ("sigfig(PI() * 1000, 2)", "3100"), ("0 * {a}", "0")],
)  # fmt: skip
def test_a_formula_is_worked_as_moodle_works_it(formula, result):
    assert variants.fill(f"{{={formula}}}", {"a": "-3"}) == result


@pytest.mark.parametrize(
    "formula",
    ["9**9**9", "ceil(3e6)**ceil(3e6)", "2^3", "{b}", "open(1)", "(1).real.x", "'a' * 9", "1 +"],
)
def test_a_formula_that_is_not_arithmetic_is_refused(formula):
    with pytest.raises(variants.BadTemplate):
        variants.fill(f"{{={formula}}}", {"a": "1"})
