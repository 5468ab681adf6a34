from django.db import migrations

from axiom.accounts.row_security import ProtectRows
from knowledge.search.full_text import index_words


class Migration(migrations.Migration):
    dependencies = [("knowledge", "0004_imports_and_listings")]

    operations = [
        ProtectRows("BankImport"),
        ProtectRows("Listing"),
        index_words("knowledge.Listing", "text"),
    ]
