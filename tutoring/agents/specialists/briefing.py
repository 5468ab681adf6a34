"""Builds the part of the message that every specialist sends to its model."""

from tutoring.agents.state import Subtask


def briefing(subtask: Subtask) -> dict[str, object]:
    background = subtask.background
    return {
        "conversation": background.conversation,
        "earlier_problems": background.earlier_problems,
        "bank_examples": background.bank_examples,
        "question": subtask.question,
        "result": subtask.result,
        "your_last_reply": subtask.previous,
        "faults_to_mend": subtask.faults,
    }
