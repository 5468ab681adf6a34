from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tutoring", "0002_row_security"),
    ]

    operations = [
        migrations.AddField(
            model_name="question",
            name="teacher_reply",
            field=models.TextField(blank=True),
        ),
    ]
