from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("knowledge", "0006_agents"),
    ]

    operations = [
        migrations.AlterField(
            model_name="solution",
            name="source",
            field=models.CharField(
                choices=[
                    ("solver", "Solver"),
                    ("model", "Language model"),
                    ("document", "Document"),
                    ("web", "Web"),
                    ("teacher", "Teacher"),
                    ("import", "Import"),
                ],
                max_length=10,
            ),
        ),
    ]
