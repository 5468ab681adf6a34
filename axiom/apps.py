from django.apps import AppConfig
from django.core import checks


class AxiomConfig(AppConfig):
    name = "axiom"

    def ready(self) -> None:
        from axiom.celery import app
        from axiom.security import check_key_is_shared

        checks.register(check_key_is_shared, checks.Tags.security, deploy=True)

        # Tasks are declared with `shared_task`, and find their app this way on any thread.
        app.set_default()
