from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("courses", "0003_conventions"),
    ]

    operations = [
        migrations.AlterField(
            model_name="course",
            name="help_policy",
            field=models.CharField(
                choices=[
                    ("full", "Full solution, at once"),
                    (
                        "guided",
                        "Guided: a hint or step at a time, and the solution after real attempts",
                    ),
                    ("hints", "Hints only: never the last step"),
                ],
                default="guided",
                max_length=20,
            ),
        ),
    ]
