from django.apps import AppConfig


class SafetyConfig(AppConfig):
    name = "safety"

    def ready(self) -> None:
        from safety import mail, services
        from tutoring.signals import alert_sought, distress_not_stored, distress_shown

        alert_sought.connect(services.todays_alert)
        distress_shown.connect(services.raise_alert)
        distress_not_stored.connect(mail.send_unstored)
