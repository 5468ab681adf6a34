from django.db import migrations

from axiom.accounts.row_security import ProtectRows


class Migration(migrations.Migration):
    dependencies = [("tutoring", "0001_initial")]

    operations = [
        ProtectRows("Conversation"),
        ProtectRows("Question"),
        ProtectRows("Event"),
        ProtectRows("Delivery"),
        ProtectRows("Progress"),
    ]
