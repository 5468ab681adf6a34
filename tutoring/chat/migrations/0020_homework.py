import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tutoring", "0019_find_standings"),
    ]

    operations = [
        migrations.AddField(
            model_name="problemset",
            name="is_draft",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="problemset",
            name="due_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="problemset",
            name="entries_in_chat",
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name="problemset",
            name="is_for_some",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="problemset",
            name="kind",
            field=models.CharField(
                choices=[("homework", "Homework"), ("test", "Test")],
                default="homework",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="problemset",
            name="minutes",
            field=models.PositiveSmallIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="problemset",
            name="needs_working",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="problemset",
            name="opens_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="problemset",
            name="until_mastered",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="problemset",
            name="varies_entries",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="question",
            name="gives_away",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="tutoring.problemset",
            ),
        ),
    ]
