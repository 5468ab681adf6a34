from django.apps import AppConfig


class TutoringConfig(AppConfig):
    name = "tutoring.chat"
    label = "tutoring"  # which its tables and migrations are named after

    def ready(self) -> None:
        from axiom.courses.signals import settings_changed
        from knowledge.bank.signals import answer_decided, key_completed
        from knowledge.documents.signals import answer_wanted, document_hidden
        from tutoring.chat.services.deliveries import (
            pass_on_decision,
            pass_on_key,
            release_no_longer_held,
            withdraw_answers_using,
        )
        from tutoring.chat.services.searches import keep_exercises_in_the_chat
        from tutoring.chat.signals import attempts_outdated
        from tutoring.chat.tasks import mark_on_commit

        attempts_outdated.connect(mark_on_commit)
        answer_decided.connect(pass_on_decision)
        key_completed.connect(pass_on_key)
        answer_wanted.connect(keep_exercises_in_the_chat)
        document_hidden.connect(withdraw_answers_using)
        settings_changed.connect(release_no_longer_held)
