from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tutoring", "0022_accepted_readings"),
    ]

    operations = [
        migrations.AddField(
            model_name="question",
            name="by_narrow_key",
            field=models.BooleanField(db_default=False, default=False),
        ),
    ]
