from django.apps import AppConfig


class LmsConfig(AppConfig):
    name = "axiom.lms"

    def ready(self) -> None:
        from axiom.lms import tasks
        from tutoring.chat.signals import progress_changed
        from tutoring.practice.signals import set_work_marked

        progress_changed.connect(tasks.on_progress_changed)
        set_work_marked.connect(tasks.on_set_work_marked)
