"""Hands the guards what they need of the server and the school."""

from accounts.models import School
from knowledge import vectors
from tutoring.guards import phrases, scope


def judge(message: str) -> scope.Finding:
    try:
        return scope.judge(message, vectors.embed)
    except vectors.ModelUnavailable:
        return scope.judge(message, None)


def is_distressed(message: str) -> bool:
    return phrases.shows_distress(message) or judge(message) is scope.Finding.DISTRESS


def care(school: School, *, alerted: bool) -> str:
    """What a student in distress is told, after the words that every school shares."""
    contacts = school.safety_contacts
    contacts = contacts and f"At {school.name} you can turn to:\n{contacts}"
    alert = (
        "I have left your message for the staff who look after students, "
        "but they may not see it straight away."
    )
    return "\n\n".join(filter(None, [contacts, alert if alerted else ""]))
