from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("courses", "0005_archives_and_invitations"),
    ]

    operations = [
        migrations.AddField(
            model_name="enrolment",
            name="is_confirmed",
            field=models.BooleanField(default=True),
        ),
    ]
