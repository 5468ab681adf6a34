import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tutoring", "0015_screening"),
    ]

    operations = [
        migrations.AddField(
            model_name="conversation",
            name="in_hand",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="tutoring.question",
            ),
        ),
        migrations.AddField(
            model_name="question",
            name="level",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="question",
            name="move",
            field=models.CharField(blank=True, db_default="", default="", max_length=10),
        ),
        migrations.AddField(
            model_name="question",
            name="skill",
            field=models.CharField(blank=True, db_default="", default="", max_length=100),
        ),
    ]
