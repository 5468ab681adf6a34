from django.apps import AppConfig


class LmsConfig(AppConfig):
    name = "axiom.lms"

    def ready(self) -> None:
        from axiom.lms import tasks
        from tutoring.chat.signals import progress_changed

        progress_changed.connect(tasks.on_progress_changed)
