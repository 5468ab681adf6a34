import django.db.models.deletion
from django.db import migrations, models

from axiom.accounts.row_security import ProtectRows


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0007_key_maker"),
        ("courses", "0007_dialect_and_subjects"),
        ("practice", "0001_initial"),
        ("tutoring", "0020_homework"),
    ]

    operations = [
        migrations.CreateModel(
            name="Slot",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("skill", models.CharField(blank=True, max_length=100)),
                ("level", models.PositiveSmallIntegerField(default=1)),
                ("form", models.PositiveIntegerField(default=0)),
                ("samples", models.JSONField(null=True)),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.AlterModelOptions(
            name="round",
            options={},
        ),
        migrations.AddField(
            model_name="round",
            name="ends_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="round",
            name="marked_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="round",
            name="problem_set",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="rounds",
                to="tutoring.problemset",
            ),
        ),
        migrations.AddField(
            model_name="task",
            name="key",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="task",
            name="left_mastered",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="task",
            name="saved_answer",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="task",
            name="saved_working",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="task",
            name="working_followed",
            field=models.BooleanField(null=True),
        ),
        migrations.AlterField(
            model_name="round",
            name="kind",
            field=models.CharField(
                choices=[
                    ("skill", "Practice"),
                    ("review", "Review"),
                    ("revision", "Revision"),
                    ("placement", "Placement quiz"),
                    ("homework", "Homework"),
                    ("test", "Test"),
                    ("correction", "Corrections"),
                ],
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="task",
            name="outcome",
            field=models.CharField(
                blank=True,
                choices=[
                    ("alone", "Right, by yourself"),
                    ("helped", "Right, with help"),
                    ("retried", "Right, after another try"),
                    ("shown", "Solution opened"),
                    ("skipped", "Skipped"),
                    ("wrong", "Not right"),
                    ("unsure", "For your teacher to mark"),
                ],
                max_length=10,
            ),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(
                fields=("problem_set", "member", "kind"), name="one_sitting"
            ),
        ),
        migrations.AddField(
            model_name="slot",
            name="problem",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="slot",
                to="tutoring.setproblem",
            ),
        ),
        migrations.AddField(
            model_name="slot",
            name="problem_set",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="slots",
                to="tutoring.problemset",
            ),
        ),
        migrations.AddField(
            model_name="slot",
            name="school",
            field=models.ForeignKey(
                editable=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="accounts.school",
            ),
        ),
        migrations.AddField(
            model_name="task",
            name="slot",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="tasks",
                to="practice.slot",
            ),
        ),
        ProtectRows("Slot"),
    ]
