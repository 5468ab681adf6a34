from django.db import migrations

from axiom.accounts.row_security import ProtectRows


class Migration(migrations.Migration):
    dependencies = [("tutoring", "0008_agents")]

    operations = [ProtectRows("Memory"), ProtectRows("Reliance"), ProtectRows("Trace")]
