import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0003_coaching"),
        ("knowledge", "0005_row_security_and_words"),
        ("tutoring", "0005_offer_row_security"),
    ]

    operations = [
        migrations.CreateModel(
            name="Attempt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("part", models.CharField(blank=True, max_length=10)),
                ("working", models.TextField()),
                ("is_stale", models.BooleanField(default=False)),
                (
                    "result",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("correct", "Correct"),
                            ("incorrect", "Incorrect"),
                            ("unsure", "Unsure"),
                        ],
                        max_length=10,
                    ),
                ),
                ("mistake", models.CharField(blank=True, max_length=100)),
                ("final", models.BooleanField(default=False)),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.RemoveConstraint(
            model_name="progress",
            name="one_progress",
        ),
        migrations.RemoveField(
            model_name="progress",
            name="finished",
        ),
        migrations.AddField(
            model_name="progress",
            name="guesses",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="progress",
            name="hint_level",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="progress",
            name="hints",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="progress",
            name="lines",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="progress",
            name="opened",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="progress",
            name="part",
            field=models.CharField(blank=True, max_length=10),
        ),
        migrations.AddField(
            model_name="progress",
            name="saw_example",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="progress",
            name="solved",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="progress",
            name="tries",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="question",
            name="about",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="follow_ups",
                to="tutoring.question",
            ),
        ),
        migrations.AddField(
            model_name="question",
            name="is_problem",
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name="question",
            name="practice",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="question",
            name="remark",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="question",
            name="restated",
            field=models.TextField(blank=True),
        ),
        migrations.AddConstraint(
            model_name="progress",
            constraint=models.UniqueConstraint(
                fields=("member", "exercise", "part"), name="one_progress"
            ),
        ),
        migrations.AddField(
            model_name="attempt",
            name="message",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="attempt",
                to="tutoring.question",
            ),
        ),
        migrations.AddField(
            model_name="attempt",
            name="problem",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="attempts",
                to="tutoring.question",
            ),
        ),
        migrations.AddField(
            model_name="attempt",
            name="school",
            field=models.ForeignKey(
                editable=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="accounts.school",
            ),
        ),
        migrations.AddField(
            model_name="attempt",
            name="solution",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="attempts",
                to="knowledge.solution",
            ),
        ),
        migrations.AddIndex(
            model_name="attempt",
            index=models.Index(
                condition=models.Q(("is_stale", True)), fields=["school"], name="stale_attempts"
            ),
        ),
    ]
