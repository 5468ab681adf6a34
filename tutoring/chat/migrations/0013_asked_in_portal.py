from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tutoring", "0012_set_row_security"),
    ]

    operations = [
        migrations.AddField(
            model_name="question",
            name="in_portal",
            field=models.BooleanField(db_default=False, default=False),
        ),
    ]
