from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Q, Subquery
from django.db.models.functions import Coalesce

from axiom.accounts.scope import school_scope


def find_problems_in_hand(apps: Any, schema_editor: Any) -> None:
    """It is the last problem that was asked, or followed up."""
    latest = (
        apps.get_model("tutoring", "Question")
        .objects.filter(Q(is_problem=True) | Q(about__isnull=False), conversation=OuterRef("pk"))
        .order_by("-created_at")
        .values(problem=Coalesce("about", "pk"))
    )
    conversations = apps.get_model("tutoring", "Conversation").objects
    for school in list(apps.get_model("accounts", "School").objects.values_list("pk", flat=True)):
        with school_scope(school):  # for row-level security
            conversations.filter(school=school).update(in_hand=Subquery(latest[:1]))


class Migration(migrations.Migration):
    dependencies = [("tutoring", "0016_problem_in_hand")]

    operations = [migrations.RunPython(find_problems_in_hand, migrations.RunPython.noop)]
