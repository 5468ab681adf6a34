from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("practice", "0003_tasks_in_brief")]

    operations = [
        migrations.AddField(
            model_name="mastery",
            name="misses",
            field=models.PositiveIntegerField(db_default=0, default=0),
        ),
    ]
