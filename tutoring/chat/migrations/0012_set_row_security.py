from django.db import migrations

from axiom.accounts.row_security import ProtectRows


class Migration(migrations.Migration):
    dependencies = [("tutoring", "0011_problem_sets")]

    operations = [ProtectRows("ProblemSet"), ProtectRows("SetProblem")]
