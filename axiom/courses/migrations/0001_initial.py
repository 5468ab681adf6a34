import django.db.models.deletion
from django.db import migrations, models

import axiom.courses.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Course",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("name", models.CharField(max_length=100)),
                ("slug", models.SlugField(editable=False, max_length=100)),
                (
                    "join_code",
                    models.CharField(
                        default=axiom.courses.models.new_join_code,
                        editable=False,
                        max_length=8,
                        unique=True,
                    ),
                ),
                (
                    "help_policy",
                    models.CharField(
                        choices=[
                            ("full", "Show the full solution"),
                            ("steps", "Show one step at a time"),
                        ],
                        default="full",
                        max_length=20,
                    ),
                ),
                (
                    "review_policy",
                    models.CharField(
                        choices=[
                            ("afterwards", "Answer at once, and let me review afterwards"),
                            (
                                "hold_unverified",
                                "Hold answers that are not verified until I review them",
                            ),
                            ("hold_all", "Hold every answer until I review it"),
                        ],
                        default="afterwards",
                        max_length=20,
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
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="Enrolment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "role",
                    models.CharField(
                        choices=[("student", "Student"), ("teacher", "Teacher")], max_length=10
                    ),
                ),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="enrolments",
                        to="courses.course",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="enrolments",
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
        ),
        migrations.AddConstraint(
            model_name="course",
            constraint=models.UniqueConstraint(fields=("school", "slug"), name="one_course_a_slug"),
        ),
        migrations.AddConstraint(
            model_name="enrolment",
            constraint=models.UniqueConstraint(fields=("course", "member"), name="one_enrolment"),
        ),
    ]
