from django.db import migrations

from axiom.accounts.row_security import ProtectRows


class Migration(migrations.Migration):
    dependencies = [("knowledge", "0009_aliases_and_pictures")]

    operations = [ProtectRows("Alias"), ProtectRows("Picture")]
