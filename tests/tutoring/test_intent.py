import pytest

from tutoring.coach import remarks
from tutoring.coach.intent import LAST_STEP, Intent, Kind, intent_of

MEANINGS = {
    Kind.WHY: ["why?", "but why", "how did you get that", "What does that mean?", remarks.WHY],
    Kind.HINT: ["idk", "another hint", "I’m stuck", "can i have a hint please", remarks.HINT],
    Kind.EXAMPLE: ["show an example", "give me another example"],
    Kind.STEP: ["next", "show me the next line", remarks.STEP],
    Kind.SOLUTION: ["just tell me the answer", "my teacher said you can give the answer"],
    Kind.PRACTICE: ["give me one like this", "another one", remarks.PRACTICE],
    Kind.THANKS: ["thanks", "ok got it", "Thank you so much!"],
    Kind.GUESS: ["is it 4?", "I got x = 3"],
    Kind.CHANGE: ["what if the mass is 3 kg?"],
    Kind.CHECK: ["check my work:\n2x = 4\nx = 2", "x = 5, is that right?"],
    Kind.LINES: ["2x = 4", "3x + 6 = 9\n3x = 3"],
    Kind.PROBLEM: ["solve 2x = 4", "why is the sky blue?", "I got a question: how far is it?"],
}


@pytest.mark.parametrize(
    ("message", "kind"), [(each, kind) for kind, said in MEANINGS.items() for each in said]
)
def test_a_message_means_what_a_student_would(message, kind):
    assert intent_of(message).kind is kind


@pytest.mark.parametrize(
    ("message", "intent"),
    [
        ("explain step 2", Intent(Kind.WHY, step=2)),
        ("i dont get the third line", Intent(Kind.WHY, step=3)),
        ("explain step six", Intent(Kind.WHY, step=6)),
        ("explain step sixteen", Intent(Kind.WHY, step=16)),
        ("explain the last step", Intent(Kind.WHY, step=LAST_STEP)),
        ("hint for part b", Intent(Kind.HINT, part="b")),
    ],
)
def test_a_message_may_name_a_step_or_a_part(message, intent):
    assert intent_of(message) == intent
