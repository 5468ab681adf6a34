from typing import Any, ClassVar

from django.contrib import admin
from django.db.models import Count, Q, QuerySet
from django.db.models.functions import Length
from django.db.models.lookups import LessThan
from django.http import HttpRequest

from axiom.accounts.admin_site import member_of
from knowledge.bank import access
from knowledge.bank.models import Exercise

_FINGERPRINT_LENGTH = (
    64  # characters. A duplicate entry has its id as its fingerprint, which is shorter.
)


class _Conditions(admin.SimpleListFilter):
    conditions: ClassVar[dict[str, tuple[str, Q]]]

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(value, label) for value, (label, _) in self.conditions.items()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Exercise]) -> QuerySet[Exercise]:
        _, condition = self.conditions.get(self.value() or "", ("", Q()))
        return queryset.filter(condition)


class Status(_Conditions):
    title = parameter_name = "status"
    conditions = {
        "waiting": ("Not vouched for", access.WAITING),
        "approved": ("Approved", Q(retired=False, decision=True)),
        "withdrawn": ("Withdrawn", Q(retired=False, decision=False)),
        "shared": ("Shared with the school", Q(retired=False, shared=True)),
        "retired": ("Retired", Q(retired=True)),
    }


class Checks(_Conditions):
    title, parameter_name = "what the solver says", "solver"
    conditions = {
        "disagrees": ("Disagrees with the key", Q(retired=False, solution__checks_passed=False)),
        "agrees": ("Agrees with the key", Q(solution__checks_passed=True)),
        "conventions": ("Keeps its own conventions", access.KEEPS_CONVENTIONS),
        "silent": ("Cannot check it", Q(solution__checks_passed=None)),
    }


class Duplicates(admin.SimpleListFilter):
    title = parameter_name = "duplicates"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("yes", "In my courses more than once")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Exercise]) -> QuerySet[Exercise]:
        if not self.value():
            return queryset
        entries = access.curated_by(member_of(request)).filter(retired=False)

        def repeated(name: str) -> Q:
            groups = entries.values(name).annotate(count=Count("pk")).filter(count__gt=1)
            return Q(**{f"{name}__in": groups.values(name)})

        outranked = Q(LessThan(Length("fingerprint"), _FINGERPRINT_LENGTH))
        twins = repeated("fingerprint") | repeated("listing__key") | outranked
        return queryset.filter(twins, retired=False)
