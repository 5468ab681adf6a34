from typing import Any

from django.db import migrations
from django.db.models import Exists, OuterRef, Subquery

from axiom.accounts.scope import school_scope


def read_marks(apps: Any, schema_editor: Any) -> None:
    attempts = apps.get_model("tutoring", "Attempt").objects.filter(
        problem__conversation__member=OuterRef("member"),
        problem__exercise=OuterRef("exercise"),
        part=OuterRef("part"),
        result__in=["correct", "incorrect"],
    )
    latest = Subquery(attempts.order_by("-pk").values("result")[:1])
    for school in list(apps.get_model("accounts", "School").objects.values_list("pk", flat=True)):
        with school_scope(school):  # for row-level security
            progress = apps.get_model("tutoring", "Progress").objects.filter(school=school)
            progress.filter(Exists(attempts.filter(result="correct", final=True))).update(
                answered=True
            )
            progress.alias(latest=latest).filter(latest="incorrect").update(went_wrong=True)


class Migration(migrations.Migration):
    dependencies = [("tutoring", "0018_standings")]

    operations = [migrations.RunPython(read_marks, migrations.RunPython.noop)]
