from django.db import migrations

from axiom.accounts.row_security import ProtectRows


class Migration(migrations.Migration):
    dependencies = [("knowledge", "0001_initial")]

    operations = [
        ProtectRows("Exercise"),
        ProtectRows("Solution"),
        ProtectRows("Endorsement"),
        ProtectRows("Embedding"),
    ]
