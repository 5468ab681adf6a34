from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("feedback", "0004_audits_undo_and_digests"),
    ]

    operations = [
        migrations.AddField(
            model_name="card",
            name="earlier_note",
            field=models.TextField(blank=True),
        ),
    ]
