import django.db.models.deletion
from django.db import migrations, models

from axiom.accounts.row_security import ProtectRows


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0004_agents"),
    ]

    operations = [
        migrations.AddField(
            model_name="member",
            name="is_managed",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="member",
            name="roster_id",
            field=models.CharField(blank=True, max_length=255),
        ),
        migrations.CreateModel(
            name="AuditEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("actor", models.CharField(max_length=500)),
                ("action", models.CharField(max_length=200)),
                ("subject", models.TextField(blank=True)),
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
                "ordering": ["-pk"],
            },
        ),
        ProtectRows("AuditEntry"),
    ]
