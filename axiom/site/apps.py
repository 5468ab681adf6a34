from django.apps import AppConfig
from django.core import checks
from django.core.signals import got_request_exception
from django.db.models.signals import post_save


class AxiomConfig(AppConfig):
    name = "axiom.site"

    def ready(self) -> None:
        from axiom.site.celery import app
        from axiom.site.monitoring import observers
        from axiom.site.web.security import check_key_is_shared
        from tutoring.chat.signals import reply_ready

        checks.register(check_key_is_shared, checks.Tags.security, deploy=True)

        # Tasks are declared with `shared_task`, and find their app this way on any thread.
        app.set_default()
        got_request_exception.connect(observers.request_failed)
        post_save.connect(observers.question_saved, "tutoring.Question")
        reply_ready.connect(observers.reply_ready)
