"""What an admin must be told: where alerts fall short, and what a change would do to them."""

from django.conf import settings
from django.template.defaultfilters import pluralize

from axiom.accounts.models import Member
from axiom.accounts.services import ONLY_NAMED, is_only_named
from knowledge.search import vectors
from tutoring.safety import access

REDUCED = (
    "The distress check is reduced: the embedding model is missing or damaged, so it will miss "
    "more of the students who need help."
)
NO_MAIL = (
    "No mail can go out, because this server has no mail server. A safety alert is seen only by "
    "someone who signs in."
)


def for_server() -> list[str]:
    faults = {
        REDUCED: not vectors.is_available(),
        NO_MAIL: settings.EMAIL_BACKEND == "axiom.site.mail.Unsent",
    }
    return [warning for warning, holds in faults.items() if holds]


def for_school() -> list[str]:
    found = [f"{warning} Tell whoever runs the server." for warning in for_server()]
    if names := ", ".join(str(each) for each in access.responders() if not each.user.email):
        found.append(f"No e-mail can reach {names}, who will see an alert only on signing in.")
    return found


def before_erasing(member: Member) -> list[str]:
    found = [ONLY_NAMED.format(member)] if is_only_named(member) else []
    if count := member.alerts.filter(taken_at=None).count():
        found.append(
            f"{member} has {count} open safety alert{pluralize(count)}, which nobody has taken. "
            "Erasing them deletes it all. Speak to the staff who are alerted first."
        )
    return found
