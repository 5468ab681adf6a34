from django.db import migrations

from axiom.accounts.row_security import ProtectRows


class Migration(migrations.Migration):
    dependencies = [("tutoring", "0006_coaching")]

    operations = [ProtectRows("Attempt")]
