from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("api", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="notice",
            name="event",
            field=models.CharField(
                choices=[
                    ("answer.ready", "answer.ready: a student has a reply"),
                    ("answer.reviewed", "answer.reviewed: a teacher approved or rejected it"),
                    ("answer.corrected", "answer.corrected: a teacher rewrote it"),
                    ("answer.reopened", "answer.reopened: a teacher undid their decision"),
                ],
                max_length=30,
            ),
        ),
    ]
