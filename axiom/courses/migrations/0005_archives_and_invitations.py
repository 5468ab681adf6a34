import django.db.models.deletion
from django.db import migrations, models

import axiom.courses.models
from axiom.accounts.row_security import ProtectRows


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0005_audit_log"),
        ("courses", "0004_coaching"),
    ]

    operations = [
        migrations.AddField(
            model_name="course",
            name="is_archived",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.CreateModel(
            name="Invitation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("email", models.EmailField(max_length=254, verbose_name="E-mail address")),
                (
                    "role",
                    models.CharField(
                        choices=[
                            ("student", "Student"),
                            ("teacher", "Teacher"),
                            ("admin", "Admin"),
                        ],
                        default="teacher",
                        max_length=10,
                    ),
                ),
                ("first_name", models.CharField(blank=True, max_length=150)),
                ("last_name", models.CharField(blank=True, max_length=150)),
                ("roster_id", models.CharField(blank=True, max_length=255)),
                (
                    "code",
                    models.CharField(
                        default=axiom.courses.models.new_invitation_code, max_length=20, unique=True
                    ),
                ),
                ("mailed_at", models.DateTimeField(null=True)),
                (
                    "course",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="courses.course",
                    ),
                ),
                (
                    "invited_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="accounts.member",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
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
                "indexes": [models.Index(fields=["email"], name="invitations_by_email")],
            },
        ),
        ProtectRows("Invitation", lookup="code"),
    ]
