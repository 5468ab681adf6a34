"""A course's words and notation are put on Axiom's own working, and only as it is shown."""

import pytest

from solver.dialects import WorkingDialect


@pytest.fixture
def full(north):
    north.set_course(help_policy="full")
    return north


def test_a_british_course_reads_british_working(full):
    for question in ("Factor x^2 + 5x + 6", "gcd of 24 and 36", "Simplify x^3 * x^5"):
        full.student.ask(f"New problem: {question}")
    page = full.student.page()
    assert "Factor x^2" in page  # as it was typed
    for words in ("Factorise ", "highest common factor", r"2^{2} \times 3", "add the indices"):
        assert words in page


def test_the_chat_and_the_card_change_but_not_what_programs_get(full, settings):
    settings.AUDIT_SHARE = 1
    full.set_course(words="american", decimal_mark="comma")
    question = full.student.ask("Find the gradient of the line through (1, 2) and (3, 7.4)")
    card = full.teacher.get("feedback:card", full.open_cards()[0].pk).text
    for page in (full.student.page(), card):
        assert "This slope leads" in page
        assert "7{,}4" in page
    assert "7{,}4" not in full.student.reply(question).model_dump_json()


def test_a_teachers_own_steps_stay_as_written(full):
    full.set_course(words="american", decimal_mark="comma")
    full.teacher.add_entry("Name the shape", "A trapezium", steps="Its centre is 2.5 cm up.")
    full.student.ask("Name the shape")
    page = full.student.page()
    assert "Its centre is 2.5 cm up." in page
    assert "A trapezium" in page


@pytest.mark.parametrize(
    ("words", "text"),
    [
        ("british", "Component of weight down a slope."),
        ("british", r"$\mathrm{CuSO_{4}} \cdot 5\mathrm{H_{2}O}$"),
        ("british", r"$(1, 2) \cdot (1.5, 3)$ and $(1, 2) \cdot (2x, 3)$"),
        ("british", "I took it that “exponent” did not change the maths."),
        ("american", r"$(1, 2, 3) \times (0.5, 1, 2)$"),
        ("american", "Write the line in standard form. A root has an index."),
        ("american", r"The sweets cost $\text{£}3$, and fill $2\ \text{dm}^{3}$."),
    ],
)
def test_what_would_change_its_meaning_is_left(words, text):
    assert WorkingDialect(words=words).in_prose(text) == text
