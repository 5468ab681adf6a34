import numpy as np
import pytest

from knowledge.search import vectors
from tutoring.coach import classifier
from tutoring.coach.classifier import Kind
from tutoring.coach.intent import LAST_STEP, Intent, intent_of

MEANINGS = {
    Kind.WHY: ["but why tho", "how did u get that bit", "What does that mean?"],
    Kind.HINT: ["hlep", "I’m stuck 😭", "can u give me a lil hint", "???"],
    Kind.EXAMPLE: ["do an example", "exmaple pls"],
    Kind.STEP: ["next", "show me the next line"],
    Kind.SOLUTION: ["just gimme the answer", "tell me the answer plz"],
    Kind.PRACTICE: ["gimme another", "next one pls"],
    Kind.HARDER: ["too easy lol"],
    Kind.TOPIC: ["quiz me on decimals"],
    Kind.LESSON: ["how do you subtract fractions", "why do metals conduct?"],
    Kind.THANKS: ["cool thanks", "Thank you so much!"],
    Kind.WORRY: ["im so nervous for my exam"],
    Kind.METHOD: ["take 3 from both sides", "factorise it first"],
    Kind.CHANGE: ["what if the mass is 3 kg?"],
    Kind.CHECK: ["check my work:\n2x = 4\nx = 2"],
    Kind.LINES: ["2x = 4", "3x + 6 = 9\n3x = 3", "60 km/h", "2 mol"],
    Kind.PROBLEM: ["solve 2x = 4", "A bus has 40 seats and 13 are taken. How many are free?"],
}


@pytest.mark.parametrize(
    ("message", "kind"), [(each, kind) for kind, said in MEANINGS.items() for each in said]
)
def test_a_message_means_what_a_student_would(message, kind):
    assert intent_of(message).kind is kind


@pytest.mark.parametrize(
    ("message", "offered"),
    [
        ("pretty sure its 8 cm", "8 cm"),
        ("x is 4 i think", "x = 4"),
        ("is it minus 3?", "-3"),
        ("I took away 3 and got 5x = 35", "5x = 35"),
        ("hi can you help me with 4x - 1 = 7", "4x - 1 = 7"),
    ],
)
def test_the_maths_is_taken_out_of_the_talk(message, offered):
    assert intent_of(message).text == offered


@pytest.mark.parametrize(
    ("message", "intent"),
    [
        ("explain step 2", Intent(Kind.WHY, step=2)),
        ("i dont get the third line", Intent(Kind.WHY, step=3)),
        ("explain step six", Intent(Kind.WHY, step=6)),
        ("explain step sixteen", Intent(Kind.WHY, step=16)),
        ("explain the last step", Intent(Kind.WHY, step=LAST_STEP)),
        ("hint for part b", Intent(Kind.HINT, "hint", part="b")),
    ],
)
def test_a_message_may_name_a_step_or_a_part(message, intent):
    assert intent_of(message) == intent


def test_with_no_embedding_model_the_spelling_decides(monkeypatch):
    def missing(texts):
        raise vectors.ModelUnavailable

    monkeypatch.setattr(vectors, "embed", missing)
    assert intent_of("could i get a small hint").kind is Kind.HINT


def test_the_weights_are_current():
    with np.load(classifier.WEIGHTS) as stored:
        made_from = (stored["fingerprint"], stored["embedding_model"])
    assert made_from == (classifier.fingerprint(), vectors.MODEL), "Run scripts/train_coach.py."
