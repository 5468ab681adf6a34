import pytest

from solver.formulaic import phrases

LINE = "+word~find -word~the +word~mean +number~3 +sign~( +letter~a "


@pytest.mark.parametrize(
    ("phrase", "is_found"),
    [
        ("find mean", True),
        ("find median", False),
        ("find [arithmetic] mean <n>", True),
        ("(work out | find) average|mean", True),
        ("(work out | [please]) mean", True),
        ("(median | <n:number>) \\( #a", True),
        ("^ find ... <n>", True),
        ("mean find", False),
    ],
)
def test_a_phrase_is_passed_over_only_if_it_could_not_match(phrase, is_found):
    assert bool(phrases.pattern(phrase).search(LINE)) is is_found
    assert bool(phrases.search(phrase, LINE)) is is_found
