from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0007_key_maker"),
        ("knowledge", "0008_topics_and_undo"),
        ("tutoring", "0014_indexes_for_insights"),
    ]

    operations = [
        migrations.AddField(
            model_name="question",
            name="concern",
            field=models.CharField(blank=True, db_default="", default="", max_length=10),
        ),
        migrations.AddField(
            model_name="question",
            name="is_private",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddIndex(
            model_name="question",
            index=models.Index(
                condition=models.Q(("is_private", True)), fields=["school"], name="private"
            ),
        ),
    ]
