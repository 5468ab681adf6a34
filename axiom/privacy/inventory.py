"""What each table holds of a person. Export follows this, and the tests hold erasure to it.

A new model, or a new link to `Member` or `User`, fails a test until it has a line here.
"""

from dataclasses import dataclass

from django.apps import apps
from django.db.models import Model, Q, QuerySet

from axiom.accounts.models import Member


@dataclass(frozen=True)
class Link:
    """Rows that lead to a member by `path`, and the fields of them that the member may have."""

    label: str
    path: str
    fields: str = ""  # separated by spaces; with none, the rows are not exported

    @property
    def model(self) -> type[Model]:
        return apps.get_model(self.label)

    @property
    def file_name(self) -> str:
        app, model = self.label.lower().split(".")
        return f"{app}_{model}" if app == "practice" else model  # The chat has attempts too.

    def rows_of(self, member: Member) -> QuerySet[Model]:
        return self.model._default_manager.filter(**{self.path: member.pk})


_ASKER = "question__conversation__member"

# These go with the member. Replies are exported through `tutoring.coach.reveal`, never from here.
OWN = [
    Link("accounts.Member", "pk", "role is_active hears_alerts is_head is_managed roster_id"),
    Link("assignments.Assignee", "member", "problem_set__title due_at extra_minutes"),
    Link("courses.Enrolment", "member", "course__name role"),
    Link("courses.Invitation", "member", "email first_name last_name roster_id role"),
    Link("courses.Invitation", "invited_by"),
    Link("courses.Removal", "member", "course__name"),
    Link("documents.Document", "private_to", "id course__name doc_id title pages updated_at"),
    Link("documents.Original", "document__private_to"),
    Link("documents.Passage", "document__private_to", "document page text model vector"),
    Link("feedback.Concern", _ASKER, "question reason comment"),
    Link("feedback.Digest", "member", "sent_on"),
    Link("feedback.Photo", f"concern__{_ASKER}", "id concern__question"),
    Link("feedback.Rating", f"delivery__{_ASKER}", "delivery__question opinion comment"),
    Link("knowledge.Exercise", "private_to"),
    Link("lms.Identity", "member", "issuer subject"),
    Link("lms.Score", "identity__member", "line_item__problem_set__title accepted submitted_at"),
    Link(
        "practice.Attempt",
        "task__round__member",
        "task given working result feedback mistake line_marks",
    ),
    Link(
        "practice.Mastery",
        "member",
        "skill known steps trouble misses misconception stability difficulty "
        "practised_at mastered_at reviewed_at due_at",
    ),
    Link(
        "practice.Round",
        "member",
        "id course__name kind skills problem_set__title ends_at finished_at marked_at start_age",
    ),
    Link(
        "practice.Task",
        "round__member",
        "id round number skill level text hints had_help wrong_tries outcome finished_at "
        "earned_mastery working_followed saved_answer saved_working",
    ),
    Link("safety.Alert", "member", "id question taken_at"),
    Link("safety.AlertMessage", "alert__member", "alert course__name source text"),
    Link(
        "tutoring.Attempt", "message__conversation__member", "message part working result mistake"
    ),
    Link("tutoring.Conversation", "member", "id course__name problem_set__title title"),
    Link("tutoring.Delivery", _ASKER, "question"),
    Link("tutoring.Event", "conversation__member", "question kind agent"),
    Link("tutoring.Memory", _ASKER, "question model vector"),
    Link("tutoring.Offer", _ASKER),
    Link(
        "tutoring.Progress",
        "member",
        "exercise part rung hints tries lines solved opened answered went_wrong",
    ),
    Link("tutoring.Question", "conversation__member"),
    Link("tutoring.Trace", _ASKER),
]

# A teacher's work for the school. It stays, without their name.
STAFF_WORK = [
    Link("accounts.ApiKey", "made_by", "name scopes"),
    Link("feedback.Card", "decided_by", "exercise decision decided_at"),
    Link("knowledge.BankImport", "teacher", "name course__name"),
    Link("knowledge.Endorsement", "teacher", "solution approved"),
    Link("knowledge.Solution", "author", "id exercise source"),
    Link("safety.Alert", "taken_by", "taken_at"),
]

# These name people or quote them with no link. `axiom.privacy.mentions` finds them.
MENTIONING = {"accounts.AuditEntry", "api.Notice", "api.Receipt", "sessions.Session"}

# These go with the sign-in, when it belongs to no school any more.
OF_THE_SIGN_IN = {
    "account.EmailAddress",
    "account.EmailConfirmation",
    "accounts.User",
    "accounts.User_groups",
    "accounts.User_user_permissions",
    "admin.LogEntry",
    "socialaccount.SocialAccount",
    "socialaccount.SocialToken",
}

# These go with their exercise, which `deletion` keeps only if the school still needs it.
OF_AN_EXERCISE = {
    "knowledge.Alias",
    "knowledge.Embedding",
    "knowledge.Listing",
    "practice.Slot",
    "tutoring.Reliance",
    "tutoring.SetProblem",
}

IMPERSONAL = {
    "accounts.School",
    "api.Webhook",
    "assignments.Worksheet",
    "auth.Group",
    "auth.Group_permissions",
    "auth.Permission",
    "contenttypes.ContentType",
    "courses.Course",
    "knowledge.Picture",
    "llm.Usage",
    "lms.CourseLink",
    "lms.LineItem",
    "lms.Platform",
    "lms.SignOn",
    "lms.SigningKey",
    "privacy.Purge",
    "privacy.Retention",
    "socialaccount.SocialApp",
    "tutoring.ProblemSet",
}

# The rows that are part of a safety alert, or would show who has one.
_IN_PRIVATE_TURN = Q(question__is_private=True)
OF_AN_ALERT = {
    "safety.Alert": Q(pk__isnull=False),
    "safety.AlertMessage": Q(pk__isnull=False),
    "tutoring.Event": _IN_PRIVATE_TURN,
    "tutoring.Question": Q(is_private=True),
    "tutoring.Trace": _IN_PRIVATE_TURN,
}

# No export holds these. An address may have a token in it, and a receipt any response.
SECRETS = {
    "accounts.ApiKey": {"digest"},
    "api.Receipt": {"body", "digest"},
    "api.Webhook": {"secret", "url"},
    "courses.Course": {"join_code"},
    "courses.Invitation": {"code"},
    "lms.SignOn": {"client_secret"},
    "lms.SigningKey": {"private_pem"},
}
