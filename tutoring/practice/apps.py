from django.apps import AppConfig


class PracticeConfig(AppConfig):
    name = "tutoring.practice"

    def ready(self) -> None:
        from tutoring.chat.signals import problem_asked
        from tutoring.practice.services.retyping import restrict

        problem_asked.connect(restrict)
