from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0004_agents"),
        ("knowledge", "0006_agents"),
        ("tutoring", "0009_agents_row_security"),
    ]

    operations = [
        migrations.AddField(
            model_name="question",
            name="unread",
            field=models.BooleanField(default=False),
        ),
        migrations.AddIndex(
            model_name="question",
            index=models.Index(
                condition=models.Q(("unread", True)), fields=["conversation"], name="unread"
            ),
        ),
    ]
