from django.apps import AppConfig


class TutoringConfig(AppConfig):
    name = "tutoring"

    def ready(self) -> None:
        from courses.signals import settings_changed
        from documents.signals import answer_wanted, document_hidden
        from knowledge.signals import answer_decided
        from tutoring.deliveries import (
            pass_on_decision,
            release_no_longer_held,
            withdraw_drawn_from,
        )
        from tutoring.searches import keep_exercises_in_the_chat
        from tutoring.signals import attempts_outdated
        from tutoring.tasks import mark_on_commit

        attempts_outdated.connect(mark_on_commit)
        answer_decided.connect(pass_on_decision)
        answer_wanted.connect(keep_exercises_in_the_chat)
        document_hidden.connect(withdraw_drawn_from)
        settings_changed.connect(release_no_longer_held)
