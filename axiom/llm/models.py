from django.db import models

from axiom.accounts.tenancy import SchoolOwned


class Usage(SchoolOwned):
    """The tokens that a school has spent, or has set aside for calls under way, in one month."""

    month = models.DateField()  # its first day
    tokens = models.PositiveBigIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["school", "month"], name="one_a_month")]

    def __str__(self) -> str:
        return f"{self.tokens:,} tokens in {self.month:%B %Y}"
