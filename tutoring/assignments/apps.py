from django.apps import AppConfig


class AssignmentsConfig(AppConfig):
    name = "tutoring.assignments"

    def ready(self) -> None:
        from knowledge.bank.signals import entry_replaced
        from tutoring.assignments.services import follow_entry

        entry_replaced.connect(follow_entry)
