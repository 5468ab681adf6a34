import uuid

import django.db.models.deletion
from django.db import migrations, models

from axiom.accounts.row_security import ProtectRows


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0007_key_maker"),
        ("courses", "0007_dialect_and_subjects"),
    ]

    operations = [
        migrations.CreateModel(
            name="Round",
            fields=[
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("skill", "Practice"),
                            ("review", "Review"),
                            ("revision", "Revision"),
                            ("placement", "Placement quiz"),
                        ],
                        max_length=10,
                    ),
                ),
                ("skills", models.JSONField()),
                ("finished_at", models.DateTimeField(null=True)),
                ("start_age", models.PositiveSmallIntegerField(null=True)),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rounds",
                        to="courses.course",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rounds",
                        to="accounts.member",
                    ),
                ),
                (
                    "school",
                    models.ForeignKey(
                        editable=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="accounts.school",
                    ),
                ),
            ],
            options={
                "abstract": False,
                "base_manager_name": "objects",
            },
        ),
        migrations.CreateModel(
            name="Task",
            fields=[
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("number", models.PositiveIntegerField()),
                ("skill", models.CharField(max_length=100)),
                ("level", models.PositiveSmallIntegerField()),
                ("text", models.TextField()),
                ("body", models.JSONField()),
                ("retests", models.TextField(blank=True)),
                ("hints", models.PositiveSmallIntegerField(default=0)),
                ("had_help", models.BooleanField(default=False)),
                ("wrong_tries", models.PositiveIntegerField(default=0)),
                (
                    "outcome",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("alone", "Right, by yourself"),
                            ("helped", "Right, with help"),
                            ("retried", "Right, after another try"),
                            ("shown", "Solution opened"),
                            ("skipped", "Skipped"),
                            ("wrong", "Not right"),
                        ],
                        max_length=10,
                    ),
                ),
                ("earned_mastery", models.BooleanField(default=False)),
                ("finished_at", models.DateTimeField(null=True)),
                (
                    "round",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tasks",
                        to="practice.round",
                    ),
                ),
                (
                    "school",
                    models.ForeignKey(
                        editable=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="accounts.school",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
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
                ("given", models.TextField(blank=True)),
                ("working", models.TextField(blank=True)),
                (
                    "result",
                    models.CharField(
                        choices=[
                            ("correct", "Correct"),
                            ("incorrect", "Incorrect"),
                            ("nearly", "Nearly"),
                            ("unsure", "Unsure"),
                        ],
                        max_length=10,
                    ),
                ),
                ("feedback", models.TextField()),
                ("mistake", models.TextField(blank=True)),
                ("line_marks", models.JSONField(default=list)),
                (
                    "school",
                    models.ForeignKey(
                        editable=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="accounts.school",
                    ),
                ),
                (
                    "task",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="attempts",
                        to="practice.task",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Mastery",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("skill", models.CharField(max_length=100)),
                ("practised_at", models.DateTimeField()),
                ("misconception", models.TextField(blank=True)),
                ("known", models.FloatField(default=0.1)),
                ("steps", models.PositiveSmallIntegerField(default=0)),
                ("trouble", models.PositiveIntegerField(default=0)),
                ("mastered_at", models.DateTimeField(null=True)),
                ("stability", models.FloatField(null=True)),
                ("difficulty", models.FloatField(null=True)),
                ("reviewed_at", models.DateTimeField(null=True)),
                ("due_at", models.DateTimeField(null=True)),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="masteries",
                        to="accounts.member",
                    ),
                ),
                (
                    "school",
                    models.ForeignKey(
                        editable=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="accounts.school",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("member", "skill"), name="one_mastery")
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="task",
            constraint=models.UniqueConstraint(fields=("round", "number"), name="one_task_a_place"),
        ),
        ProtectRows("Mastery"),
        ProtectRows("Round"),
        ProtectRows("Task"),
        ProtectRows("Attempt"),
    ]
