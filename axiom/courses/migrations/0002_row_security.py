from django.db import migrations

from axiom.accounts.row_security import ProtectRows


class Migration(migrations.Migration):
    dependencies = [("courses", "0001_initial")]

    operations = [
        ProtectRows("Course", lookup="join_code"),
        ProtectRows("Enrolment"),
    ]
