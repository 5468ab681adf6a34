from collections.abc import Iterable

from axiom.accounts.models import ApiKey, AuditEntry, Member


def record(by: Member | ApiKey | str, action: str, subject: object = "") -> None:
    """Add to the school's audit log, in the transaction that makes the change.

    Every admin reads the log, so it must hold no secret and none of a student's own words.
    """
    record_each(by, action, [subject])


def record_each(by: Member | ApiKey | str, action: str, subjects: Iterable[object]) -> None:
    match by:
        case Member():
            actor = by.name_and_login
        case ApiKey():
            actor = f"API key “{by}”"
        case _:
            actor = by
    names = (each.name_and_login if isinstance(each, Member) else str(each) for each in subjects)
    AuditEntry.objects.bulk_create(
        AuditEntry(actor=actor, action=action, subject=name) for name in names
    )
