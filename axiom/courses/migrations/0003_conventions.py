import django.core.validators
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("courses", "0002_row_security"),
    ]

    operations = [
        migrations.AddField(
            model_name="course",
            name="angles",
            field=models.CharField(
                blank=True,
                choices=[
                    ("", "Guess, and say so"),
                    ("degrees", "Is in degrees"),
                    ("radians", "Is in radians"),
                ],
                max_length=7,
                verbose_name="An angle with no unit, as in sin 30",
            ),
        ),
        migrations.AddField(
            model_name="course",
            name="gravity",
            field=models.FloatField(
                default=9.81,
                help_text="A value in the question wins.",
                validators=[
                    django.core.validators.MinValueValidator(9.7),
                    django.core.validators.MaxValueValidator(10),
                ],
                verbose_name="Gravity g, in m/s²",
            ),
        ),
        migrations.AddField(
            model_name="course",
            name="significant_figures",
            field=models.PositiveSmallIntegerField(
                blank=True,
                help_text="Of science answers. Leave it empty to follow the figures in the question.",
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(10),
                ],
            ),
        ),
    ]
