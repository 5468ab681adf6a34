"""What one reader's refusal means for the readers that come after it."""

import pytest

from solver import engine
from solver.errors import Mismatch


@pytest.mark.parametrize(
    "question",
    [
        "How much heat is needed to warm 200 g of ice from -5 °C to 15 °C?",
        "A liquid occupies 3 L at 1 atm. What is its volume at 6 atm at constant temperature?",
        "3 L of oxygen is at 1 atm. 6 L of oxygen is at the same temperature. Find its pressure.",
        "A 900 kg van is passed by a car moving at 20 m/s. What is the momentum of the van?",
    ],
)
def test_no_reader_guesses_at_a_story_shown_not_to_fit(question):
    with pytest.raises(Mismatch):
        engine.read(question)


def test_a_law_is_not_refused_as_a_conversion_of_units():
    answer = engine.draft("a tuning fork vibrates at 250Hz whats the period in ms").answer
    assert (answer.value, answer.unit) == (pytest.approx(4), "millisecond")
