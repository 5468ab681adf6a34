import django.db.models.deletion
from django.db import migrations, models

from axiom.accounts.row_security import ProtectRows


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0006_key_scopes"),
    ]

    operations = [
        migrations.CreateModel(
            name="Retention",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "days",
                    models.PositiveSmallIntegerField(
                        choices=[
                            (30, "30 days"),
                            (90, "90 days"),
                            (180, "180 days"),
                            (365, "1 year"),
                            (730, "2 years"),
                            (1096, "3 years"),
                            (1826, "5 years"),
                            (2557, "7 years"),
                        ]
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
                "constraints": [models.UniqueConstraint(fields=("school",), name="one_retention")],
            },
        ),
        ProtectRows("Retention"),
    ]
