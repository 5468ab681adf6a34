import uuid

import django.db.models.deletion
from django.db import migrations, models

import axiom.api.models
from axiom.accounts.row_security import ProtectRows


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0006_key_scopes"),
    ]

    operations = [
        migrations.CreateModel(
            name="Webhook",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("url", models.CharField(max_length=500)),
                ("events", models.TextField()),
                ("secret", models.CharField(default=axiom.api.models.new_secret, max_length=100)),
                ("is_paused", models.BooleanField(default=False)),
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
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Receipt",
            fields=[
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=255)),
                ("digest", models.CharField(max_length=64)),
                ("lease_until", models.DateTimeField()),
                ("status", models.PositiveSmallIntegerField(null=True)),
                ("body", models.TextField(blank=True)),
                (
                    "key",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="accounts.apikey",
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
                    models.UniqueConstraint(fields=("key", "name"), name="one_receipt_a_name")
                ],
            },
        ),
        migrations.CreateModel(
            name="Notice",
            fields=[
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                (
                    "event",
                    models.CharField(
                        choices=[
                            ("answer.ready", "answer.ready: a student has a reply"),
                            (
                                "answer.reviewed",
                                "answer.reviewed: a teacher approved or rejected it",
                            ),
                            ("answer.corrected", "answer.corrected: a teacher rewrote it"),
                        ],
                        max_length=30,
                    ),
                ),
                ("body", models.TextField()),
                ("due_at", models.DateTimeField(null=True)),
                ("tries", models.PositiveSmallIntegerField(default=0)),
                ("delivered", models.BooleanField(default=False)),
                ("outcome", models.CharField(blank=True, max_length=300)),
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
                    "webhook",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="notices",
                        to="api.webhook",
                    ),
                ),
            ],
            options={
                "ordering": ["-created_at"],
                "indexes": [
                    models.Index(
                        condition=models.Q(("due_at__isnull", False)),
                        fields=["school", "due_at"],
                        name="due_notices",
                    )
                ],
            },
        ),
        ProtectRows("Receipt"),
        ProtectRows("Webhook"),
        ProtectRows("Notice"),
    ]
