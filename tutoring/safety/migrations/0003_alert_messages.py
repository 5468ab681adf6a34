import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

from axiom.accounts.row_security import ProtectRows


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0007_key_maker"),
        ("courses", "0006_confirmed_enrolments"),
        ("safety", "0002_row_security"),
        ("tutoring", "0015_screening"),
    ]

    operations = [
        migrations.AddField(
            model_name="alert",
            name="escalated_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="alert",
            name="member",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="alerts",
                to="accounts.member",
            ),
        ),
        migrations.AddField(
            model_name="alert",
            name="opened_at",
            field=models.DateTimeField(default=django.utils.timezone.now),
        ),
        migrations.AlterField(
            model_name="alert",
            name="question",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="alert",
                to="tutoring.question",
            ),
        ),
        migrations.CreateModel(
            name="AlertMessage",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "source",
                    models.CharField(
                        choices=[
                            ("chat", "In the chat"),
                            ("api", "Through another of the school's systems"),
                            ("comment", "In a comment meant for their teacher"),
                            ("search", "In a search of documents"),
                            ("photo", "Read from a photo"),
                            ("history", "In a search of their own questions"),
                            ("title", "As the title of an upload"),
                        ],
                        max_length=10,
                    ),
                ),
                ("text", models.TextField()),
                (
                    "alert",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="messages",
                        to="safety.alert",
                    ),
                ),
                (
                    "course",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="courses.course",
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
                "ordering": ["pk"],
            },
        ),
        ProtectRows("AlertMessage"),
    ]
