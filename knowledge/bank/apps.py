from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_migrate


class KnowledgeConfig(AppConfig):
    name = "knowledge.bank"
    label = "knowledge"  # which its tables and migrations are named after
    verbose_name = "Knowledge base"

    def ready(self) -> None:
        from axiom.courses.signals import settings_changed
        from knowledge.bank import conventions

        settings_changed.connect(conventions.on_settings_changed)
        post_migrate.connect(_refresh_fingerprints, sender=self)


def _refresh_fingerprints(plan: list[tuple[Any, bool]] | None = None, **kwargs: Any) -> None:
    from django.db import connection
    from django.db.migrations.executor import MigrationExecutor

    from knowledge.bank.services import refresh_fingerprints

    # The current models cannot read a database that was migrated only part of the way.
    executor = MigrationExecutor(connection)
    if plan is not None and not executor.migration_plan(executor.loader.graph.leaf_nodes()):
        refresh_fingerprints()
