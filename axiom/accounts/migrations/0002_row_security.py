from django.db import migrations

from axiom.accounts.row_security import ProtectRows


class Migration(migrations.Migration):
    dependencies = [("accounts", "0001_initial")]

    operations = [
        ProtectRows("Member", lookup="user"),
        ProtectRows("ApiKey", lookup="digest"),
    ]
