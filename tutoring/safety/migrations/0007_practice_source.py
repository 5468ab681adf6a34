from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("safety", "0006_noticed_passage"),
    ]

    operations = [
        migrations.AlterField(
            model_name="alertmessage",
            name="source",
            field=models.CharField(
                choices=[
                    ("chat", "In the chat"),
                    ("api", "Through another of the school's systems"),
                    ("comment", "In a comment meant for their teacher"),
                    ("search", "In a search of documents"),
                    ("photo", "Read from a photo"),
                    ("history", "In a search of their own questions"),
                    ("title", "As the title of an upload"),
                    ("practice", "In an answer to a practice question"),
                ],
                max_length=10,
            ),
        ),
    ]
