from django.apps import AppConfig


class PracticeConfig(AppConfig):
    name = "tutoring.practice"

    def ready(self) -> None:
        from tutoring.chat.signals import help_asked, problem_asked
        from tutoring.practice.services.retyping import restrict, restrict_help

        problem_asked.connect(restrict)
        help_asked.connect(restrict_help)
