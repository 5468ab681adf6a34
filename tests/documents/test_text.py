import pytest
from hypothesis import given
from hypothesis import strategies as st

from knowledge.documents.reading.chunks import OVERLAP, SIZE, chunks
from knowledge.documents.reading.pdf import read
from tests.documents.pdfs import bar, pdf, text


@pytest.mark.parametrize(
    ("drawn", "expected"),
    [
        (text("x", 72) + text("2", 79.2, 705, 8) + text("+ 1", 90), "x^2 + 1"),
        (text("10", 72) + text("-19", 86.4, 705, 8), "10^(-19)"),
        (text("H", 72) + text("2", 79.2, 698, 8) + text("O", 84), "H_2 O"),
        (
            text("y =", 72) + text("x+1", 100, 708) + bar(100, 121.6, 703) + text("2", 107, 692),
            "y = (x+1)/2",
        ),
        (text("One", 72) + bar(72, 93.6, 698) + text("Two", 72, 686), "One\nTwo"),
        (
            text("Left top") + text("left end", 72, 686) + text("Right top", 320),
            "Left top\nleft end\nRight top",
        ),
    ],
)
def test_a_page_keeps_its_maths_and_its_order(drawn, expected):
    assert read(pdf(drawn)) == [expected]


def test_passages_are_whole_sentences_and_overlap():
    page = " ".join(f"Sentence number {number} weighs 2.5 kg." for number in range(60))
    (_, first), (position, second), *_ = chunks(page)
    assert SIZE - 40 < len(first) <= SIZE
    assert OVERLAP - 40 < len(first) - position <= OVERLAP
    assert first.endswith("kg.")
    assert second.startswith("Sentence")


@given(st.lists(st.sampled_from(["word ", "End. ", "\n\n", "x" * 900, "long " * 120]), max_size=30))
def test_no_text_is_lost_and_no_passage_is_too_long(pieces):
    page, covered = "".join(pieces), set()
    for position, passage in chunks(page):
        assert page.startswith(passage, position)
        assert 0 < len(passage) <= SIZE
        covered.update(range(position, position + len(passage)))
    assert all(index in covered for index, letter in enumerate(page) if not letter.isspace())
