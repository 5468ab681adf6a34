from typing import Any

from django.db import migrations
from django.utils.text import Truncator

from axiom.accounts.scope import school_scope


def copy_messages(apps: Any, schema_editor: Any) -> None:
    """Give each alert its student and its words, and take those words out of titles."""
    alerts = apps.get_model("safety", "Alert").objects
    questions = apps.get_model("tutoring", "Question").objects
    for school_id in list(
        apps.get_model("accounts", "School").objects.values_list("pk", flat=True)
    ):
        with school_scope(school_id):  # for row-level security
            conversations = set()
            for alert in alerts.filter(school=school_id).select_related("question__conversation"):
                question, conversation = alert.question, alert.question.conversation
                alerts.filter(pk=alert.pk).update(member=conversation.member_id)
                alert.messages.create(
                    school_id=school_id,
                    course_id=conversation.course_id,
                    source="chat" if question.in_portal else "api",
                    text=question.text,
                )
                alert.messages.update(created_at=question.created_at)
                questions.filter(pk=question.pk).update(concern="distress", is_private=True)
                conversations.add(conversation)
            for conversation in conversations:
                first = (
                    conversation.questions.filter(is_private=False).order_by("created_at").first()
                )
                conversation.title = Truncator(first.text).chars(60)[:60] if first else ""
                conversation.save(update_fields=["title"])


class Migration(migrations.Migration):
    dependencies = [("safety", "0003_alert_messages")]

    operations = [migrations.RunPython(copy_messages, migrations.RunPython.noop)]
