from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_row_security"),
    ]

    operations = [
        migrations.AddField(
            model_name="member",
            name="hears_alerts",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="school",
            name="safety_contacts",
            field=models.TextField(blank=True),
        ),
    ]
