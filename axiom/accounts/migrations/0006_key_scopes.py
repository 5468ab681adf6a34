from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0005_audit_log"),
    ]

    operations = [
        migrations.AddField(
            model_name="apikey",
            name="scopes",
            field=models.TextField(default="solve"),
        ),
        migrations.AlterField(
            model_name="apikey",
            name="is_active",
            field=models.BooleanField(default=True),
        ),
    ]
