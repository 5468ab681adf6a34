import subprocess
import sys
from fractions import Fraction

import pytest

from solver.english.numbers import SpeltNumber, as_digits, find_numbers, read_number
from solver.english.stems import stem


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("Eight, of course", [8]),
        ("twenty-four, then twenty. Four weighs often", [24, 20, 4]),
        ("a hundred and five and two thousand three hundred", [105, 2300]),
        ("between one hundred and two hundred", [100, 200]),
        ("from two thousand and three thousand", [2000, 3000]),
        ("six and seven", [6, 7]),
        ("zero point zero five or three quarters or one and a half", [0.05, 0.75, 1.5]),
        ("two point five million", [2_500_000]),
        ("half of two fifths", [0.5, 0.4]),
        ("a point and the third line", []),
        ("2.5 million in one second", [1]),
        ("the twenty-third day", [20]),
    ],
)
def test_numbers_in_words_are_found(text, numbers):
    assert [float(number.value) for number in find_numbers(text)] == numbers


def test_a_number_is_read_only_where_it_starts():
    assert read_number("eat two quarters now", 4) == SpeltNumber(Fraction(1, 2), 4, 16, 4)
    assert read_number("eat two quarters now") is None
    assert read_number("often", 2) is None


def test_only_the_numbers_of_a_text_become_digits():
    assert as_digits("Twenty cats, two point five and two thirds") == "20 cats, 2.5 and 2 thirds"


@pytest.mark.parametrize(
    "forms",
    [
        "increase increases increased Increasing",
        "carry carries carried",
        "stop stops stopped",
        "travel travelled travelling",
        "mass masses",
        "Tom Tom's",
    ],
)
def test_the_forms_of_a_word_share_a_stem(forms):
    assert len(set(map(stem, forms.split()))) == 1


@pytest.mark.parametrize(("one", "other"), [("news", "new"), ("red", "ring"), ("fall", "false")])
def test_different_words_keep_different_stems(one, other):
    assert stem(one) != stem(other)


def test_the_site_can_read_words_without_loading_sympy():
    code = "import sys, solver.english.numbers, solver.english.stems; exit('sympy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
