from django.apps import AppConfig
from django.db.models.signals import post_migrate


class FeedbackConfig(AppConfig):
    name = "feedback"

    def ready(self) -> None:
        from axiom.courses.signals import settings_changed
        from feedback import checkpoints, services, upkeep
        from knowledge.bank.signals import answer_decided
        from tutoring.chat.signals import answer_failed, answer_given, answer_held

        answer_given.connect(services.on_answer_given)
        answer_held.connect(services.on_answer_held)
        answer_failed.connect(services.on_answer_failed)
        answer_decided.connect(services.on_answer_decided)
        settings_changed.connect(upkeep.on_settings_changed)
        post_migrate.connect(checkpoints.create_tables, sender=self)
