from django.apps import AppConfig


class AssignmentsConfig(AppConfig):
    name = "tutoring.assignments"

    def ready(self) -> None:
        from knowledge.bank.signals import answer_decided, entry_replaced, key_completed
        from tutoring.assignments.services import follow_entry
        from tutoring.assignments.tasks import follow_key_on_commit

        entry_replaced.connect(follow_entry)
        answer_decided.connect(follow_key_on_commit)
        key_completed.connect(follow_key_on_commit)
