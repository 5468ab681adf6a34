"""What a school's admin does from the privacy pages. Each action goes in the audit log."""

from collections.abc import Iterator

from axiom.accounts import audit
from axiom.accounts.models import Member
from axiom.privacy import exports, retention, tasks
from axiom.privacy.archives import Entry
from tutoring.safety.access import is_responder


def set_retention(days: int | None, by: Member) -> None:
    """Save the period, and start deleting what is older than it."""
    retention.set_period(days, by)
    tasks.apply_retention.delay(by.school_id)


def export_school(by: Member) -> Iterator[Entry]:
    audit.record(by, "Exported the school's data")
    return exports.of_school(with_alerts=is_responder(by))


def export_member(member: Member, by: Member) -> Iterator[Entry]:
    audit.record(by, "Exported a member's data", member)
    return exports.of_member(member, with_alerts=is_responder(by))
