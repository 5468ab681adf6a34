from django.db import models

from axiom.accounts.tenancy import SchoolOwned


class Retention(SchoolOwned):
    """How long a school keeps its members' work. A school with no row keeps it until erased."""

    class Period(models.IntegerChoices):
        MONTH = 30, "30 days"
        TERM = 90, "90 days"
        HALF_YEAR = 180, "180 days"
        YEAR = 365, "1 year"
        TWO_YEARS = 730, "2 years"
        THREE_YEARS = 1096, "3 years"
        FIVE_YEARS = 1826, "5 years"
        SEVEN_YEARS = 2557, "7 years"

    days = models.PositiveSmallIntegerField(choices=Period)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["school"], name="one_retention")]

    def __str__(self) -> str:
        return self.get_days_display()


class Purge(models.Model):
    """An erasure whose traces have yet to be cleared. It names nobody, and outlives its school."""

    created_at = models.DateTimeField(auto_now_add=True)
    school_number = models.BigIntegerField()
    is_rewritten = models.BooleanField(default=False)  # the database's files
    is_repeated = models.BooleanField(default=False)  # by the server

    def __str__(self) -> str:
        return f"Purge {self.pk}"
