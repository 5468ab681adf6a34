from django.apps import AppConfig


class ApiConfig(AppConfig):
    name = "axiom.api"

    def ready(self) -> None:
        from axiom.api.webhooks import notices
        from knowledge.bank.signals import answer_decided, decision_undone
        from tutoring.chat.signals import reply_ready

        reply_ready.connect(notices.on_reply_ready)
        answer_decided.connect(notices.on_answer_decided)
        decision_undone.connect(notices.on_decision_undone)
