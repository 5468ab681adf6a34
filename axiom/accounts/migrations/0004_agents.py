from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0003_coaching"),
    ]

    operations = [
        migrations.AddField(
            model_name="school",
            name="allows_web_search",
            field=models.BooleanField(default=False),
        ),
    ]
