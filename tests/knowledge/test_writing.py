import pytest

from knowledge.bank.templatetags.maths import maths
from knowledge.bank.writing import answer_line, read_draft, step_lines
from solver import client


@pytest.mark.parametrize(
    ("typed", "latex", "value"),
    [
        ("x = 3/4", r"x = \frac{3}{4}", 0.75),
        ("x=2 or x=3", r"x = 2 \text{ or } x = 3", None),
        ("x = 3, y = 2", r"x = 3,\; y = 2", None),
        ("16, 32", "16, 32", None),
        ("3x² - 1", "3x^{2} - 1", None),
        ("No solution", r"\text{no solution}", None),
        (r"$\sin x$", r"\sin x", None),
    ],
)
def test_an_answer_in_maths_is_typeset(typed, latex, value):
    answer = read_draft([], typed, [], None).answer
    assert (answer.latex, answer.value, answer.text) == (latex, value, None)


@pytest.mark.parametrize("typed", ["no", "Water", "9.8 m/s", "1/2x", "50% of it & $5", "H2O"])
def test_any_other_answer_stays_as_it_was_typed(typed):
    assert read_draft([], typed, [], None).answer.text == typed


@pytest.mark.parametrize(
    "typed",
    [
        *("x = 3, x = 2", "x = 3 and x = 2", "x = 3 and y = 2", "3 and 4", "2; 3", "120,150"),
        *("1990-1995", "10 - 15", "3/4/2020", "007", "5 m"),
    ],
)
def test_typesetting_never_changes_what_a_teacher_said(typed):
    draft = read_draft([typed], typed, [], None)
    assert (draft.answer.text, draft.answer.value, draft.steps[0].text) == (typed, None, typed)
    in_latex = read_draft([], f"${typed}$", [], None).answer
    assert (in_latex.latex, in_latex.value) == (typed, None)


def test_a_solution_survives_the_editor_untouched():
    draft = client.draft("5 - 2(x + 3) = x^2")
    steps = step_lines(draft)
    assert read_draft(steps, answer_line(draft.answer), draft.concepts, draft) == draft


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("so $x < 2$.", 'so <span class="maths">x &lt; 2</span>.'),
        (r"\(x\)", '<span class="maths">x</span>'),
        ("$3000 and $3000", "$3000 and $3000"),
        ("<b>$<i>$</b>", '&lt;b&gt;<span class="maths">&lt;i&gt;</span>&lt;/b&gt;'),
    ],
)
def test_maths_is_marked_and_everything_is_escaped(text, html):
    assert maths(text) == html
