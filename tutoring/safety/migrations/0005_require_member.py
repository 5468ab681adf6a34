import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("safety", "0004_copy_messages")]

    operations = [
        migrations.AlterField(
            model_name="alert",
            name="member",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="alerts",
                to="accounts.member",
            ),
        ),
    ]
