from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0006_key_scopes"),
        ("courses", "0005_archives_and_invitations"),
        ("knowledge", "0008_topics_and_undo"),
        ("tutoring", "0013_asked_in_portal"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="conversation",
            options={},
        ),
        migrations.AddIndex(
            model_name="attempt",
            index=models.Index(fields=["school", "created_at"], name="attempts_by_date"),
        ),
        migrations.AddIndex(
            model_name="conversation",
            index=models.Index(fields=["course", "member", "id"], name="conversations_by_member"),
        ),
        migrations.AddIndex(
            model_name="question",
            index=models.Index(
                fields=["conversation", "created_at", "is_problem", "exercise", "school", "id"],
                name="messages_in_brief",
            ),
        ),
    ]
