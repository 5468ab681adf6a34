from django.apps import AppConfig
from django.core import checks
from django.db.backends.signals import connection_created
from django.db.models.signals import post_delete, post_save

from axiom.accounts import row_security


class AccountsConfig(AppConfig):
    name = "axiom.accounts"
    verbose_name = "School"

    def ready(self) -> None:
        from axiom.accounts import rechecks

        post_save.connect(rechecks.user_changed, "accounts.User")
        post_save.connect(rechecks.member_changed, "accounts.Member")
        post_delete.connect(rechecks.member_changed, "accounts.Member")
        post_delete.connect(rechecks.session_ended, "sessions.Session")
        connection_created.connect(row_security.watch_connection)
        checks.register(row_security.check_role, checks.Tags.database)
