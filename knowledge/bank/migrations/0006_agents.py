import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0004_agents"),
        ("knowledge", "0005_row_security_and_words"),
    ]

    operations = [
        migrations.AddField(
            model_name="exercise",
            name="private_to",
            field=models.ForeignKey(
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="accounts.member",
            ),
        ),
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
                    ("starter", "Starter bank"),
                ],
                max_length=10,
            ),
        ),
    ]
