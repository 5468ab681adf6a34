from django.db import migrations

from axiom.accounts.row_security import ProtectRows


class Migration(migrations.Migration):
    dependencies = [("safety", "0001_initial")]

    operations = [ProtectRows("Alert")]
